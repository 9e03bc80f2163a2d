//! Reads the cues, hazards and goals of an arena.

use strum::{Display, VariantArray};

use super::Lines;
use super::arena::ground;
use super::grid::Grid;
use super::scope::Scope;
use crate::content::values::percentage;
use crate::game::{Map, PARTY_SIZE, Test};
use crate::rules::Id;
use crate::rules::combat::plot::{
    Cue, Deed, Goal, Hazard, Plot, Sign, Signs, Switch, Task, Threat, Timing, Whom, Zone,
};
use crate::rules::combat::{FIELD_SIZE, FIGHTER_LIMIT, Side};
use crate::text::{Keyword, Line, Parsed, Position};

/// Of cues, of hazards, of goals, of warnings and of switches.
const LIMIT: usize = 64;
const ROUND_LIMIT: u32 = 99;
/// Two lines of the message window.
const SPEECH_LENGTH: usize = 150;
/// What fits across the view.
const GOAL_LENGTH: usize = 40;

#[derive(Clone, Copy, Display, VariantArray)]
enum SignName {
    Round,
    Standing,
    Below,
    Held,
    At,
    Switch,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Verb {
    Say,
    Set,
    Clear,
    Make,
    Foe,
    Friend,
    Leave,
    Move,
    Pull,
    Ward,
    Apply,
    Warn,
    Dark,
    Light,
    Win,
    Lose,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum ZoneName {
    At,
    Around,
    Members,
    Line,
    Sight,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum TaskName {
    Strike,
    Spare,
    Guard,
    Hold,
    Shun,
    Heed,
}

/// What a switch stands for.
#[derive(PartialEq)]
enum Meaning {
    Named(String),
    Story(Test),
}

pub(super) struct PlotReader<'a> {
    scope: &'a Scope<'a>,
    map: Id<Map>,
    grid: &'a Grid,
    plot: Plot,
    /// Each with where it is first named.
    switches: Vec<(Meaning, Position)>,
}

/// Adds to a list, and gives the place in it.
fn push<T>(list: &mut Vec<T>, entry: T, what: &str, line: &Line) -> Parsed<usize> {
    if list.len() == LIMIT {
        return Err(line.error(format!("an arena may have at most {LIMIT} {what}")));
    }
    list.push(entry);
    Ok(list.len() - 1)
}

fn percent(line: &mut Line) -> Parsed<i32> {
    line.convert("a percentage such as 50%", percentage).map(i32::from)
}

/// Reads a number if one comes next, and otherwise gives 1.
fn count(line: &mut Line, most: usize) -> Parsed<usize> {
    let is_number = line.peek().is_some_and(|word| word.parse::<usize>().is_ok());
    if is_number { line.number(1..=most) } else { Ok(1) }
}

impl<'a> PlotReader<'a> {
    pub fn new(scope: &'a Scope<'a>, map: Id<Map>, grid: &'a Grid) -> Self {
        Self { scope, map, grid, plot: Plot::default(), switches: Vec::new() }
    }

    /// Gives the plot, and what it asks of the story.
    pub fn finish(self) -> Parsed<(Plot, Vec<(Test, Switch)>)> {
        let deeds = || self.plot.cues.iter().flat_map(|cue| &cue.deeds);
        let mut givens = Vec::new();
        for ((meaning, position), switch) in self.switches.iter().zip((0..).map(Switch)) {
            match meaning {
                Meaning::Story(test) => givens.push((*test, switch)),
                Meaning::Named(_) if deeds().any(|it| *it == Deed::Set(switch, true)) => {}
                Meaning::Named(name) => {
                    return Err(position.clone().error(format!("no cue sets the switch `{name}`")));
                }
            }
        }
        Ok((self.plot, givens))
    }

    /// Reads `POWER FOLDER NAME PLACES [anyone] [while SIGNS]`.
    pub fn hazard(&mut self, line: &mut Line) -> Parsed<()> {
        let hazard = Hazard {
            power: self.scope.powers.read(line)?,
            art: self.scope.art(line)?,
            squares: self.grid.places(line)?,
            is_blind: line.eat("anyone"),
            signs: self.signs_after("while", line)?,
        };
        push(&mut self.plot.hazards, hazard, "hazards", line).map(drop)
    }

    /// Reads `TASK [while SIGNS] say TEXT`.
    pub fn goal(&mut self, line: &mut Line) -> Parsed<()> {
        let task = match line.keyword()? {
            TaskName::Strike => Task::Strike(self.scope.monster(line)?),
            TaskName::Spare => Task::Spare(self.scope.monster(line)?),
            TaskName::Guard => Task::Guard(self.scope.monster(line)?),
            TaskName::Hold => Task::Hold(count(line, PARTY_SIZE)?, self.grid.places(line)?),
            TaskName::Shun => Task::Shun(self.grid.places(line)?),
            TaskName::Heed => Task::Heed,
        };
        let signs = self.signs_after("while", line)?;
        line.expect("say")?;
        let goal = Goal { task, signs, text: line.text(GOAL_LENGTH)? };
        push(&mut self.plot.goals, goal, "goals", line).map(drop)
    }

    pub fn once(&mut self, heading: &mut Line, lines: &mut Lines) -> Parsed<()> {
        let signs = if heading.eat("start") {
            self.signs_after("and", heading)?
        } else {
            self.signs(heading)?
        };
        self.cue(Timing::Once, signs, heading, lines)
    }

    pub fn whenever(&mut self, heading: &mut Line, lines: &mut Lines) -> Parsed<()> {
        let signs = self.signs(heading)?;
        self.cue(Timing::Whenever, signs, heading, lines)
    }

    /// Reads `N [from ROUND] [while SIGNS]`.
    pub fn every(&mut self, heading: &mut Line, lines: &mut Lines) -> Parsed<()> {
        let rounds = heading.number(1..=ROUND_LIMIT)?;
        let first = if heading.eat("from") { heading.number(1..=ROUND_LIMIT)? } else { rounds };
        let signs = self.signs_after("while", heading)?;
        self.cue(Timing::Every { rounds, first }, signs, heading, lines)
    }

    fn cue(
        &mut self,
        timing: Timing,
        signs: Signs,
        heading: &Line,
        lines: &mut Lines,
    ) -> Parsed<()> {
        let mut deeds = Vec::new();
        for mut line in lines {
            if line.eat("end") {
                push(&mut self.plot.cues, Cue { timing, signs, deeds }, "cues", heading)?;
                return line.finish();
            }
            push(&mut deeds, line.whole(|line| self.deed(line))?, "lines in a cue", &line)?;
        }
        Err(heading.error("no `end` line follows this"))
    }

    fn signs_after(&mut self, word: &str, line: &mut Line) -> Parsed<Signs> {
        if line.eat(word) { self.signs(line) } else { Ok(Signs::default()) }
    }

    /// Reads signs joined by `and`, any of them after `not`.
    fn signs(&mut self, line: &mut Line) -> Parsed<Signs> {
        let mut signs = Vec::new();
        while signs.is_empty() || line.eat("and") {
            let wanted = !line.eat("not");
            signs.push((self.sign(line)?, wanted));
        }
        Ok(Signs(signs))
    }

    /// Any test of the story's is a sign too.
    fn sign(&mut self, line: &mut Line) -> Parsed<Sign> {
        let Self { scope, grid, map, .. } = *self;
        let Some(name) = line.take(SignName::from_word) else {
            if !line.peek().is_some_and(Scope::is_test) {
                let what = format!("one of {}, or a story's test", SignName::spellings());
                return line.convert(what, |_| None);
            }
            return self
                .switch(Meaning::Story(scope.test(Some(map), line)?), line)
                .map(Sign::Switch);
        };
        Ok(match name {
            SignName::Round => Sign::Round(line.number(1..=ROUND_LIMIT)?),
            SignName::Standing => Sign::Standing(count(line, FIGHTER_LIMIT)?, scope.monster(line)?),
            SignName::Below => Sign::Below(percent(line)?, scope.monster(line)?),
            SignName::Held => Sign::Held(count(line, PARTY_SIZE)?, grid.places(line)?),
            SignName::At => Sign::At(scope.monster(line)?, grid.places(line)?),
            SignName::Switch => Sign::Switch(self.named_switch(line)?),
        })
    }

    fn named_switch(&mut self, line: &mut Line) -> Parsed<Switch> {
        self.switch(Meaning::Named(line.name("the name of a switch")?), line)
    }

    fn switch(&mut self, meaning: Meaning, line: &Line) -> Parsed<Switch> {
        let place = match self.switches.iter().position(|(known, _)| *known == meaning) {
            Some(place) => place,
            None => push(&mut self.switches, (meaning, line.position()), "switches", line)?,
        };
        Ok(Switch(place as u8))
    }

    fn deed(&mut self, line: &mut Line) -> Parsed<Deed> {
        let Self { scope, grid, .. } = *self;
        Ok(match line.keyword()? {
            Verb::Say => Deed::Say(line.text(SPEECH_LENGTH)?),
            Verb::Set => Deed::Set(self.named_switch(line)?, true),
            Verb::Clear => Deed::Set(self.named_switch(line)?, false),
            Verb::Make => Deed::Make(ground(line)?, grid.places(line)?),
            Verb::Foe => Deed::Enter(Side::Monsters, scope.monster(line)?, grid.places(line)?),
            Verb::Friend => Deed::Enter(Side::Party, scope.monster(line)?, grid.places(line)?),
            Verb::Leave => Deed::Leave(scope.monster(line)?),
            Verb::Move => Deed::Move(scope.monster(line)?, grid.place(line)?),
            Verb::Pull => Deed::Pull(line.number(1..=FIELD_SIZE as u8)?, grid.place(line)?),
            Verb::Ward => Deed::Ward(scope.monster(line)?, percent(line)?),
            Verb::Apply => Deed::Apply(scope.powers.read(line)?, self.whom(line)?),
            Verb::Warn => {
                let threat = self.threat(line)?;
                Deed::Warn(push(&mut self.plot.threats, threat, "warnings", line)?)
            }
            Verb::Dark => Deed::Darken(true),
            Verb::Light => Deed::Darken(false),
            Verb::Win => Deed::Win,
            Verb::Lose => Deed::Lose,
        })
    }

    /// Reads `party`, `foes`, `at PLACES` or a monster.
    fn whom(&self, line: &mut Line) -> Parsed<Whom> {
        if line.eat("party") {
            Ok(Whom::Side(Side::Party))
        } else if line.eat("foes") {
            Ok(Whom::Side(Side::Monsters))
        } else if line.eat("at") {
            self.grid.places(line).map(Whom::On)
        } else {
            self.scope.monster(line).map(Whom::Kind)
        }
    }

    /// Reads `POWER [by MONSTER] ZONE [anyone]`.
    fn threat(&self, line: &mut Line) -> Parsed<Threat> {
        let power = self.scope.powers.read(line)?;
        let by = line.eat("by").then(|| self.scope.monster(line)).transpose()?;
        let range = |line: &mut Line| line.number(0..=FIELD_SIZE);
        let zone = match line.keyword()? {
            ZoneName::At => Zone::Fixed(self.grid.places(line)?),
            ZoneName::Members => {
                Zone::Members { count: line.number(1..=PARTY_SIZE)?, range: range(line)? }
            }
            name if by.is_none() => {
                return Err(line.error(format!("`{}` needs `by` and a monster", name.spelling())));
            }
            ZoneName::Around => Zone::Around(range(line)?),
            ZoneName::Line => Zone::Line(range(line)?),
            ZoneName::Sight => Zone::Sight,
        };
        Ok(Threat { power, by, zone, is_blind: line.eat("anyone") })
    }
}
