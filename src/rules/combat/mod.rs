//! Tactical combat.
//!
//! A battle is a queue of turns. Whoever's turn it is gives an [`Order`], chosen by the player
//! or by [`Battle::choose_orders`], and the battle answers with [`Report`]s.

mod aim;
mod appraisal;
mod area;
mod attack;
mod aura;
mod conduct;
mod field;
mod fighter;
mod flight;
mod harm;
mod invoke;
mod matchup;
mod muster;
mod orders;
mod repertoire;
mod report;
mod sight;
mod tactics;
mod terrain;
mod turns;
pub(crate) mod whereabouts;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(crate) use aura::Aura;
pub(crate) use field::{FIELD_SIZE, Field, Ground};
pub(crate) use fighter::{Fighter, FighterId, Side};
pub(crate) use muster::{FORMATION_SIZE, Muster, Quarter};
pub(crate) use orders::{ACTION_COST, Aim, Order, STEP_COST};
pub(crate) use report::{Blow, Report};
pub(crate) use terrain::{QUAKE_CHANCE, RUIN_CHANCE, breaks_glyph};
pub(crate) use turns::TRIPPING_ODDS;

use super::{Direction, Id, ItemKind, Monster, Rng, Rules, Square};
use crate::rules::magic::{Surroundings, WorldEffect};

/// Something done in a battle that reaches beyond it, for the game to carry out.
#[derive(Clone, Debug)]
pub(crate) enum Consequence {
    /// An item of this kind has shown what it does.
    Used(Id<ItemKind>),
    /// With the turns that it lasts, if its power says.
    Worked(WorldEffect, Option<i32>),
    /// The rest of this monster's family is to go from the floor.
    Banished(Id<Monster>),
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug)]
struct Footing {
    /// Everyone's, since it may drag others aside.
    places: Vec<Square>,
    facing: Direction,
    points: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    pub field: Field,
    /// The party first, in its own order.
    pub fighters: Vec<Fighter>,
    pub round: u32,
    /// The party's gold, which thieves can take.
    pub purse: u32,
    pub surroundings: Surroundings,
    /// Burning clouds, and the rounds that each has left.
    pub clouds: BTreeMap<Square, u8>,
    pub glyphs: BTreeSet<Square>,
    /// Who has still to act this round. The first is acting now.
    queue: VecDeque<FighterId>,
    footing: Option<Footing>,
    /// The side that loses the first round.
    surprised: Option<Side>,
    /// No spell can be cast before this round.
    ether_returns: u32,
    /// The last round in which anyone was hurt.
    last_bloodshed: u32,
    verdict: Option<Verdict>,
    reports: Vec<Report>,
    consequences: Vec<Consequence>,
}

impl Battle {
    /// Whose turn it is. Once the battle is over, whose turn it last was.
    pub fn active(&self) -> FighterId {
        self.queue.front().copied().unwrap_or_default()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn is_dispelled(&self) -> bool {
        self.round < self.ether_returns
    }

    /// Rounds since anyone was hurt.
    pub fn quiet_rounds(&self) -> u32 {
        self.round - self.last_bloodshed
    }

    /// What has happened since this was last called.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    pub fn take_consequences(&mut self) -> Vec<Consequence> {
        std::mem::take(&mut self.consequences)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.fighters.iter().enumerate().map(|(index, fighter)| (FighterId(index), fighter))
    }

    /// Those on the field: the standing, and fallen adventurers.
    pub fn present(&self) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.iter().filter(|(_, fighter)| fighter.is_present())
    }

    pub fn standing(&self, side: Side) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.iter().filter(move |(_, fighter)| fighter.side == side && fighter.is_standing())
    }

    pub fn occupant(&self, square: Square) -> Option<FighterId> {
        self.present().find(|(_, fighter)| fighter.at == square).map(|(id, _)| id)
    }
}
