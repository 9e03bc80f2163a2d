//! The view of the battlefield.

use strum::VariantArray;

use super::camera::Camera;
use super::notices::Notices;
use super::token::Token;
use super::{ground, marks};
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::Squares;
use crate::rules::combat::{Aura, Battle, Coverage, FighterId};
use crate::rules::{Rules, Square};
use crate::screens::canvas::VIEW;
use crate::screens::{Canvas, Session};
use crate::text::Keyword;

/// All that moves on the field, as it stood at one moment.
pub(in crate::screens) struct FieldView {
    pub tokens: Vec<Token>,
    /// In the order of [`Aura`], which is that in which they are laid over one another.
    pub auras: Vec<(Aura, Square)>,
    pub notices: Notices,
}

impl FieldView {
    pub fn of(rules: &Rules, battle: &Battle) -> Self {
        let sources: Vec<_> = battle
            .roster
            .present()
            .map(|(_, it)| (it.body(), it.creature.intrinsics(rules)))
            .collect();
        let mut auras = Vec::new();
        for &aura in Aura::VARIANTS {
            // Only the squares round a source are asked about, so most battles ask about none.
            let own = sources.iter().filter(|(_, has)| has.contains(aura.intrinsic()));
            let mut near: Squares = own
                .flat_map(|(body, _)| body.squares())
                .flat_map(|at| at.surroundings(aura.radius()))
                .collect();
            near.extend(battle.field.clouds.keys().copied().filter(|_| aura == Aura::RingOfFlames));
            let is_reached = |&at: &Square| {
                battle.field.ground(at).is_some() && Coverage::of(battle, rules).covers(aura, at)
            };
            auras.extend(near.iter().filter(is_reached).map(|square| (aura, square)));
        }
        Self { tokens: Token::all(rules, battle), auras, notices: Notices::of(battle) }
    }
}

/// All that lies under the fighters' feet.
pub(in crate::screens) fn draw_ground(
    session: &Session,
    canvas: &mut Canvas,
    battle: &Battle,
    view: &FieldView,
) {
    ground::draw(session, canvas, battle);
    for area in battle.field.glyphs.iter().filter_map(|&square| session.camera.area_of(square)) {
        canvas.named(ArtKind::Tiles, "field-glyph", area);
    }
    for &(aura, square) in &view.auras {
        if let Some(area) = session.camera.area_of(square) {
            canvas.named(ArtKind::Tiles, &format!("aura-{}", aura.spelling()), area);
        }
    }
    view.notices.draw_under(session.camera, canvas);
}

pub(in crate::screens) fn draw_fighters(camera: Camera, canvas: &mut Canvas, view: &FieldView) {
    for (index, token) in view.tokens.iter().enumerate().filter(|(_, token)| token.is_seen()) {
        match camera.area_of_body(token.body()) {
            Some(area) if camera.shows_all => token.draw_small(canvas, FighterId(index), area),
            Some(area) => token.draw(canvas, FighterId(index), area),
            None => {}
        }
    }
    view.notices.draw_over(camera, canvas, &view.tokens);
    marks::draw_foes_beyond(camera, canvas, &view.tokens);
}

pub(in crate::screens) fn outline(
    camera: Camera,
    canvas: &mut Canvas,
    token: &Token,
    colour: Colour,
) {
    if let Some(area) = camera.area_of_body(token.body()).filter(|_| token.is_seen()) {
        // A small square has no room for it inside.
        let grow = if camera.shows_all { -1 } else { 0 };
        canvas.border(area.intersection(VIEW).inset(grow, grow), 2, colour);
    }
}
