//! Says what has changed on the screen, for screen readers.

use crate::machine::Machine;

#[derive(Debug, Default)]
pub(crate) struct Narrator {
    said: Vec<String>,
}

impl Narrator {
    /// A line for each thing on the screen that was not there last time.
    pub fn news(&mut self, machine: &Machine) -> String {
        let now = machine.narration();
        let news = now
            .iter()
            .filter(|line| !self.said.contains(line))
            .map(|line| format!("{line}\n"))
            .collect();
        self.said = now;
        news
    }
}
