//! Presses keys at random from several positions. Nothing may panic, no text may leave its box,
//! every position must save and load, and every screen must be both reached and left.
//!
//! `FREEDOM_RANDOM_KEYS` sets how many keys are pressed in all.

use std::collections::BTreeSet;
use std::path::Path;

use strum::VariantArray;

use crate::gfx::Point;
use crate::machine::{Gesture, Machine, Setup};
use crate::rules::Rng;
use crate::save;
use crate::screens::{Pace, ScreenName};
use crate::{Key, Script};

const USUAL_KEYS: usize = 40_000;
const KEYS_PER_OUTING: usize = 250;
/// Esc and Enter in some order leave any screen well within this many presses.
const ESCAPE_LIMIT: usize = 2000;
const WORDS: [&str; 18] = [
    "talk",
    "chest",
    "riches",
    "fight",
    "doom",
    "ruin",
    "cellar",
    "outside",
    "win",
    "armoury",
    "blacksmith",
    "bank",
    "temple",
    "training hall",
    "inn",
    "tavern",
    "magic store",
    "horde",
];
/// Scripts that lead to screens which chance alone would seldom find.
const OPENINGS: [&str; 11] = [
    "",
    "seed 1\nkey Enter n e k m",
    "key Enter f",
    "key Enter d",
    "key Enter t",
    "key Enter t m m",
    "start search\nkey m Right Up",
    "start search\nkey m Left Up",
    "start search\nkey u\ntype riches\nkey Enter Enter u\ntype training hall\nkey Enter y t",
    "start search\nkey u\ntype blacksmith\nkey Enter y",
    "start search\nkey u\ntype cellar\nkey Enter e r",
];

/// In the shaft's hall, the keys for a controlled teleport, three kinds of fight and a victory.
const SIGHTS: [&str; 5] = ["t", "a", "i", "w", "e w"];

struct Monkey {
    machine: Machine,
    rng: Rng,
    seen: BTreeSet<ScreenName>,
}

impl Monkey {
    fn gesture(&mut self) -> Gesture {
        use Key::{Backspace, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up};
        let named = [
            Up, Up, Up, Down, Left, Right, Enter, Enter, Enter, Esc, Tab, Backspace, PageUp,
            PageDown, Home, End,
        ];
        let characters: Vec<_> = "abcdefhilmnopqrstuvwxy123456? éЖ".chars().collect();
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
            machine.screen() == ScreenName::Confirm && machine.text().contains("Exit to DOS?")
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
    }

    /// Looking at the screen takes far longer than playing, so a long run looks only sometimes.
    fn outing(&mut self, looks: bool) {
        for count in 0..KEYS_PER_OUTING {
            let gesture = self.gesture();
            self.perform(gesture);
            if looks {
                assert_eq!(
                    self.machine.stray_text(),
                    None,
                    "on this screen:
{}",
                    self.machine.text()
                );
                if count == KEYS_PER_OUTING / 2 {
                    self.machine.frame();
                }
            }
        }
        let desk = self.machine.desk();
        let bytes = save::encode(&desk.snapshot(), desk.game.world());
        if desk.playing && self.machine.outcome() == "playing" {
            assert_eq!(
                save::decode(Path::new("random"), &bytes, &desk.content),
                Ok(desk.snapshot())
            );
        }
        self.escape();
    }

    fn escape(&mut self) {
        for _ in 0..ESCAPE_LIMIT {
            let key = match self.machine.screen() {
                ScreenName::Adventure | ScreenName::MainMenu => return,
                ScreenName::Battle => Key::Char(if self.rng.one_in(2) { 'q' } else { 'e' }),
                _ if self.rng.one_in(4) => Key::Enter,
                _ => Key::Esc,
            };
            self.perform(Gesture::Key(key));
        }
        panic!("there is no way out of this screen:\n{}", self.machine.text());
    }

    fn play(&mut self, script: &str) {
        Script::parse("opening", script).unwrap().run(&mut self.machine, std::io::sink()).unwrap();
    }

    /// Starts a game on any square of any map, rich and experienced or not.
    fn drop_anywhere(&mut self) {
        self.play("start search");
        if self.rng.one_in(2) {
            self.play("key u\ntype riches\nkey Enter Enter");
        }
        let (world, mut saved) =
            (self.machine.desk().content.world.clone(), self.machine.desk().snapshot());
        let maps: Vec<_> = world.maps.iter().collect();
        let (id, map) = maps[self.rng.below(maps.len())];
        let squares: Vec<_> = map.events.iter().flat_map(|event| &event.squares).collect();
        if let Some(&&square) = self.rng.pick(&squares) {
            (saved.state.place.map, saved.state.place.at) = (id, square);
        }
        if self.rng.one_in(2) {
            for member in &mut saved.state.party {
                while member.next_level_at(&world.rules).is_some() {
                    member.gain_level(&world.rules, &mut self.rng);
                }
                member.lore.granted = member
                    .spell_level_due(&world.rules)
                    .map_or(0, |_| member.spell_level(&world.rules));
                member.lore.known = member.lore.granted;
            }
        }
        self.machine.load_bytes(Path::new("dropped"), &save::encode(&saved, &world)).unwrap();
    }
}

#[test]
fn random_keys_reach_and_leave_every_screen() {
    let keys =
        std::env::var("FREEDOM_RANDOM_KEYS").map_or(USUAL_KEYS, |keys| keys.parse().unwrap());
    let setup = Setup { roms: Some("tests/fixtures/tour".into()), ..Setup::default() };
    let mut monkey =
        Monkey { machine: Machine::new(&setup).unwrap(), rng: Rng::new(1), seen: BTreeSet::new() };
    for outing in 0..keys / KEYS_PER_OUTING {
        match outing % 4 {
            0 => {
                monkey.machine =
                    Machine::new(&Setup { seed: outing as u64, ..setup.clone() }).unwrap();
                monkey.seen.insert(monkey.machine.screen());
                monkey.play(OPENINGS[outing / 4 % OPENINGS.len()]);
            }
            1 => monkey.play(&format!(
                "start search\nkey u\ntype {}\nkey Enter",
                WORDS[outing / 4 % WORDS.len()]
            )),
            _ => monkey.drop_anywhere(),
        }
        monkey.outing(outing * KEYS_PER_OUTING < USUAL_KEYS || outing % 31 == 0);
    }
    let shaft = Setup { roms: Some("tests/fixtures/shaft".into()), ..Setup::default() };
    for sight in SIGHTS {
        monkey.machine = Machine::new(&shaft).unwrap();
        monkey.play(&format!("start depths\nkey l {sight}"));
        monkey.seen.insert(monkey.machine.screen());
        monkey.outing(true);
    }
    let missed: Vec<_> =
        ScreenName::VARIANTS.iter().filter(|screen| !monkey.seen.contains(screen)).collect();
    assert!(missed.is_empty(), "never reached: {missed:?}");
    let help = &monkey.machine.desk().content.manual.help;
    assert_eq!(
        ScreenName::VARIANTS.iter().find(|screen| !help.contains_key(&screen.to_string())),
        None,
        "has no help"
    );
}
