//! What moves the party and passes time, and the powers that do either.
//!
//! Code here works on a [`Journey`]. It starts no fight and no story event.

pub(crate) mod arrival;
pub(crate) mod powers;
pub(crate) mod quirks;
pub(crate) mod recall;
pub(crate) mod sensing;
pub(crate) mod traps;
pub(crate) mod turn;
pub(crate) mod ways;
pub(crate) mod wonders;

pub(crate) use powers::{Halt, Target};

use crate::game::atlas::{Atlas, Chart, Site};
use crate::game::clock::Clock;
use crate::game::context::Context;
use crate::game::delve::Delve;
use crate::game::here::Here;
use crate::game::journal::Journal;
use crate::game::party::Party;
use crate::game::phase::RunningEvent;
use crate::game::view::{Facts, Senses};
use crate::game::world::{Map, Place};
use crate::rules::Intrinsics;

/// How the party is going along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct March {
    pub steps: u32,
    /// Steps before monsters may be met again.
    pub calm: u8,
    pub searching: bool,
    /// In a room at an inn.
    pub lodged: bool,
    /// Where the party stood before the step that is being played out.
    pub came_from: Option<Place>,
    /// The range of a controlled teleport that is about to happen.
    pub landing: Option<i16>,
}

impl March {
    /// Steps of peace after any meeting.
    pub const CALM_STEPS: u8 = 6;
}

/// The game's parts, lent for one command. The phase is not among them: a command gives the next.
pub(crate) struct Journey<'a> {
    pub cx: Context<'a>,
    pub party: &'a mut Party,
    pub place: &'a mut Place,
    pub march: &'a mut March,
    pub clock: &'a mut Clock,
    pub atlas: &'a mut Atlas,
    pub delve: &'a mut Delve,
    pub journal: &'a mut Journal,
    pub story: &'a mut Option<RunningEvent>,
}

impl<'a> Journey<'a> {
    pub fn here(&mut self) -> Here<'_> {
        Here {
            cx: self.cx.reborrow(),
            party: self.party,
            place: *self.place,
            calm: &mut self.march.calm,
            atlas: self.atlas,
            delve: self.delve,
        }
    }

    pub fn map(&self) -> &'a Map {
        &self.cx.world.maps[self.place.map]
    }

    pub fn site(&self) -> Site<'_> {
        self.atlas.site(self.cx.world, *self.place)
    }

    pub fn senses(&self) -> Senses<'_> {
        self.facts().senses()
    }

    pub fn facts(&self) -> Facts<'_> {
        Facts {
            site: self.site(),
            party: self.party,
            journal: self.journal,
            atlas: self.atlas,
            delve: self.delve,
            time: self.clock.now,
        }
    }

    pub fn chart_mut(&mut self) -> &mut Chart {
        self.atlas.chart_mut(self.place.map)
    }

    /// Whether any living member has one of these.
    pub fn party_has(&self, any: Intrinsics) -> bool {
        self.party.has(self.cx.rules(), any)
    }
}
