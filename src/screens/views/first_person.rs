//! The first-person view: which drawings go on which faces of the squares ahead.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::{
    HeapKind, apparent_chief, band_name, fixture_name, heap_name, known_fixture, known_heap,
};
use super::description::describe;
use super::{draw_caption, draw_headline};
use crate::content::art::{ArtKind, Posture, noise};
use crate::content::{Cover, Looks, Style};
use crate::game::{Border, Edge, Game, Place, Setting, Sighting, Temper};
use crate::gfx::{Face, Figure, HORIZON, Piece, Rect, VIEW_DEPTH, VIEW_REACH};
use crate::rules::settings::Sight;
use crate::rules::{ArtId, Direction, Square};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;
use crate::screens::widgets::item_figure;
use crate::text::Keyword;

/// Percentages of full brightness: underground by the reach of the party's light, and at night.
const BRIGHTNESS_BY_LIGHT: [u8; 4] = [24, 58, 82, 100];
const NIGHT_BRIGHTNESS: u8 = 62;
/// In the dark, enough to tell a shape from the wall behind it.
const GROPING_BRIGHTNESS: u8 = 40;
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
    /// Someone will stand in front, who needs what light there is, and no clutter.
    Figure,
}

/// Where the view is from.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub place: Place,
    /// It is half way to the next square.
    pub midstride: bool,
    /// The pose of the door just ahead.
    pub door: Option<&'static str>,
}

impl Eye {
    pub fn at(place: Place) -> Self {
        Self { place, midstride: false, door: None }
    }
}

/// A square by how far it is ahead and to the right.
type Spot = (i8, i8);

struct Scene<'a> {
    game: &'a Game,
    looks: &'a Looks,
    focus: Focus,
    eye: Eye,
    /// The bands that can be seen, whichever way the party faces.
    bands: BTreeMap<Square, Sighting>,
    pieces: Vec<Piece>,
}

fn is_unseen(game: &Game) -> bool {
    game.senses().is_blind() && game.rules().settings.sight == Sight::ByLight
}

/// The view with no words on it.
pub(super) fn draw_bare(game: &Game, canvas: &mut Canvas, eye: Eye) {
    if !is_unseen(game) {
        Scene::new(game, canvas.looks, Focus::Distance, eye).draw(canvas);
    }
}

pub(super) fn draw(game: &Game, canvas: &mut Canvas, focus: Focus) {
    if is_unseen(game) && focus == Focus::Distance {
        draw_headline(canvas, "No one can see");
        return name_underfoot(game, canvas);
    }
    let scene = Scene::new(game, canvas.looks, focus, Eye::at(game.state().place));
    let (band, is_dark) = (scene.nearest_band(&scene.visible_spots()), scene.is_dark());
    scene.draw(canvas);
    if canvas.is_narrated && game.is_roaming() {
        canvas.description.push(describe(game, &canvas.looks.gallery));
    }
    if focus == Focus::Figure {
        return;
    }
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
    fn new(game: &'a Game, looks: &'a Looks, focus: Focus, eye: Eye) -> Self {
        let mut bands = game.senses().sightings();
        bands.retain(|_, sighting| *sighting == Sighting::Seen && focus == Focus::Distance);
        Self { game, looks, focus, eye, bands, pieces: Vec::new() }
    }

    fn draw(mut self, canvas: &mut Canvas) {
        let (site, party) = (self.game.site(), self.game.state().place.at);
        let Some(here) = self.style(party) else { return };
        let spots = self.visible_spots();
        spots.iter().for_each(|&spot| self.add_square(spot, canvas));
        if let Some(sky) = self.sky(&spots) {
            canvas.figure(Figure::new(sky, SKY));
        }
        canvas.palette = canvas.looks.palette(Some(&here.palette)).dimmed(self.brightness());
        if !site.is_lit(party) && !self.game.senses().is_dark() {
            canvas.flicker();
        }
        canvas.scene(VIEW.corner(), self.pieces);
    }

    fn facing(&self) -> Direction {
        self.eye.place.facing
    }

    fn square(&self, (ahead, aside): Spot) -> Square {
        self.eye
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

    fn is_dark(&self) -> bool {
        let game = self.game;
        game.map().setting == Setting::Dungeon
            && !game.site().is_lit(game.state().place.at)
            && game.senses().light() == 0
    }

    /// A percentage.
    fn brightness(&self) -> u8 {
        let game = self.game;
        let is_open = self.style(game.state().place.at).is_some_and(|it| !it.is_roofed());
        match game.map().setting {
            Setting::Dungeon if self.focus == Focus::Figure && game.senses().is_dark() => {
                GROPING_BRIGHTNESS
            }
            _ if self.focus == Focus::Figure => FULL_BRIGHTNESS,
            _ if game.state().clock.now.is_night() && is_open => NIGHT_BRIGHTNESS,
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

    fn add_square(&mut self, spot @ (ahead, aside): Spot, canvas: &Canvas) {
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
        let is_underfoot = spot == (0, 0) || square == self.game.state().place.at;
        if !is_underfoot || (self.focus == Focus::Distance && !self.game.is_roaming()) {
            layers.extend(
                self.game
                    .facts()
                    .decor(square)
                    .filter(|decor| decor.wall.is_none())
                    .map(|decor| (Face::Prop, decor.art)),
            );
        }
        let find = self.find(square).filter(|_| !is_underfoot);
        if !is_underfoot {
            // A single thing, or a corpse, needs no pile to lie on.
            let is_pile =
                known_heap(self.game, square).is_some_and(|it| it.gold > 0 || it.items.len() > 1);
            let heap = HeapKind::at(self.game, square)
                .filter(|&it| find.is_none() || (is_pile && it == HeapKind::Heap));
            let props =
                [fixture.and_then(|it| it.prop), heap.and_then(|heap| self.prop(&heap.spelling()))];
            layers.extend(props.into_iter().flatten().map(|art| (Face::Prop, art)));
        }
        let moment = canvas.moment.staggered(square.x.into(), square.y.into());
        let gloomy = style.is_roofed() && !self.game.site().is_lit(square);
        let (gallery, eye) = (&self.looks.gallery, self.eye);
        let piece = |(face, art)| {
            let door = eye.door.filter(|_| spot == (0, 0) && face == Face::Far);
            let pose = door.and_then(|name| gallery.label(art).motion.find(name));
            let posture = canvas.idling(art, Posture { pose, ..Posture::default() }, moment);
            Piece {
                posture,
                gloomy,
                midstride: eye.midstride,
                ..Piece::new(art, face, ahead, aside)
            }
        };
        self.pieces.extend(layers.into_iter().map(piece));
        self.pieces
            .extend(find.map(|it| Piece { posture: it.posture, ..piece((Face::Prop, it.art)) }));
        // What the party can see is not lost in the gloom.
        for art in self.band(square) {
            self.pieces.push(Piece { gloomy: false, ..piece((Face::Prop, art)) });
        }
    }

    /// What is on top of the heap on a square.
    fn find(&self, square: Square) -> Option<Figure> {
        let &item = known_heap(self.game, square)?.items.first()?;
        item_figure(self.game.rules(), &self.looks.gallery, item, Rect::default())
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
