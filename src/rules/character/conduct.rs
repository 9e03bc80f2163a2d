//! What the gods make of what a character does.

use crate::rules::magic::Outcome;
use crate::rules::{
    Abilities, Alignment, Creature, Faith, Monster, Office, Race, Rules, Standing, Traits,
};

/// How a creature stood with the party before any blow was struck.
/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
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
const MASTER_KILLING: i32 = 2;
const BEST_FOR_KILLING: i32 = 8;
/// A priest counts gifts in steps of this much gold for each level of the giver.
pub(crate) const TITHE: u32 = 200;

/// Moves a character's record as the conduct deserves.
pub(crate) fn judge(creature: &mut Creature, rules: &Rules, conduct: Conduct) -> Option<Outcome> {
    let change = record_change(creature, rules, creature.faith?, conduct);
    creature.faith.as_mut()?.adjust_record(change)
}

/// Whether it would cost the creature anything with its god.
pub(crate) fn is_sin(creature: &Creature, rules: &Rules, conduct: Conduct) -> bool {
    creature.faith.is_some_and(|faith| record_change(creature, rules, faith, conduct) < 0)
}

fn record_change(creature: &Creature, rules: &Rules, faith: Faith, conduct: Conduct) -> i32 {
    let code = |ability| i32::from(creature.has_ability(rules, ability));
    let [lawful, chaotic] =
        [Alignment::Lawful, Alignment::Chaotic].map(|side| i32::from(faith.side == side));
    let roguery = code(Abilities::THIEVERY) - lawful;
    match conduct {
        Conduct::Donation { priest, gold } => donation_change(creature, faith, priest, gold),
        Conduct::Angering(monster) => match monster.office {
            Some(Office::Priest) if monster.side == Some(faith.side) => -5,
            Some(Office::Priest) => 2,
            _ => code(Abilities::THIEVERY) - 1,
        },
        Conduct::Killing(monster, attitude) => {
            killing_change(creature, rules, faith, monster, attitude)
        }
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
        Conduct::Sacrifice(level) => 1 + i32::from(level > creature.level),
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

fn donation_change(creature: &Creature, faith: Faith, priest: Option<Alignment>, gold: u32) -> i32 {
    let (tithe, is_own) = (TITHE * u32::from(creature.level), priest == Some(faith.side));
    match gold / tithe {
        _ if gold == 0 && is_own => -1,
        1 if is_own && faith.record < -5 => 1,
        3.. if faith.standing() == Standing::Strayed => -faith.record,
        _ if gold > 3 * tithe => 2,
        _ => 0,
    }
}

fn killing_change(
    creature: &Creature,
    rules: &Rules,
    faith: Faith,
    monster: &Monster,
    attitude: Attitude,
) -> i32 {
    match (monster.office, attitude) {
        (Some(Office::Leader), _) => LEADER_KILLING,
        (Some(Office::Guardian), _) => GUARDIAN_KILLING,
        (Some(Office::Nemesis), _) => NEMESIS_KILLING,
        (Some(Office::Priest), _) if monster.side == Some(faith.side) => -2,
        (Some(Office::Priest), _) => 2,
        (_, Attitude::Tame) => -15,
        (_, Attitude::Peaceful) if creature.has_ability(rules, Abilities::THIEVERY) => 0,
        (_, Attitude::Peaceful) => -5,
        (_, Attitude::Hostile) if monster.traits.contains(Traits::UNIQUE) => MASTER_KILLING,
        // Killing is expected of anyone. It mends a record, but makes no one devout.
        (_, Attitude::Hostile) => {
            i32::from(faith.record < BEST_FOR_KILLING && !monster.is_beneath(creature.level))
        }
    }
}
