//! Names for what the party has found on a map: shops, people, ways out and things.

use crate::content::art::{ArtKind, Gallery};
use crate::game::{Action, Facts, Instruction, Role, Slope, Spot, StoryEvent, Trade, Trigger};
use crate::rules::{ArtId, Square};
use crate::text::capitalised;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::screens) enum LandmarkKind {
    Shop(Trade),
    Stairs(Slope),
    /// Any other way to somewhere else.
    Portal,
    Person,
    Creature,
    Thing,
}

pub(in crate::screens) struct Landmark {
    pub at: Square,
    pub kind: LandmarkKind,
    pub name: String,
}

/// All those on the squares that the party knows, row by row.
pub(in crate::screens) fn landmarks(facts: Facts, gallery: &Gallery) -> Vec<Landmark> {
    facts.site.known_squares().iter().filter_map(|at| landmark_at(facts, gallery, at)).collect()
}

/// What only an event would show is not known until the square has been trodden.
pub(in crate::screens) fn landmark_at(
    facts: Facts,
    gallery: &Gallery,
    at: Square,
) -> Option<Landmark> {
    let (site, world) = (facts.site, facts.site.world);
    let events: Vec<_> = facts.pending_events(at).map(|(_, event)| event).collect();
    let met: &[_] = if site.chart.visited.contains(&at) { &events } else { &[] };
    let stem = |art| gallery.file(art).stem();
    let shows = |names: &[&str]| facts.decor(at).any(|it| names.contains(&stem(it.art)));
    let slope = match site.role(at) {
        Role::Stairs(slope) => Some(slope),
        _ if shows(&["stairs-up", "ladder-up"]) => Some(Slope::Up),
        _ => shows(&["stairs-down", "ladder-down"]).then_some(Slope::Down),
    };
    let is_being = |&art: &ArtId| matches!(gallery.kind(art), ArtKind::People | ArtKind::Monsters);
    let props = || facts.decor(at).filter(|it| it.wall.is_none()).map(|it| it.art);
    let is_person = |&art: &ArtId| gallery.kind(art) == ArtKind::People;
    // One who is spoken to from here, but stands next door, is a landmark only there.
    let stands_near =
        |art| at.surroundings(1).flat_map(|it| facts.decor(it)).any(|it| it.art == art);
    let is_met = |art: &ArtId| is_person(art) && !stands_near(*art);
    let being = props().find(is_being).or_else(|| shown(met).map(|it| it.0).find(is_met));
    let (prop, beyond) =
        (props().next().map(|art| capitalised(&stem(art).replace('-', " "))), beyond(facts, met));
    let (kind, name) = if let Some(index) = shop(&events) {
        (LandmarkKind::Shop(site.map.shops[index].trade), site.map.shops[index].name.clone())
    } else if let Some(slope) = slope {
        let to = beyond.map(|name| format!(" to {name}")).unwrap_or_default();
        (LandmarkKind::Stairs(slope), format!("Stairs {}{to}", slope.to_string().to_lowercase()))
    } else if let Some(art) = being {
        let caption = shown(&events).find(|it| it.0 == art).and_then(|it| it.1);
        let person = || world.people.iter().find(|it| it.art == art).map(|it| &it.name);
        let monster = || world.rules.creatures().find(|it| it.art == art).map(|it| &it.name);
        let name = caption.or_else(person).or_else(monster).cloned().or(prop)?;
        (if is_person(&art) { LandmarkKind::Person } else { LandmarkKind::Creature }, name)
    } else if let Some(beyond) = beyond {
        (
            LandmarkKind::Portal,
            format!(
                "{} to {beyond}",
                prop.as_deref().filter(|_| site.terrain(at).is_none()).unwrap_or("Way")
            ),
        )
    } else if let Some(fixture) = site.fixture(at).filter(|it| it.role.is_exit()) {
        (LandmarkKind::Portal, fixture.name.clone())
    } else if let Some(vault) = site.vault_beside(at) {
        (LandmarkKind::Thing, vault.name.clone())
    } else if site.shopkeeper() == Some(at) {
        (LandmarkKind::Person, site.set_piece(at).map_or("Shopkeeper".into(), |it| it.name.clone()))
    } else if let Some(fixture) =
        site.fixture(at).filter(|it| it.role.is_spring() || it.role.altar().is_some())
    {
        (LandmarkKind::Thing, fixture.name.clone())
    } else {
        (if shows(&["portal"]) { LandmarkKind::Portal } else { LandmarkKind::Thing }, prop?)
    };
    Some(Landmark { at, kind, name })
}

/// The shop that stepping onto the square leads into.
fn shop(events: &[&StoryEvent]) -> Option<usize> {
    let entered = events.iter().filter(|event| event.trigger == Trigger::Enter);
    entered.flat_map(|event| &event.program).find_map(|instruction| match instruction {
        Instruction::Shop(index) => Some(*index),
        _ => None,
    })
}

/// The drawings that events put before the party, with their captions.
fn shown<'a>(events: &[&'a StoryEvent]) -> impl Iterator<Item = (ArtId, Option<&'a String>)> {
    events.iter().flat_map(|event| event.actions()).filter_map(|action| match action {
        Action::Show(Some(portrait)) => Some((portrait.art, portrait.caption.as_ref())),
        _ => None,
    })
}

/// Where the events lead, if the party has been there. A mere shove to the next square does not count.
fn beyond(facts: Facts, events: &[&StoryEvent]) -> Option<String> {
    let here = facts.site.place.map;
    let ends = events.iter().flat_map(|event| {
        let is_far =
            |to: &Spot| to.map != here || event.squares.iter().all(|it| it.range_to(to.at) > 3);
        event.destinations().map(Spot::from).filter(is_far)
    });
    let to = ends.into_iter().find(|&to| facts.at(to).site.chart.visited.contains(&to.at))?;
    let there = facts.at(to).site;
    let district = there.cell().and_then(|cell| cell.district.as_deref());
    Some(match district {
        _ if to.map != here => there.map.name.clone(),
        Some(district) => district.into(),
        None => to.at.to_string(),
    })
}
