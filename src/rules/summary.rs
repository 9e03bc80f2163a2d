//! The rules set out as tables, for the command line and the manual. Every cell comes from the
//! look-up that play uses, so the tables follow any change to the content.

use std::ops::RangeInclusive;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{
    Advance, Attribute, Bonus, Class, Intrinsics, Item, ItemTraits, Monster, Race, Rules, Ruleset,
    flag_names,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Topic {
    Attacks,
    Charisma,
    Dexterity,
    Endurance,
    HitDice,
    Items,
    Levels,
    Races,
    Spells,
    Strength,
    TurnUndead,
    BookSpells,
    CallingIntrinsics,
    CastingStat,
    DepthsLevels,
}

impl Topic {
    /// The game whose rules it is drawn from.
    pub fn ruleset(self) -> Ruleset {
        match self {
            Self::BookSpells | Self::CallingIntrinsics | Self::CastingStat | Self::DepthsLevels => {
                Ruleset::Depths
            }
            _ => Ruleset::Search,
        }
    }
}

/// A table of text. Each row has a cell for each heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    /// In lower case, with `_` between words.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A row of cells, from values of any types that print.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}

impl Summary {
    pub fn of(rules: &Rules, topic: Topic) -> Self {
        let tables = &rules.tables;
        let scores = |attribute| Attribute::LEAST..=tables.maximums[attribute];
        match topic {
            Topic::Attacks => by_class(rules, |advance| advance.attacks.to_string()),
            Topic::Charisma => Self::new(
                row!["charisma", "price_percent"],
                scores(Attribute::Charisma).map(|at| row![at, tables.price_percent.at(at)]),
            ),
            Topic::Dexterity => Self::new(
                row!["dexterity", "movement", "swiftness", "to_hit", "armor"],
                scores(Attribute::Dexterity).map(|at| {
                    let agility = tables.agility.at(at);
                    row![at, agility.movement, agility.swiftness, agility.to_hit, agility.armor]
                }),
            ),
            Topic::Endurance => Self::new(
                row!["endurance", "hit_point_bonus"],
                scores(Attribute::Endurance).map(|at| row![at, tables.hit_point_bonus.at(at)]),
            ),
            Topic::HitDice => by_class(rules, |advance| advance.hit_dice.to_string()),
            Topic::Items => items(rules),
            Topic::Levels => Self::new(
                row!["level", "min_xp", "spell_level"],
                levels(rules).map(|level| {
                    let rank = tables.ranks.at(level);
                    row![level, rank.experience, rank.spell_level]
                }),
            ),
            Topic::Races => races(rules),
            Topic::Spells => spells(rules),
            Topic::Strength => Self::new(
                row!["strength", "damage_bonus"],
                scores(Attribute::Strength).map(|at| row![at, tables.damage_bonus.at(at)]),
            ),
            Topic::TurnUndead => turning(rules),
            Topic::BookSpells => book_spells(rules),
            Topic::CallingIntrinsics => calling_intrinsics(rules),
            Topic::CastingStat => casting_stat(rules),
            Topic::DepthsLevels => Self::new(
                row!["level", "min_xp"],
                levels(rules).map(|level| row![level, tables.ranks.at(level).experience]),
            ),
        }
    }

    fn new(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|heading| heading.to_lowercase()).collect();
        Self { header, rows: rows.collect() }
    }
}

fn labelled(label: impl ToString, cells: impl Iterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(label.to_string()).chain(cells.map(|cell| cell.to_string())).collect()
}

fn levels(rules: &Rules) -> RangeInclusive<u8> {
    1..=rules.tables.ranks.highest()
}

fn by_class(rules: &Rules, cell: fn(Advance) -> String) -> Summary {
    let classes = || rules.tables.classes.values();
    let row = |level| labelled(level, classes().map(|class| cell(class.advances.at(level))));
    Summary::new(labelled("level", Class::VARIANTS.iter()), levels(rules).map(row))
}

/// Quest items and enchanted ones are left for the player to find.
fn items(rules: &Rules) -> Summary {
    let all = rules.items.iter().map(|(id, kind)| (Item::new(rules, id, 0), kind));
    let common = all.filter(|(item, _)| !item.is(rules, ItemTraits::QUEST | ItemTraits::MAGIC));
    let rows = common.map(|(item, kind)| {
        let armor = Some(item.bonus(rules, Bonus::Armor)).filter(|&points| points != 0);
        row![
            kind.name,
            item.strength_needed(rules),
            kind.hands,
            armor.map(|points| points.to_string()).unwrap_or_default(),
            kind.damage.map(|dice| dice.to_string()).unwrap_or_default(),
            item.value(rules),
        ]
    });
    Summary::new(row!["name", "strength", "hands", "armor", "damage", "value"], rows)
}

fn races(rules: &Rules) -> Summary {
    let header = [labelled("attribute", Race::VARIANTS.iter()), row!["maximum"]].concat();
    let rows = rules.tables.maximums.iter().map(|(attribute, maximum)| {
        let modifiers = rules.tables.races.values().map(|race| race[attribute]);
        [labelled(attribute, modifiers), row![maximum]].concat()
    });
    Summary::new(header, rows)
}

fn spells(rules: &Rules) -> Summary {
    let rows = rules.spells.iter().map(|(_, spell)| {
        let power = &spell.power;
        let duration = power.duration.as_ref().map_or("instant".into(), ToString::to_string);
        row![
            spell.class,
            spell.level,
            power.name,
            power.when,
            power.range,
            power.area,
            duration,
            spell.cost,
        ]
    });
    Summary::new(row!["class", "level", "name", "when", "range", "area", "duration", "cost"], rows)
}

/// The easiest to turn come first.
fn turning(rules: &Rules) -> Summary {
    let chances = |monster: &Monster| -> Vec<i32> {
        levels(rules).map(|level| monster.turning_chance(level, Monster::TABLE_WISDOM)).collect()
    };
    let mut undead: Vec<_> =
        rules.monsters.iter().map(|(_, monster)| (chances(monster), &monster.name)).collect();
    undead.retain(|(chances, _)| chances.iter().any(|&chance| chance > 0));
    undead.sort_by(|one, other| other.0.cmp(&one.0));
    Summary::new(
        labelled("monster", levels(rules).map(|level| format!("level_{level}"))),
        undead.into_iter().map(|(chances, name)| labelled(name, chances.into_iter())),
    )
}

fn book_spells(rules: &Rules) -> Summary {
    let rows = rules.book_spells.iter().flat_map(|(_, spell)| {
        spell.terms.iter().filter_map(move |(discipline, terms)| {
            let it = (*terms)?;
            Some(row![
                discipline,
                spell.volume,
                spell.slot,
                spell.power.name,
                it.level,
                it.mana,
                it.failure,
                it.experience
            ])
        })
    });
    Summary::new(row!["caster", "book", "slot", "name", "level", "mana", "fail", "exp"], rows)
}

fn calling_intrinsics(rules: &Rules) -> Summary {
    let rows = rules.callings.iter().flat_map(|(_, calling)| {
        calling.intrinsics.iter().flat_map(move |(level, gained)| {
            // A knight's jump is an ability of the calling, and has no place in the table.
            flag_names(&(*gained - Intrinsics::JUMPING))
                .into_iter()
                .map(move |name| row![calling.name, level, name])
        })
    });
    Summary::new(row!["calling", "level", "intrinsic"], rows)
}

fn casting_stat(rules: &Rules) -> Summary {
    let rows = (Attribute::LEAST..=rules.tables.maximums[Attribute::Intelligence]).map(|score| {
        let it = rules.tables.aptitudes.at(score);
        row![score, it.spells_per_100_levels, it.mana_per_100_levels, it.failure, it.least_failure]
    });
    Summary::new(
        row![
            "stat",
            "spells_per_100_levels",
            "mana_per_100_levels",
            "fail_adjustment",
            "minimum_fail"
        ],
        rows,
    )
}
