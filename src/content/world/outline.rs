//! The first reading of a file in `roms/maps/`: its head, grid and arrivals.

use std::collections::{BTreeMap, BTreeSet};

use strum::{Display, VariantArray};

use super::grid::Grid;
use crate::content::records::{Record, declare};
use crate::game::{Map, Setting, Terrain};
use crate::rules::{Catalog, Direction, Id, Names, Square};
use crate::text::{Line, Parsed, TextFile};

/// The lines above the grid.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
pub(super) enum Field {
    Name,
    Setting,
    Realm,
    Level,
    Song,
    Style,
    Rim,
    Site,
    Danger,
    Off,
    Known,
}

/// As much of a map as others need to know, and the lines that wait for them to be known.
pub(super) struct Outline<'a> {
    pub head: Record<'a, Field>,
    pub setting: Setting,
    pub grid: Grid,
    pub arrivals: BTreeMap<String, (Square, Direction)>,
    pub event_numbers: BTreeSet<u8>,
    pub body: Vec<Line<'a>>,
}

impl<'a> Outline<'a> {
    pub fn read(
        file: &'a TextFile,
        names: &mut Names<Map>,
        terrains: &Catalog<Terrain>,
    ) -> Parsed<(Id<Map>, Self)> {
        let mut lines = file.lines().collect::<Vec<_>>().into_iter().peekable();
        let mut heading = lines.next().ok_or_else(|| file.error("is empty"))?;
        heading.expect("map")?;
        let id = heading.whole(|line| declare(names, line))?;
        let head = Record::closed_by("grid", heading, &mut lines)?;
        let setting = head.required(Field::Setting, Line::keyword)?;
        let grid = Grid::read(&heading, &mut lines, setting, terrains)?;
        let (mut arrivals, mut event_numbers) = (BTreeMap::new(), BTreeSet::new());
        for mut line in lines.clone() {
            if line.eat("arrival") {
                let name = line.name("a name")?;
                let place = line.whole(|line| Ok((grid.place(line)?, line.keyword()?)))?;
                if arrivals.insert(name, place).is_some() {
                    return Err(line.error("another arrival on this map has this name"));
                }
            } else if line.eat("event") && !event_numbers.insert(line.number(1..=u8::MAX)?) {
                return Err(line.error("another event on this map has this number"));
            }
        }
        Ok((id, Self { head, setting, grid, arrivals, event_numbers, body: lines.collect() }))
    }
}
