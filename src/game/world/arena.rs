//! Battlefields: those that are designed for one fight, and what litters all the others.

use std::sync::Arc;

use super::map::{Map, StyleId};
use super::script::{Requirement, Test};
use crate::rules::combat::plot::{Plot, Squares, Switch};
use crate::rules::combat::{Field, Ground, Side, Start, Troop};
use crate::rules::{ArtId, Direction, Id, Monster, Square};

/// A set piece. `docs/modders/arenas.md` gives the language that one is written in.
#[derive(Debug)]
pub(crate) struct Arena {
    pub name: String,
    pub about: String,
    pub map: Id<Map>,
    pub is_master: bool,
    /// For its palette.
    pub style: Option<StyleId>,
    pub floor: ArtId,
    pub wall: ArtId,
    pub field: Field,
    /// Ground that is laid over the field, if the story has gone a certain way.
    pub fittings: Vec<(Requirement, Ground, Squares)>,
    /// The later are drawn over the earlier.
    pub scenery: Vec<Scenery>,
    pub start: Start,
    pub facing: Direction,
    pub troops: Vec<(Requirement, Troop)>,
    /// What its plot asks of the story, each with the switch that is to hold the answer.
    pub givens: Vec<(Test, Switch)>,
    pub plot: Arc<Plot>,
}

impl Arena {
    /// Every kind of foe that it may begin with.
    pub fn foes(&self) -> impl Iterator<Item = Id<Monster>> {
        self.troops.iter().filter(|(_, it)| it.side == Side::Monsters).map(|(_, it)| it.kind)
    }
}

/// A drawing that stands on some squares, for as long as they are of one ground.
#[derive(Debug)]
pub(crate) struct Scenery {
    pub ground: Ground,
    pub art: ArtId,
    /// The squares along each side of it.
    pub size: u8,
    /// The north-west square of each copy.
    pub corners: Vec<Square>,
    pub shown: Requirement,
}

/// A kind of place, as far as its battlefields go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Locale {
    Built(StyleId),
    /// Outdoors, by the tile of its ground.
    Wild(ArtId),
}

/// Something that lies about on the battlefields of a kind of place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clutter {
    pub locale: Locale,
    pub ground: Ground,
    pub art: ArtId,
    /// Of the squares that have room for it.
    pub percent: i32,
}
