//! Tells a dead sound device from a live one, by its counts of samples taken and errors reported.
//!
//! A few errors mean nothing, since healthy devices report some as they start. Nor does a stall,
//! since a sound server may pause a stream. A dead device shows both, or errors without end.

use std::time::{Duration, Instant};

/// How long either sign has to last.
const PATIENCE: Duration = Duration::from_secs(1);
/// This long without an error ends a run of them.
const QUIET: Duration = Duration::from_millis(100);
/// A run this long is more than the dropouts of a busy computer.
const FLOOD: u64 = 300;

/// A counter's value, and when it was first seen.
#[derive(Clone, Copy, Debug)]
struct Reading {
    count: u64,
    since: Instant,
}

#[derive(Debug)]
pub(super) struct Watchdog {
    samples: Reading,
    errors: Reading,
    /// The errors that are known to have come before the last samples were taken.
    survived_errors: u64,
    /// The errors before the present run, and when that began.
    last_quiet: Reading,
}

impl Watchdog {
    pub fn new(now: Instant) -> Self {
        let zero = Reading { count: 0, since: now };
        Self { samples: zero, errors: zero, survived_errors: 0, last_quiet: zero }
    }

    pub fn last_progress(&self) -> Instant {
        self.samples.since
    }

    pub fn gives_up(&mut self, samples: u64, errors: u64, now: Instant) -> bool {
        if samples != self.samples.count {
            self.samples = Reading { count: samples, since: now };
            self.survived_errors = self.errors.count;
        }
        if errors != self.errors.count {
            self.errors = Reading { count: errors, since: now };
        } else if now - self.errors.since > QUIET {
            self.last_quiet = Reading { count: errors, since: now };
        }
        let has_stopped = errors > self.survived_errors && now - self.samples.since > PATIENCE;
        let is_flooding = self.errors.since == now
            && errors - self.last_quiet.count > FLOOD
            && now - self.last_quiet.since > PATIENCE;
        has_stopped || is_flooding
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Polls every 20 ms for ten seconds. `counts` gives the samples and errors at each poll.
    fn gives_up(counts: fn(u64) -> (u64, u64)) -> bool {
        let start = Instant::now();
        let mut watchdog = Watchdog::new(start);
        (1..500).any(|poll| {
            let (samples, errors) = counts(poll);
            watchdog.gives_up(samples, errors, start + Duration::from_millis(20 * poll))
        })
    }

    #[test]
    fn a_live_device_is_kept() {
        assert!(!gives_up(|poll| (poll, poll.min(40) * 30)), "a noisy start");
        assert!(!gives_up(|poll| (poll, poll / 10)), "dropouts");
        assert!(!gives_up(|poll| (poll.min(50), 9)), "paused");
    }

    #[test]
    fn a_dead_device_is_given_up() {
        assert!(gives_up(|poll| (poll.min(50), poll.saturating_sub(50) * 9)), "the server died");
        assert!(gives_up(|poll| (poll.min(50), u64::from(poll >= 50))), "unplugged");
        assert!(gives_up(|poll| (poll, poll.saturating_sub(50) * 9)), "every write fails");
    }
}
