//! What a battle tells of each thing that happens.

use std::sync::Arc;

use super::FighterId;
use crate::rules::Square;
use crate::rules::magic::{Outcome, Power};

/// One swing or arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blow {
    Miss,
    Hit,
    Critical,
    /// The weapon is of a kind that cannot harm the target.
    Futile,
}

#[derive(Clone, Debug)]
pub(crate) enum Report {
    Moved {
        who: FighterId,
        to: Square,
    },
    Attacked {
        who: FighterId,
        whom: FighterId,
        shooting: bool,
        backstab: bool,
        blows: Vec<Blow>,
    },
    /// A power flies to `to`, and bursts over `squares`.
    Invoked {
        who: FighterId,
        power: Arc<Power>,
        to: Square,
        squares: Vec<Square>,
    },
    /// A spell or arrow stops at this wall.
    Wasted {
        who: FighterId,
        wall: Square,
    },
    Turning {
        who: FighterId,
        whom: FighterId,
    },
    Affected {
        whom: FighterId,
        outcomes: Vec<Outcome>,
    },
    Revealed {
        whom: FighterId,
        quarry: Option<FighterId>,
    },
    Identified(FighterId),
    Cowered(FighterId),
    Fled(FighterId),
    Caught(FighterId),
}
