//! The screens before a descent and after it, and the files that it leaves.

use std::fs;

use crate::game::Death;
use crate::machine::{Machine, Setup};
use crate::rules::{Alignment, Race, Sex};
use crate::save::Scores;
use crate::screens::ScreenName;
use crate::{Key, Script};

/// From the main menu of the fixture, to the first slide of an ending.
const WIN: &str = "key t q Esc l e w";
const LOSE: &str = "key t q Esc l e l q q q q q q";

/// Runs directives that are separated by `;`.
#[track_caller]
fn play(machine: &mut Machine, script: &str) -> ScreenName {
    let script = Script::parse("test", &script.replace(';', "\n")).unwrap();
    script.run(machine, std::io::sink()).unwrap();
    assert_eq!(machine.stray_text(), None, "{}", machine.text());
    machine.screen()
}

#[track_caller]
fn assert_shows(machine: &Machine, words: &str) {
    let text = machine.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(words), "{words:?} is not on this screen:\n{}", machine.text());
}

fn main_menu(setup: Setup) -> Machine {
    let mut machine = Machine::new(&setup).unwrap();
    machine.press(Key::Enter);
    machine
}

fn shaft() -> Setup {
    Setup { roms: Some("tests/fixtures/shaft".into()), ..Setup::default() }
}

fn file(machine: &mut Machine, name: &str) -> String {
    String::from_utf8(machine.store().read(name).unwrap().expect(name)).unwrap()
}

#[test]
fn the_seed_and_the_kind_of_death_reach_the_game() {
    let mut machine = main_menu(Setup { seed: 98_123_456_789, ..Setup::default() });
    assert_eq!(play(&mut machine, "key t"), ScreenName::Depths);
    assert_shows(&machine, "Seed 123456789");
    play(&mut machine, "key s Enter s 7 Esc s x");
    assert_shows(&machine, "A seed is written in digits.");
    assert_shows(&machine, "Seed 123456789");
    play(&mut machine, "type 9876543210");
    assert_shows(&machine, "room for only 9");
    assert_eq!(play(&mut machine, "key Enter d m Esc q"), ScreenName::Opening);
    assert_shows(&machine, "Downgate was built");
    assert_eq!(play(&mut machine, "key Esc"), ScreenName::Adventure);
    let delve = &machine.session().game.state().delve;
    assert_eq!((delve.seed, delve.death), (987_654_321, Death::Permanent));
}

#[test]
fn a_party_is_made_of_what_was_chosen() {
    let mut machine = main_menu(Setup::default());
    // A Priest is asked everything, and an Elf for neither race nor side.
    play(
        &mut machine,
        "key t m m Down Down Down Down Down Down Enter f d c k; type Ishbel; key Enter Enter",
    );
    play(&mut machine, "key m Down Down Down Enter m r k Enter");
    assert_shows(&machine, "Type a name first.");
    play(&mut machine, "type ISHBEL; key Enter");
    assert_shows(&machine, "The party already has someone called ISHBEL.");
    play(&mut machine, "type 2; key Enter Enter b");
    assert_shows(&machine, "A party is six, and you have 2.");
    assert_eq!(play(&mut machine, "key Esc m f Enter Esc"), ScreenName::Adventure);

    let (rules, party) = (machine.session().rules(), &machine.session().game.party().members);
    let made = party.each_ref().map(|member| {
        let (calling, sex) = (member.calling(rules).unwrap(), member.career.as_ref().unwrap().sex);
        (&*member.name, &*calling.name, sex, member.race().unwrap(), member.side(rules).unwrap())
    });
    assert_eq!(made[0], ("Ishbel", "Priest", Sex::Female, Race::Dwarf, Alignment::Chaotic));
    assert_eq!(made[1], ("ISHBEL2", "Elf", Sex::Male, Race::Elf, Alignment::Chaotic));
    assert_eq!(made[5].0, "Osmund");
    assert!(party.iter().all(|member| !member.pack.items().is_empty()));
}

#[test]
fn a_place_keeps_its_member_until_another_is_finished() {
    let mut machine = main_menu(Setup::default());
    play(&mut machine, "key t m f 2 m Enter m h");
    let first_roll = machine.text();
    play(&mut machine, "key r");
    assert_ne!(machine.text(), first_roll);
    assert_eq!(play(&mut machine, "key Esc Esc Esc Esc"), ScreenName::MakeParty);
    assert_shows(&machine, "Tadamori");
    play(&mut machine, "key m Enter m h k; type Bo; key Enter Enter");
    assert_shows(&machine, "Lawful Human Archeologist");
    play(&mut machine, "key 1 m Enter m h k; type Tadamori; key Enter Enter 2 r");
    assert_shows(&machine, "The party already has someone called Tadamori.");
}

#[test]
fn every_calling_is_described_in_full() {
    let mut machine = main_menu(Setup::default());
    play(&mut machine, "key t m m");
    for (_, calling) in super::fixture::rules().callings.iter() {
        assert_shows(&machine, &format!("Fights as {}", calling.class));
        // Each kit ends with a full stop, unless it has been cut short.
        let text = machine.text();
        let last = text.lines().rfind(|line| line.starts_with(&" ".repeat(24))).unwrap();
        assert!(last.ends_with('.'), "{text}");
        play(&mut machine, "key Enter Esc Down");
    }
}

#[test]
fn a_finished_game_leaves_a_stone_a_record_and_a_score() {
    let mut machine = main_menu(shaft());
    assert_eq!(play(&mut machine, LOSE), ScreenName::Ending);
    let epitaph = machine.session().game.epitaph().unwrap();
    let lost = file(&mut machine, "tomb0001.txt");
    assert!(
        lost.contains("the party of Ragnhild fell") && lost.contains(&epitaph.party[5].what),
        "{lost}"
    );
    assert_eq!(play(&mut machine, "key Enter"), ScreenName::Tombstone);
    assert_shows(&machine, &format!("{} points", epitaph.score));
    assert_eq!(play(&mut machine, "key Enter Enter"), ScreenName::MainMenu);

    play(&mut machine, &format!("{WIN}; key Esc"));
    assert_shows(&machine, "number 1 in the Hall of Fame");
    assert!(file(&mut machine, "tomb0002.txt").contains("offered the Amulet"));
    assert_eq!(file(&mut machine, "tomb0001.txt"), lost);
    assert_eq!(play(&mut machine, "key Enter Enter t h"), ScreenName::HallOfFame);
    assert_shows(&machine, &format!("2 {} Ragnhild Fell", epitaph.score));
}

#[test]
fn the_searchs_screens_have_its_rules_after_a_descent() {
    let (mut fresh, mut used) = (main_menu(shaft()), main_menu(shaft()));
    play(&mut used, &format!("{WIN}; key Esc Esc Esc"));
    for script in
        ["key d Down", "key Esc n e k m; type Zoë; key Enter Enter", "key F4 Down Down Enter End"]
    {
        play(&mut fresh, script);
        play(&mut used, script);
        assert!(fresh.frame() == used.frame(), "{}", used.text());
    }
}

#[test]
fn the_score_table_is_read_however_it_was_saved_and_stays_bounded() {
    let mut machine = main_menu(shaft());
    let lines = (0..Scores::LIMIT + 20)
        .map(|at| format!("{}\tDEFEAT 3 40 Permanent 5 Old  Zoë # a note\r\n\r\n", 50_000 + at));
    let table = format!("\u{feff}# Mine\r\n{}\x1a", lines.collect::<String>());
    machine.store().write(Scores::FILE_NAME, table.as_bytes()).unwrap();
    play(&mut machine, &format!("{LOSE}; key Esc"));
    assert_shows(&machine, "full of better scores");
    play(&mut machine, &format!("key Esc Esc; {WIN}; key Esc Enter"));
    assert_shows(&machine, "2 50119 Old Zoë Fell 3 40 Permanent 5");
    let table = file(&mut machine, Scores::FILE_NAME);
    assert_eq!(table.lines().filter(|line| !line.starts_with('#')).count(), Scores::LIMIT);
}

#[test]
fn a_name_that_looks_like_a_comment_keeps_its_line() {
    let mut machine = main_menu(shaft());
    play(&mut machine, "key t m m Enter m h k");
    "#1 Fan".chars().for_each(|letter| machine.press(Key::Char(letter)));
    play(&mut machine, "key Enter Enter f b Esc l e w Esc Enter");
    assert_shows(&machine, "_1 Fan Won");
}

#[test]
fn a_damaged_score_table_is_reported_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, damaged) =
        (folder.path().join("scores.txt"), "9 defeat 1 1 forgiving 1 A\n7 draw\n");
    fs::write(&path, damaged).unwrap();
    let mut machine = main_menu(Setup { data_dir: Some(folder.path().into()), ..shaft() });
    play(&mut machine, &format!("{WIN}; key Esc"));
    assert_shows(&machine, "The score could not be added.");
    assert_eq!(play(&mut machine, "key Enter"), ScreenName::HallOfFame);
    assert_shows(&machine, "scores.txt:2: expected one of victory, defeat");
    assert_eq!(fs::read_to_string(path).unwrap(), damaged);
    assert!(folder.path().join("tomb0001.txt").exists());
}
