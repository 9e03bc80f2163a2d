//! How either kind of list is shown.

use crate::content::Colour;
use crate::gfx::{Point, Rect};
use crate::rules::magic::Power;
use crate::screens::canvas::WIDE;
use crate::screens::log::Line;
use crate::screens::widgets::List;
use crate::screens::{Canvas, Session};

const HEADER: Point = WIDE.corner().moved(16, 32);
const ROWS: Rect = Rect::new(8, 58, 624, 240);
const DESCRIPTION: Rect = Rect::new(16, 308, 608, 32);

pub(super) struct Table<'a> {
    pub title: String,
    pub header: String,
    pub rows: Vec<Line>,
    pub highlighted: Option<&'a Power>,
    pub prompt: String,
    /// What Enter does.
    pub verb: &'static str,
}

impl Table<'_> {
    pub fn draw(self, session: &Session, canvas: &mut Canvas, list: List) {
        canvas.wide(session, &self.title);
        canvas.text(HEADER, self.header, Colour::Cyan);
        list.draw(canvas, ROWS, self.rows);
        canvas.rule(Rect { y: ROWS.bottom() + 4, ..WIDE });
        if let Some(power) = self.highlighted {
            canvas.paragraph(DESCRIPTION, &power.description, Colour::White);
        }
        canvas.prompt(&self.prompt);
        canvas.hints(&[("↑↓", "spell"), ("A-Z", "find"), ("Enter", self.verb), ("Esc", "back")]);
    }
}
