//! The bird's-eye view of the wilderness.

use super::weather::Weather;
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::{Footing, Game, OUTDOOR_SIGHT};
use crate::gfx::{Figure, Rect};
use crate::rules::{Direction, Square};
use crate::screens::canvas::{TILE, VIEW, board_area};
use crate::screens::{Canvas, Input, Likeness};
use crate::text::Keyword;

/// How many squares a bird's-eye view shows on each side of its middle.
pub(in crate::screens) const SIGHT: i16 = OUTDOOR_SIGHT;
/// The percentage of pixels that are black at night.
const NIGHT_SHADE: u8 = 25;

/// The squares of a bird's-eye view that is centred on `middle`, and where each is on the screen.
fn squares_in_view(middle: Square) -> impl Iterator<Item = (Square, Rect)> {
    middle.surroundings(SIGHT).map(move |square| (square, area_in_view(middle, square)))
}

pub(in crate::screens) fn area_in_view(middle: Square, square: Square) -> Rect {
    board_area(VIEW.corner(), TILE, square.moved(SIGHT - middle.x, SIGHT - middle.y))
}

pub(super) fn draw(game: &Game, canvas: &mut Canvas) {
    let (party, weather) = (game.state().place.at, Weather::of(game).map(Weather::drawing));
    for (square, area) in squares_in_view(party) {
        draw_terrain(game, canvas, square, area);
        canvas.hotspot(area, Input::Square(square));
        if let Some(weather) = weather.as_ref().filter(|_| game.site().terrain(square).is_some()) {
            canvas.named(ArtKind::Tiles, weather, area);
        }
    }
    // Grass and water are in the text's colours, which the palette cannot dim.
    if game.state().clock.now.is_night() {
        canvas.dither(VIEW, Colour::Black, NIGHT_SHADE);
    }
    let leader = Likeness::of(game.rules(), game.member(game.party().leader()));
    let figure = leader.figure(&canvas.looks.gallery, area_in_view(party, party));
    canvas.rimmed(figure, Colour::White);
}

/// Draws a square of ground, its shores and its landmarks. Off the map there are only stars.
pub(in crate::screens) fn draw_terrain(
    game: &Game,
    canvas: &mut Canvas,
    square: Square,
    area: Rect,
) {
    let Some(terrain) = game.site().terrain(square) else {
        let star = area.corner().moved(
            i32::from(square.y * 29 + square.x * 7).rem_euclid(area.width),
            i32::from(square.x * 17 + square.y * 5).rem_euclid(area.height),
        );
        return canvas.fill(star.sized(1, 1), Colour::White);
    };
    canvas.figure(Figure::new(terrain.tile, area));
    if terrain.footing == Footing::Water {
        let gallery = &canvas.looks.gallery;
        let is_bridge = |tile| gallery.file(tile).stem().starts_with("bridge");
        let is_land = |way: &Direction| {
            game.site()
                .terrain(square.step(*way))
                .is_some_and(|beside| beside.footing != Footing::Water && !is_bridge(beside.tile))
        };
        for way in Direction::ALL.into_iter().filter(is_land) {
            canvas.named(ArtKind::Tiles, &format!("shore-{}", way.spelling()), area);
        }
    }
    game.facts().decor(square).for_each(|decor| canvas.figure(Figure::new(decor.art, area)));
}
