//! Paints pages on the VGA.

use super::driver::Driver;
use super::page::Element;
use super::studio::Studio;
use super::{Effort, Figure, Motif, Page, Rect};
use crate::content::{Colour, Looks};
use crate::hardware::vga::Frame;

#[derive(Debug)]
pub(crate) struct Display {
    driver: Driver,
    studio: Studio,
    /// What the planes hold now.
    shown: Option<Page>,
    frame: Frame,
}

impl Display {
    pub fn new() -> Self {
        Self { driver: Driver::new(), studio: Studio::new(), shown: None, frame: Frame::blank() }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Brings the frame up to date, and tells whether it had to be touched.
    pub fn show(&mut self, looks: &Looks, page: Page) -> bool {
        if self.shown.as_ref() == Some(&page) {
            return false;
        }
        self.driver.load_palette(&page.palette);
        if self.shown.as_ref().is_none_or(|shown| shown.elements != page.elements) {
            self.driver.fill(Rect::SCREEN, Colour::Black);
            page.elements.iter().for_each(|element| self.paint(looks, element));
        }
        self.driver.vga().scan_into(&mut self.frame);
        self.shown = Some(page);
        true
    }

    /// Has a sprite ready for a page to come, and tells what that took.
    pub fn prepare(&mut self, looks: &Looks, motif: Motif) -> Effort {
        let before = self.effort();
        self.studio.sprite(&looks.gallery, motif);
        self.effort() - before
    }

    /// All that making sprites has taken so far.
    pub fn effort(&self) -> Effort {
        self.studio.effort
    }

    fn paint(&mut self, looks: &Looks, element: &Element) {
        match *element {
            Element::Fill(area, colour) => self.driver.fill(area, colour),
            Element::Dither(area, colour, percent) => self.driver.dither(area, colour, percent),
            Element::Text(at, ref text, colour) | Element::Symbols(at, ref text, colour) => {
                self.driver.text(&looks.font, at, text, colour)
            }
            Element::Figure(figure) => self.figure(looks, figure),
            Element::Tiling(tile, area) => {
                self.figure(looks, tile);
                self.driver.repeat(area, tile.area.width, tile.area.height);
            }
            Element::Scene(at, ref pieces) => {
                for &piece in pieces {
                    self.driver.blit(self.studio.sprite(&looks.gallery, Motif::Piece(piece)), at);
                }
            }
        }
    }

    fn figure(&mut self, looks: &Looks, figure: Figure) {
        self.driver
            .blit(self.studio.sprite(&looks.gallery, Motif::Figure(figure)), figure.area.corner());
    }
}
