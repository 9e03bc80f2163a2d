//! The actions that a fighter thinks of for itself, and what it sets against using each.

use std::cell::LazyCell;

use super::harm::is_failing;
use super::{Aim, Aura, Battle, Referee, Side};
use crate::rules::magic::{Price, Source, casting};
use crate::rules::{Answer, Condition, Creature, Item, ItemTraits, Rules, Sort, prayer};

/// An adventurer's magic point, in tenths of a hit point of damage, in a fight of no danger.
const MAGIC_WORTH: i32 = 24;
/// The whole of a book caster's mana is worth this many such points for each of its levels.
const POINTS_PER_LEVEL: i32 = 5;
/// An item is worth as much as a magic point for each so many gold pieces.
const GOLD_PER_POINT: u32 = 15;
/// A ghost spends no more than this share of its experience at once.
const SPARE_EXPERIENCE_SHARE: u32 = 50;
/// A prayer is for one who is down to this share of its hit points.
const DESPERATE_SHARE: i32 = 5;

/// Whether it is known for what it is, and of a sort that a fighter uses unbidden.
fn is_trusted(rules: &Rules, item: Item) -> bool {
    item.sort(rules).is_some_and(|sort| sort != Sort::Food)
        && item.secrets.appearance.is_none()
        && !item.apparent().curse.is_cursed()
}

impl Battle {
    /// The aimed actions that the active fighter thinks of this turn.
    pub(super) fn repertoire(&self, referee: &mut Referee) -> Vec<Aim> {
        let (rules, creature) = (referee.rules, &self[self.active()].creature);
        let mut sources: Vec<_> = casting::spell_sources(creature, rules).collect();
        // No one faints for a spell, or gambles on one, without being told to.
        sources.retain(|&source| {
            casting::cost(creature, rules, source) <= creature.magic.now
                && !matches!(source, Source::Book(id) if rules.book_spells[id].power.lottery.is_some())
        });
        sources.extend(casting::innates(creature, rules).into_iter().filter_map(|(id, innate)| {
            let spare = creature.experience / SPARE_EXPERIENCE_SHARE;
            matches!(innate.price, Price::Experience(cost) if cost <= spare)
                .then_some(Source::Innate(id))
        }));
        let items = creature.pack.items().iter().enumerate();
        let is_hard_pressed = LazyCell::new(|| self.is_hard_pressed());
        let is_spare = |item: Item| item.is(rules, ItemTraits::LASTING) || *is_hard_pressed;
        sources.extend(
            items
                .filter(|&(_, &item)| is_trusted(rules, item) && is_spare(item))
                .map(|(slot, _)| Source::Item(slot)),
        );
        let talents = creature.talents(rules).iter().enumerate();
        sources.extend(
            talents
                .filter(|(_, it)| referee.rng.percent(it.chance))
                .map(|(index, _)| Source::Talent(index)),
        );
        let aims =
            [Aim::Fire, Aim::TurnUndead].into_iter().chain(sources.into_iter().map(Aim::Invoke));
        let is_silenced = self.is_in(rules, Aura::Silence, self[self.active()].at);
        aims.filter(|&aim| self.check_means(rules, aim).is_ok())
            .filter(|&aim| !(is_silenced && self.is_spoken(rules, aim)))
            .collect()
    }

    /// Whether the active fighter is in mortal trouble, and can count on its god.
    pub(super) fn should_pray(&self, rules: &Rules) -> bool {
        let creature = &self[self.active()].creature;
        let is_desperate = creature.is(Condition::Petrifying)
            || (DESPERATE_SHARE * creature.health.now <= creature.health.most
                && creature.form.is_none());
        is_desperate
            && self.surroundings.altar.is_none()
            && self.check_action(rules, Aim::Pray).is_ok()
            && prayer::foresee(creature) == Some(Answer::Pleased)
    }

    /// What an action uses up, in tenths of a hit point of damage.
    pub(super) fn price(&self, rules: &Rules, aim: Aim) -> i32 {
        let creature = &self[self.active()].creature;
        let Aim::Invoke(source) = aim else { return 0 };
        let points = match source {
            Source::Spell(_) => casting::cost(creature, rules, source),
            Source::Book(_) => {
                let whole = POINTS_PER_LEVEL * i32::from(creature.level);
                return casting::cost(creature, rules, source) * self.magic_worth() * whole
                    / creature.magic.most.max(whole);
            }
            Source::Item(slot) => Self::points_in(rules, creature, slot),
            Source::Innate(_) | Source::Talent(_) => 0,
        };
        points * self.magic_worth()
    }

    fn points_in(rules: &Rules, creature: &Creature, slot: usize) -> i32 {
        let used_up =
            creature.pack.get(slot).ok().filter(|item| !item.is(rules, ItemTraits::LASTING));
        used_up.map_or(0, |item| 1 + Item { count: 1, ..item }.value(rules) / GOLD_PER_POINT) as i32
    }

    fn health_of(&self, side: Side) -> i32 {
        self.standing(side).map(|(_, fighter)| fighter.creature.health.now).sum()
    }

    /// Whether the party is outmatched, getting nowhere, or about to lose someone. Until then it
    /// uses up nothing that rest would not bring back.
    fn is_hard_pressed(&self) -> bool {
        let is_in_peril =
            |it: &Creature| it.is_living() && (is_failing(it) || it.conditions.is_fatal());
        self.health_of(Side::Monsters) > self.health_of(Side::Party)
            || self.is_stalled()
            || self.present().any(|(_, it)| it.is_member() && is_in_peril(&it.creature))
    }

    fn is_stalled(&self) -> bool {
        self.quiet_rounds() > 2
    }

    /// Magic is hoarded in an easy fight, and spent freely in a hard one.
    fn magic_worth(&self) -> i32 {
        let danger = match self.is_stalled() {
            true => 20,
            false => 8 * self.health_of(Side::Monsters) / self.health_of(Side::Party).max(1),
        };
        MAGIC_WORTH * 4 / (4 + danger)
    }
}
