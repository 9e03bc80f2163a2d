//! The illustrated opening and endings.

use super::main_menu::MainMenu;
use crate::content::Colour;
use crate::game::{Ending, Outset, PARTY_SIZE, Slide};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Creature;
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::story::goes_on;
use crate::screens::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::sound::Cue;

enum Occasion {
    /// For the party that is about to begin.
    Opening(Box<[Creature; PARTY_SIZE]>),
    Ending(Ending),
}

pub(in crate::screens) struct Slides {
    slides: Vec<Slide>,
    at: usize,
    occasion: Occasion,
}

impl Slides {
    pub fn opening(desk: &Desk, party: [Creature; PARTY_SIZE]) -> Self {
        Self {
            slides: desk.content.world.campaign.opening.clone(),
            at: 0,
            occasion: Occasion::Opening(Box::new(party)),
        }
    }

    pub fn ending(desk: &Desk, ending: Ending) -> Self {
        Self {
            slides: desk.content.world.campaign.endings[ending].clone(),
            at: 0,
            occasion: Occasion::Ending(ending),
        }
    }
}

impl Screen for Slides {
    fn name(&self, _: &Desk) -> ScreenName {
        if matches!(self.occasion, Occasion::Opening(_)) {
            ScreenName::Opening
        } else {
            ScreenName::Ending
        }
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        match input {
            Input::Key(Key::Left) => self.at = self.at.saturating_sub(1),
            Input::Key(Key::Enter | Key::SPACE | Key::Right) if self.at + 1 < self.slides.len() => {
                self.at += 1
            }
            _ if goes_on(input) => match &self.occasion {
                Occasion::Opening(party) => desk.begin(
                    desk.content.world.clone(),
                    (**party).clone(),
                    Outset::seeded(desk.seed),
                ),
                Occasion::Ending(_) => {
                    desk.playing = false;
                    desk.log.clear_window();
                    return Ok(Flow::Restart(Box::new(MainMenu::new(desk))));
                }
            },
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let slide = &self.slides[self.at];
        canvas.picture(slide.picture, VIEW);
        canvas.stage(desk);
        let mut area = SIDE.inset(8, 8);
        for paragraph in &slide.text {
            let left = canvas.paragraph(area, paragraph, Colour::White);
            area = Rect { y: left.y + 8, height: (left.height - 8).max(0), ..left };
        }
        let day = desk.game.state().time.day();
        let verdict = match self.occasion {
            Occasion::Opening(_) => String::new(),
            Occasion::Ending(Ending::Victory) => format!("You have won, on day {day}. "),
            Occasion::Ending(Ending::Defeat) => format!("The party has fallen, on day {day}. "),
            Occasion::Ending(Ending::OutOfTime) => "The thousand days are over. ".into(),
        };
        canvas.prompt(&format!("{verdict}Page {} of {}", self.at + 1, self.slides.len()));
        canvas.hints(&[("Enter", "go on"), ("←", "back"), ("Esc", "skip")]);
        canvas.click_anywhere(Input::Key(Key::Enter));
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        match self.occasion {
            Occasion::Opening(_) => None,
            Occasion::Ending(Ending::Victory) => Some(Cue::Song("ending".into())),
            Occasion::Ending(_) => Some(Cue::Sting("defeat".into())),
        }
    }
}
