//! `freedom roms sheet`: contact sheets, drawn cell by cell on the VGA as the game would.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use strum::VariantArray;

use super::cell::Cell;
use super::style_samples;
use crate::cli::common::Common;
use crate::cli::console::Outcome;
use crate::content::art::ArtKind;
use crate::content::{Colour, Content, Looks};
use crate::game::{Game, World};
use crate::gfx::{Display, Figure, Page, Rect, VIEW_SIZE};
use crate::host::Output;
use crate::machine::write_rgb_png;
use crate::rules::{ArtId, Ruleset};
use crate::save::FileKind;
use crate::screens::{Canvas, draw_whole_map};
use crate::text::Parsed;

const SHEET_WIDTH: i32 = 1400;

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
        use ArtKind::{Heroes, Icons, Monsters, People, Tiles};
        matches!(self, Self::Drawings(Monsters | Heroes | People | Icons | Tiles))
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
        let cells = match self.subject {
            Subject::Drawings(kind) => self.drawings(looks, kind)?,
            Subject::Maps => {
                let mut cells = Vec::new();
                for &ruleset in Ruleset::VARIANTS {
                    let seed = common.seed.unwrap_or_default();
                    cells.append(&mut self.maps(looks, content.world_of(ruleset)?, seed));
                }
                cells
            }
            Subject::Styles => {
                let styles = looks.styles.iter().filter(|style| self.wants(&style.name));
                styles.flat_map(|style| style_samples::cells(looks, style)).collect()
            }
        };
        if cells.is_empty() {
            return Err("nothing has a name that --only gives".into());
        }
        let mut png = Vec::new();
        self.write(looks, cells, &mut png)?;
        Ok(output.write(&png)?)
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

    fn drawings(&self, looks: &Looks, kind: ArtKind) -> Parsed<Vec<Cell>> {
        looks.check(kind)?;
        let wanted =
            looks.gallery.of_kind(kind).filter(|&art| self.wants(looks.gallery.file(art).stem()));
        wanted.map(|art| self.drawing(looks, art)).collect()
    }

    fn drawing(&self, looks: &Looks, art: ArtId) -> Parsed<Cell> {
        let (kind, size) = (looks.gallery.kind(art), looks.gallery.drawing(art)?.size);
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
        let mut page = Page::new(looks.palette_of(art));
        page.fill(Rect::new(0, 0, width, height), Colour::Slate);
        page.dither(Rect::new(0, 0, width, height), Colour::Stone, 50);
        areas.into_iter().for_each(|area| page.figure(Figure::new(art, area)));
        Ok(Cell::new(page, width, height, looks.gallery.file(art).stem()))
    }

    fn write(&self, looks: &Looks, cells: Vec<Cell>, out: impl Write) -> io::Result<()> {
        let (places, sheet) = arrange(&cells, SHEET_WIDTH / self.zoom);
        let mut pixels = vec![[0; 3]; (sheet.width * sheet.height) as usize];
        let mut display = Display::new();
        for (cell, place) in cells.into_iter().zip(places) {
            display.show(looks, cell.page);
            for (from, to) in cell.area.points().zip(place.points()) {
                let colour = display.frame().rgb(from.x as usize, from.y as usize);
                pixels[(to.y * sheet.width + to.x) as usize] = colour.unwrap_or_default();
            }
        }
        let zoomed = Rect::new(0, 0, sheet.width * self.zoom, sheet.height * self.zoom);
        let enlarged: Vec<_> = zoomed
            .points()
            .map(|at| pixels[(at.y / self.zoom * sheet.width + at.x / self.zoom) as usize])
            .collect();
        write_rgb_png(out, zoomed.width as usize, &enlarged)
    }
}

fn map_cell(looks: &Looks, game: &Game) -> Cell {
    let mut canvas = Canvas::new(looks);
    let area = draw_whole_map(game, &mut canvas);
    Cell { page: canvas.page, area }
}

/// Sets cells out in rows, and gives their places and the whole sheet's extent.
fn arrange(cells: &[Cell], row_width: i32) -> (Vec<Rect>, Rect) {
    const GAP: i32 = 4;
    let mut sheet = Rect::default();
    let mut last = Rect { width: -GAP, ..Rect::default() };
    let places = cells.iter().map(|cell| {
        let beside = Rect { x: last.right() + GAP, y: last.y, ..cell.area };
        last = if beside.right() <= row_width {
            beside
        } else {
            Rect { y: sheet.height, ..cell.area }
        };
        sheet = Rect::new(0, 0, sheet.width.max(last.right()), sheet.height.max(last.bottom()));
        last
    });
    (places.collect(), sheet)
}
