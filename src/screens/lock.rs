//! The menus for a locked door, a chest, a spotted trap and the edge of a pool.

use strum::{Display, VariantArray};

use super::canvas::VIEW;
use super::views::draw_adventure;
use super::widgets::{LOWER_SIDE, Menu, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};
use crate::content::Colour;
use crate::game::{Attempt, Lock, Member, Phase, Reply};
use crate::gfx::Point;
use crate::rules::{Attribute, Skill};

const SCORES: Point = LOWER_SIDE.corner().moved(56, 48);
const SCORE_COLUMNS: usize = 21;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum LockAction {
    #[strum(to_string = "Pick Lock")]
    Pick,
    #[strum(to_string = "Bash Door")]
    Force,
    #[strum(to_string = "Cast OPEN")]
    Cast,
    Ignore,
}

/// Makes the member with the most of a skill active, since that is nearly always who is wanted.
fn activate_expert(session: &mut Session, skill: Skill) {
    session.active = session.game.party().expert(session.rules(), skill).unwrap_or(session.active);
}

/// The active member casts, or else anyone who can. If no one can, the first refusal says why.
fn cast_open(session: &mut Session) -> Reply {
    session.game.try_lock(session.active, Attempt::Spell).or_else(|refusal| {
        let opened = Member::all().any(|who| session.game.try_lock(who, Attempt::Spell).is_ok());
        if opened { Ok(()) } else { Err(refusal) }
    })
}

/// Shows what the active member brings to the job.
fn draw_skill(session: &Session, canvas: &mut Canvas, skill: Skill) {
    let member = session.game.member(session.active);
    canvas.fill(LOWER_SIDE, Colour::Black);
    canvas.heading(LOWER_SIDE, &member.name);
    let chance = (skill.to_string(), format!("{}%", member.skill(session.rules(), skill)));
    let scores = [Attribute::Strength, Attribute::Luck]
        .map(|it| (it.to_string(), member.attribute(session.rules(), it).to_string()));
    for (row, (label, figure)) in [chance].into_iter().chain(scores).enumerate() {
        canvas.entry(SCORES.cell(0, row), SCORE_COLUMNS, &label, figure, Colour::White);
    }
}

pub(super) struct Locked {
    menu: Menu<LockAction>,
    is_chest: bool,
}

impl Locked {
    pub fn new(session: &mut Session) -> Self {
        let is_chest = matches!(session.game.phase(), Phase::Lock(Lock::Chest(_)));
        let mut menu = Menu::bar(LockAction::VARIANTS, LockAction::Ignore);
        if is_chest {
            menu.relabel(LockAction::Force, "Smash Lock");
            menu.relabel(LockAction::Ignore, "Leave It");
        }
        activate_expert(session, Skill::PickLock);
        Self { menu, is_chest }
    }
}

impl Screen for Locked {
    fn name(&self, _: &Session) -> ScreenName {
        if self.is_chest { ScreenName::Chest } else { ScreenName::Door }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        pick_member(&mut session.active, input);
        match self.menu.handle(input) {
            Some(LockAction::Pick) => session.game.try_lock(session.active, Attempt::Pick)?,
            Some(LockAction::Force) => session.game.try_lock(session.active, Attempt::Force)?,
            Some(LockAction::Cast) => cast_open(session)?,
            Some(LockAction::Ignore) => session.game.walk_away()?,
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        if self.is_chest {
            canvas.named_picture("chest", VIEW);
        }
        draw_skill(session, canvas, Skill::PickLock);
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::MEMBER_MENU);
    }
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum TrapAction {
    Disarm,
    WalkOnAnyway,
    Leave,
}

pub(super) struct Spotted {
    menu: Menu<TrapAction>,
}

impl Spotted {
    pub fn new(session: &mut Session) -> Self {
        activate_expert(session, Skill::DisarmTrap);
        Self { menu: Menu::bar(TrapAction::VARIANTS, TrapAction::Leave) }
    }
}

impl Screen for Spotted {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Trap
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        pick_member(&mut session.active, input);
        match self.menu.handle(input) {
            Some(TrapAction::Disarm) => session.game.disarm(session.active)?,
            Some(TrapAction::WalkOnAnyway) => session.game.press_on()?,
            Some(TrapAction::Leave) => session.game.walk_away()?,
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        canvas.named_picture("trap", VIEW);
        draw_skill(session, canvas, Skill::DisarmTrap);
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::MEMBER_MENU);
    }
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum BrinkAction {
    Leave,
    WadeIn,
}

pub(super) struct Brink {
    menu: Menu<BrinkAction>,
}

impl Brink {
    pub fn new() -> Self {
        Self { menu: Menu::bar(BrinkAction::VARIANTS, BrinkAction::Leave) }
    }
}

impl Screen for Brink {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Brink
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match self.menu.handle(input) {
            Some(BrinkAction::WadeIn) => session.game.press_on()?,
            Some(BrinkAction::Leave) => session.game.walk_away()?,
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::bar("leave"));
    }
}
