//! What blows and wounds are worth.

use crate::rules::combat::matchup::{self, Matchup};
use crate::rules::combat::{Battle, Fighter};
use crate::rules::{Creature, Rules, Stance};

/// Hurting a friend counts this many times more than hurting a foe.
pub(super) const FRIENDSHIP: i32 = 4;

/// Roughly what a creature does in a turn.
pub(super) fn menace(creature: &Creature) -> i32 {
    if creature.can_act() { 20 + 20 * i32::from(creature.level) } else { 0 }
}

/// Damage beyond a creature's hit points is wasted, but felling it is worth extra.
pub(super) fn of_damage(victim: &Creature, tenths: i32) -> i32 {
    let health = 10 * victim.health.now.max(1);
    if tenths >= health { health + menace(victim) } else { tenths.max(0) }
}

pub(super) fn of_felling(victim: &Creature) -> i32 {
    of_damage(victim, i32::MAX)
}

/// The active fighter's blows or arrows against a foe.
pub(super) fn of_attack(battle: &Battle, rules: &Rules, foe: &Fighter, stance: Stance) -> i32 {
    let (attacker, target) = (&battle.actor().creature, &foe.creature);
    let expected = Matchup::new(battle, rules, foe, stance).expected();
    // Sleepers can wait, since a blow would wake them. So can what bites back.
    let bites_back = stance == Stance::Melee
        && matchup::riposte(rules, target)
            .or(matchup::bare_handed_peril(rules, attacker, target))
            .is_some();
    let urgency = if target.can_act() && !bites_back { 2 } else { 1 };
    of_damage(target, expected) * urgency / 2
}

pub(super) fn is_failing(creature: &Creature) -> bool {
    3 * creature.health.now < creature.health.most
}

/// Whether the active fighter is failing, with a foe next to it.
pub(super) fn is_beset(battle: &Battle) -> bool {
    let actor = battle.actor();
    is_failing(&actor.creature) && battle.roster.distance_from_foes(actor.side, actor.at) == 1
}
