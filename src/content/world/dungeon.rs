//! Reads `strata/` and `set-pieces/`, from which the floors of a dungeon are generated.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use super::scope::Scope;
use crate::content::GameFiles;
use crate::content::records::{Record, catalog, records};
use crate::content::values::{depth, depths, dice, weight};
use crate::game::{
    Cell, Edge, Garrison, HALLS, Map, Quirk, Realm, SetPiece, Setting, Stock, Stratum, Temper,
};
use crate::rules::{Catalog, Id, Names, Square};
use crate::text::{Keyword, Line, Parsed};

/// A floor's id is this and its depth.
const FIRST_FLOOR_ID: u16 = 1000;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum StratumField {
    Name,
    Style,
    Song,
    Danger,
    Lit,
    Bands,
    Finds,
    Features,
    Gold,
    Layout,
    About,
    Quirk,
    Numbers,
    Strays,
    Vaults,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum QuirkName {
    Echoes,
    Patrols,
    Rising,
    Tides,
    Warded,
    Godless,
    Air,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum PieceField {
    Name,
    About,
    Found,
    Always,
    Style,
    Dark,
    Door,
    Cover,
    Fixture,
    Lurks,
    Keeps,
    Finds,
    Gold,
    Vault,
}

/// Makes a bare map for each floor, from the top down, and gives what goes with each.
pub(super) fn floors(
    game_files: GameFiles,
    scope: &Scope,
    names: &mut Names<Map>,
    maps: &mut BTreeMap<Id<Map>, Map>,
) -> Parsed<Vec<Stratum>> {
    let (mut floors, files) = (Vec::new(), game_files.texts("strata")?);
    let strata = records::<StratumField>(&files, "stratum")?;
    if let (Some(file), []) = (files.first(), &strata[..]) {
        return Err(file.error("there is no `stratum`"));
    }
    for record in strata {
        let (heading, first) = (record.heading, floors.len() as u8 + 1);
        let span = heading.whole(depths)?;
        if *span.start() != first {
            return Err(heading.error(format!("the next floor is {first}")));
        }
        for depth in span {
            let id = names.declare(FIRST_FLOOR_ID + u16::from(depth), format!("floor-{depth}"));
            let map = id.ok_or_else(|| {
                heading.error(format!("a map has the id or key of floor {depth}"))
            })?;
            maps.insert(map, bare_floor(&record, scope, depth)?);
            floors.push(Stratum {
                map,
                depth,
                kind: record.or_default(StratumField::Layout, Line::keyword)?,
                quirk: record.optional(StratumField::Quirk, |line| quirk(scope, line))?,
                about: record.or_default(StratumField::About, |line| line.text(150))?,
                lit_chance: record.required(StratumField::Lit, percentage)?,
                numbers: record
                    .optional(StratumField::Numbers, |line| line.number(10..=400))?
                    .unwrap_or(100),
                stray_chance: record.or_default(StratumField::Strays, percentage)?,
                vault_chance: record.or_default(StratumField::Vaults, percentage)?,
                bands: record.required(StratumField::Bands, dice)?,
                finds: record.required(StratumField::Finds, dice)?,
                features: record.required(StratumField::Features, dice)?,
                gold: record.required(StratumField::Gold, dice)?,
            });
        }
    }
    Ok(floors)
}

fn percentage(line: &mut Line) -> Parsed<i32> {
    line.number(0..=100)
}

fn quirk(scope: &Scope, line: &mut Line) -> Parsed<Quirk> {
    Ok(match line.keyword()? {
        QuirkName::Echoes => Quirk::Echoes,
        QuirkName::Patrols => Quirk::Patrols,
        QuirkName::Rising => Quirk::Rising(scope.band(line)?),
        QuirkName::Tides => Quirk::Tides,
        QuirkName::Warded => Quirk::Warded,
        QuirkName::Godless => Quirk::Godless,
        QuirkName::Air => Quirk::Air(line.number(1..=9999)?, scope.powers.read(line)?),
    })
}

fn bare_floor(record: &Record<StratumField>, scope: &Scope, depth: u8) -> Parsed<Map> {
    let style = record.required(StratumField::Style, |line| scope.style(line))?;
    let setting = Setting::Dungeon;
    Ok(Map {
        name: format!(
            "Floor {depth}: {}",
            record.required(StratumField::Name, |line| line.text(22))?
        ),
        setting,
        realm: Realm::Earth,
        level: depth,
        depth,
        song: record.required(StratumField::Song, |line| scope.song(line))?,
        style,
        rim: style,
        danger: record.required(StratumField::Danger, |line| line.number(0..=9999))?,
        cells: Square::board(setting.size()).map(|_| Cell { style, ..Cell::default() }).collect(),
        ..Map::default()
    })
}

pub(super) fn set_pieces(game_files: GameFiles, scope: &Scope) -> Parsed<Catalog<SetPiece>> {
    let fixture = |line: &mut Line| scope.fixture(line);
    let mut halls_taken = BTreeMap::new();
    catalog(records(&game_files.texts("set-pieces")?, "set-piece")?, |record| {
        Ok(SetPiece {
            name: record.required(PieceField::Name, |line| line.text(32))?,
            description: record.required(PieceField::About, |line| line.text(220))?,
            found: record.optional(PieceField::Found, |line| Ok((depths(line)?, weight(line)?)))?,
            always: record.or_default(PieceField::Always, |line| {
                line.one_or_more(|line| take_hall(&mut halls_taken, line))
            })?,
            style: record.optional(PieceField::Style, |line| scope.style(line))?,
            is_dark: record.switch(PieceField::Dark)?,
            is_vault: record.switch(PieceField::Vault)?,
            door: record.optional(PieceField::Door, |line| {
                let opens = |edge: &Edge| edge.is_passable() || edge.is_locked();
                line.convert("a door that can be opened", |word| {
                    Keyword::from_word(word).filter(opens)
                })
            })?,
            cover: record.optional(PieceField::Cover, fixture)?,
            fixtures: record.all(PieceField::Fixture, |line| Ok((dice(line)?, fixture(line)?)))?,
            garrisons: record.all(PieceField::Lurks, |line| garrison(scope, line))?,
            kept: record.or_default(PieceField::Keeps, |line| {
                line.one_or_more(|line| scope.item_kind(line))
            })?,
            stocks: record.all(PieceField::Finds, |line| Ok((dice(line)?, stock(scope, line)?)))?,
            gold_heaps: record.or_default(PieceField::Gold, dice)?,
        })
    })
}

/// Reads the depth of a floor that still has a room to spare. `taken` counts them by depth.
fn take_hall(taken: &mut BTreeMap<u8, usize>, line: &mut Line) -> Parsed<u8> {
    let depth = depth(line)?;
    let count = taken.entry(depth).or_default();
    *count += 1;
    if *count > HALLS {
        return Err(line.error(format!("floor {depth} has its {HALLS} set pieces already")));
    }
    Ok(depth)
}

/// Reads `BANDS TEMPER [BAND]`. With no band, they are whatever lives at that depth.
fn garrison(scope: &Scope, line: &mut Line) -> Parsed<Garrison> {
    Ok(Garrison {
        count: dice(line)?,
        temper: line.keyword::<Temper>()?,
        band: (!line.is_done()).then(|| scope.band(line)).transpose()?,
    })
}

/// Reads `any [SORT...]`, or `ITEM...` for one of those.
fn stock(scope: &Scope, line: &mut Line) -> Parsed<Stock> {
    if line.eat("any") {
        line.each(Line::keyword).map(Stock::Sorts)
    } else {
        line.one_or_more(|line| scope.item_kind(line)).map(Stock::Kinds)
    }
}
