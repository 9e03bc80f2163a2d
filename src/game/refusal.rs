//! Why the game will not do what was asked. Each reads as a sentence to the player.

use crate::rules;
use crate::rules::Failing;
use crate::text::counted;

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
    #[error("The account can hold no more than {0} gold.")]
    BankFull(u32),
    #[error("That is sold out. The carter comes when you have reached floor {0}.")]
    SoldOut(u8),
    #[error("The priests can do nothing for {0}. {1}")]
    Incurable(String, &'static str),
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
    #[error("The way down is sealed. It opens to a bell from beyond this floor's portal.")]
    NoPassport,
    #[error(
        "The portal admits only a party with someone who is pious in their first alignment. \
        Piety is earned by conduct, and by sacrifice at an altar."
    )]
    Unworthy,
    #[error("The Amulet will not be carried that way. It must go up by the stairs that there are.")]
    Laden,
    #[error("That works only on the floors of a generated dungeon.")]
    NoFloors,
    #[error("There is no altar here.")]
    NoAltar,
    #[error("Only a high altar is fit for that.")]
    NoHighAltar,
    #[error("The gods want a corpse, or the amulet.")]
    NoSacrifice,
    #[error("There is no fountain here.")]
    NoFountain,
    #[error("Anointing takes a potion, and something else to pour it on.")]
    NotWater,
    #[error("This is a shop. Things here are bought, sold or stolen.")]
    InShop,
    #[error("{0} {1}, and there is no time to lose.")]
    Failing(String, Failing),
    #[error("{0} cannot stay in the {1}.")]
    Foundering(String, String),
    #[error("The tide is coming in, and this is its bed.")]
    RisingTide,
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
    #[error("{0} has wounded legs, and cannot kick.")]
    Lame(String),
    #[error("You cannot look after more than {0} pets.")]
    TooManyPets(usize),
    #[error("There is no water here.")]
    NoWater,
    #[error("There is no sink here.")]
    NoSink,
    #[error("There is no clear ground here to write on.")]
    NoClearGround,
    #[error("Something here will not make way for stairs.")]
    NoRoomForStairs,
    #[error("The shopkeeper has a bill to discuss first.")]
    Grudge,
    #[error("That cannot be poured on itself.")]
    OnItself,
    #[error("That would make no mark.")]
    NoStylus,
    #[error("That is too dull to cut stone.")]
    TooDull,
    #[error("Writing a scroll takes blank paper and a magic marker.")]
    NoStationery,
    #[error("That scroll takes {cost}, and the marker has {1}.", cost = counted(*.0, "charge"))]
    NoInk(u8, u8),
    #[error("Nothing is called that. Try again, as in: blessed +2 cloak of displacement.")]
    NoSuchThing,
    #[error("Which: {0}?")]
    Which(String),
    #[error("No wish will bring the {0}. Try something else.")]
    Unwishable(String),
    #[error("{0} is not made for riding.")]
    NoSteed(String),
    #[error("No one has a saddle to spare.")]
    NoSaddle,
    #[error("{0} has no saddle on.")]
    Bareback(String),
    #[error("{0} is in no state to ride.")]
    NoRider(String),
    #[error("The {0} has eyes for someone else.")]
    NotFavoured(String),
}
