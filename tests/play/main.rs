//! Tests of the public API and the command line. They share one binary, since each would link the
//! whole crate.

mod audio;
mod comforts;
mod commands;
mod data_folder;
mod dsp;
mod encodings;
mod importing;
mod layers;
mod modding;
mod options;
mod outputs;
mod saves;
mod scratch;
mod snapshots;
mod vga;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Command, Output, Stdio};

use freedom::{Machine, Script, Setup};

/// Out of the cell by walking and talking alone, and into the market.
const ESCAPE: &str = "key m Up Enter 3 Enter Right Up Up Up Up Up 1 3 Enter Enter Up Enter\n";

/// Content in which every screen is one spoken word away.
fn tour_setup() -> Setup {
    let mut setup = Setup::default();
    setup.roms = Some("tests/fixtures/tour".into());
    setup
}

/// Plays a script, in which `say WORDS` is short for uttering them.
fn play(machine: &mut Machine, script: &str) {
    let expand = |line: &str| {
        line.trim()
            .strip_prefix("say ")
            .map_or(format!("{line}\n"), |words| format!("key u\ntype {words}\nkey Enter\n"))
    };
    let script: String = script.split(['\n', ';']).map(expand).collect();
    let played =
        Script::parse("script", &script).and_then(|script| script.run(machine, std::io::sink()));
    played.unwrap_or_else(|error| panic!("{error}\n{script}\n{}", machine.text()));
}

fn played(setup: &Setup, script: &str) -> Machine {
    let mut machine = Machine::new(setup).unwrap();
    play(&mut machine, script);
    machine
}

/// Plays a script from the start of the tour.
fn toured(script: &str) -> Machine {
    played(&tour_setup(), &format!("start search;{script}"))
}

fn state(machine: &Machine) -> serde_json::Value {
    serde_json::from_str(&machine.state_json()).unwrap()
}

/// Runs the binary with no display, giving it `input`.
fn freedom(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_freedom"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails at once never reads it.
    let _ = std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes());
    child.wait_with_output().unwrap()
}

#[track_caller]
fn stdout(output: &Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// The one line of a command that failed on its input.
#[track_caller]
fn complaint(output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), stderr.lines().count()), (Some(1), 1), "{stderr}");
    stderr.trim_end().into()
}
