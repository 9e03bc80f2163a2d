//! A screenful of text that scrolls: the notepad, the message log and the manual.

use super::list::scroll_arrows;
use crate::content::Colour;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::canvas::WHOLE;
use crate::screens::log::Line;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const TEXT: Rect = Rect::new(16, 44, 616, 384);

pub(in crate::screens) struct Reader {
    title: String,
    lines: Vec<Line>,
    top: usize,
}

impl Reader {
    pub const COLUMNS: usize = TEXT.columns() - 2;

    /// Stands for a space, and sets off what comes before it in a colour of its own.
    pub const TERM_END: char = '\u{a0}';

    pub fn new(title: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { title: title.into(), lines, top: 0 }
    }

    pub fn at_end(self) -> Self {
        Self { top: self.last_top(), ..self }
    }

    /// Wraps text to the reader's width, with its first line after `lead` and the rest under it.
    pub fn wrap(lead: &str, text: &str, colour: Colour) -> Vec<Line> {
        let indent = " ".repeat(lead.chars().count());
        let layout =
            textwrap::Options::new(Self::COLUMNS).initial_indent(lead).subsequent_indent(&indent);
        textwrap::wrap(text, layout).into_iter().map(|line| (colour, line.into_owned())).collect()
    }

    fn last_top(&self) -> usize {
        self.lines.len().saturating_sub(TEXT.rows())
    }
}

impl Screen for Reader {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Reader
    }

    fn input(&mut self, _: &mut Session, input: Input) -> Response {
        let page = TEXT.rows() - 1;
        let top = match input {
            Input::Key(Key::Esc | Key::Enter) => return Ok(Flow::Close),
            Input::Key(Key::Up) => self.top.saturating_sub(1),
            Input::Key(Key::Down) => self.top + 1,
            Input::Key(Key::PageUp | Key::Left) => self.top.saturating_sub(page),
            Input::Key(Key::PageDown | Key::Right | Key::SPACE) => self.top + page,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => self.last_top(),
            _ => self.top,
        };
        self.top = top.min(self.last_top());
        Ok(Flow::Stay)
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        canvas.frame(WHOLE);
        canvas.heading(WHOLE, &self.title);
        for (row, (colour, line)) in self.lines.iter().skip(self.top).take(TEXT.rows()).enumerate()
        {
            let line: String = line.chars().take(Self::COLUMNS + 1).collect();
            let (term, meaning) = line.split_once(Self::TERM_END).unwrap_or(("", &line));
            let after = canvas.text(TEXT.corner().cell(0, row), term, Colour::Cyan);
            canvas.text(after.cell(usize::from(!term.is_empty()), 0), meaning, *colour);
        }
        scroll_arrows(canvas, TEXT, self.top > 0, self.top < self.last_top());
        canvas.only_hints(&[
            ("↑↓", "scroll"),
            ("PageUp", "back"),
            ("PageDown", "on"),
            ("Home", "top"),
            ("End", "foot"),
            ("Esc", "close"),
        ]);
    }
}
