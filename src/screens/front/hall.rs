//! The score table.

use crate::content::Colour;
use crate::game::Ending;
use crate::gfx::Rect;
use crate::save::{Score, Scores};
use crate::screens::canvas::WHOLE;
use crate::screens::widgets::List;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::text::Parsed;

const HEADER: Rect = Rect::new(16, 44, 616, 16);
const TABLE: Rect = Rect::new(16, 64, 616, 368);
const NOTE: Rect = Rect::new(48, 160, 544, 256);

pub(super) struct Hall {
    scores: Parsed<Scores>,
    list: List,
    /// The place of the game that has just ended.
    newest: Option<usize>,
    leave: fn() -> Flow,
}

impl Hall {
    pub fn new(session: &mut Session) -> Self {
        let scores = Scores::load(&mut session.store);
        Self { scores, list: List::default(), newest: None, leave: || Flow::Close }
    }

    /// The last screen of a game.
    pub fn after_game(session: &mut Session, newest: Option<usize>) -> Self {
        let list = List::starting_at(newest.unwrap_or(0));
        Self { list, newest, leave: || Flow::MainMenu, ..Self::new(session) }
    }

    fn draw_table(&self, canvas: &mut Canvas, scores: &[Score]) {
        let titles = ["", "Score", "Leader", "Fate", "Deepest", "Turns", "Death", "Seed"];
        canvas.text(HEADER.corner().cell(1, 0), columns(titles.map(String::from)), Colour::Cyan);
        let rows = scores.iter().enumerate().map(|(place, score)| {
            let has_won = score.ending == Ending::Victory;
            let mark = if self.newest == Some(place) { "►" } else { "" };
            let row = columns([
                format!("{mark}{}", place + 1),
                score.points.to_string(),
                score.leader.clone(),
                if has_won { "Won" } else { "Fell" }.into(),
                score.deepest.to_string(),
                score.turns.to_string(),
                score.death.to_string(),
                score.seed.to_string(),
            ]);
            (if has_won { Colour::Yellow } else { Colour::Grey }, row)
        });
        self.list.draw(canvas, TABLE, rows);
    }
}

fn columns([place, points, leader, fate, deepest, turns, death, seed]: [String; 8]) -> String {
    format!(
        "{place:>4} {points:>8}  {leader:<15} {fate:<5} {deepest:>7} {turns:>7}  {death:<9} {seed:>10}"
    )
}

impl Screen for Hall {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::HallOfFame
    }

    fn input(&mut self, _: &mut Session, input: Input) -> Response {
        self.list.handle(input, self.scores.as_ref().map_or(0, |scores| scores.best().len()));
        Ok(if input.goes_on() { (self.leave)() } else { Flow::Stay })
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        canvas.frame(WHOLE);
        canvas.heading(WHOLE, "The Hall of Fame");
        match self.scores.as_ref().map(Scores::best) {
            Ok([]) => canvas.centred(
                NOTE,
                "No one has gone down yet. There is room at the top.",
                Colour::Grey,
            ),
            Ok(scores) => self.draw_table(canvas, scores),
            Err(error) => {
                let left = canvas.paragraph(NOTE, &error.to_string(), Colour::Red);
                let advice = "\nThe file has been left as it is. Mend it, or move it away to start \
                              a new table. Until then no score can be added.";
                canvas.paragraph(left, advice, Colour::White);
            }
        }
        canvas.hints(&[("↑↓", "scroll"), ("Enter", "close")]);
    }
}
