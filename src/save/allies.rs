//! The party's allies, to and from a save's section.

use super::character::{points, pool};
use super::flaw::{Blame, Checked, each, ensure};
use super::ids::known;
use super::layout::records::AllyRecord;
use crate::game::{ALLY_LIMIT, Allies};
use crate::rules::Rules;
use crate::rules::combat::Ally;

pub(super) fn records(allies: &Allies) -> Vec<AllyRecord> {
    let record = |ally: &Ally| AllyRecord {
        monster: ally.kind.number(),
        hit_points: points(ally.health.now),
        max_hit_points: points(ally.health.most),
    };
    allies.0.iter().map(record).collect()
}

pub(super) fn restore(records: &[AllyRecord], rules: &Rules) -> Checked<Allies> {
    ensure(records.len() <= ALLY_LIMIT, format_args!("a party has at most {ALLY_LIMIT}"))?;
    let ally = |record: &AllyRecord| {
        Ok(Ally {
            kind: known(&rules.monsters.names, "monster", record.monster).field("monster")?,
            health: pool(record.hit_points, record.max_hit_points).field("hit_points")?,
        })
    };
    each(records, ally).map(Allies)
}
