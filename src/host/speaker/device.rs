//! One stream to the default sound device, from its opening to its failure.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::player::Player;
use super::watchdog::Watchdog;
use crate::sound::Resampler;

/// A period is the first power of two from this length up, so under 20 ms. The system holds two.
const PERIODS_PER_SECOND: u32 = 100;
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
    /// The device was unplugged, or another has become the default.
    is_gone: AtomicBool,
}

pub(super) struct Device {
    _sink: MixerDeviceSink,
    counters: Arc<Counters>,
    watchdog: Watchdog,
}

impl Device {
    pub fn open(player: &Player) -> Result<Self, SpeakerError> {
        let counters = Arc::<Counters>::default();
        let mut sink = open_sink(&counters)?;
        sink.log_on_drop(false);

        let (player, progress) = (player.clone(), Arc::clone(&counters));
        let stream = move |out: &mut [i16]| {
            silence_alsa();
            player.render(out);
            progress.samples.fetch_add(out.len() as u64, Relaxed);
        };
        let rate = sink.config().sample_rate();
        sink.mixer().add(Feed { samples: Resampler::new(Box::new(stream), rate), rate });
        Ok(Self { _sink: sink, counters, watchdog: Watchdog::new(Instant::now()) })
    }

    pub fn samples_taken(&self) -> u64 {
        self.counters.samples.load(Relaxed)
    }

    /// Ask many times a second.
    pub fn has_failed(&mut self) -> bool {
        let Counters { samples, errors, is_gone } = &*self.counters;
        is_gone.load(Relaxed)
            || self.watchdog.gives_up(samples.load(Relaxed), errors.load(Relaxed), Instant::now())
    }

    /// How long it has taken no samples.
    pub fn idle_for(&self) -> Duration {
        self.watchdog.last_progress().elapsed()
    }
}

fn open_sink(counters: &Arc<Counters>) -> Result<MixerDeviceSink, SpeakerError> {
    silence_alsa();
    let device = cpal::default_host().default_output_device().ok_or(SpeakerError::Missing)?;
    let config = device.default_output_config().map_err(|_| SpeakerError::Missing)?;
    let open = |buffer_size| {
        let counters = Arc::clone(counters);
        let on_error = move |error: cpal::Error| {
            silence_alsa();
            if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
            {
                counters.is_gone.store(true, Relaxed);
            }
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
