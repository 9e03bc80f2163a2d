//! Drives a DSP through one effect, as a DOS driver did: a command for each block, and the next
//! one on the interrupt.

use super::{Block, Dma, Effect};
use crate::hardware::dsp::commands::{Command, Rate, port};
use crate::hardware::dsp::{Dsp, Encoding, Packing};

/// One command plays at most this many bytes.
const TRANSFER_LIMIT: usize = 0x1_0000;

pub(in crate::sound) struct Voice {
    effect: Effect,
    dsp: Dsp,
    dma: Dma,
    next_block: usize,
    /// What did not fit into the last transfer.
    remainder: Option<Block>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Ready,
    Playing,
    Over,
}

impl Voice {
    pub fn new(effect: &Effect) -> Self {
        let (effect, dma) = (effect.clone(), effect.dma());
        Self { effect, dsp: Dsp::new(), dma, next_block: 0, remainder: None, state: State::Ready }
    }

    pub fn is_about_to_play(&self, effect: &Effect) -> bool {
        self.state == State::Ready && self.effect.is(effect)
    }

    pub fn is_over(&self) -> bool {
        self.state == State::Over
    }

    pub fn render(&mut self, mut out: &mut [i16]) {
        if self.state == State::Ready {
            self.state = State::Playing;
            self.send(Command::SpeakerOn, &[]);
            self.start_transfer();
        }
        while !out.is_empty() {
            let written = self.dsp.render(&mut self.dma, out);
            out = &mut out[written..];
            if self.dsp.is_interrupting() {
                self.dsp.read_port(port::READ_STATUS);
                self.start_transfer();
            }
        }
    }

    fn start_transfer(&mut self) {
        let Some(block) = self.remainder.take().or_else(|| self.take_block()) else {
            self.state = State::Over;
            return self.send(Command::SpeakerOff, &[]);
        };
        let length = block.length.min(TRANSFER_LIMIT);
        if length < block.length {
            let encoding = block.encoding.continued();
            self.remainder = Some(Block { encoding, length: block.length - length, ..block });
        }
        match block.rate {
            Rate::TimeConstant(constant) => self.send(Command::SetTimeConstant, &[constant]),
            Rate::Hertz(hertz) => self.send(Command::SetRate, &hertz.to_be_bytes()),
        }
        let last_byte = length.saturating_sub(1) as u16;
        self.send(playback_command(block.encoding), &last_byte.to_le_bytes());
    }

    fn take_block(&mut self) -> Option<Block> {
        self.next_block += 1;
        self.effect.block(self.next_block - 1)
    }

    fn send(&mut self, command: Command, arguments: &[u8]) {
        for &byte in [command as u8].iter().chain(arguments) {
            self.dsp.write_port(port::WRITE, byte);
        }
    }
}

impl std::fmt::Debug for Voice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Voice").field("state", &self.state).finish_non_exhaustive()
    }
}

fn playback_command(encoding: Encoding) -> Command {
    match encoding {
        Encoding::Silence => Command::Silence,
        Encoding::Pcm => Command::Pcm,
        Encoding::Adpcm(Packing::Four) => Command::Adpcm4,
        Encoding::Adpcm(Packing::Three) => Command::Adpcm3,
        Encoding::Adpcm(Packing::Two) => Command::Adpcm2,
        Encoding::FreshAdpcm(Packing::Four) => Command::Adpcm4WithReference,
        Encoding::FreshAdpcm(Packing::Three) => Command::Adpcm3WithReference,
        Encoding::FreshAdpcm(Packing::Two) => Command::Adpcm2WithReference,
    }
}
