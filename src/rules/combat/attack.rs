//! Blows and arrows.

use super::matchup::{Matchup, weapons};
use super::{Battle, Blow, FighterId, Referee, Report};
use crate::rules::magic::{self, Caster, Outcome, Power};
use crate::rules::{
    Abilities, Condition, Gear, Intrinsics, ItemTraits, Monster, Profile, Rules, Skill, Stance,
    Status, Traits, armament, equipment, health, weapon_skill,
};

const BACKSTAB_BONUS: i32 = 4;
/// A displaced target is found one time in this many.
const DISPLACEMENT_ODDS: u16 = 4;
/// One who is hallucinating attacks a phantom one time in this many.
const PHANTOM_ODDS: u16 = 5;
/// What is thrown is picked up afterwards, but for one in this many.
const BREAKAGE_ODDS: u16 = 5;
/// The percentage of returning hammers that are caught, and by one who has the knack.
const CATCH_CHANCE: i32 = 50;
const DEFT_CATCH_CHANCE: i32 = 99;
/// Protection from evil repels so many in the bearer's caster level and a hundred-sided die.
const REPULSION: i32 = 50;

/// Replaces the wounds of several blows with one at the front, and gives its damage.
fn merge_wounds(outcomes: &mut Vec<Outcome>) -> i32 {
    let mut total = None;
    outcomes.retain(|outcome| {
        let Outcome::Hurt(damage) = outcome else { return true };
        *total.get_or_insert(0) += damage;
        false
    });
    outcomes.splice(..0, total.map(Outcome::Hurt));
    total.unwrap_or(0)
}

impl Battle {
    /// The active fighter's blows for the turn, all at one target.
    pub(super) fn attack(&mut self, referee: &mut Referee, whom: FighterId, stance: Stance) {
        let (rules, who) = (referee.rules, self.active());
        let way = self[who].at.bearing(self[whom].at);
        (self[who].facing, self[who].quarry) = (way, Some(whom));
        let backstab = stance == Stance::Melee && self[whom].engaged && self[whom].facing == way;
        if !std::mem::replace(&mut self[whom].engaged, true) && self[whom].creature.can_act() {
            self[whom].facing = way.reversed();
        }
        self[who].creature.conditions.remove(Condition::Invisible);
        self.judge_blow(rules, whom);
        let (touch, arm) =
            (self.touch(rules, stance), armament::skill_in_use(&self[who].creature, rules, stance));
        let (mut outcomes, mut own) = (Vec::new(), Vec::new());
        let blows = match self.foil(referee, whom, stance) {
            Some(failure) => vec![failure],
            None => self.flurry(referee, whom, stance, backstab, &mut outcomes),
        };
        for _ in blows.iter().filter(|&&blow| blow == Blow::Hit) {
            own.extend(weapon_skill::note_hit(&mut self[who].creature, rules, arm));
        }
        let drew_blood = merge_wounds(&mut outcomes) > 0;
        let has_landed = blows.iter().any(|blow| matches!(blow, Blow::Hit | Blow::Critical));
        let shooting = stance == Stance::Ranged;
        self.reports.push(Report::Attacked { who, whom, shooting, backstab, blows });
        match touch.filter(|_| drew_blood && self[whom].is_standing()) {
            Some(touch) => self.brush(referee, touch, who, whom, outcomes),
            None => self.report(rules, whom, outcomes),
        }
        if shooting {
            own.append(&mut self.catch(referee));
        }
        let riposte = self.riposte(rules, whom).filter(|_| drew_blood);
        let backlash = riposte.or_else(|| self.bare_peril(rules, whom).filter(|_| has_landed));
        match backlash.filter(|_| !shooting) {
            Some(power) => self.brush(referee, power, whom, who, own),
            None => self.report(rules, who, own),
        }
    }

    /// Swings or shoots until the target falls, or the turn's blows or the missiles run out.
    fn flurry(
        &mut self,
        referee: &mut Referee,
        whom: FighterId,
        stance: Stance,
        backstab: bool,
        outcomes: &mut Vec<Outcome>,
    ) -> Vec<Blow> {
        let mut blows = Vec::new();
        for _ in 0..Profile::of(&self[self.active()].creature, referee.rules, stance).blows {
            let matchup = self.matchup(referee.rules, whom, stance);
            if !self[whom].is_standing() || (stance == Stance::Ranged && !self.nock(referee)) {
                break;
            }
            blows.push(self.swing(referee, whom, matchup, backstab, outcomes));
        }
        blows
    }

    /// What happens to whoever wounds a fighter hand to hand.
    pub(super) fn riposte<'a>(&self, rules: &'a Rules, whom: FighterId) -> Option<&'a Power> {
        self[whom].creature.body(rules)?.riposte.as_deref()
    }

    /// What happens to the active fighter for hitting another, if it has no weapon to do it with.
    pub(super) fn bare_peril<'a>(&self, rules: &'a Rules, whom: FighterId) -> Option<&'a Power> {
        let attacker = &self[self.active()].creature;
        let touch =
            equipment::peril_of_touching(attacker, rules, self[whom].creature.body(rules)?)?;
        weapons(rules, attacker, Stance::Melee).is_empty().then_some(touch)
    }

    /// What spoils a whole attack before any blow is rolled, if anything does.
    fn foil(&mut self, referee: &mut Referee, whom: FighterId, stance: Stance) -> Option<Blow> {
        let (rules, who, at) = (referee.rules, self.active(), self[whom].at);
        let (attacker, target) = (&self[who].creature, &self[whom].creature);

        let is_fooled = target.has(rules, Intrinsics::DISPLACEMENT)
            && !attacker.monster(rules).is_some_and(Monster::keeps_a_post)
            && self[who].found != Some((whom, at))
            && !referee.rng.one_in(DISPLACEMENT_ODDS);
        if is_fooled || (attacker.is(Condition::Hallucinating) && referee.rng.one_in(PHANTOM_ODDS))
        {
            return Some(Blow::Astray);
        }
        let is_melee = stance == Stance::Melee;
        let is_repelled = is_melee
            && target.is(Condition::Guarded)
            && attacker.traits(rules).contains(Traits::EVIL)
            && attacker.level <= target.caster_level()
            && {
                let sides = i32::from(target.caster_level()) + referee.rng.die(100);
                referee.rng.die(sides as u16) <= REPULSION
            };
        self[who].found = Some((whom, at));
        (is_repelled || (is_melee && self.is_warded(referee.rng, at))).then_some(Blow::Repelled)
    }

    /// Takes a missile from the active fighter, if it has one.
    pub(super) fn nock(&mut self, referee: &mut Referee) -> bool {
        let (rules, who) = (referee.rules, self.active());
        let Some(slot) = armament::missile(&self[who].creature, rules) else { return false };
        let pack = &mut self[who].creature.pack;
        let missile = pack.items()[slot];
        let is_kept = missile.is(rules, ItemTraits::RETURNING)
            || (missile.is(rules, ItemTraits::THROWN) && !referee.rng.one_in(BREAKAGE_ODDS));
        if !is_kept {
            pack.expend(rules, slot);
        }
        true
    }

    /// What returns hits a thrower who fumbles. So does a hammer that is not caught.
    fn catch(&mut self, referee: &mut Referee) -> Vec<Outcome> {
        let (rules, who) = (referee.rules, self.active());
        let thrower = &mut self[who].creature;
        let Some(missile) =
            armament::thrown(thrower, rules).filter(|it| it.is(rules, ItemTraits::RETURNING))
        else {
            return Vec::new();
        };
        let chance = match missile.gear(rules) {
            _ if thrower.has(rules, Intrinsics::FUMBLING) => 0,
            Some(Gear::Weapon) if thrower.has_ability(rules, Abilities::HAMMER_CATCHING) => {
                DEFT_CATCH_CHANCE
            }
            Some(Gear::Weapon) => CATCH_CHANCE,
            _ => 100,
        };
        let bruise = rules.items[missile.kind].damage.filter(|_| !referee.rng.percent(chance));
        bruise.map_or_else(Vec::new, |dice| health::wound(thrower, rules, dice.roll(referee.rng)))
    }

    fn swing(
        &mut self,
        referee: &mut Referee,
        whom: FighterId,
        matchup: Matchup,
        backstab: bool,
        outcomes: &mut Vec<Outcome>,
    ) -> Blow {
        let rules = referee.rules;
        let precision = self[self.active()].creature.skill(rules, Skill::CriticalHit);
        let target = &mut self[whom].creature;
        let phased = target.is(Condition::Invincible);
        outcomes.extend(target.conditions.count_hit());
        let bonus = if backstab { BACKSTAB_BONUS } else { 0 } + matchup.roll_exposure(referee.rng);
        if phased || !matchup.roll_hit(referee.rng, bonus) {
            return Blow::Miss;
        }
        if matchup.is_futile() {
            return Blow::Futile;
        }
        let critical = referee.rng.percent(precision);
        if critical && !target.traits(rules).intersects(Traits::MIGHTY | Traits::BODILESS) {
            outcomes.extend(health::inflict(target, rules, Status::Dead));
        } else {
            let force = 1 + i32::from(backstab) + i32::from(critical);
            outcomes.append(&mut health::wound(
                target,
                rules,
                matchup.roll_damage(referee.rng, force),
            ));
        }
        if critical { Blow::Critical } else { Blow::Hit }
    }

    /// Whatever the active fighter's blows carry.
    fn touch<'a>(&self, rules: &'a Rules, stance: Stance) -> Option<&'a Power> {
        let attacker = &self[self.active()].creature;
        let own = attacker.body(rules).and_then(|monster| monster.touch.as_deref());
        own.or_else(|| {
            weapons(rules, attacker, stance)
                .iter()
                .find_map(|it| rules.items[it.kind].touch.as_deref())
        })
    }

    /// Works a touch or a riposte, and reports it after `outcomes`. One that fails goes unnoticed.
    fn brush(
        &mut self,
        referee: &mut Referee,
        power: &Power,
        source: FighterId,
        whom: FighterId,
        mut outcomes: Vec<Outcome>,
    ) {
        let rules = referee.rules;
        let caster = Caster::of(rules, &self[source].creature).amid(&self.surroundings);
        let applied = magic::apply(power, rules, referee.rng, caster, &mut self[whom].creature);
        let is_idle = |it: &Outcome| {
            matches!(
                it,
                Outcome::Hurt(0) | Outcome::Resisted | Outcome::Dodged | Outcome::Unaffected
            )
        };
        outcomes.extend(applied.outcomes.into_iter().filter(|outcome| !is_idle(outcome)));
        self.report(rules, whom, outcomes);
        for effect in applied.left {
            self.relocate(referee, effect, caster, whom, power);
        }
        for effect in power.world_effects(rules, referee.rng, caster) {
            self.alter(referee, effect, power.span(caster), self[whom].at);
        }
    }
}
