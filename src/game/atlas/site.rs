//! A map and its chart read as one: what is on each square now.

use std::sync::Arc;

use pathfinding::prelude::bfs_reach;

use super::band::Band;
use super::chart::{Chart, TrapState};
use super::squares::Squares;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{
    Border, Cell, Edge, Fixture, Map, Place, Quirk, Role, SetPiece, Setting, StyleId, Temper,
    Terrain, Wanderers, World,
};
use crate::rules::magic::{Caster, Power};
use crate::rules::{Altar, Direction, Item, Office, Square};

/// How many squares off the party sees in the wilderness.
pub(crate) const OUTDOOR_SIGHT: i16 = 3;

/// The map that the party is on, and its place there.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub world: &'a World,
    pub map: &'a Map,
    pub chart: &'a Chart,
    pub place: Place,
}

impl<'a> Site<'a> {
    pub fn edge(self, border: Border) -> Edge {
        self.chart.edges.get(&border).copied().unwrap_or_else(|| self.map.edge(border))
    }

    pub fn edge_ahead(self) -> Edge {
        self.edge(self.place.border())
    }

    /// The square that the party is on.
    pub fn cell(self) -> Option<&'a Cell> {
        self.map.cell(self.place.at)
    }

    pub fn terrain(self, square: Square) -> Option<&'a Terrain> {
        self.map.cell(square)?.terrain.map(|id| &self.world.terrains[id])
    }

    pub fn fixture(self, square: Square) -> Option<&'a Fixture> {
        self.chart.fixtures.get(&square).map(|&id| &self.world.fixtures[id])
    }

    pub fn role(self, square: Square) -> Role {
        self.fixture(square).map_or(Role::Scenery, |fixture| fixture.role)
    }

    pub fn squares_with(self, role: Role) -> impl Iterator<Item = Square> + use<'a> {
        self.chart.fixtures.keys().copied().filter(move |&square| self.role(square) == role)
    }

    pub fn role_underfoot(self) -> Role {
        self.role(self.place.at)
    }

    pub fn set_piece(self, square: Square) -> Option<&'a SetPiece> {
        self.chart.rooms.get(&square).map(|&id| &self.world.set_pieces[id])
    }

    /// Whether a square is part of a vault that still has its guards.
    pub fn is_guarded(self, square: Square) -> bool {
        let is_vault = |square| self.set_piece(square).is_some_and(|piece| piece.is_vault);
        is_vault(square) && self.chart.bands.keys().copied().any(is_vault)
    }

    /// The vault whose door is on a side of this square, while it still has its guards.
    pub fn vault_beside(self, square: Square) -> Option<&'a SetPiece> {
        let has_door = |way| {
            !matches!(self.edge(Border::of(square, way)), Edge::Wall | Edge::Grate | Edge::Secret)
        };
        let mut beyond =
            Direction::ALL.into_iter().filter(|&way| has_door(way)).map(|way| square.step(way));
        beyond
            .find(|&it| self.is_guarded(it) && !self.is_guarded(square))
            .and_then(|it| self.set_piece(it))
    }

    pub fn is_shopkeeper_angry(self) -> bool {
        self.shopkeeper().is_some_and(|it| self.chart.bands[&it].temper != Temper::Peaceful)
    }

    /// Whether the band on a square belongs much further down.
    pub fn is_stray(self, square: Square) -> bool {
        let chief = self.chart.bands.get(&square).and_then(|band| band.chief(&self.world.rules));
        chief.is_some_and(|it| it.is_stray_at(self.map.depth))
    }

    pub fn quirk(self) -> Option<&'a Quirk> {
        self.world.stratum(self.map.depth)?.quirk.as_ref()
    }

    /// Whether no teleport, recall or digging works here.
    pub fn is_warded(self) -> bool {
        matches!(self.quirk(), Some(Quirk::Warded))
    }

    /// The altar at which a prayer from the party's square is taken to be made.
    pub fn listening_altar(self) -> Option<Altar> {
        let is_godless = matches!(self.quirk(), Some(Quirk::Godless));
        self.role_underfoot().altar().or(is_godless.then_some(Altar::Moloch))
    }

    /// `None` off the map.
    pub fn style(self, square: Square) -> Option<StyleId> {
        let own = self.set_piece(square).and_then(|piece| piece.style);
        own.or(self.map.cell(square).map(|cell| cell.style))
    }

    /// Whether a square is on the party's map. Outdoors, all is that has been in view.
    pub fn knows(self, square: Square) -> bool {
        let range = if self.map.setting == Setting::Outdoors { OUTDOOR_SIGHT } else { 0 };
        self.chart.knows(square)
            || square.surroundings(range).any(|it| self.chart.visited.contains(&it))
    }

    pub fn known_squares(self) -> Squares {
        Square::board(self.map.size()).filter(|&square| self.knows(square)).collect()
    }

    /// Whether a square is solid stone.
    pub fn is_rock(self, square: Square) -> bool {
        self.map.cell(square).is_none() || (self.map.depth > 0 && self.chart.is_walled_in(square))
    }

    pub fn is_lit(self, square: Square) -> bool {
        self.map.setting != Setting::Dungeon
            || self.chart.lit.contains(&square)
            || self.map.cell(square).is_some_and(|cell| cell.is_open_air)
    }

    pub fn armed_trap(self, square: Square) -> Option<&'a Arc<Power>> {
        let built = self.fixture(square).filter(|it| it.role == Role::Trap);
        let trap = built.and_then(|it| it.power.as_ref()).or(self.map.cell(square)?.trap.as_ref());
        trap.filter(|_| self.chart.traps.get(&square) != Some(&TrapState::Gone))
    }

    /// What stepping onto a square would work on those who do. Traps and fountains are not meant.
    pub fn ground_power(self, square: Square) -> Option<&'a Arc<Power>> {
        let fixture = self.fixture(square)?;
        fixture.power.as_ref().filter(|_| fixture.role != Role::Trap && !fixture.role.is_spring())
    }

    pub fn underfoot(self) -> &'a [Item] {
        self.chart.heaps.get(&self.place.at).map_or(&[], |heap| &heap.items)
    }

    /// Those that haunt the party's square.
    pub fn wanderers(self) -> impl Iterator<Item = &'a Wanderers> {
        let at = self.place.at;
        self.map.wanderers.iter().filter(move |it| it.haunts.is_empty() || it.haunts.contains(&at))
    }

    /// Where the party or a band could safely be put down.
    pub fn vacant_squares(self) -> Vec<Square> {
        let is_vacant = |&square: &Square| {
            !self.is_rock(square)
                && !self.role(square).is_sunken()
                && !self.is_guarded(square)
                && !matches!(self.role(square), Role::Trap | Role::Boulder | Role::Hole)
                && !self.chart.bands.contains_key(&square)
                && square != self.place.at
        };
        Square::board(self.map.size()).filter(is_vacant).collect()
    }

    pub fn shopkeeper(self) -> Option<Square> {
        let keeps_shop = |band: &Band| band.office(&self.world.rules) == Some(Office::Shopkeeper);
        self.chart.bands.iter().find(|(_, band)| keeps_shop(band)).map(|(&square, _)| square)
    }

    /// Whether a square is part of a shop whose keeper lives.
    pub fn is_shop(self, square: Square) -> bool {
        self.role(square) == Role::Shop && self.shopkeeper().is_some()
    }

    pub fn is_in_shop(self) -> bool {
        self.is_shop(self.place.at)
    }

    /// Refuses where what lies on the ground is for sale.
    pub fn check_unsold(self) -> Reply {
        if self.is_in_shop() { Err(Refusal::InShop) } else { Ok(()) }
    }

    /// The map's depth, or that of the floor which it lies off.
    pub fn depth_below_ground(self) -> u8 {
        self.map.off.unwrap_or(self.map.depth)
    }

    /// The squares that can be walked to from one, nearest first, whatever is on them.
    pub fn reached_from(self, start: Square) -> impl Iterator<Item = Square> + use<'a> {
        bfs_reach(start, move |&square| {
            square.neighbours(move |way, next| {
                let edge = self.edge(Border::of(square, way));
                edge.is_passable() && edge != Edge::Secret && !self.role(next).is_liquid()
            })
        })
    }

    /// The nearest place for a band to a square.
    pub fn room_near(self, square: Square) -> Option<Square> {
        let vacant = self.vacant_squares();
        self.reached_from(square).find(|it| vacant.contains(it))
    }

    /// What stands for the caster of this map's traps, pools and fountains.
    pub fn caster(self) -> Caster {
        Caster::dungeon(self.depth_below_ground())
    }
}
