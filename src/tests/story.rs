//! Each trigger, statement and condition of the story language.

use super::fixture::*;
use crate::game::{Attempt, Border, Edge, Ending, Event, Game, Noise, Phase, Refusal};
use crate::rules::{Attribute, Direction, Skill, Square, Status};

fn hall_with(events: &str) -> Game {
    game_in(&Variant::new().furnish(events).load(), 0)
}

/// A hall with an event of these statements, which [`begin`] starts.
fn staged(statements: &str) -> Game {
    hall_with(&format!("event 1 at . on utter begin\n{statements}\nend"))
}

/// The thief is the actor.
fn begin(mut game: Game) -> Game {
    game.utter(thief(), "begin").unwrap();
    game
}

fn run(statements: &str) -> Game {
    begin(staged(statements))
}

/// What the party has gained, by which these tests see which lines ran.
fn takings(game: &Game) -> u32 {
    game.party().purse.gold - PURSE
}

fn is_done(game: &Game) -> bool {
    game.chart().done.contains(&1)
}

#[test]
fn enter_needs_the_square_and_the_facing_and_once_runs_once() {
    let hall = hall_with("event 1 at 10,9 facing north once on enter\ngold 1\nend");
    let mut sidelong = hall.clone().at(9, 9);
    sidelong.face(Direction::East).and_then(|()| sidelong.step()).unwrap();
    assert_eq!(takings(&sidelong), 0);
    let twice = (0..2).fold(hall, |game, _| {
        let mut game = game.at(10, 10);
        game.step().unwrap();
        game
    });
    assert_eq!(takings(&twice), 1);
}

#[test]
fn search_runs_on_looking_or_on_entering_with_search_on_even_after_a_greeting() {
    let hall = hall_with(
        "event 1 at 10,9 on enter\nnote Dust.\nend
         event 2 at 10,9 on search\ngold 1\nend",
    );
    let (mut walker, mut searcher) = (hall.clone(), hall);
    walker.step().unwrap();
    assert_eq!(takings(&walker), 0);
    walker.look().unwrap();
    searcher.toggle_search().and_then(|()| searcher.step()).unwrap();
    assert_eq!((takings(&walker), takings(&searcher)), (1, 1));
}

#[test]
fn push_use_and_utter_run_the_first_event_that_fits() {
    let hall = hall_with(
        "event 1 at . on push\nwhen has knife\ngold 1\nend
         event 2 at . on push\ngold 1000\nend
         event 3 at . on use knife\ngold 10\nend
         event 4 at . on utter Open sesame\ngold 100\nend",
    );
    let mut game = hall.before(Edge::Sealed).carrying(thief(), &["knife", "torch"]);
    game.step().unwrap();
    assert_eq!([0, 1].map(|slot| game.present_item(thief(), slot)), [Ok(true), Ok(false)]);
    game.utter(thief(), "open barley")
        .and_then(|()| game.utter(thief(), " OPEN,  sesame!"))
        .unwrap();
    assert_eq!(takings(&game), 111);
}

#[test]
fn say_waits_for_a_key_and_note_does_not() {
    let mut game = run("note One.\nsay Two.\nnote Three.");
    assert!(matches!(game.phase(), Phase::Pause) && game.news().ends_with("One. Two."));
    game.read_on().unwrap();
    assert!(game.is_roaming() && game.news() == "Three.");
}

#[test]
fn meet_show_and_hide_change_the_portrait() {
    let mut game =
        run("meet test-guide\nsay A.\nshow monsters rat A rat\nsay B.\nhide\nsay C.\nstop");
    let captions = [(); 3].map(|()| {
        let caption = game.portrait().and_then(|portrait| portrait.caption.clone());
        game.read_on().unwrap();
        caption
    });
    assert_eq!(captions, [Some("The Guide".into()), Some("A rat".into()), None]);
}

#[test]
fn choose_offers_the_options_whose_conditions_hold_and_again_returns_to_them() {
    let mut game = run("say Well?
        choose
        option Pull
          when not flag test-lever
          set test-lever
          again
        option Leave
          gold 1
        end");
    assert!(matches!(game.phase(), Phase::Choice(options) if options == &["Pull", "Leave"]));
    game.choose(0).unwrap();
    assert!(matches!(game.phase(), Phase::Choice(options) if options == &["Leave"]));
    assert_eq!(game.choose(1), Err(Refusal::NotNow));
    game.choose(0).unwrap();
    assert!(takings(&game) == 1 && is_done(&game));
}

#[test]
fn ask_takes_any_phrase_of_an_answer() {
    let asked = run("ask riddle
        answer a turnip | swede
          gold 1
        answer leek
          gold 2
        otherwise
          gold 3
        end");
    let answered = ["A Turnip.", "swede", "leek", ""].map(|words| {
        let mut game = asked.clone();
        game.answer(words).unwrap();
        takings(&game)
    });
    assert_eq!(answered, [1, 1, 2, 3]);
}

#[test]
fn who_picks_the_actor_for_raise_teach_and_apply() {
    let mut game = run("who\nraise luck\nteach pick-lock 7\napply freeze");
    let mut declined = game.clone();
    game.volunteer(mage()).unwrap();
    let actor = game.member(mage());
    assert_eq!(
        (actor.attribute(rules(), Attribute::Luck), actor.skill(rules(), Skill::PickLock)),
        (12, 7)
    );
    assert_eq!((actor.status(), game.party().able().count()), (Status::Paralyzed, 5));
    declined.walk_away().unwrap();
    assert!(is_done(&game) && !is_done(&declined));
}

#[test]
fn if_takes_the_first_branch_that_holds() {
    let hall = staged("if has knife\ngold 1\nelif has torch\ngold 2\nelse\ngold 3\nend\ngold 10");
    let kits: [&[&str]; 3] = [&["torch", "knife"], &["torch"], &[]];
    assert_eq!(kits.map(|kit| takings(&begin(hall.clone().carrying(mage(), kit)))), [11, 12, 13]);
}

#[test]
fn each_condition_reads_the_party() {
    let conditions = [
        ("flag test-lever", false),
        ("not flag test-lever", true),
        ("clue test-word", false),
        ("done 1", false),
        ("gold 5000", true),
        ("gold 5001", false),
        ("level 1", true),
        ("level 2", false),
        ("day 1", true),
        ("day 2", false),
        ("night", false),
        ("class thief and race human", true),
        ("class thief and race elf", false),
    ];
    let tests = conditions.map(|(test, _)| format!("if {test}\nnote [{test}]\nend"));
    let news = run(&tests.join("\n")).news();
    for (test, holds) in conditions {
        assert_eq!(news.contains(&format!("[{test}]")), holds, "{test}");
    }
}

#[test]
fn chance_skill_and_roll_are_gambles() {
    let hall = staged(
        "if chance 30\nnote Chance.\nend
         if skill pick-lock\nnote Skill.\nend
         if roll wisdom 20\nnote Roll.\nend",
    );
    let hall = hall.with_member(thief(), |thief| thief.skills[Skill::PickLock] = 70);
    for (note, percent) in [("Chance.", 30), ("Skill.", 70), ("Roll.", 20)] {
        assert_chance(percent, |seed| begin(hall.clone().seeded(seed)).news().contains(note));
    }
}

#[test]
fn set_clear_and_clue_are_remembered() {
    let game = run("set test-lever
        if flag test-lever
          clue test-word
          clue test-word
        end
        clear test-lever");
    assert_eq!((game.state().journal.flags.len(), game.state().journal.clues.len()), (0, 1));
}

#[test]
fn give_take_gold_pay_and_xp_change_what_the_party_has() {
    let game = run("give mace+2\ngive knife\ntake knife\npay 9999\ngold 30\npay 10\nxp 50");
    assert_eq!(game.member(fighter()).pack.items(), [item("mace+2")]);
    assert_eq!(game.party().purse.gold, 20);
    assert!(game.party().members.iter().all(|member| member.experience == 350));
}

#[test]
fn fight_goes_on_after_a_victory() {
    let mut game = run("fight 2 test-frail 1 test-brawler\nset test-lever");
    assert_eq!(game.battle().unwrap().roster.fighters.len(), 6 + 3);
    while game.leave_battle().is_err() {
        game.play_turn().unwrap();
    }
    assert!(game.state().journal.flags.is_empty());
    game.read_on().unwrap();
    assert!(game.state().journal.flags.len() == 1 && is_done(&game));
}

#[test]
fn chest_goes_on_only_if_it_is_opened() {
    let mut opened = run("chest 5\ngold 10");
    let mut left = opened.clone();
    opened.try_lock(thief(), Attempt::Force).and_then(|()| left.walk_away()).unwrap();
    assert_eq!((takings(&opened), takings(&left), is_done(&left)), (15, 0, false));
}

#[test]
fn shop_waits_for_the_party_to_leave_and_back_steps_out() {
    let mut game = hall_with(
        "shop till bank The Till\ngreeting Next!\nend
         event 1 at 10,9 on enter\nshop till\nback\nend",
    );
    game.step().unwrap();
    assert!(game.counter().is_ok_and(|it| it.shop.name == "The Till") && game.news() == "Next!");
    game.leave_shop().unwrap();
    let place = game.state().place;
    assert_eq!((place.at, place.facing), (Square::new(10, 10), Direction::South));
}

#[test]
fn move_face_and_go_carry_the_party() {
    let mut game = run("move 3,4 west\nsay A.\nface east\nsay B.\ngo test-town gate\nsay C.\nstop");
    let places = [(); 3].map(|()| {
        let place = game.state().place;
        let shown = format!("{} {} {}", game.map().name, place.at, place.facing);
        game.read_on().unwrap();
        shown
    });
    assert_eq!(places, ["Test Hall 3,4 West", "Test Hall 3,4 East", "Test Town 1,2 South"]);
}

#[test]
fn face_anywhere_is_even() {
    let hall = staged("face anywhere");
    assert_chance(25, |seed| {
        begin(hall.clone().seeded(seed)).state().place.facing == Direction::West
    });
}

#[test]
fn make_wait_and_sound_change_the_scene() {
    let mut game = run("make 3,4 east locked\nwait 90\nsound bell");
    assert_eq!(game.site().edge(Border::of(Square::new(4, 4), Direction::West)), Edge::Locked);
    assert_eq!(game.state().clock.now.to_string(), "09:30");
    assert!(game.take_events().contains(&Event::Heard(Noise::Bell)));
}

#[test]
fn stop_leaves_the_event_undone_and_win_ends_the_game() {
    let stopped = run("stop\ngold 1");
    assert!(stopped.is_roaming() && takings(&stopped) == 0 && !is_done(&stopped));
    assert!(matches!(run("win").phase(), Phase::Ended(Ending::Victory)));
}
