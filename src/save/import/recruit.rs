//! Makes a character of one foreign record. What the layout leaves out, the rules supply.

use super::Layout;
use super::cell::NumberCell;
use super::layout::{Coded, Figure};
use crate::game::World;
use crate::rules::{
    Attributes, Creature, Item, Kind, NAME_LIMIT, Pool, Recruit, Rng, Rules, Status, advancement,
    spell_levels,
};
use crate::save::flaw::{Blame, Checked, Flaw, within};
use crate::save::layout::Field;
use crate::save::layout::records::CharacterRecord;
use crate::text::Keyword;

/// Enough for any class.
const UNSTATED_ATTRIBUTE: u8 = 12;

/// Gives `None` for a vacant record.
pub(super) fn read(layout: &Layout, record: &[u8], world: &World) -> Checked<Option<Creature>> {
    let name = layout.name.read(record).field("name")?;
    if name.is_empty() {
        return Ok(None);
    }
    let (source, rules) = (Source { layout, record }, &world.rules);
    let mut character = source.enlist(name.chars().take(NAME_LIMIT).collect(), world)?;
    source.advance(&mut character, rules)?;
    source.take_condition(&mut character)?;
    source.equip(&mut character, rules)?;
    let mut own = CharacterRecord::of(&character);
    own.icon = source.figure(Figure::Icon)?.unwrap_or(own.icon);
    own.reread()?.restore(rules).map(Some)
}

struct Source<'a> {
    layout: &'a Layout,
    record: &'a [u8],
}

impl Source<'_> {
    fn number<T: TryFrom<i64>>(
        &self,
        cell: Option<&NumberCell>,
        name: impl Keyword,
    ) -> Checked<Option<T>> {
        let narrow = |value: i64| {
            value.try_into().map_err(|_| Flaw::new(format_args!("{value} is out of range")))
        };
        cell.map(|cell| narrow(cell.read(self.record))).transpose().field(&name.spelling())
    }

    fn figure<T: TryFrom<i64>>(&self, figure: Figure) -> Checked<Option<T>> {
        self.number(self.layout.figures[figure].as_ref(), figure)
    }

    fn word<T: Copy>(&self, coded: &Coded<NumberCell, T>, name: &str) -> Checked<T> {
        let value = coded.cells.read(self.record);
        let unmapped = || Flaw::new(format_args!("{value} is not on a `map {name}` line"));
        coded.meanings.get(&value).copied().ok_or_else(unmapped).field(name)
    }

    /// At the first level, and looking like the quick-start party's member of the same class.
    fn enlist(&self, name: String, world: &World) -> Checked<Creature> {
        let race = self.word(&self.layout.race, "race")?;
        let class = self.word(&self.layout.class, "class")?;
        let attributes = Attributes::try_from_fn(|attribute| {
            let score = self.number(self.layout.attributes[attribute].as_ref(), attribute);
            score.map(|score| score.unwrap_or(UNSTATED_ATTRIBUTE))
        })?;
        let alike = world.campaign.quick_start.iter().find_map(|hero| match hero.kind {
            Kind::Adventurer { class: other, icon, .. } if other == class => Some(icon),
            _ => None,
        });
        let icon = alike.or_else(|| world.rules.icons.iter().map(|(icon, _)| icon).next());
        let icon = icon.ok_or_else(|| Flaw::new("the content has no icons"))?;
        Ok(Recruit { race, attributes }.enlist(&world.rules, class, name, icon))
    }

    fn advance(&self, character: &mut Creature, rules: &Rules) -> Checked<()> {
        let ranks = &rules.tables.ranks;
        let level = self.figure(Figure::Level)?.unwrap_or(1);
        // Fixed dice, so that a file always gives the same characters.
        let mut rng = Rng::new(0);
        for _ in 1..within(level, 1..=ranks.highest()).field("level")? {
            advancement::gain_level(character, rules, &mut rng);
        }
        character.experience =
            self.figure(Figure::Experience)?.unwrap_or(ranks.at(level).experience);
        character.stat_points = self.figure(Figure::StatPoints)?.unwrap_or(0);
        for (skill, chance) in &mut character.skills {
            *chance = self.number(self.layout.skills[skill].as_ref(), skill)?.unwrap_or(*chance);
        }
        let allowed = spell_levels::due(character, rules)
            .map_or(0, |_| spell_levels::allowed(character, rules));
        character.lore.granted = self.figure(Figure::SpellLevel)?.unwrap_or(allowed);
        character.lore.known = character.lore.granted;
        Ok(())
    }

    fn take_condition(&self, character: &mut Creature) -> Checked<()> {
        character.health = self.pool(character.health, Figure::HitPoints, Figure::MaxHitPoints)?;
        character.magic =
            self.pool(character.magic, Figure::MagicPoints, Figure::MaxMagicPoints)?;
        let status = match &self.layout.status {
            Some(status) => self.word(status, "status")?,
            None if character.health.now > 0 => Status::Ok,
            None => Status::Unconscious,
        };
        character.conditions.set_status(status);
        Ok(())
    }

    fn pool(&self, rolled: Pool, now: Figure, most: Figure) -> Checked<Pool> {
        let points = |figure| Ok(self.figure::<i16>(figure)?.map(i32::from));
        let now = points(now)?;
        let most = points(most)?.unwrap_or(rolled.most.max(now.unwrap_or(0)));
        Ok(Pool { now: now.unwrap_or(most), most })
    }

    /// A number with no meaning is an empty place, or an item that this game lacks.
    fn equip(&self, character: &mut Creature, rules: &Rules) -> Checked<()> {
        let Coded { cells, meanings } = &self.layout.items;
        let mut kinds = cells.iter().filter_map(|cell| meanings.get(&cell.read(self.record)));
        let stowed =
            kinds.try_for_each(|&kind| character.pack.add(rules, Item::new(rules, kind, 0)));
        stowed.map_err(Flaw::new).field("item")
    }
}
