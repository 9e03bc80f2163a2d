//! What makes an adventurer of a creature: class, calling, growth and faith.

pub(crate) mod advancement;
pub(crate) mod calling;
pub(crate) mod career;
pub(crate) mod class;
pub(crate) mod conduct;
pub(crate) mod experience;
pub(crate) mod faith;
pub(crate) mod kit;
pub(crate) mod prayer;
pub(crate) mod recruit;
pub(crate) mod spell_levels;
pub(crate) mod weapon_skill;
