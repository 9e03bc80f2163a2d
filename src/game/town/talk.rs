//! The tavern and the fortune cookie: food, drink, and things worth knowing.

use super::visit::Visit;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::Reply;
use crate::game::world::Saying;
use crate::rules::{Attribute, Dice, MINUTES_PER_HOUR, Service, Stomach, health};

const MEAL: Dice = Dice::new(2, 4);
const MINGLING_MINUTES: u32 = 10;
const SOBERING_MINUTES: u32 = MINUTES_PER_HOUR;

/// Gives the minutes that it took.
pub(crate) fn mingle(visit: &mut Visit, who: Member) -> Reply<u32> {
    visit.party[who].check_able()?;
    visit.cx.tell(Mood::Plain, "Someone leans over.");
    hear(visit, &visit.shop.rumours);
    Ok(MINGLING_MINUTES)
}

pub(crate) fn tip(visit: &mut Visit, who: Member) -> Reply {
    let tip = visit.order(who, Service::Tip)?;
    visit.cx.tell(Mood::Plain, format!("The barkeep pockets {tip} gold."));
    hear(visit, &visit.shop.tales);
    Ok(())
}

pub(crate) fn buy_fortune(visit: &mut Visit, who: Member) -> Reply {
    let price = visit.order(who, Service::FortuneCookie)?;
    visit.cx.sound(Noise::Eat);
    visit.cx.tell(Mood::Plain, format!("The cookie costs {price} gold, and is not half bad."));
    hear(visit, &visit.shop.fortunes);
    Ok(())
}

/// Gives the minutes that a weak head costs the party.
pub(crate) fn drink(visit: &mut Visit, who: Member) -> Reply<Option<u32>> {
    let price = visit.order(who, Service::Drink)?;
    let (cx, drinker) = (&mut visit.cx, &visit.party[who]);
    let is_sober = cx.rng.die(20) <= drinker.attribute(cx.rules(), Attribute::Endurance).into();
    let sequel = if is_sober {
        " and drinks it like water, which it mostly is"
    } else {
        ", drinks, sings, and has to be walked round the yard for an hour"
    };
    cx.sound(Noise::Drink);
    cx.tell(Mood::Plain, format!("{} pays {price} gold{sequel}.", drinker.name));
    Ok((!is_sober).then_some(SOBERING_MINUTES))
}

pub(crate) fn eat(visit: &mut Visit, who: Member) -> Reply {
    let price = visit.order(who, Service::Food)?;
    visit.cx.sound(Noise::Eat);
    visit.cx.tell(Mood::Plain, format!("A hot meal, for {price} gold."));
    visit.cx.change(&mut visit.party[who], |eater, _, rng| {
        let healed = health::heal(eater, MEAL.roll(rng));
        healed.into_iter().chain(eater.stomach.as_mut().map(Stomach::sate))
    });
    Ok(())
}

/// Tells the first saying whose clue is new, or else any of them.
fn hear(visit: &mut Visit, sayings: &[Saying]) {
    let is_news = |it: &&Saying| it.clue.is_some_and(|clue| !visit.journal.clues.contains(&clue));
    if let Some(saying) = sayings.iter().find(is_news).or_else(|| visit.cx.rng.pick(sayings)) {
        visit.cx.tell(Mood::Story, format!("\"{}\"", saying.text));
        if let Some(clue) = saying.clue {
            visit.journal.note_clue(&mut visit.cx, clue);
        }
    }
}
