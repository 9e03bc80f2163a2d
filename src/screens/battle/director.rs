//! Turns a battle's reports into beats of animation, sound and words.

use std::collections::VecDeque;

use super::beat::{Beat, Effect};
use super::field::Token;
use super::narration::narrate;
use crate::content::Colour;
use crate::game::Noise;
use crate::rules::combat::{Battle, Blow, FighterId, Report};
use crate::rules::magic::{Element, Nature, Outcome, Power};
use crate::rules::{Rules, Square, Status};
use crate::text::Keyword;

/// The lengths of beats.
const MOTION: u32 = 1;
const GLIMPSE: u32 = 4;
const READING: u32 = 9;
const STUDY: u32 = 5 * READING;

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
        // Most reports need only to be read. The rest elaborate on that.
        let words = narrate(self.rules, self.battle, report);
        let told = Beat { length: READING, words, ..Beat::default() };
        match *report {
            Report::Moved { who, to } | Report::Displaced { who, to } => self.step(who, to),
            Report::Attacked { who, whom, shooting, ref blows, .. } => {
                let (from, to) = (self.face(who), self.tokens[whom.0].at);
                if shooting {
                    self.fly(from, to, &Effect::arrow(from, to), Noise::Arrow);
                }
                self.strike(who, to, blows, told);
            }
            Report::Invoked { who, ref power, to, ref squares } => {
                self.invoke(who, power, to, squares, told)
            }
            Report::Wasted { who, wall } => {
                let from = self.face(who);
                self.fly(from, wall, &Effect::bolt(Element::Force), Noise::Arrow);
                let effect = Some(Effect::burst("miss", vec![wall]));
                self.add(Beat { effect, noise: Some(Noise::Bump), ..told });
            }
            Report::Turning { who, whom } => {
                let focus = vec![self.face(who), self.tokens[whom.0].at];
                let effect = Some(Effect::burst("holy", vec![self.tokens[whom.0].at]));
                self.add(Beat { focus, effect, noise: Some(Noise::SpellHoly), ..told });
            }
            Report::Affected { whom, ref outcomes } => self.affect(whom, outcomes, told),
            Report::Fled(who) => {
                let change = Some((who, Token::of(self.rules, &self.battle[who])));
                self.add(Beat { change, noise: Some(Noise::Flee), ..told });
            }
            Report::Identified(_) => self.add(Beat { length: STUDY, ..told }),
            Report::Arrived(who) => {
                let change = Some((who, Token::of(self.rules, &self.battle[who])));
                self.add(Beat { change, noise: Some(Noise::Teleport), ..told });
            }
            Report::Swept(_)
            | Report::Changed(_)
            | Report::Staggered(_)
            | Report::Revealed { .. }
            | Report::Cowered(_)
            | Report::Caught(_) => self.add(told),
        }
    }

    fn step(&mut self, who: FighterId, to: Square) {
        let before = self.tokens[who.0];
        let token = Token { at: to, facing: before.at.bearing(to), ..before };
        let unseen = Beat { change: Some((who, token)), ..Beat::default() };
        self.actor = Some(who);
        self.add(if token.is_seen() {
            Beat { length: MOTION, focus: vec![to], noise: Some(Noise::Step), ..unseen }
        } else {
            unseen
        });
    }

    fn strike(&mut self, who: FighterId, to: Square, blows: &[Blow], told: Beat) {
        let (length, burst, noise) = if blows.contains(&Blow::Critical) {
            (GLIMPSE, "hit", Noise::Critical)
        } else if blows.contains(&Blow::Hit) {
            (GLIMPSE, "hit", Noise::Hit)
        } else {
            (READING, "miss", Noise::Miss)
        };
        let attacker = self.tokens[who.0];
        // An unseen attacker stirs the air, which is all that there is to go by.
        let squares = if attacker.is_seen() { vec![to] } else { vec![attacker.at, to] };
        let effect = Some(Effect::burst(burst, squares));
        self.add(Beat { length, focus: vec![attacker.at, to], effect, noise: Some(noise), ..told });
    }

    fn invoke(&mut self, who: FighterId, power: &Power, to: Square, area: &[Square], told: Beat) {
        let from = self.face(who);
        let noise =
            if power.nature == Nature::Breath { Noise::Breath } else { power.element.into() };
        self.add(Beat { length: GLIMPSE, focus: vec![from], ..told });
        self.fly(from, to, &Effect::bolt(power.element), noise);
        self.add(Beat {
            length: READING,
            focus: vec![to],
            effect: Some(Effect::burst(&power.element.spelling(), area.to_vec())),
            // With no flight, it has not been heard yet.
            noise: (from == to).then_some(noise),
            ..Beat::default()
        });
    }

    fn affect(&mut self, whom: FighterId, outcomes: &[Outcome], told: Beat) {
        let at = self.tokens[whom.0].at;
        let token = Token { at, ..Token::of(self.rules, &self.battle[whom]) };
        let died = outcomes.contains(&Outcome::Became(Status::Dead));
        let figure = outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Hurt(damage @ 1..) => Some((format!("-{damage}"), Colour::Yellow)),
            Outcome::Healed(points) => Some((format!("+{points}"), Colour::Green)),
            _ => None,
        });
        self.add(Beat {
            focus: vec![at],
            effect: died.then(|| Effect::burst("death", vec![at])),
            change: Some((whom, token)),
            figure,
            noise: died.then_some(Noise::Death),
            ..told
        });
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
