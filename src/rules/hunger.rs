//! Hunger, and eating.

use strum::Display;

use super::magic::{Caster, Element, Outcome};
use super::{
    Abilities, Condition, Conduct, Creature, Gift, Intrinsics, Item, ItemTraits, Monster, Origin,
    Refusal, Rng, Rules, Status,
};

/// A meal that brings the stomach to this chokes the eater.
const CHOKING: i32 = 2000;
/// What is left in the stomach of one who chokes and lives.
const AFTER_VOMITING: i32 = 1000;
/// Turns after which a corpse is tainted.
const FRESH_TURNS: u32 = 150;
/// Food poisoning kills after this many turns, and a die of as many sides.
const SICKNESS_TURNS: u16 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub(crate) enum Hunger {
    Satiated,
    #[strum(to_string = "Well fed")]
    Fed,
    Hungry,
    Weak,
    Fainting,
    Starving,
}

impl Hunger {
    pub const WELL_FED: i32 = 999;
    /// The least and the most that a stomach can hold.
    pub const RANGE: std::ops::RangeInclusive<i32> = -999..=CHOKING;

    pub fn of(nutrition: i32) -> Self {
        match nutrition {
            1000.. => Self::Satiated,
            150.. => Self::Fed,
            50.. => Self::Hungry,
            1.. => Self::Weak,
            -200.. => Self::Fainting,
            _ => Self::Starving,
        }
    }
}

/// What food appraisal warns of, in the rulebook's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Taint {
    #[strum(to_string = "is tainted")]
    Tainted,
    #[strum(to_string = "would turn flesh to stone")]
    Petrifying,
    #[strum(to_string = "is poisonous")]
    Poisonous,
    #[strum(to_string = "is acidic")]
    Acidic,
}

impl Item {
    /// The monster whose corpse this is, or whose meat is in this tin.
    pub fn carcass(self, rules: &Rules) -> Option<&Monster> {
        self.remains.map(|remains| &rules.monsters[remains.monster])
    }

    pub fn nutrition(self, rules: &Rules) -> i32 {
        let meat = self.carcass(rules).and_then(|monster| monster.meat.as_ref());
        meat.map_or(rules.items[self.kind].nutrition, |meat| meat.nutrition)
    }

    pub fn is_tainted(self, rules: &Rules, turn: u32) -> bool {
        let age = self.remains.map_or(0, |remains| turn.saturating_sub(remains.died));
        self.is(rules, ItemTraits::CORPSE) && age > FRESH_TURNS
    }
}

impl Creature {
    pub fn hunger(&self) -> Option<Hunger> {
        self.vocation.as_ref().map(|vocation| Hunger::of(vocation.nutrition))
    }

    /// Fills or empties the stomach, and tells of any new state that this leaves it in.
    pub fn feed(&mut self, nutrition: i32) -> Option<Outcome> {
        let before = self.hunger()?;
        let stomach = &mut self.vocation.as_mut()?.nutrition;
        *stomach = (*stomach + nutrition).clamp(*Hunger::RANGE.start(), *Hunger::RANGE.end());
        let now = Hunger::of(*stomach);
        let is_news = now != before && (nutrition > 0 || now > Hunger::Fed);
        is_news.then_some(Outcome::Hungered(now))
    }

    /// Leaves it well fed but not satiated, however full it was.
    pub fn sate(&mut self) -> Option<Outcome> {
        self.vocation.as_mut()?.nutrition = Hunger::WELL_FED;
        Some(Outcome::Hungered(Hunger::Fed))
    }

    /// What is wrong with some food, for this eater.
    pub fn appraise(&self, rules: &Rules, food: Item, turn: u32) -> Option<Taint> {
        if food.is_tainted(rules, turn) && !self.is_proof_against(rules, Condition::Sick) {
            return Some(Taint::Tainted);
        }
        let power = food.carcass(rules)?.meat.as_ref()?.power.as_ref()?;
        match power.element {
            _ if power.petrifies() && !self.is_proof_against(rules, Condition::Petrifying) => {
                Some(Taint::Petrifying)
            }
            element if self.has(rules, element.resisted_by()) => None,
            Element::Poison => Some(Taint::Poisonous),
            Element::Acid => Some(Taint::Acidic),
            _ => None,
        }
    }

    /// Food appraisal stops the first attempt on bad food, and is spent in doing so.
    pub fn check_meal(&mut self, rules: &Rules, food: Item, turn: u32) -> Result<(), Refusal> {
        self.check_able()?;
        if self.vocation.is_none() || food.nutrition(rules) == 0 {
            return Err(Refusal::Inedible);
        }
        match self.appraise(rules, food, turn) {
            Some(taint) if self.revoke(Intrinsics::FOOD_APPRAISAL).is_some() => {
                Err(Refusal::Appraised(taint))
            }
            _ => Ok(()),
        }
    }

    /// Eats one of some food, which the caller takes away.
    pub fn eat(&mut self, rules: &Rules, rng: &mut Rng, food: Item, turn: u32) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let was_full = self.hunger() == Some(Hunger::Satiated);
        if was_full {
            outcomes.extend(self.answer_for(rules, Conduct::Gluttony));
        }
        outcomes.extend(self.feed(food.nutrition(rules)));
        if food.is_tainted(rules, turn) {
            let turns = i32::from(SICKNESS_TURNS) + rng.die(SICKNESS_TURNS);
            outcomes.extend(self.suffer(rules, Condition::Sick, turns));
        } else {
            outcomes.append(&mut self.digest(rules, rng, food));
        }
        if was_full && self.vocation.as_ref().is_some_and(|it| it.nutrition >= CHOKING) {
            outcomes.append(&mut self.choke(rules));
        }
        outcomes
    }

    fn digest(&mut self, rules: &Rules, rng: &mut Rng, food: Item) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let (power, origin) = match food.remains.zip(food.carcass(rules)) {
            Some((remains, monster)) => {
                let origin = Origin::Corpse(remains.monster);
                if monster.race == self.race() && !self.has_ability(rules, Abilities::CANNIBALISM) {
                    let intrinsics = Intrinsics::AGGRAVATE_MONSTER;
                    outcomes.extend(self.answer_for(rules, Conduct::Cannibalism));
                    outcomes.extend(self.endow(Gift { intrinsics, origin, turns: None }));
                }
                (monster.meat.as_ref().and_then(|meat| meat.power.as_ref()), origin)
            }
            None => (rules.items[food.kind].power.as_ref(), Origin::Used(food.kind)),
        };
        if let Some(power) = power {
            let caster = Caster::of(rules, self).crediting(origin);
            outcomes.append(&mut power.apply(rules, rng, caster, self));
            outcomes.retain(|outcome| *outcome != Outcome::Unaffected);
        }
        outcomes
    }

    fn choke(&mut self, rules: &Rules) -> Vec<Outcome> {
        self.feed(AFTER_VOMITING - CHOKING);
        if self.has(rules, Intrinsics::UNBREATHING) {
            vec![Outcome::Vomited]
        } else {
            [Outcome::Choked].into_iter().chain(self.afflict(rules, Status::Dead)).collect()
        }
    }
}
