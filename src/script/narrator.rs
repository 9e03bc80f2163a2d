//! Says what has changed on the screen, for screen readers.

use crate::machine::Machine;
use crate::screens::{Pace, ScreenName};

#[derive(Debug, Default)]
pub(crate) struct Narrator {
    /// What was last on each screen of the stack, so that coming back to one is no news.
    screens: Vec<Vec<String>>,
    /// The count of messages' lines that have been read.
    told: u64,
}

impl Narrator {
    /// A line for each new message. Once the game waits for a key, also one for each thing on the
    /// screen that was not there last time.
    pub fn changes(&mut self, machine: &Machine) -> String {
        let mut lines = machine.session().messages_since(&mut self.told);
        if machine.pace() == Pace::Idle {
            let (now, depth) = (machine.narration(), machine.screens_open());
            self.screens.truncate(depth);
            let is_new_page = self.screens.len() < depth && machine.screen() == ScreenName::Reader;
            let before = self.screens.last().filter(|_| !is_new_page).cloned().unwrap_or_default();
            lines.extend(now.iter().filter(|line| !before.contains(line)).cloned());
            self.screens.resize(depth, before);
            self.screens[depth - 1] = now;
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}
