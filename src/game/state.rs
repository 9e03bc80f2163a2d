//! Everything that a save holds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use enum_map::EnumMap;

use super::{Chart, Clue, Flag, GOLD_LIMIT, Game, Map, Mood, PARTY_SIZE, Place, Time, World};
use crate::game::dungeon::{Death, Delve};
use crate::rules::magic::PartyEffect;
use crate::rules::{Creature, Id, Item, ItemKind, Monster, Rng, Ruleset, Square, kit};

/// The gold that a character brings who owns nothing, and one who comes with a kit.
const FULL_PURSE: u32 = 250;
const SPENT_PURSE: u32 = 30;
/// Three in front, and three close behind.
const FIRST_FORMATION: [u8; PARTY_SIZE] = [0, 1, 2, 3, 5, 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub ruleset: Ruleset,
    pub rng: Rng,
    /// In marching order.
    pub party: [Creature; PARTY_SIZE],
    /// Each member's place in the 3x3 formation. No two are the same.
    pub formation: [u8; PARTY_SIZE],
    pub gold: u32,
    pub bank: u32,
    /// Items for which no pack had room. They move into packs as room is made.
    pub bundle: Vec<Item>,
    pub place: Place,
    pub time: Time,
    /// The furthest that the party has been into the thousand days, which bounds Time Warp.
    pub latest: Time,
    pub steps: u32,
    /// Steps before monsters may be met again.
    pub calm: u8,
    pub searching: bool,
    /// In a room at an inn.
    pub lodged: bool,
    /// The turns that each has left.
    pub party_effects: EnumMap<PartyEffect, u16>,
    pub flags: BTreeSet<Id<Flag>>,
    /// In the order found.
    pub clues: Vec<Id<Clue>>,
    pub bestiary: BTreeSet<Id<Monster>>,
    /// Shared, so that copying the state costs little however many maps there are.
    pub atlas: BTreeMap<Id<Map>, Arc<Chart>>,
    pub delve: Delve,
}

impl State {
    /// Everything that the party carries.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.party.iter().flat_map(|member| member.pack.items()).chain(&self.bundle)
    }

    pub fn has_item(&self, kind: Id<ItemKind>) -> bool {
        self.items().any(|item| item.kind == kind)
    }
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

impl Game {
    /// A game that has done nothing but arrive on a map, for looking at the map.
    pub fn visiting(world: Arc<World>, map: Id<Map>, seed: u64) -> Self {
        let mut game =
            Self::begin(world.clone(), world.campaign.quick_start.clone(), NewGame::seeded(seed));
        game.open_chart(map);
        game.state.place = Place { map, at: Square::new(-1, -1), ..game.state.place };
        game
    }

    pub fn begin(
        world: Arc<World>,
        mut party: [Creature; PARTY_SIZE],
        NewGame { seed, death }: NewGame,
    ) -> Self {
        let (rules, mut rng) = (&world.rules, Rng::new(seed));
        let mut purse = |member: &mut Creature| {
            let own = kit::outfit(member, rules, &mut rng);
            own + if member.pack.items().is_empty() { FULL_PURSE } else { SPENT_PURSE }
        };
        let gold = party.iter_mut().map(&mut purse).sum::<u32>().min(GOLD_LIMIT);
        let mut delve = if world.has_floors() {
            Delve { seed, death, ..Delve::default() }
        } else {
            Delve::default()
        };
        // From a generator of its own, so that the guises depend on the seed and not on the party.
        delve.deal_appearances(rules, &mut Rng::new(!seed));
        let (start, greeting) = (world.campaign.start, world.campaign.greeting.clone());
        let state = State {
            ruleset: world.ruleset,
            rng,
            gold,
            delve,
            party,
            formation: FIRST_FORMATION,
            bank: 0,
            bundle: Vec::new(),
            place: start,
            time: Time::START,
            latest: Time::START,
            steps: 0,
            calm: 0,
            searching: false,
            lodged: false,
            party_effects: EnumMap::default(),
            flags: BTreeSet::new(),
            clues: Vec::new(),
            bestiary: BTreeSet::new(),
            atlas: BTreeMap::new(),
        };
        let mut game = Self::resume(world, state);
        game.know_own_kit();
        game.put_party(start);
        game.tell(Mood::Story, greeting);
        game.roam();
        game
    }
}
