//! Presses keys at random, and checks what comes of it.

use std::collections::BTreeSet;
use std::path::Path;

use crate::game::Game;
use crate::gfx::Point;
use crate::machine::{Gesture, Machine, Setup};
use crate::rules::Rng;
use crate::screens::{Pace, ScreenName};
use crate::tests::views::load;
use crate::{Key, Script, save};

pub const KEYS_PER_OUTING: usize = 250;
/// Esc and Enter in some order leave any screen well within this many presses.
const ESCAPE_LIMIT: usize = 2000;

const RUMMAGES: [(char, Key); 6] = [
    ('i', Key::Char('u')),
    ('i', Key::Char('u')),
    ('i', Key::Char('r')),
    ('i', Key::Char('a')),
    ('c', Key::Enter),
    ('c', Key::Enter),
];
const KEYS_PER_SAVE: u32 = 61;
const LONGEST_LIST: usize = 64;

pub struct Monkey {
    pub machine: Machine,
    pub rng: Rng,
    pub seen: BTreeSet<ScreenName>,
    /// Resumes what the machine saves.
    twin: Machine,
    saved_on: BTreeSet<ScreenName>,
    keys: u32,
}

impl Monkey {
    pub fn new(setup: &Setup) -> Self {
        let [machine, twin] = [(); 2].map(|()| Machine::new(setup).unwrap());
        Self {
            machine,
            twin,
            rng: Rng::new(1),
            seen: BTreeSet::new(),
            saved_on: BTreeSet::new(),
            keys: 0,
        }
    }

    pub fn restart(&mut self, setup: &Setup) {
        self.machine = Machine::new(setup).unwrap();
        self.seen.insert(self.machine.screen());
    }

    pub fn play(&mut self, script: &str) {
        Script::parse("opening", script).unwrap().run(&mut self.machine, std::io::sink()).unwrap();
        self.seen.insert(self.machine.screen());
    }

    /// Goes on from a game, by way of a save.
    pub fn take_over(&mut self, game: &Game) {
        load(&mut self.machine, game);
    }

    /// Opens a list with one key, goes some way down it, and acts on that row with another. Chance
    /// alone would seldom get so far.
    fn rummage(&mut self) -> Vec<Gesture> {
        let (open, act) = *self.rng.pick(&RUMMAGES).unwrap();
        let rows = std::iter::repeat_n(Key::Down, self.rng.below(LONGEST_LIST));
        let member = Key::Char(char::from(b'0' + self.rng.die(6) as u8));
        let keys = [member, Key::Char(open)].into_iter().chain(rows);
        keys.chain([act, Key::Enter]).map(Gesture::Key).collect()
    }

    fn gesture(&mut self) -> Gesture {
        use Key::{Backspace, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up};
        let named = [
            Up, Up, Up, Down, Left, Right, Enter, Enter, Enter, Esc, Tab, Backspace, PageUp,
            PageDown, Home, End,
        ];
        let characters: Vec<_> = "abcdefhijlmnopqrstuvwxyg123456?<> éЖ".chars().collect();
        match self.rng.below(40) {
            0 => Gesture::Key(Key::F(self.rng.die(12) as u8)),
            1..=3 => Gesture::Click(Point::new(self.rng.die(640) - 1, self.rng.die(480) - 1)),
            4..=21 => Gesture::Key(named[self.rng.below(named.len())]),
            _ => Gesture::Key(Key::Char(characters[self.rng.below(characters.len())])),
        }
    }

    /// Makes a gesture and lets it play out, but cuts anything long short as a player would.
    fn perform(&mut self, gesture: Gesture) {
        let is_exit = |machine: &Machine| {
            machine.screen() == ScreenName::Confirm && machine.text().contains("xit to DOS?")
        };
        self.machine.deliver(if is_exit(&self.machine) { Gesture::Key(Key::Esc) } else { gesture });
        loop {
            self.seen.insert(self.machine.screen());
            match self.machine.pace() {
                Pace::Idle => break,
                Pace::Stepping(_) if self.rng.one_in(60) => {
                    self.machine.deliver(Gesture::Key(Key::SPACE))
                }
                Pace::Showing(_) | Pace::Stepping(_) => self.machine.advance(),
            }
        }
        self.keys += 1;
        self.try_resuming();
    }

    pub fn outing(&mut self, looks: bool) {
        for count in 0..KEYS_PER_OUTING {
            let may_rummage = self.machine.session().game.world().has_floors()
                && matches!(
                    self.machine.screen(),
                    ScreenName::Adventure | ScreenName::Move | ScreenName::Battle
                );
            let gestures = if may_rummage && self.rng.one_in(6) {
                self.rummage()
            } else {
                vec![self.gesture()]
            };
            gestures.into_iter().for_each(|gesture| self.perform(gesture));
            if looks {
                assert_eq!(
                    self.machine.stray_text(),
                    None,
                    "on this screen:\n{}",
                    self.machine.text()
                );
                if count == KEYS_PER_OUTING / 2 {
                    self.machine.frame();
                }
            }
        }
        self.escape();
    }

    /// Saves on each screen when it is first seen in a game, and now and then after that.
    fn try_resuming(&mut self) {
        let session = self.machine.session();
        let is_under_way = session.playing && self.machine.outcome() == "playing";
        let is_due = self.keys.is_multiple_of(KEYS_PER_SAVE);
        if !is_under_way || !(self.saved_on.insert(self.machine.screen()) || is_due) {
            return;
        }
        let (saved, name) = (session.snapshot(), Path::new("random"));
        let bytes = save::encode(&saved, session.game.world());
        assert_eq!(
            save::decode(name, &bytes, &session.content).map(|it| it.state),
            Ok(saved.state)
        );
        self.twin.load_bytes(name, &bytes).unwrap();
        if self.machine.screen() != ScreenName::More {
            assert_eq!(
                self.twin.hash(),
                self.machine.hash(),
                "on:
{}",
                self.machine.text()
            );
        }
    }

    fn escape(&mut self) {
        for _ in 0..ESCAPE_LIMIT {
            let key = match self.machine.screen() {
                ScreenName::Adventure | ScreenName::MainMenu => return,
                ScreenName::Battle => Key::Char(if self.rng.one_in(2) { 'q' } else { 'e' }),
                // Magic that is owed must be given up in so many words.
                ScreenName::Confirm if self.machine.session().game.boon().is_some() => {
                    Key::Char('y')
                }
                _ if self.rng.one_in(4) => Key::Enter,
                _ => Key::Esc,
            };
            self.perform(Gesture::Key(key));
        }
        panic!("there is no way out of this screen:\n{}", self.machine.text());
    }
}
