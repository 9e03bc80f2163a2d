//! A fighter as it is shown, which lags behind the battle while that is being played back.

use super::ground::standing;
use crate::content::Colour;
use crate::content::art::{ArtKind, Gallery};
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Battle, Body, Fighter, FighterId, Side, sight};
use crate::rules::{
    ArtId, Condition, Creature, Direction, Pool, Rules, Square, Status, riding, senses,
};
use crate::screens::canvas::VIEW;
use crate::screens::{Canvas, Likeness};
use crate::text::Keyword;

/// The sizes of the marks on a token.
const BADGE: i32 = 16;
const PIP: i32 = 4;
/// How far one who strikes leans out of its square.
const LUNGE: i32 = 8;

/// The gravest thing that a fighter is under. Each is the icon `badge-NAME`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
enum Badge {
    Stoned,
    Asleep,
    Paralyzed,
    Poisoned,
    Blind,
    Confused,
    Afraid,
    Bleeding,
    Hexed,
    Warded,
    Blessed,
}

impl Badge {
    fn of(creature: &Creature) -> Option<Self> {
        let status = match creature.status() {
            Status::Dead | Status::Unconscious => return None,
            Status::Ok => None,
            Status::Asleep => Some(Self::Asleep),
            Status::Paralyzed => Some(Self::Paralyzed),
            Status::Poisoned => Some(Self::Poisoned),
            Status::Stoned => Some(Self::Stoned),
        };
        let plain = |is_harmful| if is_harmful { Self::Hexed } else { Self::Blessed };
        let conditions = creature.conditions.counted().chain(creature.conditions.for_battle()).map(
            |condition| match condition {
                Condition::Petrifying => Self::Stoned,
                Condition::Paralyzed | Condition::Fainting => Self::Paralyzed,
                Condition::Sick | Condition::Envenomed => Self::Poisoned,
                Condition::Blind => Self::Blind,
                Condition::Confused | Condition::Stunned | Condition::Hallucinating => {
                    Self::Confused
                }
                Condition::Terrified => Self::Afraid,
                Condition::Bleeding => Self::Bleeding,
                Condition::Warded => Self::Warded,
                other => plain(other.is_harmful()),
            },
        );
        status.into_iter().chain(conditions).min()
    }
}

/// What a fighter is seen to do. Each is a pose of its drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(in crate::screens) enum Act {
    Walk,
    Strike,
    Shoot,
    Cast,
    Flinch,
    Fall,
}

/// What a fighter is to the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::screens) enum Allegiance {
    Member,
    /// A dead member who fights on.
    Ghost,
    Pet,
    Foe,
    /// Of either side.
    Thing,
}

impl Allegiance {
    pub fn colour(self) -> Colour {
        match self {
            Self::Member | Self::Ghost => Colour::Cyan,
            Self::Pet => Colour::Green,
            Self::Foe => Colour::Red,
            Self::Thing => Colour::Yellow,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::screens) struct Token {
    pub at: Square,
    size: u8,
    pub facing: Direction,
    pub side: Side,
    pub allegiance: Allegiance,
    pub status: Status,
    pub health: Pool,
    pub present: bool,
    /// The party can tell where it is.
    pub known: bool,
    pub act: Option<Act>,
    /// Its drawing is mirrored.
    pub looks_west: bool,
    likeness: Likeness,
    invisible: bool,
    steed: Option<ArtId>,
    badge: Option<Badge>,
}

impl Token {
    pub fn of(rules: &Rules, battle: &Battle, id: FighterId) -> Self {
        let fighter @ Fighter { at, facing, side, creature, .. } = &battle[id];
        Self {
            at: *at,
            size: fighter.size,
            facing: *facing,
            side: *side,
            allegiance: match side {
                _ if fighter.is_thing() => Allegiance::Thing,
                Side::Monsters => Allegiance::Foe,
                Side::Party if creature.is_ghost() => Allegiance::Ghost,
                Side::Party if fighter.is_member() => Allegiance::Member,
                Side::Party => Allegiance::Pet,
            },
            status: creature.status(),
            health: creature.health,
            present: fighter.is_present(),
            known: sight::is_known(battle, rules, id),
            act: None,
            looks_west: looks_west(battle, fighter),
            likeness: Likeness::of(rules, creature),
            steed: riding::steed(creature).map(|kind| rules.monsters[kind].art),
            invisible: senses::is_invisible(creature, rules),
            badge: Badge::of(creature),
        }
    }

    pub fn all(rules: &Rules, battle: &Battle) -> Vec<Self> {
        battle.roster.iter().map(|(id, _)| Self::of(rules, battle, id)).collect()
    }

    pub fn body(&self) -> Body {
        Body { corner: self.at, size: self.size }
    }

    pub fn is_seen(&self) -> bool {
        self.present && self.known
    }

    pub fn moved(self, at: Square) -> Self {
        Self { at, ..self }
    }

    pub fn felled(self) -> Self {
        Self { status: Status::Dead, badge: None, ..self }
    }

    pub fn turned(self, facing: Direction) -> Self {
        let is_sideways = matches!(facing, Direction::East | Direction::West);
        Self {
            facing,
            looks_west: if is_sideways { facing == Direction::West } else { self.looks_west },
            ..self
        }
    }

    pub fn art(&self, gallery: &Gallery) -> ArtId {
        self.likeness(gallery).art
    }

    fn likeness(&self, gallery: &Gallery) -> Likeness {
        let shade = || gallery.find(ArtKind::Heroes, "ghost");
        (self.allegiance == Allegiance::Ghost)
            .then(shade)
            .flatten()
            .map_or(self.likeness, Likeness::from)
    }

    fn is_down(&self) -> bool {
        matches!(self.status, Status::Dead | Status::Unconscious)
            && self.allegiance != Allegiance::Ghost
    }

    /// Upright and at rest, whatever it is doing.
    pub fn portrait(&self, gallery: &Gallery, area: Rect) -> Figure {
        self.likeness(gallery).figure(gallery, standing(gallery, self.art(gallery), area).area)
    }

    pub fn figure(&self, gallery: &Gallery, area: Rect) -> Figure {
        let silhouette = (self.status == Status::Stoned).then_some(Colour::Ash);
        let act = if self.is_down() { Some(Act::Fall) } else { self.act };
        let way = Square::default().step(self.facing);
        let lunge = match act {
            Some(Act::Strike) => LUNGE,
            Some(Act::Flinch) => -LUNGE / 2,
            _ => 0,
        };
        let area = standing(gallery, self.art(gallery), area).area;
        let area = Rect {
            x: area.x + lunge * i32::from(way.x),
            y: area.y + lunge * i32::from(way.y),
            ..area
        };
        let figure = self.likeness(gallery).posed(gallery, area, act.map(Act::spelling).as_deref());
        Figure { mirrored: self.looks_west, silhouette, ..figure }
    }

    /// For a square of 16 pixels, or a place in the order of turns. A likeness so small would not
    /// tell the members apart, so each is its number.
    pub fn draw_small(&self, canvas: &mut Canvas, id: FighterId, area: Rect) {
        let colour = self.allegiance.colour();
        let is_down = matches!(self.status, Status::Dead | Status::Unconscious);
        if matches!(self.allegiance, Allegiance::Member | Allegiance::Ghost) {
            let (plate, ink) =
                if is_down { (Colour::Black, Colour::Grey) } else { (colour, Colour::Black) };
            canvas.fill(area.inset(1, 1), plate);
            canvas.symbols(area.corner().moved(4, 0), (id.0 + 1).to_string(), ink);
        } else {
            canvas.fill(area, Colour::Stone);
            canvas.border(area, 1, colour);
            let figure = Self { act: None, ..*self }.figure(&canvas.looks.gallery, area);
            canvas.page.figure(figure);
        }
    }

    /// Members wear their number, pets a heart and foes a fang, so that colour is not all that
    /// tells them apart.
    pub fn draw(&self, canvas: &mut Canvas, id: FighterId, area: Rect) {
        let label = match self.allegiance {
            Allegiance::Member | Allegiance::Ghost => (id.0 + 1).to_string(),
            Allegiance::Pet => "♥".into(),
            Allegiance::Foe => "▼".into(),
            Allegiance::Thing => String::new(),
        };
        let mut figure = self.figure(&canvas.looks.gallery, area).within(VIEW);
        // A great monster may reach out of the view.
        let area = area.intersection(VIEW);
        if self.allegiance == Allegiance::Ghost || self.is_down() {
            canvas.figure(figure);
        } else {
            if self.invisible {
                figure.silhouette = Some(Colour::Blue);
            }
            if let Some(steed) = self.steed {
                let mount = standing(&canvas.looks.gallery, steed, figure.area);
                canvas.figure(Figure { mirrored: figure.mirrored, ..mount }.within(VIEW));
                figure.area = seat(figure.area);
            }
            self.draw_standing(canvas, figure);
            draw_health(canvas, self.health, self.allegiance.colour(), area);
            if self.allegiance != Allegiance::Thing {
                draw_facing(canvas, self.facing, area);
            }
        }
        canvas.symbols(area.corner().moved(2, 1), &label, Colour::Black);
        canvas.symbols(area.corner().moved(1, 0), &label, self.allegiance.colour());
        if let Some(badge) = self.badge {
            let corner = Rect::new(area.right() - BADGE, area.y, BADGE, BADGE);
            canvas.named(ArtKind::Icons, &format!("badge-{}", badge.spelling()), corner);
        }
    }

    /// A foe has a red rim, so that it stands out from a floor of its own colour.
    fn draw_standing(&self, canvas: &mut Canvas, mut figure: Figure) {
        if !matches!(self.status, Status::Stoned | Status::Paralyzed | Status::Asleep) {
            let moment = canvas.moment.staggered(self.at.x.into(), self.at.y.into());
            figure.posture = canvas.idling(figure.art, figure.posture, moment);
        }
        if self.allegiance == Allegiance::Foe && figure.silhouette.is_none() {
            canvas.rimmed(figure, Colour::Red);
        } else {
            canvas.page.figure(figure);
        }
    }
}

/// One who faces up or down the field looks to the side that its nearest foe is on.
fn looks_west(battle: &Battle, fighter: &Fighter) -> bool {
    let foes = battle.roster.present().filter(|(_, it)| it.side != fighter.side && !it.is_thing());
    let nearest = foes.map(|(_, it)| it.at).min_by_key(|it| it.range_to(fighter.at));
    match fighter.facing {
        Direction::North | Direction::South => nearest.is_some_and(|it| it.x < fighter.at.x),
        facing => facing == Direction::West,
    }
}

/// Where a rider is drawn, on a steed that fills an area.
fn seat(area: Rect) -> Rect {
    let side = area.width * 2 / 3;
    Rect { y: area.y - area.height / 12, ..area.centre(side, side) }
}

fn draw_health(canvas: &mut Canvas, health: Pool, colour: Colour, area: Rect) {
    let bar = Rect::new(area.x + 4, area.bottom() - 4, area.width - 8, 4);
    let full = bar.inset(1, 1);
    // The last hit point still shows as a pixel.
    let width = 1 + (full.width - 1) * health.now / health.most.max(1);
    canvas.fill(bar, Colour::Black);
    canvas.fill(Rect { width, ..full }, colour);
}

/// A pip on the side that the fighter faces.
fn draw_facing(canvas: &mut Canvas, facing: Direction, area: Rect) {
    let way = Square::default().step(facing);
    let (dx, dy) = (i32::from(way.x) * (area.width - PIP), i32::from(way.y) * (area.height - PIP));
    let pip = area.centre(PIP, PIP).corner().moved(dx / 2, dy / 2).sized(PIP, PIP);
    canvas.fill(pip, Colour::Black);
    canvas.fill(pip.inset(1, 1), Colour::White);
}
