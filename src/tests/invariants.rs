//! What must hold of any battle, whoever fights it, wherever, and however badly.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::fixture::*;
use crate::rules::combat::{Aim, Battle, FIELD_SIZE, Field, Ground, Order, Side};
use crate::rules::magic::Source;
use crate::rules::{Direction, Rng, Square, Status};

/// Far more than any real battle takes.
const TURN_LIMIT: usize = 20_000;

/// Ground strewn with walls and water, but clear where the party stands.
fn fields() -> impl Strategy<Value = Field> {
    (any::<u64>(), 0..50).prop_map(|(seed, clutter)| {
        let mut rng = Rng::new(seed);
        let obstacles = [Ground::Wall, Ground::Wall, Ground::Gap, Ground::Door, Ground::SecretDoor];
        Field::from_fn(|at| {
            let strewn = at.range_to(Field::CENTRE) > 1 && rng.percent(clutter);
            if strewn { obstacles[rng.below(obstacles.len())] } else { Ground::Open }
        })
    })
}

/// Any monsters at all, the built-in ones included.
fn bands() -> impl Strategy<Value = Vec<&'static str>> {
    let monsters = &rules().monsters;
    let keys: Vec<_> = monsters.iter().map(|(id, _)| monsters.names.key(id)).collect();
    prop::collection::vec((select(keys), 1..=8usize), 1..=4)
        .prop_map(|kinds| kinds.into_iter().flat_map(|(key, count)| vec![key; count]).collect())
}

/// Mostly nonsense, and aimed near the party or just off the field.
fn orders() -> impl Strategy<Value = Order> {
    let sources = rules().spells.iter().map(|(id, _)| Source::Spell(id));
    let sources = sources.chain([Source::Item(0), Source::Talent(0), Source::Talent(9)]);
    let aims: Vec<_> = sources.map(Aim::Invoke).chain([Aim::Fire, Aim::TurnUndead]).collect();
    let along = || prop_oneof![9 => 7..14i16, 1 => -1..=FIELD_SIZE];
    prop_oneof![
        select(&Direction::ALL[..]).prop_map(Order::Step),
        select(vec![Order::Stand, Order::Retrace, Order::Delay, Order::Flee, Order::EndTurn]),
        (select(aims), along(), along()).prop_map(|(aim, x, y)| Order::Act(aim, Square::new(x, y))),
    ]
}

fn walkable_from_centre(field: &Field) -> BTreeSet<Square> {
    let (mut reached, mut frontier) = (BTreeSet::new(), vec![Field::CENTRE]);
    while let Some(square) = frontier.pop() {
        if field.is_passable(square) && reached.insert(square) {
            frontier.extend(Direction::ALL.map(|way| square.step(way)));
        }
    }
    reached
}

fn assert_sound(battle: &Battle) {
    let mut taken = BTreeSet::new();
    for (_, fighter) in battle.roster.present() {
        let creature = &fighter.creature;
        assert!(taken.insert(fighter.at), "two fighters on {}", fighter.at);
        assert!(battle.field.ground(fighter.at).is_some());
        assert!(fighter.side == Side::Monsters || battle.field.is_passable(fighter.at));
        assert!((-9..=creature.health.most).contains(&creature.health.now));
        assert!((0..=creature.magic.most).contains(&creature.magic.now));
        let down = matches!(creature.status(), Status::Unconscious | Status::Dead | Status::Stoned);
        assert!(creature.health.now > 0 || down);
    }
    assert!(battle.verdict().is_some() || battle.actor().creature.can_act());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn monsters_start_3_squares_off_facing_the_party_and_with_a_path(
        seed: u64, field in fields(), foes in bands(),
    ) {
        let battle = Arena::set_up(seed, party(1).to_vec(), &foes, field, None).battle;
        let (party, monsters) = battle.roster.fighters.split_at(6);
        let walkable = walkable_from_centre(&battle.field);
        prop_assert_eq!(monsters.len(), foes.len());
        for monster in monsters {
            prop_assert!(party.iter().all(|member| member.at.range_to(monster.at) >= 3));
            prop_assert!(walkable.contains(&monster.at));
            let ahead = monster.at.step(monster.facing);
            prop_assert!(ahead.steps_to(Field::CENTRE) < monster.at.steps_to(Field::CENTRE));
        }
    }

    #[test]
    fn every_battle_stays_sound_and_ends(
        seed: u64,
        level in 1..=13u8,
        field in fields(),
        foes in bands(),
        blunders in prop::collection::vec(orders(), 0..150),
    ) {
        let mut arena = Arena::set_up(seed, party(level).to_vec(), &foes, field, None);
        for order in blunders {
            // A refusal is as good an answer as any.
            let _ = arena.obey(order);
            assert_sound(&arena.battle);
        }
        for _ in 0..TURN_LIMIT {
            if arena.battle.verdict().is_some() {
                break;
            }
            arena.play_turn();
            assert_sound(&arena.battle);
        }
        prop_assert!(arena.battle.verdict().is_some());
    }
}
