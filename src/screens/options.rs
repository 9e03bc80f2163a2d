//! The options screen.

use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

use super::canvas::WIDE;
use super::widgets::{List, Turn};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Difficulty, Noise};
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::hardware::keyboard::Key;
use crate::save::{Monitor, Options};

const ROWS: Rect = Rect::new(160, 56, 312, 176);
const EXPLANATION: Rect = Rect { y: 252, height: GLYPH_HEIGHT, ..WIDE };
const FOOTNOTE: Rect = Rect { y: 296, ..EXPLANATION };

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum OptionRow {
    MessageDelay,
    MusicVolume,
    EffectsVolume,
    WindowScale,
    FillScreen,
    Palette,
    Flashes,
    SmallMap,
    Animation,
    #[strum(to_string = "CRT")]
    Crt,
    /// Of the game under way, and saved with it.
    Fights,
}

impl OptionRow {
    fn offered(session: &Session) -> &'static [Self] {
        &Self::VARIANTS[..Self::VARIANTS.len() - usize::from(!session.playing)]
    }

    fn value(self, Session { options, game, .. }: &Session) -> String {
        let switch = |on| if on { "On" } else { "Off" }.to_owned();
        match self {
            Self::MessageDelay => options.message_delay.to_string(),
            Self::MusicVolume => options.music.to_string(),
            Self::EffectsVolume => options.effects.to_string(),
            Self::WindowScale if options.scale == 0 => "Fit".into(),
            Self::WindowScale => format!("{}x", options.scale),
            Self::FillScreen => switch(options.fill_screen),
            Self::Palette => options.monitor.to_string(),
            Self::Flashes => switch(options.flashes),
            Self::SmallMap => switch(options.small_map),
            Self::Animation => switch(options.animation),
            Self::Crt => switch(options.crt),
            Self::Fights => game.party().difficulty.to_string(),
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::MessageDelay => "How long combat dwells on each message. Any key skips the wait.",
            Self::MusicVolume => "The AdLib's volume, from 0 to 10.",
            Self::EffectsVolume => "The Sound Blaster's volume, from 0 to 10.",
            Self::WindowScale => {
                "The size of the window. Fit is the largest that the screen has room for."
            }
            Self::FillScreen => "Full screen. F11 and Alt+Enter also turn it on and off.",
            Self::Palette => {
                "Colour Blind keeps red and green apart. Monochrome is an amber monitor."
            }
            Self::Flashes => {
                "Whether fighters flash when hit, firelight flickers and the map's star blinks."
            }
            Self::SmallMap => "Whether the squares round the party are mapped beside the view.",
            Self::Animation => "Whether pictures move, and steps and turns are shown half way.",
            Self::Crt => "Scan lines and a soft beam, in a window of 2x or more.",
            Self::Fights => "For this game, from the next fight. Gentle lets Quick win them all.",
        }
    }

    /// Moves to the next value, or the one before, going round at the ends.
    fn adjust(self, Session { options, game, .. }: &mut Session, way: Turn) {
        let turn = |value: u8, range: RangeInclusive<u8>| {
            let (first, last) = range.into_inner();
            match way {
                Turn::On if value >= last => first,
                Turn::On => value + 1,
                Turn::Back if value <= first => last,
                Turn::Back => value - 1,
            }
        };
        match self {
            Self::MessageDelay => {
                options.message_delay = turn(options.message_delay, Options::DELAYS)
            }
            Self::MusicVolume => options.music = turn(options.music, Options::VOLUMES),
            Self::EffectsVolume => options.effects = turn(options.effects, Options::VOLUMES),
            Self::WindowScale => options.scale = turn(options.scale, Options::SCALES),
            Self::FillScreen => options.fill_screen ^= true,
            Self::Palette => {
                let last = Monitor::VARIANTS.len() as u8 - 1;
                options.monitor =
                    Monitor::VARIANTS[usize::from(turn(options.monitor as u8, 0..=last))];
            }
            Self::Flashes => options.flashes ^= true,
            Self::SmallMap => options.small_map ^= true,
            Self::Animation => options.animation ^= true,
            Self::Crt => options.crt ^= true,
            Self::Fights => game.set_difficulty(match game.party().difficulty {
                Difficulty::Standard => Difficulty::Gentle,
                Difficulty::Gentle => Difficulty::Standard,
            }),
        }
    }
}

#[derive(Default)]
pub(super) struct OptionsScreen {
    list: List,
}

impl Screen for OptionsScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Options
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let count = OptionRow::offered(session).len();
        let chosen = match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            // The first release's last row, from which its scripts count upward.
            Input::Key(Key::Up) if self.list.at(count) == 0 => {
                self.list = List::starting_at(OptionRow::SmallMap as usize);
                None
            }
            _ => self.list.adjust(input, count),
        };
        if let Some((index, way)) = chosen {
            OptionRow::VARIANTS[index].adjust(session, way);
            session.cue_volume();
            session.sound(Noise::Select);
            session.options.save(&mut session.store)?;
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.wide(session, "Options");
        let row = |option: &OptionRow| {
            (Colour::Grey, format!("{:<20}◄ {:^12} ►", option.to_string(), option.value(session)))
        };
        self.list.draw(canvas, ROWS, OptionRow::offered(session).iter().map(row));
        let explanation =
            self.list.pick(OptionRow::offered(session)).map_or("", |it| it.explanation());
        canvas.centred(EXPLANATION, explanation, Colour::White);
        let footnote = "To rebind keys, edit options.txt in the folder that holds your saves.";
        canvas.centred(FOOTNOTE, footnote, Colour::Grey);
        canvas.hints(&[("↑↓", "option"), ("←→", "change"), ("Esc", "back")]);
    }
}
