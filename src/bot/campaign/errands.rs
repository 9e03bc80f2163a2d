//! Walks an errand leg by leg, and halts to tend the party when it needs it.

use super::graph::{Act, Leg};
use super::planner::Errand;
use crate::bot::health::{self, Fitness};
use crate::bot::{Bot, Setback, gear};
use crate::game::Spot;
use crate::rules::magic::PartyEffect;

/// Cures, rests and changes of gear at one halt. Monsters may keep breaking in on them.
const CHORE_LIMIT: u32 = 12;

impl Bot<'_> {
    /// Follows an errand until it is done, or something calls for a new plan.
    pub(super) fn run(&mut self, errand: &Errand) -> Result<(), Setback> {
        let world = self.controls.game().world();
        let lair = errand.legs.last().filter(|it| it.meets_master(world)).map(|it| it.from.map);
        for (index, leg) in errand.legs.iter().enumerate() {
            let is_last = index + 1 == errand.legs.len();
            if !leg.course.foes.is_empty() {
                self.prepare_for(leg)?;
            }
            if !self.is_at(leg.from) {
                break;
            }
            self.act(leg);
            let seen = self.answer_prompts(&leg.course.answers, errand.deal.filter(|_| is_last));
            if let Some(event) = leg.event {
                *self.planner.defeats.entry(event).or_default() += u32::from(seen.is_err());
                *self.planner.tries.entry(event).or_default() +=
                    u32::from(is_last && errand.deal.is_none());
            }
            seen?;
            self.report.here(self.controls.game());
            if is_last || self.controls.game().phase_count() != self.tended_in {
                self.tend(health::FIT)?;
                if !health::is_sound(self.controls.game()) {
                    break;
                }
            }
            health::make_light(&mut self.controls);
            // There may be other things to do on a master's level before facing it.
            if leg.course.end.map != leg.from.map && Some(leg.course.end.map) == lair {
                break;
            }
        }
        Ok(())
    }

    fn is_at(&self, spot: Spot) -> bool {
        let game = self.controls.game();
        game.is_roaming() && spot == game.state().place.into()
    }

    fn act(&mut self, leg: &Leg) {
        let controls = &mut self.controls;
        leg.facing.into_iter().for_each(|way| controls.face(way));
        match leg.act {
            Act::Walk(way) => controls.walk(way),
            Act::Search => controls.search(),
            Act::Utter(ref words) => {
                controls.activate(controls.game().party().leader());
                controls.choose("Utter");
                controls.type_line(words);
            }
            Act::Use(kind) => {
                let held = gear::holdings(controls.game()).find(|held| held.item.kind == kind);
                let (who, slot) = held.map(|held| (held.who, held.slot)).unwrap_or_default();
                controls.open_pack(who, slot);
                controls.choose("Use");
                controls.back_out();
            }
        }
    }

    fn prepare_for(&mut self, fight: &Leg) -> Result<(), Setback> {
        let is_master = fight.meets_master(self.controls.game().world());
        self.tend(if is_master { health::FRESH } else { health::READY })?;
        if is_master {
            health::start_party_effect(&mut self.controls, PartyEffect::Sanctuary);
        }
        Ok(())
    }

    /// Cures, rests and rearms the party, and saves if it is then sound.
    pub(super) fn tend(&mut self, fitness: Fitness) -> Result<(), Setback> {
        self.repeat_chore(CHORE_LIMIT, |controls| {
            controls.game().is_roaming()
                && (health::treat(controls)
                    || gear::tidy(controls)
                    || health::rest(controls, fitness))
        })?;
        let game = self.controls.game();
        self.tended_in = game.phase_count();
        if game.is_roaming() && health::is_sound(game) {
            self.save();
        }
        Ok(())
    }
}
