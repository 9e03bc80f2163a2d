//! Short ways to do what a player does, and to have done to a hero what the dungeon does.

use super::fixture::*;
use crate::game::{Game, Halt, ItemPlace, Member, NewGame, Phase, Reaction, Role, Slope, Temper};
use crate::rules::combat::{Aim, Order, Report};
use crate::rules::magic::{self, Caster, Outcome, Source};
use crate::rules::{
    Attribute, Creature, CurseState, Exertion, Faith, Item, Pool, Remains, Rng, Secrets, Square,
    Status, TurnContext, turn,
};
use crate::tests::fixture::keys::play;
use crate::tests::views::showing;

pub const AHEAD: Square = Square::new(MIDDLE.x, MIDDLE.y - 1);
/// Enough tries for anything that a monster does to be seen at least once.
const TRIES: u64 = 120;

pub fn lead() -> Member {
    member(0)
}

/// The highest level at which a Tourist has no intrinsic.
pub fn plain() -> Creature {
    hero("tourist", 9)
}

pub fn wearing(key: &str) -> Creature {
    equipped(plain(), &[key])
}

pub fn with_curse(key: &str, curse: CurseState) -> Item {
    Item { curse, ..item(key) }
}

/// A fresh one.
pub fn corpse(key: &str) -> Item {
    Item { remains: Some(Remains { monster: monster(key), died: 0 }), ..item("corpse") }
}

pub fn hardy(creature: Creature) -> Creature {
    Creature { health: Pool::full(Pool::LIMIT), ..creature }
}

/// A plain hero whom a potion of polymorph has given this shape.
pub fn shaped(key: &str) -> Creature {
    let potion = rules().items[item("potion-polymorph").kind].power.as_ref().unwrap();
    let drinker = plain();
    let mut drinkers = (0..5000).map(|seed| {
        let mut drinker = drinker.clone();
        magic::apply(potion, rules(), &mut Rng::new(seed), Caster::NOBODY, &mut drinker);
        drinker
    });
    drinkers.find(|it| it.body_kind() == Some(monster(key))).unwrap()
}

/// After so many turns of walking by day.
pub fn aged(mut creature: Creature, seed: u64, turns: u32) -> Creature {
    let (mut rng, moment) =
        (Rng::new(seed), TurnContext { exertion: Exertion::Active, is_night: false });
    (0..turns).for_each(|_| _ = turn::pass(&mut creature, rules(), &mut rng, moment));
    creature
}

pub fn with_faith(mut creature: Creature, change: impl FnOnce(&mut Faith)) -> Creature {
    change(creature.faith.as_mut().unwrap());
    creature
}

pub fn with_stomach(mut creature: Creature, nutrition: i32) -> Creature {
    creature.stomach.as_mut().unwrap().nutrition = nutrition;
    creature
}

pub fn stomach(creature: &Creature) -> i32 {
    creature.stomach.unwrap().nutrition
}

/// The bare room on floor 10.
pub fn room(hero: Creature) -> Game {
    game(0, 10, hero)
}

/// The quick-start party on arriving in town.
pub fn new_game(seed: u64) -> Game {
    Game::begin(world().clone(), world().campaign.quick_start.clone(), NewGame::seeded(seed))
}

/// Commands that the leader gives, and that must not be refused.
pub trait Play: Sized {
    fn lead(&self) -> &Creature;
    fn record(&self) -> i32;
    /// The leader's last slot.
    fn newest(&self) -> usize;
    fn holding(self, item: Item) -> Self;
    /// Everyone is a copy of the leader.
    fn all_alike(self) -> Self;
    /// Everyone but the leader is a statue.
    fn alone(self) -> Self;
    /// Bands are free to move.
    fn restless(self) -> Self;
    fn using(self, item: Item) -> Self;
    fn eating(self, food: Item) -> Self;
    fn offering(self, item: Item) -> Self;
    fn praying(self) -> Self;
    fn stepping(self) -> Self;
    /// Stands and searches, undisturbed.
    fn waiting(self, turns: u32) -> Self;
    /// Steps onto a fixture, past any warning. No trap is a dud.
    fn entering(self, fixture: &str) -> Self;
    fn meeting(self, key: &str, temper: Temper) -> Self;
    fn attacking(self) -> Self;
    /// Fights the battle out, and leaves it.
    fn fighting(self) -> Self;
    /// Is put on the map's first fixture of a role.
    fn standing_on(self, role: Role) -> Self;
    fn taking(self, slope: Slope) -> Self;
}

impl Play for Game {
    fn lead(&self) -> &Creature {
        self.member(lead())
    }

    fn record(&self) -> i32 {
        self.lead().faith.unwrap().record
    }

    fn newest(&self) -> usize {
        self.lead().pack.items().len() - 1
    }

    fn holding(self, item: Item) -> Self {
        self.with_member(lead(), |it| it.pack.add(rules(), item).unwrap())
    }

    fn all_alike(self) -> Self {
        self.with(|state| {
            state.party.members = std::array::from_fn(|_| state.party.members[0].clone())
        })
    }

    fn alone(self) -> Self {
        self.with(|state| {
            state.party.members[1..]
                .iter_mut()
                .for_each(|it| it.conditions.set_status(Status::Stoned))
        })
    }

    fn restless(self) -> Self {
        self.with(|state| state.march.calm = 0)
    }

    fn using(self, item: Item) -> Self {
        let mut game = self.holding(item);
        game.invoke(lead(), Source::Item(game.newest()), lead(), Halt::Standing).unwrap();
        game
    }

    fn eating(self, food: Item) -> Self {
        let mut game = self.holding(food);
        game.eat_item(lead(), ItemPlace::Pack(game.newest())).unwrap();
        game
    }

    fn offering(self, item: Item) -> Self {
        let mut game = self.holding(item);
        game.sacrifice(lead(), ItemPlace::Pack(game.newest())).unwrap();
        game
    }

    fn praying(mut self) -> Self {
        self.pray(lead()).unwrap();
        self
    }

    fn stepping(mut self) -> Self {
        self.step().unwrap();
        self
    }

    fn waiting(mut self, turns: u32) -> Self {
        for _ in 0..turns {
            self.state_mut().march.calm = u8::MAX;
            self.look().unwrap();
        }
        self
    }

    fn entering(self, fixture: &str) -> Self {
        let unlucky = self.with_member(lead(), |it| it.attributes[Attribute::Luck] = 1);
        let mut game = unlucky.with_fixture(AHEAD, fixture).stepping();
        if matches!(game.phase(), Phase::Brink | Phase::Trap) {
            game.press_on().unwrap();
        }
        game
    }

    fn meeting(self, key: &str, temper: Temper) -> Self {
        self.with_band(AHEAD, key, temper).stepping()
    }

    fn attacking(mut self) -> Self {
        self.react(Reaction::Attack).unwrap();
        self
    }

    fn fighting(mut self) -> Self {
        while self.battle().unwrap().verdict().is_none() {
            self.play_turn().unwrap();
        }
        self.leave_battle().unwrap();
        self
    }

    fn standing_on(self, role: Role) -> Self {
        let square =
            *self.chart().fixtures.keys().find(|&&it| self.site().role(it) == role).unwrap();
        self.at(square.x, square.y)
    }

    fn taking(self, slope: Slope) -> Self {
        let mut game = self.standing_on(Role::Stairs(slope));
        game.take_exit().unwrap();
        game
    }
}

/// One who can beat anything in the dungeon alone.
pub fn champion(calling: &str) -> Creature {
    let mut champion = hardy(hero(calling, 30));
    champion.attributes[Attribute::Strength] = 20;
    equipped(champion, &["tsurugi-of-muramasa+9", "plate-mail+9", "ring-free-action"])
}

/// What a monster does to a hero.
#[derive(Clone, Copy, Debug)]
pub enum Assault {
    Blows(&'static str),
    /// By the talent's name.
    Talent(&'static str, &'static str),
    /// In return for the hero's blows.
    Riposte(&'static str),
}

impl Assault {
    /// The hero is made too hardy to fall.
    pub fn on(self, seed: u64, victim: &Creature) -> Arena {
        let (Self::Blows(foe) | Self::Talent(foe, _) | Self::Riposte(foe)) = self;
        let mut arena = duel(seed, hardy(victim.clone()), foe);
        match self {
            Self::Blows(_) => _ = arena.strike(FOE, HERO),
            Self::Riposte(_) => _ = arena.strike(HERO, FOE),
            Self::Talent(_, name) => {
                let mut talents = arena.creature(FOE).talents(rules()).iter();
                let talent = talents.position(|it| it.power.name == name).unwrap();
                arena.pass_to(FOE);
                arena.aim(Aim::Invoke(Source::Talent(talent)), HERO).unwrap();
            }
        }
        arena
    }

    /// The first of many tries in which this befalls the hero.
    pub fn until(self, victim: &Creature, outcome: Outcome) -> Option<Arena> {
        (0..TRIES).map(|seed| self.on(seed, victim)).find(|arena| arena.suffered(HERO, outcome))
    }

    /// The damage of many tries, as a percentage of what a plain hero takes.
    pub fn percent_felt_by(self, victim: &Creature) -> i32 {
        let total = |it| (0..40).map(|seed| wounds(&self.on(seed, it))).sum::<i32>();
        100 * total(victim) / total(&plain())
    }

    #[track_caller]
    pub fn assert_foiled(self, outcome: Outcome, protected: &Creature) {
        assert!(self.until(&plain(), outcome).is_some(), "{self:?} harms no one");
        assert!(self.until(protected, outcome).is_none(), "{self:?} got through");
    }
}

/// The damage that the last order did to the hero.
pub fn wounds(arena: &Arena) -> i32 {
    let outcomes = arena.reports.iter().flat_map(|report| match report {
        Report::Affected { whom: HERO, outcomes } => &outcomes[..],
        _ => &[],
    });
    outcomes.map(|it| if let Outcome::Hurt(damage) = it { *damage } else { 0 }).sum()
}

/// Has the hero use an item on a square, when its turn next comes.
pub fn use_in_battle(arena: &mut Arena, key: &str, square: Square) {
    arena.pass_to(HERO);
    let pack = &mut arena.battle[HERO].creature.pack;
    pack.add(rules(), item(key)).unwrap();
    let source = Source::Item(pack.items().len() - 1);
    arena.obey(Order::Act(Aim::Invoke(source), square)).unwrap();
}

/// The game as these keys leave it, which must also come through a save unchanged.
#[track_caller]
pub fn after_keys(game: &Game, script: &str) -> Game {
    let mut machine = showing(game);
    play(&mut machine, script);
    let played = machine.session().game.clone();
    assert_eq!(showing(&played).session().game.state(), played.state());
    played
}

/// As it is found in the dungeon, under another name.
pub fn unknown(game: &Game, key: &str) -> Item {
    let appearance = game.state().delve.appearances.get(&item(key).kind).copied();
    Item { secrets: Secrets { appearance, ..Secrets::default() }, ..item(key) }
}

pub fn knows(game: &Game, key: &str) -> bool {
    !game.state().delve.appearances.contains_key(&item(key).kind)
}
