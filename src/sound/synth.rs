//! The synthesizer: cues in, samples out.

use std::collections::VecDeque;
use std::sync::Arc;

use super::effect::{Effect, Voice};
use super::log::{Log, LogPlayer, Repeat};
use super::mixer::{Fader, OutputStage};
use super::{Bank, Cue, Sound};

/// Samples mixed at a time. A cue takes effect at the next such boundary, so what is heard does
/// not depend on how the caller divides its buffers.
const CHUNK: usize = 64;
/// Effects that can overlap. One more cuts off the oldest.
const VOICES: usize = 4;
/// Brings the DSP's full scale down to the music's peaks.
const EFFECT_GAIN: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct Synth {
    bank: Arc<Bank>,
    playing: Option<LogPlayer>,
    /// What follows once `playing` has faded out.
    waiting: Option<LogPlayer>,
    fade: Fader,
    voices: VecDeque<Voice>,
    music_volume: Fader,
    effects_volume: Fader,
    output: OutputStage,
    mixed: VecDeque<i16>,
}

impl Synth {
    pub fn new(bank: Arc<Bank>) -> Self {
        Self {
            bank,
            playing: None,
            waiting: None,
            fade: Fader::OPEN,
            voices: VecDeque::with_capacity(VOICES),
            music_volume: Fader::OPEN,
            effects_volume: Fader::OPEN,
            output: OutputStage::default(),
            mixed: VecDeque::with_capacity(CHUNK),
        }
    }

    /// A synthesizer that plays one sound, as the game would.
    pub fn playing(sound: Sound) -> Self {
        let mut synth = Self::new(Arc::default());
        match sound {
            Sound::Song(log) => synth.start_song(log, Repeat::Forever),
            Sound::Effect(effect) => synth.start_effect(&effect),
        }
        synth
    }

    pub fn cue(&mut self, cue: &Cue) {
        match cue {
            Cue::Song(name) | Cue::Sting(name) => {
                let repeat = if let Cue::Song(_) = cue { Repeat::Forever } else { Repeat::Once };
                if let Some(log) = self.bank.song(name) {
                    self.start_song(log, repeat);
                }
            }
            Cue::Effect(name) => {
                if let Some(effect) = self.bank.effect(name) {
                    self.start_effect(&effect);
                }
            }
            Cue::Silence => self.change_music(None),
            &Cue::Volume { music, effects } => {
                self.music_volume.set_volume(music);
                self.effects_volume.set_volume(effects);
                if self.playing.is_none() {
                    self.music_volume.settle();
                }
                if self.voices.is_empty() {
                    self.effects_volume.settle();
                }
            }
        }
    }

    /// Fills `out` with mono samples at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub fn render(&mut self, out: &mut [i16]) {
        for sample in out {
            if self.mixed.is_empty() {
                self.mix_chunk();
            }
            *sample = self.mixed.pop_front().unwrap_or_default();
        }
    }

    fn start_song(&mut self, log: Arc<Log>, repeat: Repeat) {
        let is_playing = self.playing.as_ref().is_some_and(|player| player.is_looping(&log));
        if is_playing && repeat == Repeat::Forever {
            // It may have begun to fade for a song that is no longer wanted.
            self.waiting = None;
            self.fade.target = 1.0;
        } else {
            self.change_music(Some(LogPlayer::new(log, repeat)));
        }
    }

    fn change_music(&mut self, next: Option<LogPlayer>) {
        self.waiting = next;
        self.fade.target = 0.0;
    }

    fn start_effect(&mut self, effect: &Effect) {
        // A round of combat cues one effect many times at once, which would only make it louder.
        if self.voices.iter().any(|voice| voice.is_about_to_play(effect)) {
            return;
        }
        if self.voices.len() == VOICES {
            self.voices.pop_front();
        }
        self.voices.push_back(Voice::new(effect));
    }

    fn mix_chunk(&mut self) {
        let (music, effects) = (self.music_chunk(), self.effects_chunk());
        for (music, effects) in music.into_iter().zip(effects) {
            let music = f32::from(music) * self.fade.next_gain() * self.music_volume.next_gain();
            let effects = effects * EFFECT_GAIN * self.effects_volume.next_gain();
            self.mixed.push_back(self.output.pass(music + effects));
        }
    }

    fn music_chunk(&mut self) -> [i16; CHUNK] {
        if self.playing.is_none() || self.fade.is_shut() {
            self.playing = self.waiting.take();
            self.fade = Fader::OPEN;
        }
        let mut chunk = [0; CHUNK];
        if let Some(player) = &mut self.playing {
            player.render(&mut chunk);
            // A log may end with keys still down.
            if player.is_over() {
                self.fade.target = 0.0;
            }
        }
        chunk
    }

    fn effects_chunk(&mut self) -> [f32; CHUNK] {
        let mut sum = [0.0; CHUNK];
        self.voices.retain_mut(|voice| {
            let mut chunk = [0; CHUNK];
            voice.render(&mut chunk);
            for (total, sample) in sum.iter_mut().zip(chunk) {
                *total += f32::from(sample);
            }
            !voice.is_over()
        });
        sum
    }
}
