//! Reads `fixtures/`: stairs, altars, pools and whatever else can be built into a square.

use strum::{Display, VariantArray};

use crate::content::GameFiles;
use crate::content::art::{ArtKind, Gallery};
use crate::content::records::{catalog, records};
use crate::content::rules::Powers;
use crate::content::values::{habitat, reference};
use crate::game::{Fixture, Role};
use crate::rules::{Altar, Catalog, Monster, Names};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Name,
    About,
    Is,
    Symbol,
    Prop,
    Floor,
    Power,
    Found,
    Hides,
}

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum RoleName {
    Stairs,
    Portal,
    Water,
    Lava,
    Altar,
    HighAltar,
    Fountain,
    Trap,
    Glyph,
    Rune,
    Shop,
    Rubble,
    Sink,
    Boulder,
    Hole,
    Ward,
    Shaft,
    Flats,
}

pub(super) fn load(
    game_files: GameFiles,
    gallery: &Gallery,
    powers: &Powers,
    monsters: &Names<Monster>,
) -> Parsed<Catalog<Fixture>> {
    catalog(records(&game_files.texts("fixtures")?, "fixture")?, |record| {
        Ok(Fixture {
            name: record.required(Field::Name, |line| line.text(20))?,
            description: record.or_default(Field::About, |line| line.text(150))?,
            role: record.or_default(Field::Is, role)?,
            symbol: record.optional(Field::Symbol, |line| line.parse("one character"))?,
            prop: record.optional(Field::Prop, |line| gallery.read(ArtKind::Props, line))?,
            floor: record.optional(Field::Floor, |line| gallery.read(ArtKind::Walls, line))?,
            power: record.optional(Field::Power, |line| powers.read(line))?,
            hides: record.or_default(Field::Hides, |line| {
                line.one_or_more(|line| reference(monsters, "a monster", line))
            })?,
            habitat: record.optional(Field::Found, habitat)?,
        })
    })
}

fn role(line: &mut Line) -> Parsed<Role> {
    Ok(match line.keyword()? {
        RoleName::Stairs => Role::Stairs(line.keyword()?),
        RoleName::Portal => Role::Portal,
        RoleName::Water => Role::Water,
        RoleName::Lava => Role::Lava,
        RoleName::Altar if line.eat("moloch") => Role::Altar(Altar::Moloch),
        RoleName::Altar => Role::Altar(Altar::Of(line.keyword()?)),
        RoleName::HighAltar => Role::HighAltar(line.keyword()?),
        RoleName::Fountain => Role::Fountain,
        RoleName::Trap => Role::Trap,
        RoleName::Glyph => Role::Glyph,
        RoleName::Rune => Role::Rune,
        RoleName::Shop => Role::Shop,
        RoleName::Rubble => Role::Rubble,
        RoleName::Sink => Role::Sink,
        RoleName::Boulder => Role::Boulder,
        RoleName::Hole => Role::Hole,
        RoleName::Shaft => Role::Shaft,
        RoleName::Flats => Role::Flats,
        RoleName::Ward => Role::Ward(line.keyword()?),
    })
}
