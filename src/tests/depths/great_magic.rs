//! Wishes, genocide, confused reading, new shapes and ways out of a fight. The figures are ours.

use proptest::prelude::*;

use super::fixture::*;
use super::magic::stage::{knowing, scholar, spell};
use super::play::*;
use crate::game::{Claim, Game, Phase, Refusal, Slope, Temper, Wish};
use crate::rules::combat::{Aim, Order, Verdict};
use crate::rules::magic::Source;
use crate::rules::{
    Boon, Condition, Creature, CurseState, Intrinsics, Item, ItemTraits, Status, load,
};
use crate::screens::ScreenName;
use crate::tests::views::showing;

fn wished(words: &str) -> Result<String, Refusal> {
    Wish::read(rules(), &Default::default(), words).map(|wish| wish.name(rules()))
}

fn confused(mut creature: Creature) -> Creature {
    creature.conditions.set_turns(Condition::Confused, 99);
    creature
}

/// A party that has met ogres and wolves, and can see some of each.
fn beset(hero: Creature) -> Game {
    let game = room(hero).with_band(AHEAD, "wolf", Temper::Asleep).with_band(
        MIDDLE.moved(3, 3),
        "white-wolf",
        Temper::Asleep,
    );
    game.with(|state| state.journal.bestiary.extend([monster("wolf"), monster("newt")]))
}

fn naming(mut game: Game, kind: &str) -> Game {
    game.claim_boon(Claim::Monster(monster(kind))).unwrap();
    game
}

#[test]
fn a_wish_is_typed_confirmed_and_granted_and_waits_through_a_save() {
    let game = after_keys(&room(wearing("wand-wishing")), "key i u Esc n;expect wishes for");
    let game = after_keys(&game, "type xyzzy;key Enter;expect Nothing is called that");
    let game =
        after_keys(&game, "type blessed +2 speed boots;key Enter;expect Boots of Speed +2?;key y");
    assert_eq!(
        game.lead().pack.items()[1],
        Item { curse: CurseState::Blessed, ..item("boots-of-speed+2") }
    );
    assert_eq!(game.boon(), None);
}

#[test]
fn wishes_are_read_forgivingly_and_cut_down_to_size() {
    let wishes = [
        ("a blessed greased +7 SILVER dragon scale mail", "blessed Silver Dragon Scales +3"),
        ("longsword+1", "Long Sword +1"),
        ("cloak of displacment, please", "Cloak of Displacement"),
        ("50 scrolls of genocide", "Scroll of Genocide (2)"),
        ("2 holy water", "Holy Water (2)"),
        ("amulet of life-saving", "Amulet of Life Saving"),
        ("greyswandir", "Grayswandir"),
        ("999999 gold pieces", "5000 gold"),
    ];
    for (words, granted) in wishes {
        assert_eq!(wished(words).as_deref(), Ok(granted));
    }
    assert!(matches!(wished("dragon scales"), Err(Refusal::Which(_))));
    for barred in ["wand of wishing", "the Amulet of Ages", "orb of fate", "silver bell"] {
        assert!(matches!(wished(barred), Err(Refusal::Unwishable(_))), "{barred}");
    }
}

#[test]
fn everything_that_can_be_wished_for_comes_by_its_own_name() {
    for (id, kind) in rules().items.iter() {
        match Wish::read(rules(), &Default::default(), &kind.name) {
            Ok(Wish::Item(item)) => assert_eq!(item.kind, id, "{}", kind.name),
            other => assert_eq!(other, Err(Refusal::Unwishable(kind.name.clone()))),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]
    #[test]
    fn no_wish_brings_more_than_its_limits(words in "([+-]?[0-9]{1,22}|[a-zé]{0,6}|darts|bell|mace| ){0,6}") {
        if let Ok(Wish::Item(item)) = Wish::read(rules(), &Default::default(), &words) {
            prop_assert!(item.plus.abs() <= 3 && item.count > 0 && !item.is(rules(), ItemTraits::QUEST));
        }
    }
}

#[test]
fn genocide_empties_every_floor_of_a_kind_and_of_its_family_if_blessed() {
    let game = after_keys(&beset(wearing("scroll-genocide")), "key i u;expect Wolf;key Enter");
    assert_eq!(
        Vec::from_iter(game.chart().bands.values().map(|it| it.troops[0].1)),
        [monster("white-wolf")]
    );
    let has_wolves = |mut game: Game| {
        (5..12).any(|depth| {
            game.go_to_depth(depth, None);
            game.chart().bands.values().flat_map(|it| &it.troops).any(|it| it.1 == monster("wolf"))
        })
    };
    assert!(has_wolves(room(plain())) && !has_wolves(game));
    let blessed = beset(plain()).using(with_curse("scroll-genocide", CurseState::Blessed));
    assert!(naming(blessed, "wolf").chart().bands.is_empty());
}

#[test]
fn a_cursed_genocide_sends_for_them_instead() {
    let game =
        naming(beset(plain()).using(with_curse("scroll-genocide", CurseState::Cursed)), "newt");
    assert!(
        game.chart()
            .bands
            .values()
            .any(|it| matches!(it.troops[..], [(4..=6, kind)] if kind == monster("newt")))
    );
}

#[test]
fn genocide_of_one_s_own_shape_ends_it_or_with_unchanging_ends_oneself() {
    for (amulet, status) in [("amulet-esp", Status::Ok), ("amulet-unchanging", Status::Dead)] {
        let game = naming(
            beset(equipped(shaped("wolf"), &[amulet])).using(item("scroll-genocide")),
            "wolf",
        );
        assert_eq!((game.lead().form, game.lead().status()), (None, status));
    }
}

#[test]
fn scrolls_go_astray_for_the_confused() {
    let doomed = room(confused(wearing("amulet-life-saving"))).using(item("scroll-genocide"));
    assert_eq!(doomed.lead().status(), Status::Dead);
    assert_ne!(room(confused(plain())).using(item("scroll-teleportation")).map().depth, 10);
    let wizard = hero("wizard", 9);
    let charged =
        after_keys(&room(confused(equipped(wizard.clone(), &["scroll-recharging"]))), "key i u");
    assert!(charged.waiting(2).lead().magic.most > wizard.magic.most);
}

#[test]
fn punishment_weighs_48_pounds_and_trips_on_stairs_until_a_curse_is_removed() {
    let game = after_keys(&room(wearing("scroll-punishment")), "key i u;expect iron ball");
    assert_eq!(load::carried(game.lead(), rules()), 480);
    let fallen = game.clone().with_fixture(MIDDLE, "stairs-down").taking(Slope::Down);
    assert!(fallen.lead().health.missing() > 0);
    assert_eq!(load::carried(game.using(item("scroll-remove-curse")).lead(), rules()), 0);
}

#[test]
fn destroy_armor_takes_one_piece_and_if_blessed_a_cursed_one() {
    let dressed = room(equipped(plain(), &["helmet", "cloak", "mace"]));
    let dressed =
        dressed.with_member(lead(), |it| it.pack.get_mut(1).unwrap().curse = CurseState::Cursed);
    for seed in 0..8 {
        let game = dressed
            .clone()
            .seeded(seed)
            .using(with_curse("scroll-destroy-armor", CurseState::Blessed));
        assert_eq!(game.lead().pack, equipped(plain(), &["helmet", "mace"]).pack);
    }
}

#[test]
fn with_control_the_player_picks_the_shape_in_a_fight_or_out_of_one() {
    let shifter = equipped(plain(), &["potion-polymorph", "ring-polymorph-control"]);
    let game = after_keys(&room(shifter.clone()), "key i u;expect becomes what?;key x Enter");
    assert_eq!(game.lead().body_kind(), Some(monster("xorn")));
    let fight = room(hardy(shifter)).alone().meeting("newt", Temper::Asleep).attacking();
    let fight = after_keys(&fight, "key v i u;expect becomes what?;key x Enter");
    assert_eq!(fight.lead().body_kind(), Some(monster("xorn")));
}

#[test]
fn a_new_self_is_up_to_two_levels_better_or_worse() {
    let levels = (0..30).map(|seed| {
        let mut game =
            room(wearing("ring-polymorph-control")).seeded(seed).using(item("potion-polymorph"));
        assert_eq!(game.boon(), Some((lead(), Boon::Shape)));
        game.claim_boon(Claim::NewSelf).unwrap();
        game.lead().level
    });
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(levels)), [7, 8, 9, 10, 11]);
}

#[test]
fn a_xorn_can_eat_an_amulet_and_keep_what_it_gave_unless_that_is_a_life() {
    let keeps = |amulet, gift, seed| {
        room(shaped("xorn")).seeded(seed).eating(item(amulet)).lead().acquired.has(gift)
    };
    let xorn = room(shaped("xorn")).holding(item("amulet-esp"));
    let meals = (0..8).map(|seed| after_keys(&xorn.clone().seeded(seed), "key i u y"));
    assert!(meals.into_iter().any(|it| it.lead().acquired.has(Intrinsics::TELEPATHY)));
    assert!((0..8).all(|seed| !keeps("amulet-life-saving", Intrinsics::LIFE_SAVING, seed)));
    let mut man = room(plain()).holding(item("amulet-esp"));
    assert!(man.eat_item(lead(), crate::game::ItemPlace::Pack(0)).is_err());
}

#[test]
fn teleport_self_and_teleport_level_take_the_whole_party_out_of_a_fight() {
    for (key, leaves_floor) in [("mage-teleport-self", false), ("mage-teleport-level", true)] {
        let spell = spell(key);
        let mut game = room(knowing(scholar("wizard", 30, 40), &[key]))
            .alone()
            .meeting("ogre", Temper::Asleep)
            .attacking();
        while let Phase::Battle(fight) = game.phase()
            && fight.battle.verdict().is_none()
        {
            game.command(Order::Act(Aim::Invoke(Source::Book(spell)), fight.battle.actor().at))
                .unwrap();
        }
        assert_eq!(game.battle().unwrap().verdict(), Some(Verdict::Escape));
        game.leave_battle().unwrap();
        if let Phase::Landing(_) = game.phase() {
            game.land(MIDDLE.moved(3, 3)).unwrap();
        }
        assert_eq!(game.map().depth != 10, leaves_floor);
        assert!(
            leaves_floor
                || (game.state().place.at != MIDDLE && game.chart().bands.contains_key(&AHEAD))
        );
    }
}

#[test]
fn the_choice_of_a_boon_looks_right() {
    let game = beset(plain()).with(|state| {
        state.party.members[0].career.iter_mut().for_each(|it| it.boons = vec![Boon::Genocide])
    });
    let mut machine = showing(&game);
    assert_eq!(machine.screen(), ScreenName::Boon);
    machine.frame().check_snapshot("tests/snapshots/boon.png").unwrap();
}
