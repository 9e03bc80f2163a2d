//! Menus, the mouse, and the things that spare the player drudgery.

use freedom::{Machine, Setup};

use crate::{play, played, state, tour_setup, toured};

fn position(machine: &Machine) -> [i64; 2] {
    ["x", "y"].map(|axis| state(machine)[axis].as_i64().unwrap())
}

#[test]
fn arrows_letters_russian_letters_and_clicks_choose_alike() {
    for script in ["key Right Right Right Enter", "key E", "key у", "click 176 452"] {
        assert_eq!(state(&toured(script))["screen"], "camp", "{script}");
    }
}

#[test]
fn esc_backs_out_and_at_last_offers_to_exit() {
    let mut machine = toured("key e v Enter i Esc Esc Esc Esc;expect Exit to DOS?;key Enter");
    assert_eq!(state(&machine)["screen"], "adventure");
    play(&mut machine, "key Esc y");
    assert!(machine.has_quit());
}

#[test]
fn a_made_character_can_join_a_party() {
    let creation =
        "seed 1;key Enter n e k m;type ZoëЖ;expect not in code page 437;key Enter Enter Enter";
    let machine = played(
        &Setup::default(),
        &format!("{creation};key f End Up Enter Home Enter Enter Enter Enter Enter Enter Esc"),
    );
    assert_eq!(state(&machine)["party"][0]["name"], "Zoë");
    assert_eq!(state(&machine)["gold"], 250 + 5 * 30);
}

#[test]
fn the_map_takes_notes_and_walks_to_a_picked_square() {
    let mut machine =
        toured("key m Up Up Left Up Tab n;type Fountain;key Enter Esc F5 F9 y Tab;expect Fountain");
    play(&mut machine, "key Right Down Down Enter");
    assert_eq!(position(&machine), [10, 10]);
    play(&mut machine, "key Tab Up Up Left;after 2 Space;key Enter");
    assert_eq!(position(&machine), [10, 8]);
}

#[test]
fn heal_and_rest_goes_on_until_everyone_is_well() {
    let mut machine = toured("say ruin;key Enter;say inn;key y");
    let is_hurt = |machine: &Machine| {
        state(machine)["party"]
            .as_array()
            .unwrap()
            .iter()
            .any(|member| member["hp"] != member["max_hp"])
    };
    assert!(is_hurt(&machine));
    play(&mut machine, "key h;expect The party is rested");
    assert!(!is_hurt(&machine));
}

#[test]
fn a_key_interrupts_a_rest_at_a_counted_step() {
    assert_eq!(
        state(&toured("say inn;key y r;after 3 Space;key Enter;expect Stop resting?;key y"))["time"],
        "11:00"
    );
    assert_eq!(state(&toured("say inn;key y r;after 3 Space;key Enter n"))["time"], "16:00");
}

#[test]
fn a_key_takes_back_a_quick_fight_and_a_stalemate_hands_it_back() {
    assert_eq!(state(&toured("say fight;after 1 Space;key q"))["screen"], "battle");
    toured("say phantom;key q;expect No one is getting anywhere");
}

#[test]
fn message_delay_does_not_change_the_game() {
    let fight = "say fight;key q";
    assert_eq!(toured(&format!("key F3 Right Right Esc;{fight}")).hash(), toured(fight).hash());
}

#[test]
fn changing_map_autosaves_and_a_damaged_slot_offers_its_backup() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = tour_setup();
    setup.data_dir = Some(folder.path().into());
    played(&setup, "start search;key e s 1 x m Up e s 1 y x;say cellar");
    assert_eq!(state(&played(&setup, "key Enter c"))["map"], "The Tour Cellar");

    std::fs::write(folder.path().join("slot1.sav"), b"junk").unwrap();
    let recovered = played(&setup, "key Enter l;expect Damaged;key Enter;expect backup;key y");
    assert_eq!(position(&recovered), [10, 10]);
}

#[test]
fn a_save_that_fails_is_not_called_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut setup = tour_setup();
    setup.data_dir = Some(file.path().with_extension("folder"));
    let mut machine = played(&setup, "start search;key e s");
    std::fs::rename(file.path(), file.path().with_extension("folder")).unwrap();
    play(&mut machine, "key 1;expect could not be written");
    std::fs::rename(file.path().with_extension("folder"), file.path()).unwrap();
    assert!(!machine.text().contains("Saved"));
}

#[test]
fn a_save_in_mid_battle_is_of_that_very_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.sav");
    let fighting = toured("key m Up;say fight;key e e");
    fighting.save(&path).unwrap();
    let mut resumed = Machine::new(&tour_setup()).unwrap();
    resumed.load(&path).unwrap();
    assert_eq!(resumed.state_json(), fighting.state_json());
}

#[test]
fn a_purchase_is_readied_in_the_shop() {
    toured(
        "say blacksmith;key y b Down Down r;expect Buy one first;key Enter r Esc v;expect Weapon Flail",
    );
}

#[test]
fn whoever_can_cast_open_does_so() {
    assert_eq!(
        position(&toured("key m Left Up;expect Pick Lock;key c;expect Odo speaks")),
        [9, 10]
    );
}

#[test]
fn a_repeated_message_is_counted_and_enter_does_not_stop_the_party_moving() {
    let machine = toured("key m Down Up Enter Enter c c;expect knows no spells. (x2)");
    assert_eq!(state(&machine)["screen"], "move");
}

#[test]
fn declining_to_discard_goes_back_to_the_unfinished_distribution() {
    let mut machine = toured("key e d d Down 4");
    let unfinished = machine.text();
    play(&mut machine, "key Enter;expect discard 1 for good?;key n");
    assert_eq!(machine.text(), unfinished);
}

#[test]
fn the_load_list_sees_a_quick_save_made_while_it_is_open() {
    let machine = toured("key F5 m Up e l F5 q");
    assert_eq!(state(&machine)["screen"], "adventure");
    assert_eq!(position(&machine), [10, 9]);
}

#[test]
fn the_case_of_an_accented_letter_does_not_make_a_new_name() {
    let create = |name| format!("key n e k m;type {name};key Enter");
    let (first, second) = (create("Zoé"), create("ZOÉ"));
    let machine =
        played(&Setup::default(), &format!("seed 1;key Enter;{first};key Enter Enter;{second}"));
    assert!(machine.text().contains("already has someone called ZOÉ"), "{}", machine.text());
}

#[test]
fn a_screen_with_no_message_window_borrows_one_until_the_next_key() {
    let mut machine =
        played(&Setup::default(), "start search;key Tab F9;expect There is no quick save");
    play(&mut machine, "key Left");
    assert!(!machine.text().contains("quick save"));
}

#[test]
fn a_click_does_what_is_shown_under_it() {
    let turn = |script| state(&played(&Setup::default(), script))["turn"].clone();
    assert_eq!(turn("start depths;key w;click 40 470"), 0, "a hint that was painted over");
    played(&Setup::default(), "start search;key F3 Down;click 332 78;expect ◄ 7 ►");
    let slide = |script| played(&Setup::default(), script).text();
    assert_eq!(slide("key Enter q Enter;click 140 470"), slide("key Enter q"));
}
