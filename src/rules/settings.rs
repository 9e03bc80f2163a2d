//! The rules that a game chooses between, as its `rules/settings.txt` gives them.
//!
//! Each default is the manual's rule.

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub recovery: Recovery,
    pub advancement: Advancement,
    pub dropped: Dropped,
    pub turns: Turns,
    pub sight: Sight,
    pub remedies: Remedies,
    pub tamed: Tamed,
    pub shops: Shops,
    pub spoils: Bounty,
}

/// How hit points and magic points come back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Recovery {
    /// By the hour in camp, and a magic point for each so many steps.
    #[default]
    Hourly,
    /// A little on every turn, and twice as much at rest.
    EachTurn,
}

/// How experience becomes levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Advancement {
    /// For a fee, at a training hall.
    #[default]
    Training,
    /// At once. Levels also go when experience does.
    Automatic,
}

/// What becomes of things that no one carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Dropped {
    /// They are gone for good. Finds that fit no pack wait in the party's bundle.
    #[default]
    Lost,
    /// They lie where they fell, and so does what the slain leave.
    OnGround,
}

/// What takes a turn outside combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Turns {
    /// Only steps and searches.
    #[default]
    Uncounted,
    /// Spells, meals and prayers as well. The count is shown.
    Counted,
}

/// How far the party trusts what it has only seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Sight {
    /// A walk keeps to what it has trodden, where it can.
    #[default]
    Trodden,
    /// A walk takes any way that it has seen, and it knows its towns.
    ByLight,
}

/// What a temple's price for lifting a status is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Remedies {
    #[default]
    Flat,
    PerLevel,
}

/// How long a monster stays that the party has tamed or summoned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Tamed {
    #[default]
    OneBattle,
    /// It becomes a pet.
    ForGood,
}

/// What a town's shops have, and what they pay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Shops {
    #[default]
    Endless,
    /// They sell out between deliveries, and pay for an item's kind and not for its enchantment.
    Limited,
}

/// Which monsters leave gold and items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Bounty {
    #[default]
    All,
    /// Not those that are far beneath the party.
    Worthy,
}
