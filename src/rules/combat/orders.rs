//! What a fighter can do on its turn.

use super::field::Walks;
use super::{Battle, FIELD_SIZE, FighterId, Footing, Ground, Referee, Report};
use crate::rules::magic::Source;
use crate::rules::{Attitude, Condition, Direction, Refusal, Rules, Square, Stance};

pub(crate) const STEP_COST: i32 = 2;
pub(crate) const ACTION_COST: i32 = 3;

/// An action that is pointed at a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fire,
    TurnUndead,
    Jump,
    Pray,
    Invoke(Source),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Steps, attacks a foe who is in the way, or changes places with someone helpless.
    Step(Direction),
    Walk(Vec<Direction>),
    /// Makes the steps so far final.
    Stand,
    /// Takes back the steps since the turn began or the fighter last stood.
    Retrace,
    Act(Aim, Square),
    Delay,
    Flee,
    EndTurn,
}

impl Battle {
    /// Carries out an order for the active fighter.
    pub fn obey(&mut self, referee: &mut Referee, order: Order) -> Result<(), Refusal> {
        if self.verdict.is_some() {
            return Err(Refusal::OnlyInCombat);
        }
        let who = self.active();
        match order {
            Order::Step(way) => match self.occupant(self[who].at.step(way)) {
                Some(whom) if self[whom].side != self[who].side && self[whom].is_standing() => {
                    self.check_nerve()?;
                    self.check_points(ACTION_COST)?;
                    self.attack(referee, whom, Stance::Melee);
                    self.end_turn(referee);
                }
                _ => self.step(referee, way)?,
            },
            Order::Walk(path) => path.into_iter().try_for_each(|way| self.step(referee, way))?,
            Order::Stand => self.footing = None,
            Order::Retrace => self.retrace(),
            Order::Act(aim, square) => {
                self.check_aim(referee.rules, aim, square)?;
                self.act(referee, aim, square);
                self.end_turn(referee);
            }
            Order::Delay => self.delay(referee)?,
            Order::Flee => self.flee(referee)?,
            Order::EndTurn => self.end_turn(referee),
        }
        Ok(())
    }

    /// Whether the active fighter can bring itself to strike a blow.
    pub(super) fn check_nerve(&self) -> Result<(), Refusal> {
        let creature = &self[self.active()].creature;
        creature.check_able()?;
        if creature.is(Condition::Terrified) {
            return Err(Refusal::Hampered(creature.name.clone(), Condition::Terrified));
        }
        Ok(())
    }

    pub(super) fn check_points(&self, needed: i32) -> Result<(), Refusal> {
        if self[self.active()].points < needed { Err(Refusal::NoMovement(needed)) } else { Ok(()) }
    }

    /// The walks open to the active fighter, round everyone else.
    pub(super) fn walks(&self, rules: &Rules) -> Walks {
        self.walks_round(rules, self.present().map(|(_, fighter)| fighter.at))
    }

    pub(super) fn walks_round(
        &self,
        rules: &Rules,
        obstacles: impl IntoIterator<Item = Square>,
    ) -> Walks {
        let mut taken = [false; (FIELD_SIZE * FIELD_SIZE) as usize];
        for index in obstacles.into_iter().filter_map(|square| square.index(FIELD_SIZE)) {
            taken[index] = true;
        }
        let walker = &self[self.active()];
        let has = walker.creature.intrinsics(rules);
        Walks::from(walker.at, |square| {
            square.index(FIELD_SIZE).is_some_and(|index| !taken[index])
                && self.field.ground(square).and_then(|ground| ground.steps_for(has)) == Some(1)
        })
    }

    /// The steps by which the active fighter would reach a square, or attack whoever is on it.
    pub fn route_to(&self, rules: &Rules, goal: Square) -> Vec<Direction> {
        let walks = self.walks(rules);
        if self.occupant(goal).is_none() {
            return walks.path(goal);
        }
        let beside = walks.reached.iter().find(|square| square.steps_to(goal) == 1);
        beside
            .map(|&square| [walks.path(square), vec![square.bearing(goal)]].concat())
            .unwrap_or_default()
    }

    /// Whether `to` is empty, or holds someone whom the active fighter can drag back to `from`.
    /// A pet makes way for any member, even into a pool.
    pub(super) fn makes_way(&self, from: Square, to: Square) -> bool {
        let me = &self[self.active()];
        let is_pool = matches!(self.field.ground(from), Some(Ground::Water | Ground::Lava));
        self.occupant(to).is_none_or(|other| match self[other].attitude {
            Attitude::Tame if me.is_member() => self.field.is_passable(from) || is_pool,
            _ => self[other].gives_way_to(me.side) && self.field.is_passable(from),
        })
    }

    pub(super) fn step(&mut self, referee: &mut Referee, way: Direction) -> Result<(), Refusal> {
        let who = self.active();
        let (from, facing, points) = (self[who].at, self[who].facing, self[who].points);
        let to = from.step(way);
        let ground = self.field.ground(to).ok_or(Refusal::Edge)?;
        let steps = ground.steps_for(self[who].creature.intrinsics(referee.rules));
        let cost =
            STEP_COST * steps.filter(|_| self.makes_way(from, to)).ok_or(Refusal::Blocked)?;
        self.check_points(cost)?;
        if self.is_warded(referee.rng, to) {
            return Err(Refusal::Blocked);
        }
        self.footing.get_or_insert_with(|| Footing {
            places: self.fighters.iter().map(|fighter| fighter.at).collect(),
            facing,
            points,
        });
        let occupant = self.occupant(to);
        let fighter = &mut self[who];
        (fighter.at, fighter.facing, fighter.points) = (to, way, points - cost);
        self.reports.push(Report::Moved { who, to });
        if let Some(dragged) = occupant {
            self[dragged].at = from;
            self.reports.push(Report::Moved { who: dragged, to: from });
            if self[dragged].attitude == Attitude::Tame {
                self.judge_displacement(referee.rules, dragged);
            }
        }
        Ok(())
    }

    fn retrace(&mut self) {
        let Some(Footing { places, facing, points }) = self.footing.take() else { return };
        self.fighters.iter_mut().zip(places).for_each(|(fighter, at)| fighter.at = at);
        let who = self.active();
        (self[who].facing, self[who].points) = (facing, points);
    }

    /// Lets the next fighter who can act go first.
    fn delay(&mut self, referee: &mut Referee) -> Result<(), Refusal> {
        let able = |&id: &FighterId| self[id].is_able();
        let next = self.queue.iter().skip(1).position(able).ok_or(Refusal::LastToAct)?;
        self.queue.make_contiguous()[..next + 2].rotate_left(1);
        self.footing = None;
        self.find_next_turn(referee);
        Ok(())
    }
}
