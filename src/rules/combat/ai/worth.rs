//! What blows and wounds are worth.

use crate::rules::combat::matchup::{self, Matchup};
use crate::rules::combat::{Battle, Fighter, Side, Walker, conduct};
use crate::rules::conduct::is_sin;
use crate::rules::{Creature, Rules, Stance, Status};

/// Hurting a friend counts this many times more than hurting a foe.
pub(super) const FRIENDSHIP: i32 = 4;
/// For each level of a member whom its own side would kill.
const LIFE_WORTH: i32 = 500;
/// A friend so near to a sleeper can be left to deal with it.
const NEAR_STEPS: usize = 4;
const LUNGE_STEPS: i16 = 2;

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
    let can_wait = is_spent(battle, foe)
        || is_dishonourable(battle, rules, foe)
        || (is_scratch(battle, foe, expected) && has_stronger_friend(battle, rules, foe));
    if can_wait { 0 } else { of_damage(target, expected) * urgency / 2 }
}

/// Whether the active fighter's code forbids a blow at a foe, and there is no need to break it.
fn is_dishonourable(battle: &Battle, rules: &Rules, foe: &Fighter) -> bool {
    let is_forbidden = |deed| is_sin(&battle.actor().creature, rules, deed);
    !foe.is_thing()
        && !is_stalled(battle)
        && conduct::of_blow(battle, rules, foe).is_some_and(is_forbidden)
}

/// Whether someone who strikes half as hard again as the active fighter has a short way to a foe.
fn has_stronger_friend(battle: &Battle, rules: &Rules, foe: &Fighter) -> bool {
    let force = |it: &Fighter| {
        let profile = it.creature.profile(rules);
        profile.damage.double_mean() * i32::from(profile.blows)
    };
    let is_near =
        |id| (1..=NEAR_STEPS).contains(&Walker::of(battle, rules, id).route_to(foe.at).len());
    let mut friends = battle.roster.standing(battle.actor().side);
    friends.any(|(id, it)| it.is_able() && 2 * force(it) > 3 * force(battle.actor()) && is_near(id))
}

/// The active fighter's magic against a fighter.
pub(super) fn of_wounding(battle: &Battle, victim: &Fighter, tenths: i32) -> i32 {
    if victim.is_member() && battle.actor().side == Side::Party && !victim.is_standing() {
        // The least wound kills one who is down.
        LIFE_WORTH * i32::from(victim.creature.level) * tenths.signum().max(0)
    } else if is_spent(battle, victim) || is_scratch(battle, victim, tenths) {
        0
    } else {
        of_damage(&victim.creature, tenths)
    }
}

/// Whether a foe of the party is out of the fight already, as the poisoned are.
fn is_spent(battle: &Battle, foe: &Fighter) -> bool {
    (battle.actor().side, foe.side) == (Side::Party, Side::Monsters)
        && !foe.is_thing()
        && !foe.is_fighting()
        && !is_stalled(battle)
}

/// Whether a wound would only wake a foe of the party. Monsters are not so careful.
fn is_scratch(battle: &Battle, victim: &Fighter, tenths: i32) -> bool {
    (battle.actor().side, victim.side) == (Side::Party, Side::Monsters)
        && victim.creature.status() == Status::Asleep
        && 2 * tenths < 10 * victim.creature.health.now
        && !is_stalled(battle)
}

/// The most that a foe who is next to a fighter, or nearly, could do to it with one blow.
pub(super) fn worst_blow(battle: &Battle, rules: &Rules, victim: &Fighter) -> i32 {
    let foes = battle.roster.standing(victim.side.other()).map(|(_, foe)| foe);
    let near =
        foes.filter(|foe| foe.is_able() && foe.body().steps_to(victim.body()) <= LUNGE_STEPS);
    let armor = victim.creature.profile(rules).armor;
    near.map(|foe| foe.creature.profile(rules).damage.most() - armor).fold(0, i32::max)
}

pub(super) fn is_stalled(battle: &Battle) -> bool {
    battle.quiet_rounds() > 2
}

pub(super) fn is_failing(creature: &Creature) -> bool {
    3 * creature.health.now < creature.health.most
}

/// Whether the active fighter is failing, with a foe next to it.
pub(super) fn is_beset(battle: &Battle) -> bool {
    let actor = battle.actor();
    is_failing(&actor.creature) && battle.roster.distance_from_foes(actor.side, actor.at) == 1
}
