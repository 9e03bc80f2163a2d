//! Notices when the bot is going round in circles.

use super::Failure;

/// Counts the moves in a row that have left some measure of progress as it was.
pub(super) struct Rut<T> {
    progress: T,
    idle_moves: u32,
    limit: u32,
}

impl<T: Copy + Default + PartialEq> Rut<T> {
    pub fn new(limit: u32) -> Self {
        Self { progress: T::default(), idle_moves: 0, limit }
    }

    pub fn check(&mut self, progress: T) -> Result<(), Failure> {
        self.idle_moves = if progress == self.progress { self.idle_moves + 1 } else { 0 };
        self.progress = progress;
        if self.idle_moves < self.limit { Ok(()) } else { Err(Failure::Circles(self.limit)) }
    }
}
