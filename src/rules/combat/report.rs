//! What a battle tells of each thing that happens.

use std::sync::Arc;

use super::{Aura, FighterId};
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
    /// Aimed at where the target is not.
    Astray,
    /// Turned by a glyph, or by protection from evil.
    Repelled,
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
    /// It is somewhere else, without having walked there.
    Displaced {
        who: FighterId,
        to: Square,
    },
    /// It has been summoned or copied.
    Arrived(FighterId),
    /// An aura is about to do its harm.
    Swept(Aura),
    /// Something has happened to the field itself.
    Changed(&'static str),
    Staggered(FighterId),
}
