//! Which part of the battlefield is shown, and how large.

use crate::gfx::Rect;
use crate::rules::Square;
use crate::rules::combat::{Body, FIELD_SIZE};
use crate::screens::canvas::{VIEW, board_area};
use crate::screens::views::{SIGHT, area_in_view};

/// The side of a square when the whole field fills the view.
const SMALL_TILE: i32 = VIEW.width / FIELD_SIZE as i32;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::screens) struct Camera {
    /// Of the close view, which follows the fight even while it is not shown.
    pub middle: Square,
    pub shows_all: bool,
    /// Where the player is aiming, or last was.
    pub cursor: Square,
}

impl Camera {
    /// Scrolls no more than it takes to bring a square `margin` squares inside the close view.
    pub fn look_at(&mut self, square: Square, margin: i16) {
        let follow = |middle: i16, to: i16| {
            let near = middle.clamp(to - (SIGHT - margin), to + (SIGHT - margin));
            near.clamp(SIGHT - 1, FIELD_SIZE - SIGHT)
        };
        self.middle = Square::new(follow(self.middle.x, square.x), follow(self.middle.y, square.y));
    }

    /// Where a square is on the screen, if it is in view.
    pub fn area_of(self, square: Square) -> Option<Rect> {
        if self.shows_all {
            square.index(FIELD_SIZE).map(|_| board_area(VIEW.corner(), SMALL_TILE, square))
        } else {
            (square.range_to(self.middle) <= SIGHT).then(|| area_in_view(self.middle, square))
        }
    }

    /// Where a block of squares is, if any of it is in view. The rest lies outside the view box.
    pub fn area_of_body(self, body: Body) -> Option<Rect> {
        let shown = body.nearest(self.middle);
        let area = self.area_of(shown)?;
        let corner = Square::new(body.corner.x - shown.x, body.corner.y - shown.y);
        let side = area.width * i32::from(body.size);
        Some(board_area(area.corner(), area.width, corner).corner().sized(side, side))
    }

    /// Those in view, which in the close view may lie off the field.
    pub fn squares(self) -> impl Iterator<Item = (Square, Rect)> {
        let around = Square::board(FIELD_SIZE + 2).map(|square| square.moved(-1, -1));
        around.filter_map(move |square| Some((square, self.area_of(square)?)))
    }

    /// The square at the edge of the close view that lies towards one beyond it.
    pub fn nearest_in_view(self, square: Square) -> Square {
        let within = |to: i16, middle: i16| to.clamp(middle - SIGHT, middle + SIGHT);
        Square::new(within(square.x, self.middle.x), within(square.y, self.middle.y))
    }

    /// What its key would switch to.
    pub fn hint(self) -> &'static str {
        if self.shows_all { "close up" } else { "whole field" }
    }
}
