//! Which slots each game writes, as a player meets it: autosaves, and permanent death.

use std::fs;

use tempfile::TempDir;

use super::descended;
use super::sittings::{EXIT, TAKE_STAIRS, mortal, play, playing, saves, switch_on};
use crate::game::{NewGame, Phase};
use crate::rules::{Condition, Ruleset};
use crate::save::Series;
use crate::screens::ScreenName;

#[test]
fn each_game_has_its_own_autosave_and_either_can_be_continued() {
    let folder = TempDir::new().unwrap();
    for ruleset in [Ruleset::Search, Ruleset::Depths] {
        let (mut first, mut second) = (switch_on(&folder), switch_on(&folder));
        first.start(ruleset).unwrap();
        first.autosave().unwrap();
        play(&mut second, "key Space c");
        assert_eq!(second.hash(), first.hash());
    }
    assert_eq!(saves(&folder), ["auto.sav", "deep.sav"]);
}

#[test]
fn the_list_and_the_quick_save_lead_to_the_other_game() {
    let folder = TempDir::new().unwrap();
    let mut machine = playing(&folder, &descended(2, NewGame::seeded(1)));
    let hash = machine.hash();
    play(&mut machine, "key F5\nstart search\nkey e l Up Up");
    assert!(machine.text().contains("Quick Depths: floor 2"), "{}", machine.text());
    assert!(machine.text().contains("Valkyrie  1"), "{}", machine.text());
    play(&mut machine, "key F9");
    assert!(machine.text().contains("of the other game"));
    play(&mut machine, "key y");
    assert_eq!(machine.hash(), hash);
}

#[test]
fn permanent_death_refuses_to_save_or_load_and_says_why() {
    let folder = TempDir::new().unwrap();
    play(&mut switch_on(&folder), "start search\nkey F5");
    for keys in ["key F5", "key F9", "key e s", "key e l"] {
        let mut machine = playing(&folder, &mortal(1));
        play(&mut machine, keys);
        assert!(machine.text().contains("Death is permanent"), "{keys}: {}", machine.text());
        assert!(matches!(machine.screen(), ScreenName::Adventure | ScreenName::Camp));
    }
    assert_eq!(saves(&folder), ["quick.sav"]);
}

#[test]
fn permanent_death_keeps_one_save_through_floors_and_sittings() {
    let folder = TempDir::new().unwrap();
    let mut first = playing(&folder, &mortal(1));
    play(&mut first, TAKE_STAIRS);
    assert_eq!((first.session().game.map().depth, saves(&folder)), (1, vec!["life1.sav".into()]));
    play(&mut first, "key m Left Esc");
    play(&mut first, EXIT);
    assert!(first.has_quit());

    let mut second = switch_on(&folder);
    play(&mut second, "key Space c");
    assert_eq!(second.hash(), first.hash());
    play(&mut second, EXIT);
    assert_eq!(saves(&folder), ["life1.bak", "life1.sav"]);
}

#[test]
fn the_end_removes_that_games_save_and_no_other() {
    let folder = TempDir::new().unwrap();
    play(&mut switch_on(&folder), "start depths\nkey F5");
    play(&mut playing(&folder, &mortal(1)), EXIT);
    let mut doomed = mortal(2);
    doomed
        .state
        .party
        .members
        .iter_mut()
        .for_each(|member| member.conditions.set_turns(Condition::Petrifying, 1));
    (0..2).for_each(|_| play(&mut playing(&folder, &doomed), EXIT));
    assert_eq!(saves(&folder), ["life1.sav", "life2.bak", "life2.sav", "quick.sav"]);

    let mut machine = switch_on(&folder);
    machine.load_slot("life2".parse().unwrap()).unwrap();
    play(&mut machine, "key l");
    assert_eq!(machine.outcome(), "lost");
    machine.autosave().unwrap();
    assert_eq!(saves(&folder), ["life1.sav", "quick.sav"]);
}

#[test]
fn a_tenth_life_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    for slot in Series::Life.slots().take(9) {
        fs::write(folder.path().join(slot.file_name()), "damaged").unwrap();
    }
    play(&mut playing(&folder, &mortal(1)), EXIT);
    assert!(saves(&folder).len() == 10 && folder.path().join("life10.sav").exists());
}

#[test]
fn a_life_is_open_in_one_copy_at_a_time() {
    let folder = TempDir::new().unwrap();
    let mut first = playing(&folder, &mortal(1));
    play(&mut first, TAKE_STAIRS);
    let mut second = switch_on(&folder);
    let refusal = "open in another copy";
    assert!(second.load_slot("life1".parse().unwrap()).unwrap_err().cause().contains(refusal));
    assert!(second.load(folder.path().join("life1.sav")).unwrap_err().cause().contains(refusal));
    play(&mut second, "key Space c\nexpect another copy\nkey l l\nexpect another copy");
    play(&mut second, "key e y\nexpect is being played");
    assert_eq!((second.hash(), saves(&folder).len()), (None, 1));

    // The second's list is now out of date.
    play(&mut first, &format!("key m Left Esc\n{EXIT}"));
    play(&mut second, "key l");
    assert_eq!(second.hash(), first.hash());
}

#[test]
fn a_life_goes_back_only_from_a_damaged_save() {
    let folder = TempDir::new().unwrap();
    play(&mut playing(&folder, &mortal(1)), &format!("{TAKE_STAIRS}\n{EXIT}"));
    let mut machine = switch_on(&folder);
    play(&mut machine, "key Space l End b r");
    assert!(!machine.text().contains("Backup") && machine.screen() == ScreenName::Load);

    fs::write(folder.path().join("life1.sav"), "damaged").unwrap();
    play(&mut machine, &format!("key Esc l l y\n{EXIT}"));
    assert_eq!(saves(&folder), ["life1.bak", "life1.sav"]);
    assert!(switch_on(&folder).load_slot("life1".parse().unwrap()).is_ok());
}

#[test]
fn only_a_forgiving_game_can_be_rewound() {
    for (game, is_offered) in [(descended(2, NewGame::seeded(1)), true), (mortal(1), false)] {
        let (folder, mut scene) = (TempDir::new().unwrap(), game.clone());
        (scene.state.phase, scene.before) = (Phase::Landing(3), Some(game.state));
        playing(&folder, &scene).autosave().unwrap();
        for keys in ["key Space", "key Space l End"] {
            let mut machine = switch_on(&folder);
            play(&mut machine, keys);
            assert_eq!(machine.text().contains("Rewind"), is_offered, "{}", machine.text());
            play(&mut machine, "key r");
            assert_eq!(machine.screen() == ScreenName::Adventure, is_offered);
        }
    }
}
