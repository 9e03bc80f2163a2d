//! Keeps the X input method, such as IBus or Fcitx, away from the window.
//!
//! minifb crashes if `XMODIFIERS` names one that is not running. One that is running has nothing
//! to offer a game in code page 437: Xlib handles layouts and dead keys by itself.

use std::io;

/// If an input method is named, starts the program afresh without it, as the same process. Changing
/// the environment in place would take unsafe code. Call this before anything is read or written.
#[cfg(all(unix, not(target_os = "macos")))]
pub(crate) fn shed_input_method() -> io::Result<()> {
    use std::env;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const VARIABLE: &str = "XMODIFIERS";

    if env::var_os(VARIABLE).is_none_or(|value| value.is_empty() || value == "@im=none") {
        return Ok(());
    }
    let error = match env::current_exe() {
        Ok(program) => {
            Command::new(program).args(env::args_os().skip(1)).env_remove(VARIABLE).exec()
        }
        Err(error) => error,
    };
    Err(io::Error::other(format!("cannot start again without {VARIABLE} ({error}): unset it")))
}

/// Only X11 has such a thing.
#[cfg(any(not(unix), target_os = "macos"))]
pub(crate) fn shed_input_method() -> io::Result<()> {
    Ok(())
}
