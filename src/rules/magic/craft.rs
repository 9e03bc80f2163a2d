//! Magic that works on items: knowledge, enchantment, charges and brands.

use super::{Caster, Element, Formula};
use crate::rules::{Dice, Gear, Item, ItemTraits, Refusal, Rng, Rules, Secrets, Sort};

/// The percentage chance that an attempt to enchant fails, for each point that is already there.
const FAILURE_PER_PLUS: i32 = 12;
/// And for each so many missiles in a stack.
const MISSILES_PER_FAILURE: u8 = 4;
const BRANDING_ATTEMPTS: Dice = Dice::new(1, 3).plus(4);
const MISSILE_BRANDS: [Element; 3] = [Element::Fire, Element::Ice, Element::Poison];
const BLADE_BRANDS: [Element; 4] = [Element::Fire, Element::Ice, Element::Ice, Element::Ice];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Craft {
    Appraise,
    /// So many attempts.
    EnchantWeapon(Formula),
    EnchantArmor(Formula),
    /// With this strength.
    Charge(Formula),
    BrandMissiles,
    BrandWeapon,
    /// Seals a corpse in a tin, where it keeps.
    Tin,
}

/// What came of working on an item. It displays as the words that follow the item's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum CraftResult {
    #[strum(to_string = "keeps no secrets now")]
    Known,
    #[strum(to_string = "glows brightly")]
    Improved,
    #[strum(to_string = "glows, but only for a moment")]
    Unchanged,
    #[strum(to_string = "bursts")]
    Destroyed,
    #[strum(to_string = "is sealed")]
    Tinned,
}

impl Craft {
    pub fn check(&self, rules: &Rules, item: Item) -> Result<(), Refusal> {
        let (gear, sort) = (item.gear(rules), item.sort(rules));
        let is_plain = item.brand(rules).is_none()
            && !item.curse.is_cursed()
            && !item.is(rules, ItemTraits::ARTIFACT | ItemTraits::BOW);
        let suits = match self {
            Self::Appraise => item.secrets != Secrets::default(),
            Self::EnchantWeapon(_) => matches!(gear, Some(Gear::Weapon | Gear::Arrows)),
            Self::EnchantArmor(_) => gear.is_some_and(Gear::is_armor),
            Self::Charge(_) => {
                sort.is_some_and(Sort::is_rechargeable) && !rules.items[item.kind].grants_wishes()
            }
            Self::BrandMissiles => gear == Some(Gear::Arrows) && is_plain,
            Self::BrandWeapon => gear == Some(Gear::Weapon) && item.readied && is_plain,
            Self::Tin => item.is(rules, ItemTraits::CORPSE),
        };
        if suits { Ok(()) } else { Err(Refusal::WrongItem) }
    }

    /// The caller takes away an item that is [`CraftResult::Destroyed`].
    pub fn work(&self, rules: &Rules, rng: &mut Rng, by: Caster, item: &mut Item) -> CraftResult {
        let mut roll = |formula: &Formula| formula.roll(rng, by.bases(None));
        match self {
            Self::Appraise => {
                item.secrets = Secrets::default();
                CraftResult::Known
            }
            Self::EnchantWeapon(attempts) | Self::EnchantArmor(attempts) => {
                let attempts = roll(attempts);
                enchant(item, rng, attempts)
            }
            Self::Charge(strength) => {
                let strength = roll(strength);
                charge(item, rules, rng, strength)
            }
            Self::BrandMissiles => brand_with(item, rng, &MISSILE_BRANDS),
            Self::BrandWeapon => brand_with(item, rng, &BLADE_BRANDS),
            Self::Tin => {
                item.kind = rules.item_with(ItemTraits::TIN).unwrap_or(item.kind);
                // Tins of one meat are alike, whenever it died.
                item.remains.iter_mut().for_each(|remains| remains.died = 0);
                CraftResult::Tinned
            }
        }
    }
}

fn enchant(item: &mut Item, rng: &mut Rng, attempts: i32) -> CraftResult {
    let before = item.plus;
    for _ in 0..attempts {
        let failure =
            FAILURE_PER_PLUS * i32::from(item.plus) + i32::from(item.count / MISSILES_PER_FAILURE);
        item.plus += i8::from(item.plus < Item::PLUS_LIMIT && !rng.percent(failure));
    }
    item.secrets.plus = false;
    if item.plus > before { CraftResult::Improved } else { CraftResult::Unchanged }
}

fn brand_with(item: &mut Item, rng: &mut Rng, brands: &[Element]) -> CraftResult {
    item.brand = rng.pick(brands).copied();
    let attempts = BRANDING_ATTEMPTS.roll(rng);
    enchant(item, rng, attempts);
    CraftResult::Improved
}

/// A wand's level is the depth at which it is first found.
fn charge(item: &mut Item, rules: &Rules, rng: &mut Rng, strength: i32) -> CraftResult {
    let level = rules.items[item.kind].rarity.map_or(1, |rarity| i32::from(rarity.depth));
    let odds = (100 + strength - level - 10 * i32::from(item.count)) / 15;
    if odds <= 1 || rng.one_in(odds as u16) {
        return CraftResult::Destroyed;
    }
    let gain = 2 + rng.die((strength / (level + 2) + 1).min(Item::COUNT_LIMIT.into()) as u16);
    item.count = item.count.saturating_add(gain as u8).min(Item::COUNT_LIMIT);
    CraftResult::Improved
}
