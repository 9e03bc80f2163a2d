//! The real window, under a virtual X server.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use freedom::{Frame, Machine, Setup};
use tempfile::TempDir;

use crate::{freedom, play, played, state, stdout};

const SCREEN: (usize, usize) = (1400, 1050);

/// A process that is stopped when the test ends, however it does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    folder: TempDir,
    _server: Running,
}

/// Waits for another process, and gives up after half a minute.
fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let happened = (0..300).any(|_| {
        sleep(Duration::from_millis(100));
        is_so()
    });
    assert!(happened, "never happened: {what}");
}

/// An X authority file with one cookie, for any display.
const AUTHORITY: &[u8] = b"\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10sixteen letters.";

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in ["server.auth", "client.auth"] {
            fs::write(folder.path().join(name), AUTHORITY).unwrap();
        }
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{}x{}x24", SCREEN.0, SCREEN.1));
        let mut server = Running(
            command
                .arg("-auth")
                .arg(folder.path().join("server.auth"))
                .arg("-fbdir")
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), folder, _server: server }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' ').filter(|word| !word.is_empty()))
            .current_dir(self.folder.path());
        command
            .env("DISPLAY", &self.display)
            .env("XAUTHORITY", self.folder.path().join("client.auth"))
            .env_remove("WAYLAND_DISPLAY")
            .env("LC_ALL", "C.UTF-8");
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        stdout(&self.command("xdotool", arguments).output().unwrap()).trim().into()
    }

    /// Starts the game with no sound device, and gives its window the focus.
    fn launch(&self, arguments: &str) -> (Running, String) {
        let mut command = self.command(
            env!("CARGO_BIN_EXE_freedom"),
            &format!("--seed 0 --data-dir data {arguments}"),
        );
        let game = Running(command.env("ALSA_CONFIG_PATH", "/dev/null").spawn().unwrap());
        let window = self.xdotool("search --sync --onlyvisible --name ^Freedom$");
        self.xdotool(&format!("windowfocus --sync {window}"));
        (game, window)
    }

    /// Waits until a window at the screen's corner shows `frame`, enlarged and in black borders.
    fn expect(&self, frame: &Frame, (width, height): (usize, usize), scale: usize) {
        let mut expected = vec![0; Frame::WIDTH * Frame::HEIGHT];
        frame.write_pixels(&mut expected);
        let (left, top) =
            ((width - Frame::WIDTH * scale) / 2, (height - Frame::HEIGHT * scale) / 2);
        let wanted = |x: usize, y: usize| {
            let (x, y) = (x.checked_sub(left)? / scale, y.checked_sub(top)? / scale);
            (x < Frame::WIDTH && y < Frame::HEIGHT).then(|| expected[y * Frame::WIDTH + x])
        };
        eventually("the window shows the headless frame", || {
            // The server's framebuffer is an XWD file, which ends with the pixels.
            let bytes = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
            let pixels = bytes[bytes.len() - 4 * SCREEN.0 * SCREEN.1..].as_chunks::<4>().0;
            (0..height).all(|y| {
                (0..width).all(|x| {
                    u32::from_le_bytes(pixels[y * SCREEN.0 + x]) & 0xFF_FFFF
                        == wanted(x, y).unwrap_or(0)
                })
            })
        });
    }

    fn place(&self, window: &str, (width, height): (usize, usize)) {
        // The pointer is drawn into the framebuffer, so it is kept out of the way.
        self.xdotool(&format!(
            "mousemove 1399 1049 windowmove {window} 0 0 windowsize {window} {width} {height}"
        ));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_go_in_and_the_headless_frame_comes_out() {
    let desktop = Desktop::new();
    let (_game, window) = desktop.launch("--mute");
    assert!(desktop.xdotool(&format!("getwindowgeometry {window}")).contains("1280x960"));
    desktop.place(&window, (1280, 960));
    desktop.xdotool("key --delay 0 Return q Escape m Right Right u a a a b");
    let mut machine = played(&Setup::default(), "key Enter q Esc m Right Right u;type aaab");
    desktop.expect(machine.frame(), (1280, 960), 2);

    // The French key for 2 has no name in minifb, and neither has any Russian letter.
    stdout(&desktop.command("setxkbmap", "fr").output().unwrap());
    desktop.xdotool("key 11");
    play(&mut machine, "type é");
    desktop.expect(machine.frame(), (1280, 960), 2);
    stdout(&desktop.command("setxkbmap", "ru").output().unwrap());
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
    let _manager = Running(desktop.command("openbox", "").stderr(Stdio::null()).spawn().unwrap());
    eventually("the window manager starts", || {
        desktop.command("xdotool", "get_desktop").output().unwrap().status.success()
    });
    fs::create_dir(desktop.folder.path().join("data")).unwrap();
    fs::write(desktop.folder.path().join("data/options.txt"), "bind d Right\n").unwrap();
    let (mut game, _) = desktop.launch("--record keys.txt");
    desktop.xdotool("key Return q Escape m d F12");
    eventually("a screenshot is written", || {
        desktop.folder.path().join("data/shot0001.png").exists()
    });
    desktop.xdotool("key alt+F4");
    eventually("the game ends", || {
        game.0.try_wait().unwrap().is_some_and(|status| status.success())
    });

    let mut setup = Setup::default();
    setup.data_dir = Some(desktop.folder.path().join("data"));
    let resumed: Machine = played(&setup, "key Enter c");
    assert_eq!(state(&resumed)["facing"], "east");
    let recording = fs::read_to_string(desktop.folder.path().join("keys.txt")).unwrap();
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
    let path = |name| desktop.folder.path().join(name);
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
    let path = |name| desktop.folder.path().join(name);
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
