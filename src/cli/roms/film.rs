//! The pixels of a contact sheet: one picture, or several that follow one another.

use std::io;

use super::cell::Cell;
use crate::content::Looks;
use crate::gfx::{Display, Rect};
use crate::machine::{write_film, write_rgb_png};
use crate::screens::Moment;

const SHEET_WIDTH: i32 = 1400;
/// In all its pictures together.
const PIXEL_LIMIT: usize = 200_000_000;

pub(super) struct Film<'a> {
    looks: &'a Looks,
    zoom: i32,
    display: Display,
    width: usize,
    frames: Vec<Vec<[u8; 3]>>,
}

impl<'a> Film<'a> {
    pub fn new(looks: &'a Looks, zoom: i32) -> Self {
        Self { looks, zoom, display: Display::new(), width: 0, frames: Vec::new() }
    }

    pub fn add(&mut self, cells: Vec<Cell>) -> Result<(), &'static str> {
        let zoom = self.zoom;
        let (places, sheet) = arrange(&cells, SHEET_WIDTH / zoom);
        let zoomed = Rect::new(0, 0, sheet.width * zoom, sheet.height * zoom);
        self.width = zoomed.width as usize;
        if self.width * zoomed.height as usize * (self.frames.len() + 1) > PIXEL_LIMIT {
            return Err(
                "the sheet would be over 200 million pixels; name fewer drawings with --only",
            );
        }
        let mut pixels = vec![[0; 3]; (sheet.width * sheet.height) as usize];
        for (cell, place) in cells.into_iter().zip(places) {
            self.display.show(self.looks, cell.page);
            for (from, to) in cell.area.points().zip(place.points()) {
                let colour = self.display.frame().rgb(from.x as usize, from.y as usize);
                pixels[(to.y * sheet.width + to.x) as usize] = colour.unwrap_or_default();
            }
        }
        let enlarged =
            zoomed.points().map(|at| pixels[(at.y / zoom * sheet.width + at.x / zoom) as usize]);
        self.frames.push(enlarged.collect());
        Ok(())
    }

    pub fn png(&self) -> io::Result<Vec<u8>> {
        let mut png = Vec::new();
        match &self.frames[..] {
            [still] => write_rgb_png(&mut png, self.width, still)?,
            frames => write_film(&mut png, self.width, Moment::PER_SECOND, frames)?,
        }
        Ok(png)
    }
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
