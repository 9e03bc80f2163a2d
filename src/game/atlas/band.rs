//! A band of monsters that lives on a floor.

use crate::game::world::{BandTemplate, Temper};
use crate::rules::{Creature, Dice, Id, Intrinsics, Monster, Office, Rng, Rules, Traits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    /// So many of each kind, the chief kind first.
    pub troops: Vec<(u8, Id<Monster>)>,
    pub temper: Temper,
}

impl Band {
    /// What is left of a band that has fought.
    pub fn of_survivors(survivors: &[Creature]) -> Option<Self> {
        let groups = survivors.chunk_by(|one, other| one.kind == other.kind);
        let troops: Vec<_> =
            groups.filter_map(|group| Some((group.len() as u8, group[0].body_kind()?))).collect();
        (!troops.is_empty()).then_some(Self { troops, temper: Temper::Awake })
    }

    pub fn spawn(&self, rules: &Rules, rng: &mut Rng) -> Vec<Creature> {
        let exactly = |&(count, kind): &(u8, _)| (Dice::default().plus(count.into()), kind);
        BandTemplate(self.troops.iter().map(exactly).collect()).spawn(rules, rng)
    }

    pub fn chief<'a>(&self, rules: &'a Rules) -> Option<&'a Monster> {
        self.troops.first().map(|&(_, kind)| &rules.monsters[kind])
    }

    pub fn traits(&self, rules: &Rules) -> Traits {
        self.chief(rules).map_or(Traits::empty(), |chief| chief.traits)
    }

    pub fn office(&self, rules: &Rules) -> Option<Office> {
        self.chief(rules)?.office
    }

    pub fn is_invisible(&self, rules: &Rules) -> bool {
        self.chief(rules).is_some_and(|it| {
            it.traits.contains(Traits::INVISIBLE)
                || it.intrinsics.contains(Intrinsics::INVISIBILITY)
        })
    }

    /// Whether it stays on its square whatever the party does.
    pub fn is_settled(&self, rules: &Rules) -> bool {
        self.temper == Temper::Peaceful || self.traits(rules).contains(Traits::ROOTED)
    }
}
