//! One picture on a contact sheet.

use crate::content::Colour;
use crate::gfx::{GLYPH_HEIGHT, Page, Rect};

/// The top left corner of a page.
pub(super) struct Cell {
    pub page: Page,
    pub area: Rect,
}

impl Cell {
    /// Adds a caption beneath, where the screen has room for one.
    pub fn new(mut page: Page, width: i32, height: i32, caption: &str) -> Self {
        let area = Rect::new(0, 0, width, height + GLYPH_HEIGHT + 4).intersection(Rect::SCREEN);
        let caption: String = caption.chars().take(area.columns()).collect();
        page.centred(Rect { y: height + 1, ..area }, caption, Colour::White);
        Self { page, area }
    }
}
