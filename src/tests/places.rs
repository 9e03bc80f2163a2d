//! What the map knows, and walking by it.

use super::fixture::keys::play;
use super::fixture::*;
use crate::game::Game;
use crate::machine::Machine;
use crate::rules::Square;
use crate::screens::ScreenName;

fn whereabouts(machine: &Machine) -> (&str, Square) {
    let game = &machine.session().game;
    (&game.map().name, game.state().place.at)
}

fn with_lantern(game: Game) -> Game {
    game.in_the_dark().carrying(thief(), &["lantern"])
}

#[test]
fn what_is_in_the_light_is_mapped_and_named_without_being_trodden() {
    let variant = Variant::new();
    variant.furnish("prop 10,7 people test-guide\nprop 12,9 props fountain\nprop 10,4 props well");
    let mut machine = variant.playing(with_lantern);
    play(&mut machine, "key m Up Tab");
    assert!(!machine.text().contains("The Guide"), "it is dark");
    play(&mut machine, "key Esc t Up Tab;expect The Guide;expect Fountain;expect Seen from afar");
    assert!(!machine.text().contains("Well"), "it is behind a wall");
}

#[test]
fn a_walk_by_name_crosses_maps_and_goes_on_after_a_question() {
    let variant = Variant::new();
    variant.furnish("arrival door 10,9 south\nprop 10,12 people test-guide\n");
    variant.furnish("event 1 at 10,8 on enter\ngo test-town gate\nend");
    let way_back =
        "event 90 at 1,4 on enter\nchoose\noption Go in\ngo test-hall door\noption Stay\nend\nend";
    variant.write("maps/test-town.txt", &(variant.read("maps/test-town.txt") + way_back));
    let mut machine = variant.playing(|game| game.at(10, 13));
    play(&mut machine, "key m Up Up Up Up Up Up Up 1 Down Up");
    assert_eq!(whereabouts(&machine), ("Test Town", Square::new(1, 2)));

    play(&mut machine, "key w;type gui;expect The Guide;key Enter");
    assert_eq!(machine.screen(), ScreenName::Choice);
    play(&mut machine, "key 2");
    assert_eq!(whereabouts(&machine), ("Test Town", Square::new(1, 4)));
    play(&mut machine, "key w Enter 1");
    assert_eq!(whereabouts(&machine), ("Test Hall", Square::new(10, 12)));
}

#[test]
fn a_walk_does_not_know_what_an_untrodden_floor_hides() {
    let variant = Variant::new();
    variant.furnish("event 1 at 10,8 on enter\nsay Click.\nsay Boom.\nend");
    let mut machine = variant.playing(|game| with_lantern(game).at(10, 11));
    play(&mut machine, "key t m Up Tab Up Up Up Enter;expect Click");
}

#[test]
fn a_walk_in_the_depths_takes_the_stairs() {
    let mut machine = Machine::new(&crate::Setup::default()).unwrap();
    play(&mut machine, "start depths");
    let mut game = machine.session().game.clone();
    let town = game.map().name.clone();
    let stairs = game.chart().fixtures.keys().copied().find(|&it| game.site().role(it).is_exit());
    game.state_mut()
        .atlas
        .chart_mut(machine.session().game.state().place.map)
        .visited
        .extend(stairs);
    game.go_to_depth(1, Some(crate::game::Role::Stairs(crate::game::Slope::Up)));
    super::views::load(&mut machine, &game);
    play(&mut machine, &format!("key w;type {town};key Enter"));
    assert_eq!(whereabouts(&machine).0, town);
}
