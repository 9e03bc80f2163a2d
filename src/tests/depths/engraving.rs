//! Elbereth, trying wands on the floor, and writing scrolls. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Phase, Refusal, Role, Temper, TrapState, Ward};
use crate::rules::{CurseState, Intrinsics, Item, senses};

fn engraved(mut game: Game, stylus: Item) -> Game {
    game = game.holding(stylus);
    game.engrave(lead(), Some(game.newest()), "Elbereth").unwrap();
    game
}

/// Whether a band that is next to the party sets upon it.
fn is_attacked(game: Game, foe: &str) -> bool {
    let mut game = game.with_band(AHEAD, foe, Temper::Awake).restless();
    game.look().unwrap();
    !game.is_roaming()
}

#[test]
fn an_athame_cuts_elbereth_for_good_and_it_turns_all_but_people_and_the_great() {
    let game = after_keys(&room(wearing("athame")), "key n Down Enter Enter;expect cuts into");
    assert_eq!(
        (game.site().role_underfoot(), game.lead().pack.items()[0].plus),
        (Role::Ward(Ward::Lasting), 0)
    );
    assert!((0..20).all(|seed| !is_attacked(game.clone().seeded(seed), "ogre")));
    assert!(
        ["evil-mage", "minotaur", "green-slime"].iter().all(|foe| is_attacked(game.clone(), foe))
    );
}

#[test]
fn any_other_blade_is_dulled_by_it_and_so_is_a_cursed_athame() {
    for blade in [item("long-sword"), with_curse("athame", CurseState::Cursed)] {
        assert_eq!(engraved(room(plain()), blade).lead().pack.items()[0].plus, -1);
    }
    let mut blunt = room(wearing("mace"));
    assert_eq!(blunt.engrave(lead(), Some(0), "Elbereth"), Err(Refusal::NoStylus));
}

#[test]
fn dust_takes_the_word_72_times_in_100_and_is_scuffed_by_use() {
    let written = |seed| {
        let mut game = room(plain()).seeded(seed);
        game.engrave(lead(), None, "elbereth").unwrap();
        game
    };
    assert_chance(72, |seed| written(seed).site().role_underfoot() == Role::Ward(Ward::Dust));
    let dusty = room(plain()).with_fixture(MIDDLE, "elbereth-dust");
    assert_chance(33, |seed| {
        let mut game =
            dusty.clone().seeded(seed).with_band(AHEAD, "ogre", Temper::Awake).restless();
        game.look().unwrap();
        game.site().role_underfoot() == Role::Scenery
    });
}

#[test]
fn scrawled_at_a_meeting_it_sends_the_band_off_or_else_gives_it_the_first_blow() {
    let met = room(plain()).meeting("ogre", Temper::Awake);
    let ends: Vec<_> = (0..12).map(|seed| after_keys(&met.clone().seeded(seed), "key e")).collect();
    assert!(ends.iter().any(|it| it.is_roaming() && !it.chart().bands.contains_key(&AHEAD)));
    assert!(ends.iter().any(|it| matches!(it.phase(), Phase::Battle(_))));
}

#[test]
fn other_words_are_left_as_a_note() {
    let game = after_keys(&room(wearing("athame")), "key n Down Enter;type Ad aerarium;key Enter");
    assert_eq!(game.chart().notes[&MIDDLE], "Ad aerarium");
}

#[test]
fn a_wand_shows_itself_on_the_floor_unless_another_would_do_the_same() {
    for (wand, is_known) in [
        ("wand-digging", true),
        ("wand-cold", true),
        ("wand-sleep", false),
        ("wand-nothing", false),
    ] {
        let game = engraved(room(plain()), unknown(&room(plain()), wand));
        assert_eq!(
            (knows(&game, wand), game.lead().pack.items()[0].count),
            (is_known, item(wand).count - 1)
        );
    }
    assert_eq!(
        engraved(room(plain()), item("wand-fire")).site().role_underfoot(),
        Role::Ward(Ward::Lasting)
    );
}

#[test]
fn a_wand_of_lightning_blinds_a_writer_who_has_no_resistance() {
    for writer in [plain(), wearing("sunsword")] {
        let resists = writer.has(rules(), Intrinsics::BLINDING_RESISTANCE);
        let game = engraved(room(writer), item("wand-lightning"));
        assert_eq!(senses::is_blind(game.lead(), rules()), !resists);
    }
}

#[test]
fn a_marker_writes_a_known_scroll_on_blank_paper_for_some_of_its_charges() {
    let game = room(equipped(plain(), &["blank-paper", "magic-marker"]));
    let mut stranger = game.clone();
    assert_eq!(
        stranger.write_scroll(lead(), 0, item("scroll-light").kind),
        Err(Refusal::NoStationery)
    );
    let game = game.using(unknown(&room(plain()), "scroll-light"));
    let game = after_keys(&game, "key i u;expect The marker has 8 charges;key End Enter");
    assert_eq!(
        game.lead().pack.items(),
        [Item { count: 7, ..item("magic-marker") }, item("scroll-light")]
    );
}

#[test]
fn a_fumbling_writer_drops_the_scroll() {
    let scribe = equipped(plain(), &["blank-paper", "magic-marker", "gauntlets-of-fumbling"]);
    let mut game = room(scribe).using(unknown(&room(plain()), "scroll-light"));
    game.write_scroll(lead(), 0, item("scroll-light").kind).unwrap();
    assert_eq!(game.site().underfoot(), [item("scroll-light")]);
}

#[test]
fn dust_does_not_replace_what_has_been_cut() {
    let mut game = engraved(room(plain()), item("athame"));
    (0..10).for_each(|_| game.engrave(lead(), None, "Elbereth").unwrap());
    assert_eq!(game.site().role_underfoot(), Role::Ward(Ward::Lasting));
}

#[test]
fn writing_does_not_arm_a_spent_trap_again() {
    let spent = room(plain()).with_chart(|chart| _ = chart.traps.insert(MIDDLE, TrapState::Gone));
    assert_eq!(engraved(spent, item("athame")).chart().traps[&MIDDLE], TrapState::Gone);
}
