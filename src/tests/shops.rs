//! The shops of a town, and their prices.

use super::fixture::*;
use crate::game::{Event, GOLD_LIMIT, Game, Member, Refusal, Reply, Request, prices};
use crate::rules::{self, Attribute, SpellLevels, Status, health};

fn enter(game: Game, shop: &str) -> Game {
    let mut game = game.on("test-town");
    game.utter(game.party().leader(), shop).unwrap();
    game
}

fn cost(game: &mut Game, purchase: impl FnOnce(&mut Game) -> Reply) -> u32 {
    let before = game.party().purse.gold;
    purchase(game).unwrap();
    before - game.party().purse.gold
}

fn charming(charisma: u8) -> Game {
    game(0).with_member(thief(), |thief| thief.attributes[Attribute::Charisma] = charisma)
}

#[test]
fn charisma_sets_the_asking_price() {
    let prices = [3, 4, 5, 16, 17, 19, 20, 21].map(|charisma| {
        prices::asking(rules(), charming(charisma).member(thief()), item("chain-armor"))
    });
    assert_eq!(prices, [160, 150, 125, 100, 90, 80, 70, 60]);
}

#[test]
fn buying_needs_the_gold_and_the_room() {
    let mut shop = enter(game(0).carrying(mage(), &["torch"; 12]), "smithy");
    assert_eq!(shop.request(Request::Buy(mage(), 0)), Err(rules::Refusal::PackFull.into()));
    assert_eq!(cost(&mut shop, |shop| shop.request(Request::Buy(thief(), 0))), 35);
    assert_eq!(shop.member(thief()).pack.items(), [item("broadsword")]);
    let mut poor = enter(game(0).with(|state| state.party.purse.gold = 34), "smithy");
    assert_eq!(poor.request(Request::Buy(thief(), 0)), Err(Refusal::TooDear(35)));
}

#[test]
fn arrows_cost_1_for_ten_and_share_a_quiver() {
    let mut shop = enter(game(0), "smithy");
    assert_eq!(
        cost(&mut shop, |shop| (0..2).try_for_each(|_| shop.request(Request::Buy(thief(), 1)))),
        2
    );
    assert_eq!(shop.member(thief()).pack.get(0).map(|quiver| quiver.count), Ok(20));
}

#[test]
fn selling_brings_half_at_best_and_some_things_will_not_sell() {
    let goods = ["soulseeker", "knife", "arrows", "chain-armor"];
    let mut shop = enter(charming(21).carrying(thief(), &goods), "smithy");
    shop.toggle_ready(thief(), 1).unwrap();
    assert_eq!(shop.sell(thief(), 0), Err(rules::Refusal::QuestItem.into()));
    assert_eq!(shop.sell(thief(), 1), Err(rules::Refusal::InTheWay("Knife".into()).into()));
    assert_eq!(shop.sell(thief(), 2), Err(Refusal::Worthless));
    shop.sell(thief(), 3).unwrap();
    assert_eq!((shop.party().purse.gold, shop.member(thief()).pack.items().len()), (PURSE + 50, 3));
}

/// The limit is ours.
#[test]
fn no_shop_pays_more_than_its_limit() {
    let shop = enter(charming(21).carrying(thief(), &["plate-armor+3"]), "smithy");
    assert_eq!(prices::offer(rules(), shop.member(thief()), 0), Ok(750));
}

#[test]
fn the_bank_pays_out_no_more_than_it_holds_or_the_party_can_carry() {
    let mut bank = enter(game(0).with(|state| state.party.purse.bank = 95_000), "bank");
    bank.request(Request::Deposit(1000)).unwrap();
    assert_eq!(bank.request(Request::Withdraw(96_001)), Err(Refusal::Overdrawn(96_000)));
    assert_eq!(bank.request(Request::Withdraw(96_000)), Err(Refusal::PurseFull(GOLD_LIMIT)));
    bank.request(Request::Withdraw(95_999)).unwrap();
    assert_eq!((bank.party().purse.gold, bank.party().purse.bank), (99_999, 1));
}

#[test]
fn gold_beyond_99999_goes_to_the_bank() {
    let rich =
        game(0).with(|state| state.party.purse.gold = 99_990).carrying(thief(), &["chain-armor"]);
    let mut shop = enter(rich, "smithy");
    shop.sell(thief(), 0).unwrap();
    assert_eq!((shop.party().purse.gold, shop.party().purse.bank), (99_999, 41));
}

#[test]
fn the_temple_has_a_price_for_each_ill() {
    for (status, price, endurance) in [
        (Status::Dead, 2000, 10),
        (Status::Stoned, 1000, 11),
        (Status::Poisoned, 500, 11),
        (Status::Paralyzed, 250, 11),
    ] {
        let mut temple = enter(
            game(0).with_member(mage(), |it| _ = health::inflict(it, rules(), status)),
            "temple",
        );
        assert_eq!(cost(&mut temple, |temple| temple.request(Request::Remedy(mage()))), price);
        let cured = temple.member(mage());
        assert_eq!(
            (cured.status(), cured.attribute(rules(), Attribute::Endurance)),
            (Status::Ok, endurance)
        );
    }
}

#[test]
fn hit_points_cost_3_each_as_far_as_the_gold_goes() {
    let hurt = game(0).with_member(mage(), |mage| _ = health::wound(mage, rules(), 20));
    let mut temple = enter(hurt.with(|state| state.party.purse.gold = 31), "temple");
    assert_eq!(cost(&mut temple, |temple| temple.request(Request::Remedy(mage()))), 30);
    assert_eq!(temple.member(mage()).health.missing(), 10);
}

#[test]
fn donations_add_up_to_a_clerics_blessing() {
    let mut temple =
        enter(game(0).with_member(cleric(), |it| it.lore = SpellLevels::default()), "temple");
    let (level, due) = temple.counter().unwrap().donation_due(cleric()).unwrap();
    temple.request(Request::Donate(cleric(), due - 1)).unwrap();
    assert_eq!(temple.member(cleric()).lore.granted, 0);
    temple.request(Request::Donate(cleric(), 1)).unwrap();
    assert_eq!((level, temple.member(cleric()).lore.study_left()), (1, Some(12 * 60)));
}

#[test]
fn training_costs_50_and_gives_one_level() {
    let mut hall = enter(game(0).with_member(thief(), |thief| thief.earn(400)), "hall");
    assert_eq!(cost(&mut hall, |hall| hall.request(Request::Training(thief()))), 50);
    assert_eq!(hall.member(thief()).level, 2);
    assert_eq!(
        hall.request(Request::Training(thief())),
        Err(rules::Refusal::Inexperienced("Thief".into(), 400).into())
    );
}

#[test]
fn a_room_at_the_inn_lasts_until_the_party_breaks_camp() {
    let mut game = enter(game(0), "inn");
    assert_eq!(cost(&mut game, |inn| inn.request(Request::Room)), 21);
    assert!(game.take_events().contains(&Event::Lodged));
    assert_eq!(game.check_rest(), Ok(()));
    game.break_camp();
    assert_eq!(game.check_rest(), Err(Refusal::NoRestInTown));
}

#[test]
fn small_purchases_vary_within_the_manuals_prices() {
    let prices = |shop, buy: fn(Member) -> Request| {
        let paid =
            trials(|seed| cost(&mut enter(game(seed), shop), |shop| shop.request(buy(thief()))));
        *paid.iter().min().unwrap()..=*paid.iter().max().unwrap()
    };
    assert_eq!(prices("tavern", Request::Meal), 10..=10);
    assert_eq!(prices("tavern", Request::Drink), 2..=8);
    assert_eq!(prices("tavern", Request::Tip), 3..=12);
    assert_eq!(prices("magic", Request::Fortune), 2..=8);
}

#[test]
fn a_meal_heals_those_who_can_eat() {
    let hurt = game(0).with_member(thief(), |thief| _ = health::wound(thief, rules(), 50));
    let mut tavern =
        enter(hurt.with_member(mage(), |it| it.conditions.set_status(Status::Paralyzed)), "tavern");
    tavern.request(Request::Meal(thief())).unwrap();
    assert!(
        tavern.member(thief()).health.now > 50 && tavern.request(Request::Meal(mage())).is_err()
    );
}

#[test]
fn mingling_gives_new_clues_first_and_a_tip_buys_a_tale() {
    let mut tavern = enter(game(0), "tavern");
    tavern
        .request(Request::Mingle(thief()))
        .and_then(|()| tavern.request(Request::Tip(thief())))
        .unwrap();
    let news = tavern.news();
    assert!(news.contains("TURNIP") && news.contains("once a barkeep"), "{news}");
    assert_eq!(tavern.state().journal.clues.len(), 1);
}

#[test]
fn magic_points_cost_a_mage_5_each_up_to_the_maximum() {
    let mut store = enter(game(0).with_member(mage(), |mage| mage.magic.now -= 7), "magic");
    assert_eq!(cost(&mut store, |store| store.request(Request::Magic(mage(), 99))), 35);
    assert_eq!(store.member(mage()).magic.now, HERO_MAGIC);
    assert_eq!(store.request(Request::Magic(cleric(), 1)), Err(Refusal::NotAMage));
}

#[test]
fn a_spellbook_costs_200_a_level_and_must_still_be_studied() {
    let mut store = enter(game(0).with_member(mage(), |mage| mage.level = 4), "magic");
    assert_eq!(cost(&mut store, |store| store.request(Request::Spellbook(mage()))), 400);
    assert_eq!((store.member(mage()).lore.known, store.member(mage()).lore.granted), (1, 2));
    assert_eq!(store.request(Request::Spellbook(mage())), Err(Refusal::NoSpellsDue("Mage".into())));
}
