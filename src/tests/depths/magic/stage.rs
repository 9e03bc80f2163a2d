//! Casters who know a spell, and places to cast it again and again.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::game::{Game, Halt, PARTY_SIZE, Reaction, Target, Temper};
use crate::rules::combat::{Aim, Battle, Field, FighterId, Ground, Order, Report};
use crate::rules::magic::{BookSpell, Discipline, Learnt, Mastery, Outcome, Source, mana, study};
use crate::rules::{
    Attribute, Creature, Dice, Direction, Id, Item, ItemKind, Monster, Pool, Square,
};
use crate::tests::depths::fixture::*;

/// Who stands behind the hero on a [`Stage`].
pub const FRIEND: FighterId = FighterId(1);
pub const TOP_LEVEL: u8 = 30;
/// How far north of the hero the first foe stands.
pub const RANGE: i16 = 5;
pub const DEPTH: u8 = 10;
const SAMPLES: usize = 40;

/// The foes of a [`Stage`], from the nearest.
pub fn foe(index: usize) -> FighterId {
    FighterId(2 + index)
}

pub fn north(squares: i16) -> Square {
    Field::CENTRE.walk(Direction::North, squares)
}

#[track_caller]
pub fn spell(key: &str) -> Id<BookSpell> {
    id_of(&rules().book_spells, key)
}

pub fn dice(count: i32, sides: i32, plus: i32) -> Dice {
    Dice::new(count as u16, sides as u16).plus(plus)
}

pub fn fixed(amount: i32) -> Dice {
    dice(0, 0, amount)
}

/// A hero with this Intelligence and Wisdom.
pub fn scholar(calling: &str, level: u8, score: u8) -> Creature {
    let mut hero = hero(calling, level);
    (hero.attributes[Attribute::Intelligence], hero.attributes[Attribute::Wisdom]) = (score, score);
    hero.magic = Pool::full(mana::maximum(&hero, rules()));
    hero
}

/// Has a hero know these spells, untried, and carry their books.
pub fn knowing(mut hero: Creature, keys: &[&str]) -> Creature {
    for spell in keys.iter().map(|key| spell(key)) {
        let memory = &mut hero.spellbook;
        memory.add(Learnt { spell, is_forgotten: false, is_proven: false });
        hero.pack.add(rules(), Item::new(rules(), rules().book_spells[spell].book, 0)).unwrap();
    }
    hero
}

/// The calling that is best at a spell, and the first level at which it can learn it.
pub fn first_caster(key: &str) -> (&'static str, u8) {
    use Discipline::{Mage, Priest, Ranger, Rogue};
    let terms = rules().book_spells[spell(key)].terms;
    let callings = [(Mage, "wizard"), (Priest, "priest"), (Ranger, "elf"), (Rogue, "rogue")];
    let (terms, calling) =
        callings.iter().find_map(|&(it, name)| Some((terms[it]?, name))).unwrap();
    (calling, (1..).find(|&level| hero(calling, level).caster_level() >= terms.level).unwrap())
}

/// A gifted caster who has only just come by a spell, and one of the top level.
pub fn casters(key: &str) -> [Creature; 2] {
    let (calling, first) = first_caster(key);
    [first, TOP_LEVEL].map(|level| knowing(scholar(calling, level, 40), &[key]))
}

pub fn adept(key: &str) -> Creature {
    knowing(scholar(first_caster(key).0, TOP_LEVEL, 40), &[key])
}

/// The hero's turn in a battle on a floor, with the foes in a column that runs north. The friend
/// acts next, so no time passes for the others before a test has looked at them.
pub struct Stage {
    pub start: Battle,
    pub arena: Arena,
    aim: Aim,
}

impl Stage {
    pub fn using(source: Source, hero: Creature, foes: &[&str]) -> Self {
        let party = vec![hero, self::hero("tourist", 1)];
        let mut arenas = (0..).map(|seed| battle(seed, party.clone(), foes));
        let arena = arenas.find(|arena| arena.battle[FRIEND].points == 0).unwrap();
        let mut start = arena.battle.clone();
        start.surroundings.depth = DEPTH;
        start.roster.fighters[2..]
            .iter_mut()
            .zip(RANGE..)
            .for_each(|(it, range)| it.at = north(range));
        Self { start, arena, aim: Aim::Invoke(source) }
    }

    pub fn with(hero: Creature, key: &str, foes: &[&str]) -> Self {
        Self::using(Source::Book(spell(key)), hero, foes)
    }

    pub fn of(key: &str, foes: &[&str]) -> Self {
        Self::with(adept(key), key, foes)
    }

    pub fn attempt(&mut self, square: Square) -> Result<(), crate::rules::Refusal> {
        self.arena.battle = self.start.clone();
        self.arena.obey(Order::Act(self.aim, square))
    }

    /// Starts again until the spell does not fail.
    pub fn cast_at(&mut self, square: Square) -> &mut Arena {
        self.attempt(square).unwrap();
        while self.arena.suffered(HERO, Outcome::Fizzled) {
            self.attempt(square).unwrap();
        }
        &mut self.arena
    }

    pub fn cast_on(&mut self, whom: FighterId) -> &mut Arena {
        self.cast_at(self.start[whom].at)
    }

    pub fn cast(&mut self) -> &mut Arena {
        self.cast_on(foe(0))
    }

    /// What comes of each of many castings.
    pub fn sample<T>(&mut self, whom: FighterId, read: impl Fn(&Arena) -> T) -> Vec<T> {
        (0..SAMPLES).map(|_| read(self.cast_on(whom))).collect()
    }

    #[track_caller]
    pub fn assert_damage(&mut self, dice: Dice) {
        assert_rolls(dice, self.sample(foe(0), |arena| arena.damage_to(foe(0))));
    }
}

#[track_caller]
pub fn assert_rolls(dice: Dice, rolls: impl IntoIterator<Item = i32>) {
    assert_dice(&dice.to_string(), rolls);
}

/// Names the row of a table that is being tried, which a failing test then shows.
pub fn trying(key: &str) {
    println!("trying {key}");
}

/// All that suffered a fighter at the last order.
pub fn outcomes(arena: &Arena, id: FighterId) -> Vec<Outcome> {
    let own = arena.reports.iter().filter_map(|report| match report {
        Report::Affected { whom, outcomes } if *whom == id => Some(outcomes.clone()),
        _ => None,
    });
    own.flatten().collect()
}

/// The names of the powers that the last order worked.
pub fn invoked(arena: &Arena) -> Vec<&str> {
    let names = arena.reports.iter().filter_map(|report| match report {
        Report::Invoked { power, .. } => Some(power.name.as_str()),
        _ => None,
    });
    names.collect()
}

/// The bare room, with an adept of a spell in the lead.
pub fn floor(seed: u64, key: &str) -> Game {
    game(seed, DEPTH, adept(key))
}

/// Has the leader cast an untried spell, starting again until it does not fail.
pub fn cast_upon(mut game: Game, key: &str, target: Target) -> Game {
    loop {
        let mut tried = game.clone();
        tried.invoke(member(0), Source::Book(spell(key)), target, Halt::Standing).unwrap();
        if study::mastery(tried.member(member(0)), rules(), spell(key)) == Mastery::Known {
            return tried;
        }
        game.state_mut().rng = tried.state().rng.clone();
    }
}

pub fn cast(game: Game, key: &str) -> Game {
    cast_upon(game, key, member(0).into())
}

/// What lies and lurks in some whole dungeons.
#[derive(Default)]
pub struct Findings {
    pub items: BTreeSet<Id<ItemKind>>,
    pub monsters: BTreeSet<Id<Monster>>,
}

pub fn findings() -> &'static Findings {
    static FINDINGS: LazyLock<Findings> = LazyLock::new(|| {
        let mut found = Findings::default();
        for chart in
            dungeons().iter().flat_map(|game| game.state().atlas.iter().map(|(_, chart)| chart))
        {
            found.items.extend(chart.heaps.values().flat_map(|it| &it.items).map(|it| it.kind));
            found.monsters.extend(chart.bands.values().flat_map(|it| &it.troops).map(|it| it.1));
        }
        found
    });
    &FINDINGS
}

pub fn walled(wall: Square) -> Field {
    Field::from_fn(|at| if at == wall { Ground::Wall } else { Ground::Open })
}

/// Has the leader cast a spell at a monster that lies in the way until the fight is won.
pub fn win_with(game: Game, key: &str, monster: &str) -> Game {
    let mut game = game.with_band(MIDDLE.step(Direction::North), monster, Temper::Asleep);
    game.step().unwrap();
    game.react(Reaction::Attack).unwrap();
    while let Some(battle) = game.battle().filter(|battle| battle.verdict().is_none()) {
        let casting =
            Order::Act(Aim::Invoke(Source::Book(spell(key))), battle[FighterId(PARTY_SIZE)].at);
        game.command(if battle.active() == HERO { casting } else { Order::EndTurn }).unwrap();
    }
    game.leave_battle().unwrap();
    game
}

fn dungeons() -> Vec<Game> {
    let descend = |game: Game, _| {
        let at = game.state().place.at;
        let mut game = game.with_fixture(at, "stairs-down");
        game.take_exit().unwrap();
        Game::resume(world().clone(), game.state().clone())
    };
    (0..8)
        .map(|seed| {
            (1..world().bottom())
                .fold(game(seed, 1, hero("tourist", 1)).carrying(member(0), &["bell"]), descend)
        })
        .collect()
}
