//! Making a character: race, attributes, class, name and icon.

use strum::VariantArray;

use super::recruiting::{RollChoice, draw_attributes, fresh_name};
use crate::content::Colour;
use crate::game::Mood;
use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::rules::{Class, Creature, NAME_LIMIT, Race, Recruit, Refusal, Rules};
use crate::save::ROSTER_LIMIT;
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::icons::IconPicker;
use crate::screens::widgets::{Menu, Typing, draw_sheet};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};
use crate::text::Keyword;

const FIRST_CLASS: Point = Point::new(368, 52);
const CLASS_PITCH: i32 = 68;
/// A mod may ask for a score that the dice never give.
const ROLL_LIMIT: u32 = 10_000;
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
    icons: IconPicker,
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
            icons: IconPicker::default(),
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

    /// Keeps the roll if it opens a class, and otherwise rolls until one does.
    fn roll_for(&mut self, session: &mut Session, class: Class) -> Response<()> {
        for _ in 0..ROLL_LIMIT {
            match self.recruit.check_class(session.rules(), class) {
                Err(Refusal::TooLow(..)) => self.roll(session, self.recruit.race),
                _ => break,
            }
        }
        self.recruit.check_class(session.rules(), class)?;
        (self.class, self.stage) = (class, Stage::Name);
        Ok(())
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

fn class_of_key(input: Input) -> Option<Class> {
    let is_meant = |class: &Class| class.spelling().starts_with(|initial| input.is_letter(initial));
    Class::VARIANTS.iter().copied().find(is_meant)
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
            Stage::Roll(_) if let Some(class) = class_of_key(input) => {
                self.roll_for(session, class)?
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
                let roster = session.roster()?;
                fresh_name(&self.name, "roster", &roster)?;
                self.icons =
                    IconPicker::suiting(session.rules(), self.recruit.race, self.class, &roster);
                self.stage = Stage::Icon;
            }
            Stage::Name => self.name.handle(input, NAME_LIMIT)?,
            Stage::Icon => {
                if let Some(icon) = self.icons.handle(session.rules(), input) {
                    let name = self.name.text.trim().into();
                    let character = self.recruit.enlist(session.rules(), self.class, name, icon);
                    self.stage = Stage::Summary(Box::new(character));
                }
            }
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
                canvas.advice(session, "A class's first letter rolls until that class is open.");
                canvas.hints(&[
                    ("F", "fighter"),
                    ("T", "thief"),
                    ("C", "cleric"),
                    ("M", "mage"),
                    ("Enter", "choose"),
                    ("Esc", "back"),
                ]);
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
                self.icons.draw(session.rules(), canvas, self.recruit.race);
            }
            Stage::Summary(character) => {
                draw_sheet(session, canvas, character);
                canvas.prompt("Add this character to the roster?");
                canvas.hints(&hints::ADD_CHARACTER);
            }
        }
    }
}
