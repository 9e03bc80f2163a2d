//! The kinds of floor. Each only sketches its zones, and says how they are to be joined.

use std::collections::BTreeSet;

use super::sketch::{Doorways, Room, Sketch, Use, between};
use crate::game::world::{Edge, FloorKind, Role};
use crate::rules::{Direction, Rng, Square};

/// The squares along each side of a floor.
pub(super) const SIDE: i16 = 20;
pub(super) const WHOLE_FLOOR: Room = Room::new(0, 0, SIDE, SIDE);
const PLACING_TRIES: usize = 200;

const MIXED_DOORS: Doorways =
    &[(Edge::Door, 50), (Edge::Arch, 30), (Edge::Open, 12), (Edge::Locked, 6), (Edge::Trapped, 2)];
const STOUT_DOORS: Doorways = &[(Edge::Door, 82), (Edge::Locked, 14), (Edge::Trapped, 4)];
const GRAND_DOORS: Doorways = &[(Edge::Door, 2), (Edge::Arch, 3)];
const ARCHES: Doorways = &[(Edge::Arch, 1)];
const NO_DOORS: Doorways = &[(Edge::Open, 1)];

pub(super) struct Recipe {
    pub sketch: fn(&mut Sketch, &mut Rng),
    pub doorways: Doorways,
    /// Ways that are not needed, and so make a floor less like a tree.
    pub loops: usize,
    /// What its pools are of.
    pub pool: Role,
}

impl Recipe {
    pub fn of(kind: FloorKind) -> Self {
        let new = |sketch, doorways, loops| Self { sketch, doorways, loops, pool: Role::Water };
        match kind {
            FloorKind::Rooms => new(rooms, MIXED_DOORS, 2),
            FloorKind::Cells => new(cells, STOUT_DOORS, 1),
            FloorKind::Maze => new(maze, ARCHES, 3),
            FloorKind::Caves => new(caves, NO_DOORS, 2),
            FloorKind::Flooded => new(flooded, NO_DOORS, 2),
            FloorKind::Palace => new(palace, GRAND_DOORS, 6),
            FloorKind::Kilns => new(kilns, ARCHES, 3),
            FloorKind::Fortress => new(fortress, STOUT_DOORS, 2),
            FloorKind::Chasm => Self { pool: Role::Lava, ..new(chasm, NO_DOORS, 3) },
            FloorKind::Nave => new(nave, GRAND_DOORS, 0),
        }
    }
}

/// Chambers that do not touch, up to so many squares wide, anywhere in an area.
fn strew_rooms(sketch: &mut Sketch, rng: &mut Rng, area: Room, count: usize, widest: i16) {
    let mut left = count;
    for _ in 0..PLACING_TRIES {
        let (width, height) = (between(rng, 2, widest), between(rng, 2, 3));
        let room = area.any_part(rng, width, height);
        if left > 0 && sketch.has_space_for(room) {
            sketch.paint(Use::Chamber, room.squares());
            left -= 1;
        }
    }
}

fn rooms(sketch: &mut Sketch, rng: &mut Rng) {
    strew_rooms(sketch, rng, WHOLE_FLOOR, 7, 5);
}

/// Two wings of cells across a spine, with a guardroom at an end of each.
fn cells(sketch: &mut Sketch, rng: &mut Rng) {
    let (north, south) = (between(rng, 3, 5), between(rng, 14, 16));
    let mut corridors =
        Vec::from_iter(Room::new(2 * between(rng, 3, 6), north, 1, south - north).squares());
    for (y, guardroom) in [(north, 1), (south, 16)] {
        corridors.extend(Room::new(4, y, 12, 1).squares());
        sketch.paint(Use::Chamber, Room::new(guardroom, y - 1, 3, 3).squares());
        for (x, y) in (4..16).step_by(2).flat_map(|x| [(x, y - 2), (x, y + 1)]) {
            let cell = Room::new(x, y, 2, 2);
            if rng.percent(70) && cell.squares().all(|it| !corridors.contains(&it)) {
                sketch.paint(Use::Cell, cell.squares());
            }
        }
    }
    sketch.paint(Use::Passage, corridors);
}

/// Passages that wander between every other square, with a chamber in each quarter.
fn maze(sketch: &mut Sketch, rng: &mut Rng) {
    let area = Room::new(3, 3, 13, 13);
    let (mut dug, mut trail) = (BTreeSet::from([area.middle()]), vec![area.middle()]);
    while let Some(&at) = trail.last() {
        let is_new =
            |way: &Direction| area.contains(at.walk(*way, 2)) && !dug.contains(&at.walk(*way, 2));
        match rng.pick(&Vec::from_iter(Direction::ALL.into_iter().filter(is_new))) {
            Some(&way) => {
                dug.extend([at.step(way), at.walk(way, 2)]);
                trail.push(at.walk(way, 2));
            }
            None => _ = trail.pop(),
        }
    }
    sketch.paint(Use::Passage, dug);
    for (x, y) in [(1, 1), (11, 1), (1, 11), (11, 11)] {
        let mut shift = || 2 * between(rng, 0, 2);
        sketch.paint(Use::Chamber, Room::new(x + shift(), y + shift(), 3, 3).squares());
    }
}

/// Hollows that have each spread at random from a point.
fn caves(sketch: &mut Sketch, rng: &mut Rng) {
    const HOLLOW_SQUARES: usize = 24;
    let mut dug = Vec::new();
    for (x, y) in [(2, 2), (13, 2), (8, 8), (2, 13), (13, 13)] {
        let mut hollow = vec![Room::new(x, y, 5, 5).any_part(rng, 1, 1).middle()];
        while hollow.len() < HOLLOW_SQUARES {
            let next = hollow[rng.below(hollow.len())].step(Direction::North.turned(rng.below(4)));
            hollow.extend((WHOLE_FLOOR.contains(next) && !hollow.contains(&next)).then_some(next));
        }
        dug.append(&mut hollow);
    }
    sketch.paint(Use::Chamber, dug);
}

/// One great pool, with islands.
fn flooded(sketch: &mut Sketch, rng: &mut Rng) {
    let lake = WHOLE_FLOOR.any_part(rng, 16, 14);
    sketch.pools.extend(lake.squares());
    strew_rooms(sketch, rng, lake, 8, 4);
}

/// Suites of rooms, wall to wall, the same on both sides of a gallery.
fn palace(sketch: &mut Sketch, rng: &mut Rng) {
    let mut y = 4;
    while y < 15 {
        let (inner, outer, height) = (between(rng, 2, 3), between(rng, 2, 3), between(rng, 2, 4));
        let suite = [
            Room::new(9 - inner, y, inner, height),
            Room::new(9 - inner - outer, y, outer, height),
        ];
        for room in &suite[..1 + rng.below(2)] {
            sketch.paint(Use::Chamber, room.squares());
            sketch.paint(Use::Chamber, room.squares().map(|it| Square::new(SIDE - 1 - it.x, it.y)));
        }
        y += height;
    }
    sketch.paint(Use::Passage, Room::new(9, 4, 2, y - 4).squares());
    sketch.paint(Use::Chamber, Room::new(7, 1, 6, 3).squares());
}

/// Round chambers in rows.
fn kilns(sketch: &mut Sketch, rng: &mut Rng) {
    let mut centres =
        Vec::from_iter(Square::board(3).map(|it| Square::new(3 + 6 * it.x, 3 + 6 * it.y)));
    rng.shuffle(&mut centres);
    for &centre in &centres[..7] {
        let reach = between(rng, 2, 3);
        sketch
            .paint(Use::Chamber, centre.surroundings(2).filter(|it| it.steps_to(centre) <= reach));
    }
}

/// A wall-walk between four towers, round a keep and its wards.
fn fortress(sketch: &mut Sketch, rng: &mut Rng) {
    let bailey = Room::new(4, 4, 12, 12);
    sketch.paint(Use::Passage, bailey.widened().squares().filter(|&it| !bailey.contains(it)));
    for (x, y) in [(2, 2), (15, 2), (2, 15), (15, 15)] {
        sketch.paint(Use::Chamber, Room::new(x, y, 3, 3).squares());
    }
    sketch.paint(Use::Chamber, Room::new(8, 8, 4, 4).squares());
    let mut wards = [
        Room::new(8, 6, 4, 2),
        Room::new(8, 12, 4, 2),
        Room::new(6, 8, 2, 4),
        Room::new(12, 8, 2, 4),
    ];
    rng.shuffle(&mut wards);
    wards[1..].iter().for_each(|ward| sketch.paint(Use::Cell, ward.squares()));
}

/// A river that winds from one side of the floor to the other, between ledges.
fn chasm(sketch: &mut Sketch, rng: &mut Rng) {
    const WIDTH: i16 = 3;
    let mut x = between(rng, 6, 11);
    for top in (0..SIDE).step_by(5) {
        let (mut west, mut east) = (Vec::new(), Vec::new());
        for y in top..top + 5 {
            x = (x + between(rng, -1, 1)).clamp(4, SIDE - 4 - WIDTH);
            sketch.pools.extend(Room::new(x, y, WIDTH, 1).squares());
            let depth = if y == top + 4 { 0 } else { between(rng, 2, 4) };
            west.extend(Room::new(x - depth, y, depth, 1).squares());
            east.extend(Room::new(x + WIDTH, y, depth, 1).squares());
        }
        sketch.paint(Use::Chamber, west);
        sketch.paint(Use::Chamber, east);
    }
}

/// One great room with rows of pillars.
fn nave(sketch: &mut Sketch, rng: &mut Rng) {
    let (width, pitch) = (between(rng, 5, 6), between(rng, 2, 3));
    let is_pillar = |it: &Square| (it.x - 9).abs() % 3 == 2 && it.y % pitch == 1;
    let aisles = Room::new(9 - width, 2, 2 * width + 1, 14).squares().filter(|it| !is_pillar(it));
    sketch.paint(Use::Chamber, aisles.chain(Room::new(7, 16, 5, 2).squares()));
}
