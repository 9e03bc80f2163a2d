//! Arenas on the screen, in saves, and from the main menu.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::machine::{Machine, Setup};
use crate::rules::combat::ai::StandingOrders;
use crate::screens::ScreenName;
use crate::tests::fixture::keys::play;

fn entered(variant: &Variant, setup: Setup) -> Machine {
    let mut machine = Machine::new(&Setup { roms: Some(variant.path().into()), ..setup }).unwrap();
    let game = game_in(&machine.session().content.world, 0);
    crate::tests::views::load(&mut machine, &game);
    play(&mut machine, "key u;type begin;key Enter");
    machine
}

#[test]
fn the_goal_and_the_warning_are_on_the_screen() {
    let lines = "goal heed say Mind the roof\nevery 1\nwarn test-rockfall members 6 0\nend";
    let mut machine = entered(&variant(&format!("{BARE}{lines}")), Setup::default());
    play(&mut machine, "expect Mind the roof;expect Move! Rockfall;key g;expect A test.");
}

#[test]
fn a_save_in_an_arena_goes_on_as_the_game_would_have() {
    let lines = "when round 2\nset late\nwarn test-rockfall members 2 1\nend\n\
        every 1 while switch late\nfoe test-giant 15,3\nend";
    let mut machine = entered(&variant(&format!("{BARE}{lines}")), Setup::default());
    let turns = "key e e e e e e e e e e e e e e e";
    play(&mut machine, &format!("key e e e e e e e e F5;{turns}"));
    let hash = machine.hash();
    play(&mut machine, &format!("key F9 y;{turns}"));
    assert_eq!(machine.hash(), hash);
}

#[test]
fn an_arena_that_has_been_won_can_be_fought_again_and_leaves_no_mark() {
    let (variant, folder) =
        (variant("party north 10,15\nfoe test-frail 10,12"), TempDir::new().unwrap());
    let setup =
        Setup { data_dir: Some(folder.path().into()), roms: Some(variant.path().into()), seed: 0 };
    let sitting = |script| {
        let mut machine = Machine::new(&setup).unwrap();
        play(&mut machine, script);
        machine
    };
    assert!(!sitting("key Enter").text().contains("Battles Won"));
    play(&mut entered(&variant, setup.clone()), "key q;expect The field is yours");

    let files = || {
        Vec::from_iter(
            fs::read_dir(folder.path()).unwrap().map(|it| fs::read(it.unwrap().path()).ok()),
        )
    };
    let before = files();
    let mut machine = sitting("key Enter b;expect The Pit;key Enter F5;expect only for practice");
    play(&mut machine, "key q;expect Won, in round");
    assert_eq!(machine.screen(), ScreenName::Trials);
    play(&mut machine, "key Enter Esc y");
    assert_eq!(files(), before);
}

#[test]
fn gentle_is_chosen_in_the_options_and_kept_with_the_game() {
    let mut machine = Machine::new(&Setup::default()).unwrap();
    play(&mut machine, "start search;key F3 End Enter Esc F5 F3 End Enter;expect Standard");
    play(&mut machine, "key Esc F9 y F3;expect Gentle");
}

#[test]
fn the_key_that_attacks_does_not_walk_into_a_warning() {
    let lines = "party north 10,15\nfoe test-dummy 10,11\nwhen start\nwarn test-rockfall at 8,10-12,12\nend";
    let mut machine = entered(&variant(lines), Setup::default());
    play(&mut machine, "key a;expect That would end in Rockfall");
}

#[test]
fn members_who_are_left_to_quick_step_out_of_a_warning() {
    let hurt = |is_quick| {
        let mut game = staged("when round 2\nwarn test-rockfall members 6 0\nend");
        let orders = StandingOrders { is_quick, spares_magic: true };
        play_until(&mut game, 4, Tactics::Quick(orders));
        wounds(&game).into_iter().filter(|&it| it > 0).count()
    };
    assert_eq!([false, true].map(hurt), [6, 0]);
}
