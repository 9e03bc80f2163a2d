//! Saves made in the middle of something: every section of one, and damage to each.

use std::path::Path;

use strum::VariantArray;

use super::damage::refusals;
use super::{bytes_of, content, new_game, world};
use crate::game::{
    Chest, Encounter, Instruction, Member, Mood, Phase, Reaction, RunningEvent, Spoils, TrapPlace,
};
use crate::rules::combat::plot::Switch;
use crate::rules::combat::{Consequence, Field, FighterId, Footing, Stage, Warning};
use crate::rules::magic::{Detection, PartyEffect, Passage, Shaping, Wonder, WorldEffect};
use crate::rules::{Condition, Creature, Expiry, IntrinsicSource, Intrinsics, Item, Origin};
use crate::save::layout::Scene;
use crate::save::{SaveFile, SavedGame, decode};

/// A battle that has something in every section but a chest's.
pub(super) fn full_battle() -> SavedGame {
    let (rules, before) = (&world().rules, new_game(0).state);
    let ((kind, _), (item, _)) =
        (rules.monsters.iter().next().unwrap(), rules.items.iter().next().unwrap());
    let mut state = before.clone();
    let monsters = vec![Creature::spawn(rules, &mut state.rng, kind); 2];
    state.phase = Phase::Encounter(Encounter { monsters, alert: true, lair: None });
    let mut game = content().resume(state);
    game.react(Reaction::Attack).unwrap();
    game.take_reports();

    let mut state = game.state().clone();
    (state.march.came_from, state.march.landing, state.story) =
        (Some(state.place), Some(3), Some(set_fight()));
    let Phase::Battle(fight) = &mut state.phase else { panic!("there is no battle") };
    fight.lair = Some(state.place.at);
    let mut arenas = world().arenas.iter();
    let (id, arena) = arenas.find(|(_, it)| !it.plot.threats.is_empty()).unwrap();
    fight.arena = Some(id);
    fight.battle.stage = Some(Stage {
        spent: [0].into(),
        warnings: vec![Warning { threat: 0, squares: [Field::CENTRE].into(), due: 2 }],
        ..Stage::new(arena.plot.clone(), [Switch(1)].into(), true)
    });
    let battle = &mut fight.battle;
    battle.field.clouds.insert(Field::CENTRE, 2);
    battle.field.glyphs.insert(Field::CENTRE);
    battle.surroundings.underfoot.push(item);
    let places = battle.roster.fighters.iter().map(|it| it.at).collect();
    battle.footing = Some(Footing { places, facing: state.place.facing.left(), points: 7 });
    let effects = [
        WorldEffect::Bless(PartyEffect::MagicLantern),
        WorldEffect::Wonder(Wonder::TimeWarp),
        WorldEffect::Detect(Detection::Surroundings),
        WorldEffect::Shape(Shaping::Destruction),
        WorldEffect::Quake(9),
        WorldEffect::Travel(Passage::Recall),
    ];
    battle.log.consequences = vec![Consequence::Used(item), Consequence::Banished(kind)];
    battle.log.consequences.extend(effects.map(|effect| Consequence::Worked(effect, Some(5))));
    let [member, .., foe] = &mut battle.roster.fighters[..] else { panic!("no one fights") };
    member.creature.health.now -= 1;
    (member.quarry, member.found) = (Some(FighterId(7)), Some((FighterId(7), foe.at)));
    let expiries = [Expiry::Rounds(2), Expiry::Hits(3), Expiry::EndOfBattle].into_iter().cycle();
    Condition::VARIANTS
        .iter()
        .zip(expiries)
        .for_each(|(&it, end)| foe.creature.conditions.set(it, 4, end));
    member.creature.conditions.set_turns(Condition::Blind, 9);
    let flight = IntrinsicSource {
        intrinsics: Intrinsics::FLYING,
        origin: Origin::Foe(kind),
        turns: Some(8),
    };
    foe.creature.acquired.add(flight);
    let lines = vec![(Mood::Bad, "Café!".to_owned())];
    SavedGame { before: Some(before), lines, ..SavedGame::of(state, 0) }
}

/// The first event that has a fight, waiting for it to end.
fn set_fight() -> RunningEvent {
    let mut events =
        world().maps.iter().flat_map(|(map, it)| (0..).zip(&it.events).map(move |it| (map, it)));
    let found = events.find_map(|(map, (index, event))| {
        let next = 1 + event.program.iter().position(|it| matches!(it, Instruction::Fight(_)))?;
        Some(RunningEvent { map, index, next, actor: Member::default().next(), portrait: None })
    });
    found.unwrap()
}

pub(super) fn spoils() -> SavedGame {
    let (rules, mut game) = (&world().rules, new_game(0));
    let trap = world().traps.iter().rfind(|trap| trap.found.contains(&TrapPlace::Chest)).unwrap();
    let items = rules.items.iter().take(2).map(|(kind, _)| Item::new(rules, kind, 0)).collect();
    let chest = Chest { gold: 77, items, trap: Some(trap.power.clone()) };
    game.state.phase = Phase::Spoils(Spoils { chest: Some(chest) });
    game
}

fn json_of(game: &SavedGame) -> String {
    SaveFile::from_bytes("scene", &bytes_of(game)).unwrap().to_json()
}

#[test]
fn every_section_of_a_scene_comes_back_from_the_bytes_and_from_the_json() {
    let mut keys = std::collections::BTreeSet::new();
    for game in [full_battle(), spoils()] {
        let (bytes, json) = (bytes_of(&game), json_of(&game));
        assert_eq!(decode(Path::new("scene"), &bytes, content()), Ok(game));
        assert_eq!(SaveFile::from_json("scene", &json).unwrap().to_bytes(), bytes);
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        keys.extend(json["save"]["scene"].as_object().unwrap().keys().cloned());
    }
    assert_eq!(keys.len(), Scene::shapes().len());
}

#[test]
fn any_byte_of_a_scene_is_refused_or_saves_again() {
    let save = bytes_of(&SavedGame { before: None, ..full_battle() });
    let scene = save.windows(4).position(|tag| tag == b"SCEN").unwrap();
    assert!(refusals(&save, scene..save.len() - 4) > 1000);
}

#[test]
fn a_mistake_in_the_json_of_a_scene_is_named() {
    let json = json_of(&full_battle()).replacen("\"quarry\": 8", "\"quarry\": 9", 1);
    let error = SaveFile::from_json("scene", &json).unwrap_err();
    assert_eq!(error.cause(), "scene.fighters[0].quarry: 9 is not from 0 to 8");
}
