//! What the active fighter is after, beyond doing harm: a monster's role, or an arena's goals.

use super::Tactics;
use crate::rules::combat::plot::{Squares, Task};
use crate::rules::combat::walks::Walks;
use crate::rules::combat::{Battle, Fighter, FighterId, Part, Side};
use crate::rules::{CombatRole, Id, Monster, Rules};

/// One of a pack gives up on a prey that is more than so many turns' walk away.
const CHASING_TURNS: usize = 2;
/// A foe so near to what is being guarded is a danger to it.
const MENACING_STEPS: i16 = 4;
/// One who keeps back is content with so many steps between it and the nearest foe.
pub(super) const SAFE_STEPS: i16 = 6;

#[derive(Default)]
pub(super) struct Intent<'a> {
    /// The foes that it goes for before any other.
    pub marks: Vec<FighterId>,
    pub spared: Vec<FighterId>,
    /// Where it means to end its turn.
    pub station: Option<&'a Squares>,
    /// It stays out of reach.
    pub keeps_back: bool,
}

impl<'a> Intent<'a> {
    pub fn of(battle: &'a Battle, rules: &Rules, tactics: Tactics, walks: &Walks) -> Self {
        match battle.actor().creature.monster(rules) {
            Some(monster) => Self::of_role(battle, rules, monster, walks),
            None if tactics == Tactics::Planned => Self::of_goals(battle, walks),
            None => Self::default(),
        }
    }

    fn of_role(battle: &Battle, rules: &Rules, monster: &Monster, walks: &Walks) -> Self {
        let (actor, foes) = (battle.actor(), battle.roster.targets(battle.actor().side.other()));
        let is_front = |it: &Fighter| {
            let role = it.creature.monster(rules).map(|it| it.role).unwrap_or_default();
            it.is_able() && matches!(role, CombatRole::Brute | CombatRole::Pack)
        };
        let has_guard = || battle.roster.standing(actor.side).any(|(_, it)| is_front(it));
        let has_means = monster.talents.iter().any(|it| it.cost <= actor.creature.magic.now);
        let mut intent = Self::default();
        match monster.role {
            CombatRole::Brute => {}
            CombatRole::Archer => intent.keeps_back = has_means && battle.quiet_rounds() < 3,
            CombatRole::Caster | CombatRole::Healer => {
                intent.keeps_back = has_means && has_guard() && battle.quiet_rounds() < 3;
            }
            CombatRole::Pack => {
                let within = CHASING_TURNS * actor.stride();
                let casters = foes.filter(|(_, it)| it.creature.magic.most > 0 && it.is_able());
                let near = casters
                    .filter(|(_, it)| steps_to(walks, actor, it).is_some_and(|it| it <= within));
                intent
                    .marks
                    .extend(near.min_by_key(|(_, it)| it.creature.health.most).map(|(id, _)| id));
            }
            CombatRole::Wrecker => {
                let guarded = foes.filter(|(_, it)| matches!(it.part, Part::Thing | Part::Extra));
                let open = guarded.filter(|(_, it)| steps_to(walks, actor, it).is_some());
                intent.marks.extend(open.map(|(id, _)| id));
            }
        }
        intent
    }

    /// The first goal that gives it a mark is the one that it follows, and so with a station.
    fn of_goals(battle: &'a Battle, walks: &Walks) -> Self {
        let of_kind = |kind| battle.roster.of_kind(kind).map(|(id, _)| id);
        let (mut intent, mut posted) = (Self::default(), Vec::new());
        for goal in battle.stage.iter().flat_map(|stage| stage.goals(battle)) {
            match goal.task {
                Task::Strike(kind) if intent.marks.is_empty() => intent.marks.extend(of_kind(kind)),
                Task::Guard(kind) if intent.marks.is_empty() => {
                    intent.marks = menaces(battle, kind)
                }
                Task::Spare(kind) => intent.spared.extend(of_kind(kind)),
                Task::Hold(count, ref squares) => {
                    let holders = holders(battle, count, squares, &posted);
                    let can_get_there = squares.iter().any(|&it| walks.steps(it).is_some());
                    if holders.contains(&battle.active()) && can_get_there {
                        intent.station = Some(squares);
                    }
                    posted.extend(holders);
                }
                Task::Strike(_) | Task::Guard(_) | Task::Shun(_) | Task::Heed => {}
            }
        }
        intent
    }

    /// A worth, as the intent colours it.
    pub fn weigh(&self, whom: FighterId, worth: i32) -> i32 {
        const MARK_WEIGHT: i32 = 3;
        if self.spared.contains(&whom) {
            -worth.abs()
        } else if self.marks.contains(&whom) {
            MARK_WEIGHT * worth
        } else {
            worth
        }
    }
}

/// The steps that would bring a walker next to a fighter, if it can get there.
pub(super) fn steps_to(walks: &Walks, walker: &Fighter, target: &Fighter) -> Option<usize> {
    let is_beside = |&&at: &&_| walker.body().moved_to(at).steps_to(target.body()) == 1;
    walks.steps(*walks.reached.iter().find(is_beside)?).map(usize::from)
}

fn menaces(battle: &Battle, guarded: Id<Monster>) -> Vec<FighterId> {
    let is_near = |foe: &Fighter| {
        battle
            .roster
            .of_kind(guarded)
            .any(|(_, it)| it.body().steps_to(foe.body()) <= MENACING_STEPS)
    };
    let foes = battle.roster.standing(Side::Monsters);
    foes.filter(|(_, foe)| is_near(foe)).map(|(id, _)| id).collect()
}

/// The nearest members who are not posted elsewhere. Of two as near, the one further back goes.
fn holders(
    battle: &Battle,
    count: usize,
    squares: &Squares,
    posted: &[FighterId],
) -> Vec<FighterId> {
    let able = battle.roster.standing(Side::Party).filter(|(_, it)| it.is_member() && it.is_able());
    let mut free: Vec<_> = able.map(|(id, _)| id).filter(|id| !posted.contains(id)).collect();
    free.reverse();
    free.sort_by_key(|&id| squares.iter().map(|&it| battle[id].at.steps_to(it)).min());
    free.truncate(count);
    free
}
