//! Plays in a window: the clock, the speaker, the recording, and what happens on closing.

use std::error::Error;
use std::num::NonZeroU8;
use std::time::{Duration, Instant};

use super::resume_timer::{ResumeTimer, failure_notice};
use super::signals::Signals;
use super::window::{Look, NoWindow, Press, Shape, Window, WindowEvent};
use super::{Output, RecordingFile, Speaker, crash};
use crate::hardware::keyboard::Key;
use crate::machine::{Controls, Gesture, Machine, Setup};
use crate::screens::ScreenName;
use crate::script::{Narrator, Origin, Recorder};
use crate::text::terminal;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / Machine::TICK_RATE as u64);
/// After a longer stall than this, as when a laptop wakes, the lost ticks are not made up.
const CATCH_UP_LIMIT: Duration = Duration::from_millis(250);
const FULL_SCREEN_KEY: Key = Key::F(11);
const SCREENSHOT_KEY: Key = Key::F(12);

/// What the command line asks of a game in the window.
pub(crate) struct PlayOptions {
    pub setup: Setup,
    /// A line to show when the window opens.
    pub notice: Option<String>,
    pub load: Option<Origin>,
    pub scale: Option<NonZeroU8>,
    pub mute: bool,
    pub narrate: bool,
    pub record: Option<Output>,
}

struct EventLoop<'a> {
    machine: &'a mut Machine,
    recorder: &'a mut Recorder,
    signals: &'a mut Signals,
    recording: Option<RecordingFile>,
    speaker: Option<Speaker>,
    narrator: Option<Narrator>,
    controls: Controls,
}

pub(crate) fn play(options: PlayOptions) -> Result<(), Box<dyn Error>> {
    let mut signals = Signals::listen()?;
    play_until_ended(options, &mut signals)?;
    signals.obey();
    Ok(())
}

fn play_until_ended(options: PlayOptions, signals: &mut Signals) -> Result<(), Box<dyn Error>> {
    let mut machine = Machine::new(&options.setup)?;
    machine.write_in_background()?;
    // Always recorded, so that a crash can leave a way to repeat it.
    let mut recorder = Recorder::new(&machine, options.setup.seed);
    if let Some(origin) = &options.load {
        recorder.load(&mut machine, origin)?;
    }
    if let Some(notice) = options.notice {
        machine.post_notice(notice);
    }
    let asked = options.scale.map(|scale| Shape { scale: Some(scale), is_full_screen: false });
    let window = Window::open(asked.unwrap_or(preferred_shape(&machine)))?;
    let recording = options.record.map(RecordingFile::create).transpose()?;
    crash::guard(&mut machine, &mut recorder, |machine, recorder| {
        let (controls, narrator) =
            (Controls::new(machine), options.narrate.then(Narrator::default));
        EventLoop { machine, recorder, signals, recording, speaker: None, narrator, controls }
            .run(window, options.mute)
    })
}

fn preferred_shape(machine: &Machine) -> Shape {
    let options = &machine.session().options;
    Shape { scale: NonZeroU8::new(options.scale), is_full_screen: options.fill_screen }
}

impl EventLoop<'_> {
    /// A window that fails is treated as one that was closed, so that the game is not lost.
    fn run(mut self, mut window: Window, mute: bool) -> Result<(), Box<dyn Error>> {
        let played = self.play_in(&mut window, mute);
        // This comes before the window is dropped, which ends the program if X has gone.
        let is_unsaved = !self.machine.has_quit();
        let mut saved = if is_unsaved { self.machine.autosave() } else { Ok(()) };
        let recorded = match &mut self.recording {
            Some(recording) => recording.finish(self.recorder, self.machine),
            None => Ok(()),
        };
        if is_unsaved {
            // Ending a recording plays out whatever was being shown.
            saved = saved.and_then(|()| self.machine.finish_resume_point());
        }
        played?;
        Ok(saved.and(recorded)?)
    }

    fn play_in(&mut self, window: &mut Window, mute: bool) -> Result<(), Box<dyn Error>> {
        self.machine.fade_in();
        self.show(window)?;
        self.speaker = (!mute).then(|| Speaker::open(self.machine.bank()));
        let mut preferred = preferred_shape(self.machine);
        let mut due = Instant::now();
        let mut timer = ResumeTimer::starting(due);
        loop {
            for event in window.take_events() {
                self.handle(event, window)?;
            }
            if !window.is_open() || self.machine.has_quit() || self.signals.have_come() {
                return Ok(());
            }
            let now = Instant::now();
            due = if now > due + CATCH_UP_LIMIT { now } else { due };
            self.machine.set_watched(window.is_in_front());
            while due <= now {
                self.machine.tick();
                due += TICK;
            }
            // The options screen changes the window at once, but not while a value is being chosen.
            if self.machine.screen() != ScreenName::Options {
                let before = std::mem::replace(&mut preferred, preferred_shape(self.machine));
                window.reshape(window.shape().following(before, preferred))?;
            }
            self.send_cues();
            self.record();
            timer.tick(self.machine, now);
            self.show(window)?;
            window.wait_until(due);
        }
    }

    fn record(&mut self) {
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.keep_up(self.recorder, self.machine)
        {
            self.recording = None;
            self.machine.post_notice(format!("Recording stopped. {error}"));
        }
    }

    fn handle(&mut self, event: WindowEvent, window: &mut Window) -> Result<(), NoWindow> {
        let is_repeat = matches!(event, WindowEvent::Press(Press { is_repeat: true, .. }));
        let gesture = match event {
            WindowEvent::Wheel(_) if !Controls::admits_wheel(self.machine) => return Ok(()),
            WindowEvent::Press(Press { typed, command, .. }) => {
                Gesture::Key(Controls::meaning(self.machine, typed, command))
            }
            WindowEvent::Wheel(key) => Gesture::Key(key),
            WindowEvent::Click(at) => Gesture::Click(at),
            WindowEvent::ToggleFullScreen => Gesture::Key(FULL_SCREEN_KEY),
            WindowEvent::MayEnd => {
                if let Err(error) = self.machine.finish_resume_point() {
                    self.machine.post_notice(failure_notice(&error));
                }
                return Ok(());
            }
        };
        match gesture {
            _ if !self.controls.admits(self.machine, is_repeat) => {}
            Gesture::Key(FULL_SCREEN_KEY) => self.toggle_full_screen(window)?,
            Gesture::Key(SCREENSHOT_KEY) => {
                let notice = self.screenshot().map_or_else(
                    |error| error.to_string(),
                    |name| format!("Wrote {name}, in the folder that holds your saves."),
                );
                self.machine.post_notice(notice);
            }
            _ => self.recorder.deliver(self.machine, gesture),
        }
        Ok(())
    }

    fn toggle_full_screen(&mut self, window: &mut Window) -> Result<(), NoWindow> {
        let shape = Shape { is_full_screen: !window.shape().is_full_screen, ..window.shape() };
        window.reshape(shape)?;
        if let Err(error) = self.machine.remember_full_screen(shape.is_full_screen) {
            self.machine.post_notice(error.to_string());
        }
        Ok(())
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
        let Some(speaker) = &self.speaker else { return };
        cues.into_iter().for_each(|cue| speaker.send(cue));
        if let Some(news) = speaker.take_news() {
            self.machine.post_notice(news);
        }
    }

    fn show(&mut self, window: &mut Window) -> Result<(), Box<dyn Error>> {
        let look = if self.machine.session().options.crt { Look::Crt } else { Look::Sharp };
        let changed = self.machine.redraw();
        if let Some(narrator) = self.narrator.as_mut().filter(|_| changed) {
            let mut console = Output::console(self.recording.as_ref().map(RecordingFile::output));
            // A screen reader that has gone away is no reason to stop the game.
            let _ = terminal::print(&mut console, &narrator.changes(self.machine));
        }
        Ok(window.present(self.machine.frame(), changed, look)?)
    }
}
