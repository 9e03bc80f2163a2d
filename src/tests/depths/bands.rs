//! The bands of monsters that live on a floor. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Band, Border, Edge, Game, Phase, Reaction, Slope, Temper};
use crate::rules::combat::{Field, Order, Side};
use crate::rules::{Condition, Direction, Expiry, Square, Status};

const LAIR: Square = Square::new(10, 6);

fn hunted_by(key: &str) -> Game {
    room(plain()).with_band(LAIR, key, Temper::Awake).restless()
}

/// Stands for some turns, or until something happens.
fn watching(mut game: Game, turns: usize) -> Game {
    (0..turns).for_each(|_| _ = game.look());
    game
}

/// Everyone makes for the edge of the field, and flees.
pub(super) fn abandoned(mut game: Game) -> Game {
    while let Some(battle) = game.battle().filter(|battle| battle.verdict().is_none()) {
        let fighter = battle.actor();
        let order = match fighter.side {
            Side::Party if Field::is_edge(fighter.at) => Order::Flee,
            Side::Party => Order::Step(Direction::South),
            Side::Monsters => Order::EndTurn,
        };
        game.command(order).or_else(|_| game.command(Order::EndTurn)).unwrap();
    }
    game.leave_battle().unwrap();
    game
}

fn whereabouts(game: &Game) -> Vec<Square> {
    game.chart().bands.keys().copied().collect()
}

#[test]
fn a_band_that_is_awake_comes_a_square_a_turn_and_meets_a_party_that_sees_it() {
    assert_eq!(whereabouts(&watching(hunted_by("jackal"), 2)), [LAIR.moved(0, 2)]);
    let met = watching(hunted_by("jackal"), 4);
    assert_eq!(met.met_band().map(|(square, _)| square), Some(AHEAD));
}

#[test]
fn a_band_that_comes_unseen_strikes_first() {
    let mut game =
        watching(hunted_by("jackal").with_chart(|chart| chart.lit = Default::default()), 4);
    assert!(game.news().contains("You are ambushed by 1 Jackal!"));
    let battle = game.battle().unwrap();
    assert_eq!(battle.actor().side, Side::Monsters);
}

#[test]
fn sleepers_beyond_earshot_the_rooted_and_the_peaceful_stay_where_they_are() {
    let bands = [
        (LAIR.moved(1, 0), "jackal", Temper::Asleep),
        (LAIR, "yellow-mold", Temper::Awake),
        (LAIR, "gnome", Temper::Peaceful),
    ];
    for (square, key, temper) in bands {
        let game = watching(room(plain()).with_band(square, key, temper).restless(), 30);
        assert_eq!(game.chart().bands[&square].temper, temper);
    }
}

#[test]
fn a_squeaky_board_wakes_the_floor() {
    let game = room(plain()).with_band(Square::new(0, 0), "jackal", Temper::Asleep);
    assert!(
        game.entering("squeaky-board").chart().bands.values().all(|it| it.temper == Temper::Awake)
    );
}

#[test]
fn a_door_stops_only_the_mindless() {
    for (key, gets_in) in [("jackal", true), ("zombie", false)] {
        let doors = Direction::ALL.map(|way| (Border::of(MIDDLE, way), Edge::Door));
        let game = watching(hunted_by(key).with_chart(|chart| chart.edges.extend(doors)), 8);
        assert_eq!(!game.is_roaming(), gets_in);
    }
}

#[test]
fn sleepers_who_are_attacked_begin_the_battle_asleep_and_the_beaten_are_gone() {
    let game = room(champion("valkyrie")).meeting("ogre", Temper::Asleep).attacking();
    assert_eq!(game.battle().unwrap().roster.fighters[6].creature.status(), Status::Asleep);
    let game = game.fighting();
    assert!(matches!(game.phase(), Phase::Spoils(_)) && whereabouts(&game).is_empty());
}

#[test]
fn a_band_that_is_not_beaten_stays_on_the_floor_awake() {
    let game = abandoned(room(plain()).meeting("lichen", Temper::Asleep).attacking());
    assert_eq!(game.chart().bands[&AHEAD].temper, Temper::Awake);
}

#[test]
fn sleepers_can_be_backed_away_from() {
    let mut game = room(plain()).meeting("ogre", Temper::Asleep);
    game.react(Reaction::Flee).unwrap();
    assert!(game.is_roaming() && game.chart().bands[&AHEAD].temper == Temper::Asleep);
}

#[test]
fn a_camp_with_no_watch_is_ambushed_even_in_the_light() {
    for (watch, is_ambushed) in [(None, true), (Some(lead()), false)] {
        let mut game = hunted_by("jackal");
        let mut rest = game.begin_rest(60, watch).unwrap();
        game.rest_step(&mut rest);
        assert_eq!(
            (game.battle().is_some(), game.met_band().is_some()),
            (is_ambushed, !is_ambushed)
        );
    }
}

#[test]
fn new_bands_come_in_time_and_sooner_for_the_amulet() {
    let visits = |hero| {
        let game = room(hero).restless();
        let camp = |seed| {
            let mut game = game.clone().seeded(seed);
            let mut rest = game.begin_rest(60, Some(lead())).unwrap();
            game.rest_step(&mut rest);
            !whereabouts(&game).is_empty() || game.battle().is_some()
        };
        (0..60).filter(|&seed| camp(seed)).count()
    };
    let usual = visits(plain());
    assert!(usual > 0 && visits(wearing("amulet-of-ages")) > 3 * usual / 2);
}

#[test]
fn a_monster_of_a_side_is_peaceful_only_to_a_party_with_someone_of_that_side_in_good_standing() {
    let tempers = |calling, record| {
        let hero = with_faith(hero(calling, 1), |faith| faith.record = record);
        let above =
            |seed| game(seed, 2, hero.clone()).all_alike().with_fixture(MIDDLE, "stairs-down");
        let bands = (0..8).flat_map(|seed| above(seed).taking(Slope::Down).chart().bands.clone());
        let gnomes = bands.filter(|(_, it)| it.troops[0].1 == monster("gnome"));
        gnomes.map(|(_, it)| it.temper == Temper::Peaceful).collect::<Vec<_>>()
    };

    for (calling, record, is_peaceful) in
        [("tourist", 0, true), ("tourist", -1, false), ("knight", 0, false)]
    {
        let tempers = tempers(calling, record);
        assert!(!tempers.is_empty() && tempers.iter().all(|&it| it == is_peaceful));
    }
}

#[test]
fn fleeing_from_a_fight_below_a_trap_door_does_not_lead_back_up_it() {
    let below = world().floors[10].map;
    let mut game = room(plain()).restless().with(|state| {
        let mut crowded = state.atlas.get(state.place.map).unwrap().clone();
        let pack = Band::new(vec![(1, monster("lichen"))], Temper::Awake);
        let others = MIDDLE.surroundings(ROOM_REACH).filter(|&square| square != MIDDLE);
        crowded.bands.extend(others.map(|square| (square, pack.clone())));

        state.atlas.insert(below, crowded);
    });
    game = game.entering("trap-door");
    if game.is_roaming() {
        game.look().unwrap();
    }
    assert_eq!(abandoned(game.attacking()).map().depth, 11);
}

#[test]
fn a_band_that_the_party_faces_starts_in_front_of_it() {
    for seed in 0..20 {
        let game = room(plain()).seeded(seed).meeting("jackal", Temper::Awake).attacking();
        let mut foes = game.battle().unwrap().roster.standing(Side::Monsters);
        assert!(foes.all(|(_, foe)| foe.at.y < Field::CENTRE.y - 1));
    }
}

#[test]
fn the_calm_after_a_fight_runs_out_for_a_party_that_stands_still() {
    let game = hunted_by("jackal").with(|state| state.march.calm = 2);
    let game = (0..3).fold(game, |game, _| game.using(item("water")));
    assert_eq!(whereabouts(&game), [LAIR.moved(0, 1)]);
}

#[test]
fn a_band_that_the_party_flees_from_keeps_its_wounds_and_its_slowness() {
    let game = room(plain()).meeting("ogre", Temper::Awake).attacking().with(|state| {
        let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
        let ogre = &mut fight.battle.roster.fighters[6].creature;
        ogre.health.now = 7;
        ogre.conditions.set(Condition::Sluggish, 1, Expiry::EndOfBattle);
    });
    let mut game = abandoned(game).at(MIDDLE.x, MIDDLE.y);
    game.face(Direction::North).unwrap();
    let game = game.stepping().attacking();
    let ogre = &game.battle().unwrap().roster.fighters[6].creature;
    assert_eq!((ogre.health.now, ogre.conditions.strength(Condition::Sluggish)), (7, 1));
}

#[test]
fn a_band_that_follows_a_party_through_the_dark_does_not_ambush_it() {
    let (behind, start) = (MIDDLE.moved(0, 1), MIDDLE);
    let mut game =
        room(plain()).with_band(behind, "jackal", Temper::Awake).restless().with_chart(|chart| {
            chart.lit = Default::default();
            chart.visited.insert(start);
        });
    game = watching(game.stepping(), 1);
    assert_eq!(game.met_band().map(|(square, _)| square), Some(start));
}
