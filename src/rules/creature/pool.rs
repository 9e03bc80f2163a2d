//! Hit points and magic points.

/// Hit points or magic points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pool {
    pub now: i32,
    pub most: i32,
}

impl Pool {
    /// The most that a maximum can be.
    pub const LIMIT: i32 = 9999;

    pub fn full(most: i32) -> Self {
        let most = most.min(Self::LIMIT);
        Self { now: most, most }
    }

    pub fn missing(self) -> i32 {
        self.most - self.now
    }

    /// Adds no more than is missing, and tells how much that was.
    pub fn restore(&mut self, amount: i32) -> i32 {
        let gained = amount.min(self.missing()).max(0);
        self.now += gained;
        gained
    }

    /// Moves the maximum. A gain is felt at once.
    pub fn resize(&mut self, change: i32) {
        self.most = (self.most + change).clamp(0, Self::LIMIT);
        self.now = (self.now + change.max(0)).min(self.most);
    }
}
