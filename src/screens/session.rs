//! What all the screens share.

use std::sync::Arc;

use super::battlefield::camera::Camera;
use super::journal::News;
use super::log::Messages;
use super::travel::Trip;
use super::views::Stride;
use crate::content::Content;
use crate::game::{
    Death, Game, Map, Member, Mood, NewGame, Noise, PARTY_SIZE, Phase, State, World,
};
use crate::rules::combat::{Aim, Verdict};
use crate::rules::{Creature, Id, Rng, Rules, Square};
use crate::save::{Autosave, Occasion, Options, Provenance, SavedGame, Slot, Store};
use crate::sound::Cue;
use crate::text::{Keyword, Parsed};

pub(crate) const TICKS_PER_SECOND: u64 = 60;

/// Where the player picks files to import.
pub(crate) enum Picking {
    InGame,
    ByHost { is_wanted: bool },
}

pub(crate) struct Session {
    pub content: Arc<Content>,
    pub store: Store,
    pub options: Options,
    /// Until `playing`, a fresh game that no screen shows.
    pub game: Game,
    pub playing: bool,
    /// The game is one battle, fought for its own sake, and is never saved.
    pub(super) is_trial: bool,
    pub picking: Picking,
    /// Sounds that the host has yet to take.
    pub cues: Vec<Cue>,
    /// Rolls new characters.
    pub(super) rng: Rng,
    /// For the next new game.
    pub(super) seed: u64,
    pub(super) log: Messages,
    /// Who acts on what is chosen from a menu.
    pub(super) active: Member,
    /// The arrow keys move the party, instead of working the menu.
    pub(super) walking: bool,
    pub(super) camera: Camera,
    pub(super) news: News,
    /// The last walk to a place by name.
    pub(super) trip: Option<Trip>,
    /// Each member's last spell or shot.
    pub(super) last_aims: [Option<Aim>; PARTY_SIZE],
    /// The step or turn that is being shown.
    pub(super) stride: Option<Stride>,
    /// Ticks since the machine started.
    pub(super) ticks: u64,
    pub(super) ticks_played: u64,
    /// Counts saves, so that a list of them can tell when it is out of date.
    pub(super) save_count: u64,
    /// The game as it last was with the party free, or else as it was loaded.
    pub(super) checkpoint: State,
    /// The map on which the game began, or was last autosaved.
    pub(super) autosaved_on: Id<Map>,
    pub(super) autosave: Autosave,
    /// The phase that the screens were set up for, or `None` for a game that has just begun.
    pub(super) phase_shown: Option<u64>,
}

impl Session {
    pub fn new(content: Arc<Content>, store: Store, options: Options, seed: u64) -> Self {
        let (world, rng) = (&content.world, Rng::new(seed));
        let game =
            Game::begin(world.clone(), world.campaign.quick_start.clone(), NewGame::seeded(seed));
        let mut session = Self {
            options,
            checkpoint: game.state().clone(),
            autosaved_on: game.state().place.map,
            content,
            store,
            game,
            playing: false,
            is_trial: false,
            picking: Picking::InGame,
            cues: Vec::new(),
            rng,
            seed,
            log: Messages::default(),
            active: Member::default(),
            walking: false,
            camera: Camera::default(),
            news: News::default(),
            trip: None,
            last_aims: Default::default(),
            stride: None,
            ticks: 0,
            ticks_played: 0,
            save_count: 0,
            autosave: Autosave::default(),
            phase_shown: None,
        };
        session.cue_volume();
        session
    }

    /// The game's, and between games The Search's, to which the roster belongs.
    pub fn rules(&self) -> &Rules {
        if self.playing { self.game.rules() } else { &self.content.world.rules }
    }

    pub fn active(&self) -> Member {
        self.active
    }

    /// Where the player is aiming.
    pub fn cursor(&self) -> Square {
        self.camera.cursor
    }

    /// The lines that have been told since `count` had been, which it brings up to date.
    pub fn messages_since(&self, count: &mut u64) -> Vec<String> {
        self.log.since(count)
    }

    pub fn reseed(&mut self, seed: u64) {
        (self.rng, self.seed) = (Rng::new(seed), seed);
    }

    pub(super) fn begin(
        &mut self,
        world: Arc<World>,
        party: [Creature; PARTY_SIZE],
        new_game: NewGame,
    ) {
        let game = Game::begin(world, party, new_game);
        // So that a second game in one sitting is not the first again.
        self.seed = new_game.seed.wrapping_add(1);
        self.autosave = Autosave::of_new_game(&mut self.store, &game);
        self.play(game, 0);
    }

    /// Each is fought with other dice.
    pub(super) fn begin_trial(&mut self, trial: impl FnOnce(u64) -> Game) {
        self.play(trial(self.seed), 0);
        (self.seed, self.is_trial) = (self.seed.wrapping_add(1), true);
    }

    /// Goes on from a saved game, unless another copy has it and death is permanent.
    pub(super) fn load(&mut self, saved: SavedGame) -> Parsed<()> {
        self.autosave.resume(&mut self.store, &saved, &self.content)?;
        self.restore(saved);
        Ok(())
    }

    fn restore(&mut self, saved: SavedGame) {
        self.play(self.content.resume(saved.state), saved.seconds_played);
        if let Some(before) = saved.before {
            self.checkpoint = before;
        }
        if self.game.is_roaming() {
            let now = self.game.state().clock.now;
            self.tell(Mood::Plain, &format!("Day {}, {now}. {}.", now.day(), self.game.map().name));
            if let Some(goal) = self.game.goal() {
                self.log.tell(Mood::Clue, &format!("Goal: {}", goal.text));
            }
        }
        if saved.lost_scene.is_some() {
            let news = "The game's content has changed since this was saved, so the scene that you \
                were in cannot go on. This is the moment before it.";
            self.tell(Mood::Bad, news);
        }
        saved.lines.iter().for_each(|(mood, words)| self.tell(*mood, words));
    }

    fn play(&mut self, game: Game, seconds_played: u32) {
        self.checkpoint = game.state().clone();
        self.autosaved_on = game.state().place.map;
        self.active = game.party().leader();
        (self.walking, self.news, self.trip) = (false, News::default(), None);
        self.last_aims = Default::default();
        (self.playing, self.is_trial) = (true, false);
        self.phase_shown = None;
        self.ticks_played = u64::from(seconds_played) * TICKS_PER_SECOND;
        self.game = game;
        self.log.forget();
    }

    /// The game at this very moment. One that is over is as it last was when the party was free.
    pub fn snapshot(&self) -> SavedGame {
        match self.game.phase() {
            Phase::Roaming => self.saved(self.game.state()),
            Phase::Ended(_) => self.last_checkpoint(),
            _ => SavedGame {
                before: Some(self.checkpoint.clone()).filter(|it| it.phase.is_roaming()),
                lines: self.log.news().cloned().collect(),
                ..self.saved(self.game.state())
            },
        }
    }

    /// The game as it last was with the party free, before the latest input.
    pub fn last_checkpoint(&self) -> SavedGame {
        self.saved(&self.checkpoint)
    }

    fn saved(&self, state: &State) -> SavedGame {
        let seconds_played =
            u32::try_from(self.ticks_played / TICKS_PER_SECOND).unwrap_or(u32::MAX);
        let provenance = Provenance {
            playthrough: Some(self.autosave.playthrough()),
            mod_name: self.content.files.mod_name().map(str::to_owned),
        };
        SavedGame { provenance, ..SavedGame::of(state.clone(), seconds_played) }
    }

    pub fn save(&mut self, slot: Slot) -> Parsed<()> {
        self.save_count += 1;
        self.store.save(slot, &self.snapshot(), &self.content)
    }

    /// Starts to write the autosave, unless the game is over.
    pub(super) fn start_autosave(&mut self, occasion: Occasion) -> Parsed<()> {
        if !self.playing || self.is_trial || self.is_over() {
            return Ok(());
        }
        let game = self.snapshot();
        self.autosave.write(&mut self.store, game, occasion, &self.content)
    }

    /// Starts to write whatever play the autosave lacks, and never waits. A failure is reported by
    /// a later call, and the one after that tries again.
    pub fn keep_resume_point(&mut self) -> Parsed<()> {
        if self.store.is_writing() {
            return Ok(());
        }
        self.autosave.check(&mut self.store)?;
        if self.autosave.is_behind(self.game.state()) {
            self.start_autosave(Occasion::ResumePoint)?;
        }
        Ok(())
    }

    /// Writes the autosave and waits for it, as when the program is about to end.
    pub fn autosave(&mut self) -> Parsed<()> {
        self.start_autosave(Occasion::ResumePoint)?;
        self.store.finish_writing();
        self.autosave.check(&mut self.store)
    }

    fn is_mortal(&self) -> bool {
        self.playing && self.game.state().delve.death == Death::Permanent
    }

    /// Where death is permanent, a fight that is lost counts before it has been read to its end.
    pub(super) fn is_over(&self) -> bool {
        match self.game.phase() {
            Phase::Battle(fight) => {
                self.is_mortal() && fight.battle.verdict() == Some(Verdict::Defeat)
            }
            phase => matches!(phase, Phase::Ended(_)),
        }
    }

    /// Whether a game of permanent death is under way.
    pub(super) fn has_one_life(&self) -> bool {
        self.is_mortal() && !self.is_over()
    }

    /// Refuses to save or load at the player's wish where death is permanent.
    pub(super) fn check_forgiving(&self) -> Result<(), &'static str> {
        if self.playing && self.is_trial {
            return Err(
                "This battle is only for practice, so it is neither saved nor loaded over.",
            );
        }
        if self.has_one_life() {
            return Err("Death is permanent in this game, so there is no going back. \
                It is saved for you as you play, and when you exit.");
        }
        Ok(())
    }

    /// The characters that a party can be formed from. At first they are the quick-start six.
    pub(super) fn roster(&mut self) -> Parsed<Vec<Creature>> {
        let world = &self.content.world;
        Ok(self.store.load_roster(world)?.unwrap_or_else(|| world.campaign.quick_start.to_vec()))
    }

    pub(super) fn tell(&mut self, mood: Mood, text: &str) {
        self.log.tell(mood, text);
    }

    pub(super) fn sound(&mut self, noise: Noise) {
        self.cues.push(Cue::Effect(noise.spelling()));
    }

    pub(super) fn cue_volume(&mut self) {
        self.cues.push(Cue::Volume { music: self.options.music, effects: self.options.effects });
    }

    /// The music of the map that the party is on.
    pub(super) fn ambience(&self) -> Cue {
        Cue::Song(self.game.map().song.clone())
    }
}
