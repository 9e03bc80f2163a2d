//! How far an arena's plot has got.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::plot::{Goal, Hazard, Plot, Sign, Signs, Squares, Switch, Task, Threat};
use super::{Battle, Fighter, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub plot: Arc<Plot>,
    pub switches: BTreeSet<Switch>,
    /// The cues that have been played and are not yet ready again, by their places in the plot.
    pub spent: BTreeSet<usize>,
    pub warnings: Vec<Warning>,
    /// No foe is warded, and the battle is not lost while a member stands.
    pub is_gentle: bool,
}

/// A threat that has been shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    /// Its place in the plot.
    pub threat: usize,
    pub squares: Squares,
    /// It falls as this round ends.
    pub due: u32,
}

impl Stage {
    pub fn new(plot: Arc<Plot>, switches: BTreeSet<Switch>, is_gentle: bool) -> Self {
        Self { plot, switches, spent: BTreeSet::new(), warnings: Vec::new(), is_gentle }
    }

    pub(super) fn holds(&self, battle: &Battle, signs: &Signs) -> bool {
        signs.0.iter().all(|(sign, wanted)| self.shows(battle, sign) == *wanted)
    }

    fn shows(&self, battle: &Battle, sign: &Sign) -> bool {
        let roster = &battle.roster;
        match *sign {
            Sign::Round(round) => battle.round() >= round,
            Sign::Standing(count, kind) => roster.of_kind(kind).count() >= count,
            Sign::Below(percent, kind) => roster
                .of_kind(kind)
                .any(|(_, it)| 100 * it.creature.health.now < percent * it.creature.health.most),
            Sign::Held(count, ref squares) => {
                let holders = roster.members().filter(|(_, it)| !it.fled && it.creature.can_act());
                holders.filter(|(_, it)| squares.contains(&it.at)).count() >= count
            }
            Sign::At(kind, ref squares) => roster.of_kind(kind).any(|(_, it)| is_on(it, squares)),
            Sign::Switch(switch) => self.switches.contains(&switch),
        }
    }

    /// Those that are at work now.
    pub fn hazards(&self, battle: &Battle) -> impl Iterator<Item = &Hazard> {
        self.plot.hazards.iter().filter(|hazard| self.holds(battle, &hazard.signs))
    }

    /// Those that are open now, the most pressing first.
    pub fn goals(&self, battle: &Battle) -> impl Iterator<Item = &Goal> {
        self.plot.goals.iter().filter(|goal| {
            let has_subject = match goal.task {
                Task::Strike(kind) | Task::Spare(kind) | Task::Guard(kind) => {
                    battle.roster.of_kind(kind).next().is_some()
                }
                Task::Hold(..) | Task::Shun(_) | Task::Heed => true,
            };
            has_subject && self.holds(battle, &goal.signs)
        })
    }

    /// The warnings that will come to something, each with its threat.
    pub fn impending(&self, battle: &Battle) -> impl Iterator<Item = (&Warning, &Threat)> {
        let all = self.warnings.iter().map(|it| (it, &self.plot.threats[it.threat]));
        all.filter(|(_, it)| it.by.is_none_or(|kind| battle.roster.of_kind(kind).next().is_some()))
    }
}

/// Whether any part of a fighter is on any of some squares.
pub(super) fn is_on(fighter: &Fighter, squares: &Squares) -> bool {
    fighter.body().squares().any(|square| squares.contains(&square))
}

/// Whether a threat or a hazard would work on a fighter that it reached.
pub(super) fn is_exposed(fighter: &Fighter, is_blind: bool) -> bool {
    fighter.is_standing() && (is_blind || fighter.side == Side::Party)
}
