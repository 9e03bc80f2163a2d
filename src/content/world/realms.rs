//! Reads a game's `realms/`: how magic goes differently in each.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::content::GameFiles;
use crate::content::records::records;
use crate::game::{Raising, Realm, Revival};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Raising,
}

pub(super) fn raisings(game_files: GameFiles) -> Parsed<EnumMap<Realm, Vec<Raising>>> {
    let mut raisings = EnumMap::default();
    for record in records(&game_files.texts("realms")?, "realm")? {
        let realm: Realm = record.heading.whole(Line::keyword)?;
        raisings[realm] = record.all(Field::Raising, raising)?;
    }
    Ok(raisings)
}

fn raising(line: &mut Line) -> Parsed<Raising> {
    let revival = line.keyword()?;
    Ok(Raising {
        revival,
        text: if revival == Revival::Usual { String::new() } else { line.text(290)? },
    })
}
