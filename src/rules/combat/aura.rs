//! The kinds of aura, and the harm that they do.

use strum::{Display, VariantArray};

use crate::rules::magic::Element;
use crate::rules::{Creature, Dice, Intrinsics, Rng, Rules, health};

/// Each is rolled once, and once more for each so many of the source's caster levels.
const FLAMES: Dice = Dice::new(1, 8);
const FROST: Dice = Dice::new(2, 8);
const LEVELS_PER_ROLL: u8 = 10;
/// Flames that have outlived their source burn as if it had been of this level.
pub(super) const EMBER_LEVEL: u8 = 10;

/// It surrounds its source, and moves with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Aura {
    Halo,
    Umbra,
    #[strum(to_string = "Ring of Flames")]
    RingOfFlames,
    PolarVortex,
    Silence,
}

impl Aura {
    pub fn intrinsic(self) -> Intrinsics {
        match self {
            Self::Halo => Intrinsics::HALO,
            Self::Umbra => Intrinsics::UMBRA,
            Self::RingOfFlames => Intrinsics::RING_OF_FLAMES,
            Self::PolarVortex => Intrinsics::POLAR_VORTEX,
            Self::Silence => Intrinsics::SILENCE,
        }
    }

    pub fn all_intrinsics() -> Intrinsics {
        Self::VARIANTS.iter().map(|aura| aura.intrinsic()).collect()
    }

    pub fn radius(self) -> i16 {
        match self {
            Self::RingOfFlames => 1,
            Self::Halo | Self::Umbra | Self::PolarVortex => 2,
            Self::Silence => 3,
        }
    }

    /// The hit points that it is expected to take from a victim in a round.
    pub(super) fn mean_harm(self, rules: &Rules, source: &Creature, victim: &Creature) -> i32 {
        let mean =
            self.dice().map_or(0, |dice| dice.double_mean() * rolls(source.caster_level()) / 2);
        self.felt(rules, victim, mean)
    }

    /// The hit points that it takes from a victim, when its source has this caster level.
    pub(super) fn roll_harm(
        self,
        rules: &Rules,
        rng: &mut Rng,
        level: u8,
        victim: &Creature,
    ) -> i32 {
        let total = self.dice().map_or(0, |dice| (0..rolls(level)).map(|_| dice.roll(rng)).sum());
        self.felt(rules, victim, total)
    }

    fn dice(self) -> Option<Dice> {
        match self {
            Self::RingOfFlames => Some(FLAMES),
            Self::PolarVortex => Some(FROST),
            Self::Halo | Self::Umbra | Self::Silence => None,
        }
    }

    fn felt(self, rules: &Rules, victim: &Creature, harm: i32) -> i32 {
        match self {
            Self::RingOfFlames => health::after_resistance(victim, rules, Element::Fire, harm),
            // Half of a vortex's cold cannot be resisted.
            Self::PolarVortex => {
                harm / 2 + health::after_resistance(victim, rules, Element::Ice, harm - harm / 2)
            }
            Self::Halo | Self::Umbra | Self::Silence => 0,
        }
    }
}

/// The hit points that a burning cloud is expected to take from one who stands in it.
pub(super) fn mean_burn(rules: &Rules, victim: &Creature) -> i32 {
    Aura::RingOfFlames.felt(rules, victim, FLAMES.double_mean() / 2 * rolls(EMBER_LEVEL))
}

fn rolls(level: u8) -> i32 {
    1 + i32::from(level / LEVELS_PER_ROLL)
}
