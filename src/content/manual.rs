//! The manual and the help for each screen, from `roms/manual/`.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use super::Files;
use crate::rules::Topic;
use crate::text::Parsed;

#[derive(Clone, Debug)]
pub(crate) enum Passage {
    Heading(String),
    Paragraph(String),
    /// A key or word, and what it means.
    Term(String, String),
    /// Drawn from the rules in force.
    Table(Topic),
}

#[derive(Clone, Debug)]
pub(crate) struct Chapter {
    pub title: String,
    pub passages: Vec<Passage>,
}

#[derive(Debug, Default)]
pub(crate) struct Manual {
    pub chapters: Vec<Chapter>,
    /// By the name of the screen that each explains.
    pub help: BTreeMap<String, Chapter>,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Word {
    Chapter,
    Help,
    Heading,
    Text,
    Term,
    Table,
}

impl Manual {
    pub(super) fn load(files: &Files) -> Parsed<Self> {
        let mut pages: Vec<(Option<String>, Chapter)> = Vec::new();
        for file in files.texts("roms/manual")? {
            for mut line in file.lines() {
                let passage = match line.keyword()? {
                    word @ (Word::Chapter | Word::Help) => {
                        let screen = matches!(word, Word::Help)
                            .then(|| line.name("a screen"))
                            .transpose()?;
                        pages.push((
                            screen,
                            Chapter { title: line.text(40)?, passages: Vec::new() },
                        ));
                        continue;
                    }
                    Word::Heading => Passage::Heading(line.text(72)?),
                    Word::Text => Passage::Paragraph(line.text(2000)?),
                    Word::Term => {
                        let text = line.text(2000)?;
                        let (term, meaning) = text.split_once(": ").ok_or_else(|| {
                            line.error("expected a term, a colon, and its meaning")
                        })?;
                        Passage::Term(term.into(), meaning.into())
                    }
                    Word::Table => Passage::Table(line.keyword()?),
                };
                line.finish()?;
                let Some((_, page)) = pages.last_mut() else {
                    return Err(line.error("this belongs under a `chapter` or `help` line"));
                };
                page.passages.push(passage);
            }
        }
        let mut manual = Self::default();
        for (screen, chapter) in pages {
            match screen {
                Some(screen) => _ = manual.help.insert(screen, chapter),
                None => manual.chapters.push(chapter),
            }
        }
        Ok(manual)
    }
}
