//! Where a creature's powers come from, and what using one costs.

use std::sync::Arc;

use super::Power;
use crate::rules::{Class, Creature, Id, Refusal, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Spell {
    pub class: Class,
    pub level: u8,
    /// In magic points.
    pub cost: i32,
    /// Magic points that casting it takes off the maximum, for good.
    pub toll: i32,
    pub power: Arc<Power>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Spell(Id<Spell>),
    /// A slot in the pack.
    Item(usize),
    /// One of a monster's talents.
    Talent(usize),
}

impl Creature {
    /// The power behind `source`, provided that the creature can use it and pay for it.
    pub fn power<'a>(&self, rules: &'a Rules, source: Source) -> Result<&'a Arc<Power>, Refusal> {
        self.check_able()?;
        let power = match source {
            Source::Spell(id) => {
                let spell = &rules.spells[id];
                if Some(spell.class) != self.class() || spell.level > self.lore.known {
                    return Err(Refusal::UnknownSpell(self.name.clone()));
                }
                if self.magic.most < spell.toll {
                    return Err(Refusal::NoMagic(spell.toll));
                }
                &spell.power
            }
            Source::Item(slot) => {
                let item = self.pack.get(slot)?;
                let kind = &rules.items[item.kind];
                let power = kind.power.as_ref().ok_or(Refusal::Useless)?;
                if !item.readied && kind.hands > self.pack.free_hands(rules) {
                    return Err(Refusal::HandsFull);
                }
                power
            }
            Source::Talent(index) => {
                &self
                    .monster(rules)
                    .and_then(|monster| monster.talents.get(index))
                    .ok_or(Refusal::Useless)?
                    .power
            }
        };
        let cost = self.cost(rules, source);
        if self.magic.now < cost { Err(Refusal::NoMagic(cost)) } else { Ok(power) }
    }

    /// In magic points.
    pub fn cost(&self, rules: &Rules, source: Source) -> i32 {
        match source {
            Source::Spell(id) => rules.spells[id].cost,
            Source::Item(_) => 0,
            Source::Talent(index) => self
                .monster(rules)
                .and_then(|monster| monster.talents.get(index))
                .map_or(0, |talent| talent.cost),
        }
    }

    /// Pays for a power that [`Creature::power`] has allowed.
    pub fn pay_for(&mut self, rules: &Rules, source: Source) {
        self.magic.now -= self.cost(rules, source);
        match source {
            Source::Spell(id) => self.magic.resize(-rules.spells[id].toll),
            Source::Item(slot) => self.pack.expend(rules, slot),
            Source::Talent(_) => {}
        }
    }
}
