//! `freedom rules`: prints the rules' tables.

use clap::Subcommand;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::common::Common;
use super::console::{Outcome, print};
use crate::content::Content;
use crate::rules::{Summary, Topic};
use crate::text::Keyword;

#[derive(Subcommand)]
pub(super) enum Rules {
    /// Print a table as CSV, worked out as in play
    Table {
        /// The last four are of The Depths
        #[arg(value_parser = topics(), ignore_case = true)]
        name: Topic,
    },
}

impl Rules {
    pub fn run(self, common: &Common) -> Outcome {
        let Self::Table { name } = self;
        let content = Content::load(common.roms.as_deref())?;
        let Summary { header, rows } = Summary::of(&content.world_of(name.ruleset())?.rules, name);
        let lines = std::iter::once(&header).chain(&rows).map(|row| csv_line(row));
        Ok(print(&lines.collect::<String>())?)
    }
}

fn topics() -> impl TypedValueParser<Value = Topic> {
    PossibleValuesParser::new(Topic::VARIANTS.iter().map(<&str>::from))
        .try_map(|name| Topic::from_word(&name).ok_or("there is no such table"))
}

fn csv_line(cells: &[String]) -> String {
    let quoted = |cell: &String| {
        if cell.contains([',', '"']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    cells.iter().map(quoted).collect::<Vec<_>>().join(",") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_that_need_quotes_get_them() {
        let cells = ["10'", "Salt, Fine", "6\" Nail"].map(String::from);
        assert_eq!(csv_line(&cells), "10',\"Salt, Fine\",\"6\"\" Nail\"\n");
    }
}
