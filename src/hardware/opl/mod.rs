//! The AdLib's Yamaha YM3812, or OPL2: nine channels of two-operator FM.

mod channel;
mod clock;
mod drums;
mod envelope;
mod globals;
mod operator;
pub(crate) mod registers;
mod timers;
mod wave;

use channel::Channel;
use clock::BLOCK;
use drums::Noise;
use globals::Globals;
pub(crate) use operator::DOUBLED_MULTIPLES;
use operator::Keys;
use registers::{CHANNELS, Drum, Rhythm, Role, Slot, port};
use strum::VariantArray;
use timers::Timers;
use wave::Tables;
pub(crate) use wave::Waveform;

/// An AdLib card, driven through its registers. Time passes only while it renders.
///
/// It leaves out the OPL3's additions, the speech mode, the test register's bits other than the
/// switch for waveforms, the waits that a real chip needs between writes, and the card's filter.
///
/// ```
/// let mut opl = freedom::Opl2::new();
/// opl.write(0x23, 0x21); // channel 0's carrier holds its note, at the channel's frequency
/// opl.write(0x63, 0xF0); // and attacks at once
/// opl.write(0xA0, 0x44);
/// opl.write(0xB0, 0x32); // key on, at 440 Hz
///
/// let mut second = vec![0; freedom::Opl2::SAMPLE_RATE as usize];
/// opl.render(&mut second);
/// let cycles = second.windows(2).filter(|pair| pair[0] >= 0 && pair[1] < 0).count();
/// assert_eq!(cycles, 440);
/// ```
#[derive(Clone)]
pub struct Opl2 {
    channels: [Channel; CHANNELS],
    globals: Globals,
    noise: Noise,
    timers: Timers,
    address: u8,
}

impl Opl2 {
    /// Samples a second: one for every 72 cycles of the card's 3.579545 MHz clock.
    pub const SAMPLE_RATE: u32 = registers::SAMPLE_RATE;

    /// A chip just after reset, with every register zero.
    pub fn new() -> Self {
        Self {
            channels: [Channel::RESET; CHANNELS],
            globals: Globals::default(),
            noise: Noise::RESET,
            timers: Timers::RESET,
            address: 0,
        }
    }

    /// The `out` instruction: port 388 selects a register, and 389 writes it.
    pub fn write_port(&mut self, port: u16, value: u8) {
        match port {
            port::ADDRESS => self.address = value,
            port::DATA => self.write(self.address, value),
            _ => {}
        }
    }

    /// The `in` instruction: port 388 gives the timers' status, and any other reads FF.
    pub fn read_port(&self, port: u16) -> u8 {
        if port == port::ADDRESS { self.timers.status() } else { 0xFF }
    }

    /// Writes a register. Addresses that the chip does not have ignore it.
    pub fn write(&mut self, register: u8, value: u8) {
        match register {
            registers::TEST => self.globals.waveforms = value & registers::WAVEFORM_ENABLE != 0,
            registers::TIMER_1 => self.timers.first.preset = value,
            registers::TIMER_2 => self.timers.second.preset = value,
            registers::TIMER_CONTROL => self.timers.control(value),
            registers::KEYBOARD_SPLIT => {
                self.globals.note_select = value & registers::NOTE_SELECT != 0;
            }
            registers::RHYTHM => self.write_rhythm(Rhythm::from_bits_retain(value)),
            registers::FREQUENCY..registers::WAVEFORM => {
                if let Some(channel) = self.channels.get_mut(usize::from(register & 0x0F)) {
                    channel.write(register & 0xF0, value, &self.globals);
                }
            }
            _ => {
                if let Some(Slot { channel, role }) = Slot::at(register & 0x1F) {
                    self.channels[usize::from(channel)]
                        .operator(role)
                        .write(register & 0xE0, value);
                }
            }
        }
    }

    /// Fills `out` with the next samples, at [`Self::SAMPLE_RATE`].
    pub fn render(&mut self, mut out: &mut [i16]) {
        self.timers.advance(out.len());
        while !out.is_empty() {
            let (block, rest) = out.split_at_mut(self.globals.clock.left_in_block().min(out.len()));
            self.render_block(block);
            self.globals.clock.advance(block.len());
            out = rest;
        }
    }

    fn write_rhythm(&mut self, rhythm: Rhythm) {
        self.globals.rhythm = rhythm;
        for &drum in Drum::VARIANTS {
            let down = rhythm.contains(Rhythm::DRUMS | drum.key());
            let Slot { channel, role } = drum.slot();
            let channel = &mut self.channels[usize::from(channel)];
            channel.set_key(role, Keys::DRUM, down, &self.globals);
            if drum == Drum::Bass {
                channel.set_key(Role::Modulator, Keys::DRUM, down, &self.globals);
            }
        }
    }

    fn render_block(&mut self, out: &mut [i16]) {
        let tables = Tables::get();
        let mut mix = [0; BLOCK];
        for channel in &mut self.channels {
            channel.prepare(&self.globals, out.len());
        }
        let mix = &mut mix[..out.len()];
        if self.globals.rhythm.contains(Rhythm::DRUMS) {
            let [melodic @ .., bass, upper, lower] = &mut self.channels;
            channel::mix(melodic, tables, mix);
            drums::mix([bass, upper, lower], &mut self.noise, tables, mix);
        } else {
            channel::mix(&mut self.channels, tables, mix);
        }
        for (sample, &sum) in out.iter_mut().zip(&*mix) {
            *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }
}

impl Default for Opl2 {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Opl2 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Opl2").field("globals", &self.globals).finish_non_exhaustive()
    }
}
