//! Why the rules will not do what was asked. Each reads as a sentence to the player.

use super::{Attribute, Class, Race, Status};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0} is {status} and can do nothing.", status = .1.to_string().to_lowercase())]
    Helpless(String, Status),
    #[error("No {0} can be a {1}.")]
    BarredRace(Race, Class),
    #[error("That needs {0} of at least {1}.")]
    TooLow(Attribute, u8),
    #[error("{0} can go no higher.")]
    AtMaximum(Attribute),
    #[error("There are no stat points to spend.")]
    NoStatPoints,
    #[error("{0} needs {1} more experience points.")]
    Inexperienced(String, u32),
    #[error("{0} has nothing more to learn.")]
    FullyTrained(String),
    #[error("There is no such item.")]
    NoItem,
    #[error("That pack is full.")]
    PackFull,
    #[error("That is not something to wear or wield.")]
    NotGear,
    #[error("Unready the {0} first.")]
    InTheWay(String),
    #[error("There is no hand free for that.")]
    HandsFull,
    #[error("Clerics refuse weapons that shed blood.")]
    Sharp,
    #[error("You will need that: it stays with the party.")]
    QuestItem,
    #[error("Nothing happens.")]
    Useless,
    #[error("{0} knows no spells.")]
    NoSpells(String),
    #[error("{0} does not know that spell.")]
    UnknownSpell(String),
    #[error("That takes {0} magic points.")]
    NoMagic(i32),
    #[error("That works only in combat.")]
    OnlyInCombat,
    #[error("That cannot be done in combat.")]
    NotInCombat,
    #[error("The ether is gone: no spell can be cast.")]
    Dispelled,
    #[error("That takes {0} movement points.")]
    NoMovement(i32),
    #[error("The way is blocked.")]
    Blocked,
    #[error("That is the edge of the battlefield.")]
    Edge,
    #[error("Only from the edge of the battlefield can one flee.")]
    NotAtEdge,
    #[error("Out of range: it reaches {0} squares.")]
    OutOfRange(i32),
    #[error("There is no one there.")]
    NoTarget,
    #[error("Firing needs a bow and arrows, both readied.")]
    NoBow,
    #[error("Only a cleric can turn undead.")]
    NotACleric,
    #[error("No one else is left to wait for.")]
    LastToAct,
}
