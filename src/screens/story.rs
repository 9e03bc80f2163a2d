//! The screens of a story event: reading, choosing, answering and volunteering.

use super::explore::SPEECH_LIMIT;
use super::views::draw_adventure;
use super::widgets::{LOWER_SIDE, List, Typing, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints, outfit};
use crate::content::Colour;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;

/// It takes in the frame's column too, since a list keeps its last for arrows.
const CHOICES: Rect = Rect { width: LOWER_SIDE.width + 8, ..LOWER_SIDE.inset(0, 12) };

/// The response of a screen that only waits to be read.
pub(super) fn read_on(session: &mut Session, input: Input) -> Response {
    if input.goes_on() {
        session.game.read_on()?;
    }
    Ok(outfit::on_key(input).unwrap_or(Flow::Stay))
}

pub(super) fn draw_go_on(canvas: &mut Canvas) {
    canvas.click_only(Input::Key(Key::Enter));
    canvas.prompt("Press Enter");
    canvas.hints(&[("Enter", "go on"), ("O", "outfit"), ("F2", "log")]);
}

pub(super) struct Pause;

impl Screen for Pause {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Story
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        read_on(session, input)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        draw_go_on(canvas);
    }
}

pub(super) struct ChoiceScreen {
    choices: Vec<String>,
    list: List,
}

impl ChoiceScreen {
    pub fn new(choices: &[String]) -> Self {
        Self { choices: choices.to_vec(), list: List::default() }
    }

    /// By its number, or by its first letter if no other has the same.
    fn named(&self, key: Key) -> Option<usize> {
        let letter = key.shortcut()?;
        let numbered = letter.to_digit(10).and_then(|number| (number as usize).checked_sub(1));
        let mut fitting = (0..self.choices.len())
            .filter(|&index| self.choices[index].to_lowercase().starts_with(letter));
        numbered
            .filter(|&index| index < self.choices.len())
            .or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
    }
}

impl Screen for ChoiceScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Choice
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let chosen = match input {
            Input::Key(Key::Esc) => self.choices.len().checked_sub(1),
            Input::Key(key @ Key::Char(_)) => self.named(key),
            Input::Row(row) => Some(row),
            _ => self.list.handle(input, self.choices.len()),
        };
        if let Some(index) = chosen {
            session.game.choose(index)?;
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        canvas.hotspots.clear();
        canvas.fill(LOWER_SIDE, Colour::Black);
        let row = |(number, choice)| (Colour::Grey, format!("{number} {choice}"));
        self.list.draw(canvas, CHOICES, (1..).zip(&self.choices).map(row));
        canvas.prompt("What will you do?");
        canvas.hints(&[
            ("↑↓", "option"),
            ("Enter", "choose"),
            ("1-9", "choose"),
            ("Esc", "last option"),
        ]);
    }
}

#[derive(Default)]
pub(super) struct Question {
    typing: Typing,
}

impl Screen for Question {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Entry
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match input {
            // It was most likely meant for the page before.
            Input::Key(Key::Enter) if self.typing.text.trim().is_empty() => {}
            Input::Key(Key::Enter) => session.game.answer(&self.typing.text)?,
            Input::Key(Key::Esc) => session.game.answer("")?,
            _ => self.typing.handle(input, SPEECH_LIMIT)?,
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        self.typing.draw(canvas, "Your answer:");
        canvas.hints(&[("Enter", "answer"), ("Backspace", "erase"), ("Esc", "say nothing")]);
    }
}

pub(super) struct Volunteer;

impl Screen for Volunteer {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::PickMember
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if pick_member(&mut session.active, input) || input == Input::Key(Key::Enter) {
            session.game.volunteer(session.active)?;
        } else if input == Input::Key(Key::Esc) {
            session.game.walk_away()?;
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        canvas.prompt("Who will step forward?");
        canvas.hints(&hints::members("no one"));
    }
}
