//! A virtual X server to run the game on.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use freedom::Frame;
use tempfile::TempDir;

use crate::stdout;

pub const SCREEN: (usize, usize) = (1400, 1050);
const FIND_WINDOW: &str = "search --onlyvisible --name ^Freedom$";

/// A process that is stopped when the test ends, however it does.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    folder: TempDir,
    server: Running,
}

/// Waits for another process, and gives up after half a minute.
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let happened = (0..300).any(|_| {
        sleep(Duration::from_millis(100));
        is_so()
    });
    assert!(happened, "never happened: {what}");
}

/// An X authority file with one cookie, for any display.
const AUTHORITY: &[u8] = b"\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10sixteen letters.";

impl Desktop {
    pub fn new() -> Self {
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
        Self { display: format!(":{number}"), folder, server }
    }

    /// One on which the game's pictures hold still, so that they can be compared.
    pub fn still() -> Self {
        let desktop = Self::new();
        fs::create_dir(desktop.path("data")).unwrap();
        fs::write(desktop.path("data/options.txt"), "animation off").unwrap();
        desktop
    }

    pub fn stop_server(&mut self) {
        self.server.0.kill().unwrap();
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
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

    pub fn xdotool(&self, arguments: &str) -> String {
        stdout(&self.command("xdotool", arguments).output().unwrap()).trim().into()
    }

    pub fn run(&self, program: &str, arguments: &str) {
        stdout(&self.command(program, arguments).output().unwrap());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A file's text, which is empty until it is written.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn start_window_manager(&self) -> Running {
        let manager = Running(self.command("openbox", "").stderr(Stdio::null()).spawn().unwrap());
        eventually("the window manager starts", || {
            self.command("xdotool", "get_desktop").output().unwrap().status.success()
        });
        manager
    }

    /// The game. It prints to the file `stdout`, and its sound devices are those in `alsa.conf`.
    pub fn game(&self, arguments: &str) -> Command {
        let arguments = format!("--seed 0 --data-dir data {arguments}");
        let mut game = self.command(env!("CARGO_BIN_EXE_freedom"), &arguments);
        game.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        game.stdout(File::create(self.path("stdout")).unwrap());
        game
    }

    pub fn launch(&self, arguments: &str) -> (Running, String) {
        self.start(&mut self.game(arguments))
    }

    /// Starts the game, and gives its window the focus.
    pub fn start(&self, game: &mut Command) -> (Running, String) {
        let mut game = Running(game.spawn().unwrap());
        eventually("the window opens", || {
            assert_eq!(game.0.try_wait().unwrap(), None);
            self.command("xdotool", FIND_WINDOW).output().unwrap().status.success()
        });
        let window = self.xdotool(FIND_WINDOW);
        self.xdotool(&format!("windowfocus --sync {window}"));
        (game, window)
    }

    /// Waits until a window at the screen's corner shows `frame`, enlarged and in black borders.
    pub fn expect(&self, frame: &Frame, (width, height): (usize, usize), scale: usize) {
        let mut expected = vec![0; Frame::WIDTH * Frame::HEIGHT];
        frame.write_pixels(&mut expected);
        let (left, top) =
            ((width - Frame::WIDTH * scale) / 2, (height - Frame::HEIGHT * scale) / 2);
        let wanted = |x: usize, y: usize| {
            let (x, y) = (x.checked_sub(left)? / scale, y.checked_sub(top)? / scale);
            (x < Frame::WIDTH && y < Frame::HEIGHT).then(|| expected[y * Frame::WIDTH + x])
        };
        eventually("the window shows the headless frame", || {
            let pixels = self.pixels();
            // The pointer is parked in the last rows of the screen, which are border at most.
            (0..height.min(SCREEN.1 - 8))
                .all(|y| (0..width).all(|x| pixels[y * SCREEN.0 + x] == wanted(x, y).unwrap_or(0)))
        });
    }

    /// The whole screen, as 0RGB. The server keeps it in an XWD file, which ends with the pixels.
    pub fn pixels(&self) -> Vec<u32> {
        let bytes = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - 4 * SCREEN.0 * SCREEN.1..].as_chunks().0;
        pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
    }

    pub fn place(&self, window: &str, (width, height): (usize, usize)) {
        // The pointer is drawn into the framebuffer, so it is kept out of the way.
        self.xdotool(&format!(
            "mousemove 1399 1049 windowmove {window} 0 0 windowsize {window} {width} {height}"
        ));
    }
}
