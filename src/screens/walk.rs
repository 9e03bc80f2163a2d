//! Walking by itself: to a square that the player has picked, or wherever there is more to see.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::views::{band_name, draw_adventure, landmark_at};
use super::{Canvas, Flow, Input, Pace, Response, Screen, ScreenName, Session};
use crate::game::{
    Crossing, Game, Leg, Map, Member, Mood, Refusal, Reply, Sighting, Squares, Temper, TrapState,
};
use crate::hardware::keyboard::Key;
use crate::rules::{Direction, Id, Square};
use crate::text::Keyword;

const TICKS_PER_STEP: u32 = 6;
const NEAR_STEPS: i16 = 4;

pub(super) struct Walk {
    route: VecDeque<Direction>,
    purpose: Purpose,
}

enum Purpose {
    /// To get to the end of the route.
    Errand,
    /// To go through what is at the end of it.
    Crossing(Crossing),
    /// To see all that there is. It remembers where it has noticed bands.
    Exploring(BTreeSet<Square>),
}

/// How things stood before a step, so as to tell what the step has brought.
struct Outlook {
    heading_for: (Id<Map>, Square),
    is_untrodden: bool,
    threats: Vec<Square>,
    failing: Vec<Member>,
    traps: BTreeMap<Square, TrapState>,
    mapped: Squares,
}

impl Outlook {
    fn of(game: &Game) -> Self {
        let (place, chart) = (game.state().place, game.chart());
        Self {
            heading_for: (place.map, place.ahead()),
            is_untrodden: !chart.visited.contains(&place.ahead()),
            threats: threats(game),
            failing: game.party().failing().map(|(who, _)| who).collect(),
            traps: chart.traps.clone(),
            mapped: chart.mapped.clone(),
        }
    }

    /// Where a band has come into sight, the deadly first. One that has only moved is no news, nor
    /// is a sleeper on a known square that the party has been nearer to.
    fn new_threat(&self, game: &Game) -> Option<Square> {
        let threats = Some(threats(game)).filter(|now| now.len() > self.threats.len())?;
        let is_stale = |it: &Square| {
            let range = it.range_to(game.state().place.at);
            self.mapped.contains(it)
                && game.chart().bands[it].temper == Temper::Asleep
                && game.chart().visited.iter().any(|trodden| trodden.range_to(*it) < range)
        };
        let new = threats
            .into_iter()
            .filter(|square| !self.threats.contains(square) && !is_stale(square));
        new.min_by_key(|&square| !game.senses().is_deadly(square))
    }

    /// Whether the step has gone astray, or brought a trap.
    fn is_upset(&self, game: &Game) -> bool {
        let place = game.state().place;
        (place.map, place.at) != self.heading_for || game.chart().traps != self.traps
    }

    /// Why it would be rash to go on, if someone has begun to fail or is near the end.
    fn alarm(&self, game: &Game) -> Option<Refusal> {
        let party = game.party();
        let is_urgent = party.failing().any(|(who, how)| how.is_imminent(&party[who]))
            || game.senses().is_perilous(game.state().place.at);
        let mut newly = party.failing().filter(|(who, _)| !self.failing.contains(who));
        let news = newly.next().map(|(who, how)| Refusal::Failing(party[who].name.clone(), how));
        game.facts().check_leisure().err().filter(|_| is_urgent).or(news)
    }
}

impl Walk {
    pub fn to(session: &Session, goal: Square) -> Response<Self> {
        let at = session.game.state().place.at;
        let neighbour = (at.steps_to(goal) == 1).then(|| vec![at.bearing(goal)]);
        let route = session.game.routes().to(goal).or(neighbour).ok_or("You know no way there.")?;
        Ok(Self::along(route))
    }

    pub fn along(route: Vec<Direction>) -> Self {
        Self { route: route.into(), purpose: Purpose::Errand }
    }

    pub fn of_leg(Leg { steps, crossing }: Leg) -> Self {
        let purpose = crossing.map_or(Purpose::Errand, |(crossing, _)| Purpose::Crossing(crossing));
        Self { route: steps.into(), purpose }
    }

    fn arrive(&self, game: &mut Game) -> Reply {
        match self.purpose {
            Purpose::Crossing(Crossing::Search) => game.look(),
            Purpose::Crossing(Crossing::Push(way)) => game.face(way).and_then(|()| game.step()),
            Purpose::Crossing(Crossing::Fixture) => game.take_exit(),
            Purpose::Crossing(Crossing::Enter) | Purpose::Errand | Purpose::Exploring(_) => Ok(()),
        }
    }

    pub fn exploring(session: &Session) -> Response<Self> {
        let route = session
            .game
            .way_to_explore()
            .ok_or("You have seen all that you can get to. There may be secret doors.")?;
        let bands = session.game.senses().sightings().into_keys().collect();
        Ok(Self { route: route.into(), purpose: Purpose::Exploring(bands) })
    }

    /// An explorer names the ways out, altars and shops that it has just seen, and walks on.
    fn announce_finds(&self, session: &mut Session, before: &Outlook) {
        let game = &session.game;
        if !matches!(self.purpose, Purpose::Exploring(_))
            || game.state().place.map != before.heading_for.0
        {
            return;
        }
        let new = game.chart().mapped.iter().filter(|it| !before.mapped.contains(it));
        let found =
            new.filter_map(|at| landmark_at(game.facts(), &session.content.looks.gallery, at));
        let names = Vec::from_iter(found.map(|it| it.name));
        if !names.is_empty() {
            session.tell(Mood::Clue, &format!("Found: {}.", names.join(", ")));
        }
    }

    /// An explorer picks up what is wanted. Tells whether any of that is still lying there.
    fn attend_to_heap(&self, game: &mut Game) -> bool {
        if let Purpose::Exploring(_) = self.purpose {
            game.glean();
        }
        !game.site().is_in_shop() && game.site().underfoot().iter().any(|&item| game.wants(item))
    }

    /// An explorer changes course only on learning something. Losing sight of a band that it has
    /// turned back from would otherwise turn it round again, and so on until it starved.
    fn reconsider(&mut self, game: &Game, before: &Outlook) {
        let Purpose::Exploring(bands) = &mut self.purpose else { return };
        let noticed = bands.len();
        bands.extend(game.senses().sightings().into_keys());
        if self.route.is_empty() || bands.len() > noticed || game.chart().mapped != before.mapped {
            self.route = game.way_to_explore().unwrap_or_default().into();
        }
    }
}

impl Screen for Walk {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Walk
    }

    fn input(&mut self, _: &mut Session, _: Input) -> Response {
        Ok(Flow::Home)
    }

    fn pace(&self, _: &Session) -> Pace {
        Pace::Stepping(TICKS_PER_STEP)
    }

    /// It stops as soon as a step does not end where it should, or brings anything to attend to.
    fn advance(&mut self, session: &mut Session) -> Response {
        if !session.game.is_roaming() {
            return Ok(Flow::Home);
        }
        let Some(way) = self.route.pop_front() else {
            if let Err(refusal) = self.arrive(&mut session.game) {
                session.tell(Mood::Bad, &refusal.to_string());
            }
            return Ok(Flow::Home);
        };
        session.log.age();
        session.game.face(way)?;
        let before = Outlook::of(&session.game);
        session.game.step()?;
        if let Some(reason) = before.alarm(&session.game) {
            session.tell(Mood::Bad, &reason.to_string());
            return Ok(Flow::Home);
        }
        self.announce_finds(session, &before);
        let is_detained = before.is_untrodden && self.attend_to_heap(&mut session.game);
        if let Some(square) = before.new_threat(&session.game) {
            point_out(session, square);
            return Ok(Flow::Home);
        }
        if is_detained || before.is_upset(&session.game) {
            return Ok(Flow::Home);
        }
        self.reconsider(&session.game, &before);
        let is_over = self.route.is_empty() && !matches!(self.purpose, Purpose::Crossing(_));
        Ok(if is_over { Flow::Home } else { Flow::Stay })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        canvas.click_only(Input::Key(Key::Esc));
        canvas.prompt("Walking...");
        canvas.only_hints(&[("Any key", "stop")]);
    }
}

/// Names the band on a square, unless the party has been brought face to face with something.
fn point_out(session: &mut Session, square: Square) {
    if session.game.is_roaming() {
        let way = session.game.state().place.at.bearing(square).spelling();
        let sighting = session.game.senses().sightings().get(&square).copied();
        let band =
            sighting.and_then(|how| band_name(&session.game, square, how)).unwrap_or_default();
        session.tell(Mood::Bad, &format!("To the {way}: {band}."));
    }
}

/// Where the bands are that might attack, and are in plain sight or sensed to be near and awake.
fn threats(game: &Game) -> Vec<Square> {
    let is_threat = |(square, how): &(Square, Sighting)| {
        let band = &game.chart().bands[square];
        let is_closing =
            band.temper == Temper::Awake && square.steps_to(game.state().place.at) <= NEAR_STEPS;
        (*how == Sighting::Seen || is_closing) && !band.is_settled(game.rules())
    };
    game.senses().sightings().into_iter().filter(is_threat).map(|(square, _)| square).collect()
}
