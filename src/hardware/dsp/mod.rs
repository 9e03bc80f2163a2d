//! The playback half of a Sound Blaster 2.0's digital sound processor.

mod adpcm;
pub(crate) mod commands;
mod transfer;

use std::collections::VecDeque;

use adpcm::Decoder;
pub(crate) use adpcm::Packing;
use commands::{Command, Rate, port};
use transfer::Transfer;
pub(crate) use transfer::{Encoding, MIDPOINT};

use super::opl::Opl2;

const VERSION: [u8; 2] = [2, 1];
/// The answer to a reset.
const READY: u8 = 0xAA;
/// The only bit of either status port that means anything. The others read as set.
const STATUS_BIT: u8 = 0x80;
/// Unread answers beyond this many are lost.
const ANSWER_LIMIT: usize = 64;
/// One sample's time, in the units of [`Dsp::progress`].
const WHOLE_SAMPLE: u64 = 1 << 32;

/// A Sound Blaster's DSP, driven through its ports at base 220. Time passes only while it renders.
///
/// As in Creative's *Hardware Programming Guide*, an auto-init transfer ends with its present block,
/// either on command DA or when a single block is asked for, which then follows. In high-speed mode
/// it takes no commands until a single block ends or it is reset, and that reset keeps its settings.
///
/// It leaves out recording, MIDI, the mixer, stereo, 16-bit sound, the DMA controller, and the
/// time that a real one takes over a command.
///
/// ```
/// let mut dsp = freedom::Dsp::new();
/// dsp.write_port(0x226, 1);
/// dsp.write_port(0x226, 0);
/// assert_eq!(dsp.read_port(0x22A), 0xAA);
///
/// // Speaker on, 10,000 samples a second, and play 100 bytes.
/// for byte in [0xD1, 0x40, 156, 0x14, 99, 0] {
///     dsp.write_port(0x22C, byte);
/// }
/// let mut out = [0; 1000];
/// let played = dsp.render(&mut std::iter::repeat(0xC0), &mut out);
/// assert!(dsp.is_interrupting());
/// assert_eq!((played, out[played - 1]), (498, 0x4000));
/// ```
#[derive(Clone, Debug)]
pub struct Dsp {
    is_held_in_reset: bool,
    /// A command and as many of its arguments as have come.
    received: Vec<u8>,
    answers: VecDeque<u8>,
    /// Reading with no answer waiting gives the last one again.
    last_answer: u8,
    rate: Rate,
    last_byte_of_block: u16,
    transfer: Option<Transfer>,
    /// What follows it, in place of a repeat.
    queued: Option<Transfer>,
    is_high_speed: bool,
    decoder: Decoder,
    is_paused: bool,
    is_speaker_on: bool,
    is_interrupting: bool,
    /// The output glides from the first to the second, standing in for the card's filter.
    glide: [u8; 2],
    /// How far along that glide the output is.
    progress: u64,
}

impl Dsp {
    /// Samples a second from [`Self::render`]. It is the FM chip's rate, so the two can be mixed.
    pub const SAMPLE_RATE: u32 = Opl2::SAMPLE_RATE;

    /// A DSP just switched on: idle, with its speaker off.
    pub fn new() -> Self {
        Self {
            is_held_in_reset: false,
            received: Vec::new(),
            answers: VecDeque::new(),
            last_answer: 0xFF,
            rate: Rate::TimeConstant(131),
            last_byte_of_block: 0x7FF,
            transfer: None,
            queued: None,
            is_high_speed: false,
            decoder: Decoder::new(MIDPOINT),
            is_paused: false,
            is_speaker_on: false,
            is_interrupting: false,
            glide: [MIDPOINT; 2],
            progress: 0,
        }
    }

    /// The `out` instruction. Unknown ports and commands are ignored.
    pub fn write_port(&mut self, port: u16, value: u8) {
        match (port, self.is_held_in_reset) {
            (port::RESET, _) if value & 1 != 0 && self.is_high_speed => {
                (self.transfer, self.is_held_in_reset) = (None, true);
                self.answers.clear();
            }
            (port::RESET, _) if value & 1 != 0 => {
                *self = Self { is_held_in_reset: true, ..Self::new() };
            }
            (port::RESET, true) => {
                (self.is_held_in_reset, self.is_high_speed) = (false, false);
                self.answer(&[READY]);
            }
            (port::WRITE, false) if !self.is_high_speed => self.receive(value),
            _ => {}
        }
    }

    /// The `in` instruction. Ports that the card does not have read FF.
    pub fn read_port(&mut self, port: u16) -> u8 {
        let status = |is_set| if is_set { 0xFF } else { !STATUS_BIT };
        match port {
            port::READ => {
                self.last_answer = self.answers.pop_front().unwrap_or(self.last_answer);
                self.last_answer
            }
            port::WRITE => status(self.is_held_in_reset || self.is_high_speed),
            port::READ_STATUS => {
                self.is_interrupting = false;
                status(!self.answers.is_empty())
            }
            _ => 0xFF,
        }
    }

    /// Whether the interrupt line is up. It rises as a block ends, and reading port 22E lowers it.
    pub fn is_interrupting(&self) -> bool {
        self.is_interrupting
    }

    /// Fills `out`, taking bytes from `dma` as they are needed, and returns how many samples it
    /// wrote. It stops early when a block ends, so that the next can follow without a gap.
    pub fn render(&mut self, dma: &mut dyn Iterator<Item = u8>, out: &mut [i16]) -> usize {
        let (samples, seconds) = self.rate.ratio();
        let pace = samples * WHOLE_SAMPLE / (seconds * u64::from(Self::SAMPLE_RATE));
        for (written, sample) in out.iter_mut().enumerate() {
            while self.progress >= WHOLE_SAMPLE {
                self.progress -= WHOLE_SAMPLE;
                self.fetch(dma);
                if self.end_block() {
                    return written;
                }
            }
            *sample = self.output();
            self.progress += pace;
        }
        out.len()
    }

    fn fetch(&mut self, dma: &mut dyn Iterator<Item = u8>) {
        let [_, reached] = self.glide;
        let running = self.transfer.as_mut().filter(|_| !self.is_paused);
        let next = running.and_then(|transfer| transfer.next(dma, &mut self.decoder));
        self.glide = [reached, next.unwrap_or(reached)];
    }

    /// Raises the interrupt if the transfer is over, and says whether it was.
    fn end_block(&mut self) -> bool {
        let Some(ended) = self.transfer.take_if(|transfer| transfer.is_done()) else {
            return false;
        };
        let repeat = || Transfer::new(ended.encoding, self.last_byte_of_block, true);
        self.transfer = self.queued.take().or_else(|| ended.repeats.then(repeat));
        self.is_high_speed &= self.transfer.is_some();
        self.is_interrupting = true;
        true
    }

    fn output(&self) -> i16 {
        if !self.is_speaker_on {
            return 0;
        }
        let [from, to] = self.glide.map(|sample| (i64::from(sample) - i64::from(MIDPOINT)) << 8);
        (from + (to - from) * self.progress as i64 / WHOLE_SAMPLE as i64) as i16
    }

    fn receive(&mut self, byte: u8) {
        self.received.push(byte);
        match Command::from_repr(self.received[0]) {
            Some(command) if self.received.len() <= command.arguments() => return,
            Some(command) => {
                let argument = |index| self.received.get(index).copied().unwrap_or_default();
                self.execute(command, [argument(1), argument(2)]);
            }
            None => {}
        }
        self.received.clear();
    }

    fn execute(&mut self, command: Command, arguments: [u8; 2]) {
        use Encoding::{Adpcm, FreshAdpcm, Pcm, Silence};
        use Packing::{Four, Three, Two};

        let (byte, word) = (arguments[0], u16::from_le_bytes(arguments));
        let block = self.last_byte_of_block;
        match command {
            Command::DirectOutput => self.glide = [byte; 2],
            Command::Silence => self.start(Silence, word, false),
            Command::Pcm => self.start(Pcm, word, false),
            Command::Adpcm2 => self.start(Adpcm(Two), word, false),
            Command::Adpcm3 => self.start(Adpcm(Three), word, false),
            Command::Adpcm4 => self.start(Adpcm(Four), word, false),
            Command::Adpcm2WithReference => self.start(FreshAdpcm(Two), word, false),
            Command::Adpcm3WithReference => self.start(FreshAdpcm(Three), word, false),
            Command::Adpcm4WithReference => self.start(FreshAdpcm(Four), word, false),
            Command::HighSpeed | Command::RepeatHighSpeed => {
                self.start(Pcm, block, command == Command::RepeatHighSpeed);
                self.is_high_speed = true;
            }
            Command::RepeatPcm => self.start(Pcm, block, true),
            Command::RepeatAdpcm2 => self.start(FreshAdpcm(Two), block, true),
            Command::RepeatAdpcm3 => self.start(FreshAdpcm(Three), block, true),
            Command::RepeatAdpcm4 => self.start(FreshAdpcm(Four), block, true),
            Command::StopRepeating => {
                if let Some(transfer) = &mut self.transfer {
                    transfer.repeats = false;
                }
            }
            Command::SetTimeConstant => self.rate = Rate::TimeConstant(byte),
            Command::SetRate => self.rate = Rate::Hertz(u16::from_be_bytes(arguments)),
            Command::SetBlockSize => self.last_byte_of_block = word,
            Command::Pause => self.is_paused = true,
            Command::Resume => self.is_paused = false,
            Command::SpeakerOn => self.is_speaker_on = true,
            Command::SpeakerOff => self.is_speaker_on = false,
            Command::SpeakerStatus => self.answer(&[if self.is_speaker_on { 0xFF } else { 0 }]),
            Command::Identify => self.answer(&[!byte]),
            Command::Version => self.answer(&VERSION),
            Command::Interrupt => self.is_interrupting = true,
        }
    }

    fn start(&mut self, encoding: Encoding, last_byte: u16, repeats: bool) {
        let next = Some(Transfer::new(encoding, last_byte, repeats));
        if !repeats && !self.is_paused && self.transfer.is_some_and(|it| it.repeats) {
            self.queued = next;
        } else {
            (self.transfer, self.queued) = (next, None);
        }
        self.is_paused = false;
    }

    fn answer(&mut self, bytes: &[u8]) {
        self.answers.extend(bytes);
        self.answers.truncate(ANSWER_LIMIT);
    }
}

impl Default for Dsp {
    fn default() -> Self {
        Self::new()
    }
}
