//! Light and sight on a floor, and the other ways of knowing what is on it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Band, Heap, Role, Temper};
use crate::game::{Border, Edge, Event, Game, Mood, Setting};
use crate::rules::magic::Detection;
use crate::rules::{
    ASTRAL_RANGE, Creature, Direction, Intrinsics, Item, Sort, Square, Traits, senses,
};

/// In squares.
const SIGHT: i16 = 5;

const WARNING_RANGE: i16 = 5;
const DETECTION_RANGE: i16 = 8;
/// The rectangle that clairvoyance maps, east and south of the party.
const CLAIRVOYANT_REACH: (Range<i16>, Range<i16>) = (-10..10, -6..6);

/// How the party knows of a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sighting {
    Seen,
    /// By telepathy or detection, which tell what it is.
    Sensed,
    /// It knows only that there is danger.
    Warned,
}

impl Game {
    pub fn is_lit(&self, square: Square) -> bool {
        self.map().setting != Setting::Dungeon || self.chart().lit.contains(&square)
    }

    /// Whether it is too dark to read, or to make out a foe. Only a world with floors is so dark.
    pub fn is_dark(&self) -> bool {
        self.world.has_floors() && !self.is_lit(self.state.place.at) && self.light() == 0
    }

    fn is_illumined(&self, square: Square, light: u8) -> bool {
        self.is_lit(square) || square.steps_to(self.state.place.at) <= light.into()
    }

    /// The squares to which a line runs from the party without turning back or meeting a door.
    fn in_view(&self) -> BTreeSet<Square> {
        let party = self.state.place.at;
        let (mut seen, mut frontier) = (BTreeSet::new(), vec![party]);
        while let Some(square) = frontier.pop() {
            if square.steps_to(party) <= SIGHT && seen.insert(square) {
                let is_clear = |&way: &Direction| {
                    square.step(way).steps_to(party) > square.steps_to(party)
                        && matches!(
                            self.edge(Border::of(square, way)),
                            Edge::Open | Edge::Arch | Edge::Grate
                        )
                };
                frontier.extend(
                    Direction::ALL.into_iter().filter(is_clear).map(|way| square.step(way)),
                );
            }
        }
        seen
    }

    /// Maps what the party can see from where it stands.
    pub(in crate::game) fn look_around(&mut self) {
        if !self.world.has_floors()
            || self.living().all(|member| senses::is_blind(member, self.rules()))
        {
            return;
        }
        let (mut seen, light) = (self.in_view(), self.light());
        seen.retain(|&square| self.is_illumined(square, light));
        if self.party_has(Intrinsics::ASTRAL_VISION) {
            seen.extend(self.state.place.at.surroundings(ASTRAL_RANGE));
        }
        self.notice_heaps(|square, _| seen.contains(&square));
        self.map_out(seen);
    }

    fn map_out(&mut self, squares: impl IntoIterator<Item = Square>) {
        let is_new =
            |square: &Square| !self.chart().mapped.contains(square) && !self.is_rock(*square);
        let new: Vec<_> = squares.into_iter().filter(is_new).collect();
        self.chart_mut().mapped.extend(new);
    }

    /// Gives the number that there are.
    fn notice_heaps(&mut self, wanted: impl Fn(Square, &Heap) -> bool) -> usize {
        let heaps =
            self.chart_mut().heaps.iter_mut().filter(|(square, heap)| wanted(**square, heap));
        heaps.map(|(_, heap)| heap.is_known = true).count()
    }

    pub(super) fn have_vision(&mut self) {
        let (at, (across, down)) = (self.state.place.at, CLAIRVOYANT_REACH);
        self.map_out(down.flat_map(|dy| across.clone().map(move |dx| at.moved(dx, dy))));
    }

    /// The bands that the party knows of now.
    pub fn sightings(&self) -> BTreeMap<Square, Sighting> {
        if self.chart().bands.is_empty() {
            return BTreeMap::new();
        }
        let (rules, at, view, light) =
            (self.rules(), self.state.place.at, self.in_view(), self.light());
        let is_wary = self.party_has(Intrinsics::WARNING);
        let sighting = |square: Square, band: &Band| {
            let (traits, range) = (band.traits(rules), at.range_to(square));
            let sees = |member: &Creature| {
                let is_astral =
                    range <= ASTRAL_RANGE && member.has(rules, Intrinsics::ASTRAL_VISION);
                let is_plain = view.contains(&square)
                    && (self.is_illumined(square, light)
                        || senses::sees_in_dark(member, rules, traits, range + 1));
                (is_astral || is_plain)
                    && !senses::is_blind(member, rules)
                    && (!band.is_invisible(rules) || member.has(rules, Intrinsics::SEE_INVISIBLE))
            };
            if range <= SIGHT && self.living().any(sees) {
                Some(Sighting::Seen)
            } else if self.state.delve.detected.contains(&square)
                || self.living().any(|it| senses::detects(it, rules, traits, range))
            {
                Some(Sighting::Sensed)
            } else {
                (is_wary && range <= WARNING_RANGE && band.temper != Temper::Peaceful)
                    .then_some(Sighting::Warned)
            }
        };
        self.chart()
            .bands
            .iter()
            .filter_map(|(&square, it)| Some((square, sighting(square, it)?)))
            .collect()
    }

    pub(in crate::game) fn detect(&mut self, quarry: Detection) {
        let (world, at) = (self.world.clone(), self.state.place.at);
        let (rules, is_near) =
            (&world.rules, |square: Square| square.range_to(at) <= DETECTION_RANGE);
        let nearby = || at.surroundings(DETECTION_RANGE);
        let holding =
            |test: &dyn Fn(Item) -> bool, heap: &Heap| heap.items.iter().any(|&item| test(item));
        let of_sort = |sort| move |item: Item| item.sort(rules) == Some(sort);
        let found = match quarry {
            Detection::Monsters => self.detect_bands(|it| !it.is_invisible(rules)),
            Detection::Invisible => self.detect_bands(|it| it.is_invisible(rules)),
            Detection::Evil => self.detect_bands(|it| it.traits(rules).contains(Traits::EVIL)),
            Detection::Treasure => self.notice_heaps(|it, heap| {
                is_near(it) && (heap.gold > 0 || holding(&of_sort(Sort::Gem), heap))
            }),
            Detection::Objects => {
                self.notice_heaps(|it, heap| is_near(it) && !heap.items.is_empty())
            }
            Detection::Enchantment => self.notice_heaps(|it, heap| {
                is_near(it)
                    && holding(&|item| item.is_enchanted(rules) || of_sort(Sort::Book)(item), heap)
            }),
            Detection::Food => {
                self.notice_heaps(|it, heap| is_near(it) && holding(&of_sort(Sort::Food), heap))
            }
            Detection::Traps => {
                let traps: Vec<_> = nearby().filter(|&it| self.armed_trap(it).is_some()).collect();
                traps.iter().map(|&square| self.mark_trap(square)).count()
            }
            Detection::Doors => self.detect_doors(nearby()),
            Detection::Surroundings => return self.reveal(nearby().collect()),
            Detection::Everything => {
                let floor: Vec<_> =
                    Square::board(self.map().size()).filter(|&it| !self.is_rock(it)).collect();
                self.chart_mut().lit.extend(floor.iter().copied());
                self.notice_heaps(|_, _| true);
                return self.reveal(floor);
            }
        };
        if found == 0 {
            return self
                .tell(Mood::Plain, format!("Sought: {quarry}. There is no sign of any nearby."));
        }
        self.tell(Mood::Clue, format!("Sought: {quarry}. Found in {found} of the squares nearby."));
        self.show_map();
    }

    fn reveal(&mut self, squares: Vec<Square>) {
        self.map_out(squares);
        self.tell(Mood::Clue, "The lie of the place comes into your mind.");
        self.show_map();
    }

    fn show_map(&mut self) {
        if !self.events.contains(&Event::Charted) {
            self.events.push(Event::Charted);
        }
    }

    fn detect_bands(&mut self, wanted: impl Fn(&Band) -> bool) -> usize {
        let at = self.state.place.at;
        let bands = self
            .chart()
            .bands
            .iter()
            .filter(|(square, it)| square.range_to(at) <= DETECTION_RANGE && wanted(it));
        let squares: Vec<_> = bands.map(|(&square, _)| square).collect();
        self.state.delve.detected.extend(squares.iter().copied());
        squares.len()
    }

    /// And stairs.
    fn detect_doors(&mut self, squares: impl Iterator<Item = Square>) -> usize {
        let mut found = Vec::new();
        for square in squares {
            let borders = Direction::ALL.map(|way| Border::of(square, way));
            for border in borders {
                if self.edge(border) == Edge::Secret {
                    self.chart_mut().edges.insert(border, Edge::Discovered);
                }
            }
            let has_door = borders.into_iter().any(|it| self.edge(it).is_door());
            found.extend(
                (has_door || matches!(self.role(square), Role::Stairs(_))).then_some(square),
            );
        }
        let count = found.len();
        self.map_out(found);
        count
    }
}
