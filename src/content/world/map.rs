//! Reads a file in `roms/maps/`.

use std::collections::BTreeSet;

use strum::{Display, VariantArray};

use super::grid::{Grid, square};
use super::outline::{Field, Outline};
use super::scope::Scope;
use super::{Lines, branches, shop, story};
use crate::content::art::ArtKind;
use crate::content::values::level;
use crate::game::{Cell, Decor, Entrance, Map, QuestGate, Setting, StyleId, Wanderers};
use crate::rules::{Id, Square};
use crate::text::{Line, Parsed};

/// The lines below the grid.
#[derive(Clone, Copy, Display, VariantArray)]
enum Feature {
    Arrival,
    Haven,
    Zone,
    Trap,
    Prop,
    Decor,
    Fixture,
    Exit,
    Entrance,
    Wander,
    Loot,
    Shop,
    Event,
}

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ZoneTrait {
    Style,
    Safe,
    AntiMagic,
    Name,
}

/// Gives the ways to it from the floors as well.
pub(super) fn read(
    scope: &Scope,
    id: Id<Map>,
    quest: Option<QuestGate>,
) -> Parsed<(Map, Vec<Entrance>)> {
    let Outline { head, setting, grid, body, .. } = &scope.outlines[&id];
    let style = if *setting == Setting::Outdoors {
        StyleId::default()
    } else {
        head.required(Field::Style, |line| scope.style(line))?
    };
    let map = Map {
        name: head.required(Field::Name, |line| line.text(32))?,
        setting: *setting,
        realm: head.or_default(Field::Realm, Line::keyword)?,
        level: head.required(Field::Level, level)?,
        song: head.required(Field::Song, |line| scope.song(line))?,
        style,
        rim: head.optional(Field::Rim, |line| scope.style(line))?.unwrap_or(style),
        site: head.or_default(Field::Site, |line| {
            line.convert("a square outdoors", |word| square(word, Setting::Outdoors.size()))
        })?,
        danger: head.or_default(Field::Danger, |line| line.number(0..=9999))?,

        off: head.optional(Field::Off, |line| branches::floor(quest, line))?,
        is_known: head.switch(Field::Known)?,
        cells: grid
            .terrains
            .iter()
            .map(|&terrain| Cell { style, terrain, ..Cell::default() })
            .collect(),
        edges: grid.edges.clone(),
        ..Map::default()
    };
    let mut builder =
        Builder { scope, id, grid, map, shop_keys: Vec::new(), entrances: Vec::new() };
    let mut lines = body.clone().into_iter().peekable();
    while let Some(line) = lines.next() {
        line.whole(|line| builder.feature(line, &mut lines))?;
    }
    let cells = builder.map.cells.iter_mut();
    cells.for_each(|cell| cell.is_open_air = !scope.looks.styles[cell.style.0].is_roofed());
    Ok((builder.map, builder.entrances))
}

struct Builder<'a> {
    scope: &'a Scope<'a>,
    id: Id<Map>,
    grid: &'a Grid,
    map: Map,
    shop_keys: Vec<String>,
    entrances: Vec<Entrance>,
}

impl Builder<'_> {
    fn feature<'l>(&mut self, line: &mut Line<'l>, lines: &mut Lines<'l>) -> Parsed<()> {
        let Self { scope, id, grid, .. } = *self;
        match line.keyword()? {
            Feature::Arrival => _ = line.verbatim(),
            Feature::Haven => self.map.haven = Some((grid.place(line)?, line.keyword()?)),
            Feature::Zone => self.zone(line)?,
            Feature::Trap => {
                let (squares, trap) = (grid.places(line)?, scope.powers.read(line)?);
                self.alter(&squares, |cell| cell.trap = Some(trap.clone()));
            }
            Feature::Prop => {
                let squares = grid.places(line)?;
                self.adorn(
                    squares,
                    &Decor {
                        wall: None,
                        art: scope.art(line)?,
                        shown: scope.condition_after("if", id, line)?,
                    },
                );
            }
            Feature::Decor => {
                let (squares, wall) = (grid.places(line)?, Some(line.keyword()?));
                let art = scope.looks.gallery.read(ArtKind::Walls, line)?;
                self.adorn(
                    squares,
                    &Decor { wall, art, shown: scope.condition_after("if", id, line)? },
                );
            }
            Feature::Fixture => {
                let squares = grid.places(line)?;
                let fixture = scope.fixture(line)?;
                self.map.fixtures.extend(squares.into_iter().map(|square| (square, fixture)));
            }
            Feature::Exit => {
                let at = grid.place(line)?;
                self.map.fixtures.insert(at, branches::way(scope, line)?);
                self.map.exits.insert(at, scope.arrival(line)?);
            }
            Feature::Entrance => {
                self.entrances.push(branches::entrance(scope, id, self.map.off, line)?)
            }
            Feature::Wander => {
                let weight = line.number(1..=99)?;
                let haunts = if line.eat("at") { grid.places(line)? } else { BTreeSet::new() };
                line.expect("meets")?;
                self.map.wanderers.push(Wanderers { weight, haunts, band: scope.band(line)? });
            }
            Feature::Loot => self.map.loot.append(&mut line.one_or_more(|line| scope.item(line))?),
            Feature::Shop => {
                let key = line.name("a key")?;
                if self.shop_keys.contains(&key) {
                    return Err(line.error("another shop on this map has this key"));
                }
                self.shop_keys.push(key);
                self.map.shops.push(shop::read(scope, line, lines)?);
            }
            Feature::Event => {
                self.map.events.push(story::read(scope, id, &self.shop_keys, line, lines)?)
            }
        }
        Ok(())
    }

    fn zone(&mut self, line: &mut Line) -> Parsed<()> {
        let squares = self.grid.places(line)?;
        while !line.is_done() {
            match line.keyword()? {
                ZoneTrait::Style => {
                    let style = self.scope.style(line)?;
                    self.alter(&squares, |cell| cell.style = style);
                }
                ZoneTrait::Safe => self.alter(&squares, |cell| cell.safe = true),
                ZoneTrait::AntiMagic => self.alter(&squares, |cell| cell.anti_magic = true),
                ZoneTrait::Name => {
                    let name = Some(line.text(32)?.into());
                    self.alter(&squares, |cell| cell.district.clone_from(&name));
                }
            }
        }
        Ok(())
    }

    fn alter(&mut self, squares: &BTreeSet<Square>, change: impl Fn(&mut Cell)) {
        let size = self.map.size();
        squares
            .iter()
            .filter_map(|square| square.index(size))
            .for_each(|index| change(&mut self.map.cells[index]));
    }

    fn adorn(&mut self, squares: BTreeSet<Square>, decor: &Decor) {
        squares
            .into_iter()
            .for_each(|square| self.map.decor.entry(square).or_default().push(decor.clone()));
    }
}
