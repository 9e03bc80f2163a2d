//! Resting: the watch, the time, and the hours going by.

use super::draw_camp;
use crate::content::Colour;
use crate::game::{MINUTES_PER_DAY, Member, Mood, REST_LIMIT, Rest};
use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::{MINUTES_PER_HOUR, Skill, Status};
use crate::screens::widgets::{Confirm, LOWER_SIDE, PickMember};
use crate::screens::{Canvas, Flow, Input, Pace, Response, Screen, ScreenName, Session};

const NIGHTS_SLEEP: u32 = 8 * MINUTES_PER_HOUR;
const LEAST_MINUTES: u32 = 5;
/// The fields of a length of time, and the minutes that one step of each is.
const FIELDS: [(&str, u32); 3] =
    [("days", MINUTES_PER_DAY), ("hours", MINUTES_PER_HOUR), ("minutes", LEAST_MINUTES)];
const HOURS_FIELD: usize = 1;
const FIRST_FIELD: Point = Point::new(368, 232);
const FIELD_PITCH: i32 = 88;
const FIELD_COLUMNS: usize = 9;
/// The steps that PageUp and PageDown take.
const PAGE: u32 = 10;
const TICKS_PER_STEP: u32 = 3;
/// A rest longer than this goes by faster, so as not to outlast the player's patience.
const LONG_REST: u32 = 4 * MINUTES_PER_DAY;

/// Asks for a watch where one is needed, and then for the time.
pub(super) fn plan(session: &mut Session) -> Response {
    session.game.check_rest()?;
    session.game.facts().check_leisure()?;
    if session.game.state().march.lodged {
        return Ok(Flow::open(Timer::new(session, None)));
    }
    let pick = |session: &mut Session| {
        Ok(Flow::swap(PickMember::new(
            "Who will keep watch, and go without rest?",
            best_watch(session).unwrap_or(session.active),
            |session, who| {
                session.game.member(who).check_able()?;
                Ok(Flow::swap(Timer::new(session, Some(who))))
            },
        )))
    };
    Ok(Flow::open(Confirm::either("Set a watch?", pick, |session| {
        Ok(Flow::swap(Timer::new(session, None)))
    })))
}

/// Heals by spells, then rests for as long as anyone needs.
pub(super) fn recover(session: &mut Session) -> Response {
    session.game.check_rest()?;
    if Rest::needed(session.game.party(), session.game.rules(), None) == 0
        && !session.game.cast_cure()
    {
        session.game.facts().check_leisure()?;
        return Err("Rest can do no more for anyone.".into());
    }
    Ok(Flow::open(Resting { rest: None, until_well: true }))
}

/// Whoever needs rest least, and among those whoever sees best.
fn best_watch(session: &Session) -> Option<Member> {
    let fitness = |&who: &Member| {
        let member = session.game.member(who);
        (
            member.lore.study_left().is_none(),
            -member.health.missing() - member.magic.missing(),
            member.skill(session.rules(), Skill::SpotTrap),
        )
    };
    session.game.party().able().max_by_key(fitness)
}

fn draw_time(canvas: &mut Canvas, minutes: u32, highlighted: Option<usize>) {
    let values = [
        minutes / MINUTES_PER_DAY,
        minutes % MINUTES_PER_DAY / MINUTES_PER_HOUR,
        minutes % MINUTES_PER_HOUR,
    ];
    for (index, ((label, _), value)) in FIELDS.into_iter().zip(values).enumerate() {
        let area = FIRST_FIELD.moved(FIELD_PITCH * index as i32, 0).span(FIELD_COLUMNS);
        if highlighted == Some(index) {
            canvas.fill(area.inset(8, -2), Colour::Blue);
            for (dy, arrow, key) in [(-22, "▲", Key::Up), (40, "▼", Key::Down)] {
                let button = Rect { y: area.y + dy, ..area };
                canvas.centred(button, arrow, Colour::Yellow);
                canvas.hotspot(button, Input::Key(key));
            }
        }
        canvas.centred(area, value.to_string(), Colour::White);
        canvas.centred(Rect { y: area.y + 20, ..area }, label, Colour::Grey);
        canvas.hotspot(area, Input::Row(index));
    }
}

struct Timer {
    minutes: u32,
    field: usize,
    watch: Option<Member>,
}

impl Timer {
    fn new(session: &Session, watch: Option<Member>) -> Self {
        let needed = Rest::needed(session.game.party(), session.game.rules(), watch)
            .next_multiple_of(LEAST_MINUTES);
        Self {
            minutes: if needed == 0 { NIGHTS_SLEEP } else { needed.min(REST_LIMIT) },
            field: HOURS_FIELD,
            watch,
        }
    }
}

impl Screen for Timer {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::RestTime
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let step = FIELDS[self.field].1;
        match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            Input::Key(Key::Enter) => {
                return Ok(Flow::swap(Resting {
                    rest: Some(session.game.begin_rest(self.minutes, self.watch)?),
                    until_well: false,
                }));
            }
            Input::Key(Key::Left) => self.field = self.field.saturating_sub(1),
            Input::Key(Key::Right) => self.field = (self.field + 1).min(FIELDS.len() - 1),
            Input::Row(field) => self.field = field,
            Input::Key(Key::Up) => self.minutes += step,
            Input::Key(Key::Down) => self.minutes = self.minutes.saturating_sub(step),
            Input::Key(Key::PageUp) => self.minutes += PAGE * step,
            Input::Key(Key::PageDown) => self.minutes = self.minutes.saturating_sub(PAGE * step),
            Input::Key(Key::Home) => self.minutes = 0,
            Input::Key(Key::End) => self.minutes = REST_LIMIT,
            _ => {}
        }
        self.minutes = self.minutes.min(REST_LIMIT);
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_camp(session, canvas, self.watch);
        canvas.heading(LOWER_SIDE, "Rest for how long?");
        draw_time(canvas, self.minutes, Some(self.field));
        canvas.hints(&[
            ("←→", "unit"),
            ("↑↓", "more or less"),
            ("Enter", "rest"),
            ("Esc", "cancel"),
        ]);
    }
}

#[derive(Clone, Copy)]
struct Resting {
    rest: Option<Rest>,
    /// Goes on casting cures and resting until no one needs either.
    until_well: bool,
}

impl Resting {
    /// The next spell of rest towards being well. A new watch is set for each, so all get a turn.
    fn next_rest(session: &mut Session) -> Response<Option<Rest>> {
        let watch = best_watch(session).filter(|_| {
            !session.game.state().march.lodged && session.game.party().able().count() > 1
        });
        let minutes = Rest::needed(session.game.party(), session.game.rules(), watch);
        Ok((minutes > 0).then(|| session.game.begin_rest(minutes, watch)).transpose()?)
    }

    /// Rest hurts the poisoned, so resting unbidden stops short of that.
    fn step_towards_health(&mut self, session: &mut Session) -> Response {
        if session.game.cast_cure() {
            return Ok(Flow::Stay);
        }
        if let Some(who) =
            Member::all().find(|&who| session.game.member(who).status() == Status::Poisoned)
        {
            session.tell(
                Mood::Bad,
                &format!(
                    "{} is poisoned, and rest would make it worse. Use Rest to risk it.",
                    session.game.member(who).name
                ),
            );
            return Ok(Flow::Close);
        }
        if let Err(refusal) = session.game.facts().check_leisure() {
            session.tell(Mood::Bad, &refusal.to_string());
            return Ok(Flow::Close);
        }
        self.rest = Self::next_rest(session)?;
        if self.rest.is_none() {
            session.tell(Mood::Good, "The party is rested.");
            return Ok(Flow::Close);
        }
        Ok(Flow::Stay)
    }
}

impl Screen for Resting {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Rest
    }

    fn input(&mut self, _: &mut Session, _: Input) -> Response {
        let resting = *self;
        Ok(Flow::swap(Confirm::either(
            "Stop resting?",
            |_| Ok(Flow::Close),
            move |_| Ok(Flow::swap(resting)),
        )))
    }

    fn refresh(&mut self, session: &mut Session) {
        session.log.follow();
    }

    fn pace(&self, _: &Session) -> Pace {
        let is_long = self.rest.is_some_and(|rest| rest.minutes_left > LONG_REST);
        Pace::Stepping(if is_long { 0 } else { TICKS_PER_STEP })
    }

    fn advance(&mut self, session: &mut Session) -> Response {
        // A recall can take the party out from under its blankets.
        if session.game.check_rest().is_err() {
            return Ok(Flow::Home);
        }
        let response = match &mut self.rest {
            Some(rest) if rest.minutes_left > 0 => {
                session.game.rest_step(rest);
                Ok(Flow::Stay)
            }
            _ if self.until_well => self.step_towards_health(session),
            _ => {
                match session.game.facts().check_leisure() {
                    Ok(()) => session.tell(Mood::Plain, "The rest is over."),
                    Err(reason) => {
                        session.tell(Mood::Bad, &format!("The rest is cut short. {reason}"))
                    }
                }
                Ok(Flow::Close)
            }
        };
        session.log.follow();
        response
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_camp(session, canvas, self.rest.and_then(|rest| rest.watch));
        canvas.heading(LOWER_SIDE, "Resting");
        draw_time(canvas, self.rest.map_or(0, |rest| rest.minutes_left), None);
        canvas.click_anywhere(Input::Key(Key::Esc));
        canvas.only_hints(&[("Any key", "stop")]);
    }
}
