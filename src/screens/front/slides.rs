//! The illustrated opening and endings.

use std::sync::Arc;

use super::tombstone::Tombstone;
use crate::content::Colour;
use crate::game::{Ending, NewGame, PARTY_SIZE, Slide, World};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Creature;
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::sound::Cue;

enum Occasion {
    /// For the party that is about to begin.
    Opening(Arc<World>, Box<[Creature; PARTY_SIZE]>, NewGame),
    /// With the tombstone that is to follow, if the game leaves one.
    Ending(Ending, Option<Tombstone>),
}

pub(in crate::screens) struct Slides {
    slides: Vec<Slide>,
    at: usize,
    occasion: Occasion,
}

impl Slides {
    pub fn opening(world: Arc<World>, party: [Creature; PARTY_SIZE], new_game: NewGame) -> Self {
        let slides = world.campaign.opening.clone();
        Self { slides, at: 0, occasion: Occasion::Opening(world, Box::new(party), new_game) }
    }

    /// The tombstone is recorded at once, so that closing the window does not lose the score.
    pub fn ending(session: &mut Session, ending: Ending) -> Self {
        let slides = session.game.world().campaign.endings[ending].clone();
        Self { slides, at: 0, occasion: Occasion::Ending(ending, Tombstone::record(session)) }
    }
}

impl Screen for Slides {
    fn name(&self, _: &Session) -> ScreenName {
        if matches!(self.occasion, Occasion::Opening(..)) {
            ScreenName::Opening
        } else {
            ScreenName::Ending
        }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        match input {
            Input::Key(Key::Left) => self.at = self.at.saturating_sub(1),
            Input::Key(Key::Enter | Key::SPACE | Key::Right) if self.at + 1 < self.slides.len() => {
                self.at += 1
            }
            _ if input.goes_on() => match &mut self.occasion {
                Occasion::Opening(world, party, new_game) => {
                    session.begin(world.clone(), (**party).clone(), *new_game)
                }
                Occasion::Ending(_, tombstone) => {
                    session.playing = false;
                    return Ok(match tombstone.take() {
                        Some(tombstone) => tombstone.show(session),
                        None => Flow::MainMenu,
                    });
                }
            },
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let slide = &self.slides[self.at];
        canvas.picture(slide.picture, VIEW);
        canvas.stage(session);
        let mut area = SIDE.inset(8, 8);
        for paragraph in &slide.text {
            let left = canvas.paragraph(area, paragraph, Colour::White);
            area = Rect { y: left.y + 8, height: (left.height - 8).max(0), ..left };
        }
        let day = session.game.state().clock.now.day();
        let verdict = match self.occasion {
            Occasion::Opening(..) => String::new(),
            Occasion::Ending(Ending::Victory, _) => format!("You have won, on day {day}. "),
            Occasion::Ending(Ending::Defeat, _) => format!("The party has fallen, on day {day}. "),
            Occasion::Ending(Ending::OutOfTime, _) => "The thousand days are over. ".into(),
        };
        canvas.prompt(&format!("{verdict}Page {} of {}", self.at + 1, self.slides.len()));
        canvas.hints(&[("Enter", "go on"), ("←", "back"), ("Esc", "skip")]);
        canvas.click_anywhere(Input::Key(Key::Enter));
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        match self.occasion {
            Occasion::Opening(..) => None,
            Occasion::Ending(Ending::Victory, _) => Some(Cue::Song("ending".into())),
            Occasion::Ending(..) => Some(Cue::Sting("defeat".into())),
        }
    }
}
