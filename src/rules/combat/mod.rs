//! Tactical combat.
//!
//! A [`Battle`] is plain data: a field, a roster of fighters and their order of turns, each with
//! its own methods. A [`Setup`] begins one, or in an arena a [`Muster`].
//! Whoever's turn it is gives an [`Order`], chosen by the
//! player or by the [`ai`]; [`obey`] carries it out, and the battle keeps [`Report`]s of it.

// What a battle is made of.
mod aura;
mod battle;
mod body;
mod field;
mod fighter;
mod order;
pub(crate) mod plot;
mod report;
mod roster;
mod stage;
mod turn_order;

// Questions about a battle, which change nothing.
mod action;
pub(crate) mod ai;
mod blast;
mod coverage;
mod matchup;
pub(crate) mod odds;
pub(crate) mod sight;
mod walker;
mod walks;
mod warning;

// Rules that change it.
mod attack;
mod command;
mod conduct;
mod cues;
mod effects;
mod hazards;
mod invoke;
mod movement;
mod muster;
mod outcomes;
mod relocation;
mod setup;
mod terrain;
mod turn;

pub(crate) use action::{AimedAction, is_landing};
pub(crate) use aura::Aura;
pub(crate) use battle::{Battle, Footing, Referee, Verdict};
pub(crate) use blast::Blast;
pub(crate) use body::Body;
pub(crate) use command::obey;
pub(crate) use coverage::Coverage;
pub(crate) use field::{FIELD_SIZE, Field, Ground};
pub(crate) use fighter::{Ally, Fighter, FighterId, Part, Side};
pub(crate) use movement::breaks_glyph;
pub(crate) use muster::{Muster, Start, Troop};
pub(crate) use order::{ACTION_COST, Aim, Order, STEP_COST};
pub(crate) use relocation::FIGHTER_LIMIT;
pub(crate) use report::{Blow, Consequence, Log, Report};
pub(crate) use roster::Roster;
pub(crate) use setup::{Approach, FORMATION_SIZE, Setup};
pub(crate) use stage::{Stage, Warning};
pub(crate) use terrain::{QUAKE_CHANCE, RUIN_CHANCE};
pub(crate) use turn::TRIPPING_ODDS;
pub(crate) use turn_order::TurnOrder;
pub(crate) use walker::Walker;
