//! The roster: forming a party from it, and deleting from it.

use super::recruiting::draw_candidate;
use super::slides::Slides;
use crate::content::Colour;
use crate::game::{Mood, NewGame, PARTY_SIZE};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Creature;
use crate::screens::canvas::VIEW;
use crate::screens::log::Line;
use crate::screens::widgets::{Confirm, List, level_and_class};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(super) const ROWS: Rect = Rect::new(16, 48, 328, 288);

/// The list on the left, and the highlighted character on the right.
fn draw_roster(
    session: &Session,
    canvas: &mut Canvas,
    title: &str,
    roster: &[Creature],
    list: List,
    rows: Vec<Line>,
) {
    canvas.stage(session);
    canvas.heading(VIEW, title);
    let highlighted = roster.get(list.at(rows.len()));
    list.draw(canvas, ROWS, rows);
    if let Some(character) = highlighted {
        draw_candidate(session.rules(), canvas, character, level_and_class(character));
    }
}

pub(super) fn row(character: &Creature) -> String {
    let kind =
        character.race().zip(character.class()).map(|(race, class)| format!("{race} {class}"));
    format!("{:<16}{}", character.name, kind.unwrap_or_default())
}

pub(super) struct Forming {
    roster: Vec<Creature>,
    /// Places in the roster, in marching order.
    chosen: Vec<usize>,
    list: List,
}

impl Forming {
    /// With only six to choose from, they are chosen already.
    pub fn new(session: &mut Session) -> Response<Self> {
        let roster = session.roster()?;
        let (chosen, at) = match roster.len() {
            ..PARTY_SIZE => {
                return Err(format!(
                    "A party is six, and the roster has only {}. Make some new characters.",
                    roster.len()
                )
                .into());
            }
            PARTY_SIZE => ((0..PARTY_SIZE).collect(), PARTY_SIZE),
            _ => (Vec::new(), 0),
        };
        Ok(Self { roster, chosen, list: List::starting_at(at) })
    }

    fn begin(&self, session: &Session) -> Response {
        let party: Vec<_> = self.chosen.iter().map(|&index| self.roster[index].clone()).collect();
        let party = party
            .try_into()
            .map_err(|_| format!("A party is six, and you have chosen {}.", self.chosen.len()))?;
        Ok(Flow::swap(Slides::opening(
            session.content.world.clone(),
            party,
            NewGame::seeded(session.seed),
        )))
    }
}

impl Screen for Forming {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::FormParty
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let begin_row = self.roster.len();
        match (input, self.list.handle(input, begin_row + 1)) {
            (Input::Key(Key::Esc), _) => return Ok(Flow::Close),
            (Input::Key(key), _) if key.shortcut() == Some('b') => return self.begin(session),
            _ if input.is_letter('n') => {
                self.chosen = (begin_row - PARTY_SIZE..begin_row).collect();
                self.list = List::starting_at(begin_row);
            }
            (_, Some(row)) if row == begin_row => return self.begin(session),
            (_, Some(row)) if self.chosen.contains(&row) => {
                self.chosen.retain(|&other| other != row)
            }
            (_, Some(_)) if self.chosen.len() == PARTY_SIZE => {
                return Err("The party is full. Take someone out first.".into());
            }
            (_, Some(row)) => {
                self.chosen.push(row);
                self.list = List::starting_at(if self.chosen.len() == PARTY_SIZE {
                    begin_row
                } else {
                    row + 1
                });
            }
            (_, None) => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let rows = self.roster.iter().enumerate().map(|(index, character)| {
            match self.chosen.iter().position(|&chosen| chosen == index) {
                Some(place) => (Colour::White, format!("{} {}", place + 1, row(character))),
                None => (Colour::Grey, format!("  {}", row(character))),
            }
        });
        let rows: Vec<_> = rows.chain([(Colour::Yellow, "Begin the Game".into())]).collect();
        draw_roster(
            session,
            canvas,
            &format!("Form Party: {} of {PARTY_SIZE}", self.chosen.len()),
            &self.roster,
            self.list,
            rows,
        );
        canvas.hints(&[
            ("↑↓", "point"),
            ("Enter", "add or take out"),
            ("N", "newest six"),
            ("B", "begin"),
            ("Esc", "back"),
        ]);
    }
}

#[derive(Default)]
pub(super) struct Deletion {
    roster: Vec<Creature>,
    list: List,
}

impl Screen for Deletion {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::DeleteCharacter
    }

    fn refresh(&mut self, session: &mut Session) {
        self.roster = session
            .roster()
            .inspect_err(|error| session.tell(Mood::Bad, &error.to_string()))
            .unwrap_or_default();
    }

    fn input(&mut self, _: &mut Session, input: Input) -> Response {
        let Some(index) = self.list.handle(input, self.roster.len()) else {
            return Ok(Flow::close_on_esc(input));
        };
        let mut others = self.roster.clone();
        let name = others.remove(index).name;
        let confirm = Confirm::new(format!("Delete {name} for ever?"), move |session| {
            session.store.save_roster(&others, &session.content.world)?;
            session.tell(Mood::Plain, &format!("{name} is gone."));
            Ok(Flow::Close)
        });
        Ok(Flow::open(confirm.warily()))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let rows: Vec<_> =
            self.roster.iter().map(|character| (Colour::Grey, row(character))).collect();
        draw_roster(session, canvas, "Delete a Character", &self.roster, self.list, rows);
        canvas.hints(&[("↑↓", "character"), ("Enter", "delete"), ("Esc", "back")]);
    }
}
