//! Reads the figures of the rules: tables, powers, items and monsters.

mod callings;
mod effects;
mod items;
mod monsters;
mod powers;
mod settings;
mod spells;
mod tables;

pub(super) use items::read_item;
pub(super) use powers::Powers;

use super::art::{ArtKind, Gallery};
use super::records::{catalog, declare, names, records};
use super::{Files, GameFiles};
use crate::rules::{Catalog, Icon, Names, Race, Rules};
use crate::text::{Keyword, Line, Parsed};

pub(super) fn load(game_files: GameFiles, gallery: &Gallery) -> Parsed<(Rules, Powers)> {
    let mut powers = Powers::default();
    let spells = spells::spells(game_files, &mut powers)?;
    powers.load(game_files)?;

    // Items and callings refer to each other, so the callings' keys are gathered first.
    let calling_files = game_files.texts("callings")?;
    let calling_records = records(&calling_files, "calling")?;
    let calling_names = names(&calling_records)?;
    let (appearances, icons) = (items::appearances(game_files)?, icons(game_files.files, gallery)?);
    let context = items::Context {
        gallery,
        powers: &powers,
        appearances: &appearances.names,
        callings: &calling_names,
    };
    let items = items::load(game_files, context)?;

    let book_spells = spells::book_spells(game_files, &mut powers, &items.names)?;
    let innates = spells::innates(game_files, &mut powers, &calling_names)?;
    let context =
        monsters::Context { gallery, powers: &powers, spells: &spells, items: &items.names };
    let monsters = monsters::load(game_files, context)?;
    let rules = Rules {
        settings: settings::load(game_files)?,
        tables: tables::load(game_files)?,
        callings: catalog(calling_records, |it| {
            callings::read(it, &items.names, &icons.names, &monsters.names)
        })?,
        monsters,
        items,
        appearances,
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
            let art =
                art.ok_or_else(|| line.error("roms/art/heroes has no drawing of this name"))?;
            let races = std::iter::from_fn(|| line.take(Race::from_word)).collect();
            Ok((id, Icon { art, races, classes: line.each(Line::keyword)? }))
        })
    };
    let icons = file.lines().map(icon).collect::<Parsed<_>>()?;
    Ok(Catalog::new(names, icons))
}
