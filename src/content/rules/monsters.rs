//! Reads `monsters/`.

use strum::{Display, VariantArray};

use super::Powers;
use crate::content::GameFiles;
use crate::content::art::{ArtKind, Gallery};
use crate::content::records::{Record, catalog, names, records};
use crate::content::values::{dice, flags, habitat, level, reference};
use crate::rules::combat::Body;
use crate::rules::magic::Spell;
use crate::rules::{
    ArtId, Catalog, Favour, ItemKind, Meat, Monster, NAME_LIMIT, Names, Profile, Talent, Traits,
};
use crate::text::{Line, Parsed};

/// What each level of a cleric adds to the chance of turning, after `turning from`.
const TURNING_STEP: usize = 15;
const SUREST_TURNING: i32 = 95;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Field {
    Name,
    Plural,
    About,
    Cry,
    Art,
    Size,
    Role,
    Arena,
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
    Has,
    Touch,
    Riposte,
    Uses,
    Favour,
    Family,
    Race,
    Side,
    Office,
    Lives,
    Meat,
    Calls,
    Grows,
    AnswersTo,
    Drops,
    Xp,
    Gold,
    Turning,
}

/// What a monster may refer to.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub gallery: &'a Gallery,
    pub powers: &'a Powers,
    pub spells: &'a Catalog<Spell>,
    pub items: &'a Names<ItemKind>,
}

pub(super) fn load(game_files: GameFiles, context: Context) -> Parsed<Catalog<Monster>> {
    let files = game_files.texts("monsters")?;
    let records = records(&files, "monster")?;
    let names = names(&records)?;
    catalog(records, |record| monster(record, context, &names))
}

fn monster(record: &Record<Field>, context: Context, names: &Names<Monster>) -> Parsed<Monster> {
    let power = |line: &mut Line| context.powers.read(line);
    let name = record.required(Field::Name, |line| line.text(20))?;
    let mut traits: Traits = record.or_default(Field::Is, flags)?;
    let is_inert = traits.contains(Traits::INERT);
    if is_inert {
        traits |= Traits::UNIQUE | Traits::HEARTLESS | Traits::BODILESS;
    }
    Ok(Monster {
        size: record.optional(Field::Size, |line| line.number(1..=Body::SIZE_LIMIT))?.unwrap_or(1),
        role: record.or_default(Field::Role, Line::keyword)?,
        arena: record.optional(Field::Arena, |line| {
            Ok((line.name("the key of an arena")?, line.position()))
        })?,
        plural: record
            .optional(Field::Plural, |line| line.text(22))?
            .unwrap_or_else(|| format!("{name}s")),
        family: record
            .optional(Field::Family, |line| line.name("a family"))?
            .unwrap_or_else(|| name.to_lowercase()),
        name,
        description: record.or_default(Field::About, |line| line.text(140))?,
        cry: record.or_default(Field::Cry, |line| line.text(140).map(Some))?,
        art: art(record, context.gallery)?,
        level: record.required(Field::Level, level)?,
        health: record.required(Field::Health, dice)?,
        magic: record.or_default(Field::Magic, |line| line.number(0..=9999))?,
        profile: if is_inert { defences(record)? } else { profile(record)? },
        traits,
        intrinsics: record.or_default(Field::Has, flags)?,
        touch: record.optional(Field::Touch, power)?,
        riposte: record.optional(Field::Riposte, power)?,
        talents: record.all(Field::Uses, |line| talent(line, context))?,
        favour: record.optional(Field::Favour, |line| {
            Ok(Favour {
                power: power(line)?,
                sex: line.eat("for").then(|| line.keyword()).transpose()?,
            })
        })?,
        race: record.optional(Field::Race, Line::keyword)?,
        side: record.optional(Field::Side, Line::keyword)?,
        office: record.optional(Field::Office, Line::keyword)?,
        habitat: record.optional(Field::Lives, habitat)?,
        meat: record.optional(Field::Meat, |line| {
            Ok(Meat {
                nutrition: line.number(1..=2000)?,
                power: (!line.is_done()).then(|| power(line)).transpose()?,
            })
        })?,
        calls: record.or_default(Field::Calls, |line| {
            line.one_or_more(|line| reference(names, "a monster", line))
        })?,
        grows: record.optional(Field::Grows, |line| reference(names, "a monster", line))?,
        pet_names: record.all(Field::AnswersTo, |line| line.text(NAME_LIMIT))?,
        drops: record.all(Field::Drops, |line| {
            Ok((reference(context.items, "an item", line)?, line.number(1..=100)?))
        })?,
        experience: if is_inert {
            0
        } else {
            record.required(Field::Xp, |line| line.number(0..=9_999_999))?
        },
        gold: record.or_default(Field::Gold, dice)?,
        turning: record.or_default(Field::Turning, turning)?,
    })
}

/// All the profile that a thing has.
fn defences(record: &Record<Field>) -> Parsed<Profile> {
    let armor = record.or_default(Field::Armor, |line| line.number(0..=99))?;
    Ok(Profile { armor, ..Profile::default() })
}

fn profile(record: &Record<Field>) -> Parsed<Profile> {
    Ok(Profile {
        armor: defences(record)?.armor,
        swiftness: record.or_default(Field::Swiftness, |line| line.number(-20..=20))?,
        movement: record.required(Field::Movement, |line| line.number(3..=99))?,
        to_hit: record.required(Field::ToHit, |line| line.number(-20..=30))?,
        damage: record.required(Field::Damage, dice)?,
        blows: record.optional(Field::Blows, |line| line.number(1..=9))?.unwrap_or(1),
    })
}

/// Reads `POWER CHANCE [COST]`. A spell costs what it costs anyone.
fn talent(line: &mut Line, context: Context) -> Parsed<Talent> {
    let spell = line.peek().and_then(|key| context.spells.names.by_key(key));
    Ok(Talent {
        power: context.powers.read(line)?,
        chance: line.number(1..=100)?,
        cost: if line.is_done() {
            spell.map_or(0, |id| context.spells[id].cost)
        } else {
            line.number(0..=999)?
        },
    })
}

/// Reads the chance at each level, or `from LEVEL` for one that rises evenly.
fn turning(line: &mut Line) -> Parsed<Vec<i32>> {
    if !line.eat("from") {
        return line.one_or_more(|line| line.number(0..=100));
    }
    let hopeless = std::iter::repeat_n(0, usize::from(level(line)?) - 1);
    Ok(hopeless.chain((5..=SUREST_TURNING).step_by(TURNING_STEP)).collect())
}

/// The drawing that the record names, with its folder if that is not `monsters`, or else the one
/// called by its key.
fn art(record: &Record<Field>, gallery: &Gallery) -> Parsed<ArtId> {
    let read = |line: &mut Line| gallery.read(ArtKind::Monsters, line);
    let named = |line: &mut Line| {
        let has_folder = { *line }.each(|rest| rest.word("")).is_ok_and(|words| words.len() > 1);
        if has_folder { gallery.read(line.keyword()?, line) } else { read(line) }
    };
    record.optional(Field::Art, named)?.map_or_else(|| read(&mut record.key()), Ok)
}
