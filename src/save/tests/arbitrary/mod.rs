//! Games with every field anywhere in its range, and often at an end of it.

mod dungeon;

use std::collections::BTreeSet;
use std::path::Path;

use enum_map::EnumMap;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::{bytes_of, content, depths, world};
use crate::game::{
    ALLY_LIMIT, Allies, Border, Chart, Clock, Delve, Difficulty, GOLD_LIMIT, Journal, Map, March,
    NOTE_LIMIT, PARTY_EFFECT_LIMIT, Party, PartyEffects, Phase, Place, Purse, State, Time, World,
};
use crate::rules::combat::Ally;
use crate::rules::combat::ai::StandingOrders;
use crate::rules::magic::Spellbook;
use crate::rules::{
    Acquired, Catalog, Conditions, Creature, Id, Item, Kind, Losses, NAME_LIMIT, PACK_LIMIT,
    PACK_SIZE, Pack, Pool, Regrowth, Rng, Skill, SpellLevels, Square, Status, equipment,
    spell_levels,
};
use crate::save::layout::{Roster, Sections};
use crate::save::provenance::{Playthrough, Provenance};
use crate::save::{ROSTER_LIMIT, SaveFile, SavedGame, decode, digest};
use crate::text::cp437;

const LONG_INT: i64 = i32::MAX as i64;

struct Maker {
    rng: Rng,
    world: &'static World,
}

impl Maker {
    fn new(world: &'static World, seed: u64) -> Self {
        Self { rng: Rng::new(seed), world }
    }

    /// Each end comes a third of the time.
    fn number<T: TryFrom<i64>>(&mut self, least: impl Into<i64>, most: impl Into<i64>) -> T {
        let (least, most) = (least.into(), most.into());
        let between = least + self.rng.below((most - least + 1) as usize) as i64;
        [least, between, most][self.rng.below(3)].try_into().ok().unwrap()
    }

    fn variant<T: VariantArray + Copy>(&mut self) -> T {
        *self.rng.pick(T::VARIANTS).unwrap()
    }

    fn id<T>(&mut self, catalog: &Catalog<T>) -> Id<T> {
        catalog.iter().nth(self.number(0, catalog.iter().len() as i64 - 1)).unwrap().0
    }

    fn some<T, C: FromIterator<T>>(&mut self, most: usize, make: impl Fn(&mut Self) -> T) -> C {
        (0..self.number::<usize>(0, most as i64)).map(|_| make(self)).collect()
    }

    fn text(&mut self, limit: usize) -> String {
        let rest: String = self.some(limit - 1, |maker| cp437::decode(maker.number(1, 255)));
        format!("É{rest}")
    }

    fn pool(&mut self, least_now: i32, least_most: i32) -> Pool {
        let most = self.number(least_most, Pool::LIMIT);
        Pool { now: self.number(least_now, most), most }
    }

    fn item(&mut self) -> Item {
        let rules = &self.world.rules;
        let item = Item::new(rules, self.id(&rules.items), self.number(0, Item::PLUS_LIMIT));
        let item = Item { count: self.number(1, Item::COUNT_LIMIT), ..item };
        if self.world.has_floors() { self.article(item) } else { item }
    }

    fn character(&mut self, status: Status) -> Creature {
        let rules = &self.world.rules;
        let highest = rules.tables.maximums.into_values().fold(1, u8::max);
        let is_up = status.is_living() && status != Status::Unconscious;
        let (race, class) = (self.variant(), self.variant());
        let mut character = Creature {
            conditions: Conditions::from(status),
            acquired: Acquired::default(),
            form: None,
            spellbook: Spellbook::default(),
            losses: Losses::default(),
            regrowth: Regrowth::default(),
            career: None,
            faith: None,
            stomach: None,
            name: self.text(NAME_LIMIT),
            kind: Kind::Adventurer { race, class, icon: self.id(&rules.icons) },
            level: self.number(1, rules.tables.ranks.highest()),
            experience: self.number(0, LONG_INT),
            attributes: EnumMap::from_fn(|_| 21),
            stat_points: self.number(0, u8::MAX),
            skills: EnumMap::from_fn(|skill: Skill| self.number(0, skill.limit())),
            health: self.pool(if is_up { 1 } else { -9 }, 1),
            magic: self.pool(0, 0),
            lore: SpellLevels::default(),
            pack: Pack::holding(self.some(PACK_SIZE, Self::item)).unwrap(),
        };
        if self.world.has_floors() {
            self.give_calling(&mut character);
        }
        (0..PACK_LIMIT).for_each(|slot| _ = equipment::toggle_ready(&mut character, rules, slot));
        character.attributes = EnumMap::from_fn(|_| self.number(1, highest));
        if spell_levels::due(&character, rules).is_some() {
            let granted = self.number(0, spell_levels::allowed(&character, rules));
            let [studied, donated] = [(); 2].map(|()| self.number(0, 9_999_999));
            character.lore =
                SpellLevels { known: self.number(0, granted), granted, studied, donated };
        }
        character
    }

    fn anyone(&mut self) -> Creature {
        let status = self.variant();
        self.character(status)
    }

    fn square(&mut self, map: Id<Map>) -> Square {
        let last = self.world.maps[map].size() - 1;
        Square::new(self.number(0, last), self.number(0, last))
    }

    fn chart(&mut self) -> (Id<Map>, Chart) {
        let map = self.id(&self.world.maps);
        let mut chart = Chart {
            visited: self.some(20, |it| it.square(map)),
            done: self.some(9, |it| it.number::<u8>(0, u8::MAX)),
            edges: self.some(4, |it| (Border::of(it.square(map), it.variant()), it.variant())),
            traps: self.some(2, |it| (it.square(map), it.variant())),
            notes: self.some(2, |it| (it.square(map), it.text(NOTE_LIMIT))),
            ..Chart::default()
        };
        if self.world.has_floors() {
            self.furnish(map, &mut chart);
        }
        (map, chart)
    }

    fn state(&mut self) -> State {
        let world = self.world;
        let end = if world.has_deadline() { i64::from(Time::TURNING.0) - 1 } else { LONG_INT };
        let latest = self.number(0, end);
        let (map, first_post) = (self.id(&world.maps), self.number::<u8>(0, 8));
        let dice = [(); 2].map(|()| self.number::<u64>(0, u32::MAX));
        let flags = (1..=u16::MAX).filter_map(|number| world.flags.by_number(number)).take(1);
        let clues = world.clues.iter().map(|(id, _)| id).take(self.number(0, 5));
        State {
            ruleset: world.ruleset,
            delve: Delve::default(),
            rng: Rng::resume(dice[0] << 32 | dice[1]),
            party: Party {
                pickup: Default::default(),
                members: std::array::from_fn(|index| match index {
                    0 => self.character(Status::Ok),
                    _ => self.anyone(),
                }),
                formation: std::array::from_fn(|index| (first_post + 2 * index as u8) % 9),
                orders: std::array::from_fn(|_| StandingOrders {
                    is_quick: self.rng.one_in(2),
                    spares_magic: self.rng.one_in(2),
                }),
                difficulty: if self.rng.one_in(2) {
                    Difficulty::Gentle
                } else {
                    Difficulty::Standard
                },
                pets: Default::default(),
                allies: Allies(self.some(ALLY_LIMIT, |it| {
                    let most = it.number(1, 999);
                    Ally {
                        kind: it.id(&world.rules.monsters),
                        health: Pool { now: it.number(1, most), most },
                    }
                })),
                purse: Purse { gold: self.number(0, GOLD_LIMIT), bank: self.number(0, LONG_INT) },
                bundle: self.some(30, Self::item),
                effects: PartyEffects {
                    turns_left: EnumMap::from_fn(|_| self.number(0, PARTY_EFFECT_LIMIT)),
                },
            },
            place: Place { map, at: self.square(map), facing: self.variant() },
            clock: Clock { now: Time(self.number(0, latest)), latest: Time(latest) },
            march: March {
                steps: self.number(0, u32::MAX),
                calm: self.number(0, u8::MAX),
                searching: self.rng.one_in(2),
                lodged: self.rng.one_in(2),
                ..March::default()
            },
            journal: Journal {
                studied: self.some(9, |it| it.id(&world.rules.monsters)),
                flags: flags.filter(|_| self.rng.one_in(2)).collect::<BTreeSet<_>>(),
                clues: clues.collect::<Vec<_>>().into_iter().rev().collect(),
                bestiary: self.some(9, |it| it.id(&world.rules.monsters)),
            },
            phase: Phase::Roaming,
            story: None,
            atlas: self.some(3, Self::chart),
        }
    }
}

pub(super) fn game(world: &'static World, seed: u64) -> SavedGame {
    let mut maker = Maker::new(world, seed);
    let mut state = maker.state();
    if world.has_floors() {
        maker.descend(&mut state);
    }
    let playthrough = Some(Playthrough::derived_from(&[!seed]));
    let provenance = Provenance { playthrough, mod_name: Some("Zoë's mod".into()) };
    SavedGame { provenance, ..SavedGame::of(state, maker.number(0, u32::MAX)) }
}

/// A small game of The Depths that has something in every section that The Search has no use for.
pub(super) fn full_descent() -> SavedGame {
    let is_full = |game: &SavedGame| {
        let json = SaveFile::from_bytes("any", &bytes_of(game)).unwrap().to_json();
        // Those that are empty are left out, as the scene is.
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        json["save"].as_object().unwrap().len() == Sections::shapes().len() - 1
    };
    let is_small = |game: &SavedGame| game.state.party.items().count() < 50;
    (0..).map(|seed| game(depths(), seed)).filter(is_small).find(is_full).unwrap()
}

/// A game that has something in every section, given content that has a clue.
pub(super) fn full_game() -> SavedGame {
    let is_full = |SavedGame { state, .. }: &SavedGame| {
        let is_full = |it: &Chart| it.edges.len().min(it.traps.len()).min(it.notes.len()) > 0;
        state.atlas.iter().any(|(_, chart)| is_full(chart))
            && state.journal.clues.is_empty() == (world().clues.iter().len() == 0)
            && ![state.party.bundle.len(), state.journal.flags.len(), state.journal.bestiary.len()]
                .contains(&0)
    };
    (0..).map(|seed| game(world(), seed)).find(is_full).unwrap()
}

/// Passes a file through its JSON.
fn rebuilt(bytes: &[u8]) -> Vec<u8> {
    let json = SaveFile::from_bytes("any", bytes).unwrap().to_json();
    SaveFile::from_json("any", &json).unwrap().to_bytes()
}

fn assert_survives(game: SavedGame) {
    let bytes = bytes_of(&game);
    assert_eq!(decode(Path::new("any"), &bytes, content()), Ok(game));
    assert_eq!(rebuilt(&bytes), bytes);
}

#[test]
fn a_descent_survives_its_bytes_and_its_json() {
    (0..60).for_each(|seed| assert_survives(game(depths(), seed)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_game_survives_its_bytes_and_its_json(seed: u64) {
        assert_survives(game(world(), seed));
    }

    #[test]
    fn a_roster_survives_its_bytes_and_its_json(seed: u64) {
        let characters: Vec<_> = Maker::new(world(), seed).some(ROSTER_LIMIT, Maker::anyone);
        let bytes = Roster::of(&characters).to_bytes();
        let roster = Roster::from_bytes(&bytes).unwrap();
        prop_assert_eq!(roster.restore(&world().rules), Ok(characters));
        prop_assert_eq!(rebuilt(&bytes), bytes);
    }

    #[test]
    fn the_digest_notices_one_roll_of_the_dice(seed: u64) {
        let mut state = game(world(), seed).state;
        let before = digest(&state, world());
        state.rng.die(6);
        prop_assert_ne!(digest(&state, world()), before);
    }
}
