//! When the resume point is brought up to date.

use std::time::{Duration, Instant};

use crate::machine::Machine;
use crate::text::FileError;

/// The most play that is lost to what cannot be caught, such as `kill -9` or a power cut.
const INTERVAL: Duration = Duration::from_secs(1);
/// A notice hides the hints, so a disk that stays full is not mentioned at every try.
const NOTICE_INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct ResumeTimer {
    next_look: Instant,
    next_notice: Instant,
}

impl ResumeTimer {
    pub fn starting(now: Instant) -> Self {
        Self { next_look: now, next_notice: now }
    }

    pub fn tick(&mut self, machine: &mut Machine, now: Instant) {
        if now < self.next_look {
            return;
        }
        self.next_look = now + INTERVAL;
        if let Err(error) = machine.keep_resume_point()
            && now >= self.next_notice
        {
            self.next_notice = now + NOTICE_INTERVAL;
            machine.post_notice(failure_notice(&error));
        }
    }
}

/// Without the file's path, which would leave no room on the line for the cause.
pub(super) fn failure_notice(error: &FileError) -> String {
    format!("The autosave failed: {}", error.cause())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{Key, Setup};

    /// A game in a folder, with a clock that the test winds.
    struct Sitting {
        folder: tempfile::TempDir,
        machine: Machine,
        timer: ResumeTimer,
        now: Instant,
    }

    impl Sitting {
        fn new() -> Self {
            let (folder, now) = (tempfile::tempdir().unwrap(), Instant::now());
            let setup = Setup { data_dir: Some(folder.path().join("data")), ..Setup::default() };
            let mut machine = Machine::new(&setup).unwrap();
            machine.write_in_background().unwrap();
            machine.quick_start();
            Self { folder, machine, timer: ResumeTimer::starting(now), now }
        }

        fn pass(&mut self, seconds: u32) {
            for _ in 0..seconds * Machine::TICK_RATE {
                self.now += Duration::from_secs(1) / Machine::TICK_RATE;
                self.machine.tick();
                self.timer.tick(&mut self.machine, self.now);
                self.machine.store().finish_writing();
            }
        }

        fn autosave(&self) -> Vec<u8> {
            fs::read(self.folder.path().join("data/auto.sav")).unwrap()
        }
    }

    #[test]
    fn play_is_written_within_two_seconds_and_idleness_never() {
        let mut sitting = Sitting::new();
        sitting.pass(2);
        let begun = sitting.autosave();
        [Key::F(1), Key::Esc].into_iter().for_each(|key| sitting.machine.press(key));
        sitting.pass(30);
        assert!(sitting.autosave() == begun);
        [Key::Char('m'), Key::Right].into_iter().for_each(|key| sitting.machine.press(key));
        sitting.pass(2);
        assert!(sitting.autosave() != begun);
    }

    #[test]
    fn a_failure_is_told_once_and_tried_again() {
        let mut sitting = Sitting::new();
        let obstacle = sitting.folder.path().join("data");
        fs::write(&obstacle, "").unwrap();
        sitting.pass(3);
        assert!(sitting.machine.text().contains("The autosave failed"));
        sitting.pass(20);
        assert!(!sitting.machine.text().contains("The autosave failed"));
        fs::remove_file(obstacle).unwrap();
        sitting.pass(3);
        assert!(!sitting.autosave().is_empty());
    }
}
