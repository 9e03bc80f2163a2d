//! Hears the system's requests to end the program, so that the game can be saved first.

#[cfg(unix)]
pub(super) use unix::Signals;
#[cfg(windows)]
pub(super) use windows::Signals;

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::sync::{Arc, OnceLock};
    use std::time::Duration;
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    /// A game that is stuck, as on a pipe that no one reads, is ended after this long all the same.
    const GRACE: Duration = Duration::from_secs(10);

    /// The first signal to have come.
    pub struct Signals(Arc<OnceLock<c_int>>);

    impl Signals {
        pub fn listen() -> io::Result<Self> {
            let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
            let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup);
            let mut signals = signal_hook::iterator::Signals::new(wanted)?;
            let first = Arc::new(OnceLock::new());
            let heard = Arc::clone(&first);
            thread::Builder::new().name("signals".into()).spawn(move || {
                if let Some(signal) = signals.forever().next() {
                    heard.get_or_init(|| signal);
                    thread::sleep(GRACE);
                    _ = emulate_default_handler(signal);
                }
            })?;
            Ok(Self(first))
        }

        pub fn have_come(&mut self) -> bool {
            self.0.get().is_some()
        }

        /// Ends the program by the signal, if one came, so that a shell's loop stops too.
        pub fn obey(self) {
            if let Some(&signal) = self.0.get() {
                _ = emulate_default_handler(signal);
            }
        }
    }

    /// As `nohup` leaves a hangup. Only Linux tells this without unsafe code.
    fn is_ignored(signal: c_int) -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|digits| u64::from_str_radix(digits.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
    }
}

/// Windows ends the program as soon as the handler for a closed console returns. Tokio's does not
/// return, which leaves us a few seconds, and it needs no runtime.
#[cfg(windows)]
mod windows {
    use std::io;
    use std::task::{Context, Waker};

    use tokio::signal::windows::{self, CtrlBreak, CtrlC, CtrlClose};

    pub struct Signals(CtrlC, CtrlBreak, CtrlClose);

    impl Signals {
        pub fn listen() -> io::Result<Self> {
            Ok(Self(windows::ctrl_c()?, windows::ctrl_break()?, windows::ctrl_close()?))
        }

        pub fn have_come(&mut self) -> bool {
            let cx = &mut Context::from_waker(Waker::noop());
            let polls = [self.0.poll_recv(cx), self.1.poll_recv(cx), self.2.poll_recv(cx)];
            polls.iter().any(|poll| poll.is_ready())
        }

        /// Returning from `main` is all that Windows asks.
        pub fn obey(self) {}
    }
}
