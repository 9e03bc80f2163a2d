//! Prayer, and alms to priests.

use super::gifts;
use crate::game::context::Context;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party};
use crate::game::refusal::Reply;
use crate::rules::{
    Alignment, Altar, Conduct, Dice, IntrinsicSource, Intrinsics, Origin, TITHE, prayer,
};

const CLAIRVOYANT_TURNS: Dice = Dice::new(1, 500).plus(499);
/// A gift of more than this share of the purse is generous.
const GENEROUS_SHARE: u32 = 3;
/// One who deserves it is crowned on one prayer in so many.
const CROWNING_ODDS: u16 = 8;
const CROWNING_ODDS_AT_ALTAR: u16 = 3;

pub(crate) fn pray(here: &mut Here, who: Member) -> Reply {
    prayer::check(&here.party[who])?;
    here.party.check_voice(here.cx.rules())?;
    let altar = here.site().listening_altar();
    let odds = match altar {
        None => Some(CROWNING_ODDS),
        Some(Altar::Of(side)) if here.party[who].side(here.cx.rules()) == Some(side) => {
            Some(CROWNING_ODDS_AT_ALTAR)
        }
        Some(_) => None,
    };
    let odds = odds.filter(|_| prayer::deserves_crown(&here.party[who]));
    here.cx.sound(Noise::SpellHoly);
    if odds.is_some_and(|odds| here.cx.rng.one_in(odds)) {
        gifts::crown(here, who);
    }
    here.cx
        .change(&mut here.party[who], |member, rules, rng| prayer::pray(member, rules, rng, altar));
    Ok(())
}

/// A gift of one tithe but not two, and more than a third of the purse, buys clairvoyance. To give
/// nothing is to refuse.
pub(crate) fn give_alms(
    cx: &mut Context,
    party: &mut Party,
    who: Member,
    priest: Option<Alignment>,
    gold: u32,
) -> Reply {
    party[who].check_able()?;
    let (purse, tithe) = (party.purse.gold, TITHE * u32::from(party[who].level));
    party.purse.pay(cx, gold)?;
    let buys_sight = gold / tithe == 1 && GENEROUS_SHARE * gold > purse;
    let thanks = match gold / tithe {
        _ if gold == 0 => "The priest looks at the empty plate, and then at you.".into(),
        0 => format!("The priest thanks you, and mentions that a tithe is {tithe} gold."),
        1 if buys_sight => "The priest thanks you, and touches your eyelids.".into(),
        1 => "The priest thanks you, with a glance at how much you have kept.".into(),
        2 => "The priest is grateful. It is more than a tithe, and less than a pardon.".into(),
        _ => String::from("The priest is moved, and will put in a word for you."),
    };
    cx.tell(Mood::Plain, thanks);
    cx.judge(&mut party[who], Conduct::Donation { priest, gold });
    if buys_sight {
        let turns = Some(CLAIRVOYANT_TURNS.roll(cx.rng) as u16);
        let gift =
            IntrinsicSource { intrinsics: Intrinsics::CLAIRVOYANCE, origin: Origin::Priest, turns };
        cx.change(&mut party[who], |member, _, _| member.acquired.add(gift));
    }
    Ok(())
}
