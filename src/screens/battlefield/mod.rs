//! A battle as it is drawn, both while it is fought and while something is aimed.

pub(super) mod camera;
pub(super) mod field;
pub(super) mod marks;
pub(super) mod panel;
pub(super) mod token;
