//! The party in a world: maps, story events, towns, camp and encounters.
//!
//! A [`Game`] is read through its views, and changed by its commands. Each command either refuses,
//! or changes the [`State`], logs [`Event`]s, and leaves the game in a [`Phase`] that says what it
//! waits for next. The work is done by the parts, each of which uses only those listed above it.
//!
//! | Part | What it may touch |
//! |---|---|
//! | `world` | Nothing: it is the content |
//! | `clock`, `journal`, `party`, `atlas`, `delve` | Its own data, the dice and the log |
//! | `view` | Nothing: it reads those five together |
//! | `items`, `dungeon` | The party and its map, as a `Here` |
//! | `town` | The party and the journal, as a `Visit` |
//! | `journey`, `fight`, `story`, `explore` | The place and the time too, as a `Journey` |

mod atlas;
mod clock;
mod commands;
mod context;
mod delve;
mod dungeon;
mod explore;
mod fight;
mod here;
mod items;
mod journal;
mod journey;
mod log;
mod party;
mod phase;
mod refusal;
mod state;
mod story;
mod town;
mod view;
mod world;

use std::sync::Arc;

pub(crate) use atlas::{
    Atlas, Band, Bill, Chart, Heap, NOTE_LIMIT, OUTDOOR_SIGHT, Site, Squares, Survivor, TrapState,
};
pub(crate) use clock::{Clock, LAST_DAY, MINUTES_PER_DAY, Time};
pub(crate) use delve::{Death, Delve};
pub(crate) use dungeon::boons::{self, Claim};
pub(crate) use dungeon::floor::{engraving, stall};
use dungeon::generate;
pub(crate) use dungeon::{Epitaph, HALLS, Parley};
use explore::reactions;
pub(crate) use explore::{Attempt, REST_LIMIT, Reaction, Rest};
pub(crate) use fight::field;
pub(crate) use here::Here;
pub(crate) use items::wishes::Wish;
pub(crate) use items::{ItemPlace, Share, dipping, outfitting, sharing, wants, writing};
pub(crate) use journal::Journal;
pub(crate) use journey::{Halt, Journey, March, Target, powers};
use journey::{arrival, turn};
pub(crate) use log::{Event, Log, Mood, Noise};
#[cfg(test)]
pub(crate) use party::stealth;
pub(crate) use party::{
    ALLY_LIMIT, Allies, Difficulty, GOLD_LIMIT, Keeping, Member, PARTY_EFFECT_LIMIT, PET_LIMIT,
    Party, PartyEffects, Pet, Pets, Pickup, PickupRules, Purse, prices,
};
pub(crate) use phase::{Encounter, Fight, Lock, Phase, RunningEvent, Spoils};
pub(crate) use refusal::{Refusal, Reply};
pub(crate) use state::{NewGame, State};
pub(crate) use story::events;
pub(crate) use town::{Counter, Remedy, Request, Ware};
pub(crate) use view::{
    Crossing, Facts, Itineraries, JournalEntry, Leg, Progress, Routes, Senses, Sighting,
};
#[cfg(test)]
pub(crate) use world::Ward;
pub(crate) use world::{
    Action, Address, Admission, Answer, Arena, BandTemplate, Border, Campaign, Cell, Chest, Choice,
    Climb, Clue, Clutter, Decor, Edge, Ending, Entrance, Epilogue, Fate, Fixture, Flag, Footing,
    Garrison, Instruction, Locale, Location, Map, PARTY_SIZE, Person, Place, Portrait, Quest,
    QuestGate, QuestStep, Quirk, Raising, Realm, Requirement, Revival, Role, Roll, Saying, Scenery,
    SetPiece, Setting, Shop, Slide, Slope, Spot, Stock, StoryEvent, Stratum, StyleId, Telling,
    Temper, Terrain, Test, Trade, Trap, TrapPlace, Trigger, Victory, Wanderers, World, plain_words,
    tide,
};

use crate::rules::combat::Battle;
use crate::rules::{Boon, Creature, Direction, Id, Item, Rng, Rules, Square};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    world: Arc<World>,
    state: State,
    log: Log,
    /// Counts changes of phase, so that a screen can tell when its own is over.
    phase_count: u64,
}

impl Game {
    pub fn resume(world: Arc<World>, state: State) -> Self {
        Self { world, state, log: Log::default(), phase_count: 0 }
    }

    pub fn begin(world: Arc<World>, members: [Creature; PARTY_SIZE], new: NewGame) -> Self {
        let state = State::new(&world, members, new);
        let mut game = Self::resume(world, state);
        game.play(|journey| {
            let campaign = &journey.cx.world.campaign;
            arrival::put_party(journey, campaign.start);
            journey.cx.tell(Mood::Story, &campaign.greeting);
            for Pet { name, .. } in journey.party.pets.present() {
                journey.cx.tell(Mood::Good, format!("{name} is coming too. F shows your pets."));
            }
            turn::free(journey)
        });
        game
    }

    /// A game that has done nothing but arrive on a map, for looking at the map.
    pub fn visiting(world: Arc<World>, map: Id<Map>, seed: u64) -> Self {
        let members = world.campaign.quick_start.clone();
        let mut game = Self::begin(world, members, NewGame::seeded(seed));
        game.here(|here| generate::open_chart(here, map));
        game.state.place = Place { map, at: Square::new(-1, -1), ..game.state.place };
        game
    }

    /// A battle in an arena, for a party that is wherever `state` has it. Nothing leads on from it.
    pub fn trial(world: Arc<World>, state: &State, arena: Id<Arena>, seed: u64) -> Self {
        let mut state = State { rng: Rng::new(seed), ..state.at_liberty() };
        state.delve.death = Death::Forgiving;
        let mut game = Self::resume(world, state);
        game.play(|journey| fight::arena::begin(journey, arena, None));
        game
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

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.log.take()
    }

    pub fn phase(&self) -> &Phase {
        &self.state.phase
    }

    pub fn phase_count(&self) -> u64 {
        self.phase_count
    }

    pub fn is_roaming(&self) -> bool {
        self.state.phase.is_roaming()
    }

    pub fn battle(&self) -> Option<&Battle> {
        if let Phase::Battle(fight) = self.phase() { Some(&fight.battle) } else { None }
    }

    /// The arena that the party is fighting in.
    pub fn arena(&self) -> Option<Id<Arena>> {
        if let Phase::Battle(fight) = self.phase() { fight.arena } else { None }
    }

    /// Whether the monsters that have been met are too far beneath the party to stand up to it.
    pub fn can_wave_off(&self) -> bool {
        matches!(self.phase(), Phase::Encounter(it) if reactions::is_beneath(self.facts(), it))
    }

    /// During a battle its members are as they were before it.
    pub fn party(&self) -> &Party {
        &self.state.party
    }

    /// A member as it is now, in a battle or out of one.
    pub fn member(&self, who: Member) -> &Creature {
        self.battle()
            .map_or(&self.party()[who], |battle| &battle.roster.fighters[who.index()].creature)
    }

    pub fn map(&self) -> &Map {
        &self.world.maps[self.state.place.map]
    }

    pub fn chart(&self) -> &Chart {
        self.site().chart
    }

    pub fn site(&self) -> Site<'_> {
        self.state.atlas.site(&self.world, self.state.place)
    }

    pub fn facts(&self) -> Facts<'_> {
        self.state.facts(&self.world)
    }

    pub fn senses(&self) -> Senses<'_> {
        self.facts().senses()
    }

    pub fn routes(&self) -> Routes<'_> {
        Routes { senses: self.senses(), facts: self.facts() }
    }

    /// Whether the party would pick an item up unbidden.
    pub fn wants(&self, item: Item) -> bool {
        wants::is_wanted(self.site(), self.party(), item)
    }

    pub fn way_to_explore(&self) -> Option<Vec<Direction>> {
        self.routes().to_unexplored(|item| self.wants(item))
    }

    pub fn itineraries(&self) -> Itineraries {
        Itineraries::new(self.facts())
    }

    /// The quests that the party has heard of. Winning finishes those that have no other end.
    pub fn quests(&self) -> impl Iterator<Item = JournalEntry<'_>> {
        let has_won = *self.phase() == Phase::Ended(Ending::Victory);
        let entry = move |quest| JournalEntry::of(quest, self.facts(), has_won);
        self.world.quests.iter().filter_map(entry)
    }

    /// The next step of the first main quest that is open.
    pub fn goal(&self) -> Option<&QuestStep> {
        self.quests().filter(|entry| entry.quest.is_main).find_map(JournalEntry::next_step)
    }

    /// The squares of this map to which open quests point.
    pub fn quest_squares(&self) -> impl Iterator<Item = (Square, &Quest)> {
        self.quests().filter_map(|entry| {
            let spot = entry.next_step()?.location?.spot()?;
            (spot.map == self.state.place.map).then_some((spot.at, entry.quest))
        })
    }

    /// The shop that the party is in.
    pub fn counter(&self) -> Reply<Counter<'_>> {
        let &Phase::Shop(map, index) = self.phase() else { return Err(Refusal::NotNow) };
        Ok(self.counter_of(&self.world.maps[map].shops[index]))
    }

    pub fn counter_of<'a>(&'a self, shop: &'a Shop) -> Counter<'a> {
        Counter { rules: self.rules(), shop, party: self.party(), delve: &self.state.delve }
    }

    /// Who or what the story is showing.
    pub fn portrait(&self) -> Option<&Portrait> {
        self.state.story.as_ref()?.portrait.as_ref()
    }

    /// The band that the party is facing, if it is one of the floor's own.
    pub fn met_band(&self) -> Option<(Square, &Band)> {
        let &Phase::Encounter(Encounter { lair: Some(square), .. }) = self.phase() else {
            return None;
        };
        Some((square, self.chart().bands.get(&square)?))
    }

    pub fn parley(&self) -> Option<Parley> {
        Parley::with(self.site(), self.met_band()?.0)
    }

    pub fn can_scrawl(&self) -> bool {
        self.met_band().is_some_and(|(square, _)| engraving::can_scrawl(self.site(), square))
    }

    /// Magic that is waiting for the player to choose, and whose it is. In a battle only a shape can
    /// be chosen, and on its owner's turn.
    pub fn boon(&self) -> Option<(Member, Boon)> {
        let owed = |who| Some((who, boons::owed(self.member(who))?));
        match self.battle() {
            Some(battle) if battle.verdict().is_none() => {
                owed(Member::new(battle.active().0)?).filter(|&(_, boon)| boon == Boon::Shape)
            }
            _ => Member::all().filter(|_| self.is_roaming()).find_map(owed),
        }
    }

    /// `None` until the game has ended, and in a world with no floors to keep a score by.
    pub fn epitaph(&self) -> Option<Epitaph> {
        let &Phase::Ended(ending) = self.phase() else { return None };
        let epitaph = || Epitaph::of(self.site(), self.party(), &self.state.delve, ending);
        self.world.has_floors().then(epitaph)
    }

    /// An ending is final, whatever was under way when it came.
    fn enter(&mut self, phase: Phase) {
        let stays = matches!(
            (self.phase(), &phase),
            (Phase::Ended(_), _) | (Phase::Roaming, Phase::Roaming)
        );
        if !stays {
            self.state.phase = phase;
            self.phase_count += 1;
        }
    }

    /// Lends the parts to a command. The last day ends the game, whatever that was doing.
    fn journey<T>(&mut self, act: impl FnOnce(&mut Journey) -> T) -> T {
        let result = act(&mut self.state.journey(&self.world, &mut self.log));
        if self.state.clock.has_run_out(&self.world) {
            self.enter(Phase::Ended(Ending::OutOfTime));
        }
        result
    }

    /// Lends the party and its map. In a battle, the party is the one that is fighting.
    fn here<T>(&mut self, act: impl FnOnce(&mut Here) -> T) -> T {
        self.state.swap_fighters();
        let result = self.journey(|journey| act(&mut journey.here()));
        self.state.swap_fighters();
        result
    }

    /// Goes on to the phase that a command gives.
    fn play(&mut self, act: impl FnOnce(&mut Journey) -> Phase) {
        let phase = self.journey(act);
        self.enter(phase);
    }

    /// As [`Game::play`], for a command that may refuse, or leave the phase as it is.
    fn try_play<P: Into<Option<Phase>>>(
        &mut self,
        act: impl FnOnce(&mut Journey) -> Reply<P>,
    ) -> Reply {
        if let Some(phase) = self.journey(act)?.into() {
            self.enter(phase);
        }
        Ok(())
    }
}
