//! What a stratum's own rule does as the party arrives, walks, waits and fights.

use super::{Journey, arrival};
use crate::game::dungeon::floor::hunt;
use crate::game::dungeon::generate::BandMaker;
use crate::game::here::Here;
use crate::game::items::ground::ROTTING_TURNS;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::world::{BandTemplate, Quirk, Role, Temper, tide};
use crate::rules::{Item, ItemTraits, Square, magic};

/// In squares.
const ECHO_RANGE: i16 = 6;
/// Those who died on an even turn get up at this age, or as soon after it as the party is about.
const RISING_AGE: u32 = 60;
/// The air spares those who are down to this share of their hit points, so that it never kills.
const SPARED_SHARE: i32 = 3;

/// Tells of a floor that has been reached for the first time, so that the party can choose how much
/// of it to see.
pub(crate) fn introduce(here: &mut Here) {
    let site = here.atlas.site(here.cx.world, here.place);
    let stratum = site.world.stratum(site.map.depth).filter(|it| !it.about.is_empty());
    stratum.into_iter().for_each(|it| here.cx.tell(Mood::Story, &it.about));
    let lairs = || site.chart.bands.keys().copied();
    if lairs().any(|it| site.is_guarded(it)) {
        here.cx.tell(Mood::Clue, "There is a smell of oiled locks. This floor has a vault.");
    }
    if lairs().any(|it| site.is_stray(it) && !site.is_guarded(it)) {
        here.cx.tell(Mood::Bad, "Something is snoring that belongs much further down.");
    }
}

pub(crate) fn after_fight(here: &mut Here) {
    if let Some(Quirk::Echoes) = here.site().quirk() {
        let site = here.site();
        let hears = |square: &Square| {
            square.range_to(site.place.at) <= ECHO_RANGE
                && site.chart.bands[square].temper == Temper::Asleep
                && !site.is_stray(*square)
        };
        let woken: Vec<_> = site.chart.bands.keys().copied().filter(hears).collect();
        woken.into_iter().for_each(|square| here.chart_mut().set_temper(square, Temper::Awake));
    }
}

pub(crate) fn after_turn(here: &mut Here) {
    match here.cx.world.stratum(here.map().depth).and_then(|it| it.quirk.as_ref()) {
        Some(Quirk::Tides) => turn_tide(here),
        Some(Quirk::Rising(risen)) => raise_dead(here, risen),
        _ => {}
    }
}

pub(crate) fn after_step(journey: &mut Journey) {
    let (world, caster) = (journey.cx.world, journey.site().caster());
    let Some(Quirk::Air(odds, power)) =
        world.stratum(journey.map().depth).and_then(|it| it.quirk.as_ref())
    else {
        return;
    };
    if !journey.cx.rng.one_in(*odds) {
        return;
    }
    let would_feel = |journey: &Journey, who: Member| {
        let (member, mut tried) = (&journey.party[who], journey.party[who].clone());
        magic::apply(power, &world.rules, &mut journey.cx.rng.clone(), caster, &mut tried);
        tried != *member && SPARED_SHARE * tried.health.now > tried.health.most
    };
    let exposed: Vec<_> = journey.party.able().filter(|&who| would_feel(journey, who)).collect();
    // Picking has moved the dice on, so the trial is made again.
    if let Some(&who) = journey.cx.rng.pick(&exposed)
        && would_feel(journey, who)
    {
        journey.cx.tell(Mood::Bad, &power.description);
        arrival::affect(journey, power, caster, who);
    }
}

fn turn_tide(here: &mut Here) {
    let until_flood = tide::until_flood(here.delve.turn);
    let (from, to, news) = match until_flood {
        ..=tide::LOW_WATER_TURNS => {
            (Role::Water, Role::Flats, "The tide goes out, and leaves the bottom bare.")
        }
        _ => (Role::Flats, Role::Water, "The tide comes in."),
    };
    let squares: Vec<_> = here.site().squares_with(from).collect();
    if !squares.is_empty() {
        squares.into_iter().for_each(|square| here.build(square, to));
        here.cx.sound(Noise::Splash);
        here.cx.tell(Mood::Clue, news);
    } else if until_flood == tide::WARNING_TURNS {
        here.cx.tell(
            Mood::Bad,
            format!("The drains begin to gargle. The tide is {until_flood} turns off."),
        );
    }
}

fn raise_dead(here: &mut Here, risen: &BandTemplate) {
    let (rules, turn) = (here.cx.rules(), here.delve.turn);
    let is_corpse = |item: &Item| item.is(rules, ItemTraits::CORPSE);
    let is_ripe = |item: &Item| {
        let is_due = |died: u32| {
            died.is_multiple_of(2)
                && (RISING_AGE..ROTTING_TURNS).contains(&turn.saturating_sub(died))
        };
        is_corpse(item) && item.remains.is_some_and(|it| is_due(it.died))
    };
    let grave = here
        .site()
        .chart
        .heaps
        .iter()
        .find(|(_, heap)| heap.items.iter().any(is_ripe))
        .map(|(&at, _)| at);
    let Some(grave) = grave else { return };
    let band = BandMaker::of(here).fill(risen, Temper::Awake);
    if hunt::post(here, grave, band) {
        here.chart_mut().change_heap(grave, |heap| heap.items.retain(|it| !is_corpse(it)));
        here.cx.tell(Mood::Bad, "Something that you left lying has got up.");
    }
}
