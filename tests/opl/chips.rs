//! Plays one log on our OPL2 and on the reference, for tests and benchmarks to compare.

use freedom::Opl2;
use nuked_opl3::Opl3Chip;

pub trait Chip {
    fn reset() -> Self;
    fn write(&mut self, register: u8, value: u8);
    fn render(&mut self, out: &mut [i16]);
}

impl Chip for Opl2 {
    fn reset() -> Self {
        Self::new()
    }

    fn write(&mut self, register: u8, value: u8) {
        self.write(register, value);
    }

    fn render(&mut self, out: &mut [i16]) {
        self.render(out);
    }
}

impl Chip for Opl3Chip {
    fn reset() -> Self {
        Self::new(Opl2::SAMPLE_RATE)
    }

    fn write(&mut self, register: u8, value: u8) {
        self.write_register(register.into(), value);
    }

    fn render(&mut self, out: &mut [i16]) {
        let mut stereo = [0; 2];
        for sample in out {
            self.generate(&mut stereo).unwrap();
            *sample = stereo[0];
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// Each with the sample before which it takes effect.
    pub writes: Vec<(usize, u8, u8)>,
    pub length: usize,
}

impl Log {
    /// Reads the three commands that the logs here use. It is apart from the game's reader, so
    /// that each checks the other.
    pub fn from_vgm(file: &[u8]) -> Self {
        let (commands, _) = file[0x34 + usize::from(file[0x34])..].as_chunks();
        let (mut log, mut ticks) = (Self::default(), 0);
        for &[command, first, second] in commands {
            match command {
                0x5A => log.writes.push((log.length, first, second)),
                0x61 => ticks += usize::from(u16::from_le_bytes([first, second])),
                _ => break,
            }
            log.length = ticks * Opl2::SAMPLE_RATE as usize / 44_100;
        }
        log
    }

    pub fn play<C: Chip>(&self) -> Vec<i16> {
        let (mut chip, mut out, mut done) = (C::reset(), vec![0; self.length], 0);
        for &(at, register, value) in &self.writes {
            chip.render(&mut out[done..at]);
            chip.write(register, value);
            done = at;
        }
        chip.render(&mut out[done..]);
        out
    }
}
