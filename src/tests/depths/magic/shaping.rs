//! Spells that change a floor or a battlefield.

use super::stage::*;
use crate::game;
use crate::game::{Border, Edge, Game, Halt, Role, Slope, Temper};
use crate::rules::combat::{Blow, FIELD_SIZE, Field, Ground};
use crate::rules::magic::Source;
use crate::rules::{Condition, Direction, Refusal, Square};
use crate::tests::depths::fixture::*;

const LIGHTS: [&str; 3] = ["mage-light-area", "mage-spear-of-light", "priest-call-light"];
const UNBARRINGS: [&str; 2] = ["mage-trap-door-destruction", "priest-unbarring-ways"];
/// With what each leaves when the party has been off the floor.
const GLYPHS: [(&str, Role); 2] =
    [("mage-rune-of-protection", Role::Scenery), ("priest-glyph-of-warding", Role::Glyph)];
const QUAKES: [&str; 2] = ["mage-earthquake", "priest-earthquake"];
const DESTRUCTIONS: [&str; 2] = ["mage-word-of-destruction", "priest-word-of-destruction"];
const ALTER_REALITY: &str = "priest-alter-reality";
const DIGGING: &str = "mage-turn-stone-to-mud";
const DOORS: &str = "mage-door-creation";
const STAIRS: &str = "mage-stair-creation";

pub fn spells() -> Vec<&'static str> {
    let others = [ALTER_REALITY, DIGGING, DOORS, STAIRS];
    [&LIGHTS[..], &UNBARRINGS, &GLYPHS.map(|it| it.0), &QUAKES, &DESTRUCTIONS, &others].concat()
}

fn east(steps: i16) -> Square {
    MIDDLE.walk(Direction::East, steps)
}

fn sides(game: &Game) -> [Edge; 4] {
    Direction::ALL.map(|way| game.site().edge(Border::of(MIDDLE, way)))
}

fn with_sides(game: Game, edges: [Edge; 4]) -> Game {
    let borders = Direction::ALL.map(|way| Border::of(MIDDLE, way));
    game.with_chart(|chart| chart.edges.extend(borders.into_iter().zip(edges)))
}

#[test]
fn light_fills_the_room_and_stops_at_its_doors() {
    for key in LIGHTS {
        let dark = floor(0, key).with_chart(|chart| chart.lit = [MIDDLE].into_iter().collect());
        assert!(cast(dark.clone(), key).site().is_lit(east(ROOM_REACH)));
        assert!(!cast(with_sides(dark, [Edge::Door; 4]), key).site().is_lit(east(1)));
    }
}

#[test]
fn unbarring_destroys_the_doors_and_traps_within_a_square() {
    for key in UNBARRINGS {
        let game =
            with_sides(floor(0, key), [Edge::Door, Edge::Trapped, Edge::Secret, Edge::Grate]);
        let game = cast(game.with_fixture(east(1), "pit").with_fixture(east(2), "pit"), key);
        assert_eq!(sides(&game), [Edge::Arch, Edge::Arch, Edge::Arch, Edge::Grate]);
        assert_eq!(
            [1, 2].map(|steps| game.site().armed_trap(east(steps)).is_some()),
            [false, true]
        );
    }
}

#[test]
fn door_creation_shuts_each_open_side() {
    let game = with_sides(floor(0, DOORS), [Edge::Open, Edge::Arch, Edge::Locked, Edge::Grate]);
    assert_eq!(sides(&cast(game, DOORS)), [Edge::Door, Edge::Door, Edge::Locked, Edge::Grate]);
}

#[test]
fn stone_to_mud_digs_a_way_through_the_wall_ahead() {
    let edge = MIDDLE.walk(Direction::North, ROOM_REACH);
    let mut game = cast(floor(0, DIGGING).at(edge.x, edge.y), DIGGING);
    game.step().unwrap();
    assert_eq!(game.state().place.at, edge.step(Direction::North));
}

#[test]
fn stair_creation_goes_up_or_down_and_destroys_what_was_there() {
    let roles = [0, 1, 2, 3, 4, 5].map(|seed| {
        let game = floor(seed, STAIRS).with_lying(MIDDLE, item("mace"));
        let game = cast(game, STAIRS);
        assert_eq!(game.site().underfoot(), []);
        game.site().role_underfoot()
    });
    assert!(roles.contains(&Role::Stairs(Slope::Up)) && roles.contains(&Role::Stairs(Slope::Down)));
}

#[test]
fn stair_creation_is_refused_where_it_would_destroy_what_matters() {
    let furnished =
        ["portal", "fountain", "lawful-altar"].map(|it| floor(0, STAIRS).with_fixture(MIDDLE, it));
    for game in
        furnished.into_iter().chain([floor(0, STAIRS).with_lying(MIDDLE, item("excalibur"))])
    {
        let refusal =
            game.check_power(member(0), Source::Book(spell(STAIRS)), Halt::Standing).err();
        assert_eq!(refusal, Some(game::Refusal::NoRoomForStairs));
    }
}

#[test]
fn a_monster_must_break_a_glyph_on_its_level_in_550_to_strike_over_it() {
    for (key, _) in GLYPHS {
        let mut stage = Stage::of(key, &["newt"]);
        (stage.start[foe(0)].at, stage.start[foe(0)].creature.level) = (north(1), 55);
        let arena = stage.cast();
        arena.pass_to(foe(0));
        let start = arena.battle.clone();
        assert_chance(90, |_| {
            arena.battle = start.clone();
            let is_repelled = arena.strike(foe(0), HERO) == [Blow::Repelled];
            assert_eq!(arena.battle.field.glyphs.is_empty(), !is_repelled);
            is_repelled
        });
    }
}

#[test]
fn a_glyph_on_the_floor_keeps_a_band_at_bay() {
    let is_spared = |game: Game| {
        let mut game =
            game.with_band(east(1), "newt", Temper::Awake).with(|state| state.march.calm = 0);
        game.look().unwrap();
        game.is_roaming()
    };
    for (key, _) in GLYPHS {
        assert!(is_spared(cast(floor(0, key), key)) && !is_spared(floor(0, key)));
    }
}

#[test]
fn a_rune_fades_when_the_floor_is_left_and_a_glyph_does_not() {
    for (key, left) in GLYPHS {
        let mut game =
            cast(floor(0, key).with_fixture(east(1), "stairs-down"), key).at(east(1).x, east(1).y);
        let place = game.state().place;
        game.take_exit().unwrap();
        assert_eq!(game.with(|state| state.place = place).site().role(MIDDLE), left);
    }
}

#[test]
fn an_earthquake_turns_15_squares_in_a_hundred_to_rock_or_from_it() {
    for key in QUAKES {
        let mut stage = Stage::of(key, &["newt"]);
        stage.start.field = Field::from_fn(|at| if at.x < 5 { Ground::Wall } else { Ground::Open });
        let before = stage.start.field.clone();
        let changes = [(); 2].map(|()| {
            let after = &stage.cast().battle.field;
            assert!(after.is_passable(north(0)) && after.is_passable(north(-1)));
            Square::board(FIELD_SIZE)
                .map(|at| after.ground(at) != before.ground(at))
                .collect::<Vec<_>>()
        });
        let changes = changes.concat();
        assert_chance(15, |index| changes[index as usize]);
    }
}

#[test]
fn falling_rock_does_4d8_and_buries_a_monster_that_cannot_move_but_spares_a_xorn() {
    let mut stage = Stage::of(QUAKES[0], &["newt", "rat", "xorn"]);

    stage.start[foe(1)].creature.conditions.set_turns(Condition::Paralyzed, 9);
    let mut wounds = Vec::new();
    for _ in 0..200 {
        let arena = stage.cast();
        let (newt, rat) = (&arena.battle[foe(0)], &arena.battle[foe(1)]);
        assert_eq!(newt.fled || newt.at != north(RANGE), arena.damage_to(foe(0)) > 0);
        assert_eq!((rat.fled, arena.damage_to(foe(2))), (arena.damage_to(foe(1)) > 0, 0));
        wounds.extend(Some(arena.damage_to(foe(0))).filter(|&damage| damage > 0));
    }
    assert_dice("4d8", wounds);
}

#[test]
fn destruction_does_away_with_every_monster_but_the_unique_and_blinds_the_caster() {
    for key in DESTRUCTIONS {
        let mut stage = Stage::of(key, &["lich", "medusa"]);
        let blindness = stage.sample(HERO, |arena| {
            assert_eq!([0, 1].map(|index| arena.battle[foe(index)].fled), [true, false]);
            i32::from(arena.creature(HERO).conditions.turns(Condition::Blind)) + 1
        });
        assert_dice("1d10+10", blindness);
        let mut stage = Stage::with(equipped(adept(key), &["sunsword"]), key, &["lich", "medusa"]);
        let arena = stage.cast();
        assert!(arena.battle[foe(0)].fled && !arena.creature(HERO).is(Condition::Blind));
    }
}

#[test]
fn destruction_on_a_floor_spares_stairs_artifacts_and_what_is_far_off() {
    for key in DESTRUCTIONS {
        let [stairs, hoard, lair, far] = [-3, -2, 0, 1].map(east);
        let game = floor(0, key).at(east(-4).x, MIDDLE.y).with_fixture(stairs, "stairs-down");
        let game = game.with_lying(hoard, item("mace")).with_lying(hoard, item("excalibur"));
        let game = cast(
            game.with_band(lair, "newt", Temper::Asleep).with_band(far, "newt", Temper::Asleep),
            key,
        );
        assert_eq!(game.site().role(stairs), Role::Stairs(Slope::Down));
        assert_eq!(game.chart().heaps[&hoard].items, [item("excalibur")]);
        assert_eq!(game.chart().bands.keys().collect::<Vec<_>>(), [&far]);
    }
}

#[test]
fn earthquakes_and_destruction_darken_and_wreck_a_floor_but_never_cut_it_in_two() {
    for (key, seed) in QUAKES.into_iter().chain(DESTRUCTIONS).zip(0..) {
        let start = cast(floor(seed, ALTER_REALITY), ALTER_REALITY);
        let at = start.state().place.at;
        let lit = start
            .with(|state| *state = state.at_liberty())
            .with_member(member(0), |it| *it = adept(key))
            .with_chart(|chart| chart.lit.insert(at));
        let game = cast(lit.clone(), key);
        assert!(!game.site().is_lit(at) && game.chart().is_connected(world()));
        assert_ne!(
            (&game.chart().edges, &game.chart().fixtures),
            (&lit.chart().edges, &lit.chart().fixtures)
        );
    }
}

#[test]
fn earthquakes_and_destruction_are_refused_in_town() {
    for key in QUAKES.into_iter().chain(DESTRUCTIONS) {
        let mut game = floor(0, key).with(|state| state.place = world().campaign.start);
        let reply = game.invoke(member(0), Source::Book(spell(key)), member(0), Halt::Standing);
        assert_eq!(reply, Err(Refusal::FixedGround.into()));
        let mut stage = Stage::of(key, &["newt"]);
        stage.start.surroundings.depth = 0;
        assert_eq!(stage.attempt(north(0)), Err(Refusal::FixedGround));
    }
}

#[test]
fn alter_reality_makes_another_floor_at_the_same_depth_and_not_on_its_stairs() {
    let [one, other] = [0, 1].map(|seed| cast(floor(0, ALTER_REALITY).seeded(seed), ALTER_REALITY));
    assert_ne!(one.chart().edges, other.chart().edges);
    for game in [one, other] {
        assert!(game.map().depth == DEPTH && !game.site().is_rock(game.state().place.at));
        assert!(game.chart().is_connected(world()) && !game.site().role_underfoot().is_exit());
    }
}

#[test]
fn alter_reality_keeps_artifacts_and_living_uniques_but_does_not_raise_the_slain() {
    let has_priest = |game: &Game| {
        let mut bands = game.chart().bands.values();
        bands.any(|band| band.troops[0].1 == monster("high-priest"))
    };
    let lies = |game: &Game, key| {
        game.chart().heaps.values().flat_map(|heap| &heap.items).any(|it| it.kind == item(key).kind)
    };
    let slain = game(0, 50, adept(ALTER_REALITY))
        .with_lying(MIDDLE, item("orb-of-fate"))
        .with(|state| _ = state.delve.uniques.insert(monster("high-priest")));
    let living = slain.clone().with_band(Square::new(7, 7), "high-priest", Temper::Asleep);
    let [slain, living] = [slain, living].map(|game| cast(game, ALTER_REALITY));
    assert!(has_priest(&living) && !has_priest(&slain));
    assert!(lies(&slain, "orb-of-fate") && lies(&slain, "amulet-of-ages"));
}
