//! The party in a world: maps, story events, towns, camp and encounters.
//!
//! A [`Game`]'s methods are its commands. Each either refuses, or changes the [`State`], queues
//! [`Event`]s, and leaves the game in a [`Phase`] that says what it waits for next.

mod battle;
mod battlefield;
mod camp;
mod chart;
mod clock;
mod cures;
pub(crate) mod dungeon;
mod encounter;
mod event;
mod inventory;
mod locks;
mod map;
mod party;
mod refusal;
mod route;
mod spellcraft;
mod squares;
mod state;
pub(crate) mod story;
mod study;
pub(crate) mod town;
mod traps;
mod travel;
mod wonders;
mod world;

use std::sync::Arc;

pub(crate) use battle::Spoils;
pub(crate) use camp::{REST_LIMIT, Rest};
pub(crate) use chart::{Chart, NOTE_LIMIT, TrapState};
pub(crate) use clock::{LAST_DAY, MINUTES_PER_DAY, Time};
pub(crate) use encounter::{BandTemplate, Encounter, Reaction, Wanderers};
pub(crate) use event::{Event, Mood, Noise};
pub(crate) use inventory::Share;
pub(crate) use locks::{Attempt, Chest, Lock};
pub(crate) use map::{
    Border, Cell, Decor, Edge, Footing, Map, Place, Realm, Setting, StyleId, Terrain,
};
pub(crate) use party::{GOLD_LIMIT, Member, PARTY_SIZE};
pub(crate) use refusal::Refusal;
pub(crate) use spellcraft::{Halt, Target};
pub(crate) use squares::Squares;
pub(crate) use state::{NewGame, State};
pub(crate) use traps::{Trap, TrapPlace};
pub(crate) use wonders::PARTY_EFFECT_LIMIT;
pub(crate) use world::{Campaign, Clue, Flag, Person, Slide, World};

use crate::rules::combat::Battle;
use crate::rules::{Id, Rules, Square};
use story::{Portrait, RunningEvent};

/// What a command ends with.
pub(crate) type Reply<T = ()> = Result<T, Refusal>;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Ending {
    Victory,
    Defeat,
    OutOfTime,
}

/// What the game is waiting for.
#[derive(Clone, Debug)]
pub(crate) enum Phase {
    /// Free to walk, camp or save. Only then does the [`State`] hold the whole game.
    Roaming,
    /// For the player to read on.
    Pause,
    Choice(Vec<String>),
    /// For a typed answer.
    Question,
    /// For a member to step forward.
    Volunteer,
    Lock(Lock),
    /// A trap has been spotted on the square ahead.
    Trap,
    /// The square ahead is water or lava that would harm someone.
    Brink,
    /// For the square, within this range, that a controlled teleport is to end on.
    Landing(i16),
    Encounter(Encounter),
    Battle(Box<Battle>),
    Spoils(Spoils),
    /// A shop of this map, by its place in the list.
    Shop(Id<Map>, usize),
    Ended(Ending),
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    world: Arc<World>,
    state: State,
    phase: Phase,
    /// Counts changes of phase, so that a screen can tell when its own is over.
    phase_count: u64,
    events: Vec<Event>,
    /// The story event under way.
    telling: Option<RunningEvent>,
    portrait: Option<Portrait>,
    /// Where the party stood before the step that is being played out.
    came_from: Option<Place>,
    /// The square of the band that is being fought, if it is one of the floor's own.
    lair: Option<Square>,
    /// The range of a controlled teleport that is about to happen.
    leap: Option<i16>,
}

impl Game {
    pub fn resume(world: Arc<World>, state: State) -> Self {
        Self {
            world,
            state,
            phase: Phase::Roaming,
            phase_count: 0,
            events: Vec::new(),
            telling: None,
            portrait: None,
            came_from: None,
            lair: None,
            leap: None,
        }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    pub fn rules(&self) -> &Rules {
        &self.world.rules
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Lets a test set the scene.
    #[cfg(test)]
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn phase_count(&self) -> u64 {
        self.phase_count
    }

    pub fn is_roaming(&self) -> bool {
        matches!(self.phase, Phase::Roaming)
    }

    /// Who or what the story is showing.
    pub fn portrait(&self) -> Option<&Portrait> {
        self.portrait.as_ref()
    }

    pub fn map(&self) -> &Map {
        &self.world.maps[self.state.place.map]
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn tell(&mut self, mood: Mood, text: impl Into<String>) {
        self.events.push(Event::Told(mood, text.into()));
    }

    fn sound(&mut self, noise: Noise) {
        self.events.push(Event::Heard(noise));
    }

    /// An ending is final, whatever was under way when it came.
    fn enter(&mut self, phase: Phase) {
        if !matches!((&self.phase, &phase), (Phase::Ended(_), _) | (Phase::Roaming, Phase::Roaming))
        {
            self.phase = phase;
            self.phase_count += 1;
        }
    }

    /// Drops whatever was under way, and frees the party to go on, if it can.
    fn roam(&mut self) {
        (self.telling, self.portrait, self.came_from) = (None, None, None);
        self.wake_sleepers();
        let goes_on = self.come_round();
        let phase = self.leap.take().map_or(Phase::Roaming, Phase::Landing);
        self.enter(if goes_on { phase } else { Phase::Ended(Ending::Defeat) });
    }

    fn check_roaming(&self) -> Reply {
        if self.is_roaming() { Ok(()) } else { Err(Refusal::NotNow) }
    }
}
