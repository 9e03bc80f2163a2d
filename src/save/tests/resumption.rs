//! Whatever play leads to can be saved, and goes on from the save as it would have without it.

use std::path::Path;

use strum::VariantArray;

use super::{arbitrary, content, new_game, world};
use crate::game::{Attempt, Game, Halt, Member, Phase, Place, Reaction, Reply, State};
use crate::rules::magic::Source;
use crate::rules::{Direction, PACK_SIZE, Rng, Square};
use crate::save::{SavedGame, decode, encode};

const COMMANDS: usize = 1500;

/// Gives one command of those that the phase takes. It may well be refused.
fn fumble(game: &mut Game, whim: &mut Rng) -> Reply {
    let who = Member::all().nth(whim.below(6)).unwrap();
    match game.phase() {
        Phase::Roaming => match whim.below(12) {
            0..3 => game.face(*whim.pick(Direction::VARIANTS).unwrap()),
            3 => game.look(),
            4 => game.toggle_ready(who, whim.below(PACK_SIZE)),
            5 => game.invoke(who, Source::Item(whim.below(PACK_SIZE)), who.next(), Halt::Standing),
            6 => {
                let spells: Vec<_> = game.rules().spells.iter().map(|(id, _)| id).collect();
                game.invoke(
                    who,
                    Source::Spell(*whim.pick(&spells).unwrap()),
                    who.next(),
                    Halt::Encamped,
                )
            }
            _ => game.step(),
        },
        Phase::Pause => game.read_on(),
        Phase::Choice(choices) => game.choose(whim.below(choices.len())),
        Phase::Question => game.answer("perhaps"),
        Phase::Volunteer => game.volunteer(who),
        Phase::Lock(_) if whim.one_in(4) => game.walk_away(),
        Phase::Lock(_) => game.try_lock(who, Attempt::Force),
        Phase::Trap | Phase::Brink | Phase::Landing(_) => game.press_on(),
        Phase::Encounter(_) => game.react(Reaction::Attack),
        Phase::Battle(battle) if battle.verdict().is_some() => game.leave_battle(),
        Phase::Battle(_) => game.play_turn(),
        Phase::Spoils(_) => game.read_on(),
        Phase::Shop(..) => game.leave_shop(),
        Phase::Ended(_) => Ok(()),
    }
}

/// Plays two games alike, and saves and loads one of them whenever it can. Tells how often.
fn play_twins(state: State, seed: u64) -> usize {
    let resume = |state| Game::resume(world().clone(), state);
    let (mut steady, mut reloaded) = (resume(state.clone()), resume(state));
    let (mut whim, mut reloads) = (Rng::new(seed), 0);
    for _ in 0..COMMANDS {
        assert_eq!(fumble(&mut reloaded, &mut whim.clone()), fumble(&mut steady, &mut whim));
        assert_eq!(format!("{:?}", reloaded.take_events()), format!("{:?}", steady.take_events()));
        if reloaded.is_roaming() && whim.one_in(5) {
            let game = SavedGame { state: reloaded.state().clone(), seconds_played: 0 };
            let loaded = decode(Path::new("twin"), &encode(&game, world()), content()).unwrap();
            (reloaded, reloads) = (resume(loaded.state), reloads + 1);
        }
    }
    assert_eq!(reloaded.state(), steady.state());
    reloads
}

#[test]
fn play_on_every_map_goes_on_the_same_after_a_reload() {
    let play = |(map, _)| {
        let place = Place { map, at: Square::new(10, 10), facing: Direction::North };
        play_twins(State { place, ..new_game(0).state }, map.number().into())
    };
    assert!(world().maps.iter().map(play).sum::<usize>() > 100);
}

#[test]
fn games_at_the_ends_of_their_ranges_can_be_played() {
    assert!((0..20).map(|seed| play_twins(arbitrary::game(seed).state, seed)).sum::<usize>() > 100);
}
