//! The creatures that travel with the six, and fight beside them as they think best.

use crate::game::context::Context;
use crate::game::log::Mood;
use crate::rules::combat::Ally;
use crate::rules::{Creature, Id, MINUTES_PER_HOUR, Monster};

pub(crate) const ALLY_LIMIT: usize = 4;
/// The rest in which the worst of an ally's wounds heal.
const MENDING_MINUTES: u32 = 8 * MINUTES_PER_HOUR;

/// In the order in which they joined. All are alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allies(pub Vec<Ally>);

impl Allies {
    pub fn join(&mut self, cx: &mut Context, kind: Id<Monster>) {
        let name = &cx.rules().monsters[kind].name;
        if self.0.len() >= ALLY_LIMIT {
            return cx.tell(Mood::Plain, format!("{name} would join you, but you are too many."));
        }
        self.0.push(Ally { kind, health: Creature::spawn(cx.rules(), cx.rng, kind).health });
        cx.tell(Mood::Good, format!("{name} joins you."));
    }

    /// Parts with the first of a kind, if there is one.
    pub fn part(&mut self, cx: &mut Context, kind: Id<Monster>) {
        if let Some(index) = self.0.iter().position(|ally| ally.kind == kind) {
            self.0.remove(index);
            cx.tell(Mood::Plain, format!("{} leaves you.", cx.rules().monsters[kind].name));
        }
    }

    pub fn has(&self, kind: Id<Monster>) -> bool {
        self.0.iter().any(|ally| ally.kind == kind)
    }

    /// Takes them back from a battle. The fallen stay where they fell.
    pub fn take_back(&mut self, cx: &mut Context, fighters: impl Iterator<Item = Ally>) {
        let (living, fallen): (Vec<_>, _) = fighters.partition(|ally| ally.health.now > 0);
        self.0 = living;
        for Ally { kind, .. } in fallen {
            cx.tell(Mood::Bad, format!("{} is lost.", cx.rules().monsters[kind].name));
        }
    }

    pub fn rest(&mut self, minutes: u32) {
        for Ally { health, .. } in &mut self.0 {
            let share = health.most.unsigned_abs() * minutes.min(MENDING_MINUTES);
            health.restore(share.div_ceil(MENDING_MINUTES) as i32);
        }
    }

    /// The minutes of rest that would heal them all.
    pub fn rest_needed(&self) -> u32 {
        let needs = |Ally { health, .. }: &Ally| {
            (health.missing().unsigned_abs() * MENDING_MINUTES).div_ceil(health.most.unsigned_abs())
        };
        self.0.iter().map(needs).max().unwrap_or(0)
    }
}
