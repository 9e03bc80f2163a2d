//! Questions that are asked over another screen. Each is given what to do with its answer.

use strum::Display;

use super::{Menu, Typing, draw_party, pick_member};
use crate::game::{self, Member, Mood};
use crate::hardware::keyboard::Key;
use crate::save::SavedGame;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};

/// As many as are sure to fit a `u32`.
const AMOUNT_DIGITS: usize = 9;

pub(super) type Then<T> = Box<dyn Fn(&mut Session, T) -> Response + Send>;

#[derive(Clone, Copy, PartialEq, Display)]
enum YesOrNo {
    Yes,
    No,
}

pub(in crate::screens) struct Confirm {
    question: String,
    menu: Menu<YesOrNo>,
    then: Then<YesOrNo>,
}

impl Confirm {
    pub fn new(
        question: impl Into<String>,
        yes: impl Fn(&mut Session) -> Response + Send + 'static,
    ) -> Self {
        Self::either(question, yes, |_| Ok(Flow::Close))
    }

    pub fn either(
        question: impl Into<String>,
        yes: impl Fn(&mut Session) -> Response + Send + 'static,
        no: impl Fn(&mut Session) -> Response + Send + 'static,
    ) -> Self {
        let then = Box::new(
            move |session: &mut Session, reply| {
                if reply == YesOrNo::Yes { yes(session) } else { no(session) }
            },
        );
        Self {
            question: question.into(),
            menu: Menu::bar(&[YesOrNo::Yes, YesOrNo::No], YesOrNo::No),
            then,
        }
    }

    /// For what cannot be undone, so that a stray Enter does no harm.
    pub fn warily(mut self) -> Self {
        self.menu.point_at(YesOrNo::No);
        self
    }

    pub fn load(question: impl Into<String>, saved: SavedGame) -> Self {
        Self::new(question, move |session| {
            session.load(saved.clone())?;
            Ok(Flow::Home)
        })
    }

    pub fn reset_recall() -> Self {
        let reset = |session: &mut Session| {
            session.game.reset_recall();
            Ok(Flow::Close)
        };
        Self::new("Come back to this floor, instead of the deepest?", reset).warily()
    }

    pub fn exit_to_dos(session: &Session) -> Self {
        let quit = |_: &mut Session| Ok(Flow::Quit);
        if !session.playing {
            return Self::new("Exit to DOS?", quit).warily();
        }
        let save_and_quit = move |session: &mut Session| {
            let Err(error) = session.autosave() else { return Ok(Flow::Quit) };
            session.tell(Mood::Bad, &format!("The game could not be written. {error}"));
            Ok(Flow::swap(Self::new("Exit to DOS without saving?", quit).warily()))
        };
        let question = if session.has_one_life() {
            "Save, and exit to DOS?"
        } else {
            "Exit to DOS? The game will be saved for you."
        };
        Self::new(question, save_and_quit).warily()
    }
}

impl Screen for Confirm {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Confirm
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        self.menu.handle(input).map_or(Ok(Flow::Stay), |reply| (self.then)(session, reply))
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        let end = canvas.prompt(&self.question);
        self.menu.draw_from(canvas, end.cell(1, 0));
        canvas.hints(&[("Y", "yes"), ("N", "no")]);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Asks for a line of text.
pub(in crate::screens) struct Entry {
    prompt: String,
    typing: Typing,
    limit: usize,
    then: Then<String>,
}

impl Entry {
    pub fn text(
        prompt: impl Into<String>,
        limit: usize,
        then: impl Fn(&mut Session, String) -> Response + Send + 'static,
    ) -> Self {
        Self { prompt: prompt.into(), typing: Typing::default(), limit, then: Box::new(then) }
    }

    /// Enter alone gives the amount that is suggested.
    pub fn amount(
        prompt: &str,
        suggested: u32,
        then: impl Fn(&mut Session, u32) -> game::Reply + Send + 'static,
    ) -> Self {
        Self::text(
            format!("{prompt} (Enter for {suggested}):"),
            AMOUNT_DIGITS,
            move |session, text| {
                let amount = match text.trim() {
                    "" => suggested,
                    digits => digits.parse().map_err(|_| "Type a whole number, in digits.")?,
                };
                Flow::close_after(then(session, amount))
            },
        )
    }

    pub fn starting_with(mut self, text: &str) -> Self {
        self.typing.text = text.into();
        self
    }
}

impl Screen for Entry {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Entry
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match input {
            Input::Key(Key::Esc) => Ok(Flow::Close),
            Input::Key(Key::Enter) => (self.then)(session, self.typing.text.clone()),
            _ => self.typing.handle(input, self.limit).map(|()| Flow::Stay),
        }
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        self.typing.draw(canvas, &self.prompt);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

pub(in crate::screens) struct PickMember {
    question: String,
    at: Member,
    then: Then<Member>,
}

impl PickMember {
    pub fn new(
        question: impl Into<String>,
        at: Member,
        then: impl Fn(&mut Session, Member) -> Response + Send + 'static,
    ) -> Self {
        Self { question: question.into(), at, then: Box::new(then) }
    }
}

impl Screen for PickMember {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::PickMember
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if input == Input::Key(Key::Esc) {
            return Ok(Flow::Close);
        }
        let named = pick_member(&mut self.at, input);
        if named || input == Input::Key(Key::Enter) {
            (self.then)(session, self.at)
        } else {
            Ok(Flow::Stay)
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_party(canvas, &session.game, Some(self.at));
        canvas.prompt(&self.question);
        canvas.hints(&hints::members("cancel"));
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
