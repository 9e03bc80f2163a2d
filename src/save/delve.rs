//! How far a party has come in the dungeon, to and from a save's sections.

use std::collections::BTreeMap;

use super::flaw::{Blame, Checked, each, ensure, within};
use super::ids::{all_known, check_distinct, known};
use super::layout::depths::{AppearanceRecord, DelveRecord, SaleRecord};
use super::layout::{Ordinal, Sections, halves, whole};
use super::spots::{on_map_squares, rows};
use crate::game::{Delve, Map, World};

impl DelveRecord {
    /// `None` where there are no floors, and nothing to be kept.
    pub fn if_needed(delve: &Delve, world: &World) -> Option<Self> {
        Some(Self::of(delve)).filter(|it| world.has_floors() || *it != Self::of(&Delve::default()))
    }

    fn of(delve: &Delve) -> Self {
        Self {
            seed: halves(delve.seed),
            death: Ordinal(delve.death),
            turn: delve.turn,
            deepest: delve.deepest,
            recall_depth: delve.recall_depth,
            recall: delve.recall,
            kills: delve.kills,
            gifts: delve.gifts,
            detected: rows(&delve.detected),
        }
    }

    fn restore(&self, world: &World, here: &Map) -> Checked<Delve> {
        let depth = |depth| within(depth, 0..=world.bottom());
        Ok(Delve {
            seed: whole(self.seed),
            death: self.death.0,
            turn: self.turn,
            deepest: depth(self.deepest).field("deepest")?,
            recall_depth: depth(self.recall_depth).field("recall_depth")?,
            recall: self.recall,
            kills: self.kills,
            gifts: self.gifts,
            detected: on_map_squares(here, &self.detected).field("detected")?,
            ..Delve::default()
        })
    }
}

pub(super) fn appearances(delve: &Delve) -> Vec<AppearanceRecord> {
    let appearances = delve.appearances.iter();
    appearances
        .map(|(kind, appearance)| AppearanceRecord {
            kind: kind.number(),
            guise: appearance.number(),
        })
        .collect()
}

pub(super) fn sales(delve: &Delve) -> Vec<SaleRecord> {
    let sales = delve.sold.iter();
    sales
        .map(|(&(kind, curse), &count)| SaleRecord {
            kind: kind.number(),
            grace: Ordinal(curse),
            count,
        })
        .collect()
}

/// `here` is the map that the party is on.
pub(super) fn restore(sections: &Sections, world: &World, here: &Map) -> Checked<Delve> {
    let (rules, record) = (&world.rules, sections.delve.as_ref());
    ensure(record.is_some() || !world.has_floors(), "a game with generated floors must have one")
        .field("delve")?;
    let delve = record.map(|record| record.restore(world, here)).transpose().field("delve")?;
    check_distinct(sections.guises.iter().map(|record| record.kind)).field("guises")?;
    let appearances = each(&sections.guises, |record| {
        let kind = known(&rules.items.names, "item", record.kind).field("kind")?;
        Ok((kind, known(&rules.appearances.names, "guise", record.guise).field("guise")?))
    });
    let sold = each(&sections.sold, |record| {
        Ok((
            (known(&rules.items.names, "item", record.kind).field("kind")?, record.grace.0),
            record.count,
        ))
    });
    Ok(Delve {
        sold: BTreeMap::from_iter(sold.field("sold")?),
        appearances: BTreeMap::from_iter(appearances.field("guises")?),
        artifacts: all_known(&rules.items.names, "item", &sections.artifacts).field("artifacts")?,
        uniques: all_known(&rules.monsters.names, "monster", &sections.uniques).field("uniques")?,
        ..delve.unwrap_or_default()
    })
}
