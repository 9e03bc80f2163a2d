//! A game that is in the middle of something, to and from the nest that a save keeps it in.

mod battle;
mod consequences;
mod fighters;
mod monsters;
mod stage;
mod story;

use super::flaw::{Blame, Checked, Flaw, each, ensure};
use super::item::loose;
use super::layout::depths::ArticleRecord;
use super::layout::records::SpotRecord;
use super::layout::scene::{self, ChestRecord, MomentRecord, PlaceRecord};
use super::layout::{List, Ordinal, Scene, Sections, Text};
use super::party;
use crate::game::{Chest, Encounter, Fight, Lock, Phase, Place, Spoils, State, TrapPlace, World};
use crate::rules::Square;
use crate::rules::combat::Battle;

/// `None` for a party that is free, or whose game is over. `sections` hold the rest of the state.
pub(super) fn of(state: &State, world: &World, sections: &Sections) -> Option<Scene> {
    let mut scene = Scene { moment: moment(state)?, ..Scene::default() };
    scene.story = state.story.as_ref().map(|running| story::record(running, world));
    match &state.phase {
        // A story's chest is in the story.
        Phase::Lock(Lock::Chest(chest)) | Phase::Spoils(Spoils { chest: Some(chest) })
            if state.story.is_none() =>
        {
            let trap = Text::fitting(chest.trap.as_ref().map_or("", |trap| &trap.name));
            scene.chest = Some(ChestRecord { gold: chest.gold, trap });
            scene.treasure = chest.items.iter().map(ArticleRecord::of).collect();
        }
        Phase::Encounter(encounter) => monsters::write(&mut scene, encounter.monsters.iter()),
        Phase::Battle(fight) => {
            battle::write(&mut scene, &fight.battle);
            stage::write(&mut scene, fight);
            let mut fighting = state.clone();
            fighting.swap_fighters();
            let fighting = Sections::of(&fighting, world, sections.head.clone());
            scene.fighting = Some(Box::new(sections.changes_to(fighting)));
        }
        _ => {}
    }
    Some(scene)
}

fn moment(state: &State) -> Option<MomentRecord> {
    let (mut range, mut alert, mut lair) = (state.march.landing, false, None);
    let phase = match &state.phase {
        Phase::Roaming | Phase::Ended(_) => return None,
        Phase::Pause => scene::Phase::Pause,
        Phase::Choice(_) => scene::Phase::Choice,
        Phase::Question => scene::Phase::Question,
        Phase::Volunteer => scene::Phase::Volunteer,
        Phase::Lock(Lock::Door) => scene::Phase::Door,
        Phase::Lock(Lock::Chest(_)) => scene::Phase::Chest,
        Phase::Trap => scene::Phase::Trap,
        Phase::Brink => scene::Phase::Brink,
        Phase::Spoils(_) => scene::Phase::Spoils,
        Phase::Shop(..) => scene::Phase::Shop,
        Phase::Landing(within) => {
            range = Some(*within);
            scene::Phase::Landing
        }
        Phase::Encounter(encounter) => {
            (alert, lair) = (encounter.alert, encounter.lair);
            scene::Phase::Encounter
        }
        Phase::Battle(fight) => {
            lair = fight.lair;
            scene::Phase::Battle
        }
    };
    let place = |Place { map, at, facing }| PlaceRecord {
        spot: SpotRecord::of(map, at),
        facing: Ordinal(facing),
    };
    Some(MomentRecord {
        phase: Ordinal(phase),
        range: range.unwrap_or(0),
        alert,
        lair: List::fitting(lair.into_iter().map(|at| SpotRecord::of(state.place.map, at))),
        came_from: List::fitting(state.march.came_from.into_iter().map(place)),
    })
}

/// Puts a state that `sections` have given back into the middle of its scene.
pub(super) fn restore(
    scene: &Scene,
    sections: &Sections,
    mut state: State,
    world: &World,
) -> Checked<State> {
    let moment = &scene.moment;
    let came_from = each(moment.came_from.as_slice(), |PlaceRecord { spot, facing }| {
        spot.restore(world).map(|(map, at)| Place { map, at, facing: facing.0 })
    });
    state.march.came_from = came_from.field("came_from").field("moment")?.pop();
    let is_pending = moment.range > 0 && moment.phase.0 != scene::Phase::Landing;
    state.march.landing = is_pending.then_some(moment.range);
    let story = scene.story.as_ref().map(|record| story::restore(record, world));
    state.story = story.transpose().field("story")?;
    state.phase = phase(scene, sections, &state, world)?;
    Ok(state)
}

fn phase(scene: &Scene, sections: &Sections, state: &State, world: &World) -> Checked<Phase> {
    let (moment, facts) = (&scene.moment, state.facts(world));
    let lair = lair(moment, state, world).field("lair").field("moment")?;
    let facing = |phase| {
        let has_room = facts.site.map.cell(state.place.ahead()).is_some();
        ensure(has_room, "there is no square ahead").field("moment").map(|()| phase)
    };
    Ok(match moment.phase.0 {
        scene::Phase::Door => facing(Phase::Lock(Lock::Door))?,
        scene::Phase::Trap => facing(Phase::Trap)?,
        scene::Phase::Brink => facing(Phase::Brink)?,
        scene::Phase::Landing => Phase::Landing(moment.range.max(1)),
        scene::Phase::Spoils => Phase::Spoils(Spoils { chest: chest(scene, world)? }),
        scene::Phase::Chest if state.story.is_none() => {
            Phase::Lock(Lock::Chest(chest(scene, world)?.ok_or_else(|| missing("chest"))?))
        }
        scene::Phase::Encounter => {
            let monsters = monsters::restore(scene, &world.rules)?;
            ensure(!monsters.is_empty(), "there are none").field("monsters")?;
            Phase::Encounter(Encounter { monsters, alert: moment.alert, lair })
        }
        scene::Phase::Battle => {
            let changes = scene.fighting.as_ref().ok_or_else(|| missing("fighting"))?;
            let members =
                party::restore(&sections.changed_by(changes), &world.rules).field("fighting")?;
            let (arena, stage) = stage::restore(scene, world)?.unzip();
            let mut battle = Battle { stage, ..battle::restore(scene, members, facts)? };
            state.party.name_pets(&mut battle);
            Phase::Battle(Box::new(Fight { battle, lair, arena }))
        }
        told @ (scene::Phase::Pause
        | scene::Phase::Choice
        | scene::Phase::Question
        | scene::Phase::Volunteer
        | scene::Phase::Chest
        | scene::Phase::Shop) => {
            let running = state.story.as_ref().ok_or_else(|| missing("story"))?;
            story::phase(told, running, facts).field("story")?
        }
    })
}

fn missing(key: &str) -> Flaw {
    Flaw::new(format_args!("this phase needs `{key}`"))
}

fn lair(moment: &MomentRecord, state: &State, world: &World) -> Checked<Option<Square>> {
    let Some(spot) = moment.lair.as_slice().first() else { return Ok(None) };
    let (map, at) = spot.restore(world)?;
    ensure(map == state.place.map, "it is not on the party's map").map(|()| Some(at))
}

fn chest(scene: &Scene, world: &World) -> Checked<Option<Chest>> {
    let Some(ChestRecord { gold, trap: name }) = &scene.chest else { return Ok(None) };
    let mut traps = world.traps.iter().filter(|trap| trap.found.contains(&TrapPlace::Chest));
    let trap = traps.find(|trap| Text::fitting(&trap.power.name) == *name);
    let is_known = trap.is_some() || name.as_str().is_empty();
    ensure(is_known, format_args!("no chest has a trap called {:?}", name.as_str()))
        .field("chest")?;
    let items =
        each(&scene.treasure, |it| it.restore(&world.rules).and_then(loose)).field("treasure")?;
    Ok(Some(Chest { gold: *gold, items, trap: trap.map(|trap| trap.power.clone()) }))
}
