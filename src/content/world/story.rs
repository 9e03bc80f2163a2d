//! Reads an `event` block of a map, turning its nested blocks into a flat program with jumps.

use strum::{Display, VariantArray};

use super::Lines;
use super::scope::Scope;
use super::statement::Stage;
use crate::game::{
    Address, Answer, Choice, Instruction, Map, Requirement, Roll, StoryEvent, Trigger, plain_words,
};
use crate::rules::Id;
use crate::text::{Keyword, Line, Parsed};

/// What fits in the list beside the view.
const CHOICE_LENGTH: usize = 31;
const CHOICE_LIMIT: usize = 9;
const NESTING_LIMIT: usize = 16;

#[derive(Clone, Copy, Display, VariantArray)]
enum TriggerName {
    Enter,
    Search,
    Push,
    Utter,
    Use,
}

/// The words that end one stretch of statements.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Divider {
    Elif,
    Else,
    Option,
    Answer,
    Otherwise,
    End,
}

pub(super) fn read(
    scope: &Scope,
    map: Id<Map>,
    shops: &[String],
    heading: &mut Line,
    lines: &mut Lines,
) -> Parsed<StoryEvent> {
    let number = heading.number(1..=u8::MAX)?;
    heading.expect("at")?;
    let squares = scope.outlines[&map].grid.places(heading)?;
    let facing = if heading.eat("facing") { Some(heading.keyword()?) } else { None };
    let once = heading.eat("once");
    heading.expect("on")?;
    let trigger = match heading.keyword()? {
        TriggerName::Enter => Trigger::Enter,
        TriggerName::Search => Trigger::Search,
        TriggerName::Push => Trigger::Push,
        TriggerName::Utter => Trigger::utterance(&heading.text(40)?),
        TriggerName::Use => Trigger::Use(scope.item_kind(heading)?),
    };
    let mut compiler = Compiler {
        stage: Stage { scope, map, shops },
        lines,
        program: Vec::new(),
        menus: Vec::new(),
        depth: 0,
    };
    let condition = compiler.guard()?;
    compiler.statements(heading, &[Divider::End])?;
    Ok(StoryEvent {
        number,
        source: heading.position(),
        squares,
        facing,
        trigger,
        once,
        condition,
        program: compiler.program,
    })
}

struct Compiler<'a, 'l> {
    stage: Stage<'a>,
    lines: &'a mut Lines<'l>,
    program: Vec<Instruction>,
    /// The `choose` blocks that are open, for `again` to return to.
    menus: Vec<Address>,
    depth: usize,
}

impl<'l> Compiler<'_, 'l> {
    /// Reads a `when` line, if one comes next.
    fn guard(&mut self) -> Parsed<Requirement> {
        let Stage { scope, map, .. } = self.stage;
        match self.lines.next_if(|line| { *line }.eat("when")) {
            Some(line) => line.whole(|line| scope.condition_after("when", map, line)),
            None => Ok(Requirement::default()),
        }
    }

    /// Reads statements up to one of the `allowed` dividers, and gives it with the rest of its line.
    fn statements(&mut self, opener: &Line, allowed: &[Divider]) -> Parsed<(Divider, Line<'l>)> {
        self.depth += 1;
        if self.depth > NESTING_LIMIT {
            return Err(opener.error(format!("blocks are nested more than {NESTING_LIMIT} deep")));
        }
        while let Some(mut line) = self.lines.next() {
            match line.take(Divider::from_word) {
                Some(divider) if allowed.contains(&divider) => {
                    self.depth -= 1;
                    return if divider == Divider::End {
                        line.finish().map(|()| (divider, line))
                    } else {
                        Ok((divider, line))
                    };
                }
                Some(divider) => {
                    return Err(
                        line.error(format!("`{}` does not belong here", divider.spelling()))
                    );
                }
                None => self.statement(line)?,
            }
        }
        Err(opener.error("this block has no `end`"))
    }

    fn statement(&mut self, mut line: Line<'l>) -> Parsed<()> {
        if line.eat("if") {
            return self.branches(line);
        }
        if line.eat("choose") {
            self.menu(&line)?;
        } else if line.eat("ask") {
            let riddle = line.eat("riddle");
            self.question(&line, riddle)?;
        } else if line.eat("again") {
            self.program.push(Instruction::Jump(
                *self.menus.last().ok_or_else(|| line.error("`again` belongs inside `choose`"))?,
            ));
        } else {
            self.program.push(self.stage.statement(&mut line)?);
        }
        line.finish()
    }

    /// Leaves room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> Address {
        self.program.push(Instruction::Stop);
        self.program.len() - 1
    }

    fn join_here(&mut self, exits: Vec<Address>) {
        let here = self.program.len();
        exits.into_iter().for_each(|exit| self.program[exit] = Instruction::Jump(here));
    }

    fn branches(&mut self, mut line: Line<'l>) -> Parsed<()> {
        let mut exits = Vec::new();
        loop {
            let test = self.reserve();
            let (divider, next) =
                self.statements(&line, &[Divider::Elif, Divider::Else, Divider::End])?;
            exits.push(self.reserve());
            self.program[test] = line.whole(|line| self.test(line, self.program.len()))?;
            line = next;
            if divider == Divider::Else {
                line.finish()?;
                self.statements(&line, &[Divider::End])?;
            }
            if divider != Divider::Elif {
                self.join_here(exits);
                return Ok(());
            }
        }
    }

    fn test(&self, line: &mut Line, otherwise: Address) -> Parsed<Instruction> {
        let gamble = if line.eat("chance") {
            Roll::Percent(line.number(1..=99)?)
        } else if line.eat("skill") {
            Roll::Skill(line.keyword()?)
        } else if line.eat("roll") {
            Roll::Attribute(line.keyword()?, line.number(1..=99)?)
        } else {
            return Ok(Instruction::JumpUnless(
                self.stage.scope.condition(Some(self.stage.map), line)?,
                otherwise,
            ));
        };
        Ok(Instruction::JumpIfLost(gamble, otherwise))
    }

    /// Reads the divider that opens a block's first branch. Anything before it would never run.
    fn first_branch(&mut self, opener: &Line, divider: Divider) -> Parsed<(Divider, Line<'l>)> {
        let length = self.program.len();
        let branch = self.statements(opener, &[divider])?;
        if self.program.len() > length {
            return Err(
                opener.error(format!("`{}` must come straight after this", divider.spelling()))
            );
        }
        Ok(branch)
    }

    fn menu(&mut self, opener: &Line) -> Parsed<()> {
        let menu = self.reserve();
        self.menus.push(menu);
        let (mut choices, mut exits) = (Vec::new(), Vec::new());
        let mut next = self.first_branch(opener, Divider::Option)?;
        while let (Divider::Option, mut line) = next {
            choices.push(Choice {
                text: line.text(CHOICE_LENGTH)?,
                offered: self.guard()?,
                start: self.program.len(),
            });
            next = self.statements(opener, &[Divider::Option, Divider::End])?;
            exits.push(self.reserve());
        }
        if choices.len() > CHOICE_LIMIT
            || choices.last().is_some_and(|last| !last.offered.0.is_empty())
        {
            return Err(opener.error(format!(
                "a choice has up to {CHOICE_LIMIT} options, \
                 and the last, which Esc picks, has no `when`"
            )));
        }
        self.menus.pop();
        self.join_here(exits);
        self.program[menu] = Instruction::Choose(choices);
        Ok(())
    }

    fn question(&mut self, opener: &Line, riddle: bool) -> Parsed<()> {
        let question = self.reserve();
        let (mut answers, mut exits) = (Vec::new(), Vec::new());
        let mut next = self.first_branch(opener, Divider::Answer)?;
        while let (Divider::Answer, mut line) = next {
            answers.push(Answer {
                phrases: line.text(200)?.split('|').map(plain_words).collect(),
                start: self.program.len(),
            });
            next = self.statements(opener, &[Divider::Answer, Divider::Otherwise, Divider::End])?;
            exits.push(self.reserve());
        }
        self.program[question] =
            Instruction::Ask { answers, otherwise: self.program.len(), riddle };
        if next.0 == Divider::Otherwise {
            self.statements(opener, &[Divider::End])?;
        }
        self.join_here(exits);
        Ok(())
    }
}
