//! Blows and arrows.
//!
//! Each blow hits if a twenty-sided die reaches the attacker's to-hit score plus the target's
//! swiftness. It then does the weapon's damage, less the target's armor.

use super::{Battle, Blow, FighterId, Referee, Report};
use crate::rules::magic::{Area, Caster, Charm, Outcome, Power};
use crate::rules::{
    Condition, Creature, Dice, Gear, Grace, Intrinsics, Item, ItemTraits, Knacks, Office, Profile,
    Rules, Skill, Status, Traits,
};

const HIT_DIE: i32 = 20;
const BACKSTAB_BONUS: i32 = 4;
const UNSEEN_PENALTY: i32 = 4;
const HALO_BONUS: Dice = Dice::new(1, 8).plus(1);
const UMBRA_PENALTY: i32 = 3;
/// A displaced target is found one time in this many.
const DISPLACEMENT_ODDS: u16 = 4;
/// One who is hallucinating attacks a phantom one time in this many.
const PHANTOM_ODDS: u16 = 5;
/// What is thrown is picked up afterwards, but for one in this many.
const BREAKAGE_ODDS: u16 = 5;
/// What a blessed weapon adds against the unholy.
const HOLY_DAMAGE: i32 = 3;
/// Protection from evil repels so many in the bearer's caster level and a hundred-sided die.
const REPULSION: i32 = 50;

/// One creature's weapon against another's defences.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    attacker: Profile,
    armor: i32,
    /// The roll that hits from the front.
    needed: i32,
    helpless: bool,
    /// In a halo.
    exposed: bool,
    /// The damage that gets through, in quarters.
    quarters: i32,
    /// Half physical damage, which is taken after armor.
    softened: bool,
}

/// The readied items that do the striking.
fn weapons(rules: &Rules, attacker: &Creature, shooting: bool) -> Vec<Item> {
    let strikes = |item: &Item| matches!(item.gear(rules), Some(Gear::Weapon | Gear::Arrows));
    attacker.arms(rules, shooting).filter(strikes).collect()
}

/// The quarters of their damage that weapons do to a target. A brand or a bane doubles it.
fn potency(rules: &Rules, weapons: &[Item], attacker: &Creature, target: &Creature) -> i32 {
    let magic = weapons.iter().any(|item| item.is_enchanted(rules));
    let silver = weapons.iter().any(|item| item.is(rules, ItemTraits::SILVER));
    let traits = target.traits(rules);
    let futile = traits.contains(Traits::WEAPON_PROOF)
        || (traits.contains(Traits::NEEDS_MAGIC) && !magic)
        || (traits.contains(Traits::NEEDS_SILVER) && !magic && !silver)
        || target.has(rules, Intrinsics::INVULNERABILITY);
    let bites = |item: &Item| {
        item.brand(rules).is_some_and(|brand| target.withstand(rules, brand, 1) > 0)
            || traits.intersects(rules.items[item.kind].bane)
    };
    let halvings = u8::from(traits.contains(Traits::TOUGH) && !magic)
        + u8::from(attacker.charms.has(Charm::Weakened));
    if futile { 0 } else { (4 << u8::from(weapons.iter().any(bites))) >> halvings }
}

impl Matchup {
    /// The lowest roll that hits. A 1 misses any target that can move.
    fn least_roll(&self, bonus: i32) -> i32 {
        if self.attacker.to_hit > HIT_DIE {
            HIT_DIE + 1
        } else if self.helpless {
            1
        } else {
            (self.needed - bonus).max(2)
        }
    }

    /// The damage to expect from a turn's blows, in tenths.
    pub fn expected(&self) -> i32 {
        let bonus = if self.exposed { HALO_BONUS.double_mean() / 2 } else { 0 };
        let faces = (HIT_DIE + 1 - self.least_roll(bonus)).max(0);
        let doubled = (self.attacker.damage.double_mean() * self.quarters / 4 - 2 * self.armor)
            .max(self.quarters.min(1));
        doubled * faces * i32::from(self.attacker.blows) / 4
    }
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

impl Battle {
    /// The active fighter against a target.
    pub(super) fn matchup(&self, rules: &Rules, whom: FighterId, shooting: bool) -> Matchup {
        let (who, target) = (self.active(), &self[whom].creature);
        let attacker = &self[who].creature;
        let (mut profile, defence) = (attacker.profile_at(rules, shooting), target.profile(rules));
        let weapons = weapons(rules, attacker, shooting);
        let is_unholy = |creature: &Creature| creature.traits(rules).intersects(Traits::UNHOLY);
        if is_unholy(target) && weapons.iter().any(|item| item.grace == Grace::Blessed) {
            profile.damage = profile.damage.plus(HOLY_DAMAGE);
        }
        let unseen = if self.perceives(rules, who, whom) { 0 } else { UNSEEN_PENALTY };
        let benighted = if self.is_benighted(rules, who) { UMBRA_PENALTY } else { 0 };
        Matchup {
            attacker: profile,
            armor: defence.armor,
            needed: profile.to_hit + defence.swiftness + unseen + benighted,
            helpless: !target.can_act(),
            exposed: self.is_exposed(rules, whom),
            quarters: potency(rules, &weapons, attacker, target),
            softened: target.has(rules, Intrinsics::HALF_PHYSICAL_DAMAGE)
                || (is_unholy(attacker) && target.has(rules, Intrinsics::HALF_UNHOLY_DAMAGE)),
        }
    }

    /// The active fighter's blows for the turn, all at one target.
    pub(super) fn attack(&mut self, referee: &mut Referee, whom: FighterId, shooting: bool) {
        let (rules, who) = (referee.rules, self.active());
        let way = self[who].at.bearing(self[whom].at);
        (self[who].facing, self[who].quarry) = (way, Some(whom));
        let backstab = !shooting && self[whom].engaged && self[whom].facing == way;
        if !std::mem::replace(&mut self[whom].engaged, true) && self[whom].creature.can_act() {
            self[whom].facing = way.reversed();
        }
        self[who].creature.charms.remove(Charm::Invisible);
        self.judge_blow(rules, whom);
        let touch = self.touch(rules, shooting);
        let (mut blows, mut outcomes, mut own) = (Vec::new(), Vec::new(), Vec::new());
        blows.extend(self.foil(referee, whom, shooting));
        let swings =
            if blows.is_empty() { self[who].creature.profile_at(rules, shooting).blows } else { 0 };
        for _ in 0..swings {
            let matchup = self.matchup(rules, whom, shooting);
            if !self[whom].is_standing() || (shooting && !self.nock(referee)) {
                break;
            }
            let blow = self.swing(referee, whom, matchup, backstab, &mut outcomes);
            own.extend(
                (blow == Blow::Hit).then(|| self[who].creature.note_hit(rules, shooting)).flatten(),
            );
            blows.push(blow);
        }
        let drew_blood = merge_wounds(&mut outcomes) > 0;
        let has_landed = blows.iter().any(|blow| matches!(blow, Blow::Hit | Blow::Critical));
        self.reports.push(Report::Attacked { who, whom, shooting, backstab, blows });
        match touch.filter(|_| drew_blood && self[whom].is_standing()) {
            Some(touch) => self.brush(referee, touch, who, whom, outcomes),
            None => self.report(rules, whom, outcomes),
        }
        own.append(&mut if shooting { self.catch(referee) } else { Vec::new() });
        let riposte = self.riposte(rules, whom).filter(|_| drew_blood);
        let backlash = riposte.or_else(|| self.bare_peril(rules, whom).filter(|_| has_landed));
        match backlash.filter(|_| !shooting) {
            Some(power) => self.brush(referee, power, whom, who, own),
            None => self.report(rules, who, own),
        }
    }

    /// What befalls whoever wounds a fighter hand to hand.
    pub(super) fn riposte<'a>(&self, rules: &'a Rules, whom: FighterId) -> Option<&'a Power> {
        self[whom].creature.body(rules)?.riposte.as_deref()
    }

    /// What befalls the active fighter for hitting another, if it has no weapon to do it with.
    pub(super) fn bare_peril<'a>(&self, rules: &'a Rules, whom: FighterId) -> Option<&'a Power> {
        let attacker = &self[self.active()].creature;
        let touch = attacker.peril_of_touching(rules, self[whom].creature.body(rules)?)?;
        weapons(rules, attacker, false).is_empty().then_some(touch)
    }

    /// What spoils a whole attack before any blow is rolled, if anything does.
    fn foil(&mut self, referee: &mut Referee, whom: FighterId, shooting: bool) -> Option<Blow> {
        let (rules, who, at) = (referee.rules, self.active(), self[whom].at);
        let (attacker, target) = (&self[who].creature, &self[whom].creature);
        let office = attacker.monster(rules).and_then(|monster| monster.office);
        let is_fooled = target.has(rules, Intrinsics::DISPLACEMENT)
            && !matches!(office, Some(Office::Priest | Office::Shopkeeper))
            && self[who].found != Some((whom, at))
            && !referee.rng.one_in(DISPLACEMENT_ODDS);
        if is_fooled || (attacker.is(Condition::Hallucinating) && referee.rng.one_in(PHANTOM_ODDS))
        {
            return Some(Blow::Astray);
        }
        let is_repelled = !shooting
            && target.is(Condition::Guarded)
            && attacker.traits(rules).contains(Traits::EVIL)
            && attacker.level <= target.caster_level()
            && {
                let sides = i32::from(target.caster_level()) + referee.rng.die(100);
                referee.rng.die(sides as u16) <= REPULSION
            };
        self[who].found = Some((whom, at));
        (is_repelled || (!shooting && self.is_warded(referee.rng, at))).then_some(Blow::Repelled)
    }

    /// Takes a missile from the active fighter, if it has one.
    pub(super) fn nock(&mut self, referee: &mut Referee) -> bool {
        let (rules, who) = (referee.rules, self.active());
        let Some(slot) = self[who].creature.missile(rules) else { return false };
        let pack = &mut self[who].creature.pack;
        let missile = pack.items()[slot];
        let is_kept = missile.is(rules, ItemTraits::RETURNING)
            || (missile.is(rules, ItemTraits::THROWN) && !referee.rng.one_in(BREAKAGE_ODDS));
        if !is_kept {
            pack.expend(rules, slot);
        }
        true
    }

    /// What returns hits a thrower who fumbles. So does a hammer, unless the thrower has the
    /// knack, which serves 99 times in 100.
    fn catch(&mut self, referee: &mut Referee) -> Vec<Outcome> {
        let (rules, who) = (referee.rules, self.active());
        let thrower = &mut self[who].creature;
        let missile = thrower.missile(rules).map(|slot| thrower.pack.items()[slot]);
        let Some(missile) = missile.filter(|it| it.is(rules, ItemTraits::RETURNING)) else {
            return Vec::new();
        };
        let chance = match missile.gear(rules) {
            _ if thrower.has(rules, Intrinsics::FUMBLING) => 0,
            Some(Gear::Weapon) if thrower.has_knack(rules, Knacks::HAMMER_CATCHING) => 99,
            Some(Gear::Weapon) => 50,
            _ => 100,
        };
        let bruise = rules.items[missile.kind].damage.filter(|_| !referee.rng.percent(chance));
        bruise.map_or_else(Vec::new, |dice| thrower.wound(rules, dice.roll(referee.rng)))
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
        let phased = target.charms.has(Charm::Invincible);
        outcomes.extend(target.charms.count_hit().into_iter().map(Outcome::Uncharmed));
        let bonus = if backstab { BACKSTAB_BONUS } else { 0 }
            + if matchup.exposed { HALO_BONUS.roll(referee.rng) } else { 0 };
        if phased || referee.rng.die(HIT_DIE as u16) < matchup.least_roll(bonus) {
            return Blow::Miss;
        }
        if matchup.quarters == 0 {
            return Blow::Futile;
        }
        let critical = referee.rng.percent(precision);
        if critical && !target.traits(rules).intersects(Traits::MIGHTY | Traits::BODILESS) {
            outcomes.extend(target.afflict(rules, Status::Dead));
        } else {
            let force = 1 + i32::from(backstab) + i32::from(critical);
            let damage = matchup.attacker.damage.roll(referee.rng) * force * matchup.quarters / 4
                - matchup.armor;
            outcomes.append(
                &mut target.wound(rules, if matchup.softened { (damage + 1) / 2 } else { damage }),
            );
        }
        if critical { Blow::Critical } else { Blow::Hit }
    }

    /// Whatever the active fighter's blows carry.
    fn touch<'a>(&self, rules: &'a Rules, shooting: bool) -> Option<&'a Power> {
        let attacker = &self[self.active()].creature;
        let own = attacker.body(rules).and_then(|monster| monster.touch.as_deref());
        own.or_else(|| {
            weapons(rules, attacker, shooting)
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
        let applied = power.begin(rules, referee.rng, caster, &mut self[whom].creature);
        let is_idle = |it: &Outcome| {
            matches!(
                it,
                Outcome::Hurt(0) | Outcome::Resisted | Outcome::Dodged | Outcome::Unaffected
            )
        };
        outcomes.extend(applied.outcomes.into_iter().filter(|outcome| !is_idle(outcome)));
        self.report(rules, whom, outcomes);
        for effect in applied.left {
            self.relocate(referee, effect, caster, whom, Area::Targets(1));
        }
    }
}
