//! Alignment: a character's side, and standing with its god.

use strum::{Display, VariantArray};

use crate::rules::magic::Outcome;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, enum_map::Enum, Display, VariantArray)]
pub(crate) enum Alignment {
    Lawful,
    #[default]
    Neutral,
    Chaotic,
}

/// The rulebook's ten descriptions of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Standing {
    Transgressed,
    Sinned,
    Strayed,
    Nominal,
    Halting,
    Aligned,
    Strident,
    Fervent,
    Devout,
    Pious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Faith {
    pub side: Alignment,
    pub first_side: Alignment,
    pub record: i32,
    /// Turns until the god will gladly hear another prayer.
    pub patience: u16,
    pub anger: u8,
}

impl Faith {
    /// How far a record can go either way.
    pub const RECORD_LIMIT: i32 = 200;
    const FIRST_PATIENCE: u16 = 300;

    pub fn new(side: Alignment) -> Self {
        Self { side, first_side: side, record: 0, patience: Self::FIRST_PATIENCE, anger: 0 }
    }

    pub fn adjust_record(&mut self, change: i32) -> Option<Outcome> {
        self.record = (self.record + change).clamp(-Self::RECORD_LIMIT, Self::RECORD_LIMIT);
        (change != 0).then_some(Outcome::Judged(change))
    }

    /// The record starts afresh under the new god.
    pub fn convert(&mut self, side: Alignment) -> Outcome {
        *self = Self { first_side: self.first_side, ..Self::new(side) };
        Outcome::Converted(side)
    }

    pub fn count_turn(&mut self) {
        self.patience = self.patience.saturating_sub(1);
    }

    pub fn standing(self) -> Standing {
        match self.record {
            20.. => Standing::Pious,
            14.. => Standing::Devout,
            9.. => Standing::Fervent,
            4.. => Standing::Strident,
            3 => Standing::Aligned,
            1.. => Standing::Halting,
            0 => Standing::Nominal,
            -3.. => Standing::Strayed,
            -8.. => Standing::Sinned,
            _ => Standing::Transgressed,
        }
    }

    /// What the quest's leader asks.
    pub fn is_worthy(self) -> bool {
        self.standing() == Standing::Pious && self.side == self.first_side
    }

    pub fn is_out_of_favour(self) -> bool {
        self.anger > 0 || self.record < 0
    }
}
