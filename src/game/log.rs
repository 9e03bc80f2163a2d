//! What the game tells the screens.

use strum::{Display, VariantArray};

use crate::rules::magic::Element;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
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
            Element::Force | Element::Mana | Element::Gravity => Self::Spell,
            Element::Fire => Self::SpellFire,
            Element::Ice => Self::SpellIce,
            Element::Shock | Element::Chaos => Self::SpellShock,
            Element::Acid | Element::Curse | Element::Poison | Element::Dark | Element::Nether => {
                Self::SpellCurse
            }
            Element::Holy | Element::Light => Self::SpellHoly,
            Element::Heal => Self::SpellHeal,
            Element::Ward => Self::SpellWard,
            Element::Stone => Self::Arrow,
            Element::Sound | Element::Shards => Self::Explosion,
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
    /// Magic has added to the map, which should be shown.
    Charted,
    /// A recall is begun above the floor that it would come back to, which may be reset.
    Recalling,
}

/// The events that no screen has taken yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log(Vec<Event>);

impl Log {
    pub fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    /// Adds an event unless the like is waiting already, and tells whether it did.
    pub fn push_once(&mut self, event: Event) -> bool {
        let is_new = !self.0.contains(&event);
        self.0.extend(is_new.then_some(event));
        is_new
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.0)
    }
}
