//! `freedom roms sheet`: contact sheets, drawn cell by cell on the VGA as the game would.

use std::error::Error;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use strum::VariantArray;

use super::cell::Cell;
use super::film::Film;
use super::style_samples;
use crate::cli::common::Common;
use crate::cli::console::Outcome;
use crate::content::art::{ArtKind, Cycle, Held, Posture};
use crate::content::{Colour, Content, Looks};
use crate::game::{Game, World};
use crate::gfx::{Figure, Rect, VIEW_SIZE};
use crate::host::Output;
use crate::rules::{ArtId, Ruleset};
use crate::save::FileKind;
use crate::screens::{Canvas, Moment, draw_company, draw_whole_map};

#[derive(Args)]
pub(in crate::cli) struct Sheet {
    /// A folder of drawings, the styles, or the maps of both games
    #[arg(ignore_case = true)]
    subject: Subject,
    /// The PNG file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Show only these, separated by commas. A name may end in *, and floor-12 is a generated floor
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Show figures at the size of an encounter too, and tiles side by side
    #[arg(long)]
    large: bool,
    /// Show each drawing in each of its poses
    #[arg(long)]
    poses: bool,
    /// Write an animated PNG of so many seconds, in which each drawing idles
    #[arg(long, value_name = "SECONDS", conflicts_with = "poses", value_parser = clap::value_parser!(u16).range(1..=10))]
    animate: Option<u16>,
    /// Keep this pose throughout, such as dwarf
    #[arg(long, value_name = "POSE")]
    guise: Option<String>,
    /// Put this drawing from the arms folder in each figure's grip
    #[arg(long, value_name = "ARMS")]
    holding: Option<String>,
    /// Enlarge every pixel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(i32).range(1..=4))]
    zoom: i32,
}

#[derive(Clone, Copy)]
enum Subject {
    Drawings(ArtKind),
    Styles,
    Maps,
}

impl Subject {
    fn has_large_form(self) -> bool {
        !matches!(
            self,
            Self::Styles
                | Self::Maps
                | Self::Drawings(ArtKind::Pictures | ArtKind::Walls | ArtKind::Props)
        )
    }
}

impl ValueEnum for Subject {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Subject>> = LazyLock::new(|| {
            let drawings = ArtKind::VARIANTS.iter().copied().map(Subject::Drawings);
            drawings.chain([Subject::Styles, Subject::Maps]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Drawings(kind) => kind.into(),
            Self::Styles => "styles",
            Self::Maps => "maps",
        }))
    }
}

impl Sheet {
    pub fn run(self, common: &Common) -> Outcome {
        if self.large && !self.subject.has_large_form() {
            let message = "'--large' cannot be used with a subject that has only one size\n";
            clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
        }
        let output = Output::for_binary(self.output.clone(), FileKind::Other, &common.guard()?)?;
        let content = Content::load(common.roms.as_deref())?;
        let looks = &content.looks;
        let mut film = Film::new(looks, self.zoom);
        for moment in 0..self.animate.map_or(1, |seconds| seconds * Moment::PER_SECOND) {
            let cells =
                self.cells(&content, common.seed.unwrap_or_default(), Moment(moment.into()))?;
            if cells.is_empty() {
                return Err("nothing has a name that --only gives".into());
            }
            film.add(cells)?;
        }
        Ok(output.write(&film.png()?)?)
    }

    fn cells(
        &self,
        content: &Content,
        seed: u64,
        moment: Moment,
    ) -> Result<Vec<Cell>, Box<dyn Error>> {
        let looks = &content.looks;
        Ok(match self.subject {
            Subject::Drawings(kind) => self.drawings(content, kind, moment)?,
            Subject::Maps => {
                let mut cells = Vec::new();
                for &ruleset in Ruleset::VARIANTS {
                    cells.append(&mut self.maps(looks, content.world_of(ruleset)?, seed));
                }
                cells
            }
            Subject::Styles => {
                let styles = looks.styles.iter().filter(|style| self.wants(&style.name));
                styles.flat_map(|style| style_samples::cells(looks, style)).collect()
            }
        })
    }

    fn wants(&self, name: &str) -> bool {
        let matches = |wanted: &String| {
            let wanted = wanted.to_lowercase();
            wanted.strip_suffix('*').map_or(name == wanted, |start| name.starts_with(start))
        };
        self.only.is_empty() || self.only.iter().any(matches)
    }

    /// Generated floors are many and differ with the seed, so they are shown only by name.
    fn maps(&self, looks: &Looks, world: &Arc<World>, seed: u64) -> Vec<Cell> {
        let wanted = world.maps.iter().filter(|&(id, map)| {
            self.wants(world.maps.names.key(id)) && (map.depth == 0 || !self.only.is_empty())
        });
        wanted.map(|(id, _)| map_cell(looks, &Game::visiting(world.clone(), id, seed))).collect()
    }

    fn drawings(
        &self,
        content: &Content,
        kind: ArtKind,
        moment: Moment,
    ) -> Result<Vec<Cell>, Box<dyn Error>> {
        let (looks, gallery) = (&content.looks, &content.looks.gallery);
        let arms = |name| {
            gallery
                .find(ArtKind::Arms, name)
                .ok_or("roms/art/arms has no drawing of the name that --holding gives")
        };
        let held = self.holding.as_deref().map(arms).transpose()?.map_or(Held::Own, Held::Arms);
        let chosen = Vec::from_iter(
            gallery.of_kind(kind).filter(|&art| self.wants(gallery.file(art).stem())),
        );
        if let Some(name) = &self.guise
            && chosen.iter().all(|&art| gallery.label(art).motion.find(name).is_none())
        {
            return Err("none of those drawings has the pose that --guise names".into());
        }
        let mut cells = Vec::new();
        for art in chosen {
            if moment.is_first() {
                looks.check_drawing(art)?;
            }
            let motion = &gallery.label(art).motion;
            let guise = self.guise.as_ref().and_then(|name| motion.find(name));
            let first = (moment.pose(motion, Cycle::Idle), gallery.file(art).stem());
            let others =
                motion.poses().filter(|_| self.poses).map(|(pose, name)| (Some(pose), name));
            for (pose, name) in [first].into_iter().chain(others) {
                cells.push(self.drawing(
                    content,
                    art,
                    Posture { guise, attitude: None, pose, held },
                    name,
                ));
            }
        }
        Ok(cells)
    }

    fn drawing(&self, content: &Content, art: ArtId, posture: Posture, caption: &str) -> Cell {
        let (looks, world) = (&content.looks, &content.world);
        let (kind, size) = (looks.gallery.kind(art), looks.gallery.label(art).size);
        let at_scale = |scale: f32| {
            Rect::new(0, 0, (size.x * scale) as i32, (size.y * scale) as i32)
                .intersection(Rect::SCREEN)
        };
        let icon = at_scale(1.0);
        let areas = match kind {
            ArtKind::Pictures if size.x > size.y => {
                vec![at_scale(Rect::SCREEN.width as f32 / size.x)]
            }
            ArtKind::Pictures => vec![Rect::new(0, 0, VIEW_SIZE, VIEW_SIZE)],
            ArtKind::Faces => vec![at_scale(if self.large { 4.0 } else { 2.0 })],
            ArtKind::Walls | ArtKind::Props => vec![at_scale(3.2)],
            ArtKind::Tiles if self.large => Rect::new(0, 0, 3, 2)
                .points()
                .map(|at| Rect { x: at.x * icon.width, y: at.y * icon.height, ..icon })
                .collect(),
            _ if self.large => vec![at_scale(5.0), Rect { x: icon.width * 5, ..icon }],
            _ => vec![Rect { x: 24, y: 4, ..icon }],
        };
        let extent =
            |edge: fn(Rect) -> i32| areas.iter().copied().map(edge).max().unwrap_or_default();
        let (width, height) = (extent(Rect::right).max(96), extent(Rect::bottom));
        let mut canvas = Canvas::new(looks);
        canvas.palette = looks.palette_of(art);
        canvas.fill(Rect::new(0, 0, width, height), Colour::Slate);
        canvas.dither(Rect::new(0, 0, width, height), Colour::Stone, 50);
        for area in areas {
            canvas.figure(Figure { posture, ..Figure::new(art, area) });
            draw_company(&mut canvas, art, area, &world.rules, &world.campaign.quick_start);
        }
        Cell::new(canvas.page, width, height, caption)
    }
}

fn map_cell(looks: &Looks, game: &Game) -> Cell {
    let mut canvas = Canvas::new(looks);
    let area = draw_whole_map(game, &mut canvas);
    Cell { page: canvas.page, area }
}
