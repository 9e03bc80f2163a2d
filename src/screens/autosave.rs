//! The saves that are made for the player, which are all that a game of permanent death has.

use super::{Response, Session};
use crate::game::{Death, Phase};
use crate::rules::combat::Verdict;
use crate::save::Slot;
use crate::text::Parsed;

impl Session {
    fn is_mortal(&self) -> bool {
        self.playing && self.game.state().delve.death == Death::Permanent
    }

    /// A fight that is lost counts before it has been read to its end.
    fn is_over(&self) -> bool {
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
    pub(super) fn check_forgiving(&self) -> Response<()> {
        if self.has_one_life() {
            return Err("Death is permanent in this game, so there is no going back. \
                It is saved for you on each new floor, and when you exit."
                .into());
        }
        Ok(())
    }

    /// Finds the slot of a game of permanent death that has just been loaded.
    pub(super) fn find_life(&mut self) {
        if self.is_mortal() {
            self.life = self.store.life_of(self.game.state(), &self.content);
        }
    }

    /// Writes the game to its own slot, unless it is over.
    pub fn autosave(&mut self) -> Parsed<()> {
        if !self.playing || self.is_over() {
            return Ok(());
        }
        if !self.is_mortal() {
            return self.save(Slot::autosave(self.game.state().ruleset));
        }
        let slot = self.life.map_or_else(|| self.store.vacant_life(), Ok)?;
        self.save(slot)?;
        self.life = Some(slot);
        Ok(())
    }

    /// Removes the save of a game of permanent death, once that is over.
    pub(super) fn forfeit_life(&mut self) -> Parsed<()> {
        let is_over = self.is_over();
        let Some(slot) = self.life.take_if(|_| is_over) else { return Ok(()) };
        self.save_count += 1;
        self.store.erase(slot)
    }
}
