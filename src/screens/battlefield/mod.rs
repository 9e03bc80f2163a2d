//! A battle as it is drawn, both while it is fought and while something is aimed.

pub(super) mod bearings;
pub(super) mod camera;
pub(super) mod field;
mod ground;
pub(super) mod marks;
mod notices;
pub(super) mod panel;
pub(super) mod token;
