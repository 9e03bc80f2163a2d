//! A player who leaves everything to Auto, Quick and rest. It measures whether skill matters.

use super::{Move, leave_by};
use crate::bot::controls::Controls;
use crate::bot::health;
use crate::game::{Role, Slope};

pub(super) fn next_move(controls: &mut Controls) -> Move {
    if health::rest(controls, health::FRESH) {
        return Move::Stay;
    }
    match controls.game().way_to_explore().filter(|_| controls.game().map().depth > 0) {
        Some(_) => Move::Auto,
        None => leave_by(controls.game(), Role::Stairs(Slope::Down)),
    }
}
