//! Word of Recall, which takes the party between the town and the depths after a delay.

use super::{Journey, ways};
use crate::game::log::{Event, Mood, Noise};
use crate::game::world::{Role, Slope};
use crate::rules::{Dice, ItemTraits};

const RECALL_DELAY: Dice = Dice::new(1, 20).plus(14);
/// The amulet is so heavy that a recall lifts it only this many floors.
const LADEN_RECALL: u8 = 10;

pub(crate) fn toggle(journey: &mut Journey) {
    if std::mem::take(&mut journey.delve.recall) > 0 {
        return journey.cx.tell(Mood::Plain, "The air goes slack: the recall is called off.");
    }
    journey.delve.recall = RECALL_DELAY.roll(journey.cx.rng) as u8;
    journey.cx.tell(Mood::Clue, "The air begins to hum. A recall is on its way.");
    if (1..journey.delve.recall_depth).contains(&journey.map().depth) && !is_laden(journey) {
        journey.cx.log.push(Event::Recalling);
    }
}

/// It stands still during a story event, which must end where it began.
pub(crate) fn count_down(journey: &mut Journey) {
    if journey.delve.recall == 0 || journey.story.is_some() {
        return;
    }
    journey.delve.recall -= 1;
    if journey.delve.recall > 0 {
        return;
    }
    let depth = match journey.site().depth_below_ground() {
        0 => journey.delve.recall_depth.max(1),
        depth if is_laden(journey) => depth.saturating_sub(LADEN_RECALL),
        _ => 0,
    };
    journey.cx.sound(Noise::Teleport);
    journey.cx.tell(Mood::Clue, "The recall takes hold.");
    ways::go_to_depth(journey, depth, Some(Role::Stairs(Slope::Up)));
}

fn is_laden(journey: &Journey) -> bool {
    journey.party.carries(journey.cx.rules(), ItemTraits::OFFERING)
}
