//! Magic that shows what is on a map.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::game::atlas::{Band, Heap, Site, Squares};
use crate::game::here::Here;
use crate::game::log::{Event, Mood};
use crate::game::view::Facts;
use crate::game::world::{Border, Edge, Instruction, Role, StoryEvent, Temper, World};
use crate::rules::magic::Detection;
use crate::rules::{Direction, Rules, Sort, Square, Traits};
use crate::text::listed;

/// In squares.
const DETECTION_RANGE: i16 = 8;
/// The rectangle that clairvoyance maps, east and south of the party.
const CLAIRVOYANT_REACH: (Range<i16>, Range<i16>) = (-10..10, -6..6);

pub(crate) fn have_vision(here: &mut Here) {
    let (at, (across, down)) = (here.place.at, CLAIRVOYANT_REACH);
    here.map_out(down.flat_map(|dy| across.clone().map(move |dx| at.moved(dx, dy))));
}

/// What a story event that has yet to happen holds, as far as a detection can tell.
pub(crate) struct Prospect {
    at: Square,
    band: Band,
    heap: Heap,
}

impl Prospect {
    /// Those within range, nearest first.
    pub fn near(facts: Facts) -> Vec<Self> {
        let party = facts.site.place.at;
        let squares = party.surroundings(DETECTION_RANGE);
        let of = |at| {
            facts.pending_events(at).map(move |(_, event)| Self::of(facts.site.world, at, event))
        };
        let mut prospects: Vec<_> = squares.flat_map(of).collect();
        prospects.sort_by_key(|prospect| prospect.at.steps_to(party));
        prospects
    }

    fn of(world: &World, at: Square, event: &StoryEvent) -> Self {
        let (mut troops, mut heap) = (Vec::new(), Heap::default());
        for instruction in &event.program {
            match instruction {
                Instruction::Fight(band) => {
                    troops.extend(band.0.iter().map(|&(_, kind)| (1, kind)))
                }
                Instruction::FightIn(arena) => {
                    troops.extend(world.arenas[*arena].foes().map(|kind| (1, kind)))
                }
                Instruction::Chest(chest) => {
                    heap.gold = heap.gold.max(chest.gold);
                    heap.items.extend(&chest.items);
                }
                _ => {}
            }
        }
        Self { at, band: Band::new(troops, Temper::Awake), heap }
    }
}

pub(crate) fn detect(here: &mut Here, quarry: Detection, prospects: &[Prospect]) {
    let (rules, at) = (here.cx.rules(), here.place.at);
    let nearby = at.surroundings(DETECTION_RANGE);
    let (band_suits, heap_suits) =
        (|it: &Band| band_suits(rules, quarry, it), |it: &Heap| heap_suits(rules, quarry, it));
    let found = match quarry {
        Detection::Monsters | Detection::Invisible | Detection::Evil => {
            find_bands(here, band_suits)
        }
        Detection::Treasure | Detection::Objects | Detection::Enchantment | Detection::Food => {
            find_heaps(here, heap_suits)
        }
        Detection::Traps => find_traps(here, nearby),
        Detection::Doors => find_doors(here, nearby),
        Detection::Surroundings => return reveal(here, nearby),
        Detection::Everything => return reveal_all(here),
    };
    let prospect = prospects.iter().find(|it| band_suits(&it.band) || heap_suits(&it.heap));
    let mut signs = Vec::new();
    if found > 0 {
        signs.push(format!("Found in {found} of the squares nearby."));
    }
    signs.extend(
        prospect.map(|prospect| format!("There is a sign {}.", directions(at, prospect.at))),
    );
    signs.extend(name_wanderers(here.site(), band_suits));
    if signs.is_empty() {
        here.cx.tell(Mood::Plain, format!("Sought: {quarry}. There is no sign of any nearby."));
    } else {
        here.cx.tell(Mood::Clue, format!("Sought: {quarry}. {}", signs.join(" ")));
    }
    if found > 0 {
        here.cx.log.push_once(Event::Charted);
    }
}

fn band_suits(rules: &Rules, quarry: Detection, band: &Band) -> bool {
    let is_visible = !band.troops.is_empty() && !band.is_invisible(rules);
    (quarry == Detection::Monsters && is_visible)
        || (quarry == Detection::Invisible && band.is_invisible(rules))
        || (quarry == Detection::Evil && band.traits(rules).contains(Traits::EVIL))
}

fn heap_suits(rules: &Rules, quarry: Detection, heap: &Heap) -> bool {
    let has = |sort| heap.items.iter().any(|item| item.sort(rules) == Some(sort));
    let has_magic = has(Sort::Book) || heap.items.iter().any(|item| item.is_enchanted(rules));
    (quarry == Detection::Treasure && (heap.gold > 0 || has(Sort::Gem)))
        || (quarry == Detection::Objects && !heap.items.is_empty())
        || (quarry == Detection::Enchantment && has_magic)
        || (quarry == Detection::Food && has(Sort::Food))
}

/// As in "3 north and 1 east of here".
fn directions(from: Square, to: Square) -> String {
    let legs = [
        (from.y - to.y, "north"),
        (to.y - from.y, "south"),
        (to.x - from.x, "east"),
        (from.x - to.x, "west"),
    ];
    let legs: Vec<_> = legs
        .iter()
        .filter(|(steps, _)| *steps > 0)
        .map(|(steps, way)| format!("{steps} {way}"))
        .collect();
    if legs.is_empty() {
        "on this square".into()
    } else {
        format!("{} of here", legs.join(" and "))
    }
}

/// Wanderers are on no square until they are met, but their kinds can be told.
fn name_wanderers(site: Site, wanted: impl Fn(&Band) -> bool) -> Option<String> {
    let kinds = site.wanderers().flat_map(|it| &it.band.0).map(|&(_, kind)| kind);
    let kinds = kinds.filter(|&kind| wanted(&Band::new(vec![(1, kind)], Temper::Awake)));
    let names: BTreeSet<_> =
        kinds.map(|kind| site.world.rules.monsters[kind].plural.clone()).collect();
    (!names.is_empty()).then(|| format!("{} wander here.", listed(names, "and")))
}

fn reveal_all(here: &mut Here) {
    let site = here.site();
    let floor: Squares = Square::board(site.map.size()).filter(|&it| !site.is_rock(it)).collect();
    here.chart_mut().lit.extend(floor.iter());
    here.chart_mut().notice_heaps(|_, _| true);
    reveal(here, floor.iter());
}

fn reveal(here: &mut Here, squares: impl Iterator<Item = Square>) {
    here.map_out(squares);
    here.cx.tell(Mood::Clue, "The lie of the place comes into your mind.");
    here.cx.log.push_once(Event::Charted);
}

fn find_bands(here: &mut Here, wanted: impl Fn(&Band) -> bool) -> usize {
    let is_found = |(at, band): &(&Square, &Band)| {
        at.range_to(here.place.at) <= DETECTION_RANGE && wanted(band)
    };
    let found: Vec<_> =
        here.site().chart.bands.iter().filter(is_found).map(|(&at, _)| at).collect();
    here.delve.detected.extend(found.iter().copied());
    found.len()
}

fn find_heaps(here: &mut Here, wanted: impl Fn(&Heap) -> bool) -> usize {
    let party = here.place.at;
    here.chart_mut().notice_heaps(|at, heap| at.range_to(party) <= DETECTION_RANGE && wanted(heap))
}

fn find_traps(here: &mut Here, squares: impl Iterator<Item = Square>) -> usize {
    let found: Vec<_> = squares.filter(|&it| here.site().armed_trap(it).is_some()).collect();
    found.iter().for_each(|&square| here.mark_trap(square));
    found.len()
}

/// And stairs.
fn find_doors(here: &mut Here, squares: impl Iterator<Item = Square>) -> usize {
    let mut found = Vec::new();
    for square in squares {
        let borders = Direction::ALL.map(|way| Border::of(square, way));
        for border in borders {
            if here.site().edge(border) == Edge::Secret {
                here.chart_mut().edges.insert(border, Edge::Discovered);
            }
        }
        let has_door = borders.into_iter().any(|it| here.site().edge(it).is_door());
        if has_door || matches!(here.site().role(square), Role::Stairs(_)) {
            found.push(square);
        }
    }
    here.map_out(found.iter().copied());
    found.len()
}
