//! Walking to a known place by name, on this map or another.

use std::collections::BTreeSet;

use super::canvas::WIDE;
use super::journal::location_name;
use super::views::{LandmarkKind, landmarks, offset};
use super::walk::Walk;
use super::widgets::{List, Typing};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Game, Location, Map, Spot};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Id;

const ROWS: Rect = Rect { y: 44, height: 288, ..WIDE };
const NAME_COLUMNS: usize = 46;

/// A walk to a place that may take several maps.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub destination: Location,
    /// Where the crossing that it is making for comes out. It goes on from there by itself.
    pub via: Option<Spot>,
}

/// The first leg of a trip. If the square is not known yet, it goes as far as the map.
pub(super) fn set_out(session: &mut Session, destination: Location) -> Response<Walk> {
    let (ways, here) = (session.game.itineraries(), session.game.state().place);
    let map = Location { at: None, ..destination };
    let leg =
        ways.first_leg(destination).or_else(|| ways.first_leg(map).filter(|_| map.map != here.map));
    let leg = leg.ok_or_else(|| match destination.at.filter(|_| destination.map == here.map) {
        Some(at) => format!("You know no way there yet. It is {}.", offset(here.at, at)),
        None => "You know no way there yet.".into(),
    })?;
    if leg.steps.is_empty() && leg.crossing.is_none() {
        return Err(if destination.at.is_some() {
            "You are there."
        } else {
            "It is somewhere on this map."
        }
        .into());
    }
    session.trip = Some(Trip { destination, via: leg.crossing.map(|(_, via)| via) });
    Ok(Walk::of_leg(leg))
}

/// The next leg, if the party has just come out of the crossing that it was making for.
pub(super) fn resume(session: &mut Session) -> Option<Walk> {
    let trip = session.trip.as_mut()?;
    let (via, destination) = (trip.via.take()?, trip.destination);
    (via == session.game.state().place.into()).then(|| set_out(session, destination).ok())?
}

/// The list has them in this order, and otherwise the nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    Journal,
    Place,
    Scenery,
}

struct Destination {
    name: String,
    location: Location,
    interest: Interest,
}

pub(super) struct Places {
    all: Vec<Destination>,
    typing: Typing,
    list: List,
}

fn in_journal(game: &Game) -> impl Iterator<Item = Destination> {
    game.quests().filter_map(|entry| {
        let (name, location) = (entry.quest.title.clone(), entry.next_step()?.location?);
        Some(Destination { name, location, interest: Interest::Journal })
    })
}

/// A map itself and what is on it. Of another map, only what is worth a journey.
fn on_map(session: &Session, map: Id<Map>) -> impl Iterator<Item = Destination> {
    let here = Spot::from(session.game.state().place);
    let facts = session.game.facts().at(Spot { map, ..here });
    let named =
        landmarks(facts, &session.content.looks.gallery).into_iter().filter_map(move |it| {
            let (name, interest) = match it.kind {
                LandmarkKind::Shop(trade) => (format!("{} ({trade})", it.name), Interest::Place),
                LandmarkKind::Person => (it.name, Interest::Place),
                LandmarkKind::Portal if facts.site.map.depth > 0 => (it.name, Interest::Place),
                _ if map != here.map => return None,
                LandmarkKind::Thing => (it.name, Interest::Scenery),
                _ => (it.name, Interest::Place),
            };
            Some((name, Some(it.at), interest))
        });
    let notes =
        facts.site.chart.notes.iter().map(|(&at, note)| (note.clone(), Some(at), Interest::Place));
    let all = [(facts.site.map.name.clone(), None, Interest::Place)]
        .into_iter()
        .chain(notes)
        .chain(named);
    all.map(move |(name, at, interest)| Destination {
        name,
        location: Location { map, at },
        interest,
    })
}

impl Places {
    /// Starts on the place that the party was last making for.
    pub fn new(session: &Session) -> Response<Self> {
        let (game, ways) = (&session.game, session.game.itineraries());
        let effort = |it: &Destination| ways.nearest(it.location).map(|(effort, _)| effort);
        let charted = game.state().atlas.iter().flat_map(|(map, _)| on_map(session, map));
        let mut all: Vec<_> =
            in_journal(game).chain(charted).filter(|it| effort(it) > Some(0)).collect();
        all.sort_by_cached_key(|it| (it.interest, effort(it)));
        let mut names = BTreeSet::new();
        all.retain(|it| names.insert((it.name.clone(), it.location.map)));
        all.first().ok_or("You know of nowhere else to walk to yet.")?;
        let last = all
            .iter()
            .position(|it| session.trip.is_some_and(|trip| trip.destination == it.location));
        Ok(Self { all, typing: Typing::default(), list: List::starting_at(last.unwrap_or(0)) })
    }

    /// Those that have a word starting with each word typed, in their own name or their map's.
    fn matching(&self, session: &Session) -> Vec<&Destination> {
        let typed = self.typing.text.to_lowercase();
        let fits = |name: &str| {
            let name = name.to_lowercase();
            typed
                .split_whitespace()
                .all(|start| name.split([' ', '(']).any(|word| word.starts_with(start)))
        };
        let in_full = |it: &Destination| {
            format!("{} {}", it.name, session.game.world().maps[it.location.map].name)
        };
        let mut matching: Vec<_> = self.all.iter().filter(|it| fits(&in_full(it))).collect();
        matching.sort_by_key(|it| !fits(&it.name));
        matching
    }
}

impl Screen for Places {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Places
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if let Input::Key(Key::Char(_) | Key::Backspace) = input {
            self.list = List::default();
            return self.typing.handle(input, NAME_COLUMNS).map(|()| Flow::Stay);
        }
        let locations: Vec<_> = self.matching(session).iter().map(|it| it.location).collect();
        match self.list.handle(input, locations.len()) {
            Some(row) => set_out(session, locations[row]).map(Flow::swap),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let here = session.game.state().place;
        let row = |&it: &&Destination| {
            let place = match it.location.at {
                Some(at) if it.location.map == here.map => offset(here.at, at),
                None if it.interest != Interest::Journal => String::new(),
                _ => location_name(&session.game, Location { at: None, ..it.location }),
            };
            let (colour, mark) = if it.interest == Interest::Journal {
                (Colour::Yellow, '!')
            } else {
                (Colour::Grey, ' ')
            };
            (colour, format!("{mark} {:<NAME_COLUMNS$} {place}", it.name))
        };
        canvas.wide(session, "Walk To");
        self.list.draw(canvas, ROWS, self.matching(session).iter().map(row));
        canvas.unspoken.push(ROWS);
        canvas.advice(session, "The party goes by ways that it knows, and stops if anything happens. W and Enter then go on.");
        self.typing.draw(canvas, "Name:");
        canvas.hints(&[
            ("A-Z", "find by name"),
            ("↑↓", "place"),
            ("Enter", "walk there"),
            ("Esc", "back"),
        ]);
    }
}
