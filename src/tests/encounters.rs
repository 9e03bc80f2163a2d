//! Meeting monsters, the battlefield that the map gives, and what follows a battle.

use super::fixture::*;
use crate::game::{Edge, Ending, Game, Phase, Reaction, Refusal, Spoils};
use crate::rules::combat::{Field, Ground, Order, Side, Walker};
use crate::rules::magic::PartyEffect;
use crate::rules::{Attribute, Direction, Skill, Square};

/// Steps to where two frail monsters always wander.
fn meet(game: Game) -> Game {
    let mut game = game.at(5, 19);
    game.step().unwrap();
    game
}

/// The first meeting from this seed on that offers a choice, with monsters so aware.
fn facing(alert: bool, seed: u64, setup: impl Fn(u64) -> Game) -> Game {
    let fits = |game: &Game| matches!(game.phase(), Phase::Encounter(met) if met.alert == alert);
    (seed * 1000..).map(setup).find(fits).unwrap()
}

fn reacting(mut game: Game, reaction: Reaction) -> Game {
    game.react(reaction).unwrap();
    game
}

fn in_battle(seed: u64, game: impl Fn(u64) -> Game) -> Game {
    reacting(facing(false, seed, |seed| meet(game(seed))), Reaction::Attack)
}

fn fought_out(mut game: Game) -> Game {
    while game.leave_battle().is_err() {
        game.play_turn().unwrap();
    }
    game
}

/// The sides that have a turn in the first round.
fn first_round(mut game: Game) -> Vec<Side> {
    let mut sides = Vec::new();
    while let Some(battle) = game.battle().filter(|battle| battle.round() == 1) {
        sides.push(battle.actor().side);
        game.command(Order::EndTurn).unwrap();
    }
    sides
}

/// The ground along the battlefield's second row north of the centre, from one west to one east.
fn wall_ahead(edge: Edge) -> [Option<Ground>; 3] {
    let walled = |seed| {
        let border = game(seed).at(5, 18).state().place.border();
        game(seed).with(|state| {
            state.atlas.chart_mut(state.place.map).edges.insert(border, edge);
        })
    };
    let game = in_battle(0, walled);
    [9, 10, 11].map(|x| game.battle().unwrap().field.ground(Square::new(x, 8)))
}

#[test]
fn no_monsters_come_to_safe_squares_or_while_time_is_stopped() {
    let mut sheltered = game(0).at(0, 19);
    sheltered.look().unwrap();
    assert!(sheltered.is_roaming());
    assert!(
        meet(game(0).with(|state| state.party.effects.turns_left[PartyEffect::StopTime] = 9))
            .is_roaming()
    );
    assert!(!meet(game(0)).is_roaming());
}

#[test]
fn searching_outdoors_draws_more_monsters_than_walking() {
    let meetings = |action: fn(&mut Game) -> _| {
        let met = trials(|seed| {
            let mut game = game(seed);
            (0..4).any(|_| {
                game = game.clone().on("test-wilds").at(5, 30);
                assert_eq!(action(&mut game), Ok(()));
                !game.is_roaming()
            })
        });
        met.into_iter().filter(|&met| met).count()
    };
    assert!(meetings(Game::look) > meetings(Game::step) * 3 / 2);
}

#[test]
fn light_and_a_keen_eye_prevent_ambushes() {
    // The percentages are ours.
    assert_chance(58, |seed| meet(game(seed).in_the_dark()).battle().is_some());
    for (skill, percent) in [(0, 28), (80, 8)] {
        assert_chance(percent, |seed| {
            let game = game(seed).with_member(thief(), |it| it.skills[Skill::SpotTrap] = skill);
            meet(game).battle().is_some()
        });
    }
}

#[test]
fn the_surprised_side_sits_out_the_first_round() {
    let ambushed = (0..).map(|seed| meet(game(seed))).find(|game| game.battle().is_some());
    assert_eq!(first_round(ambushed.unwrap()), [Side::Monsters; 2]);
    assert_eq!(first_round(in_battle(0, game)), [Side::Party; 6]);
    let seen = facing(true, 0, |seed| meet(game(seed)));
    assert_eq!(first_round(reacting(seen, Reaction::Attack)).len(), 8);
}

#[test]
fn an_unseen_party_always_gets_away_and_may_be_missed_if_it_waits() {
    let unseen = |seed| facing(false, seed, |seed| meet(game(seed)));
    assert_chance(100, |seed| reacting(unseen(seed), Reaction::Flee).is_roaming());
    assert_chance(50, |seed| reacting(unseen(seed), Reaction::Wait).is_roaming());
}

#[test]
fn a_party_that_is_seen_gets_away_by_its_mean_movement() {
    // Against a twenty-sided die, by our choice.
    for (dexterity, movement) in [(3, 6), (20, 16)] {
        let runners = |seed| {
            meet(game(seed).with(|state| {
                for member in &mut state.party.members {
                    member.attributes[Attribute::Dexterity] = dexterity;
                }
            }))
        };
        assert_chance(5 * movement, |seed| {
            reacting(facing(true, seed, runners), Reaction::Flee).is_roaming()
        });
    }
}

#[test]
fn peaceful_monsters_leave_the_party_alone_except_underground() {
    let left_alone = |map, x, y| {
        let searcher = |seed| {
            let mut game = game(seed).on(map).at(x, y);
            game.look().unwrap();
            game
        };
        reacting(facing(true, 0, searcher), Reaction::Wait).is_roaming()
    };
    assert!(left_alone("test-wilds", 5, 30));
    assert!(!left_alone("test-hall", 15, 18));
}

#[test]
fn the_party_stands_in_its_formation_facing_the_way_it_came() {
    let posted = |seed| game(seed).with(|state| state.party.formation = [1, 0, 2, 6, 8, 4]);
    let game = in_battle(0, posted);
    let fighters = &game.battle().unwrap().roster.fighters;
    assert_eq!(fighters[0].at, Field::CENTRE.step(Direction::North));
    assert_eq!((fighters[3].at, fighters[5].at), (Square::new(9, 11), Field::CENTRE));
    assert!(fighters[..6].iter().all(|member| member.facing == Direction::North));
}

#[test]
fn the_battlefield_enlarges_walls_and_doors() {
    use Ground::{Door, Open, SecretDoor, Wall};
    assert_eq!(wall_ahead(Edge::Open), [Open; 3].map(Some));
    assert_eq!(wall_ahead(Edge::Locked), [Wall; 3].map(Some));
    assert_eq!(wall_ahead(Edge::Door), [Wall, Door, Wall].map(Some));
    assert_eq!(wall_ahead(Edge::Secret), [Wall, SecretDoor, Wall].map(Some));
}

#[test]
fn items_cannot_be_traded_in_combat() {
    let mut game = in_battle(0, |seed| game(seed).carrying(thief(), &["knife"]));
    assert_eq!(game.trade(thief(), 0, mage()), Err(Refusal::TradeInCombat));
}

#[test]
fn victory_takes_no_time_and_gives_everyone_the_experience() {
    let before = in_battle(0, game);
    let after = fought_out(before.clone());
    assert_eq!(after.state().clock.now, before.state().clock.now);
    assert!(after.party().members.iter().all(|member| member.experience == 320));
}

#[test]
fn the_monsters_gold_is_loose_or_now_and_then_in_a_chest() {
    let (mut loose, mut chests) = (0, 0);
    for mut game in (0..30).map(|seed| fought_out(in_battle(seed, game))) {
        if let Phase::Spoils(Spoils { chest: Some(_) }) = game.phase() {
            game.read_on().unwrap();
            assert!(matches!(game.phase(), Phase::Lock(_)) && game.party().purse.gold == PURSE);
            chests += 1;
        } else {
            assert_eq!(game.party().purse.gold, PURSE + 14);
            loose += 1;
        }
    }
    assert!(loose > chests && chests > 0);
}

#[test]
fn a_party_that_flees_the_field_gains_nothing_and_steps_back() {
    let mut game = in_battle(0, game);
    while let Some(battle) = game.battle().filter(|battle| battle.verdict().is_none()) {
        let mut orders = vec![Order::EndTurn];
        if battle.actor().side == Side::Party {
            let exit = Square::new(5 + battle.active().0 as i16, 0);
            orders.splice(
                ..0,
                [Order::Walk(Walker::active(battle, rules()).route_to(exit)), Order::Flee],
            );
        }
        // The walk stops where the points run out, and fleeing is refused short of the edge.
        let ends_turn = |order: Order| {
            let walking = matches!(order, Order::Walk(_));
            game.command(order).is_ok() && !walking
        };
        assert!(orders.into_iter().any(ends_turn));
    }
    assert!(game.battle().unwrap().roster.fighters[..6].iter().all(|member| member.fled));
    game.leave_battle().unwrap();
    assert!(game.is_roaming() && game.state().place.at == Square::new(5, 19));
    assert_eq!((game.member(fighter()).experience, game.party().purse.gold), (300, PURSE));
}

#[test]
fn the_game_is_lost_when_no_one_is_left_to_fight() {
    let dying = |seed| {
        game(seed).with(|state| state.party.members.iter_mut().for_each(|m| m.health.now = 1))
    };
    let mut game = in_battle(0, dying);
    while game.leave_battle().is_err() {
        let battle = game.battle().unwrap();
        match battle.actor().side {
            Side::Party => game.command(Order::EndTurn).unwrap(),
            Side::Monsters => game.play_turn().unwrap(),
        }
    }
    assert!(matches!(game.phase(), Phase::Ended(Ending::Defeat)));
}
