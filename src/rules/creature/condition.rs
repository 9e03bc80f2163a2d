//! Conditions: every ill and boon that wears off, and the status that they leave a creature in.

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::status::Status;
use crate::rules::Intrinsics;
use crate::rules::magic::Outcome;

/// A stun with more turns than this to run is a heavy one.
const HEAVY_STUN: u16 = 50;
/// What quickening the quickened adds.
const FURTHER_HASTE: u16 = 5;

/// The gravest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Condition {
    /// Turns to stone when it runs out.
    Petrifying,
    /// Dies when it runs out.
    Sick,
    Paralyzed,
    /// Like paralysis, but free action is no help.
    Fainting,
    Praying,
    Blind,
    Confused,
    Stunned,
    Terrified,
    Bleeding,
    Envenomed,
    Amnesic,
    Hallucinating,
    Blessed,
    Heroic,
    Berserk,
    /// By the Shield spell.
    Mantled,
    /// Against evil.
    Guarded,
    /// Counted in turns, it doubles movement. For a battle, it adds its strength.
    Quickened,
    /// By a bear trap, which holds the whole party where it is.
    Snared,

    // These never outlast a battle.
    Armored,
    Shielded,
    /// By Sanctuary.
    Sheltered,
    Strong,
    /// Its strength is the movement that it brings a creature up to.
    Swift,
    Dextrous,
    Invisible,
    BreathProof,
    Invincible,
    Afraid,
    Clumsy,
    Weakened,
    Slowed,
    /// Its strength is how many times its bearer's movement is halved.
    Sluggish,
    /// Its strength is the percentage of the harm of blows and powers that it turns aside.
    Warded,
}

impl Condition {
    /// Those that can be counted in turns, and so outlast a battle. Saves store them by their
    /// order, so a new one goes last among them.
    pub const COUNTED: &[Self] = Self::VARIANTS.split_at(Self::Armored as usize).0;
    pub const HELPLESS: [Self; 3] = [Self::Paralyzed, Self::Fainting, Self::Praying];

    pub fn is_harmful(self) -> bool {
        match self {
            Self::Petrifying
            | Self::Sick
            | Self::Paralyzed
            | Self::Fainting
            | Self::Blind
            | Self::Confused
            | Self::Stunned
            | Self::Terrified
            | Self::Bleeding
            | Self::Envenomed
            | Self::Amnesic
            | Self::Hallucinating
            | Self::Snared
            | Self::Afraid
            | Self::Clumsy
            | Self::Weakened
            | Self::Slowed
            | Self::Sluggish => true,
            Self::Praying
            | Self::Blessed
            | Self::Heroic
            | Self::Berserk
            | Self::Mantled
            | Self::Guarded
            | Self::Quickened
            | Self::Armored
            | Self::Shielded
            | Self::Sheltered
            | Self::Strong
            | Self::Swift
            | Self::Dextrous
            | Self::Invisible
            | Self::BreathProof
            | Self::Invincible
            | Self::Warded => false,
        }
    }

    pub(super) fn barred_by(self) -> Intrinsics {
        match self {
            Self::Petrifying => Intrinsics::STONING_RESISTANCE,
            Self::Sick => Intrinsics::SICKNESS_RESISTANCE,
            Self::Paralyzed => Intrinsics::FREE_ACTION,
            Self::Confused => Intrinsics::CONFUSION_RESISTANCE,
            Self::Terrified => Intrinsics::FEAR_RESISTANCE,
            Self::Envenomed => Intrinsics::POISON_RESISTANCE,
            Self::Hallucinating => Intrinsics::HALLUCINATION_RESISTANCE,
            _ => Intrinsics::empty(),
        }
    }
}

/// When a condition ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expiry {
    /// Turns of its bearer, in battle and out of it.
    Turns(u16),
    /// Turns of its bearer, or the end of the battle if that comes first.
    Rounds(i32),
    /// Blows aimed at its bearer, or the end of the battle.
    Hits(i32),
    EndOfBattle,
    WhenCured,
}

impl Expiry {
    fn ends_with_battle(self) -> bool {
        matches!(self, Self::Rounds(_) | Self::Hits(_) | Self::EndOfBattle)
    }
}

/// How much of a condition is taken away: a share of it, and then so many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relief {
    pub percent: u16,
    pub turns: u16,
}

impl Relief {
    pub const WHOLE: Self = Self { percent: 100, turns: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stun {
    None,
    Light,
    Heavy,
}

impl Stun {
    /// What it adds to the roll needed to hit.
    pub fn aim_penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Light => 1,
            Self::Heavy => 4,
        }
    }

    /// What it adds to the percentage chance that a spell fails.
    pub fn casting_penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Light => 15,
            Self::Heavy => 25,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Active {
    strength: i32,
    expiry: Expiry,
}

/// All that a creature is under.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    /// Never [`Status::Paralyzed`], which is read off the condition.
    status: Status,
    active: EnumMap<Condition, Option<Active>>,
}

impl From<Status> for Conditions {
    fn from(status: Status) -> Self {
        let mut conditions = Self::default();
        conditions.set_status(status);
        conditions
    }
}

impl Conditions {
    /// Paralysis is a status unless it is counted in turns, which run beside any status.
    pub fn status(&self) -> Status {
        match self.expiry(Condition::Paralyzed) {
            None | Some(Expiry::Turns(_)) => self.status,
            Some(_) => Status::Paralyzed,
        }
    }

    /// The status that paralysis may be hiding.
    pub fn status_beneath(&self) -> Status {
        self.status
    }

    /// Each with its strength and its end.
    pub fn all(&self) -> impl Iterator<Item = (Condition, i32, Expiry)> {
        self.active.iter().filter_map(|(it, active)| active.map(|on| (it, on.strength, on.expiry)))
    }

    /// Replaces the status and nothing else. In play, use the rules in [`super::health`].
    pub fn set_status(&mut self, status: Status) {
        if self.status() == Status::Paralyzed {
            self.remove(Condition::Paralyzed);
        }
        if status == Status::Paralyzed {
            self.status = Status::Ok;
            self.set(Condition::Paralyzed, 0, Expiry::WhenCured);
        } else {
            self.status = status;
        }
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.active[condition].is_some()
    }

    /// 0 for a condition that is absent.
    pub fn strength(&self, condition: Condition) -> i32 {
        self.active[condition].map_or(0, |active| active.strength)
    }

    /// 0 for a condition that is absent, or not counted in turns.
    pub fn turns(&self, condition: Condition) -> u16 {
        if let Some(Expiry::Turns(turns)) = self.expiry(condition) { turns } else { 0 }
    }

    /// Those that are counted in turns, the gravest first.
    pub fn counted(&self) -> impl Iterator<Item = Condition> {
        Condition::COUNTED.iter().copied().filter(|&condition| self.turns(condition) > 0)
    }

    /// Those that will end with the battle, if not before.
    pub fn for_battle(&self) -> impl Iterator<Item = Condition> {
        let all = Condition::VARIANTS.iter().copied();
        all.filter(|&condition| self.expiry(condition).is_some_and(Expiry::ends_with_battle))
    }

    /// Unable to act, but only for a time.
    pub fn is_held(&self) -> bool {
        let wears_off = |it| self.expiry(it).is_some_and(|expiry| expiry != Expiry::WhenCured);
        self.status.is_living() && Condition::HELPLESS.into_iter().any(wears_off)
    }

    /// Whether an ill will be the end of its bearer unless it is cured.
    pub fn is_fatal(&self) -> bool {
        self.has(Condition::Sick) || self.has(Condition::Petrifying)
    }

    /// The percentage of harm that gets through.
    pub fn unwarded(&self) -> i32 {
        100 - self.strength(Condition::Warded).clamp(0, 100)
    }

    pub fn stun(&self) -> Stun {
        match self.turns(Condition::Stunned) {
            0 => Stun::None,
            1..=HEAVY_STUN => Stun::Light,
            _ => Stun::Heavy,
        }
    }

    /// Replaces any of the same condition, so that a spell cast twice is renewed and not doubled.
    pub fn set(&mut self, condition: Condition, strength: i32, expiry: Expiry) {
        self.active[condition] = Some(Active { strength, expiry });
    }

    /// No turns at all remove it.
    pub fn set_turns(&mut self, condition: Condition, turns: u16) {
        let active = Active { strength: 0, expiry: Expiry::Turns(turns) };
        self.active[condition] = (turns > 0).then_some(active);
    }

    pub fn remove(&mut self, condition: Condition) {
        self.active[condition] = None;
    }

    /// Brings a condition on for some turns, or prolongs it.
    pub(super) fn add_turns(&mut self, condition: Condition, turns: u16) -> Option<Outcome> {
        let left = self.turns(condition);
        let more = match condition {
            // A second dose neither puts death off nor holds a victim for ever.
            Condition::Petrifying | Condition::Sick | Condition::Paralyzed
                if self.has(condition) =>
            {
                return None;
            }
            Condition::Confused if left > 0 => turns / 2,
            Condition::Quickened if left > 0 => FURTHER_HASTE,
            _ => turns,
        };
        self.set_turns(condition, left.saturating_add(more));
        Some(Outcome::Began(condition))
    }

    /// Only whole relief ends a condition that has no turns to take off.
    pub fn relieve(&mut self, condition: Condition, relief: Relief) -> Option<Outcome> {
        let left = match self.expiry(condition)? {
            Expiry::Turns(turns) => turns,
            _ if relief.percent == Relief::WHOLE.percent => 0,
            _ => return None,
        };
        let kept = u32::from(left) * u32::from(100 - relief.percent) / 100;
        self.set_turns(condition, (kept as u16).saturating_sub(relief.turns));
        Some(if self.has(condition) {
            Outcome::Eased(condition)
        } else {
            Outcome::Ended(condition)
        })
    }

    /// Counts a turn off one condition, and tells whether that ends it.
    pub(super) fn count_turn(&mut self, condition: Condition) -> bool {
        let Some(left) = self.turns(condition).checked_sub(1) else { return false };
        self.set_turns(condition, left);
        left == 0
    }

    pub fn count_round(&mut self) -> Vec<Outcome> {
        self.count_down(|expiry| if let Expiry::Rounds(left) = expiry { Some(left) } else { None })
    }

    pub fn count_hit(&mut self) -> Vec<Outcome> {
        self.count_down(|expiry| if let Expiry::Hits(left) = expiry { Some(left) } else { None })
    }

    pub fn end_battle(&mut self) {
        self.end_where(Expiry::ends_with_battle);
    }

    pub(super) fn end_counted(&mut self) {
        self.end_where(|expiry| matches!(expiry, Expiry::Turns(_)));
    }

    fn expiry(&self, condition: Condition) -> Option<Expiry> {
        self.active[condition].map(|active| active.expiry)
    }

    fn end_where(&mut self, ends: fn(Expiry) -> bool) {
        for slot in self.active.values_mut() {
            slot.take_if(|active| ends(active.expiry));
        }
    }

    fn count_down(&mut self, counter: fn(&mut Expiry) -> Option<&mut i32>) -> Vec<Outcome> {
        let runs_out = |active: &mut Active| {
            counter(&mut active.expiry).is_some_and(|left| {
                *left -= 1;
                *left <= 0
            })
        };
        let all = self.active.iter_mut();
        all.filter_map(|(it, slot)| slot.take_if(runs_out).map(|_| Outcome::Ended(it))).collect()
    }
}
