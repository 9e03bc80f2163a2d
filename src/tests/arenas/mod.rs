//! Set pieces: the language that they are written in, and those that the games come with.

mod built_in;
mod cues;
mod keys;
mod reading;

use super::fixture::*;
use crate::game::{Game, Phase};
use crate::rules::Square;
use crate::rules::combat::ai::Tactics;
use crate::rules::combat::{Battle, FighterId, Order, Report};

const FIRST_FOE: FighterId = FighterId(6);
/// Its foe is walled in at 1,1, so that only the arena's own doings reach the party.
const BARE: &str = "party north 10,15\nground wall 0,0-2,0 0,1 2,1 0,2-2,2\nfoe test-dummy 1,1\n";

/// An open field with these lines under its grid, which uttering `begin` leads to.
pub(super) fn variant(lines: &str) -> Variant {
    let variant = Variant::new();
    let head = "arena 900 pit\nname The Pit\nabout A test.\non test-hall\nstyle crypt\ngrid\n";
    let grid = format!("{}\n", ".".repeat(21)).repeat(21);
    variant.write("arenas/pit.txt", &format!("{head}{grid}{lines}"));
    variant.furnish("event 1 at . on utter begin\nfight in pit\nend");
    variant
}

fn begun(mut game: Game) -> Game {
    game.utter(thief(), "begin").unwrap();
    game
}

fn staged(lines: &str) -> Game {
    begun(game_in(&variant(&format!("{BARE}{lines}")).load(), 0))
}

fn battle(game: &Game) -> &Battle {
    game.battle().unwrap()
}

fn changed(game: Game, change: impl FnOnce(&mut Battle)) -> Game {
    game.with(|state| {
        let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
        change(&mut fight.battle);
    })
}

/// Everyone does nothing until a round has begun.
fn wait_for(game: &mut Game, round: u32) {
    while battle(game).round() < round && battle(game).verdict().is_none() {
        game.command(Order::EndTurn).unwrap();
    }
}

fn play_until(game: &mut Game, round: u32, tactics: Tactics) {
    while battle(game).round() < round && battle(game).verdict().is_none() {
        game.play_turn_by(tactics).unwrap();
    }
}

fn wounds(game: &Game) -> Vec<i32> {
    battle(game).roster.fighters[..6].iter().map(|it| it.creature.health.missing()).collect()
}

fn told(game: &mut Game) -> Vec<String> {
    let words = |report| if let Report::Told(words) = report { Some(words) } else { None };
    game.take_reports().into_iter().filter_map(words).collect()
}

fn at(x: i16, y: i16) -> Square {
    Square::new(x, y)
}
