//! Prayer, and how a god answers it.

use strum::Display;

use super::{conduct, experience};
use crate::rules::magic::Outcome;
use crate::rules::{
    Alignment, Condition, Conduct, Creature, CurseReach, CurseState, IntrinsicSource, Intrinsics,
    ItemTraits, Origin, Refusal, Relief, Rng, Rules, Standing, Stomach, health,
};

const PRAYER_TURNS: u16 = 3;
/// One who is in trouble is heard this many turns early.
const TROUBLE_ALLOWANCE: u16 = 200;
/// A god's patience after a prayer is this, and a die of as many sides.
const PATIENCE: u16 = 250;
/// A champion is expected to manage alone for this much longer.
const CHAMPIONS_PATIENCE: u16 = 1000;
const CROWNING_LEVEL: u8 = 10;
const CROWNING_GIFTS: Intrinsics = Intrinsics::FIRE_RESISTANCE
    .union(Intrinsics::COLD_RESISTANCE)
    .union(Intrinsics::SHOCK_RESISTANCE)
    .union(Intrinsics::POISON_RESISTANCE)
    .union(Intrinsics::SLEEP_RESISTANCE)
    .union(Intrinsics::SEE_INVISIBLE);
/// Hit points at or below this share of the maximum are trouble.
const PERIL_SHARE: i32 = 5;
const FAVOURS: [Intrinsics; 3] = [Intrinsics::TELEPATHY, Intrinsics::SPEED, Intrinsics::STEALTH];
const FAVOUR_HEALTH: i32 = 5;
/// One favour in so many is of hit points.
const HEALTH_ODDS: u16 = 8;
/// How many flasks of water one prayer changes.
const FLASKS_PER_PRAYER: u8 = 3;
/// How many items an angry god curses.
const SMITTEN_ITEMS: i32 = 2;

/// Whose an altar is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Altar {
    Of(Alignment),
    Moloch,
}

/// It displays as the words that follow the petitioner's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Answer {
    #[strum(to_string = "is heard")]
    Pleased,
    #[strum(to_string = "is overheard by another god")]
    Foreign,
    #[strum(to_string = "is heard, but has offered nothing since last time")]
    Unmoved,
    #[strum(to_string = "angers the god by asking too soon")]
    TooSoon,
    #[strum(to_string = "angers the god by asking while out of favour")]
    Unworthy,
}

pub(crate) fn check(creature: &Creature) -> Result<(), Refusal> {
    creature.check_able()?;
    creature.faith.map(drop).ok_or(Refusal::Useless)
}

/// How a prayer would be taken now, away from any other god's altar.
pub(crate) fn foresee(creature: &Creature) -> Option<Answer> {
    let faith = creature.faith?;
    Some(if faith.patience > if is_in_trouble(creature) { TROUBLE_ALLOWANCE } else { 0 } {
        Answer::TooSoon
    } else if faith.is_out_of_favour() {
        Answer::Unworthy
    } else if faith.is_in_debt && !is_in_trouble(creature) {
        Answer::Unmoved
    } else {
        Answer::Pleased
    })
}

/// Whether a god who heard it now would have nothing to mend, and think of making it a champion.
pub(crate) fn deserves_crown(creature: &Creature) -> bool {
    creature.faith.is_some_and(|faith| faith.is_worthy() && !faith.is_crowned)
        && creature.level >= CROWNING_LEVEL
        && !is_in_trouble(creature)
        && foresee(creature) == Some(Answer::Pleased)
}

pub(crate) fn crown(creature: &mut Creature) -> Option<Outcome> {
    creature.faith.as_mut()?.is_crowned = true;
    let gift = IntrinsicSource { intrinsics: CROWNING_GIFTS, origin: Origin::Prayer, turns: None };
    creature.acquired.add(gift)
}

/// How it stands with its god, and when it may next ask for something.
pub(crate) fn enlighten(creature: &Creature) -> Vec<Outcome> {
    let Some(faith) = creature.faith else { return Vec::new() };
    let wait = (!faith.is_out_of_favour()).then_some(faith.patience);
    vec![Outcome::Stands(faith.standing()), Outcome::MayPray(wait)]
}

fn is_in_trouble(creature: &Creature) -> bool {
    !mend_troubles(&mut creature.clone()).is_empty()
}

pub(crate) fn pray(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    altar: Option<Altar>,
) -> Vec<Outcome> {
    let Some((faith, foreseen)) = creature.faith.zip(foresee(creature)) else {
        return Vec::new();
    };
    let at_home = altar == Some(Altar::Of(faith.side));
    let answer = if altar.is_some() && !at_home { Answer::Foreign } else { foreseen };
    let mut outcomes = vec![Outcome::Answered(answer)];
    creature.conditions.set_turns(Condition::Praying, PRAYER_TURNS);
    match answer {
        Answer::Foreign => {
            outcomes.extend(conduct::judge(creature, rules, Conduct::ForeignPrayer));
            outcomes.extend(consecrate_water(creature, rules, CurseState::Cursed));
            return outcomes;
        }
        Answer::TooSoon | Answer::Unworthy => outcomes.append(&mut smite(creature, rules, rng)),
        Answer::Unmoved => {}
        Answer::Pleased => {
            outcomes.append(&mut reward(creature, rules, rng, faith.standing()));
            if at_home && !faith.is_in_debt {
                outcomes.extend(conduct::judge(creature, rules, Conduct::PleasingPrayer));
                outcomes.extend(consecrate_water(creature, rules, CurseState::Blessed));
            }
        }
    }
    if let Some(faith) = &mut creature.faith {
        faith.is_in_debt |= answer == Answer::Pleased;
        let expected = if faith.is_crowned { CHAMPIONS_PATIENCE } else { 0 };
        faith.patience = PATIENCE + rng.die(PATIENCE) as u16 + expected;
    }
    outcomes
}

/// Troubles are mended. The devout who have none are granted a favour.
fn reward(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    standing: Standing,
) -> Vec<Outcome> {
    let source = |intrinsics, turns| IntrinsicSource { intrinsics, origin: Origin::Prayer, turns };
    creature.acquired.add(source(Intrinsics::INVULNERABILITY, Some(PRAYER_TURNS)));
    let mut outcomes = mend_troubles(creature);
    if outcomes.is_empty() && standing >= Standing::Devout {
        outcomes.extend(if rng.one_in(HEALTH_ODDS) {
            health::toughen(creature, rules, FAVOUR_HEALTH)
        } else {
            let favour = rng.pick(&FAVOURS).filter(|&&favour| !creature.has(rules, favour));
            favour.and_then(|&favour| creature.acquired.add(source(favour, None)))
        });
    }
    outcomes
}

fn mend_troubles(creature: &mut Creature) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for ill in [Condition::Petrifying, Condition::Sick, Condition::Blind] {
        outcomes.extend(creature.conditions.relieve(ill, Relief::WHOLE));
    }
    outcomes.extend(creature.stomach.as_mut().and_then(Stomach::relieve_weakness));
    if PERIL_SHARE * creature.health.now <= creature.health.most {
        outcomes.append(&mut health::heal_fully(creature));
    }
    outcomes.extend(
        creature
            .acquired
            .revoke(Intrinsics::LYCANTHROPY | Intrinsics::WOUNDED_LEGS | Intrinsics::PUNISHMENT),
    );
    outcomes.extend(creature.pack.uncurse(CurseReach::Heavy));
    outcomes
}

/// The lessons are to be learnt again, or else the sinner's things are cursed.
fn smite(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
    if let Some(faith) = &mut creature.faith {
        faith.anger = faith.anger.saturating_add(1);
    }
    if rng.one_in(2) {
        experience::drain_level(creature, rules)
    } else {
        Vec::from_iter(creature.pack.curse_items(rules, rng, SMITTEN_ITEMS))
    }
}

fn consecrate_water(creature: &mut Creature, rules: &Rules, curse: CurseState) -> Option<Outcome> {
    let pack = &mut creature.pack;
    let slot =
        pack.items().iter().position(|it| it.is(rules, ItemTraits::WATER) && it.curse != curse)?;
    let slot = pack.split(rules, slot, FLASKS_PER_PRAYER).ok()?;
    let water = pack.get_mut(slot).ok()?;
    (water.curse, water.secrets.curse) = (curse, false);
    Some(Outcome::Consecrated(curse))
}
