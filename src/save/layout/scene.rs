//! The records of a game that is in the middle of something. Like the others, they are promised
//! for good.

use strum::{Display, VariantArray};

use super::depths::Source;
use super::field::{LONG_INT_MAX, records};
use super::records::SpotRecord;
use super::{Bits, List, Ordinal, Text};
use crate::game::{GOLD_LIMIT, Mood, PARTY_SIZE};
use crate::rules::combat::{Body, FIELD_SIZE, Ground, Part, Side, Verdict};
use crate::rules::{Attitude, Direction, Intrinsics, Status};

const LAST_MEMBER: u8 = PARTY_SIZE as u8 - 1;
const SIDE: usize = FIELD_SIZE as usize;
const LAST_SQUARE: i16 = FIELD_SIZE - 1;
/// Far more than play gives, and little enough that the rules' sums cannot overflow.
const AMOUNT_LIMIT: i32 = 999_999;

/// A [`Phase`](crate::game::Phase) without its contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(in crate::save) enum Phase {
    #[default]
    Pause,
    Choice,
    Question,
    Volunteer,
    Door,
    Chest,
    Trap,
    Brink,
    Landing,
    Encounter,
    Battle,
    Spoils,
    Shop,
}

/// An [`Expiry`](crate::rules::Expiry) without its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(in crate::save) enum Expiry {
    Turns,
    Rounds,
    Hits,
    Battle,
    Cure,
}

/// A [`Consequence`](crate::rules::combat::Consequence) without its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(in crate::save) enum Sequel {
    Used,
    Banished,
    Bless,
    Wonder,
    Detect,
    Shape,
    Quake,
    Travel,
    Identified,
}

records! {
    PlaceRecord {
        spot: SpotRecord,
        facing: Ordinal<Direction>,
    }

    #[derive(Default)]
    MomentRecord {
        /// What the game is waiting for.
        phase: Ordinal<Phase>,
        /// Of the controlled teleport that is to come, or 0.
        range: i16 [0..=32],
        /// In an encounter, whether the monsters have seen the party.
        alert: bool,
        /// The monsters' square, if they are one of the floor's own bands.
        lair: List<SpotRecord, 1>,
        /// Where the party stood before the step that led to this.
        came_from: List<PlaceRecord, 1>,
    }

    LineRecord {
        mood: Ordinal<Mood>,
        words: Text<76>,
    }

    StoryRecord {
        map: u16,
        /// Its number on that map.
        event: u8,
        /// A CRC-32 of the kinds and jumps of its instructions, which rewording leaves as it is.
        outline: u32,
        /// The instruction that is waiting, from 1.
        line: u16,
        /// The instruction whose drawing is shown, from 1, or 0.
        portrait: u16,
        actor: u8 [0..=LAST_MEMBER],
    }

    ChestRecord {
        gold: u32 [0..=LONG_INT_MAX],
        /// The name of its trap, if it has one.
        trap: Text<40>,
    }

    MonsterRecord {
        kind: u16,
        level: u8 [1..=u8::MAX],
        /// Each from 1 to the highest maximum in the tables.
        attributes: [u8; 7],
        /// Up to the maximum.
        hit_points: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
        max_hit_points: i32 [1..=AMOUNT_LIMIT],
        /// Up to the maximum.
        magic_points: i32 [0..=AMOUNT_LIMIT],
        max_magic_points: i32 [0..=AMOUNT_LIMIT],
        /// The id of the monster whose shape it wears, or 0.
        form: u16,
        form_turns: u16,
        /// Of the true shape, if it wears another.
        own_hit_points: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
        own_max_hit_points: i32 [0..=AMOUNT_LIMIT],
    }

    FoeGiftRecord {
        /// A place in `FOES`.
        monster: u16,
        intrinsics: Bits<Intrinsics>,
        source: Ordinal<Source>,
        /// As in `TGift`.
        id: u16,
        runs_out: bool,
        turns: u16,
    }

    BattleRecord {
        round: u32 [0..=LONG_INT_MAX],
        /// The last round in which anyone was hurt.
        last_bloodshed: u32,
        /// No spell can be cast before this round.
        ether_returns: u32,
        /// What thieves have left of the party's gold.
        purse: u32 [0..=GOLD_LIMIT],
        dark: bool,
        verdict: List<Ordinal<Verdict>, 1>,
        /// Whether the active fighter is on a move that can be taken back.
        moving: bool,
        /// As it was before that move.
        start_facing: Ordinal<Direction>,
        start_points: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
        /// For each `y`, each `x`.
        ground: [[Ordinal<Ground>; SIDE]; SIDE],
    }

    SquareRecord {
        x: i16 [0..=LAST_SQUARE],
        y: i16 [0..=LAST_SQUARE],
    }

    FighterRecord {
        side: Ordinal<Side>,
        square: SquareRecord,
        /// Where it was before the active fighter's move.
        start: SquareRecord,
        facing: Ordinal<Direction>,
        /// Apart from paralysis, which is in `UNDR`.
        status: Ordinal<Status>,
        /// Of movement, left this round.
        points: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
        /// Its place among those who have yet to act this round, from 1, or 0.
        turn: u16,
        /// Its turn has begun, and was perhaps delayed.
        begun: bool,
        /// It is busy with an attacker this round.
        engaged: bool,
        fled: bool,
        part: Ordinal<Part>,
        /// The squares along each side of it, from `square` to the south-east.
        size: u8 [1..=Body::SIZE_LIMIT],
        attitude: Ordinal<Attitude>,
        /// The fighter whom it last went for, from 1, or 0.
        quarry: u16,
        /// A displaced fighter whom it has found, from 1, or 0.
        found: u16,
        found_on: SquareRecord,
    }

    UnderRecord {
        /// A place in `FGHT`.
        fighter: u16,
        /// The keyword of a condition or a charm.
        name: Text<15>,
        strength: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
        expiry: Ordinal<Expiry>,
        /// The turns, rounds or hits until it ends.
        left: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
    }

    ArenaRecord {
        arena: u16,
        /// How many cues it has. If that has changed, the battle cannot go on.
        cues: u8,
        gentle: bool,
    }

    WarningRecord {
        /// Its place among the arena's `warn` lines.
        threat: u8,
        /// It falls as this round ends.
        due: u32 [0..=LONG_INT_MAX],
        /// For each `y`, each `x`.
        marked: [[bool; SIDE]; SIDE],
    }

    CloudRecord {
        square: SquareRecord,
        rounds: u8 [1..=u8::MAX],
    }

    ConsequenceRecord {
        sequel: Ordinal<Sequel>,
        /// The id of the item or the monster, or a quake's radius.
        id: u16,
        /// For any other effect, the keyword that follows it in a power.
        name: Text<15>,
        lasts: bool,
        turns: i32 [-AMOUNT_LIMIT..=AMOUNT_LIMIT],
    }
}
