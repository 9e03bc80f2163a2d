//! Sets a battle up in an arena, where everyone has a place.

use super::{
    Ally, Battle, Body, Field, Fighter, FighterId, Part, Referee, Roster, Side, Stage, setup, turn,
};
use crate::rules::magic::Surroundings;
use crate::rules::{Attitude, Creature, Direction, Id, Monster, Square, Traits};

/// Where the members begin.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    /// In their formation, round this square.
    Formed(Square),
    /// One on each, in marching order.
    Apart(Vec<Square>),
}

impl Start {
    /// The square of the member who is `index` in the order, and has `place` in the formation.
    pub fn post(&self, index: usize, place: u8, facing: Direction) -> Square {
        match self {
            Self::Formed(centre) => setup::post(*centre, place, facing),
            Self::Apart(squares) => squares[index % squares.len()],
        }
    }
}

/// A monster, and where it is to stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Troop {
    pub side: Side,
    pub kind: Id<Monster>,
    pub at: Square,
}

impl Troop {
    /// Puts it as near to its square as there is room, facing the other side.
    pub(super) fn join(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        part: Part,
    ) -> Option<FighterId> {
        let Self { side, kind, at } = self;
        let Monster { size, traits, .. } = referee.rules.monsters[kind];
        let body = Body { corner: at, size };
        let body = body.moved_to(battle.room_for(body, None)?);
        let others = battle.roster.standing(side.other()).map(|(_, it)| it.body());
        let facing = others.min_by_key(|&it| body.steps_to(it)).map(|it| body.bearing(it));
        let creature = Creature::spawn(referee.rules, referee.rng, kind);
        let is_thing = traits.contains(Traits::INERT);
        let facing = facing.filter(|_| !is_thing).unwrap_or(Direction::South);
        Some(battle.roster.add(Fighter {
            size,
            part: if is_thing { Part::Thing } else { part },
            attitude: if side == Side::Party { Attitude::Tame } else { Attitude::Hostile },
            ..Fighter::new(creature, side, body.corner, facing)
        }))
    }
}

/// Everything that a battle in an arena starts from.
pub(crate) struct Muster<'a> {
    pub field: Field,
    /// Each member, and its place in the formation.
    pub party: Vec<(Creature, u8)>,
    pub allies: Vec<Ally>,
    pub start: &'a Start,
    pub facing: Direction,
    pub troops: Vec<Troop>,
    pub stage: Stage,
    pub purse: u32,
    pub surroundings: Surroundings,
}

impl Muster<'_> {
    pub fn begin(self, referee: &mut Referee) -> Battle {
        let Self { field, start, facing, purse, surroundings, .. } = self;
        let members = self.party.into_iter().enumerate().map(|(index, (creature, place))| {
            Fighter::new(creature, Side::Party, start.post(index, place, facing), facing)
        });
        let mut battle =
            Battle::new(field, Roster { fighters: members.collect() }, None, purse, surroundings);
        for ally in self.allies {
            let beside = battle.room_for(battle[FighterId(0)].body(), None);
            battle
                .roster
                .fighters
                .extend(beside.map(|at| setup::ally(referee.rules, ally, at, facing)));
        }
        for troop in self.troops {
            let part = if troop.side == Side::Party { Part::Extra } else { Part::Principal };
            troop.join(&mut battle, referee, part);
        }
        battle.stage = Some(self.stage);
        turn::find_next(&mut battle, referee);
        battle
    }
}
