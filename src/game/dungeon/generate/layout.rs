//! Makes a sketch into a floor: finds room for its halls, and joins everything up.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;

use super::kinds::{Recipe, SIDE, WHOLE_FLOOR};
use super::sketch::{Doorways, Room, Sketch, Use, between};
use crate::game::world::{Border, Edge, FloorKind, Role};
use crate::rules::{Direction, Rng, Square, path};

const PLACING_TRIES: usize = 60;
/// What a corridor's digger sets against going each way.
const OLD_GROUND_COST: u32 = 1;
const ROCK_COST: u32 = 2;
const BEND_COST: u32 = 3;
/// So that a cell opens on a passage if it can, and not on the next cell.
const CELL_COST: u32 = 30;
/// No way that must be taken is hidden, so only loops have secret doors.
const SECRET_CHANCE: i32 = 35;

/// Squares of one zone, all in one piece.
type Piece = Vec<Square>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hall {
    Walled,
    /// It can be seen into through bars.
    Barred,
}

pub(super) struct Layout {
    /// One for each set piece, in the order asked for.
    pub halls: Vec<Room>,
    /// The rest of the floor, but for its corridors and pools.
    pub pieces: Vec<(Use, Piece)>,
    pub pools: BTreeSet<Square>,
    pub pool: Role,
    /// Every border that is not a wall.
    pub edges: BTreeMap<Border, Edge>,
}

impl Layout {
    pub fn dig(rng: &mut Rng, kind: FloorKind, halls: &[Hall]) -> Self {
        let Recipe { sketch: draw, doorways, loops, pool } = Recipe::of(kind);
        let mut sketch = Sketch::default();
        draw(&mut sketch, rng);
        let turns = rng.below(4);
        let mut sketch =
            sketch.moved(|at| (0..turns).fold(at, |at, _| Square::new(SIDE - 1 - at.y, at.x)));
        let rooms: Vec<_> = halls.iter().map(|_| add_hall(&mut sketch, rng)).collect();
        let mut digger =
            Digger { rng, sketch, doorways, edges: BTreeMap::new(), joined: BTreeSet::new() };

        let pieces = digger.join_all();
        for _ in 0..loops {
            let index = digger.rng.below(pieces.len());
            digger.add_loop(&pieces[index].1);
        }
        for (&room, &hall) in rooms.iter().zip(halls) {
            digger.join_hall(room, hall);
        }
        for (_, cell) in pieces.iter().filter(|(purpose, _)| *purpose == Use::Cell) {
            digger.bar(cell);
        }
        let pools = digger.open_pools();
        Self { halls: rooms, pieces, pools, pool, edges: digger.edges }
    }
}

/// Puts a hall where it spoils least of the sketch, and touches no other.
fn add_hall(sketch: &mut Sketch, rng: &mut Rng) -> Room {
    let spoilt = |room: &Room| {
        let is_used = |it: &Square| sketch.zones.contains_key(it) || sketch.pools.contains(it);
        let meets_hall = room.widened().squares().any(|it| sketch.purpose(it) == Some(Use::Hall));
        (meets_hall, room.squares().filter(is_used).count())
    };
    let mut place = || {
        let (width, height) = (between(rng, 3, 4), between(rng, 3, 4));
        WHOLE_FLOOR.any_part(rng, width, height)
    };
    let first = place();
    let hall = (0..PLACING_TRIES).map(|_| place()).min_by_key(spoilt).unwrap_or(first);
    sketch.paint(Use::Hall, hall.squares());
    hall
}

struct Digger<'a> {
    rng: &'a mut Rng,
    sketch: Sketch,
    doorways: Doorways,
    edges: BTreeMap<Border, Edge>,
    /// All that can be walked to so far, but for the halls.
    joined: BTreeSet<Square>,
}

impl Digger<'_> {
    /// The largest first. A hall may have cut a zone in two.
    fn pieces(&self) -> Vec<(Use, Piece)> {
        let (zones, mut pieces) = (&self.sketch.zones, Vec::new());
        let mut left = zones.clone();
        while let Some((first, zone)) = left.pop_first() {
            let is_alike = move |_, next| zones.get(&next) == Some(&zone);
            let piece: Piece = bfs_reach(first, |square| square.neighbours(is_alike)).collect();
            piece.iter().for_each(|square| _ = left.remove(square));
            pieces.extend((zone.purpose != Use::Hall).then_some((zone.purpose, piece)));
        }
        pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.len()));
        pieces
    }

    /// Joins each piece to those before it, once there is a way, and gives those that it has.
    fn join_all(&mut self) -> Vec<(Use, Piece)> {
        let (mut apart, mut joined) = (self.pieces(), Vec::new());
        while let Some(index) = apart.iter().position(|(_, piece)| self.join(piece)) {
            self.open(&apart[index].1);
            self.joined.extend(&apart[index].1);
            joined.push(apart.remove(index));
        }
        joined
    }

    /// Tells whether there was a way. The first piece needs none.
    fn join(&mut self, piece: &[Square]) -> bool {
        let way = self.tunnel(piece, |square| self.joined.contains(&square));
        way.map(|way| self.carve(&way, None)).is_some() || self.joined.is_empty()
    }

    fn open(&mut self, piece: &[Square]) {
        for &square in piece {
            let inward =
                Direction::ALL.into_iter().filter(|&way| piece.contains(&square.step(way)));
            self.edges.extend(inward.map(|way| (Border::of(square, way), Edge::Open)));
        }
    }

    /// Digs from a piece to the nearest part of the floor that is a long way round.
    fn add_loop(&mut self, piece: &[Square]) {
        const NEAR: usize = 14;
        let edges = &self.edges;
        let onward = |&square: &Square| {
            square.neighbours(move |way, _| edges.contains_key(&Border::of(square, way)))
        };
        let start = piece[self.rng.below(piece.len())];
        let mut near = BTreeSet::from([start]);
        (0..NEAR).for_each(|_| near.extend(Vec::from_iter(near.iter().flat_map(onward))));
        let is_far = |square| self.joined.contains(&square) && !near.contains(&square);
        if let Some(way) = self.tunnel(&[start], is_far) {
            let is_built = self.doorways.iter().any(|&(edge, _)| edge != Edge::Open);
            let is_secret = is_built && self.rng.percent(SECRET_CHANCE);
            self.carve(&way, is_secret.then_some(Edge::Secret));
        }
    }

    /// One that is barred gets a porch beside its door, from which to look in.
    fn join_hall(&mut self, hall: Room, kind: Hall) {
        let squares: Piece = hall.squares().collect();
        self.open(&squares);
        let Some(way) = self.tunnel(&squares, |square| self.joined.contains(&square)) else {
            return;
        };
        self.carve(&way, None);
        if let Some(&porch) =
            way.iter().find(|&&it| !hall.contains(it)).filter(|_| kind == Hall::Barred)
        {
            let is_spare = |_, it| {
                WHOLE_FLOOR.contains(it)
                    && hall.widened().contains(it)
                    && self.sketch.purpose(it).is_none()
            };
            for side in Vec::from_iter(porch.neighbours(is_spare)) {
                self.edges.entry(Border::of(porch, porch.bearing(side))).or_insert(Edge::Open);
                self.joined.insert(side);
            }
            self.bar(&squares);
        }
    }

    /// Puts bars in the walls between some squares and whatever lies outside but cells.
    fn bar(&mut self, squares: &[Square]) {
        for (square, way) in squares.iter().flat_map(|&it| Direction::ALL.map(|way| (it, way))) {
            let beyond = square.step(way);
            if self.joined.contains(&beyond) && self.sketch.purpose(beyond) != Some(Use::Cell) {
                self.edges.entry(Border::of(square, way)).or_insert(Edge::Grate);
            }
        }
    }

    /// The cheapest squares from a piece to a goal, through no zone but those two.
    fn tunnel(&self, piece: &[Square], is_goal: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
        let (start, is_goal) = (piece[piece.len() / 2], &is_goal);
        let own = self.sketch.zones.get(&start);
        let steps = |here @ (square, heading): (Square, Option<Direction>)| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let (next, is_dug) =
                    (square.step(way), self.edges.contains_key(&Border::of(square, way)));
                let zone = self.sketch.zones.get(&next);
                let is_inside = piece.contains(&next) && piece.contains(&square);
                let is_free =
                    is_inside || is_goal(next) || (zone.is_none() && WHOLE_FLOOR.contains(next));
                let is_other_cell = zone != own && self.sketch.purpose(next) == Some(Use::Cell);
                let cost = if is_dug || is_inside { OLD_GROUND_COST } else { ROCK_COST }
                    + BEND_COST * u32::from(heading.is_some_and(|it| it != way))
                    + CELL_COST * u32::from(is_other_cell);
                is_free.then_some(path::Step { to: (next, Some(way)), cost, rank: here })
            })
        };
        let trail = path::cheapest((start, None), steps, |(square, _)| is_goal(square))?;
        Some(trail.into_iter().map(|(square, _)| square).collect())
    }

    /// Opens a way, with a doorway wherever it enters or leaves a room: this one, or else any.
    fn carve(&mut self, way: &[Square], doorway: Option<Edge>) {
        for pair in way.windows(2) {
            let [from, to] = [pair[0], pair[1]]
                .map(|it| self.sketch.zones.get(&it).filter(|it| it.purpose != Use::Passage));
            let edge = if from == to {
                Edge::Open
            } else {
                doorway
                    .or_else(|| self.rng.weighted(self.doorways.iter().copied()))
                    .unwrap_or_default()
            };
            self.edges.entry(Border::of(pair[0], pair[0].bearing(pair[1]))).or_insert(edge);
        }
        self.joined.extend(way.iter().filter(|it| !self.sketch.zones.contains_key(it)));
    }

    /// Takes down the walls round the pools that have a shore, and gives their squares.
    fn open_pools(&mut self) -> BTreeSet<Square> {
        let is_wet = |_, it| self.sketch.pools.contains(&it) && !self.joined.contains(&it);
        let shores = self.joined.iter().flat_map(|it| it.neighbours(is_wet));
        let mut pools = BTreeSet::new();
        for shore in shores {
            if !pools.contains(&shore) {
                pools.extend(bfs_reach(shore, |square| square.neighbours(is_wet)));
            }
        }
        let is_open = |it| pools.contains(&it) || self.joined.contains(&it);
        for &square in &self.sketch.pools {
            let ways = Direction::ALL
                .into_iter()
                .filter(|&way| is_open(square) && is_open(square.step(way)));
            self.edges.extend(ways.map(|way| (Border::of(square, way), Edge::Open)));
        }
        pools
    }
}
