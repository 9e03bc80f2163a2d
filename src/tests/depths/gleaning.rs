//! What Auto picks up and passes by, what merges, and the record of a death.

use super::fixture::*;
use super::play::*;
use crate::game::{Border, Edge, Game, Halt, Target, Temper};
use crate::rules::magic::Source;
use crate::rules::{Condition, Creature, CurseState, Direction, Item, Pool, Secrets, Square};

/// A room that has been seen, with an item in each of some corners.
fn littered(items: &[Item]) -> Game {
    let corners = [(6, 6), (14, 6), (14, 14), (6, 14)].map(|(x, y)| Square::new(x, y));
    let game = corners
        .into_iter()
        .zip(items)
        .fold(room(plain()), |game, (at, &item)| game.with_lying(at, item));
    game.with_chart(|chart| {
        chart.mapped = chart.lit.clone();
        chart.notice_heaps(|_, _| true);
    })
}

#[test]
fn auto_takes_what_is_wanted_without_stopping_and_never_goes_near_junk() {
    let riddle = unknown(&room(plain()), "potion-sickness");
    let game = after_keys(
        &littered(&[item("food-ration"), riddle, item("white-glass"), corpse("newt")]),
        "key a",
    );
    assert_eq!((game.party().items().count(), game.chart().heaps.len()), (2, 2));
    assert!(game.chart().heaps.keys().all(|at| !game.chart().visited.contains(at)));
}

#[test]
fn gear_is_wanted_while_someone_would_be_the_better_for_it() {
    let (bare, armored) = (room(plain()), room(wearing("plate-mail")).all_alike());
    assert!(bare.wants(item("leather-armor")) && !armored.wants(item("leather-armor")));
    assert!(!bare.wants(with_curse("leather-armor", CurseState::Cursed)));
    assert!(!bare.wants(item("mage-book-3")) && room(hero("wizard", 9)).wants(item("mage-book-3")));
}

#[test]
fn the_player_s_rules_overrule_the_party_and_are_saved() {
    let game = littered(&[item("food-ration"), item("white-glass")]);
    let game = after_keys(&game, "key k End Up Right Up Left\nexpect Never\nkey Esc a");
    assert_eq!(Vec::from_iter(game.party().items().copied()), [item("white-glass")]);
}

#[test]
fn auto_stops_for_what_no_one_has_room_for_and_leaves_the_amulet_to_the_player() {
    let game = littered(&[item("ruby"), item("ruby")]);
    let full = (0..26).fold(game, |game, _| game.holding(item("scalpel"))).all_alike();
    assert_eq!(
        after_keys(&full, "key a\nexpect No one has room").site().underfoot(),
        [item("ruby")]
    );
    assert_eq!(
        after_keys(&littered(&[item("amulet-of-ages")]), "key a").site().underfoot().len(),
        1
    );
}

#[test]
fn like_things_go_to_one_pack_and_merge_when_they_turn_out_alike() {
    let game = littered(&[item("scroll-recall"), item("food-ration")])
        .with_member(member(4), |it| *it = equipped(plain(), &["food-ration", "scroll-recall"]));
    let counts = |game: &Game| {
        Vec::from_iter(game.party().holdings().map(|(who, _, it)| (who.index(), it.count)))
    };
    assert_eq!(counts(&after_keys(&game, "key a")), [(4, 2), (4, 2)]);

    let doubtful =
        Item { secrets: Secrets { curse: true, ..Secrets::default() }, ..item("potion-speed") };
    let mut game = room(plain())
        .holding(item("potion-speed"))
        .holding(doubtful)
        .holding(item("scroll-identify"));
    game.invoke(lead(), Source::Item(2), Target::Item(lead(), 1), Halt::Standing).unwrap();
    assert_eq!(counts(&game), [(0, 2)]);
}

#[test]
fn the_record_says_what_killed_whom() {
    let frail = || Creature { health: Pool::full(1), ..plain() };
    let mut sick = plain();
    sick.conditions.set_turns(Condition::Sick, 1);
    let ends = [
        (room(frail()).alone().meeting("ogre", Temper::Awake).attacking().fighting(), "by Ogre"),
        (room(frail()).alone().entering("lava"), "by Lava"),
        (room(sick).alone().waiting(1), "Killed by sickness"),
    ];
    for (game, words) in ends {
        let fate = game.epitaph().unwrap().party[0].fate.clone().unwrap();
        assert!(fate.ends_with(words), "{fate}");
    }
}

#[test]
fn auto_names_an_altar_that_it_comes_in_sight_of() {
    let (door, niche) = (Border::of(Square::new(6, 6), Direction::West), Square::new(5, 6));
    let game = littered(&[])
        .with_fixture(niche, "lawful-altar")
        .with_chart(|chart| _ = chart.edges.insert(door, Edge::Door));
    after_keys(&game, "key a F2;expect Found: Lawful Altar");
}
