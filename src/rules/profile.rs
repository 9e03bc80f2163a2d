//! The secondary attributes: how a creature fights, all things counted.

use super::magic::Charm;
use super::{Attribute, Bonus, Creature, Dice, Gear, Item, ItemTraits, Kind, Rules};

const BARE_HANDS: Dice = Dice::new(1, 2);
/// Enough for one step, however slowed.
const LEAST_MOVEMENT: i32 = 3;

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

    /// How it fights with its readied weapon, which for a bow means at a distance.
    pub fn profile(&self, rules: &Rules) -> Profile {
        self.profile_at(rules, self.has_bow(rules))
    }

    /// The readied items that count. A bow is no help hand to hand, nor arrows without one.
    pub fn arms(&self, rules: &Rules, shooting: bool) -> impl Iterator<Item = Item> {
        let archery =
            |item: &Item| item.is(rules, ItemTraits::BOW) || item.gear(rules) == Some(Gear::Arrows);
        self.pack.readied().filter(move |item| shooting || !archery(item))
    }

    pub(super) fn profile_at(&self, rules: &Rules, shooting: bool) -> Profile {
        let tables = &rules.tables;
        let natural = match self.kind {
            Kind::Monster(id) => rules.monsters[id].profile,
            Kind::Adventurer { class, .. } => {
                let advance = tables.classes[class].advances.at(self.level);
                let agility = tables.agility.at(self.attribute(Attribute::Dexterity));
                let bonus = |bonus| {
                    self.arms(rules, shooting).map(|item| item.bonus(rules, bonus)).sum::<i32>()
                };
                let dice =
                    self.arms(rules, shooting).find_map(|item| rules.items[item.kind].damage);
                let strength = tables.damage_bonus.at(self.attribute(Attribute::Strength));
                Profile {
                    armor: agility.armor + bonus(Bonus::Armor),
                    swiftness: agility.swiftness + bonus(Bonus::Swiftness),
                    movement: agility.movement + bonus(Bonus::Movement),
                    to_hit: advance.to_hit + agility.to_hit - bonus(Bonus::ToHit),
                    damage: dice.unwrap_or(BARE_HANDS).plus(strength + bonus(Bonus::Damage)),
                    blows: advance.attacks,
                }
            }
        };
        self.charmed(natural)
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
}
