//! Reads the figures of the rules: tables, powers, items and monsters.

mod items;
mod monsters;
mod powers;
mod tables;

pub(super) use items::read_item;
pub(super) use powers::Powers;

use super::Files;
use super::art::{ArtKind, Gallery};
use super::records::declare;
use crate::rules::{Catalog, Icon, Names, Rules};
use crate::text::Parsed;

pub(super) fn load(files: &Files, gallery: &Gallery) -> Parsed<(Rules, Powers)> {
    let (powers, spells) = powers::load(files)?;
    let rules = Rules {
        tables: tables::load(files)?,
        items: items::load(files, &powers)?,
        monsters: monsters::load(files, gallery, &powers, &spells)?,
        icons: icons(files, gallery)?,
        spells,
    };
    Ok((rules, powers))
}

fn icons(files: &Files, gallery: &Gallery) -> Parsed<Catalog<Icon>> {
    let file = files.text("roms/rules/icons.txt")?;
    let mut names = Names::new();
    let icon = |line: crate::text::Line| {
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
