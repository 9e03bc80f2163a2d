//! The chores, each by the keys that it takes, and the questions that guard against a slip.

use super::fixture::keys::play;
use super::fixture::*;
use crate::game::{Game, Member, sharing};
use crate::machine::{Machine, Setup};
use crate::rules::{Attribute, Kind};
use crate::screens::ScreenName;

fn readied(game: &Game, who: Member) -> Vec<&str> {
    game.member(who).pack.readied().map(|item| game.rules().items.names.key(item.kind)).collect()
}

fn strong(game: Game) -> Game {
    game.with_member(fighter(), |it| it.attributes[Attribute::Strength] = 18)
}

fn armed(game: Game, who: Member, keys: &[&str]) -> Game {
    let mut game = game.carrying(who, keys);
    (0..keys.len()).for_each(|slot| game.toggle_ready(who, slot).unwrap());
    game
}

#[test]
fn armor_is_handed_over_and_worn_in_three_keys() {
    let set_up =
        |game| armed(game, fighter(), &["cloth-armor"]).carrying(mage(), &["leather-armor"]);
    let mut machine = Variant::new().playing(set_up);
    play(&mut machine, "key o;expect armor +;key 1;expect puts away the Cloth Armor;key Esc");
    assert_eq!(readied(&machine.session().game, fighter()), ["leather-armor"]);
}

#[test]
fn spoils_are_readied_where_they_are_found_by_whoever_gains_most() {
    let variant = Variant::new();
    variant.furnish("event 1 at . on utter gift\ngive mace\nsay There.\nsay Now go.\nend");
    let mut machine = variant.playing(|game| armed(game, fighter(), &["mace"]));
    play(&mut machine, "key u;type gift;key Enter o Enter Esc Enter;expect Now go");
    assert_eq!(readied(&machine.session().game, member(1)), ["mace"]);
}

#[test]
fn one_whose_pack_is_full_gives_something_back_and_one_who_refuses_changes_nothing() {
    let game = armed(game(0), cleric(), &["mace"]).carrying(cleric(), &["torch"; 11]);
    let mut game = game.carrying(thief(), &["dagger", "mace+1"]);
    let before = game.party().clone();
    assert!(game.outfit(thief(), 0, cleric()).is_err());
    assert_eq!(*game.party(), before);
    game.outfit(thief(), 1, cleric()).unwrap();
    assert_eq!(game.member(thief()).pack.items(), ["dagger", "mace"].map(item));
}

#[test]
fn readying_puts_away_whatever_is_in_the_way() {
    let mut game =
        armed(strong(game(0)), fighter(), &["mace", "shield"]).carrying(fighter(), &["halberd"]);
    game.toggle_ready(fighter(), 2).unwrap();
    assert_eq!(readied(&game, fighter()), ["halberd"]);
}

#[test]
fn one_key_lights_a_lantern_with_full_hands_and_a_second_asks_first() {
    let set_up = |game: Game| {
        armed(strong(game.in_the_dark()), fighter(), &["mace", "shield"])
            .carrying(fighter(), &["torch", "lantern"])
    };
    let mut machine = Variant::new().playing(set_up);
    play(
        &mut machine,
        "key t;expect lights a lantern;key t;expect You have light already;key Enter",
    );
    let game = &machine.session().game;
    assert_eq!(
        (readied(game, fighter()), game.member(fighter()).pack.items().len()),
        (vec!["mace", "shield"], 3)
    );
}

#[test]
fn sharing_out_leaves_no_one_unarmed_who_has_a_weapon() {
    let mut game = armed(armed(game(0), fighter(), &["cloth-armor", "mace"]), thief(), &["dagger"]);
    let pool = sharing::pool(game.party(), game.rules());
    let holder = |key| pool.iter().position(|share| share.item.kind == item(key).kind).unwrap();
    let mut holders: Vec<_> = pool.iter().map(|share| share.holder).collect();
    holders.swap(holder("mace"), holder("dagger"));
    game.distribute(&holders).unwrap();
    assert_eq!(
        [fighter(), thief()].map(|who| readied(&game, who)),
        [vec!["cloth-armor", "dagger"], vec!["mace"]]
    );
}

#[test]
fn a_party_of_six_is_made_in_seventy_keys_each_with_an_icon_of_its_own() {
    let recruits =
        ["d f A n n a", "h f B e r t", "t t C o r a", "h c D a v e", "e c E d d a", "e m F i n n"];
    let keys = recruits.map(|it| format!("n {it} Enter Enter Enter")).join(" ") + " f n b";
    assert!(keys.split(' ').count() <= 70);
    let mut machine = Machine::new(&Setup::default()).unwrap();
    play(&mut machine, &format!("key Enter {keys} Esc"));
    let (game, mut icons) = (&machine.session().game, std::collections::BTreeSet::new());
    for member in game.party().members.iter().chain(&game.world().campaign.quick_start) {
        let Kind::Adventurer { class, icon, .. } = member.kind else { unreachable!() };
        assert!(
            icons.insert(icon) && game.rules().icons[icon].classes.contains(&class),
            "{}",
            member.name
        );
    }
}

#[test]
fn an_icon_can_be_changed_from_the_sheet() {
    let mut machine = Variant::new().playing(|game| game);
    let art =
        |machine: &Machine| machine.session().game.member(fighter()).art(machine.session().rules());
    let before = art(&machine);
    play(&mut machine, "key v c Right Enter");
    assert!(art(&machine) != before && machine.screen() == ScreenName::Sheet);
}

#[test]
fn a_spell_that_costs_for_good_asks_first() {
    let mut machine = Variant::new().playing(|game| game.on("test-town"));
    let most = |machine: &Machine| machine.session().game.member(cleric()).magic.most;
    let cast = "key 4 c s s Enter;expect 20 maximum MP for good";
    play(&mut machine, &format!("{cast};key Enter"));
    assert_eq!(most(&machine), HERO_MAGIC);
    play(&mut machine, &format!("{cast};key y"));
    assert_eq!(most(&machine), HERO_MAGIC - 20);
}

#[test]
fn an_empty_answer_is_ignored_and_esc_says_nothing() {
    let variant = Variant::new();
    variant.furnish(
        "event 1 at . on utter riddle\nask riddle\nanswer a\notherwise\nnote Wrong.\nend\nend",
    );
    let mut machine = variant.playing(|game| game);
    play(
        &mut machine,
        "key u;type riddle;key Enter Enter Space Enter;expect Your answer;key Esc;expect Wrong",
    );
}

#[test]
fn a_plural_item_takes_a_plural_verb() {
    let mut game = game(0).carrying(thief(), &["arrows"]);
    game.drop_item(thief(), 0).unwrap();
    assert!(game.news().ends_with(") are gone for good."));
    assert_eq!(
        crate::rules::Refusal::OutOfRange(1).to_string(),
        "Out of range: it reaches 1 square."
    );
}
