//! What the party wants to carry, and who should carry it.

use std::cmp::Reverse;

use super::appraisal::{benefit, best_upgrade};
use super::{devotion, pets, unknowns};
use crate::bot::controls::Controls;
use crate::bot::gear;
use crate::game::{Game, Halt, Member, prices, wants};
use crate::rules::magic::{
    Area, Caster, Craft, CreatureEffect, Effect, Passage, Source, When, WorldEffect, study,
};
use crate::rules::{Condition, Item, ItemTraits, Rules, Sort, Status, intrinsic};

/// Slots kept free in each pack, for what must be handed over or cannot be left.
const SPARE_ROOM: usize = 2;

/// Something that is kept in store. The most needed sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Supply {
    Recall,
    Food,
    Revival,
    Remedy,
    Healing,
    Wand,
}

impl Supply {
    pub fn of(rules: &Rules, item: Item) -> Option<Self> {
        let item = Some(item.apparent()).filter(|&it| !unknowns::is_unknown(it))?;
        if item.is(rules, ItemTraits::STAPLE) {
            return Some(Self::Food).filter(|_| item.nutrition(rules) >= Self::LEAST_MEAL);
        }
        let power = rules.items[item.kind]
            .power
            .as_ref()
            .filter(|_| !item.curse.is_cursed() && item.count > 0)?;
        let kinds = power.possible_effects().filter_map(|effect| match effect {
            _ if item.is(rules, ItemTraits::WATER) => None,
            Effect::World(WorldEffect::Travel(Passage::Recall)) => Some(Self::Recall),
            Effect::Creature(CreatureEffect::Cure(Status::Dead | Status::Stoned)) => {
                Some(Self::Revival)
            }
            Effect::Creature(CreatureEffect::Heal(_)) if item.sort(rules) == Some(Sort::Potion) => {
                Some(Self::Healing)
            }
            Effect::Creature(CreatureEffect::Heal(_))
            | Effect::Creature(CreatureEffect::Damage(_))
                if item.sort(rules).is_some_and(Sort::is_rechargeable) =>
            {
                Some(Self::Wand)
            }
            _ => None,
        });
        let mends = |effect: &Effect| {
            matches!(
                effect,
                Effect::Creature(CreatureEffect::Relieve(
                    Condition::Sick | Condition::Petrifying,
                    _
                )) | Effect::Creature(CreatureEffect::Uncurse(_))
                    | Effect::Creature(CreatureEffect::RestoreAttributes)
                    | Effect::Creature(CreatureEffect::RestoreExperience)
                    | Effect::Creature(CreatureEffect::Revoke(_))
            )
        };
        kinds.min().or((power.when != When::Combat
            && power.has_effect(mends)
            && !item.is(rules, ItemTraits::WATER))
        .then_some(Self::Remedy))
    }

    /// Crumbs are not worth a slot.
    const LEAST_MEAL: i32 = 400;

    /// How many of each kind of item the party would like.
    fn plenty(self) -> u32 {
        match self {
            Self::Food => 40,
            Self::Healing => 18,
            Self::Revival => 9,
            Self::Recall => 6,
            Self::Remedy | Self::Wand => 2,
        }
    }

    /// How many there are of it, of any kind.
    pub fn stock(self, game: &Game) -> u32 {
        let held = game
            .party()
            .holdings()
            .filter(|&(.., item)| Self::of(game.rules(), item) == Some(self));
        held.map(|(.., item)| pieces(game.rules(), item)).sum()
    }
}

fn pieces(rules: &Rules, item: Item) -> u32 {
    if item.stacks(rules) { item.count.into() } else { 1 }
}

/// Why the party wants an item. The most pressing sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Quest,
    Book,
    /// It does someone good for ever, by being used or carried.
    Benefit,
    Gear(Reverse<i32>),
    Supply(Supply),
    /// To sacrifice, or to find out what it is.
    Interest,
}

fn has_room(game: &Game, who: Member) -> bool {
    game.member(who).can_act() && gear::room(game, who) > SPARE_ROOM
}

fn roomiest(game: &Game) -> Option<Member> {
    game.party()
        .able()
        .filter(|&who| has_room(game, who))
        .min_by_key(|&who| game.member(who).pack.items().len())
}

/// Who would gain most by using an item that is for one creature.
pub(super) fn beneficiary(game: &Game, item: Item) -> Option<Member> {
    let rules = game.rules();
    let power = rules.items[item.kind]
        .power
        .as_ref()
        .filter(|it| it.when != When::Combat && item.count > 0 && !unknowns::is_unknown(item))?;
    let is_suitable = (power.area == Area::User || power.area.picks_member())
        && !power.has_effect(|it| *it == Effect::Creature(CreatureEffect::Polymorph));
    let caster = Caster::NOBODY.holding(item.apparent());
    let gains = Member::all().filter(|_| is_suitable).map(|who| {
        (benefit(rules, power, caster, game.member(who)), Reverse(game.member(who).experience), who)
    });
    gains
        .filter(|&(gain, _, who)| {
            gain > 0 && (power.area != Area::User || game.member(who).can_act())
        })
        .max()
        .map(|(.., who)| who)
}

pub(super) fn enchants(rules: &Rules, item: Item) -> bool {
    let improves =
        |it: &Effect| matches!(it, Effect::Item(Craft::EnchantWeapon(_) | Craft::EnchantArmor(_)));
    !item.apparent().curse.is_cursed()
        && !unknowns::is_unknown(item)
        && rules.items[item.kind].power.as_ref().is_some_and(|power| power.has_effect(improves))
}

fn identifies(rules: &Rules, item: Item) -> bool {
    let power =
        rules.items[item.kind].power.as_ref().filter(|_| !item.apparent().curse.is_cursed());
    power.is_some_and(|it| it.always_does(&Effect::Item(Craft::Appraise)))
}

/// Why the party wants one more of an item, and who should take it.
pub(super) fn need(game: &Game, item: Item) -> Option<(Need, Member)> {
    let rules = game.rules();
    let fits = |&(_, who): &(Need, Member)| game.member(who).can_act() && gear::room(game, who) > 0;
    let is_lacking = |supply: &Supply| {
        let alike = game.party().holdings().filter(|(.., held)| held.kind == item.kind);
        alike.map(|(.., held)| pieces(rules, held)).sum::<u32>() < supply.plenty()
    };
    let need = if item.is(rules, ItemTraits::QUEST) {
        game.party().able().map(|who| (Need::Quest, who)).find(fits)
    } else if unknowns::is_unknown(item) {
        roomiest(game)
            .filter(|_| unknowns::is_worth_a_look(item) && unknowns::has_room_for_more(game))
            .map(|who| (Need::Interest, who))
    } else if item.is(rules, ItemTraits::CORPSE) {
        devotion::bearer(game, item).map(|who| (Need::Interest, who))
    } else if item.sort(rules) == Some(Sort::Book) {
        wants::reader(game.party(), rules, item).map(|who| (Need::Book, who))
    } else if let Some(upgrade) = best_upgrade(game, item) {
        Some((Need::Gear(Reverse(upgrade.gain)), upgrade.wearer))
    } else if let Some(supply) = Supply::of(rules, item) {
        Some(supply)
            .filter(is_lacking)
            .and_then(|it| Some((Need::Supply(it), porter(game, item, it)?)))
    } else if identifies(rules, item) {
        roomiest(game).map(|who| (Need::Interest, who))
    } else if enchants(rules, item)
        || (item.is(rules, ItemTraits::LEASH) && pets::lacks_leash(game))
    {
        roomiest(game).map(|who| (Need::Benefit, who))
    } else {
        beneficiary(game, item).map(|who| (Need::Benefit, who))
    };
    need.filter(fits)
}

/// Potions are spread about, so that everyone has one to hand. The rest go with their like.
fn porter(game: &Game, item: Item, supply: Supply) -> Option<Member> {
    let rules = game.rules();
    if supply == Supply::Healing {
        let potions = |who| {
            game.party()
                .holdings()
                .filter(|&(holder, _, it)| holder == who && Supply::of(rules, it) == Some(supply))
                .map(|(.., it)| u32::from(it.count))
                .sum::<u32>()
        };
        return game
            .party()
            .able()
            .filter(|&who| has_room(game, who))
            .min_by_key(|&who| potions(who));
    }
    let keeper = game
        .party()
        .holdings()
        .find(|&(who, _, held)| held.kind == item.kind && has_room(game, who));
    keeper.map(|(who, ..)| who).or_else(|| roomiest(game))
}

/// Who should take an item from the ground, or buy it there.
pub(super) fn taker(game: &Game, item: Item, is_ware: bool) -> Option<Member> {
    let (need, who) = need(game, item)?;
    let is_affordable = || {
        !matches!(need, Need::Supply(Supply::Wand | Supply::Remedy) | Need::Interest)
            && prices::asking(game.rules(), game.member(who), item.apparent())
                < game.party().purse.gold
    };
    (!is_ware || is_affordable()).then_some(who)
}

/// Whether there is any reason to go on carrying an item that is not readied.
pub(super) fn is_worth_keeping(game: &Game, who: Member, slot: usize, item: Item) -> bool {
    let (rules, member) = (game.rules(), game.member(who));
    if unknowns::is_unknown(item) {
        return unknowns::is_worth_a_look(item) || item.is(rules, ItemTraits::QUEST);
    }
    let is_own_book = member.pack.items().iter().position(|held| held.kind == item.kind)
        == Some(slot)
        && rules.book_spells.iter().any(|(id, spell)| {
            spell.book == item.kind && study::terms(member, rules, id).is_some()
        });
    is_own_book
        || item.is(
            rules,
            ItemTraits::QUEST | ItemTraits::ROOMY | ItemTraits::STAPLE | ItemTraits::LEASH,
        )
        || !intrinsic::conferred_by(member, rules, item).is_empty()
        || Supply::of(rules, item).is_some()
        || devotion::is_offering(game, who, item)
        || identifies(rules, item)
        || enchants(rules, item)
        || beneficiary(game, item).is_some()
}

fn recall_scroll(game: &Game) -> Option<(Member, Source)> {
    let scrolls = game
        .party()
        .holdings()
        .filter(|&(.., item)| Supply::of(game.rules(), item) == Some(Supply::Recall));
    scrolls
        .map(|(who, slot, _)| (who, Source::Item(slot)))
        .find(|&(who, source)| game.check_power(who, source, Halt::Standing).is_ok())
}

pub(super) fn can_recall(game: &Game) -> bool {
    recall_scroll(game).is_some()
}

pub(super) fn recall(controls: &mut Controls) {
    if let Some((who, scroll)) = recall_scroll(controls.game()) {
        controls.invoke(who, scroll, who.into());
    }
}
