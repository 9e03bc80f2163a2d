//! The first-person view: which drawings go on which faces of the squares ahead.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::{
    HeapKind, apparent_chief, band_name, fixture_name, heap_name, known_fixture,
};
use super::description::describe;
use super::{draw_caption, draw_headline};
use crate::content::art::{ArtKind, noise};
use crate::content::{Cover, Looks, Style};
use crate::game::{Border, Edge, Game, Setting, Sighting, Temper};
use crate::gfx::{Face, Figure, HORIZON, Piece, Rect, VIEW_DEPTH, VIEW_REACH};
use crate::rules::settings::Sight;
use crate::rules::{ArtId, Direction, Square};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;
use crate::text::Keyword;

/// Percentages of full brightness: underground by the reach of the party's light, and at night.
const BRIGHTNESS_BY_LIGHT: [u8; 4] = [24, 58, 82, 100];
const NIGHT_BRIGHTNESS: u8 = 62;
const FULL_BRIGHTNESS: u8 = 100;
/// It reaches below the horizon, so that no gap shows behind the farthest ground.
const SKY: Rect = Rect { height: HORIZON + 32, ..VIEW };
const DARKNESS: &str = "Dark: T lights a torch, or cast Light";
/// A book cannot be read in the dark, even for the spell of light.
const DARKNESS_WITH_BOOKS: &str = "Dark: a torch or lamp would help";
/// Underground, nothing can be made out beyond this many rows.
const GLOOM_DEPTH: i8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Distance,
    /// Someone will stand in front, who needs full light and no clutter.
    Figure,
}

/// A square by how far it is ahead and to the right.
type Spot = (i8, i8);

struct Scene<'a> {
    game: &'a Game,
    looks: &'a Looks,
    focus: Focus,
    /// The bands that can be seen, whichever way the party faces.
    bands: BTreeMap<Square, Sighting>,
    pieces: Vec<Piece>,
}

pub(super) fn draw(game: &Game, canvas: &mut Canvas, focus: Focus) {
    let is_blind = game.senses().is_blind();
    if is_blind && game.rules().settings.sight == Sight::ByLight && focus == Focus::Distance {
        draw_headline(canvas, "No one can see");
        return name_underfoot(game, canvas);
    }
    let mut bands = game.senses().sightings();
    bands.retain(|_, sighting| *sighting == Sighting::Seen && focus == Focus::Distance);
    let mut scene = Scene { game, looks: canvas.looks, focus, bands, pieces: Vec::new() };
    let Some(here) = scene.style(game.state().place.at) else { return };
    let spots = scene.visible_spots();
    spots.iter().for_each(|&spot| scene.add_square(spot));
    if let Some(sky) = scene.sky(&spots) {
        canvas.figure(Figure::new(sky, SKY));
    }
    let brightness = scene.brightness(here);
    canvas.palette = canvas.looks.palette(Some(&here.palette)).dimmed(brightness);
    if canvas.is_narrated && game.is_roaming() {
        canvas.description.push(describe(game, &canvas.looks.gallery));
    }
    let band = scene.nearest_band(&spots);
    canvas.scene(VIEW.corner(), scene.pieces);
    if focus == Focus::Figure {
        return;
    }
    let is_dark = brightness == BRIGHTNESS_BY_LIGHT[0];
    if game.rules().settings.sight == Sight::Trodden {
        if is_dark {
            draw_caption(canvas, DARKNESS);
        }
        return;
    }
    if let Some(headline) = band.as_deref().or(is_dark.then_some(DARKNESS_WITH_BOOKS)) {
        draw_headline(canvas, headline);
    }
    name_underfoot(game, canvas);
}

/// What shares the party's square is not drawn, so it is named.
fn name_underfoot(game: &Game, canvas: &mut Canvas) {
    let at = game.state().place.at;
    let caption = match (fixture_name(game, at), heap_name(game, at)) {
        _ if !game.is_roaming() => return,
        (None, None) => return,
        (_, Some(wares)) if game.site().is_in_shop() => format!("for sale, {wares}"),
        (Some(fixture), Some(_)) => format!("{fixture}, and something on it"),
        (Some(name), None) | (None, Some(name)) => name,
    };
    draw_caption(canvas, &format!("Here: {caption}"));
}

/// One drawing of a list, always the same for the same place.
fn vary(list: &[ArtId], square: Square, salt: u32) -> ArtId {
    list[(noise(square.x.into(), square.y.into(), salt) * list.len() as f32) as usize % list.len()]
}

impl<'a> Scene<'a> {
    fn facing(&self) -> Direction {
        self.game.state().place.facing
    }

    fn square(&self, (ahead, aside): Spot) -> Square {
        self.game
            .state()
            .place
            .at
            .walk(self.facing(), ahead.into())
            .walk(self.facing().right(), aside.into())
    }

    fn style(&self, square: Square) -> Option<&'a Style> {
        self.looks.styles.get(self.game.site().style(square)?.0)
    }

    /// The sky over the first of these squares that is open to it.
    fn sky(&self, spots: &BTreeSet<Spot>) -> Option<ArtId> {
        let skies = spots.iter().find_map(|&spot| match &self.style(self.square(spot))?.cover {
            Cover::Sky { night, .. } if self.game.state().clock.now.is_night() => Some(night),
            Cover::Sky { day, .. } => Some(day),
            Cover::Ceiling(_) => None,
        })?;
        skies.iter().cycle().nth(self.facing() as usize).copied()
    }

    /// A percentage, for a party that stands in a place of this style.
    fn brightness(&self, here: &Style) -> u8 {
        let game = self.game;
        match game.map().setting {
            _ if self.focus == Focus::Figure => FULL_BRIGHTNESS,
            _ if game.state().clock.now.is_night() && !here.is_roofed() => NIGHT_BRIGHTNESS,
            Setting::Dungeon if !game.site().is_lit(game.state().place.at) => {
                BRIGHTNESS_BY_LIGHT[usize::from(game.senses().light())]
            }
            _ => FULL_BRIGHTNESS,
        }
    }

    /// The sides of a square that face the party, each with the square beyond it.
    fn sides(&self, (ahead, aside): Spot) -> impl Iterator<Item = (Face, Direction, Spot)> + use<> {
        let facing = self.facing();
        let left = (aside <= 0).then_some((Face::Left, facing.left(), (ahead, aside - 1)));
        let right = (aside >= 0).then_some((Face::Right, facing.right(), (ahead, aside + 1)));
        [(Face::Far, facing, (ahead + 1, aside))].into_iter().chain(left).chain(right)
    }

    /// Sight only travels forward and outward, so this misses nothing and spares most of the rest.
    fn visible_spots(&self) -> BTreeSet<Spot> {
        let depth =
            if self.game.map().setting == Setting::Dungeon { GLOOM_DEPTH } else { VIEW_DEPTH };
        let (mut seen, mut frontier) = (BTreeSet::new(), vec![(0, 0)]);
        while let Some(spot @ (ahead, aside)) = frontier.pop() {
            let in_view = ahead < depth && i8::abs(aside) <= VIEW_REACH.min(1 + (ahead + 1) / 2);
            if in_view && self.style(self.square(spot)).is_some() && seen.insert(spot) {
                let is_clear = |way| {
                    matches!(
                        self.game.site().edge(Border::of(self.square(spot), way)),
                        Edge::Open | Edge::Arch | Edge::Grate
                    )
                };
                frontier.extend(
                    self.sides(spot)
                        .filter(|&(_, way, _)| is_clear(way))
                        .map(|(.., beyond)| beyond),
                );
            }
        }
        seen
    }

    fn add_square(&mut self, spot @ (ahead, aside): Spot) {
        let square = self.square(spot);
        let Some(style) = self.style(square) else { return };
        let mut layers = vec![(Face::Floor, vary(&style.floors, square, 0))];
        // What is too far off or too dark to be mapped is not made out either.
        let is_made_out = self.game.map().depth == 0 || self.game.chart().knows(square);
        let fixture = known_fixture(self.game, square).filter(|_| is_made_out);
        layers.extend(fixture.and_then(|it| it.floor).map(|art| (Face::Floor, art)));
        if let Cover::Ceiling(ceilings) = &style.cover {
            layers.push((Face::Ceiling, vary(ceilings, square, 1)));
        }
        for (face, way, _) in self.sides(spot) {
            layers.extend(self.wall(square, style, way).into_iter().map(|art| (face, art)));
        }
        // What shares the party's square would hide the way on, so it shows only while it matters.
        if spot != (0, 0) || (self.focus == Focus::Distance && !self.game.is_roaming()) {
            layers.extend(
                self.game
                    .facts()
                    .decor(square)
                    .filter(|decor| decor.wall.is_none())
                    .map(|decor| (Face::Prop, decor.art)),
            );
        }
        if spot != (0, 0) {
            let heap = HeapKind::at(self.game, square).and_then(|heap| self.prop(&heap.spelling()));
            let props = [fixture.and_then(|it| it.prop), heap];
            layers.extend(props.into_iter().flatten().map(|art| (Face::Prop, art)));
        }
        let gloomy = style.is_roofed() && !self.game.site().is_lit(square);
        let piece = |(face, art)| Piece { art, face, ahead, aside, gloomy };
        self.pieces.extend(layers.into_iter().map(piece));
        // What the party can see is not lost in the gloom.
        for art in self.band(square) {
            self.pieces.push(Piece { gloomy: false, ..piece((Face::Prop, art)) });
        }
    }

    fn prop(&self, name: &str) -> Option<ArtId> {
        self.looks.gallery.find(ArtKind::Props, name)
    }

    /// The drawings of a band that is seen on a square.
    fn band(&self, square: Square) -> Vec<ArtId> {
        let band = self.bands.get(&square).and(self.game.chart().bands.get(&square));
        let Some(band) = band else { return Vec::new() };
        let snores = self.prop("snores").filter(|_| band.temper == Temper::Asleep);
        apparent_chief(self.game, square).map(|chief| chief.art).into_iter().chain(snores).collect()
    }

    /// One to the side may be hidden by the edge of the view, so an arrow points to it.
    fn nearest_band(&self, spots: &BTreeSet<Spot>) -> Option<String> {
        let occupied = spots.iter().filter(|&&spot| self.bands.contains_key(&self.square(spot)));
        let &nearest = occupied.min_by_key(|(ahead, aside)| ahead + 2 * aside.abs())?;
        let name = band_name(self.game, self.square(nearest), Sighting::Seen)?;
        Some(match nearest {
            (_, ..0) => format!("◄ {name}"),
            (_, 0) => name,
            (_, 1..) => format!("► {name}"),
        })
    }

    /// The drawings on one side of a square, from the bottom layer up.
    fn wall(&self, square: Square, own: &'a Style, way: Direction) -> Vec<ArtId> {
        let map = self.game.map();
        let style = match self.style(square.step(way)) {
            _ if own.is_roofed() => own,
            None => &self.looks.styles[map.rim.0],
            Some(behind) if behind.is_roofed() => &self.looks.styles[map.style.0],
            Some(behind) => behind,
        };
        let hung: Vec<_> = self
            .game
            .facts()
            .decor(square)
            .filter(|decor| decor.wall == Some(way))
            .map(|decor| decor.art)
            .collect();
        let masonry = match self.game.senses().apparent_edge(Border::of(square, way)) {
            Edge::Open => vec![],
            Edge::Wall | Edge::Secret if hung.is_empty() => {
                vec![vary(&style.walls, square, 2 + way as u32)]
            }
            Edge::Wall | Edge::Secret => vec![style.walls[0]],
            Edge::Arch => vec![style.arch],
            Edge::Grate => vec![style.grate],
            Edge::Door | Edge::Locked | Edge::Trapped | Edge::Sealed | Edge::Discovered => {
                vec![style.walls[0], style.door]
            }
        };
        [masonry, hung].concat()
    }
}
