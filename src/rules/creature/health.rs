//! Wounds, healing, and how the seven statuses replace one another.

use strum::{Display, VariantArray};

use super::Creature;
use crate::rules::magic::{Charm, Element, Outcome};
use crate::rules::{Attribute, Conditions, Intrinsics, Pool, Rules};

/// A resistance lets one part in this many through.
const RESISTED_SHARE: i32 = 3;
/// An adventurer whose hit points fall below this dies.
const LAST_BREATH: i32 = -9;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Status {
    #[default]
    #[strum(to_string = "OK")]
    Ok,
    Unconscious,
    Dead,
    Asleep,
    Paralyzed,
    Poisoned,
    Stoned,
}

impl Status {
    fn barred_by(self) -> Intrinsics {
        match self {
            Self::Asleep => Intrinsics::SLEEP_RESISTANCE,
            Self::Paralyzed => Intrinsics::FREE_ACTION,
            Self::Poisoned => Intrinsics::POISON_RESISTANCE,
            Self::Stoned => Intrinsics::STONING_RESISTANCE,
            Self::Ok | Self::Unconscious | Self::Dead => Intrinsics::empty(),
        }
    }

    /// Whether wounds and healing still mean anything.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Dead | Self::Stoned)
    }
}

impl Creature {
    /// Hit points as the sheet shows them, never below 0.
    pub fn shown_health(&self) -> i32 {
        self.health.now.max(0)
    }

    /// What is left of damage of an element, after immunity and resistance.
    pub fn withstand(&self, rules: &Rules, element: Element, damage: i32) -> i32 {
        if self.traits(rules).intersects(element.harmless_to()) {
            0
        } else if self.has(rules, element.resisted_by()) {
            damage / RESISTED_SHARE
        } else {
            damage
        }
    }

    /// Even a blow that does no harm wakes a sleeper.
    pub fn wound(&mut self, rules: &Rules, damage: i32) -> Vec<Outcome> {
        let damage = damage.max(0);
        let mut outcomes = vec![Outcome::Hurt(damage)];
        if !self.status.is_living() {
            return outcomes;
        }
        self.health.now -= damage;
        if self.health.now <= 0 && self.form.is_some() {
            // Only the borrowed shape is killed, unless there is no way out of it.
            let is_trapped = self.has(rules, Intrinsics::UNCHANGING);
            outcomes.extend(if is_trapped { self.die(rules) } else { self.revert() });
            return outcomes;
        }
        let frail = self.status == Status::Poisoned || self.class().is_none();
        let status = match self.health.now {
            1.. if self.status == Status::Asleep => Status::Ok,
            1.. => self.status,
            LAST_BREATH.. if !frail => Status::Unconscious,
            _ => Status::Dead,
        };
        outcomes.extend(if status == Status::Dead {
            self.die(rules)
        } else {
            self.change_status(status)
        });
        outcomes
    }

    /// Heals, which also wakes a sleeper and brings round the unconscious.
    pub fn heal(&mut self, amount: i32) -> Vec<Outcome> {
        if !self.status.is_living() {
            return Vec::new();
        }
        let healed = self.health.restore(amount);
        let roused =
            self.health.now > 0 && matches!(self.status, Status::Asleep | Status::Unconscious);
        let revival = if roused { self.change_status(Status::Ok) } else { None };
        (healed > 0).then_some(Outcome::Healed(healed)).into_iter().chain(revival).collect()
    }

    /// Inflicts a status, unless the present one rules it out.
    pub fn inflict(&mut self, rules: &Rules, status: Status) -> Option<Outcome> {
        let takes_hold = match status {
            _ if self.has(rules, status.barred_by()) => false,
            Status::Asleep => self.status == Status::Ok,
            Status::Dead | Status::Stoned => self.status.is_living(),
            Status::Paralyzed | Status::Poisoned => self.status.is_living() && self.health.now > 0,
            Status::Ok | Status::Unconscious => false,
        };
        let outcome = match status {
            _ if !takes_hold => return None,
            Status::Dead | Status::Stoned if self.has(rules, Intrinsics::LIFE_SAVING) => {
                return self.die(rules);
            }
            _ => self.change_status(status)?,
        };
        if status == Status::Poisoned {
            self.health.now -= self.health.now / 2;
        }
        Some(outcome)
    }

    /// Lifts a status. The dead come back with one hit point and a point less Endurance.
    pub fn cure(&mut self, status: Status) -> Option<Outcome> {
        if self.status != status {
            return None;
        }
        if status == Status::Dead {
            self.health.now = 1;
            let endurance = &mut self.attributes[Attribute::Endurance];
            *endurance = endurance.saturating_sub(1).max(1);
            self.stave_off_hunger();
        }
        self.change_status(if self.health.now > 0 { Status::Ok } else { Status::Unconscious })
    }

    /// Saves one who has life saving, and is down with no one left to help.
    pub fn cheat_death(&mut self, rules: &Rules) -> Option<Outcome> {
        let is_saved = self.status.is_living() && self.has(rules, Intrinsics::LIFE_SAVING);
        is_saved.then(|| self.die(rules)).flatten()
    }

    /// Raises the most hit points that it can have.
    pub fn toughen(&mut self, points: i32) -> Outcome {
        self.true_health().resize(points);
        Outcome::Toughened(points)
    }

    pub fn sap(&mut self, attribute: Attribute, points: u8) -> Option<Outcome> {
        self.career.as_ref()?;
        self.losses.drain(self.attributes, attribute, points)
    }

    pub fn revert(&mut self) -> Option<Outcome> {
        self.health = self.form.take()?.own_health;
        Some(Outcome::Reverted)
    }

    pub(in crate::rules) fn true_health(&mut self) -> &mut Pool {
        self.form.as_mut().map_or(&mut self.health, |form| &mut form.own_health)
    }

    /// An amulet of life saving is spent in its wearer's place.
    fn die(&mut self, rules: &Rules) -> Option<Outcome> {
        let saves = |&item| self.conferred_by(rules, item).contains(Intrinsics::LIFE_SAVING);
        let Some(amulet) = self.pack.items().iter().position(saves) else {
            return self.change_status(Status::Dead);
        };
        self.pack.remove(amulet);
        (self.health.now, self.conditions) = (self.health.most, Conditions::default());
        self.change_status(Status::Ok);
        self.stave_off_hunger();
        Some(Outcome::LifeSaved)
    }

    /// So that one who starved is not brought back only to starve again.
    fn stave_off_hunger(&mut self) {
        if let Some(stomach) = &mut self.stomach {
            stomach.relieve_weakness();
        }
    }

    fn change_status(&mut self, status: Status) -> Option<Outcome> {
        let before = std::mem::replace(&mut self.status, status);
        if status == before {
            return None;
        }
        self.charms.remove(Charm::Held);
        if !status.is_living() {
            self.conditions = Conditions::default();
            self.acquired.end_timed();
            self.revert();
        }
        if status == Status::Dead {
            self.health.now = 0;
        }
        Some(if status == Status::Ok {
            Outcome::Recovered(before)
        } else {
            Outcome::Became(status)
        })
    }
}
