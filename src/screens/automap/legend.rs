//! What the marks on the map mean.

use super::paint_floor;
use crate::content::Colour;
use crate::game::Edge;
use crate::gfx::{GLYPH_HEIGHT, Point, Rect};
use crate::rules::Direction;
use crate::screens::Canvas;
use crate::screens::views::{Discovery, MapView, Mark, Marks};

const LEGEND: Rect = Rect::new(448, 8, 184, 428);
const MEANING_COLUMNS: usize = 19;
const EDGES: [(Edge, &str); 7] = [
    (Edge::Wall, "Wall"),
    (Edge::Door, "Door"),
    (Edge::Locked, "Locked door"),
    (Edge::Sealed, "Magic lock"),
    (Edge::Discovered, "Secret door"),
    (Edge::Arch, "Arch"),
    (Edge::Grate, "Bars"),
];

/// The legend, as far as it has been written.
pub(super) struct Legend {
    next: Point,
}

impl Legend {
    pub fn begin(canvas: &mut Canvas, title: &str) -> Self {
        canvas.frame(LEGEND);
        canvas.unspoken.push(LEGEND);
        let below_title = canvas.paragraph(LEGEND.inset(8, 6), title, Colour::Yellow);
        let mut legend = Self { next: below_title.corner().moved(0, 6) };
        legend.explain(canvas, &Mark::new('*', Colour::White, "The party"));
        legend
    }

    /// Writes a row if there is room for it, and gives the corner where its sample goes.
    fn row(&mut self, canvas: &mut Canvas, meaning: &str) -> Option<Point> {
        let at = Some(self.next).filter(|at| at.y + GLYPH_HEIGHT <= LEGEND.bottom())?;
        self.next = at.cell(0, 1);
        canvas.text(at.cell(3, 0), format!("{meaning:.MEANING_COLUMNS$}"), Colour::Grey);
        Some(at)
    }

    fn explain(&mut self, canvas: &mut Canvas, mark: &Mark) {
        if let Some(at) = self.row(canvas, &mark.meaning) {
            MapView::stamp(canvas, at.span(2), mark.glyph, mark.colour);
        }
    }

    fn explain_floor(&mut self, canvas: &mut Canvas, how: Discovery, meaning: &str) {
        if let Some(at) = self.row(canvas, meaning) {
            paint_floor(canvas, at.span(2).inset(1, 1), how);
        }
    }

    fn explain_edges(&mut self, canvas: &mut Canvas, is_wanted: impl Fn(Edge) -> bool) {
        for (edge, meaning) in EDGES.into_iter().filter(|&(edge, _)| is_wanted(edge)) {
            if let Some(at) = self.row(canvas, meaning) {
                MapView::draw_edge(canvas, at.moved(0, 8).sized(16, 16), Direction::North, edge);
            }
        }
    }

    /// Only what is on the map is explained, as far as there is room.
    pub fn explain_marks(&mut self, canvas: &mut Canvas, marks: &Marks) {
        let mut marks: Vec<_> = marks.values().collect();
        marks.sort_by_key(|mark| (mark.is_named, mark.glyph));
        marks.dedup();
        marks.iter().for_each(|mark| self.explain(canvas, mark));
    }

    pub fn explain_streets(&mut self, canvas: &mut Canvas, view: &MapView, marks: &Marks) {
        self.explain_floor(canvas, Discovery::Walked, "Explored");
        self.explain_floor(canvas, Discovery::Mapped, "Seen from afar");
        self.explain_marks(canvas, marks);
        let known = || view.squares().filter(|&square| view.knows(square));
        self.explain_edges(canvas, |edge| {
            known().flat_map(|square| view.sides(square)).any(|(_, side)| match side {
                Edge::Secret => edge == Edge::Discovered,
                Edge::Trapped => edge == Edge::Locked,
                _ => edge == side,
            })
        });
    }
}
