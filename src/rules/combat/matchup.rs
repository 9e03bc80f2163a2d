//! How one fighter's weapons stand against another's defences.
//!
//! Each blow hits if a twenty-sided die reaches the attacker's to-hit score plus the target's
//! swiftness. It then does the weapon's damage, less the target's armor.

use super::{Battle, Coverage, Fighter, sight};
use crate::rules::magic::Power;
use crate::rules::{
    Condition, Creature, CurseState, Dice, Gear, Intrinsics, Item, ItemTraits, Profile, Rng, Rules,
    Stance, Traits, armament, equipment, health,
};

const HIT_DIE: i32 = 20;
const UNSEEN_PENALTY: i32 = 4;
const HALO_BONUS: Dice = Dice::new(1, 8).plus(1);
const UMBRA_PENALTY: i32 = 3;
/// For a member who has only touch and sound to go by, even hand to hand.
const DARK_PENALTY: i32 = 3;
const COVER_PENALTY: i32 = 4;
/// What a blessed weapon adds against the unholy.
const HOLY_DAMAGE: i32 = 3;

/// One creature's weapon against another's defences.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    attacker: Profile,
    armor: i32,
    /// The roll that hits from the front.
    needed: i32,
    helpless: bool,
    /// In a halo.
    exposed: bool,
    /// The damage that gets through, in quarters.
    quarters: i32,
    /// Half physical damage, which is taken after armor.
    softened: bool,
    /// The percentage of the rest that a ward lets through.
    unwarded: i32,
}

/// The readied items that do the striking.
pub(super) fn weapons(rules: &Rules, attacker: &Creature, stance: Stance) -> Vec<Item> {
    let strikes = |item: &Item| matches!(item.gear(rules), Some(Gear::Weapon | Gear::Arrows));
    armament::in_use(attacker, rules, stance).filter(strikes).collect()
}

/// What happens to an attacker for hitting a target, if it has no weapon to do it with.
pub(super) fn bare_handed_peril<'a>(
    rules: &'a Rules,
    attacker: &Creature,
    target: &Creature,
) -> Option<&'a Power> {
    let touch = equipment::peril_of_touching(attacker, rules, target.body(rules)?)?;
    weapons(rules, attacker, Stance::Melee).is_empty().then_some(touch)
}

/// What happens to whoever wounds a creature hand to hand.
pub(super) fn riposte<'a>(rules: &'a Rules, target: &Creature) -> Option<&'a Power> {
    target.body(rules)?.riposte.as_deref()
}

/// The quarters of their damage that weapons do to a target. A brand or a bane doubles it.
fn potency(rules: &Rules, weapons: &[Item], attacker: &Creature, target: &Creature) -> i32 {
    let magic = weapons.iter().any(|item| item.is_enchanted(rules));
    let silver = weapons.iter().any(|item| item.is(rules, ItemTraits::SILVER));
    let traits = target.traits(rules);
    let futile = traits.contains(Traits::WEAPON_PROOF)
        || (traits.contains(Traits::NEEDS_MAGIC) && !magic)
        || (traits.contains(Traits::NEEDS_SILVER) && !magic && !silver)
        || target.has(rules, Intrinsics::INVULNERABILITY);
    let bites = |item: &Item| {
        item.brand(rules).is_some_and(|brand| health::after_resistance(target, rules, brand, 1) > 0)
            || traits.intersects(rules.items[item.kind].bane)
    };
    let halvings = u8::from(traits.contains(Traits::TOUGH) && !magic)
        + u8::from(attacker.is(Condition::Weakened));
    if futile { 0 } else { (4 << u8::from(weapons.iter().any(bites))) >> halvings }
}

impl Matchup {
    /// The active fighter against a target.
    pub fn new(battle: &Battle, rules: &Rules, foe: &Fighter, stance: Stance) -> Self {
        let (actor, auras) = (battle.actor(), Coverage::of(battle, rules));
        let (attacker, target) = (&actor.creature, &foe.creature);
        let (mut profile, defence) = (Profile::of(attacker, rules, stance), target.profile(rules));
        let weapons = weapons(rules, attacker, stance);
        let is_unholy = |creature: &Creature| creature.traits(rules).intersects(Traits::UNHOLY);
        if is_unholy(target) && weapons.iter().any(|item| item.curse == CurseState::Blessed) {
            profile.damage = profile.damage.plus(HOLY_DAMAGE);
        }
        let unseen = if !sight::perceives(battle, rules, actor, foe) {
            UNSEEN_PENALTY
        } else if sight::gropes(battle, rules, actor, foe) {
            DARK_PENALTY
        } else {
            0
        };
        let (from, to) = actor.body().facing_squares(foe.body());
        let is_sheltered = stance == Stance::Ranged && battle.field.shelters(from, to);
        let sheltered = if is_sheltered { COVER_PENALTY } else { 0 };
        let dimmed = if auras.dims(actor) { UMBRA_PENALTY } else { 0 };
        Self {
            attacker: profile,
            armor: defence.armor,
            needed: profile.to_hit + defence.swiftness + unseen + dimmed + sheltered,
            helpless: !target.can_act() || foe.is_thing(),
            unwarded: target.conditions.unwarded(),
            exposed: auras.exposes(foe),
            quarters: potency(rules, &weapons, attacker, target),
            softened: target.has(rules, Intrinsics::HALF_PHYSICAL_DAMAGE)
                || (is_unholy(attacker) && target.has(rules, Intrinsics::HALF_UNHOLY_DAMAGE)),
        }
    }

    /// The lowest roll that hits. A 1 misses any target that can move.
    fn least_roll(&self, bonus: i32) -> i32 {
        if self.attacker.to_hit > HIT_DIE {
            HIT_DIE + 1
        } else if self.helpless {
            1
        } else {
            (self.needed - bonus).max(2)
        }
    }

    /// What a halo adds to the roll to hit.
    pub fn roll_exposure(&self, rng: &mut Rng) -> i32 {
        if self.exposed { HALO_BONUS.roll(rng) } else { 0 }
    }

    pub fn roll_hit(&self, rng: &mut Rng, bonus: i32) -> bool {
        rng.die(HIT_DIE as u16) >= self.least_roll(bonus)
    }

    /// Whether the weapon is of a kind that cannot harm the target.
    pub fn is_futile(&self) -> bool {
        self.quarters == 0
    }

    /// The damage of a blow that has so many times the usual force.
    pub fn roll_damage(&self, rng: &mut Rng, force: i32) -> i32 {
        self.damage(self.attacker.damage.roll(rng) * force)
    }

    /// The least that such a blow does, and the most.
    pub fn damage_range(&self, force: i32) -> (i32, i32) {
        let dice = self.attacker.damage;
        [dice.least(), dice.most()].map(|roll| self.damage(roll * force).max(0)).into()
    }

    fn damage(&self, roll: i32) -> i32 {
        let damage = roll * self.quarters / 4 - self.armor;
        (if self.softened { (damage + 1) / 2 } else { damage }) * self.unwarded / 100
    }

    /// The percentage chance that a blow hits, with this added to its roll.
    pub fn chance(&self, bonus: i32) -> i32 {
        100 * self.faces(bonus) / HIT_DIE
    }

    /// How many faces of the die would hit.
    fn faces(&self, bonus: i32) -> i32 {
        let halo = if self.exposed { HALO_BONUS.double_mean() / 2 } else { 0 };
        (HIT_DIE + 1 - self.least_roll(bonus + halo)).max(0)
    }

    /// The damage to expect from a turn's blows, in tenths.
    pub fn expected(&self) -> i32 {
        let doubled = (self.attacker.damage.double_mean() * self.quarters / 4 - 2 * self.armor)
            .max(self.quarters.min(1));
        doubled * self.faces(0) * i32::from(self.attacker.blows) * self.unwarded / 400
    }
}
