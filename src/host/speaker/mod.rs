//! Plays the synthesizer on the default sound device, whichever that is at the moment.

mod device;
mod player;
mod watchdog;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use device::{Device, SpeakerError};
use player::Player;

use crate::sound::{Bank, Cue, SAMPLE_RATE, Sound, Synth};

/// Between looks at the device.
const WATCH_EVERY: Duration = Duration::from_millis(50);
/// Between searches for a device while there is none. One takes about 10 ms.
const RETRY_EVERY: Duration = Duration::from_secs(2);
/// A device that takes longer than this to close is left to the system.
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// The game's sound. Devices can be slow to open and close, so a thread of its own tends them.
pub(crate) struct Speaker {
    cues: SyncSender<Cue>,
    news: Receiver<String>,
    stop: Sender<()>,
}

impl Speaker {
    pub(super) fn open(bank: Arc<Bank>) -> Self {
        let (player, cues) = Player::new(Synth::new(bank));
        let ((stop, stopped), (tell, news)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || tend(&player, &tell, &stopped));
        Self { cues, news, stop }
    }

    /// Plays `sound` for so many samples, and returns when they have been heard.
    pub fn play(sound: Sound, samples: u64) -> Result<(), SpeakerError> {
        /// Time for the music to fade, and for the device's buffers to drain.
        const TAIL: u64 = SAMPLE_RATE as u64 / 4;
        const STALLED: Duration = Duration::from_secs(5);

        let (player, cues) = Player::new(Synth::playing(sound));
        let mut device = Device::open(&player)?;
        for end in [samples, samples + TAIL] {
            while device.samples_taken() < end {
                if device.has_failed() || device.idle_for() > STALLED {
                    return Err(SpeakerError::Lost);
                }
                thread::sleep(WATCH_EVERY);
            }
            let _ = cues.try_send(Cue::Silence);
        }
        Ok(())
    }

    /// Never waits.
    pub(super) fn send(&self, cue: Cue) {
        let _ = self.cues.try_send(cue);
    }

    /// A line for the player, if the sound has gone or come back since the last.
    pub(super) fn take_news(&self) -> Option<String> {
        self.news.try_iter().last()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        // The thread's end of the channel goes when it has closed the device.
        while self.news.recv_timeout(CLOSING_TIME).is_ok() {}
    }
}

/// Keeps `player` on a working device, until told to stop.
fn tend(player: &Player, news: &Sender<String>, stop: &Receiver<()>) {
    let keeps_on = || stop.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout);
    let mut is_known_silent = false;
    loop {
        let retry = Instant::now() + RETRY_EVERY;
        match Device::open(player) {
            Ok(mut device) => {
                if std::mem::take(&mut is_known_silent) {
                    let _ = news.send("The sound is back.".into());
                }
                while !device.has_failed() {
                    if !keeps_on() {
                        return;
                    }
                    // A sound server may pause a stream for as long as it likes.
                    if device.idle_for() > RETRY_EVERY {
                        player.keep_up();
                    }
                }
            }
            Err(error) if !is_known_silent => {
                is_known_silent = true;
                let _ = news.send(format!("Playing without sound: {error}."));
            }
            Err(_) => {}
        }
        while Instant::now() < retry {
            if !keeps_on() {
                return;
            }
            player.keep_up();
        }
    }
}
