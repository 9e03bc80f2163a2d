//! Raising the dead, in a realm where that is chancy.

use strum::VariantArray;

use crate::game::context::Context;
use crate::game::log::Mood;
use crate::game::world::{Raising, Realm, Revival};
use crate::rules::magic::Outcome;
use crate::rules::{Attribute, Creature, Status, health};

/// Tells whether the spell went astray, in place of its usual effect.
pub(crate) fn goes_astray(cx: &mut Context, realm: Realm, member: &mut Creature) -> bool {
    let fates = &cx.world.campaign.raisings[realm];
    if fates.is_empty() {
        return false;
    }
    let Raising { revival, text } = &fates[cx.rng.die(fates.len() as u16) as usize - 1];
    match revival {
        Revival::Usual => return false,
        Revival::Fails => {}
        Revival::Whole => {
            member.conditions.set_status(Status::Ok);
            member.health.now = member.health.most;
        }
        Revival::Muddled => muddle(cx, member),
    }
    cx.tell(Mood::Story, text);
    if member.status() == Status::Ok {
        cx.report(member, &[Outcome::Recovered(Status::Dead)]);
    }
    true
}

/// It comes back with two of its attributes exchanged.
fn muddle(cx: &mut Context, member: &mut Creature) {
    health::cure(member, Status::Dead);
    let all = Attribute::VARIANTS;
    let [one, other] = [(); 2].map(|()| all[cx.rng.below(all.len())]);
    member.attributes.swap(one, other);
    for (attribute, score) in &mut member.attributes {
        *score = cx.rules().tables.maximums[attribute].min(*score);
    }
}
