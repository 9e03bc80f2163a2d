//! The fixed content that a game is played in.

use enum_map::EnumMap;

use super::{Ending, Map, PARTY_SIZE, Place, Terrain, Trap};
use crate::rules::{ArtId, Catalog, Creature, Id, Names, Rules};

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
    pub dawn: String,
    /// With it, the party can climb mountains.
    pub mountaineering: Id<Flag>,
    pub opening: Vec<Slide>,
    pub endings: EnumMap<Ending, Vec<Slide>>,
    pub quick_start: [Creature; PARTY_SIZE],
}

#[derive(Debug)]
pub(crate) struct World {
    pub rules: Rules,
    pub maps: Catalog<Map>,
    pub terrains: Catalog<Terrain>,
    pub flags: Names<Flag>,
    pub clues: Catalog<Clue>,
    pub people: Vec<Person>,
    pub traps: Vec<Trap>,
    pub campaign: Campaign,
}
