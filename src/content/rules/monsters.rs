//! Reads `roms/monsters/`.

use strum::{Display, VariantArray};

use super::Powers;
use crate::content::Files;
use crate::content::art::{ArtKind, Gallery};
use crate::content::records::{Record, catalog, dice, flags, records};
use crate::rules::magic::Spell;
use crate::rules::{ArtId, Catalog, Monster, Profile, Talent};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Field {
    Name,
    Plural,
    About,
    Art,
    Level,
    Health,
    Magic,
    Armor,
    Swiftness,
    Movement,
    ToHit,
    Damage,
    Blows,
    Is,
    Touch,
    Uses,
    Xp,
    Gold,
    Turning,
}

pub(super) fn load(
    files: &Files,
    gallery: &Gallery,
    powers: &Powers,
    spells: &Catalog<Spell>,
) -> Parsed<Catalog<Monster>> {
    let talent = |line: &mut Line| {
        let spell = line.peek().and_then(|key| spells.names.by_key(key));
        Ok(Talent {
            cost: spell.map_or(0, |id| spells[id].cost),
            power: powers.read(line)?,
            chance: line.number(1..=100)?,
        })
    };
    catalog(records(&files.texts("roms/monsters")?, "monster")?, |record| {
        let name = record.required(Field::Name, |line| line.text(20))?;
        Ok(Monster {
            plural: record
                .optional(Field::Plural, |line| line.text(22))?
                .unwrap_or_else(|| format!("{name}s")),
            name,
            description: record.or_default(Field::About, |line| line.text(140))?,
            art: art(record, gallery)?,
            level: record.required(Field::Level, |line| line.number(1..=99))?,
            health: record.required(Field::Health, dice)?,
            magic: record.or_default(Field::Magic, |line| line.number(0..=9999))?,
            profile: Profile {
                armor: record.or_default(Field::Armor, |line| line.number(0..=99))?,
                swiftness: record.or_default(Field::Swiftness, |line| line.number(-20..=20))?,
                movement: record.required(Field::Movement, |line| line.number(3..=99))?,
                to_hit: record.required(Field::ToHit, |line| line.number(-20..=30))?,
                damage: record.required(Field::Damage, dice)?,
                blows: record.optional(Field::Blows, |line| line.number(1..=9))?.unwrap_or(1),
            },
            traits: record.or_default(Field::Is, flags)?,
            touch: record.optional(Field::Touch, |line| powers.read(line))?,
            talents: record.all(Field::Uses, talent)?,
            experience: record.required(Field::Xp, |line| line.number(0..=99_999))?,
            gold: record.or_default(Field::Gold, dice)?,
            turning: record
                .or_default(Field::Turning, |line| line.one_or_more(|line| line.number(0..=100)))?,
        })
    })
}

/// The drawing that the record names, or else the one called by its key.
fn art(record: &Record<Field>, gallery: &Gallery) -> Parsed<ArtId> {
    let read = |line: &mut Line| gallery.read(ArtKind::Monsters, line);
    let mut key = record.heading;
    key.next_word();
    record.optional(Field::Art, read)?.map_or_else(|| read(&mut key), Ok)
}
