//! The moment before a fight: attacking, waiting, running, or paying.

use super::{meetings, travel};
use crate::game::context::Context;
use crate::game::dungeon::Parley;
use crate::game::dungeon::floor::{engraving, hunt};
use crate::game::dungeon::religion::piety;
use crate::game::fight::{Foes, setup};
use crate::game::journey::{Journey, March, turn};
use crate::game::log::Mood;
use crate::game::party::{Member, stealth};
use crate::game::phase::{Encounter, Phase};
use crate::game::refusal::{Refusal, Reply};
use crate::game::view::Facts;
use crate::game::world::{PARTY_SIZE, Temper};
use crate::rules::combat::Side;
use crate::rules::{Conduct, Creature, Square, Status, Traits, health};

const NOTICE_CHANCE: i32 = 50;
/// The percentage chance of slipping past sleepers, before half of the party's stealth is added.
const TIPTOE_CHANCE: i32 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reaction {
    Attack,
    Wait,
    Flee,
    /// Sends packing monsters who are far beneath the party.
    WaveOff,
    /// Writes Elbereth in the dust, and hopes that it can be read.
    Scrawl,
}

/// Whether monsters are so outclassed that they know it.
pub(crate) fn is_beneath(facts: Facts, encounter: &Encounter) -> bool {
    let (rules, party) = (&facts.site.world.rules, facts.party);
    let is_outclassed = |it: &Creature| {
        it.monster(rules).is_some_and(|monster| {
            monster.is_beneath(party.level())
                && monster.office.is_none()
                && !monster.traits.intersects(Traits::MIGHTY | Traits::ROOTED)
        })
    };
    let band = encounter.lair.and_then(|square| facts.site.chart.bands.get(&square));
    encounter.monsters.iter().all(is_outclassed)
        && band.is_none_or(|it| it.temper != Temper::Peaceful)
}

pub(crate) fn react(journey: &mut Journey, encounter: Encounter, reaction: Reaction) -> Phase {
    match encounter.lair {
        lair if reaction == Reaction::WaveOff && is_beneath(journey.facts(), &encounter) => {
            lair.iter().for_each(|square| _ = journey.chart_mut().bands.remove(square));
            journey
                .cx
                .tell(Mood::Good, "They take a good look at you, and remember another engagement.");
            turn::free(journey)
        }
        Some(square) => react_to_band(journey, square, encounter.monsters, reaction),
        None => react_to_wanderers(journey, encounter, reaction),
    }
}

fn react_to_wanderers(journey: &mut Journey, encounter: Encounter, reaction: Reaction) -> Phase {
    let Encounter { monsters, alert, .. } = encounter;
    let are_peaceful = meetings::are_peaceful(journey, &monsters);
    let parting = match reaction {
        Reaction::Wait if are_peaceful => "You are looked over, found dull, and left alone.",
        Reaction::Wait if !alert && !journey.cx.rng.percent(NOTICE_CHANCE) => {
            "You keep still until the danger has passed."
        }
        Reaction::Flee if are_peaceful || !alert || outruns(journey) => "You get away.",
        _ => {
            announce_failure(&mut journey.cx, reaction);
            let surprised = (reaction == Reaction::Attack && !alert).then_some(Side::Monsters);
            return setup::begin(journey, Foes::hostile(monsters, surprised));
        }
    };
    journey.cx.tell(Mood::Plain, parting);
    turn::free(journey)
}

fn react_to_band(
    journey: &mut Journey,
    square: Square,
    mut monsters: Vec<Creature>,
    reaction: Reaction,
) -> Phase {
    let (rules, site) = (journey.cx.rules(), journey.site());
    let Some(band) = site.chart.bands.get(&square) else { return turn::free(journey) };
    let (is_settled, is_asleep) = (band.is_settled(rules), band.temper == Temper::Asleep);
    if matches!(Parley::with(site, square), Some(Parley::Bill(_))) && site.chart.bill.damages > 0 {
        journey.party.judge(&mut journey.cx, Conduct::RefusingDamages);
        // It is still owed, but refusing it is judged only once.
        let bill = &mut journey.chart_mut().bill;
        bill.goods = bill.goods.saturating_add(std::mem::take(&mut bill.damages));
    }
    let tiptoe = TIPTOE_CHANCE + stealth::of(journey.party, rules) / 2;
    match reaction {
        Reaction::Attack if is_asleep => {
            monsters.iter_mut().for_each(|it| _ = health::inflict(it, rules, Status::Asleep));
        }
        Reaction::Wait if is_settled || (is_asleep && journey.cx.rng.percent(tiptoe)) => {
            return slip_past(journey, square);
        }
        Reaction::Scrawl if engraving::scrawl(&mut journey.here(), square) => {
            hunt::rout(&mut journey.here(), square);
            return turn::free(journey);
        }
        Reaction::Scrawl => {
            return meetings::fight_band(journey, square, monsters, Some(Side::Party));
        }
        Reaction::Flee if is_settled || is_asleep => return turn::free(journey),
        Reaction::Flee if outruns(journey) => {
            journey.march.calm = March::CALM_STEPS;
            journey.cx.tell(Mood::Plain, "You gain a few steps on them. Use them.");
            return turn::free(journey);
        }
        _ => announce_failure(&mut journey.cx, reaction),
    }
    meetings::fight_band(journey, square, monsters, None)
}

fn announce_failure(cx: &mut Context, reaction: Reaction) {
    match reaction {
        Reaction::Attack => {}
        Reaction::Wait | Reaction::WaveOff | Reaction::Scrawl => {
            cx.tell(Mood::Bad, "You are attacked!")
        }
        Reaction::Flee => cx.tell(Mood::Bad, "You are run down!"),
    }
}

/// The party's mean movement against a twenty-sided die. The helpless count as nothing.
fn outruns(Journey { cx, party, .. }: &mut Journey) -> bool {
    let total: i32 = party.able().map(|who| party[who].profile(cx.rules()).movement).sum();
    cx.rng.die(20) <= total / PARTY_SIZE as i32
}

/// The party and the band change places.
fn slip_past(journey: &mut Journey, square: Square) -> Phase {
    let (place, phase) = (*journey.place, turn::free(journey));
    if square != place.ahead() {
        return phase;
    }
    let rules = journey.cx.rules();
    journey.chart_mut().move_band(rules, square, place.at);
    journey.cx.tell(Mood::Plain, "You edge past.");
    travel::advance(journey)
}

/// Gives gold to the priest on a square.
pub(crate) fn give_alms(journey: &mut Journey, priest: Square, who: Member, gold: u32) -> Reply {
    let site = journey.site();
    let band =
        site.chart.bands.get(&priest).filter(|_| Parley::with(site, priest) == Some(Parley::Alms));
    let side = band.and_then(|it| it.chief(journey.cx.rules())).ok_or(Refusal::NotNow)?.side;
    piety::give_alms(&mut journey.cx, journey.party, who, side, gold)
}
