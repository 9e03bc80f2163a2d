//! The way from choosing a spell or an item to using its power.

use crate::game::{Halt, Member, Target, powers};
use crate::rules::combat::{Aim, AimedAction};
use crate::rules::magic::{Area, Source};
use crate::screens::aim::Aiming;
use crate::screens::pick_item::PickItem;
use crate::screens::widgets::PickMember;
use crate::screens::{Flow, Response, Session};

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

/// Uses a power, first asking for a target if it needs one.
pub(in crate::screens) fn invoke(
    session: &mut Session,
    who: Member,
    source: Source,
    halt: Halt,
) -> Response {
    let area = check(session, who, source, halt)?;
    if session.game.battle().is_some() {
        return Aiming::begin(session, Aim::Invoke(source));
    }
    // The list of spells is left once one is chosen, but a pack stays open.
    let leaves = !matches!(source, Source::Item(_));
    let show = |screen| if leaves { Flow::Swap(screen) } else { Flow::Open(screen) };
    if area == Area::Item {
        let work = move |session: &mut Session, holder, slot| {
            session.game.invoke(who, source, Target::Item(holder, slot), halt)
        };
        return Ok(show(Box::new(PickItem::new(
            "On what?",
            powers::craft_targets(session.game.party(), session.game.rules(), who, source),
            work,
        )?)));
    }
    if !area.picks_member() {
        session.game.invoke(who, source, who, halt)?;
        return Ok(if leaves { Flow::Close } else { Flow::Stay });
    }
    let neediest = Member::all()
        .max_by_key(|&member| (session.game.member(member).health.missing(), member == who))
        .unwrap_or(who);
    let pick = PickMember::new("On whom?", neediest, move |session, target| {
        Flow::close_after(session.game.invoke(who, source, target, halt))
    });
    Ok(show(Box::new(pick)))
}
