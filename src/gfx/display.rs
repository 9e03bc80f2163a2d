//! Paints pages on the VGA.

use super::driver::Driver;
use super::page::Element;
use super::sprite_cache::SpriteCache;
use super::{Figure, Page, Rect};
use crate::content::art::ArtKind;
use crate::content::{Colour, Looks};
use crate::hardware::vga::Frame;

#[derive(Debug)]
pub(crate) struct Display {
    driver: Driver,
    sprites: SpriteCache,
    /// What the planes hold now.
    shown: Option<Page>,
    frame: Frame,
}

impl Display {
    pub fn new() -> Self {
        Self {
            driver: Driver::new(),
            sprites: SpriteCache::new(),
            shown: None,
            frame: Frame::blank(),
        }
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
        let damage =
            self.shown.as_ref().map_or(Some(Rect::SCREEN), |shown| shown.difference(&page));
        if let Some(damage) = damage {
            self.repaint(looks, &page, damage);
        }
        self.driver.vga().scan_into(&mut self.frame);
        self.shown = Some(page);
        true
    }

    /// Elements are painted whole, so each widens the damage that those above it must mend.
    fn repaint(&mut self, looks: &Looks, page: &Page, mut damage: Rect) {
        self.driver.fill(damage, Colour::Black);
        for element in &page.elements {
            let bounds = element.bounds();
            if bounds.overlaps(damage) {
                self.paint(looks, element);
                damage = damage.union(bounds);
            }
        }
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
                // Or whatever showed through the tile would be repeated with it.
                self.driver.fill(tile.area, Colour::Black);
                self.figure(looks, tile);
                self.driver.repeat(area, tile.area.width, tile.area.height);
            }
            Element::Copy(from, to) => self.driver.copy(from, to),
            Element::Scene(at, ref pieces) => {
                for &piece in pieces {
                    self.driver.blit(self.sprites.piece(&looks.gallery, piece), at);
                }
            }
        }
    }

    /// A picture's pose is a small patch over it.
    fn figure(&mut self, looks: &Looks, figure: Figure) {
        let (gallery, at) = (&looks.gallery, figure.area.corner());
        let still = Figure::new(figure.art, figure.area);
        let is_patched = gallery.kind(figure.art) == ArtKind::Pictures
            && figure != still
            && figure == Figure { posture: figure.posture, ..still };
        if is_patched {
            self.driver.blit(self.sprites.figure(gallery, still), at);
            self.driver.blit(self.sprites.patch(gallery, figure), at);
        } else {
            self.driver.blit(self.sprites.figure(gallery, figure), at);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::content::Files;

    /// Few and close together, so that pages often share elements and those often overlap.
    fn page(looks: &Looks, strokes: &[(u8, i32, i32)]) -> Page {
        let art = looks.gallery.find(ArtKind::Icons, "sun").unwrap();
        let mut page = Page::default();
        for &(kind, x, y) in strokes {
            let area = Rect::new(13 * x, 11 * y, 32, 24);
            let tile = Rect::new(16 * x.abs(), 11 * y.abs(), 16, 16);
            match kind {
                0 => page.fill(area, Colour::Red),
                1 => page.dither(area, Colour::Blue, 50),
                2 => _ = page.text(area.corner(), "Wide", Colour::White),
                3 => page.figure(Figure::new(art, area)),
                _ => page.tiling(Figure::new(art, tile), Rect { width: 48, ..tile }),
            }
        }
        page
    }

    #[test]
    fn mending_a_page_gives_the_same_frame_as_painting_it_afresh() {
        let looks = Looks::load(&Files::open(None).unwrap()).unwrap();
        let stroke = || (0..5_u8, -1..9, 0..9);
        let edits = prop::collection::vec((0..8_usize, stroke()), 8);
        proptest!(ProptestConfig::with_cases(40), |(mut strokes in prop::array::uniform8(stroke()), edits in edits)| {
            let mut mended = Display::new();
            for (place, stroke) in edits {
                strokes[place] = stroke;
                let mut fresh = Display::new();
                fresh.show(&looks, page(&looks, &strokes));
                mended.show(&looks, page(&looks, &strokes));
                prop_assert_eq!(mended.frame(), fresh.frame());
            }
        });
    }
}
