//! A creature on the battlefield.

use super::Body;
use super::order::{ACTION_COST, STEP_COST};
use crate::rules::{
    Attitude, Condition, Creature, Direction, Id, Kind, Monster, Pool, Refusal, Rules, Square,
    Status, Traits,
};

/// The timid run when they have less than this share of their hit points.
const NERVE_SHARE: i32 = 4;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Side {
    Party,
    Monsters,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Party { Self::Monsters } else { Self::Party }
    }
}

/// A monster that comes to a battle on the party's side, and is played by the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ally {
    pub kind: Id<Monster>,
    /// With none left, it is dead.
    pub health: Pool,
}

/// How a fighter comes to be in a battle.
/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Part {
    /// A member, a foe, or one whom they have summoned.
    #[default]
    Principal,
    /// It came as an [`Ally`], and goes on with the party.
    Ally,
    /// An arena sent it, so it is worth nothing and goes when the battle ends.
    Extra,
    /// An extra that takes no turns, and is there to be broken or guarded.
    Thing,
}

/// A place in the roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FighterId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fighter {
    pub creature: Creature,
    pub side: Side,
    /// The corner of its [`Body`].
    pub at: Square,
    pub size: u8,
    pub facing: Direction,
    /// Movement points left this round.
    pub points: i32,
    /// Gone from the field alive, by its own legs or by magic.
    pub fled: bool,
    pub attitude: Attitude,
    pub part: Part,
    /// A displaced foe that it has found, for as long as the foe stays on that square.
    pub found: Option<(FighterId, Square)>,
    /// Whom it last went for or aimed at.
    pub quarry: Option<FighterId>,
    /// Busy with an attacker this round, so that it will not turn to face another.
    pub engaged: bool,
    /// Its turn has begun, and was perhaps delayed.
    pub begun: bool,
}

impl Fighter {
    pub(super) fn new(creature: Creature, side: Side, at: Square, facing: Direction) -> Self {
        Self {
            creature,
            side,
            at,
            size: 1,
            facing,
            points: 0,
            fled: false,
            attitude: Attitude::default(),
            part: Part::default(),
            found: None,
            quarry: None,
            engaged: false,
            begun: false,
        }
    }

    pub fn body(&self) -> Body {
        Body { corner: self.at, size: self.size }
    }

    /// Whether it is a foe whose beating is rewarded.
    pub fn is_principal_foe(&self) -> bool {
        (self.side, self.part) == (Side::Monsters, Part::Principal)
    }

    /// Whether it is a monster that the party has tamed or summoned, and that is still with them.
    pub fn is_won_over(&self) -> bool {
        (self.side, self.part) == (Side::Party, Part::Principal)
            && !self.is_member()
            && self.is_standing()
    }

    pub fn is_thing(&self) -> bool {
        self.part == Part::Thing
    }

    /// Whether it is a monster of this kind, and still on its feet.
    pub fn stands_as(&self, kind: Id<Monster>) -> bool {
        self.creature.kind == Kind::Monster(kind) && self.is_standing()
    }

    /// One of the six, whom the player commands.
    pub fn is_member(&self) -> bool {
        self.creature.is_adventurer()
    }

    /// Whether it has a turn to take. A ghost does.
    pub fn is_able(&self) -> bool {
        !self.fled && !self.is_thing() && (self.creature.can_act() || self.creature.is_ghost())
    }

    /// Dead monsters leave the field. Fallen adventurers lie where they are.
    pub fn is_present(&self) -> bool {
        !self.fled && (self.is_member() || self.creature.status() != Status::Dead)
    }

    /// Still on its feet, and so worth attacking.
    pub(super) fn is_standing(&self) -> bool {
        !self.fled && self.creature.is_living() && self.creature.status() != Status::Unconscious
    }

    /// Whether one of `side` can change places with it. Otherwise a body could stop up a doorway.
    pub(super) fn gives_way_to(&self, side: Side) -> bool {
        self.size == 1 && (!self.is_standing() || (self.side == side && !self.creature.can_act()))
    }

    /// Acting, or sure to act again without help.
    pub(super) fn is_fighting(&self) -> bool {
        let stirring = self.creature.status() == Status::Asleep
            || (self.is_standing() && self.creature.conditions.is_held());
        !self.fled && !self.is_thing() && (self.creature.can_act() || stirring)
    }

    /// Whether it is a monster that wants only to get away.
    pub fn is_routed(&self, rules: &Rules) -> bool {
        let creature = &self.creature;
        let is_cowed = creature.traits(rules).contains(Traits::TIMID)
            && NERVE_SHARE * creature.health.now < creature.health.most;
        !self.is_member() && (is_cowed || creature.is(Condition::Terrified))
    }

    pub(super) fn is_unique(&self, rules: &Rules) -> bool {
        self.creature.traits(rules).contains(Traits::UNIQUE)
    }

    /// Whether it can bring itself to strike a blow.
    pub fn check_nerve(&self) -> Result<(), Refusal> {
        self.creature.check_able()?;
        if self.creature.is(Condition::Terrified) {
            return Err(Refusal::Hampered(self.creature.name.clone(), Condition::Terrified));
        }
        Ok(())
    }

    /// The steps that it has the movement points for.
    pub fn stride(&self) -> usize {
        (self.points / STEP_COST).max(0) as usize
    }

    pub fn can_walk_and_act(&self, steps: usize) -> bool {
        self.points >= STEP_COST * steps as i32 + ACTION_COST
    }

    /// Whether a blow that is struck in this direction would find its back turned.
    pub(super) fn is_open_to_backstab(&self, way: Direction) -> bool {
        self.engaged && self.facing == way && !self.is_thing()
    }

    pub(super) fn check_points(&self, needed: i32) -> Result<(), Refusal> {
        if self.points < needed { Err(Refusal::NoMovement(needed)) } else { Ok(()) }
    }
}
