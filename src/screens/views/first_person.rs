//! The first-person view: which drawings go on which faces of the squares ahead.

use std::collections::BTreeSet;

use crate::content::art::noise;
use crate::content::{Cover, Looks, Style};
use crate::game::{Border, Edge, Game, Setting};
use crate::gfx::{Face, Figure, HORIZON, Piece, Rect, VIEW_DEPTH, VIEW_REACH};
use crate::rules::{ArtId, Direction, Square};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;

/// Percentages of full brightness: underground by the reach of the party's light, and at night.
const BRIGHTNESS_BY_LIGHT: [u8; 4] = [24, 58, 82, 100];
const NIGHT_BRIGHTNESS: u8 = 62;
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

struct Sight<'a> {
    game: &'a Game,
    looks: &'a Looks,
    focus: Focus,
    pieces: Vec<Piece>,
}

pub(super) fn draw(game: &Game, canvas: &mut Canvas, focus: Focus) {
    let mut sight = Sight { game, looks: canvas.looks, focus, pieces: Vec::new() };
    let Some(here) = sight.style(game.state().place.at) else { return };
    let spots = sight.visible_spots();
    spots.iter().for_each(|&spot| sight.add_square(spot));
    let night = game.state().time.is_night();
    let sky = spots.iter().find_map(|&spot| match &sight.style(sight.square(spot))?.cover {
        Cover::Sky { night: skies, .. } if night => Some(skies),
        Cover::Sky { day, .. } => Some(day),
        Cover::Ceiling(_) => None,
    });
    if let Some(skies) = sky {
        canvas.figure(Figure::new(
            skies[game.state().place.facing as usize % skies.len()],
            Rect { height: HORIZON + 32, ..VIEW },
        ));
    }
    let brightness = match game.map().setting {
        _ if focus == Focus::Figure => 100,
        Setting::Dungeon if here.is_roofed() => BRIGHTNESS_BY_LIGHT[usize::from(game.light())],
        _ if night && !here.is_roofed() => NIGHT_BRIGHTNESS,
        _ => 100,
    };
    canvas.palette = canvas.looks.palette(Some(&here.palette)).dimmed(brightness);
    canvas.description = sight.describe();
    canvas.scene(VIEW.corner(), sight.pieces);
    if brightness == BRIGHTNESS_BY_LIGHT[0] {
        super::draw_caption(canvas, "Dark: use a torch, or cast Light");
    }
}

/// One drawing of a list, always the same for the same place.
fn vary(list: &[ArtId], square: Square, salt: u32) -> ArtId {
    list[(noise(square.x.into(), square.y.into(), salt) * list.len() as f32) as usize % list.len()]
}

impl<'a> Sight<'a> {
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
        self.looks.styles.get(self.game.map().cell(square)?.style.0)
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
                        self.game.edge(Border::of(self.square(spot), way)),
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
                    .decor(square)
                    .filter(|decor| decor.wall.is_none())
                    .map(|decor| (Face::Prop, decor.art)),
            );
        }
        let gloomy = style.is_roofed() && self.game.map().setting == Setting::Dungeon;
        self.pieces.extend(layers.into_iter().map(|(face, art)| Piece {
            art,
            face,
            ahead,
            aside,
            gloomy,
        }));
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
            .decor(square)
            .filter(|decor| decor.wall == Some(way))
            .map(|decor| decor.art)
            .collect();
        let masonry = match self.game.apparent_edge(Border::of(square, way)) {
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

    fn describe(&self) -> String {
        let at = self.game.state().place.at;
        let called = |art| self.looks.gallery.file(art).stem().replace('-', " ");
        let side = |name: &str, way: Direction| {
            let edge = |steps| self.game.apparent_edge(Border::of(at.walk(way, steps), way));
            let open = (0..VIEW_DEPTH.into()).take_while(|&steps| edge(steps) == Edge::Open).count()
                as i16;
            let seen = (0..=open).flat_map(|steps| {
                self.game
                    .decor(at.walk(way, steps))
                    .filter(move |decor| decor.wall.map_or(steps > 0, |wall| wall == way))
            });
            let things: String = seen.map(|decor| format!(", {}", called(decor.art))).collect();
            let barrier = match edge(open) {
                Edge::Open => "more beyond",
                Edge::Wall | Edge::Secret => "a wall",
                Edge::Arch => "an arch",
                Edge::Grate => "bars",
                Edge::Door | Edge::Locked | Edge::Trapped | Edge::Sealed | Edge::Discovered => {
                    "a door"
                }
            };
            if open == 0 {
                format!("{name}: {barrier}{things}.")
            } else {
                format!("{name}: {open} open, then {barrier}{things}.")
            }
        };
        [
            side("Ahead", self.facing()),
            side("Left", self.facing().left()),
            side("Right", self.facing().right()),
        ]
        .join(" ")
    }
}
