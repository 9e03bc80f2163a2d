//! The score table, kept as a text file beside the saves.

use std::cmp::Reverse;
use std::fmt;

use super::Store;
use crate::game::{Death, Ending, Epitaph};
use crate::rules::NAME_LIMIT;
use crate::text::{Keyword, Line, Parsed, TextFile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub points: u32,
    pub ending: Ending,
    pub deepest: u8,
    pub turns: u32,
    pub death: Death,
    pub seed: u64,
    pub leader: String,
}

impl Score {
    pub fn of(epitaph: &Epitaph) -> Self {
        let &Epitaph { score: points, ending, deepest, turns, death, seed, .. } = epitaph;
        // In the file, a `#` would begin a comment.
        let leader = epitaph.leader.replace(|it: char| it == '#' || it.is_control(), "_");
        Self { points, ending, deepest, turns, death, seed, leader }
    }

    fn read(mut line: Line) -> Parsed<Self> {
        Ok(Self {
            points: line.parse("a score")?,
            ending: line.keyword()?,
            deepest: line.parse("the deepest floor")?,
            turns: line.parse("a count of turns")?,
            death: line.keyword()?,
            seed: line.parse("a seed")?,
            leader: if line.is_done() { String::new() } else { line.text(NAME_LIMIT)? },
        })
    }
}

/// The best first. Of two alike, the earlier stays ahead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores(Vec<Score>);

impl Scores {
    pub const FILE_NAME: &str = "scores.txt";
    pub const LIMIT: usize = 100;

    pub fn load(store: &mut Store) -> Parsed<Self> {
        let Some(bytes) = store.read(Self::FILE_NAME)? else { return Ok(Self::default()) };
        Self::parse(&TextFile::decode(&store.path_of(Self::FILE_NAME).to_string_lossy(), &bytes)?)
    }

    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let mut scores: Vec<_> = file.lines().map(Score::read).collect::<Parsed<_>>()?;
        scores.sort_by_key(|score| Reverse(score.points));
        scores.truncate(Self::LIMIT);
        Ok(Self(scores))
    }

    /// Gives the score's place, if it is good enough for one. A table that cannot be read is left
    /// as it is.
    pub fn add(store: &mut Store, score: Score) -> Parsed<Option<usize>> {
        let _claim = store.folder().claim()?;
        let mut table = Self::load(store)?;
        let place = table.0.partition_point(|other| other.points >= score.points);
        if place == Self::LIMIT {
            return Ok(None);
        }
        table.0.insert(place, score);
        table.0.truncate(Self::LIMIT);
        store.folder().write(Self::FILE_NAME, table.to_string().as_bytes())?;
        Ok(Some(place))
    }

    pub fn best(&self) -> &[Score] {
        &self.0
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# The Hall of Fame. The game rewrites this file, and keeps the best {}.",
            Self::LIMIT
        )?;
        writeln!(f, "#  score ending  deepest   turns death          seed leader")?;
        self.0.iter().try_for_each(
            |Score { points, ending, deepest, turns, death, seed, leader }| {
                let (ending, death) = (ending.spelling(), death.spelling());
                writeln!(
                    f,
                    "{points:>8} {ending:<7} {deepest:>7} {turns:>7} {death:<9} {seed:>9} {leader}"
                )
            },
        )
    }
}
