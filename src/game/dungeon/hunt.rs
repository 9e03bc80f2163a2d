//! How a floor's bands wake to the party and hunt it, and how new ones come.

use std::collections::{BTreeMap, VecDeque};

use super::bands::BandMaker;
use super::{Band, Role, Temper};
use crate::game::{Border, Edge, Game, Mood, State};
use crate::rules::combat::breaks_glyph;
use crate::rules::{Creature, Direction, Intrinsics, ItemTraits, Square, Traits};

/// In steps.
const EARSHOT: u8 = 4;
const HUNTING_RANGE: u8 = 8;
/// No more come to a floor that has this many bands.
const CROWD: usize = 10;
/// Bands come this many times as often to a party that has the amulet.
const PURSUIT: u16 = 3;
/// Each member's stealth, of which the party has the mean.
const PLAIN_STEALTH: i32 = 40;
const TRAINED_STEALTH: i32 = 60;
const UNSEEN_STEALTH: i32 = 30;
const HALO_PERCENT: i32 = 40;
const UMBRA_PERCENT: i32 = 150;
const SILENCE_COST: i32 = 50;
/// A sleeper within earshot wakes each turn on a third of what stealth lacks of this.
const PERFECT_STEALTH: i32 = 105;

/// Whether the party would see trouble coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Watch {
    Kept,
    Neglected,
}

impl Game {
    /// How quietly the party goes. At 100 it hardly wakes anything.
    pub fn stealth(&self) -> i32 {
        let of = |member: &Creature| {
            let has = member.intrinsics(self.rules());
            let given =
                |intrinsic, then, otherwise| if has.contains(intrinsic) { then } else { otherwise };
            let own = PLAIN_STEALTH
                + given(Intrinsics::STEALTH, TRAINED_STEALTH, 0)
                + given(Intrinsics::INVISIBILITY, UNSEEN_STEALTH, 0);
            own * given(Intrinsics::HALO, HALO_PERCENT, 100) / 100
                * given(Intrinsics::UMBRA, UMBRA_PERCENT, 100)
                / 100
                - given(Intrinsics::SILENCE, SILENCE_COST, 0)
        };
        self.living().map(of).sum::<i32>() / self.living().count().max(1) as i32
    }

    /// Gives the floor's bands their turn, and tells whether one has set upon the party.
    pub(in crate::game) fn stir_bands(&mut self, vigil: Watch) -> bool {
        self.admit_newcomer();
        let party = self.state.place.at;
        let is_near = |(square, it): (&Square, &Band)| {
            square.steps_to(party) <= HUNTING_RANGE.into() && !it.is_settled(self.rules())
        };
        if !self.chart().bands.iter().any(is_near) {
            return false;
        }
        let mut near: Vec<_> = self
            .scent()
            .into_iter()
            .filter(|(square, _)| self.chart().bands.contains_key(square))
            .collect();
        near.sort_by_key(|&(_, (steps, _))| steps);
        for (square, (steps, onward)) in near {
            let band = self.chart().bands[&square].clone();
            match band.temper {
                _ if band.is_settled(self.rules()) => {}
                Temper::Asleep if steps <= EARSHOT && self.wakes_sleeper() => self.rouse(square),
                Temper::Awake if !self.lets_through(&band, square, onward) => {}
                Temper::Awake if steps <= 1 => {
                    self.be_set_upon(square, vigil);
                    return true;
                }
                Temper::Awake => self.shift_band(square, onward),
                Temper::Asleep | Temper::Peaceful => {}
            }
        }
        false
    }

    fn wakes_sleeper(&mut self) -> bool {
        let chance = (PERFECT_STEALTH - self.stealth()) / 3;
        self.party_has(Intrinsics::AGGRAVATE_MONSTER) || self.state.rng.percent(chance.max(1))
    }

    pub(super) fn rouse(&mut self, square: Square) {
        if let Some(band) = self.chart_mut().bands.get_mut(&square) {
            band.temper = Temper::Awake;
        }
    }

    /// Wakes the sleepers within so many squares.
    pub(in crate::game) fn raise_alarm(&mut self, range: i16) {
        let at = self.state.place.at;
        let hears = |(square, band): &(&Square, &mut Band)| {
            band.temper == Temper::Asleep && square.range_to(at) <= range
        };
        self.chart_mut()
            .bands
            .iter_mut()
            .filter(hears)
            .for_each(|(_, band)| band.temper = Temper::Awake);
    }

    pub(super) fn shift_band(&mut self, from: Square, to: Square) {
        let bands = &mut self.chart_mut().bands;
        if let Some(band) = (!bands.contains_key(&to)).then(|| bands.remove(&from)).flatten() {
            bands.insert(to, band);
        }
    }

    /// The mindless cannot open doors, and a glyph must be broken.
    fn lets_through(&mut self, band: &Band, from: Square, to: Square) -> bool {
        let is_door = from != to
            && matches!(
                self.edge(Border::of(from, from.bearing(to))),
                Edge::Door | Edge::Discovered
            );
        if is_door && band.traits(self.rules()).contains(Traits::MINDLESS) {
            return false;
        }
        if !matches!(self.role(to), Role::Glyph | Role::Rune) {
            return true;
        }
        let level = band.chief(self.rules()).map_or(0, |chief| chief.level);
        let is_broken = breaks_glyph(&mut self.state.rng, level);
        if is_broken {
            self.chart_mut().fixtures.remove(&to);
            self.tell(Mood::Bad, "A glyph is broken!");
        }
        is_broken
    }

    /// For each square within hunting range, the steps to the party and the next square on the way.
    fn scent(&self) -> BTreeMap<Square, (u8, Square)> {
        let party = self.state.place.at;
        let (mut scent, mut frontier) =
            (BTreeMap::from([(party, (0, party))]), VecDeque::from([(party, 0)]));
        while let Some((square, steps @ ..HUNTING_RANGE)) = frontier.pop_front() {
            for way in Direction::ALL {
                let (next, edge) = (square.step(way), self.edge(Border::of(square, way)));
                if edge.is_passable() && edge != Edge::Secret && !scent.contains_key(&next) {
                    scent.insert(next, (steps + 1, square));
                    frontier.extend((!self.role(next).is_liquid()).then_some((next, steps + 1)));
                }
            }
        }
        scent
    }

    /// Now and then a new band comes to the floor. The amulet draws them, and from further down.
    fn admit_newcomer(&mut self) {
        if self.depth() == 0 {
            return;
        }
        let (odds, depth) = if self.carries(ItemTraits::OFFERING) {
            (self.danger().div_ceil(PURSUIT), self.depth().midpoint(self.world.bottom()))
        } else {
            (self.danger(), self.depth())
        };
        if self.chart().bands.len() >= CROWD || !self.state.rng.one_in(odds) {
            return;
        }
        let at = self.state.place.at;
        let mut places = self.vacant_squares();
        places.retain(|square| {
            square.steps_to(at) > EARSHOT.into() && !self.chart().rooms.contains_key(square)
        });
        let State { rng, party, delve, .. } = &mut self.state;
        let mut levy =
            BandMaker { rules: &self.world.rules, rng, party, uniques: &mut delve.uniques };
        let band = levy.native(depth, Temper::Awake);
        if let Some(&square) = self
            .state
            .rng
            .pick(&places)
            .filter(|_| !band.troops.is_empty() && !band.is_settled(self.rules()))
        {
            self.chart_mut().bands.insert(square, band);
        }
    }

    /// Where the party or a band could safely be put down.
    pub(super) fn vacant_squares(&self) -> Vec<Square> {
        let is_vacant = |&square: &Square| {
            !self.is_rock(square)
                && !self.role(square).is_liquid()
                && self.role(square) != Role::Trap
                && !self.chart().bands.contains_key(&square)
                && square != self.state.place.at
        };
        Square::board(self.map().size()).filter(is_vacant).collect()
    }
}
