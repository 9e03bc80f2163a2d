//! Where a save comes from: its playthrough, and its mod. Neither is part of the game's state.

use super::digest;
use super::flaw::Flaw;
use super::layout::records::{ModRecord, PlaythroughRecord};
use super::layout::{Sections, Text};
use crate::game::{Death, State, World};

/// Tells one game, from its beginning on, from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Playthrough(u32);

impl Playthrough {
    /// From numbers that a replay has too, and so from no clock.
    pub(super) fn derived_from(numbers: &[u64]) -> Self {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        Self(crc32fast::hash(&bytes))
    }

    /// For a save that names none. It is a playthrough by itself, but a life is known by its seed.
    pub(super) fn implied_by(state: &State, world: &World) -> Self {
        Self::derived_from(&[match state.delve.death {
            Death::Forgiving => digest(state, world).into(),
            Death::Permanent => state.delve.seed,
        }])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Provenance {
    pub playthrough: Option<Playthrough>,
    pub mod_name: Option<String>,
}

impl Provenance {
    pub(super) fn of(sections: &Sections) -> Self {
        Self {
            playthrough: sections.playthrough.as_ref().map(|record| Playthrough(record.id)),
            mod_name: sections.made_with.as_ref().map(|record| record.name.as_str().to_owned()),
        }
    }

    pub(super) fn add_to(&self, sections: Sections) -> Sections {
        Sections {
            playthrough: self.playthrough.map(|Playthrough(id)| PlaythroughRecord { id }),
            made_with: self.mod_name.as_ref().map(|name| ModRecord { name: Text::fitting(name) }),
            ..sections
        }
    }

    /// The mod to blame, if a file that is whole does not fit the content.
    pub(super) fn missing_mod(&self, flaw: &Flaw) -> Option<MissingMod> {
        let unnamed = flaw.is_unknown_id().then_some(MissingMod::Unnamed);
        self.mod_name.clone().map(MissingMod::Named).or(unnamed)
    }

    pub(super) fn explain(&self, flaw: Flaw) -> Flaw {
        let Some(name) = &self.mod_name else { return flaw };
        flaw.noting(format_args!("this save needs the mod `{name}`: give its folder to --roms"))
    }
}

/// Why a save that is not damaged does not load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MissingMod {
    Named(String),
    /// The save holds something that the content lacks, and does not say where that is from.
    Unnamed,
}
