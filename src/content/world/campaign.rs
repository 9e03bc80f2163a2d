//! Reads a game's `campaign.txt` and the quick-start party.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use super::realms;
use super::scope::Scope;
use crate::content::GameFiles;
use crate::content::records::{Record, only_record, records};
use crate::content::values::{depth, reference, row};
use crate::game::{Campaign, Ending, PARTY_SIZE, QuestGate};
use crate::rules::{
    Attribute, Creature, Gear, NAME_LIMIT, NewCharacter, Recruit, equipment, spell_levels,
};
use crate::text::{Keyword, Line, Parsed, cp437};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Field {
    Start,
    Greeting,
    Dawn,
    Mountaineering,
    Quest,
    Opening,
    Victory,
    Defeat,
    OutOfTime,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum HeroField {
    Is,
    Follows,
    Icon,
    Attributes,
    Kit,
}

pub(super) fn load(game_files: GameFiles, scope: &Scope) -> Parsed<Campaign> {
    let file = game_files.text("campaign.txt")?;
    let record = only_record(&file, "campaign")?;
    let slide = |line: &mut Line| scope.slide(line);
    let slides = |field: Field| {
        Some(record.all(field, slide)?)
            .filter(|slides| !slides.is_empty())
            .ok_or_else(|| record.heading.error(format!("there is no `{}` line", field.spelling())))
    };
    let ending = |ending| match ending {
        Ending::Victory => slides(Field::Victory),
        Ending::Defeat => slides(Field::Defeat),
        Ending::OutOfTime => record.all(Field::OutOfTime, slide),
    };
    Ok(Campaign {
        start: record.required(Field::Start, |line| scope.arrival(line))?,
        greeting: record.required(Field::Greeting, |line| line.text(290))?,
        dawn: record.optional(Field::Dawn, |line| line.text(76))?,
        mountaineering: record.optional(Field::Mountaineering, |line| scope.flag(line))?,
        quest: record.optional(Field::Quest, |line| {
            Ok(QuestGate { depth: depth(line)?, entrance: scope.arrival(line)? })
        })?,
        raisings: realms::raisings(game_files)?,
        opening: slides(Field::Opening)?,
        endings: EnumMap::try_from_fn(ending)?,
        quick_start: quick_start(game_files, scope)?,
    })
}

fn quick_start(game_files: GameFiles, scope: &Scope) -> Parsed<[Creature; PARTY_SIZE]> {
    let file = [game_files.text("quick-start.txt")?];
    let read = |record: &Record<HeroField>| record.whole(|record| hero(record, scope));
    let party: Vec<_> = records(&file, "hero")?.iter().map(read).collect::<Parsed<_>>()?;
    party.try_into().map_err(|_| file[0].error(format!("the party must have {PARTY_SIZE} heroes")))
}

/// A hero is ready to go: armed as far as the kit allows, and with any first spells studied.
fn hero(record: &Record<HeroField>, scope: &Scope) -> Parsed<Creature> {
    let (rules, heading) = (scope.rules, record.heading);
    // A save holds names in code page 437. Reading the file has warned of any other character.
    let name = heading.whole(|line| line.text(NAME_LIMIT))?;
    let name = name.replace(|letter| cp437::encode(letter).is_none(), "?");

    let scores = Attribute::LEAST..=rules.tables.highest_maximum();
    let attributes = record
        .required(HeroField::Attributes, |line| row(line, |line| line.number(scores.clone())))?;
    if let Some(novice) = record.optional(HeroField::Follows, |line| {
        let calling = reference(&rules.callings.names, "a calling", line)?;
        let (sex, side, race) = (line.keyword()?, line.keyword()?, line.keyword()?);
        Ok(NewCharacter {
            name: name.clone(),
            calling,
            sex,
            side,
            recruit: Recruit { race, attributes },
        })
    })? {
        return Ok(novice.enlist(rules));
    }
    let (race, class) =
        record.required(HeroField::Is, |line| Ok((line.keyword()?, line.keyword()?)))?;
    let icon =
        record.required(HeroField::Icon, |line| reference(&rules.icons.names, "an icon", line))?;
    let recruit = Recruit { race, attributes };
    recruit.check_class(rules, class).map_err(|refusal| heading.error(refusal))?;
    let mut hero = recruit.enlist(rules, class, name, icon);
    hero.lore.granted = spell_levels::due(&hero, rules).unwrap_or(0);
    hero.lore.known = hero.lore.granted;
    for item in record.or_default(HeroField::Kit, |line| line.each(|line| scope.item(line)))? {
        hero.pack.add(rules, item).map_err(|refusal| heading.error(refusal))?;
    }
    let kit = hero.pack.items().iter().enumerate();
    let arms: Vec<_> = kit
        .filter(|(_, item)| item.gear(rules) != Some(Gear::Light))
        .map(|(slot, _)| slot)
        .collect();
    for slot in arms {
        // What cannot be readied beside the rest stays in the pack.
        let _ = equipment::toggle_ready(&mut hero, rules, slot);
    }
    Ok(hero)
}
