//! The fixed content that a game is played in.

use enum_map::EnumMap;

use super::{Ending, Map, PARTY_SIZE, Place, Terrain, Trap};
use crate::game::dungeon::{Fixture, Quest, Role, SetPiece, Stratum};
use crate::rules::{ArtId, Catalog, Creature, Id, Names, Rules, Ruleset};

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

#[derive(Debug)]
pub(crate) struct Campaign {
    pub start: Place,
    /// What the message window says there.
    pub greeting: String,
    /// What it says at each sunrise.
    pub dawn: Option<String>,
    /// With it, the party can climb mountains.
    pub mountaineering: Option<Id<Flag>>,
    pub quest: Option<Quest>,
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
    /// The generated floors, from the top down.
    pub floors: Vec<Stratum>,
    pub fixtures: Catalog<Fixture>,
    pub set_pieces: Catalog<SetPiece>,
}

impl World {
    /// In such a world turns are counted, things lie on the ground, and the dark is dark.
    pub fn has_floors(&self) -> bool {
        !self.floors.is_empty()
    }

    /// The depth of the last floor.
    pub fn bottom(&self) -> u8 {
        self.floors.len() as u8
    }

    pub fn has_deadline(&self) -> bool {
        !self.campaign.endings[Ending::OutOfTime].is_empty()
    }

    pub fn fixture_for(&self, role: Role) -> Option<Id<Fixture>> {
        self.fixtures.iter().find(|(_, fixture)| fixture.role == role).map(|(id, _)| id)
    }
}
