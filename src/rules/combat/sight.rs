//! Who can tell where whom is.

use super::{Aura, Battle, Coverage, Fighter, FighterId, Side};
use crate::rules::{Intrinsics, Rules, senses};

/// Monsters are at home in the dark.
pub(super) fn perceives(
    battle: &Battle,
    rules: &Rules,
    viewer: &Fighter,
    target: &Fighter,
) -> bool {
    let eyes = &viewer.creature;
    let (traits, range) = (target.creature.traits(rules), viewer.at.range_to(target.at));
    let is_lit = !battle.surroundings.is_dark
        || !viewer.is_member()
        || senses::sees_in_dark(eyes, rules, traits, range);
    let is_plain = !senses::is_invisible(&target.creature, rules)
        || eyes.has(rules, Intrinsics::SEE_INVISIBLE);
    let is_seen = (is_lit && is_plain) || Coverage::of(battle, rules).covers(Aura::Halo, target.at);
    (is_seen && !senses::is_blind(eyes, rules)) || senses::detects(eyes, rules, traits, range)
}

/// Whether the party knows where a fighter is. Its members tell one another.
pub(crate) fn is_known(battle: &Battle, rules: &Rules, whom: FighterId) -> bool {
    let target = &battle[whom];
    target.side == Side::Party
        || battle.roster.members().any(|(_, it)| perceives(battle, rules, it, target))
}

/// The standing foes that the party knows of.
pub(crate) fn known_foes(battle: &Battle, rules: &Rules) -> impl Iterator<Item = FighterId> {
    let foes = battle.roster.standing(Side::Monsters).map(|(id, _)| id);
    foes.filter(|&id| is_known(battle, rules, id))
}

/// Whom a fighter means to attack: its last target, or else the nearest foe that it can make out.
pub(super) fn quarry_of(battle: &Battle, rules: &Rules, hunter: &Fighter) -> Option<FighterId> {
    let drawbacks = |&(id, foe): &(FighterId, &Fighter)| {
        (
            hunter.quarry != Some(id),
            foe.creature.has(rules, Intrinsics::INVULNERABILITY),
            !perceives(battle, rules, hunter, foe),
            foe.at.steps_to(hunter.at),
        )
    };
    battle.roster.standing(hunter.side.other()).min_by_key(drawbacks).map(|(id, _)| id)
}
