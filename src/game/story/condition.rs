//! What a story can ask about the party.

use crate::game::{Clue, Flag, Game, Map, Member};
use crate::rules::{Attribute, Class, Id, ItemKind, Race, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Flag(Id<Flag>),
    Clue(Id<Clue>),
    Has(Id<ItemKind>),
    /// An event of the same map has been played to its end.
    Done(u8),
    Gold(u32),
    /// Some member has reached this level.
    Level(u8),
    Day(u32),
    Night,
    /// A member of this kind is able to act.
    Class(Class),
    Race(Race),
    /// A member is pious in their first alignment.
    Worthy,
}

/// Tests, each with the answer that it must give. With none, it always holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requirement(pub Vec<(Test, bool)>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Roll {
    Percent(i32),
    /// The actor's attribute and a ten-sided die must reach this.
    Attribute(Attribute, i32),
    Skill(Skill),
}

impl Game {
    /// Whether a condition that was written for `map` holds.
    pub fn holds(&self, condition: &Requirement, map: Id<Map>) -> bool {
        let state = &self.state;
        let passes = |test| match test {
            Test::Flag(flag) => state.flags.contains(&flag),
            Test::Clue(clue) => state.clues.contains(&clue),
            Test::Has(kind) => self.has_item(kind),
            Test::Done(event) => {
                state.atlas.get(&map).is_some_and(|chart| chart.done.contains(&event))
            }
            Test::Gold(gold) => state.gold >= gold,
            Test::Level(level) => state.party.iter().any(|member| member.level >= level),
            Test::Day(day) => state.time.day() >= day,
            Test::Worthy => self.worthy_member().is_some(),
            Test::Night => state.time.is_night(),
            Test::Class(class) => self.able().any(|who| self.member(who).class() == Some(class)),
            Test::Race(race) => self.able().any(|who| self.member(who).race() == Some(race)),
        };
        condition.0.iter().all(|&(test, wanted)| passes(test) == wanted)
    }

    pub(super) fn wins(&mut self, gamble: Roll, actor: Member) -> bool {
        let (actor, rules, rng) = self.subject(actor);
        match gamble {
            Roll::Percent(chance) => rng.percent(chance),
            Roll::Attribute(attribute, needed) => {
                i32::from(actor.attribute(rules, attribute)) + rng.die(10) >= needed
            }
            Roll::Skill(skill) => rng.percent(actor.skill(rules, skill)),
        }
    }
}
