//! Magic worked on an item.

use super::identity;
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::Member;
use crate::rules::Secrets;
use crate::rules::magic::{Caster, Craft, CraftResult};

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
