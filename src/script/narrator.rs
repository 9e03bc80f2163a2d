//! Says what has changed on the screen, for screen readers.

use crate::machine::Machine;

#[derive(Debug, Default)]
pub(crate) struct Narrator {
    previous: Vec<String>,
}

impl Narrator {
    /// A line for each thing on the screen that was not there last time.
    pub fn changes(&mut self, machine: &Machine) -> String {
        let now = machine.narration();
        let changes = now
            .iter()
            .filter(|line| !self.previous.contains(line))
            .map(|line| format!("{line}\n"))
            .collect();
        self.previous = now;
        changes
    }
}
