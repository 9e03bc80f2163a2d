//! Why the game will not do what was asked. Each reads as a sentence to the player.

use crate::rules::{self};

/// What a command ends with.
pub(crate) type Reply<T = ()> = Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Rules(#[from] rules::Refusal),
    #[error("That cannot be done now.")]
    NotNow,
    #[error("That costs {0} gold, which is more than you carry.")]
    TooDear(u32),
    #[error("You can carry no more than {0} gold.")]
    PurseFull(u32),
    #[error("The account holds only {0} gold.")]
    Overdrawn(u32),
    #[error("\"That is worth nothing to me.\"")]
    Worthless,
    #[error("{0} has no need of that.")]
    NoNeed(String),
    #[error("Only a mage can make use of that.")]
    NotAMage,
    #[error("{0} is not yet ready for a new spell level.")]
    NoSpellsDue(String),
    #[error("In a town, you may rest only at an inn.")]
    NoRestInTown,
    #[error("That works only in a dungeon or in camp.")]
    OnlyInDungeon,
    #[error("That has no effect outdoors.")]
    NotOutdoors,
    #[error("There is no lock here to open.")]
    NoLock,
    #[error("The way to an inn cannot be found from here.")]
    NoHaven,
    #[error("The Turning is too near to meddle with time.")]
    TooLate,
    #[error("Items cannot be traded in combat.")]
    TradeInCombat,
    #[error("{0} cannot carry more than {1} items.")]
    Overloaded(String, usize),
    #[error("There are no stairs here.")]
    NoExit,
    #[error("Something holds you where you are.")]
    HeldFast,
    #[error("The way down is sealed. It opens to the bell that lies beyond this floor's portal.")]
    NoPassport,
    #[error("The portal admits only a party with someone who is pious in their first alignment.")]
    Unworthy,
    #[error("That works only on the floors of a generated dungeon.")]
    NoFloors,
    #[error("There is no altar here.")]
    NoAltar,
    #[error("Only a high altar, up in the town, is fit for that.")]
    NoHighAltar,
    #[error("The gods want a corpse, or the amulet.")]
    NoSacrifice,
    #[error("There is no fountain here.")]
    NoFountain,
    #[error("Anointing takes water, and something else to pour it on.")]
    NotWater,
    #[error("This is a shop. Things here are bought, sold or stolen.")]
    InShop,
    #[error("{0} is failing, and rest would only make it worse.")]
    Failing(String),
    #[error("{0} is not here.")]
    PetAway(String),
    #[error("No one has any plain food, or a fresh and harmless corpse.")]
    NoFodder,
    #[error("No one has a leash to spare.")]
    NoLeash,
    #[error("No one can cast a spell that would help {0}.")]
    NoCure(String),
    #[error("That takes a shop with its wares on the floor, and some that are not cursed.")]
    NothingToPilfer,
    #[error("{0} steals only when trusty, and off the leash.")]
    NoThief(String),
    #[error("The shopkeepers as far down as this have heard about {0}.")]
    KnownThief(String),
}
