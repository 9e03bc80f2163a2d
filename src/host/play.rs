//! Plays in a window: the clock, the speaker, the recording, and what happens on closing.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Speaker;
use super::crash;
use super::keys::Press;
use super::window::{Size, Window, WindowEvent};
use crate::hardware::keyboard::Key;
use crate::machine::{Gesture, Machine, Setup};
use crate::screens::{Pace, ScreenName};
use crate::script::{Narrator, Origin, Recorder};
use crate::text::{FileError, Parsed};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / Machine::TICK_RATE as u64);
/// After a longer stall than this, as when a laptop wakes, the lost ticks are not made up.
const CATCH_UP_LIMIT: Duration = Duration::from_millis(250);
const SCREENSHOT_KEY: Key = Key::F(12);

/// What the command line asks of a game in the window.
pub(crate) struct PlayOptions {
    pub setup: Setup,
    /// A line to show when the window opens.
    pub notice: Option<String>,
    pub load: Option<Origin>,
    pub scale: Option<u8>,
    pub mute: bool,
    pub narrate: bool,
    pub record: Option<PathBuf>,
}

/// The file that a recording grows in.
struct RecordingFile {
    path: PathBuf,
    file: File,
    written: usize,
}

impl RecordingFile {
    fn create(path: PathBuf) -> Parsed<Self> {
        Ok(Self {
            file: File::create(&path).map_err(|error| FileError::new(&path, error))?,
            path,
            written: 0,
        })
    }

    fn extend_to(&mut self, script: &str) -> Parsed<()> {
        let new = &script.as_bytes()[std::mem::replace(&mut self.written, script.len())..];
        self.file.write_all(new).map_err(|error| FileError::new(&self.path, error))
    }
}

struct EventLoop<'a> {
    machine: &'a mut Machine,
    recorder: &'a mut Recorder,
    recording: Option<RecordingFile>,
    speaker: Option<Speaker>,
    narrator: Option<Narrator>,
    /// The screen on which the key now held was first pressed.
    pressed_on: ScreenName,
}

pub(crate) fn play(options: PlayOptions) -> Result<(), Box<dyn Error>> {
    let mut machine = Machine::new(&options.setup)?;
    // Always recorded, so that a crash can leave a way to repeat it.
    let mut recorder = Recorder::new(&machine, options.setup.seed);
    if let Some(origin) = &options.load {
        recorder.load(&mut machine, origin)?;
    }
    if let Some(notice) = options.notice {
        machine.post_notice(notice);
    }
    let window = Window::open(
        options.scale.map_or(preferred_size(&machine), |scale| Size::Scale(scale.into())),
    )?;
    let recording = options.record.map(RecordingFile::create).transpose()?;
    crash::guard(&mut machine, &mut recorder, |machine, recorder| {
        let (pressed_on, narrator) = (machine.screen(), options.narrate.then(Narrator::default));
        EventLoop { machine, recorder, recording, speaker: None, narrator, pressed_on }
            .run(window, options.mute)
    })
}

fn preferred_size(machine: &Machine) -> Size {
    let options = &machine.session().options;
    match options.scale {
        _ if options.fill_screen => Size::WholeScreen,
        0 => Size::Fit,
        scale => Size::Scale(scale.into()),
    }
}

impl EventLoop<'_> {
    /// A window that fails is treated as one that was closed, so that the game is not lost.
    fn run(mut self, window: Window, mute: bool) -> Result<(), Box<dyn Error>> {
        let played = self.play_in(window, mute);
        let saved = if self.machine.has_quit() { Ok(()) } else { self.machine.autosave() };
        let recorded = match &mut self.recording {
            Some(recording) => recording.extend_to(self.recorder.finish(self.machine)),
            None => Ok(()),
        };
        played?;
        Ok(saved.and(recorded)?)
    }

    fn play_in(&mut self, mut window: Window, mute: bool) -> Result<(), Box<dyn Error>> {
        self.machine.fade_in();
        self.show(&mut window)?;
        if !mute {
            self.speaker = Speaker::open(self.machine.bank())
                .inspect_err(|error| {
                    self.machine.post_notice(format!("Playing without sound: {error}."))
                })
                .ok();
        }
        let mut preferred = preferred_size(self.machine);
        let mut due = Instant::now();
        while window.is_open() && !self.machine.has_quit() {
            window.take_events().into_iter().for_each(|event| self.handle(event));
            let now = Instant::now();
            due = if now > due + CATCH_UP_LIMIT { now } else { due };
            while due <= now {
                self.machine.tick();
                due += TICK;
            }
            // The options screen changes the window at once, but not while a value is being chosen.
            if self.machine.screen() != ScreenName::Options
                && std::mem::replace(&mut preferred, preferred_size(self.machine)) != preferred
                && window.size != preferred
            {
                window = Window::open(preferred)?;
            }
            self.send_cues();
            self.show(&mut window)?;
            self.record();
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn record(&mut self) {
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.extend_to(self.recorder.so_far())
        {
            self.recording = None;
            self.machine.post_notice(format!("Recording stopped. {error}"));
        }
    }

    fn handle(&mut self, event: WindowEvent) {
        let (screen, idle) = (self.machine.screen(), self.machine.pace() == Pace::Idle);
        let gesture = match event {
            // A key that is held must not run on into whatever it leads to.
            WindowEvent::Press(Press { is_repeat: true, .. })
                if !idle || screen != self.pressed_on =>
            {
                return;
            }
            WindowEvent::Wheel(_) if !idle || screen.steers() => return,
            WindowEvent::Press(Press { key, .. })
                if screen == ScreenName::Entry && key != SCREENSHOT_KEY =>
            {
                Gesture::Key(key)
            }
            WindowEvent::Press(Press { key, .. }) => {
                Gesture::Key(self.machine.session().options.rebound(key))
            }
            WindowEvent::Wheel(key) => Gesture::Key(key),
            WindowEvent::Click(at) => Gesture::Click(at),
        };
        self.pressed_on = screen;
        if gesture == Gesture::Key(SCREENSHOT_KEY) {
            let notice = self.screenshot().map_or_else(
                |error| error.to_string(),
                |name| format!("Wrote {name}, in the folder that holds your saves."),
            );
            self.machine.post_notice(notice);
        } else {
            self.recorder.deliver(self.machine, gesture);
        }
    }

    fn screenshot(&mut self) -> Result<String, Box<dyn Error>> {
        let mut png = Vec::new();
        self.machine.frame().write_png(&mut png)?;
        let store = self.machine.store();
        let name = (1..)
            .map(|number| format!("shot{number:04}.png"))
            .find(|name| !store.path_of(name).exists())
            .unwrap_or_default();
        store.write(&name, &png)?;
        Ok(name)
    }

    fn send_cues(&mut self) {
        let cues = self.machine.take_cues();
        if self.speaker.take_if(Speaker::has_failed).is_some() {
            self.machine.post_notice("The sound device has gone. Playing on without it.".into());
        }
        if let Some(speaker) = &self.speaker {
            cues.into_iter().for_each(|cue| speaker.send(cue));
        }
    }

    fn show(&mut self, window: &mut Window) -> Result<(), Box<dyn Error>> {
        let changed = self.machine.redraw();
        if let Some(narrator) = self.narrator.as_mut().filter(|_| changed) {
            // A screen reader that has gone away is no reason to stop the game.
            let _ = io::stdout().write_all(narrator.changes(self.machine).as_bytes());
        }
        Ok(window.present(self.machine.frame(), changed)?)
    }
}
