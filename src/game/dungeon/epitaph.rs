//! What is remembered of a finished descent.

use crate::game::atlas::Site;
use crate::game::delve::{Death, Delve};
use crate::game::party::Party;
use crate::game::world::Ending;
use crate::rules::{Creature, ItemTraits, Rules, Status, calling};

/// The points for each of these. A gold piece is one.
const PER_FLOOR: u32 = 1000;
const PER_LEVEL: u32 = 250;
const PER_KILL: u32 = 10;
const PER_ARTIFACT: u32 = 2500;
const FOR_VICTORY: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Epitaph {
    pub ending: Ending,
    /// Doubled if death was permanent.
    pub score: u32,
    pub leader: String,
    /// The name of the map on which it ended.
    pub place: String,
    pub deepest: u8,
    pub turns: u32,
    pub kills: u32,
    pub seed: u64,
    pub death: Death,
    pub party: Vec<Eulogy>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Eulogy {
    /// As in "Sigrun the Skirmisher".
    pub who: String,
    /// As in "a neutral Valkyrie of level 4".
    pub what: String,
    /// As in "Killed by Ogre", for one who is down.
    pub fate: Option<String>,
}

impl Epitaph {
    pub fn of(site: Site, party: &Party, delve: &Delve, ending: Ending) -> Self {
        let rules = &site.world.rules;
        let artifacts = party.items().filter(|item| item.is(rules, ItemTraits::ARTIFACT));
        let points = [
            party.purse.gold,
            party.purse.bank,
            PER_FLOOR * u32::from(delve.deepest),
            PER_LEVEL * party.members.iter().map(|member| u32::from(member.level)).sum::<u32>(),
            PER_KILL.saturating_mul(delve.kills),
            PER_ARTIFACT * artifacts.count() as u32,
            if ending == Ending::Victory { FOR_VICTORY } else { 0 },
        ];
        let stakes = if delve.death == Death::Permanent { 2 } else { 1 };
        Self {
            ending,
            score: points.into_iter().fold(0, u32::saturating_add).saturating_mul(stakes),
            leader: party.members[0].name.clone(),
            place: site.map.name.clone(),
            deepest: delve.deepest,
            turns: delve.turn,
            kills: delve.kills,
            seed: delve.seed,
            death: delve.death,
            party: party.members.iter().map(|member| eulogy(rules, member)).collect(),
        }
    }

    /// Each with its label.
    pub fn figures(&self) -> [(&'static str, String); 5] {
        [
            ("Deepest floor", self.deepest.to_string()),
            ("Turns", self.turns.to_string()),
            ("Monsters killed", self.kills.to_string()),
            ("Death", self.death.to_string()),
            ("Seed", self.seed.to_string()),
        ]
    }
}

fn eulogy(rules: &Rules, member: &Creature) -> Eulogy {
    let side = member.side(rules).map(|side| side.to_string().to_lowercase()).unwrap_or_default();
    let calling = member.calling(rules).map_or("", |calling| &calling.name);
    let title = calling::title(member, rules).unwrap_or_default();
    Eulogy {
        who: format!("{} the {title}", member.name),
        what: format!("a {side} {calling} of level {}", member.level),
        fate: fate(member),
    }
}

fn fate(member: &Creature) -> Option<String> {
    let how = match member.status() {
        Status::Dead => "Killed",
        Status::Stoned => "Petrified",
        Status::Unconscious => "Felled",
        Status::Ok | Status::Asleep | Status::Paralyzed | Status::Poisoned => return None,
    };
    let cause =
        member.career.as_ref().map(|career| career.undoing.as_str()).filter(|it| !it.is_empty());
    Some(format!("{how} by {}", cause.unwrap_or("misadventure")))
}
