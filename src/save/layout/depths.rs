//! The records that only The Depths uses. Like the others, they are promised for good.

use strum::{Display, VariantArray};

use super::field::{LONG_INT_MAX, records};
use super::records::{POOL_LIMIT, Rows, SpotRecord};
use super::{Bits, List, Ordinal, Text};
use crate::game::{Death, PARTY_SIZE, Pet, Pickup, Temper};
use crate::rules::magic::Element;
use crate::rules::{
    self, Alignment, Boon, Career, CurseState, Faith, Hunger, Intrinsics, Item, NAME_LIMIT,
    POINT_PARTS, Sex, Sort, WeaponSkill,
};

const LAST_MEMBER: u8 = PARTY_SIZE as u8 - 1;
const MERIT_LIMIT: i16 = Faith::RECORD_LIMIT as i16;
const MANA_LIMIT: i16 = Career::MANA_LIMIT as i16;
const EMPTIEST: i16 = *Hunger::RANGE.start() as i16;
const FULLEST: i16 = *Hunger::RANGE.end() as i16;

/// A condition of those that outlast a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::save) struct Condition(pub rules::Condition);

impl VariantArray for Condition {
    const VARIANTS: &[Self] = &{
        const COUNTED: &[rules::Condition] = rules::Condition::COUNTED;
        let (mut all, mut index) = ([Self(COUNTED[0]); COUNTED.len()], 0);
        while index < all.len() {
            all[index] = Self(COUNTED[index]);
            index += 1;
        }
        all
    };
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A [`Keeping`](crate::game::Keeping) without its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(in crate::save) enum Keeping {
    Loose,
    Leashed,
    Waiting,
    Lost,
    Ridden,
}

/// An [`Origin`](crate::rules::Origin) without its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(in crate::save) enum Source {
    Race,
    Level,
    Body,
    Gear,
    Used,
    Corpse,
    Foe,
    Spell,
    Prayer,
    Priest,
    Dungeon,
    Steed,
}

records! {
    DelveRecord {
        /// The 64 bits that the floors are made from, low half first.
        seed: [u32; 2],
        death: Ordinal<Death>,
        turn: u32,
        /// No deeper than the last floor.
        deepest: u8,
        /// The floor to which a recall leads; no deeper than the last.
        recall_depth: u8,
        /// Turns until a recall takes hold, or 0.
        recall: u8,
        kills: u32,
        /// How many artifacts the gods have given.
        gifts: u8,
        /// For each `y`, the `x` of every band that has been detected since the party last moved.
        detected: Rows,
    }

    AppearanceRecord {
        /// An item's id.
        kind: u16,
        /// An id from `roms/depths/guises/`.
        guise: u16,
    }

    /// An item with all its particulars.
    ArticleRecord {
        /// An item's id.
        kind: u16,
        plus: i8 [-Item::PLUS_LIMIT..=Item::PLUS_LIMIT],
        /// Only a wand or a staff can have 0.
        count: u8 [0..=Item::COUNT_LIMIT],
        /// Only in a pack.
        readied: bool,
        grace: Ordinal<CurseState>,
        brand: List<Ordinal<Element>, 1>,
        /// The id of the monster whose corpse or meat it is, or 0.
        remains: u16,
        /// The turn on which that died.
        died: u32,
        /// The id of what it goes by, or 0 if its kind is known.
        guise: u16,
        hides_grace: bool,
        hides_plus: bool,
    }

    CarriedRecord {
        member: u8 [0..=LAST_MEMBER],
        item: ArticleRecord,
    }

    VocationRecord {
        member: u8 [0..=LAST_MEMBER],
        /// An id from `roms/depths/callings/`.
        calling: u16,
        sex: Ordinal<Sex>,
        side: Ordinal<Alignment>,
        first_side: Ordinal<Alignment>,
        /// The alignment record.
        merit: i16 [-MERIT_LIMIT..=MERIT_LIMIT],
        /// Turns until the god will gladly hear a prayer.
        patience: u16,
        anger: u8,
        nutrition: i16 [EMPTIEST..=FULLEST],
        best_experience: u32 [0..=LONG_INT_MAX],
        /// From 1 to the last level in the tables.
        best_level: u8,
        /// Points drained, in the order of `TAttributes`. None is above the highest maximum.
        sapped: [u8; 7],
        /// In the same order, each from -99 to 99.
        exercise: [i8; 7],
        /// Hundred-thousandths of a hit point.
        health_part: u32 [0..=POINT_PARTS - 1],
        /// And of a magic point.
        mana_part: u32 [0..=POINT_PARTS - 1],
        /// Turns lived. It wraps round.
        age: u32,
    }

    PracticeRecord {
        member: u8 [0..=LAST_MEMBER],
        arm: Ordinal<WeaponSkill>,
        hits: u16 [1..=u16::MAX],
    }

    LearntRecord {
        member: u8 [0..=LAST_MEMBER],
        /// An id from `roms/depths/books/`.
        spell: u16,
        forgotten: bool,
        /// It has been cast with success.
        proven: bool,
    }

    ConditionRecord {
        member: u8 [0..=LAST_MEMBER],
        condition: Ordinal<Condition>,
        turns: u16 [1..=u16::MAX],
    }

    GiftRecord {
        member: u8 [0..=LAST_MEMBER],
        intrinsics: Bits<Intrinsics>,
        source: Ordinal<Source>,
        /// The level, or the id of the monster, item or spell, that `source` calls for; else 0.
        id: u16,
        runs_out: bool,
        /// Those left, if it runs out.
        turns: u16,
    }

    FormRecord {
        member: u8 [0..=LAST_MEMBER],
        monster: u16,
        turns: u16,
        /// Of the true shape, up to its maximum.
        hit_points: i16 [1..=POOL_LIMIT],
        max_hit_points: i16 [1..=POOL_LIMIT],
    }

    FloorRecord {
        map: u16,
        /// For each `y`, the `x` of every square that is open to the north.
        north: Rows,
        /// And to the west.
        west: Rows,
    }

    SurveyRecord {
        map: u16,
        /// For each `y`, the `x` of every square that is known from afar.
        mapped: Rows,
        /// And of every one that is lit.
        lit: Rows,
        /// Gold owed to the map's shopkeeper for what was stolen.
        goods: u32,
        /// And for walls.
        damages: u32,
    }

    FeatureRecord {
        spot: SpotRecord,
        id: u16,
    }

    HeapRecord {
        spot: SpotRecord,
        gold: u32,
        /// The party has seen or detected it.
        known: bool,
    }

    LyingRecord {
        spot: SpotRecord,
        item: ArticleRecord,
    }

    BandRecord {
        spot: SpotRecord,
        temper: Ordinal<Temper>,
    }

    TroopRecord {
        spot: SpotRecord,
        monster: u16,
        count: u8 [1..=u8::MAX],
    }

    VowRecord {
        member: u8 [0..=LAST_MEMBER],
        crowned: bool,
        /// Something that it wears has turned it from `own_side`.
        turned: bool,
        own_side: Ordinal<Alignment>,
        /// It has had a prayer heard, and has made no sacrifice since.
        in_debt: bool,
    }

    DueRecord {
    member: u8 [0..=LAST_MEMBER],
    /// What has been added to the most mana that the tables give.
    mana: i16 [-MANA_LIMIT..=MANA_LIMIT],
    /// Magic that waits for the player to choose, oldest first.
    boons: List<Ordinal<Boon>, { Career::BOON_LIMIT }>,
        /// What has brought it down, if it is down and that is known.
        undoing: Text<{ Career::UNDOING_LIMIT }>,
    }

    SaleRecord {
        /// An item's id.
        kind: u16,
        grace: Ordinal<CurseState>,
        count: u8 [1..=u8::MAX],
    }

    PickingRecord {
        sort: Ordinal<Sort>,
        rule: Ordinal<Pickup>,
}

SurvivorRecord {
        spot: SpotRecord,
        monster: u16,
        /// Up to its maximum.
        hit_points: i16 [1..=i16::MAX],
        max_hit_points: i16 [1..=i16::MAX],
        /// How many times its movement is halved.
        slowings: u8,
    }

    PetRecord {
        name: Text<NAME_LIMIT>,
        monster: u16,
        /// Up to its maximum.
        hit_points: i16 [1..=i16::MAX],
        max_hit_points: i16 [1..=i16::MAX],
        tameness: u8 [1..=Pet::DEVOTED],
        nutrition: i16 [EMPTIEST..=FULLEST],
        keeping: Ordinal<Keeping>,
        /// Where it was left, if it is waiting or lost.
        left_at: List<SpotRecord, 1>,
        /// The deepest floor on which it has robbed a shop.
        robbed: u8,
saddled: bool,
    }
}
