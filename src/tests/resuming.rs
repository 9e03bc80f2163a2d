//! A game that is saved in the middle of something comes back to that very moment.

use std::path::Path;

use super::fixture::Variant;
use crate::machine::{Machine, Setup};
use crate::screens::ScreenName;
use crate::{Script, save};

fn play(machine: &mut Machine, script: &str) {
    Script::parse("resuming", script).unwrap().run(machine, std::io::sink()).unwrap();
}

/// A game of the tour, whose words each start a scene.
fn after(word: &str, keys: &str) -> Machine {
    let setup = Setup { roms: Some("tests/fixtures/tour".into()), ..Setup::default() };
    let mut machine = Machine::new(&setup).unwrap();
    play(&mut machine, &format!("start search\nkey u\ntype {word}\nkey Enter {keys}"));
    machine
}

fn bytes_of(machine: &Machine) -> Vec<u8> {
    save::encode(&machine.session().snapshot(), machine.session().game.world())
}

#[test]
fn quick_load_returns_to_a_quick_save_in_any_scene_and_the_same_keys_do_the_same() {
    for (word, keys, screen, more) in [
        ("talk", "", None, "Enter Enter Enter"),
        ("chest", "", None, "Enter Enter"),
        ("bank", "d 9 Enter", Some(ScreenName::Shop), "w 4 Enter"),
        ("horde", "e e", Some(ScreenName::Battle), "e e e e e e e"),
        ("horde", "m Down", Some(ScreenName::BattleMove), "Esc e e e"),
    ] {
        let mut machine = after(word, keys);
        assert!(!machine.session().game.is_roaming(), "{word}");
        let look = |it: &Machine| (it.state_json(), it.session().game.state().clone());
        let (saved, screen) = (look(&machine), screen.unwrap_or(machine.screen()));
        play(&mut machine, &format!("key F5\nexpect Saved\nkey {more}"));
        let later = look(&machine);
        play(&mut machine, "key F9 y");
        assert_eq!((look(&machine), machine.screen()), (saved, screen), "{word}");
        play(&mut machine, &format!("key {more}"));
        assert_eq!(look(&machine), later, "{word}");
    }
}

/// The proving ground, with an event where the game starts.
fn staged(statements: &str) -> (Variant, Machine) {
    let variant = Variant::new();
    variant.furnish(&format!("event 1 at . on utter begin\n{statements}\nend"));
    let machine = Machine::new(&Setup { roms: Some(variant.path().into()), ..Setup::default() });
    (variant, machine.unwrap())
}

fn saved_in(statements: &str) -> Vec<u8> {
    let (_variant, mut machine) = staged(statements);
    machine.quick_start();
    let mut game = machine.session().game.clone();
    let map = super::fixture::id_of(&game.world().maps, "test-hall");
    let place = &mut game.state_mut().place;
    (place.map, place.at) = (map, crate::rules::Square::new(10, 10));
    super::views::load(&mut machine, &game);
    play(&mut machine, "key u\ntype begin\nkey Enter");
    bytes_of(&machine)
}

const SCENE: &str = "gold 7\nshow monsters goblin Grib\nsay Mind the step.\ngold 1";

#[test]
fn a_scene_shows_its_words_and_portrait_again_even_if_it_has_been_reworded() {
    let (_variant, mut machine) = staged(&SCENE.replace("gold 1", "note Thank you."));
    machine.load_bytes(Path::new("scene"), &saved_in(SCENE)).unwrap();
    play(&mut machine, "expect Mind the step\nexpect Grib\nkey Enter\nexpect Thank you");
}

#[test]
fn a_scene_that_has_been_rewritten_gives_way_to_the_moment_before_and_says_so() {
    let bytes = saved_in(SCENE);
    let gold = |statements: &str| {
        let (_variant, mut machine) = staged(statements);
        machine.load_bytes(Path::new("scene"), &bytes).unwrap();
        (machine.session().game.party().purse.gold, machine.text().contains("the moment before"))
    };
    let ((resumed, false), (rewound, true)) = (gold(SCENE), gold(&format!("say Wait.\n{SCENE}")))
    else {
        panic!("only the rewritten scene should be given up");
    };
    assert_eq!(resumed, rewound + 7);
}
