//! What a crash leaves behind: an emergency save, and a script that repeats it.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::machine::Machine;
use crate::save;
use crate::script::Recorder;

const SAVE_NAME: &str = "crash.sav";
const SCRIPT_NAME: &str = "crash.txt";

type Outcome = Result<(), Box<dyn Error>>;

/// Runs `play`. If it panics, the error says where the two files are.
pub(super) fn guard(
    machine: &mut Machine,
    recorder: &mut Recorder,
    play: impl FnOnce(&mut Machine, &mut Recorder) -> Outcome,
) -> Outcome {
    catch_unwind(AssertUnwindSafe(|| play(machine, recorder))).unwrap_or_else(|_| {
        // The game may have been left half changed, so the save is of the moment before.
        let session = machine.session();
        let save =
            session.playing.then(|| save::encode(&session.last_checkpoint(), session.game.world()));
        let script = recorder.flush(machine).to_owned();
        let mut leave = |name, bytes: &[u8], command| match machine.store().write(name, bytes) {
            Ok(()) => {
                format!("`freedom {command} \"{}\"`", machine.store().path_of(name).display())
            }
            Err(error) => format!("(not written: {error})"),
        };
        let resume = save
            .map(|bytes| {
                format!(" To go on from just before it: {}.", leave(SAVE_NAME, &bytes, "--load"))
            })
            .unwrap_or_default();
        Err(format!(
            "the game has crashed.{resume} To repeat it, for a bug report: {}",
            leave(SCRIPT_NAME, script.as_bytes(), "run")
        )
        .into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Gesture, Setup};
    use crate::{Key, Script};

    #[test]
    fn a_crash_leaves_a_save_and_a_script_that_both_work() {
        let folder = tempfile::tempdir().unwrap();
        let mut machine =
            Machine::new(&Setup { seed: 3, data_dir: Some(folder.path().into()), roms: None })
                .unwrap();
        let mut recorder = Recorder::new(&machine, 3);
        let outcome = guard(&mut machine, &mut recorder, |machine, recorder| {
            for key in [Key::Enter, Key::Char('q'), Key::Esc, Key::Char('s'), Key::Right] {
                recorder.deliver(machine, Gesture::Key(key));
            }
            panic!("on purpose");
        });
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(SAVE_NAME) && message.contains(SCRIPT_NAME), "{message}");

        let mut resumed = Machine::new(&Setup::default()).unwrap();
        resumed.load(folder.path().join(SAVE_NAME)).unwrap();
        let mut replayed = Machine::new(&Setup::default()).unwrap();
        Script::read(folder.path().join(SCRIPT_NAME))
            .unwrap()
            .run(&mut replayed, std::io::sink())
            .unwrap();
        assert_eq!([resumed.hash(), replayed.hash()], [machine.hash(); 2]);
    }
}
