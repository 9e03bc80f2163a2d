//! Turns a battle's reports into beats of animation, sound and words.

use std::collections::VecDeque;

use super::beat::{Beat, Effect};
use super::field::Token;
use super::narration::narrate;
use crate::content::Colour;
use crate::game::Noise;
use crate::rules::combat::{Battle, Blow, FighterId, Report};
use crate::rules::magic::{Element, Nature, Outcome};
use crate::rules::{Rules, Square, Status};
use crate::text::Keyword;

/// The lengths of beats.
const MOTION: u32 = 1;
const GLIMPSE: u32 = 4;
const READING: u32 = 9;

/// The beats that show `reports`, starting from fighters who look like `tokens`.
pub(super) fn direct(
    rules: &Rules,
    battle: &Battle,
    tokens: &[Token],
    reports: &[Report],
) -> VecDeque<Beat> {
    let mut director =
        Director { rules, battle, tokens: tokens.to_vec(), beats: VecDeque::new(), actor: None };
    reports.iter().for_each(|report| director.stage(report));
    director.beats
}

/// Keeps track of how things will look by the time of each beat.
struct Director<'a> {
    rules: &'a Rules,
    battle: &'a Battle,
    tokens: Vec<Token>,
    beats: VecDeque<Beat>,
    actor: Option<FighterId>,
}

impl Director<'_> {
    fn add(&mut self, beat: Beat) {
        if let Some((id, token)) = beat.change {
            self.tokens[id.0] = token;
        }
        self.beats.push_back(Beat { actor: self.actor, ..beat });
    }

    fn stage(&mut self, report: &Report) {
        let words = narrate(self.rules, self.battle, report);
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
                    change: Some((who, token)),
                    ..Beat::default()
                });
            }
            Report::Attacked { who, whom, shooting, ref blows, .. } => {
                let (from, to) = (self.face(who), self.tokens[whom.0].at);
                if shooting {
                    self.fly(from, to, &Effect::arrow(from, to), Noise::Arrow);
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
                let effect = Effect::burst(if landed { "hit" } else { "miss" }, squares);
                self.add(Beat {
                    length: if landed { GLIMPSE } else { READING },
                    focus: vec![from, to],
                    effect,
                    words,
                    noise: Some(noise),
                    ..Beat::default()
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
                self.fly(from, to, &Effect::bolt(power.element), noise);
                self.add(Beat {
                    length: READING,
                    focus: vec![to],
                    effect: Effect::burst(&element, squares.clone()),
                    noise: (from == to).then_some(noise),
                    ..Beat::default()
                });
            }
            Report::Wasted { who, wall } => {
                let from = self.face(who);
                self.fly(from, wall, &Effect::bolt(Element::Force), Noise::Arrow);
                self.add(Beat {
                    length: READING,
                    effect: Effect::burst("miss", vec![wall]),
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
                    effect: Effect::burst("holy", vec![to]),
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
                let (effect, noise) = (
                    Effect::burst("death", vec![token.at]).filter(|_| died),
                    died.then_some(Noise::Death),
                );
                self.add(Beat {
                    length: READING,
                    focus: vec![token.at],
                    effect,
                    change: Some((whom, token)),
                    figure,
                    words,
                    noise,
                    actor: None,
                });
            }
            Report::Fled(who) => {
                let change = Some((who, Token::of(self.rules, &self.battle[who])));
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
        self.add(Beat { change: Some((who, token)), ..Beat::default() });
        token.at
    }

    fn fly(&mut self, from: Square, to: Square, missile: &Effect, noise: Noise) {
        for (index, square) in from.line_to(to).enumerate() {
            let effect = Some(Effect { squares: vec![square], ..missile.clone() });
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
