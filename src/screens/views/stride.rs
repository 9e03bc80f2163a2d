//! The pictures between one place and the next. They hold up no key: the game has moved already.

use super::first_person::{self, Eye};
use crate::content::Colour;
use crate::game::{Border, Edge, Game, Place, Setting};
use crate::gfx::{Point, Rect};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;

const TICKS_PER_PICTURE: u8 = 3;
const LEFT_HALF: Rect = Rect { width: VIEW.width / 2, ..VIEW };
const RIGHT_HALF: Rect = Rect { x: LEFT_HALF.right(), ..LEFT_HALF };
/// In the video memory that the screen does not show.
const SPARE: Rect = Point::new(0, Rect::SCREEN.height).sized(LEFT_HALF.width, LEFT_HALF.height);

#[derive(Clone, Copy, Debug)]
pub(in crate::screens) struct Stride {
    from: Place,
    ticks_left: u8,
}

impl Stride {
    /// `None` unless a party that sees in perspective has just turned, or stepped forward.
    pub fn since(before: Place, game: &Game) -> Option<Self> {
        let now = game.state().place;
        if now == before
            || now.map != before.map
            || game.map().setting == Setting::Outdoors
            || !game.is_roaming()
        {
            return None;
        }
        let ready = Place { facing: now.facing, ..before };
        let (from, pictures) = match game.site().edge(Border::of(ready.at, ready.facing)) {
            _ if now.at == before.at && before.facing == now.facing.right() => (before, 1),
            _ if now.at == before.at => (Place { facing: now.facing.left(), ..now }, 1),
            _ if ready.ahead() != now.at => return None,
            Edge::Open | Edge::Arch => (ready, 1),
            _ => (ready, 3),
        };
        Some(Self { from, ticks_left: pictures * TICKS_PER_PICTURE })
    }

    /// A tick on, if it is not over.
    pub fn later(self) -> Option<Self> {
        (self.ticks_left > 1).then(|| Self { ticks_left: self.ticks_left - 1, ..self })
    }

    pub(super) fn draw(self, game: &Game, canvas: &mut Canvas) {
        let (eye, now) = (Eye::at(self.from), game.state().place);
        if now.at == self.from.at {
            let (leaving, coming) = if now.facing == self.from.facing.right() {
                (LEFT_HALF, RIGHT_HALF)
            } else {
                (RIGHT_HALF, LEFT_HALF)
            };
            first_person::draw_bare(game, canvas, eye);
            canvas.copy(coming, SPARE.corner());
            canvas.fill(VIEW, Colour::Black);
            first_person::draw_bare(game, canvas, Eye::at(now));
            canvas.copy(leaving, coming.corner());
            return canvas.copy(SPARE, leaving.corner());
        }
        let eye = match self.ticks_left.div_ceil(TICKS_PER_PICTURE) {
            1 => Eye { door: Some("open"), midstride: true, ..eye },
            2 => Eye { door: Some("open"), ..eye },
            _ => Eye { door: Some("ajar"), ..eye },
        };
        first_person::draw_bare(game, canvas, eye);
    }
}
