//! Plays the synthesizer on the default sound device.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::speaker_watchdog::Watchdog;
use crate::sound::{Bank, Cue, Resampler, SAMPLE_RATE, Sound, Synth};

/// A period is the first power of two from this length up, so under 20 ms. The system holds two.
const PERIODS_PER_SECOND: u32 = 100;
/// More cues than this are waiting only when the device has stalled, and then they are dropped.
const CUE_BACKLOG: usize = 256;
/// When a sound server dies, cpal reports so in a tight loop. Pausing there frees the processor.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(2);

#[derive(Debug, thiserror::Error)]
pub(crate) enum SpeakerError {
    #[error("no sound device was found")]
    Missing,
    #[error("the sound device could not be opened")]
    Refused(#[source] rodio::DeviceSinkError),
    #[error("the sound device stopped working")]
    Lost,
}

/// What the audio thread has done so far.
#[derive(Debug, Default)]
struct Counters {
    samples: AtomicU64,
    errors: AtomicU64,
}

pub(crate) struct Speaker {
    /// Gone once the device has failed.
    sink: Option<MixerDeviceSink>,
    cues: SyncSender<Cue>,
    counters: Arc<Counters>,
    watchdog: Watchdog,
}

impl Speaker {
    pub(super) fn open(bank: Arc<Bank>) -> Result<Self, SpeakerError> {
        Self::start(Synth::new(bank))
    }

    /// Plays `sound` for so many samples, and returns when they have been heard.
    pub fn play(sound: Sound, samples: u64) -> Result<(), SpeakerError> {
        const POLL: Duration = Duration::from_millis(10);
        /// Time for the music to fade, and for the device's buffers to drain.
        const TAIL: u64 = SAMPLE_RATE as u64 / 4;
        const STALLED: Duration = Duration::from_secs(5);

        let mut speaker = Self::start(Synth::playing(sound))?;
        for end in [samples, samples + TAIL] {
            while speaker.counters.samples.load(Relaxed) < end {
                if speaker.has_failed() || speaker.watchdog.last_progress().elapsed() > STALLED {
                    return Err(SpeakerError::Lost);
                }
                thread::sleep(POLL);
            }
            speaker.send(Cue::Silence);
        }
        Ok(())
    }

    /// Never waits. Once the device has failed, it does nothing.
    pub(super) fn send(&self, cue: Cue) {
        let _ = self.cues.try_send(cue);
    }

    /// Whether the device has gone, in which case it is closed. Ask about once a frame.
    pub(super) fn has_failed(&mut self) -> bool {
        let Counters { samples, errors } = &*self.counters;
        if self.watchdog.gives_up(samples.load(Relaxed), errors.load(Relaxed), Instant::now()) {
            self.sink = None;
        }
        self.sink.is_none()
    }

    fn start(mut synth: Synth) -> Result<Self, SpeakerError> {
        let counters = Arc::<Counters>::default();
        let mut sink = open_sink(&counters)?;
        sink.log_on_drop(false);

        let (cues, inbox) = mpsc::sync_channel(CUE_BACKLOG);
        let progress = Arc::clone(&counters);
        let stream = move |out: &mut [i16]| {
            silence_alsa();
            inbox.try_iter().for_each(|cue| synth.cue(&cue));
            synth.render(out);
            progress.samples.fetch_add(out.len() as u64, Relaxed);
        };
        let rate = sink.config().sample_rate();
        sink.mixer().add(Feed { samples: Resampler::new(Box::new(stream), rate), rate });
        Ok(Self { sink: Some(sink), cues, counters, watchdog: Watchdog::new(Instant::now()) })
    }
}

fn open_sink(counters: &Arc<Counters>) -> Result<MixerDeviceSink, SpeakerError> {
    silence_alsa();
    let device = cpal::default_host().default_output_device().ok_or(SpeakerError::Missing)?;
    let config = device.default_output_config().map_err(|_| SpeakerError::Missing)?;
    let open = |buffer_size| {
        let counters = Arc::clone(counters);
        let on_error = move |_| {
            silence_alsa();
            counters.errors.fetch_add(1, Relaxed);
            thread::sleep(PAUSE_AFTER_ERROR);
        };
        let builder = DeviceSinkBuilder::default().with_device(device.clone());
        let builder = builder.with_supported_config(&config).with_buffer_size(buffer_size);
        builder.with_error_callback(on_error).open_stream()
    };
    let period = (config.sample_rate() / PERIODS_PER_SECOND).next_power_of_two();
    open(BufferSize::Fixed(period))
        .or_else(|_| open(BufferSize::Default))
        .map_err(SpeakerError::Refused)
}

/// Keeps ALSA from printing its complaints on stderr. Every thread that uses it has to ask.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        thread_local!(static IS_SILENCED: bool = alsa::Output::local_error_handler().is_ok());
        IS_SILENCED.with(|_| ());
    }
}

/// Samples at the device's own rate, which rodio passes on untouched. Its resampler would alias.
struct Feed {
    samples: Resampler,
    rate: NonZeroU32,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.samples.next()
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
