//! Walking, searching and the clock, indoors and out.

use super::fixture::*;
use crate::game::{Edge, Ending, Game, MINUTES_PER_DAY, Phase, Reply, Time};
use crate::rules::{Direction, Skill, Square};

fn minutes(mut game: Game, action: impl FnOnce(&mut Game) -> Reply) -> u32 {
    let before = game.state().clock.now;
    action(&mut game).unwrap();
    game.state().clock.now.0 - before.0
}

fn gets_through(mut game: Game) -> bool {
    let ahead = game.state().place.ahead();
    game.step().unwrap();
    game.state().place.at == ahead
}

fn wilds() -> Game {
    game(0).on("test-wilds")
}

#[test]
fn a_step_takes_a_minute_searching_ten_and_turning_none() {
    assert_eq!(minutes(game(0), Game::step), 1);
    assert_eq!(minutes(game(0), |game| game.toggle_search().and_then(|()| game.step())), 10);
    assert_eq!(minutes(game(0), Game::look), 10);
    assert_eq!(minutes(wilds(), Game::look), 10);
    assert_eq!(minutes(game(0), |game| game.face(Direction::South)), 0);
}

#[test]
fn doors_arches_and_unseen_secret_doors_let_the_party_through() {
    let edges = [Edge::Door, Edge::Arch, Edge::Secret, Edge::Grate, Edge::Wall];
    assert_eq!(
        edges.map(|edge| gets_through(game(0).before(edge))),
        [true, true, true, false, false]
    );
}

#[test]
fn a_secret_door_looks_like_a_wall_until_it_is_used() {
    let mut game = game(0).before(Edge::Secret);
    let border = game.state().place.border();
    assert_eq!(game.senses().apparent_edge(border), Edge::Wall);
    game.step().unwrap();
    assert_eq!(game.senses().apparent_edge(border), Edge::Discovered);
}

#[test]
fn looking_finds_secret_doors_by_spot_trap() {
    // The 30 on top is ours.
    assert_chance(40 + 30, |seed| {
        let game = game(seed).with_member(thief(), |thief| thief.skills[Skill::SpotTrap] = 40);
        let mut game = game.before(Edge::Secret);
        game.look().unwrap();
        game.site().edge(game.state().place.border()) == Edge::Discovered
    });
}

#[test]
fn the_chart_keeps_each_square_trodden_and_the_notes_written() {
    let mut game = game(0);
    (0..2).for_each(|_| game.step().unwrap());
    assert_eq!(game.chart().visited, [8, 9].map(|y| Square::new(10, y)).into_iter().collect());
    game.write_note(Square::new(1, 1), " Damp ").unwrap();
    assert_eq!(game.chart().notes[&Square::new(1, 1)], "Damp");
    game.write_note(Square::new(1, 1), "").unwrap();
    assert!(game.chart().notes.is_empty());
}

#[test]
fn wandering_restores_magic_and_anti_magic_squares_drain_it() {
    let mut tired = game(0).with_member(mage(), |mage| mage.magic.now = 0);
    for way in Direction::ALL.into_iter().cycle().take(40) {
        tired.face(way).and_then(|()| tired.step()).unwrap();
    }
    // Both rates are ours.
    assert_eq!(tired.member(mage()).magic.now, 2);
    let mut drained = game(0).at(15, 10);
    drained.step().unwrap();
    assert_eq!(drained.member(mage()).magic.missing(), 21);
}

#[test]
fn water_cactus_and_mountains_block_the_way_until_the_party_can_climb() {
    let passable = |game: Game| [2, 4, 6].map(|x| gets_through(game.clone().at(x, 3)));
    assert_eq!(passable(wilds()), [false; 3]);
    let climbers = wilds()
        .with(|state| _ = state.journal.flags.insert(world().campaign.mountaineering.unwrap()));
    assert_eq!(passable(climbers), [true, false, false]);
}

#[test]
fn swamp_is_slower_than_grass() {
    assert!(minutes(wilds().at(8, 3), Game::step) > minutes(wilds(), Game::step));
}

#[test]
fn what_is_hidden_outdoors_takes_one_search_and_no_less() {
    let mut game = wilds();
    game.toggle_search().and_then(|()| game.step()).unwrap();
    assert_eq!(game.party().purse.gold, PURSE);
    game.look().unwrap();
    assert_eq!(game.party().purse.gold, PURSE + 5);
}

#[test]
fn the_game_is_lost_when_the_thousandth_day_ends() {
    let mut game = game(0).with(|state| state.clock.now = Time(1000 * MINUTES_PER_DAY - 2));
    game.step().unwrap();
    assert!(game.is_roaming() && game.state().clock.now.day() == 1000);
    game.step().unwrap();
    assert!(matches!(game.phase(), Phase::Ended(Ending::OutOfTime)));
}
