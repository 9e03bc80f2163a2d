//! What the screens show of a floor and of a fight on it, and what they keep back.

use std::path::Path;

use super::depths::fixture::{Furnish, MIDDLE, equipped, game, hero, item};
use super::fixture::{Rig, id_of};
use crate::game::{Game, Temper, TrapState};
use crate::machine::{Gesture, Machine, Setup};
use crate::rules::{Condition, Creature, Direction, Form, Square};
use crate::save::{self, SavedGame};
use crate::screens::{Input, Pace, ScreenName};
use crate::{Key, Script};

fn ahead(steps: i16) -> Square {
    MIDDLE.moved(0, -steps)
}

fn room(hero: Creature) -> Game {
    game(1, 12, hero)
}

pub(super) fn load(machine: &mut Machine, game: &Game) {
    let saved = SavedGame::of(game.state().clone(), 0);
    machine.load_bytes(Path::new("scene"), &save::encode(&saved, game.world())).unwrap();
}

pub(super) fn showing(game: &Game) -> Machine {
    let mut machine = Machine::new(&Setup::default()).unwrap();
    load(&mut machine, game);
    machine
}

fn narration(game: &Game) -> String {
    showing(game).narration().join("\n")
}

/// Plays a script, and reads on through whatever is told.
pub(super) fn play(machine: &mut Machine, script: &str) {
    Script::parse("script", script).unwrap().run(machine, std::io::sink()).unwrap();
    while machine.screen() == ScreenName::More {
        machine.press(Key::Enter);
    }
}

fn hall() -> Machine {
    let setup = Setup { roms: Some("tests/fixtures/shaft".into()), ..Setup::default() };
    let mut machine = Machine::new(&setup).unwrap();
    play(&mut machine, "start depths");
    machine
}

/// One of the sights that Look offers in the hall.
fn sight(key: char) -> Machine {
    let mut machine = hall();
    play(&mut machine, &format!("key l {key}"));
    machine
}

fn pass_turns_until(machine: &mut Machine, offered: &str) {
    for _ in 0..12 {
        if machine.text().contains(offered) {
            return;
        }
        play(machine, "key e");
    }
    panic!("no turn offers {offered}:\n{}", machine.text());
}

/// Ends turns, a beat at a time, until the beat in which something is said.
fn watch_until(machine: &mut Machine, said: &str) {
    for _ in 0..2000 {
        match machine.pace() {
            _ if machine.text().contains(said) => return,
            Pace::Idle => machine.deliver(Gesture::Key(Key::Char('e'))),
            Pace::Showing(_) | Pace::Stepping(_) => machine.advance(),
        }
    }
    panic!("nothing says {said}:\n{}", machine.text());
}

fn check(machine: &mut Machine, name: &str) {
    assert_eq!(machine.stray_text(), None);
    machine.frame().check_snapshot(format!("tests/snapshots/{name}.png")).unwrap();
}

#[test]
fn a_furnished_room_looks_right_and_is_put_into_words() {
    let mut machine = showing(
        &room(hero("tourist", 1))
            .with_band(ahead(2), "cobra-priest", Temper::Asleep)
            .with_fixture(MIDDLE, "stairs-down")
            .with_fixture(ahead(3).moved(1, 0), "fountain")
            .with_fixture(ahead(1).moved(-1, 0), "water")
            .with_lying(ahead(2).moved(-1, 0), item("mace"))
            .with_chart(|chart| chart.mapped.extend(MIDDLE.surroundings(3)))
            .with_chart(|chart| chart.heaps.values_mut().for_each(|heap| heap.is_known = true)),
    );
    let narration = machine.narration().join("\n");
    assert!(narration.contains("In sight, 2 ahead: Deadly! Cobra Priest, asleep."), "{narration}");
    assert!(narration.contains("Here: Stairs Down"), "{narration}");
    check(&mut machine, "furnished-room");
    play(&mut machine, "key Tab Up Up");
    assert!(machine.text().contains("Cobra Priest, asleep"));
}

#[test]
fn a_trap_shows_only_once_it_is_found() {
    let bare = room(hero("tourist", 1));
    let hidden = bare.clone().with_fixture(ahead(1), "pit");
    assert!(showing(&hidden).frame() == showing(&bare).frame());
    assert_eq!(narration(&hidden), narration(&bare));
    let found = hidden.with_chart(|chart| _ = chart.traps.insert(ahead(1), TrapState::Spotted));
    assert!(narration(&found).contains("Pit at 1"));
}

#[test]
fn hallucination_shows_other_monsters_and_blindness_none() {
    let met = room(hero("tourist", 1)).with_band(ahead(2), "cobra-priest", Temper::Awake);
    let under = |condition: Condition| {
        let afflict = |member: &mut Creature| member.conditions.set_turns(condition, 9);
        narration(&met.clone().with(|state| state.party.members.iter_mut().for_each(afflict)))
    };
    let (fancied, unseen) = (under(Condition::Hallucinating), under(Condition::Blind));
    assert!(fancied.contains("In sight, 2 ahead") && !fancied.contains("Cobra"), "{fancied}");
    assert!(unseen.contains("No one can see") && !unseen.contains("ahead"), "{unseen}");
}

#[test]
fn a_warning_does_not_say_what_is_there() {
    let wary = equipped(hero("tourist", 1), &["ring-warning"]);
    let told = narration(&room(wary).with_band(ahead(5), "cobra-priest", Temper::Awake));
    assert!(told.contains("5 ahead: Something dangerous") && !told.contains("Cobra"), "{told}");
}

#[test]
fn a_controlled_teleport_ends_where_it_is_pointed() {
    let place = |machine: &Machine| machine.session().game.state().place.at;
    let mut machine = sight('t');
    let from = place(&machine);
    let key = if from.x < 10 { "Right" } else { "Left" };
    play(&mut machine, &format!("key{} Enter", format!(" {key}").repeat(7)));
    assert_eq!((machine.screen(), place(&machine)), (ScreenName::Landing, from));
    assert!(machine.text().contains("That is too far."));

    let mut machine = sight('t');
    let game = &machine.session().game;
    let is_clear = |square| !game.site().is_rock(square) && game.site().fixture(square).is_none();
    let keys = ["Up", "Right", "Down", "Left"];
    let (way, key) =
        Direction::ALL.into_iter().zip(keys).find(|&(way, _)| is_clear(from.step(way))).unwrap();
    play(&mut machine, &format!("key {key} Enter"));
    assert_eq!(place(&machine), from.step(way));

    let mut machine = sight('t');
    play(&mut machine, "key Right Esc");
    assert_eq!((machine.screen(), place(&machine)), (ScreenName::Adventure, from));
}

#[test]
fn a_knight_jumps_to_a_marked_square() {
    let mut machine = sight('a');
    assert!(!machine.text().contains("Jump"));
    pass_turns_until(&mut machine, "Jump");
    let battle = machine.session().game.battle().unwrap();
    let (knight, from) = (battle.active(), battle.actor().at);
    play(&mut machine, "key j n");
    check(&mut machine, "aim-jump");
    machine.deliver(Gesture::Key(Key::Char('s')));
    let to = machine.session().game.battle().unwrap()[knight].at;
    assert_eq!((from.range_to(to), from.steps_to(to)), (2, 3));
    watch_until(&mut machine, "Aldous jumps.");
}

#[test]
fn a_ghost_takes_turns_but_cannot_pray() {
    let mut machine = sight('i');
    pass_turns_until(&mut machine, "Experience to spend");
    assert!(!machine.text().contains("Pray"));
    check(&mut machine, "battle-ghost");
}

#[test]
fn beams_and_balls_spread_over_the_ground() {
    for (said, beats, name) in [("looses a beam", 7, "beam"), ("lobs a ball", 8, "ball")] {
        let mut machine = sight('w');
        watch_until(&mut machine, said);
        (0..beats).for_each(|_| machine.advance());
        check(&mut machine, &format!("battle-{name}"));
    }
}

#[test]
fn a_pet_that_is_summoned_arrives_and_is_not_listed_with_the_party() {
    let mut machine = hall();
    let game = machine.session().game.clone();
    let monster = id_of(&game.rules().monsters, "test-adept");
    let shaped = game.with(|state| {
        for member in &mut state.party.members {
            member.form = Some(Form { monster, turns: 999, own_health: member.health });
        }
    });
    load(&mut machine, &shaped);
    play(&mut machine, "key l i");
    machine.deliver(Gesture::Key(Key::Char('q')));
    watch_until(&mut machine, "Hush comes to your side.");
    play(&mut machine, "key Space");
    assert!(!machine.text().contains("7 Hush"));
    check(&mut machine, "battle-pet");
}

#[test]
fn a_click_on_the_fighter_whose_turn_it_is_costs_nothing() {
    let mut machine = sight('a');
    play(&mut machine, "key m");
    let points =
        |machine: &Machine| machine.session().game.battle().map(|it| it[it.active()].points);
    let before = points(&machine);
    let own = Input::Square(machine.session().game.battle().unwrap().actor().at);
    machine.deliver(Gesture::Click(machine.hotspot_of(own).unwrap().corner()));
    assert_eq!((machine.screen(), points(&machine)), (ScreenName::Battle, before));
}

#[test]
fn only_a_caster_who_has_a_book_is_told_to_study() {
    let is_told =
        |books| showing(&room(equipped(hero("wizard", 9), books))).text().contains("Study");
    assert_eq!([&[][..], &["mage-book-1"]].map(is_told), [false, true]);
}
