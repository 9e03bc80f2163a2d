//! The DSP's ports and command bytes, shared by the device and by the code that drives it.

/// Where a Sound Blaster answers, at its usual base of 220.
pub(crate) mod port {
    pub const RESET: u16 = 0x226;
    pub const READ: u16 = 0x22A;
    /// Takes commands and their arguments. Reading it tells whether the DSP is busy.
    pub const WRITE: u16 = 0x22C;
    /// Tells whether a byte waits at [`READ`]. Reading it acknowledges an interrupt.
    pub const READ_STATUS: u16 = 0x22E;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub(crate) enum Command {
    DirectOutput = 0x10,
    Pcm = 0x14,
    Adpcm2 = 0x16,
    Adpcm2WithReference = 0x17,
    RepeatPcm = 0x1C,
    RepeatAdpcm2 = 0x1F,
    SetTimeConstant = 0x40,
    /// From the Sound Blaster 16, for the rates that no time constant gives.
    SetRate = 0x41,
    SetBlockSize = 0x48,
    Adpcm4 = 0x74,
    Adpcm4WithReference = 0x75,
    Adpcm3 = 0x76,
    Adpcm3WithReference = 0x77,
    RepeatAdpcm4 = 0x7D,
    RepeatAdpcm3 = 0x7F,
    Silence = 0x80,
    RepeatHighSpeed = 0x90,
    HighSpeed = 0x91,
    Pause = 0xD0,
    SpeakerOn = 0xD1,
    SpeakerOff = 0xD3,
    Resume = 0xD4,
    SpeakerStatus = 0xD8,
    StopRepeating = 0xDA,
    Identify = 0xE0,
    Version = 0xE1,
    Interrupt = 0xF2,
}

impl Command {
    /// How many bytes follow the command.
    pub(super) fn arguments(self) -> usize {
        match self {
            Self::DirectOutput | Self::SetTimeConstant | Self::Identify => 1,
            Self::SetRate | Self::SetBlockSize | Self::Silence | Self::Pcm => 2,
            Self::Adpcm2 | Self::Adpcm3 | Self::Adpcm4 => 2,
            Self::Adpcm2WithReference | Self::Adpcm3WithReference | Self::Adpcm4WithReference => 2,
            _ => 0,
        }
    }
}

/// How fast samples are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    /// A sample lasts 256 microseconds less this.
    TimeConstant(u8),
    Hertz(u16),
}

impl Rate {
    /// So many samples in so many seconds.
    pub const fn ratio(self) -> (u64, u64) {
        match self {
            Self::TimeConstant(constant) => (1_000_000, 256 - constant as u64),
            Self::Hertz(hertz) => (hertz as u64, 1),
        }
    }

    pub const fn hertz(self) -> f64 {
        let (samples, seconds) = self.ratio();
        samples as f64 / seconds as f64
    }
}
