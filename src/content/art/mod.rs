//! The gallery of drawings in `roms/art/`.

mod drawing;
mod effort;
mod geometry;
mod parse;
mod shape;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub(crate) use drawing::{Drawing, Finish, Form, Paint, Ramp, Shape, ShapeFlags};
pub(crate) use geometry::{Vector, noise};
use shape::Ramps;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{ContentFile, Files};
use crate::rules::ArtId;
use crate::text::{FileError, Keyword, Line, Parsed};

/// What a drawing is for, which is also the name of its folder.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ArtKind {
    Monsters,
    Heroes,
    People,
    Tiles,
    Pictures,
    Walls,
    Props,
    Icons,
}

impl ArtKind {
    fn default_size(self) -> Vector {
        match self {
            Self::Monsters | Self::Heroes | Self::People | Self::Tiles | Self::Icons => {
                Vector::new(48.0, 48.0)
            }
            Self::Pictures => Vector::new(112.0, 112.0),
            Self::Walls | Self::Props => Vector::new(80.0, 64.0),
        }
    }

    /// Figures get a black outline, so that they stand out on any ground.
    pub fn is_outlined(self) -> bool {
        matches!(self, Self::Monsters | Self::Heroes | Self::People | Self::Props)
    }
}

/// What laying out a page needs to know of a drawing.
#[derive(Debug, Default)]
pub(crate) struct Label {
    pub size: Vector,
    pub palette: Option<String>,
}

#[derive(Debug)]
struct Entry {
    kind: ArtKind,
    file: ContentFile,
    /// Read when first wanted, because a sitting sees few of the drawings.
    label: OnceLock<Label>,
}

#[derive(Debug)]
pub(crate) struct Gallery {
    entries: Vec<Entry>,
    ids: BTreeMap<(ArtKind, String), ArtId>,
    ramps: Ramps,
}

impl Gallery {
    pub fn load(files: &Files) -> Parsed<Self> {
        let mut gallery =
            Self { entries: Vec::new(), ids: BTreeMap::new(), ramps: Ramps::default() };
        for mut line in files.text("roms/art/ramps.txt")?.lines() {
            line.expect("ramp")?;
            gallery.ramps.define(&mut line)?;
            line.finish()?;
        }
        for &kind in ArtKind::VARIANTS {
            for file in files.with_extension(&format!("roms/art/{}", kind.spelling()), "txt") {
                let id = ArtId(gallery.entries.len());
                gallery.entries.push(Entry { kind, file: file.clone(), label: OnceLock::new() });
                if gallery.ids.insert((kind, file.stem().into()), id).is_some() {
                    return Err(FileError::new(
                        file.shown_path(),
                        "another drawing of this kind has this name",
                    ));
                }
                // A player's own file is checked now, so that a mistake stops nothing in mid-game.
                if file.is_override() {
                    gallery.drawing(id)?;
                }
            }
        }
        Ok(gallery)
    }

    pub fn find(&self, kind: ArtKind, name: &str) -> Option<ArtId> {
        self.ids.get(&(kind, name.to_lowercase())).copied()
    }

    /// Reads the name of a drawing.
    pub fn read(&self, kind: ArtKind, line: &mut Line) -> Parsed<ArtId> {
        line.convert(format_args!("the name of a file in roms/art/{}", kind.spelling()), |name| {
            self.find(kind, name)
        })
    }

    pub fn of_kind(&self, kind: ArtKind) -> impl Iterator<Item = ArtId> {
        self.ids.iter().filter(move |((of, _), _)| *of == kind).map(|(_, &id)| id)
    }

    pub fn file(&self, id: ArtId) -> &ContentFile {
        &self.entries[id.0].file
    }

    pub fn kind(&self, id: ArtId) -> ArtKind {
        self.entries[id.0].kind
    }

    /// Parsed afresh each time: the shapes take more room than the sprites made from them.
    pub fn drawing(&self, id: ArtId) -> Parsed<Drawing> {
        let Entry { kind, file, .. } = &self.entries[id.0];
        parse::parse(&file.text()?, &self.ramps, kind.default_size())
    }

    /// Blank for a drawing that does not parse.
    pub fn label(&self, id: ArtId) -> &Label {
        self.entries[id.0].label.get_or_init(|| {
            let Drawing { size, palette, .. } = self.drawing(id).unwrap_or_default();
            Label { size, palette }
        })
    }
}
