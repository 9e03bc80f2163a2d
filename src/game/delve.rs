//! What the party's descent has made, found out and tallied.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use super::atlas::Squares;
use super::context::Context;
use super::log::Mood;
use crate::rules::{
    Appearance, Creature, CurseState, Id, Item, ItemKind, ItemTraits, Monster, Rng, Rules, Shops,
    Sort, Traits, treasure,
};

const FLOORS_PER_DELIVERY: u8 = 4;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Death {
    /// A saved game can be loaded afterwards.
    #[default]
    Forgiving,
    Permanent,
}

/// How far a party has come in the dungeon. In a world with no floors it stays as it begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Delve {
    /// The floors are made from it.
    pub seed: u64,
    pub death: Death,
    pub turn: u32,
    pub deepest: u8,
    /// The floor to which a recall from the town leads.
    pub recall_depth: u8,
    /// The turns until a recall takes effect, or 0 if there is none to come.
    pub recall: u8,
    pub kills: u32,
    /// How many artifacts the gods have given.
    pub gifts: u8,
    /// The kinds of item that are still unknown, and what each goes by.
    pub appearances: BTreeMap<Id<ItemKind>, Id<Appearance>>,
    /// Those that have been made, and so will not be again.
    pub artifacts: BTreeSet<Id<ItemKind>>,
    /// Likewise. Any kind here that is not unique has been wiped out.
    pub uniques: BTreeSet<Id<Monster>>,
    /// How many of each ware have been bought since the last delivery.
    pub sold: BTreeMap<(Id<ItemKind>, CurseState), u8>,
    /// The bands that a detection has shown, until the party next moves.
    pub detected: Squares,
}

impl Delve {
    /// Gives each magic item one of its sort's appearances, and any other its own if it has one.
    pub fn deal_appearances(&mut self, rules: &Rules, rng: &mut Rng) {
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

    /// How many times the town's shops have been stocked afresh. Only going deeper brings the carter.
    pub fn deliveries(&self) -> u8 {
        self.deepest / FLOORS_PER_DELIVERY
    }

    /// The floor that must be reached for the next.
    pub fn next_delivery(&self) -> u8 {
        (self.deliveries() + 1).saturating_mul(FLOORS_PER_DELIVERY)
    }

    /// Notes a floor that is deeper than any so far.
    pub fn reach(&mut self, cx: &mut Context, depth: u8) {
        if depth >= self.next_delivery() && cx.settings().shops == Shops::Limited {
            self.sold.clear();
            cx.tell(Mood::Plain, "By now the carter will have been to the shops.");
        }
        self.deepest = depth;
    }

    /// The kinds of monster that have been wiped out.
    pub fn extinct(&self, rules: &Rules) -> Vec<Id<Monster>> {
        self.uniques
            .iter()
            .copied()
            .filter(|&kind| !rules.monsters[kind].traits.contains(Traits::UNIQUE))
            .collect()
    }

    /// Removes those whose kind has been wiped out.
    pub fn cull(&self, rules: &Rules, monsters: &mut Vec<Creature>) {
        let extinct = self.extinct(rules);
        monsters.retain(|it| it.body_kind().is_none_or(|kind| !extinct.contains(&kind)));
    }

    /// There is only one of each artifact.
    pub fn note_made(&mut self, rules: &Rules, item: Item) {
        self.artifacts.extend(item.is(rules, ItemTraits::ARTIFACT).then_some(item.kind));
    }

    /// An item that is made on the spot, and is known for what it is.
    pub fn make(&mut self, rules: &Rules, kind: Id<ItemKind>) -> Item {
        let item = Item::new(rules, kind, 0);
        self.note_made(rules, item);
        item
    }

    pub fn forge(&mut self, rules: &Rules, rng: &mut Rng, kind: Id<ItemKind>, depth: u8) -> Item {
        let mut item = treasure::roll(rules, rng, kind, depth);
        item.secrets.appearance = self.appearances.get(&kind).copied();
        self.note_made(rules, item);
        item
    }

    /// Something that may be found at a depth: of one of the `sorts`, if any are given.
    pub fn find(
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
