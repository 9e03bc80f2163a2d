//! The secondary attributes: how a creature fights, all things counted.

use super::magic::Charm;
use super::{
    Attribute, Bonus, Class, Condition, Creature, Dice, Gear, Intrinsics, Item, ItemTraits,
    Proficiency, Rules,
};

const BARE_HANDS: Dice = Dice::new(1, 2);
/// Enough for one step, however slowed.
const LEAST_MOVEMENT: i32 = 3;
/// What each adds to the roll to hit and to armor class in the spell books.
const INSPIRATIONS: [(Condition, i32, i32); 4] = [
    (Condition::Blessed, 10, 5),
    (Condition::Heroic, 12, 0),
    (Condition::Berserk, 24, -10),
    (Condition::Mantled, 0, 50),
];
/// So many of the books' points are one here.
const BOOK_SCALE: i32 = 5;

/// Whether an attack is made hand to hand, or by shooting or throwing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Melee,
    Ranged,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Profile {
    /// Taken off each blow.
    pub armor: i32,
    /// Added to the roll that others need to hit it.
    pub swiftness: i32,
    pub movement: i32,
    /// The roll of a twenty-sided die that it needs to hit.
    pub to_hit: i32,
    pub damage: Dice,
    pub blows: u8,
}

impl Creature {
    pub fn weapon(&self, rules: &Rules) -> Option<Item> {
        self.pack.readied_as(rules, Gear::Weapon)
    }

    pub(super) fn has_bow(&self, rules: &Rules) -> bool {
        self.weapon(rules).is_some_and(|weapon| weapon.is(rules, ItemTraits::BOW))
    }

    /// The slot of what it would shoot or throw.
    pub fn missile(&self, rules: &Rules) -> Option<usize> {
        let flies = |gear, traits| {
            let slot = self.pack.readied_slot(rules, gear)?;
            self.pack.items()[slot].is(rules, traits).then_some(slot)
        };
        let arrows = || self.pack.readied_slot(rules, Gear::Arrows).filter(|_| self.has_bow(rules));
        let thrown = flies(Gear::Arrows, ItemTraits::THROWN);
        let any = flies(Gear::Weapon, ItemTraits::RETURNING).or(thrown).or_else(arrows);
        any.filter(|_| self.form.is_none())
    }

    /// Its missile, if that is thrown and not shot.
    pub(super) fn thrown(&self, rules: &Rules) -> Option<Item> {
        let missile = self.pack.items()[self.missile(rules)?];
        missile.is(rules, ItemTraits::THROWN | ItemTraits::RETURNING).then_some(missile)
    }

    /// How it fights with its readied weapon, which for a bow means at a distance.
    pub fn profile(&self, rules: &Rules) -> Profile {
        self.profile_at(rules, if self.has_bow(rules) { Stance::Ranged } else { Stance::Melee })
    }

    /// The readied items that count. A bow is no help hand to hand, nor arrows without one, and
    /// what is thrown counts alone. In a borrowed shape nothing does.
    pub fn arms(&self, rules: &Rules, stance: Stance) -> impl Iterator<Item = Item> {
        let is_ranged = stance == Stance::Ranged;
        let thrown = is_ranged.then(|| self.thrown(rules)).flatten();
        let counts = move |item: &Item| match item.gear(rules) {
            _ if self.form.is_some() => false,
            Some(Gear::Weapon | Gear::Arrows) if thrown.is_some() => thrown == Some(*item),
            Some(Gear::Arrows) => is_ranged,
            _ => is_ranged || !item.is(rules, ItemTraits::BOW),
        };
        self.pack.readied().filter(counts)
    }

    pub fn profile_at(&self, rules: &Rules, stance: Stance) -> Profile {
        let own = || self.class().map(|class| self.trained(rules, class, stance));
        let natural = self.body(rules).map(|monster| monster.profile).or_else(own);
        self.conditioned(rules, self.charmed(natural.unwrap_or_default()))
    }

    fn trained(&self, rules: &Rules, class: Class, stance: Stance) -> Profile {
        let tables = &rules.tables;
        let advance = tables.classes[class].advances.at(self.level);
        let agility = tables.agility.at(self.attribute(rules, Attribute::Dexterity));
        let strength = tables.damage_bonus.at(self.attribute(rules, Attribute::Strength));
        let arms: Vec<_> = self.arms(rules, stance).collect();
        let bonus = |bonus| arms.iter().map(|item| item.bonus(rules, bonus)).sum::<i32>();
        let dice = arms.iter().find_map(|item| rules.items[item.kind].damage);
        let skill = self.proficiency(rules, self.arm(rules, stance));
        let (aim, force) = skill.map_or((0, 0), Proficiency::edge);
        Profile {
            armor: agility.armor + bonus(Bonus::Armor),
            swiftness: agility.swiftness + bonus(Bonus::Swiftness),
            movement: agility.movement + bonus(Bonus::Movement),
            to_hit: advance.to_hit + agility.to_hit - bonus(Bonus::ToHit) - aim,
            damage: dice.unwrap_or(BARE_HANDS).plus(strength + bonus(Bonus::Damage) + force),
            blows: advance.attacks,
        }
    }

    fn charmed(&self, natural: Profile) -> Profile {
        let charm = |charm| self.charms.strength(charm);
        let movement = natural.movement.max(charm(Charm::Swift))
            + charm(Charm::Hasted)
            + charm(Charm::Dextrous);
        Profile {
            armor: natural.armor
                + charm(Charm::Armored)
                + charm(Charm::Shielded)
                + charm(Charm::Sheltered),
            swiftness: natural.swiftness + charm(Charm::Dextrous),
            movement: (movement - charm(Charm::Slowed)).max(LEAST_MOVEMENT),
            to_hit: natural.to_hit + charm(Charm::Clumsy) + charm(Charm::Afraid)
                - charm(Charm::Dextrous),
            damage: natural.damage.plus(charm(Charm::Strong)),
            blows: natural.blows,
        }
    }

    fn conditioned(&self, rules: &Rules, mut profile: Profile) -> Profile {
        for (_, aim, swiftness) in INSPIRATIONS.into_iter().filter(|&(it, ..)| self.is(it)) {
            profile.to_hit -= aim / BOOK_SCALE;
            profile.swiftness += swiftness / BOOK_SCALE;
        }
        profile.to_hit += self.stun().aim_penalty();
        let thirds = match self.intrinsics(rules) {
            has if has.contains(Intrinsics::GREAT_SPEED) => 5,
            has if has.contains(Intrinsics::SPEED) => 4,
            _ => 3,
        };
        let hasted = (profile.movement * thirds / 3) << u8::from(self.is(Condition::Quickened));
        let slowed = hasted >> self.charms.strength(Charm::Sluggish).min(i16::BITS as i32);
        Profile { movement: slowed.max(LEAST_MOVEMENT), ..profile }
    }
}
