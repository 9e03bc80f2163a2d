//! A menu by the manual's conventions: arrows and Enter, a first letter, or Esc to back out.

use std::fmt::Display;

use super::List;
use crate::content::Colour;
use crate::gfx::{GLYPH_HEIGHT, Point, Rect};
use crate::hardware::keyboard::Key;
use crate::screens::canvas::MENU_LINE;
use crate::screens::{Canvas, Input};

#[derive(Clone, Debug)]
pub(in crate::screens) struct Menu<T> {
    options: Vec<(T, String)>,
    at: usize,
    /// What Esc means.
    escape: T,
    upright: bool,
}

impl<T: Copy + PartialEq + Display> Menu<T> {
    /// A menu along the bottom of the screen.
    pub fn bar(options: &[T], escape: T) -> Self {
        Self {
            options: options.iter().map(|&option| (option, option.to_string())).collect(),
            at: 0,
            escape,
            upright: false,
        }
    }

    pub fn column(options: &[T], escape: T) -> Self {
        Self { upright: true, ..Self::bar(options, escape) }
    }

    /// Starts afresh with these options, unless they are the ones that it has.
    pub fn offer(&mut self, options: &[T]) {
        if !self.options.iter().map(|(option, _)| option).eq(options) {
            *self = Self { upright: self.upright, ..Self::bar(options, self.escape) };
        }
    }

    pub fn relabel(&mut self, option: T, label: impl Into<String>) {
        if let Some((_, old)) = self.options.iter_mut().find(|(other, _)| *other == option) {
            *old = label.into();
        }
    }

    pub fn point_at(&mut self, option: T) {
        self.at = self.options.iter().position(|(other, _)| *other == option).unwrap_or(self.at);
    }

    pub fn highlighted(&self) -> T {
        self.options.get(self.at).map_or(self.escape, |(option, _)| *option)
    }

    /// Gives the option that the input chooses, if it does.
    pub fn handle(&mut self, input: Input) -> Option<T> {
        let count = self.options.len();
        let (back, forward) =
            if self.upright { (Key::Up, Key::Down) } else { (Key::Left, Key::Right) };
        let initial = |label: &str| label.chars().next().map(|letter| letter.to_ascii_lowercase());
        self.at = match input {
            Input::Key(Key::Esc) => return Some(self.escape),
            Input::Key(Key::Enter) => self.at,
            Input::Key(key) if key == back || key == forward => {
                self.at = (self.at + if key == back { count - 1 } else { 1 }) % count;
                return None;
            }
            Input::Key(key) => {
                self.options.iter().position(|(_, label)| initial(label) == key.shortcut())?
            }
            Input::MenuOption(index) if index < count => index,
            _ => return None,
        };
        Some(self.highlighted())
    }

    /// The same, for options that act on a row of a list of `count`, which it also gives.
    /// Choosing a row takes the highlighted option.
    pub fn handle_with(
        &mut self,
        list: &mut List,
        count: usize,
        input: Input,
    ) -> Option<(T, usize)> {
        let by_row = list.handle(input, count).map(|_| self.highlighted());
        Some((self.handle(input).or(by_row)?, list.at(count)))
    }

    pub fn draw_bar(&self, canvas: &mut Canvas) {
        canvas.fill(MENU_LINE, Colour::Black);
        self.draw_from(canvas, MENU_LINE.corner());
    }

    /// Draws the options side by side.
    pub fn draw_from(&self, canvas: &mut Canvas, mut at: Point) {
        for (index, (_, label)) in self.options.iter().enumerate() {
            let columns = label.chars().count() + 2;
            self.draw_option(canvas, index, at.span(columns));
            at = at.cell(columns, 0);
        }
    }

    /// Draws the options downward, starting a new column after so many `rows`.
    pub fn draw_columns(&self, canvas: &mut Canvas, area: Rect, rows: usize) {
        let width = area.columns() / self.options.len().div_ceil(rows);
        for index in 0..self.options.len() {
            let at = Self::row_in(area, rows, index % rows).cell(index / rows * width, 0);
            self.draw_option(canvas, index, at.span(width));
        }
    }

    /// Where [`Self::draw_columns`] puts one of its rows.
    pub fn row_in(area: Rect, rows: usize, row: usize) -> Point {
        let pitch = area.height / rows as i32;
        area.corner().moved(0, row as i32 * pitch + (pitch - GLYPH_HEIGHT) / 2)
    }

    fn draw_option(&self, canvas: &mut Canvas, index: usize, area: Rect) {
        let label = &self.options[index].1;
        let (initial, rest) = label.split_at(label.chars().next().map_or(0, char::len_utf8));
        if index == self.at {
            canvas.fill(area, Colour::Blue);
            canvas.highlights.push(label.clone());
        }
        let [bright, plain] =
            if index == self.at { [Colour::White; 2] } else { [Colour::Yellow, Colour::Grey] };
        let after = canvas.text(area.corner().cell(1, 0), initial, bright);
        canvas.text(after, rest, plain);
        canvas.hotspot(area, Input::MenuOption(index));
    }
}
