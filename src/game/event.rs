//! What the game tells the screens.

use strum::{Display, VariantArray};

use crate::rules::magic::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Plain,
    Story,
    Good,
    Bad,
    Clue,
}

/// Something that can be heard. Its spelling is the name of its effect in `sounds/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Noise {
    Step,
    StepOutdoors,
    Bump,
    Door,
    DoorLocked,
    Unlock,
    Bash,
    Secret,
    Stairs,
    Trap,
    Explosion,
    Chest,
    Coins,
    Item,
    Equip,
    Eat,
    Drink,
    Page,
    Select,
    Refuse,
    Encounter,
    Hit,
    Critical,
    Miss,
    Arrow,
    Spell,
    SpellFire,
    SpellIce,
    SpellShock,
    SpellHeal,
    SpellHoly,
    SpellCurse,
    SpellWard,
    Teleport,
    Breath,
    Death,
    Flee,
    LevelUp,
    Bell,
    Splash,
}

impl From<Element> for Noise {
    fn from(element: Element) -> Self {
        match element {
            Element::Force => Self::Spell,
            Element::Fire => Self::SpellFire,
            Element::Ice => Self::SpellIce,
            Element::Shock => Self::SpellShock,
            Element::Acid | Element::Curse => Self::SpellCurse,
            Element::Holy => Self::SpellHoly,
            Element::Heal => Self::SpellHeal,
            Element::Ward => Self::SpellWard,
            Element::Stone => Self::Arrow,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Told(Mood, String),
    Heard(Noise),
    /// The whole map is revealed for a moment.
    Vision,
    /// The party has taken a room, and should be shown its camp.
    Lodged,
}
