//! Choosing a character's icon, when it is made or later.

use std::cmp::Reverse;

use super::canvas::{SIDE, TILE, VIEW};
use super::widgets::draw_likeness;
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::Member;
use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::rules::{Class, Creature, Icon, Id, Kind, Race, Rules};
use crate::screens::Likeness;

const COLUMNS: usize = 5;
const PAGE: usize = 4 * COLUMNS;
const FIRST: Point = Point::new(24, 60);
/// From one icon to the next, across and down.
const PITCH: Point = Point::new(64, 68);

#[derive(Default)]
pub(super) struct IconPicker {
    /// A place in the list of icons.
    at: usize,
}

fn icon_of(character: &Creature) -> Option<Id<Icon>> {
    if let Kind::Adventurer { icon, .. } = character.kind { Some(icon) } else { None }
}

impl IconPicker {
    /// Starts on an icon of the class that none of the `others` has, and of the race if it can.
    pub fn suiting(rules: &Rules, race: Race, class: Class, others: &[Creature]) -> Self {
        let aptness = |&(at, (id, icon)): &(usize, (Id<Icon>, &Icon))| {
            let is_unused = others.iter().all(|other| icon_of(other) != Some(id));
            let suits_race = icon.races.contains(&race);
            (icon.classes.contains(&class), is_unused, suits_race, Reverse((icon.races.len(), at)))
        };
        Self { at: rules.icons.iter().enumerate().max_by_key(aptness).map_or(0, |(at, _)| at) }
    }

    /// Gives the icon that the input chooses, if it does.
    pub fn handle(&mut self, rules: &Rules, input: Input) -> Option<Id<Icon>> {
        let step = match input {
            Input::Row(row) if row != self.at => row as isize - self.at as isize,
            Input::Row(_) | Input::Key(Key::Enter) => {
                return Some(rules.icons.iter().nth(self.at)?.0);
            }
            Input::Key(Key::Right) => 1,
            Input::Key(Key::Left) => -1,
            Input::Key(Key::Down) => COLUMNS as isize,
            Input::Key(Key::Up) => -(COLUMNS as isize),
            _ => 0,
        };
        self.at = self.at.checked_add_signed(step).filter(|&at| at < rules.icons.iter().len())?;
        None
    }

    pub fn draw(&self, rules: &Rules, canvas: &mut Canvas, race: Race) {
        let first = self.at - self.at % PAGE;
        for (index, (id, icon)) in rules.icons.iter().enumerate().skip(first).take(PAGE) {
            let (column, row) = ((index % COLUMNS) as i32, ((index - first) / COLUMNS) as i32);
            let area = FIRST.moved(PITCH.x * column, PITCH.y * row).sized(TILE, TILE);
            canvas.fill(area.inset(-4, -4), Colour::Stone);
            let likeness = Likeness::of_race(icon.art, race);
            canvas.figure(likeness.figure(&canvas.looks.gallery, area));
            canvas.hotspot(area, Input::Row(index));
            if index == self.at {
                canvas.border(area.inset(-6, -6), 2, Colour::White);
                canvas.highlights.push(rules.icons.names.key(id).replace('-', " "));
                draw_likeness(canvas, likeness, SIDE.centre(208, 208));
            }
        }
    }
}

pub(super) struct ChangeIcon {
    who: Member,
    picker: IconPicker,
}

impl ChangeIcon {
    pub fn new(session: &Session, who: Member) -> Self {
        let own = icon_of(session.game.member(who));
        let at = session.rules().icons.iter().position(|(id, _)| Some(id) == own);
        Self { who, picker: IconPicker { at: at.unwrap_or(0) } }
    }
}

impl Screen for ChangeIcon {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Icon
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match self.picker.handle(session.rules(), input) {
            Some(icon) => Flow::close_after(session.game.change_icon(self.who, icon)),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.stage(session);
        canvas.heading(VIEW, &format!("An Icon for {}", session.game.member(self.who).name));
        let race = session.game.member(self.who).race().unwrap_or(Race::Human);
        self.picker.draw(session.rules(), canvas, race);
        canvas.hints(&[("↑↓←→", "icon"), ("Enter", "choose"), ("Esc", "back")]);
    }
}
