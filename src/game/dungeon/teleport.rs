//! Teleports within a floor. Whoever goes takes the party along.

use crate::game::battlefield::SCALE;
use crate::game::{Game, Mood, Noise, Phase, Place, Refusal, Reply};
use crate::rules::{Intrinsics, Square};

impl Game {
    /// The range is in the battlefield's squares. With control, the player is asked where to.
    pub(in crate::game) fn teleport(&mut self, range: i32) {
        if self.depth() == 0 {
            return self.tell(Mood::Plain, Refusal::HeldFast.to_string());
        }
        let range = (range / i32::from(SCALE)).clamp(1, self.map().size().into()) as i16;
        if self.party_has(Intrinsics::TELEPORT_CONTROL) {
            self.leap = Some(range);
        } else {
            self.land_within(range);
        }
    }

    fn land_within(&mut self, range: i16) {
        let mut near = self.vacant_squares();
        near.retain(|square| square.range_to(self.state.place.at) <= range);
        if let Some(&square) = self.state.rng.pick(&near) {
            self.sound(Noise::Teleport);
            self.tell(Mood::Plain, "The floor blinks, and you are somewhere else on it.");
            self.set_down(square);
        }
    }

    /// Ends a controlled teleport. One that is aimed at rock or at a band goes astray.
    pub fn land(&mut self, square: Square) -> Reply {
        let Phase::Landing(range) = self.phase else { return Err(Refusal::NotNow) };
        if square.range_to(self.state.place.at) > range {
            return Err(crate::rules::Refusal::OutOfRange(range.into()).into());
        }
        self.roam();
        if self.vacant_squares().contains(&square) {
            self.sound(Noise::Teleport);
            self.set_down(square);
        } else if square != self.state.place.at {
            self.tell(Mood::Bad, "There is no room there.");
            self.land_within(range);
        }
        Ok(())
    }

    pub(super) fn set_down(&mut self, at: Square) {
        let from = self.state.place;
        self.came_from = None;
        self.put_party(Place { at, ..from });
        self.tread(from.at);
    }
}
