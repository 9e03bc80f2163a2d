//! Dipping, dilution and vapours. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Halt};
use crate::rules::combat::{Aim, Order};
use crate::rules::magic::{Element, Source};
use crate::rules::{Condition, Creature, CurseState, Intrinsics, Item, Pool};

fn at_fountain(hero: Creature) -> Game {
    room(hero).with_fixture(MIDDLE, "fountain")
}

fn dipped(mut game: Game) -> Game {
    game.dip(lead(), 0).unwrap();
    game
}

fn first(game: &Game) -> Item {
    game.lead().pack.items()[0]
}

#[test]
fn water_blanks_a_scroll_and_dilutes_a_potion_until_it_is_water() {
    assert_eq!(
        first(&after_keys(&at_fountain(wearing("scroll-punishment")), "key g w Enter")),
        item("blank-paper")
    );
    let weak = after_keys(&at_fountain(wearing("potion-confusion")), "key g w Enter");
    assert_eq!(first(&weak).name(rules()), "diluted Potion of Confusion");
    assert_eq!(first(&dipped(weak)), item("water"));
}

#[test]
fn a_diluted_potion_does_half_as_much() {
    let hurt = Creature { health: Pool { now: 1, most: 999 }, ..plain() };
    let weak = first(&dipped(at_fountain(wearing("potion-extra-healing"))));
    let healed = |potion| room(hurt.clone()).using(potion).lead().health.now;
    assert!(healed(weak).abs_diff(healed(item("potion-extra-healing")) / 2) <= 3);
}

#[test]
fn a_potion_of_sickness_poisons_darts() {
    let game =
        after_keys(&room(equipped(plain(), &["darts", "potion-sickness"])), "key i Down a Enter");
    assert_eq!((first(&game).brand, game.lead().pack.items().len()), (Some(Element::Poison), 1));
}

#[test]
fn a_fountain_gives_excalibur_one_time_in_six_for_the_long_sword_of_the_lawful_from_level_5() {
    let gets_it = |calling, level, seed| {
        let game =
            dipped(at_fountain(equipped(hero(calling, level), &["long-sword+2"])).seeded(seed));
        (first(&game).kind, first(&game).plus) == (item("excalibur").kind, 2)
    };
    assert_chance(17, |seed| gets_it("knight", 5, seed));
    assert!((0..40).all(|seed| !gets_it("knight", 4, seed) && !gets_it("valkyrie", 9, seed)));
}

#[test]
fn a_hurled_potion_works_on_those_near_where_it_breaks() {
    let mut arena = duel(0, wearing("potion-confusion"), "ogre").with_north(FOE, 4);
    arena.obey(Order::Act(Aim::Invoke(Source::Hurled(0)), arena.battle[FOE].at)).unwrap();
    assert!(
        arena.creature(FOE).is(Condition::Confused)
            && !arena.creature(HERO).is(Condition::Confused)
    );
    assert!(arena.creature(HERO).pack.items().is_empty());
    let game = after_keys(&room(wearing("potion-speed")), "key i h 1;expect now has great speed");
    assert!(!game.waiting(5).lead().has(rules(), Intrinsics::GREAT_SPEED));
}

#[test]
fn unholy_vapour_brings_out_the_beast_and_holy_vapour_sends_it_back_but_is_no_cure() {
    let breathing = |game: Game, curse| {
        let mut game = game.holding(with_curse("water", curse));
        game.invoke(lead(), Source::Hurled(game.newest()), lead(), Halt::Standing).unwrap();
        game
    };
    let beast = breathing(room(plain()).eating(corpse("werewolf")), CurseState::Cursed);
    assert_eq!(beast.lead().body_kind(), Some(monster("werewolf")));
    let man = breathing(beast, CurseState::Blessed);
    assert!(man.lead().form.is_none() && man.lead().has(rules(), Intrinsics::LYCANTHROPY));
}
