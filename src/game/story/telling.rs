//! Starts story events, and runs their programs as far as the next thing that needs the player.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Address, Choice, Instruction, StoryEvent, Trigger, plain_words};
use crate::game::{Ending, Game, Map, Member, Mood, Noise, Phase, Refusal, Reply, Spoils, World};
use crate::rules::{Id, Square};

/// An event under way.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct RunningEvent {
    map: Id<Map>,
    /// Its place in the map's list.
    event: usize,
    next: Address,
    actor: Member,
}

impl RunningEvent {
    fn event(self, world: &World) -> &StoryEvent {
        &world.maps[self.map].events[self.event]
    }

    /// The instruction that is waiting for the player.
    fn waiting(self, world: &World) -> Option<&Instruction> {
        self.event(world).program.get(self.next.checked_sub(1)?)
    }
}

impl Game {
    /// The events on a square that could happen now, each with its place in the map's list.
    pub fn pending_events(&self, square: Square) -> impl Iterator<Item = (usize, &StoryEvent)> {
        self.map().events.iter().enumerate().filter(move |(_, event)| {
            event.squares.contains(&square)
                && !(event.once && self.chart().done.contains(&event.number))
                && self.holds(&event.condition, self.state.place.map)
        })
    }

    /// Starts the first event here that `trigger` sets off, and tells whether there was one.
    pub(in crate::game) fn trigger(&mut self, trigger: &Trigger, actor: Member) -> bool {
        let place = self.state.place;
        let fits = |event: &StoryEvent| {
            event.trigger == *trigger && event.facing.is_none_or(|way| way == place.facing)
        };
        let Some((event, _)) = self.pending_events(place.at).find(|(_, event)| fits(event)) else {
            return false;
        };
        self.telling = Some(RunningEvent { map: place.map, event, next: 0, actor });
        self.carry_on();
        true
    }

    /// Goes on with the event under way, if any, and then frees the party.
    pub(in crate::game) fn carry_on(&mut self) {
        let world = self.world.clone();
        while let Some(telling) = self.telling
            && self.come_round()
        {
            let event = telling.event(&world);
            let Some(instruction) = event.program.get(telling.next) else {
                self.chart_of(telling.map).done.insert(event.number);
                break;
            };
            self.jump(telling.next + 1);
            if self.execute(instruction, telling).is_break() {
                return;
            }
        }
        self.roam();
    }

    fn jump(&mut self, to: Address) {
        if let Some(telling) = &mut self.telling {
            telling.next = to;
        }
    }

    fn wait(&mut self, phase: Phase) -> ControlFlow<()> {
        self.enter(phase);
        Break(())
    }

    fn execute(&mut self, instruction: &Instruction, telling: RunningEvent) -> ControlFlow<()> {
        match instruction {
            Instruction::Say(text) => {
                self.tell(Mood::Story, text);
                if self.needs_pause(telling) {
                    return self.wait(Phase::Pause);
                }
            }
            Instruction::Choose(choices) => {
                let texts: Vec<_> =
                    self.offered(choices, telling).map(|choice| choice.text.clone()).collect();
                return self.wait(Phase::Choice(texts));
            }
            Instruction::Ask { .. } => return self.wait(Phase::Question),
            Instruction::Volunteer => return self.wait(Phase::Volunteer),
            Instruction::JumpUnless(condition, _) if self.holds(condition, telling.map) => {}
            Instruction::JumpIfLost(gamble, _) if self.wins(*gamble, telling.actor) => {}
            Instruction::JumpUnless(_, to)
            | Instruction::JumpIfLost(_, to)
            | Instruction::Jump(to) => self.jump(*to),
            Instruction::Fight(band) => {
                let monsters = self.raise_band(band);
                self.sound(Noise::Encounter);
                self.join_battle(monsters, None);
                return Break(());
            }
            Instruction::Provoke(band) => {
                let monsters = self.raise_band(band);
                self.provoke(monsters);
                return Break(());
            }
            Instruction::Chest(hoard) => {
                self.offer_chest(hoard.clone());
                return Break(());
            }
            Instruction::Shop(index) => {
                self.tell(Mood::Story, self.world.maps[telling.map].shops[*index].greeting.clone());
                return self.wait(Phase::Shop(telling.map, *index));
            }
            Instruction::Do(deed) => self.perform(deed, telling.map, telling.actor),
            Instruction::Stop => self.telling = None,
            Instruction::Win => return self.wait(Phase::Ended(Ending::Victory)),
        }
        Continue(())
    }

    /// Words need no key after them if a prompt follows, or if they end the event and there is no
    /// portrait to take away.
    fn needs_pause(&self, telling: RunningEvent) -> bool {
        let program = &telling.event(&self.world).program;
        let mut next = program.get(telling.next + 1);
        while let Some(Instruction::Jump(to)) = next {
            next = program.get(*to);
        }
        match next {
            Some(Instruction::Choose(_) | Instruction::Ask { .. } | Instruction::Volunteer) => {
                false
            }
            Some(_) => true,
            None => self.portrait.is_some(),
        }
    }

    fn offered<'a>(
        &self,
        choices: &'a [Choice],
        telling: RunningEvent,
    ) -> impl Iterator<Item = &'a Choice> {
        choices.iter().filter(move |choice| self.holds(&choice.offered, telling.map))
    }

    /// Reads on after a pause or a victory.
    pub fn read_on(&mut self) -> Reply {
        match &self.phase {
            Phase::Spoils(Spoils { chest: Some(hoard) }) => {
                self.offer_chest(hoard.clone());
                self.come_round();
            }
            Phase::Pause | Phase::Spoils(_) => self.carry_on(),
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// Takes one of the choices of [`Phase::Choice`].
    pub fn choose(&mut self, index: usize) -> Reply {
        let start = self.telling.and_then(|telling| match telling.waiting(&self.world)? {
            Instruction::Choose(choices) => {
                self.offered(choices, telling).nth(index).map(|choice| choice.start)
            }
            _ => None,
        });
        self.resume_at(start)
    }

    pub fn answer(&mut self, words: &str) -> Reply {
        let words = plain_words(words);
        let start = self.telling.and_then(|telling| match telling.waiting(&self.world)? {
            Instruction::Ask { answers, otherwise, .. } => Some(
                answers
                    .iter()
                    .find(|answer| answer.phrases.contains(&words))
                    .map_or(*otherwise, |answer| answer.start),
            ),
            _ => None,
        });
        self.resume_at(start)
    }

    pub fn volunteer(&mut self, who: Member) -> Reply {
        self.member(who).check_able()?;
        let (Phase::Volunteer, Some(telling)) = (&self.phase, &mut self.telling) else {
            return Err(Refusal::NotNow);
        };
        telling.actor = who;
        self.carry_on();
        Ok(())
    }

    fn resume_at(&mut self, start: Option<Address>) -> Reply {
        self.jump(start.ok_or(Refusal::NotNow)?);
        self.carry_on();
        Ok(())
    }
}
