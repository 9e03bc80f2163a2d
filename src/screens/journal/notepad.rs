//! The clues that the party has found, under the quests that they serve.

use crate::content::Colour;
use crate::game::{Game, JournalEntry, Quest};
use crate::screens::log::Line;
use crate::screens::widgets::Reader;

/// In the order found.
pub(super) fn clues_of<'a>(
    game: &'a Game,
    quest: &'a Quest,
) -> impl DoubleEndedIterator<Item = &'a str> {
    let found = game.state().journal.clues.iter().filter(|clue| quest.clues.contains(clue));
    found.map(|&clue| game.world().clues[clue].0.as_str())
}

pub(super) fn bulleted<'a>(clues: impl Iterator<Item = &'a str>, colour: Colour) -> Vec<Line> {
    clues.flat_map(|clue| Reader::wrap("• ", clue, colour)).collect()
}

/// It opens at its end, so what is over and done with comes first.
pub(in crate::screens) fn notepad(game: &Game) -> Reader {
    let (open, closed): (Vec<_>, Vec<_>) = game.quests().partition(|entry| entry.is_open());
    let mut lines = Vec::new();
    let mut section = |heading: String, clues: Vec<Line>| {
        if !clues.is_empty() {
            lines.extend([(Colour::Yellow, heading)].into_iter().chain(clues));
        }
    };
    for JournalEntry { quest, .. } in &closed {
        section(
            format!("Finished with: {}", quest.title),
            bulleted(clues_of(game, quest), Colour::Grey),
        );
    }
    let is_loose = |clue: &_| open.iter().chain(&closed).all(|it| !it.quest.clues.contains(clue));
    let loose = game.state().journal.clues.iter().copied().filter(is_loose);
    let loose = loose.map(|clue| game.world().clues[clue].0.as_str());
    section("Odds and ends".into(), bulleted(loose, Colour::White));
    for JournalEntry { quest, .. } in open.iter().rev() {
        section(quest.title.clone(), bulleted(clues_of(game, quest), Colour::White));
    }
    if lines.is_empty() {
        lines.push((Colour::Grey, "Nothing yet. Clues are written here as you find them.".into()));
    }
    Reader::new("Notepad", lines).at_end()
}
