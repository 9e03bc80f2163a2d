//! The stone, or the plaque, that a finished descent leaves.

use super::hall::Hall;
use crate::content::Colour;
use crate::game::{Ending, Epitaph, Mood};
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::hardware::keyboard::Key;
use crate::save::{Score, Scores, write_chronicle};
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::text::Parsed;

/// The blank face of the stone in its picture.
const FACE: Rect = Rect::new(72, 92, 208, 200);
const PLAQUE: Rect = Rect::new(40, 240, 272, 96);
/// Two lines and a gap.
const EULOGY_HEIGHT: i32 = 38;

pub(super) struct Tombstone {
    epitaph: Epitaph,
    /// The name of the file that holds the game's record.
    chronicle: Parsed<String>,
    /// Its place in the score table, if it earned one.
    place: Parsed<Option<usize>>,
}

impl Tombstone {
    /// Writes the record and the score, if the game that has ended is one that leaves them.
    pub fn record(session: &mut Session) -> Option<Self> {
        let epitaph = session.game.epitaph()?;
        let chronicle = write_chronicle(&mut session.store, &session.game, &epitaph);
        let place = Scores::add(&mut session.store, Score::of(&epitaph));
        Some(Self { epitaph, chronicle, place })
    }

    pub fn show(self, session: &mut Session) -> Flow {
        session.log.clear_window();
        let record = (self.chronicle.as_ref())
            .map(|name| format!("The full record is {name}, in the folder that holds your saves."))
            .map_err(|error| format!("The record could not be written. {error}"));
        let score = (self.place.as_ref())
            .map(|place| match place {
                Some(place) => format!("This game is number {} in the Hall of Fame.", place + 1),
                None => "The Hall of Fame is full of better scores.".into(),
            })
            .map_err(|error| format!("The score could not be added. {error}"));
        for news in [score, record] {
            match news {
                Ok(news) => session.tell(Mood::Plain, &news),
                Err(trouble) => session.tell(Mood::Bad, &trouble),
            }
        }
        Flow::Restart(Box::new(self))
    }

    fn draw_monument(&self, canvas: &mut Canvas) {
        let Epitaph { leader, place, score, .. } = &self.epitaph;
        if self.epitaph.ending == Ending::Victory {
            canvas.named_picture("depths-ascent", VIEW);
            canvas.fill(PLAQUE, Colour::Yellow);
            canvas.border(PLAQUE, 2, Colour::Black);
            canvas.border(PLAQUE.inset(6, 6), 1, Colour::Black);
            let words = format!(
                "ON THIS SPOT\n{leader} and company\ngave the gods their Amulet\n{score} points"
            );
            engrave(canvas, PLAQUE.inset(12, 8), &words, Colour::Black);
        } else {
            canvas.named_picture("depths-tombstone", VIEW);
            let words = format!(
                "REST IN PEACE\n\n{leader}\nand five companions\n\n{place}\n\n{score} points"
            );
            engrave(canvas, FACE, &words, Colour::White);
        }
    }

    fn draw_account(&self, canvas: &mut Canvas) {
        let epitaph = &self.epitaph;
        let first = Rect { height: GLYPH_HEIGHT, ..SIDE.inset(8, 8) };
        for (row, eulogy) in (0..).zip(&epitaph.party) {
            let line = Rect { y: first.y + row * EULOGY_HEIGHT, ..first };
            canvas.paragraph(line, &eulogy.who, Colour::White);
            let (text, colour) =
                eulogy.fate.as_ref().map_or((&eulogy.what, Colour::Grey), |it| (it, Colour::Red));
            canvas.paragraph(Rect { y: line.bottom(), ..line }, text, colour);
        }
        let foot = Rect { y: SIDE.bottom() - 88, ..first };
        canvas.rule(Rect { y: foot.y - 8, ..SIDE });
        for (row, (label, figure)) in epitaph.figures().into_iter().enumerate() {
            canvas.entry(foot.corner().cell(0, row), foot.columns(), label, figure, Colour::White);
        }
    }
}

/// Writes in the middle of `area`, both ways.
fn engrave(canvas: &mut Canvas, area: Rect, words: &str, colour: Colour) {
    let mut lines = textwrap::wrap(words, area.columns());
    lines.truncate(area.rows());
    let block = area.centre(area.width, lines.len() as i32 * GLYPH_HEIGHT);
    for (row, line) in (0..).zip(lines) {
        canvas.centred(Rect { y: block.y + row * GLYPH_HEIGHT, ..block }, line, colour);
    }
}

impl Screen for Tombstone {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Tombstone
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let place = self.place.clone().ok().flatten();
        Ok(if input.goes_on() { Flow::swap(Hall::after_game(session, place)) } else { Flow::Stay })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        self.draw_monument(canvas);
        canvas.stage(session);
        self.draw_account(canvas);
        canvas.hints(&[("Enter", "go on")]);
        canvas.click_anywhere(Input::Key(Key::Enter));
    }
}
