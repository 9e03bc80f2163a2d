//! The save that is made for the player, which is all that a game of permanent death has.

use super::folder::Backup;
use super::lock::Lock;
use super::provenance::Playthrough;
use super::{SavedGame, Series, Slot, Store, digest};
use crate::content::Content;
use crate::game::{Game, MINUTES_PER_DAY, State};
use crate::text::{FileError, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The party has come to another map. Such a save is the backup of those that follow it.
    Arrival,
    /// Some play has gone by, or the program is ending.
    ResumePoint,
}

/// One playthrough's autosave.
#[derive(Debug, Default)]
pub(crate) struct Autosave {
    playthrough: Playthrough,
    /// A new game has none until it is first written.
    seat: Option<Seat>,
    /// The game as it was loaded or last written.
    kept: Option<State>,
}

/// A slot that no other running copy will write.
#[derive(Debug)]
struct Seat {
    slot: Slot,
    /// What the next resume point does with the file that is there.
    backup: Backup,
    _lock: Lock,
}

impl Autosave {
    pub fn of_new_game(store: &mut Store, game: &Game) -> Self {
        // The serial parts two games that begin with one seed and one party.
        let numbers = [digest(game.state(), game.world()), store.next_serial()].map(u64::from);
        Self { playthrough: Playthrough::derived_from(&numbers), ..Self::default() }
    }

    /// Turns to a game that is being loaded, unless it has one life and another copy is living it.
    pub fn resume(&mut self, store: &mut Store, game: &SavedGame, content: &Content) -> Parsed<()> {
        store.finish_writing();
        self.release();
        let is_mortal = Series::of(&game.state) == Series::Life;
        let seat = match own_slot(store, game, content) {
            Some(slot) if is_mortal => {
                let cause = "this game of permanent death is open in another copy of Freedom";
                let seat = Seat::take(store, slot, game, content);
                Some(seat.ok_or_else(|| FileError::new(store.path_of(&slot.file_name()), cause))?)
            }
            slot => slot.and_then(|slot| Seat::take(store, slot, game, content)),
        };
        // A life from elsewhere needs a slot at once, for other copies to find it taken.
        let kept = (seat.is_some() || !is_mortal).then(|| game.state.clone());
        *self = Self { playthrough: playthrough_of(game, content), seat, kept };
        Ok(())
    }

    pub fn playthrough(&self) -> Playthrough {
        self.playthrough
    }

    pub fn slot(&self) -> Option<Slot> {
        self.seat.as_ref().map(|seat| seat.slot)
    }

    /// Whether there has been play that is not yet written.
    pub fn is_behind(&self, state: &State) -> bool {
        self.kept.as_ref() != Some(state)
    }

    /// Writes the game, or sets the store's thread to it.
    pub fn write(
        &mut self,
        store: &mut Store,
        game: SavedGame,
        occasion: Occasion,
        content: &Content,
    ) -> Parsed<()> {
        let seat = match &mut self.seat {
            Some(seat) => seat,
            None => self.seat.insert(Seat::find(store, &game, content)?),
        };
        // A life's backup is only against damage, so the fresher it is the better.
        let is_landmark = occasion == Occasion::Arrival || Series::of(&game.state) == Series::Life;
        let (state, backup) = (game.state.clone(), seat.backup);
        store.start_save(
            seat.slot,
            game,
            if is_landmark { Backup::Renew } else { backup },
            content,
        )?;
        seat.backup = if is_landmark { Backup::Renew } else { Backup::Keep };
        self.kept = Some(state);
        Ok(())
    }

    /// Reports a write that failed on the store's thread, which leaves the autosave behind.
    pub fn check(&mut self, store: &mut Store) -> Parsed<()> {
        let Some(failure) = store.take_failure() else { return Ok(()) };
        self.kept = None;
        Err(failure)
    }

    /// Lets other copies have the slot.
    pub fn release(&mut self) {
        self.seat = None;
    }

    /// For a game that is over. Where death is permanent, its save goes with it.
    pub fn finish(&mut self, store: &mut Store) -> Parsed<()> {
        match self.seat.take() {
            Some(seat) if seat.slot.is_life() => store.erase(seat.slot),
            _ => Ok(()),
        }
    }
}

impl Seat {
    fn take(store: &mut Store, slot: Slot, game: &SavedGame, content: &Content) -> Option<Self> {
        let lock = store.lock(slot)?;
        let holds_it = matches!(store.load(slot, content), Ok(Some(it)) if it.state == game.state);
        Some(Self {
            slot,
            backup: if holds_it { Backup::Keep } else { Backup::Renew },
            _lock: lock,
        })
    }

    /// The game's own slot, or else one that holds nothing, not even a damaged file.
    fn find(store: &mut Store, game: &SavedGame, content: &Content) -> Parsed<Self> {
        let (own, used) = (own_slot(store, game, content), store.slots());
        let vacant = Series::of(&game.state).slots().filter(|slot| !used.contains(slot));
        let seat =
            own.into_iter().chain(vacant).find_map(|it| Self::take(store, it, game, content));
        let cause = "every slot for an autosave is taken: erase some on the Load screen";
        seat.ok_or_else(|| FileError::new(store.path_of(""), cause))
    }
}

/// The slot that holds this game, or the nearest moment of the same playthrough.
fn own_slot(store: &mut Store, game: &SavedGame, content: &Content) -> Option<Slot> {
    let (series, playthrough) = (Series::of(&game.state), playthrough_of(game, content));
    let slots = store.slots().into_iter().filter(|slot| slot.series() == Some(series));
    let candidates = slots.filter_map(|slot| {
        let held = store.load(slot, content).ok().flatten();
        let held = held.or_else(|| store.load_backup(slot, content).ok()?)?;
        let gap = held.state.clock.latest.0.abs_diff(game.state.clock.latest.0);
        let is_own = playthrough_of(&held, content) == playthrough && gap <= reach(series);
        is_own.then(|| (held.state != game.state, gap, slot))
    });
    candidates.min().map(|(_, _, slot)| slot)
}

/// How far from its autosave, in the game's minutes, a loaded game may be and still replace it.
/// From further off it gets another, so that a look at an old save does not cost the campaign.
fn reach(series: Series) -> u32 {
    match series {
        Series::Auto => 7 * MINUTES_PER_DAY,
        Series::Deep => MINUTES_PER_DAY,
        Series::Life => u32::MAX,
    }
}

fn playthrough_of(game: &SavedGame, content: &Content) -> Playthrough {
    let implied = || {
        let world = content.world_of(game.state.ruleset).ok()?;
        Some(Playthrough::implied_by(&game.state, world))
    };
    game.provenance.playthrough.or_else(implied).unwrap_or_default()
}
