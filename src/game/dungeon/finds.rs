//! Items as the dungeon makes them, and how the party comes to know them.

use std::sync::Arc;

use strum::VariantArray;

use super::Delve;
use crate::game::{Game, Member, Mood, Noise, Refusal, Reply};
use crate::rules::magic::{Caster, Craft, CraftResult};
use crate::rules::{
    Abilities, CurseState, Id, Item, ItemKind, ItemTraits, Rng, Rules, Secrets, Sort, treasure,
};

impl Delve {
    /// Gives each magic item one of its sort's guises, and any other its own if it has one.
    pub(in crate::game) fn deal_appearances(&mut self, rules: &Rules, rng: &mut Rng) {
        for &sort in Sort::VARIANTS {
            let mut deck: Vec<_> = rules
                .appearances
                .iter()
                .filter(|(_, it)| it.sort == Some(sort))
                .map(|(id, _)| id)
                .collect();
            rng.shuffle(&mut deck);
            let is_masked = |kind: &ItemKind| {
                kind.sort == Some(sort)
                    && kind.appearance.is_none()
                    && kind.traits.contains(ItemTraits::MAGIC)
                    && !kind.traits.contains(ItemTraits::ARTIFACT)
            };
            self.appearances.extend(
                rules.items.iter().filter(|(_, kind)| is_masked(kind)).map(|(id, _)| id).zip(deck),
            );
        }
        self.appearances
            .extend(rules.items.iter().filter_map(|(id, kind)| Some((id, kind.appearance?))));
    }

    pub(super) fn forge(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        kind: Id<ItemKind>,
        depth: u8,
    ) -> Item {
        let mut item = treasure::roll(rules, rng, kind, depth);
        item.secrets.appearance = self.appearances.get(&kind).copied();
        self.artifacts.extend(item.is(rules, ItemTraits::ARTIFACT).then_some(kind));
        item
    }

    /// Something that may be found at a depth: of one of the `sorts`, if any are given.
    pub(super) fn find(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        depth: u8,
        sorts: &[Sort],
    ) -> Option<Item> {
        let is_wanted = |id, kind: &ItemKind| {
            !self.artifacts.contains(&id)
                && (sorts.is_empty() || kind.sort.is_some_and(|sort| sorts.contains(&sort)))
        };
        let kind = treasure::draw_kind(rules, rng, depth, is_wanted)?;
        Some(self.forge(rules, rng, kind, depth))
    }
}

impl Game {
    /// Something such as this map might yield.
    pub(in crate::game) fn find_item(&mut self) -> Option<Item> {
        let level = self.map().level;
        self.state.delve.find(&self.world.rules, &mut self.state.rng, level, &[])
    }

    pub(super) fn forge(&mut self, kind: Id<ItemKind>) -> Item {
        let level = self.map().level;
        self.state.delve.forge(&self.world.rules, &mut self.state.rng, kind, level)
    }

    /// From now on, everything of this kind goes by its own name.
    pub(in crate::game) fn learn_kind(&mut self, kind: Id<ItemKind>) {
        let Some(appearance) = self.state.delve.appearances.remove(&kind) else { return };
        let unmask = |item: &mut Item| item.secrets.appearance.take_if(|_| item.kind == kind);
        for who in Member::all() {
            self.member_mut(who).pack.items_mut().for_each(|item| _ = unmask(item));
        }
        self.state.bundle.iter_mut().for_each(|item| _ = unmask(item));
        for chart in self.state.atlas.values_mut() {
            if chart.heaps.values().flat_map(|heap| &heap.items).any(|item| item.kind == kind) {
                let heaps = Arc::make_mut(chart).heaps.values_mut();
                heaps.flat_map(|heap| &mut heap.items).for_each(|item| _ = unmask(item));
            }
        }
        let (seeming, truth) =
            (&self.rules().appearances[appearance].name, &self.rules().items[kind].name);
        if seeming != truth {
            self.tell(Mood::Clue, format!("The {seeming} is known for what it is: {truth}."));
        }
    }

    /// What a starting kit holds is known from the start, without a word.
    pub(in crate::game) fn know_own_kit(&mut self) {
        for item in self.state.party.iter().flat_map(|member| member.pack.items()) {
            self.state.delve.appearances.remove(&item.kind);
        }
    }

    /// An item with what the callings of the party can tell at a glance made plain.
    pub(in crate::game) fn size_up(&mut self, mut item: Item) -> Item {
        let (rules, sort) = (self.rules(), item.sort(self.rules()));
        let has = |ability| self.able().any(|who| self.member(who).has_ability(rules, ability));
        let is_familiar = (sort == Some(Sort::Gem) && has(Abilities::GEM_LORE))
            || (sort.is_some_and(Sort::is_armament) && has(Abilities::ARMS_LORE));
        item.secrets.curse &= !has(Abilities::SENSES_CURSES);
        // What comes under its own name, from a shop or a giver, shows what its kind is.
        if is_familiar || item.secrets.appearance.is_none() {
            self.learn_kind(item.kind);
        }
        item.secrets.appearance = self.state.delve.appearances.get(&item.kind).copied();
        item
    }

    /// Works on an item in a pack, which [`Craft::check`] has allowed.
    pub(in crate::game) fn practise_craft(
        &mut self,
        craft: &Craft,
        caster: Caster,
        holder: Member,
        slot: usize,
    ) {
        let (rules, pack) = (&self.world.rules, &mut self.state.party[holder.index()].pack);
        let Ok(item) = pack.get_mut(slot) else { return };
        let result = craft.work(rules, &mut self.state.rng, caster, item);
        let item = *item;
        if result == CraftResult::Destroyed {
            pack.remove(slot);
        }
        let mood = if result == CraftResult::Destroyed { Mood::Bad } else { Mood::Good };
        self.tell(mood, format!("The {} {result}.", item.name(self.rules())));
        if item.secrets == Secrets::default() {
            self.learn_kind(item.kind);
        }
    }

    /// Pours holy or unholy water from one slot over the item in another.
    pub fn anoint(&mut self, who: Member, water: usize, holder: Member, slot: usize) -> Reply {
        self.check_roaming()?;
        self.member(who).check_able()?;
        let (flask, mut item) =
            (self.member(who).pack.get(water)?, self.member(holder).pack.get(slot)?);
        if !flask.is(self.rules(), ItemTraits::WATER) || (who, water) == (holder, slot) {
            return Err(Refusal::NotWater);
        }
        item.anoint(flask.curse);
        *self.member_mut(holder).pack.get_mut(slot)? = item;
        self.state.party[who.index()].pack.expend(&self.world.rules, water);
        let sight = match flask.curse {
            CurseState::Uncursed => "gets wet",
            CurseState::Blessed => "shines for a moment",
            CurseState::Cursed | CurseState::Doomed => "darkens for a moment",
        };
        self.sound(Noise::Splash);
        self.tell(Mood::Plain, format!("The {} {sight}.", item.name(self.rules())));
        self.spend_turn();
        Ok(())
    }
}
