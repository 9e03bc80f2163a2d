//! What the party has done and learnt.

use std::collections::BTreeSet;

use super::context::Context;
use super::log::{Event, Mood, Noise};
use super::world::{Clue, Flag};
use crate::rules::{Creature, Id, Kind, Monster};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Journal {
    pub flags: BTreeSet<Id<Flag>>,
    /// In the order found.
    pub clues: Vec<Id<Clue>>,
    pub bestiary: BTreeSet<Id<Monster>>,
    /// The monsters whose figures are known, from beating them or by magic.
    pub studied: BTreeSet<Id<Monster>>,
}

impl Journal {
    pub fn note_clue(&mut self, cx: &mut Context, clue: Id<Clue>) {
        if self.clues.contains(&clue) {
            return;
        }
        self.clues.push(clue);
        // Once is enough for several clues together.
        if cx.log.push_once(Event::Told(Mood::Clue, "(Written in the notepad.)".into())) {
            cx.sound(Noise::Page);
        }
    }

    pub fn note_figures(&mut self, kind: Id<Monster>) {
        self.bestiary.insert(kind);
        self.studied.insert(kind);
    }

    pub fn note_monsters<'a>(&mut self, monsters: impl IntoIterator<Item = &'a Creature>) {
        self.bestiary.extend(monsters.into_iter().filter_map(|monster| match monster.kind {
            Kind::Monster(id) => Some(id),
            Kind::Adventurer { .. } => None,
        }));
    }
}
