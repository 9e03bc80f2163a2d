//! The way through the game: the portal, the bell, the amulet, and the endings.

use std::collections::BTreeSet;

use super::fixture::*;
use super::floors::dungeons;
use super::play::*;
use crate::game::{
    Border, Death, Difficulty, Ending, Game, Halt, Instruction, ItemPlace, Map, Phase, Place,
    Refusal, Role, Slope, Temper, Trigger,
};
use crate::rules::combat::ai;
use crate::rules::magic::Source;
use crate::rules::{Alignment, Condition, Creature, CurseState, Direction, Id, Pool};

pub fn on_portal(hero: Creature) -> Game {
    game(0, 25, hero).with_fixture(MIDDLE, "portal").with_fixture(AHEAD, "stairs-down")
}

pub fn pious(hero: Creature) -> Creature {
    with_faith(hero, |faith| faith.record = 20)
}

/// The quick-start party, whose leader is neutral.
fn at_high_altar(side: Alignment) -> Game {
    new_game(0).standing_on(Role::HighAltar(side))
}

/// Reads and fights on until the party is free again, taking the last option of any choice.
pub fn played_out(mut game: Game) -> Game {
    while !game.is_roaming() {
        match game.phase() {
            Phase::Battle(_) => {
                while game.battle().unwrap().verdict().is_none() {
                    game.play_turn_by(ai::Tactics::Planned).unwrap();
                }
                game.leave_battle().unwrap();
            }
            Phase::Encounter(_) => game = game.attacking(),
            Phase::Lock(_) => game.walk_away().unwrap(),
            Phase::Choice(options) => game.choose(options.len() - 1).unwrap(),
            Phase::Question => game.answer("pass").unwrap(),
            _ => game.read_on().unwrap(),
        }
    }
    game
}

/// Six who can beat anything, with the difficulty at which no arena needs its idea.
pub fn invincible(game: Game) -> Game {
    game.all_alike().with(|state| state.party.difficulty = Difficulty::Gentle)
}

/// Steps onto the square of one of a map's events, from beside it.
pub fn walking_into(
    game: Game,
    map: Id<Map>,
    is_meant: impl Fn(&Instruction) -> bool,
) -> Option<Game> {
    let event = world().maps[map]
        .events
        .iter()
        .find(|it| it.trigger == Trigger::Enter && it.program.iter().any(&is_meant))?;
    let at = *event.squares.first()?;
    let facing = Direction::ALL
        .into_iter()
        .find(|way| world().maps[map].edge(Border::of(at, way.reversed())).is_passable())?;
    Some(
        game.with(|state| state.place = Place { map, at: at.step(facing.reversed()), facing })
            .stepping(),
    )
}

#[test]
fn the_portal_admits_only_a_party_with_someone_pious_in_their_first_alignment() {
    let entry = |hero| on_portal(plain()).with_member(member(3), |it| *it = hero).take_exit();
    assert_eq!(entry(pious(plain())), Ok(()));
    assert_eq!(entry(with_faith(plain(), |it| it.record = 19)), Err(Refusal::Unworthy));
    let convert = with_faith(pious(plain()), |it| it.side = Alignment::Lawful);
    assert_eq!(entry(convert), Err(Refusal::Unworthy));
}

#[test]
fn nothing_but_the_bell_gets_a_party_below_the_portal() {
    let mut game = on_portal(plain()).standing_on(Role::Stairs(Slope::Down));
    assert_eq!(game.take_exit(), Err(Refusal::NoPassport));
    assert_eq!(self::game(0, 25, plain()).entering("trap-door").map().depth, 25);
    let cursed = with_curse("scroll-teleportation", CurseState::Cursed);
    assert!((0..6).all(|seed| game.clone().seeded(seed).using(cursed).map().depth == 24));
}

#[test]
fn each_calling_s_nemesis_yields_a_bell_and_the_calling_s_prize_and_the_way_down_opens() {
    let mut homes = BTreeSet::new();
    for (id, calling) in rules().callings.iter() {
        let mut game = invincible(on_portal(pious(champion(rules().callings.names.key(id)))));
        game.take_exit().unwrap();
        let porch = game.state().place;
        homes.insert(porch.map);
        let mut maps = game.map().exits.values().map(|it| it.map).chain([porch.map]);
        let lair = maps.find_map(|map| {
            walking_into(game.clone(), map, |it| matches!(it, Instruction::FightIn(_)))
        });
        let mut game = played_out(lair.unwrap()).with(|state| state.place = porch);
        assert!(
            game.party().has_item(item("bell").kind)
                && game.party().has_item(calling.prize.unwrap()),
            "{}",
            calling.name
        );
        game.take_exit().unwrap();
        assert_eq!((game.map().depth, game.state().place.at), (25, MIDDLE));
        assert_eq!(game.taking(Slope::Down).map().depth, 26);
    }
    assert_eq!(homes.len(), 12);
}

#[test]
fn a_portal_that_has_several_quests_open_asks_which() {
    let game = on_portal(pious(hero("knight", 20)))
        .with_member(member(1), |it| *it = pious(hero("wizard", 20)));
    let arrivals = ["key > Enter", "key > Down Enter"]
        .map(|keys| world().maps.names.key(after_keys(&game, keys).state().place.map));
    assert_eq!(BTreeSet::from(arrivals), BTreeSet::from(["knight-home", "wizard-home"]));
}

#[test]
fn an_offering_counts_10_on_the_right_altar_minus_99_on_a_wrong_one_and_minus_1_if_false() {
    let offerings = [
        ("amulet-of-ages", Alignment::Neutral, 10, Some(Ending::Victory)),
        ("amulet-of-ages", Alignment::Lawful, -99, None),
        ("false-amulet", Alignment::Neutral, -1, None),
    ];
    for (key, side, change, ending) in offerings {
        let game = at_high_altar(side).offering(item(key));
        assert_eq!((game.record(), game.epitaph().map(|it| it.ending)), (change, ending));
        assert_eq!(game.party().has_item(item(key).kind), key == "amulet-of-ages");
    }
    let mut below =
        room(plain()).with_fixture(MIDDLE, "neutral-altar").holding(item("amulet-of-ages"));
    assert_eq!(below.sacrifice(lead(), ItemPlace::Pack(0)), Err(Refusal::NoHighAltar));
}

#[test]
fn a_recall_goes_to_town_and_back_but_does_not_lift_the_amulet() {
    let recalled = |game: Game| {
        let (from, read) = (game.map().depth, game.using(item("scroll-recall")));
        // It takes 15 to 34 turns, of which reading it is the first.
        let waiting = read.waiting(13);
        assert_eq!(waiting.map().depth, from);
        let turns = std::iter::successors(Some(waiting), |game| Some(game.clone().waiting(1)));
        turns.take(21).find(|game| game.map().depth != from).unwrap()
    };
    let bottom = dungeons()[1].clone().with_member(lead(), |it| *it = wearing("lamp"));
    let town = recalled(bottom.clone().with(|state| state.march.calm = u8::MAX));
    assert_eq!(town.map().depth, 0);
    assert_eq!(recalled(town).map().depth, 50);
    let mut laden = bottom.holding(item("amulet-of-ages")).holding(item("scroll-recall"));
    assert_eq!(
        laden.invoke(lead(), Source::Item(laden.newest()), lead(), Halt::Standing),
        Err(Refusal::Laden)
    );
}

#[test]
fn the_score_counts_gold_depth_levels_kills_artifacts_and_victory_and_doubles_if_death_is_permanent()
 {
    for (death, times) in [(Death::Forgiving, 1), (Death::Permanent, 2)] {
        let game = at_high_altar(Alignment::Neutral).holding(item("excalibur")).with(|state| {
            (state.party.purse.gold, state.party.purse.bank, state.delve.death) = (7, 30, death);
            (state.delve.deepest, state.delve.kills) = (50, 4);
        });
        let score = game.offering(item("amulet-of-ages")).epitaph().unwrap().score;
        assert_eq!(score, times * (37 + 50 * 1000 + 6 * 250 + 4 * 10 + 2500 + 100_000));
    }
}

#[test]
fn a_beaten_party_leaves_an_epitaph() {
    let doomed = Creature { health: Pool::full(1), ..hero("valkyrie", 3) };
    let game = room(doomed).alone().meeting("ogre", Temper::Awake).attacking().fighting();
    let epitaph = game.epitaph().unwrap();
    assert_eq!(epitaph.ending, Ending::Defeat);
    assert_eq!(epitaph.party[0].who, "Valkyrie the Skirmisher");
    assert_eq!(epitaph.party[0].what, "a neutral Valkyrie of level 3");
}

#[test]
fn the_bell_is_not_lost_to_a_party_that_wins_in_a_faint() {
    let mut game = on_portal(pious(champion("priest"))).alone();
    game.take_exit().unwrap();
    let mut game = game.at(10, 3).stepping();
    while game.battle().is_none() {
        game.read_on().unwrap();
    }
    let game =
        game.fighting().with_member(lead(), |it| it.conditions.set_turns(Condition::Fainting, 5));
    assert!(played_out(game).party().has_item(item("bell").kind));
}

#[test]
fn a_recall_waits_for_the_end_of_a_story_event() {
    let mut game = on_portal(pious(hero("priest", 9))).alone();
    game.take_exit().unwrap();

    let mut game = game.at(10, 18).stepping();
    game.state_mut().party.members[0].conditions.set_turns(Condition::Fainting, 5);
    game.state_mut().delve.recall = 2;
    assert!(!game.is_roaming() && played_out(game).map().off.is_some());
}

#[test]
fn the_quest_s_pools_are_as_deep_as_its_portal() {
    let mut game = on_portal(pious(hero("priest", 9)));
    game.take_exit().unwrap();
    let pool = game.state().place.ahead();
    let mut game = game.with_fixture(pool, "water").stepping();
    game.press_on().unwrap();
    assert!(game.lead().health.missing() > 25 / 2);
}
