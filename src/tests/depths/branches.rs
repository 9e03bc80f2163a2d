//! The Mines, Delphi, Sokoban and the Castle.

use super::fixture::*;
use super::floors::dungeons;
use super::play::*;
use super::quest::{invincible, played_out};
use crate::game::{Border, Game, Phase, Role, Slope};
use crate::rules::combat::plot::Squares;
use crate::rules::{Direction, Square};

/// Six champions who have just gone through the portal of a generated floor.
fn off_floor(depth: u8) -> Game {
    let mut game =
        invincible(dungeons()[0].clone().with_member(lead(), |it| *it = champion("valkyrie")));
    game.go_to_depth(depth, Some(Role::Portal));
    game.take_exit().unwrap();
    played_out(game)
}

fn key(game: &Game) -> &'static str {
    world().maps.names.key(game.state().place.map)
}

fn stepping_to(game: Game, way: Direction) -> Game {
    game.with(|state| (state.place.facing, state.march.calm) = (way, u8::MAX)).stepping()
}

/// Comes onto a square from beside it, and reads as far as the first question.
fn arriving(game: Game, x: i16, y: i16) -> Game {
    let at = Square::new(x, y);
    let is_way = |way: &Direction| {
        game.site().edge(Border::of(at, *way)).is_passable()
            && game.site().fixture(at.step(*way)).is_none()
    };
    let side = Direction::ALL.into_iter().rev().find(is_way).unwrap();
    reading(stepping_to(game.at(at.step(side).x, at.step(side).y), side.reversed()))
}

fn reading(mut game: Game) -> Game {
    while *game.phase() == Phase::Pause {
        game.read_on().unwrap();
    }
    game
}

fn choosing(mut game: Game, option: usize) -> Game {
    game.choose(option).unwrap();
    reading(game)
}

#[test]
fn each_branch_lies_off_its_floor_and_leads_back_to_it() {
    for (depth, first) in [(4, "mines-caves"), (8, "delphi"), (12, "sokoban-1"), (44, "castle")] {
        let mut game = off_floor(depth);
        assert_eq!(key(&game), first);
        game.take_exit().unwrap();
        assert_eq!((game.map().depth, game.site().role_underfoot()), (depth, Role::Portal));
    }
}

#[test]
fn the_mines_end_in_a_luckstone() {
    let game = played_out(played_out(off_floor(4).taking(Slope::Down)).taking(Slope::Down));
    assert_eq!(key(&game), "mines-end");
    assert!(played_out(choosing(arriving(game, 7, 1), 1)).party().has_item(item("luckstone").kind));
}

#[test]
fn the_oracle_s_first_major_consultation_gives_experience() {
    let game = off_floor(8).with(|state| state.party.purse.gold = 1000);
    let before = game.lead().experience;
    let game = choosing(choosing(arriving(game, 9, 8), 1), 0);
    assert!(game.party().purse.gold == 700 && game.lead().experience > before);
}

#[test]
fn sokoban_can_be_solved_by_walking_and_gives_one_of_two_prizes() {
    let mut game = off_floor(12);
    let solutions = include_str!("../../../tests/fixtures/sokoban.txt")
        .lines()
        .filter(|it| !it.starts_with('#'));
    for (map, steps) in solutions.filter_map(|line| line.split_once(' ')) {
        if key(&game) != map {
            game.take_exit().unwrap();
            game = played_out(game);
        }
        assert_eq!(key(&game), map);
        for step in steps.chars() {
            game = played_out(stepping_to(game, Direction::ALL["nesw".find(step).unwrap()]));
        }
        assert!(game.site().role_underfoot().is_exit(), "{map}");
    }
    let game = played_out(choosing(arriving(game, 14, 4), 0));
    let game = played_out(arriving(game, 18, 4));
    assert_eq!(
        ["bag-of-holding", "amulet-reflection"].map(|it| game.party().has_item(item(it).kind)),
        [true, false]
    );
}

#[test]
fn the_tune_lowers_the_castle_s_drawbridge_and_a_tower_has_the_wand() {
    let moat = |game: &Game| game.site().squares_with(Role::Water).count();
    let mut game = choosing(arriving(off_floor(44), 9, 13), 0);
    let before = moat(&game);
    game.answer("caged").unwrap();
    let game = played_out(game);
    assert!(moat(&game) < before);

    let game = arriving(played_out(arriving(game, 15, 3)), 16, 2);
    assert!(played_out(game).party().has_item(item("wand-wishing").kind));
}

#[test]
fn the_plan_of_sokoban_leaves_out_its_rock() {
    let game = Game::visiting(world().clone(), id_of(&world().maps, "sokoban-1"), 0);
    let plan = Squares::from_iter(game.map().hollows());
    assert!(plan.contains(&Square::new(15, 9)) && !plan.contains(&Square::new(6, 8)));
}
