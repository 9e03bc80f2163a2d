//! Alignment: a character's side, and standing with its god.

use strum::{Display, VariantArray};

use crate::rules::magic::Outcome;
use crate::rules::{Creature, CurseState, ItemTraits, Rng, Rules};

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, enum_map::Enum, Display, VariantArray)]
pub(crate) enum Alignment {
    Lawful,
    #[default]
    Neutral,
    Chaotic,
}

impl Alignment {
    /// The title of one whom its god has crowned.
    pub fn champion(self) -> &'static str {
        match self {
            Self::Lawful => "the Hand of the Law",
            Self::Neutral => "the Keeper of the Scales",
            Self::Chaotic => "the Spark in the Thatch",
        }
    }

    /// The neutral may go either way.
    fn opposite(self, rng: &mut Rng) -> Self {
        match self {
            Self::Lawful => Self::Chaotic,
            Self::Neutral if rng.one_in(2) => Self::Chaotic,
            Self::Neutral | Self::Chaotic => Self::Lawful,
        }
    }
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
    /// It has had a prayer heard, and has made no sacrifice since.
    pub is_in_debt: bool,
    /// Its god has made it a champion.
    pub is_crowned: bool,
    /// The side that it goes back to, while something that it wears has turned it.
    pub side_beneath: Option<Alignment>,
}

impl Faith {
    /// How far a record can go either way.
    pub const RECORD_LIMIT: i32 = 200;
    const FIRST_PATIENCE: u16 = 300;

    pub fn new(side: Alignment) -> Self {
        Self {
            side,
            first_side: side,
            record: 0,
            patience: Self::FIRST_PATIENCE,
            anger: 0,
            is_in_debt: false,
            is_crowned: false,
            side_beneath: None,
        }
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

    /// The points of Luck that its sins cost it.
    pub fn ill_luck(self) -> i8 {
        const SINS_PER_POINT: i32 = 2;
        const WORST: i32 = 10;
        ((SINS_PER_POINT - 1 - self.record) / SINS_PER_POINT).clamp(0, WORST) as i8
    }

    pub fn is_out_of_favour(self) -> bool {
        self.anger > 0 || self.record < 0
    }
}

/// Turns a creature that has put on something contrary, which then clings, and turns it back once
/// that is off. Either way its record starts afresh.
pub(crate) fn refit(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Option<Outcome> {
    let faith = creature.faith.as_mut()?;
    let worn =
        creature.pack.items_mut().find(|it| it.readied && it.is(rules, ItemTraits::CONTRARY));
    (faith.side, faith.side_beneath) = match (worn, faith.side_beneath) {
        (Some(helm), None) => {
            if !helm.curse.is_cursed() {
                helm.curse = CurseState::Cursed;
            }
            (faith.side.opposite(rng), Some(faith.side))
        }
        (None, Some(beneath)) => (beneath, None),
        (Some(_), Some(_)) | (None, None) => return None,
    };
    faith.record = 0;
    Some(Outcome::Converted(faith.side))
}
