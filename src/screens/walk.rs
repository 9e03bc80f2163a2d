//! Walking by itself: to a square that the player has picked, or wherever there is more to see.

use std::collections::VecDeque;

use super::views::{band_name, draw_adventure};
use super::{Canvas, Desk, Flow, Input, Pace, Response, Screen, ScreenName};
use crate::game::dungeon::Sighting;
use crate::game::{Game, Mood};
use crate::hardware::keyboard::Key;
use crate::rules::{Direction, Square};
use crate::text::Keyword;

const TICKS_PER_STEP: u32 = 6;

pub(super) struct Walk {
    route: VecDeque<Direction>,
    /// At the end of the route, it finds another.
    explores: bool,
}

impl Walk {
    pub fn to(desk: &Desk, goal: Square) -> Response<Self> {
        let at = desk.game.state().place.at;
        let neighbour = (at.steps_to(goal) == 1).then(|| vec![at.bearing(goal)]);
        let route = desk.game.known_route(goal).or(neighbour).ok_or("You know no way there.")?;
        Ok(Self::along(route))
    }

    pub fn along(route: Vec<Direction>) -> Self {
        Self { route: route.into(), explores: false }
    }

    pub fn exploring(desk: &Desk) -> Response<Self> {
        let route = desk
            .game
            .route_to_unexplored()
            .ok_or("You have seen all that you can get to. There may be secret doors.")?;
        Ok(Self { explores: true, ..Self::along(route) })
    }
}

impl Screen for Walk {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Walk
    }

    fn input(&mut self, _: &mut Desk, _: Input) -> Response {
        Ok(Flow::Home)
    }

    fn pace(&self, _: &Desk) -> Pace {
        Pace::Stepping(TICKS_PER_STEP)
    }

    /// It stops as soon as a step does not end where it should, or brings anything to attend to.
    fn advance(&mut self, desk: &mut Desk) -> Response {
        let Some(way) = self.route.pop_front().filter(|_| desk.game.is_roaming()) else {
            return Ok(Flow::Home);
        };
        desk.log.age();
        desk.game.face(way)?;
        let before = desk.game.state().place;
        let (is_new, in_sight) =
            (!desk.game.chart().visited.contains(&before.ahead()), threats(&desk.game));
        let (were_failing, traps) =
            (desk.game.failing_members().count(), desk.game.chart().traps.clone());
        desk.game.step()?;
        let after = desk.game.state().place;
        let on_course = (after.map, after.at) == (before.map, before.ahead());
        let has_find = is_new && !desk.game.underfoot().is_empty();
        let threats = threats(&desk.game);
        let newcomer =
            threats.iter().find(|it| !in_sight.contains(it) && threats.len() > in_sight.len());
        if let Some(&square) = newcomer.filter(|_| desk.game.is_roaming()) {
            let band = band_name(&desk.game, square, Sighting::Seen).unwrap_or_default();
            desk.tell(
                Mood::Bad,
                &format!("To the {}: {band}.", after.at.bearing(square).spelling()),
            );
        }
        if !on_course
            || has_find
            || newcomer.is_some()
            || desk.game.chart().traps != traps
            || desk.game.failing_members().count() > were_failing
        {
            return Ok(Flow::Home);
        }
        if self.explores {
            self.route = desk.game.route_to_unexplored().unwrap_or_default().into();
        }
        Ok(if self.route.is_empty() { Flow::Home } else { Flow::Stay })
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        draw_adventure(desk, canvas);
        canvas.hotspots.clear();
        canvas.click_anywhere(Input::Key(Key::Esc));
        canvas.prompt("Walking...");
        canvas.only_hints(&[("Any key", "stop")]);
    }
}

/// Where the bands are that are in plain sight and might attack.
fn threats(game: &Game) -> Vec<Square> {
    let is_threat = |(square, how): &(Square, Sighting)| {
        *how == Sighting::Seen && !game.chart().lurkers[square].is_settled(game.rules())
    };
    game.sightings().into_iter().filter(is_threat).map(|(square, _)| square).collect()
}
