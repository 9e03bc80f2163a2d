//! Plays a key, and checks the frame against a golden picture, as a test would.

use freedom::{FileError, Key, Machine, Setup};

fn main() -> Result<(), FileError> {
    let mut machine = Machine::new(&Setup::default())?;
    machine.quick_start();
    machine.press(Key::Char('e'));
    assert!(machine.text().contains("Save Game"));
    machine.frame().check_snapshot("tests/snapshots/camp.png")
}
