//! Characters, to and from their records.

use super::flaw::{Blame, Checked, each, ensure, within};
use super::ids::known;
use super::item::{are_plain, carry};
use super::layout::records::{
    AttributesRecord, CharacterRecord, ItemRecord, LoreRecord, SkillsRecord,
};
use super::layout::{List, Ordinal, Roster, Text};
use crate::rules::{
    Attributes, Class, Creature, Item, Kind, PACK_SIZE, Pool, Race, Rules, Skills, SpellLevels,
    Status, spell_levels,
};
use crate::text::Keyword;

/// The items that a character's own record holds: all of the pack, or none.
pub(super) fn own_pack(creature: &Creature) -> &[Item] {
    let items = creature.pack.items();
    let fits = creature.career.is_none() && items.len() <= PACK_SIZE && are_plain(items);
    if fits { items } else { &[] }
}

/// A number that does not fit becomes one that no field allows.
pub(super) fn points(points: i32) -> i16 {
    points.try_into().unwrap_or(i16::MAX)
}

impl CharacterRecord {
    pub fn of(creature: &Creature) -> Self {
        let (race, class, icon) = match creature.kind {
            Kind::Adventurer { race, class, icon } => (race, class, icon.number()),
            // No monster joins a party. No icon has id 0, so the store would refuse to write one.
            Kind::Monster(_) => (Race::Human, Class::Fighter, 0),
        };
        let [strength, intelligence, wisdom, dexterity, endurance, charisma, luck] =
            creature.attributes.into_array();
        let [pick_lock, spot_trap, disarm_trap, critical_hit] = creature.skills.into_array();
        let SpellLevels { known, granted, studied, donated } = creature.lore;

        Self {
            name: Text::fitting(&creature.name),
            race: Ordinal(race),
            class: Ordinal(class),
            icon,
            level: creature.level,
            experience: creature.experience,
            attributes: AttributesRecord {
                strength,
                intelligence,
                wisdom,
                dexterity,
                endurance,
                charisma,
                luck,
            },
            stat_points: creature.stat_points,
            skills: SkillsRecord { pick_lock, spot_trap, disarm_trap, critical_hit },
            hit_points: points(creature.health.now),
            max_hit_points: points(creature.health.most),
            magic_points: points(creature.magic.now),
            max_magic_points: points(creature.magic.most),
            status: Ordinal(creature.status()),
            lore: LoreRecord { known, granted, studied, donated },
            pack: List::fitting(own_pack(creature).iter().map(ItemRecord::of)),
        }
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Creature> {
        ensure(!self.name.as_str().trim().is_empty(), "is blank").field("name")?;
        let icon = known(&rules.icons.names, "icon", self.icon).field("icon")?;
        let SkillsRecord { pick_lock, spot_trap, disarm_trap, critical_hit } = self.skills;
        let LoreRecord { known, granted, studied, donated } = self.lore;
        let kind = Kind::Adventurer { race: self.race.0, class: self.class.0, icon };
        let health = self.health().field("hit_points")?;
        let mut creature = Creature {
            level: within(self.level, 1..=rules.tables.ranks.highest()).field("level")?,
            experience: self.experience,
            attributes: self.attributes.restore(rules).field("attributes")?,
            stat_points: self.stat_points,
            skills: Skills::from_array([pick_lock, spot_trap, disarm_trap, critical_hit]),

            magic: pool(self.magic_points, self.max_magic_points).field("magic_points")?,
            conditions: self.status.0.into(),
            lore: SpellLevels { known, granted, studied, donated },
            ..Creature::new(self.name.as_str().to_owned(), kind, health)
        };
        check_lore(&creature, rules).field("lore")?;
        each(self.pack.as_slice(), |item| carry(&mut creature, item.restore(rules)?, rules))
            .field("pack")?;
        Ok(creature)
    }

    fn health(&self) -> Checked<Pool> {
        let (points, status) = (self.hit_points, self.status.0);
        let is_down = status == Status::Unconscious || !status.is_living();
        ensure(points > 0 || is_down, format_args!("{points} is too few for one who is {status}"))?;
        pool(points, self.max_hit_points)
    }
}

impl AttributesRecord {
    /// Death wears Endurance down to 1, and a swap can put any score in any attribute.
    fn restore(&self, rules: &Rules) -> Checked<Attributes> {
        let Self { strength, intelligence, wisdom, dexterity, endurance, charisma, luck } = *self;
        let scores = [strength, intelligence, wisdom, dexterity, endurance, charisma, luck];
        let (scores, highest) = (Attributes::from_array(scores), rules.tables.highest_maximum());
        Attributes::try_from_fn(|it| within(scores[it], 1..=highest).field(&it.spelling()))
    }
}

impl Roster {
    pub fn of(characters: &[Creature]) -> Self {
        Self(characters.iter().map(CharacterRecord::of).collect())
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Vec<Creature>> {
        each(&self.0, |character| character.restore(rules)).field("roster")
    }
}

pub(super) fn pool(now: i16, most: i16) -> Checked<Pool> {
    ensure(now <= most, format_args!("{now} is above the maximum of {most}"))?;
    Ok(Pool { now: now.into(), most: most.into() })
}

fn check_lore(creature: &Creature, rules: &Rules) -> Checked<()> {
    let casts = creature.class_rules(rules).is_some_and(|class| class.casts_by.is_some());
    let highest = if casts { spell_levels::allowed(creature, rules) } else { 0 };
    let granted = within(creature.lore.granted, 0..=highest).field("granted")?;
    within(creature.lore.known, 0..=granted).field("known").map(drop)
}
