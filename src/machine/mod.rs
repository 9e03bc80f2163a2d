//! The headless machine, which the window, scripts, tests and the bot all drive.

mod audio;
mod controls;
mod report;
mod snapshot;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use controls::Controls;
pub(crate) use snapshot::{write_film, write_rgb_png};

use crate::content::{Content, Files};
use crate::game::World;
use crate::gfx::{Display, Point};
use crate::hardware::keyboard::Key;
use crate::hardware::vga::Frame;
use crate::rules::Ruleset;
use crate::save::{self, Options, SlotName, Store};
use crate::screens::{Input, Pace, Picking, ScreenName, Screens, Session};
use crate::sound::{Bank, Synth};
use crate::text::{FileError, Parsed};

/// Bounds the work of one tick, when many things in a row take no time.
const ADVANCES_PER_TICK: usize = 24;

/// How to start a [`Machine`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The same seed and keys give the same game.
    pub seed: u64,
    /// Where saves, the roster and options are kept. With `None` they stay in memory.
    pub data_dir: Option<PathBuf>,
    /// A folder of content files to use in place of the built-in ones.
    pub roms: Option<PathBuf>,
}

/// Something that the player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Key(Key),
    Click(Point),
}

/// What a gesture will mean if it is made now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reception {
    Taken,
    /// It only skipped an animation, and so is no part of the game.
    Spent,
    /// It interrupts a rest, walk or quick fight after so many steps.
    Interrupts(u32),
}

/// The whole game with no window, speaker or clock: keys in; frames, text and samples out.
///
/// ```
/// use freedom::{Key, Machine, Setup};
///
/// let mut machine = Machine::new(&Setup::default())?;
/// machine.quick_start();
/// machine.press(Key::Char('e'));
/// assert!(machine.text().contains("Save Game"));
/// # Ok::<(), freedom::FileError>(())
/// ```
pub struct Machine {
    screens: Screens,
    display: Display,
    bank: Arc<Bank>,
    /// Made when samples are first asked for.
    synth: Option<Synth>,
    /// Whether the frame may be out of date.
    stale: bool,

    /// Ticks for which the present pace has run.
    waited: u32,
    /// Counted steps since the last input.
    steps: u32,
}

impl Machine {
    /// Ticks in a second.
    pub const TICK_RATE: u32 = crate::screens::TICKS_PER_SECOND as u32;

    /// Switches a machine on, at the title.
    ///
    /// # Errors
    /// If a content file has a mistake. One in the options costs only its line, with a notice.
    pub fn new(setup: &Setup) -> Result<Self, FileError> {
        Self::with_store(setup, setup.data_dir.clone().map_or_else(Store::memory, Store::disk))
    }

    pub(crate) fn with_store(setup: &Setup, mut store: Store) -> Result<Self, FileError> {
        let files = Files::open(setup.roms.as_deref())?;
        let content = Arc::new(Content::from_files(files.clone())?);
        let bank = Arc::new(Bank::load(&files)?);

        let (options, mistakes) = Options::load(&mut store);
        let mut screens = Screens::new(Session::new(content, store, options, setup.seed));
        if let Some(mistake) = mistakes.first() {
            screens.post_notice(mistake.brief());
        }
        let mut machine = Self {
            screens,
            display: Display::new(),
            bank,
            synth: None,
            stale: true,

            waited: 0,
            steps: 0,
        };
        machine.settle();
        Ok(machine)
    }

    /// Begins a game with the quick-start party, skipping the menus and the opening.
    pub fn quick_start(&mut self) {
        self.start_in(self.screens.session.content.world.clone());
    }

    /// As [`Machine::quick_start`], for either game.
    pub(crate) fn start(&mut self, ruleset: Ruleset) -> Result<(), FileError> {
        self.start_in(self.screens.session.content.world_of(ruleset)?.clone());
        Ok(())
    }

    fn start_in(&mut self, world: Arc<World>) {
        self.touch().quick_start(world);
        self.settle();
    }

    /// Presses a key, and runs until input is wanted again.
    pub fn press(&mut self, key: Key) {
        self.perform(Gesture::Key(key));
    }

    /// Presses a key as a player at the window would. Whatever it sets going, such as the
    /// monsters' turns, then plays out with [`Machine::tick`] or at once with [`Machine::settle`].
    pub fn tap(&mut self, key: Key) {
        self.gesture(Gesture::Key(key));
    }

    /// The same for any gesture. It is spent if it cuts an animation short.
    pub(crate) fn gesture(&mut self, gesture: Gesture) {
        if self.make_ready() != Reception::Spent {
            self.deliver(gesture);
        }
    }

    /// Clicks on a pixel of the frame, and runs until input is wanted again.
    pub fn click(&mut self, x: u16, y: u16) {
        self.perform(Gesture::Click(Point::new(x.into(), y.into())));
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        self.stale |= self.screens.tick();
        self.waited = self.waited.saturating_add(1);
        for _ in 0..ADVANCES_PER_TICK {
            match self.pace() {
                Pace::Showing(ticks) | Pace::Stepping(ticks) if self.waited >= ticks => {
                    self.advance()
                }
                _ => break,
            }
        }
    }

    /// The picture on the screen. It is drawn only when asked for, and only if it has changed.
    pub fn frame(&mut self) -> &Frame {
        self.redraw();
        self.display.frame()
    }

    /// The text on the screen, a line for each row that has any. It needs no drawing.
    pub fn text(&self) -> String {
        self.screens.compose().reading()
    }

    /// Whether the player has left the game. It takes no more input after that.
    pub fn has_quit(&self) -> bool {
        self.screens.has_quit()
    }

    /// Resumes the game in a save file.
    ///
    /// # Errors
    /// If the file cannot be read or is damaged, or is of a game of permanent death that is open
    /// in another machine with the same data folder. The game in progress is then untouched.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.load_bytes(path.as_ref(), &save::read_file(path.as_ref())?)
    }

    /// Writes the game to a file, at this very moment, even in a battle, shop or scene.
    ///
    /// # Errors
    /// If no game has begun, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let session = self.session();
        if !session.playing {
            return Err(FileError::new(path, "there is no game to save: none has begun"));
        }
        save::write_file(path.as_ref(), &save::encode(&session.snapshot(), session.game.world()))
    }

    pub(crate) fn session(&self) -> &Session {
        &self.screens.session
    }

    pub(crate) fn store(&mut self) -> &mut Store {
        &mut self.screens.session.store
    }

    pub(crate) fn screen(&self) -> ScreenName {
        self.screens.name()
    }

    pub(crate) fn pace(&self) -> Pace {
        self.screens.pace()
    }

    pub(crate) fn steps(&self) -> u32 {
        self.steps
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.touch().session.reseed(seed);
    }

    pub(crate) fn load_bytes(&mut self, name: &Path, bytes: &[u8]) -> Parsed<()> {
        let saved = save::decode(name, bytes, &self.session().content)?;
        self.touch().load(saved)?;
        self.settle();
        Ok(())
    }

    pub(crate) fn load_slot(&mut self, name: SlotName) -> Parsed<()> {
        let session = &mut self.screens.session;
        let slot = session.store.resolve(name);
        let saved = session.store.load(slot, &session.content)?;
        let saved = saved.ok_or_else(|| {
            FileError::new(session.store.path_of(""), format!("slot {name} holds no saved game"))
        })?;
        self.touch().load(saved)?;
        self.settle();
        Ok(())
    }

    /// Lays a file that a recording carries over the data folder, in memory.
    pub(crate) fn plant(&mut self, name: &str, bytes: Vec<u8>) {
        let session = &mut self.touch().session;
        session.store.plant(name, bytes);
        if name == Options::FILE_NAME {
            session.options = Options::load(&mut session.store).0;
        }
    }

    /// Writes the autosave, as when the window is closed on a game that is not over.
    pub(crate) fn autosave(&mut self) -> Parsed<()> {
        self.screens.session.autosave()
    }

    /// Leaves the writing of saves to a thread, so that an autosave holds up no frame.
    pub(crate) fn write_in_background(&mut self) -> std::io::Result<()> {
        let session = &mut self.screens.session;
        session.store.write_in_background(session.content.clone())
    }

    /// Starts to write whatever play the autosave lacks.
    pub(crate) fn keep_resume_point(&mut self) -> Parsed<()> {
        self.screens.session.keep_resume_point()
    }

    /// Writes whatever play the autosave lacks, and waits for it.
    pub(crate) fn finish_resume_point(&mut self) -> Parsed<()> {
        self.store().finish_writing();
        self.keep_resume_point()?;
        self.store().finish_writing();
        self.keep_resume_point()
    }

    /// Changes the option, as its screen would.
    pub(crate) fn remember_full_screen(&mut self, is_on: bool) -> Parsed<()> {
        let session = &mut self.touch().session;
        session.options.fill_screen = is_on;
        session.options.save(&mut session.store)
    }

    /// Fades the picture in, as on being switched on.
    pub(crate) fn fade_in(&mut self) {
        self.touch().begin_fade();
    }

    /// Pictures hold still while no one is looking.
    pub(crate) fn set_watched(&mut self, is_watched: bool) {
        self.screens.is_unwatched = !is_watched;
    }

    /// Shows a line for a few seconds, without taking a key.
    pub(crate) fn post_notice(&mut self, text: String) {
        self.touch().post_notice(text);
    }

    /// Brings the frame up to date, and tells whether it changed.
    pub(crate) fn redraw(&mut self) -> bool {
        if !std::mem::take(&mut self.stale) {
            return false;
        }
        let canvas = self.screens.compose();

        self.display.show(&self.screens.session.content.looks, canvas.page)
    }

    /// Skips whatever is only being shown, and says what a gesture would then mean.
    pub(crate) fn make_ready(&mut self) -> Reception {
        let was_idle = self.pace() == Pace::Idle;
        while matches!(self.pace(), Pace::Showing(_)) {
            self.advance();
        }
        match self.pace() {
            Pace::Stepping(_) => Reception::Interrupts(self.steps),
            _ if was_idle => Reception::Taken,
            _ => Reception::Spent,
        }
    }

    /// Where a test should click for an input.
    #[cfg(test)]
    pub(crate) fn hotspot_of(&self, wanted: Input) -> Option<crate::gfx::Rect> {
        let mut hotspots = self.screens.compose().hotspots.into_iter();
        hotspots.find(|&(_, input)| input == wanted).map(|(area, _)| area)
    }

    /// Hands over a gesture, and returns without waiting for what it sets going.
    pub(crate) fn deliver(&mut self, gesture: Gesture) {
        let input = match gesture {
            _ if self.has_quit() => None,
            Gesture::Key(key) => Some(Input::Key(key)),
            Gesture::Click(at) => self
                .screens
                .compose()
                .hotspots
                .into_iter()
                .rev()
                .find(|(area, _)| area.contains(at))
                .map(|(_, input)| input),
        };
        if let Some(input) = input {
            self.steps = 0;
            self.forget_old_cues();
            self.touch().input(input);
        }
    }

    /// Does the next thing that the screen would do by itself, without waiting.
    pub(crate) fn advance(&mut self) {
        self.steps += u32::from(matches!(self.pace(), Pace::Stepping(_)));
        self.forget_old_cues();
        self.touch().advance();
    }

    /// Runs until input is wanted again.
    pub fn settle(&mut self) {
        while self.pace() != Pace::Idle {
            self.advance();
        }
        self.touch().come_to_rest();
    }

    fn perform(&mut self, gesture: Gesture) {
        self.settle();
        self.deliver(gesture);
        self.settle();
    }

    /// The screens, to be changed.
    fn touch(&mut self) -> &mut Screens {
        (self.stale, self.waited) = (true, 0);
        &mut self.screens
    }
}

/// For a host that has no folders to browse, and lets the player pick files in its own way.
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
impl Machine {
    /// From now on, the main menu asks the host for the files to import.
    pub(crate) fn leave_picking_to_host(&mut self) {
        self.screens.session.picking = Picking::ByHost { is_wanted: false };
    }

    pub(crate) fn take_request_for_files(&mut self) -> bool {
        match &mut self.screens.session.picking {
            Picking::ByHost { is_wanted } => std::mem::take(is_wanted),
            Picking::InGame => false,
        }
    }

    /// Shows the characters in those files.
    pub(crate) fn import(&mut self, files: &BTreeMap<String, Vec<u8>>) {
        self.touch().offer_guests(files);
    }

    /// The data folder's files, by name.
    pub(crate) fn stored_files(&mut self) -> Parsed<BTreeMap<String, Vec<u8>>> {
        self.store().read_all()
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("screen", &self.screen()).finish_non_exhaustive()
    }
}
