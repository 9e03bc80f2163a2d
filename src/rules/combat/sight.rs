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
    let (traits, range) = (target.creature.traits(rules), viewer.body().range_to(target.body()));
    let is_lit = !battle.surroundings.is_dark
        || !viewer.is_member()
        || senses::sees_in_dark(eyes, rules, traits, range);
    let is_plain = !senses::is_invisible(&target.creature, rules)
        || eyes.has(rules, Intrinsics::SEE_INVISIBLE);
    let is_seen = (is_lit && is_plain) || Coverage::of(battle, rules).covers(Aura::Halo, target.at);
    (is_seen && !senses::is_blind(eyes, rules)) || senses::detects(eyes, rules, traits, range)
}

/// Whether a viewer knows of a target only because it is near enough to feel for.
pub(super) fn gropes(battle: &Battle, rules: &Rules, viewer: &Fighter, target: &Fighter) -> bool {
    const OUT_OF_TOUCH: i16 = 2;
    let (eyes, traits) = (&viewer.creature, target.creature.traits(rules));
    battle.surroundings.is_dark
        && viewer.is_member()
        && !senses::sees_in_dark(eyes, rules, traits, OUT_OF_TOUCH)
        && !senses::detects(eyes, rules, traits, OUT_OF_TOUCH)
        && !Coverage::of(battle, rules).covers(Aura::Halo, target.at)
}

/// Whether the party knows where a fighter is. Its members tell one another.
pub(crate) fn is_known(battle: &Battle, rules: &Rules, whom: FighterId) -> bool {
    let target = &battle[whom];
    target.side == Side::Party
        || target.is_thing()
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
            foe.body().steps_to(hunter.body()),
        )
    };
    battle.roster.standing(hunter.side.other()).min_by_key(drawbacks).map(|(id, _)| id)
}
