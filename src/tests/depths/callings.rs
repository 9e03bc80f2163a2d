//! The twelve callings: titles, levels, weapon skills and special abilities.

use strum::VariantArray;

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Halt, Slope, Target, Temper};
use crate::rules::combat::{Aim, AimedAction, Blow};
use crate::rules::magic::{Discipline, Outcome, Source};
use crate::rules::{
    Alignment, Condition, Creature, CurseState, Intrinsics, Item, Proficiency, Race, Refusal, Rng,
    Secrets, Sex, Status, Traits, WeaponSkill, armament, calling, experience, health, weapon_skill,
};

/// The levels at which titles change.
const RANKS: [u8; 9] = [1, 3, 6, 10, 14, 18, 22, 26, 30];

fn title(calling: &str, level: u8, sex: Sex) -> String {
    let mut hero = hero(calling, level);
    hero.career.as_mut().unwrap().sex = sex;
    calling::title(&hero, rules()).unwrap().into()
}

/// An item as the party takes it to be, on coming upon it for the first time.
fn discovered(calling: &str, key: &str) -> String {
    let game = room(hero(calling, 1));
    let appearance = game.state().delve.appearances.get(&item(key).kind).copied();
    let secrets = Secrets { appearance, curse: item(key).gear(rules()).is_some(), plus: false };
    let curse = if secrets.curse { CurseState::Cursed } else { CurseState::Uncursed };
    game.with_lying(AHEAD, Item { secrets, ..with_curse(key, curse) }).stepping().site().underfoot()
        [0]
    .name(rules())
}

#[test]
fn titles_follow_the_level() {
    let titles = [
        (
            "archeologist",
            "Digger, Field Worker, Investigator, Exhumer, Excavator, Spelunker, Speleologist, Collector, Curator",
        ),
        (
            "barbarian",
            "Plunderer, Pillager, Bandit, Brigand, Raider, Reaver, Slayer, Chieftain, Conqueror",
        ),
        (
            "caveman",
            "Troglodyte, Aborigine, Wanderer, Vagrant, Wayfarer, Roamer, Nomad, Rover, Pioneer",
        ),
        ("elf", "Edhel, Edhel, Ohtar, Kano, Arandur, Hir, Aredhel, Ernil, Elentar"),
        (
            "healer",
            "Barber, Leech, Embalmer, Dresser, Bone Setter, Herbalist, Apothecary, Physician, Chirurgeon",
        ),
        (
            "knight",
            "Gallant, Esquire, Bachelor, Sergeant, Knight, Banneret, Chevalier, Seignieur, Paladin",
        ),
        ("priest", "Aspirant, Acolyte, Adept, Priest, Curate, Canon, Lama, Patriarch, High Priest"),
        ("rogue", "Footpad, Cutpurse, Rogue, Pilferer, Robber, Burglar, Filcher, Magsman, Thief"),
        ("samurai", "Hatamoto, Ronin, Ninja, Joshu, Ryoshu, Kokushu, Daimyo, Kuge, Shogun"),
        (
            "tourist",
            "Rambler, Sightseer, Excursionist, Peregrinator, Traveler, Journeyer, Voyager, Explorer, Adventurer",
        ),
        (
            "valkyrie",
            "Stripling, Skirmisher, Fighter, Man-at-arms, Warrior, Swashbuckler, Hero, Champion, Lord",
        ),
        (
            "wizard",
            "Evoker, Conjurer, Thaumaturge, Magician, Enchanter, Sorcerer, Necromancer, Wizard, Mage",
        ),
    ];
    assert_eq!(titles.len(), rules().callings.iter().len());
    for (calling, titles) in titles {
        let titles: Vec<_> = titles.split(", ").collect();
        for level in 1..=30 {
            let rank = RANKS.iter().rposition(|&first| first <= level).unwrap();
            assert_eq!(title(calling, level, Sex::Male), titles[rank]);
        }
    }
}

#[test]
fn some_titles_differ_for_a_woman() {
    let titles = [
        ("barbarian", 30, "Conqueress"),
        ("elf", 22, "Arwen"),
        ("healer", 1, "Midwife"),
        ("priest", 26, "Matriarch"),
        ("tourist", 10, "Peregrinatrix"),
        ("valkyrie", 30, "Lady"),
        ("wizard", 18, "Sorceress"),
        ("rogue", 1, "Footpad"),
    ];
    for (calling, level, hers) in titles {
        assert_eq!(title(calling, level, Sex::Female), hers);
    }
}

#[test]
fn levels_bring_each_calling_its_intrinsics_and_draining_takes_them_back() {
    let gains = [
        ("archeologist", "speed, stealth", "10 searching"),
        ("barbarian", "poison resistance", "7 speed, 15 searching"),
        ("caveman", "", "7 speed, 15 warning"),
        ("elf", "infravision, speed, searching, see invisible, sleep resistance", ""),
        ("healer", "poison resistance", "15 warning"),
        ("knight", "jumping", "7 speed"),
        ("priest", "", "15 warning, 20 fire resistance"),
        ("rogue", "stealth", "10 searching"),
        ("samurai", "speed", "15 stealth"),
        ("tourist", "", "10 searching, 20 poison resistance"),
        ("valkyrie", "stealth, cold resistance", "7 speed"),
        ("wizard", "", "15 warning, 17 teleport control"),
    ];
    for (calling, first, later) in gains {
        let (mut game, mut gained) = (room(hero(calling, 1)), Vec::new());
        assert_eq!(game.lead().intrinsics(rules()).to_string(), first);
        for level in 2..=30 {
            let before = game.lead().intrinsics(rules());
            game = game.using(item("potion-gain-level"));
            assert_eq!(game.lead().level, level);
            let new = game.lead().intrinsics(rules()) - before;
            gained.extend((!new.is_empty()).then(|| format!("{level} {new}")));
        }
        assert_eq!(gained.join(", "), later);
        let mut drained = game.using(item("potion-gain-level")).lead().clone();
        assert_eq!(drained.level, 30);
        (0..40).for_each(|_| _ = experience::drain_level(&mut drained, rules()));
        assert_eq!((drained.level, drained.intrinsics(rules()).to_string()), (1, first.into()));
    }
}

#[test]
fn experience_brings_levels_without_a_trainer_and_a_wraith_is_worth_one() {
    for (experience, level) in [(19, 1), (20, 2), (9999, 10), (10_000, 11), (100_000_000, 30)] {
        let hero = Creature { experience, ..hero("wizard", 1) };
        assert_eq!(room(hero).waiting(1).lead().level, level);
    }
    assert_eq!(room(plain()).eating(corpse("wraith")).lead().level, 10);
}

#[test]
fn a_level_s_hit_points_can_bring_round_the_unconscious() {
    let mut fallen = Creature { experience: 20, ..hero("valkyrie", 1) };
    health::wound(&mut fallen, rules(), HERO_HEALTH);
    experience::reconcile(&mut fallen, rules(), &mut Rng::new(0));
    assert_eq!((fallen.level, fallen.status()), (2, Status::Ok));
}

#[test]
fn each_calling_has_its_side_and_its_kind_of_magic() {
    use Alignment::{Chaotic, Lawful, Neutral};
    let callings = [
        ("archeologist", Some(Lawful), None),
        ("barbarian", Some(Neutral), None),
        ("caveman", Some(Lawful), None),
        ("elf", Some(Chaotic), Some(Discipline::Ranger)),
        ("healer", Some(Neutral), Some(Discipline::Priest)),
        ("knight", Some(Lawful), Some(Discipline::Paladin)),
        ("priest", None, Some(Discipline::Priest)),
        ("rogue", Some(Chaotic), Some(Discipline::Rogue)),
        ("samurai", Some(Lawful), None),
        ("tourist", Some(Neutral), None),
        ("valkyrie", Some(Neutral), None),
        ("wizard", Some(Neutral), Some(Discipline::Mage)),
    ];
    for (key, side, discipline) in callings {
        let calling = hero(key, 1).calling(rules()).unwrap();
        assert_eq!((calling.side, calling.discipline), (side, discipline), "{key}");
        let race = calling.roll(rules(), &mut Rng::new(0), Race::Dwarf).race;
        assert_eq!(race, if key == "elf" { Race::Elf } else { Race::Dwarf });
    }
}

#[test]
fn each_calling_can_master_the_weapons_that_the_rulebook_names() {
    let masteries = [
        ("archeologist", "Bare Hands, Sabre, Pick Axe, Whip, Boomerang"),
        ("barbarian", "Two Handed Sword, Axe, Pick Axe, Hammer"),
        ("caveman", "Club, Mace, Quarterstaff, Spear, Bow, Boomerang"),
        ("elf", "Dagger, Short Sword, Broadsword, Spear, Bow"),
        ("healer", "Unicorn Horn"),
        ("knight", "Long Sword, Lance"),
        ("priest", "Club, Mace, Morning Star, Flail, Hammer, Quarterstaff"),
        ("rogue", "Dagger, Short Sword, Crossbow, Dart"),
        ("samurai", "Short Sword, Broadsword, Long Sword, Two Handed Sword, Sabre, Bow"),
        ("tourist", "Short Sword, Dart"),
        ("valkyrie", "Long Sword, Two Handed Sword, Axe, Hammer"),
        ("wizard", "Dagger, Quarterstaff, Dart"),
    ];
    for (calling, arms) in masteries {
        let mut veteran = hero(calling, 1);
        veteran.career.as_mut().unwrap().practice.values_mut().for_each(|hits| *hits = 999);
        let is_mastered = |&&arm: &&WeaponSkill| {
            weapon_skill::proficiency(&veteran, rules(), arm) == Some(Proficiency::Expert)
        };
        let mastered: Vec<_> =
            WeaponSkill::VARIANTS.iter().filter(is_mastered).map(WeaponSkill::to_string).collect();
        assert_eq!(mastered.join(", "), arms);
    }
}

#[test]
fn twenty_hits_bring_basic_skill_and_better_blows_if_the_calling_allows() {
    // The figures are ours.
    for (calling, gain) in [("knight", (2, 1)), ("wizard", (0, 0))] {
        let novice = equipped(hero(calling, 1), &["long-sword"]);
        let mut arena = duel(0, novice.clone(), "rat");
        let mut hits = 0;
        while hits < 20 {
            assert_eq!(arena.creature(HERO).profile(rules()), novice.profile(rules()));
            hits += arena.strike(HERO, FOE).iter().filter(|&&blow| blow == Blow::Hit).count();
        }
        let (before, after) = (novice.profile(rules()), arena.creature(HERO).profile(rules()));
        assert_eq!((before.to_hit - after.to_hit, after.damage.plus - before.damage.plus), gain);
    }
}

#[test]
fn an_archeologist_knows_gems_at_sight() {
    assert_eq!(discovered("archeologist", "ruby"), "Ruby");
    assert_eq!(discovered("archeologist", "red-glass"), "Red Glass");
    assert_eq!(discovered("knight", "ruby"), discovered("knight", "red-glass"));
}

#[test]
fn knights_and_samurai_know_arms_and_armor_at_sight() {
    for (calling, knows) in [("knight", true), ("samurai", true), ("valkyrie", false)] {
        assert_eq!(discovered(calling, "boots-of-speed") == "Boots of Speed?", knows);
        assert_ne!(discovered(calling, "ring-stealth"), "Ring of Stealth?");
    }
}

#[test]
fn a_priest_knows_a_curse_at_sight() {
    assert_eq!(discovered("priest", "mace"), "cursed Mace");
    assert_eq!(discovered("healer", "mace"), "Mace?");
}

#[test]
fn priests_and_knights_turn_undead_but_healers_do_not() {
    let turning = |seed, calling| {
        let mut arena = duel(seed, hero(calling, 9), "zombie");
        arena.aim(Aim::TurnUndead, FOE).map(|()| arena.creature(FOE).status())
    };
    for calling in ["priest", "knight"] {
        assert!((0..10).any(|seed| turning(seed, calling) == Ok(Status::Dead)));
    }
    assert_eq!(turning(0, "healer"), Err(Refusal::NotACleric));
}

#[test]
fn a_tourist_s_camera_blinds_what_has_eyes() {
    let blinds = |foe| {
        (0..10).any(|seed| {
            let mut arena = duel(seed, plain(), foe);
            let at = arena.battle[FOE].at;
            use_in_battle(&mut arena, "expensive-camera", at);
            arena.suffered(FOE, Outcome::Began(Condition::Blind))
        })
    };
    assert!(blinds("jackal") && !blinds("lichen"));
}

#[test]
fn the_express_card_recharges_wands_again_and_again() {
    let mut game =
        room(wearing("yendorian-express-card")).holding(Item { count: 0, ..item("wand-fire") });
    for _ in 0..2 {
        let before = game.lead().pack.items()[1].count;
        game.invoke(lead(), Source::Item(0), Target::Item(lead(), 1), Halt::Standing).unwrap();
        assert!(game.lead().pack.items()[1].count > before);
    }
}

#[test]
fn a_valkyrie_catches_mjollnir_99_times_in_100_unless_she_fumbles() {
    let throwers =
        [("valkyrie", "cloak", 1), ("knight", "cloak", 50), ("valkyrie", "boots-of-fumbling", 100)];
    for (calling, garb, percent) in throwers {
        let thrower = equipped(hero(calling, 9), &["mjollnir", garb]);
        assert_chance(percent, |seed| {
            let mut arena = duel(seed, thrower.clone(), "newt");
            arena.aim(Aim::Fire, FOE).unwrap();
            assert!(armament::weapon(arena.creature(HERO), rules()).is_some());
            wounds(&arena) > 0
        });
    }
}

#[test]
fn only_a_caveman_may_eat_his_own_kind_and_an_elf_may_eat_humans() {
    for (calling, is_punished) in [("caveman", false), ("elf", false), ("tourist", true)] {
        let game = room(hero(calling, 1)).eating(corpse("cutpurse"));
        assert_eq!(game.record() < 0, is_punished);
        assert_eq!(game.lead().has(rules(), Intrinsics::AGGRAVATE_MONSTER), is_punished);
    }
}

#[test]
fn orcs_may_be_at_peace_with_a_rogue_but_never_with_an_elf() {
    let has_peaceful_orcs = |game: Game| {
        let mut bands = game.chart().bands.values();
        bands.any(|it| it.traits(rules()).contains(Traits::ORC) && it.temper == Temper::Peaceful)
    };
    let is_ever_at_peace = |calling| {
        let above = |seed| game(seed, 3, hero(calling, 1)).with_fixture(MIDDLE, "stairs-down");
        (0..12).any(|seed| has_peaceful_orcs(above(seed).taking(Slope::Down)))
    };
    assert!(is_ever_at_peace("rogue") && !is_ever_at_peace("elf"));
}

#[test]
fn darts_fly_no_further_for_a_bow_in_the_hand() {
    let reach = |missile| {
        let arena = duel(0, equipped(plain(), &["bow", missile]), "jackal");
        AimedAction::new(&arena.battle, rules(), Aim::Fire).reach()
    };
    assert_eq!(["arrows", "darts"].map(reach), [Some(12), Some(6)]);
}
