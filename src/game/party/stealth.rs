//! How quietly the party goes.

use super::Party;
use crate::rules::{Intrinsics, Rules};

const PLAIN_STEALTH: i32 = 40;
const TRAINED_STEALTH: i32 = 60;
const UNSEEN_STEALTH: i32 = 30;
const HALO_PERCENT: i32 = 40;
const UMBRA_PERCENT: i32 = 150;
const SILENCE_COST: i32 = 50;

/// The mean of its living members'. At 100 it hardly wakes anything.
pub(crate) fn of(party: &Party, rules: &Rules) -> i32 {
    let total: i32 = party.living().map(|member| own(member.intrinsics(rules))).sum();
    total / party.living().count().max(1) as i32
}

fn own(has: Intrinsics) -> i32 {
    let given = |intrinsic, then, otherwise| if has.contains(intrinsic) { then } else { otherwise };
    let base = PLAIN_STEALTH
        + given(Intrinsics::STEALTH, TRAINED_STEALTH, 0)
        + given(Intrinsics::INVISIBILITY, UNSEEN_STEALTH, 0);
    let haloed = base * given(Intrinsics::HALO, HALO_PERCENT, 100) / 100;
    haloed * given(Intrinsics::UMBRA, UMBRA_PERCENT, 100) / 100
        - given(Intrinsics::SILENCE, SILENCE_COST, 0)
}
