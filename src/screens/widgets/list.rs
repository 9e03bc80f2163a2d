//! A scrolling list with one row highlighted.

use crate::content::Colour;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::log::Line;
use crate::screens::{Canvas, Input};

const PAGE: usize = 10;

/// Which way a setting is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::screens) enum Turn {
    Back,
    On,
}

/// It keeps only the highlighted row, so that it stays right when the rows change.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::screens) struct List {
    at: usize,
}

impl List {
    pub fn starting_at(at: usize) -> Self {
        Self { at }
    }

    /// The highlighted row of `count`.
    pub fn at(self, count: usize) -> usize {
        self.at.min(count.saturating_sub(1))
    }

    pub fn pick<T>(self, rows: &[T]) -> Option<&T> {
        rows.get(self.at(rows.len()))
    }

    /// Moves the highlight. Gives the row that Enter, or a click on the highlight, chooses.
    pub fn handle(&mut self, input: Input, count: usize) -> Option<usize> {
        let (at, last) = (self.at(count), count.checked_sub(1)?);
        self.at = match input {
            Input::Key(Key::Enter) => return Some(at),
            Input::Row(row) if row == at => return Some(at),
            Input::Row(row) => row,
            Input::Key(Key::Up) => at.checked_sub(1).unwrap_or(last),
            Input::Key(Key::Down) => (at + 1) % count,
            Input::Key(Key::PageUp) => at.saturating_sub(PAGE),
            Input::Key(Key::PageDown) => at + PAGE,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => last,
            _ => at,
        };
        None
    }

    /// For rows that are settings: gives the one that is to change, and which way.
    pub fn adjust(&mut self, input: Input, count: usize) -> Option<(usize, Turn)> {
        match input {
            Input::Key(Key::Left) => Some((self.at(count), Turn::Back)),
            Input::Key(Key::Right) => Some((self.at(count), Turn::On)),
            _ => self.handle(input, count).map(|row| (row, Turn::On)),
        }
    }

    /// Moves the highlight on to the next of the rows' names that starts with a letter typed.
    pub fn find(&mut self, input: Input, names: &[&str]) {
        let Input::Key(key @ Key::Char(_)) = input else { return };
        let starts = |&row: &usize| {
            key.shortcut().is_some_and(|letter| names[row].to_lowercase().starts_with(letter))
        };
        let at = self.at(names.len());
        self.at = (at + 1..names.len()).chain(0..at).find(starts).unwrap_or(at);
    }

    /// Draws the rows that fit, with arrows where there are more.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, rows: impl IntoIterator<Item = Line>) {
        let rows = Vec::from_iter(rows);
        let (at, height, columns) = (self.at(rows.len()), area.rows(), area.columns() - 1);
        let top = at.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
        for (index, (colour, text)) in rows.iter().enumerate().skip(top).take(height) {
            let row = area.corner().cell(0, index - top).span(columns);
            if index == at {
                canvas.fill(row, Colour::Blue);
                canvas.highlights.push(text.clone());
            }
            let back = text.chars().position(|it| it == '◄').filter(|_| index == at);
            let text: String = text.chars().take(columns - 1).collect();
            canvas.text(
                row.corner().cell(1, 0),
                text,
                if index == at { Colour::White } else { *colour },
            );
            canvas.hotspot(row, Input::Row(index));
            if let Some(column) = back {
                canvas.hotspot(row.corner().cell(column, 0).span(3), Input::Key(Key::Left));
            }
        }
        scroll_arrows(canvas, area, top > 0, top + height < rows.len());
    }
}

pub(super) fn scroll_arrows(canvas: &mut Canvas, area: Rect, above: bool, below: bool) {
    for (shown, row, arrow, key) in
        [(above, 0, "▲", Key::PageUp), (below, area.rows() - 1, "▼", Key::PageDown)]
    {
        if shown {
            let at = area.corner().cell(area.columns() - 1, row);
            canvas.text(at, arrow, Colour::Yellow);
            canvas.hotspot(at.span(1).inset(-4, -4), Input::Key(key));
        }
    }
}
