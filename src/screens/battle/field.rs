//! The scrolling view of the battlefield.

use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Battle, FIELD_SIZE, Fighter, Ground, Side};
use crate::rules::{ArtId, Direction, Pool, Rules, Square, Status};
use crate::screens::canvas::TILE;
use crate::screens::views::{SIGHT, area_in_view, squares_in_view};
use crate::screens::{Canvas, Desk, Input};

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
    /// Whether it is under a charm, and whether that does it harm.
    pub hexed: Option<bool>,
}

impl Token {
    pub fn of(rules: &Rules, fighter: &Fighter) -> Self {
        let Fighter { at, facing, side, ref creature, .. } = *fighter;
        let hexed = creature.charms.iter().map(|charm| charm.is_harmful()).max();
        Self {
            at,
            facing,
            side,
            art: creature.art(rules),
            status: creature.status,
            health: creature.health,
            present: fighter.is_present(),
            invisible: creature.is_invisible(rules),
            hexed,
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
    let colour = if token.side == Side::Party { Colour::Cyan } else { Colour::Red };
    if matches!(token.status, Status::Dead | Status::Unconscious) {
        canvas.named(ArtKind::Icons, "fallen", area);
    } else {
        canvas.figure(Figure {
            silhouette: token.invisible.then_some(Colour::Blue).or(token.figure(area).silhouette),
            ..token.figure(area)
        });
        let bar = Rect::new(area.x + 4, area.bottom() - 4, TILE - 8, 4);
        canvas.fill(bar, Colour::Black);
        canvas.fill(
            Rect {
                width: (1 + (bar.width - 3) * token.health.now / token.health.most.max(1)),
                ..bar.inset(1, 1)
            },
            colour,
        );
        let (centre, reach) = (area.centre(4, 4), TILE / 2 - 2);
        let nose = Square::default().step(token.facing);
        let pip =
            centre.corner().moved(i32::from(nose.x) * reach, i32::from(nose.y) * reach).sized(4, 4);
        canvas.fill(pip, Colour::Black);
        canvas.fill(pip.inset(1, 1), Colour::White);
    }
    let label = if token.side == Side::Party { (index + 1).to_string() } else { "▼".into() };
    canvas.symbols(area.corner().moved(2, 1), label.clone(), Colour::Black);
    canvas.symbols(area.corner().moved(1, 0), label, colour);
    let badge = match (token.status, token.hexed) {
        (Status::Asleep, _) => "badge-asleep",
        (Status::Paralyzed, _) => "badge-paralyzed",
        (Status::Poisoned, _) => "badge-poisoned",
        (Status::Stoned, _) => "badge-stoned",
        (Status::Ok, Some(true)) => "badge-hexed",
        (Status::Ok, Some(false)) => "badge-blessed",
        _ => return,
    };
    canvas.named(ArtKind::Icons, badge, Rect::new(area.right() - 16, area.y, 16, 16));
}

pub(super) fn mark_actor(desk: &Desk, canvas: &mut Canvas, token: &Token) {
    if let Some(area) = area_of(desk, token.at).filter(|_| token.is_seen()) {
        canvas.border(area, 2, Colour::White);
    }
}
