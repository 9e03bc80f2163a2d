//! The gallery of drawings in `roms/art/`.

mod drawing;
mod effort;
mod geometry;
mod motion;
mod parse;
mod shape;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub(crate) use drawing::{Drawing, Finish, Form, Paint, Ramp, Seat, Shape, ShapeFlags};
pub(crate) use geometry::{Vector, noise};
pub(crate) use motion::{Cycle, Held, Motion, PoseId, Posture};
use parse::Rig;
use shape::Ramps;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{ContentFile, Files};
use crate::rules::ArtId;
use crate::text::{FileError, Keyword, Line, Parsed};

const RAMPS: &str = "roms/art/ramps.txt";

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
    Faces,
    Arms,
}

impl ArtKind {
    fn default_size(self) -> Vector {
        match self {
            Self::Monsters
            | Self::Heroes
            | Self::People
            | Self::Tiles
            | Self::Icons
            | Self::Arms => Vector::new(48.0, 48.0),
            Self::Faces => Vector::new(80.0, 80.0),
            Self::Pictures => Vector::new(112.0, 112.0),
            Self::Walls | Self::Props => Vector::new(80.0, 64.0),
        }
    }

    /// Figures get a black outline, so that they stand out on any ground.
    pub fn is_outlined(self) -> bool {
        self.fights() || matches!(self, Self::Props | Self::Faces | Self::Arms)
    }

    pub fn fights(self) -> bool {
        matches!(self, Self::Monsters | Self::Heroes | Self::People)
    }
}

/// What laying out a page needs to know of a drawing.
#[derive(Debug, Default)]
pub(crate) struct Label {
    pub size: Vector,
    pub palette: Option<String>,
    pub motion: Motion,
    pub seats: Vec<Seat>,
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
    /// The poses of a fighter that has none of its own.
    stock: Motion,
}

impl Gallery {
    pub fn load(files: &Files) -> Parsed<Self> {
        let mut gallery = Self {
            entries: Vec::new(),
            ids: BTreeMap::new(),
            ramps: Ramps::default(),
            stock: Motion::default(),
        };
        // A mod's ramps lie over ours, which the built-in drawings still need.
        for file in [ContentFile::built_in(RAMPS)?, files.text(RAMPS)?] {
            for mut line in file.lines() {
                line.expect("ramp")?;
                gallery.ramps.define(&mut line)?;
                line.finish()?;
            }
        }
        for mut line in files.text("roms/art/poses.txt")?.lines() {
            line.expect("pose")?;
            gallery.stock.read_pose(&mut line, &[])?;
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

    /// Those that a mod has brought or replaced.
    pub fn overrides(&self) -> impl Iterator<Item = ArtId> {
        (0..self.entries.len()).map(ArtId).filter(|&id| self.file(id).is_override())
    }

    pub fn file(&self, id: ArtId) -> &ContentFile {
        &self.entries[id.0].file
    }

    pub fn kind(&self, id: ArtId) -> ArtKind {
        self.entries[id.0].kind
    }

    /// The head and shoulders of a person, unless a mod has changed the person and not the face.
    pub fn face_of(&self, person: ArtId) -> Option<ArtId> {
        let face = self.find(ArtKind::Faces, self.file(person).stem())?;
        let is_outdated = self.file(person).is_override() && !self.file(face).is_override();
        (self.kind(person).fights() && !is_outdated).then_some(face)
    }

    /// Parsed afresh each time: the shapes take more room than the sprites made from them.
    pub fn drawing(&self, id: ArtId) -> Parsed<Drawing> {
        self.posed(id, Posture::default())
    }

    pub fn posed(
        &self,
        id: ArtId,
        Posture { guise, attitude, pose, held }: Posture,
    ) -> Parsed<Drawing> {
        let arms = match held {
            Held::Own => None,
            Held::Nothing => Some(Vec::new()),
            Held::Arms(art) => Some(self.drawing(art)?.shapes),
        };
        let poses = [guise, attitude, pose].into_iter().filter(Option::is_some);
        let changes = poses.flat_map(|pose| self.label(id).motion.changes(pose)).collect();
        let Entry { kind, file, .. } = &self.entries[id.0];
        let rig = Rig { changes, held: arms.as_deref() };
        parse::parse(&file.text()?, &self.ramps, kind.default_size(), &rig)
    }

    /// The drawing, if it is within the limits in each of its own poses.
    pub fn check(&self, id: ArtId) -> Parsed<Drawing> {
        let drawing = self.drawing(id)?;
        for (pose, _) in drawing.motion.poses() {
            self.posed(id, Posture { pose: Some(pose), ..Posture::default() })?;
        }
        Ok(drawing)
    }

    /// Blank for a drawing that does not parse.
    pub fn label(&self, id: ArtId) -> &Label {
        self.entries[id.0].label.get_or_init(|| {
            let Drawing { size, palette, mut motion, seats, .. } =
                self.drawing(id).unwrap_or_default();
            if self.kind(id).fights() {
                motion.inherit(&self.stock);
            }
            Label { size, palette, motion, seats }
        })
    }
}
