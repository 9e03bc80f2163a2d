//! Each intrinsic, gained from a source that play offers, against a hero who lacks it.

mod defences;
mod movement;
mod senses;
mod shapes;
mod sources;
