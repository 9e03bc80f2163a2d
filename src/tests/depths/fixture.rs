//! Plain heroes, a bare room on a floor, and battles. The Search's [`Arena`] and [`Rig`] serve here
//! too.

use std::sync::{Arc, LazyLock};

use crate::content::Content;
use crate::game::{Band, Border, Chart, Edge, Game, NewGame, Place, Temper, World};
use crate::rules::magic::mana;
use crate::rules::{
    Alignment, Attribute, Attributes, Creature, Direction, Id, Item, Monster, NewCharacter, Pool,
    Race, Recruit, Rules, Ruleset, Sex, Square,
};
pub use crate::tests::fixture::{
    Arena, FOE, FOE_HEALTH, HERO, HERO_HEALTH, PURSE, Rig, assert_chance, assert_dice, id_of,
    member, trials,
};

/// Where the party stands in the bare room, facing north.
pub const MIDDLE: Square = Square::new(10, 10);
/// The bare room reaches this far each way from its middle.
pub const ROOM_REACH: i16 = 4;

pub fn world() -> &'static Arc<World> {
    static WORLD: LazyLock<Arc<World>> =
        LazyLock::new(|| Content::load(None).unwrap().world_of(Ruleset::Depths).unwrap().clone());
    &WORLD
}

pub fn rules() -> &'static Rules {
    &world().rules
}

/// A man of a calling, with average attributes, full mana, and no skill or item. A Priest is lawful.
pub fn hero(calling: &str, level: u8) -> Creature {
    let calling = id_of(&rules().callings, calling);
    let race = rules().callings[calling].race.unwrap_or(Race::Human);
    let recruit = Recruit { race, attributes: Attributes::from_fn(|_| Attribute::AVERAGE) };
    let name = rules().callings[calling].name.clone();
    let novice = NewCharacter { name, calling, sex: Sex::Male, side: Alignment::Lawful, recruit };
    let mut hero = novice.enlist(rules());
    (hero.level, hero.experience) = (level, rules().tables.ranks.at(level).experience);
    (hero.skills, hero.health) = (Default::default(), Pool::full(HERO_HEALTH));
    hero.magic = Pool::full(mana::maximum(&hero, rules()));
    hero
}

/// A known, uncursed item such as `mace` or `mace+2`.
#[track_caller]
pub fn item(key: &str) -> Item {
    crate::tests::fixture::item_in(rules(), key)
}

/// Gives a creature these items, and readies those that can be, however weak it is.
#[track_caller]
pub fn equipped(mut creature: Creature, keys: &[&str]) -> Creature {
    for key in keys {
        creature.pack.add(rules(), item(key)).unwrap();
        creature.pack.items_mut().last().unwrap().readied = item(key).gear(rules()).is_some();
    }
    creature
}

#[track_caller]
pub fn monster(key: &str) -> Id<Monster> {
    id_of(&rules().monsters, key)
}

/// The hero leads five Tourists, who have no intrinsic, knack, magic or pet. They are in the middle of a
/// lit room that is all there is of the floor, and no band comes for the first 255 steps.
pub fn game(seed: u64, depth: u8, hero: Creature) -> Game {
    static START: LazyLock<Game> = LazyLock::new(|| {
        let party = std::array::from_fn(|_| self::hero("tourist", 1));
        let mut game = Game::begin(world().clone(), party.clone(), NewGame::default());
        game.take_events();
        game.with(|state| {
            state.party.pets = Default::default();
            (state.party.members, state.party.purse.gold, state.march.calm) =
                (party, PURSE, u8::MAX)
        })
    });
    let map = world().floors[usize::from(depth) - 1].map;
    START.clone().seeded(seed).with(|state| {
        (state.party.members[0], state.delve.seed) = (hero, seed);
        state.place = Place { map, at: MIDDLE, facing: Direction::North };
        state.atlas.insert(map, bare_room());
    })
}

fn bare_room() -> Chart {
    let squares = || MIDDLE.surroundings(ROOM_REACH);
    let sides = squares().flat_map(|square| Direction::ALL.map(|way| (square, way)));
    let inner = sides.filter(|&(square, way)| square.step(way).range_to(MIDDLE) <= ROOM_REACH);
    let edges = inner.map(|(square, way)| (Border::of(square, way), Edge::Open)).collect();
    Chart { edges, lit: squares().collect(), ..Chart::default() }
}

/// Ways to furnish the floor that the party is on.
pub trait Furnish: Sized {
    fn with_chart(self, change: impl FnOnce(&mut Chart)) -> Self;

    fn with_fixture(self, square: Square, key: &str) -> Self {
        self.with_chart(|chart| _ = chart.fixtures.insert(square, id_of(&world().fixtures, key)))
    }

    /// A band of one.
    fn with_band(self, square: Square, key: &str, temper: Temper) -> Self {
        let band = Band::new(vec![(1, monster(key))], temper);
        self.with_chart(|chart| _ = chart.bands.insert(square, band))
    }

    fn with_lying(self, square: Square, item: Item) -> Self {
        self.with_chart(|chart| chart.heaps.entry(square).or_default().items.push(item))
    }
}

impl Furnish for Game {
    fn with_chart(self, change: impl FnOnce(&mut Chart)) -> Self {
        self.with(|state| change(state.atlas.chart_mut(state.place.map)))
    }
}

/// As [`Arena::line_up`], but each foe has [`FOE_HEALTH`], so that it outlasts what is tried on it.
pub fn battle(seed: u64, party: Vec<Creature>, foes: &[&str]) -> Arena {
    let members = party.len();
    let mut arena = Arena::line_up(seed, party, foes);
    for foe in &mut arena.battle.roster.fighters[members..] {
        foe.creature.health = Pool::full(FOE_HEALTH);
    }
    arena
}

/// It is the hero's turn, and the foe stands on the square to the north.
pub fn duel(seed: u64, hero: Creature, foe: &str) -> Arena {
    battle(seed, vec![hero], &[foe])
}
