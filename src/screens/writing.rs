//! Engraving on the floor, and writing scrolls.

use super::widgets::{Entry, Offer, Picker};
use super::{Flow, Response, Session};
use crate::game::engraving::ELBERETH;
use crate::game::{Member, NOTE_LIMIT, Refusal, engraving, writing};
use crate::rules::{Id, Item, ItemKind, ItemTraits, Sort};
use crate::text::counted;

/// Asks what to write with, and then what.
pub(super) fn engrave(session: &Session) -> Response {
    let (rules, who) = (session.rules(), session.active);
    let member = session.game.member(who);
    member.check_able()?;
    if !engraving::is_clear(session.game.site()) {
        return Err(Refusal::NoClearGround.into());
    }
    let finger = Offer {
        value: None,
        name: "A finger".into(),
        note: "in dust".into(),
        about: "Most monsters will not set upon a party that stands on Elbereth. In the dust it may be smudged, and is soon scuffed out.".into(),
        art: Some(member.art(rules)),
    };
    let styluses =
        member.pack.items().iter().enumerate().filter(|&(_, &it)| engraving::is_stylus(rules, it));
    let offers =
        [finger].into_iter().chain(styluses.map(|(slot, &item)| stylus_offer(session, slot, item)));
    let ask = move |_: &mut Session, stylus| {
        let write = move |session: &mut Session, words: String| {
            Flow::close_after(session.game.engrave(
                who,
                stylus,
                if words.trim().is_empty() { ELBERETH } else { &words },
            ))
        };
        Ok(Flow::swap(Entry::text(format!("Write (Enter for {ELBERETH}):"), NOTE_LIMIT, write)))
    };
    Ok(Flow::open(Picker::new(format!("{} writes with what?", member.name), offers.collect(), ask)))
}

fn stylus_offer(session: &Session, slot: usize, item: Item) -> Offer<Option<usize>> {
    let rules = session.rules();
    let (note, about) = match item.sort(rules) {
        Some(Sort::Wand) => {
            ("", "It takes a charge. What a wand does to the floor may show what it is.")
        }
        _ if item.is(rules, ItemTraits::ETCHING) => {
            ("for good", "It cuts stone, and never dulls unless it is cursed.")
        }
        _ => ("dulls", "It cuts stone for good, and loses a point of enchantment by it."),
    };
    Offer {
        value: Some(slot),
        name: item.name(rules),
        note: note.into(),
        about: about.into(),
        art: None,
    }
}

/// Asks which scroll is to be written on the paper in a slot.
pub(super) fn write_scroll(session: &Session, who: Member, paper: usize) -> Response {
    let (rules, game) = (session.rules(), &session.game);
    let (.., marker) = writing::marker(game.party(), rules)?;
    let offer = |(kind, cost): (Id<ItemKind>, u8)| {
        let ItemKind { name, description, picture, .. } = &rules.items[kind];
        Offer {
            value: kind,
            name: name.clone(),
            note: cost.to_string(),
            about: description.clone(),
            art: *picture,
        }
    };
    let offers: Vec<_> =
        writing::scrolls(rules, &game.state().delve).into_iter().map(offer).collect();
    if offers.is_empty() {
        return Err("You do not know any scroll well enough to write it.".into());
    }
    let write = move |session: &mut Session, kind| {
        Flow::close_after(session.game.write_scroll(who, paper, kind))
    };
    Ok(Flow::open(Picker::new(
        format!("The marker has {}", counted(marker.count, "charge")),
        offers,
        write,
    )))
}
