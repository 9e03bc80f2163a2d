//! Reads the endings and fates in `epilogue/`.

use strum::{Display, VariantArray};

use super::scope::Scope;
use crate::content::GameFiles;
use crate::content::records::Record;
use crate::game::{Epilogue, Fate, Requirement, Telling, Victory};
use crate::text::{Line, Parsed, Position};

const NAME_LENGTH: usize = 30;
const FATE_LENGTH: usize = 240;

#[derive(Clone, Copy, Display, VariantArray)]
enum Opener {
    Ending,
    Fate,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum EndingField {
    Name,
    When,
    Slide,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum FateField {
    Name,
    Art,
    When,
    Say,
}

pub(super) fn load(game_files: GameFiles, scope: &Scope) -> Parsed<Epilogue> {
    let mut epilogue = Epilogue::default();
    game_files.read_sections("epilogue", &["ending", "fate"], |section, is_binding| {
        let source = is_binding.then(|| section[0].position());
        match { section[0] }.keyword()? {
            Opener::Ending => {
                let victory = victory(&Record::of_section("ending", section)?, source, scope)?;
                if epilogue.victories.iter().any(|other| other.key == victory.key) {
                    return Err(section[0].error("another ending has this key"));
                }
                epilogue.victories.push(victory);
            }
            Opener::Fate => {
                epilogue.fates.push(fate(&Record::of_section("fate", section)?, source, scope)?)
            }
        }
        Ok(())
    })?;
    Ok(epilogue)
}

fn victory(
    record: &Record<EndingField>,
    source: Option<Position>,
    scope: &Scope,
) -> Parsed<Victory> {
    Ok(Victory {
        source,
        key: record.heading.whole(|line| line.name("a key"))?,
        name: record.required(EndingField::Name, |line| line.text(NAME_LENGTH))?,
        when: record.or_default(EndingField::When, |line| scope.condition(None, line))?,
        slides: record.all(EndingField::Slide, |line| scope.slide(line))?,
    })
}

fn fate(record: &Record<FateField>, source: Option<Position>, scope: &Scope) -> Parsed<Fate> {
    record.heading.whole(|line| line.name("a key"))?;
    let telling = |&field: &FateField, line: &mut Line| {
        let mut when = Requirement::default();
        if field == FateField::When {
            when = scope.condition(None, line)?;
            line.expect("say")?;
        }
        Ok(Telling { when, text: line.text(FATE_LENGTH)? })
    };
    Ok(Fate {
        source,
        name: record.required(FateField::Name, |line| line.text(NAME_LENGTH))?,
        art: record.required(FateField::Art, |line| scope.art(line))?,
        tellings: record.all_of(&[FateField::When, FateField::Say], telling)?,
    })
}
