//! What the journal can tell of. `docs/modders/journal.md` gives the language.

use super::Clue;
use super::map::Map;
use super::place::Spot;
use super::script::{Requirement, Telling};
use crate::rules::{Id, Square};
use crate::text::Position;

#[derive(Debug)]
pub(crate) struct Quest {
    pub key: String,
    /// Where it is written, unless it is built in and a mod may have changed the story under it.
    pub source: Option<Position>,
    pub title: String,
    pub is_main: bool,
    pub asker: Option<String>,
    pub asked: Option<Location>,
    /// Any of these opens it. With none, it is open from the start.
    pub openings: Vec<Requirement>,
    /// The keys of the quests whose ends are among its openings.
    pub after: Vec<String>,
    pub ends: Vec<Telling>,
    pub failures: Vec<Telling>,
    pub clues: Vec<Id<Clue>>,
    /// At least one.
    pub steps: Vec<QuestStep>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct QuestStep {
    pub text: String,
    /// Any of these puts it behind the party.
    pub until: Vec<Requirement>,
    pub location: Option<Location>,
    pub nudge: Option<String>,
    pub answer: Option<String>,
}

/// A map, and the square on it if the party is to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub map: Id<Map>,
    pub at: Option<Square>,
}

impl Location {
    pub fn spot(self) -> Option<Spot> {
        self.at.map(|at| Spot { map: self.map, at })
    }
}

impl From<Spot> for Location {
    fn from(Spot { map, at }: Spot) -> Self {
        Self { map, at: Some(at) }
    }
}
