//! The way through the game: the portal, the bell, the amulet, and the endings.

use super::fixture::*;
use super::floors::dungeons;
use super::play::*;
use crate::game::{Death, Ending, Game, ItemPlace, Phase, Refusal, Role, Slope, Temper};
use crate::rules::{Alignment, Condition, Creature, CurseState, Item, ItemTraits, Pool, Square};

fn on_portal(hero: Creature) -> Game {
    game(0, 25, hero).with_fixture(MIDDLE, "portal").with_fixture(AHEAD, "stairs-down")
}

fn pious(hero: Creature) -> Creature {
    with_faith(hero, |faith| faith.record = 20)
}

/// The quick-start party, whose leader is neutral.
fn at_high_altar(side: Alignment) -> Game {
    new_game(0).standing_on(Role::HighAltar(side))
}

/// Reads and fights on until the party is free again.
fn played_out(mut game: Game) -> Game {
    while !game.is_roaming() {
        match game.phase() {
            Phase::Battle(_) => game = game.fighting(),
            Phase::Encounter(_) => game = game.attacking(),
            Phase::Lock(_) => game.walk_away().unwrap(),
            _ => game.read_on().unwrap(),
        }
    }
    game
}

#[test]
fn the_portal_admits_only_a_party_with_someone_pious_in_their_first_alignment() {
    let entry = |hero| on_portal(plain()).with_member(member(3), |it| *it = hero).take_exit();
    assert_eq!(entry(pious(plain())), Ok(()));
    assert_eq!(entry(with_faith(plain(), |it| it.record = 19)), Err(Refusal::Unworthy));
    let convert = with_faith(pious(plain()), |it| it.side = Alignment::Lawful);
    assert_eq!(entry(convert), Err(Refusal::Unworthy));
}

#[test]
fn nothing_but_the_bell_gets_a_party_below_the_portal() {
    let mut game = on_portal(plain()).standing_on(Role::Stairs(Slope::Down));
    assert_eq!(game.take_exit(), Err(Refusal::NoPassport));
    assert_eq!(self::game(0, 25, plain()).entering("trap-door").map().depth, 25);
    let cursed = with_curse("scroll-teleportation", CurseState::Cursed);
    assert!((0..6).all(|seed| game.clone().seeded(seed).using(cursed).map().depth == 24));
}

#[test]
fn the_nemesis_yields_the_bell_and_the_calling_s_prize_and_the_way_down_opens() {
    let mut game = on_portal(pious(champion("valkyrie"))).alone();
    game.take_exit().unwrap();
    assert!(game.map().off.is_some());
    let mut game = played_out(game.at(10, 3).stepping()).standing_on(Role::Portal);
    assert!(
        game.party().has_item(item("bell").kind) && game.party().has_item(item("orb-of-fate").kind)
    );
    let bell = game.lead().pack.find(rules(), ItemTraits::PASSPORT).unwrap();
    assert!(game.drop_item(lead(), bell).is_err());
    game.take_exit().unwrap();
    assert_eq!((game.map().depth, game.state().place.at), (25, MIDDLE));
    assert_eq!(game.taking(Slope::Down).map().depth, 26);
}

#[test]
fn the_amulet_is_won_from_the_high_priest_carried_up_fifty_floors_and_offered() {
    let game = dungeons()[0].clone().with_member(lead(), |it| *it = champion("valkyrie"));
    let holds_amulet = |at: &&Square| {
        game.chart().heaps[at].items.iter().any(|it| it.is(rules(), ItemTraits::OFFERING))
    };
    let lair = *game.chart().heaps.keys().find(holds_amulet).unwrap();
    let mut game = game.all_alike().at(lair.x, lair.y).with_chart(|chart| {
        chart.bands.retain(|&at, _| at == lair);
        chart.bands.values_mut().for_each(|guard| guard.temper = Temper::Awake);
    });
    game.look().unwrap();
    let mut game = played_out(game);
    game.pick_up_all(lead()).unwrap();

    let game = (0..50).fold(game, |game, _| played_out(game.taking(Slope::Up)));
    let mut game = game.standing_on(Role::HighAltar(Alignment::Neutral));
    let is_amulet = |&(.., item): &(_, _, Item)| item.is(rules(), ItemTraits::OFFERING);
    let (bearer, slot, _) = game.party().holdings().find(is_amulet).unwrap();
    game.sacrifice(bearer, ItemPlace::Pack(slot)).unwrap();
    let epitaph = game.epitaph().unwrap();
    assert_eq!((epitaph.ending, epitaph.deepest), (Ending::Victory, 50));
}

#[test]
fn an_offering_counts_10_on_the_right_altar_minus_99_on_a_wrong_one_and_minus_1_if_false() {
    let offerings = [
        ("amulet-of-ages", Alignment::Neutral, 10, Some(Ending::Victory)),
        ("amulet-of-ages", Alignment::Lawful, -99, None),
        ("false-amulet", Alignment::Neutral, -1, None),
    ];
    for (key, side, change, ending) in offerings {
        let game = at_high_altar(side).offering(item(key));
        assert_eq!((game.record(), game.epitaph().map(|it| it.ending)), (change, ending));
        assert_eq!(game.party().has_item(item(key).kind), key == "amulet-of-ages");
    }
    let mut below =
        room(plain()).with_fixture(MIDDLE, "neutral-altar").holding(item("amulet-of-ages"));
    assert_eq!(below.sacrifice(lead(), ItemPlace::Pack(0)), Err(Refusal::NoHighAltar));
}

#[test]
fn a_recall_goes_to_town_and_back_but_lifts_the_amulet_only_ten_floors() {
    let recalled = |game: Game| {
        let (from, read) = (game.map().depth, game.using(item("scroll-recall")));
        // It takes 15 to 34 turns, of which reading it is the first.
        let waiting = read.waiting(13);
        assert_eq!(waiting.map().depth, from);
        let turns = std::iter::successors(Some(waiting), |game| Some(game.clone().waiting(1)));
        turns.take(21).find(|game| game.map().depth != from).unwrap()
    };
    let bottom = dungeons()[1].clone().with_member(lead(), |it| *it = wearing("lamp"));
    let town = recalled(bottom.clone().with(|state| state.march.calm = u8::MAX));
    assert_eq!(town.map().depth, 0);
    assert_eq!(recalled(town).map().depth, 50);
    assert_eq!(recalled(bottom.holding(item("amulet-of-ages"))).map().depth, 40);
}

#[test]
fn the_score_counts_gold_depth_levels_kills_artifacts_and_victory_and_doubles_if_death_is_permanent()
 {
    for (death, times) in [(Death::Forgiving, 1), (Death::Permanent, 2)] {
        let game = at_high_altar(Alignment::Neutral).holding(item("excalibur")).with(|state| {
            (state.party.purse.gold, state.party.purse.bank, state.delve.death) = (7, 30, death);
            (state.delve.deepest, state.delve.kills) = (50, 4);
        });
        let score = game.offering(item("amulet-of-ages")).epitaph().unwrap().score;
        assert_eq!(score, times * (37 + 50 * 1000 + 6 * 250 + 4 * 10 + 2500 + 100_000));
    }
}

#[test]
fn a_beaten_party_leaves_an_epitaph() {
    let doomed = Creature { health: Pool::full(1), ..hero("valkyrie", 3) };
    let game = room(doomed).alone().meeting("ogre", Temper::Awake).attacking().fighting();
    let epitaph = game.epitaph().unwrap();
    assert_eq!(epitaph.ending, Ending::Defeat);
    assert_eq!(epitaph.party[0].who, "Valkyrie the Skirmisher");
    assert_eq!(epitaph.party[0].what, "a neutral Valkyrie of level 3");
}

#[test]
fn the_bell_is_not_lost_to_a_party_that_wins_in_a_faint() {
    let mut game = on_portal(pious(champion("valkyrie"))).alone();
    game.take_exit().unwrap();
    let mut game = game.at(10, 3).stepping();
    while game.battle().is_none() {
        game.read_on().unwrap();
    }
    let game =
        game.fighting().with_member(lead(), |it| it.conditions.set_turns(Condition::Fainting, 5));
    assert!(played_out(game).party().has_item(item("bell").kind));
}

#[test]
fn a_recall_waits_for_the_end_of_a_story_event() {
    let mut game = on_portal(pious(plain())).alone();
    game.take_exit().unwrap();

    let mut game = game.at(10, 18).stepping();
    game.state_mut().party.members[0].conditions.set_turns(Condition::Fainting, 5);
    game.state_mut().delve.recall = 2;
    assert!(!game.is_roaming() && played_out(game).map().off.is_some());
}

#[test]
fn the_quest_s_pools_are_as_deep_as_its_portal() {
    let mut game = on_portal(pious(plain()));
    game.take_exit().unwrap();
    let pool = game.state().place.ahead();
    let mut game = game.with_fixture(pool, "water").stepping();
    game.press_on().unwrap();
    assert!(game.lead().health.missing() > 25 / 2);
}
