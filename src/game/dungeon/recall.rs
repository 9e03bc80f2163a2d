//! Word of Recall, which takes the party between the town and the depths after a delay.

use super::{Role, Slope};
use crate::game::{Event, Game, Mood, Noise};
use crate::rules::{Dice, ItemTraits};

const RECALL_DELAY: Dice = Dice::new(1, 20).plus(14);
/// The amulet is so heavy that a recall lifts it only this many floors.
const LADEN_RECALL: u8 = 10;

impl Game {
    pub(super) fn toggle_recall(&mut self) {
        if std::mem::take(&mut self.state.delve.recall) > 0 {
            return self.tell(Mood::Plain, "The air goes slack: the recall is called off.");
        }
        self.state.delve.recall = RECALL_DELAY.roll(&mut self.state.rng) as u8;
        self.tell(Mood::Clue, "The air begins to hum. A recall is on its way.");
        if (1..self.state.delve.recall_depth).contains(&self.depth())
            && !self.carries(ItemTraits::OFFERING)
        {
            self.events.push(Event::Recalling);
        }
    }

    /// Makes this floor the one to which a recall from the town leads.
    pub fn reset_recall(&mut self) {
        self.state.delve.recall_depth = self.depth();
    }

    /// It stands still during a story event, which must end where it began.
    pub(super) fn count_down_recall(&mut self) {
        let left = self.state.delve.recall.checked_sub(1);
        let Some(left) = left.filter(|_| self.telling.is_none()) else { return };
        self.state.delve.recall = left;
        if left > 0 {
            return;
        }
        let depth = match self.depth_below_ground() {
            0 => self.state.delve.recall_depth.max(1),
            depth if self.carries(ItemTraits::OFFERING) => depth.saturating_sub(LADEN_RECALL),
            _ => 0,
        };
        self.sound(Noise::Teleport);
        self.tell(Mood::Clue, "The recall takes hold.");
        self.go_to_depth(depth, Some(Role::Stairs(Slope::Up)));
    }
}
