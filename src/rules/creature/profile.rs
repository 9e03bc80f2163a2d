//! The secondary attributes: how a creature fights, all things counted.

use super::Creature;
use crate::rules::{
    Attribute, Bonus, Burden, Class, Condition, Conditions, Dice, Intrinsics, Proficiency, Rules,
    Stance, armament, load, riding, weapon_skill,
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

impl Profile {
    pub fn of(creature: &Creature, rules: &Rules, stance: Stance) -> Self {
        let own = || creature.class().map(|class| trained(creature, rules, class, stance));
        let natural = creature.body(rules).map(|monster| monster.profile).or_else(own);
        let profile = under(&creature.conditions, natural.unwrap_or_default());
        let burden = load::burden(creature, rules);
        // A rider's wounded legs are the steed's, which then goes no faster than the rider would.
        let steed =
            riding::steed(creature).filter(|_| !creature.acquired.has(Intrinsics::WOUNDED_LEGS));
        let pace = profile.movement.max(steed.map_or(0, |it| rules.monsters[it].profile.movement));
        Self {
            movement: movement(creature, rules, pace * burden.map_or(8, Burden::eighths) / 8),
            to_hit: profile.to_hit + burden.map_or(0, Burden::aim_penalty),
            ..profile
        }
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

fn under(conditions: &Conditions, natural: Profile) -> Profile {
    use Condition::{Afraid, Armored, Clumsy, Dextrous, Sheltered, Shielded, Strong};
    let strength = |condition| conditions.strength(condition);
    let mut profile = Profile {
        armor: natural.armor + strength(Armored) + strength(Shielded) + strength(Sheltered),
        swiftness: natural.swiftness + strength(Dextrous),
        to_hit: natural.to_hit + strength(Clumsy) + strength(Afraid) - strength(Dextrous)
            + conditions.stun().aim_penalty(),
        damage: natural.damage.plus(strength(Strong)),
        ..natural
    };
    for (_, aim, swiftness) in INSPIRATIONS.into_iter().filter(|&(it, ..)| conditions.has(it)) {
        profile.to_hit -= aim / BOOK_SCALE;
        profile.swiftness += swiftness / BOOK_SCALE;
    }
    profile
}

/// What adds or takes away comes before what multiplies.
fn movement(creature: &Creature, rules: &Rules, natural: i32) -> i32 {
    use Condition::{Dextrous, Quickened, Slowed, Sluggish, Swift};
    let strength = |condition| creature.conditions.strength(condition);
    let sum =
        natural.max(strength(Swift)) + strength(Quickened) + strength(Dextrous) - strength(Slowed);
    let thirds = match creature.intrinsics(rules) {
        has if has.contains(Intrinsics::GREAT_SPEED) => 5,
        has if has.contains(Intrinsics::SPEED) => 4,
        _ => 3,
    };
    let doublings = u8::from(creature.conditions.turns(Quickened) > 0);
    let halvings = strength(Sluggish).min(i16::BITS as i32);
    ((sum.max(LEAST_MOVEMENT) * thirds / 3) << doublings >> halvings).max(LEAST_MOVEMENT)
}
