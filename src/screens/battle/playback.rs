//! Plays a battle's reports back as beats of animation, sound and words.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::field::{Token, area_of, look_at};
use super::narration::narrate;
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::{Mood, Noise};
use crate::gfx::{Figure, GLYPH_WIDTH};
use crate::rules::combat::{Battle, Blow, FighterId, Report};
use crate::rules::magic::{Nature, Outcome};
use crate::rules::{Rules, Square, Status};
use crate::screens::{Canvas, Desk};
use crate::text::Keyword;

/// The lengths of beats, in ticks for each point of message delay.
const MOTION: u32 = 1;
const GLIMPSE: u32 = 4;
const READING: u32 = 9;

#[derive(Default)]
struct Beat {
    length: u32,
    actor: Option<FighterId>,
    /// What the view must show.
    focus: Vec<Square>,
    /// An icon, whether it is mirrored, and the squares that it is on.
    effect: Option<(String, bool, Vec<Square>)>,
    /// A fighter who is now shown as this, and any figure to put over it.
    change: Option<(FighterId, Token, Option<(String, Colour)>)>,
    words: Option<(Mood, String)>,
    noise: Option<Noise>,
}

pub(super) struct Playback {
    tokens: Vec<Token>,
    /// The first is being shown.
    beats: VecDeque<Beat>,
}

impl Playback {
    pub fn new(rules: &Rules, battle: &Battle) -> Self {
        Self { tokens: Token::all(rules, battle), beats: VecDeque::new() }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn actor(&self) -> Option<FighterId> {
        self.beats.front()?.actor
    }

    /// How long the present beat lasts, if there is one.
    pub fn ticks(&self, message_delay: u8) -> Option<u32> {
        self.beats.front().map(|beat| beat.length * u32::from(message_delay))
    }

    /// Ends the present beat and starts the next. Tells whether there was one to end.
    pub fn next_beat(&mut self, desk: &mut Desk) -> bool {
        let ended = self.beats.pop_front().is_some();
        self.start_beat(desk);
        ended
    }

    /// Queues whatever has happened since last time. The player's own steps need no showing.
    pub fn take_up(&mut self, desk: &mut Desk, skips_steps: bool) {
        if !self.beats.is_empty() {
            return;
        }
        let reports = desk.game.take_reports();
        let Some(battle) = desk.game.battle() else { return };
        let mut director = Director {
            rules: desk.rules(),
            battle,
            tokens: self.tokens.clone(),
            beats: VecDeque::new(),
            actor: None,
        };
        reports.iter().for_each(|report| director.stage(report));
        self.beats = director.beats;
        while skips_steps && self.beats.front().is_some_and(|beat| beat.noise == Some(Noise::Step))
        {
            self.start_beat(desk);
            self.beats.pop_front();
        }
        self.start_beat(desk);
    }

    fn start_beat(&mut self, desk: &mut Desk) {
        let Some(beat) = self.beats.front() else { return self.catch_up(desk) };
        if let Some((id, token, _)) = beat.change {
            self.tokens[id.0] = token;
        }
        beat.focus.iter().for_each(|&square| look_at(desk, square, 1));
        beat.noise.into_iter().for_each(|noise| desk.sound(noise));
        if let Some((mood, words)) = &beat.words {
            desk.tell(*mood, words);
            desk.log.follow();
        }
    }

    fn catch_up(&mut self, desk: &mut Desk) {
        let Some(battle) = desk.game.battle() else { return };
        self.tokens = Token::all(desk.rules(), battle);
        let active = self.tokens[battle.active().0];
        if active.is_seen() {
            look_at(desk, active.at, 2);
        }
    }

    pub fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let Some(beat) = self.beats.front() else { return };
        let struck = beat.change.as_ref().and_then(|(_, token, figure)| {
            Some((token, figure.as_ref()?, area_of(desk, token.at)?))
        });
        if let Some((token, _, area)) =
            struck.filter(|(token, ..)| desk.options.flashes && token.is_seen())
        {
            canvas.figure(Figure { silhouette: Some(Colour::White), ..token.figure(area) });
        }
        if let Some((art, mirrored, squares)) =
            beat.effect.as_ref().and_then(|(name, mirrored, squares)| {
                Some((canvas.looks.gallery.find(ArtKind::Icons, name)?, *mirrored, squares))
            })
        {
            squares
                .iter()
                .filter_map(|&square| area_of(desk, square))
                .for_each(|area| canvas.figure(Figure { mirrored, ..Figure::new(art, area) }));
        }
        if let Some((_, (figure, colour), area)) = struck {
            let plate = area.centre(figure.len() as i32 * GLYPH_WIDTH + 4, 16);
            canvas.fill(plate, Colour::Black);
            canvas.symbols(plate.corner().moved(2, 0), figure, *colour);
        }
    }
}

/// Turns reports into beats, keeping track of how things will look by then.
struct Director<'a> {
    rules: &'a Rules,
    battle: &'a Battle,
    tokens: Vec<Token>,
    beats: VecDeque<Beat>,
    actor: Option<FighterId>,
}

impl Director<'_> {
    fn add(&mut self, beat: Beat) {
        if let Some((id, token, _)) = beat.change {
            self.tokens[id.0] = token;
        }
        self.beats.push_back(Beat { actor: self.actor, ..beat });
    }

    fn stage(&mut self, report: &Report) {
        let words = narrate(self.rules, self.battle, report);
        let burst = |name: &str, squares| Some((format!("burst-{name}"), false, squares));
        match *report {
            Report::Moved { who, to } => {
                let before = self.tokens[who.0];
                let token = Token { at: to, facing: before.at.bearing(to), ..before };
                self.actor = Some(who);
                let (length, focus, noise) = if token.is_seen() {
                    (MOTION, vec![to], Some(Noise::Step))
                } else {
                    (0, vec![], None)
                };
                self.add(Beat {
                    length,
                    focus,
                    noise,
                    change: Some((who, token, None)),
                    ..Beat::default()
                });
            }
            Report::Attacked { who, whom, shooting, ref blows, .. } => {
                let (from, to) = (self.face(who), self.tokens[whom.0].at);
                if shooting {
                    self.fly(from, to, &arrow(from, to), Noise::Arrow);
                }
                let landed = blows.iter().any(|blow| matches!(blow, Blow::Hit | Blow::Critical));
                let noise = if blows.contains(&Blow::Critical) {
                    Noise::Critical
                } else if landed {
                    Noise::Hit
                } else {
                    Noise::Miss
                };
                // An unseen attacker stirs the air, which is all that there is to go by.
                let squares = if self.tokens[who.0].is_seen() { vec![to] } else { vec![from, to] };
                let effect = burst(if landed { "hit" } else { "miss" }, squares);
                self.add(Beat {
                    length: if landed { GLIMPSE } else { READING },
                    focus: vec![from, to],
                    effect,
                    words,
                    noise: Some(noise),
                    change: None,
                    actor: None,
                });
            }
            Report::Invoked { who, ref power, to, ref squares } => {
                let (from, element) = (self.face(who), power.element.spelling());
                let noise = if power.nature == Nature::Breath {
                    Noise::Breath
                } else {
                    power.element.into()
                };
                self.add(Beat { length: GLIMPSE, focus: vec![from], words, ..Beat::default() });
                self.fly(from, to, &(format!("bolt-{element}"), false), noise);
                self.add(Beat {
                    length: READING,
                    focus: vec![to],
                    effect: burst(&element, squares.clone()),
                    noise: (from == to).then_some(noise),
                    ..Beat::default()
                });
            }
            Report::Wasted { who, wall } => {
                let from = self.face(who);
                self.fly(from, wall, &("bolt-force".into(), false), Noise::Arrow);
                self.add(Beat {
                    length: READING,
                    effect: burst("miss", vec![wall]),
                    words,
                    noise: Some(Noise::Bump),
                    ..Beat::default()
                });
            }
            Report::Turning { who, whom } => {
                let (from, to) = (self.face(who), self.tokens[whom.0].at);
                self.add(Beat {
                    length: READING,
                    focus: vec![from, to],
                    effect: burst("holy", vec![to]),
                    words,
                    noise: Some(Noise::SpellHoly),
                    ..Beat::default()
                });
            }
            Report::Affected { whom, ref outcomes } => {
                let token = Token {
                    at: self.tokens[whom.0].at,
                    ..Token::of(self.rules, &self.battle[whom])
                };
                let died = outcomes.contains(&Outcome::Became(Status::Dead));
                let figure = outcomes.iter().find_map(|outcome| match outcome {
                    Outcome::Hurt(damage @ 1..) => Some((format!("-{damage}"), Colour::Yellow)),
                    Outcome::Healed(points) => Some((format!("+{points}"), Colour::Green)),
                    _ => None,
                });
                let (effect, noise) =
                    (burst("death", vec![token.at]).filter(|_| died), died.then_some(Noise::Death));
                self.add(Beat {
                    length: READING,
                    focus: vec![token.at],
                    effect,
                    change: Some((whom, token, figure)),
                    words,
                    noise,
                    actor: None,
                });
            }
            Report::Fled(who) => {
                let change = Some((who, Token::of(self.rules, &self.battle[who]), None));
                self.add(Beat {
                    length: READING,
                    change,
                    words,
                    noise: Some(Noise::Flee),
                    ..Beat::default()
                });
            }
            Report::Identified(_) => {
                self.add(Beat { length: 5 * READING, words, ..Beat::default() })
            }
            Report::Revealed { .. } | Report::Cowered(_) | Report::Caught(_) => {
                self.add(Beat { length: READING, words, ..Beat::default() })
            }
        }
    }

    /// Makes a fighter the actor, turned the way that it acts, and gives its square.
    fn face(&mut self, who: FighterId) -> Square {
        let token = Token { facing: self.battle[who].facing, ..self.tokens[who.0] };
        self.actor = Some(who);
        self.add(Beat { change: Some((who, token, None)), ..Beat::default() });
        token.at
    }

    fn fly(&mut self, from: Square, to: Square, (icon, mirrored): &(String, bool), noise: Noise) {
        for (index, square) in from.line_to(to).enumerate() {
            let effect = Some((icon.clone(), *mirrored, vec![square]));
            self.add(Beat {
                length: MOTION,
                focus: vec![square],
                effect,
                noise: (index == 0).then_some(noise),
                ..Beat::default()
            });
        }
    }
}

/// The drawing of an arrow that flies between two squares, and whether it is mirrored.
fn arrow(from: Square, to: Square) -> (String, bool) {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let name = match dy.cmp(&0) {
        _ if 2 * dy.abs() <= dx.abs() => "across",
        Ordering::Less if 2 * dx.abs() <= dy.abs() => "up",
        Ordering::Less => "rising",
        _ if 2 * dx.abs() <= dy.abs() => "down",
        _ => "falling",
    };
    (format!("arrow-{name}"), dx < 0)
}
