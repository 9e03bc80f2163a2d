//! Enchantments that last for part of a battle.

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Charm {
    Armored,
    Shielded,
    /// By Sanctuary.
    Sheltered,
    Strong,
    /// Its strength is the movement that it brings a creature up to.
    Swift,
    Hasted,
    Dextrous,
    Invisible,
    BreathProof,
    Invincible,
    Afraid,
    Clumsy,
    Weakened,
    Slowed,
    /// Its strength is how many times its bearer's movement is halved.
    Sluggish,
    /// Paralysis ends with it.
    Held,
}

impl Charm {
    pub fn is_harmful(self) -> bool {
        matches!(
            self,
            Self::Afraid
                | Self::Clumsy
                | Self::Weakened
                | Self::Slowed
                | Self::Sluggish
                | Self::Held
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expiry {
    /// Turns of its bearer.
    Rounds(i32),
    /// Blows aimed at its bearer.
    Hits(i32),
    EndOfBattle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Active {
    charm: Charm,
    strength: i32,
    expiry: Expiry,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Charms(Vec<Active>);

impl Charms {
    /// Casting a charm again renews it, and does not add to it.
    pub fn add(&mut self, charm: Charm, strength: i32, expiry: Expiry) {
        self.remove(charm);
        self.0.push(Active { charm, strength, expiry });
    }

    pub fn remove(&mut self, charm: Charm) {
        self.0.retain(|active| active.charm != charm);
    }

    pub fn iter(&self) -> impl Iterator<Item = Charm> {
        self.0.iter().map(|active| active.charm)
    }

    pub fn has(&self, charm: Charm) -> bool {
        self.iter().any(|active| active == charm)
    }

    /// 0 for a charm that is not active.
    pub fn strength(&self, charm: Charm) -> i32 {
        self.0.iter().find(|active| active.charm == charm).map_or(0, |active| active.strength)
    }

    /// Counts off a round, and gives the charms that end.
    pub fn count_round(&mut self) -> Vec<Charm> {
        self.count_down(|expiry| if let Expiry::Rounds(left) = expiry { Some(left) } else { None })
    }

    /// Counts off a blow, and gives the charms that end.
    pub fn count_hit(&mut self) -> Vec<Charm> {
        self.count_down(|expiry| if let Expiry::Hits(left) = expiry { Some(left) } else { None })
    }

    fn count_down(&mut self, counter: fn(&mut Expiry) -> Option<&mut i32>) -> Vec<Charm> {
        let spent = |active: &mut Active| {
            counter(&mut active.expiry).is_some_and(|left| {
                *left -= 1;
                *left <= 0
            })
        };
        self.0.extract_if(.., spent).map(|active| active.charm).collect()
    }
}
