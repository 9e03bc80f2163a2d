//! Effects that could never do anything where the content has put them.
//!
//! `roms check` warns of each, and a power that has no others is refused before it is paid for.

use super::{Area, Clause, CreatureEffect, Effect, Nature, Power, When};
use crate::rules::Rules;

/// It converts to the words that follow "this effect does nothing:".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(crate) enum Futility {
    #[strum(to_string = "it needs a character with a calling, and this game has none")]
    NoCallings,
    #[strum(to_string = "it works only in combat, and this power only outside it")]
    NeedsBattle,
    #[strum(to_string = "it needs a creature, and this power's area reaches none")]
    NeedsVictim,
    #[strum(to_string = "it needs `area item`, outside combat")]
    NeedsItem,
    #[strum(to_string = "only an effect on the target can follow `resisted`")]
    NotOnTarget,
    #[strum(to_string = "it needs generated floors, and this game has none")]
    NoFloors,
    #[strum(to_string = "this power is eaten, and food changes only its eater")]
    NotOnEater,
}

/// Whether nothing could come of a power, or of any that it leads to.
pub(super) fn is_futile(power: &Power, rules: &Rules) -> bool {
    power.effects.iter().all(|clause| of(clause, power, rules).is_some())
        && power.offshoots().all(|next| is_futile(next, rules))
}

/// Why nothing could come of one of a power's effects.
pub(crate) fn of(clause: &Clause, power: &Power, rules: &Rules) -> Option<Futility> {
    let is_trap = power.nature == Nature::Trap;
    let avoids_battle = avoids_battle(power);
    // A trap catches whoever springs it, whatever its area.
    let has_victims = is_trap
        || if avoids_battle { power.area.reaches_party() } else { power.area.reaches_fighters() };
    match &clause.effect {
        _ if clause.is_blank() => None,
        effect if avoids_battle && !effect.works_outside_battle() => Some(Futility::NeedsBattle),
        Effect::Creature(effect) if needs_calling(effect) && rules.callings.iter().len() == 0 => {
            Some(Futility::NoCallings)
        }
        Effect::Creature(_) | Effect::Fighter(_) => (!has_victims).then_some(Futility::NeedsVictim),
        Effect::Item(_) => {
            (power.area != Area::Item || power.when == When::Combat).then_some(Futility::NeedsItem)
        }
        Effect::World(_) => None,
    }
}

/// As [`of`], for what a target suffers when it resists.
pub(crate) fn of_resisted(clause: &Clause, power: &Power, rules: &Rules) -> Option<Futility> {
    if clause.effect.needs_victim() {
        of(clause, power, rules)
    } else {
        Some(Futility::NotOnTarget)
    }
}

/// Whether nothing could come of a power outside battle, in a game with no generated floors.
pub(crate) fn needs_floors(power: &Power) -> bool {
    let is_idle = |effect: &Effect| matches!(effect, Effect::World(it) if it.needs_floors());
    power.possible_effects().all(is_idle) && power.offshoots().all(needs_floors)
}

/// As [`of`], for what more a game with no generated floors rules out.
pub(crate) fn without_floors(clause: &Clause, power: &Power) -> Option<Futility> {
    let Effect::World(effect) = clause.effect else { return None };
    let works_in_battle = !avoids_battle(power) && effect.reshapes_any_field();
    (effect.needs_floors() && !works_in_battle).then_some(Futility::NoFloors)
}

fn avoids_battle(power: &Power) -> bool {
    power.nature == Nature::Trap || matches!(power.when, When::Town | When::Dungeon)
}

/// As [`of`], for what eating something does.
pub(crate) fn of_eaten(clause: &Clause) -> Option<Futility> {
    (!matches!(clause.effect, Effect::Creature(_))).then_some(Futility::NotOnEater)
}

/// Only a calling brings a stomach, a faith and a record of what has been drained.
fn needs_calling(effect: &CreatureEffect) -> bool {
    use CreatureEffect::{
        Deepen, Deplete, Enlighten, Owe, RestoreAttributes, RestoreExperience, Sap, Sate, Seduce,
    };
    matches!(
        effect,
        Sate | Enlighten
            | Seduce
            | Sap(..)
            | RestoreAttributes
            | RestoreExperience
            | Deepen(_)
            | Deplete(_)
            | Owe(_)
    )
}
