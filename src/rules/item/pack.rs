//! What a creature carries.

use super::Item;
use crate::rules::magic::Outcome;
use crate::rules::{CurseReach, CurseState, Gear, ItemTraits, Refusal, Rng, Rules, Sort};

/// The manual's pack, which the tables may enlarge.
pub(crate) const PACK_SIZE: usize = 12;
/// The most that any pack holds, with a sack in it.
pub(crate) const PACK_LIMIT: usize = 32;
/// What a sack adds.
pub(crate) const SACK_ROOM: usize = 4;
const HANDS: u8 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pack(Vec<Item>);

impl Pack {
    /// Gives `None` for more items than a pack holds.
    pub fn holding(items: Vec<Item>) -> Option<Self> {
        (items.len() <= PACK_LIMIT).then_some(Self(items))
    }

    pub fn items(&self) -> &[Item] {
        &self.0
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.0.iter_mut()
    }

    pub fn get_mut(&mut self, slot: usize) -> Result<&mut Item, Refusal> {
        self.0.get_mut(slot).ok_or(Refusal::NoItem)
    }

    /// The slot of the first item that has a trait.
    pub fn find(&self, rules: &Rules, traits: ItemTraits) -> Option<usize> {
        self.0.iter().position(|item| item.is(rules, traits))
    }

    pub fn size(&self, rules: &Rules) -> usize {
        rules.tables.pack_size + self.find(rules, ItemTraits::ROOMY).map_or(0, |_| SACK_ROOM)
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

    /// Stows an item. Things that stack join others like them.
    pub fn add(&mut self, rules: &Rules, item: Item) -> Result<(), Refusal> {
        if !self.0.iter_mut().any(|held| held.absorb(rules, item)) {
            if self.0.len() >= self.size(rules) {
                return Err(Refusal::PackFull);
            }
            self.0.push(Item { readied: false, ..item });
        }
        Ok(())
    }

    /// Joins the stacks that have become alike.
    pub fn tidy(&mut self, rules: &Rules) {
        for item in std::mem::take(&mut self.0) {
            if item.readied || !self.0.iter_mut().any(|held| held.absorb(rules, item)) {
                self.0.push(item);
            }
        }
    }

    /// The item in a slot, provided that it is not readied, nor a sack that the rest need.
    pub fn loose(&self, rules: &Rules, slot: usize) -> Result<Item, Refusal> {
        let item = self.get(slot)?;
        let sacks = self.0.iter().filter(|it| it.is(rules, ItemTraits::ROOMY)).count();
        let is_needed = item.is(rules, ItemTraits::ROOMY)
            && sacks == 1
            && self.0.len() - 1 > rules.tables.pack_size;
        if item.readied {
            Err(Refusal::InTheWay(item.name(rules)))
        } else if is_needed {
            Err(Refusal::NotEmpty(item.noun(rules)))
        } else {
            Ok(item)
        }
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

    /// Removes so many from a stack, and the stack with its last.
    pub fn take(&mut self, slot: usize, count: u8) {
        match self.0.get_mut(slot) {
            Some(item) if item.count > count => item.count -= count,
            _ => _ = self.remove(slot),
        }
    }

    /// Sets up to so many of a stack apart, and gives the slot that they are then in. A sheaf of
    /// missiles is one thing, and so is whatever does not stack.
    pub fn split(&mut self, rules: &Rules, slot: usize, count: u8) -> Result<usize, Refusal> {
        let item = self.get(slot)?;
        if item.count <= count || !item.stacks(rules) || item.gear(rules).is_some() {
            return Ok(slot);
        } else if self.0.len() >= self.size(rules) {
            return Err(Refusal::PackFull);
        }
        self.take(slot, count);
        self.0.push(Item { count, ..item });
        Ok(self.0.len() - 1)
    }

    /// Uses up one arrow or charge, and the item with its last.
    pub fn expend(&mut self, rules: &Rules, slot: usize) {
        match self.0.get_mut(slot) {
            Some(item) if item.is(rules, ItemTraits::LASTING) => {}
            Some(item) if item.count > 1 || item.sort(rules).is_some_and(Sort::is_rechargeable) => {
                item.count = item.count.saturating_sub(1);
            }
            _ => drop(self.remove(slot)),
        }
    }

    /// Lifts curses from what is readied.
    pub fn uncurse(&mut self, reach: CurseReach) -> Option<Outcome> {
        let yields = |it: CurseState| {
            it == CurseState::Cursed || (it.is_cursed() && reach == CurseReach::Heavy)
        };
        let mut outcome = None;
        for item in self.items_mut().filter(|item| item.readied && yields(item.curse)) {
            (item.curse, item.secrets.curse) = (CurseState::Uncursed, false);
            outcome = Some(Outcome::Uncursed);
        }
        outcome
    }

    /// Destroys a piece of readied armor, and a cursed one for choice if `is_kind`.
    pub fn destroy_armor(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        is_kind: bool,
    ) -> Option<Outcome> {
        let is_worn = |item: Item| {
            item.readied
                && item.gear(rules).is_some_and(Gear::is_armor)
                && !item.is(rules, ItemTraits::ARTIFACT)
        };
        let mut slots: Vec<_> = (0..self.0.len()).filter(|&slot| is_worn(self.0[slot])).collect();
        rng.shuffle(&mut slots);
        let slot =
            slots.into_iter().max_by_key(|&slot| is_kind && self.0[slot].curse.is_cursed())?;
        self.remove(slot)?.gear(rules).map(Outcome::Stripped)
    }

    /// Touches so many items at random with a curse.
    pub fn curse_items(&mut self, rules: &Rules, rng: &mut Rng, count: i32) -> Option<Outcome> {
        let is_open = |item: &&mut Item| !item.is(rules, ItemTraits::QUEST | ItemTraits::ARTIFACT);
        let mut open: Vec<_> = self.items_mut().filter(is_open).collect();
        rng.shuffle(&mut open);
        open.truncate(count.max(0) as usize);
        open.iter_mut().for_each(|item| item.anoint(CurseState::Cursed));
        (!open.is_empty()).then_some(Outcome::Cursed(open.len()))
    }
}
