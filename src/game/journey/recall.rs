//! Word of Recall, which takes the party between the town and the depths after a delay.

use super::{Journey, ways};
use crate::game::log::{Event, Mood, Noise};
use crate::game::refusal::Refusal;
use crate::game::world::{Role, Slope};
use crate::rules::Dice;

const RECALL_DELAY: Dice = Dice::new(1, 20).plus(14);

pub(crate) fn toggle(journey: &mut Journey) {
    if std::mem::take(&mut journey.delve.recall) > 0 {
        return journey.cx.tell(Mood::Plain, "The air goes slack: the recall is called off.");
    }
    journey.delve.recall = RECALL_DELAY.roll(journey.cx.rng) as u8;
    journey.cx.tell(Mood::Clue, "The air begins to hum. A recall is on its way.");
    if (1..journey.delve.recall_depth).contains(&journey.map().depth) {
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
    if journey.facts().climb().is_some() {
        return journey.cx.tell(Mood::Plain, Refusal::Laden.to_string());
    }
    if journey.site().is_warded() {
        return journey.cx.tell(Mood::Plain, Refusal::HeldFast.to_string());
    }
    let depth = match journey.site().depth_below_ground() {
        0 => journey.delve.recall_depth.max(1),

        _ => 0,
    };
    journey.cx.sound(Noise::Teleport);
    journey.cx.tell(Mood::Clue, "The recall takes hold.");
    ways::go_to_depth(journey, depth, Some(Role::Stairs(Slope::Up)));
}
