//! Notices when the journal has changed. The news is shown on the view, where it takes no key.

use crate::game::{Game, Progress};

/// A quest's next step, or `None` once it is closed.
type Standing = (String, Option<usize>);

/// The most newsworthy first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
enum Change {
    New,
    Done,
    Lost,
    Noted,
}

#[derive(Default)]
pub(in crate::screens) struct News {
    /// Counts of what quests depend on, so that they need not be worked out at every step.
    seen: Option<[u64; 4]>,
    quests: Vec<Standing>,
    pub headline: Option<String>,
}

impl News {
    /// A game that has just begun or been loaded has no news.
    pub fn review(&mut self, game: &Game) {
        let (journal, map) = (&game.state().journal, game.state().place.map.number());
        let learnt = journal.flags.len() + journal.clues.len() + game.chart().done.len();
        let counts =
            [game.phase_count(), map.into(), learnt as u64, game.party().items().count() as u64];
        let seen = self.seen.replace(counts);
        if seen == Some(counts) {
            return;
        }
        let before = std::mem::take(&mut self.quests);
        let mut news = Vec::new();
        for entry in game.quests() {
            let old = before.iter().find(|(key, _)| *key == entry.quest.key).map(|(_, step)| *step);
            let (change, now) = match entry.progress {
                Progress::Open(step) if old.is_none() => (Change::New, Some(step)),
                Progress::Open(step) => (Change::Noted, Some(step)),
                Progress::Done(_) => (Change::Done, None),
                Progress::Lost(_) => (Change::Lost, None),
            };
            news.extend((old != Some(now)).then_some((change, &entry.quest.title)));
            self.quests.push((entry.quest.key.clone(), now));
        }
        if let Some((change, title)) =
            news.into_iter().min_by_key(|&(change, _)| change).filter(|_| seen.is_some())
        {
            self.headline = Some(format!("{change}: {title}"));
        }
    }
}
