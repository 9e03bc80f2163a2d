//! Judges items: who should wear what, what to keep in store, and what can go.

use strum::VariantArray;

use super::controls::Controls;
use crate::game::{Action, Game, Instruction, Member, StoryEvent, Test, Trigger};
use crate::rules::magic::{CreatureEffect, Effect};
use crate::rules::{
    Bonus, Class, Creature, Gear, Id, Item, ItemKind, ItemTraits, Rules, Status, equipment,
};

/// Merits are in half points of damage a blow.
pub(super) const SUPPLY_WORTH: i32 = 4;
/// For being able to harm what plain steel cannot.
const MAGIC_MERIT: i32 = 8;
const SILVER_MERIT: i32 = 2;
const BACKSTAB_MERIT: i32 = 10;
const TOUCH_MERIT: i32 = 12;
/// How many of each supply the party likes to carry.
const SUPPLY_COUNT: usize = 3;
/// Slots kept free across the party, for whatever is found next.
const SPARE_ROOM: usize = 4;

/// An item in someone's pack.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    pub who: Member,
    pub slot: usize,
    pub item: Item,
}

#[derive(Clone, Copy)]
pub(super) struct Upgrade {
    wearer: Member,
    pub gain: i32,
}

pub(super) fn holdings(game: &Game) -> impl Iterator<Item = Holding> {
    game.party().holdings().map(|(who, slot, item)| Holding { who, slot, item })
}

pub(super) fn room(game: &Game, who: Member) -> usize {
    let member = game.member(who);
    member.pack.size(game.rules()).saturating_sub(member.pack.items().len())
}

fn merit(rules: &Rules, wearer: &Creature, item: Item) -> i32 {
    let class = wearer.class();
    let weight = |bonus| match bonus {
        Bonus::Armor => 5,
        Bonus::Swiftness | Bonus::ToHit => 3,
        Bonus::Damage => 2,
        Bonus::Movement => 1,
        Bonus::Backstab if class == Some(Class::Thief) => BACKSTAB_MERIT,
        Bonus::Backstab => 0,
    };
    let bonuses: i32 = Bonus::VARIANTS.iter().map(|&it| weight(it) * item.bonus(rules, it)).sum();
    let kind = &rules.items[item.kind];
    let edge = kind.damage.map_or(0, |dice| {
        let silver = if item.is(rules, ItemTraits::SILVER) { SILVER_MERIT } else { 0 };
        dice.double_mean() + if item.is_enchanted(rules) { MAGIC_MERIT } else { silver }
    });
    // A touch comes once a turn, so it counts for most with those who strike least often.
    let blows = i32::from(wearer.profile(rules).blows.max(1));
    bonuses + edge + kind.touch.as_ref().map_or(0, |_| TOUCH_MERIT / blows)
}

/// The slots of what would have to be put away for an item to be readied.
fn displaced(rules: &Rules, wearer: &Creature, item: Item) -> Vec<usize> {
    let shield = (rules.items[item.kind].hands == 2).then_some(Gear::Shield);
    let places = item.gear(rules).into_iter().chain(shield);
    places.filter_map(|gear| wearer.pack.readied_slot(rules, gear)).collect()
}

/// Who would gain most by readying an item. No one takes up a bow, for want of arrows.
pub(super) fn best_wearer(game: &Game, item: Item) -> Option<Upgrade> {
    let rules = game.rules();
    let is_wanted = |gear: &Gear| !matches!(gear, Gear::Arrows | Gear::Light);
    item.gear(rules).filter(|gear| is_wanted(gear) && !item.is(rules, ItemTraits::BOW))?;
    let hands = |item: Item| rules.items[item.kind].hands;
    let upgrade = |wearer| {
        let member = game.member(wearer);
        let worn = displaced(rules, member, item).into_iter().map(|it| member.pack.items()[it]);
        let freed = worn.clone().map(hands).sum::<u8>();
        let fits = hands(item) <= member.pack.free_hands(rules) + freed;
        let gain =
            merit(rules, member, item) - worn.map(|it| merit(rules, member, it)).sum::<i32>();
        (fits && gain > 0 && equipment::check_suits(member, rules, item).is_ok())
            .then_some(Upgrade { wearer, gain })
    };
    // The front rank has first call.
    Member::all().filter_map(upgrade).min_by_key(|it| 2 * it.wearer.index() as i32 - it.gain)
}

pub(super) fn cures_poison(game: &Game, item: Item) -> bool {
    let power = game.rules().items[item.kind].power.as_ref();
    item.gear(game.rules()).is_none()
        && power.is_some_and(|power| {
            power.always_does(&Effect::Creature(CreatureEffect::Cure(Status::Poisoned)))
        })
}

fn is_supply(game: &Game, item: Item) -> bool {
    cures_poison(game, item) || item.gear(game.rules()) == Some(Gear::Light)
}

fn count_of(game: &Game, kind: Id<ItemKind>) -> usize {
    holdings(game).filter(|held| held.item.kind == kind).count()
}

/// Whether it is an antidote, and the party is short of them.
pub(super) fn is_lacking(game: &Game, item: Item) -> bool {
    cures_poison(game, item) && count_of(game, item.kind) < SUPPLY_COUNT
}

/// The items that the party has no use for.
pub(super) fn surplus(game: &Game) -> impl Iterator<Item = Holding> {
    holdings(game).filter(|&Holding { who, slot, item }| {
        let mut events = game.world().maps.iter().flat_map(|(_, map)| &map.events);
        game.member(who).pack.disposable(game.rules(), slot).is_ok()
            && !(is_supply(game, item) && count_of(game, item.kind) <= SUPPLY_COUNT)
            && best_wearer(game, item).is_none()
            && !events.any(|event| asks_for(event, item.kind))
    })
}

fn asks_for(event: &StoryEvent, kind: Id<ItemKind>) -> bool {
    let takes = |it: &Instruction| matches!(it, Instruction::Do(Action::Take(it)) if *it == kind);
    event.trigger == Trigger::Use(kind)
        || event.condition.0.contains(&(Test::Has(kind), true))
        || event.program.iter().any(takes)
}

/// Drops one piece of junk or moves one item towards its best wearer, and tells whether it did.
pub(super) fn tidy(controls: &mut Controls) -> bool {
    let game = controls.game();
    let crowded = Member::all().map(|who| room(game, who)).sum::<usize>() < SPARE_ROOM;
    let junk = crowded.then(|| surplus(game).min_by_key(|it| it.item.value(game.rules())));
    if let Some(Holding { who, slot, .. }) = junk.flatten() {
        controls.open_pack(who, slot);
        controls.choose("Drop");
        controls.choose("Yes");
        controls.back_out();
        return true;
    }
    let loose = holdings(game).filter(|held| !held.item.readied);
    let upgrades = loose.filter_map(|held| Some((held, best_wearer(game, held.item)?)));
    upgrades
        .max_by_key(|(_, upgrade)| upgrade.gain)
        .is_some_and(|(held, upgrade)| bring(controls, held, upgrade.wearer))
}

fn bring(controls: &mut Controls, held: Holding, wearer: Member) -> bool {
    let game = controls.game();
    if held.who == wearer {
        let slots = displaced(game.rules(), game.member(wearer), held.item);
        controls.open_pack(wearer, 0);
        for slot in slots.into_iter().chain([held.slot]) {
            controls.highlight(slot);
            controls.choose("Ready");
        }
        controls.back_out();
    } else if room(game, wearer) > 0 {
        hand_over(controls, held, wearer);
    } else {
        let burdens = holdings(game).filter(|it| it.who == wearer && !it.item.readied);
        let burden = burdens.min_by_key(|it| best_wearer(game, it.item).is_some());
        let porter = Member::all().filter(|&who| room(game, who) > 0).last();
        let Some((burden, porter)) = burden.zip(porter) else { return false };
        hand_over(controls, burden, porter);
    }
    true
}

fn hand_over(controls: &mut Controls, held: Holding, to: Member) {
    controls.open_pack(held.who, held.slot);
    controls.choose("Trade");
    controls.choose_member(to);
    controls.back_out();
}
