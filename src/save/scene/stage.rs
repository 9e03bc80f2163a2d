//! How far an arena's plot has got, to and from a scene's sections.

use std::array::from_fn;

use crate::game::{Arena, Fight, World};
use crate::rules::combat::plot::Switch;
use crate::rules::combat::{FIELD_SIZE, Stage, Warning};
use crate::rules::{Id, Square};
use crate::save::flaw::{Blame, Checked, each, ensure, within};
use crate::save::ids::known;
use crate::save::layout::Scene;
use crate::save::layout::scene::{ArenaRecord, WarningRecord};

pub(super) fn write(scene: &mut Scene, fight: &Fight) {
    let Some((arena, stage)) = fight.arena.zip(fight.battle.stage.as_ref()) else { return };
    let cues = stage.plot.cues.len() as u8;
    scene.arena = Some(ArenaRecord { arena: arena.number(), cues, gentle: stage.is_gentle });
    scene.switches = stage.switches.iter().map(|switch| switch.0.into()).collect();
    scene.spent = stage.spent.iter().map(|&cue| cue as u16).collect();
    let record = |warning: &Warning| WarningRecord {
        threat: warning.threat as u8,
        due: warning.due,
        marked: from_fn(|y| {
            from_fn(|x| warning.squares.contains(&Square::new(x as i16, y as i16)))
        }),
    };
    scene.warnings = stage.warnings.iter().map(record).collect();
}

pub(super) fn restore(scene: &Scene, world: &World) -> Checked<Option<(Id<Arena>, Stage)>> {
    let Some(record) = &scene.arena else { return Ok(None) };
    let id = known(&world.arenas.names, "arena", record.arena).field("arena")?;
    let Arena { name, plot, .. } = &world.arenas[id];
    ensure(usize::from(record.cues) == plot.cues.len(), format_args!("{name} has been rewritten"))?;
    let switches = each(&scene.switches, |&it| within(it, 0..=u8::MAX.into())).field("switches")?;
    let warnings = each(&scene.warnings, |WarningRecord { threat, due, marked }| {
        let threat = usize::from(*threat);
        ensure(threat < plot.threats.len(), format_args!("{name} has no warning {threat}"))?;
        let squares = Square::board(FIELD_SIZE).filter(|it| marked[it.y as usize][it.x as usize]);
        Ok(Warning { threat, due: *due, squares: squares.collect() })
    });
    let stage = Stage {
        plot: plot.clone(),
        switches: switches.into_iter().map(|it| Switch(it as u8)).collect(),
        spent: scene.spent.iter().map(|&cue| cue.into()).collect(),
        warnings: warnings.field("warnings")?,
        is_gentle: record.gentle,
    };
    Ok(Some((id, stage)))
}
