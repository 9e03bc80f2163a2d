//! Hit points and magic points that come back a little on every turn.

use super::Creature;
use crate::rules::magic::Outcome;
use crate::rules::{Condition, Hunger, Intrinsics, Pool, Rules, health};

/// Fractions of a point are kept in this many parts.
pub(crate) const POINT_PARTS: u32 = 100_000;

/// The parts of a point that come back each turn, whatever the maximum.
const BASE_PARTS: u32 = 800;

/// How a turn is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exertion {
    Active,
    /// Searching counts as resting.
    Resting,
}

/// The fractions of a point that have come back, in [`POINT_PARTS`]. They are never shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Regrowth {
    pub health: u32,
    pub mana: u32,
}

impl Regrowth {
    /// Adds a turn's parts, and gives the whole hit points and magic points that they make. A pool
    /// that gains nothing loses its fraction.
    fn gather(&mut self, health: Option<u32>, mana: Option<u32>) -> (i32, i32) {
        let whole_points = |kept: &mut u32, gain: Option<u32>| {
            let parts = gain.map_or(0, |gain| *kept + gain);
            *kept = parts % POINT_PARTS;
            (parts / POINT_PARTS) as i32
        };
        (whole_points(&mut self.health, health), whole_points(&mut self.mana, mana))
    }
}

/// What a pool of this size regains in a turn, in [`POINT_PARTS`].
pub(crate) fn parts_per_turn(
    creature: &Creature,
    rules: &Rules,
    most: i32,
    exertion: Exertion,
) -> u32 {
    let share = match creature.hunger() {
        Some(Hunger::Weak) => 150,
        Some(Hunger::Fainting) => 50,
        Some(Hunger::Starving) => 0,
        _ => 300,
    };
    let doublings = u32::from(creature.has(rules, Intrinsics::REGENERATION))
        + u32::from(exertion == Exertion::Resting);
    most.unsigned_abs() * (share << doublings) + BASE_PARTS
}

/// Hit points come back as mana does, but not to one who is bleeding or envenomed.
pub(super) fn regrow(
    creature: &mut Creature,
    rules: &Rules,
    exertion: Exertion,
) -> Option<Outcome> {
    let is_wasting = creature.is(Condition::Bleeding)
        || creature.is(Condition::Envenomed)
        || creature.hunger() == Some(Hunger::Starving);
    let gain = |pool: Pool| {
        (pool.missing() > 0).then(|| parts_per_turn(creature, rules, pool.most, exertion))
    };
    let (health, mana) = (gain(creature.health).filter(|_| !is_wasting), gain(creature.magic));
    let (health, mana) = creature.regrowth.gather(health, mana);
    creature.magic.restore(mana);
    let outcomes = if health > 0 { health::heal(creature, health) } else { Vec::new() };
    outcomes.into_iter().find(|outcome| matches!(outcome, Outcome::Recovered(_)))
}
