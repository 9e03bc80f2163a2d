//! Sets a battle up: the party in formation, its allies beside it, and monsters in clusters around.

use super::roster::Roster;
use super::walks::Walks;
use super::{Ally, Battle, Body, Field, Fighter, FighterId, Ground, Part, Referee, Side, turn};
use crate::rules::magic::Surroundings;
use crate::rules::{Attitude, Creature, Direction, Rng, Rules, Square, Status};

/// The places in the party's 3x3 formation, counted by rows from the front left.
pub(crate) const FORMATION_SIZE: u8 = 9;

const LEAST_RANGE: i16 = 3;
/// Monsters gather within this many steps if there is room, so that battle is soon joined.
const NEAR_STEPS: u16 = 8;
const CLUSTER_SIZE: usize = 5;

/// Where the monsters come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Approach {
    Any,
    /// Beyond the party's front rank, if there is room for them all.
    Ahead,
}

/// Everything that a battle starts from.
pub(crate) struct Setup {
    pub field: Field,
    /// Each member, and its place in the formation.
    pub party: Vec<(Creature, u8)>,
    /// [`Roster::allies`] tells how they fared.
    pub allies: Vec<Ally>,
    pub facing: Direction,
    pub monsters: Vec<Creature>,
    pub approach: Approach,
    pub surprised: Option<Side>,
    pub purse: u32,
    pub surroundings: Surroundings,
    /// The monsters', until now.
    pub attitude: Attitude,
}

impl Setup {
    pub fn begin(self, referee: &mut Referee) -> Battle {
        let Self { mut field, facing, monsters, surroundings, attitude, .. } = self;
        let mut fighters: Vec<_> = (self.party.into_iter())
            .map(|(creature, place)| {
                Fighter::new(creature, Side::Party, post(Field::CENTRE, place, facing), facing)
            })
            .collect();
        let mut room = Room::on(&field, &fighters, self.allies.len());
        if room.for_allies.len() < self.allies.len() || room.for_monsters.len() < monsters.len() {
            // Too cramped for everyone: the fight bursts into the open.
            field = Field::from_fn(|_| Ground::Open);
            room = Room::on(&field, &fighters, self.allies.len());
        }
        room.keep_indoors(&field, monsters.len());
        if self.approach == Approach::Ahead {
            room.keep_ahead(facing, monsters.len());
        }
        let allies = self.allies.into_iter().zip(room.for_allies);
        fighters.extend(allies.map(|(it, at)| ally(referee.rules, it, at, facing)));
        let places = cluster(&field, room.for_monsters, &monsters, referee.rng);
        fighters.extend(monsters.into_iter().zip(places).map(|(creature, at)| Fighter {
            attitude,
            ..Fighter::new(creature, Side::Monsters, at, at.bearing(Field::CENTRE))
        }));
        if surroundings.has_glyph {
            field.glyphs.extend(Field::CENTRE.surroundings(1));
        }
        let mut battle =
            Battle::new(field, Roster { fighters }, self.surprised, self.purse, surroundings);
        battle.roster.ids().for_each(|who| stretch(&mut battle, referee.rules, who));
        turn::find_next(&mut battle, referee);
        battle
    }
}

/// Gives a great monster its full size, if there is room for that near where it stands.
fn stretch(battle: &mut Battle, rules: &Rules, who: FighterId) {
    let fighter = &battle[who];
    let size = fighter.creature.monster(rules).map_or(1, |monster| monster.size);
    if size == 1 || fighter.side == Side::Party {
        return;
    }
    let is_apart =
        |body| battle.roster.members().all(|(_, it)| it.body().range_to(body) >= LEAST_RANGE);
    let body = Body { corner: fighter.at, size };
    let room = battle.room_for(body, Some(who)).map(|corner| body.moved_to(corner));
    if let Some(body) = room.filter(|&it| it.range_to(fighter.at) == 0 && is_apart(it)) {
        (battle[who].at, battle[who].size) = (body.corner, size);
    }
}

/// The square of a place in the formation.
pub(super) fn post(centre: Square, place: u8, facing: Direction) -> Square {
    centre.walk(facing, 1 - i16::from(place / 3)).walk(facing.right(), i16::from(place % 3) - 1)
}

pub(super) fn ally(
    rules: &Rules,
    Ally { kind, health }: Ally,
    at: Square,
    facing: Direction,
) -> Fighter {
    let mut creature = Creature::of_kind(rules, kind, health);
    if health.now <= 0 {
        creature.conditions.set_status(Status::Dead);
    }
    Fighter {
        attitude: Attitude::Tame,
        part: Part::Ally,
        ..Fighter::new(creature, Side::Party, at, facing)
    }
}

/// The squares where others may start, nearest to the centre first.
struct Room {
    for_allies: Vec<Square>,
    /// Each with the steps to it from the centre.
    for_monsters: Vec<(Square, u16)>,
}

impl Room {
    fn on(field: &Field, party: &[Fighter], allies: usize) -> Self {
        let walks = Walks::over(field, Field::CENTRE);
        let open =
            || walks.reached.iter().copied().filter(|&at| field.ground(at) == Some(Ground::Open));
        let members = || party.iter().map(|member| member.at);
        let for_allies: Vec<_> =
            open().filter(|&at| members().all(|taken| taken != at)).take(allies).collect();
        let is_clear = |at: &Square| {
            members().chain(for_allies.iter().copied()).all(|it| it.range_to(*at) >= LEAST_RANGE)
        };
        let for_monsters =
            open().filter(is_clear).filter_map(|at| Some((at, walks.steps(at)?))).collect();
        Self { for_allies, for_monsters }
    }

    /// Keeps the monsters on the party's side of any door, if so many fit there.
    fn keep_indoors(&mut self, field: &Field, monsters: usize) {
        let room = Walks::new(Field::CENTRE, |square| {
            matches!(field.ground(square), Some(Ground::Open | Ground::Rough)).then_some(1)
        });
        let is_inside = |(square, _): &(Square, u16)| room.steps(*square).is_some();
        if self.for_monsters.iter().filter(|place| is_inside(place)).count() >= monsters {
            self.for_monsters.retain(is_inside);
        }
    }

    /// Keeps the monsters beyond the party's front rank, if so many fit there.
    fn keep_ahead(&mut self, facing: Direction, monsters: usize) {
        let (front, beyond) = (Field::CENTRE.step(facing), Field::CENTRE.walk(facing, 2));
        let is_ahead =
            |(square, _): &(Square, u16)| square.steps_to(beyond) < square.steps_to(front);
        if self.for_monsters.iter().filter(|place| is_ahead(place)).count() >= monsters {
            self.for_monsters.retain(is_ahead);
        }
    }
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
        let around = Walks::over(field, seed);
        let free =
            around.reached.into_iter().filter(|square| room.iter().any(|(free, _)| free == square));
        places.extend(free.take(group.len()));
        room.retain(|(square, _)| !places.contains(square));
    }
    places
}
