//! Looking for what is hidden.

use super::meetings;
use crate::game::here::Here;
use crate::game::journey::{Journey, turn};
use crate::game::log::{Mood, Noise};
use crate::game::phase::Phase;
use crate::game::story::events;
use crate::game::world::{Border, Edge, Setting, Trigger};
use crate::rules::settings::Turns;
use crate::rules::{Direction, Skill};

pub(crate) const SEARCH_MINUTES: u32 = 10;
/// Added to Spot Trap when the party takes its time.
pub(crate) const SEARCH_BONUS: i32 = 30;

pub(crate) fn toggle(Journey { cx, march, .. }: &mut Journey) {
    march.searching = !march.searching;
    let news = match cx.settings().turns {
        _ if !march.searching => "You will walk without searching.",
        Turns::Counted => "You will search as you go, at two turns a step.",
        Turns::Uncounted => "You will search as you go, at ten minutes a step.",
    };
    cx.tell(Mood::Plain, news);
}

/// Takes the time to search the party's square: Look in first person, and Search outdoors.
pub(crate) fn look(journey: &mut Journey) -> Phase {
    turn::take(journey, SEARCH_MINUTES);
    turn::free(journey).or_else(|| {
        // Searching outdoors ranges widely, and is twice as likely to meet something.
        let chances = if journey.map().setting == Setting::Outdoors { 2 } else { 1 };
        search_square(journey).or_else(|| meetings::risk(journey, chances)).unwrap_or_else(|| {
            journey.cx.tell(Mood::Plain, "You search, and find nothing.");
            Phase::Roaming
        })
    })
}

/// `None` if nothing was found.
pub(crate) fn search_square(journey: &mut Journey) -> Option<Phase> {
    let door = find_secret_doors(&mut journey.here()).then_some(Phase::Roaming);
    events::trigger(journey, &Trigger::Search, journey.party.leader()).or(door)
}

/// Tells whether any was found.
pub(crate) fn find_secret_doors(here: &mut Here) -> bool {
    let chance = here.party.best_skill(here.cx.rules(), Skill::SpotTrap) + SEARCH_BONUS;
    let mut found = false;
    for way in Direction::ALL {
        let border = Border::of(here.place.at, way);
        if here.site().edge(border) == Edge::Secret && here.cx.rng.percent(chance) {
            let way = way.to_string().to_lowercase();
            discover(here, border, &format!("You find a secret door to the {way}!"));
            found = true;
        }
    }
    found
}

pub(crate) fn discover(here: &mut Here, border: Border, news: &str) {
    here.chart_mut().edges.insert(border, Edge::Discovered);
    here.cx.sound(Noise::Secret);
    here.cx.tell(Mood::Clue, news);
}
