//! Every effect that a mod can name works in either game, or is warned of and refused.

use std::fs;

use strum::VariantArray;
use tempfile::TempDir;

use super::depths;
use super::fixture::*;
use crate::content::Content;
use crate::rules::combat::{self, Aim, Approach, Consequence, Order, Referee, Report, Setup, Side};
use crate::rules::magic::{self, Caster, Outcome, Source, Surroundings, When, casting};
use crate::rules::{
    Alignment, Attitude, Class, Creature, Direction, Faith, Gear, Item, Origin, Pack, Pool,
    Refusal, Rng, Rules, Ruleset,
};
use crate::text::Parsed;

/// An effect that does nothing, on purpose.
const BLANK: &str = "if 0% slow";
const ON_USER: [&str; 38] = [
    "damage 5",
    "strike 50",
    "heal 5",
    "restore",
    "recharge 5",
    "cure poisoned",
    "inflict paralyzed",
    "charm hasted 3",
    "drain-experience 5",
    "steal 5",
    "bring blind 2",
    "relieve blind",
    "grant flying for 9",
    "revoke flying",
    "toggle flying",
    "slow",
    "sate",
    "enlighten",
    "gain-level",
    "drain-level",
    "restore-experience",
    "raise luck",
    "sap luck 1",
    "restore-attributes",
    "toughen 1",
    "polymorph",
    "beast",
    "revert",
    "uncurse heavy",
    "curse 1",
    "seduce",
    "drain-magic 1",
    "deepen 1",
    "deplete 1",
    "strip",
    "annihilate",
    "boon wish",
    "summon 3",
];
const ON_FOES: [&str; 8] =
    ["slay 5", "teleport 9", "banish 1", "duplicate", "tame", "reveal", "identify", "dispel"];
const ON_WORLD: [&str; 6] =
    ["bless light", "wonder locate", "detect monsters", "shape glyph", "quake 3", "travel down"];
const ON_ITEM: [&str; 7] = [
    "appraise",
    "enchant-weapon 1",
    "enchant-armor 1",
    "charge 1",
    "brand-missiles",
    "brand-weapon",
    "tin",
];
const NEED_A_CALLING: [&str; 9] = [
    "deepen 1",
    "deplete 1",
    "boon wish",
    "sate",
    "enlighten",
    "restore-experience",
    "sap luck 1",
    "restore-attributes",
    "seduce",
];

const NEED_FLOORS: [&str; 2] = ["quake 3", "travel down"];

/// What must have been done to the user first, for an effect to have anything to work on.
fn groundwork(effect: &str) -> &'static [&'static str] {
    match effect {
        "heal 5" | "restore" => &["damage 5"],
        "cure poisoned" => &["inflict poisoned"],
        "relieve blind" => &["bring blind 9"],
        "revoke flying" => &["grant flying"],
        "restore-experience" => &["drain-level"],
        "restore-attributes" => &["sap luck 1"],
        "polymorph" => &["grant polymorph-control"],
        "beast" => &["grant lycanthropy"],
        "revert" => &["grant lycanthropy", "beast"],
        "uncurse heavy" => &["curse 1"],
        "drain-magic 1" | "deepen 1" => &["recharge 999"],
        _ => &[BLANK],
    }
}

/// A power to be added to both games, with a wand of the same key.
struct Sample {
    effect: &'static str,
    when: &'static str,
    area: &'static str,
}

impl Sample {
    /// The line of each power on which its effect stands, and the lines that it takes.
    const EFFECT_LINE: usize = 5;
    const LINES: usize = 10;

    fn all() -> Vec<Self> {
        let groups = [
            (&ON_USER[..], "combat", "user"),
            (&ON_FOES, "combat", "foes"),
            (&ON_WORLD, "any", "nothing"),
            (&ON_ITEM, "town", "item"),
        ];
        let samples = groups.into_iter().flat_map(|(effects, when, area)| {
            effects.iter().map(move |&effect| Self { effect, when, area })
        });
        samples.collect()
    }

    fn power(&self, index: usize) -> String {
        let Self { effect, when, area } = self;
        let first: Vec<_> = groundwork(effect).iter().map(|it| format!("effect {it}")).collect();
        let second = first.get(1).map_or("", String::as_str);
        format!(
            "power sample-{index}\nname Sample\nwhen {when}\narea {area}\neffect {effect}\n\
             power before-{index}\nname Before\narea user\n{}\n{second}\n",
            first[0]
        )
    }
}

/// Content reads its files when it needs them, so their folder comes with it.
fn load(samples: &[Sample]) -> Parsed<(Content, TempDir)> {
    let powers: String = samples.iter().enumerate().map(|(index, it)| it.power(index)).collect();
    let wands = (0..samples.len()).map(|index| {
        let (id, other) = (9000 + index, 9500 + index);
        format!(
            "item {id} sample-{index}\nname Wand\ncount 9\npower sample-{index}\n\
             item {other} before-{index}\nname Wand\npower before-{index}\n"
        )
    });
    let (folder, items) = (TempDir::new().unwrap(), String::from_iter(wands));
    for game in ["", "depths"] {
        for (kind, text) in [("powers", &powers), ("items", &items)] {
            let path = folder.path().join(game).join(kind);
            fs::create_dir_all(&path).unwrap();
            fs::write(path.join("samples.txt"), text).unwrap();
        }
    }
    Ok((Content::load(Some(folder.path()))?, folder))
}

/// A caster with the sample's wand in the first slot, and the groundwork done.
fn user(rules: &Rules, ruleset: Ruleset, index: usize) -> Creature {
    let mut user = match ruleset {
        Ruleset::Search => hero(Class::Mage, 5),
        Ruleset::Depths => depths::fixture::hero("wizard", 5),
    };
    user.experience = rules.tables.ranks.at(5).experience;
    user.magic = Pool { now: 0, ..user.magic };
    user.health = Pool::full(20);
    user.faith = user.faith.map(|_| Faith::new(Alignment::Chaotic));
    let [wand, before] = ["sample", "before"].map(|key| item_in(rules, &format!("{key}-{index}")));
    let (coat, _) = rules.items.iter().find(|(_, it)| it.gear == Some(Gear::Armor)).unwrap();
    let worn = [wand, Item::new(rules, coat, 0)].map(|item| Item { readied: true, ..item });
    user.pack = Pack::holding(worn.into()).unwrap();
    let (beast, _) = rules.monsters.iter().next().unwrap();
    let power = rules.items[before.kind].power.as_ref().unwrap();
    magic::apply(
        power,
        rules,
        &mut Rng::new(0),
        Caster::NOBODY.crediting(Origin::Foe(beast)),
        &mut user,
    );
    user
}

/// Uses the wand, and tells whether anything came of it.
fn works(rules: &Rules, user: Creature) -> Result<bool, Refusal> {
    let (wand, rng) = (Source::Item(0), &mut Rng::new(0));
    let power = casting::power(&user, rules, wand)?;
    if power.when == When::Town {
        return Ok(power.works_outside_battle()
            && !power.item_effects(rules, rng, Caster::NOBODY).is_empty());
    }
    let (foe, _) = rules.monsters.iter().next().unwrap();
    let setup = Setup {
        field: open_field(),
        party: vec![(user, 4)],
        allies: Vec::new(),
        facing: Direction::North,
        monsters: vec![Creature::spawn(rules, rng, foe)],
        approach: Approach::Any,
        surprised: Some(Side::Monsters),
        purse: PURSE,
        surroundings: Surroundings { depth: 1, ..Surroundings::default() },
        attitude: Attitude::Hostile,
    };
    let referee = &mut Referee { rules, rng };
    let mut battle = setup.begin(referee);
    let order = Order::Act(Aim::Invoke(wand), battle[HERO].at);
    combat::obey(&mut battle, referee, order)?;
    let is_news = |report: &Report| match report {
        Report::Invoked { .. } => false,
        Report::Affected { outcomes, .. } => outcomes != &[Outcome::Unaffected],
        _ => true,
    };
    Ok(battle.take_reports().iter().any(is_news)
        || battle.take_consequences().iter().any(|it| matches!(it, Consequence::Worked(..)))
        || battle.is_dispelled())
}

/// Which of the samples are warned of, by the lines that the warnings name.
fn warned(content: &Content, ruleset: Ruleset) -> Vec<usize> {
    let lines =
        content.idle_effects(ruleset).unwrap().into_iter().map(|it| it.position.line.unwrap());
    lines
        .filter(|line| line % Sample::LINES == Sample::EFFECT_LINE)
        .map(|line| line / Sample::LINES)
        .collect()
}

#[test]
fn the_samples_name_every_keyword() {
    let error =
        load(&[Sample { effect: "dance", when: "any", area: "user" }]).unwrap_err().to_string();
    let (_, list) = error.split_once("one of ").unwrap();
    let mut keywords: Vec<_> = list.split(", ").take_while(|it| !it.starts_with("found")).collect();
    let mut sampled: Vec<_> =
        Sample::all().iter().filter_map(|it| it.effect.split(' ').next()).collect();
    keywords.sort_unstable();
    sampled.sort_unstable();
    assert_eq!(sampled, keywords);
}

#[test]
fn every_effect_works_in_either_game_or_is_warned_of_and_refused() {
    let mut samples = Sample::all();
    samples.push(Sample { effect: BLANK, when: "combat", area: "user" });
    let (content, _folder) = load(&samples).unwrap();
    for &ruleset in Ruleset::VARIANTS {
        let (rules, warned) =
            (&content.world_of(ruleset).unwrap().rules, warned(&content, ruleset));
        for (index, Sample { effect, .. }) in samples.iter().enumerate() {
            let is_idle = ruleset == Ruleset::Search && NEED_A_CALLING.contains(effect);
            let expected = if is_idle { Err(Refusal::Useless) } else { Ok(*effect != BLANK) };
            let is_floorless = ruleset == Ruleset::Search && NEED_FLOORS.contains(effect);
            let result = works(rules, user(rules, ruleset, index));
            assert_eq!(
                (result, warned.contains(&index)),
                (expected, is_idle || is_floorless),
                "`{effect}` in {ruleset}"
            );
        }
    }
}

#[test]
fn an_effect_that_its_own_power_rules_out_is_warned_of_and_refused() {
    let samples = [
        ("summon 3", "town", "user"),
        ("damage 5", "combat", "nothing"),
        ("damage 5", "town", "foes"),
        ("tin", "any", "user"),
    ];
    let (content, _folder) =
        load(&samples.map(|(effect, when, area)| Sample { effect, when, area })).unwrap();
    let rules = &content.world.rules;
    assert_eq!(warned(&content, Ruleset::Search), [0, 1, 2, 3]);
    for index in 0..samples.len() {
        assert_eq!(works(rules, user(rules, Ruleset::Search, index)), Err(Refusal::Useless));
    }
}

#[test]
fn the_built_in_powers_all_work_where_they_say() {
    let content = Content::load(None).unwrap();
    for &ruleset in Ruleset::VARIANTS {
        assert_eq!(content.idle_effects(ruleset).unwrap(), []);
        let rules = &content.world_of(ruleset).unwrap().rules;
        let powers = (rules.items.iter().filter_map(|(_, it)| it.power.as_ref()))
            .chain(rules.spells.iter().map(|(_, it)| &it.power))
            .chain(rules.book_spells.iter().map(|(_, it)| &it.power))
            .chain(rules.innates.iter().map(|(_, it)| &it.power));
        for power in powers.filter(|power| power.when != When::Combat) {
            assert!(power.works_outside_battle(), "{}", power.name);
        }
    }
}
