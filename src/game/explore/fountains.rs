//! Fountains and sinks.

use crate::game::atlas::Band;
use crate::game::dungeon::floor::hunt;
use crate::game::here::Here;
use crate::game::items::ground;
use crate::game::journey::{Journey, traps};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Role, Temper};
use crate::rules::{Dice, Intrinsics, Sort, health};

const DRYING_ODDS: u16 = 3;
const STUBBED_TURNS: Dice = Dice::new(1, 5).plus(5);

/// What comes of kicking a sink, each with its weight.
#[derive(Clone, Copy)]
enum Kick {
    Klunk,
    Stubbed,
    Lodger,
    Ring,
}

const KICKS: [(Kick, u16); 4] =
    [(Kick::Klunk, 4), (Kick::Stubbed, 2), (Kick::Lodger, 2), (Kick::Ring, 2)];

pub(crate) fn drink(journey: &mut Journey, who: Member) -> Reply {
    journey.party[who].check_able()?;
    let (site, at) = (journey.site(), journey.place.at);
    let fountain = site.fixture(at).filter(|it| it.role.is_spring());
    let water = fountain.and_then(|it| it.power.clone()).ok_or(Refusal::NoFountain)?;
    let caster = site.caster();
    journey.cx.sound(Noise::Drink);
    journey.cx.tell(Mood::Plain, format!("{} drinks.", journey.party[who].name));
    let dries_up = journey.cx.rng.one_in(DRYING_ODDS);
    if dries_up {
        journey.chart_mut().fixtures.remove(&at);
    }
    for power in water.unfold(journey.cx.rng, caster) {
        journey.cx.tell(Mood::Story, &power.description);
        traps::unleash(journey, &power, who);
    }
    if dries_up {
        journey.cx.tell(Mood::Plain, "That was the last of it: the water dries up.");
    }
    Ok(())
}

/// A sink that has given up what was in it bursts, and is a fountain.
pub(crate) fn kick(here: &mut Here, who: Member) -> Reply {
    let (rules, at, level) = (here.cx.rules(), here.place.at, here.map().level);
    let sink =
        here.atlas.site(here.cx.world, here.place).fixture(at).filter(|it| it.role == Role::Sink);
    let lodgers: Vec<_> = sink
        .ok_or(Refusal::NoSink)?
        .hides
        .iter()
        .filter(|it| !here.delve.uniques.contains(it))
        .copied()
        .collect();
    here.party[who].check_able()?;
    if here.party[who].has(rules, Intrinsics::WOUNDED_LEGS) {
        return Err(Refusal::Lame(here.party[who].name.clone()));
    }
    here.cx.sound(Noise::Bash);
    let news = match here.cx.rng.weighted(KICKS.into_iter()) {
        Some(Kick::Lodger)
            if let Some(&kind) = here.cx.rng.pick(&lodgers)
                && hunt::post(here, at, Band::new(vec![(1, kind)], Temper::Awake)) =>
        {
            *here.calm = 0;
            format!("The pipes cough up the {} that lives in them", rules.monsters[kind].name)
        }
        Some(Kick::Ring)
            if let Some(ring) = here.delve.find(rules, here.cx.rng, level, &[Sort::Ring]) =>
        {
            ground::lay(here, ring);
            "The pipes cough up a ring".into()
        }
        Some(Kick::Stubbed) => {
            here.cx.change(&mut here.party[who], |it, _, rng| {
                health::lame(it, STUBBED_TURNS.roll(rng))
            });
            return Ok(());
        }
        _ => {
            here.cx.tell(Mood::Plain, "Klunk! The pipes ring all over the floor.");
            here.raise_alarm(here.map().size());
            return Ok(());
        }
    };
    here.build(at, Role::Fountain);
    here.cx.tell(Mood::Story, format!("{news}, and burst. You have made a fountain."));
    Ok(())
}
