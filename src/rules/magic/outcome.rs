//! What happened to one creature.

use std::fmt;

use crate::rules::{
    Alignment, Answer, Attribute, Boon, Condition, CurseState, Gear, Hunger, Intrinsics,
    Proficiency, Standing, Status, WeaponSkill,
};
use crate::text::{counted, listed};

/// It displays as the words that follow the creature's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Hurt(i32),
    Healed(i32),
    Recharged(i32),
    Became(Status),
    /// From this status, to health.
    Recovered(Status),
    Drained(u32),
    Robbed(u32),
    Resisted,
    Dodged,
    Unaffected,
    Reflected,
    Fizzled,
    Began(Condition),
    /// What it threw.
    Broke,
    Eased(Condition),
    Ended(Condition),
    Gained(Intrinsics),
    Lost(Intrinsics),
    Earned(u32),
    /// To this level.
    Rose(u8),
    Fell(u8),
    Raised(Attribute),
    Sapped(Attribute),
    /// Lost for good.
    Withered(Attribute),
    Refreshed,
    Toughened(i32),
    Practised(WeaponSkill, Proficiency),
    /// So many spells.
    MayStudy(usize),
    Forgot(usize),
    Recalled(usize),
    Hungered(Hunger),
    Choked,
    Vomited,
    Transformed,
    Reverted,
    Shocked,
    LifeSaved,
    /// So many items.
    Cursed(usize),
    Uncursed,
    /// The water that it carries has taken this curse state.
    Consecrated(CurseState),
    Answered(Answer),
    /// Its record has moved by this much.
    Judged(i32),
    Converted(Alignment),
    Stands(Standing),
    /// In so many turns, or else not until its god is won back.
    MayPray(Option<u16>),
    Tripped,
    Teleported,
    Vanished,
    Tamed,
    Discharged(i32),
    /// The most mana that it can have has moved by this much.
    Deepened(i32),
    Stripped(Gear),
    Owed(Boon),
    Renewed,
    Mounted,
    Slipped,
    Unhorsed,
    Jousted,
}

impl Outcome {
    /// Whether it leaves a creature dead, stone or senseless.
    pub fn is_fall(self) -> bool {
        matches!(self, Self::Became(Status::Dead | Status::Stoned | Status::Unconscious))
    }

    pub fn is_harmful(self) -> bool {
        match self {
            Self::Hurt(damage) => damage > 0,
            Self::Began(condition) => condition.is_harmful(),
            Self::Gained(intrinsics) => intrinsics.intersects(Intrinsics::BURDENS),
            Self::Lost(intrinsics) => !intrinsics.intersects(Intrinsics::BURDENS),
            Self::Hungered(hunger) => hunger > Hunger::Fed,
            Self::Answered(answer) => answer != Answer::Pleased,
            Self::Judged(change) | Self::Deepened(change) => change < 0,
            Self::Became(_)
            | Self::Drained(_)
            | Self::Robbed(_)
            | Self::Fizzled
            | Self::Fell(_)
            | Self::Sapped(_)
            | Self::Withered(_)
            | Self::Forgot(_)
            | Self::Shocked
            | Self::Cursed(_)
            | Self::Tripped
            | Self::Discharged(_)
            | Self::Stripped(_)
            | Self::Slipped
            | Self::Unhorsed
            | Self::Vanished => true,
            _ => false,
        }
    }

    /// One sentence for all that happened to a creature, or none if nothing did.
    pub fn sentence(name: &str, outcomes: &[Self]) -> Option<String> {
        let words = listed(outcomes.iter().map(Self::to_string), "and");
        (!outcomes.is_empty()).then(|| format!("{name} {words}."))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = |word: &dyn fmt::Display| word.to_string().to_lowercase();
        match self {
            Self::Hurt(0) => f.write_str("is unharmed"),
            Self::Hurt(damage) => write!(f, "takes {damage} damage"),
            Self::Healed(points) => write!(f, "regains {points} HP"),
            Self::Recharged(points) => write!(f, "regains {points} MP"),
            Self::Became(Status::Dead) => f.write_str("dies"),
            Self::Became(Status::Stoned) => f.write_str("turns to stone"),
            Self::Became(status @ (Status::Asleep | Status::Unconscious)) => {
                write!(f, "falls {}", lower(status))
            }
            Self::Became(status) => write!(f, "is {}", lower(status)),
            Self::Recovered(Status::Dead) => f.write_str("lives again"),
            Self::Recovered(Status::Asleep) => f.write_str("wakes"),
            Self::Recovered(Status::Unconscious) => f.write_str("comes round"),
            Self::Recovered(Status::Stoned) => f.write_str("is flesh again"),
            Self::Recovered(status) => write!(f, "is no longer {}", lower(status)),
            Self::Drained(experience) => write!(f, "loses {experience} XP"),
            Self::Robbed(gold) => write!(f, "is robbed of {gold} gold"),
            Self::Resisted => f.write_str("resists"),
            Self::Dodged => f.write_str("dodges"),
            Self::Unaffected => f.write_str("is unaffected"),
            Self::Reflected => f.write_str("reflects it"),
            Self::Fizzled => f.write_str("fails to get the spell off"),
            Self::Began(Condition::Fainting) => f.write_str("faints"),
            Self::Began(condition) => write!(f, "is {}", lower(condition)),
            Self::Eased(condition) => write!(f, "is less badly {}", lower(condition)),
            Self::Ended(Condition::Fainting) => f.write_str("comes round"),
            Self::Ended(Condition::Praying) => f.write_str("finishes praying"),
            Self::Ended(condition) => write!(f, "is no longer {}", lower(condition)),
            Self::Gained(Intrinsics::PUNISHMENT) => f.write_str("is chained to an iron ball"),
            Self::Lost(Intrinsics::PUNISHMENT) => f.write_str("is rid of the ball and chain"),
            Self::Gained(intrinsics) => write!(f, "now has {intrinsics}"),
            Self::Lost(intrinsics) => write!(f, "no longer has {intrinsics}"),
            Self::Earned(experience) => write!(f, "gains {experience} XP"),
            Self::Rose(level) => write!(f, "reaches level {level}"),
            Self::Fell(level) => write!(f, "falls to level {level}"),
            Self::Raised(attribute) => write!(f, "gains {attribute}"),
            Self::Sapped(attribute) => write!(f, "is drained of {attribute}"),
            Self::Withered(attribute) => write!(f, "loses {attribute} for good"),
            Self::Refreshed => f.write_str("regains every drained attribute"),
            Self::Toughened(points) => write!(f, "gains {points} HP for good"),
            Self::Practised(arm, rank) => write!(f, "attains {} rank in {arm}", lower(rank)),
            Self::MayStudy(count) => {
                write!(f, "can learn {}", counted(*count as i64, "more spell"))
            }
            Self::Forgot(count) => write!(f, "forgets {}", counted(*count as i64, "spell")),
            Self::Recalled(count) => write!(f, "remembers {}", counted(*count as i64, "spell")),
            Self::Hungered(Hunger::Weak) => f.write_str("is weak with hunger"),
            Self::Hungered(Hunger::Fainting) => f.write_str("is faint with hunger"),
            Self::Hungered(hunger) => write!(f, "is {}", lower(hunger)),
            Self::Choked => f.write_str("chokes"),
            Self::Vomited => f.write_str("brings it all up again"),
            Self::Transformed => f.write_str("changes shape"),
            Self::Reverted => f.write_str("changes back"),
            Self::Shocked => f.write_str("shudders with system shock"),
            Self::LifeSaved => f.write_str("is snatched from death by an amulet, which crumbles"),
            Self::Cursed(count) => {
                write!(f, "has a curse laid on {}", counted(*count as i64, "item"))
            }
            Self::Uncursed => f.write_str("is freed of a curse"),
            Self::Consecrated(CurseState::Blessed) => f.write_str("now carries holy water"),
            Self::Consecrated(_) => f.write_str("now carries unholy water"),
            Self::Answered(answer) => answer.fmt(f),
            Self::Judged(change @ 0..) => write!(f, "gains {change} in alignment"),
            Self::Judged(change) => write!(f, "loses {} in alignment", -change),
            Self::Converted(side) => write!(f, "becomes {}", lower(side)),
            Self::Stands(standing) => write!(f, "is known above as {}", lower(standing)),
            Self::MayPray(None) => f.write_str("would be unwise to pray before making amends"),
            Self::MayPray(Some(0)) => f.write_str("could safely pray now"),
            Self::MayPray(Some(turns)) => {
                write!(f, "could safely pray in {}", counted(*turns, "turn"))
            }
            Self::Tripped => f.write_str("trips"),
            Self::Broke => f.write_str("breaks a weapon in the throwing"),
            Self::Teleported => f.write_str("blinks away"),
            Self::Vanished => f.write_str("vanishes"),
            Self::Tamed => f.write_str("changes sides"),
            Self::Discharged(points) => write!(f, "loses {points} MP"),
            Self::Deepened(points @ 0..) => write!(f, "gains {points} MP for good"),
            Self::Deepened(points) => write!(f, "loses {} MP for good", -points),
            Self::Stripped(gear) => write!(f, "feels the {} crumble to dust", lower(gear)),
            Self::Owed(Boon::Wish) => f.write_str("may wish for something"),
            Self::Owed(Boon::Shape) => f.write_str("may choose a shape"),
            Self::Owed(Boon::Genocide | Boon::Extinction | Boon::Plague) => {
                f.write_str("may name a monster")
            }
            Self::Renewed => f.write_str("feels like a new person"),
            Self::Mounted => f.write_str("swings into the saddle"),
            Self::Slipped => f.write_str("slips while mounting"),
            Self::Unhorsed => f.write_str("falls out of the saddle"),
            Self::Jousted => f.write_str("takes the lance at full tilt"),
        }
    }
}
