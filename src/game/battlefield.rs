//! Enlarges the party's surroundings into a battlefield.
//!
//! Five squares of the map fit across it. Each becomes three by three, with a line for its walls.

use super::{Border, Edge, Footing, Game, Setting};
use crate::game::dungeon::Role;
use crate::rules::combat::{Field, Ground};
use crate::rules::{Direction, Square};

pub(super) const SCALE: i16 = 4;
const SQUARES_TO_CENTRE: i16 = 2;

impl Game {
    /// The square of the map that a square of the battlefield enlarges.
    pub fn beneath(&self, square: Square) -> Square {
        let party = self.state.place.at;
        Square::new(
            party.x + square.x.div_euclid(SCALE) - SQUARES_TO_CENTRE,
            party.y + square.y.div_euclid(SCALE) - SQUARES_TO_CENTRE,
        )
    }

    pub(super) fn survey(&mut self) -> Field {
        if self.map().setting == Setting::Outdoors {
            Field::from_fn(|square| self.open_ground(square))
        } else {
            Field::from_fn(|square| self.built_ground(square))
        }
    }

    fn open_ground(&mut self, square: Square) -> Ground {
        let terrain =
            self.terrain(self.beneath(square)).map(|terrain| (terrain.footing, terrain.clutter));
        match terrain {
            _ if square.range_to(Field::CENTRE) <= SQUARES_TO_CENTRE => Ground::Open,
            None | Some((Footing::Water, _)) => Ground::Gap,
            Some((_, clutter)) if self.state.rng.percent(clutter) => Ground::Wall,
            Some(_) => Ground::Open,
        }
    }

    fn built_ground(&self, square: Square) -> Ground {
        let home = self.beneath(square);
        let side = |square, side| self.edge(Border::of(square, side));
        match (square.x % SCALE, square.y % SCALE) {
            (0, 0) => {
                let meeting = [
                    side(home, Direction::North),
                    side(home, Direction::West),
                    side(home.step(Direction::West), Direction::North),
                    side(home.step(Direction::North), Direction::West),
                ];
                let inside = !self.is_rock(home);
                if inside && meeting == [Edge::Open; 4] { Ground::Open } else { Ground::Wall }
            }
            (0, along) => self.wall_ground(home, Direction::West, along),
            (along, 0) => self.wall_ground(home, Direction::North, along),
            _ if self.is_rock(home) => Ground::Wall,
            // The party forms up on firm ground, and a pool leaves a ledge along its sides.
            _ => match self.role(home) {
                _ if home == self.state.place.at => Ground::Open,
                Role::Water => Ground::Water,
                Role::Lava => Ground::Lava,
                _ => Ground::Open,
            },
        }
    }

    /// Doors take the middle of their wall.
    fn wall_ground(&self, home: Square, side: Direction, along: i16) -> Ground {
        let inside = self.map().cell(home).and(self.map().cell(home.step(side))).is_some();
        match self.edge(Border::of(home, side)) {
            _ if !inside => Ground::Wall,
            Edge::Open => Ground::Open,
            Edge::Grate => Ground::Gap,
            _ if along != SCALE / 2 => Ground::Wall,
            Edge::Arch => Ground::Open,
            Edge::Door | Edge::Discovered => Ground::Door,
            Edge::Secret => Ground::SecretDoor,
            Edge::Wall | Edge::Locked | Edge::Trapped | Edge::Sealed => Ground::Wall,
        }
    }
}
