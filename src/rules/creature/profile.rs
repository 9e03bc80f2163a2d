//! The secondary attributes: how a creature fights, all things counted.

use super::Creature;
use crate::rules::magic::Charm;
use crate::rules::{
    Attribute, Bonus, Class, Condition, Dice, Intrinsics, Proficiency, Rules, Stance, armament,
    weapon_skill,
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
    /// How it fights with its readied weapon, which for a bow means at a distance.
    pub fn profile(&self, rules: &Rules) -> Profile {
        self.profile_at(
            rules,
            if armament::has_bow(self, rules) { Stance::Ranged } else { Stance::Melee },
        )
    }

    pub fn profile_at(&self, rules: &Rules, stance: Stance) -> Profile {
        let own = || self.class().map(|class| trained(self, rules, class, stance));
        let natural = self.body(rules).map(|monster| monster.profile).or_else(own);
        conditioned(self, rules, charmed(self, natural.unwrap_or_default()))
    }
}

fn trained(creature: &Creature, rules: &Rules, class: Class, stance: Stance) -> Profile {
    let tables = &rules.tables;
    let advance = tables.classes[class].advances.at(creature.level);
    let agility = tables.agility.at(creature.attribute(rules, Attribute::Dexterity));
    let strength = tables.damage_bonus.at(creature.attribute(rules, Attribute::Strength));
    let arms: Vec<_> = armament::in_use(creature, rules, stance).collect();
    let bonus = |bonus| arms.iter().map(|item| item.bonus(rules, bonus)).sum::<i32>();
    let dice = arms.iter().find_map(|item| rules.items[item.kind].damage);
    let skill =
        weapon_skill::proficiency(creature, rules, armament::skill_in_use(creature, rules, stance));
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

fn charmed(creature: &Creature, natural: Profile) -> Profile {
    let charm = |charm| creature.charms.strength(charm);
    let movement =
        natural.movement.max(charm(Charm::Swift)) + charm(Charm::Hasted) + charm(Charm::Dextrous);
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

fn conditioned(creature: &Creature, rules: &Rules, mut profile: Profile) -> Profile {
    for (_, aim, swiftness) in INSPIRATIONS.into_iter().filter(|&(it, ..)| creature.is(it)) {
        profile.to_hit -= aim / BOOK_SCALE;
        profile.swiftness += swiftness / BOOK_SCALE;
    }
    profile.to_hit += creature.stun().aim_penalty();
    let thirds = match creature.intrinsics(rules) {
        has if has.contains(Intrinsics::GREAT_SPEED) => 5,
        has if has.contains(Intrinsics::SPEED) => 4,
        _ => 3,
    };
    let hasted = (profile.movement * thirds / 3) << u8::from(creature.is(Condition::Quickened));
    let slowed = hasted >> creature.charms.strength(Charm::Sluggish).min(i16::BITS as i32);
    Profile { movement: slowed.max(LEAST_MOVEMENT), ..profile }
}
