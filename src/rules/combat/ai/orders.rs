//! What the player has told a member to do when the tactician plays it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StandingOrders {
    /// The tactician plays it even when the rest are played by hand.
    pub is_quick: bool,
    /// It uses no spell, power or item unless the player chooses it.
    pub spares_magic: bool,
}
