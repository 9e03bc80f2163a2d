//! Nurses, incubi, Kops, sinks and the traps that move mana. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Parley, Phase, Refusal, Role, Temper};
use crate::rules::combat::{Aim, Order};
use crate::rules::magic::Source;
use crate::rules::{Creature, Intrinsics, Office, Pool, Sort};

fn consenting(mut game: Game) -> Game {
    game.accept_favour(lead()).unwrap();
    game
}

fn in_shop(hero: Creature) -> Game {
    let game = room(hero).with_fixture(MIDDLE, "shop-floor").with_lying(MIDDLE, item("mace"));
    let game = game
        .with_fixture(MIDDLE.moved(4, 4), "stairs-up")
        .with_fixture(MIDDLE.moved(-4, 4), "stairs-down");
    game.with_band(AHEAD, "shopkeeper", Temper::Peaceful)
}

fn bands_of(game: &Game, office: Office) -> usize {
    game.chart().bands.values().filter(|it| it.office(rules()) == Some(office)).count()
}

#[test]
fn a_nurse_heals_and_toughens_only_the_unarmed_and_unarmoured() {
    let visit = |patient: Creature| {
        let patient = Creature { health: Pool { now: 50, most: 100 }, ..patient };
        room(patient).meeting("nurse", Temper::Peaceful)
    };
    assert_eq!(after_keys(&visit(plain()), "key c").lead().health.missing(), 0);
    assert_chance(50, |seed| consenting(visit(plain()).seeded(seed)).lead().health.most > 100);
    for gear in ["mace", "cloak"] {
        assert!(consenting(visit(wearing(gear))).lead().health.now < 50);
    }
}

#[test]
fn a_succubus_moves_a_man_s_level_and_mana_either_way_and_an_incubus_is_for_women() {
    let wizard = hardy(hero("wizard", 9));
    let met = room(wizard.clone()).meeting("succubus", Temper::Awake);
    let ends: Vec<_> = (0..50).map(|seed| consenting(met.clone().seeded(seed))).collect();
    let has = |level, mana| {
        ends.iter().any(|it| {
            (it.lead().level, it.lead().magic.most.cmp(&wizard.magic.most)) == (level, mana)
        })
    };
    use std::cmp::Ordering::{Greater, Less};
    assert!(has(10, Greater) && has(8, Less) && has(9, Greater) && has(9, Less));
    assert!(ends.iter().all(|it| it.is_roaming() && it.chart().bands.is_empty()));
    let mut spurned = room(wizard).meeting("incubus", Temper::Awake);
    assert!(matches!(spurned.accept_favour(lead()), Err(Refusal::NotFavoured(_))));
}

#[test]
fn theft_brings_kops_to_both_stairs_and_paying_sends_them_home() {
    let game = after_keys(&in_shop(plain()), "key g p y;expect Keystone Kops");
    assert_eq!(bands_of(&game, Office::Kop), 2);
    assert_eq!(bands_of(&after_keys(&game, "key m Up p"), Office::Kop), 0);
}

#[test]
fn a_shopkeeper_who_is_teleported_away_keeps_his_shop_and_comes_back_angry() {
    let mut game = in_shop(hardy(wearing("wand-teleportation"))).alone().stepping().attacking();
    while let Phase::Battle(fight) = game.phase()
        && fight.battle.verdict().is_none()
    {
        let zap = Order::Act(Aim::Invoke(Source::Item(0)), fight.battle.roster.fighters[6].at);
        if !fight.battle.actor().is_member() || game.command(zap).is_err() {
            game.play_turn().unwrap();
        }
    }
    game.leave_battle().unwrap();
    game.read_on().unwrap();
    assert_eq!(game.pick_up(lead(), 0), Err(Refusal::InShop));
    while game.is_roaming() {
        game.look().unwrap();
    }
    assert_eq!(game.parley(), Some(Parley::Bill(1000)));
}

#[test]
fn a_kicked_sink_yields_a_ring_or_a_lodger_once_or_else_hurts_the_foot() {
    let sink = room(plain()).with_fixture(MIDDLE, "sink");
    let kicked: Vec<_> =
        (0..30).map(|seed| after_keys(&sink.clone().seeded(seed), "key g k")).collect();
    let has_ring =
        |it: &Game| it.site().underfoot().iter().any(|it| it.sort(rules()) == Some(Sort::Ring));
    let has_lodger = |it: &Game| !it.chart().bands.is_empty() || it.battle().is_some();
    assert!(kicked.iter().any(has_ring) && kicked.iter().any(has_lodger));
    for game in &kicked {
        assert_eq!(
            game.site().role_underfoot() == Role::Fountain,
            has_ring(game) || has_lodger(game)
        );
    }
    let mut lame =
        kicked.into_iter().find(|it| it.lead().has(rules(), Intrinsics::WOUNDED_LEGS)).unwrap();
    assert!(matches!(lame.kick_sink(lead()), Err(Refusal::Lame(_))));
}

#[test]
fn a_ring_down_the_sink_is_lost_but_known() {
    let sink = room(plain()).with_fixture(MIDDLE, "sink");
    let game = after_keys(&sink.clone().holding(unknown(&sink, "ring-hunger")), "key g w Enter");
    assert!(knows(&game, "ring-hunger") && game.lead().pack.items().is_empty());
}

#[test]
fn mana_is_drained_by_anti_magic_and_deepened_by_a_magic_trap_or_a_potion_drunk_when_full() {
    let wizard = hardy(hero("wizard", 9));
    let is_deeper = |game: Game| game.lead().magic.most > wizard.magic.most;
    assert!(room(wizard.clone()).entering("anti-magic-field").lead().magic.missing() > 10);
    assert_chance(20, |seed| is_deeper(room(wizard.clone()).seeded(seed).entering("magic-trap")));
    assert!(is_deeper(room(wizard.clone()).using(item("potion-gain-energy"))));
    let sage = super::magic::stage::scholar("wizard", 30, 40);
    let spent = Creature { magic: Pool { now: 0, ..sage.magic }, ..sage.clone() };
    assert_eq!(room(spent).using(item("potion-gain-energy")).lead().magic.most, sage.magic.most);
}
