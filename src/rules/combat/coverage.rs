//! Which squares and fighters the auras on a field reach.

use super::roster::Roster;
use super::{Aura, Battle, Field, Fighter, Side};
use crate::rules::{Intrinsics, Rules, Square, Traits};

#[derive(Clone, Copy)]
pub(crate) struct Coverage<'a> {
    field: &'a Field,
    roster: &'a Roster,
    rules: &'a Rules,
}

impl<'a> Coverage<'a> {
    pub fn of(battle: &'a Battle, rules: &'a Rules) -> Self {
        Self { field: &battle.field, roster: &battle.roster, rules }
    }

    /// Whether a fighter has an aura of this kind that reaches a square, walls permitting.
    pub(super) fn reaches(self, source: &Fighter, aura: Aura, square: Square) -> bool {
        source.is_standing()
            && source.body().range_to(square) <= aura.radius()
            && source.creature.has(self.rules, aura.intrinsic())
            && self.field.obstruction(source.body().nearest(square), square).is_none()
    }

    pub(super) fn sources(self, aura: Aura, square: Square) -> impl Iterator<Item = &'a Fighter> {
        self.roster.fighters.iter().filter(move |source| self.reaches(source, aura, square))
    }

    /// Whether an aura is at work on a square. An umbra puts a halo out.
    pub fn covers(self, aura: Aura, square: Square) -> bool {
        let is_reached = |aura| self.sources(aura, square).next().is_some();
        match aura {
            _ if self.field.is_opaque(square) => false,
            Aura::RingOfFlames => self.field.is_burning(square),
            Aura::Halo => is_reached(Aura::Halo) && !is_reached(Aura::Umbra),
            Aura::Umbra | Aura::PolarVortex | Aura::Silence => is_reached(aura),
        }
    }

    /// Whether a halo makes it easier to hit. The party's own halos do not expose the party.
    pub(super) fn exposes(self, target: &Fighter) -> bool {
        let tells = |source: &Fighter| (source.side, target.side) != (Side::Party, Side::Party);
        self.sources(Aura::Halo, target.at).any(tells) && self.covers(Aura::Halo, target.at)
    }

    /// Whether an umbra spoils its aim. The unholy, and those who cast one, are at home in it.
    pub(super) fn dims(self, attacker: &Fighter) -> bool {
        self.covers(Aura::Umbra, attacker.at)
            && !attacker.creature.traits(self.rules).intersects(Traits::UNHOLY)
            && !attacker.creature.has(self.rules, Intrinsics::UMBRA)
    }
}
