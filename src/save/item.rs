//! Items, to and from their records.

use super::flaw::{Blame, Checked, Flaw, ensure};
use super::ids::{known, known_if_any, number_if_any};
use super::layout::depths::ArticleRecord;
use super::layout::records::{ItemFlags, ItemRecord};
use super::layout::{Bits, List, Ordinal};
use crate::rules::{
    Creature, CurseState, Item, ItemTraits, Pack, Refusal, Remains, Rules, SACK_ROOM, Secrets,
    Sort, equipment,
};

/// Whether [`ItemRecord`]s can hold these. If not, they all go in [`ArticleRecord`]s.
pub(super) fn are_plain(items: &[Item]) -> bool {
    items.iter().all(|item| {
        item.plus >= 0
            && item.count > 0
            && (item.curse, item.secrets) == (CurseState::Uncursed, Secrets::default())
            && (item.brand, item.remains) == (None, None)
    })
}

impl ItemRecord {
    pub fn of(item: &Item) -> Self {
        let flags = if item.readied { ItemFlags::READIED } else { ItemFlags::empty() };
        let (kind, plus) = (item.kind.number(), item.plus.cast_unsigned());
        Self { kind, plus, count: item.count, flags: Bits(flags) }
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Item> {
        let kind = known(&rules.items.names, "item", self.kind).field("kind")?;
        let readied = self.flags.0.contains(ItemFlags::READIED);
        Ok(Item { count: self.count, readied, ..Item::new(rules, kind, self.plus.cast_signed()) })
    }
}

impl ArticleRecord {
    pub fn of(item: &Item) -> Self {
        Self {
            kind: item.kind.number(),
            plus: item.plus,
            count: item.count,
            readied: item.readied,
            grace: Ordinal(item.curse),
            brand: List::fitting(item.brand.into_iter().map(Ordinal)),
            remains: number_if_any(item.remains.map(|remains| remains.monster)),
            died: item.remains.map_or(0, |remains| remains.died),
            guise: number_if_any(item.secrets.appearance),
            hides_grace: item.secrets.curse,
            hides_plus: item.secrets.plus,
        }
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Item> {
        let kind = known(&rules.items.names, "item", self.kind).field("kind")?;
        let outlasts_charges = rules.items[kind].sort.is_some_and(Sort::is_rechargeable);
        ensure(self.count > 0 || outlasts_charges, "only a wand or a staff can have 0")
            .field("count")?;
        let monster =
            known_if_any(&rules.monsters.names, "monster", self.remains).field("remains")?;
        let appearance =
            known_if_any(&rules.appearances.names, "guise", self.guise).field("guise")?;
        Ok(Item {
            kind,
            plus: self.plus,
            count: self.count,
            readied: self.readied,
            curse: self.grace.0,
            brand: self.brand.as_slice().first().map(|brand| brand.0),
            remains: monster.map(|monster| Remains { monster, died: self.died }),
            secrets: Secrets { appearance, curse: self.hides_grace, plus: self.hides_plus },
        })
    }
}

/// Passes an item that may be in the bundle or on the ground.
pub(super) fn loose(item: Item) -> Checked<Item> {
    ensure(!item.readied, "only an item in a pack can be readied").map(|()| item)
}

/// Adds an item as it is, where [`Pack::add`] would unready it or join it to others.
pub(super) fn carry(creature: &mut Creature, item: Item, rules: &Rules) -> Checked<()> {
    if item.readied {
        let kind = &rules.items[item.kind];
        // What is readied stays so when poison or a swap takes away the strength for it.
        let suits = matches!(
            equipment::check_suits(creature, rules, item),
            Ok(()) | Err(Refusal::TooLow(..))
        );
        ensure(suits, format_args!("this character cannot ready the {}", kind.name))?;
        let fits = equipment::rival_of(creature, rules, item).is_none()
            && kind.hands <= creature.pack.free_hands(rules);
        ensure(fits, format_args!("the {} cannot be readied with the rest", kind.name))?;
    }
    let items = [creature.pack.items(), &[item]].concat();
    // What a sack made room for stays when the sack has gone.
    let has_room = items.len() <= rules.tables.pack_size
        || (items.len() <= rules.tables.pack_size + SACK_ROOM
            && rules.item_with(ItemTraits::ROOMY).is_some());
    let pack = Pack::holding(items).filter(|_| has_room);
    creature.pack = pack.ok_or_else(|| Flaw::new(Refusal::PackFull))?;
    Ok(())
}
