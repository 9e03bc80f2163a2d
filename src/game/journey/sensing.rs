//! What spells tell of the squares straight ahead, through any walls.

use super::Journey;
use crate::game::log::Mood;
use crate::game::world::{Place, Setting};
use crate::rules::Square;
use crate::rules::magic::PartyEffect;

/// How far Detect Traps, Sense Special and Trap Zap reach.
const SENSE_SQUARES: i16 = 3;

pub(crate) fn squares_ahead(place: Place) -> impl Iterator<Item = Square> {
    (1..=SENSE_SQUARES).map(move |steps| place.at.walk(place.facing, steps))
}

pub(crate) fn sense_ahead(journey: &mut Journey) {
    let effects = &journey.party.effects;
    let special =
        effects.has(PartyEffect::SenseSpecial) && journey.map().setting == Setting::Dungeon;
    let traps = special || effects.has(PartyEffect::DetectTraps);
    for (square, feet) in squares_ahead(*journey.place).zip((10..).step_by(10)) {
        let what = if traps && journey.site().armed_trap(square).is_some() {
            journey.here().mark_trap(square);
            "a trap"
        } else if special && journey.facts().is_special(square) {
            "something out of the ordinary"
        } else {
            continue;
        };
        journey.cx.tell(Mood::Clue, format!("You sense {what} {feet} feet ahead."));
    }
}
