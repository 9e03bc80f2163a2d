//! Writing on the floor, and the one word that monsters will not cross.

use std::sync::Arc;

use crate::game::atlas::Site;
use crate::game::here::Here;
use crate::game::items::identity;
use crate::game::log::Mood;
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Role, Temper, Ward};
use crate::rules;
use crate::rules::magic::{Caster, Source};
use crate::rules::{Condition, Gear, Item, ItemKind, ItemTraits, Monster, Rules, Sort, Square};

pub(crate) const ELBERETH: &str = "Elbereth";
/// One letter in so many comes out wrong in the dust, and more for a writer whose wits are astray.
const SMUDGE_ODDS: u16 = 25;
const MUDDLED_SMUDGE_ODDS: u16 = 4;
/// Dust is scuffed out by one in so many of the bands that it turns.
const SCUFF_ODDS: u16 = 3;
/// No blade is dulled beyond this.
const DULLEST: i8 = -3;

/// Whether an item is any use for writing on the floor.
pub(crate) fn is_stylus(rules: &Rules, item: Item) -> bool {
    item.sort(rules) == Some(Sort::Wand)
        || item.is(rules, ItemTraits::ETCHING)
        || (item.gear(rules) == Some(Gear::Weapon)
            && !item.is(rules, ItemTraits::BLUNT | ItemTraits::BOW))
}

/// Whether the party's square could take a word.
pub(crate) fn is_clear(site: Site) -> bool {
    let fixture = site.fixture(site.place.at);
    fixture.is_none_or(|it| matches!(it.role, Role::Ward(_)))
        && site.world.fixture_for(Role::Ward(Ward::Dust)).is_some()
}

/// Writes with the item in a slot, or else with a finger. Any words but Elbereth become the
/// square's note.
pub(crate) fn engrave(here: &mut Here, who: Member, slot: Option<usize>, words: &str) -> Reply {
    here.party[who].check_able()?;
    if !is_clear(here.site()) {
        return Err(Refusal::NoClearGround);
    }
    let ward = slot.map_or(Ok(Ward::Dust), |slot| use_stylus(here, who, slot))?;
    let (map, at) = (here.map(), here.place.at);
    let is_meant_to_ward = is_ward(words);
    let words =
        if ward == Ward::Dust { smudged(here, who, words.trim()) } else { words.trim().into() };
    let manner = if ward == Ward::Dust { "writes in the dust" } else { "cuts into the floor" };
    here.cx.tell(Mood::Plain, format!("{} {manner}: {words}", here.party[who].name));
    if is_ward(&words) && here.site().role(at) != Role::Ward(Ward::Lasting) {
        here.build(at, Role::Ward(ward));
    } else if !is_meant_to_ward {
        here.chart_mut().write_note(map, at, &words);
    }
    Ok(())
}

fn is_ward(words: &str) -> bool {
    words.to_lowercase().contains(&ELBERETH.to_lowercase())
}

fn smudged(here: &mut Here, who: Member, words: &str) -> String {
    let ills =
        [Condition::Blind, Condition::Confused, Condition::Stunned, Condition::Hallucinating];
    let odds = if ills.into_iter().any(|ill| here.party[who].is(ill)) {
        MUDDLED_SMUDGE_ODDS
    } else {
        SMUDGE_ODDS
    };
    words
        .chars()
        .map(|letter| if letter != ' ' && here.cx.rng.one_in(odds) { '?' } else { letter })
        .collect()
}

/// Takes from a stylus what writing costs it, and gives the kind of mark that it makes.
fn use_stylus(here: &mut Here, who: Member, slot: usize) -> Reply<Ward> {
    let (rules, item) = (here.cx.rules(), here.party[who].pack.get(slot)?);
    let etches = item.is(rules, ItemTraits::ETCHING);
    if !is_stylus(rules, item) {
        return Err(Refusal::NoStylus);
    } else if item.sort(rules) == Some(Sort::Wand) {
        try_wand(here, who, slot)?;
        return Ok(if etches { Ward::Lasting } else { Ward::Dust });
    } else if !etches || item.curse.is_cursed() {
        if item.plus <= DULLEST {
            return Err(Refusal::TooDull);
        }
        here.party[who].pack.get_mut(slot)?.plus -= 1;
        here.cx.tell(Mood::Bad, format!("That has dulled the {}.", item.noun(rules)));
    }
    Ok(Ward::Lasting)
}

/// A wand is known by what it does to the floor, unless another does the same.
fn try_wand(here: &mut Here, who: Member, slot: usize) -> Reply {
    let (rules, wand) = (here.cx.rules(), here.party[who].pack.get(slot)?);
    if wand.count == 0 {
        return Err(rules::Refusal::Spent.into());
    }
    let caster = Caster::using(rules, &here.party[who], Source::Item(slot));
    here.party[who].pack.expend(rules, slot);
    let Some(power) = &rules.items[wand.kind].engraves else { return Ok(()) };
    here.cx.sound(power.element.into());
    here.cx.tell(Mood::Clue, &power.description);
    let is_alike =
        |kind: &ItemKind| kind.engraves.as_ref().is_some_and(|it| Arc::ptr_eq(it, power));
    if rules.items.iter().filter(|(_, kind)| is_alike(kind)).count() == 1 {
        identity::learn(here, wand.kind);
    }
    if power.effects.iter().any(|clause| !clause.is_blank()) {
        here.party.undergo(&mut here.cx, power, caster, who);
    }
    Ok(())
}

/// Whether there is time and room to write Elbereth before the band on a square, and any point.
pub(crate) fn can_scrawl(site: Site, square: Square) -> bool {
    let (rules, band) = (&site.world.rules, site.chart.bands.get(&square));
    is_clear(site)
        && band.is_some_and(|it| {
            it.temper == Temper::Awake
                && !it.is_settled(rules)
                && it.chief(rules).is_some_and(Monster::heeds_wards)
        })
}

/// The leader writes it in the dust with a band looking on. Tells whether that turns the band.
pub(crate) fn scrawl(here: &mut Here, square: Square) -> bool {
    let chief = here.site().chart.bands.get(&square).and_then(|band| band.chief(here.cx.rules()));
    let is_written = matches!(here.site().role_underfoot(), Role::Ward(_));
    can_scrawl(here.site(), square)
        && (is_written || engrave(here, here.party.leader(), None, ELBERETH).is_ok())
        && repels(here, chief)
}

/// Whether a word underfoot turns away those whom this monster leads.
pub(crate) fn repels(here: &mut Here, chief: Option<&Monster>) -> bool {
    let (Role::Ward(ward), Some(chief)) =
        (here.site().role_underfoot(), chief.filter(|it| it.heeds_wards()))
    else {
        return false;
    };
    here.cx.tell(Mood::Good, format!("The {} reads the floor, and turns to flee.", chief.name));
    if ward == Ward::Dust && here.cx.rng.one_in(SCUFF_ODDS) {
        scuff(here);
    }
    true
}

/// No word in the dust outlasts a fight.
pub(crate) fn scuff(here: &mut Here) {
    if here.site().role_underfoot() == Role::Ward(Ward::Dust) {
        let at = here.place.at;
        here.chart_mut().fixtures.remove(&at);
        here.cx.tell(Mood::Plain, "The word in the dust is scuffed out.");
    }
}
