//! What a player is told who cannot see the screen.

use super::fixture::keys::play;
use super::fixture::*;
use crate::machine::Machine;
use crate::script::Narrator;

#[track_caller]
fn assert_said(machine: &Machine, phrases: &[&str]) {
    let narration = machine.narration().join("\n");
    assert!(phrases.iter().all(|phrase| narration.contains(phrase)), "{narration}");
}

#[test]
fn the_wilderness_gives_the_position_the_ways_and_what_is_near() {
    let variant = Variant::new();
    variant.write(
        "maps/test-wilds.txt",
        &(variant.read("maps/test-wilds.txt") + "prop 12,10 tiles town"),
    );
    let mut machine = variant.playing(|game| game.on("test-wilds").at(10, 13));
    play(&mut machine, "key m Up");
    assert_said(&machine, &["At 10,12, on ", "North: ", "Near: Town, 2 north and 2 east."]);
    play(&mut machine, "key b;expect Town: 2 north and 2 east");
}

#[test]
fn the_map_tells_of_the_pointer_and_not_of_its_legend() {
    let mut machine = Variant::new().playing(|game| game);
    play(&mut machine, "key m Up Tab Down Right;expect Explored");
    assert_said(&machine, &["Pointing at 11,10: 1 south and 1 east."]);
    assert!(!machine.narration().concat().contains("Explored"));
}

#[test]
fn a_battle_tells_who_is_where_what_is_coming_and_the_way_out_of_it() {
    let variant = super::arenas::variant(
        "party north 10,10 3,3 4,3 5,3 6,3 7,3\nground wall 9,10\nfoe test-dummy 10,9\nfoe test-frail 14,12\n\
         goal strike test-frail say Break it\nevery 1\nwarn test-rockfall at 10,10-11,10\nend",
    );
    let mut machine = variant.playing(|game| game);
    play(&mut machine, "key u;type begin;key Enter");
    while machine.session().game.battle().unwrap().active() != HERO {
        play(&mut machine, "key e");
    }
    let battle = machine.session().game.battle().unwrap();
    let dummy = &battle.roster.fighters[6].creature.name;
    assert_said(
        &machine,
        &[
            "Fighter at 10,10",
            &format!("North: foe, {dummy}. East: open, Rockfall."),
            "West: wall.",
            "Danger here! Rockfall is about to strike 2 squares, from 10,10 to 11,10. To be safe, go 1 south.",
            "Goal: Break it.",
            &format!("Foes: {dummy}, 1 north, "),
            "Friends: ",
        ],
    );
    play(&mut machine, "key b;expect To flee, go");
}

#[test]
fn a_message_is_spoken_each_time_and_closing_a_page_rereads_nothing() {
    let (mut machine, mut narrator) =
        (Variant::new().playing(|game| game.at(0, 3)), Narrator::default());
    let mut heard = |keys: &str| {
        play(&mut machine, keys);
        narrator.changes(&machine)
    };
    heard("key m");
    assert!(heard("key Up").contains("A wall blocks the way."));
    assert!(heard("key Up").contains("A wall blocks the way."));
    assert!(heard("key F2").contains("A wall blocks the way."));
    assert_eq!(heard("key Esc"), "");
}
