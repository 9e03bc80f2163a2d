//! However the program is ended, the game and its recording are kept.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use freedom::{Machine, Setup};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use super::desktop::{Desktop, Running, eventually};
use crate::{complaint, play, played};

/// A new game, and a turn to the east, as xdotool and a script spell them.
const KEYS: &str = "Return q Escape m Right";
const SCRIPT: &str = "key Enter q Esc m Right";

/// Starts the game, and waits until it has taken the keys.
fn launch_and_play(desktop: &Desktop) -> Running {
    let (game, _) = desktop.launch("--mute --record keys.txt");
    desktop.xdotool(&format!("key {KEYS}"));
    eventually("the last key is recorded", || desktop.read("keys.txt").contains("m Right"));
    game
}

fn send(desktop: &Desktop, signal: i32, game: &Running) {
    // The shell's own, since `kill` need not be installed.
    let mut shell = desktop.command("sh", "-c");
    assert!(shell.arg(format!("kill -{signal} {}", game.0.id())).status().unwrap().success());
}

fn ending_of(mut game: Running) -> ExitStatus {
    eventually("the game ends", || game.0.try_wait().unwrap().is_some());
    game.0.wait().unwrap()
}

fn at_main_menu(desktop: &Desktop) -> Machine {
    let mut setup = Setup::default();
    setup.data_dir = Some(desktop.path("data"));
    played(&setup, "key Enter")
}

fn continued(desktop: &Desktop) -> Option<u32> {
    let mut machine = at_main_menu(desktop);
    play(&mut machine, "key c");
    machine.hash()
}

fn hash_after(script: &str) -> Option<u32> {
    played(&Setup::default(), script).hash()
}

#[track_caller]
fn assert_nothing_is_lost(desktop: &Desktop) {
    let recording = desktop.read("keys.txt");
    assert_eq!([continued(desktop), hash_after(&recording)], [hash_after(SCRIPT); 2]);
}

/// Only an orderly end leaves a hash.
fn has_ended_in_order(desktop: &Desktop) -> bool {
    desktop.read("keys.txt").contains("\nhash ")
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_saves_the_game_and_then_ends_it() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let desktop = Desktop::new();
        let game = launch_and_play(&desktop);
        send(&desktop, signal, &game);
        assert_eq!(ending_of(game).signal(), Some(signal));
        assert!(has_ended_in_order(&desktop));
        assert_nothing_is_lost(&desktop);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_hangup_is_ignored_under_nohup() {
    let desktop = Desktop::new();
    let mut nohup = desktop.command("nohup", "");
    nohup.arg(env!("CARGO_BIN_EXE_freedom")).stdout(std::process::Stdio::null());
    let (game, _) = desktop.start(nohup.args(["--data-dir", "data", "--mute"]));
    send(&desktop, SIGHUP, &game);
    send(&desktop, SIGTERM, &game);
    assert_eq!(ending_of(game).signal(), Some(SIGTERM));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_kill_that_cannot_be_caught_leaves_the_resume_point_and_every_key() {
    let desktop = Desktop::new();
    let game = launch_and_play(&desktop);
    let expected = hash_after(SCRIPT);
    eventually("the resume point is written", || continued(&desktop) == expected);
    send(&desktop, SIGKILL, &game);
    assert_eq!(ending_of(game).signal(), Some(SIGKILL));
    assert_nothing_is_lost(&desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_display_that_goes_away_as_on_logging_out_loses_nothing() {
    let mut desktop = Desktop::new();
    let game = launch_and_play(&desktop);
    // In the middle of a frame, it is Xlib that notices, and that leaves no time to save.
    let expected = hash_after(SCRIPT);
    eventually("the resume point is written", || continued(&desktop) == expected);
    desktop.stop_server();
    ending_of(game);
    assert_nothing_is_lost(&desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_life_is_refused_to_a_second_window_until_the_first_is_killed() {
    let desktop = Desktop::new();
    let (first, _) = desktop.launch("--mute");
    desktop.xdotool("key Return t d q Escape");
    eventually("the new game is written", || desktop.path("data/life1.sav").exists());
    let refusal = complaint(&desktop.game("--mute --load life1").output().unwrap());
    assert!(refusal.contains("life1.sav: this game of permanent death is open"), "{refusal}");
    assert_eq!(continued(&desktop), None);

    send(&desktop, SIGKILL, &first);
    ending_of(first);
    assert_eq!(continued(&desktop), hash_after("key Enter t d q Esc"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_mistake_in_the_options_costs_only_its_line() {
    let (desktop, options) = (Desktop::new(), "music loud\nbind d Right\n");
    fs::create_dir(desktop.path("data")).unwrap();
    fs::write(desktop.path("data/options.txt"), options).unwrap();
    let (game, _) = desktop.launch("--mute --narrate --record keys.txt");
    eventually("it is shown", || desktop.read("stdout").contains("options.txt:1: ignored"));
    desktop.xdotool("key Return q Escape m d");
    eventually("the good line holds", || desktop.read("keys.txt").contains("m Right"));
    send(&desktop, SIGTERM, &game);
    ending_of(game);
    assert_eq!(desktop.read("data/options.txt"), options);
}
