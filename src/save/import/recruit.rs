//! Makes one of our characters of a stranger. What the layout leaves out, the rules supply.

use std::cmp::Reverse;

use serde_json::Value as Json;

use super::layout::Figure;
use super::lines::Meaning;
use super::luggage;
use super::stranger::Stranger;
use crate::game::World;
use crate::rules::{
    Attribute, Attributes, Class, Creature, Kind, NAME_LIMIT, Pool, Race, Recruit, Rng, Rules,
    Status, advancement, spell_levels,
};
use crate::save::flaw::{Blame, Checked, Flaw, within};
use crate::save::layout::Field;
use crate::save::layout::records::CharacterRecord;
use crate::text::{Keyword, capitalised};

/// Enough for any class.
const UNSTATED_ATTRIBUTE: u8 = 12;

/// How much of its past a character brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// Level 1, with plain gear and no money.
    Afresh,
    Seasoned,
}

#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub character: Creature,
    /// What was changed or left behind.
    pub notes: Vec<String>,
}

impl Arrival {
    /// As a roster has it.
    pub fn to_json(&self) -> Json {
        serde_json::to_value(CharacterRecord::of(&self.character)).unwrap_or_default()
    }
}

pub(super) fn naturalise(stranger: &Stranger, footing: Footing, world: &World) -> Checked<Arrival> {
    let (rules, mut clerk) = (&world.rules, Clerk { stranger, notes: Vec::new() });
    let mut character = clerk.enlist(world)?;
    let level = clerk.level(footing, rules)?;
    // Fixed dice, so that a file always gives the same characters.
    let mut rng = Rng::new(0);
    (1..level).for_each(|_| _ = advancement::gain_level(&mut character, rules, &mut rng));
    character.experience = rules.tables.ranks.at(level).experience;
    character.lore.granted = spell_levels::due(&character, rules)
        .map_or(0, |_| spell_levels::allowed(&character, rules));
    if !stranger.needs_converting() && footing == Footing::Seasoned {
        clerk.copy_figures(&mut character)?;
    } else if let Some(Meaning { theirs, .. }) =
        stranger.status.as_ref().filter(|it| it.ours != Some(Status::Ok))
    {
        clerk.notes.push(format!("No longer {theirs}."));
    }
    character.lore.known = character.lore.granted;
    clerk.notes.append(&mut luggage::unpack(stranger, footing, world, &mut character));
    let mut own = CharacterRecord::of(&character);
    own.icon = clerk.figure(Figure::Icon)?.unwrap_or(own.icon);
    Ok(Arrival { character: own.reread()?.restore(rules)?, notes: clerk.notes })
}

fn narrow<T: TryFrom<i64>>(number: Option<i64>, name: impl Keyword) -> Checked<Option<T>> {
    let fit = |it: i64| it.try_into().map_err(|_| Flaw::new(format_args!("{it} is out of range")));
    number.map(fit).transpose().field(&name.spelling())
}

struct Clerk<'a> {
    stranger: &'a Stranger,
    notes: Vec<String>,
}

impl Clerk<'_> {
    fn figure<T: TryFrom<i64>>(&self, figure: Figure) -> Checked<Option<T>> {
        narrow(self.stranger.figures[figure], figure)
    }

    fn ours<T: Keyword>(
        &mut self,
        Meaning { theirs, ours }: &Meaning<T>,
        what: &str,
    ) -> Checked<T> {
        let ours =
            ours.ok_or_else(|| Flaw::new(format_args!("we have no {theirs}"))).field(what)?;
        if !ours.is_spelled(theirs) {
            self.notes.push(format!("{} becomes {}.", capitalised(theirs), ours.spelling()));
        }
        Ok(ours)
    }

    /// Old games shout their names.
    fn name(&mut self) -> String {
        let name = &self.stranger.name;
        let is_shouted = self.stranger.needs_converting() && !name.contains(char::is_lowercase);
        let calm = |word: &str| {
            let is_numeral = word.chars().all(|it| "IVX".contains(it));
            if is_shouted && !is_numeral && word.is_ascii() {
                capitalised(&word.to_lowercase())
            } else {
                word.into()
            }
        };
        if name.chars().count() > NAME_LIMIT {
            self.notes.push(format!("The name is cut to {NAME_LIMIT} letters."));
        }
        let whole = Vec::from_iter(name.split(' ').map(calm)).join(" ");
        String::from_iter(whole.chars().take(NAME_LIMIT)).trim_end().into()
    }

    /// At the first level.
    fn enlist(&mut self, world: &World) -> Checked<Creature> {
        let (stranger, rules) = (self.stranger, &world.rules);
        let (name, race, class) =
            (self.name(), self.ours(&stranger.race, "race")?, self.ours(&stranger.class, "class")?);
        let recruit = if stranger.needs_converting() {
            self.qualify(race, class, rules)
        } else {
            let score =
                |it| narrow(stranger.attributes[it], it).map(|it| it.unwrap_or(UNSTATED_ATTRIBUTE));
            Recruit { race, attributes: Attributes::try_from_fn(score)? }
        };
        let apt = rules
            .icons
            .iter()
            .filter(|(_, it)| it.classes.contains(&class) && it.races.contains(&recruit.race));
        // By the name, so that a party is not six of one picture.
        let lot = |id: u16| Reverse(crc32fast::hash(format!("{name}{id}").as_bytes()));
        let own = apt
            .map(|(id, _)| id)
            .max_by_key(|id| lot(id.number()))
            .filter(|_| stranger.needs_converting());
        let alike = world.campaign.quick_start.iter().find_map(|hero| match hero.kind {
            Kind::Adventurer { class: other, icon, .. } if other == class => Some(icon),
            _ => None,
        });
        let icon = own.or(alike).or_else(|| rules.icons.iter().map(|(icon, _)| icon).next());
        Ok(recruit.enlist(
            rules,
            class,
            name,
            icon.ok_or_else(|| Flaw::new("the content has no icons"))?,
        ))
    }

    /// The class is kept, and the race and attributes give way to its rules.
    fn qualify(&mut self, mut race: Race, class: Class, rules: &Rules) -> Recruit {
        let class_rules = &rules.tables.classes[class];
        if class_rules.barred.contains(&race) {
            self.notes.push(format!(
                "No {} can be a {}, so the race is human.",
                race.spelling(),
                class.spelling()
            ));
            race = Race::Human;
        }
        let attributes = Attributes::from_fn(|it| {
            let (requisite, needed) = class_rules.requisite;
            let least = if it == requisite { needed } else { Attribute::LEAST };
            let Some(theirs) = self.stranger.attributes[it] else {
                return UNSTATED_ATTRIBUTE.max(least);
            };
            let ours = theirs.min(rules.tables.maximums[it].into()).max(least.into());
            if ours != theirs {
                self.notes.push(format!("{it} goes from {theirs} to {ours}."));
            }
            ours as u8
        });
        Recruit { race, attributes }
    }

    fn level(&mut self, footing: Footing, rules: &Rules) -> Checked<u8> {
        let (highest, theirs) =
            (rules.tables.ranks.highest(), self.stranger.figures[Figure::Level].unwrap_or(1));
        let ours = match self.stranger.levels {
            _ if footing == Footing::Afresh => 1,
            None => within(self.figure(Figure::Level)?.unwrap_or(1), 1..=highest).field("level")?,
            Some(top) => {
                let (way, whole) = (theirs.clamp(1, top.into()) - 1, i64::from(top) - 1);
                1 + ((way * i64::from(highest - 1) + whole / 2) / whole) as u8
            }
        };
        if i64::from(ours) != theirs {
            self.notes.push(format!("Level {theirs} becomes {ours}."));
        }
        Ok(ours)
    }

    fn copy_figures(&self, character: &mut Creature) -> Checked<()> {
        character.experience = self.figure(Figure::Experience)?.unwrap_or(character.experience);
        character.stat_points = self.figure(Figure::StatPoints)?.unwrap_or(0);
        for (skill, chance) in &mut character.skills {
            *chance = narrow(self.stranger.skills[skill], skill)?.unwrap_or(*chance);
        }
        character.lore.granted = self.figure(Figure::SpellLevel)?.unwrap_or(character.lore.granted);
        character.health = self.pool(character.health, Figure::HitPoints, Figure::MaxHitPoints)?;
        character.magic =
            self.pool(character.magic, Figure::MagicPoints, Figure::MaxMagicPoints)?;
        let by_health = if character.health.now > 0 { Status::Ok } else { Status::Unconscious };
        character
            .conditions
            .set_status(self.stranger.status.as_ref().and_then(|it| it.ours).unwrap_or(by_health));
        Ok(())
    }

    fn pool(&self, rolled: Pool, now: Figure, most: Figure) -> Checked<Pool> {
        let points = |figure| Ok(self.figure::<i16>(figure)?.map(i32::from));
        let now = points(now)?;
        let most = points(most)?.unwrap_or(rolled.most.max(now.unwrap_or(0)));
        Ok(Pool { now: now.unwrap_or(most), most })
    }
}
