//! What the game tells the synthesizer.

/// What the game asks of the synthesizer. Names that the bank lacks are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// Loops a song. One that is playing already carries on.
    Song(String),
    /// Plays a song once, in place of the music.
    Sting(String),
    Effect(String),
    /// Stops the music. Effects run to their end.
    Silence,
    /// Each from 0 to [`Cue::MAX_VOLUME`].
    Volume {
        music: u8,
        effects: u8,
    },
}

impl Cue {
    pub const DEFAULT_VOLUME: u8 = 8;
    pub const MAX_VOLUME: u8 = 10;
}
