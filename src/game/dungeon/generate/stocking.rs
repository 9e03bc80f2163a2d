//! Fills a floor with fixtures, monsters and treasure.

use std::cmp::Reverse;

use super::bands::BandMaker;
use super::layout::{Hall, Layout};
use super::sketch::{Room, Use};
use crate::game::atlas::{Band, Chart, Heap};
use crate::game::delve::Delve;
use crate::game::party::Party;
use crate::game::world::{
    Border, Edge, Fixture, Role, SetPiece, Slope, Stock, Stratum, Temper, World,
};
use crate::rules::{Dice, Direction, Id, Item, ItemTraits, Rng, Square, Traits};

/// Sets each floor's seed far from the next one's.
const SEED_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;
/// The most set pieces that a floor can be sure of.
pub(crate) const HALLS: usize = 3;
/// One that is sure of fewer than this has another by chance.
const USUAL_HALLS: usize = 2;
/// No band is put within so many steps of the stairs up.
const BREATHING_SPACE: i16 = 4;
/// How many floors further down a stray, or what is in a vault, belongs. Near the top, each floor
/// is a bigger step.
const LEAST_STRAYING: u8 = 3;
const MOST_STRAYING: u8 = 7;
/// Above this, a party has nothing yet to run away with.
const FIRST_STRAY_DEPTH: u8 = 3;
const SUNKEN_FINDS: Dice = Dice::new(1, 2).plus(1);
const GOLD_HEAPS: Dice = Dice::new(1, 2);
const ASLEEP_CHANCE: i32 = 45;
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
    let rng = Rng::new(seed.wrapping_add(SEED_STRIDE.wrapping_mul(depth.into())));
    let mut stocker = Stocker { world, party, delve, stratum, depth, rng, chart: Chart::default() };
    stocker.furnish();
    stocker.chart
}

fn hall_for(piece: &SetPiece) -> Hall {
    if piece.is_vault { Hall::Barred } else { Hall::Walled }
}

impl<'a> Stocker<'a> {
    fn furnish(&mut self) {
        let set_pieces = self.choose_set_pieces();
        let walls: Vec<_> =
            set_pieces.iter().map(|&id| hall_for(&self.world.set_pieces[id])).collect();
        let Layout { halls, pieces, pools, pool, edges } =
            Layout::dig(&mut self.rng, self.stratum.kind, &walls);
        self.chart.edges = edges;
        for (_, piece) in pieces.iter().filter(|(purpose, _)| *purpose != Use::Passage) {
            if self.rng.percent(self.stratum.lit_chance) {
                self.chart.lit.extend(piece.iter().copied());
            }
        }
        let squares_for = |uses: &[Use]| -> Vec<Square> {
            pieces
                .iter()
                .filter(|(it, _)| uses.contains(it))
                .flat_map(|(_, piece)| piece)
                .copied()
                .collect()
        };
        let entrance = self.place_stairs(&squares_for(&[Use::Chamber]));
        self.flood(&Vec::from_iter(pools), pool);
        halls.into_iter().zip(set_pieces).for_each(|(hall, piece)| self.stage(hall, piece));

        let mut plain = squares_for(&[Use::Chamber, Use::Cell]);
        for _ in 0..self.count(self.stratum.features) {
            self.add_feature(&plain);
        }
        self.scatter(&plain, self.stratum.finds, &Stock::Sorts(Vec::new()), self.depth);
        self.scatter_gold(&plain, GOLD_HEAPS);
        plain.retain(|square| square.steps_to(entrance) > BREATHING_SPACE);
        self.populate(&plain);
    }

    /// Lava lights itself, and water keeps what has been dropped in it.
    fn flood(&mut self, squares: &[Square], pool: Role) {
        squares.iter().for_each(|&square| self.chart.build(self.world, square, pool));
        if pool == Role::Lava {
            self.chart.lit.extend(squares.iter().copied());
        }
        self.scatter(squares, SUNKEN_FINDS, &Stock::Sorts(Vec::new()), self.far_below());
    }

    /// A stray is always asleep, so that the party can choose to leave it so.
    fn populate(&mut self, lairs: &[Square]) {
        for _ in 0..self.count(self.stratum.bands) {
            let temper =
                if self.rng.percent(ASLEEP_CHANCE) { Temper::Asleep } else { Temper::Awake };
            let band = self.native(self.depth, temper);
            self.lodge(lairs, band);
        }
        if self.depth >= FIRST_STRAY_DEPTH && self.rng.percent(self.stratum.stray_chance) {
            let stray = self.native(self.far_below(), Temper::Asleep);
            self.lodge(lairs, stray);
        }
    }

    fn far_below(&self) -> u8 {
        self.depth
            .saturating_add((LEAST_STRAYING + self.depth / 5).min(MOST_STRAYING))
            .min(self.world.bottom())
    }

    fn count(&mut self, dice: Dice) -> i32 {
        dice.roll(&mut self.rng).min(COUNT_LIMIT)
    }

    /// The way down is among the squares that are farthest from the way up. Gives the way up.
    fn place_stairs(&mut self, squares: &[Square]) -> Square {
        let up = squares[self.rng.below(squares.len())];
        self.chart.build(self.world, up, Role::Stairs(Slope::Up));
        let mut far = squares.to_vec();
        far.sort_by_key(|square| Reverse(square.steps_to(up)));
        if let Some(&down) =
            self.rng.pick(&far[..far.len() / 6]).filter(|_| self.depth < self.world.bottom())
        {
            self.chart.build(self.world, down, Role::Stairs(Slope::Down));
        }
        up
    }

    /// Those that this floor always has, then one by chance, and perhaps a vault.
    fn choose_set_pieces(&mut self) -> Vec<Id<SetPiece>> {
        let (pieces, depth) = (&self.world.set_pieces, self.depth);
        let mut chosen: Vec<_> =
            pieces.iter().filter(|(_, it)| it.always.contains(&depth)).map(|(id, _)| id).collect();
        let wanted = [
            (Hall::Walled, chosen.len() < USUAL_HALLS),
            (Hall::Barred, self.rng.percent(self.stratum.vault_chance)),
        ];
        for (hall, _) in wanted.into_iter().filter(|&(_, is_wanted)| is_wanted) {
            chosen.extend(self.rng.weighted(pieces.iter().filter_map(|(id, piece)| {
                let (depths, weight) = piece.found.as_ref().filter(|_| hall_for(piece) == hall)?;
                (depths.contains(&depth) && !piece.always.contains(&depth)).then_some((id, *weight))
            })));
        }
        chosen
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
        let depth = if piece.is_vault { self.far_below() } else { self.depth };
        let lair = self.garrison(&inner, piece, depth).unwrap_or(room.middle());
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
        piece.stocks.iter().for_each(|(count, stock)| self.scatter(&inner, *count, stock, depth));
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
                .filter(|it| self.chart.edges.get(it).is_some_and(|&edge| edge != Edge::Grate))
                .collect();
            inner.extend(doorways.is_empty().then_some(square));
            self.chart
                .edges
                .extend(doorways.into_iter().filter_map(|border| Some((border, door?))));
        }
        inner
    }

    /// Gives the square of the first band.
    fn garrison(&mut self, squares: &[Square], piece: &SetPiece, depth: u8) -> Option<Square> {
        let mut first = None;
        for garrison in &piece.garrisons {
            for _ in 0..self.count(garrison.count) {
                let band = match &garrison.band {
                    Some(band) => self.band_maker().fill(band, garrison.temper),
                    None => self.native(depth, garrison.temper),
                };
                first = first.or(self.lodge(squares, band));
            }
        }
        first
    }

    fn native(&mut self, depth: u8, temper: Temper) -> Band {
        let stratum = self.stratum;
        let shunned =
            if depth == self.depth { Traits::empty() } else { Traits::UNIQUE | Traits::PEACEFUL };
        self.band_maker().native(stratum, depth, shunned, temper)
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
        let is_gate = self.world.campaign.quest.is_some_and(|quest| quest.depth == self.depth);
        let (fixtures, depth) = (&self.world.fixtures, self.depth);
        let drawn = self.rng.weighted(fixtures.iter().filter_map(|(id, fixture)| {
            let is_barred = is_gate && fixture.role == Role::Shaft;
            let habitat =
                fixture.habitat.as_ref().filter(|it| it.depths.contains(&depth) && !is_barred)?;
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

    fn scatter(&mut self, squares: &[Square], count: Dice, stock: &Stock, depth: u8) {
        for _ in 0..self.count(count) {
            if let Some((square, item)) =
                self.open_ground(squares).and_then(|at| Some((at, self.find(stock, depth)?)))
            {
                self.chart.heaps.entry(square).or_default().add(&self.world.rules, item);
            }
        }
    }

    fn find(&mut self, stock: &Stock, depth: u8) -> Option<Item> {
        let (rules, delve, rng) = (&self.world.rules, &mut *self.delve, &mut self.rng);
        match stock {
            Stock::Sorts(sorts) => delve.find(rules, rng, depth, sorts),
            Stock::Kinds(kinds) => {
                rng.pick(kinds).map(|&kind| delve.forge(rules, rng, kind, depth))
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
