//! Finds the pages that the next keys could show, by pressing them in copies of the game.

use std::collections::VecDeque;

use super::{Canvas, Desk, Flow, Input, Screens, sheet};
use crate::content::Looks;
use crate::game::{Game, Phase};
use crate::gfx::{Page, Rect};
use crate::hardware::keyboard::Key;
use crate::save::Store;

/// Every key from here, and the likelier ones from where those lead.
const PAGE_LIMIT: usize = 28;
const STEERING: [Key; 4] = [Key::Up, Key::Left, Key::Right, Key::Down];

/// A search outward from one moment of a game, nearest pages first.
#[derive(Default)]
pub(crate) struct Foresight {
    /// The game as it is, and then as keys could leave it.
    games: Vec<Game>,
    /// Inputs yet to be tried, each in one of those games.
    leads: VecDeque<(usize, Input)>,
    pages: usize,
}

impl Foresight {
    /// Starts again if the game has moved on, and tells whether it has.
    pub fn keep_up(&mut self, desk: &Desk) -> bool {
        let is_current = |seen: &Game| {
            seen.phase_count() == desk.game.phase_count() && seen.state() == desk.game.state()
        };
        if self.games.first().is_some_and(is_current) {
            return false;
        }
        *self = Self::default();
        if let Some(understudy) = understudy(desk, &desk.game) {
            let options = understudy.options();
            self.branch(understudy, options);
        }
        true
    }

    /// The picture that a machine is switched on to.
    pub fn title(looks: &Looks) -> Page {
        let mut canvas = Canvas::new(looks);
        canvas.named_picture("title", Rect::SCREEN);
        canvas.page
    }

    /// The party's portraits, which are a key or two from most screens.
    pub fn portraits(desk: &Desk) -> Page {
        let mut canvas = Canvas::new(&desk.content.looks);
        for member in &desk.game.state().party {
            sheet::draw_portrait(desk.rules(), &mut canvas, member);
        }
        canvas.page
    }

    /// Tries one more input, if any is left.
    pub fn next_page(&mut self, desk: &Desk) -> Option<Page> {
        let (from, input) = self.leads.pop_front().filter(|_| self.pages < PAGE_LIMIT)?;
        self.pages += 1;
        let before = &self.games[from];
        let mut understudy = understudy(desk, before)?;
        understudy.input(input);
        understudy.desk.log.clear_window();
        let (page, after) = (understudy.compose().page, &understudy.desk.game);
        if (after.phase_count(), after.state().place)
            != (before.phase_count(), before.state().place)
        {
            let options = if after.is_roaming() { Vec::new() } else { understudy.options() };
            self.branch(understudy, options);
        }
        Some(page)
    }

    fn branch(&mut self, understudy: Screens, options: Vec<Input>) {
        let game = understudy.desk.game;
        let inputs = match game.phase() {
            // A fight's drawings are small, and its turns can be long to work out.
            Phase::Battle(_) => Vec::new(),
            Phase::Roaming => STEERING.map(Input::Key).into_iter().chain(options).collect(),
            _ => [Input::Key(Key::Enter)].into_iter().chain(options).collect(),
        };
        self.leads.extend(inputs.into_iter().map(|input| (self.games.len(), input)));
        self.games.push(game);
    }
}

/// Screens on a copy of a game, whose saves stay in memory and whose sounds no one takes.
fn understudy(real: &Desk, game: &Game) -> Option<Screens> {
    let mut screens = Screens::new(Desk::new(real.content.clone(), Store::memory(), 0).ok()?);
    let desk = &mut screens.desk;
    (desk.game, desk.autosaved_on) = (game.clone(), game.state().place.map);
    (desk.playing, desk.walking, desk.active) = (true, true, real.active);
    screens.follow(Ok(Flow::Stay));
    screens.desk.log.clear_window();
    Some(screens)
}

impl Screens {
    /// What the menus and lists on the screen offer.
    fn options(&self) -> Vec<Input> {
        let inputs = self.compose().hotspots.into_iter().map(|(_, input)| input);
        inputs.filter(|input| matches!(input, Input::MenuOption(_) | Input::Row(_))).collect()
    }
}
