//! The parts that screens are built from.

mod character;
mod dialog;
mod item;
mod likeness;
mod list;
mod menu;
mod party;
mod picker;
mod reader;
mod typing;

pub(super) use character::{LEFT_COLUMN, draw_sheet, level_and_class};
pub(super) use dialog::{Confirm, Entry, PickMember};
pub(super) use item::{
    carried_row, describe_item, draw_item, draw_item_picture, draw_item_stage, item_figure,
    noted_row,
};
pub(super) use likeness::draw_likeness;
pub(crate) use likeness::{Likeness, draw_company};
pub(super) use list::{List, Turn};
pub(super) use menu::Menu;
pub(super) use party::{LOWER_SIDE, draw_party, name_member, pick_member, status_colour};
pub(super) use picker::{Offer, Picker};
pub(super) use reader::Reader;
pub(super) use typing::Typing;
