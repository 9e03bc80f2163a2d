//! Reads a game's `rules/settings.txt`.

use strum::{Display, VariantArray};

use crate::content::GameFiles;
use crate::content::records::only_record;
use crate::rules::Settings;
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Recovery,
    Advancement,
    Dropped,
    Turns,
    Sight,
    Remedies,
    Tamed,
    Shops,
    Spoils,
}

pub(super) fn load(game_files: GameFiles) -> Parsed<Settings> {
    let file = game_files.text("rules/settings.txt")?;
    let record = only_record(&file, "settings")?;
    Ok(Settings {
        recovery: record.or_default(Field::Recovery, Line::keyword)?,
        advancement: record.or_default(Field::Advancement, Line::keyword)?,
        dropped: record.or_default(Field::Dropped, Line::keyword)?,
        turns: record.or_default(Field::Turns, Line::keyword)?,
        sight: record.or_default(Field::Sight, Line::keyword)?,
        remedies: record.or_default(Field::Remedies, Line::keyword)?,
        tamed: record.or_default(Field::Tamed, Line::keyword)?,
        shops: record.or_default(Field::Shops, Line::keyword)?,
        spoils: record.or_default(Field::Spoils, Line::keyword)?,
    })
}
