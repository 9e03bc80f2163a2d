//! Making a character: race, attributes, class, name and icon.

use strum::VariantArray;

use super::recruiting::{RollChoice, draw_attributes, fresh_name};
use crate::content::Colour;
use crate::game::Mood;
use crate::gfx::{Figure, Point};
use crate::hardware::keyboard::Key;
use crate::rules::{Class, Creature, NAME_LIMIT, Race, Recruit, Rules};
use crate::save::ROSTER_LIMIT;
use crate::screens::canvas::{SIDE, TILE, VIEW};
use crate::screens::widgets::{Menu, Typing, draw_likeness, draw_sheet};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};

const ICON_COLUMNS: usize = 5;
const ICONS_PER_PAGE: usize = 4 * ICON_COLUMNS;
const FIRST_ICON: Point = Point::new(24, 60);
/// From one icon to the next, across and down.
const ICON_PITCH: Point = Point::new(64, 68);
const FIRST_CLASS: Point = Point::new(368, 52);
const CLASS_PITCH: i32 = 68;
const BACK: Input = Input::Key(Key::Esc);

enum Stage {
    Race(Menu<Race>),
    Roll(Menu<RollChoice>),
    Class(Menu<Class>),
    Name,
    Icon,
    Summary(Box<Creature>),
}

pub(super) struct Creation {
    stage: Stage,
    recruit: Recruit,
    class: Class,
    name: Typing,
    /// A place in the list of icons.
    icon: usize,
}

impl Creation {
    pub fn new(session: &mut Session) -> Response<Self> {
        if session.roster()?.len() >= ROSTER_LIMIT {
            return Err(format!(
                "The roster holds {ROSTER_LIMIT} characters, and is full. Delete one first."
            )
            .into());
        }
        let recruit = Recruit { race: Race::Human, attributes: enum_map::EnumMap::default() };
        Ok(Self {
            stage: Self::races(),
            recruit,
            class: Class::Fighter,
            name: Typing::default(),
            icon: 0,
        })
    }

    fn races() -> Stage {
        Stage::Race(Menu::bar(Race::VARIANTS, Race::Human))
    }

    /// Starts on the first class that the recruit qualifies for.
    fn classes(&self, rules: &Rules) -> Stage {
        let mut menu = Menu::bar(Class::VARIANTS, Class::Fighter);
        let open =
            Class::VARIANTS.iter().find(|&&class| self.recruit.check_class(rules, class).is_ok());
        menu.point_at(open.copied().unwrap_or(Class::Fighter));
        Stage::Class(menu)
    }

    fn roll(&mut self, session: &mut Session, race: Race) {
        self.recruit = Recruit::roll(&session.content.world.rules, &mut session.rng, race);
    }

    fn go_back(&mut self, session: &Session) -> Flow {
        self.stage = match self.stage {
            Stage::Race(_) => return Flow::Close,
            Stage::Roll(_) => Self::races(),
            Stage::Class(_) => Stage::Roll(RollChoice::menu()),
            Stage::Name => self.classes(session.rules()),
            Stage::Icon => Stage::Name,
            Stage::Summary(_) => Stage::Icon,
        };
        Flow::Stay
    }

    fn pick_icon(&mut self, session: &Session, input: Input) {
        let icons: Vec<_> = session.rules().icons.iter().map(|(id, _)| id).collect();
        let step = match input {
            Input::Key(Key::Right) => 1,
            Input::Key(Key::Left) => -1,
            Input::Key(Key::Down) => ICON_COLUMNS as isize,
            Input::Key(Key::Up) => -(ICON_COLUMNS as isize),
            _ => 0,
        };
        match (input, icons.get(self.icon)) {
            (Input::Row(index), _) if index != self.icon => self.icon = index,
            (Input::Row(_) | Input::Key(Key::Enter), Some(&icon)) => {
                self.stage = Stage::Summary(Box::new(self.recruit.enlist(
                    session.rules(),
                    self.class,
                    self.name.text.trim().into(),
                    icon,
                )));
            }
            _ => {
                self.icon = self
                    .icon
                    .checked_add_signed(step)
                    .filter(|&index| index < icons.len())
                    .unwrap_or(self.icon)
            }
        }
    }

    fn draw_icons(&self, session: &Session, canvas: &mut Canvas) {
        let icons = session.rules().icons.iter().enumerate();
        let first = self.icon - self.icon % ICONS_PER_PAGE;
        for (index, (_, icon)) in icons.skip(first).take(ICONS_PER_PAGE) {
            let column = (index % ICON_COLUMNS) as i32;
            let row = ((index - first) / ICON_COLUMNS) as i32;
            let area =
                FIRST_ICON.moved(ICON_PITCH.x * column, ICON_PITCH.y * row).sized(TILE, TILE);
            canvas.fill(area.inset(-4, -4), Colour::Stone);
            canvas.figure(Figure::new(icon.0, area));
            canvas.hotspot(area, Input::Row(index));
            if index == self.icon {
                canvas.border(area.inset(-6, -6), 2, Colour::White);
                draw_likeness(canvas, icon.0, SIDE.centre(208, 208));
            }
        }
    }

    fn draw_classes(&self, session: &Session, canvas: &mut Canvas, race: Race, rolled: bool) {
        canvas.heading(SIDE, "Classes");
        for (row, &class) in Class::VARIANTS.iter().enumerate() {
            let at = FIRST_CLASS.moved(0, CLASS_PITCH * row as i32);
            let rules = &session.rules().tables.classes[class];
            let (verdict, colour) = match self.recruit.check_class(session.rules(), class) {
                _ if rules.barred.contains(&race) => {
                    (format!("Closed to every {race}"), Colour::Red)
                }
                Ok(()) if rolled => ("Qualifies".into(), Colour::Green),
                _ => (format!("Needs {} {}", rules.requisite.0, rules.requisite.1), Colour::Yellow),
            };
            let gift = match class {
                Class::Fighter => "Hits hardest, and lasts longest",
                Class::Thief => "Opens locks, and finds traps",
                Class::Cleric => "Heals, and turns the undead",
                Class::Mage => "Frail, but can fell an army",
            };
            canvas.text(at, class.to_string(), Colour::White);
            canvas.text(at.cell(0, 1), gift, Colour::Grey);
            canvas.text(at.cell(0, 2), verdict, colour);
        }
    }
}

fn enrol(session: &mut Session, character: &Creature) -> Response {
    let mut roster = session.roster()?;
    roster.push(character.clone());
    session.store.save_roster(&roster, &session.content.world)?;
    let news = format!("{} joins the roster, which now holds {}.", character.name, roster.len());
    session.tell(Mood::Good, &news);
    Ok(Flow::Close)
}

impl Screen for Creation {
    fn name(&self, _: &Session) -> ScreenName {
        if matches!(self.stage, Stage::Name) { ScreenName::Entry } else { ScreenName::Creation }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        match &mut self.stage {
            _ if input == BACK => return Ok(self.go_back(session)),
            Stage::Race(menu) => {
                if let Some(race) = menu.handle(input) {
                    self.roll(session, race);
                    self.stage = Stage::Roll(RollChoice::menu());
                }
            }
            Stage::Roll(menu) => match menu.handle(input) {
                Some(RollChoice::Keep) => self.stage = self.classes(session.rules()),
                Some(RollChoice::Reroll) => self.roll(session, self.recruit.race),
                Some(RollChoice::Back) => return Ok(self.go_back(session)),
                None => {}
            },
            Stage::Class(menu) => {
                if let Some(class) = menu.handle(input) {
                    self.recruit.check_class(session.rules(), class)?;
                    (self.class, self.stage) = (class, Stage::Name);
                }
            }
            Stage::Name if input == Input::Key(Key::Enter) => {
                fresh_name(&self.name, "roster", &session.roster()?)?;
                self.stage = Stage::Icon;
            }
            Stage::Name => self.name.handle(input, NAME_LIMIT)?,
            Stage::Icon => self.pick_icon(session, input),
            Stage::Summary(character) if input == Input::Key(Key::Enter) => {
                return enrol(session, character);
            }
            Stage::Summary(_) => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let race = if let Stage::Race(menu) = &self.stage {
            menu.highlighted()
        } else {
            self.recruit.race
        };
        let rolled = !matches!(self.stage, Stage::Race(_));
        let begin = |canvas: &mut Canvas, title| {
            canvas.stage(session);
            canvas.heading(VIEW, title);
            if !matches!(self.stage, Stage::Icon) {
                let scores = rolled.then_some(self.recruit.attributes);
                let modifiers = session.rules().tables.races[race];
                draw_attributes(canvas, &self.name, &race.to_string(), scores, modifiers);
                self.draw_classes(session, canvas, race, rolled);
            }
            canvas.hints(&hints::bar("back"));
        };
        match &self.stage {
            Stage::Race(menu) => {
                begin(canvas, "Choose a Race");
                menu.draw_bar(canvas);
            }
            Stage::Roll(menu) => {
                begin(canvas, "Roll Attributes");
                menu.draw_bar(canvas);
            }
            Stage::Class(menu) => {
                begin(canvas, "Choose a Class");
                menu.draw_bar(canvas);
            }
            Stage::Name => {
                begin(canvas, "Name Your Character");
                self.name.draw(canvas, "Name:");
            }
            Stage::Icon => {
                begin(canvas, "Select an Icon");
                self.draw_icons(session, canvas);
            }
            Stage::Summary(character) => {
                draw_sheet(session, canvas, character);
                canvas.prompt("Add this character to the roster?");
                canvas.hints(&hints::ADD_CHARACTER);
            }
        }
    }
}
