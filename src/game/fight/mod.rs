//! Takes the party into a battle, and out again with what it won. The battle itself is the rules'.

pub(crate) mod aftermath;
pub(crate) mod arena;
pub(crate) mod field;
pub(crate) mod setup;

pub(crate) use setup::Foes;
