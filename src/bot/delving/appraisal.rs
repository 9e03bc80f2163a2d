//! Judges gear and potions by trying them on a copy of a member.

use super::unknowns;
use crate::game::{Game, Member};
use crate::rules::magic::{self, Caster, Power, failure, mana};
use crate::rules::{
    Attribute, Condition, Creature, Gear, Hunger, Intrinsics, Item, ItemTraits, Pack, Profile, Rng,
    Rules, Stance, Status, armament, equipment, treasure,
};

/// Merits are in points, of which a point of armor is worth this many.
const ARMOR: i32 = 10;
const SWIFTNESS: i32 = 7;
const CASTING_SCORE: i32 = 8;
const OTHER_SCORE: i32 = 2;
const LEVEL: i32 = 60;
const ENCHANTED_WEAPON: i32 = 25;
const LAMP: i32 = 40;
const CURSE: i32 = 15;
const ILL: i32 = 500;
const DEATH: i32 = 5000;

/// What each of these is worth. Any other is worth [`PLAIN_INTRINSIC`].
const INTRINSICS: [(Intrinsics, i32); 5] = [
    (Intrinsics::BURDENS, -60),
    // They are as hard on friends as on foes.
    (
        Intrinsics::RING_OF_FLAMES
            .union(Intrinsics::POLAR_VORTEX)
            .union(Intrinsics::SILENCE)
            .union(Intrinsics::UMBRA),
        -200,
    ),
    (Intrinsics::UNCHANGING.union(Intrinsics::TELEPORT_CONTROL), -5),
    (
        Intrinsics::LIFE_SAVING
            .union(Intrinsics::DISPLACEMENT)
            .union(Intrinsics::REFLECTION)
            .union(Intrinsics::FREE_ACTION),
        30,
    ),
    (
        Intrinsics::HALF_PHYSICAL_DAMAGE
            .union(Intrinsics::MAGIC_RESISTANCE)
            .union(Intrinsics::GREAT_SPEED),
        25,
    ),
];
const PLAIN_INTRINSIC: i32 = 8;

/// How well off a member is, in all that rest would not put right.
fn merit(rules: &Rules, member: &Creature) -> i32 {
    let mut lasting = Creature { form: None, conditions: Default::default(), ..member.clone() };
    lasting.acquired.end_timed();
    let worth_of = |one| {
        INTRINSICS
            .iter()
            .find(|(any, _)| any.contains(one))
            .map_or(PLAIN_INTRINSIC, |&(_, worth)| worth)
    };
    let intrinsics: i32 = lasting.intrinsics(rules).iter().map(worth_of).sum();
    fighting_merit(rules, &lasting) + ability_merit(rules, &lasting) + intrinsics
        - troubles(rules, member)
}

fn fighting_merit(rules: &Rules, member: &Creature) -> i32 {
    // The weight of what is loose gets shared out, and so does not count.
    let pack = Pack::holding(member.pack.readied().collect()).unwrap_or_default();
    let member = &Creature { pack, ..member.clone() };
    let (profile, weapon) =
        (Profile::of(member, rules, Stance::Melee), armament::weapon(member, rules));
    let is_branded = weapon.is_some_and(|it| it.brand(rules).is_some());
    let blow = profile.damage.double_mean() * if is_branded { 7 } else { 4 } / 4;
    let is_enchanted = weapon.is_some_and(|it| it.is_enchanted(rules));
    let is_pure = member.discipline(rules).is_some_and(|it| it.is_pure());
    let offence = 2 * blow - 4 * profile.to_hit + ENCHANTED_WEAPON * i32::from(is_enchanted);
    ARMOR * profile.armor
        + SWIFTNESS * profile.swiftness
        + if is_pure { offence / 3 } else { offence }
}

fn ability_merit(rules: &Rules, member: &Creature) -> i32 {
    let discipline = member.discipline(rules);
    let score = |attribute: Attribute| {
        let is_vital = discipline.is_some_and(|it| it.is_pure() && it.attribute() == attribute);
        i32::from(member.attribute(rules, attribute))
            * if is_vital { CASTING_SCORE } else { OTHER_SCORE }
    };
    let scores: i32 = member.attributes.iter().map(|(attribute, _)| score(attribute)).sum();
    let earned = (1..=rules.tables.ranks.highest())
        .filter(|&it| rules.tables.ranks.at(it).experience <= member.experience);
    let own = LEVEL * earned.count() as i32 + scores;
    if !discipline.is_some_and(|it| it.is_pure()) {
        return own;
    }
    // Those who live by reading carry the light, and keep their mana whole.
    let has_lamp = member
        .pack
        .readied()
        .any(|it| it.is(rules, ItemTraits::SHINING) && rules.items[it.kind].hands == 0);
    let unburdened = mana::maximum(&Creature { pack: Default::default(), ..member.clone() }, rules);
    let mana_lost = (unburdened - mana::maximum(member, rules)).max(0) * 100 / unburdened.max(1);
    let is_profane =
        discipline.is_some_and(|it| it.prays()) && failure::wields_profane_edge(member, rules);
    own + LAMP * i32::from(has_lamp) - 2 * mana_lost - LEVEL * i32::from(is_profane)
}

fn troubles(rules: &Rules, member: &Creature) -> i32 {
    let ills = [
        member.is(Condition::Sick),
        member.is(Condition::Petrifying),
        member.hunger() >= Some(Hunger::Weak),
        member.has(rules, Intrinsics::LYCANTHROPY),
        matches!(member.status(), Status::Poisoned | Status::Paralyzed),
    ];
    let curses = member.pack.readied().filter(|item| item.curse.is_cursed()).count() as i32;
    ILL * ills.into_iter().map(i32::from).sum::<i32>()
        + CURSE * curses
        + DEATH * i32::from(!member.is_living())
}

/// Whether a member has anything wrong that a spell might put right.
pub(super) fn is_troubled(rules: &Rules, member: &Creature) -> bool {
    let is_drained = member.losses.attributes.values().any(|&lost| lost > 0)
        || member.losses.best_experience > member.experience;
    is_drained || troubles(rules, member) > 0
}

/// What a power would do for a member, for good.
pub(super) fn benefit(rules: &Rules, power: &Power, caster: Caster, member: &Creature) -> i32 {
    let mut after = member.clone();
    magic::apply(power, rules, &mut Rng::new(0), caster, &mut after);
    if after == *member { 0 } else { merit(rules, &after) - merit(rules, member) }
}

/// A change of gear.
#[derive(Clone, Copy)]
pub(super) struct Upgrade {
    pub wearer: Member,
    /// The slot of what must come off first.
    pub rival: Option<usize>,
    pub gain: i32,
}

/// Who would gain most by readying an item. Everyone fights hand to hand.
pub(super) fn best_upgrade(game: &Game, item: Item) -> Option<Upgrade> {
    let plain = item.apparent();
    let (rules, item) = (game.rules(), treasure::guess(item, game.state().delve.deepest));
    let gear = item.gear(rules).filter(|&it| {
        it != Gear::Arrows
            && !unknowns::is_unknown(item)
            && !item.is(rules, ItemTraits::BOW | ItemTraits::CONTRARY)
            && !item.curse.is_cursed()
    })?;
    let upgrades = Member::all()
        .filter(|&who| {
            game.member(who).is_living()
                && equipment::check_suits(game.member(who), rules, plain).is_ok()
        })
        .flat_map(|wearer| {
            let member = game.member(wearer);
            let items = member.pack.items();
            let worn = (0..items.len())
                .filter(move |&slot| items[slot].readied && items[slot].gear(rules) == Some(gear));
            worn.map(Some).chain([None]).filter_map(move |rival| {
                // What it does by being carried is no reason to move it.
                let pack = Pack::holding([items, &[Item { readied: false, ..item }]].concat())?;
                let before = Creature { pack, ..member.clone() };
                let mut after = before.clone();
                rival
                    .map_or(Ok(()), |slot| equipment::toggle_ready(&mut after, rules, slot))
                    .ok()?;
                equipment::toggle_ready(&mut after, rules, items.len()).ok()?;
                Some(Upgrade { wearer, rival, gain: merit(rules, &after) - merit(rules, &before) })
            })
        });
    // The front rank has first call.
    upgrades.filter(|it| it.gain > 0).min_by_key(|it| it.wearer.index() as i32 - it.gain)
}
