//! Magic and water worked on an item.

use super::identity;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::rules::magic::{Caster, Craft, CraftResult};
use crate::rules::{CurseState, ItemTraits, Secrets};

/// Works on an item in a pack, which [`Craft::check`] has allowed.
pub(crate) fn work(here: &mut Here, craft: &Craft, caster: Caster, holder: Member, slot: usize) {
    let (rules, pack) = (here.cx.rules(), &mut here.party[holder].pack);
    let Ok(item) = pack.get_mut(slot) else { return };
    let result = craft.work(rules, here.cx.rng, caster, item);
    let item = *item;
    if result == CraftResult::Destroyed {
        pack.remove(slot);
    }
    let mood = if result == CraftResult::Destroyed { Mood::Bad } else { Mood::Good };
    here.cx.tell(mood, format!("The {}.", item.doing(rules, &result.to_string())));
    if item.secrets == Secrets::default() {
        identity::learn(here, item.kind);
    }
}

/// Pours holy or unholy water from one slot over the item in another.
pub(crate) fn anoint(
    here: &mut Here,
    who: Member,
    water: usize,
    holder: Member,
    slot: usize,
) -> Reply {
    let (rules, party) = (here.cx.rules(), &mut *here.party);
    party[who].check_able()?;
    let (flask, mut item) = (party[who].pack.get(water)?, party[holder].pack.get(slot)?);
    if !flask.is(rules, ItemTraits::WATER) || (who, water) == (holder, slot) {
        return Err(Refusal::NotWater);
    }
    item.anoint(flask.curse);
    *party[holder].pack.get_mut(slot)? = item;
    party[who].pack.expend(rules, water);
    let sight = match flask.curse {
        CurseState::Uncursed => "gets wet",
        CurseState::Blessed => "shines for a moment",
        CurseState::Cursed | CurseState::Doomed => "darkens for a moment",
    };
    here.cx.sound(Noise::Splash);
    here.cx.tell(Mood::Plain, format!("The {}.", item.doing(rules, sight)));
    Ok(())
}
