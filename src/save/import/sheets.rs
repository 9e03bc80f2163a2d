//! Character sheets that someone has typed, or saved from a spreadsheet.

use super::layout::number_field;
use crate::text::{Keyword, Parsed, Position, TextFile, cp437};

const SEPARATORS: [u8; 4] = *b",;\t|";
const SHEET_LIMIT: usize = 50;
const COLUMN_LIMIT: usize = 64;
/// What game screens call our fields.
const SHORT_NAMES: [(&str, &str); 16] = [
    ("con", "endurance"),
    ("lvl", "level"),
    ("exp", "experience"),
    ("str", "strength"),
    ("int", "intelligence"),
    ("wis", "wisdom"),
    ("dex", "dexterity"),
    ("end", "endurance"),
    ("constitution", "endurance"),
    ("cha", "charisma"),
    ("hp", "hit-points"),
    ("max-hp", "max-hit-points"),
    ("mp", "magic-points"),
    ("max-mp", "max-magic-points"),
    ("xp", "experience"),
    ("gold", "money"),
];

/// A column of words, which the game stores as numbers.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Code {
    Race,
    Class,
    Status,
    Sex,
}

pub(super) struct Sheets {
    /// Each with its line.
    pub names: Vec<(String, Position)>,
    pub numbers: Vec<Column<i64>>,
    pub words: Vec<Column<String>>,
    /// The columns that are none of those.
    pub ignored: Vec<String>,
}

pub(super) struct Column<T> {
    /// As a layout spells it.
    pub field: String,
    /// One for each sheet, unless it was left blank.
    pub values: Vec<Option<T>>,
}

struct Row {
    cells: Vec<String>,
    position: Position,
}

impl Sheets {
    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let is_name = |cell: &String| cell.eq_ignore_ascii_case("name");
        // Whatever is above the row of field names is a title.
        let tables = SEPARATORS.map(|it| {
            Vec::from_iter(
                rows(file, it)
                    .skip_while(|row| !row.cells.iter().any(is_name))
                    .take(SHEET_LIMIT + 2),
            )
        });
        let table = tables
            .iter()
            .filter_map(|it| it.split_first())
            .max_by_key(|(header, _)| header.cells.len());
        let (header, rows) =
            table.ok_or_else(|| file.error("no row has a column called `name`"))?;
        if !(2..=SHEET_LIMIT).contains(&rows.len()) {
            return Err(
                file.error(format!("it takes from 2 to {SHEET_LIMIT} characters, a row for each"))
            );
        } else if header.cells.len() > COLUMN_LIMIT {
            return Err(header.position.error(format!("more than {COLUMN_LIMIT} columns")));
        } else if let Some(row) =
            rows.iter().find(|it| it.cells.iter().skip(header.cells.len()).any(|it| !it.is_empty()))
        {
            return Err(row.position.error(
                "more cells than there are field names; put a number such as 1,200 in quotes",
            ));
        }
        let mut sheets =
            Self { names: Vec::new(), numbers: Vec::new(), words: Vec::new(), ignored: Vec::new() };
        for (index, title) in header.cells.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let field = field_name(title);
            if header.cells[..index].iter().any(|it| field_name(it) == field) {
                return Err(header.position.error(format!("two columns are `{field}`")));
            }
            sheets.add_column(
                field,
                rows.iter().map(|row| (row, row.cells.get(index).filter(|it| !it.is_empty()))),
            )?;
        }
        Ok(sheets)
    }

    fn add_column<'a>(
        &mut self,
        field: String,
        cells: impl Iterator<Item = (&'a Row, Option<&'a String>)>,
    ) -> Parsed<()> {
        if field == "name" {
            for (row, cell) in cells {
                let name = cell.filter(|it| {
                    it.len() < 256 && it.chars().all(|it| cp437::encode(it).is_some())
                });
                let name = name.ok_or_else(|| {
                    row.position.error("expected a name that a DOS game could show")
                })?;
                self.names.push((name.clone(), row.position.clone()));
            }
        } else if Code::from_word(&field).is_some() {
            self.words.push(Column {
                field,
                values: cells.map(|(_, it)| it.map(|it| hyphenated(it))).collect(),
            });
        } else {
            let read = |(row, cell): (&Row, Option<&String>)| {
                let wrong = |it| {
                    row.position.error(format!("{field}: expected a whole number, found `{it}`"))
                };
                cell.map(|it| whole_number(it).ok_or_else(|| wrong(it))).transpose()
            };
            match cells.map(read).collect() {
                Ok(values) if field.starts_with(char::is_alphabetic) => {
                    self.numbers.push(Column { field, values })
                }
                Err(error) if number_field(&field).is_some() => return Err(error),
                _ => self.ignored.push(field),
            }
        }
        Ok(())
    }
}

fn rows(file: &TextFile, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records = builder.from_reader(file.as_str().as_bytes()).into_records().flatten();
    records.filter(|it| it.iter().any(|cell| !cell.is_empty())).map(|record| Row {
        position: file.position_at(record.position().map_or(0, |it| it.byte() as usize)),
        cells: record.iter().map(|it| it.replace('\u{a0}', " ")).collect(),
    })
}

/// One word in lower case, of nothing that a layout would take for punctuation.
fn hyphenated(words: &str) -> String {
    let parts =
        words.split(|it: char| !it.is_alphanumeric() && it != '/').filter(|it| !it.is_empty());
    Vec::from_iter(parts).join("-").to_lowercase()
}

fn field_name(title: &str) -> String {
    let word = hyphenated(title);
    let long = SHORT_NAMES.iter().find(|(short, _)| *short == word).map(|&(_, long)| long.into());
    long.or_else(|| number_field(&word)).unwrap_or(word)
}

/// With any of the marks that are put between thousands.
fn whole_number(cell: &str) -> Option<i64> {
    let groups =
        Vec::from_iter(cell.trim_end_matches('%').split([',', '.', ' ', '\'', '\u{202f}']));
    groups[1..].iter().all(|it| it.len() == 3).then(|| groups.concat().parse().ok())?
}
