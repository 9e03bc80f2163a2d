//! Puts a battle's reports into words.

use crate::game::Mood;
use crate::rules::combat::{Aura, Battle, Blow, FighterId, Report, Side};
use crate::rules::magic::Outcome;
use crate::rules::{Condition, Rules, Status};
use crate::screens::bestiary::peculiarities;

pub(super) fn narrate(rules: &Rules, battle: &Battle, report: &Report) -> Option<(Mood, String)> {
    let name = |id: FighterId| &battle[id].creature.name;
    let plain = |text| Some((Mood::Plain, text));
    match *report {
        Report::Moved { .. }
        | Report::Displaced { .. }
        | Report::Shifted { .. }
        | Report::Warned(_) => None,
        Report::Arrived(who) if battle[who].is_thing() => None,
        Report::Told(ref words) => Some((Mood::Clue, words.clone())),
        Report::Erupted { ref power, .. } => Some((Mood::Story, power.flourish.clone())),
        Report::Arrived(who) if battle[who].side == Side::Party => {
            Some((Mood::Good, format!("{} comes to your side.", name(who))))
        }
        Report::Arrived(who) => Some((Mood::Bad, format!("{} joins the fight.", name(who)))),
        Report::Swept(Aura::RingOfFlames) => Some((Mood::Story, "The flames leap up.".into())),
        Report::Swept(_) => Some((Mood::Story, "The vortex howls, full of ice.".into())),
        Report::Changed(change) => Some((Mood::Story, change.to_string())),
        Report::Staggered(who) => plain(format!("{} lurches about in confusion.", name(who))),
        Report::Attacked { who, whom, shooting, backstab, ref blows } => {
            let verb = if backstab {
                "backstabs"
            } else if shooting {
                "shoots at"
            } else {
                "attacks"
            };
            plain(format!("{} {verb} {}{}", name(who), name(whom), tally(blows)))
        }
        Report::Invoked { who, ref power, .. } => {
            Some((Mood::Story, format!("{} {}", name(who), power.flourish)))
        }
        Report::Wasted { who, .. } => plain(format!("{}'s shot is wasted on a wall.", name(who))),
        Report::Turning { who, whom } => {
            Some((Mood::Story, format!("{} speaks holy words at {}.", name(who), name(whom))))
        }
        Report::Affected { whom, ref outcomes }
            if battle[whom].is_thing() && outcomes.contains(&Outcome::Became(Status::Dead)) =>
        {
            let mood = if battle[whom].side == Side::Party { Mood::Bad } else { Mood::Good };
            Some((mood, format!("{} is destroyed.", name(whom))))
        }
        Report::Affected { whom, ref outcomes } => {
            let harmed = outcomes.iter().any(|outcome| outcome.is_harmful());
            let mood =
                if harmed == (battle[whom].side == Side::Party) { Mood::Bad } else { Mood::Good };
            let idle = outcomes.iter().all(|outcome| {
                matches!(outcome, Outcome::Hurt(0) | Outcome::Unaffected | Outcome::Resisted)
                    || matches!(outcome, Outcome::Ended(it) if !Condition::COUNTED.contains(it))
            });
            Outcome::sentence(name(whom), outcomes)
                .map(|sentence| (if idle { Mood::Plain } else { mood }, sentence))
        }
        Report::Revealed { whom, quarry } => Some((
            Mood::Clue,
            format!("{} is after {}.", name(whom), quarry.map_or("no one", |quarry| name(quarry))),
        )),
        Report::Identified(whom) => Some((Mood::Clue, statistics(rules, battle, whom))),
        Report::Cowered(who) => plain(format!("{} stares in awe, and does nothing.", name(who))),
        Report::Fled(who) => plain(format!("{} gets away.", name(who))),
        Report::Caught(who) => Some((Mood::Bad, format!("{} is too slow to get away.", name(who)))),
    }
}

/// The end of a sentence that says how a turn's blows went.
fn tally(blows: &[Blow]) -> String {
    let hits = blows.iter().filter(|blow| matches!(blow, Blow::Hit | Blow::Critical)).count();
    match hits {
        _ if blows.contains(&Blow::Critical) => ": a critical hit!".into(),
        0 if blows.contains(&Blow::Futile) => ", but that weapon cannot harm it.".into(),
        0 if blows.contains(&Blow::Repelled) => ", but is driven back.".into(),
        0 if blows.contains(&Blow::Astray) => ", but strikes at empty air.".into(),
        0 => " and misses.".into(),
        1 => " and hits.".into(),
        _ => format!(" and hits {hits} times."),
    }
}

fn statistics(rules: &Rules, battle: &Battle, id: FighterId) -> String {
    let creature = &battle[id].creature;
    let profile = creature.profile(rules);
    format!(
        "{}: level {}, {} of {} HP, armor {}, movement {}, to-hit {}, {} x {} damage. {}",
        creature.name,
        creature.level,
        creature.shown_health(),
        creature.health.most,
        profile.armor,
        profile.movement,
        profile.to_hit,
        profile.blows,
        profile.damage,
        creature.monster(rules).map(peculiarities).unwrap_or_default(),
    )
}
