//! Keys, clicks and the wheel, as a recording shows them to have arrived.

use super::desktop::{Desktop, eventually};

/// The lines recorded so far, on one line. The recorder holds the last gesture back, so two clicks
/// on nothing mark the end.
fn recorded(desktop: &Desktop) -> String {
    const END: &str = "click 1 1\n";
    desktop.xdotool("mousemove 1 1 click --repeat 2 1");
    eventually("the recording catches up", || desktop.read("stdout").contains(END));
    let recording = desktop.read("stdout");
    let gestures = recording.split_once("seed 0\n").unwrap().1.split(END).next().unwrap();
    gestures.split_whitespace().filter(|&word| word != "key").collect::<Vec<_>>().join(" ")
}

/// What is recorded of xdotool's commands, from the title on.
fn arrivals(layout: &str, commands: &str) -> String {
    let desktop = Desktop::new();
    desktop.run("setxkbmap", layout);
    let (_game, window) = desktop.launch("--mute --scale 1 --record -");
    desktop.place(&window, (640, 480));
    desktop.xdotool(commands);
    recorded(&desktop)
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn no_click_is_lost_however_short() {
    let clicks: String = (10..30).map(|x| format!("mousemove {x} 2 click --delay 0 1 ")).collect();
    let expected: Vec<_> = (10..30).map(|x| format!("click {x} 2")).collect();
    assert_eq!(arrivals("us", &clicks), expected.join(" "));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn no_notch_of_the_wheel_is_lost() {
    let turns = "mousemove 5 5 click --repeat 20 --delay 0 5 click --repeat 2 --delay 0 4 click 3";
    assert_eq!(arrivals("us", turns), "Down ".repeat(20) + "Up Up Esc");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_keypad_pages_with_num_lock_off_and_types_with_it_on() {
    let keys = "key 79 87 81 89 Num_Lock 79 87 81 89";
    assert_eq!(arrivals("us", keys), "Home End PageUp PageDown 7 1 9 3");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_french_digit_row_needs_no_shift() {
    assert_eq!(arrivals("fr", "key 10 11 12 13 14 15 16 17 18 19"), "1 2 3 4 5 6 7 8 9 0");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_russian_keys_marked_with_angles_take_the_stairs() {
    let climb = |keys: &str| {
        let script = format!("key {keys}\nstate");
        let arguments = ["run", "-", "--load", "tests/formats/v1-depths.sav"];
        crate::stdout(&crate::freedom(&arguments, &script))
    };
    assert!(climb("<").contains(r#""depth":26"#) && climb("< >").contains(r#""depth":27"#));
    for (keys, latin) in [("key 59", "<"), ("key shift+59 shift+60", "< >")] {
        assert_eq!(climb(&arrivals("ru", keys)), climb(latin));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn backspace_repeats_while_it_is_held() {
    let desktop = Desktop::still();
    let (_game, window) = desktop.launch("--mute");
    desktop.place(&window, (640, 480));
    let mut machine = crate::played(&Default::default(), "key Enter q Esc u;type abcdef");
    desktop.xdotool("key Return q Escape u a b c d e f");
    desktop.expect(machine.frame(), (640, 480), 1);
    crate::play(&mut machine, &"key Backspace;".repeat(6));
    desktop.xdotool("keydown BackSpace");
    desktop.expect(machine.frame(), (640, 480), 1);
}
