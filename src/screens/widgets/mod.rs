//! The parts that screens are built from.

mod dialog;
mod list;
mod menu;
mod party;
mod reader;
mod typing;

pub(super) use dialog::{Confirm, Entry, PickMember};
pub(super) use list::List;
pub(super) use menu::Menu;
pub(super) use party::{LOWER_SIDE, draw_party, pick_member, status_colour};
pub(super) use reader::Reader;
pub(super) use typing::Typing;
