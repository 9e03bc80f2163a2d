//! Polymorph, lycanthropy and unchanging.

use crate::game::Game;
use crate::rules::combat::{Aim, Order, Side};
use crate::rules::magic::{Outcome, Source};
use crate::rules::{
    Attitude, Creature, CurseState, Exertion, Intrinsics, Pool, Rng, Status, TurnContext, form,
    health, turn,
};
use crate::tests::depths::fixture::*;
use crate::tests::depths::play::*;

fn werewolf() -> Creature {
    room(plain()).eating(corpse("werewolf")).lead().clone()
}

fn transformed(game: Game) -> Game {
    game.using(item("potion-polymorph"))
}

fn is_lycanthrope(game: &Game) -> bool {
    game.lead().has(rules(), Intrinsics::LYCANTHROPY)
}

#[test]
fn a_shape_lends_its_blows_and_hit_points_and_wears_off_in_500_to_999_turns() {
    let troll = shaped("troll");
    assert_eq!(troll.profile(rules()).damage, rules().monsters[monster("troll")].profile.damage);
    assert!(troll.health.most > HERO_HEALTH);
    assert!(aged(troll.clone(), 0, 499).form.is_some());
    let own = aged(troll, 0, 999);
    assert_eq!((own.form, own.health.most), (None, HERO_HEALTH));
}

#[test]
fn killing_a_borrowed_shape_only_undoes_it() {
    let mut newt = shaped("newt");
    assert!(health::wound(&mut newt, rules(), 500).contains(&Outcome::Reverted));
    assert_eq!((newt.status(), newt.health), (Status::Ok, Pool::full(HERO_HEALTH)));
}

#[test]
fn polymorph_may_be_only_a_shock_but_with_control_it_never_is() {
    // The odds are ours: an Endurance of 11 against a die of 18.
    let plain = plain();
    assert_chance(39, |seed| transformed(game(seed, 10, plain.clone())).news().contains("shock"));
    let master = wearing("ring-polymorph-control");
    assert!((0..30).all(|seed| transformed(game(seed, 10, master.clone())).boon().is_some()));
}

#[test]
fn a_wand_of_polymorph_changes_a_monster_for_good_unless_it_is_unique() {
    for (foe, changes) in [("newt", true), ("medusa", false)] {
        let mut arena = duel(1, plain(), foe);
        let at = arena.battle[FOE].at;
        use_in_battle(&mut arena, "wand-polymorph", at);
        assert_eq!(arena.suffered(FOE, Outcome::Transformed), changes);
    }
}

#[test]
fn a_were_beast_s_bite_or_flesh_gives_lycanthropy() {
    let bitten =
        Assault::Blows("wererat").until(&plain(), Outcome::Gained(Intrinsics::LYCANTHROPY));
    assert_eq!(form::were_form(bitten.unwrap().creature(HERO), rules()), Some(monster("wererat")));
    assert_eq!(form::were_form(&werewolf(), rules()), Some(monster("werewolf")));
}

#[test]
fn a_lycanthrope_changes_on_one_turn_in_80_or_in_60_at_night_for_500_to_999_turns() {
    let werewolf = werewolf();
    // 1 - (79/80)^60, and 1 - (59/60)^60.
    for (is_night, percent) in [(false, 53), (true, 64)] {
        let mut spans = Vec::new();
        assert_chance(percent, |seed| {
            let (mut hero, mut rng) = (werewolf.clone(), Rng::new(seed));
            let moment = TurnContext { exertion: Exertion::Active, is_night };
            let changes =
                (0..60).any(|_| !turn::pass(&mut hero, rules(), &mut rng, moment).is_empty());
            spans.extend(hero.form.map(|form| i32::from(form.turns)));
            changes
        });
        assert_dice("1d500+499", spans);
    }
    assert_eq!(aged(plain(), 0, 600).form, None);
}

#[test]
fn polymorph_only_turns_a_lycanthrope_to_its_beast_and_back_without_shock() {
    for seed in 0..10 {
        let beast = transformed(game(seed, 10, werewolf()));
        assert_eq!(beast.lead().body_kind(), Some(monster("werewolf")));
        assert_eq!(transformed(beast).lead().form, None);
    }
}

#[test]
fn unholy_water_brings_out_the_beast_and_holy_water_wolfsbane_and_prayer_cure_it() {
    let beast = room(werewolf()).using(with_curse("water", CurseState::Cursed));
    assert!(beast.lead().form.is_some());
    let blessed = beast.using(with_curse("water", CurseState::Blessed));
    assert!(blessed.lead().form.is_none() && !is_lycanthrope(&blessed));
    assert!(!is_lycanthrope(&room(werewolf()).eating(item("wolfsbane"))));
    assert!(!is_lycanthrope(&room(with_faith(werewolf(), |it| it.patience = 200)).praying()));
    assert!(is_lycanthrope(&room(werewolf()).using(item("water"))));
}

#[test]
fn a_were_beast_calls_one_to_five_pets_for_ten_points_of_mana() {
    let mut beast = transformed(room(werewolf())).lead().clone();
    beast.magic.now = 10;
    let packs = (0..40).map(|seed| {
        let mut arena = duel(seed, beast.clone(), "newt");
        arena.obey(Order::Act(Aim::Invoke(Source::Talent(0)), MIDDLE)).unwrap();
        let pets = &arena.battle.roster.fighters[2..];
        assert!(pets.iter().all(|it| (it.side, it.attitude) == (Side::Party, Attitude::Tame)));
        assert_eq!(arena.creature(HERO).magic.now, 0);
        pets.len() as i32
    });
    assert_dice("1d5", packs);
}

#[test]
fn unchanging_stops_every_change_of_shape() {
    let fixed = |hero| equipped(hero, &["amulet-unchanging"]);
    assert!((0..10).all(|seed| transformed(game(seed, 10, fixed(plain()))).lead().form.is_none()));
    assert_eq!(room(fixed(plain())).eating(corpse("chameleon")).lead().form, None);
    assert_eq!(aged(fixed(werewolf()), 0, 400).form, None);
    assert!(aged(werewolf(), 0, 400).form.is_some());
    assert_eq!(aged(fixed(wearing("ring-polymorph")), 0, 900).form, None);
    assert!((0..4).any(|seed| aged(wearing("ring-polymorph"), seed, 450).form.is_some()));
}

#[test]
fn for_the_unchanging_a_shape_never_wears_off_and_its_death_is_death() {
    let mut newt = aged(equipped(shaped("newt"), &["amulet-unchanging"]), 0, 1000);
    assert!(newt.form.is_some());
    let left = newt.health.now;
    health::wound(&mut newt, rules(), left);
    assert_eq!(newt.status(), Status::Dead);
}

#[test]
fn holy_water_does_not_undo_the_shape_of_the_unchanging() {
    let game = room(equipped(shaped("newt"), &["amulet-unchanging"]));
    assert!(game.using(with_curse("water", CurseState::Blessed)).lead().form.is_some());
}

#[test]
fn a_member_in_a_thief_s_shape_does_not_rob_the_party() {
    let nymph = shaped("nymph");
    for seed in 0..20 {
        let mut arena = duel(seed, nymph.clone(), "jackal");
        arena.strike(HERO, FOE);
        assert_eq!(arena.battle.purse, PURSE);
    }
}
