//! The screens: each turns input into commands, and the game's state and events into pages and
//! sound cues. They form a stack, at the bottom of which is the screen for the game's phase.

mod aim;
mod automap;
mod battle;
mod battlefield;
mod bestiary;
mod boon;
mod camp;
mod canvas;
mod encounter;
mod explore;
mod front;
mod ground;
mod hints;
mod icons;
mod improve;
mod input;
mod items;
mod journal;
mod lock;
mod log;
mod manual;
mod moment;
mod options;
mod outfit;
mod pets;
mod pick_item;
mod pickup;
mod portal;
mod screen;
mod session;
mod sheet;
mod shortcuts;
mod slots;
mod spells;
mod story;
mod town;
mod traits;
mod travel;
mod views;
mod walk;
mod widgets;
mod writing;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use automap::draw_whole_map;
pub(crate) use canvas::{Canvas, TILE};
pub(crate) use input::Input;
pub(crate) use moment::Moment;
use screen::{Flow, Response, Screen};
pub(crate) use screen::{Pace, ScreenName};
pub(crate) use session::{Picking, Session, TICKS_PER_SECOND};
pub(crate) use widgets::{Likeness, draw_company};

use self::views::Stride;
use crate::content::Palette;
use crate::game::{Event, Mood, NewGame, Noise, Phase, Place, World};
use crate::hardware::keyboard::Key;
use crate::save::{Monitor, Occasion, SavedGame};
use crate::sound::Cue;
use crate::text::Parsed;

const FADE_TICKS: u8 = 20;
const NOTICE_TICKS: u64 = 8 * TICKS_PER_SECOND;

pub(crate) struct Screens {
    pub session: Session,
    base: Box<dyn Screen>,
    above: Vec<Box<dyn Screen>>,
    music: Option<Cue>,
    /// Ticks left of the fade from black.
    fade: u8,
    /// Ticks since the last input, for which pictures have been moving.
    idle: u32,
    /// The window is not in front, so nothing need move.
    pub is_unwatched: bool,
    /// A line that takes no key, and the tick at which it goes.
    notice: Option<(String, u64)>,
    has_quit: bool,
}

impl Screens {
    pub fn new(session: Session) -> Self {
        let mut screens = Self {
            session,
            base: Box::new(front::Title),
            above: Vec::new(),
            music: None,
            fade: 0,
            idle: 0,
            is_unwatched: false,
            notice: None,
            has_quit: false,
        };
        screens.follow(Ok(Flow::Stay));
        screens
    }

    /// Skips the menus and the opening, with the quick-start party.
    pub fn quick_start(&mut self, world: Arc<World>) {
        let party = world.campaign.quick_start.clone();
        self.session.begin(world, party, NewGame::seeded(self.session.seed));
        self.follow(Ok(Flow::Stay));
    }

    pub fn load(&mut self, saved: SavedGame) -> Parsed<()> {
        self.session.load(saved)?;
        self.follow(Ok(Flow::Stay));
        Ok(())
    }

    /// It does nothing if the player has left the main menu since asking.
    pub fn offer_guests(&mut self, files: &BTreeMap<String, Vec<u8>>) {
        if self.name() == ScreenName::MainMenu {
            let response = front::look_over_uploads(&mut self.session, files);
            self.follow(response);
        }
    }

    /// At least 1.
    pub fn depth(&self) -> usize {
        1 + self.above.len()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn name(&self) -> ScreenName {
        if self.session.log.has_more() { ScreenName::More } else { self.top().name(&self.session) }
    }

    pub fn pace(&self) -> Pace {
        if self.has_quit || self.session.log.has_more() {
            Pace::Idle
        } else {
            self.top().pace(&self.session)
        }
    }

    fn top(&self) -> &dyn Screen {
        self.above.last().unwrap_or(&self.base).as_ref()
    }

    fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Session) -> T) -> T {
        act(self.above.last_mut().unwrap_or(&mut self.base).as_mut(), &mut self.session)
    }

    pub fn input(&mut self, input: Input) {
        self.come_to_rest();
        if self.session.log.has_more() {
            return self.session.log.turn_page();
        }
        self.session.log.age();
        self.session.news.headline = None;
        self.take_checkpoint();
        let before = self.session.game.state().place;
        let shortcut = match input {
            Input::Key(key) if self.pace() == Pace::Idle => self.shortcut(key),
            _ => None,
        };
        let response = shortcut
            .unwrap_or_else(|| self.with_top(|screen, session| screen.input(session, input)));
        self.follow(response);
        self.begin_stride(before);
    }

    pub fn advance(&mut self) {
        self.take_checkpoint();
        let before = self.session.game.state().place;
        let response = self.with_top(|screen, session| screen.advance(session));
        self.follow(response);
        self.begin_stride(before);
    }

    fn begin_stride(&mut self, from: Place) {
        let is_wanted = self.session.options.animation && self.fade == 0;
        self.session.stride = Stride::since(from, &self.session.game).filter(|_| is_wanted);
    }

    /// Lets a tick pass, and tells whether that alone changes the picture.
    pub fn tick(&mut self) -> bool {
        self.session.ticks += 1;
        self.session.ticks_played += u64::from(self.session.playing);
        let (moment, was_moving) =
            (Moment::after(self.idle), self.fade > 0 || self.session.stride.is_some());
        self.idle =
            self.idle.saturating_add((self.session.options.animation && !self.is_unwatched).into());
        self.session.stride = self.session.stride.and_then(Stride::later);
        self.fade = self.fade.saturating_sub(1);
        self.notice.take_if(|(_, until)| self.session.ticks >= *until).is_some()
            || was_moving
            || moment != Moment::after(self.idle)
    }

    pub fn begin_fade(&mut self) {
        self.fade = FADE_TICKS;
    }

    /// Ends the fade and the stride, and starts whatever moves from its resting pose.
    pub fn come_to_rest(&mut self) {
        (self.fade, self.idle, self.session.stride) = (0, 0, None);
    }

    pub fn post_notice(&mut self, text: String) {
        self.notice = Some((text, self.session.ticks + NOTICE_TICKS));
    }

    fn take_checkpoint(&mut self) {
        if self.session.game.is_roaming() && self.session.checkpoint != *self.session.game.state() {
            self.session.checkpoint.clone_from(self.session.game.state());
        }
    }

    /// Acts on a screen's response, and brings everything up to date with the game.
    fn follow(&mut self, response: Response) {
        match response {
            Ok(Flow::Stay) => {}
            Ok(Flow::Open(screen)) => self.above.push(screen),
            Ok(Flow::Swap(screen)) => *self.above.last_mut().unwrap_or(&mut self.base) = screen,
            Ok(Flow::Close) => _ = self.above.pop(),
            Ok(Flow::Home) => self.above.clear(),
            Ok(Flow::Restart(screen)) => self.restart(screen),
            Ok(Flow::MainMenu) => {
                self.session.log.clear_window();
                let menu = front::MainMenu::new(&mut self.session);
                self.restart(Box::new(menu));
            }
            Ok(Flow::Quit) => {
                self.has_quit = true;
                self.session.autosave.release();
            }
            Err(refusal) => {
                self.session.sound(Noise::Refuse);
                self.session.tell(Mood::Bad, &refusal.to_string());
            }
        }
        if self.session.playing {
            self.show_phase();
            self.relay_events();
            self.autosave();
            self.offer_boon();
            self.go_on_freely();
        }
        self.with_top(|screen, session| screen.refresh(session));
        let music = self
            .above
            .iter()
            .rev()
            .chain([&self.base])
            .find_map(|screen| screen.music(&self.session));
        if music != self.music {
            self.session.cues.extend(music.clone());
            self.music = music;
        }
    }

    fn restart(&mut self, screen: Box<dyn Screen>) {
        self.base = screen;
        self.above.clear();
        self.begin_fade();
    }

    fn show_phase(&mut self) {
        let session = &mut self.session;
        let is_loaded = session.phase_shown.is_none();
        match session.phase_shown.replace(session.game.phase_count()) {
            Some(shown) if shown == session.game.phase_count() => return,
            Some(_) => session.log.clear_window(),
            None => self.fade = FADE_TICKS,
        }
        self.above.clear();
        self.base = match session.game.phase() {
            Phase::Roaming => Box::new(explore::Explore::new(session)),
            Phase::Pause => Box::new(story::Pause),
            Phase::Choice(choices) => Box::new(story::ChoiceScreen::new(choices)),
            Phase::Question => Box::new(story::Question::default()),
            Phase::Volunteer => Box::new(story::Volunteer),
            Phase::Lock(_) => Box::new(lock::Locked::new(session)),
            Phase::Brink => Box::new(lock::Brink::new()),
            Phase::Trap => Box::new(lock::Spotted::new(session)),
            Phase::Landing(range) => Box::new(automap::Landing::new(session, *range)),
            Phase::Encounter(_) => Box::new(encounter::EncounterScreen::new(session)),
            Phase::Battle(fight) if is_loaded => {
                Box::new(battle::BattleScreen::resumed(&session.game, &fight.battle))
            }
            Phase::Battle(fight) => {
                Box::new(battle::BattleScreen::new(session.rules(), &fight.battle))
            }
            Phase::Spoils(_) => Box::new(encounter::SpoilsScreen),
            Phase::Shop(..) => Box::new(town::Shopping::new(session)),
            Phase::Ended(ending) => Box::new(front::Slides::ending(session, *ending)),
        };
    }

    fn relay_events(&mut self) {
        for event in self.session.game.take_events() {
            match event {
                Event::Told(mood, text) => self.session.tell(mood, &text),
                Event::Heard(noise) => self.session.sound(noise),
                Event::Vision => self.above.push(Box::new(automap::Automap::vision(&self.session))),
                Event::Charted => self.above.push(Box::new(automap::Automap::new(&self.session))),
                Event::Recalling => self.above.push(Box::new(widgets::Confirm::reset_recall())),
                Event::Lodged => self.above.push(Box::new(camp::Camp::new())),
            }
        }
    }

    /// Magic that needs a choice comes before whatever else is open.
    fn offer_boon(&mut self) {
        let is_asking =
            self.above.first().is_some_and(|it| it.name(&self.session) == ScreenName::Boon);
        if let Some((who, boon)) = self.session.game.boon().filter(|_| !is_asking) {
            self.above = vec![Box::new(boon::BoonScreen::new(&self.session, who, boon))];
        }
    }

    /// What waits until the party is free and no other screen is open.
    fn go_on_freely(&mut self) {
        if self.session.game.is_roaming() && self.above.is_empty() {
            self.session.news.review(&self.session.game);
            if let Some(walk) = travel::resume(&mut self.session) {
                self.above.push(Box::new(walk));
            }
        }
    }

    fn autosave(&mut self) {
        let map = self.session.game.state().place.map;
        if self.session.game.is_roaming()
            && std::mem::replace(&mut self.session.autosaved_on, map) != map
        {
            self.fade = FADE_TICKS;
            self.session.save_count += 1;
            if let Err(error) = self.session.start_autosave(Occasion::Arrival) {
                self.session.tell(Mood::Bad, &format!("The autosave failed. {error}"));
            }
        }
        if self.session.is_over()
            && let Err(error) = self.session.autosave.finish(&mut self.session.store)
        {
            self.session.tell(Mood::Bad, &format!("The game's save could not be removed. {error}"));
        }
    }

    pub fn compose(&self) -> Canvas<'_> {
        self.draw_on(Canvas::new(&self.session.content.looks))
    }

    /// The same, with all that a screen reader should be told.
    pub fn compose_narrated(&self) -> Canvas<'_> {
        self.draw_on(Canvas { is_narrated: true, ..Canvas::new(&self.session.content.looks) })
    }

    fn draw_on<'a>(&'a self, mut canvas: Canvas<'a>) -> Canvas<'a> {
        (canvas.moment, canvas.may_flash) =
            (Moment::after(self.idle), self.session.options.flashes);
        let stack: Vec<_> = [&self.base].into_iter().chain(&self.above).collect();
        let backmost = stack.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        for screen in &stack[backmost..] {
            // What lies under an overlay is seen, but cannot be chosen.
            canvas.hotspots.clear();
            canvas.highlights.clear();
            screen.draw(&self.session, &mut canvas);
        }
        // A screen that has no message window borrows one until the next key.
        if self.session.log.is_fresh() && !canvas.has_messages {
            canvas.borrow_messages(&self.session.log);
        }
        if self.session.log.has_more() {
            canvas.click_only(Input::Key(Key::Enter));
            canvas.prompt("▼ More");
            canvas.only_hints(&[("Enter", "read on")]);
        }
        if let Some((text, _)) = &self.notice {
            canvas.notice(text);
        }
        canvas.palette =
            self.on_monitor(canvas.palette).faded(100 - self.fade * (100 / FADE_TICKS));
        canvas
    }

    fn on_monitor(&self, palette: Palette) -> Palette {
        let named = |name| self.session.content.looks.palette(Some(name));
        match self.session.options.monitor {
            Monitor::Colour => palette,
            Monitor::ColourBlind => palette.with_text_of(named("colour-blind")),
            Monitor::Monochrome => palette.in_shades_of(named("monochrome")),
        }
    }
}
