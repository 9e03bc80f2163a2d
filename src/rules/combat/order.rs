//! What a fighter can be told to do on its turn.

use super::FighterId;
use crate::rules::magic::Source;
use crate::rules::{Direction, Square};

pub(crate) const STEP_COST: i32 = 2;
pub(crate) const ACTION_COST: i32 = 3;

/// An action that is pointed at a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fire,
    TurnUndead,
    Jump,
    Pray,
    Invoke(Source),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Steps, attacks a foe who is in the way, or changes places with someone helpless.
    Step(Direction),
    Walk(Vec<Direction>),
    /// Attacks a foe who is next to it. A great monster has several in each direction.
    Strike(FighterId),
    /// Makes the steps so far final.
    Stand,
    /// Takes back the steps since the turn began or the fighter last stood.
    Retrace,
    Act(Aim, Square),
    Delay,
    Flee,
    EndTurn,
}
