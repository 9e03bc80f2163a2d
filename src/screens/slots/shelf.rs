//! A list of slots, with one highlighted.

use super::entry::Entry;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::canvas::SIDE;
use crate::screens::widgets::List;
use crate::screens::{Canvas, Input, Response, Session};

const ROWS: Rect = Rect { y: 40, height: 176, ..SIDE };

pub(super) struct Shelf {
    /// Never none.
    entries: Vec<Entry>,
    read: fn(&mut Session) -> Vec<Entry>,
    /// The session's count of saves when the slots were read.
    save_count: u64,
    list: List,
}

impl Shelf {
    pub fn new(session: &mut Session, read: fn(&mut Session) -> Vec<Entry>) -> Response<Self> {
        session.check_forgiving()?;
        session.log.clear_window();
        let entries = read(session);
        Ok(Self { entries, read, save_count: session.save_count, list: List::default() })
    }

    pub fn highlighted(&self) -> &Entry {
        &self.entries[self.list.at(self.entries.len())]
    }

    /// Moves the highlight, and tells whether the input also chooses that slot.
    pub fn handle(&mut self, input: Input) -> bool {
        let chosen = match input {
            Input::Key(key @ Key::Char(_)) => self.entries.iter().position(|entry| {
                entry.name.to_string().to_lowercase().chars().next() == key.shortcut()
            }),
            _ => self.list.handle(input, self.entries.len()),
        };
        chosen.inspect(|&index| self.list = List::starting_at(index)).is_some()
    }

    /// Reads the slots again if a game has been saved or erased since, and tells whether it did.
    pub fn refresh(&mut self, session: &mut Session) -> bool {
        let is_stale = self.save_count != session.save_count;
        if is_stale {
            self.save_count = session.save_count;
            self.entries = (self.read)(session);
        }
        is_stale
    }

    pub fn draw(&self, session: &Session, canvas: &mut Canvas, title: &str) {
        canvas.stage(session);
        canvas.heading(SIDE, title);
        self.list.draw(canvas, ROWS, self.entries.iter().map(Entry::row));
        canvas.rule(Rect { y: ROWS.bottom() + 4, ..SIDE });
    }
}
