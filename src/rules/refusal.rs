//! Why the rules will not do what was asked. Each reads as a sentence to the player.

use super::{Attribute, Class, Condition, Race, Status, Taint};
use crate::rules::magic::Mastery;
use crate::text::{agreeing, counted};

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
    #[error("{0} needs {points}.", points = counted(*.1, "more experience point"))]
    Inexperienced(String, u32),
    #[error("{0} has nothing more to learn.")]
    FullyTrained(String),
    #[error("There is no such item.")]
    NoItem,
    #[error("That pack is full.")]
    PackFull,
    #[error("That is not something to wear or wield.")]
    NotGear,
    #[error("No one knows what it would do.")]
    Unidentified,
    #[error("Unready the {0} first.")]
    InTheWay(String),
    #[error("The {0} has things in it that would not fit in the pack.")]
    NotEmpty(String),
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
    #[error("That takes {}.", counted(*.0, "magic point"))]
    NoMagic(i32),
    #[error("That works only in combat.")]
    OnlyInCombat,
    #[error("That cannot be done in combat.")]
    NotInCombat,
    #[error("The ether is gone: no spell can be cast.")]
    Dispelled,
    #[error("That takes {}.", counted(*.0, "movement point"))]
    NoMovement(i32),
    #[error("The way is blocked.")]
    Blocked,
    #[error("That is the edge of the battlefield.")]
    Edge,
    #[error("Only from the edge of the battlefield can one flee.")]
    NotAtEdge,
    #[error("Out of range: it reaches {}.", counted(*.0, "square"))]
    OutOfRange(i32),
    #[error("There is no one there.")]
    NoTarget,
    #[error("Firing needs a bow and arrows, or something to throw, readied.")]
    NoBow,
    #[error("Only the holy can turn undead.")]
    NotACleric,
    #[error("No one else is left to wait for.")]
    LastToAct,
    #[error("There is no foe to be seen.")]
    NoFoeInSight,
    #[error("There is no way to any foe from here.")]
    NoFoeInReach,
    #[error("{0} is {condition}, and cannot do that.", condition = .1.to_string().to_lowercase())]
    Hampered(String, Condition),
    #[error("The {0} {is}, and will not come off.", is = agreeing(.0, "is cursed"))]
    Stuck(String),
    #[error("It has no charges left.")]
    Spent,
    #[error("That will not work on this item.")]
    WrongItem,
    #[error("That is not food.")]
    Inedible,
    #[error("A sniff warns that it {0}. Try again to eat it anyway.")]
    Appraised(Taint),
    #[error("That takes a fuller stomach.")]
    TooHungry,
    #[error("{0} can learn no more spells yet.")]
    NoStudies(String),
    #[error("That spell cannot be learnt: it is {0}.")]
    Unlearnable(Mastery),
    #[error("That takes the book {0}, in the pack or underfoot.")]
    NoBook(String),
    #[error("It is too dark to read.")]
    TooDark,
    #[error("That takes a caster level of {0}.")]
    LowCasterLevel(u8),
    #[error("That takes {}.", counted(*.0, "experience point"))]
    NoExperience(u32),
    #[error("The ground here will not be changed.")]
    FixedGround,
    #[error("No word can be spoken in this silence.")]
    Silenced,
    #[error("That takes the gift of jumping, and sound legs.")]
    NoJump,
    #[error("A jump cannot end there.")]
    BadLanding,
    #[error("Only a potion is worth hurling.")]
    NoVapour,
}
