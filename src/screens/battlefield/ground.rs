//! The floor, walls and furniture of a battlefield.

use crate::content::art::{ArtKind, Cycle, Gallery, Posture, noise};
use crate::content::{Colour, Looks};
use crate::game::{Arena, Game, StyleId, field};
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Battle, Body, Ground};
use crate::rules::{ArtId, Square};
use crate::screens::canvas::VIEW;
use crate::screens::{Canvas, Input, Session};

/// The percentage of full brightness at which a fight in the dark is shown.
const DARK_BRIGHTNESS: u8 = 58;

pub(super) fn draw(session: &Session, canvas: &mut Canvas, battle: &Battle) {
    let (game, looks) = (&session.game, canvas.looks);
    let arena = game.arena().map(|id| &game.world().arenas[id]);
    if let Some(style) = arena.map_or_else(|| style_here(game), |arena| arena.style) {
        canvas.palette = looks.palette(Some(&looks.styles[style.0].palette));
    }
    if battle.surroundings.is_dark {
        canvas.palette = canvas.palette.dimmed(DARK_BRIGHTNESS);
    }
    let furniture = match arena {
        Some(arena) => scenery(game, arena, battle),
        None => clutter(session, battle),
    };
    for (square, area) in session.camera.squares() {
        canvas.hotspot(area, Input::Square(square));
        let Some(ground) = battle.field.ground(square) else {
            canvas.dither(area, Colour::Slate, 25);
            continue;
        };
        let is_furnished = furniture.iter().any(|(_, body)| body.contains(square));
        let (floor, top) = match arena {
            Some(arena) => (Some(arena.floor), tile(&looks.gallery, ground, arena.wall)),
            None => tiles(game, looks, square, ground),
        };
        let top = top.filter(|_| !is_furnished || matches!(ground, Ground::Water | Ground::Lava));
        for art in floor.into_iter().chain(top) {
            let motion = &looks.gallery.label(art).motion;
            let roll =
                noise(square.x.into(), square.y.into(), 0) * motion.length(Cycle::Vary) as f32;
            let posture =
                Posture { guise: motion.pose_at(Cycle::Vary, roll as u32), ..Posture::default() };
            canvas.figure(Figure { posture, ..Figure::new(art, area) });
        }
        if ground == Ground::SecretDoor {
            canvas.fill(area.centre(4, 4), Colour::Black);
            canvas.fill(area.centre(2, 2), Colour::White);
        }
    }
    for (art, body) in furniture {
        if let Some(area) = session.camera.area_of_body(body) {
            // So small a drawing would not be enough to tell that the way is barred.
            let is_barred = !battle.field.is_passable(body.corner);
            if session.camera.shows_all && is_barred && looks.gallery.kind(art) == ArtKind::Props {
                canvas.fill(area.inset(1, 1), Colour::Stone);
            }
            canvas.figure(standing(&looks.gallery, art, area).within(VIEW));
        }
    }
}

/// A drawing as tall as `area`. A prop is wider than it is tall, and has room to spare at its sides.
pub(super) fn standing(gallery: &Gallery, art: ArtId, area: Rect) -> Figure {
    let spare = if gallery.kind(art) == ArtKind::Props { area.width / 8 } else { 0 };
    Figure::new(art, area.inset(-spare, 0))
}

fn style_here(game: &Game) -> Option<StyleId> {
    let (site, party) = (game.site(), game.state().place.at);
    site.style(party).filter(|_| site.terrain(party).is_none())
}

fn scenery(game: &Game, arena: &Arena, battle: &Battle) -> Vec<(ArtId, Body)> {
    let shown = arena.scenery.iter().filter(|it| game.facts().holds(&it.shown));
    let copies = shown.flat_map(|it| {
        let corners = it.corners.iter().filter(|&&at| battle.field.ground(at) == Some(it.ground));
        corners.map(|&corner| (it.art, Body { corner, size: it.size }))
    });
    copies.collect()
}

fn clutter(session: &Session, battle: &Battle) -> Vec<(ArtId, Body)> {
    let (world, locale) = (session.game.world(), field::locale(session.game.site()));
    let squares = session.camera.squares().filter_map(|(square, _)| {
        let ground = battle.field.ground(square)?;
        let clutter = world.clutter_of(locale?).find(|it| it.ground == ground)?;
        Some((clutter.art, square.into()))
    });
    squares.collect()
}

/// What lies over the floor, where nothing else is said.
fn tile(gallery: &Gallery, ground: Ground, wall: ArtId) -> Option<ArtId> {
    let name = match ground {
        Ground::Open | Ground::Door => return None,
        Ground::Wall | Ground::SecretDoor => return Some(wall),
        Ground::Gap => "field-pit",
        Ground::Water => "field-water",
        Ground::Lava => "field-lava",
        Ground::Rough => "field-rubble",
        Ground::Cover => "field-crate",
    };
    gallery.find(ArtKind::Tiles, name)
}

/// The floor and what lies over it, by the square of the map that a square enlarges.
fn tiles(
    game: &Game,
    looks: &Looks,
    square: Square,
    ground: Ground,
) -> (Option<ArtId>, Option<ArtId>) {
    let (site, party, gallery) = (game.site(), game.state().place.at, &looks.gallery);
    let beneath = field::beneath(party, square);
    let land = site.terrain(beneath).filter(|it| it.clutter > 0 || ground == Ground::Gap);
    match (land.or(site.terrain(party)), site.style(beneath).or(site.style(party))) {
        (Some(_), _) if ground == Ground::Gap => {
            (gallery.find(ArtKind::Tiles, "field-water"), None)
        }
        (Some(land), _) => (Some(land.field_ground), tile(gallery, ground, land.field_obstacle)),
        (None, Some(style)) => {
            let style = &looks.styles[style.0];
            let top = match ground {
                Ground::Door => Some(style.field_door),
                Ground::Gap => gallery.find(ArtKind::Tiles, "field-bars"),
                _ => tile(gallery, ground, style.field_wall),
            };
            (Some(style.field_floor), top)
        }
        (None, None) => (None, None),
    }
}
