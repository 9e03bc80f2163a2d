//! Reads `roms/terrain/`.

use strum::{Display, VariantArray};

use crate::content::GameFiles;
use crate::content::art::{ArtKind, Gallery};
use crate::content::records::{catalog, records};
use crate::game::Terrain;
use crate::rules::Catalog;
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Name,
    Symbol,
    Tile,
    Footing,
    Minutes,
    Danger,
    Backdrop,
    #[strum(to_string = "field")]
    Battleground,
}

pub(super) fn load(game_files: GameFiles, gallery: &Gallery) -> Parsed<Catalog<Terrain>> {
    let tile = |line: &mut Line| gallery.read(ArtKind::Tiles, line);
    let mut symbols = Vec::new();
    catalog(records(&game_files.texts("terrain")?, "terrain")?, |record| {
        let symbol = record.required(Field::Symbol, |line| {
            line.convert("one character that no other terrain has", |word| {
                word.to_lowercase().parse().ok().filter(|symbol| !symbols.contains(symbol))
            })
        })?;
        symbols.push(symbol);
        let (field_ground, field_obstacle, clutter) = record
            .required(Field::Battleground, |line| {
                Ok((tile(line)?, tile(line)?, line.number(0..=30)?))
            })?;
        Ok(Terrain {
            name: record.required(Field::Name, |line| line.text(30))?,
            symbol,
            tile: record.required(Field::Tile, tile)?,
            footing: record.or_default(Field::Footing, Line::keyword)?,
            minutes: record.or_default(Field::Minutes, |line| line.number(0..=9999))?,
            danger: record.or_default(Field::Danger, |line| line.number(0..=9999))?,
            backdrop: record
                .required(Field::Backdrop, |line| gallery.read(ArtKind::Pictures, line))?,
            field_ground,
            field_obstacle,
            clutter,
        })
    })
}
