//! The way from choosing a spell or an item to using its power.

use crate::game::{Halt, Member, Target, powers};
use crate::rules::combat::{Aim, AimedAction};
use crate::rules::magic::{Area, Effect, Source, Wonder, WorldEffect, casting};
use crate::screens::aim::Aiming;
use crate::screens::pick_item::PickItem;
use crate::screens::widgets::{Confirm, PickMember};
use crate::screens::{Flow, Response, Screen, Session};

/// What becomes of the screen on top.
#[derive(Clone, Copy)]
enum Top {
    Leaves,
    Stays,
}

impl Top {
    fn gives_way_to(self, screen: impl Screen + 'static) -> Flow {
        match self {
            Self::Leaves => Flow::swap(screen),
            Self::Stays => Flow::open(screen),
        }
    }

    fn when_done(self) -> Flow {
        match self {
            Self::Leaves => Flow::Close,
            Self::Stays => Flow::Stay,
        }
    }
}

/// Whether a member could use a power now, and whom it would take in.
pub(super) fn check(session: &Session, who: Member, source: Source, halt: Halt) -> Response<Area> {
    Ok(match session.game.battle() {
        Some(battle) => {
            let action = AimedAction::new(battle, session.rules(), Aim::Invoke(source));
            action.check()?;
            action.area()
        }
        None => session.game.check_power(who, source, halt)?.area,
    })
}

/// Uses a power, first asking about any cost that is for good, and for a target if it needs one.
pub(in crate::screens) fn invoke(
    session: &mut Session,
    who: Member,
    source: Source,
    halt: Halt,
) -> Response {
    if let Source::Item(slot) = source
        && session.game.member(who).pack.get(slot)?.secrets.appearance.is_some()
    {
        session.game.use_unknown(who, slot, halt)?;
        return Ok(if session.game.battle().is_some() { Flow::Home } else { Flow::Stay });
    }
    check(session, who, source, halt)?;
    // The list of spells is left once one is chosen, but a pack stays open.
    let top = if source.slot().is_none() { Top::Leaves } else { Top::Stays };
    let Some(warning) = warning(session, who, source) else {
        return proceed(session, who, source, halt, top);
    };
    let go_on = move |session: &mut Session| proceed(session, who, source, halt, Top::Leaves);
    let confirm = Confirm::new(format!("{warning} Go on?"), go_on).warily();
    Ok(top.gives_way_to(confirm))
}

fn warning(session: &Session, who: Member, source: Source) -> Option<String> {
    let (rules, user) = (session.rules(), session.game.member(who));
    let warps = Effect::World(WorldEffect::Wonder(Wonder::TimeWarp));
    match source {
        Source::Spell(id) if rules.spells[id].toll > 0 => {
            Some(format!("{} will lose {} maximum MP for good.", user.name, rules.spells[id].toll))
        }
        _ if casting::power(user, rules, source).ok()?.always_does(&warps) => {
            Some("Time may leap forward, and those days be lost.".into())
        }
        _ => None,
    }
}

fn proceed(session: &mut Session, who: Member, source: Source, halt: Halt, top: Top) -> Response {
    let area = check(session, who, source, halt)?;
    if session.game.battle().is_some() {
        return Aiming::begin(session, Aim::Invoke(source));
    }

    if area == Area::Item {
        let work = move |session: &mut Session, holder, slot| {
            session.game.invoke(who, source, Target::Item(holder, slot), halt)
        };
        return Ok(top.gives_way_to(PickItem::new(
            "On what?",
            powers::craft_targets(session.game.party(), session.game.rules(), who, source),
            work,
        )?));
    }
    if !area.picks_member() {
        session.game.invoke(who, source, who, halt)?;
        return Ok(top.when_done());
    }
    let neediest = Member::all()
        .max_by_key(|&member| (session.game.member(member).health.missing(), member == who))
        .unwrap_or(who);
    let pick = PickMember::new("On whom?", neediest, move |session, target| {
        Flow::close_after(session.game.invoke(who, source, target, halt))
    });
    Ok(top.gives_way_to(pick))
}
