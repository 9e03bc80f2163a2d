//! The whole game at one moment.

use super::atlas::Atlas;
use super::clock::Clock;
use super::context::Context;
use super::delve::{Death, Delve};
use super::journal::Journal;
use super::journey::{Journey, March};
use super::log::Log;
use super::party::Party;
use super::phase::{Phase, RunningEvent};
use super::view::Facts;
use super::world::{PARTY_SIZE, Place, World};
use crate::rules::{Creature, Rng, Ruleset};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub ruleset: Ruleset,
    pub rng: Rng,
    /// During a battle its members are as they were before it.
    pub party: Party,
    pub place: Place,
    pub march: March,
    pub clock: Clock,
    pub journal: Journal,
    pub atlas: Atlas,
    pub delve: Delve,
    pub phase: Phase,
    /// The story event under way.
    pub story: Option<RunningEvent>,
}

/// What a game is begun with, besides a party.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NewGame {
    pub seed: u64,
    pub death: Death,
}

impl NewGame {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }
}

impl State {
    /// A party with its kit, that has yet to be put on the map.
    pub fn new(
        world: &World,
        members: [Creature; PARTY_SIZE],
        NewGame { seed, death }: NewGame,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let party = Party::outfitted(members, &world.rules, &mut rng);
        let mut delve = Delve::default();
        if world.has_floors() {
            (delve.seed, delve.death) = (seed, death);
        }
        // From a generator of its own, so that they depend on the seed and not on the party.
        delve.deal_appearances(&world.rules, &mut Rng::new(!seed));
        // What a starting kit holds is known from the start.
        party.items().for_each(|item| _ = delve.appearances.remove(&item.kind));
        Self {
            ruleset: world.ruleset,
            rng,
            party,
            place: world.campaign.start,
            march: March::default(),
            clock: Clock::START,
            journal: Journal::default(),
            atlas: Atlas::default(),
            delve,
            phase: Phase::Roaming,
            story: None,
        }
    }

    /// The same with the party free, as it came to whatever is under way.
    pub fn at_liberty(&self) -> Self {
        let march = March { came_from: None, landing: None, ..self.march };
        Self { phase: Phase::Roaming, story: None, march, ..self.clone() }
    }

    pub fn facts<'a>(&'a self, world: &'a World) -> Facts<'a> {
        let Self { party, journal, atlas, delve, .. } = self;
        Facts {
            site: atlas.site(world, self.place),
            party,
            journal,
            atlas,
            delve,
            time: self.clock.now,
        }
    }

    pub fn journey<'a>(&'a mut self, world: &'a World, log: &'a mut Log) -> Journey<'a> {
        let Self { rng, party, place, march, clock, journal, atlas, delve, story, .. } = self;
        let cx = Context { world, rng, log };
        Journey { cx, party, place, march, clock, atlas, delve, journal, story }
    }

    /// Exchanges the party's members with their selves in the battle, if there is one.
    pub fn swap_fighters(&mut self) {
        if let Phase::Battle(fight) = &mut self.phase {
            for (member, fighter) in
                self.party.members.iter_mut().zip(&mut fight.battle.roster.fighters)
            {
                std::mem::swap(member, &mut fighter.creature);
            }
        }
    }
}
