//! A battle, to and from a scene's sections. Reports that are yet to be shown are not kept.

use std::array::from_fn;

use super::{consequences, fighters, monsters};
use crate::game::{Facts, PARTY_SIZE};
use crate::rules::combat::{Battle, Field, FighterId, Footing, Log, TurnOrder};
use crate::rules::magic::Surroundings;
use crate::rules::{Creature, Square};
use crate::save::flaw::{Blame, Checked, Flaw, each, ensure, within};
use crate::save::ids::{known, numbers};
use crate::save::layout::scene::{BattleRecord, CloudRecord};
use crate::save::layout::{List, Ordinal, Scene};

pub(super) fn write(scene: &mut Scene, battle: &Battle) {
    let Battle { field, footing, .. } = battle;
    let ground = |x, y| Ordinal(field.ground(Square::new(x as i16, y as i16)).unwrap_or_default());
    scene.battle = Some(BattleRecord {
        round: battle.round(),
        last_bloodshed: battle.last_bloodshed,
        ether_returns: battle.ether_returns,
        purse: battle.purse,
        dark: battle.surroundings.is_dark,
        verdict: List::fitting(battle.verdict().into_iter().map(Ordinal)),
        moving: footing.is_some(),
        start_facing: Ordinal(footing.as_ref().map(|it| it.facing).unwrap_or_default()),
        start_points: footing.as_ref().map_or(0, |it| it.points),
        ground: from_fn(|y| from_fn(|x| ground(x, y))),
    });
    let cloud = |(&square, &rounds): (&Square, _)| CloudRecord { square: square.into(), rounds };
    scene.clouds = field.clouds.iter().map(cloud).collect();
    let glyphs = field.glyphs.iter().filter(|&&square| field.ground(square).is_some());
    scene.glyphs = glyphs.map(|&square| square.into()).collect();
    scene.underfoot = numbers(&battle.surroundings.underfoot);
    scene.consequences = battle.log.consequences.iter().map(consequences::record).collect();
    fighters::write(scene, battle);
    monsters::write(scene, battle.roster.fighters[PARTY_SIZE..].iter().map(|it| &it.creature));
}

pub(super) fn restore(
    scene: &Scene,
    members: [Creature; PARTY_SIZE],
    facts: Facts,
) -> Checked<Battle> {
    let rules = &facts.site.world.rules;
    let record = scene.battle.as_ref().ok_or_else(|| Flaw::new("this phase needs `battle`"))?;
    let creatures = members.into_iter().chain(monsters::restore(scene, rules)?).collect();
    let verdict = record.verdict.as_slice().first().map(|verdict| verdict.0);
    let turns = turn_order(scene, record.round);
    ensure(verdict.is_some() || !turns.queue.is_empty(), "it is no one's turn")
        .field("fighters")?;
    let underfoot = each(&scene.underfoot, |&id| known(&rules.items.names, "item", id));
    let sequels = each(&scene.consequences, |record| consequences::restore(record, rules));
    Ok(Battle {
        field: field(scene, record),
        roster: fighters::restore(scene, creatures)?,
        purse: record.purse,
        surroundings: Surroundings {
            is_dark: record.dark,
            underfoot: underfoot.field("underfoot")?,
            ..facts.surroundings()
        },
        turns,
        footing: record.moving.then(|| Footing {
            places: scene.fighters.iter().map(|fighter| (&fighter.start).into()).collect(),
            facing: record.start_facing.0,
            points: record.start_points,
        }),
        ether_returns: record.ether_returns,
        last_bloodshed: within(record.last_bloodshed, 0..=record.round)
            .field("last_bloodshed")
            .field("battle")?,
        verdict,
        stage: None,
        log: Log { reports: Vec::new(), consequences: sequels.field("consequences")? },
    })
}

fn field(scene: &Scene, record: &BattleRecord) -> Field {
    let mut field = Field::from_fn(|Square { x, y }| record.ground[y as usize][x as usize].0);
    field.clouds.extend(scene.clouds.iter().map(|it| (Square::from(&it.square), it.rounds)));
    field.glyphs.extend(scene.glyphs.iter().map(Square::from));
    field
}

fn turn_order(scene: &Scene, round: u32) -> TurnOrder {
    let mut waiting: Vec<_> =
        scene.fighters.iter().enumerate().filter(|(_, it)| it.turn > 0).collect();
    waiting.sort_by_key(|(_, fighter)| fighter.turn);
    let queue = waiting.into_iter().map(|(index, _)| FighterId(index)).collect();
    TurnOrder { round, queue, surprised: None }
}
