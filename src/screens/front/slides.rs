//! The illustrated opening and endings.

use std::sync::Arc;

use super::tombstone::Tombstone;
use crate::content::Colour;
use crate::game::{Ending, Fate, Game, NewGame, PARTY_SIZE, Slide, World};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::{ArtId, Creature};
use crate::screens::canvas::{SIDE, WHOLE};
use crate::screens::widgets::draw_likeness;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::sound::Cue;

const FATES_PER_PAGE: usize = 4;
const FIRST_FATE: Rect = Rect::new(16, 14, 608, 105);
const PORTRAIT_SIZE: i32 = 96;

enum Occasion {
    /// For the party that is about to begin.
    Opening(Arc<World>, Box<[Creature; PARTY_SIZE]>, NewGame),
    /// With the tombstone that is to follow, if the game leaves one.
    Ending(Ending, Option<Tombstone>),
}

enum Page {
    Slide(Slide),
    Fates(Vec<ToldFate>),
}

#[derive(Clone)]
struct ToldFate {
    art: ArtId,
    name: String,
    text: String,
}

pub(in crate::screens) struct Slides {
    slides: Vec<Page>,
    at: usize,
    occasion: Occasion,
}

impl Slides {
    pub fn opening(world: Arc<World>, party: [Creature; PARTY_SIZE], new_game: NewGame) -> Self {
        let slides = world.campaign.opening.iter().cloned().map(Page::Slide).collect();
        Self { slides, at: 0, occasion: Occasion::Opening(world, Box::new(party), new_game) }
    }

    /// The tombstone is recorded at once, so that closing the window does not lose the score.
    pub fn ending(session: &mut Session, ending: Ending) -> Self {
        let slides = closing_pages(&session.game, ending);
        Self { slides, at: 0, occasion: Occasion::Ending(ending, Tombstone::record(session)) }
    }
}

/// After a victory, what became of everyone is told before the last slide.
fn closing_pages(game: &Game, ending: Ending) -> Vec<Page> {
    let (world, facts, has_won) = (game.world(), game.facts(), ending == Ending::Victory);
    let own = facts.victory().map(|it| &it.slides).filter(|it| has_won && !it.is_empty());
    let mut pages: Vec<_> =
        own.unwrap_or(&world.campaign.endings[ending]).iter().cloned().map(Page::Slide).collect();
    let told = |fate: &Fate| {
        let text = facts.first_true(&fate.tellings).filter(|_| has_won)?.into();
        Some(ToldFate { art: fate.art, name: fate.name.clone(), text })
    };
    let fates: Vec<_> = world.epilogue.fates.iter().filter_map(told).collect();
    let last = pages.len().saturating_sub(1).max(1).min(pages.len());
    pages.splice(last..last, fates.chunks(FATES_PER_PAGE).map(|it| Page::Fates(it.into())));
    pages
}

fn draw_slide(session: &Session, canvas: &mut Canvas, slide: &Slide, occasion: &Occasion) {
    let (rules, party) = match occasion {
        Occasion::Opening(world, party, _) => (&world.rules, &**party),
        Occasion::Ending(..) => (session.game.rules(), &session.game.party().members),
    };
    canvas.group_picture(slide.picture, rules, party);
    canvas.stage(session);
    let mut area = SIDE.inset(8, 8);
    for paragraph in &slide.text {
        area = canvas.paragraph(area, paragraph, Colour::White).below(8);
    }
}

fn draw_fates(canvas: &mut Canvas, fates: &[ToldFate]) {
    canvas.frame(WHOLE);
    for (row, fate) in (0..).zip(fates) {
        let area = Rect { y: FIRST_FATE.y + row * FIRST_FATE.height, ..FIRST_FATE };
        let art = canvas.looks.gallery.face_of(fate.art).unwrap_or(fate.art);
        draw_likeness(canvas, art, area.corner().sized(PORTRAIT_SIZE, PORTRAIT_SIZE));
        let words =
            Rect { x: area.x + PORTRAIT_SIZE + 16, width: area.width - PORTRAIT_SIZE - 16, ..area };
        let words = canvas.paragraph(words, &fate.name, Colour::Yellow);
        canvas.paragraph(words, &fate.text, Colour::White);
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
        match &self.slides[self.at] {
            Page::Slide(slide) => draw_slide(session, canvas, slide, &self.occasion),
            Page::Fates(fates) => draw_fates(canvas, fates),
        }
        let title =
            session.game.facts().victory().map(|it| format!("{}. ", it.name)).unwrap_or_default();
        let day = session.game.state().clock.now.day();
        let verdict = match self.occasion {
            Occasion::Opening(..) => String::new(),
            Occasion::Ending(Ending::Victory, _) => format!("{title}You have won, on day {day}. "),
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
