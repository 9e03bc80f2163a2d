//! Alignment: sides, the record, and the conduct that moves it.

use strum::{Display, VariantArray};

use super::magic::Outcome;
use super::{Abilities, Creature, Monster, Office, Race, Rules, Traits};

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

/// How a creature stood with the party before any blow was struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Attitude {
    #[default]
    Hostile,
    Peaceful,
    Tame,
}

/// The rows of the rulebook's table. Where a row turns on a side, it is the priest's or altar's.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Conduct<'a> {
    Donation {
        priest: Option<Alignment>,
        gold: u32,
    },
    Angering(&'a Monster),
    Killing(&'a Monster, Attitude),
    /// Striking one that cannot move or is asleep.
    StrikingHelpless,
    StrikingFugitive,
    StrikingPeaceful,
    /// Healing the tame or the peaceful.
    Mercy,
    /// Changing places with a pet so that it is left in flames.
    EndangeringPet,
    Banishing(&'a Monster),
    Seduced,
    Gluttony,
    Cannibalism,
    ForeignPrayer,
    PleasingPrayer,
    /// Of a creature of this level, to one's own god or so as to convert an altar.
    Sacrifice(u8),
    ForeignUnicorn,
    OwnRaceSacrifice,
    RejectedSacrifice,
    RightOffering,
    WrongOffering,
    FalseOffering,
    Theft,
    DiggingInShop,
    Pacifying,
    RefusingDamages,
}

/// The rulebook's "lots".
const LEADER_KILLING: i32 = -100;
const GUARDIAN_KILLING: i32 = -12;
const NEMESIS_KILLING: i32 = 25;
/// A priest counts gifts in steps of this much gold for each level of the giver.
pub(crate) const TITHE: u32 = 200;

impl Creature {
    pub fn faith(&self) -> Option<Faith> {
        self.vocation.as_ref().map(|vocation| vocation.faith)
    }

    pub fn side(&self, rules: &Rules) -> Option<Alignment> {
        self.faith().map(|faith| faith.side).or_else(|| self.monster(rules)?.side)
    }

    /// Moves the record as the conduct deserves.
    pub fn answer_for(&mut self, rules: &Rules, conduct: Conduct) -> Option<Outcome> {
        let change = self.desert(rules, self.faith()?, conduct);
        let record = &mut self.vocation.as_mut()?.faith.record;
        *record = (*record + change).clamp(-Faith::RECORD_LIMIT, Faith::RECORD_LIMIT);
        (change != 0).then_some(Outcome::Judged(change))
    }

    /// The record starts afresh under the new god.
    pub fn convert(&mut self, side: Alignment) -> Option<Outcome> {
        let faith = &mut self.vocation.as_mut()?.faith;
        *faith = Faith { first_side: faith.first_side, ..Faith::new(side) };
        Some(Outcome::Converted(side))
    }

    fn desert(&self, rules: &Rules, faith: Faith, conduct: Conduct) -> i32 {
        let code = |ability| i32::from(self.has_ability(rules, ability));
        let [lawful, chaotic] =
            [Alignment::Lawful, Alignment::Chaotic].map(|side| i32::from(faith.side == side));
        let roguery = code(Abilities::THIEVERY) - lawful;
        match conduct {
            Conduct::Donation { priest, gold } => self.alms(faith, priest, gold),
            Conduct::Angering(monster) => match monster.office {
                Some(Office::Priest) if monster.side == Some(faith.side) => -5,
                Some(Office::Priest) => 2,
                _ => -1,
            },
            Conduct::Killing(monster, attitude) => self.killing(rules, faith, monster, attitude),
            Conduct::StrikingHelpless | Conduct::Gluttony | Conduct::DiggingInShop => {
                -code(Abilities::CHIVALRY)
            }
            Conduct::StrikingFugitive => -code(Abilities::CHIVALRY | Abilities::BUSHIDO),
            Conduct::StrikingPeaceful => -code(Abilities::BUSHIDO),
            Conduct::Mercy => code(Abilities::MERCY),
            Conduct::EndangeringPet => -5,
            Conduct::Banishing(monster) if monster.race == Some(Race::Human) => chaotic - lawful,
            Conduct::Banishing(monster) if monster.traits.contains(Traits::HELLSPAWN) => {
                lawful - chaotic
            }
            Conduct::Banishing(_) => 0,
            Conduct::Seduced => chaotic,
            Conduct::Cannibalism => -2,
            Conduct::ForeignPrayer | Conduct::FalseOffering => -1,
            Conduct::PleasingPrayer => 1,
            Conduct::Sacrifice(level) => 1 + i32::from(level) / 10,
            Conduct::ForeignUnicorn => 5,
            Conduct::OwnRaceSacrifice if faith.side == Alignment::Chaotic => 5,
            Conduct::OwnRaceSacrifice | Conduct::RejectedSacrifice => -5,
            Conduct::RightOffering => 10,
            Conduct::WrongOffering => -99,
            Conduct::Theft => roguery - code(Abilities::CHIVALRY),
            Conduct::RefusingDamages => roguery,
            Conduct::Pacifying => -roguery,
        }
    }

    fn alms(&self, faith: Faith, priest: Option<Alignment>, gold: u32) -> i32 {
        let (tithe, is_own) = (TITHE * u32::from(self.level), priest == Some(faith.side));
        match gold / tithe {
            _ if gold == 0 && is_own => -1,
            1 if is_own && faith.record < -5 => 1,
            3.. if faith.standing() == Standing::Strayed => -faith.record,
            _ if gold > 3 * tithe => 2,
            _ => 0,
        }
    }

    fn killing(&self, rules: &Rules, faith: Faith, monster: &Monster, attitude: Attitude) -> i32 {
        match (monster.office, attitude) {
            (Some(Office::Leader), _) => LEADER_KILLING,
            (Some(Office::Guardian), _) => GUARDIAN_KILLING,
            (Some(Office::Nemesis), _) => NEMESIS_KILLING,
            (Some(Office::Priest), _) if monster.side == Some(faith.side) => -2,
            (Some(Office::Priest), _) => 2,
            (_, Attitude::Tame) => -15,
            (_, Attitude::Peaceful) if self.has_ability(rules, Abilities::THIEVERY) => 0,
            (_, Attitude::Peaceful) => -5,
            (_, Attitude::Hostile) => {
                1 + i32::from(monster.side.is_some_and(|it| it != faith.side))
            }
        }
    }
}
