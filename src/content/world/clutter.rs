//! Reads `roms/clutter/`, which both games draw on.

use strum::{Display, VariantArray};

use super::scope::Scope;
use crate::content::Files;
use crate::content::art::ArtKind;
use crate::content::records::{Record, records};
use crate::game::{Clutter, Locale};
use crate::rules::combat::Ground;
use crate::text::{Line, Parsed};

const PERCENT_LIMIT: i32 = 40;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Cover,
    Rough,
}

pub(super) fn load(files: &Files, scope: &Scope) -> Parsed<Vec<Clutter>> {
    let (files, mut all) = (files.texts("roms/clutter")?, Vec::new());
    for record in records(&files, "clutter")? {
        let locales = record.heading.whole(|line| line.one_or_more(|line| locale(scope, line)))?;
        for locale in locales {
            all.extend(read(&record, scope, locale, Field::Cover, Ground::Cover)?);
            all.extend(read(&record, scope, locale, Field::Rough, Ground::Rough)?);
        }
    }
    Ok(all)
}

/// Reads a style, or `tile` and the ground of an outdoor battlefield.
fn locale(scope: &Scope, line: &mut Line) -> Parsed<Locale> {
    if line.eat("tile") {
        scope.looks.gallery.read(ArtKind::Tiles, line).map(Locale::Wild)
    } else {
        scope.style(line).map(Locale::Built)
    }
}

fn read(
    record: &Record<Field>,
    scope: &Scope,
    locale: Locale,
    field: Field,
    ground: Ground,
) -> Parsed<Option<Clutter>> {
    record.optional(field, |line| {
        let percent = line.number(1..=PERCENT_LIMIT)?;
        Ok(Clutter { locale, ground, percent, art: scope.art(line)? })
    })
}
