//! The real window, under a virtual X server.

mod desktop;
mod endings;
mod input;
mod shape;
mod sound;

use std::fs::{self, File};

use desktop::{Desktop, Running, eventually};
use freedom::{Machine, Setup};

use crate::{freedom, play, played, state, stdout};

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_go_in_and_the_headless_frame_comes_out() {
    let desktop = Desktop::still();
    let (_game, window) = desktop.launch("--mute");
    assert!(desktop.xdotool(&format!("getwindowgeometry {window}")).contains("1280x960"));
    desktop.place(&window, (1280, 960));
    desktop.xdotool("key --delay 0 Return q Escape m Right Right u a a a b");
    let mut machine = played(&Setup::default(), "key Enter q Esc m Right Right u;type aaab");
    desktop.expect(machine.frame(), (1280, 960), 2);

    // The French key for 2 has no name in minifb, and neither has any Russian letter.
    desktop.run("setxkbmap", "fr");
    desktop.xdotool("key 11");
    play(&mut machine, "type é");
    desktop.expect(machine.frame(), (1280, 960), 2);
    desktop.run("setxkbmap", "ru");
    desktop.xdotool("key Escape 26");
    play(&mut machine, "key Esc e");
    desktop.place(&window, (900, 700));
    desktop.expect(machine.frame(), (900, 700), 1);

    desktop.xdotool(&format!("windowunmap --sync {window} windowmap --sync {window}"));
    desktop.place(&window, (900, 700));
    desktop.expect(machine.frame(), (900, 700), 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn closing_the_window_autosaves_and_the_recording_replays() {
    let desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    fs::create_dir(desktop.path("data")).unwrap();
    fs::write(desktop.path("data/options.txt"), "bind d Right\n").unwrap();
    let (mut game, _) = desktop.launch("--record keys.txt");
    desktop.xdotool("key Return q Escape m d F12");
    eventually("a screenshot is written", || desktop.path("data/shot0001.png").exists());
    desktop.xdotool("key alt+F4");
    eventually("the game ends", || {
        game.0.try_wait().unwrap().is_some_and(|status| status.success())
    });

    let mut setup = Setup::default();
    setup.data_dir = Some(desktop.path("data"));
    let resumed: Machine = played(&setup, "key Enter c");
    assert_eq!(state(&resumed)["facing"], "east");
    let recording = fs::read_to_string(desktop.path("keys.txt")).unwrap();
    assert!(
        recording.contains("m Right")
            && recording.contains(state(&resumed)["hash"].as_str().unwrap()),
        "{recording}"
    );
    stdout(&freedom(&["run", "-"], &recording));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_opens_with_the_first_warning() {
    let desktop = Desktop::new();
    let path = |name| desktop.path(name);
    fs::create_dir(path("data")).unwrap();
    fs::write(path("data/options.txt"), b"# Zo\xeb's\n").unwrap();
    let mut game =
        desktop.command(env!("CARGO_BIN_EXE_freedom"), "--data-dir data --mute --narrate");
    game.stdout(File::create(path("screen")).unwrap())
        .stderr(File::create(path("stderr")).unwrap());
    let _game = Running(game.spawn().unwrap());
    let says = |name, text| fs::read_to_string(path(name)).unwrap().contains(text);
    eventually("the screen shows it", || says("screen", "options.txt:1: some bytes are not UTF-8"));
    assert!(says("stderr", "data/options.txt:1: warning: some bytes are not UTF-8"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_that_fails_leaves_the_autosave_and_the_recording() {
    let desktop = Desktop::new();
    let path = |name| desktop.path(name);
    let (mut game, _) = desktop.launch("--mute --record keys.txt");
    // A change of scale needs a new window, which the server refuses without the cookie.
    fs::remove_file(path("client.auth")).unwrap();
    let mut keys =
        desktop.command("xdotool", "key Return q Escape m Right F3 Down Down Down Right Escape");
    stdout(&keys.env("XAUTHORITY", path("server.auth")).output().unwrap());
    eventually("the game ends", || game.0.try_wait().unwrap().is_some());
    assert_eq!(game.0.wait().unwrap().code(), Some(1));

    let mut setup = Setup::default();
    setup.data_dir = Some(path("data"));
    let resumed = state(&played(&setup, "key Enter c"));
    assert_eq!(resumed["facing"], "east");
    let recording = fs::read_to_string(path("keys.txt")).unwrap();
    assert!(recording.contains(resumed["hash"].as_str().unwrap()), "{recording}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_input_method_that_is_not_running_does_not_stop_the_game() {
    for method in ["@im=ibus", "@im=fcitx"] {
        let desktop = Desktop::new();
        let _game = desktop.start(desktop.game("--mute --narrate").env("XMODIFIERS", method));
        desktop.xdotool("key Return q Escape");
        eventually("the keys arrive", || desktop.read("stdout").contains("Brannoc"));
    }
}
