//! No one dies unattended, no hazard holds only at the door, and nothing is lost in silence.

use super::fixture::*;
use super::play::*;
use crate::game::{Event, Game, Halt, Member, Mood, Refusal, Request, Role, Temper};
use crate::rules::combat::{Ground, Order};
use crate::rules::{Attribute, Condition, Creature, Hunger, Pool, Sort, Square, Status, health};
use crate::tests::fixture::keys::play;
use crate::tests::views::showing;

fn suffering(mut creature: Creature, ill: Condition, turns: u16) -> Creature {
    creature.conditions.set_turns(ill, turns);
    creature
}

fn are_all_alive(game: &Game) -> bool {
    game.party().living().count() == 6
}

#[test]
fn a_rest_stops_for_hunger_says_so_and_will_not_begin_again() {
    let script = "key e r y 2 Left Up Up Up Up Up Enter\nexpect The rest is cut short\nexpect weak with hunger\nkey r\nexpect no time to lose";
    let game = after_keys(
        &game(0, 10, with_stomach(plain(), 100)).with(|state| state.march.calm = u8::MAX),
        script,
    );
    assert_eq!((game.lead().hunger(), are_all_alive(&game)), (Some(Hunger::Weak), true));
}

#[test]
fn no_rest_begins_for_one_who_is_sick_or_turning_to_stone() {
    for (ill, words) in
        [(Condition::Sick, "deathly sick"), (Condition::Petrifying, "turning to stone")]
    {
        for key in ['r', 'h'] {
            let game = after_keys(
                &room(suffering(plain(), ill, 15)),
                &format!("key e {key}\nexpect {words}"),
            );
            assert_eq!(game.state().delve.turn, 0);
        }
    }
}

#[test]
fn a_walk_stops_with_turns_to_spare_for_whatever_would_kill() {
    let bleeding = Creature {
        health: Pool { now: 70, most: 200 },
        ..suffering(plain(), Condition::Bleeding, 600)
    };
    let doomed = [
        suffering(plain(), Condition::Sick, 6),
        suffering(plain(), Condition::Petrifying, 6),
        with_stomach(plain(), -200),
        bleeding,
    ];
    for hero in doomed {
        let game = room(hero)
            .at(14, 14)
            .with_fixture(Square::new(6, 6), "stairs-down")
            .with_chart(|chart| chart.mapped = chart.lit.clone());
        let game = after_keys(&game, "key >\nexpect no time to lose");
        assert!(are_all_alive(&game) && game.state().delve.turn < 6);
    }
}

#[test]
fn quick_hands_the_fight_back_before_a_sickness_runs_out() {
    let hero = suffering(hardy(plain()), Condition::Sick, 6);
    let game = room(hero).all_alike().meeting("diamond-obelisk", Temper::Awake).attacking();
    let mut machine = showing(&game);
    play(&mut machine, "key q\nexpect is deathly sick");
    assert!(Member::all().all(|who| machine.session().game.member(who).is_living()));
}

#[test]
fn a_pool_harms_on_every_turn_once_the_protection_is_off_and_no_one_rests_in_it() {
    let mut game =
        room(hardy(wearing("boots-of-water-walking"))).alone().entering("water").waiting(5);
    assert_eq!(game.lead().health.missing(), 0);
    game.toggle_ready(lead(), 0).unwrap();
    assert!(matches!(game.begin_rest(60, None), Err(Refusal::Foundering(..))));
    let hurt = |game: &Game| game.lead().health.missing();
    let game = game.with_member(lead(), |it| it.health = Pool::full(100)).waiting(1);
    assert!(0 < hurt(&game) && hurt(&game) < hurt(&game.clone().waiting(1)));
}

#[test]
fn one_who_loses_the_means_to_cross_lava_in_a_fight_is_burnt_and_scrambles_out() {
    let mut arena = duel(0, plain(), "newt");
    let at = arena.battle[HERO].at;
    arena.battle.field.set(at, Ground::Lava);
    arena.obey(Order::EndTurn).unwrap();
    assert!(arena.battle[HERO].at != at && arena.creature(HERO).health.missing() > HERO_HEALTH / 5);
}

#[test]
fn protection_that_is_put_on_during_an_illness_ends_it() {
    let pairs = [
        (Condition::Sick, "amulet-health"),
        (Condition::Petrifying, "amulet-lizard"),
        (Condition::Envenomed, "ring-poison-resistance"),
        (Condition::Paralyzed, "ring-free-action"),
    ];
    for (ill, key) in pairs {
        let game = room(suffering(wearing(key), ill, 2)).waiting(1);
        assert!(!game.lead().is(ill) && game.waiting(3).lead().is_living(), "{ill}");
    }
}

#[test]
fn a_cockatrice_s_corpse_is_deadly_once_the_gloves_are_off() {
    let mut game = room(wearing("leather-gloves")).holding(corpse("cockatrice")).waiting(5);
    assert!(!game.lead().is(Condition::Petrifying));
    game.toggle_ready(lead(), 0).unwrap();
    assert!(
        (0..20)
            .map(|seed| game.clone().seeded(seed).waiting(1))
            .any(|it| it.lead().is(Condition::Petrifying))
    );
}

#[test]
fn a_heap_holds_all_that_is_dropped_on_it() {
    let heaped = (0..60).fold(room(plain()), |game, _| game.with_lying(MIDDLE, item("club")));
    assert_eq!(after_keys(&heaped.holding(item("mace")), "key i d").site().underfoot().len(), 61);
}

#[test]
fn a_full_bank_refuses_a_deposit() {
    let mut game = super::scarcity::shopping(new_game(0))
        .with(|state| state.party.purse.bank = i32::MAX.unsigned_abs());
    assert!(matches!(game.request(Request::Deposit(5)), Err(Refusal::BankFull(_))));
    assert_eq!(game.party().purse.gold, 90_000);
}

#[test]
fn an_earthquake_names_what_it_buries() {
    let littered =
        MIDDLE.surroundings(2).fold(room(plain()), |game, at| game.with_lying(at, item("ruby")));
    let mut game = littered
        .with_chart(|chart| _ = chart.notice_heaps(|_, _| true))
        .using(item("staff-earthquakes"));
    let news = Event::Told(Mood::Bad, "Destroyed: Ruby.".into());
    let told = game.take_events().iter().filter(|&it| *it == news).count();
    assert!(told > 0 && told == 25 - game.chart().heaps.len());
}

#[test]
fn the_temple_cures_every_ill_or_says_what_would() {
    let at_temple = |hero: Creature| {
        super::scarcity::shopping(new_game(0)).with_member(lead(), |it| *it = hero.clone())
    };
    for &ill in Condition::COUNTED.iter().filter(|it| it.is_harmful()) {
        let mut game = at_temple(suffering(plain(), ill, 50));
        game.request(Request::Remedy(lead())).unwrap();
        assert!(!game.lead().is(ill) && game.party().purse.gold < 90_000, "{ill}");
    }
    let mut drained = plain();
    health::sap(&mut drained, Attribute::Strength, 2);
    for hero in [drained, with_stomach(plain(), 20)] {
        assert!(matches!(
            at_temple(hero).request(Request::Remedy(lead())),
            Err(Refusal::Incurable(..))
        ));
    }
}

#[test]
fn using_an_unknown_item_spends_it_and_names_it_with_no_chance_to_back_out() {
    let usable = rules().items.iter().filter(|(_, kind)| {
        matches!(kind.sort, Some(Sort::Scroll | Sort::Potion | Sort::Wand | Sort::Staff))
    });
    let peace = room(hardy(plain()));
    for key in usable.map(|(id, _)| rules().items.names.key(id)).filter(|key| !knows(&peace, key)) {
        let holding = peace.clone().holding(unknown(&peace, key));
        let mut war = holding.clone().alone().meeting("lichen", Temper::Asleep).attacking();
        while war.battle().unwrap().active() != HERO {
            war.play_turn().unwrap();
        }
        for mut game in [holding, war] {
            game.use_unknown(lead(), 0, Halt::Standing).unwrap();
            assert!(game.lead().pack.items().iter().all(|it| it.count < item(key).count), "{key}");
        }
    }
    let scroll = unknown(&peace, "scroll-enchant-weapon");
    let game = after_keys(&room(wearing("mace")).holding(scroll), "key i Down u Esc");
    assert!(knows(&game, "scroll-enchant-weapon") && game.lead().pack.items()[0].plus > 0);
}

#[test]
fn a_blow_that_fells_kills_only_if_it_has_a_third_of_the_victim_s_hit_points_to_spare() {
    let status = |most, damage| {
        let mut hero = Creature { health: Pool::full(most), ..plain() };
        health::wound(&mut hero, rules(), damage);
        hero.status()
    };
    assert_eq!([status(20, 29), status(300, 399)], [Status::Unconscious; 2]);
    assert_eq!([status(20, 30), status(300, 400)], [Status::Dead; 2]);
}

#[test]
fn a_rest_on_the_flats_ends_before_the_tide_comes() {
    let flats = game(0, 21, plain()).with_fixture(AHEAD, "water").waiting(80).stepping();
    let game = after_keys(
        &flats.with(|state| state.march.calm = u8::MAX),
        "key e r n Enter;expect tide is coming in",
    );
    assert_eq!((game.site().role_underfoot(), game.lead().health.missing()), (Role::Flats, 0));
}
