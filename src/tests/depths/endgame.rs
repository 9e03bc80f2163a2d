//! Taking the amulet, the hunted climb, and the Planes.

use super::fixture::*;
use super::floors::dungeons;
use super::play::*;
use super::quest::{invincible, played_out, walking_into};
use crate::game::{Band, Ending, Game, Instruction, ItemPlace, Role, Slope, Temper};
use crate::rules::{Alignment, Item, ItemTraits, Square};

fn is_amulet(item: &Item) -> bool {
    item.is(rules(), ItemTraits::OFFERING)
}

fn amulet_square(game: &Game) -> Square {
    *game.chart().heaps.iter().find(|(_, heap)| heap.items.iter().any(is_amulet)).unwrap().0
}

fn key(game: &Game) -> &'static str {
    world().maps.names.key(game.state().place.map)
}

#[test]
fn the_high_priest_takes_the_amulet_with_him_so_that_he_cannot_be_walked_round() {
    let corner = MIDDLE.moved(3, 3);
    let game = game(0, 50, plain())
        .with_band(corner, "high-priest", Temper::Awake)
        .with_lying(corner, item("amulet-of-ages"));
    let game = game.restless().stepping();
    assert!(
        amulet_square(&game) != corner && game.chart().bands.contains_key(&amulet_square(&game))
    );
}

#[test]
fn the_amulet_is_won_carried_up_past_its_hunters_and_through_the_planes_and_offered() {
    let game =
        invincible(dungeons()[0].clone().with_member(lead(), |it| *it = champion("valkyrie")));
    let lair = amulet_square(&game);
    let mut game = game.at(lair.x, lair.y).with_chart(|chart| {
        chart.bands.retain(|&at, _| at == lair);
        chart.set_temper(lair, Temper::Awake);
    });
    game.look().unwrap();
    game = played_out(game);
    game.pick_up_all(lead()).unwrap();

    for depth in [40, 30, 20, 10] {
        game = game.taking(Slope::Up);
        let is_hunter = |band: &Band| band.chief(rules()).unwrap().name.contains("High Priest");
        assert!(game.map().depth == depth && game.chart().bands.values().any(is_hunter));
        game = played_out(game);
    }
    game = played_out(game.taking(Slope::Up));
    for plane in ["plane-earth", "plane-air", "plane-fire", "plane-water"] {
        assert_eq!(key(&game), plane);
        game = game.standing_on(Role::Portal);
        game.take_exit().unwrap();
        game = played_out(game);
    }

    let astral = game.state().place.map;
    let riders = walking_into(game, astral, |it| matches!(it, Instruction::FightIn(_))).unwrap();
    let mut game = played_out(riders).standing_on(Role::HighAltar(Alignment::Neutral));
    let (bearer, slot, _) = game.party().holdings().find(|(.., item)| is_amulet(item)).unwrap();
    game.sacrifice(bearer, ItemPlace::Pack(slot)).unwrap();
    assert_eq!(game.epitaph().map(|it| (it.ending, it.deepest)), Some((Ending::Victory, 50)));
}
