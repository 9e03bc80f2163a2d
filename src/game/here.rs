//! The party on its map, lent to code that may change both but neither moves it nor passes time.

use std::sync::Arc;

use super::atlas::{Atlas, Chart, Site, TrapState};
use super::context::Context;
use super::delve::Delve;
use super::party::Party;
use super::view::Senses;
use super::world::{Map, Place, Role, Setting};
use crate::rules::magic::Power;
use crate::rules::{Id, Item, ItemKind, Square};

pub(crate) struct Here<'a> {
    pub cx: Context<'a>,
    pub party: &'a mut Party,
    pub place: Place,
    /// Steps before monsters may be met again.
    pub calm: &'a mut u8,
    pub atlas: &'a mut Atlas,
    pub delve: &'a mut Delve,
}

impl<'a> Here<'a> {
    pub fn map(&self) -> &'a Map {
        &self.cx.world.maps[self.place.map]
    }

    pub fn site(&self) -> Site<'_> {
        self.atlas.site(self.cx.world, self.place)
    }

    pub fn senses(&self) -> Senses<'_> {
        Senses { site: self.site(), party: self.party, detected: &self.delve.detected }
    }

    pub fn chart_mut(&mut self) -> &mut Chart {
        self.atlas.chart_mut(self.place.map)
    }

    /// Maps what the party can see from where it stands.
    pub fn look_around(&mut self) {
        if self.map().setting != Setting::Outdoors && !self.senses().is_blind() {
            let seen = self.senses().visible();
            self.chart_mut().notice_heaps(|square, _| seen.contains(&square));
            self.map_out(seen.iter());
        }
    }

    /// Puts on the map those of the squares that are not solid rock.
    pub fn map_out(&mut self, squares: impl IntoIterator<Item = Square>) {
        let site = self.site();
        let is_new =
            |square: &Square| !site.chart.mapped.contains(square) && !site.is_rock(*square);
        let new: Vec<_> = squares.into_iter().filter(is_new).collect();
        self.chart_mut().mapped.extend(new);
    }

    /// Wakes the sleepers within so many squares.
    pub fn raise_alarm(&mut self, range: i16) {
        let at = self.place.at;
        self.chart_mut().raise_alarm(at, range);
    }

    pub fn build(&mut self, square: Square, role: Role) {
        let world = self.cx.world;
        self.chart_mut().build(world, square, role);
    }

    pub fn mark_trap(&mut self, square: Square) {
        self.chart_mut().traps.insert(square, TrapState::Spotted);
    }

    /// Removes the trap from a square, and gives it.
    pub fn clear_trap(&mut self, square: Square) -> Option<Arc<Power>> {
        let trap = self.site().armed_trap(square)?.clone();
        self.chart_mut().traps.insert(square, TrapState::Gone);
        Some(trap)
    }

    /// An item of a kind, as this map would yield it.
    pub fn forge(&mut self, kind: Id<ItemKind>) -> Item {
        let level = self.map().level;
        self.delve.forge(self.cx.rules(), self.cx.rng, kind, level)
    }
}
