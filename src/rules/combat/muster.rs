//! Sets a battle up: the party in formation, and monsters in clusters around it.

use std::collections::{BTreeMap, VecDeque};

use super::field::Walks;
use super::{Battle, Field, Fighter, Ground, Referee, Side};
use crate::rules::magic::Surroundings;
use crate::rules::{Attitude, Creature, Direction, Rng, Square};

/// The places in the party's 3x3 formation, counted by rows from the front left.
pub(crate) const FORMATION_SIZE: u8 = 9;

const LEAST_RANGE: i16 = 3;
/// Monsters gather within this many steps if there is room, so that battle is soon joined.
const NEAR_STEPS: u16 = 8;
const CLUSTER_SIZE: usize = 5;

/// Where the monsters come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quarter {
    Any,
    /// Beyond the party's front rank, if there is room for them all.
    Ahead,
}

/// Everything that a battle starts from.
pub(crate) struct Muster {
    pub field: Field,
    /// Each member, and its place in the formation.
    pub party: Vec<(Creature, u8)>,
    pub facing: Direction,
    pub monsters: Vec<Creature>,
    pub quarter: Quarter,
    pub surprised: Option<Side>,
    pub purse: u32,
    pub surroundings: Surroundings,
    /// The monsters', until now.
    pub attitude: Attitude,
}

impl Muster {
    pub fn begin(self, referee: &mut Referee) -> Battle {
        let Self {
            mut field,
            party,
            facing,
            monsters,
            quarter,
            surprised,
            purse,
            surroundings,
            attitude,
        } = self;
        let post = |place: u8| {
            Field::CENTRE
                .walk(facing, 1 - i16::from(place / 3))
                .walk(facing.right(), i16::from(place % 3) - 1)
        };
        let mut fighters: Vec<_> = party
            .into_iter()
            .map(|(creature, place)| Fighter::new(creature, Side::Party, post(place), facing))
            .collect();
        let mut room = standing_room(&field, &fighters);
        if room.len() < monsters.len() {
            // Too cramped for everyone: the fight bursts into the open.
            field = Field::from_fn(|_| Ground::Open);
            room = standing_room(&field, &fighters);
        }
        if quarter == Quarter::Ahead {
            let (front, beyond) = (Field::CENTRE.step(facing), Field::CENTRE.walk(facing, 2));
            let is_ahead =
                |(square, _): &(Square, u16)| square.steps_to(beyond) < square.steps_to(front);
            if room.iter().filter(|place| is_ahead(place)).count() >= monsters.len() {
                room.retain(is_ahead);
            }
        }
        let places = cluster(&field, room, &monsters, referee.rng);
        let placed = monsters.into_iter().zip(places);
        fighters.extend(placed.map(|(creature, at)| Fighter {
            attitude,
            ..Fighter::new(creature, Side::Monsters, at, at.bearing(Field::CENTRE))
        }));
        let mut battle = Battle {
            field,
            fighters,
            round: 0,
            purse,
            queue: VecDeque::new(),
            glyphs: Field::CENTRE.surroundings(1).filter(|_| surroundings.has_glyph).collect(),
            surroundings,
            clouds: BTreeMap::new(),
            consequences: Vec::new(),
            footing: None,
            surprised,
            ether_returns: 0,
            last_bloodshed: 0,
            verdict: None,
            reports: Vec::new(),
        };
        battle.find_next_turn(referee);
        battle
    }
}

/// The squares where a monster may start, with the steps to each from the centre.
fn standing_room(field: &Field, party: &[Fighter]) -> Vec<(Square, u16)> {
    let walks = Walks::from(Field::CENTRE, |square| field.is_passable(square));
    let fit = |square: &&Square| {
        field.ground(**square) == Some(Ground::Open)
            && party.iter().all(|member| member.at.range_to(**square) >= LEAST_RANGE)
    };
    walks
        .reached
        .iter()
        .filter(fit)
        .filter_map(|&square| Some((square, walks.steps(square)?)))
        .collect()
}

fn cluster(
    field: &Field,
    mut room: Vec<(Square, u16)>,
    monsters: &[Creature],
    rng: &mut Rng,
) -> Vec<Square> {
    let mut places = Vec::new();
    for group in
        monsters.chunk_by(|a, b| a.kind == b.kind).flat_map(|kind| kind.chunks(CLUSTER_SIZE))
    {
        let near = room.iter().take_while(|(_, steps)| *steps <= NEAR_STEPS).count().max(1);
        let Some(&(seed, _)) = room.get(rng.below(near)) else { break };
        let around = Walks::from(seed, |square| field.is_passable(square));
        let free =
            around.reached.into_iter().filter(|square| room.iter().any(|(free, _)| free == square));
        places.extend(free.take(group.len()));
        room.retain(|(square, _)| !places.contains(square));
    }
    places
}
