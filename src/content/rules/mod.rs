//! Reads the figures of the rules: tables, powers, items and monsters.

mod callings;
mod effects;
mod items;
mod monsters;
mod powers;
mod spells;
mod tables;

pub(super) use items::read_item;
pub(super) use powers::Powers;

use super::art::{ArtKind, Gallery};
use super::records::{catalog, declare, names, records};
use super::{Files, Shelf};
use crate::rules::{Catalog, Icon, Names, Rules};
use crate::text::{Line, Parsed};

pub(super) fn load(shelf: Shelf, gallery: &Gallery) -> Parsed<(Rules, Powers)> {
    let mut powers = Powers::default();
    let spells = spells::spells(shelf, &mut powers)?;
    powers.load(shelf)?;

    // Items and callings refer to each other, so the callings' keys are gathered first.
    let calling_files = shelf.texts("callings")?;
    let calling_records = records(&calling_files, "calling")?;
    let calling_names = names(&calling_records)?;
    let (guises, icons) = (items::guises(shelf)?, icons(shelf.files, gallery)?);
    let context =
        items::Context { powers: &powers, guises: &guises.names, callings: &calling_names };
    let items = items::load(shelf, context)?;

    let book_spells = spells::book_spells(shelf, &mut powers, &items.names)?;
    let innates = spells::innates(shelf, &mut powers, &calling_names)?;
    let context =
        monsters::Context { gallery, powers: &powers, spells: &spells, items: &items.names };
    let rules = Rules {
        tables: tables::load(shelf)?,
        monsters: monsters::load(shelf, context)?,
        callings: catalog(calling_records, |it| callings::read(it, &items.names, &icons.names))?,
        items,
        guises,
        spells,
        book_spells,
        innates,
        icons,
    };
    Ok((rules, powers))
}

fn icons(files: &Files, gallery: &Gallery) -> Parsed<Catalog<Icon>> {
    let file = files.text("roms/rules/icons.txt")?;
    let mut names = Names::new();
    let icon = |line: Line| {
        line.whole(|line| {
            line.expect("icon")?;
            let id = declare(&mut names, line)?;
            let art = gallery.find(ArtKind::Heroes, names.key(id));
            Ok((
                id,
                Icon(art.ok_or_else(|| line.error("roms/art/heroes has no drawing of this name"))?),
            ))
        })
    };
    let icons = file.lines().map(icon).collect::<Parsed<_>>()?;
    Ok(Catalog::new(names, icons))
}
