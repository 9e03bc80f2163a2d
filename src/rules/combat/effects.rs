//! Carries out the effects that reach beyond one creature: those on fighters and on the world.

use super::report::FieldChange;
use super::{
    Battle, Consequence, FighterId, Referee, Report, Side, outcomes, relocation, sight, terrain,
};
use crate::rules::magic::{
    self, Caster, FighterEffect, Formula, Outcome, Passage, Power, Shaping, WorldEffect,
};
use crate::rules::{Attitude, Square};

/// A power, as one fighter uses it.
#[derive(Clone, Copy)]
pub(super) struct Working<'a> {
    pub power: &'a Power,
    pub user: FighterId,
    pub caster: Caster,
}

impl Working<'_> {
    /// Works it on one victim. What comes of that is reported as `retell` leaves it.
    pub fn on_fighter(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        whom: FighterId,
        retell: impl FnOnce(Vec<Outcome>) -> Vec<Outcome>,
    ) {
        let (rules, victim) = (referee.rules, &mut battle[whom].creature);
        let applied = magic::apply(self.power, rules, referee.rng, self.caster, victim);
        outcomes::record(battle, rules, whom, retell(applied.outcomes));
        for effect in applied.left {
            self.fighter_effect(battle, referee, effect, whom);
        }
    }

    /// Works it on the world, which happens once however many are struck.
    pub fn on_world(self, battle: &mut Battle, referee: &mut Referee, aim: Square) {
        for effect in self.power.world_effects(referee.rules, referee.rng, self.caster) {
            if let Some(change) = self.world_effect(battle, referee, effect, aim) {
                battle.log.report(Report::Changed(change));
            }
        }
    }

    fn fighter_effect(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        effect: &FighterEffect,
        whom: FighterId,
    ) {
        use FighterEffect as E;
        let (rules, victim) = (referee.rules, &battle[whom]);
        let is_out =
            victim.fled || victim.is_thing() || !(victim.is_standing() || whom == battle.active());
        let mut roll = |formula: &Formula| formula.roll(referee.rng, self.caster.bases(None));
        match effect {
            E::Teleport(_) | E::Banish(_) | E::Duplicate | E::Tame if is_out => {}
            E::Teleport(range) => {
                let range = roll(range);
                if (whom, self.user) == (battle.active(), battle.active())
                    && relocation::is_flight(battle, range)
                {
                    relocation::spirit_away(battle, Passage::Away);
                } else {
                    relocation::teleport(battle, referee, whom, range);
                }
            }
            E::Banish(toll) => {
                let toll = roll(toll);
                if relocation::banish(battle, rules, whom, self.power.area) {
                    outcomes::wound(battle, rules, self.user, toll);
                }
            }
            E::Duplicate => relocation::duplicate(battle, rules, whom),
            E::Tame => {
                if victim.side == Side::Monsters && battle[self.user].side == Side::Party {
                    (battle[whom].side, battle[whom].attitude) = (Side::Party, Attitude::Tame);
                    battle.log.report_outcomes(whom, [Outcome::Tamed]);
                }
            }
            E::Summon(count) => {
                let count = roll(count);
                relocation::summon(battle, referee, self.user, count);
            }
            E::Reveal => {
                let quarry = sight::quarry_of(battle, rules, victim);
                battle.log.report(Report::Revealed { whom, quarry });
            }
            E::Identify => {
                let kind = battle[whom].creature.body_kind();
                battle.log.consequences.extend(kind.map(Consequence::Identified));
                battle.log.report(Report::Identified(whom));
            }
            E::Dispel => {
                let rounds = self.power.span(self.caster).map_or(u32::MAX, i32::unsigned_abs);
                battle.ether_returns = battle.round().saturating_add(rounds);
            }
        }
    }

    /// Changes the field, or leaves the effect for the game to carry out afterwards.
    fn world_effect(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        effect: WorldEffect,
        aim: Square,
    ) -> Option<FieldChange> {
        use Shaping as S;
        use WorldEffect as E;
        let at = battle[self.user].at;
        match effect {
            _ if effect.is_ruinous() && battle.is_ground_fixed() => Some(FieldChange::GroundHeld),
            E::Quake(radius) => Some(terrain::quake(battle, referee, at, radius.into())),
            E::Shape(S::Destruction) => Some(terrain::destroy(battle, referee)),
            E::Shape(S::Dig) => terrain::dig(&mut battle.field, at, aim),
            E::Shape(S::Unbar) => Some(terrain::destroy_doors(&mut battle.field, at)),
            E::Shape(S::Glyph | S::Rune) => {
                battle.field.glyphs.insert(at);
                Some(FieldChange::GlyphMade)
            }
            E::Travel(passage @ (Passage::Level | Passage::Down | Passage::Away))
                if battle[self.user].is_member() && battle.surroundings.depth > 0 =>
            {
                relocation::spirit_away(battle, passage);
                None
            }
            E::Shape(S::Light | S::Doors | S::Stairs | S::Purge | S::Alarm | S::Remake)
            | E::Bless(_)
            | E::Wonder(_)
            | E::Detect(_)
            | E::Travel(_) => {
                battle.surroundings.is_dark &= effect != E::Shape(S::Light);
                battle
                    .log
                    .leave_for_game(Consequence::Worked(effect, self.power.span(self.caster)));
                None
            }
        }
    }
}
