//! The player's options, kept as a text file beside the saves.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

use super::Store;
use crate::hardware::keyboard::Key;
use crate::text::{Keyword, Line, Parsed, TextFile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Monitor {
    #[default]
    Colour,
    ColourBlind,
    Monochrome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub message_delay: u8,
    pub music: u8,
    pub effects: u8,
    /// 0 for the largest that fits the screen.
    pub scale: u8,
    pub fill_screen: bool,
    pub flashes: bool,
    pub small_map: bool,
    pub monitor: Monitor,
    /// Keys that stand for others, except while text is being typed.
    pub bindings: BTreeMap<Key, Key>,
}

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Field {
    MessageDelay,
    Music,
    Effects,
    Scale,
    FillScreen,
    Flashes,
    SmallMap,
    Palette,
    Bind,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            message_delay: 4,
            music: 8,
            effects: 8,
            scale: 0,
            fill_screen: false,
            flashes: true,
            small_map: true,
            monitor: Monitor::Colour,
            bindings: BTreeMap::new(),
        }
    }
}

impl Options {
    pub const FILE_NAME: &str = "options.txt";
    pub const DELAYS: RangeInclusive<u8> = 0..=9;
    pub const VOLUMES: RangeInclusive<u8> = 0..=10;
    pub const SCALES: RangeInclusive<u8> = 0..=8;

    pub fn load(store: &mut Store) -> Parsed<Self> {
        let Some(bytes) = store.read(Self::FILE_NAME)? else { return Ok(Self::default()) };
        Self::parse(&TextFile::decode(&store.path_of(Self::FILE_NAME).to_string_lossy(), &bytes)?)
    }

    pub fn save(&self, store: &mut Store) -> Parsed<()> {
        store.write(Self::FILE_NAME, self.to_string().as_bytes())
    }

    fn parse(file: &TextFile) -> Parsed<Self> {
        let mut options = Self::default();
        for mut line in file.lines() {
            match line.keyword()? {
                Field::MessageDelay => options.message_delay = line.number(Self::DELAYS)?,
                Field::Music => options.music = line.number(Self::VOLUMES)?,
                Field::Effects => options.effects = line.number(Self::VOLUMES)?,
                Field::Scale => options.scale = line.number(Self::SCALES)?,
                Field::FillScreen => options.fill_screen = switch(&mut line)?,
                Field::Flashes => options.flashes = switch(&mut line)?,
                Field::SmallMap => options.small_map = switch(&mut line)?,
                Field::Palette => options.monitor = line.keyword()?,
                Field::Bind => {
                    _ = options
                        .bindings
                        .insert(lower(line.parse(Key::EXPECTED)?), line.parse(Key::EXPECTED)?)
                }
            }
            line.finish()?;
        }
        Ok(options)
    }

    pub fn rebound(&self, key: Key) -> Key {
        self.bindings.get(&lower(key)).copied().unwrap_or(key)
    }
}

fn lower(key: Key) -> Key {
    key.shortcut().map_or(key, Key::Char)
}

fn switch(line: &mut Line) -> Parsed<bool> {
    line.convert("on or off", |word| match word.to_lowercase().as_str() {
        "on" | "yes" | "true" => Some(true),
        "off" | "no" | "false" => Some(false),
        _ => None,
    })
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |on| if on { "on " } else { "off" };
        writeln!(
            f,
            "# Freedom's options. The game rewrites this file when they are changed in it."
        )?;
        writeln!(f, "message-delay {:<3} # 0 to 9", self.message_delay)?;
        writeln!(f, "music {:<11} # 0 to 10", self.music)?;
        writeln!(f, "effects {:<9} # 0 to 10", self.effects)?;
        writeln!(f, "scale {:<11} # 1 to 8, or 0 for the largest that fits", self.scale)?;
        writeln!(f, "fill-screen {}", switch(self.fill_screen))?;
        writeln!(f, "flashes {}", switch(self.flashes))?;
        writeln!(f, "small-map {}", switch(self.small_map))?;
        writeln!(f, "palette {:<9} # colour, colour-blind or monochrome", self.monitor.spelling())?;
        writeln!(f, "# To make one key act as another, add a line such as: bind w Up")?;
        self.bindings.iter().try_for_each(|(key, meaning)| writeln!(f, "bind {key} {meaning}"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> Parsed<Options> {
        Options::parse(&TextFile::decode(Options::FILE_NAME, text.as_bytes())?)
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = parse("MUSIC 3\nflashes maybe").unwrap_err();
        assert_eq!(error.to_string(), "options.txt:2: expected on or off, found `maybe`");
    }

    proptest! {
        #[test]
        fn options_read_back_as_written(delay in Options::DELAYS, music in Options::VOLUMES, flashes: bool, letter in proptest::char::range('a', 'z')) {
            let bindings = BTreeMap::from([(Key::Char(letter), Key::Up), (Key::SPACE, Key::F(5))]);
            let options = Options { message_delay: delay, music, flashes, monitor: Monitor::ColourBlind, bindings, ..Options::default() };
            prop_assert_eq!(parse(&options.to_string()), Ok(options));
        }
    }
}
