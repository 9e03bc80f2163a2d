//! How monsters come to be met: wanderers on a map, and the bands that live on a floor.

use super::reactions;
use crate::game::context::Context;
use crate::game::dungeon::Parley;
use crate::game::dungeon::floor::{engraving, hunt};
use crate::game::fight::{Foes, setup};
use crate::game::items::packs;
use crate::game::journey::{Journey, March, turn};
use crate::game::log::{Mood, Noise};
use crate::game::phase::{Encounter, Phase};
use crate::game::view::Sighting;
use crate::game::world::{Setting, Temper};
use crate::rules::combat::Side;
use crate::rules::settings::Turns;
use crate::rules::{Creature, Intrinsics, Rules, Skill, Square, Traits};
use crate::text::listed;

/// Less a quarter of the party's best Spot Trap.
const AMBUSH_CHANCE: i32 = 28;
const AMBUSH_IN_THE_DARK: i32 = 30;
const UNSEEN_CHANCE: i32 = 35;

/// Whether the party would see trouble coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Kept,
    Neglected,
}

/// As in "3 Goblins and 1 Rat".
pub(crate) fn roll_call(rules: &Rules, monsters: &[Creature]) -> String {
    let groups =
        monsters.chunk_by(|a, b| a.kind == b.kind).map(|group| match group[0].monster(rules) {
            Some(monster) if group.len() > 1 => format!("{} {}", group.len(), monster.plural),
            Some(monster) if monster.traits.contains(Traits::UNIQUE) || monster.keeps_a_post() => {
                format!("the {}", group[0].name)
            }
            _ => format!("1 {}", group[0].name),
        });
    listed(groups, "and")
}

/// Ends a command that takes a turn where turns are counted, and frees the party.
pub(crate) fn spend_turn(journey: &mut Journey) -> Phase {
    if journey.cx.settings().turns == Turns::Counted {
        turn::take(journey, 1);
    }
    packs::tidy(journey.party, journey.cx.rules());
    let phase = turn::free(journey);
    journey.here().look_around();
    if phase.is_roaming() && journey.map().depth > 0 {
        risk(journey, 1).unwrap_or(phase)
    } else {
        phase
    }
}

/// Takes so many chances of meeting monsters.
pub(crate) fn risk(journey: &mut Journey, chances: u16) -> Option<Phase> {
    if journey.march.calm > 0 {
        journey.march.calm -= 1;
        return None;
    }
    if journey.map().depth > 0 {
        return stir_bands(journey, Watch::Kept);
    }
    let monsters = roll_wanderers(journey, journey.senses().danger().div_ceil(chances))?;
    let rules = journey.cx.rules();
    let gloom = if journey.senses().is_dark() { AMBUSH_IN_THE_DARK } else { 0 };
    let ambush_chance =
        AMBUSH_CHANCE + gloom - journey.party.best_skill(rules, Skill::SpotTrap) / 4;
    let mut encounter = Encounter { monsters, alert: true, lair: None };
    let is_bold = !reactions::is_beneath(journey.facts(), &encounter);
    journey.march.calm = March::CALM_STEPS;
    if is_bold
        && !are_peaceful(journey, &encounter.monsters)
        && journey.cx.rng.percent(ambush_chance)
    {
        announce_ambush(&mut journey.cx, &encounter.monsters);
        return Some(setup::begin(journey, Foes::hostile(encounter.monsters, Some(Side::Party))));
    }
    encounter.alert = !journey.cx.rng.percent(UNSEEN_CHANCE);
    let (names, not) =
        (roll_call(rules, &encounter.monsters), if encounter.alert { "" } else { "not " });
    let news = format!("You come upon {names}. You have {not}been seen.");
    Some(face(journey, news, encounter))
}

/// Monsters that haunt this square, one time in `odds`.
pub(crate) fn roll_wanderers(journey: &mut Journey, odds: u16) -> Option<Vec<Creature>> {
    if !journey.cx.rng.one_in(odds) {
        return None;
    }
    let local = journey.atlas.site(journey.cx.world, *journey.place).wanderers();
    let band = journey.cx.rng.weighted(local.map(|it| (&it.band, it.weight)))?;
    let mut monsters = band.spawn(journey.cx.rules(), journey.cx.rng);
    journey.delve.cull(journey.cx.rules(), &mut monsters);
    let chief = monsters.first()?.monster(journey.cx.rules());
    (!engraving::repels(&mut journey.here(), chief)).then_some(monsters)
}

/// Everything underground is evil.
pub(crate) fn are_peaceful(journey: &Journey, monsters: &[Creature]) -> bool {
    journey.map().setting != Setting::Dungeon
        && monsters.iter().all(|it| it.traits(journey.cx.rules()).contains(Traits::PEACEFUL))
}

/// Gives the floor's bands their turn. One that no one saw or sensed strikes first. A warning is
/// heeded even in sleep, and a band that has business with the party speaks first.
pub(crate) fn stir_bands(journey: &mut Journey, watch: Watch) -> Option<Phase> {
    let square = hunt::stir(&mut journey.here())?;
    let (rules, band) = (journey.cx.rules(), journey.site().chart.bands.get(&square)?.clone());
    let sighting = journey.senses().sightings().get(&square).copied();
    let is_expected = sighting.is_some_and(|it| watch == Watch::Kept || it != Sighting::Seen)
        || (watch == Watch::Kept && is_on_the_trail(journey, square))
        || journey.party_has(Intrinsics::WARNING)
        || band.chief(rules).is_some_and(|it| it.office.is_some() || it.cry.is_some());
    if square != journey.place.at {
        journey.place.facing = journey.place.at.bearing(square);
    }
    if is_expected {
        return meet_band(journey, square);
    }
    let monsters = band.spawn(rules, journey.cx.rng);
    announce_ambush(&mut journey.cx, &monsters);
    Some(fight_band(journey, square, monsters, Some(Side::Party)))
}

/// A party keeps an ear on the way that it has come, so to run is not to be ambushed.
fn is_on_the_trail(journey: &Journey, square: Square) -> bool {
    let place = *journey.place;
    square == place.at.walk(place.facing, -1) && journey.site().chart.visited.contains(&square)
}

/// Comes face to face with the band on a square, if there is one.
pub(crate) fn meet_band(journey: &mut Journey, square: Square) -> Option<Phase> {
    let (rules, band) = (journey.cx.rules(), journey.site().chart.bands.get(&square)?.clone());
    let cry = band.chief(rules).and_then(|chief| chief.cry.as_ref());
    let temper =
        if cry.is_some() && band.temper == Temper::Asleep { Temper::Awake } else { band.temper };
    journey.chart_mut().set_temper(square, temper);
    let monsters = band.spawn(rules, journey.cx.rng);
    let names = roll_call(rules, &monsters);
    let news = match (Parley::with(journey.site(), square), temper) {
        (Some(Parley::Bill(gold)), _) => {
            format!("The shopkeeper bars your way. \"That will be {gold} gold.\"")
        }
        (Some(Parley::Alms), _) => format!("You meet {names}, who holds out the plate."),
        (_, Temper::Asleep) => format!("You come upon {names}, fast asleep."),
        (_, Temper::Awake) => format!("You are face to face with {names}."),
        (_, Temper::Peaceful) => format!("You meet {names}, meaning you no harm."),
    };
    let alert = temper != Temper::Asleep;
    let phase = face(journey, news, Encounter { monsters, alert, lair: Some(square) });
    if journey.senses().is_deadly(square) && temper != Temper::Peaceful {
        journey.cx.tell(Mood::Bad, "This is from much further down. There is no shame in running.");
    }
    if let Some(cry) = cry {
        journey.cx.tell(Mood::Story, cry);
    }
    Some(phase)
}

/// The band leaves its square for the battlefield.
pub(crate) fn fight_band(
    journey: &mut Journey,
    square: Square,
    mut monsters: Vec<Creature>,
    surprised: Option<Side>,
) -> Phase {
    engraving::scuff(&mut journey.here());
    let band = journey.chart_mut().bands.remove(&square);
    band.iter().for_each(|band| band.reopen_wounds(&mut monsters));
    let foes = match band.map(|band| band.temper) {
        Some(Temper::Peaceful) => Foes::peaceful(monsters),
        _ => Foes::hostile(monsters, surprised),
    };
    setup::begin(journey, Foes { lair: Some(square), ..foes })
}

fn face(journey: &mut Journey, news: String, encounter: Encounter) -> Phase {
    journey.cx.sound(Noise::Encounter);
    journey.cx.tell(Mood::Story, news);
    journey.journal.note_monsters(&encounter.monsters);
    Phase::Encounter(encounter)
}

fn announce_ambush(cx: &mut Context, monsters: &[Creature]) {
    cx.sound(Noise::Encounter);
    cx.tell(Mood::Bad, format!("You are ambushed by {}!", roll_call(cx.rules(), monsters)));
}
