//! The synthesizer and its queue of cues, which outlive any one device.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};

use crate::sound::{Cue, Synth};

/// More cues than this are waiting only when the device has stalled, and then they are dropped.
const CUE_BACKLOG: usize = 256;

/// Its clones are all the same player. If the synthesizer should panic, it falls silent.
#[derive(Clone)]
pub(super) struct Player(Arc<Mutex<(Synth, Receiver<Cue>)>>);

impl Player {
    pub fn new(synth: Synth) -> (Self, SyncSender<Cue>) {
        let (cues, inbox) = mpsc::sync_channel(CUE_BACKLOG);
        (Self(Arc::new(Mutex::new((synth, inbox)))), cues)
    }

    pub fn render(&self, out: &mut [i16]) {
        match self.0.lock().as_deref_mut() {
            Ok((synth, inbox)) => {
                inbox.try_iter().for_each(|cue| synth.cue(&cue));
                synth.render(out);
            }
            Err(_) => out.fill(0),
        }
    }

    /// Follows the music and the volume while no one listens. What was for the moment is not kept.
    pub fn keep_up(&self) {
        if let Ok((synth, inbox)) = self.0.lock().as_deref_mut() {
            for cue in inbox.try_iter() {
                match cue {
                    Cue::Effect(_) => {}
                    Cue::Sting(_) => synth.cue(&Cue::Silence),
                    lasting => synth.cue(&lasting),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Files;
    use crate::sound::Bank;

    #[test]
    fn after_a_silence_the_song_is_the_latest_and_old_effects_are_gone() {
        let bank = Arc::new(Bank::load(&Files::open(None).unwrap()).unwrap());
        let heard_after = |unheard: &[Cue]| {
            let (player, cues) = Player::new(Synth::new(bank.clone()));
            for cue in unheard {
                cues.try_send(cue.clone()).unwrap();
                player.keep_up();
            }
            let mut samples = vec![0; 20_000];
            player.render(&mut samples);
            samples
        };
        let song = |name: &str| Cue::Song(name.into());
        let mut cues = vec![Cue::Effect("hit".into()); 2 * CUE_BACKLOG];
        cues.extend([song("title"), song("battle")]);
        let heard = heard_after(&cues);
        assert!(heard == heard_after(&[song("battle")]) && heard.iter().any(|&it| it > 500));
    }
}
