//! The scrolling view of the battlefield.

use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Battle, FIELD_SIZE, Fighter, Ground, Side};
use crate::rules::{ArtId, Direction, Pool, Rules, Square, Status};
use crate::screens::canvas::TILE;
use crate::screens::views::{SIGHT, area_in_view, squares_in_view};
use crate::screens::{Canvas, Desk, Input};

/// The sizes of the marks on a token.
const BADGE: i32 = 16;
const PIP: i32 = 4;

/// What a fighter's charms come to. One that harms outweighs any that help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aura {
    Blessed,
    Hexed,
}

/// A fighter as it is shown, which lags behind the battle while that is being played back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub at: Square,
    pub facing: Direction,
    pub side: Side,
    pub art: ArtId,
    pub status: Status,
    pub health: Pool,
    pub present: bool,
    pub invisible: bool,
    pub aura: Option<Aura>,
}

impl Token {
    pub fn of(rules: &Rules, fighter: &Fighter) -> Self {
        let Fighter { at, facing, side, ref creature, .. } = *fighter;
        let aura = creature
            .charms
            .iter()
            .map(|charm| if charm.is_harmful() { Aura::Hexed } else { Aura::Blessed })
            .max();
        Self {
            at,
            facing,
            side,
            art: creature.art(rules),
            status: creature.status,
            health: creature.health,
            present: fighter.is_present(),
            invisible: creature.is_invisible(rules),
            aura,
        }
    }

    pub fn all(rules: &Rules, battle: &Battle) -> Vec<Self> {
        battle.fighters.iter().map(|fighter| Self::of(rules, fighter)).collect()
    }

    /// The party always knows where its own members are.
    pub fn is_seen(&self) -> bool {
        self.present && !(self.invisible && self.side == Side::Monsters)
    }

    pub fn figure(&self, area: Rect) -> Figure {
        let silhouette = (self.status == Status::Stoned).then_some(Colour::Ash);
        Figure {
            mirrored: self.facing == Direction::West,
            silhouette,
            ..Figure::new(self.art, area)
        }
    }
}

/// Scrolls no more than it takes to bring a square `margin` squares inside the view.
pub(super) fn look_at(desk: &mut Desk, square: Square, margin: i16) {
    let follow = |camera: i16, to: i16| {
        camera
            .clamp(to - (SIGHT - margin), to + (SIGHT - margin))
            .clamp(SIGHT - 1, FIELD_SIZE - SIGHT)
    };
    desk.camera = Square::new(follow(desk.camera.x, square.x), follow(desk.camera.y, square.y));
}

/// Where a square is on the screen, if it is in view.
pub(super) fn area_of(desk: &Desk, square: Square) -> Option<Rect> {
    (square.range_to(desk.camera) <= SIGHT).then(|| area_in_view(desk.camera, square))
}

pub(super) fn draw(desk: &Desk, canvas: &mut Canvas, battle: &Battle, tokens: &[Token]) {
    if let Some(style) = desk
        .game
        .cell()
        .filter(|cell| cell.terrain.is_none())
        .map(|cell| &canvas.looks.styles[cell.style.0])
    {
        canvas.palette = canvas.looks.palette(Some(&style.palette));
    }
    for (square, area) in squares_in_view(desk.camera) {
        canvas.hotspot(area, Input::Square(square));
        match battle.field.ground(square) {
            Some(ground) => draw_ground(desk, canvas, square, ground, area),
            None => canvas.dither(area, Colour::Slate, 25),
        }
    }
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_seen()) {
        if let Some(area) = area_of(desk, token.at) {
            draw_token(canvas, token, index, area);
        }
    }
}

fn draw_ground(desk: &Desk, canvas: &mut Canvas, square: Square, ground: Ground, area: Rect) {
    let (game, gallery) = (&desk.game, &canvas.looks.gallery);
    let beneath = game.beneath(square);
    let land = game
        .terrain(beneath)
        .filter(|terrain| terrain.clutter > 0 || ground == Ground::Gap)
        .or(game.terrain(game.state().place.at));
    let layers = match (land, game.map().cell(beneath).or(game.cell())) {
        (Some(_), _) if ground == Ground::Gap => {
            [gallery.find(ArtKind::Tiles, "field-water"), None]
        }
        (Some(land), _) => {
            [Some(land.field_ground), (ground == Ground::Wall).then_some(land.field_obstacle)]
        }
        (None, Some(cell)) => {
            let style = &canvas.looks.styles[cell.style.0];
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

/// Members wear their number, and foes a fang, so that colour is not all that tells them apart.
fn draw_token(canvas: &mut Canvas, token: &Token, index: usize, area: Rect) {
    let (label, colour) = match token.side {
        Side::Party => ((index + 1).to_string(), Colour::Cyan),
        Side::Monsters => ("▼".into(), Colour::Red),
    };
    if matches!(token.status, Status::Dead | Status::Unconscious) {
        canvas.named(ArtKind::Icons, "fallen", area);
    } else {
        let mut figure = token.figure(area);
        if token.invisible {
            figure.silhouette = Some(Colour::Blue);
        }
        canvas.figure(figure);
        draw_health(canvas, token.health, colour, area);
        draw_facing(canvas, token.facing, area);
    }
    canvas.symbols(area.corner().moved(2, 1), &label, Colour::Black);
    canvas.symbols(area.corner().moved(1, 0), &label, colour);
    if let Some(badge) = badge(token) {
        let corner = Rect::new(area.right() - BADGE, area.y, BADGE, BADGE);
        canvas.named(ArtKind::Icons, badge, corner);
    }
}

fn draw_health(canvas: &mut Canvas, health: Pool, colour: Colour, area: Rect) {
    let bar = Rect::new(area.x + 4, area.bottom() - 4, TILE - 8, 4);
    let full = bar.inset(1, 1);
    // The last hit point still shows as a pixel.
    let width = 1 + (full.width - 1) * health.now / health.most.max(1);
    canvas.fill(bar, Colour::Black);
    canvas.fill(Rect { width, ..full }, colour);
}

/// A pip on the side that the fighter faces.
fn draw_facing(canvas: &mut Canvas, facing: Direction, area: Rect) {
    let offset = Square::default().walk(facing, (TILE - PIP) as i16 / 2);
    let middle = area.centre(PIP, PIP).corner();
    let pip = middle.moved(offset.x.into(), offset.y.into()).sized(PIP, PIP);
    canvas.fill(pip, Colour::Black);
    canvas.fill(pip.inset(1, 1), Colour::White);
}

fn badge(token: &Token) -> Option<&'static str> {
    match (token.status, token.aura) {
        (Status::Asleep, _) => Some("badge-asleep"),
        (Status::Paralyzed, _) => Some("badge-paralyzed"),
        (Status::Poisoned, _) => Some("badge-poisoned"),
        (Status::Stoned, _) => Some("badge-stoned"),
        (Status::Ok, Some(Aura::Hexed)) => Some("badge-hexed"),
        (Status::Ok, Some(Aura::Blessed)) => Some("badge-blessed"),
        (Status::Ok, None) | (Status::Dead | Status::Unconscious, _) => None,
    }
}

pub(super) fn mark_actor(desk: &Desk, canvas: &mut Canvas, token: &Token) {
    if let Some(area) = area_of(desk, token.at).filter(|_| token.is_seen()) {
        canvas.border(area, 2, Colour::White);
    }
}
