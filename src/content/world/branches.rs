//! Reads the ways to the maps that lie off the floors, and `climb/`.

use std::collections::BTreeMap;

use super::scope::Scope;
use crate::content::GameFiles;
use crate::content::records::{Record, records};
use crate::content::values::depth;
use crate::game::{Admission, Climb, Entrance, Fixture, Map, QuestGate, Role};
use crate::rules::{Catalog, Id};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
enum ClimbField {
    Stride,
    To,
    Hunters,
}

/// Reads `DEPTH`, or `quest` for that of the quest's portal.
pub(super) fn floor(quest: Option<QuestGate>, line: &mut Line) -> Parsed<u8> {
    if line.eat("quest") { Ok(quest.map_or(1, |quest| quest.depth)) } else { depth(line) }
}

/// Reads `FIXTURE`, which must be one that leads somewhere.
pub(super) fn way(scope: &Scope, line: &mut Line) -> Parsed<Id<Fixture>> {
    line.convert("a fixture that is stairs or a portal", |key| {
        scope.fixtures.names.by_key(key).filter(|&id| scope.fixtures[id].role.is_exit())
    })
}

/// Reads `FIXTURE ARRIVAL [for CALLING]`.
pub(super) fn entrance(
    scope: &Scope,
    map: Id<Map>,
    off: Option<u8>,
    line: &mut Line,
) -> Parsed<Entrance> {
    let depth = off.ok_or_else(|| line.error("only a map that is `off` a floor has one"))?;
    let (source, fixture) = (Some(line.position()), way(scope, line)?);
    let to = scope.arrival_on(map, line)?;
    let admits = if line.eat("for") {
        Admission::Worthy(Some(scope.calling(line)?))
    } else {
        Admission::Anyone
    };
    Ok(Entrance { depth, fixture, to, admits, source })
}

/// The map that the campaign names for its quest need say nothing of that itself.
pub(super) fn add_campaigns_quest(
    quest: Option<QuestGate>,
    fixtures: &Catalog<Fixture>,
    maps: &mut BTreeMap<Id<Map>, Map>,
    entrances: &mut Vec<Entrance>,
) {
    let Some(QuestGate { depth, entrance: to }) = quest else { return };
    maps.entry(to.map).and_modify(|map| map.off = Some(depth));
    let portals = fixtures.iter().filter(|(_, it)| it.role == Role::Portal);
    let is_taken =
        |id| entrances.iter().any(|it| it.fixture == id && it.admits == Admission::Anyone);
    let free: Vec<_> = portals.map(|(id, _)| id).filter(|&id| !is_taken(id)).collect();
    if !entrances.iter().any(|it| it.to.map == to.map) {
        let admits = Admission::Worthy(None);
        entrances.extend(free.into_iter().map(|fixture| Entrance {
            depth,
            fixture,
            to,
            admits,
            source: None,
        }));
    }
}

/// The last, if there are several.
pub(super) fn climb(game_files: GameFiles, scope: &Scope) -> Parsed<Option<Climb>> {
    let files = game_files.texts("climb")?;
    let read = |record: &Record<ClimbField>| {
        Ok(Climb {
            stride: record.required(ClimbField::Stride, depth)?,
            summit: record.required(ClimbField::To, |line| scope.arrival(line))?,
            hunters: record
                .all(ClimbField::Hunters, |line| Ok((depth(line)?, scope.band(line)?)))?,
        })
    };
    records(&files, "climb")?.last().map(|record| record.whole(read)).transpose()
}
