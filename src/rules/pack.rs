//! What a creature carries, and the rules for readying it.

use super::{Attribute, Creature, Gear, Item, ItemTraits, Refusal, Rules};

pub(crate) const PACK_SIZE: usize = 12;
const HANDS: u8 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pack(Vec<Item>);

impl Pack {
    /// Gives `None` for more items than a pack holds.
    pub fn holding(items: Vec<Item>) -> Option<Self> {
        (items.len() <= PACK_SIZE).then_some(Self(items))
    }

    pub fn items(&self) -> &[Item] {
        &self.0
    }

    pub fn get(&self, slot: usize) -> Result<Item, Refusal> {
        self.0.get(slot).copied().ok_or(Refusal::NoItem)
    }

    pub fn readied(&self) -> impl Iterator<Item = Item> {
        self.0.iter().copied().filter(|item| item.readied)
    }

    pub fn readied_slot(&self, rules: &Rules, gear: Gear) -> Option<usize> {
        self.0.iter().position(|item| item.readied && item.gear(rules) == Some(gear))
    }

    pub fn readied_as(&self, rules: &Rules, gear: Gear) -> Option<Item> {
        self.readied_slot(rules, gear).map(|slot| self.0[slot])
    }

    pub fn free_hands(&self, rules: &Rules) -> u8 {
        HANDS.saturating_sub(self.readied().map(|item| rules.items[item.kind].hands).sum())
    }

    /// Stows an item. Arrows join others of their kind.
    pub fn add(&mut self, rules: &Rules, item: Item) -> Result<(), Refusal> {
        let has_room = self.0.len() < PACK_SIZE;
        let alike = |held: &&mut Item| {
            (held.kind, held.plus) == (item.kind, item.plus)
                && held.count + item.count <= Item::COUNT_LIMIT
        };
        match self.0.iter_mut().find(alike).filter(|_| item.gear(rules) == Some(Gear::Arrows)) {
            Some(quiver) => quiver.count += item.count,
            None if has_room => self.0.push(Item { readied: false, ..item }),
            None => return Err(Refusal::PackFull),
        }
        Ok(())
    }

    /// The item in a slot, provided that it is not readied.
    pub fn loose(&self, rules: &Rules, slot: usize) -> Result<Item, Refusal> {
        let item = self.get(slot)?;
        if item.readied { Err(Refusal::InTheWay(item.name(rules))) } else { Ok(item) }
    }

    /// The item in a slot, provided that the party may part with it.
    pub fn disposable(&self, rules: &Rules, slot: usize) -> Result<Item, Refusal> {
        if self.get(slot)?.is(rules, ItemTraits::QUEST) {
            Err(Refusal::QuestItem)
        } else {
            self.loose(rules, slot)
        }
    }

    pub fn remove(&mut self, slot: usize) -> Option<Item> {
        (slot < self.0.len()).then(|| self.0.remove(slot))
    }

    /// Uses up one arrow or charge, and the item with its last.
    pub(super) fn expend(&mut self, rules: &Rules, slot: usize) {
        match self.0.get_mut(slot) {
            Some(item) if item.is(rules, ItemTraits::LASTING) => {}
            Some(item) if item.count > 1 => item.count -= 1,
            _ => drop(self.remove(slot)),
        }
    }
}

impl Creature {
    /// Whether it could ever ready the item, with nothing else in the way.
    pub fn check_suits(&self, rules: &Rules, item: Item) -> Result<(), Refusal> {
        let gear = item.gear(rules).ok_or(Refusal::NotGear)?;
        let sharp =
            matches!(gear, Gear::Weapon | Gear::Arrows) && !item.is(rules, ItemTraits::BLUNT);
        if sharp && self.class_rules(rules).is_some_and(|class| class.blunt_only) {
            Err(Refusal::Sharp)
        } else if self.attribute(Attribute::Strength) < item.strength_needed(rules) {
            Err(Refusal::TooLow(Attribute::Strength, item.strength_needed(rules)))
        } else {
            Ok(())
        }
    }

    /// Readies the item in a slot, or unreadies it.
    pub fn toggle_ready(&mut self, rules: &Rules, slot: usize) -> Result<(), Refusal> {
        let item = self.pack.get(slot)?;
        if !item.readied {
            self.check_suits(rules, item)?;
            if let Some(rival) = item.gear(rules).and_then(|gear| self.pack.readied_as(rules, gear))
            {
                return Err(Refusal::InTheWay(rival.name(rules)));
            }
            if rules.items[item.kind].hands > self.pack.free_hands(rules) {
                return Err(Refusal::HandsFull);
            }
        }
        self.pack.0[slot].readied = !item.readied;
        Ok(())
    }
}
