//! A band of monsters that lives on a floor.

use crate::game::world::{BandTemplate, Temper};
use crate::rules::{
    Condition, Creature, Dice, Expiry, Id, Intrinsics, Monster, Office, Pool, Rng, Rules, Traits,
};

/// One of a band, as a battle that was broken off has left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Survivor {
    pub kind: Id<Monster>,
    pub health: Pool,
    /// How many times its movement is halved.
    pub slowings: u8,
}

impl Survivor {
    fn of(creature: &Creature) -> Option<Self> {
        let health = creature.form.map_or(creature.health, |form| form.own_health);
        Some(Self {
            kind: creature.body_kind()?,
            health: Pool { now: health.now.max(1), ..health },
            slowings: creature.conditions.strength(Condition::Sluggish).try_into().unwrap_or(0),
        })
    }

    fn restore(self, creature: &mut Creature) {
        creature.health = self.health;
        if self.slowings > 0 {
            creature.conditions.set(Condition::Sluggish, self.slowings.into(), Expiry::EndOfBattle);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    /// So many of each kind, the chief kind first.
    pub troops: Vec<(u8, Id<Monster>)>,
    pub temper: Temper,
    /// Those of the troops that have fought.
    pub survivors: Vec<Survivor>,
}

impl Band {
    pub fn new(troops: Vec<(u8, Id<Monster>)>, temper: Temper) -> Self {
        Self { troops, temper, survivors: Vec::new() }
    }

    /// What is left of a band that has fought.
    pub fn of_survivors(creatures: &[Creature]) -> Option<Self> {
        let survivors: Vec<_> = creatures.iter().filter_map(Survivor::of).collect();
        let groups = survivors.chunk_by(|one, other| one.kind == other.kind);
        let troops: Vec<_> = groups.map(|group| (group.len() as u8, group[0].kind)).collect();
        (!troops.is_empty()).then_some(Self { troops, temper: Temper::Awake, survivors })
    }

    pub fn spawn(&self, rules: &Rules, rng: &mut Rng) -> Vec<Creature> {
        let exactly = |&(count, kind): &(u8, _)| (Dice::default().plus(count.into()), kind);
        BandTemplate(self.troops.iter().map(exactly).collect()).spawn(rules, rng)
    }

    /// Gives those that it has spawned the wounds that they had when they were last fought.
    pub fn reopen_wounds(&self, creatures: &mut [Creature]) {
        let mut survivors = self.survivors.clone();
        for creature in creatures {
            let is_alike = |it: &Survivor| creature.body_kind() == Some(it.kind);
            if let Some(place) = survivors.iter().position(is_alike) {
                survivors.remove(place).restore(creature);
            }
        }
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
