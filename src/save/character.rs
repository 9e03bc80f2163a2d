//! Characters and items, to and from their records.

use super::flaw::{Blame, Checked, Flaw, each, ensure, within};
use super::layout::records::{
    AttributesRecord, CharacterRecord, ItemFlags, ItemRecord, LoreRecord, SkillsRecord,
};
use super::layout::{Bits, List, Ordinal, Roster, Text};
use crate::rules::magic::Charms;
use crate::rules::{
    Attributes, Class, Creature, Id, Item, Kind, Lore, Names, Pack, Pool, Race, Refusal, Rules,
    Skills, Status,
};
use crate::text::Keyword;

/// The thing that has this id. `what` names its kind, as in "item".
pub(super) fn known<T>(names: &Names<T>, what: &str, number: u16) -> Checked<Id<T>> {
    names.by_number(number).ok_or_else(|| Flaw::new(format_args!("unknown {what} id {number}")))
}

impl ItemRecord {
    pub fn of(item: &Item) -> Self {
        let flags = if item.readied { ItemFlags::READIED } else { ItemFlags::empty() };
        Self {
            kind: item.kind.number(),
            plus: item.plus as u8,
            count: item.count,
            flags: Bits(flags),
        }
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Item> {
        Ok(Item {
            kind: known(&rules.items.names, "item", self.kind).field("kind")?,
            plus: self.plus as i8,
            grace: Default::default(),
            brand: None,
            remains: None,
            secrets: Default::default(),
            count: self.count,
            readied: self.flags.0.contains(ItemFlags::READIED),
        })
    }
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
        let Lore { known, granted, studied, donated } = creature.lore;
        let points = |points: i32| points.try_into().unwrap_or(i16::MAX);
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
            status: Ordinal(creature.status),
            lore: LoreRecord { known, granted, studied, donated },
            pack: List::fitting(creature.pack.items().iter().map(ItemRecord::of)),
        }
    }

    pub fn restore(&self, rules: &Rules) -> Checked<Creature> {
        ensure(!self.name.as_str().trim().is_empty(), "is blank").field("name")?;
        let icon = known(&rules.icons.names, "icon", self.icon).field("icon")?;
        let SkillsRecord { pick_lock, spot_trap, disarm_trap, critical_hit } = self.skills;
        let LoreRecord { known, granted, studied, donated } = self.lore;
        let mut creature = Creature {
            name: self.name.as_str().to_owned(),
            kind: Kind::Adventurer { race: self.race.0, class: self.class.0, icon },
            level: within(self.level, 1..=rules.tables.ranks.highest()).field("level")?,
            experience: self.experience,
            attributes: self.attributes.restore(rules).field("attributes")?,
            stat_points: self.stat_points,
            skills: Skills::from_array([pick_lock, spot_trap, disarm_trap, critical_hit]),
            health: self.health().field("hit_points")?,
            magic: pool(self.magic_points, self.max_magic_points).field("magic_points")?,
            status: self.status.0,
            lore: Lore { known, granted, studied, donated },
            pack: Pack::default(),
            charms: Charms::default(),
            conditions: Default::default(),
            gifts: Vec::new(),
            form: None,
            vocation: None,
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
        let (scores, maximums) = (Attributes::from_array(scores), rules.tables.maximums);
        let highest = maximums.into_values().fold(1, u8::max);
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

fn pool(now: i16, most: i16) -> Checked<Pool> {
    ensure(now <= most, format_args!("{now} is above the maximum of {most}"))?;
    Ok(Pool { now: now.into(), most: most.into() })
}

fn check_lore(creature: &Creature, rules: &Rules) -> Checked<()> {
    let casts = creature.class_rules(rules).is_some_and(|class| class.casts_by.is_some());
    let highest = if casts { creature.spell_level(rules) } else { 0 };
    let granted = within(creature.lore.granted, 0..=highest).field("granted")?;
    within(creature.lore.known, 0..=granted).field("known").map(drop)
}

/// Adds an item as it is, where [`Pack::add`] would unready it or join it to others.
fn carry(creature: &mut Creature, item: Item, rules: &Rules) -> Checked<()> {
    if item.readied {
        let (pack, kind) = (&creature.pack, &rules.items[item.kind]);
        // What is readied stays so when poison or a swap takes away the strength for it.
        let suits = matches!(creature.check_suits(rules, item), Ok(()) | Err(Refusal::TooLow(..)));
        ensure(suits, format_args!("this character cannot ready the {}", kind.name))?;
        let fits = kind.gear.is_some_and(|gear| pack.readied_as(rules, gear).is_none())
            && kind.hands <= pack.free_hands(rules);
        ensure(fits, format_args!("the {} cannot be readied with the rest", kind.name))?;
    }
    let items = [creature.pack.items(), &[item]].concat();
    creature.pack = Pack::holding(items).ok_or_else(|| Flaw::new(Refusal::PackFull))?;
    Ok(())
}
