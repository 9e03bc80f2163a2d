//! Where intrinsics come from, and the ones that a creature has picked up.

use crate::rules::magic::{BookSpell, Outcome};
use crate::rules::{Id, Intrinsics, ItemKind, Monster, Rules};

/// Once monster detection has this long to run, more of it adds only a turn.
const DETECTION_LIMIT: u16 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Race,
    /// Reaching this level of one's calling.
    Level(u8),
    /// Being this monster, by birth or by polymorph.
    Body(Id<Monster>),
    /// An item that is worn, wielded or carried.
    Gear(Id<ItemKind>),
    /// An item that was drunk, read or otherwise used.
    Used(Id<ItemKind>),
    Corpse(Id<Monster>),
    Foe(Id<Monster>),
    Spell(Id<BookSpell>),
    Prayer,
    Priest,
    /// A trap, a fountain or the ground.
    Dungeon,
    Steed(Id<Monster>),
}

impl Origin {
    /// The words that follow an intrinsic's name on the sheet.
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Self::Race => "by race".into(),
            Self::Level(level) => format!("from level {level}"),
            Self::Body(id) => format!("from {} form", rules.monsters[id].name),
            Self::Gear(id) | Self::Used(id) => format!("from the {}", rules.items[id].name),
            Self::Corpse(id) => format!("from eating the {}", rules.monsters[id].name),
            Self::Foe(id) => format!("from the {}", rules.monsters[id].name),
            Self::Spell(id) => format!("from {}", rules.book_spells[id].power.name),
            Self::Prayer => "from prayer".into(),
            Self::Priest => "from a priest".into(),
            Self::Dungeon => "from the dungeon".into(),
            Self::Steed(id) => format!("on the {}", rules.monsters[id].name),
        }
    }
}

/// Intrinsics from one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntrinsicSource {
    pub intrinsics: Intrinsics,
    pub origin: Origin,
    /// The turns left, if it runs out.
    pub turns: Option<u16>,
}

/// The intrinsics that do not come of race, level, form or gear, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Acquired(Vec<IntrinsicSource>);

impl From<Vec<IntrinsicSource>> for Acquired {
    fn from(sources: Vec<IntrinsicSource>) -> Self {
        Self(sources)
    }
}

impl Acquired {
    pub fn sources(&self) -> &[IntrinsicSource] {
        &self.0
    }

    pub fn has(&self, any: Intrinsics) -> bool {
        self.0.iter().any(|source| source.intrinsics.intersects(any))
    }

    /// More of what is already running adds to its time.
    pub fn add(&mut self, source: IntrinsicSource) -> Option<Outcome> {
        let mut gained = Intrinsics::empty();
        for intrinsics in source.intrinsics {
            let alike = |held: &&mut IntrinsicSource| {
                held.intrinsics == intrinsics && held.turns.is_some() == source.turns.is_some()
            };
            match (self.0.iter_mut().find(alike), source.turns) {
                (Some(IntrinsicSource { turns: Some(left), .. }), Some(more)) => {
                    let glutted =
                        intrinsics == Intrinsics::MONSTER_DETECTION && *left >= DETECTION_LIMIT;
                    *left = left.saturating_add(if glutted { 1 } else { more });
                }
                (Some(_), _) => continue,
                (None, _) => self.0.push(IntrinsicSource { intrinsics, ..source }),
            }
            gained |= intrinsics;
        }
        (!gained.is_empty()).then_some(Outcome::Gained(gained))
    }

    /// Takes away those that give any of these.
    pub fn revoke(&mut self, any: Intrinsics) -> Option<Outcome> {
        self.lose(|source| source.intrinsics.intersects(any))
    }

    /// Takes away all that a steed lends.
    pub fn unhorse(&mut self) -> Option<Outcome> {
        self.lose(|source| matches!(source.origin, Origin::Steed(_)))
    }

    /// Counts a turn off those that are among `running`.
    pub fn count_turn(&mut self, running: Intrinsics) -> Option<Outcome> {
        self.lose(|source| match &mut source.turns {
            Some(left) if running.contains(source.intrinsics) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            _ => false,
        })
    }

    /// Ends those that would have run out.
    pub fn end_timed(&mut self) {
        self.0.retain(|source| source.turns.is_none());
    }

    fn lose(&mut self, goes: impl FnMut(&mut IntrinsicSource) -> bool) -> Option<Outcome> {
        let lost: Intrinsics = self.0.extract_if(.., goes).map(|it| it.intrinsics).collect();
        (!lost.is_empty()).then_some(Outcome::Lost(lost))
    }
}
