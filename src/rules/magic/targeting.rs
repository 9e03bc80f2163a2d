//! When a power can be used, how far and whom it reaches, and how long it lasts.

use std::fmt;

use strum::{Display, VariantArray};

use super::Formula;
use crate::rules::Square;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum When {
    #[default]
    Combat,
    /// In dungeons, and in camp.
    Dungeon,
    /// Anywhere outside combat.
    Town,
    Any,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Range {
    #[default]
    Touch,
    Squares(Formula),
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    /// The target, and those of its side nearest to it, up to this many in all.
    Targets(u8),
    /// A square this many squares across, which may be aimed at the ground.
    Square(u8),
    /// The user's whole side.
    Party,
    Foes,
    All,
    /// So many squares ahead of the party.
    Ahead(u8),
    Lock,
    Earth,
    Nothing,
    User,
    /// The first foe in a line.
    Bolt,
    /// Every foe in a line.
    Beam,
    /// Everyone near the square aimed at, and the less the further from it.
    Ball(Radius),
    /// A ball of radius 1 that bursts on the first foe in its way.
    Meteor,
    /// The foes near the user.
    Around(Radius),
    /// The foes in the user's line of sight.
    Sight,
    /// The monster aimed at, and all of its family.
    Kin,
    /// Something that the party carries.
    Item,
}

/// A radius that may grow by a square for each so many caster levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Radius {
    pub least: u8,
    pub levels_per_square: Option<u8>,
}

impl Radius {
    pub fn at(self, caster_level: u8) -> i16 {
        let growth = self.levels_per_square.map_or(0, |levels| caster_level / levels);
        i16::from(self.least) + i16::from(growth)
    }
}

impl Area {
    pub fn needs_aim(self) -> bool {
        self.picks_member() || self.bursts() || matches!(self, Self::Bolt | Self::Beam | Self::Kin)
    }

    /// Whether, outside combat, it is laid on one of the party.
    pub fn picks_member(self) -> bool {
        matches!(self, Self::Targets(_) | Self::Square(_))
    }

    /// Whether, outside combat, it takes in any of the party.
    pub fn reaches_party(self) -> bool {
        self.picks_member() || matches!(self, Self::Party | Self::User)
    }

    /// Whether, in combat, it can take in anyone.
    pub fn reaches_fighters(self) -> bool {
        !matches!(self, Self::Ahead(_) | Self::Lock | Self::Earth | Self::Nothing | Self::Item)
    }

    /// Whether it takes in friend and foe alike, and falls off from its centre.
    pub fn bursts(self) -> bool {
        matches!(self, Self::Ball(_) | Self::Meteor)
    }

    /// How far from the middle of a ball a square is. Other areas do not fall off.
    pub fn fall_off(self, impact: Square, square: Square) -> i16 {
        if self.bursts() { impact.range_to(square) } else { 0 }
    }

    /// Whether it covers ground, and not just the creatures that it picks out.
    pub fn is_spread(self) -> bool {
        matches!(
            self,
            Self::Square(_) | Self::Beam | Self::Ball(_) | Self::Meteor | Self::Around(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Unit {
    Rounds,
    Hits,
    Hours,
    Turns,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Duration {
    pub amount: Formula,
    pub unit: Unit,
}

// These three print in the notation of the manual's tables.

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Touch => f.write_str("T"),
            Self::Squares(formula) => formula.fmt(f),
            Self::Unlimited => f.write_str("-"),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Targets(count) => write!(f, "{count}"),
            Self::Square(side) => write!(f, "{side}x{side}"),
            Self::Ahead(squares) => write!(f, "{squares}0'"),
            Self::Lock => f.write_str("Door/Chest"),
            Self::Nothing => f.write_str("-"),
            Self::Ball(radius) => write!(f, "Ball {}", radius.least),
            Self::Around(_) => f.write_str("Around"),
            _ => write!(f, "{self:?}"),
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.amount.to_string();
        let (amount, per) = text.split_at(text.find('/').unwrap_or(text.len()));
        let unit = match self.unit {
            Unit::Rounds if per.is_empty() => " r",
            Unit::Rounds => "r",
            Unit::Hits => " hits",
            Unit::Hours if amount == "1" => " hr",
            Unit::Hours => " hrs",
            Unit::Turns => " t",
        };
        write!(f, "{amount}{unit}{per}")
    }
}
