//! What a story can ask about the party, and what on a map depends on the answers.

use super::senses::Senses;
use crate::game::atlas::{Atlas, Site};
use crate::game::clock::Time;
use crate::game::delve::Delve;
use crate::game::journal::Journal;
use crate::game::party::Party;
use crate::game::world::{Decor, Footing, Map, Requirement, Role, StoryEvent, Test};
use crate::rules::magic::Surroundings;
use crate::rules::{Id, Square};

#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub site: Site<'a>,
    pub party: &'a Party,
    pub journal: &'a Journal,
    pub atlas: &'a Atlas,
    pub delve: &'a Delve,
    pub time: Time,
}

impl<'a> Facts<'a> {
    pub fn senses(self) -> Senses<'a> {
        Senses { site: self.site, party: self.party, detected: &self.delve.detected }
    }

    /// What spells and battles need to know of the place.
    pub fn surroundings(self) -> Surroundings {
        let role = self.site.role_underfoot();
        Surroundings {
            depth: self.site.map.depth,
            is_dark: self.senses().is_dark(),
            is_night: self.time.is_night(),
            underfoot: self.site.underfoot().iter().map(|item| item.kind).collect(),
            altar: role.altar(),
            has_glyph: matches!(role, Role::Glyph | Role::Rune),
        }
    }

    /// Whether a requirement that was written for `map` is met.
    pub fn holds(self, requirement: &Requirement, map: Id<Map>) -> bool {
        requirement.0.iter().all(|&(test, wanted)| self.passes(test, map) == wanted)
    }

    fn passes(self, test: Test, map: Id<Map>) -> bool {
        let party = self.party;
        match test {
            Test::Flag(flag) => self.journal.flags.contains(&flag),
            Test::Clue(clue) => self.journal.clues.contains(&clue),
            Test::Has(kind) => party.has_item(kind),
            Test::Done(event) => self.atlas.get(map).is_some_and(|it| it.done.contains(&event)),
            Test::Gold(gold) => party.purse.gold >= gold,
            Test::Level(level) => party.members.iter().any(|member| member.level >= level),
            Test::Day(day) => self.time.day() >= day,
            Test::Worthy => party.is_worthy(),
            Test::With(kind) => party.allies.has(kind),
            Test::Night => self.time.is_night(),
            Test::Class(class) => party.able().any(|who| party[who].class() == Some(class)),
            Test::Race(race) => party.able().any(|who| party[who].race() == Some(race)),
        }
    }

    /// The events on a square that could happen now, each with its place in the map's list.
    pub fn pending_events(self, square: Square) -> impl Iterator<Item = (usize, &'a StoryEvent)> {
        self.site.map.events.iter().enumerate().filter(move |(_, event)| {
            event.squares.contains(&square)
                && !(event.once && self.site.chart.done.contains(&event.number))
                && self.holds(&event.condition, self.site.place.map)
        })
    }

    /// Whether a square holds stairs, dead air, or an event that can still happen.
    pub fn is_special(self, square: Square) -> bool {
        self.site.map.cell(square).is_some_and(|cell| cell.anti_magic)
            || self.pending_events(square).next().is_some()
    }

    /// The drawings on a square that the story has not removed.
    pub fn decor(self, square: Square) -> impl Iterator<Item = &'a Decor> {
        let all = self.site.map.decor.get(&square).into_iter().flatten();
        all.filter(move |decor| self.holds(&decor.shown, self.site.place.map))
    }

    pub fn can_climb(self) -> bool {
        let mountaineering = self.site.world.campaign.mountaineering;
        mountaineering.is_some_and(|flag| self.journal.flags.contains(&flag))
    }

    /// Why the party cannot stand on a square, if it cannot.
    pub fn barrier(self, square: Square) -> Option<String> {
        if self.site.map.cell(square).is_none() {
            return Some("You can go no farther.".into());
        }
        let terrain = self.site.terrain(square)?;
        match terrain.footing {
            Footing::Firm => None,
            Footing::Steep if self.can_climb() => None,
            Footing::Steep => Some("None of you knows how to climb mountains.".into()),
            Footing::Water | Footing::Impassable => {
                Some(format!("The way is blocked by {}.", terrain.name.to_lowercase()))
            }
        }
    }
}
