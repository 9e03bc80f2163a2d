//! Styles: the sets of drawings that give a place its look.

use strum::{Display, VariantArray};

use super::art::{ArtKind, Gallery};
use super::records::Record;
use crate::rules::ArtId;
use crate::text::Parsed;

/// What is overhead.
#[derive(Clone, Debug)]
pub(crate) enum Cover {
    Ceiling(Vec<ArtId>),
    /// Panoramas for north, east, south and west in turn, repeated if there are fewer.
    Sky {
        day: Vec<ArtId>,
        night: Vec<ArtId>,
    },
}

/// Where there is a list, each square keeps to one of the list's drawings.
#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub name: String,
    pub palette: String,
    pub walls: Vec<ArtId>,
    /// Drawn over the first wall.
    pub door: ArtId,
    pub arch: ArtId,
    pub grate: ArtId,
    pub floors: Vec<ArtId>,
    pub cover: Cover,
    pub field_floor: ArtId,
    pub field_wall: ArtId,
    pub field_door: ArtId,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Part {
    Palette,
    Wall,
    Door,
    Arch,
    Grate,
    Floor,
    Ceiling,
    Sky,
    NightSky,
    FieldFloor,
    FieldWall,
    FieldDoor,
}

impl Style {
    pub(super) fn parse(
        record: &Record<Part>,
        gallery: &Gallery,
        is_palette: impl Fn(&str) -> bool,
    ) -> Parsed<Self> {
        let one = |field, kind| record.required(field, |line| gallery.read(kind, line));
        let some = |field| {
            record
                .required(field, |line| line.one_or_more(|line| gallery.read(ArtKind::Walls, line)))
        };
        Ok(Self {
            palette: record.required(Part::Palette, |line| {
                line.convert("the name of a file in palettes", |name| {
                    Some(name.to_lowercase()).filter(|name| is_palette(name))
                })
            })?,
            walls: some(Part::Wall)?,
            door: one(Part::Door, ArtKind::Walls)?,
            arch: one(Part::Arch, ArtKind::Walls)?,
            grate: one(Part::Grate, ArtKind::Walls)?,
            floors: some(Part::Floor)?,
            cover: if record.has(Part::Sky) {
                Cover::Sky { day: some(Part::Sky)?, night: some(Part::NightSky)? }
            } else {
                Cover::Ceiling(some(Part::Ceiling)?)
            },
            field_floor: one(Part::FieldFloor, ArtKind::Tiles)?,
            field_wall: one(Part::FieldWall, ArtKind::Tiles)?,
            field_door: one(Part::FieldDoor, ArtKind::Tiles)?,
            name: record.heading.whole(|line| line.name("a name"))?,
        })
    }

    pub fn is_roofed(&self) -> bool {
        matches!(self.cover, Cover::Ceiling(_))
    }
}
