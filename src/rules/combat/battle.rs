//! The state of a battle.

use std::ops::{Index, IndexMut};

use super::report::Log;
use super::roster::Roster;
use super::turn_order::TurnOrder;
use super::{Body, Consequence, FIELD_SIZE, Field, Fighter, FighterId, Report, Side, Stage};
use crate::rules::magic::Surroundings;
use crate::rules::{Direction, Rng, Rules, Square};

/// How a battle ended.
/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Verdict {
    Victory,
    Escape,
    Defeat,
}

/// What every step of a battle consults.
pub(crate) struct Referee<'a> {
    pub rules: &'a Rules,
    pub rng: &'a mut Rng,
}

/// How things stood when the active fighter began to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Footing {
    /// Everyone's, since it may drag others aside.
    pub places: Vec<Square>,
    pub facing: Direction,
    pub points: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Battle {
    pub field: Field,
    pub roster: Roster,
    /// The party's gold, which thieves can take.
    pub purse: u32,
    pub surroundings: Surroundings,
    pub turns: TurnOrder,
    pub footing: Option<Footing>,
    /// No spell can be cast before this round.
    pub ether_returns: u32,
    /// The last round in which anyone was hurt.
    pub last_bloodshed: u32,
    pub verdict: Option<Verdict>,
    /// In an arena, how far its plot has got.
    pub stage: Option<Stage>,
    pub log: Log,
}

impl Battle {
    /// A battle before its first round.
    pub(super) fn new(
        field: Field,
        roster: Roster,
        surprised: Option<Side>,
        purse: u32,
        surroundings: Surroundings,
    ) -> Self {
        Self {
            field,
            roster,
            purse,
            surroundings,
            turns: TurnOrder::new(surprised),
            footing: None,
            ether_returns: 0,
            last_bloodshed: 0,
            verdict: None,
            stage: None,
            log: Log::default(),
        }
    }

    /// Whose turn it is. Once the battle is over, whose turn it last was.
    pub fn active(&self) -> FighterId {
        self.turns.current().unwrap_or_default()
    }

    /// The fighter who is [`Battle::active`].
    pub fn actor(&self) -> &Fighter {
        &self[self.active()]
    }

    pub fn round(&self) -> u32 {
        self.turns.round()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn is_dispelled(&self) -> bool {
        self.round() < self.ether_returns
    }

    /// Rounds since anyone was hurt.
    pub fn quiet_rounds(&self) -> u32 {
        self.round() - self.last_bloodshed
    }

    pub(super) fn is_vacant(&self, square: Square) -> bool {
        self.field.is_passable(square) && self.roster.occupant(square).is_none()
    }

    /// The place for a body that is nearest to where it is now, or to where `mover` is to go.
    pub(super) fn room_for(&self, body: Body, mover: Option<FighterId>) -> Option<Square> {
        let fits = |body: Body| {
            body.squares().all(|square| self.field.is_passable(square))
                && self.roster.under(body).all(|id| Some(id) == mover)
        };
        let places = Square::board(FIELD_SIZE).filter(|&at| fits(body.moved_to(at)));
        places.min_by_key(|at| at.steps_to(body.corner))
    }

    /// Whether the ground is proof against earthquakes and the like.
    pub(super) fn is_ground_fixed(&self) -> bool {
        self.surroundings.depth == 0 || self.stage.is_some()
    }

    /// What has happened since this was last called.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.log.reports)
    }

    pub fn take_consequences(&mut self) -> Vec<Consequence> {
        std::mem::take(&mut self.log.consequences)
    }
}

impl Index<FighterId> for Battle {
    type Output = Fighter;

    fn index(&self, id: FighterId) -> &Fighter {
        &self.roster[id]
    }
}

impl IndexMut<FighterId> for Battle {
    fn index_mut(&mut self, id: FighterId) -> &mut Fighter {
        &mut self.roster[id]
    }
}
