//! Whether the active fighter can take an aimed action, and where it can aim it.

use super::{ACTION_COST, Aim, Aura, Battle, Coverage, Side};
use crate::rules::magic::{Area, Caster, Effect, Nature, Power, Source, When, casting};
use crate::rules::{
    Attribute, Creature, Intrinsics, Origin, Refusal, Rules, Square, armament, calling, intrinsic,
    prayer,
};

const BOW_RANGE: i32 = 12;
const THROWING_RANGE: i32 = 6;
const TURNING_RANGE: i32 = 6;
/// The square of the distance that jumping boots carry their wearer.
const BOOTED_JUMP: i16 = 9;
/// And that of a knight's move.
const KNIGHTS_JUMP: i16 = 5;

/// An action that the active fighter might take.
#[derive(Clone, Copy)]
pub(crate) struct AimedAction<'a> {
    battle: &'a Battle,
    rules: &'a Rules,
    aim: Aim,
}

impl<'a> AimedAction<'a> {
    pub fn new(battle: &'a Battle, rules: &'a Rules, aim: Aim) -> Self {
        Self { battle, rules, aim }
    }

    /// Whether it can be taken at all, wherever it is aimed.
    pub fn check(self) -> Result<(), Refusal> {
        self.check_means()?;
        if self.is_silenced_at(self.battle.actor().at) {
            return Err(Refusal::Silenced);
        }
        self.battle.actor().check_points(ACTION_COST)
    }

    /// A wall in the way is no reason to refuse: the shot is simply wasted.
    pub fn check_at(self, square: Square) -> Result<(), Refusal> {
        self.check()?;
        let (Self { battle, rules, aim }, area) = (self, self.area());
        let target = battle.roster.occupant(square).filter(|&whom| {
            matches!(aim, Aim::Invoke(_)) || (whom != battle.active() && battle[whom].is_standing())
        });
        let lacks_target = matches!(area, Area::Targets(_) | Area::Kin) && target.is_none();
        let square = self.point_of(square);
        match self.reach() {
            _ if aim == Aim::Jump && !is_landing(battle, rules, square) => Err(Refusal::BadLanding),
            _ if !area.needs_aim() => Ok(()),
            _ if battle.field.ground(square).is_none() || lacks_target => Err(Refusal::NoTarget),
            Some(reach) if i32::from(battle.actor().body().range_to(square)) > reach => {
                Err(Refusal::OutOfRange(reach))
            }
            _ => Ok(()),
        }
    }

    /// Where one who does not know what it does would aim it: at the nearest foe that it can reach, or
    /// else at itself. `None` if it is not for battles at all.
    pub fn blind_aim(self) -> Result<Option<Square>, Refusal> {
        let actor = self.battle.actor();
        actor.check_points(ACTION_COST)?;
        if self.is_silenced_at(actor.at) {
            return Err(Refusal::Silenced);
        }
        let mut foes: Vec<_> =
            self.battle.roster.standing(Side::Monsters).map(|(_, it)| it.at).collect();
        foes.sort_by_key(|it| it.steps_to(actor.at));
        Ok(foes.into_iter().chain([actor.at]).find(|&square| self.check_at(square).is_ok()))
    }

    /// The square that aiming at one comes to. To aim at a great monster is to aim at its near side.
    pub fn point_of(self, square: Square) -> Square {
        let target = self.battle.roster.occupant(square).filter(|_| self.aim != Aim::Jump);
        target.map_or(square, |id| {
            self.battle.actor().body().facing_squares(self.battle[id].body()).1
        })
    }

    /// Whether it could be taken, given a voice and the movement points.
    pub(super) fn check_means(self) -> Result<(), Refusal> {
        let (user, rules) = (self.user(), self.rules);
        if !matches!(self.aim, Aim::Invoke(_)) {
            user.check_able()?;
        }
        match self.aim {
            Aim::Fire if armament::missile(user, rules).is_none() => Err(Refusal::NoBow),
            Aim::TurnUndead if !calling::turns_undead(user, rules) => Err(Refusal::NotACleric),
            Aim::Jump if !can_jump(user, rules) => Err(Refusal::NoJump),
            Aim::Fire | Aim::Jump | Aim::TurnUndead => Ok(()),
            Aim::Pray => prayer::check(user),
            Aim::Invoke(source) => self.check_power(source),
        }
    }

    fn check_power(self, source: Source) -> Result<(), Refusal> {
        let (battle, power) = (self.battle, casting::power(self.user(), self.rules, source)?);
        if !matches!(power.when, When::Combat | When::Any) || power.area == Area::Item {
            return Err(Refusal::NotInCombat);
        }
        if power.area == Area::Lock {
            return Err(Refusal::Useless);
        }
        let is_fixed = battle.is_ground_fixed() && battle.actor().is_member();
        if is_fixed && power.has_effect(|it| matches!(it, Effect::World(it) if it.is_ruinous())) {
            return Err(Refusal::FixedGround);
        }
        if power.nature == Nature::Spell && battle.is_dispelled() {
            return Err(Refusal::Dispelled);
        }
        casting::check_reading(self.user(), self.rules, source, &battle.surroundings)
    }

    /// Whether silence would stop it, if it were taken from this square.
    pub(super) fn is_silenced_at(self, square: Square) -> bool {
        self.is_spoken() && Coverage::of(self.battle, self.rules).covers(Aura::Silence, square)
    }

    pub(super) fn is_spoken(self) -> bool {
        match self.aim {
            Aim::Fire | Aim::Jump => false,
            Aim::TurnUndead | Aim::Pray => true,
            Aim::Invoke(source) => casting::is_spoken(self.user(), self.rules, source),
        }
    }

    pub fn area(self) -> Area {
        match self.aim {
            Aim::Fire | Aim::TurnUndead => Area::Targets(1),
            Aim::Jump => Area::Square(1),
            Aim::Pray => Area::User,
            Aim::Invoke(_) => self.power().map_or(Area::Targets(1), |power| power.area),
        }
    }

    /// The range in squares, or `None` if it has no limit.
    pub fn reach(self) -> Option<i32> {
        match self.aim {
            Aim::Fire if armament::thrown(self.user(), self.rules).is_some() => {
                Some(THROWING_RANGE)
            }
            Aim::Fire => Some(BOW_RANGE),
            Aim::TurnUndead => Some(TURNING_RANGE),
            Aim::Jump | Aim::Pray => None,
            Aim::Invoke(_) => self.power()?.reach(Caster::of(self.rules, self.user())),
        }
    }

    /// The power that it invokes, if the user can use it.
    pub(super) fn power(self) -> Option<&'a Power> {
        let Aim::Invoke(source) = self.aim else { return None };
        casting::power(self.user(), self.rules, source).ok().map(|power| &**power)
    }

    fn user(self) -> &'a Creature {
        &self.battle.actor().creature
    }
}

fn can_jump(creature: &Creature, rules: &Rules) -> bool {
    creature.has(rules, Intrinsics::JUMPING) && !creature.has(rules, Intrinsics::WOUNDED_LEGS)
}

/// Whether the active fighter could jump to a square. One born to it jumps as in chess.
pub(crate) fn is_landing(battle: &Battle, rules: &Rules, square: Square) -> bool {
    let jumper = battle.actor();
    let reach = (square.x - jumper.at.x).pow(2) + (square.y - jumper.at.y).pow(2);
    let carries = |origin| match origin {
        Origin::Level(_) => reach == KNIGHTS_JUMP,
        _ => reach <= BOOTED_JUMP,
    };
    intrinsic::origins_of(&jumper.creature, rules, Intrinsics::JUMPING).any(carries)
        && battle.is_vacant(square)
        && battle.field.obstruction(jumper.at, square).is_none()
}

/// The percentage chance that a cleric destroys a creature by turning it.
pub(super) fn turning_chance(rules: &Rules, cleric: &Creature, target: &Creature) -> i32 {
    let wisdom = || cleric.attribute(rules, Attribute::Wisdom);
    target.monster(rules).map_or(0, |undead| undead.turning_chance(cleric.level, wisdom()))
}
