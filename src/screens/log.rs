//! The messages that the game has shown, and which of them are in the window.

use std::collections::VecDeque;

use crate::content::Colour;
use crate::game::Mood;

const WINDOW_LINES: usize = 5;
const WINDOW_COLUMNS: usize = 76;
const HISTORY_LINES: usize = 600;

pub(super) type Line = (Colour, String);

#[derive(Debug, Default)]
pub(super) struct Messages {
    lines: VecDeque<(Mood, String)>,
    /// How many of the last lines are news, from the top of the window down.
    news: usize,
    /// The next message replaces the news, instead of adding to it.
    stale: bool,
    /// The last message, and how many inputs running have brought it.
    last: (String, u32),
    /// How many lines there have ever been.
    told: u64,
    /// And how many there had been when the last input came.
    told_before_input: u64,
}

impl Messages {
    /// For another game. Lines go on being counted from where they were.
    pub fn forget(&mut self) {
        *self = Self { told: self.told, ..Self::default() };
    }

    /// The lines since `count` had been told, which it brings up to date.
    pub fn since(&self, count: &mut u64) -> Vec<String> {
        let new = self.told.saturating_sub(std::mem::replace(count, self.told));
        let old = self.lines.len().saturating_sub(new as usize);
        self.lines.iter().skip(old).map(|(_, line)| line.clone()).collect()
    }

    pub fn tell(&mut self, mood: Mood, text: &str) {
        // The name of an item that is not fully known ends in a question mark.
        let text = &text.replace("?.", "?")[..];
        // A message that comes again is counted, or the key would seem to have done nothing.
        let is_again = self.stale && self.news > 0 && self.last.0 == text;
        self.last = (text.into(), if is_again { self.last.1 + 1 } else { 1 });
        let text = if is_again { format!("{text} (x{})", self.last.1) } else { text.into() };
        if std::mem::take(&mut self.stale) {
            self.news = 0;
        }
        for line in textwrap::wrap(&text, WINDOW_COLUMNS) {
            self.lines.push_back((mood, line.into_owned()));
            self.told += 1;
            self.news = (self.news + 1).min(HISTORY_LINES);
        }
        self.lines.drain(..self.lines.len().saturating_sub(HISTORY_LINES));
    }

    /// Lets what is in the window give way to the next message.
    pub fn age(&mut self) {
        (self.stale, self.told_before_input) = (true, self.told);
    }

    pub fn clear_window(&mut self) {
        self.news = 0;
    }

    /// Keeps the window on the latest lines, as a fight needs.
    pub fn follow(&mut self) {
        (self.news, self.stale) = (self.news.min(WINDOW_LINES), false);
    }

    pub fn has_more(&self) -> bool {
        self.news > WINDOW_LINES
    }

    /// Whether the last input has brought a message that is still in the window.
    pub fn is_fresh(&self) -> bool {
        self.news > 0 && self.told > self.told_before_input
    }

    pub fn turn_page(&mut self) {
        self.news = self.news.saturating_sub(WINDOW_LINES);
    }

    /// What the window says, and has yet to say.
    pub fn news(&self) -> impl Iterator<Item = &(Mood, String)> {
        self.lines.iter().skip(self.lines.len() - self.news)
    }

    pub fn window(&self) -> impl Iterator<Item = Line> {
        self.news().take(WINDOW_LINES).map(coloured)
    }

    pub fn history(&self) -> Vec<Line> {
        self.lines.iter().map(coloured).collect()
    }
}

fn coloured((mood, words): &(Mood, String)) -> Line {
    let colour = match mood {
        Mood::Plain => Colour::Grey,
        Mood::Story => Colour::White,
        Mood::Good => Colour::Green,
        Mood::Bad => Colour::Yellow,
        Mood::Clue => Colour::Cyan,
    };
    (colour, words.clone())
}
