//! The five auras. Their radii, their damage and the umbra's penalty are ours.

use strum::VariantArray;

use super::fixture::*;
use super::magic::stage::*;
use crate::game::{Halt, State, stealth};
use crate::rules::combat::{
    Aim, AimedAction, Aura, Blow, Coverage, FIELD_SIZE, Field, FighterId, Order, sight,
};
use crate::rules::magic::{Outcome, Source};
use crate::rules::{
    Creature, Direction, Exertion, IntrinsicSource, Origin, Refusal, Rng, Square, Status,
    TurnContext, health, treasure, turn,
};

/// With the radius of each, and an artifact, a scroll and a monster that give it.
const AURAS: [(Aura, i16, &str, &str, &str); 5] = [
    (Aura::Halo, 2, "sunsword", "scroll-halo", "angel"),
    (Aura::Umbra, 2, "ring-of-shadows", "scroll-umbra", "dark-angel"),
    (Aura::RingOfFlames, 1, "salamanders-collar", "scroll-ring-of-flames", "salamander"),
    (Aura::PolarVortex, 2, "north-wind", "scroll-polar-vortex", "twister"),
    (Aura::Silence, 3, "librarians-hood", "scroll-silence", "silent-spectre"),
];

fn emit(creature: &mut Creature, aura: Aura) {
    creature.acquired.add(IntrinsicSource {
        intrinsics: aura.intrinsic(),
        origin: Origin::Dungeon,
        turns: None,
    });
}

/// A Tourist's turn, with a friend behind and the foes in a column to the north.
fn stage(items: &[&str], foes: &[&str]) -> Stage {
    Stage::using(Source::Item(0), equipped(hero("tourist", 1), items), foes)
}

fn play(mut stage: Stage) -> Arena {
    stage.arena.battle = stage.start;
    stage.arena
}

/// How far from a fighter an aura is at work, which must be the same all round.
fn reach(arena: &Arena, aura: Aura, source: FighterId) -> i16 {
    let centre = arena.battle[source].at;
    let covered = Square::board(FIELD_SIZE)
        .filter(|&at| at != centre && Coverage::of(&arena.battle, rules()).covers(aura, at));
    let ranges: Vec<_> = covered.map(|at| at.range_to(centre)).collect();
    let radius = ranges.iter().copied().max().unwrap_or(0);
    assert_eq!(ranges.len(), centre.surroundings(radius).count() - 1);
    radius
}

fn end_turn_of(arena: &mut Arena, who: FighterId) {
    arena.pass_to(who);
    arena.obey(Order::EndTurn).unwrap();
}

/// The first blow of a neighbour must hit as often as if this were added to its roll.
#[track_caller]
fn assert_aim(mut stage: Stage, who: FighterId, whom: FighterId, bonus: f64) {
    stage.start[foe(0)].at = north(1);
    let mut arena = play(stage);
    arena.pass_to(who);
    let start = arena.battle.clone();
    let needed = arena.creature(who).profile(rules()).to_hit
        + arena.creature(whom).profile(rules()).swiftness;
    let chance = 5.0 * (21.0 - f64::from(needed) + bonus);
    assert_chance(chance as u8, |_| {
        arena.battle = start.clone();
        arena.strike(who, whom)[0] != Blow::Miss
    });
}

/// What a fighter loses each time that someone's turn ends.
fn wounds(stage: Stage, mover: FighterId, victim: FighterId) -> Vec<i32> {
    let mut arena = play(stage);
    end_turn_of(&mut arena, HERO);
    arena.pass_to(mover);
    let start = arena.battle.clone();
    let wound = |_| {
        arena.battle = start.clone();
        end_turn_of(&mut arena, mover);
        outcomes(&arena, victim)
            .iter()
            .map(|it| if let Outcome::Hurt(damage) = it { *damage } else { 0 })
            .sum()
    };
    (0..60).map(wound).collect()
}

#[test]
fn each_aura_comes_of_an_artifact_a_scroll_and_a_monster_and_has_its_radius() {
    assert_eq!(AURAS.map(|it| it.0), Aura::VARIANTS);
    for (aura, radius, artifact, scroll, monster) in AURAS {
        let mut worn = play(stage(&[artifact], &["newt"]));
        end_turn_of(&mut worn, HERO);
        assert_eq!(reach(&worn, aura, HERO), radius, "{artifact}");
        assert_eq!(reach(stage(&[scroll], &["newt"]).cast(), aura, HERO), radius, "{scroll}");
        let mut born = stage(&[], &[monster]);
        born.start.field.clouds.clear();
        let mut born = play(born);
        end_turn_of(&mut born, foe(0));
        assert_eq!(reach(&born, aura, foe(0)), radius, "{monster}");
    }
}

#[test]
fn each_aura_has_a_scroll_and_a_monster_in_generated_dungeons_and_an_artifact_that_can_be() {
    for (aura, _, artifact, scroll, _) in AURAS {
        let emits = |&id: &_| rules().monsters[id].intrinsics.contains(aura.intrinsic());
        assert!(findings().monsters.iter().any(emits), "{aura}");
        assert!(findings().items.contains(&item(scroll).kind), "{scroll}");
        let kind = item(artifact).kind;
        assert_eq!(
            treasure::draw_kind(rules(), &mut Rng::new(0), world().bottom(), |id, _| id == kind),
            Some(kind)
        );
    }
}

#[test]
fn each_aura_moves_with_its_source_and_a_scrolls_runs_out() {
    for (aura, radius, _, scroll, _) in AURAS {
        let mut stage = stage(&[scroll], &["newt"]);
        let arena = stage.cast();
        let beyond = Field::CENTRE.walk(Direction::East, radius + 1);
        assert!(!Coverage::of(&arena.battle, rules()).covers(aura, beyond));
        arena.pass_to(HERO);
        arena.battle[FRIEND].at = north(-RANGE);
        arena.obey(Order::Step(Direction::East)).unwrap();
        end_turn_of(arena, HERO);
        assert!(Coverage::of(&arena.battle, rules()).covers(aura, beyond), "{aura}");
        let mut reader = arena.creature(HERO).clone();
        let moment = TurnContext { exertion: Exertion::Active, is_night: false };
        (0..40).for_each(|_| _ = turn::pass(&mut reader, rules(), &mut Rng::new(0), moment));
        assert!(!reader.has(rules(), aura.intrinsic()));
    }
}

#[test]
fn a_wall_shelters_from_an_aura_and_a_dead_source_has_none() {
    let mut stage = stage(&[], &["silent-spectre", "newt"]);
    let is_silent =
        |stage: &Stage| Coverage::of(&stage.start, rules()).covers(Aura::Silence, north(RANGE - 2));
    assert!(is_silent(&stage));
    stage.start.field = walled(north(RANGE - 1));
    assert!(!is_silent(&stage));
    stage.start.field = walled(north(-RANGE));
    health::inflict(&mut stage.start[foe(0)].creature, rules(), Status::Dead);
    assert!(!is_silent(&stage));
}

#[test]
fn a_halo_shows_the_invisible_unless_an_umbra_puts_it_out() {
    let mut stage = stage(&["sunsword"], &["black-light"]);
    assert!(!sight::is_known(&stage.start, rules(), foe(0)));
    stage.start[foe(0)].at = north(2);
    assert!(sight::is_known(&stage.start, rules(), foe(0)));
    emit(&mut stage.start[foe(0)].creature, Aura::Umbra);
    assert!(!sight::is_known(&stage.start, rules(), foe(0)));
    assert_eq!(
        [0, -1].map(|it| Coverage::of(&stage.start, rules()).covers(Aura::Halo, north(it))),
        [false, true]
    );
}

#[test]
fn a_halo_adds_1_and_1d8_to_hit_those_in_it_but_not_the_party_that_casts_it() {
    let haloed = |source| {
        let mut stage = stage(&[], &["newt"]);
        emit(&mut stage.start[source].creature, Aura::Halo);
        stage
    };
    assert_aim(haloed(HERO), HERO, foe(0), 5.5);
    assert_aim(haloed(HERO), foe(0), HERO, 0.0);
    assert_aim(haloed(foe(0)), foe(0), HERO, 5.5);
}

#[test]
fn an_umbra_takes_3_off_the_aim_of_all_in_it_but_its_source_demons_and_the_undead() {
    let shaded = |source, monster| {
        let mut stage = stage(&[], &[monster]);
        emit(&mut stage.start[source].creature, Aura::Umbra);
        stage
    };
    assert_aim(shaded(FRIEND, "newt"), HERO, foe(0), -3.0);
    assert_aim(shaded(HERO, "newt"), HERO, foe(0), 0.0);
    for (monster, bonus) in [("newt", -3.0), ("imp", 0.0), ("zombie", 0.0)] {
        assert_aim(shaded(HERO, monster), foe(0), HERO, bonus);
    }
}

#[test]
fn a_halo_leaves_two_fifths_of_stealth_an_umbra_adds_half_and_silence_takes_50() {
    let stealth = |aura: Option<Aura>| {
        let party = |state: &mut State| {
            state
                .party
                .members
                .iter_mut()
                .for_each(|it| aura.into_iter().for_each(|aura| emit(it, aura)))
        };
        let game = game(0, DEPTH, hero("tourist", 1)).with(party);
        stealth::of(game.party(), game.rules())
    };
    assert_eq!(
        [None, Some(Aura::Halo), Some(Aura::Umbra), Some(Aura::Silence)].map(stealth),
        [40, 16, 60, -10]
    );
}

#[test]
fn flames_burn_whoever_ends_a_turn_in_them_but_not_their_source_or_the_fiery() {
    let ringed = |monster| {
        let mut stage = Stage::using(
            Source::Item(0),
            equipped(hero("tourist", 12), &["salamanders-collar"]),
            &[monster],
        );
        stage.start[foe(0)].at = north(1);
        stage.start.field.clouds.insert(north(0), 9);
        stage
    };
    assert_dice("3d8", wounds(ringed("newt"), foe(0), foe(0)));
    assert_dice("3d8", wounds(ringed("newt"), FRIEND, FRIEND));
    assert_dice("0", wounds(ringed("magma-hound"), foe(0), foe(0)));
    assert_dice("0", wounds(ringed("newt"), HERO, HERO));
}

#[test]
fn flames_linger_for_three_rounds_after_their_source_has_gone() {
    let mut arena = play(stage(&["salamanders-collar"], &["newt"]));
    end_turn_of(&mut arena, HERO);
    arena.battle[HERO].at = north(-RANGE);
    let burns = [(); 3].map(|()| {
        end_turn_of(&mut arena, FRIEND);
        arena.pass_to(HERO);
        Coverage::of(&arena.battle, rules()).covers(Aura::RingOfFlames, north(1))
    });
    assert_eq!(burns, [true, true, false]);
}

#[test]
fn flames_swallow_ice_magic_and_no_other() {
    for (key, is_lost) in
        [("mage-frost-bolt", true), ("mage-frost-ball", true), ("mage-acid-bolt", false)]
    {
        let mut stage = Stage::of(key, &["newt"]);
        stage.start.field.clouds.insert(north(3), 3);
        assert_eq!(stage.cast().damage_to(foe(0)) == 0, is_lost, "{key}");
    }
}

#[test]
fn a_vortex_freezes_all_but_its_source_and_only_half_of_that_can_be_resisted() {
    let whirled = |monster| {
        let mut stage = stage(&["north-wind"], &[monster]);
        stage.start[foe(0)].at = north(2);
        stage
    };
    assert_dice("2d8", wounds(whirled("newt"), HERO, foe(0)));
    assert_dice("2d8", wounds(whirled("newt"), HERO, FRIEND));
    assert_dice("0", wounds(whirled("newt"), HERO, HERO));
    assert!(wounds(whirled("white-wolf"), HERO, foe(0)).iter().all(|it| (1..=8).contains(it)));
}

#[test]
fn a_vortex_turns_creatures_and_clouds_counterclockwise() {
    let mut stage = stage(&["north-wind"], &["newt"; 4]);
    let around = |offsets: [(i16, i16); 4]| offsets.map(|(dx, dy)| north(0).moved(dx, dy));
    for (index, at) in around([(0, -2), (-2, -2), (2, 1), (3, 0)]).into_iter().enumerate() {
        stage.start[foe(index)].at = at;
    }
    stage.start.field.clouds.insert(north(1), 3);
    let mut arena = play(stage);
    end_turn_of(&mut arena, HERO);
    assert_eq!(
        [0, 1, 2, 3].map(|index| arena.battle[foe(index)].at),
        around([(-1, -2), (-2, -1), (2, 0), (3, 0)])
    );
    assert_eq!(arena.battle[FRIEND].at, north(-1).moved(1, 0));
    assert_eq!(arena.battle.field.clouds.keys().collect::<Vec<_>>(), [&north(1).moved(-1, 0)]);
}

#[test]
fn a_vortex_carries_no_one_into_a_wall_or_onto_one_who_is_stuck() {
    let mut stage = stage(&["north-wind"], &["newt"; 2]);
    let places = [north(2), north(2).moved(1, 0)];
    (stage.start[foe(0)].at, stage.start[foe(1)].at) = places.into();
    stage.start.field = walled(north(2).moved(-1, 0));
    let mut arena = play(stage);
    end_turn_of(&mut arena, HERO);
    assert_eq!([0, 1].map(|index| arena.battle[foe(index)].at), places);
}

#[test]
fn silence_stops_scrolls_spells_and_prayers_but_not_wands_or_potions() {
    let priest = equipped(hero("priest", 5), &["scroll-light", "wand-fire", "potion-healing"]);
    let mut stage =
        Stage::with(knowing(priest, &["priest-bless"]), "priest-bless", &["silent-spectre"]);
    let [scroll, wand, potion] = [0, 1, 2].map(|slot| Aim::Invoke(Source::Item(slot)));
    let aims = [
        scroll,
        Aim::Invoke(Source::Book(spell("priest-bless"))),
        Aim::Pray,
        Aim::TurnUndead,
        wand,
        potion,
    ];
    for (range, stopped) in [(4, 0), (3, 4)] {
        stage.start[foe(0)].at = north(range);
        for (index, aim) in aims.into_iter().enumerate() {
            assert_eq!(
                AimedAction::new(&stage.start, rules(), aim).check().err(),
                (index < stopped).then_some(Refusal::Silenced)
            );
        }
    }
}

#[test]
fn silence_stops_a_monsters_spells_and_cries_but_not_its_breath_or_a_demons_magic() {
    for (monster, is_stopped) in [
        ("evil-mage", true),
        ("banshee", true),
        ("werewolf", true),
        ("red-dragon", false),
        ("pit-fiend", false),
    ] {
        let mut stage = stage(&["librarians-hood"], &[monster]);
        stage.start[foe(0)].at = north(3);
        let mut arena = play(stage);
        arena.pass_to(foe(0));
        let refusal =
            AimedAction::new(&arena.battle, rules(), Aim::Invoke(Source::Talent(0))).check().err();
        assert_eq!(refusal, is_stopped.then_some(Refusal::Silenced), "{monster}");
    }
}

#[test]
fn one_members_silence_hushes_the_whole_party_on_the_march() {
    let mut game = floor(0, "priest-bless").with_member(member(4), |it| emit(it, Aura::Silence));
    let casting =
        game.invoke(member(0), Source::Book(spell("priest-bless")), member(0), Halt::Standing);
    assert_eq!([casting, game.pray(member(0))], [(); 2].map(|()| Err(Refusal::Silenced.into())));
}
