//! Fills a floor with fixtures, monsters and treasure.

use super::bands::BandMaker;
use super::layout::{HALLS, Layout, Room};
use crate::game::atlas::{Band, Chart, Heap};
use crate::game::delve::Delve;
use crate::game::party::Party;
use crate::game::world::{
    Border, Edge, Fixture, Role, SetPiece, Slope, Stock, Stratum, Temper, World,
};
use crate::rules::{Dice, Direction, Id, Item, ItemTraits, Rng, Square};

/// Sets each floor's seed far from the next one's.
const SEED_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;
const GOLD_HEAPS: Dice = Dice::new(1, 2);
const ASLEEP_CHANCE: i32 = 65;
/// Bounds the work that any dice in the content can ask for.
const COUNT_LIMIT: i32 = 99;
struct Stocker<'a> {
    world: &'a World,
    party: &'a Party,
    delve: &'a mut Delve,
    stratum: &'a Stratum,
    depth: u8,
    rng: Rng,
    chart: Chart,
}

/// The floor that a seed gives at a depth. `delve` keeps track of what there may be only one of.
pub(crate) fn generate(
    world: &World,
    party: &Party,
    delve: &mut Delve,
    depth: u8,
    seed: u64,
) -> Chart {
    let stratum = &world.floors[usize::from(depth) - 1];
    let mut rng = Rng::new(seed.wrapping_add(SEED_STRIDE.wrapping_mul(depth.into())));
    let Layout { rooms, edges, .. } = Layout::dig(&mut rng, world.maps[stratum.map].size());
    let chart = Chart { edges, ..Chart::default() };
    let mut stocker = Stocker { world, party, delve, stratum, depth, rng, chart };
    stocker.furnish(&rooms);
    stocker.chart
}

impl<'a> Stocker<'a> {
    fn furnish(&mut self, rooms: &[Room]) {
        for room in rooms {
            if self.rng.percent(self.stratum.lit_chance) {
                self.chart.lit.extend(room.squares());
            }
        }
        let (halls, chambers) = rooms.split_at(HALLS.min(rooms.len() - 1));
        let entrance = chambers[0];
        self.place_stairs(entrance, chambers);
        for (&hall, piece) in halls.iter().zip(self.choose_set_pieces()) {
            self.stage(hall, piece);
        }
        let is_plain = |square: &Square| !self.chart.rooms.contains_key(square);
        let plain: Vec<_> = rooms.iter().flat_map(|room| room.squares()).filter(is_plain).collect();
        for _ in 0..self.count(self.stratum.features) {
            self.add_feature(&plain);
        }
        self.scatter(&plain, self.stratum.finds, &Stock::Sorts(Vec::new()));
        self.scatter_gold(&plain, GOLD_HEAPS);
        let lairs: Vec<_> =
            plain.into_iter().filter(|&square| !entrance.contains(square)).collect();
        for _ in 0..self.count(self.stratum.bands) {
            let temper =
                if self.rng.percent(ASLEEP_CHANCE) { Temper::Asleep } else { Temper::Awake };
            let band = self.native(temper);
            self.lodge(&lairs, band);
        }
    }

    fn count(&mut self, dice: Dice) -> i32 {
        dice.roll(&mut self.rng).min(COUNT_LIMIT)
    }

    /// The way down is as far from the way up as it can be.
    fn place_stairs(&mut self, entrance: Room, chambers: &[Room]) {
        let farthest = chambers.iter().max_by_key(|room| room.middle().steps_to(entrance.middle()));
        let exit = farthest.filter(|_| usize::from(self.depth) < self.world.floors.len());
        for (room, slope) in [(Some(&entrance), Slope::Up), (exit, Slope::Down)] {
            if let Some((room, stairs)) = room.zip(self.world.fixture_for(Role::Stairs(slope))) {
                self.install(&room.squares().collect::<Vec<_>>(), stairs);
            }
        }
    }

    /// Those that this floor always has, and then one by chance.
    fn choose_set_pieces(&mut self) -> Vec<Id<SetPiece>> {
        let (pieces, depth) = (&self.world.set_pieces, self.depth);
        let sure = pieces.iter().filter(|(_, piece)| piece.always.contains(&depth));
        let drawn = self.rng.weighted(pieces.iter().filter_map(|(id, piece)| {
            let (depths, weight) = piece.found.as_ref()?;
            (depths.contains(&depth) && !piece.always.contains(&depth)).then_some((id, *weight))
        }));
        sure.map(|(id, _)| id).chain(drawn).collect()
    }

    fn stage(&mut self, room: Room, id: Id<SetPiece>) {
        let piece: &'a SetPiece = &self.world.set_pieces[id];
        let squares: Vec<_> = room.squares().collect();
        for &square in &squares {
            self.chart.rooms.insert(square, id);
            if piece.is_dark {
                self.chart.lit.remove(square)
            } else {
                self.chart.lit.insert(square)
            };
        }
        let inner = self.hang_doors(room, piece.door);
        for &(count, fixture) in &piece.fixtures {
            (0..self.count(count)).for_each(|_| _ = self.install(&inner, fixture));
        }
        let lair = self.garrison(&inner, piece).unwrap_or(room.middle());
        for &kind in &piece.kept {
            let is_quest = self.world.rules.items[kind].traits.contains(ItemTraits::QUEST);
            if !(is_quest && self.party.has_item(kind)) {
                let item = self.delve.forge(&self.world.rules, &mut self.rng, kind, self.depth);
                self.heap(lair).items.push(item);
            }
        }
        if let Some(cover) = piece.cover {
            squares.iter().for_each(|&square| _ = self.install(&[square], cover));
        }
        piece.stocks.iter().for_each(|(count, stock)| self.scatter(&inner, *count, stock));
        self.scatter_gold(&inner, piece.gold_heaps);
    }

    /// Gives the squares of the room that no door opens onto.
    fn hang_doors(&mut self, room: Room, door: Option<Edge>) -> Vec<Square> {
        let mut inner = Vec::new();
        for square in room.squares() {
            let outward =
                Direction::ALL.into_iter().filter(|&way| !room.contains(square.step(way)));
            let doorways: Vec<_> = outward
                .map(|way| Border::of(square, way))
                .filter(|it| self.chart.edges.contains_key(it))
                .collect();
            inner.extend(doorways.is_empty().then_some(square));
            self.chart
                .edges
                .extend(doorways.into_iter().filter_map(|border| Some((border, door?))));
        }
        inner
    }

    /// Gives the square of the first band.
    fn garrison(&mut self, squares: &[Square], piece: &SetPiece) -> Option<Square> {
        let mut first = None;
        for garrison in &piece.garrisons {
            for _ in 0..self.count(garrison.count) {
                let band = match &garrison.band {
                    Some(band) => self.band_maker().fill(band, garrison.temper),
                    None => self.native(garrison.temper),
                };
                first = first.or(self.lodge(squares, band));
            }
        }
        first
    }

    fn native(&mut self, temper: Temper) -> Band {
        let depth = self.depth;
        self.band_maker().native(depth, temper)
    }

    fn band_maker(&mut self) -> BandMaker<'_> {
        let (party, uniques) = (&self.party.members, &mut self.delve.uniques);
        BandMaker { rules: &self.world.rules, rng: &mut self.rng, party, uniques }
    }

    fn lodge(&mut self, squares: &[Square], band: Band) -> Option<Square> {
        let square = self.vacancy(squares).filter(|_| !band.troops.is_empty())?;
        self.chart.bands.insert(square, band);
        Some(square)
    }

    fn vacancy(&mut self, squares: &[Square]) -> Option<Square> {
        let is_free = |it: &&Square| {
            !self.chart.fixtures.contains_key(it) && !self.chart.bands.contains_key(it)
        };
        let free: Vec<_> = squares.iter().filter(is_free).copied().collect();
        self.rng.pick(&free).copied()
    }

    /// Builds a fixture into one of the squares, unless it is a pool that would cut the floor in two.
    fn install(&mut self, squares: &[Square], fixture: Id<Fixture>) -> Option<Square> {
        let role = self.world.fixtures[fixture].role;
        // A shopkeeper's own square is part of the shop.
        let square = if role == Role::Shop {
            self.rng.pick(squares).copied().filter(|it| !self.chart.fixtures.contains_key(it))
        } else {
            self.vacancy(squares)
        }?;
        let before = role.is_liquid().then(|| self.chart.clone());
        self.chart.fixtures.insert(square, fixture);
        if before.is_some_and(|before| !self.chart.is_as_open_as(&before, self.world)) {
            self.chart.fixtures.remove(&square);
            return None;
        }
        Some(square)
    }

    /// A patch of it spreads from one square to those beside it.
    fn add_feature(&mut self, squares: &[Square]) {
        let (fixtures, depth) = (&self.world.fixtures, self.depth);
        let drawn = self.rng.weighted(fixtures.iter().filter_map(|(id, fixture)| {
            let habitat = fixture.habitat.as_ref().filter(|it| it.depths.contains(&depth))?;
            Some(((id, habitat.numbers), habitat.weight))
        }));
        let Some((fixture, size)) = drawn else { return };
        let mut patch = Vec::from_iter(self.install(squares, fixture));
        for _ in 1..self.count(size) {
            let is_beside = |square: &&Square| patch.iter().any(|it| it.steps_to(**square) == 1);
            let rim: Vec<_> = squares.iter().filter(is_beside).copied().collect();
            patch.extend(self.install(&rim, fixture));
        }
    }

    fn scatter(&mut self, squares: &[Square], count: Dice, stock: &Stock) {
        for _ in 0..self.count(count) {
            if let Some((square, item)) = self.open_ground(squares).zip(self.find(stock)) {
                self.chart.heaps.entry(square).or_default().add(&self.world.rules, item);
            }
        }
    }

    fn find(&mut self, stock: &Stock) -> Option<Item> {
        let (rules, delve, rng) = (&self.world.rules, &mut *self.delve, &mut self.rng);
        match stock {
            Stock::Sorts(sorts) => delve.find(rules, rng, self.depth, sorts),
            Stock::Kinds(kinds) => {
                rng.pick(kinds).map(|&kind| delve.forge(rules, rng, kind, self.depth))
            }
        }
    }

    fn scatter_gold(&mut self, squares: &[Square], heaps: Dice) {
        for _ in 0..self.count(heaps) {
            if let Some(square) = self.open_ground(squares) {
                let gold = self.stratum.gold.roll(&mut self.rng).max(1).unsigned_abs();
                self.heap(square).gold += gold;
            }
        }
    }

    /// A square where things can lie. Water may hold treasure, but lava does not.
    fn open_ground(&mut self, squares: &[Square]) -> Option<Square> {
        let role = |square| self.chart.fixtures.get(square).map(|&id| self.world.fixtures[id].role);
        let open: Vec<_> = squares
            .iter()
            .filter(|it| matches!(role(it), None | Some(Role::Shop | Role::Water)))
            .copied()
            .collect();
        self.rng.pick(&open).copied()
    }

    fn heap(&mut self, square: Square) -> &mut Heap {
        self.chart.heaps.entry(square).or_default()
    }
}
