//! The monsters that are being met or fought, to and from a scene's sections.

use crate::rules::{Attributes, Creature, Form, Pool, Rules};
use crate::save::flaw::{Blame, Checked, Flaw, each, ensure, within};
use crate::save::ids::{known, known_if_any, number_if_any};
use crate::save::layout::Scene;
use crate::save::layout::depths::GiftRecord;
use crate::save::layout::scene::{FoeGiftRecord, MonsterRecord};

pub(super) fn write<'a>(scene: &mut Scene, monsters: impl Iterator<Item = &'a Creature>) {
    for (monster, creature) in (0..).zip(monsters) {
        scene.monsters.push(MonsterRecord::of(creature));
        scene.boons.extend(creature.acquired.sources().iter().map(|gift| {
            let GiftRecord { intrinsics, source, id, runs_out, turns, .. } =
                GiftRecord::of(0, gift);
            FoeGiftRecord { monster, intrinsics, source, id, runs_out, turns }
        }));
    }
}

pub(super) fn restore(scene: &Scene, rules: &Rules) -> Checked<Vec<Creature>> {
    let mut monsters = each(&scene.monsters, |record| record.restore(rules)).field("monsters")?;
    each(&scene.boons, |&FoeGiftRecord { monster, intrinsics, source, id, runs_out, turns }| {
        let bearer = monsters.get_mut(usize::from(monster));
        let bearer =
            bearer.ok_or_else(|| Flaw::new(format_args!("there is no monster {monster}")))?;
        GiftRecord { member: 0, intrinsics, source, id, runs_out, turns }.restore(bearer, rules)
    })
    .field("boons")?;
    Ok(monsters)
}

impl MonsterRecord {
    fn of(creature: &Creature) -> Self {
        let own_health = creature.form.map(|form| form.own_health).unwrap_or_default();
        Self {
            kind: number_if_any(creature.body_kind()),
            level: creature.level,
            attributes: creature.attributes.into_array(),
            hit_points: creature.health.now,
            max_hit_points: creature.health.most,
            magic_points: creature.magic.now,
            max_magic_points: creature.magic.most,
            form: number_if_any(creature.form.map(|form| form.monster)),
            form_turns: creature.form.map_or(0, |form| form.turns),
            own_hit_points: own_health.now,
            own_max_hit_points: own_health.most,
        }
    }

    fn restore(&self, rules: &Rules) -> Checked<Creature> {
        let kind = known(&rules.monsters.names, "monster", self.kind).field("kind")?;
        let health = pool(self.hit_points, self.max_hit_points).field("hit_points")?;
        let highest = rules.tables.highest_maximum();
        each(self.attributes, |score| within(score, 1..=highest)).field("attributes")?;
        let shape = known_if_any(&rules.monsters.names, "monster", self.form).field("form")?;
        let form = shape.map(|monster| {
            let own_health = pool(self.own_hit_points, self.own_max_hit_points.max(1));
            own_health.map(|own_health| Form { monster, turns: self.form_turns, own_health })
        });
        Ok(Creature {
            level: self.level,
            attributes: Attributes::from_array(self.attributes),
            magic: pool(self.magic_points, self.max_magic_points).field("magic_points")?,
            form: form.transpose().field("own_hit_points")?,
            ..Creature::of_kind(rules, kind, health)
        })
    }
}

fn pool(now: i32, most: i32) -> Checked<Pool> {
    ensure(now <= most, format_args!("{now} is above the maximum of {most}"))?;
    Ok(Pool { now, most })
}
