//! Rolls a calling's starting kit.

use crate::rules::magic::{CreatureEffect, Effect, FighterEffect, mana};
use crate::rules::{
    Creature, CurseState, Dice, Gear, Id, Intrinsics, Item, ItemKind, ItemTraits, Pool,
    Proficiency, Rng, Rules, Sort, advancement, equipment, treasure,
};

/// Of items that may be either, the percentage that are blessed and not merely uncursed.
const BLESSED_CHANCE: i32 = 10;
/// The depth down to which a random item may be drawn.
const RANDOM_DEPTH: u8 = 20;

/// Alternatives, of which the first to win its chance is taken.
pub(crate) type KitLine = Vec<KitEntry>;

#[derive(Clone, Debug)]
pub(crate) struct KitEntry {
    pub chance: i32,
    pub count: Dice,
    pub choice: KitChoice,
    pub plus: Dice,
    /// `None` for uncursed or blessed.
    pub curse: Option<CurseState>,
}

#[derive(Clone, Debug)]
pub(crate) enum KitChoice {
    OneOf(Vec<Id<ItemKind>>),
    Any(Sort),
}

/// Fills the pack, readies what is plainly meant to be, and gives the gold that comes with it.
pub(crate) fn outfit(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> u32 {
    let Some(calling) = creature.calling(rules) else { return 0 };
    for line in &calling.kit {
        if let Some(entry) = line.iter().find(|entry| rng.percent(entry.chance)) {
            take_entry(creature, rules, rng, entry);
        }
    }
    for (slot, item) in creature.pack.items().to_vec().into_iter().enumerate() {
        if !matches!(item.gear(rules), Some(Gear::Eyes | Gear::Ring)) {
            // What cannot be readied beside the rest stays in the pack.
            let _ = equipment::toggle_ready(creature, rules, slot);
        }
        if let Some((arm, career)) = rules.items[item.kind].arm.zip(creature.career.as_mut()) {
            career.practice[arm] = Proficiency::Basic.hits_needed();
        }
    }
    creature.magic = Pool::full(mana::maximum(creature, rules));
    calling.gold.roll(rng).max(0).unsigned_abs()
}

/// Takes any coins out of the pack, and gives their worth.
pub(crate) fn cash(creature: &mut Creature, rules: &Rules) -> u32 {
    let mut gold = 0;
    while let Some(coins) =
        creature.pack.find(rules, ItemTraits::COIN).and_then(|it| creature.pack.remove(it))
    {
        gold += rules.items[coins.kind].value * u32::from(coins.count);
    }
    gold
}

/// One of a class, under other rules, starts in a calling with the same level and like gear.
pub(crate) fn take_over(novice: &mut Creature, rules: &Rules, guest: &Creature, home: &Rules) {
    // Fixed dice, so that nothing comes of trying again.
    let mut rng = Rng::new(0);
    for _ in 1..guest.level.min(rules.tables.ranks.highest()) {
        advancement::gain_level(novice, rules, &mut rng);
    }
    novice.experience = rules.tables.ranks.at(novice.level).experience;
    novice.losses.best_experience = novice.experience;
    novice.magic = Pool::full(mana::maximum(novice, rules));
    for item in guest.pack.items() {
        let own = &home.items[item.kind];
        let is_alike = |it: &ItemKind| {
            let looks_alike =
                (own.picture.is_some() && it.picture == own.picture && it.gear == own.gear)
                    || it.name == own.name;
            looks_alike && !it.traits.intersects(ItemTraits::ARTIFACT | ItemTraits::QUEST)
        };
        let named = rules.items.names.by_key(home.items.names.key(item.kind));
        if let Some(kind) =
            named.or_else(|| rules.items.iter().find(|(_, it)| is_alike(it)).map(|(id, _)| id))
        {
            // A calling's pack is the larger.
            let _ = novice
                .pack
                .add(rules, Item { count: item.count, ..Item::new(rules, kind, item.plus) });
        }
    }
}

fn take_entry(creature: &mut Creature, rules: &Rules, rng: &mut Rng, entry: &KitEntry) {
    let roll_curse = |rng: &mut Rng| match entry.curse {
        Some(curse) => curse,
        None if rng.percent(BLESSED_CHANCE) => CurseState::Blessed,
        None => CurseState::Uncursed,
    };
    let shared_curse = roll_curse(rng);
    let plus = entry.plus.roll(rng).clamp(0, Item::PLUS_LIMIT.into()) as i8;
    for _ in 0..entry.count.roll(rng) {
        let item = match &entry.choice {
            KitChoice::OneOf(kinds) => rng.pick(kinds).map(|&kind| {
                let item = Item { curse: shared_curse, ..Item::new(rules, kind, plus) };
                if item.stacks(rules) { Item { count: 1, ..item } } else { item }
            }),
            KitChoice::Any(sort) => random_item(creature, rules, rng, *sort)
                .map(|item| Item { curse: roll_curse(rng), ..item }),
        };
        // A kit that is larger than a pack loses its last items.
        let _ = item.map(|item| creature.pack.add(rules, item));
    }
}

/// The four limits: nothing useless, nothing too potent, no cause with its control, and no
/// ring twice.
fn random_item(creature: &Creature, rules: &Rules, rng: &mut Rng, sort: Sort) -> Option<Item> {
    let is_allowed = |id, kind: &ItemKind| {
        let clashes = |held: &Item| {
            let other = &rules.items[held.kind];
            is_controlled_by(kind, other)
                || is_controlled_by(other, kind)
                || (sort == Sort::Ring && held.kind == id)
        };
        let barred = ItemTraits::USELESS | ItemTraits::POTENT | ItemTraits::ARTIFACT;
        kind.sort == Some(sort)
            && !kind.traits.intersects(barred)
            && !creature.pack.items().iter().any(clashes)
    };
    let kind = treasure::draw_kind(rules, rng, RANDOM_DEPTH, is_allowed)?;
    let item = Item::new(rules, kind, rules.items[kind].raises.is_some().into());
    Some(if item.stacks(rules) { Item { count: 1, ..item } } else { item })
}

/// Whether one kind of item causes what another controls.
fn is_controlled_by(cause: &ItemKind, control: &ItemKind) -> bool {
    let confers = |kind: &ItemKind, any| kind.grants.iter().any(|it| it.intrinsics.intersects(any));
    let does = |test: fn(&Effect) -> bool| cause.power.iter().any(|it| it.has_effect(test));
    let polymorphs = confers(cause, Intrinsics::POLYMORPHITIS)
        || does(|it| *it == Effect::Creature(CreatureEffect::Polymorph));
    let teleports = confers(cause, Intrinsics::TELEPORTITIS)
        || does(|it| matches!(it, Effect::Fighter(FighterEffect::Teleport(_))));
    (polymorphs && confers(control, Intrinsics::POLYMORPH_CONTROL))
        || (teleports && confers(control, Intrinsics::TELEPORT_CONTROL))
}
