//! Digs a floor's rooms, and the corridors between them.

use std::collections::BTreeMap;

use crate::game::world::{Border, Edge};
use crate::rules::{Direction, Rng, Square, path};

/// The first rooms are large and have one way in, to suit a set piece.
pub(crate) const HALLS: usize = 2;
const ROOMS: usize = 8;
const PLACING_TRIES: usize = 300;
/// Corridors that are not needed, and so make a floor less like a tree.
const LOOPS: usize = 2;
/// What a corridor's digger sets against going each way.
const OLD_GROUND_COST: u32 = 1;
const ROCK_COST: u32 = 2;
const BEND_COST: u32 = 3;
const DOORWAYS: [(Edge, u16); 5] =
    [(Edge::Door, 50), (Edge::Arch, 30), (Edge::Open, 12), (Edge::Locked, 6), (Edge::Trapped, 2)];
/// No way that must be taken is hidden, so only loops have secret doors.
const LOOP_DOORWAYS: [(Edge, u16); 3] = [(Edge::Secret, 45), (Edge::Door, 35), (Edge::Arch, 20)];
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    corner: Square,
    width: i16,
    height: i16,
}

impl Room {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.corner.moved(x, y)))
    }

    pub fn middle(self) -> Square {
        self.corner.moved(self.width / 2, self.height / 2)
    }

    pub fn contains(self, square: Square) -> bool {
        (0..self.width).contains(&(square.x - self.corner.x))
            && (0..self.height).contains(&(square.y - self.corner.y))
    }

    /// With the rock round it, which keeps room for corridors.
    fn widened(self) -> Self {
        Self { corner: self.corner.moved(-1, -1), width: self.width + 2, height: self.height + 2 }
    }
}

pub(crate) struct Layout {
    size: i16,
    pub rooms: Vec<Room>,
    /// Every border that is not a wall.
    pub edges: BTreeMap<Border, Edge>,
}

impl Layout {
    pub fn dig(rng: &mut Rng, size: i16) -> Self {
        let mut layout = Self { size, rooms: Vec::new(), edges: BTreeMap::new() };
        for _ in 0..PLACING_TRIES {
            if layout.rooms.len() < ROOMS {
                layout.try_room(rng);
            }
        }
        let rooms = layout.rooms.clone();
        let (halls, chambers) = rooms.split_at(HALLS.min(rooms.len() - 1));
        let (mut joined, mut apart) = (vec![chambers[0]], chambers[1..].to_vec());
        while let Some((index, neighbour)) = closest(&apart, &joined) {
            let room = apart.swap_remove(index);
            layout.join(rng, room, neighbour, &DOORWAYS);
            joined.push(room);
        }
        for &hall in halls {
            if let Some((_, neighbour)) = closest(&[hall], chambers) {
                layout.join(rng, hall, neighbour, &DOORWAYS);
            }
        }
        for _ in 0..LOOPS {
            let [from, to] = [(); 2].map(|()| chambers[rng.below(chambers.len())]);
            layout.join(rng, from, to, &LOOP_DOORWAYS);
        }
        layout
    }

    fn try_room(&mut self, rng: &mut Rng) {
        let least = if self.rooms.len() < HALLS { 3 } else { 2 };
        let (width, height) = (least + rng.below(3) as i16, least + rng.below(2) as i16);
        let mut place = |length: i16| rng.below((self.size - length + 1) as usize) as i16;
        let room = Room { corner: Square::new(place(width), place(height)), width, height };
        if room.widened().squares().any(|square| self.room_at(square).is_some()) {
            return;
        }
        for square in room.squares() {
            let inward = Direction::ALL.into_iter().filter(|&way| room.contains(square.step(way)));
            self.edges.extend(inward.map(|way| (Border::of(square, way), Edge::Open)));
        }
        self.rooms.push(room);
    }

    fn room_at(&self, square: Square) -> Option<usize> {
        self.rooms.iter().position(|room| room.contains(square))
    }

    fn join(&mut self, rng: &mut Rng, from: Room, to: Room, doorways: &[(Edge, u16)]) {
        for (square, way) in self.tunnel(from, to) {
            let is_doorway = self.room_at(square) != self.room_at(square.step(way));
            let doorway = is_doorway.then(|| rng.weighted(doorways.iter().copied())).flatten();
            self.edges.entry(Border::of(square, way)).or_insert(doorway.unwrap_or(Edge::Open));
        }
    }

    /// The cheapest steps from the middle of one room into another, keeping out of the rest.
    fn tunnel(&self, from: Room, to: Room) -> Vec<(Square, Direction)> {
        let steps = |here @ (square, heading): (Square, Option<Direction>)| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let next = square.step(way);
                let is_barred =
                    self.room_at(next).is_some() && !from.contains(next) && !to.contains(next);
                let is_dug = self.edges.contains_key(&Border::of(square, way));
                let cost = if is_dug { OLD_GROUND_COST } else { ROCK_COST }
                    + if heading.is_none_or(|it| it == way) { 0 } else { BEND_COST };
                let step = path::Step { to: (next, Some(way)), cost, rank: here };
                (next.index(self.size).is_some() && !is_barred).then_some(step)
            })
        };
        let trail = path::cheapest((from.middle(), None), steps, |(square, _)| to.contains(square));
        let backwards = trail.into_iter().flatten().rev();
        backwards.filter_map(|(square, way)| Some((square, way?.reversed()))).collect()
    }
}

/// Which of `rooms` is nearest to any of the `others`, and to which.
fn closest(rooms: &[Room], others: &[Room]) -> Option<(usize, Room)> {
    let pairs = (0..rooms.len()).flat_map(|index| others.iter().map(move |&other| (index, other)));
    pairs.min_by_key(|&(index, other)| rooms[index].middle().steps_to(other.middle()))
}
