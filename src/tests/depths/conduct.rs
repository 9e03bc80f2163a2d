//! The rows of the alignment table that concern priests, shops, monsters and the codes of honour.

use super::fixture::*;
use super::play::*;
use crate::game::{Border, Game, Parley, Reaction, Refusal, Temper, stall};
use crate::rules::combat::{Field, Ground, Order, Side};
use crate::rules::magic::Outcome;
use crate::rules::{Alignment, Creature, Direction, Faith, Pool, Race, Square, Status};

const COUNTER: Square = Square::new(MIDDLE.x + 1, MIDDLE.y);

fn record(arena: &Arena) -> i32 {
    arena.creature(HERO).faith.unwrap().record
}

/// The party stands on a mace in a shop, with the keeper beside it.
fn in_shop(calling: &str) -> Game {
    room(hero(calling, 1))
        .with_fixture(MIDDLE, "shop-floor")
        .with_lying(MIDDLE, item("mace"))
        .with_band(COUNTER, "shopkeeper", Temper::Peaceful)
}

fn robbed(calling: &str) -> Game {
    let mut game = in_shop(calling);
    game.steal_ware(lead(), 0).unwrap();
    game
}

fn vandalised(calling: &str) -> Game {
    let wall = Border::of(MIDDLE, Direction::North);
    in_shop(calling).with_chart(|chart| _ = chart.edges.remove(&wall)).using(item("pick-axe"))
}

/// The hero has tamed the wolf to the north. A lichen keeps the battle going.
fn with_pet(hero: Creature) -> Arena {
    let mut arena = battle(0, vec![hero], &["wolf", "lichen"]);
    use_in_battle(&mut arena, "scroll-taming", Field::CENTRE);
    assert!(arena.suffered(FOE, Outcome::Tamed) && arena.battle[FOE].side == Side::Party);
    arena.pass_to(HERO);
    arena
}

#[test]
fn a_record_has_one_of_ten_descriptions() {
    let descriptions = [
        (-200..=-9, "Transgressed"),
        (-8..=-4, "Sinned"),
        (-3..=-1, "Strayed"),
        (0..=0, "Nominal"),
        (1..=2, "Halting"),
        (3..=3, "Aligned"),
        (4..=8, "Strident"),
        (9..=13, "Fervent"),
        (14..=19, "Devout"),
        (20..=200, "Pious"),
    ];
    for (records, word) in descriptions {
        for record in records {
            assert_eq!(
                Faith { record, ..Faith::new(Alignment::Lawful) }.standing().to_string(),
                word
            );
        }
    }
}

#[test]
fn alms_move_the_record_by_the_sum_the_priest_and_the_giver_s_standing() {
    // For a lawful giver of level 2: the priest, the gold, and the record before and after.
    let gifts = [
        ("lawful-priest", 0, 0, -1),
        ("chaotic-priest", 0, 0, 0),
        ("lawful-priest", 399, -6, -6),
        ("lawful-priest", 400, -6, -5),
        ("lawful-priest", 799, -6, -5),
        ("lawful-priest", 800, -6, -6),
        ("lawful-priest", 400, -5, -5),
        ("chaotic-priest", 400, -6, -6),
        ("chaotic-priest", 1200, -3, 0),
        ("lawful-priest", 1200, 5, 5),
        ("chaotic-priest", 1201, 5, 7),
        ("lawful-priest", 1201, -4, -2),
    ];
    for (priest, gold, before, after) in gifts {
        let giver = with_faith(hero("knight", 2), |faith| faith.record = before);
        let mut game = room(giver).meeting(priest, Temper::Peaceful);
        game.give_alms(lead(), gold).unwrap();
        assert_eq!(
            (game.record(), game.party().purse.gold),
            (after, PURSE - gold),
            "{gold} to {priest}"
        );
    }
}

#[test]
fn angering_and_killing_count_by_the_victim() {
    // For a neutral killer. The figures for the quest's people and for the hostile are ours.
    let victims = [
        ("neutral-priest", Temper::Peaceful, -5, -2),
        ("lawful-priest", Temper::Peaceful, 2, 2),
        ("mad-monk", Temper::Peaceful, -1, -5),
        ("quest-warden", Temper::Peaceful, -1, -100),
        ("quest-acolyte", Temper::Peaceful, -1, -12),
        ("lichen", Temper::Awake, 0, 0),
        ("clay-soldier", Temper::Awake, 0, 1),
    ];
    for (victim, temper, angering, killing) in victims {
        let game = room(champion("valkyrie")).alone().meeting(victim, temper).attacking();
        assert_eq!(game.record(), angering, "{victim}");
        assert_eq!(game.fighting().record(), angering + killing, "{victim}");
    }
}

#[test]
fn killing_the_nemesis_is_worth_25() {
    let mut arena = duel(0, champion("valkyrie"), "bell-thief");
    arena.battle[FOE].creature.health = Pool::full(1);
    arena.strike(HERO, FOE);
    assert_eq!((arena.creature(FOE).status(), record(&arena)), (Status::Dead, 25));
}

#[test]
fn a_rogue_kills_the_peaceful_for_nothing_and_a_samurai_pays_for_striking_them() {
    let angered =
        |calling| room(champion(calling)).alone().meeting("mad-monk", Temper::Peaceful).attacking();
    assert_eq!(angered("rogue").fighting().record(), 0);
    assert_eq!(angered("samurai").record(), -1 - 1);
}

#[test]
fn the_peaceful_can_be_passed_without_offence() {
    let mut game = room(plain()).meeting("gnome", Temper::Peaceful);
    game.react(Reaction::Wait).unwrap();
    assert_eq!((game.state().place.at, game.record()), (AHEAD, 0));
}

#[test]
fn killing_a_pet_costs_15() {
    let mut arena = with_pet(plain());
    use_in_battle(&mut arena, "wand-magic-missile", AHEAD);
    assert_eq!(record(&arena), 0);
    arena.battle[FOE].creature.health = Pool::full(1);
    use_in_battle(&mut arena, "wand-magic-missile", AHEAD);
    assert_eq!(record(&arena), -15);
}

#[test]
fn pushing_a_pet_into_flames_costs_5_and_into_water_15() {
    let swapped = |mut arena: Arena| {
        arena.obey(Order::Step(Direction::North)).unwrap();
        assert_eq!(arena.battle[FOE].at, Field::CENTRE);
        (record(&arena), arena.creature(FOE).status())
    };
    let walker = || with_pet(wearing("boots-of-water-walking"));
    assert_eq!(swapped(walker()), (0, Status::Ok));
    let afloat = walker().with_ground(Ground::Water, |at| at == Field::CENTRE);
    assert_eq!(swapped(afloat), (-15, Status::Dead));
    let mut burning = walker();
    burning.battle.field.clouds.insert(Field::CENTRE, 3);
    assert_eq!(swapped(burning), (-5, Status::Ok));
}

#[test]
fn a_healer_gains_by_healing_a_pet() {
    for (calling, gain) in [("healer", 1), ("priest", 0)] {
        let mut arena = with_pet(hero(calling, 9));
        arena.battle[FOE].creature.health.now -= 5;
        use_in_battle(&mut arena, "smelling-salts", AHEAD);
        assert_eq!((arena.damage_to(FOE), record(&arena)), (0, gain));
    }
}

#[test]
fn banishing_humans_pleases_chaos_and_banishing_demons_pleases_law() {
    for (calling, humans, demons) in [("rogue", 1, -1), ("knight", -1, 1), ("tourist", 0, 0)] {
        let foes = ["cutpurse", "evil-mage", "imp", "lichen"];
        let mut arena = battle(0, vec![hero(calling, 9)], &foes);
        use_in_battle(&mut arena, "scroll-banishment", AHEAD);
        assert_eq!(record(&arena), humans);
        use_in_battle(&mut arena, "scroll-banishment", AHEAD.moved(2, 0));
        assert_eq!(record(&arena), humans + demons);
    }
}

#[test]
fn only_the_chaotic_gain_by_being_seduced() {
    let kiss = Assault::Talent("succubus", "Kiss");
    assert_eq!(
        ["rogue", "tourist", "knight"].map(|it| record(&kiss.on(0, &hero(it, 9)))),
        [1, 0, 0]
    );
}

#[test]
fn goods_in_a_shop_are_bought_or_stolen_but_not_picked_up() {
    let mut game = in_shop("caveman");
    assert_eq!(game.pick_up(lead(), 0), Err(Refusal::InShop));
    let price = stall::price(game.site(), game.member(lead()), 0).unwrap();
    game.buy_ware(lead(), 0).unwrap();
    assert_eq!((game.party().purse.gold, game.record(), game.newest()), (PURSE - price, 0, 0));
    assert_eq!(robbed("caveman").chart().bill.goods, price);
}

#[test]
fn theft_and_making_amends_count_by_side_and_calling() {
    let thieves =
        [("rogue", 1, -1), ("caveman", -1, 1), ("knight", -2, 1), ("elf", 0, 0), ("tourist", 0, 0)];
    for (calling, theft, amends) in thieves {
        let mut game = robbed(calling);
        assert_eq!(game.record(), theft, "{calling}");
        game.look().unwrap();
        let Some(Parley::Bill(bill)) = game.parley() else { panic!("the keeper did not come") };
        game.settle_bill(lead()).unwrap();
        assert_eq!(
            (game.record(), game.party().purse.gold),
            (theft + amends, PURSE - bill),
            "{calling}"
        );
        assert_eq!(game.chart().bands[&COUNTER].temper, Temper::Peaceful);
    }
}

#[test]
fn digging_in_a_shop_and_refusing_to_pay_for_it_count_by_side_and_calling() {
    for (calling, digging, refusing) in
        [("rogue", 0, 1), ("caveman", 0, -1), ("knight", -1, -1), ("elf", 0, 0)]
    {
        let mut game = vandalised(calling);
        assert_eq!((game.record(), game.parley()), (digging, Some(Parley::Bill(200))));
        game.react(Reaction::Flee).unwrap();
        assert_eq!(game.record(), digging + refusing, "{calling}");
    }
}

#[test]
fn a_knight_may_not_strike_the_helpless_or_the_fleeing_nor_a_samurai_the_fleeing() {
    let striking = |calling, change: fn(&mut Creature)| {
        let mut arena = duel(0, hero(calling, 1), "wolf");
        change(&mut arena.battle[FOE].creature);
        arena.strike(HERO, FOE);
        record(&arena)
    };
    for (calling, helpless, fleeing) in [("knight", -1, -1), ("samurai", 0, -1), ("caveman", 0, 0)]
    {
        assert_eq!(striking(calling, |_| {}), 0);
        assert_eq!(striking(calling, |wolf| wolf.conditions.set_status(Status::Asleep)), helpless);
        assert_eq!(
            striking(calling, |wolf| wolf.conditions.set_status(Status::Paralyzed)),
            helpless
        );
        assert_eq!(striking(calling, |wolf| wolf.health.now = 100), fleeing);
    }
}

#[test]
fn a_knight_may_not_eat_when_satiated() {
    let after =
        |calling, full| room(with_stomach(hero(calling, 1), full)).eating(item("apple")).record();
    assert_eq!([after("knight", 1000), after("knight", 999), after("samurai", 1000)], [-1, 0, 0]);
}

#[test]
fn nothing_is_thrown_away_onto_a_shop_s_carpet() {
    assert_eq!(in_shop("tourist").holding(item("mace")).distribute(&[None]), Err(Refusal::InShop));
}

#[test]
fn a_dwarf_who_eats_a_gnome_is_no_cannibal() {
    let dwarf = world().campaign.quick_start[0].clone();
    assert_eq!(dwarf.race(), Some(Race::Dwarf));
    assert_eq!(room(dwarf).eating(corpse("gnome")).record(), 0);
}

#[test]
fn cannibalism_asks_first_and_other_meals_do_not() {
    let serving =
        |key| room(with_stomach(world().campaign.quick_start[0].clone(), 100)).holding(corpse(key));
    let dwarf =
        rules().monsters.iter().find(|(_, it)| it.race == Some(Race::Dwarf) && it.meat.is_some());
    let kin = serving(rules().monsters.names.key(dwarf.unwrap().0));
    let choose = format!("key i{} u", " Down".repeat(kin.newest()));
    assert_eq!(after_keys(&kin, &format!("{choose};expect own kind;key Enter")).record(), 0);
    assert!(after_keys(&kin, &format!("{choose} y")).record() < 0);
    after_keys(&serving("gnome"), &format!("{choose};expect eats the"));
}

#[test]
fn a_refusal_to_pay_is_judged_once_and_the_bill_stands() {
    let mut game = vandalised("rogue");
    let meeting = game.phase().clone();
    game.react(Reaction::Flee).unwrap();
    game = game.with(|state| state.phase = meeting).with_band(COUNTER, "shopkeeper", Temper::Awake);
    assert_eq!(game.parley(), Some(Parley::Bill(200)));
    game.react(Reaction::Flee).unwrap();
    assert_eq!(game.record(), 1);
}

#[test]
fn a_shopkeeper_does_not_buy_back_what_has_been_stolen() {
    let mut game = in_shop("rogue");
    game.steal_ware(lead(), 0).unwrap();
    assert_eq!(game.sell(lead(), game.newest()), Err(Refusal::Grudge));
}
