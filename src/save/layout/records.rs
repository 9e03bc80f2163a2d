//! Every record that a file holds. These are promised for good: a field is never moved, resized or
//! removed, and whatever is new goes in a new section.

use bitflags::bitflags;

use super::field::{LONG_INT_MAX, records};
use super::{Bits, List, Ordinal, Set, Text};
use crate::game::{
    Difficulty, Edge, GOLD_LIMIT, NOTE_LIMIT, PARTY_EFFECT_LIMIT, PARTY_SIZE, TrapState,
};
use crate::rules::magic::PartyEffect;
use crate::rules::{
    Class, Direction, Item, NAME_LIMIT, PACK_SIZE, Pool, Race, Ruleset, Skill, Status,
};

/// The side of the largest map.
const SIDE: usize = 32;
/// Far more study or gold than a spell level takes, and far less than could overflow.
const PROGRESS_LIMIT: u32 = 9_999_999;
pub(super) const POOL_LIMIT: i16 = Pool::LIMIT as i16;

/// A set of a map's squares.
pub(in crate::save) type Rows = [Set<SIDE>; SIDE];

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(in crate::save) struct ItemFlags: u16 {
        const READIED = 1;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(in crate::save) struct PartyFlags: u16 {
        const SEARCHING = 1;
        const LODGED = 1 << 1;
    }
}

records! {
    AttributesRecord {
        strength: u8,
        intelligence: u8,
        wisdom: u8,
        dexterity: u8,
        endurance: u8,
        charisma: u8,
        luck: u8,
    }

    SkillsRecord {
        pick_lock: u8 [0..=Skill::PickLock.limit()],
        spot_trap: u8 [0..=Skill::SpotTrap.limit()],
        disarm_trap: u8 [0..=Skill::DisarmTrap.limit()],
        critical_hit: u8 [0..=Skill::CriticalHit.limit()],
    }

    LoreRecord {
        /// The highest spell level that can be cast; no more than `granted`.
        known: u8,
        /// The highest bought or blessed; no more than the character's level allows.
        granted: u8,
        /// Minutes spent on the next level.
        studied: u32 [0..=PROGRESS_LIMIT],
        /// Gold given towards the next level.
        donated: u32 [0..=PROGRESS_LIMIT],
    }

    ItemRecord {
        /// An id from `roms/items/`.
        kind: u16,
        plus: u8 [0..=Item::PLUS_LIMIT as u8],
        /// Arrows or charges, and otherwise 1.
        count: u8 [1..=Item::COUNT_LIMIT],
        flags: Bits<ItemFlags>,
    }

    CharacterRecord {
        /// Not blank.
        name: Text<NAME_LIMIT>,
        race: Ordinal<Race>,
        class: Ordinal<Class>,
        /// An id from `roms/rules/icons.txt`.
        icon: u16,
        /// From 1 to the last level in the tables: 13, or 30 in The Depths.
        level: u8,
        experience: u32 [0..=LONG_INT_MAX],
        /// Each from 1 to the highest maximum in the tables: 21, or 40 in The Depths.
        attributes: AttributesRecord,
        /// Not yet spent.
        stat_points: u8,
        skills: SkillsRecord,
        /// Up to the maximum. Below 1 only if unconscious, dead or stoned.
        hit_points: i16 [-9..=POOL_LIMIT],
        max_hit_points: i16 [1..=POOL_LIMIT],
        /// Up to the maximum.
        magic_points: i16 [0..=POOL_LIMIT],
        max_magic_points: i16 [0..=POOL_LIMIT],
        status: Ordinal<Status>,
        lore: LoreRecord,
        /// What is readied must be something that the character could ready together.
        pack: List<ItemRecord, PACK_SIZE>,
    }

    /// What a save says of itself. The rules never see it.
    #[derive(Default)]
    HeadRecord {
        /// One more than any other slot had when this was written; 0 outside a slot.
        serial: u32,
        seconds_played: u32,
        /// The map's name, for programs that do not have the maps.
        caption: Text<31>,
    }

    PlaythroughRecord {
        /// The same in every save of one game, from its beginning on.
        id: u32,
    }

    ModRecord {
        /// Of the mod's folder.
        name: Text<63>,
    }

    GameRecord {
        ruleset: Ordinal<Ruleset>,
        /// The 64-bit state of the PCG32 generator, low half first.
        dice: [u32; 2],
        /// An id from `roms/maps/`.
        map: u16,
        /// From the west edge, starting at 0.
        x: i16,
        /// From the north edge, starting at 0.
        y: i16,
        facing: Ordinal<Direction>,
        /// Minutes since the midnight that began day 1.
        time: u32 [0..=LONG_INT_MAX],
        /// The furthest that `time` has been. In The Search, less than 1000 days.
        latest: u32 [0..=LONG_INT_MAX],
        gold: u32 [0..=GOLD_LIMIT],
        bank: u32 [0..=LONG_INT_MAX],
        /// Steps taken. It wraps round.
        steps: u32,
        /// Steps before monsters may be met again.
        calm: u8,
        flags: Bits<PartyFlags>,
        /// Each member's place in the 3x3 formation, from 0 to 8. No two are the same.
        formation: [u8; PARTY_SIZE],
    }

    OrdersRecord {
        member: u8 [0..=5],
        /// Quick plays it even when the rest are played by hand.
        quick: bool,
        spares_magic: bool,
    }

    EaseRecord {
        difficulty: Ordinal<Difficulty>,
    }

    AllyRecord {
        monster: u16,
        /// Up to its maximum.
        hit_points: i16 [1..=i16::MAX],
        max_hit_points: i16 [1..=i16::MAX],
    }

    SpellRecord {
        blessing: Ordinal<PartyEffect>,
        turns: u16 [1..=PARTY_EFFECT_LIMIT],
    }

    ChartRecord {
        map: u16,
        /// For each `y`, the `x` of every square that the party has stood on.
        visited: Rows,
        /// Story events played to their end. A number that the map lacks is kept and ignored.
        done: Set<256>,
    }

    #[derive(Copy)]
    SpotRecord {
        map: u16,
        x: i16,
        y: i16,
    }

    BorderRecord {
        /// A square on one side of the border. The other may be the one that is on the map.
        spot: SpotRecord,
        /// Written as north or west.
        side: Ordinal<Direction>,
        edge: Ordinal<Edge>,
    }

    TrapRecord {
        spot: SpotRecord,
        state: Ordinal<TrapState>,
    }

    NoteRecord {
        spot: SpotRecord,
        note: Text<NOTE_LIMIT>,
    }
}
