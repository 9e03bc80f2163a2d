//! Notices when the journal has changed. The news is shown on the view, where it takes no key.

use crate::game::{Game, Progress};

/// A quest's next step, or `None` once it is closed.
type Standing = (String, Option<usize>);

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
            let (rank, word, now) = match entry.progress {
                Progress::Open(step) if old.is_none() => (0, "New", Some(step)),
                Progress::Open(step) => (3, "Noted", Some(step)),
                Progress::Done(_) => (1, "Done", None),
                Progress::Lost(_) => (2, "Lost", None),
            };
            news.extend(
                (old != Some(now)).then(|| (rank, format!("{word}: {}", entry.quest.title))),
            );
            self.quests.push((entry.quest.key.clone(), now));
        }
        if let Some((_, headline)) =
            news.into_iter().min_by_key(|&(rank, _)| rank).filter(|_| seen.is_some())
        {
            self.headline = Some(headline);
        }
    }
}
