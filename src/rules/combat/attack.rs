//! Blows and arrows.
//!
//! Each blow hits if a twenty-sided die reaches the attacker's to-hit score plus the target's
//! swiftness. It then does the weapon's damage, less the target's armor.

use super::{Battle, Blow, FighterId, Referee, Report};
use crate::rules::magic::{Caster, Charm, Outcome};
use crate::rules::{Creature, Gear, ItemTraits, Profile, Rules, Skill, Status, Traits};

const HIT_DIE: i32 = 20;
const BACKSTAB_BONUS: i32 = 4;
const UNSEEN_PENALTY: i32 = 4;

/// One creature's weapon against another's defences.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    attacker: Profile,
    armor: i32,
    /// The roll that hits from the front.
    needed: i32,
    helpless: bool,
    /// The damage that gets through, in quarters.
    quarters: i32,
}

impl Matchup {
    pub fn new(rules: &Rules, attacker: &Creature, target: &Creature, shooting: bool) -> Self {
        let (profile, defence) = (attacker.profile_at(rules, shooting), target.profile(rules));
        let unseen = if target.is_invisible(rules) { UNSEEN_PENALTY } else { 0 };
        let weapons = || {
            attacker
                .arms(rules, shooting)
                .filter(|item| matches!(item.gear(rules), Some(Gear::Weapon | Gear::Arrows)))
        };
        let magic = weapons().any(|item| item.is_enchanted(rules));
        let silver = weapons().any(|item| item.is(rules, ItemTraits::SILVER));
        let traits = target.traits(rules);
        let futile = traits.contains(Traits::WEAPON_PROOF)
            || (traits.contains(Traits::NEEDS_MAGIC) && !magic)
            || (traits.contains(Traits::NEEDS_SILVER) && !magic && !silver);
        let halvings = u8::from(traits.contains(Traits::TOUGH) && !magic)
            + u8::from(attacker.charms.has(Charm::Weakened));
        Self {
            attacker: profile,
            armor: defence.armor,
            needed: profile.to_hit + defence.swiftness + unseen,
            helpless: !target.can_act(),
            quarters: if futile { 0 } else { 4 >> halvings },
        }
    }

    /// The lowest roll that hits. A 1 misses any target that can move.
    fn least_roll(&self, backstab: bool) -> i32 {
        if self.attacker.to_hit > HIT_DIE {
            HIT_DIE + 1
        } else if self.helpless {
            1
        } else {
            (self.needed - if backstab { BACKSTAB_BONUS } else { 0 }).max(2)
        }
    }

    /// The damage to expect from a turn's blows, in tenths.
    pub fn expected(&self) -> i32 {
        let faces = (HIT_DIE + 1 - self.least_roll(false)).max(0);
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
        let (mut blows, mut outcomes) = (Vec::new(), Vec::new());
        for _ in 0..self[who].creature.profile_at(rules, shooting).blows {
            let matchup = Matchup::new(rules, &self[who].creature, &self[whom].creature, shooting);
            if !self[whom].is_standing() || (shooting && !self.nock(rules)) {
                break;
            }
            blows.push(self.swing(referee, whom, matchup, backstab, &mut outcomes));
        }
        if merge_wounds(&mut outcomes) > 0 && self[whom].is_standing() {
            outcomes.append(&mut self.touch(referee, whom));
        }
        self.reports.push(Report::Attacked { who, whom, shooting, backstab, blows });
        self.report(whom, outcomes);
    }

    /// Takes an arrow from the active fighter's quiver, if there is one.
    pub(super) fn nock(&mut self, rules: &Rules) -> bool {
        let who = self.active();
        let pack = &mut self[who].creature.pack;
        let Some(slot) = pack.readied_slot(rules, Gear::Arrows) else { return false };
        pack.expend(rules, slot);
        true
    }

    fn swing(
        &mut self,
        referee: &mut Referee,
        whom: FighterId,
        matchup: Matchup,
        backstab: bool,
        outcomes: &mut Vec<Outcome>,
    ) -> Blow {
        let precision = self[self.active()].creature.skill(Skill::CriticalHit);
        let target = &mut self[whom].creature;
        let phased = target.charms.has(Charm::Invincible);
        outcomes.extend(target.charms.count_hit().into_iter().map(Outcome::Uncharmed));
        if phased || referee.rng.die(HIT_DIE as u16) < matchup.least_roll(backstab) {
            return Blow::Miss;
        }
        if matchup.quarters == 0 {
            return Blow::Futile;
        }
        let critical = referee.rng.percent(precision);
        if critical && !target.traits(referee.rules).intersects(Traits::MIGHTY | Traits::BODILESS) {
            outcomes.extend(target.afflict(Status::Dead));
        } else {
            let force = 1 + i32::from(backstab) + i32::from(critical);
            let damage = matchup.attacker.damage.roll(referee.rng) * force * matchup.quarters / 4;
            outcomes.append(&mut target.wound(damage - matchup.armor));
        }
        if critical { Blow::Critical } else { Blow::Hit }
    }

    /// Whatever the active monster's blows carry. A touch that fails goes unnoticed.
    fn touch(&mut self, referee: &mut Referee, whom: FighterId) -> Vec<Outcome> {
        let attacker = &self[self.active()].creature;
        let caster = Caster::of(referee.rules, attacker);
        let Some(touch) =
            attacker.monster(referee.rules).and_then(|monster| monster.touch.as_ref())
        else {
            return Vec::new();
        };
        let mut outcomes =
            touch.apply(referee.rules, referee.rng, caster, &mut self[whom].creature);
        outcomes.retain(|outcome| outcome.is_harmful());
        outcomes
    }
}
