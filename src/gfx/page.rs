//! What a screen wants shown. A page is cheap to make and holds its text, so that reading the
//! screen needs no drawing.

use super::{GLYPH_HEIGHT, GLYPH_WIDTH, Piece, Point, Rect, VIEW_SIZE};
use crate::content::art::Posture;
use crate::content::{Colour, Palette};
use crate::rules::ArtId;

/// A drawing at a size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Figure {
    pub art: ArtId,
    pub posture: Posture,
    pub area: Rect,
    pub mirrored: bool,
    /// Paints the whole figure in one colour.
    pub silhouette: Option<Colour>,
    /// What lies outside this is left out.
    pub window: Option<Rect>,
}

impl Figure {
    pub fn new(art: ArtId, area: Rect) -> Self {
        Self {
            art,
            posture: Posture::default(),
            area,
            mirrored: false,
            silhouette: None,
            window: None,
        }
    }

    /// As much of it as lies within `window`.
    pub fn within(self, window: Rect) -> Self {
        let shown = self.area.intersection(window);
        Self { window: (shown != self.area).then_some(shown), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Element {
    Fill(Rect, Colour),
    Dither(Rect, Colour, u8),
    Text(Point, String, Colour),
    /// Characters used as pictures, which are not read out.
    Symbols(Point, String, Colour),
    Figure(Figure),
    /// A figure repeated to fill an area.
    Tiling(Figure, Rect),
    /// The first-person view, with its corner at a whole byte.
    Scene(Point, Vec<Piece>),
    /// Moves what has been painted by latch copies. Either end may be below the screen.
    Copy(Rect, Point),
}

impl Element {
    /// All that painting it can touch.
    pub fn bounds(&self) -> Rect {
        let area = match *self {
            Self::Fill(area, _) | Self::Dither(area, ..) => area,
            Self::Figure(Figure { area, window, .. }) => window.unwrap_or(area),
            Self::Text(at, ref text, _) | Self::Symbols(at, ref text, _) => {
                at.span(text.chars().count())
            }
            Self::Tiling(tile, area) => tile.area.union(area),
            Self::Copy(..) => Rect::SCREEN,
            Self::Scene(at, _) => at.sized(VIEW_SIZE, VIEW_SIZE),
        };
        // What runs off one edge may come in at another.
        if Rect::SCREEN.intersection(area) == area { area } else { Rect::SCREEN }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Page {
    pub palette: Palette,
    pub(super) elements: Vec<Element>,
}

impl Page {
    pub fn new(palette: Palette) -> Self {
        Self { palette, elements: Vec::new() }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        // Text that is painted over is no longer on the screen to be read.
        if area.width >= GLYPH_WIDTH && area.height >= GLYPH_HEIGHT {
            self.elements.retain(
                |element| !matches!(element, Element::Text(at, text, _) if covers(area, *at, text)),
            );
        }
        self.elements.push(Element::Fill(area, colour));
    }

    /// Takes away every text that is even partly in an area.
    pub fn erase_text(&mut self, area: Rect) {
        let is_cut = |it: &Element| {
            matches!(it, Element::Text(..))
                && it.bounds().intersection(area).points().next().is_some()
        };
        self.elements.retain(|it| !is_cut(it));
    }

    pub fn dither(&mut self, area: Rect, colour: Colour, percent: u8) {
        self.elements.push(Element::Dither(area, colour, percent));
    }

    /// A line of the given thickness just inside `area`.
    pub fn border(&mut self, area: Rect, thickness: i32, colour: Colour) {
        let across = Rect { height: thickness, ..area };
        let down = Rect { width: thickness, ..area };
        let sides = [
            across,
            down,
            Rect { y: area.bottom() - thickness, ..across },
            Rect { x: area.right() - thickness, ..down },
        ];
        self.elements.extend(sides.map(|side| Element::Fill(side, colour)));
    }

    /// Writes one line, and returns the place after it.
    pub fn text(&mut self, at: Point, text: impl Into<String>, colour: Colour) -> Point {
        let text = text.into();
        let end = at.cell(text.chars().count(), 0);
        self.elements.push(Element::Text(at, text, colour));
        end
    }

    pub fn symbols(&mut self, at: Point, symbols: impl Into<String>, colour: Colour) {
        self.elements.push(Element::Symbols(at, symbols.into(), colour));
    }

    /// Writes one line at the top of `area`, in the middle.
    pub fn centred(&mut self, area: Rect, text: impl Into<String>, colour: Colour) {
        let text = text.into();
        let spare = area.width - text.chars().count() as i32 * GLYPH_WIDTH;
        self.text(area.corner().moved(spare / 2, 0), text, colour);
    }

    pub fn figure(&mut self, figure: Figure) {
        self.elements.push(Element::Figure(figure));
    }

    pub fn tiling(&mut self, tile: Figure, area: Rect) {
        self.elements.push(Element::Tiling(tile, area));
    }

    /// Pieces on the same face are painted in the order given.
    pub fn scene(&mut self, at: Point, mut pieces: Vec<Piece>) {
        pieces.sort_by_key(Piece::painting_order);
        self.elements.push(Element::Scene(at, pieces));
    }

    /// The sides of both places must be at whole bytes.
    pub fn copy(&mut self, from: Rect, to: Point) {
        self.elements.push(Element::Copy(from, to));
    }

    /// The area outside which two pages are sure to look alike, if they differ in more than palette.
    pub(super) fn difference(&self, other: &Self) -> Option<Rect> {
        let is_alike = |(ours, theirs): &(&Element, &Element)| ours == theirs;
        let start = self.elements.iter().zip(&other.elements).take_while(is_alike).count();
        let (ours, theirs) = (&self.elements[start..], &other.elements[start..]);
        let end = ours.iter().rev().zip(theirs.iter().rev()).take_while(is_alike).count();
        let changed = ours[..ours.len() - end].iter().chain(&theirs[..theirs.len() - end]);
        // A copy cannot be made again over its own result.
        let copies = self
            .elements
            .iter()
            .chain(&other.elements)
            .filter(|it| matches!(it, Element::Copy(..)));
        changed.chain(copies).map(Element::bounds).reduce(Rect::union)
    }

    /// The page's text, a line for each height at which there is some.
    pub fn reading(&self) -> String {
        let mut texts: Vec<_> = self.texts().collect();
        texts.sort_by_key(|(at, _)| (at.y, at.x));
        let mut reading = String::new();
        for row in texts.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            let mut line = String::new();
            for (at, text) in row {
                let gap =
                    ((at.x / GLYPH_WIDTH).max(0) as usize).saturating_sub(line.chars().count());
                line += &" ".repeat(gap);
                line += text;
            }
            reading += line.trim_end();
            reading.push('\n');
        }
        reading
    }

    /// The page's text in the order written, with what was written along one line joined up.
    pub fn phrases(&self) -> Vec<String> {
        self.phrases_outside(&[])
    }

    pub fn phrases_outside(&self, areas: &[Rect]) -> Vec<String> {
        let is_wanted = |&(at, _): &(Point, &str)| !areas.iter().any(|area| area.contains(at));
        let texts: Vec<_> = self.texts().filter(is_wanted).collect();
        let runs = texts.chunk_by(|(a, _), (b, _)| a.y == b.y && a.x < b.x).map(|run| {
            let ends = run.iter().map(|(at, text)| at.cell(text.chars().count(), 0));
            let spaced = run
                .iter()
                .zip([run[0].0].into_iter().chain(ends))
                .flat_map(|(&(at, text), end)| [if at == end { "" } else { " " }, text]);
            spaced.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
        });
        runs.collect()
    }

    pub fn texts(&self) -> impl Iterator<Item = (Point, &str)> {
        self.elements.iter().filter_map(|element| match element {
            Element::Text(at, text, _) => Some((*at, text.as_str())),
            _ => None,
        })
    }
}

fn covers(area: Rect, at: Point, text: &str) -> bool {
    // Most texts are elsewhere, and need not be measured.
    area.contains(at) && {
        let span = at.span(text.chars().count());
        area.intersection(span) == span
    }
}

#[cfg(test)]
impl Page {
    /// A text that runs off the screen, over a frame or over another text, if there is one.
    pub fn stray_text(&self) -> Option<&str> {
        self.elements.iter().enumerate().find_map(|(index, element)| {
            let Element::Text(at, text, _) = element else { return None };
            let is_on_screen = text.is_empty() || covers(Rect::SCREEN, *at, text);
            (!is_on_screen || self.collides(index, inked(*at, text))).then_some(text.as_str())
        })
    }

    /// Whether the area of one element meets another text, or a frame that is still to be seen.
    fn collides(&self, index: usize, area: Rect) -> bool {
        let touches = |other: Rect| other.intersection(area).points().next().is_some();
        self.elements.iter().enumerate().any(|(other, element)| match element {
            Element::Tiling(_, frame) => {
                touches(*frame) && !self.is_filled_after(other, frame.intersection(area))
            }
            Element::Text(at, text, _) => other != index && touches(inked(*at, text)),
            _ => false,
        })
    }

    fn is_filled_after(&self, index: usize, area: Rect) -> bool {
        let hides =
            |it: &Element| matches!(it, Element::Fill(fill, _) if fill.intersection(area) == area);
        self.elements[index..].iter().any(hides)
    }
}

#[cfg(test)]
fn inked(at: Point, text: &str) -> Rect {
    at.span(text.trim_end().chars().count())
}
