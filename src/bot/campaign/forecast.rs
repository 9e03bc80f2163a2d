//! Reads ahead in a story event's program, to find each way in which it could go.

use std::cmp::Reverse;

use super::wishes::Wishes;
use crate::bot::prompts::PlannedAnswer;
use crate::game::{
    Action, Address, Game, Instruction, Member, Requirement, Roll, Spot, StoryEvent, Test,
};
use crate::rules::magic::{CreatureEffect, Effect, Power};
use crate::rules::{Id, ItemTraits, Monster};

/// The worth of a new flag, clue, key, doorway or map. The other worths are measured against it.
const NEWS: i32 = 10;
/// For a step towards the ending that it is after.
const WISH: i32 = 10 * NEWS;
const REWARD: i32 = 4;
pub(super) const FIRST_RUN: i32 = 1;
const INJURY: i32 = 3;
/// What it is worth to keep all the party's gold.
const WHOLE_PURSE: u32 = 40;
/// Bounds the instructions read for one event, however its menus loop.
const READING_LIMIT: u32 = 4000;

/// One way through an event.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub answers: Vec<PlannedAnswer>,
    pub end: Spot,
    /// The percentage chance that the dice fall as it supposes.
    pub odds: i32,
    /// Above 0 if it gives the party something new, at a price worth paying.
    pub worth: i32,
    /// What it takes in gold and health, on the scale of `worth`.
    pub toll: i32,
    pub minutes: u32,
    pub foes: Vec<Id<Monster>>,
    pub shop: Option<usize>,
    pub wins: bool,
}

impl Course {
    pub fn uneventful(end: Spot) -> Self {
        Self {
            answers: Vec::new(),
            end,
            odds: 100,
            worth: 0,
            toll: 0,
            minutes: 0,
            foes: Vec::new(),
            shop: None,
            wins: false,
        }
    }
}

/// A course that has been read as far as `next`.
#[derive(Clone)]
struct Reading {
    course: Course,
    next: Address,
    actor: Member,
    gold: u32,
    /// The tests whose answers the course has changed, latest last.
    changed: Vec<(Test, bool)>,
    news: i32,
    rewards: i32,
    /// The prompts passed, each with the news until then.
    prompts: Vec<(Address, i32)>,
}

struct Forecast<'a> {
    game: &'a Game,
    wishes: &'a Wishes<'a>,
    event: &'a StoryEvent,
    /// Where `back` leads.
    from: Spot,
    unread: Vec<Reading>,
    courses: Vec<Course>,
}

/// The ways through an event that the party sets off on `at`, having come `from` a square.
pub(super) fn courses(
    game: &Game,
    wishes: &Wishes,
    event: &StoryEvent,
    from: Spot,
    at: Spot,
) -> Vec<Course> {
    let start = Reading {
        course: Course::uneventful(at),
        next: 0,
        actor: game.party().leader(),
        gold: game.party().purse.gold,
        changed: Vec::new(),
        news: 0,
        rewards: 0,
        prompts: Vec::new(),
    };
    let mut forecast =
        Forecast { game, wishes, event, from, unread: vec![start], courses: Vec::new() };
    for _ in 0..READING_LIMIT {
        let Some(reading) = forecast.unread.pop() else { break };
        forecast.read_one(reading);
    }
    forecast.courses
}

impl Forecast<'_> {
    fn read_one(&mut self, mut reading: Reading) {
        let Some(instruction) = self.event.program.get(reading.next) else {
            return self.conclude(reading, true);
        };
        reading.next += 1;
        match instruction {
            Instruction::Choose(choices) => {
                let offered = choices.iter().filter(|it| self.holds(&reading, &it.offered));
                let ways =
                    offered.map(|it| (PlannedAnswer::Option(it.text.clone()), it.start)).collect();
                return self.branch(reading, ways);
            }
            Instruction::Ask { answers, otherwise, .. } => {
                let known = answers.iter().filter_map(|it| Some((it.phrases.first()?, it.start)));
                let ways = known.map(|(words, start)| (PlannedAnswer::Words(words.clone()), start));
                let silence = (PlannedAnswer::Silence, *otherwise);
                return self.branch(reading, ways.chain([silence]).collect());
            }
            Instruction::JumpIfLost(gamble, to) => return self.gamble(reading, *gamble, *to),
            Instruction::Stop => return self.conclude(reading, false),
            Instruction::Volunteer => {
                reading.actor = self.volunteer(reading.next);
                reading.course.answers.push(PlannedAnswer::Volunteer(reading.actor));
            }
            Instruction::JumpUnless(requirement, _) if self.holds(&reading, requirement) => {}
            Instruction::JumpUnless(_, to) | Instruction::Jump(to) => reading.next = *to,
            Instruction::Fight(band) | Instruction::Provoke(band) => {
                reading.course.foes.extend(band.0.iter().map(|it| it.1))
            }
            Instruction::FightIn(arena) => {
                reading.course.foes.extend(self.game.world().arenas[*arena].foes())
            }
            Instruction::Chest(_) => reading.rewards += 2 * REWARD,
            Instruction::Shop(index) => reading.course.shop = Some(*index),
            Instruction::Do(action) if self.wishes.is_spoilt_by(action) => return,
            Instruction::Do(action) => self.suppose(&mut reading, action),
            Instruction::Win if !self.wishes.is_won(|it| self.holds(&reading, it)) => return,
            Instruction::Win => {
                reading.course.wins = true;
                reading.news += 10 * NEWS;
                return self.conclude(reading, true);
            }
            Instruction::Say(_) => {}
        }
        self.unread.push(reading);
    }

    /// Follows each answer to a prompt, unless the course has come round to it with nothing new.
    fn branch(&mut self, mut reading: Reading, ways: Vec<(PlannedAnswer, Address)>) {
        let prompt = (reading.next, reading.news);
        if reading.prompts.contains(&prompt) {
            return;
        }
        reading.prompts.push(prompt);
        for (answer, next) in ways {
            let mut onward = Reading { next, ..reading.clone() };
            onward.course.answers.push(answer);
            self.unread.push(onward);
        }
    }

    fn gamble(&mut self, reading: Reading, gamble: Roll, if_lost: Address) {
        let chance = self.chance(gamble, reading.actor);
        for (next, share) in [(reading.next, chance), (if_lost, 100 - chance)] {
            let mut onward = Reading { next, ..reading.clone() };
            onward.course.odds = reading.course.odds * share / 100;
            if onward.course.odds > 0 {
                self.unread.push(onward);
            }
        }
    }

    fn chance(&self, gamble: Roll, actor: Member) -> i32 {
        let actor = self.game.member(actor);
        let percent = match gamble {
            Roll::Percent(percent) => percent,
            Roll::Attribute(it, needed) => {
                10 * (i32::from(actor.attribute(self.game.rules(), it)) + 11 - needed)
            }
            Roll::Skill(skill) => actor.skill(self.game.rules(), skill),
        };
        percent.clamp(0, 100)
    }

    /// Whoever is fittest for the first thing that the rest of the program asks of its actor.
    fn volunteer(&self, next: Address) -> Member {
        let fitness = |who| {
            let (member, rules) = (self.game.member(who), self.game.rules());
            let aptitude = self.event.program[next..].iter().find_map(|it| match *it {
                Instruction::JumpIfLost(gamble, _) => Some(self.chance(gamble, who)),
                Instruction::Do(Action::Teach(skill, _)) => {
                    Some(member.skill(self.game.rules(), skill))
                }
                Instruction::Do(Action::Raise(attribute)) => {
                    let score = member.attributes[attribute];
                    Some(if score < rules.tables.maximums[attribute] { score.into() } else { 0 })
                }
                _ => None,
            });
            (aptitude, member.health.now, Reverse(who))
        };
        self.game.party().able().max_by_key(|&who| fitness(who)).unwrap_or_default()
    }

    fn suppose(&self, reading: &mut Reading, action: &Action) {
        let game = self.game;
        match *action {
            Action::Set(flag) => self.gain(reading, Test::Flag(flag)),
            Action::Clue(clue) => self.gain(reading, Test::Clue(clue)),
            Action::Give(item) if item.is(game.rules(), ItemTraits::QUEST) => {
                self.gain(reading, Test::Has(item.kind));
            }
            Action::Clear(flag) => reading.changed.push((Test::Flag(flag), false)),
            Action::Take(kind) => reading.changed.push((Test::Has(kind), false)),
            Action::Prize(_)
            | Action::Build(..)
            | Action::Reset
            | Action::Give(_)
            | Action::Experience(_)
            | Action::Raise(_)
            | Action::Teach(..) => {
                reading.rewards += REWARD;
            }
            Action::Gold(gold) => {
                reading.gold += gold;
                reading.rewards += REWARD;
            }
            Action::Pay(gold) => {
                let paid = gold.min(reading.gold);
                reading.course.toll += (WHOLE_PURSE * paid).div_ceil(reading.gold.max(1)) as i32;
                reading.gold -= paid;
            }
            Action::Apply(ref power) if is_harmful(power) => reading.course.toll += INJURY,
            Action::Go(place) => {
                reading.course.end = place.into();
                reading.news += if game.state().atlas.get(place.map).is_some() { 0 } else { NEWS };
            }
            Action::Back => reading.course.end = self.from,
            Action::Alter(border, edge) => {
                let was = game.facts().at(self.from).site.edge(border);
                let opens = edge != was && !was.is_passable();
                reading.news +=
                    if opens && (edge.is_passable() || edge.is_locked()) { NEWS } else { 0 };
            }
            Action::Wait(minutes) => reading.course.minutes += minutes,
            Action::Apply(_)
            | Action::Join(_)
            | Action::Part(_)
            | Action::Note(_)
            | Action::Show(_)
            | Action::Sound(_)
            | Action::Face(_) => {}
        }
    }

    fn gain(&self, reading: &mut Reading, test: Test) {
        if !self.passes(reading, test) {
            reading.changed.push((test, true));
            reading.news += if self.wishes.wants(test) { WISH } else { NEWS };
        }
    }

    /// Rewards count only along with something new, so that a wager or a stall is not a goal.
    fn conclude(&mut self, reading: Reading, finished: bool) {
        let first =
            finished && !self.passes(&reading, Test::Done(self.from.map, self.event.number));
        let news = reading.news + if first { FIRST_RUN } else { 0 };
        let worth = if news > 0 { news + reading.rewards - reading.course.toll } else { 0 };
        self.courses.push(Course { worth, ..reading.course });
    }

    fn holds(&self, reading: &Reading, requirement: &Requirement) -> bool {
        requirement.0.iter().all(|&(test, wanted)| self.passes(reading, test) == wanted)
    }

    fn passes(&self, reading: &Reading, test: Test) -> bool {
        match (test, reading.changed.iter().rfind(|(changed, _)| *changed == test)) {
            (Test::Gold(gold), _) => reading.gold >= gold,
            (_, Some(&(_, answer))) => answer,
            _ => self.game.facts().passes(test),
        }
    }
}

fn is_harmful(power: &Power) -> bool {
    use CreatureEffect::{Damage, DrainExperience, Inflict, Slay, Steal, Strike};
    power.certain_effects().any(|effect| {
        matches!(
            effect,
            Effect::Creature(
                Damage(_) | Strike(_) | Inflict(_) | Slay(_) | DrainExperience(_) | Steal(_)
            )
        )
    })
}
