//! Single items, with their enchantment and what is known of them.

pub(crate) mod armament;
pub(crate) mod curse;
pub(crate) mod equipment;
pub(crate) mod fitting;
pub(crate) mod kind;
pub(crate) mod load;
pub(crate) mod pack;
pub(crate) mod treasure;

use super::{
    Appearance, Attribute, Bonus, CurseState, Gear, Id, ItemKind, ItemTraits, Monster, Rules, Sort,
};
use crate::rules::magic::Element;
use crate::text::agreeing;

/// What each point of enchantment adds to an item's worth, times that point's number.
const GOLD_PER_PLUS: u32 = 400;
/// Holy water is worth this many times as much as plain.
const HOLY_WORTH: u32 = 30;
/// Turns after which a corpse is tainted.
const FRESH_TURNS: u32 = 150;

/// What the party does not know of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Secrets {
    /// What it goes by while its kind is unknown.
    pub appearance: Option<Id<Appearance>>,
    pub curse: bool,
    pub plus: bool,
}

/// Whose a corpse or a tin of meat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Remains {
    pub monster: Id<Monster>,
    /// The turn of the game on which it died.
    pub died: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub kind: Id<ItemKind>,
    pub plus: i8,
    /// How many there are, or the charges. Only a wand or staff can have none.
    pub count: u8,
    pub readied: bool,
    pub curse: CurseState,
    pub brand: Option<Element>,
    pub remains: Option<Remains>,
    pub secrets: Secrets,
}

impl Item {
    pub const PLUS_LIMIT: i8 = 9;
    pub const COUNT_LIMIT: u8 = 99;

    pub fn new(rules: &Rules, kind: Id<ItemKind>, plus: i8) -> Self {
        Self {
            kind,
            plus,
            count: rules.items[kind].count,
            readied: false,
            curse: CurseState::default(),
            brand: None,
            remains: None,
            secrets: Secrets::default(),
        }
    }

    pub fn is(self, rules: &Rules, traits: ItemTraits) -> bool {
        rules.items[self.kind].traits.intersects(traits)
    }

    pub fn gear(self, rules: &Rules) -> Option<Gear> {
        rules.items[self.kind].gear
    }

    pub fn sort(self, rules: &Rules) -> Option<Sort> {
        rules.items[self.kind].sort
    }

    pub fn brand(self, rules: &Rules) -> Option<Element> {
        self.brand.or(rules.items[self.kind].brand)
    }

    /// Whether its count is of things, which share a slot, and not of charges.
    pub fn stacks(self, rules: &Rules) -> bool {
        self.gear(rules) == Some(Gear::Arrows)
            || matches!(
                self.sort(rules),
                Some(Sort::Potion | Sort::Scroll | Sort::Book | Sort::Food | Sort::Gem)
            )
    }

    /// Adds `other` to this stack if the two are alike and fit, and tells whether it did.
    pub fn absorb(&mut self, rules: &Rules, other: Self) -> bool {
        let joins = self.stacks(rules)
            && *self == Self { count: self.count, readied: self.readied, ..other }
            && self.count + other.count <= Self::COUNT_LIMIT;
        self.count += if joins { other.count } else { 0 };
        joins
    }

    /// A potion's plus is below 0 once it has been watered.
    pub fn is_diluted(self, rules: &Rules) -> bool {
        self.plus < 0 && self.sort(rules) == Some(Sort::Potion)
    }

    pub fn is_enchanted(self, rules: &Rules) -> bool {
        self.plus > 0 || self.is(rules, ItemTraits::MAGIC)
    }

    /// The item as the party takes it to be, with no plus or curse that it does not know of.
    pub fn apparent(self) -> Self {
        let plus = if self.secrets.plus { 0 } else { self.plus };
        Self {
            plus,
            curse: if self.secrets.curse { CurseState::Uncursed } else { self.curse },
            ..self
        }
    }

    /// What one of them is called, with none of its particulars.
    pub fn noun(self, rules: &Rules) -> String {
        let name = &rules.items[self.kind].name;
        match (self.secrets.appearance, self.carcass(rules), self.apparent().curse) {
            (Some(appearance), ..) => rules.appearances[appearance].name.clone(),
            (_, Some(monster), _) => format!("{} {name}", monster.name),
            (.., CurseState::Blessed) if self.is(rules, ItemTraits::WATER) => {
                format!("Holy {name}")
            }
            (.., CurseState::Cursed) if self.is(rules, ItemTraits::WATER) => {
                format!("Unholy {name}")
            }
            _ => name.clone(),
        }
    }

    /// A question mark says that it may be cursed or enchanted.
    pub fn name(self, rules: &Rules) -> String {
        let Self { plus, curse, count, brand, secrets, .. } = self.apparent();
        let is_counted = match self.sort(rules) {
            Some(sort) if sort.is_rechargeable() => secrets.appearance.is_none(),
            _ => count > 1 || rules.items[self.kind].count > 1,
        };
        let is_marked = curse != CurseState::Uncursed && !self.is(rules, ItemTraits::WATER);
        let doubt = if secrets.curse || secrets.plus { "?" } else { "" };
        let parts = [
            is_marked.then(|| curse.to_string()),
            self.is_diluted(rules).then(|| "diluted".into()),
            brand.map(|brand| brand.to_string()),
            Some(self.noun(rules) + doubt),
            (plus != 0 && !self.is_diluted(rules)).then(|| format!("{plus:+}")),
            is_counted.then(|| format!("({count})")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Its name, and a predicate that is made to agree with it.
    pub fn doing(self, rules: &Rules, predicate: &str) -> String {
        format!("{} {}", self.name(rules), agreeing(&self.noun(rules), predicate))
    }

    /// Enchanted weapons and shields are lighter, but armor is not.
    pub fn strength_needed(self, rules: &Rules) -> u8 {
        let lighter = matches!(self.gear(rules), Some(Gear::Weapon | Gear::Shield));
        rules.items[self.kind].strength.saturating_sub(if lighter { self.merit() } else { 0 })
    }

    fn merit(self) -> u8 {
        self.plus.max(0).unsigned_abs()
    }

    /// The small pieces of armor gain a point for every two of plus.
    pub fn bonus(self, rules: &Rules, bonus: Bonus) -> i32 {
        let enchantment = match (self.gear(rules), bonus) {
            (Some(Gear::Armor | Gear::Shield), Bonus::Armor | Bonus::Swiftness)
            | (Some(Gear::Weapon | Gear::Arrows), Bonus::ToHit | Bonus::Damage) => self.plus,
            (Some(gear), Bonus::Armor) if gear.is_armor() => (self.plus + self.plus.signum()) / 2,
            _ => 0,
        };
        rules.items[self.kind].bonuses[bonus] + i32::from(enchantment)
    }

    /// What it adds to an attribute when it is readied.
    pub fn boost(self, rules: &Rules, attribute: Attribute) -> i8 {
        let raises = rules.items[self.kind].raises.filter(|&(raised, _)| raised == attribute);
        raises.map_or(0, |(_, more)| self.plus + more)
    }

    pub fn value(self, rules: &Rules) -> u32 {
        let (kind, plus) = (&rules.items[self.kind], u32::from(self.merit()));
        let per_plus =
            if kind.gear == Some(Gear::Arrows) { GOLD_PER_PLUS / 10 } else { GOLD_PER_PLUS };
        let is_holy = self.is(rules, ItemTraits::WATER) && self.curse == CurseState::Blessed;
        let new = kind.value * if is_holy { HOLY_WORTH } else { 1 + plus } + per_plus * plus * plus;
        new * u32::from(self.count) / u32::from(kind.count)
    }

    /// The monster whose corpse this is, or whose meat is in this tin.
    pub fn carcass(self, rules: &Rules) -> Option<&Monster> {
        self.remains.map(|remains| &rules.monsters[remains.monster])
    }

    pub fn nutrition(self, rules: &Rules) -> i32 {
        let meat = self.carcass(rules).and_then(|monster| monster.meat.as_ref());
        meat.map_or(rules.items[self.kind].nutrition, |meat| meat.nutrition)
    }

    pub fn is_tainted(self, rules: &Rules, turn: u32) -> bool {
        let age = self.remains.map_or(0, |remains| turn.saturating_sub(remains.died));
        self.is(rules, ItemTraits::CORPSE) && age > FRESH_TURNS
    }

    /// Holy water lifts a curse, or else blesses. Unholy water does the reverse.
    pub fn anoint(&mut self, water: CurseState) {
        self.curse = match (water, self.curse) {
            (CurseState::Uncursed, _) => return,
            (CurseState::Blessed, CurseState::Cursed | CurseState::Doomed) => CurseState::Uncursed,
            (CurseState::Blessed, _) => CurseState::Blessed,
            (_, CurseState::Blessed) => CurseState::Uncursed,
            (_, CurseState::Uncursed) => CurseState::Cursed,
            (_, cursed) => cursed,
        };
        self.secrets.curse = false;
    }
}
