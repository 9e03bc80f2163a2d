//! What the party expects to pay for a service.

use crate::game::{Game, Member};
use crate::rules::{Service, Status};

/// What a temple asks to cure a member's ailment, if there is one.
pub(super) fn remedy_fee(game: &Game, who: Member) -> Option<u32> {
    let service = match game.member(who).status() {
        Status::Dead => Service::Resurrection,
        Status::Stoned => Service::StoneToFlesh,
        Status::Poisoned => Service::CurePoison,
        // A day's rest lifts paralysis.
        Status::Ok | Status::Asleep | Status::Unconscious | Status::Paralyzed => return None,
    };
    Some(fee(game, service))
}

/// The mean of the dice that set the price.
pub(super) fn fee(game: &Game, service: Service) -> u32 {
    (game.rules().tables.prices[service].double_mean() / 2).unsigned_abs()
}
