//! Taking the stairs or the portal underfoot.

use super::widgets::{Offer, Picker};
use super::{Flow, Response, Session};
use crate::game::{Admission, Entrance};

/// Asks which way first, at a portal that has several.
pub(super) fn go_through(session: &mut Session) -> Response {
    let (game, world) = (&session.game, session.game.world());
    let entrances = game.facts().entrances().unwrap_or_default();
    let offer = |(index, entrance): (usize, &&Entrance)| {
        let calling = if let Admission::Worthy(calling) = entrance.admits { calling } else { None };
        let member =
            calling.and_then(|it| game.party().follower_of(it)).map(|who| game.member(who));
        let prize = calling.and_then(|it| world.rules.callings[it].prize);
        let note = match prize {
            Some(kind) if game.state().delve.artifacts.contains(&kind) => "done",
            _ if game.state().atlas.get(entrance.to.map).is_some() => "begun",
            _ => "",
        };
        let quest = calling.map(|it| format!("The {}'s quest. ", world.rules.callings[it].name));
        let prize = prize
            .map(|kind| &world.rules.items[kind])
            .map(|it| format!("{}: {}", it.name, it.description));
        Offer {
            value: index,
            name: world.maps[entrance.to.map].name.clone(),
            note: note.into(),
            about: quest.unwrap_or_default() + &prize.unwrap_or_default(),
            art: member.map(|it| it.art(&world.rules)),
        }
    };
    if entrances.len() > 1 {
        return Ok(Flow::open(Picker::new(
            "The portal opens on",
            entrances.iter().enumerate().map(offer).collect(),
            take,
        )));
    }
    take(session, 0)
}

fn take(session: &mut Session, choice: usize) -> Response {
    session.log.clear_window();
    session.game.take_entrance(choice)?;
    Ok(Flow::Home)
}
