//! The tactician, which chooses orders for monsters and allies, and for the party in a quick fight.
//!
//! It only reads a battle. Whatever it weighs is in tenths of a hit point of damage.

mod appraisal;
mod forecast;
mod intent;
mod manoeuvre;
mod orders;
mod peril;
mod repertoire;
mod tactician;
mod worth;

pub(crate) use appraisal::best_target;
pub(crate) use orders::{StandingOrders, Tactics};
pub(crate) use tactician::choose_orders;
