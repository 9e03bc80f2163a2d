//! Enlarges the party's surroundings into a battlefield.
//!
//! Five squares of the map fit across it. Each becomes three by three, with a line for its walls.

use crate::game::atlas::Site;
use crate::game::world::{Border, Clutter, Edge, FIELD_SCALE, Footing, Locale, Role, Setting};
use crate::rules::combat::{FIELD_SIZE, Field, Ground};
use crate::rules::{Direction, Rng, Square};

const SQUARES_TO_CENTRE: i16 = 2;

/// The square of the map that a square of the battlefield enlarges.
pub(crate) fn beneath(party: Square, square: Square) -> Square {
    let offset = |along: i16| along.div_euclid(FIELD_SCALE) - SQUARES_TO_CENTRE;
    party.moved(offset(square.x), offset(square.y))
}

pub(crate) fn survey(site: Site, rng: &mut Rng) -> Field {
    let mut field = if site.map.setting == Setting::Outdoors {
        Field::from_fn(|square| open_ground(site, rng, square))
    } else {
        Field::from_fn(|square| built_ground(site, square))
    };
    for clutter in locale(site).into_iter().flat_map(|locale| site.world.clutter_of(locale)) {
        strew(&mut field, rng, clutter);
    }
    field
}

/// The kind of place that the party is in.
pub(crate) fn locale(site: Site) -> Option<Locale> {
    let wild = site.terrain(site.place.at).map(|terrain| Locale::Wild(terrain.field_ground));
    wild.or_else(|| site.style(site.place.at).map(Locale::Built))
}

/// It leaves the party's own squares clear. What cannot be walked on has room all round it, so
/// that no way is ever closed.
fn strew(field: &mut Field, rng: &mut Rng, clutter: &Clutter) {
    let margin = i16::from(!clutter.ground.is_passable());
    for square in Square::board(FIELD_SIZE).filter(|it| it.range_to(Field::CENTRE) > 1) {
        let has_room = square.surroundings(margin).all(|it| field.ground(it) == Some(Ground::Open));
        if has_room && rng.percent(clutter.percent) {
            field.set(square, clutter.ground);
        }
    }
}

fn open_ground(site: Site, rng: &mut Rng, square: Square) -> Ground {
    let terrain = site.terrain(beneath(site.place.at, square));
    match terrain.map(|terrain| (terrain.footing, terrain.clutter)) {
        _ if square.range_to(Field::CENTRE) <= SQUARES_TO_CENTRE => Ground::Open,
        None | Some((Footing::Water, _)) => Ground::Gap,
        Some((_, clutter)) if rng.percent(clutter) => Ground::Wall,
        Some(_) => Ground::Open,
    }
}

fn built_ground(site: Site, square: Square) -> Ground {
    let home = beneath(site.place.at, square);
    let side = |square, side| site.edge(Border::of(square, side));
    match (square.x % FIELD_SCALE, square.y % FIELD_SCALE) {
        (0, 0) => {
            let meeting = [
                side(home, Direction::North),
                side(home, Direction::West),
                side(home.step(Direction::West), Direction::North),
                side(home.step(Direction::North), Direction::West),
            ];
            let is_clear = !site.is_rock(home) && meeting == [Edge::Open; 4];
            if is_clear { Ground::Open } else { Ground::Wall }
        }
        (0, along) => wall_ground(site, home, Direction::West, along),
        (along, 0) => wall_ground(site, home, Direction::North, along),
        _ if site.is_rock(home) => Ground::Wall,
        // The party forms up on firm ground, and a pool leaves a ledge along its sides.
        _ => match site.role(home) {
            _ if home == site.place.at => Ground::Open,
            Role::Water => Ground::Water,
            Role::Lava => Ground::Lava,
            _ => Ground::Open,
        },
    }
}

/// Doors take the middle of their wall.
fn wall_ground(site: Site, home: Square, side: Direction, along: i16) -> Ground {
    let is_inside = site.map.cell(home).and(site.map.cell(home.step(side))).is_some();
    match site.edge(Border::of(home, side)) {
        _ if !is_inside => Ground::Wall,
        Edge::Open => Ground::Open,
        Edge::Grate => Ground::Gap,
        _ if along != FIELD_SCALE / 2 => Ground::Wall,
        Edge::Arch => Ground::Open,
        Edge::Door | Edge::Discovered => Ground::Door,
        Edge::Secret => Ground::SecretDoor,
        Edge::Wall | Edge::Locked | Edge::Trapped | Edge::Sealed => Ground::Wall,
    }
}
