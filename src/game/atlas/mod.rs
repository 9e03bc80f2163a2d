//! The maps as they are now: what the party has seen of each, and what has changed there.
//!
//! Code here touches charts alone, and knows nothing of the party.

mod band;
mod chart;
mod heap;
mod site;
mod squares;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub(crate) use band::{Band, Survivor};
pub(crate) use chart::{Bill, Chart, NOTE_LIMIT, TrapState};
pub(crate) use heap::{Heap, is_precious};
pub(crate) use site::{OUTDOOR_SIGHT, Site};
pub(crate) use squares::Squares;

use crate::game::world::{Map, Place, World};
use crate::rules::{Id, Item, ItemKind};

/// A chart for each map that the party has been to. They are shared, so that copying the state
/// costs little however many there are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Atlas(BTreeMap<Id<Map>, Arc<Chart>>);

impl Atlas {
    pub fn get(&self, map: Id<Map>) -> Option<&Chart> {
        self.0.get(&map).map(Arc::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<Map>, &Chart)> {
        self.0.iter().map(|(&map, chart)| (map, chart.as_ref()))
    }

    /// A blank one, if there was none.
    pub fn chart_mut(&mut self, map: Id<Map>) -> &mut Chart {
        Arc::make_mut(self.0.entry(map).or_default())
    }

    pub fn insert(&mut self, map: Id<Map>, chart: Chart) {
        self.0.insert(map, Arc::new(chart));
    }

    pub fn site<'a>(&'a self, world: &'a World, place: Place) -> Site<'a> {
        static BLANK: LazyLock<Chart> = LazyLock::new(Chart::default);
        let chart = self.get(place.map).unwrap_or(&BLANK);
        Site { world, map: &world.maps[place.map], chart, place }
    }

    /// The items of a kind that lie on the ground anywhere. Charts that have none stay shared.
    pub fn items_of_kind(&mut self, kind: Id<ItemKind>) -> impl Iterator<Item = &mut Item> {
        let has_one = move |chart: &&mut Arc<Chart>| {
            chart.heaps.values().flat_map(|heap| &heap.items).any(|item| item.kind == kind)
        };
        let heaps =
            self.0.values_mut().filter(has_one).flat_map(|it| Arc::make_mut(it).heaps.values_mut());
        heaps.flat_map(|heap| &mut heap.items).filter(move |item| item.kind == kind)
    }
}

impl FromIterator<(Id<Map>, Chart)> for Atlas {
    fn from_iter<I: IntoIterator<Item = (Id<Map>, Chart)>>(charts: I) -> Self {
        Self(charts.into_iter().map(|(map, chart)| (map, Arc::new(chart))).collect())
    }
}
