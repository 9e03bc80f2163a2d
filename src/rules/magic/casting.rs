//! Where a creature's powers come from, and what using one costs.

use std::sync::Arc;

use super::{BookSpell, Outcome, Power};
use crate::rules::{
    Altar, Calling, Class, Condition, Creature, Hunger, Id, Intrinsics, ItemKind, Refusal, Rng,
    Rules, Sort, Status, Talent,
};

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

/// A power that comes of what a character is, and needs no book or mana.
#[derive(Clone, Debug)]
pub(crate) struct Innate {
    pub birthright: Birthright,
    /// A caster level.
    pub level: u8,
    /// A calling that comes by it sooner, and at what caster level.
    pub adept: Option<(Id<Calling>, u8)>,
    pub price: Price,
    pub power: Arc<Power>,
}

/// Who has an innate power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Birthright {
    Ghost,
    Having(Intrinsics),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Price {
    /// It is lost for good.
    Experience(u32),
    Nutrition(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Spell(Id<Spell>),
    Book(Id<BookSpell>),
    Innate(Id<Innate>),
    /// A slot in the pack.
    Item(usize),
    /// One of a monster's talents.
    Talent(usize),
}

/// What the rules need to know of the place where the party is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    /// 0 anywhere but on a floor that can be reshaped.
    pub depth: u8,
    pub is_dark: bool,
    pub is_night: bool,
    /// The kinds of item that lie underfoot.
    pub underfoot: Vec<Id<ItemKind>>,
    pub altar: Option<Altar>,
    pub has_glyph: bool,
}

impl Creature {
    /// One who had a calling follows the party after death.
    pub fn is_ghost(&self) -> bool {
        self.status == Status::Dead && self.vocation.is_some()
    }

    pub fn talents<'a>(&self, rules: &'a Rules) -> &'a [Talent] {
        self.body(rules).map_or(&[], |monster| &monster.talents)
    }

    /// The spells that it has studied or learnt from books, and has not forgotten.
    pub fn spell_sources<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = Source> + 'a {
        let learnt =
            self.memory().iter().filter(|it| !it.is_forgotten).map(|it| Source::Book(it.spell));
        self.spells(rules).map(|(id, _)| Source::Spell(id)).chain(learnt)
    }

    /// The innate powers that are its by right, whether or not it has the level for them.
    pub fn birthrights<'a>(&self, rules: &'a Rules) -> Vec<(Id<Innate>, &'a Innate)> {
        let is_mine = |innate: &Innate| match innate.birthright {
            Birthright::Ghost => self.is_ghost(),
            Birthright::Having(any) => self.status.is_living() && self.has(rules, any),
        };
        rules.innates.iter().filter(|(_, it)| self.vocation.is_some() && is_mine(it)).collect()
    }

    /// The power behind `source`, provided that the creature can use it and pay for it. A book
    /// spell may be tried without the mana.
    pub fn power<'a>(&self, rules: &'a Rules, source: Source) -> Result<&'a Arc<Power>, Refusal> {
        if !(self.is_ghost() && matches!(source, Source::Innate(_))) {
            self.check_able()?;
        }
        let power = match source {
            Source::Spell(id) => self.check_spell(&rules.spells[id])?,
            Source::Book(id) if self.mastery(rules, id).is_castable() => {
                return Ok(&rules.book_spells[id].power);
            }
            Source::Book(_) => return Err(Refusal::UnknownSpell(self.name.clone())),
            Source::Innate(id) => self.check_innate(rules, id)?,
            Source::Item(slot) => self.check_item(rules, slot)?,
            Source::Talent(index) => &self.talents(rules).get(index).ok_or(Refusal::Useless)?.power,
        };
        let cost = self.cost(rules, source);
        if self.magic.now < cost { Err(Refusal::NoMagic(cost)) } else { Ok(power) }
    }

    fn check_spell<'a>(&self, spell: &'a Spell) -> Result<&'a Arc<Power>, Refusal> {
        if Some(spell.class) != self.class() || spell.level > self.lore.known {
            Err(Refusal::UnknownSpell(self.name.clone()))
        } else if self.magic.most < spell.toll {
            Err(Refusal::NoMagic(spell.toll))
        } else {
            Ok(&spell.power)
        }
    }

    fn check_innate<'a>(
        &self,
        rules: &'a Rules,
        id: Id<Innate>,
    ) -> Result<&'a Arc<Power>, Refusal> {
        let mine = self.birthrights(rules).into_iter().find(|(other, _)| *other == id);
        let (_, innate) = mine.ok_or(Refusal::Useless)?;
        let own = self.vocation.as_ref().map(|vocation| vocation.calling);
        let adept = innate.adept.filter(|&(calling, _)| Some(calling) == own);
        let level = adept.map_or(innate.level, |(_, level)| level);
        match innate.price {
            _ if self.caster_level() < level => Err(Refusal::LowCasterLevel(level)),
            Price::Experience(cost) if self.experience < cost => Err(Refusal::NoExperience(cost)),
            Price::Nutrition(_) if self.hunger() >= Some(Hunger::Hungry) => Err(Refusal::TooHungry),
            _ => Ok(&innate.power),
        }
    }

    fn check_item<'a>(&self, rules: &'a Rules, slot: usize) -> Result<&'a Arc<Power>, Refusal> {
        let item = self.pack.get(slot)?;
        let kind = &rules.items[item.kind];
        let power = kind.power.as_ref().ok_or(Refusal::Useless)?;
        if item.count == 0 {
            Err(Refusal::Spent)
        } else if !item.readied && kind.sort.is_none() && kind.hands > self.pack.free_hands(rules) {
            Err(Refusal::HandsFull)
        } else {
            Ok(power)
        }
    }

    /// Whether `source` is read from a page.
    fn is_read(&self, rules: &Rules, source: Source) -> bool {
        match source {
            Source::Book(_) => true,
            Source::Item(slot) => {
                self.pack.get(slot).is_ok_and(|item| item.sort(rules) == Some(Sort::Scroll))
            }
            Source::Spell(_) | Source::Innate(_) | Source::Talent(_) => false,
        }
    }

    /// Whether silence stops it.
    pub fn is_spoken(&self, rules: &Rules, source: Source) -> bool {
        self.is_read(rules, source)
            || self.power(rules, source).is_ok_and(|power| power.is_spoken())
    }

    /// Reading takes sight and light. A book must be at hand, and wants a clear head.
    pub fn check_reading(
        &self,
        rules: &Rules,
        source: Source,
        around: &Surroundings,
    ) -> Result<(), Refusal> {
        if !self.is_read(rules, source) {
            return Ok(());
        }
        let book =
            if let Source::Book(id) = source { Some(rules.book_spells[id].book) } else { None };
        let is_at_hand = |book| {
            self.pack.items().iter().any(|item| item.kind == book)
                || around.underfoot.contains(&book)
        };
        match book {
            _ if self.is_blind(rules) => {
                Err(Refusal::Hampered(self.name.clone(), Condition::Blind))
            }
            _ if around.is_dark => Err(Refusal::TooDark),
            Some(_) if self.is(Condition::Confused) => {
                Err(Refusal::Hampered(self.name.clone(), Condition::Confused))
            }
            Some(book) if !is_at_hand(book) => Err(Refusal::NoBook(rules.items[book].name.clone())),
            _ => Ok(()),
        }
    }

    /// In magic points.
    pub fn cost(&self, rules: &Rules, source: Source) -> i32 {
        match source {
            Source::Spell(id) => rules.spells[id].cost,
            Source::Book(id) => self.terms(rules, id).map_or(0, |terms| terms.mana),
            Source::Innate(_) | Source::Item(_) => 0,
            Source::Talent(index) => self.talents(rules).get(index).map_or(0, |talent| talent.cost),
        }
    }

    /// Pays for a power that [`Creature::power`] has allowed, and tells what that did to the user.
    /// If that includes [`Outcome::Fizzled`], the power does not work.
    pub fn pay_for(&mut self, rules: &Rules, rng: &mut Rng, source: Source) -> Vec<Outcome> {
        match source {
            Source::Book(id) => return self.recite(rules, rng, id),
            Source::Innate(id) => return Vec::from_iter(self.pay_price(rules.innates[id].price)),
            Source::Item(slot) => self.pack.expend(rules, slot),
            Source::Spell(id) => {
                self.magic.now -= rules.spells[id].cost;
                self.magic.resize(-rules.spells[id].toll);
            }
            Source::Talent(_) => self.magic.now -= self.cost(rules, source),
        }
        Vec::new()
    }

    fn pay_price(&mut self, price: Price) -> Option<Outcome> {
        match price {
            Price::Nutrition(nutrition) => self.feed(-nutrition),
            Price::Experience(cost) => {
                let best = &mut self.vocation.as_mut()?.best_experience;
                *best = best.saturating_sub(cost);
                self.experience = self.experience.saturating_sub(cost);
                Some(Outcome::Drained(cost))
            }
        }
    }
}
