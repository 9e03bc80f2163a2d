//! The ways in which a game can be won, and what is then told of everyone.

use super::Slide;
use super::script::{Requirement, Telling};
use crate::rules::ArtId;
use crate::text::Position;

#[derive(Debug, Default)]
pub(crate) struct Epilogue {
    pub victories: Vec<Victory>,
    pub fates: Vec<Fate>,
}

#[derive(Debug)]
pub(crate) struct Victory {
    pub key: String,
    /// As a quest's.
    pub source: Option<Position>,
    pub name: String,
    pub when: Requirement,
    /// With none, the campaign's are shown.
    pub slides: Vec<Slide>,
}

/// What may become of a person or a town.
#[derive(Debug)]
pub(crate) struct Fate {
    pub source: Option<Position>,
    pub name: String,
    pub art: ArtId,
    /// The first that is true is told.
    pub tellings: Vec<Telling>,
}

impl Epilogue {
    /// The last whose requirement is met, so that a mod's may follow the built-in ones.
    pub fn victory(&self, holds: impl Fn(&Requirement) -> bool) -> Option<&Victory> {
        self.victories.iter().rfind(|victory| holds(&victory.when))
    }
}
