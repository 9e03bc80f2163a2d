//! The fixed content that a game is played in. Nothing here changes during play.

mod arena;
mod branch;
mod epilogue;
mod map;
mod perils;
mod place;
mod plan;
mod quest;
mod script;
mod shop;
pub(crate) mod tide;

pub(crate) use arena::{Arena, Clutter, Locale, Scenery};
pub(crate) use branch::{Admission, Climb, Entrance, QuestGate};
use enum_map::EnumMap;
pub(crate) use epilogue::{Epilogue, Fate, Victory};
pub(crate) use map::{Cell, Decor, FIELD_SCALE, Footing, Map, Realm, Setting, StyleId, Terrain};
pub(crate) use perils::{BandTemplate, Chest, Trap, TrapPlace, Wanderers};
pub(crate) use place::{Border, Edge, Place, Spot};
pub(crate) use plan::{
    Fixture, FloorKind, Garrison, Quirk, Role, SetPiece, Slope, Stock, Stratum, Temper, Ward,
};
pub(crate) use quest::{Location, Quest, QuestStep};
pub(crate) use script::{
    Action, Address, Answer, Choice, Instruction, Portrait, Requirement, Roll, StoryEvent, Telling,
    Test, Trigger, plain_words,
};
pub(crate) use shop::{Saying, Shop, Trade};
use strum::{Display, VariantArray};

use crate::rules::{ArtId, Catalog, Creature, Id, Names, Rules, Ruleset};

pub(crate) const PARTY_SIZE: usize = 6;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Ending {
    Victory,
    Defeat,
    OutOfTime,
}

/// Something that the story remembers.
#[derive(Debug)]
pub(crate) enum Flag {}

/// A line for the notepad.
#[derive(Debug)]
pub(crate) struct Clue(pub String);

/// A named character.
#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub name: String,
    pub art: ArtId,
}

/// A picture, and the paragraphs that go with it.
#[derive(Clone, Debug)]
pub(crate) struct Slide {
    pub picture: ArtId,
    pub text: Vec<String>,
}

/// One thing that may come of a spell that raises the dead, and what is told of it.
#[derive(Clone, Debug)]
pub(crate) struct Raising {
    pub revival: Revival,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Revival {
    /// The spell works as it does anywhere.
    Usual,
    Fails,
    /// With every hit point, and at no cost in Endurance.
    Whole,
    /// With two attributes exchanged.
    Muddled,
}

#[derive(Debug)]
pub(crate) struct Campaign {
    pub start: Place,
    /// What the message window says there.
    pub greeting: String,
    /// What it says at each sunrise.
    pub dawn: Option<String>,
    /// With it, the party can climb mountains.
    pub mountaineering: Option<Id<Flag>>,
    pub quest: Option<QuestGate>,
    /// What may come of raising the dead in each realm, all as likely. With none, it just works.
    pub raisings: EnumMap<Realm, Vec<Raising>>,
    pub opening: Vec<Slide>,
    /// With none for running out of time, there is no last day.
    pub endings: EnumMap<Ending, Vec<Slide>>,
    pub quick_start: [Creature; PARTY_SIZE],
}

#[derive(Debug)]
pub(crate) struct World {
    pub ruleset: Ruleset,
    pub rules: Rules,
    pub maps: Catalog<Map>,
    pub terrains: Catalog<Terrain>,
    pub flags: Names<Flag>,
    pub clues: Catalog<Clue>,
    pub people: Vec<Person>,
    pub traps: Vec<Trap>,
    pub campaign: Campaign,
    /// In the journal's order.
    pub quests: Vec<Quest>,
    pub epilogue: Epilogue,
    /// The generated floors, from the top down.
    pub floors: Vec<Stratum>,
    pub entrances: Vec<Entrance>,
    pub climb: Option<Climb>,
    pub fixtures: Catalog<Fixture>,
    pub set_pieces: Catalog<SetPiece>,
    pub arenas: Catalog<Arena>,
    pub clutter: Vec<Clutter>,
}

impl World {
    /// Whether it has a generated dungeon. No rule asks this: the settings say how the rules go.
    pub fn has_floors(&self) -> bool {
        !self.floors.is_empty()
    }

    /// The depth of the last floor.
    pub fn bottom(&self) -> u8 {
        self.floors.len() as u8
    }

    pub fn stratum(&self, depth: u8) -> Option<&Stratum> {
        self.floors.get(usize::from(depth).checked_sub(1)?)
    }

    /// The town is at depth 0.
    pub fn map_at_depth(&self, depth: u8) -> Option<Id<Map>> {
        match usize::from(depth).checked_sub(1) {
            Some(index) => self.floors.get(index).map(|floor| floor.map),
            None => Some(self.campaign.start.map),
        }
    }

    /// Those that a fixture on a floor leads to.
    pub fn entrances_by(&self, depth: u8, fixture: Id<Fixture>) -> impl Iterator<Item = &Entrance> {
        self.entrances.iter().filter(move |it| (it.depth, it.fixture) == (depth, fixture))
    }

    pub fn has_deadline(&self) -> bool {
        !self.campaign.endings[Ending::OutOfTime].is_empty()
    }

    /// The arena in which a band with these monsters is fought, if it has one.
    pub fn arena_of(&self, monsters: &[Creature]) -> Option<Id<Arena>> {
        let mut keys = monsters.iter().filter_map(|it| it.monster(&self.rules)?.arena.as_ref());
        keys.find_map(|(key, _)| self.arenas.names.by_key(key))
    }

    pub fn clutter_of(&self, locale: Locale) -> impl Iterator<Item = &Clutter> {
        self.clutter.iter().filter(move |clutter| clutter.locale == locale)
    }

    pub fn fixture_for(&self, role: Role) -> Option<Id<Fixture>> {
        self.fixtures.iter().find(|(_, fixture)| fixture.role == role).map(|(id, _)| id)
    }
}
