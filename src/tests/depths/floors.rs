//! The generated floors, and that nothing seals a party into one.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::fixture::*;
use super::play::*;
use crate::game::{Border, Edge, Game, Halt, Role, Slope};
use crate::rules::magic::{Effect, Learnt, Shaping, Source, WorldEffect};
use crate::rules::{Attribute, Direction, ItemTraits, Office, Pool, Square};

const SEEDS: u64 = 40;

/// Takes the stairs down from the town to a floor, with the bell in hand.
pub fn descended(seed: u64, depth: u8) -> Game {
    (0..depth).fold(new_game(seed).holding(item("bell")), |game, _| game.taking(Slope::Down))
}

/// Games that have been to every floor, and have touched nothing.
pub fn dungeons() -> &'static [Game] {
    static ALL: LazyLock<Vec<Game>> =
        LazyLock::new(|| (0..SEEDS).map(|seed| descended(seed, world().bottom())).collect());
    &ALL
}

/// Each game as it would stand on the way up from each of its floors.
pub fn floors() -> impl Iterator<Item = Game> {
    dungeons().iter().flat_map(|game| {
        let on = |map| game.clone().with(|state| state.place.map = map);
        world().floors.iter().map(move |it| on(it.map).standing_on(Role::Stairs(Slope::Up)))
    })
}

fn open_squares(game: &Game) -> BTreeSet<Square> {
    Square::board(game.map().size()).filter(|&square| !game.site().is_rock(square)).collect()
}

/// The squares that the party can come to, by the edges and squares that `allows` accepts.
fn reach(game: &Game, allows: impl Fn(Edge, Role) -> bool) -> BTreeSet<Square> {
    let mut frontier = vec![game.state().place.at];
    let mut reached = BTreeSet::from_iter(frontier.clone());
    while let Some(square) = frontier.pop() {
        for way in Direction::ALL {
            let (edge, next) = (game.site().edge(Border::of(square, way)), square.step(way));
            let is_way =
                (edge.is_passable() || edge.is_locked()) && allows(edge, game.site().role(next));
            frontier.extend((is_way && reached.insert(next)).then_some(next));
        }
    }
    reached
}

fn exits(game: &Game) -> Vec<(Square, Role)> {
    let roles = game.chart().fixtures.keys().map(|&square| (square, game.site().role(square)));
    roles.filter(|(_, role)| role.is_exit()).collect()
}

fn amulets(game: &Game) -> Vec<Square> {
    let items =
        game.chart().heaps.iter().flat_map(|(&at, heap)| heap.items.iter().map(move |it| (at, it)));
    items.filter(|(_, it)| it.is(rules(), ItemTraits::OFFERING)).map(|(at, _)| at).collect()
}

fn name(game: &Game) -> String {
    format!("floor {} of seed {}", game.map().depth, game.state().delve.seed)
}

#[test]
fn every_floor_is_connected_and_its_dry_squares_without_wading() {
    for game in floors() {
        let mut squares = open_squares(&game);
        assert!(squares.len() > 60, "{} is cramped", name(&game));
        assert_eq!(reach(&game, |_, _| true), squares, "{}", name(&game));
        squares.retain(|&square| !game.site().role(square).is_liquid());
        assert_eq!(reach(&game, |_, role| !role.is_liquid()), squares, "{}", name(&game));
    }
}

#[test]
fn every_floor_has_its_stairs_and_the_portal_and_the_amulet_are_where_they_belong() {
    for game in floors() {
        let count = |role| exits(&game).iter().filter(|(_, it)| *it == role).count();
        let found = [Role::Stairs(Slope::Up), Role::Stairs(Slope::Down), Role::Portal].map(count);
        let depth = game.map().depth;
        assert_eq!(
            found,
            [1, usize::from(depth < 50), usize::from([4, 8, 12, 25, 44].contains(&depth))],
            "{}",
            name(&game)
        );
        assert_eq!(amulets(&game).len(), usize::from(depth == 50), "{}", name(&game));

        let plain = reach(&game, |edge, role| edge != Edge::Secret && !role.is_liquid());
        let mut needed = exits(&game)
            .into_iter()
            .filter(|&(_, role)| role != Role::Shaft)
            .map(|(at, _)| at)
            .chain(amulets(&game));
        assert!(needed.all(|at| plain.contains(&at)), "{} hides the way", name(&game));
        let keeper = |at| game.chart().bands[at].office(rules());
        assert!(amulets(&game).iter().all(|at| keeper(at) == Some(Office::Priest)));
    }
}

#[test]
fn floors_change_their_looks_and_grow_harder_with_depth() {
    let mut levels = [0; 10];
    for game in floors() {
        let natives = game.chart().bands.values().filter(|it| it.office(rules()).is_none());
        let strongest = natives.map(|it| it.chief(rules()).unwrap().level).max().unwrap_or(0);
        levels[usize::from(game.map().depth - 1) / 5] += u32::from(strongest);
    }
    assert!(levels.is_sorted_by(|above, below| above < below), "{levels:?}");
    let styles: BTreeSet<_> =
        world().floors.iter().map(|it| world().maps[it.map].style.0).collect();
    assert_eq!(styles.len(), 10);
}

#[test]
fn no_artifact_is_made_twice() {
    for game in dungeons() {
        let heaps = game
            .state()
            .atlas
            .iter()
            .map(|(_, chart)| chart)
            .flat_map(|chart| chart.heaps.values());
        let items =
            heaps.flat_map(|heap| &heap.items).filter(|it| it.is(rules(), ItemTraits::ARTIFACT));
        assert_eq!(items.count(), game.state().delve.artifacts.len());
    }
}

#[test]
fn the_same_seed_gives_the_same_floors_whatever_is_rolled_on_the_way() {
    let floor = |game: Game| {
        let chart = game.taking(Slope::Down).taking(Slope::Down).chart().clone();
        (chart.edges, chart.fixtures, chart.heaps, chart.bands)
    };
    assert!(floor(new_game(5)) == floor(new_game(5).seeded(99).waiting(20)));
    assert!(floor(new_game(5)).0 != floor(new_game(6)).0);
}

#[test]
fn a_floor_stays_as_it_was_left() {
    let mut game = descended(3, 2).holding(item("ruby"));
    game.drop_item(lead(), game.newest()).unwrap();
    let game = game.using(item("staff-earthquakes"));
    let before = game.chart().clone();
    let back = game.taking(Slope::Up).taking(Slope::Down);
    assert_eq!(back.site().underfoot(), [item("ruby")]);
    assert!((&back.chart().edges, &back.chart().fixtures) == (&before.edges, &before.fixtures));
    assert_eq!(back.chart().visited, before.visited);
}

#[test]
fn no_earthquake_destruction_or_digging_seals_a_floor_or_removes_what_is_needed() {
    let is_destruction =
        |effect: &Effect| *effect == Effect::World(WorldEffect::Shape(Shaping::Destruction));
    let mut spells = rules().book_spells.iter();
    let (spell, text) = spells.find(|(_, it)| it.power.has_effect(is_destruction)).unwrap();
    let book = rules().items.names.key(text.book);
    let mut wrecker =
        hardy(equipped(hero("wizard", 30), &["staff-earthquakes", "pick-axe", "lamp", book]));
    wrecker.attributes[Attribute::Intelligence] = 40;
    wrecker.magic = Pool::full(400);
    let learnt = Learnt { spell, is_forgotten: false, is_proven: true };
    wrecker.spellbook.add(learnt);

    for game in floors().filter(|it| it.map().depth % 25 == 0).take(6) {
        let (ways, amulet, edges) = (exits(&game), amulets(&game), game.chart().edges.clone());
        let mut game = game.with_chart(|chart| chart.bands.clear());
        for source in [Source::Item(0), Source::Book(spell), Source::Item(1)].repeat(5) {
            let squares = Vec::from_iter(open_squares(&game));
            game = game.with(|state| {
                state.place.at = *state.rng.pick(&squares).unwrap();
                state.place.facing = state.place.facing.right();
                (state.party.members[0], state.march.calm) = (wrecker.clone(), u8::MAX);
            });
            game.invoke(lead(), source, lead(), Halt::Standing).unwrap();
            assert_eq!(reach(&game, |_, _| true), open_squares(&game), "{}", name(&game));
        }
        assert_eq!((exits(&game), amulets(&game)), (ways, amulet));
        assert_ne!(game.chart().edges, edges);
    }
}

#[test]
fn a_pool_that_is_walled_off_counts_as_cut_off() {
    let pool = [MIDDLE, AHEAD];
    let game = room(plain()).with_fixture(MIDDLE, "water").with_fixture(AHEAD, "water");
    assert!(game.chart().is_connected(world()));
    let sides = pool.into_iter().flat_map(|at| Direction::ALL.map(|way| (at, way)));
    let rim = sides.filter(|&(at, way)| !pool.contains(&at.step(way)));
    let walled =
        game.with_chart(|it| rim.for_each(|(at, way)| _ = it.edges.remove(&Border::of(at, way))));
    assert!(!walled.chart().is_connected(world()));
}
