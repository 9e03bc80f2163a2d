//! The bot's hands. Everything that it does to the game is a key pressed here.

use crate::game::{Game, Member, Setting};
use crate::hardware::keyboard::Key;
use crate::machine::{Gesture, Machine};
use crate::rules::Direction;
use crate::screens::{Pace, ScreenName};
use crate::script::Recorder;

/// A quick fight is interrupted after this many turns, in case neither side can finish it.
const STEP_LIMIT: u32 = 2000;
/// No screen lies under more others than this.
const DEEPEST_SCREEN: usize = 6;

pub(super) struct Controls<'a> {
    machine: &'a mut Machine,
    recorder: &'a mut Recorder,
    pressed: u32,
}

impl<'a> Controls<'a> {
    pub fn new(machine: &'a mut Machine, recorder: &'a mut Recorder) -> Self {
        Self { machine, recorder, pressed: 0 }
    }

    pub fn machine(&self) -> &Machine {
        self.machine
    }

    pub fn game(&self) -> &Game {
        &self.machine.session().game
    }

    pub fn screen(&self) -> ScreenName {
        self.machine.screen()
    }

    pub fn keys_pressed(&self) -> u32 {
        self.pressed
    }

    /// Presses a key, and reads through whatever it brings.
    pub fn press(&mut self, key: Key) {
        self.tap(key);
        loop {
            match self.machine.pace() {
                Pace::Idle if self.screen() == ScreenName::More => self.tap(Key::Enter),
                // It has no use for a wish or a new shape.
                Pace::Idle if self.screen() == ScreenName::Boon => {
                    [Key::Esc, Key::Char('y')].into_iter().for_each(|it| self.tap(it))
                }
                Pace::Idle => return,
                Pace::Stepping(_) if self.machine.steps() >= STEP_LIMIT => self.tap(Key::SPACE),
                Pace::Stepping(_) | Pace::Showing(_) => self.machine.advance(),
            }
        }
    }

    fn tap(&mut self, key: Key) {
        self.pressed += 1;
        self.recorder.deliver(self.machine, Gesture::Key(key));
    }

    /// Picks a menu's option, which goes by its first letter.
    pub fn choose(&mut self, label: &str) {
        if let Some(initial) = label.chars().next() {
            self.press(Key::Char(initial.to_ascii_lowercase()));
        }
    }

    /// Presses the digit of a row, counting rows from 0.
    pub fn choose_numbered(&mut self, row: usize) {
        self.choose(&(row + 1).to_string());
    }

    pub fn choose_member(&mut self, who: Member) {
        self.choose_numbered(who.index());
    }

    /// Makes a member the one who acts on the next choice.
    pub fn activate(&mut self, who: Member) {
        if self.machine.session().active() != who {
            self.choose_member(who);
        }
    }

    pub fn highlight(&mut self, row: usize) {
        self.press(Key::Home);
        (0..row).for_each(|_| self.press(Key::Down));
    }

    pub fn type_line(&mut self, words: &str) {
        words.chars().for_each(|letter| self.press(Key::Char(letter)));
        self.press(Key::Enter);
    }

    /// Backs out of camp, a pack or a list, to the screen of the game's phase.
    pub fn back_out(&mut self) {
        use ScreenName::*;
        for _ in 0..DEEPEST_SCREEN {
            match self.screen() {
                Book | Buy | Camp | Pick | Confirm | Ground | Improve | Items | Pets | PickItem
                | Sell | Sheet | Spells => {}
                Map if self.game().is_roaming() => {}
                PickMember if self.game().is_roaming() => {}
                _ => return,
            }
            self.press(Key::Esc);
        }
    }

    /// Opens a member's pack by way of camp, which is open everywhere, and highlights a slot.
    pub fn open_pack(&mut self, who: Member, slot: usize) {
        self.choose("Encamp");
        self.choose("View");
        self.choose_member(who);
        self.choose("Items");
        self.highlight(slot);
    }

    /// Outdoors the party cannot turn without walking, so there this does nothing.
    pub fn face(&mut self, way: Direction) {
        let facing = self.game().state().place.facing;
        let quarters = (1..4).find(|&quarters| facing.turned(quarters) == way);
        if let Some(quarters) = quarters.filter(|_| !self.is_outdoors()) {
            self.steer(Direction::North.turned(quarters));
        }
    }

    pub fn walk(&mut self, way: Direction) {
        self.face(way);
        self.steer(if self.is_outdoors() { way } else { Direction::North });
    }

    /// Presses the arrow that points this way on a map.
    pub fn steer(&mut self, arrow: Direction) {
        if matches!(self.screen(), ScreenName::Adventure | ScreenName::Battle) {
            self.choose("Move");
        }
        self.press(match arrow {
            Direction::North => Key::Up,
            Direction::East => Key::Right,
            Direction::South => Key::Down,
            Direction::West => Key::Left,
        });
    }

    pub fn search(&mut self) {
        self.choose(if self.is_outdoors() { "Search" } else { "Look" });
    }

    pub fn quick_save(&mut self) {
        self.press(Key::F(5));
    }

    pub fn quick_load(&mut self) {
        self.press(Key::F(9));
        self.choose("Yes");
    }

    fn is_outdoors(&self) -> bool {
        self.game().map().setting == Setting::Outdoors
    }
}
