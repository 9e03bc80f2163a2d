//! What a fighter can do on its turn.

use super::field::Walks;
use super::{Battle, FIELD_SIZE, Field, FighterId, Footing, Referee, Report, Side};
use crate::rules::magic::Source;
use crate::rules::{Direction, Refusal, Rules, Square, Traits};

pub(crate) const STEP_COST: i32 = 2;
pub(crate) const ACTION_COST: i32 = 3;
const FLIGHT_DIE: u16 = 10;
/// How far a runner's movement and die must exceed the pursuer's movement.
const FLIGHT_LEAD: i32 = 3;

/// An action that is pointed at a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fire,
    TurnUndead,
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
                    self.check_points(ACTION_COST)?;
                    self.attack(referee, whom, false);
                    self.end_turn(referee);
                }
                _ => self.step(referee.rules, way)?,
            },
            Order::Walk(path) => {
                path.into_iter().try_for_each(|way| self.step(referee.rules, way))?
            }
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

    pub(super) fn check_points(&self, needed: i32) -> Result<(), Refusal> {
        if self[self.active()].points < needed { Err(Refusal::NoMovement(needed)) } else { Ok(()) }
    }

    /// The walks open to the active fighter, either round the others or as if they were not there.
    pub(super) fn walks(&self, rules: &Rules, round_others: bool) -> Walks {
        let mut taken = [false; (FIELD_SIZE * FIELD_SIZE) as usize];
        for index in self
            .present()
            .filter(|_| round_others)
            .filter_map(|(_, fighter)| fighter.at.index(FIELD_SIZE))
        {
            taken[index] = true;
        }
        let walker = &self[self.active()];
        let phasing = walker.creature.traits(rules).contains(Traits::PHASING);
        Walks::from(walker.at, |square| {
            square.index(FIELD_SIZE).is_some_and(|index| !taken[index])
                && (phasing || self.field.is_passable(square))
        })
    }

    /// The steps by which the active fighter would reach a square, or attack whoever is on it.
    pub fn route_to(&self, rules: &Rules, goal: Square) -> Vec<Direction> {
        let walks = self.walks(rules, true);
        if self.occupant(goal).is_none() {
            return walks.path(goal);
        }
        let beside = walks.reached.iter().find(|square| square.steps_to(goal) == 1);
        beside
            .map(|&square| [walks.path(square), vec![square.bearing(goal)]].concat())
            .unwrap_or_default()
    }

    /// Whether `to` is empty, or holds someone whom the active fighter can drag back to `from`.
    pub(super) fn makes_way(&self, from: Square, to: Square) -> bool {
        self.occupant(to).is_none_or(|other| {
            self[other].gives_way_to(self[self.active()].side) && self.field.is_passable(from)
        })
    }

    fn step(&mut self, rules: &Rules, way: Direction) -> Result<(), Refusal> {
        let who = self.active();
        let (from, facing, points) = (self[who].at, self[who].facing, self[who].points);
        let to = from.step(way);
        let ground = self.field.ground(to).ok_or(Refusal::Edge)?;
        let phasing = self[who].creature.traits(rules).contains(Traits::PHASING);
        if !self.makes_way(from, to) || !(ground.is_passable() || phasing) {
            return Err(Refusal::Blocked);
        }
        self.check_points(STEP_COST)?;
        self.footing.get_or_insert_with(|| Footing {
            places: self.fighters.iter().map(|fighter| fighter.at).collect(),
            facing,
            points,
        });
        let occupant = self.occupant(to);
        let fighter = &mut self[who];
        (fighter.at, fighter.facing, fighter.points) = (to, way, points - STEP_COST);
        self.reports.push(Report::Moved { who, to });
        if let Some(dragged) = occupant {
            self[dragged].at = from;
            self.reports.push(Report::Moved { who: dragged, to: from });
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
        let able = |&id: &FighterId| !self[id].fled && self[id].creature.can_act();
        let next = self.queue.iter().skip(1).position(able).ok_or(Refusal::LastToAct)?;
        self.queue.make_contiguous()[..next + 2].rotate_left(1);
        self.footing = None;
        self.find_next_turn(referee);
        Ok(())
    }

    /// The runner's movement and a die, against that of the fastest foe who could give chase.
    fn flee(&mut self, referee: &mut Referee) -> Result<(), Refusal> {
        let who = self.active();
        if !Field::is_edge(self[who].at) {
            return Err(Refusal::NotAtEdge);
        }
        let speed = |id: FighterId| self[id].creature.profile(referee.rules).movement;
        let chasers = self.standing(Side::Monsters).filter(|(_, foe)| foe.creature.can_act());
        let pursuit = chasers.map(|(id, _)| speed(id)).max().unwrap_or(0);
        let escaped = speed(who) + referee.rng.die(FLIGHT_DIE) >= pursuit + FLIGHT_LEAD;
        self[who].fled = escaped;
        self.reports.push(if escaped { Report::Fled(who) } else { Report::Caught(who) });
        self.end_turn(referee);
        Ok(())
    }
}
