//! The adventuring menu, and Move.

use strum::Display;

use super::automap::Automap;
use super::camp::Camp;
use super::canvas::VIEW;
use super::ground::GroundScreen;
use super::hints::Hint;
use super::items::Items;
use super::journal::Journal;
use super::outfit::{self, Outfit};
use super::pets::PetsScreen;
use super::pickup::PickupScreen;
use super::sheet::Sheet;
use super::travel::Places;
use super::views::{bearings_page, draw_adventure, draw_headline};
use super::walk::Walk;
use super::widgets::{Confirm, Entry, Menu, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, portal, spells, writing};
use crate::game::{Halt, Role, Setting, Slope};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::settings::Dropped;
use crate::rules::{Direction, prayer};
use crate::sound::Cue;

pub(super) const SPEECH_LIMIT: usize = 40;

#[derive(Clone, Copy, PartialEq, Display)]
enum Action {
    Move,
    Cast,
    View,
    Encamp,
    #[strum(to_string = "Search")]
    ToggleSearch,
    Look,
    /// Look, as the wilderness menu calls it.
    Search,
    Utter,
    Items,
    Ground,
    Pray,
    Auto,
    #[strum(to_string = "? Map")]
    Map,
    Exit,
}

const TURNING_WIDTH: i32 = 80;
const ABOUT_TURN_HEIGHT: i32 = 48;
/// The parts of the view that walk when clicked. Each lies over those before it.
const STEERING: [(Rect, Key); 4] = [
    (VIEW, Key::Up),
    (Rect { y: VIEW.bottom() - ABOUT_TURN_HEIGHT, height: ABOUT_TURN_HEIGHT, ..VIEW }, Key::Down),
    (Rect { width: TURNING_WIDTH, ..VIEW }, Key::Left),
    (Rect { x: VIEW.right() - TURNING_WIDTH, width: TURNING_WIDTH, ..VIEW }, Key::Right),
];

pub(super) struct Explore {
    menu: Menu<Action>,
    outdoors: bool,
}

impl Explore {
    pub fn new(session: &Session) -> Self {
        use Action::{
            Auto, Cast, Encamp, Ground, Items, Look, Map, Move, Pray, Search, ToggleSearch, Utter,
            View,
        };
        let outdoors = session.game.map().setting == Setting::Outdoors;
        let actions: &[_] = if outdoors {
            &[Move, Encamp, Search, Map]
        } else if session.game.rules().settings.dropped == Dropped::OnGround {
            &[Move, Auto, Ground, Items, Cast, View, Encamp, ToggleSearch, Look, Pray, Map]
        } else {
            &[Move, Cast, View, Encamp, ToggleSearch, Look, Utter, Map]
        };
        Self { menu: Menu::bar(actions, Action::Exit), outdoors }
    }

    fn steer(&self, session: &mut Session, arrow: Direction) -> Response {
        if self.outdoors {
            session.game.face(arrow)?;
        } else if arrow != Direction::North {
            // In first person only the up arrow steps. The others turn by their angle to it.
            let facing = session.game.state().place.facing;
            session.game.face(facing.turned(arrow as usize))?;
            return Ok(Flow::Stay);
        }
        session.log.clear_window();
        session.game.step()?;
        Ok(Flow::Stay)
    }

    /// Takes the stairs or portal underfoot, or else walks to the nearest stairs that go this way.
    fn make_for(session: &mut Session, slope: Slope) -> Response {
        let role = session.game.site().role_underfoot();
        if ![Role::Stairs(slope), Role::Portal].contains(&role)
            && (role, slope) != (Role::Shaft, Slope::Down)
        {
            let route = session.game.routes().to_fixture(Role::Stairs(slope));
            return Ok(Flow::open(Walk::along(
                route.ok_or_else(|| format!("You know of no stairs {slope} from here."))?,
            )));
        }
        portal::go_through(session)
    }

    fn hints(&self, session: &Session) -> Vec<Hint> {
        let has_floors = session.game.world().has_floors();
        let first: &[Hint] = match (session.walking, self.outdoors) {
            (true, true) => &[("↑↓←→", "walk")],
            (true, false) => &[("↑", "step"), ("←→↓", "turn")],
            (false, _) => &[("↑↓", "member")],
        };
        let keys: &[Hint] = match (has_floors, session.walking) {
            (true, true) => &[("<>", "stairs"), ("J", "journal"), ("W", "walk to")],
            (true, false) => {
                &[("<>", "stairs"), ("J", "journal"), ("W", "walk to"), ("O", "outfit")]
            }
            (false, _) if session.game.senses().is_dark() => {
                &[("J", "journal"), ("W", "walk to"), ("T", "light")]
            }
            (false, _) => &[("J", "journal"), ("W", "walk to"), ("O", "outfit")],
        };
        let last: &[Hint] = match (session.walking, has_floors) {
            (true, _) => &[("Esc", "menu")],
            (false, true) => &[("Esc", "exit")],
            (false, false) => &[("F5", "save"), ("Esc", "exit")],
        };
        [first, keys, last].concat()
    }

    /// The keys that are not on the menu. Gives `None` for any other.
    fn shortcut(session: &mut Session, input: Input) -> Option<Response> {
        let Input::Key(key) = input else { return None };
        let has_floors = session.game.world().has_floors();
        Some(match key.shortcut()? {
            'b' => Ok(Flow::open(bearings_page(session))),
            'f' if has_floors => PetsScreen::new(session).map(Flow::open),
            'j' => Ok(Flow::open(Journal::default())),
            'k' if has_floors => Ok(Flow::open(PickupScreen::default())),
            'n' if has_floors => writing::engrave(session),
            'o' => Ok(Flow::open(Outfit::default())),
            't' => outfit::strike_light(session),
            'u' if has_floors => Self::act(session, Action::Utter),
            'w' => Places::new(session).map(Flow::open),
            // These need Shift on most layouts, so the same keys work without it.
            '<' | ',' if has_floors => Self::make_for(session, Slope::Up),
            '>' | '.' if has_floors => Self::make_for(session, Slope::Down),
            _ => return None,
        })
    }

    fn act(session: &mut Session, action: Action) -> Response {
        let who = session.active;
        match action {
            Action::Move => session.walking = true,
            Action::Cast => return spells::list(session, who, Halt::Standing).map(Flow::Open),
            Action::View => return Ok(Flow::open(Sheet::new(who, Halt::Standing))),
            Action::Encamp => return Ok(Flow::open(Camp::pitch(session))),
            Action::ToggleSearch => session.game.toggle_search()?,
            Action::Look | Action::Search => session.game.look()?,
            Action::Utter => {
                session.game.member(who).check_able()?;
                let prompt = format!("{} says:", session.game.member(who).name);
                return Ok(Flow::open(Entry::text(prompt, SPEECH_LIMIT, move |session, words| {
                    Flow::close_after(session.game.utter(who, &words))
                })));
            }
            Action::Items => return Ok(Flow::open(Items::new(session, who, Halt::Standing))),
            Action::Ground => return GroundScreen::new(session).map(Flow::open),
            Action::Auto => return Walk::exploring(session).map(Flow::open),
            Action::Pray => {
                prayer::check(session.game.member(who))?;
                let question = format!(
                    "The gods dislike being pestered. Will {} pray?",
                    session.game.member(who).name
                );
                let pray = move |session: &mut Session| Flow::close_after(session.game.pray(who));
                return Ok(Flow::open(Confirm::new(question, pray).warily()));
            }
            Action::Map => return Ok(Flow::open(Automap::new(session))),
            Action::Exit => return Ok(Flow::open(Confirm::exit_to_dos(session))),
        }
        Ok(Flow::Stay)
    }
}

impl Screen for Explore {
    fn name(&self, session: &Session) -> ScreenName {
        if session.walking { ScreenName::Move } else { ScreenName::Adventure }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match (input, input.arrow()) {
            (_, Some(arrow)) if session.walking => return self.steer(session, arrow),
            (Input::Key(Key::Esc), _) if session.walking => session.walking = false,
            (Input::Square(goal), _) => return Walk::to(session, goal).map(Flow::open),
            _ if let Some(response) = Self::shortcut(session, input) => return response,
            (Input::Key(Key::Tab | Key::Char('/')), _) => return Self::act(session, Action::Map),
            _ => {
                pick_member(&mut session.active, input);
                if let Some(action) = self.menu.handle(input) {
                    return Self::act(session, action);
                }
            }
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, session: &mut Session) {
        if self.outdoors != (session.game.map().setting == Setting::Outdoors) {
            *self = Self::new(session);
        }
        if session.walking {
            self.menu.point_at(Action::Move);
        }
        self.menu.relabel(Action::Move, if session.walking { "Moving" } else { "Move" });
        self.menu.relabel(
            Action::ToggleSearch,
            if session.game.state().march.searching { "Search On" } else { "Search Off" },
        );
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        self.menu.draw_bar(canvas);
        canvas.hints(&self.hints(session));
        if let Some(headline) = &session.news.headline {
            draw_headline(canvas, headline);
        }
        if let Some(goal) = session.game.goal().filter(|_| !session.walking) {
            canvas.advice(session, &format!("Goal: {}", goal.text));
        }
        if !self.outdoors {
            let steering = STEERING.map(|(area, key)| {
                (area, if session.walking { Input::Key(key) } else { Input::MenuOption(0) })
            });
            canvas.hotspots.extend(steering);
        }
    }

    fn music(&self, session: &Session) -> Option<Cue> {
        Some(session.ambience())
    }
}
