//! Turns a battle's reports into beats of animation, sound and words.

use std::collections::VecDeque;

use super::beat::{Beat, Visual};
use super::narration::narrate;
use crate::content::Colour;
use crate::game::{Mood, Noise};
use crate::rules::combat::{Aura, Battle, Blow, FighterId, Report, sight};
use crate::rules::magic::{Area, Element, Nature, Outcome, Power};
use crate::rules::{ItemTraits, Rules, Square, Status, Traits};
use crate::screens::battlefield::token::{Act, Token};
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
    let mut director = Director {
        rules,
        battle,
        tokens: tokens.to_vec(),
        beats: VecDeque::new(),
        actor: None,
        refrain: None,
    };
    for (index, report) in reports.iter().enumerate() {
        director.stage(report, reports.get(index + 1));
    }
    director.beats
}

/// Keeps track of how things will look by the time of each beat.
struct Director<'a> {
    rules: &'a Rules,
    battle: &'a Battle,
    tokens: Vec<Token>,
    beats: VecDeque<Beat>,
    actor: Option<FighterId>,
    /// What was last said of a power or an aura, which may strike many times in a turn.
    refrain: Option<String>,
}

impl Director<'_> {
    fn add(&mut self, beat: Beat) {
        if let Some((id, token)) = beat.change {
            self.tokens[id.0] = token;
        }
        self.beats.push_back(Beat { actor: self.actor, ..beat });
    }

    fn token_now(&self, id: FighterId) -> Token {
        Token::of(self.rules, self.battle, id)
    }

    /// Leaves out words that have been said already.
    fn once(&mut self, told: Beat) -> Beat {
        let words = told.words.as_ref().map(|(_, words)| words.clone());
        let is_new = std::mem::replace(&mut self.refrain, words) != self.refrain;
        if is_new { told } else { Beat::default() }
    }

    /// Some reports are explained by the `next`.
    fn stage(&mut self, report: &Report, next: Option<&Report>) {
        // Most reports need only to be read. The rest elaborate on that.
        let words = narrate(self.rules, self.battle, report);
        let told = Beat { length: READING, words, ..Beat::default() };
        match *report {
            Report::Moved { who, to } => self.step(who, to),
            Report::Displaced { who, to } => match next {
                Some(Report::Affected { outcomes, .. })
                    if outcomes[..] == [Outcome::Teleported] =>
                {
                    self.blink(who, to)
                }
                _ => self.leap(who, to),
            },
            Report::Attacked { who, whom, shooting, ref blows, .. } => {
                let from = self.face(who);
                let to = self.tokens[whom.0].body().nearest(from);
                if shooting {
                    let act = Some((who, self.manner_of_shooting(who)));
                    self.add(Beat { length: GLIMPSE, focus: vec![from], act, ..Beat::default() });
                    self.fly(from, to, &Visual::arrow(from, to), Noise::Arrow);
                }
                let act = (!shooting).then_some((who, Act::Strike));
                self.strike(who, to, blows, Beat { act, ..told });
            }
            Report::Invoked { who, ref power, to, ref squares } => {
                let told = self.once(told);
                self.invoke(who, power, to, squares, told)
            }
            Report::Wasted { who, wall } => {
                let from = self.face(who);
                self.fly(from, wall, &Visual::bolt(Element::Force), Noise::Arrow);
                let visual = Some(Visual::burst("miss", vec![wall]));
                self.add(Beat { visual, noise: Some(Noise::Bump), ..told });
            }
            Report::Turning { who, whom } => {
                let focus = vec![self.face(who), self.tokens[whom.0].at];
                let visual = Some(Visual::burst("holy", vec![self.tokens[whom.0].at]));
                let act = Some((who, Act::Cast));
                self.add(Beat { focus, visual, act, noise: Some(Noise::SpellHoly), ..told });
            }
            Report::Affected { whom, ref outcomes } => self.affect(whom, outcomes, told),
            Report::Fled(who) => {
                let change = Some((who, self.token_now(who)));
                self.add(Beat { change, noise: Some(Noise::Flee), ..told });
            }
            Report::Identified(_) => self.add(Beat { length: STUDY, ..told }),
            Report::Arrived(who) => {
                let token = self.token_now(who);
                let seen_at = Vec::from_iter(token.is_seen().then_some(token.at));
                self.add(Beat {
                    focus: seen_at.clone(),
                    visual: Some(Visual::burst("mana", seen_at)),
                    change: Some((who, token)),
                    noise: Some(Noise::Teleport),
                    ..told
                });
            }
            Report::Swept(aura) => {
                if let Some(&Report::Affected { whom, .. }) = next {
                    self.sweep(aura, self.tokens[whom.0].at, told);
                }
            }
            Report::Shifted { who, to } => self.slide(who, to),
            Report::Told(_) => {
                // What is said before anyone has acted is the chief's entrance.
                let is_opening = self.battle.round() == 1 && self.actor.is_none();
                let chief = self.battle.roster.iter().find(|(_, it)| it.is_principal_foe());
                let chief = chief.filter(|_| is_opening).map(|(id, _)| (id, self.tokens[id.0]));
                let focus = chief.iter().flat_map(|(_, it)| it.body().squares()).collect();
                let is_master = |id: FighterId| {
                    self.battle[id]
                        .creature
                        .traits(self.rules)
                        .intersects(Traits::MIGHTY | Traits::UNIQUE)
                };
                let entrance = chief
                    .filter(|&(id, it)| self.beats.is_empty() && it.is_seen() && is_master(id))
                    .map(|(id, _)| id);
                self.add(Beat { length: STUDY, focus, entrance, ..told });
            }
            Report::Warned(ref squares) => {
                let visual =
                    Visual { icon: "warning".into(), mirrored: false, squares: squares.clone() };
                self.add(Beat { visual: Some(visual), noise: Some(Noise::Encounter), ..told });
            }
            Report::Erupted { ref power, ref squares } => {
                let visual = Some(Visual::burst(&power.element.spelling(), squares.clone()));
                let told = self.once(told);
                self.add(Beat {
                    length: READING,
                    visual,
                    noise: Some(power.element.into()),
                    ..told
                });
            }
            Report::Changed(_)
            | Report::Staggered(_)
            | Report::Revealed { .. }
            | Report::Cowered(_)
            | Report::Caught(_) => self.add(told),
        }
    }

    /// A member with no bow is throwing something.
    fn manner_of_shooting(&self, who: FighterId) -> Act {
        let has_bow =
            self.battle[who].creature.pack.readied().any(|it| it.is(self.rules, ItemTraits::BOW));
        if has_bow || !self.battle[who].is_member() { Act::Shoot } else { Act::Strike }
    }

    /// A fighter on another square. Whether it can be seen is known only of where it ends up.
    fn token_at(&self, who: FighterId, to: Square) -> Token {
        let mut token = self.tokens[who.0].moved(to);
        if to == self.battle[who].at {
            token.known = sight::is_known(self.battle, self.rules, who);
        }
        token
    }

    fn blink(&mut self, who: FighterId, to: Square) {
        let (before, after) = (self.tokens[who.0], self.token_at(who, to));
        for token in [before, after] {
            let shown = Beat { change: Some((who, token)), ..Beat::default() };
            self.add(if token.is_seen() {
                let visual = Some(Visual::burst("mana", vec![token.at]));
                let noise = (token.at == to).then_some(Noise::Teleport);
                Beat { length: GLIMPSE, focus: vec![token.at], visual, noise, ..shown }
            } else {
                shown
            });
        }
    }

    /// Its feet do not touch the ground on the way.
    fn slide(&mut self, who: FighterId, to: Square) {
        for square in self.tokens[who.0].at.line_to(to) {
            let token = self.token_at(who, square);
            let length = if token.is_seen() { MOTION } else { 0 };
            self.add(Beat { length, change: Some((who, token)), ..Beat::default() });
        }
    }

    /// A jump, or being carried along.
    fn leap(&mut self, who: FighterId, to: Square) {
        let from = self.tokens[who.0].at;
        self.slide(who, to);
        if from.range_to(to) > 1 && self.tokens[who.0].is_seen() {
            self.add(Beat {
                length: GLIMPSE,
                focus: vec![to],
                words: Some((Mood::Plain, format!("{} jumps.", self.battle[who].creature.name))),
                noise: Some(Noise::Bump),
                ..Beat::default()
            });
        }
    }

    fn sweep(&mut self, aura: Aura, at: Square, told: Beat) {
        let element = if aura == Aura::RingOfFlames { Element::Fire } else { Element::Ice };
        let visual = Some(Visual::burst(&element.spelling(), vec![at]));
        let told = self.once(told);
        self.add(Beat {
            length: GLIMPSE,
            focus: vec![at],
            visual,
            noise: Some(element.into()),
            ..told
        });
    }

    fn step(&mut self, who: FighterId, to: Square) {
        let token = self.token_at(who, to).turned(self.tokens[who.0].at.bearing(to));
        let unseen = Beat { change: Some((who, token)), ..Beat::default() };
        self.actor = Some(who);
        self.add(if token.is_seen() {
            // Every other square, so that the legs cross.
            let act = ((to.x + to.y) % 2 == 0).then_some((who, Act::Walk));
            Beat {
                length: MOTION,
                focus: vec![to],
                act,
                is_step: true,
                noise: Some(Noise::Step),
                ..unseen
            }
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
        let visual = Some(Visual::burst(burst, squares));
        self.add(Beat { length, focus: vec![attacker.at, to], visual, noise: Some(noise), ..told });
    }

    fn invoke(&mut self, who: FighterId, power: &Power, to: Square, area: &[Square], told: Beat) {
        let from = self.face(who);
        let noise =
            if power.nature == Nature::Breath { Noise::Breath } else { power.element.into() };
        let act =
            if power.nature == Nature::Missile { self.manner_of_shooting(who) } else { Act::Cast };
        self.add(Beat { length: GLIMPSE, focus: vec![from], act: Some((who, act)), ..told });
        let burst = |squares| Visual::burst(&power.element.spelling(), squares);
        // A bolt that strikes more than one square has come out as a beam.
        if matches!(power.area, Area::Beam | Area::Bolt) && area.len() > 1 {
            return self.beam(area, power.element, noise);
        }
        let glow = if power.area == Area::Meteor { Element::Fire } else { power.element };
        self.fly(from, to, &Visual::bolt(glow), noise);
        if matches!(power.area, Area::Ball(_) | Area::Meteor | Area::Around(_)) {
            for radius in 0..area.iter().map(|at| at.range_to(to)).max().unwrap_or(0) {
                let reached = area.iter().copied().filter(|at| at.range_to(to) <= radius);
                let visual = Some(burst(reached.collect()));
                self.add(Beat { length: 2 * MOTION, focus: vec![to], visual, ..Beat::default() });
            }
        }
        self.add(Beat {
            length: if power.shots.is_some() { GLIMPSE } else { READING },
            focus: vec![to],
            visual: Some(burst(area.to_vec())),
            // With no flight, it has not been heard yet.
            noise: (from == to).then_some(noise),
            ..Beat::default()
        });
    }

    /// It lengthens until it fills its line, and then flares.
    fn beam(&mut self, line: &[Square], element: Element, noise: Noise) {
        for length in 1..=line.len() {
            let visual = Some(Visual { squares: line[..length].to_vec(), ..Visual::bolt(element) });
            let noise = (length == 1).then_some(noise);
            self.add(Beat { length: MOTION, visual, noise, ..Beat::default() });
        }
        let visual = Some(Visual::burst(&element.spelling(), line.to_vec()));
        self.add(Beat { length: READING, visual, ..Beat::default() });
    }

    fn affect(&mut self, whom: FighterId, outcomes: &[Outcome], told: Beat) {
        let at = self.tokens[whom.0].at;
        let token = self.token_now(whom).moved(at);
        let died = outcomes.contains(&Outcome::Became(Status::Dead));
        let figure = outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Hurt(damage @ 1..) => Some((format!("-{damage}"), Colour::Yellow)),
            Outcome::Healed(points) => Some((format!("+{points}"), Colour::Green)),
            _ => None,
        });
        let (before, is_hurt) =
            (self.tokens[whom.0], outcomes.iter().any(|it| matches!(it, Outcome::Hurt(1..))));
        // One who is to leave the field is seen to fall first.
        let falls = died && before.is_seen() && !token.present;
        self.add(Beat {
            focus: vec![at],
            change: Some((whom, if falls { before.felled() } else { token })),
            act: is_hurt.then_some((whom, Act::Flinch)),
            figure,
            noise: died.then_some(Noise::Death),
            ..told
        });
        if falls {
            let visual = Some(Visual::burst("death", token.body().squares().collect()));
            self.add(Beat {
                length: 2 * MOTION,
                visual,
                change: Some((whom, token)),
                ..Beat::default()
            });
        }
    }

    /// Makes a fighter the actor, turned the way that it acts, and gives its square.
    fn face(&mut self, who: FighterId) -> Square {
        let token = self.tokens[who.0].turned(self.battle[who].facing);
        self.actor = Some(who);
        self.add(Beat { change: Some((who, token)), ..Beat::default() });
        token.at
    }

    fn fly(&mut self, from: Square, to: Square, missile: &Visual, noise: Noise) {
        for (index, square) in from.line_to(to).enumerate() {
            let visual = Some(Visual { squares: vec![square], ..missile.clone() });
            self.add(Beat {
                length: MOTION,
                focus: vec![square],
                visual,
                noise: (index == 0).then_some(noise),
                ..Beat::default()
            });
        }
    }
}
