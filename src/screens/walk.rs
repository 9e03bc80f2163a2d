//! Walking by itself to a square that the player has picked.

use std::collections::VecDeque;

use super::views::draw_adventure;
use super::{Canvas, Desk, Flow, Input, Pace, Response, Screen, ScreenName};
use crate::hardware::keyboard::Key;
use crate::rules::{Direction, Square};

const TICKS_PER_STEP: u32 = 6;

pub(super) struct Walk {
    route: VecDeque<Direction>,
}

impl Walk {
    pub fn to(desk: &Desk, goal: Square) -> Response<Self> {
        let at = desk.game.state().place.at;
        let neighbour = (at.steps_to(goal) == 1).then(|| vec![at.bearing(goal)]);
        let route = desk.game.known_route(goal).or(neighbour).ok_or("You know no way there.")?;
        Ok(Self { route: route.into() })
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

    /// It stops as soon as a step does not end where it should.
    fn advance(&mut self, desk: &mut Desk) -> Response {
        let Some(way) = self.route.pop_front().filter(|_| desk.game.is_roaming()) else {
            return Ok(Flow::Home);
        };
        desk.log.age();
        desk.game.face(way)?;
        let before = desk.game.state().place;
        desk.game.step()?;
        let after = desk.game.state().place;
        let on_course = (after.map, after.at) == (before.map, before.ahead());
        Ok(if on_course && !self.route.is_empty() { Flow::Stay } else { Flow::Home })
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        draw_adventure(desk, canvas);
        canvas.hotspots.clear();
        canvas.click_anywhere(Input::Key(Key::Esc));
        canvas.prompt("Walking...");
        canvas.only_hints(&[("Any key", "stop")]);
    }
}
