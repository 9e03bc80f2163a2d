//! The manual's table of contents, its chapters, and the help for each screen.

use super::canvas::WHOLE;
use super::log::Line;
use super::widgets::{List, Reader};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::{Chapter, Colour, Content, Passage};
use crate::gfx::Rect;
use crate::rules::{Rules, Summary, Topic};

const CHAPTERS: Rect = Rect::new(152, 64, 344, 352);
/// The least that terms are given. A chapter with a longer one gives them all more.
const TERM_COLUMNS: usize = 17;

#[derive(Default)]
pub(super) struct Contents {
    list: List,
}

impl Screen for Contents {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Manual
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let chapters = &session.content.manual.chapters;
        Ok(match self.list.handle(input, chapters.len()) {
            Some(index) => Flow::open(Reader::new(
                &chapters[index].title,
                typeset(&session.content, &chapters[index]),
            )),
            None => Flow::close_on_esc(input),
        })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.frame(WHOLE);
        canvas.heading(WHOLE, "The Adventurer's Manual");
        let rows = (1..)
            .zip(&session.content.manual.chapters)
            .map(|(number, chapter)| (Colour::Grey, format!("{number:>2}  {}", chapter.title)));
        self.list.draw(canvas, CHAPTERS, rows);
        canvas.hints(&[("↑↓", "chapter"), ("Enter", "read"), ("Esc", "back")]);
    }
}

/// Opens the page of `roms/manual/` that has this key, followed by the one for every screen.
pub(super) fn help(session: &Session, screen: ScreenName) -> Flow {
    let pages =
        [screen.to_string().as_str(), "everywhere"].map(|key| session.content.manual.help.get(key));
    let lines = pages.iter().flatten().flat_map(|page| typeset(&session.content, page)).collect();
    Flow::open(Reader::new(format!("Help: {}", pages[0].map_or("", |page| &page.title)), lines))
}

pub(super) fn about(session: &Session) -> Flow {
    let page = session.content.manual.help.get("about");
    Flow::open(Reader::new(
        concat!("Freedom ", env!("CARGO_PKG_VERSION")),
        page.map(|page| typeset(&session.content, page)).unwrap_or_default(),
    ))
}

fn typeset(content: &Content, chapter: &Chapter) -> Vec<Line> {
    let mut lines = Vec::new();
    let terms = chapter.passages.iter().filter_map(|passage| match passage {
        Passage::Term(term, _) => Some(term.chars().count()),
        _ => None,
    });
    let columns = terms.fold(TERM_COLUMNS, usize::max);
    let mut passages = chapter.passages.iter().peekable();
    while let Some(passage) = passages.next() {
        lines.append(&mut match passage {
            Passage::Heading(text) => vec![(Colour::Yellow, text.clone())],
            Passage::Paragraph(text) => Reader::wrap("", text, Colour::White),
            Passage::Term(term, meaning) => Reader::wrap(
                &format!("{term:<columns$}{}", Reader::TERM_END),
                meaning,
                Colour::Grey,
            ),
            Passage::Table(topic) => match content.world_of(topic.ruleset()) {
                Ok(world) => tabulate(&world.rules, *topic),
                Err(error) => Reader::wrap("", &error.to_string(), Colour::Red),
            },
        });
        if !matches!(
            (passage, passages.peek()),
            (Passage::Heading(_), _) | (Passage::Term(..), Some(Passage::Term(..)))
        ) {
            lines.push((Colour::Black, String::new()));
        }
    }
    lines
}

fn tabulate(rules: &Rules, name: Topic) -> Vec<Line> {
    let table = Summary::of(rules, name);
    let header: Vec<_> = table
        .header
        .iter()
        .map(|title| title.trim_start_matches("level_").replace('_', " "))
        .collect();
    let rows = || [&header].into_iter().chain(&table.rows);
    let widths: Vec<_> = (0..header.len())
        .map(|column| rows().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    let gap = if widths.iter().map(|width| width + 2).sum::<usize>() <= Reader::COLUMNS {
        "  "
    } else {
        " "
    };
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:<width$}"))
            .collect::<Vec<_>>()
            .join(gap)
    };
    rows()
        .enumerate()
        .map(|(index, row)| (if index == 0 { Colour::Cyan } else { Colour::Grey }, line(row)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Intrinsics;
    use crate::rules::magic::Price;

    #[test]
    fn every_line_of_the_manual_fits_the_reader() {
        let content = Content::load(None).unwrap();
        for chapter in content.manual.chapters.iter().chain(content.manual.help.values()) {
            for (_, line) in typeset(&content, chapter) {
                assert!(
                    line.trim_end().chars().count() <= Reader::COLUMNS,
                    "{}: {line}",
                    chapter.title
                );
            }
        }
    }

    #[test]
    fn the_manual_explains_every_intrinsic_calling_and_power_of_a_ghost() {
        let content = Content::load(None).unwrap();
        let rules = &content.world_of(Topic::DepthsLevels.ruleset()).unwrap().rules;
        let passages = || content.manual.chapters.iter().flat_map(|chapter| &chapter.passages);
        let meaning = |name: &str| {
            let found = passages().find_map(|passage| match passage {
                Passage::Term(term, meaning) if term.eq_ignore_ascii_case(name) => Some(meaning),
                _ => None,
            });
            found.unwrap_or_else(|| panic!("the manual lacks {name}")).replace(',', "")
        };
        Intrinsics::all().iter().for_each(|intrinsic| _ = meaning(&intrinsic.to_string()));
        rules.callings.iter().for_each(|(_, calling)| _ = meaning(&calling.name));
        for (_, innate) in rules.innates.iter() {
            if let Price::Experience(price) = innate.price {
                let terms = format!("Level {} for {price}.", innate.level);
                assert!(meaning(&innate.power.name).starts_with(&terms), "{}", innate.power.name);
            }
        }
    }
}
