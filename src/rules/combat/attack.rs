//! Blows and arrows.

use super::effects::Working;
use super::matchup::{self, Matchup};
use super::{Battle, Blow, FighterId, Referee, Report, conduct, movement, outcomes};
use crate::rules::magic::{Caster, Outcome, Power};
use crate::rules::{
    Abilities, Bonus, Condition, Creature, Gear, Intrinsics, ItemTraits, Monster, Profile, Rng,
    Rules, Skill, Stance, Status, Traits, armament, health, riding, weapon_skill,
};

pub(super) const BACKSTAB_BONUS: i32 = 4;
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

/// The active fighter's blows for the turn, all at one target.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    who: FighterId,
    whom: FighterId,
    stance: Stance,
    is_backstab: bool,
}

impl Attack {
    pub fn make(battle: &mut Battle, referee: &mut Referee, whom: FighterId, stance: Stance) {
        let who = battle.active();
        let way = battle[who].body().bearing(battle[whom].body());
        (battle[who].facing, battle[who].quarry) = (way, Some(whom));
        let target = &mut battle[whom];
        let is_backstab = stance == Stance::Melee && target.is_open_to_backstab(way);
        if !std::mem::replace(&mut target.engaged, true) && target.creature.can_act() {
            target.facing = way.reversed();
        }
        battle[who].creature.conditions.remove(Condition::Invisible);
        conduct::judge_blow(battle, referee.rules, whom);
        Self { who, whom, stance, is_backstab }.resolve(battle, referee);
    }

    fn resolve(self, battle: &mut Battle, referee: &mut Referee) {
        let (Self { who, whom, stance, is_backstab }, rules) = (self, referee.rules);
        // The last arrow may be spent, so what it carries is looked up first.
        let touch = touch(rules, &battle[who].creature, stance);
        let skill = armament::skill_in_use(&battle[who].creature, rules, stance);
        let (mut suffered, mut own) = (Vec::new(), Vec::new());
        let to_throw = |it: &Creature| armament::thrown(it, rules).map(|item| item.count);
        let had = to_throw(&battle[who].creature);
        let blows = match self.foil(battle, referee) {
            Some(failure) => vec![failure],
            None => self.swing_all(battle, referee, &mut suffered),
        };
        for _ in blows.iter().filter(|&&blow| blow == Blow::Hit) {
            own.extend(weapon_skill::note_hit(&mut battle[who].creature, rules, skill));
        }
        if stance == Stance::Melee
            && blows.contains(&Blow::Hit)
            && battle[whom].is_standing()
            && let Some(joust) = riding::joust(&battle[who].creature, rules, referee.rng)
        {
            suffered.append(&mut joust.strike(&mut battle[whom].creature, rules));
        }
        let drew_blood = merge_wounds(&mut suffered) > 0;
        let has_landed = blows.iter().any(|blow| matches!(blow, Blow::Hit | Blow::Critical));
        let shooting = stance == Stance::Ranged;
        battle.log.report(Report::Attacked { who, whom, shooting, backstab: is_backstab, blows });
        let touch = touch.filter(|_| drew_blood && battle[whom].is_standing());
        follow_up(battle, referee, touch, who, whom, suffered);

        let backlash = if shooting {
            own.extend((to_throw(&battle[who].creature) < had).then_some(Outcome::Broke));
            own.append(&mut catch(&mut battle[who].creature, rules, referee.rng));
            None
        } else {
            let (attacker, target) = (&battle[who].creature, &battle[whom].creature);
            let peril =
                || matchup::bare_handed_peril(rules, attacker, target).filter(|_| has_landed);
            matchup::riposte(rules, target).filter(|_| drew_blood).or_else(peril)
        };
        follow_up(battle, referee, backlash, whom, who, own);
    }

    /// What spoils the whole attack before any blow is rolled, if anything does.
    fn foil(self, battle: &mut Battle, referee: &mut Referee) -> Option<Blow> {
        let (Self { who, whom, .. }, rules) = (self, referee.rules);
        let (attacker, target, at) =
            (&battle[who].creature, &battle[whom].creature, battle[whom].at);
        let is_fooled = is_displaced(battle, rules, whom) && !referee.rng.one_in(DISPLACEMENT_ODDS);
        if is_fooled || (attacker.is(Condition::Hallucinating) && referee.rng.one_in(PHANTOM_ODDS))
        {
            return Some(Blow::Astray);
        }
        let is_repelled = self.stance == Stance::Melee
            && (repels(rules, referee.rng, target, attacker)
                || movement::glyph_holds(battle, referee.rng, at));
        battle[who].found = Some((whom, at));
        is_repelled.then_some(Blow::Repelled)
    }

    /// Swings or shoots until the target falls, or the turn's blows or the missiles run out.
    fn swing_all(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        outcomes: &mut Vec<Outcome>,
    ) -> Vec<Blow> {
        let (Self { who, whom, stance, .. }, rules) = (self, referee.rules);
        let mut blows = Vec::new();
        for _ in 0..Profile::of(&battle[who].creature, rules, stance).blows {
            let matchup = Matchup::new(battle, rules, &battle[whom], stance);
            if !battle[whom].is_standing()
                || (stance == Stance::Ranged
                    && !spend_missile(&mut battle[who].creature, rules, referee.rng))
            {
                break;
            }
            blows.push(self.swing(battle, referee, matchup, outcomes));
        }
        blows
    }

    fn swing(
        self,
        battle: &mut Battle,
        referee: &mut Referee,
        matchup: Matchup,
        outcomes: &mut Vec<Outcome>,
    ) -> Blow {
        let rules = referee.rules;
        let precision = battle[self.who].creature.skill(rules, Skill::CriticalHit);
        let stab =
            if self.is_backstab { backstab_force(&battle[self.who].creature, rules) } else { 1 };
        let target = &mut battle[self.whom].creature;
        let is_invincible = target.is(Condition::Invincible);
        outcomes.append(&mut target.conditions.count_hit());
        let bonus =
            if self.is_backstab { BACKSTAB_BONUS } else { 0 } + matchup.roll_exposure(referee.rng);
        if is_invincible || !matchup.roll_hit(referee.rng, bonus) {
            return Blow::Miss;
        }
        if matchup.is_futile() {
            return Blow::Futile;
        }
        let is_critical = referee.rng.percent(precision);
        if is_critical && !target.traits(rules).intersects(Traits::MIGHTY | Traits::BODILESS) {
            outcomes.extend(health::inflict(target, rules, Status::Dead));
        } else {
            let force = stab + i32::from(is_critical);
            outcomes.append(&mut health::wound(
                target,
                rules,
                matchup.roll_damage(referee.rng, force),
            ));
        }
        if is_critical { Blow::Critical } else { Blow::Hit }
    }
}

/// How many times its damage a blow in the back does.
pub(super) fn backstab_force(attacker: &Creature, rules: &Rules) -> i32 {
    let gear = armament::in_use(attacker, rules, Stance::Melee);
    (2 + gear.map(|item| item.bonus(rules, Bonus::Backstab)).sum::<i32>()).max(1)
}

/// Whether the active fighter would strike where a target only seems to be.
fn is_displaced(battle: &Battle, rules: &Rules, whom: FighterId) -> bool {
    let (attacker, target) = (battle.actor(), &battle[whom]);
    target.creature.has(rules, Intrinsics::DISPLACEMENT)
        && !attacker.creature.monster(rules).is_some_and(Monster::keeps_a_post)
        && attacker.found != Some((whom, target.at))
}

/// The percentage chance that the active fighter's attack is aimed at the target at all.
pub(super) fn chance_of_finding(battle: &Battle, rules: &Rules, whom: FighterId) -> i32 {
    let found =
        if is_displaced(battle, rules, whom) { 100 / i32::from(DISPLACEMENT_ODDS) } else { 100 };
    let sees_phantoms = battle.actor().creature.is(Condition::Hallucinating);
    if sees_phantoms { found - found / i32::from(PHANTOM_ODDS) } else { found }
}

/// Reports `outcomes`, with those of any touch or riposte. One that fails goes unnoticed.
fn follow_up(
    battle: &mut Battle,
    referee: &mut Referee,
    power: Option<&Power>,
    user: FighterId,
    whom: FighterId,
    mut outcomes: Vec<Outcome>,
) {
    let Some(power) = power else { return outcomes::record(battle, referee.rules, whom, outcomes) };
    let caster = Caster::of(referee.rules, &battle[user].creature).amid(&battle.surroundings);
    let is_failure = |it: &Outcome| {
        matches!(it, Outcome::Hurt(0) | Outcome::Resisted | Outcome::Dodged | Outcome::Unaffected)
    };
    let working = Working { power, user, caster };
    working.on_fighter(battle, referee, whom, |more| {
        outcomes.extend(more.into_iter().filter(|outcome| !is_failure(outcome)));
        merge_wounds(&mut outcomes);
        outcomes
    });
    working.on_world(battle, referee, battle[whom].at);
}

/// Whatever an attacker's blows carry.
fn touch<'a>(rules: &'a Rules, attacker: &Creature, stance: Stance) -> Option<&'a Power> {
    let own = attacker.body(rules).and_then(|monster| monster.touch.as_deref());
    own.or_else(|| {
        let weapons = matchup::weapons(rules, attacker, stance);
        weapons.iter().find_map(|weapon| rules.items[weapon.kind].touch.as_deref())
    })
}

/// Whether protection from evil turns an attacker away.
fn repels(rules: &Rules, rng: &mut Rng, bearer: &Creature, attacker: &Creature) -> bool {
    let applies = bearer.is(Condition::Guarded)
        && attacker.traits(rules).contains(Traits::EVIL)
        && attacker.level <= bearer.caster_level();
    applies && {
        let sides = i32::from(bearer.caster_level()) + rng.die(100);
        rng.die(sides as u16) <= REPULSION
    }
}

/// Tells whether there was a missile to shoot or throw.
pub(super) fn spend_missile(shooter: &mut Creature, rules: &Rules, rng: &mut Rng) -> bool {
    let Some(slot) = armament::missile(shooter, rules) else { return false };
    let missile = shooter.pack.items()[slot];
    let is_kept = missile.is(rules, ItemTraits::RETURNING)
        || (missile.is(rules, ItemTraits::THROWN) && !rng.one_in(BREAKAGE_ODDS));
    if !is_kept {
        shooter.pack.expend(rules, slot);
    }
    true
}

/// What returns hits a thrower who fumbles. So does a hammer that is not caught.
fn catch(thrower: &mut Creature, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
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
    let bruise = rules.items[missile.kind].damage.filter(|_| !rng.percent(chance));
    bruise.map_or_else(Vec::new, |dice| health::wound(thrower, rules, dice.roll(rng)))
}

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
