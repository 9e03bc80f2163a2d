//! Full screen, and windows smaller than the frame.

use freedom::Setup;

use super::desktop::{Desktop, SCREEN, eventually};
use crate::played;

const TWO_MONITORS: [&str; 2] = [
    "--setmonitor left 700/200x1050/300+0+0 screen",
    "--setmonitor right 700/200x600/170+700+0 none",
];

fn await_geometry(desktop: &Desktop, window: &str, parts: &[&str]) {
    eventually(&format!("the window is {parts:?}"), || {
        let geometry = desktop.xdotool(&format!("getwindowgeometry {window}"));
        parts.iter().all(|part| geometry.contains(part))
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn full_screen_has_no_frame_and_is_remembered() {
    let desktop = Desktop::still();
    let _manager = desktop.start_window_manager();
    let (game, window) = desktop.launch("--mute --scale 1");
    desktop.xdotool("key Return q Escape F11");
    await_geometry(&desktop, &window, &["1400x1050"]);
    desktop.xdotool("mousemove 1399 1049 key e");
    desktop.expect(played(&Setup::default(), "key Enter q Esc e").frame(), SCREEN, 2);

    eventually("it is kept", || desktop.read("data/options.txt").contains("fill-screen on"));
    drop(game);
    eventually("the window closes", || {
        !desktop.command("xdotool", "search --name ^Freedom$").output().unwrap().status.success()
    });
    let (_game, window) = desktop.launch("--mute");
    await_geometry(&desktop, &window, &["1400x1050"]);
    desktop.xdotool("key alt+Return");
    await_geometry(&desktop, &window, &["1280x960"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xrandr and openbox"]
fn full_screen_fills_the_monitor_that_the_window_is_on() {
    for has_manager in [true, false] {
        let desktop = Desktop::new();
        TWO_MONITORS.iter().for_each(|monitor| desktop.run("xrandr", monitor));
        let _manager = has_manager.then(|| desktop.start_window_manager());
        let (_game, window) = desktop.launch("--mute");
        for (x, monitor) in [(730, [" 700,0 ", "700x600"]), (30, [" 0,0 ", "700x1050"])] {
            desktop.xdotool(&format!("windowmove --sync {window} {x} 40 key alt+Return"));
            await_geometry(&desktop, &window, &monitor);
            desktop.xdotool("key F11");
            await_geometry(&desktop, &window, &["640x480"]);
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_small_window_shows_the_whole_frame() {
    let desktop = Desktop::still();
    let (_game, window) = desktop.launch("--mute");
    desktop.place(&window, (320, 240));
    desktop.xdotool("key Return q Escape e");
    let mut frame = vec![0; 640 * 480];
    played(&Setup::default(), "key Enter q Esc e").frame().write_pixels(&mut frame);
    let green = |pixel: u32| pixel >> 8 & 0xFF;
    let average = |x: usize, y: usize| {
        [0, 1, 640, 641].map(|step| green(frame[2 * (y * 640 + x) + step])).iter().sum::<u32>() / 4
    };
    eventually("each pixel is the average of four", || {
        let pixels = desktop.pixels();
        (0..240).all(|y| (0..320).all(|x| green(pixels[y * SCREEN.0 + x]) == average(x, y)))
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_of_an_odd_size_is_kept_up_to_date_and_mended_when_it_is_uncovered() {
    let (desktop, size) = (Desktop::still(), (701, 533));
    let (_game, window) = desktop.launch("--mute --scale 1");
    desktop.place(&window, size);
    desktop.xdotool("key Return q Escape e");
    let mut machine = played(&Setup::default(), "key Enter q Esc e");
    desktop.expect(machine.frame(), size, 1);
    desktop.xdotool(&format!("windowmove --sync {window} 1300 0 windowmove --sync {window} 0 0"));
    desktop.expect(machine.frame(), size, 1);
}
