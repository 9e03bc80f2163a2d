//! How a creature is drawn: its icon, of its race and with its weapon.

use crate::content::Colour;
use crate::content::art::{ArtKind, Gallery, Held, Posture, Vector};
use crate::gfx::{Figure, Rect};
use crate::rules::{ArtId, Creature, Race, Rules, armament};
use crate::screens::canvas::{Canvas, TILE};
use crate::text::Keyword;

const LIKENESS_SIZE: i32 = 4 * TILE;
/// The ground behind a likeness lightens downward, in steps.
const BACKDROP_BANDS: i32 = 8;
const PERCENT_PER_BAND: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Likeness {
    pub art: ArtId,
    pub race: Option<Race>,
    weapon: Weapon,
}

#[derive(Clone, Copy, Debug)]
enum Weapon {
    AsDrawn,
    None,
    /// With its picture, if it has one.
    Readied(Option<ArtId>),
}

impl From<ArtId> for Likeness {
    fn from(art: ArtId) -> Self {
        Self { art, race: None, weapon: Weapon::AsDrawn }
    }
}

impl Likeness {
    pub fn of(rules: &Rules, creature: &Creature) -> Self {
        let art = creature.art(rules);
        if creature.body(rules).is_some() {
            return art.into();
        }
        let weapon = armament::weapon(creature, rules).map(|it| rules.items[it.kind].picture);
        Self { art, race: creature.race(), weapon: weapon.map_or(Weapon::None, Weapon::Readied) }
    }

    pub fn of_race(art: ArtId, race: Race) -> Self {
        Self { race: Some(race), ..art.into() }
    }

    /// In the pose of this name, if it has one.
    pub fn posed(self, gallery: &Gallery, area: Rect, pose: Option<&str>) -> Figure {
        let find = |name: &str| gallery.label(self.art).motion.find(name);
        let held = match self.weapon {
            Weapon::AsDrawn => Held::Own,
            Weapon::None => Held::Nothing,
            Weapon::Readied(picture) => {
                let kind = picture
                    .map_or("weapon", |it| gallery.file(it).stem().trim_start_matches("item-"));
                gallery.find(ArtKind::Arms, kind).map_or(Held::Own, Held::Arms)
            }
        };
        let guise = self.race.and_then(|race| find(&race.spelling()));
        Figure {
            posture: Posture { guise, attitude: None, pose: pose.and_then(find), held },
            ..Figure::new(self.art, area)
        }
    }

    pub fn figure(self, gallery: &Gallery, area: Rect) -> Figure {
        self.posed(gallery, area, None)
    }
}

/// Puts the party in the seats of a picture that fills `area`. The dead take only those for the fallen.
pub(crate) fn draw_company(
    canvas: &mut Canvas,
    picture: ArtId,
    area: Rect,
    rules: &Rules,
    party: &[Creature],
) {
    let gallery = &canvas.looks.gallery;
    let label = gallery.label(picture);
    let scale = area.width as f32 / label.size.x;
    for (seat, member) in label.seats.iter().zip(party) {
        if !member.is_living() && seat.pose.as_deref() != Some("fall") {
            continue;
        }
        let (corner, side) = (
            (seat.foot - Vector::new(seat.size / 2.0, seat.size)) * scale,
            (seat.size * scale) as i32,
        );
        let place = area.corner().moved(corner.x as i32, corner.y as i32).sized(side, side);
        let likeness = Likeness::of(rules, member);
        let mut figure = likeness.posed(gallery, place, seat.pose.as_deref());
        figure.posture.attitude = figure.posture.pose.take();
        canvas.figure(Figure { mirrored: seat.mirrored, ..figure }.within(area));
    }
}

/// A figure at four times its size, on a plain ground.
pub(in crate::screens) fn draw_likeness(
    canvas: &mut Canvas,
    likeness: impl Into<Likeness>,
    area: Rect,
) {
    canvas.fill(area, Colour::Slate);
    for band in 0..BACKDROP_BANDS {
        let y = area.y + band * area.height / BACKDROP_BANDS;
        let strip = Rect { y, height: area.height / BACKDROP_BANDS, ..area };
        canvas.dither(strip, Colour::Stone, PERCENT_PER_BAND * band as u8);
    }
    canvas.border(area, 1, Colour::Ash);
    let side = area.height.min(LIKENESS_SIZE);
    let figure = likeness.into().figure(&canvas.looks.gallery, area.centre(side, side));
    canvas.figure(figure);
}
