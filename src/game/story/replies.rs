//! What the player says and does to set an event off, or to answer one.

use super::events;
use crate::game::journey::Journey;
use crate::game::log::Mood;
use crate::game::party::Member;
use crate::game::phase::Phase;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Instruction, Trigger, plain_words};

/// Takes one of the choices of [`Phase::Choice`].
pub(crate) fn choose(journey: &mut Journey, index: usize) -> Reply<Phase> {
    let running = journey.story.as_ref().ok_or(Refusal::NotNow)?;
    let Some(Instruction::Choose(choices)) = running.waiting(journey.cx.world) else {
        return Err(Refusal::NotNow);
    };
    let choice = events::offered(journey.facts(), choices).nth(index);
    events::jump(journey, choice.ok_or(Refusal::NotNow)?.start);
    Ok(events::carry_on(journey))
}

pub(crate) fn answer(journey: &mut Journey, words: &str) -> Reply<Phase> {
    let waiting = journey.story.as_ref().and_then(|running| running.waiting(journey.cx.world));
    let Some(Instruction::Ask { answers, otherwise, .. }) = waiting else {
        return Err(Refusal::NotNow);
    };
    let words = plain_words(words);
    let answer = answers.iter().find(|answer| answer.phrases.contains(&words));
    events::jump(journey, answer.map_or(*otherwise, |answer| answer.start));
    Ok(events::carry_on(journey))
}

pub(crate) fn volunteer(journey: &mut Journey, who: Member) -> Reply<Phase> {
    journey.party[who].check_able()?;
    journey.story.as_mut().ok_or(Refusal::NotNow)?.actor = who;
    Ok(events::carry_on(journey))
}

pub(crate) fn utter(journey: &mut Journey, who: Member, words: &str) -> Reply<Phase> {
    let speaker = &journey.party[who];
    speaker.check_able()?;
    journey.cx.tell(Mood::Plain, format!("{} says, \"{}\"", speaker.name, words.trim()));
    Ok(events::trigger(journey, &Trigger::utterance(words), who).unwrap_or_else(|| {
        journey.cx.tell(Mood::Plain, "Nothing happens.");
        Phase::Roaming
    }))
}
