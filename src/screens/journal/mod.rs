//! The journal: every quest that the party has heard of, and what to do next.

mod news;
mod notepad;

pub(super) use news::News;
pub(super) use notepad::notepad;

use super::canvas::WHOLE;
use super::widgets::{List, Reader};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, travel};
use crate::content::Colour;
use crate::game::{Game, JournalEntry, Location, Progress, QuestStep};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::log::Line;

const TITLES: Rect = Rect::new(8, 42, 272, 384);
const PAGE: Rect = Rect::new(296, 42, 328, 392);

/// How much help has been asked for with the highlighted quest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Help {
    #[default]
    None,
    Nudge,
    Answer,
}

#[derive(Default)]
pub(super) struct Journal {
    list: List,
    help: Help,
}

/// The open ones first.
fn entries(game: &Game) -> Vec<JournalEntry<'_>> {
    let mut entries: Vec<_> = game.quests().collect();
    entries.sort_by_key(|entry| !entry.is_open());
    entries
}

fn row(entry: &JournalEntry) -> Line {
    let (colour, mark) = match entry.progress {
        Progress::Open(_) if entry.quest.is_main => (Colour::Yellow, '♦'),
        Progress::Open(_) => (Colour::White, '•'),
        Progress::Done(_) => (Colour::Grey, '√'),
        Progress::Lost(_) => (Colour::Red, 'x'),
    };
    (colour, format!("{mark} {}", entry.quest.title))
}

pub(super) fn location_name(game: &Game, Location { map, at }: Location) -> String {
    let name = &game.world().maps[map].name;
    at.map_or_else(|| name.clone(), |at| format!("{name}, at {at}"))
}

impl Journal {
    fn paragraphs(&self, game: &Game, JournalEntry { quest, progress }: JournalEntry) -> Vec<Line> {
        let standing = match progress {
            Progress::Open(_) if quest.is_main => "Main quest.",
            Progress::Open(_) => "Optional.",
            Progress::Done(_) => "Done.",
            Progress::Lost(_) => "Lost.",
        };
        let place = quest.asked.map(|it| &game.world().maps[it.map].name);
        let origin = match (&quest.asker, place) {
            (Some(asker), Some(place)) => format!(" From {asker}, {place}."),
            (Some(asker), None) => format!(" From {asker}."),
            (None, Some(place)) => format!(" {place}."),
            (None, None) => String::new(),
        };
        let mut paragraphs = vec![(Colour::Grey, format!("{standing}{origin}"))];
        match progress {
            Progress::Open(next) => paragraphs.extend(self.step(game, &quest.steps[next])),
            Progress::Done(how) | Progress::Lost(how) => {
                paragraphs.push((Colour::White, how.into()))
            }
        }
        let clues = notepad::clues_of(game, quest).rev();
        paragraphs.extend(clues.map(|clue| (Colour::Cyan, clue.to_owned())));
        paragraphs
    }

    fn step(&self, game: &Game, step: &QuestStep) -> impl Iterator<Item = Line> {
        let hint = |help, label, text: &Option<String>| {
            let text = text.as_ref().filter(|_| self.help >= help)?;
            Some((Colour::Green, format!("{label}: {text}")))
        };
        let place = step.location.map(|it| format!("\nWhere: {}.", location_name(game, it)));
        let next = (Colour::White, format!("{}{}", step.text, place.unwrap_or_default()));
        let hints =
            [hint(Help::Nudge, "Nudge", &step.nudge), hint(Help::Answer, "Answer", &step.answer)];
        [next].into_iter().chain(hints.into_iter().flatten())
    }

    /// The help that has yet to be given with a step.
    fn more_help(&self, step: &QuestStep) -> Option<Help> {
        let offers = [(Help::Nudge, &step.nudge), (Help::Answer, &step.answer)];
        offers.into_iter().find(|(help, text)| *help > self.help && text.is_some()).map(|it| it.0)
    }
}

impl Screen for Journal {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Journal
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let entries = entries(&session.game);
        let (at, entry) = (self.list.at(entries.len()), self.list.pick(&entries).copied());
        let step = entry.and_then(JournalEntry::next_step);

        if input == Input::Key(Key::Esc) || input.is_letter('j') {
            return Ok(Flow::Close);
        } else if input.is_letter('n') {
            return Ok(Flow::open(notepad(&session.game)));
        } else if let Some(entry) = entry.filter(|_| input.is_letter('c')) {
            let clues = notepad::clues_of(&session.game, entry.quest);
            return Ok(Flow::open(Reader::new(
                &entry.quest.title,
                notepad::bulleted(clues, Colour::White),
            )));
        } else if input.is_letter('h') {
            self.help = step.and_then(|step| self.more_help(step)).unwrap_or(self.help);
        } else if let Some(location) =
            step.and_then(|it| it.location).filter(|_| input.is_letter('w'))
        {
            return travel::set_out(session, location).map(Flow::swap);
        } else {
            self.list.handle(input, entries.len());
            self.help = if self.list.at(entries.len()) == at { self.help } else { Help::None };
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (game, entries) = (&session.game, entries(&session.game));
        let open = entries.iter().filter(|entry| entry.is_open()).count();
        canvas.frame(WHOLE);
        canvas.heading(WHOLE, &format!("Journal: {open} open, {} closed", entries.len() - open));
        canvas.fill(Rect { x: PAGE.x - 10, width: 1, ..TITLES }, Colour::Ash);
        self.list.draw(canvas, TITLES, entries.iter().map(row));
        canvas.unspoken.push(TITLES);
        let mut hints = vec![("↑↓", "quest")];
        if let Some(&entry) = self.list.pick(&entries) {
            let mut area = canvas.paragraph(PAGE, &entry.quest.title, Colour::Yellow);
            for (colour, text) in self.paragraphs(game, entry) {
                if textwrap::wrap(&text, area.columns()).len() >= area.rows() {
                    canvas.paragraph(area, "C shows all the clues.", Colour::Grey);
                    hints.push(("C", "clues"));
                    break;
                }
                area = canvas.paragraph(area, &text, colour).below(8);
            }
            let step = entry.next_step();
            let help = step.and_then(|step| self.more_help(step));
            hints.extend(help.map(|it| ("H", if it == Help::Nudge { "nudge" } else { "answer" })));
            hints.extend(step.and_then(|it| it.location).map(|_| ("W", "walk there")));
        }

        canvas.hints(&[&hints[..], &[("N", "notepad"), ("Esc", "close")]].concat());
    }
}
