//! What a battle tells of each thing that happens.

use std::sync::Arc;

use super::{Aura, FighterId};
use crate::rules::magic::{Outcome, Power, WorldEffect};
use crate::rules::{Id, ItemKind, Monster, Square};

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

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// An arena has put it somewhere else.
    Shifted {
        who: FighterId,
        to: Square,
    },
    /// It has been summoned or copied.
    Arrived(FighterId),
    /// An aura is about to do its harm.
    Swept(Aura),
    Changed(FieldChange),
    Staggered(FighterId),
    /// What an arena has to say.
    Told(String),
    /// These squares are about to be struck.
    Warned(Vec<Square>),
    /// A power of the arena's own bursts over some squares.
    Erupted {
        power: Arc<Power>,
        squares: Vec<Square>,
    },
}

/// Something that has happened to the field itself. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum FieldChange {
    #[strum(to_string = "The ground holds.")]
    GroundHeld,
    #[strum(to_string = "The ground heaves, and rock comes down.")]
    Quaked,
    #[strum(to_string = "There is a searing blast of light.")]
    Destroyed,
    #[strum(to_string = "The wall turns to mud.")]
    WallDug,
    #[strum(to_string = "Any doors nearby fall to dust.")]
    DoorsDestroyed,
    #[strum(to_string = "A glyph shines underfoot.")]
    GlyphMade,
    #[strum(to_string = "A glyph is broken!")]
    GlyphBroken,
    #[strum(to_string = "The flames swallow the ice.")]
    IceQuenched,
}

/// Something done in a battle that reaches beyond it, for the game to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consequence {
    /// An item of this kind has shown what it does.
    Used(Id<ItemKind>),
    /// With the turns that it lasts, if its power says.
    Worked(WorldEffect, Option<i32>),
    /// The rest of this monster's family is to go from the floor.
    Banished(Id<Monster>),
    /// The party has learnt this monster's figures.
    Identified(Id<Monster>),
}

/// What the screens and the game have yet to collect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Log {
    pub reports: Vec<Report>,
    pub consequences: Vec<Consequence>,
}

impl Log {
    pub fn report(&mut self, report: Report) {
        self.reports.push(report);
    }

    /// Reports nothing if there are no outcomes.
    pub fn report_outcomes(
        &mut self,
        whom: FighterId,
        outcomes: impl IntoIterator<Item = Outcome>,
    ) {
        let outcomes = Vec::from_iter(outcomes);
        if !outcomes.is_empty() {
            self.report(Report::Affected { whom, outcomes });
        }
    }

    pub fn leave_for_game(&mut self, consequence: Consequence) {
        self.consequences.push(consequence);
    }
}
