//! The view of the battlefield.

use strum::VariantArray;

use super::camera::Camera;
use super::marks;
use super::token::Token;
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::{Squares, field};
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Aura, Battle, Coverage, FighterId, Ground};
use crate::rules::{Rules, Square};
use crate::screens::{Canvas, Input, Session};
use crate::text::Keyword;

/// The percentage of full brightness at which a fight in the dark is shown.
const DARK_BRIGHTNESS: u8 = 58;

/// All that moves on the field, as it stood at one moment.
pub(in crate::screens) struct FieldView {
    pub tokens: Vec<Token>,
    /// In the order of [`Aura`], which is that in which they are laid over one another.
    pub auras: Vec<(Aura, Square)>,
}

impl FieldView {
    pub fn of(rules: &Rules, battle: &Battle) -> Self {
        let sources: Vec<_> =
            battle.roster.present().map(|(_, it)| (it.at, it.creature.intrinsics(rules))).collect();
        let mut auras = Vec::new();
        for &aura in Aura::VARIANTS {
            // Only the squares round a source are asked about, so most battles ask about none.
            let own = sources.iter().filter(|(_, has)| has.contains(aura.intrinsic()));
            let mut near: Squares =
                own.flat_map(|(at, _)| at.surroundings(aura.radius())).collect();
            near.extend(battle.field.clouds.keys().copied().filter(|_| aura == Aura::RingOfFlames));
            let is_reached = |&at: &Square| {
                battle.field.ground(at).is_some() && Coverage::of(battle, rules).covers(aura, at)
            };
            auras.extend(near.iter().filter(is_reached).map(|square| (aura, square)));
        }
        Self { tokens: Token::all(rules, battle), auras }
    }
}

/// All that lies under the fighters' feet.
pub(in crate::screens) fn draw_ground(
    session: &Session,
    canvas: &mut Canvas,
    battle: &Battle,
    view: &FieldView,
) {
    let (game, party) = (&session.game, session.game.state().place.at);
    if let Some(style) = game.site().style(party).filter(|_| game.site().terrain(party).is_none()) {
        canvas.palette = canvas.looks.palette(Some(&canvas.looks.styles[style.0].palette));
    }
    if battle.surroundings.is_dark {
        canvas.palette = canvas.palette.dimmed(DARK_BRIGHTNESS);
    }
    for (square, area) in session.camera.squares() {
        canvas.hotspot(area, Input::Square(square));
        match battle.field.ground(square) {
            Some(ground) => draw_square(session, canvas, square, ground, area),
            None => canvas.dither(area, Colour::Slate, 25),
        }
    }
    for area in battle.field.glyphs.iter().filter_map(|&square| session.camera.area_of(square)) {
        canvas.named(ArtKind::Tiles, "field-glyph", area);
    }
    for &(aura, square) in &view.auras {
        if let Some(area) = session.camera.area_of(square) {
            canvas.named(ArtKind::Tiles, &format!("aura-{}", aura.spelling()), area);
        }
    }
}

pub(in crate::screens) fn draw_fighters(camera: Camera, canvas: &mut Canvas, view: &FieldView) {
    for (index, token) in view.tokens.iter().enumerate().filter(|(_, token)| token.is_seen()) {
        match camera.area_of(token.at) {
            Some(area) if camera.shows_all => token.draw_small(canvas, FighterId(index), area),
            Some(area) => token.draw(canvas, FighterId(index), area),
            None => {}
        }
    }
    marks::draw_foes_beyond(camera, canvas, &view.tokens);
}

fn draw_square(session: &Session, canvas: &mut Canvas, square: Square, ground: Ground, area: Rect) {
    let (game, gallery) = (&session.game, &canvas.looks.gallery);
    let beneath = field::beneath(game.state().place.at, square);
    let land = game
        .site()
        .terrain(beneath)
        .filter(|terrain| terrain.clutter > 0 || ground == Ground::Gap)
        .or(game.site().terrain(game.state().place.at));
    let layers =
        match (land, game.site().style(beneath).or(game.site().style(game.state().place.at))) {
            (Some(_), _) if ground == Ground::Gap => {
                [gallery.find(ArtKind::Tiles, "field-water"), None]
            }
            (Some(land), _) => {
                [Some(land.field_ground), (ground == Ground::Wall).then_some(land.field_obstacle)]
            }
            (None, Some(style)) => {
                let style = &canvas.looks.styles[style.0];
                let top = match ground {
                    Ground::Wall | Ground::SecretDoor => Some(style.field_wall),
                    Ground::Door => Some(style.field_door),
                    Ground::Gap => gallery.find(ArtKind::Tiles, "field-bars"),
                    Ground::Water => gallery.find(ArtKind::Tiles, "field-water"),
                    Ground::Lava => gallery.find(ArtKind::Tiles, "field-lava"),
                    Ground::Open => None,
                };
                [Some(style.field_floor), top]
            }
            (None, None) => [None; 2],
        };
    layers.into_iter().flatten().for_each(|art| canvas.figure(Figure::new(art, area)));
    if ground == Ground::SecretDoor {
        canvas.fill(area.centre(4, 4), Colour::Black);
        canvas.fill(area.centre(2, 2), Colour::White);
    }
}

pub(in crate::screens) fn outline(
    camera: Camera,
    canvas: &mut Canvas,
    token: &Token,
    colour: Colour,
) {
    if let Some(area) = camera.area_of(token.at).filter(|_| token.is_seen()) {
        // A small square has no room for it inside.
        let grow = if camera.shows_all { -1 } else { 0 };
        canvas.border(area.inset(grow, grow), 2, colour);
    }
}
