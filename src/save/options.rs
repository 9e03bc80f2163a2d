//! The player's options, kept as a text file beside the saves.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

use super::Store;
use crate::hardware::keyboard::Key;
use crate::text::{Keyword, Line, Parsed, TextFile, Warning, WarningLimit};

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
    pub animation: bool,
    pub crt: bool,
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
    Animation,
    Crt,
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
            animation: true,
            crt: false,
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

    /// The options on the file's good lines, and a warning for each of the others.
    pub fn load(store: &mut Store) -> (Self, Vec<Warning>) {
        let name = store.path_of(Self::FILE_NAME);
        let bytes = store.read(Self::FILE_NAME).map(Option::unwrap_or_default);
        match bytes.and_then(|bytes| TextFile::decode(&name.to_string_lossy(), &bytes)) {
            Ok(file) => Self::parse(&file),
            Err(error) => (Self::default(), vec![Warning::ignoring(&error)]),
        }
    }

    /// A file with mistakes is put aside, since it holds more than was understood.
    pub fn save(&self, store: &mut Store) -> Parsed<()> {
        let _claim = store.folder().claim()?;
        let (_, mistakes) = Self::load(store);
        if !mistakes.is_empty() {
            store.folder().reject(Self::FILE_NAME)?;
        }
        store.folder().write(Self::FILE_NAME, self.to_string().as_bytes())
    }

    fn parse(file: &TextFile) -> (Self, Vec<Warning>) {
        let (mut options, mut mistakes) = (Self::default(), Vec::new());
        let mut limit = WarningLimit::default();
        for line in file.lines() {
            match options.clone().with(line) {
                Ok(changed) => options = changed,
                Err(error) => mistakes.extend(limit.admit(Warning::ignoring(&error))),
            }
        }
        mistakes.extend(limit.rest());
        (options, mistakes)
    }

    fn with(mut self, mut line: Line) -> Parsed<Self> {
        match line.keyword()? {
            Field::MessageDelay => self.message_delay = line.number(Self::DELAYS)?,
            Field::Music => self.music = line.number(Self::VOLUMES)?,
            Field::Effects => self.effects = line.number(Self::VOLUMES)?,
            Field::Scale => self.scale = line.number(Self::SCALES)?,
            Field::FillScreen => self.fill_screen = switch(&mut line)?,
            Field::Flashes => self.flashes = switch(&mut line)?,
            Field::SmallMap => self.small_map = switch(&mut line)?,
            Field::Animation => self.animation = switch(&mut line)?,
            Field::Crt => self.crt = switch(&mut line)?,
            Field::Palette => self.monitor = line.keyword()?,
            Field::Bind => {
                let key = lower(line.parse(Key::EXPECTED)?);
                self.bindings.insert(key, line.parse(Key::EXPECTED)?);
            }
        }
        line.finish().map(|()| self)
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
        writeln!(f, "animation {}", switch(self.animation))?;
        writeln!(f, "crt {}", switch(self.crt))?;
        writeln!(f, "palette {:<9} # colour, colour-blind or monochrome", self.monitor.spelling())?;
        writeln!(f, "# To make one key act as another, add a line such as: bind w Up")?;
        self.bindings.iter().try_for_each(|(key, meaning)| writeln!(f, "bind {key} {meaning}"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(text: &str) -> (Options, Vec<Warning>) {
        Options::parse(&TextFile::decode(Options::FILE_NAME, text.as_bytes()).unwrap())
    }

    #[test]
    fn a_mistake_names_its_line_and_costs_no_other() {
        let (options, mistakes) = parse("MUSIC 3\nflashes maybe\neffects 2 2\nscale 2");
        assert_eq!(options, Options { music: 3, scale: 2, ..Options::default() });
        let expected = "options.txt:2: warning: ignored: expected on or off, found `maybe`";
        assert_eq!((mistakes[0].to_string(), mistakes.len()), (expected.into(), 2));
    }

    #[test]
    fn a_file_with_mistakes_is_kept_when_the_options_change() {
        for bytes in [b"music loud".to_vec(), b"\0\0 not text".to_vec()] {
            let mut store = Store::memory();
            store.write(Options::FILE_NAME, &bytes).unwrap();
            let options = Options { music: 1, ..Options::default() };
            (0..2).for_each(|_| options.save(&mut store).unwrap());
            assert_eq!(Options::load(&mut store), (options, Vec::new()));
            assert_eq!(store.read("options.bad"), Ok(Some(bytes)));
        }
    }

    proptest! {
        #[test]
        fn options_read_back_as_written(delay in Options::DELAYS, music in Options::VOLUMES, flashes: bool, letter in proptest::char::range('a', 'z')) {
            let bindings = BTreeMap::from([(Key::Char(letter), Key::Up), (Key::SPACE, Key::F(5))]);
            let options = Options { message_delay: delay, music, flashes, monitor: Monitor::ColourBlind, bindings, ..Options::default() };
            prop_assert_eq!(parse(&options.to_string()), (options, Vec::new()));
        }
    }
}
