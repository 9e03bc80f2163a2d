//! Traps in floors and locks: spotting, disarming and springing them.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::travel::SEARCH_BONUS;
use super::{Game, Member, Mood, Noise, Phase, Refusal, Reply, TrapState};
use crate::game::dungeon::Role;
use crate::rules::magic::{Area, Caster, Element, Power, resistance};
use crate::rules::{Attribute, Skill, Square};

/// For picking a lock or disarming a trap.
pub(super) const KNACK_EXPERIENCE: u32 = 5;
/// The percentage of failed attempts at disarming that set the trap off.
const FUMBLE_CHANCE: i32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum TrapPlace {
    Floor,
    Chest,
    Door,
}

#[derive(Clone, Debug)]
pub(crate) struct Trap {
    pub power: Arc<Power>,
    pub found: Vec<TrapPlace>,
    /// The lowest map level on which locks have it.
    pub level: u8,
}

impl Game {
    pub fn armed_trap(&self, square: Square) -> Option<&Arc<Power>> {
        let built = self
            .fixture(square)
            .filter(|it| it.role == Role::Trap)
            .and_then(|it| it.power.as_ref());
        built
            .or(self.map().cell(square)?.trap.as_ref())
            .filter(|_| self.chart().traps.get(&square) != Some(&TrapState::Gone))
    }

    pub(super) fn mark_trap(&mut self, square: Square) {
        self.chart_mut().traps.insert(square, TrapState::Spotted);
    }

    /// Removes the trap from a square, and gives it.
    pub(super) fn clear_trap(&mut self, square: Square) -> Option<Arc<Power>> {
        let trap = self.armed_trap(square)?.clone();
        self.chart_mut().traps.insert(square, TrapState::Gone);
        Some(trap)
    }

    /// Stops the party if it notices a trap on the square ahead.
    pub(super) fn spot_trap_ahead(&mut self) -> bool {
        let square = self.state.place.ahead();
        let Some(trap) = self.armed_trap(square).cloned() else { return false };
        let chance =
            self.best_skill(Skill::SpotTrap) + if self.state.searching { SEARCH_BONUS } else { 0 };
        let spotted = self.chart().traps.contains_key(&square) || self.state.rng.percent(chance);
        if spotted {
            self.mark_trap(square);
            self.tell(Mood::Bad, format!("You spot a trap ahead: {}!", trap.name));
            self.enter(Phase::Trap);
        }
        spotted
    }

    pub fn disarm(&mut self, who: Member) -> Reply {
        let Phase::Trap = self.phase else { return Err(Refusal::NotNow) };
        self.member(who).check_able()?;
        let (square, name) = (self.state.place.ahead(), self.member(who).name.clone());
        if self.state.rng.percent(self.member(who).skill(self.rules(), Skill::DisarmTrap)) {
            self.clear_trap(square);
            self.member_mut(who).earn(KNACK_EXPERIENCE);
            self.sound(Noise::Unlock);
            self.tell(Mood::Good, format!("{name} disarms it. +{KNACK_EXPERIENCE} XP."));
        } else if !self.state.rng.percent(FUMBLE_CHANCE) {
            self.tell(Mood::Plain, format!("{name} fails, but the trap holds still."));
            return Ok(());
        } else if let Some(trap) = self.clear_trap(square) {
            self.tell(Mood::Bad, format!("{name} fumbles!"));
            self.spring(&trap, who);
        }
        self.roam();
        Ok(())
    }

    /// Walks onto a spotted trap, or into a pool, regardless.
    pub fn press_on(&mut self) -> Reply {
        let (Phase::Trap | Phase::Brink) = self.phase else { return Err(Refusal::NotNow) };
        self.advance();
        Ok(())
    }

    pub(super) fn spring_trap_underfoot(&mut self) {
        if let Some(trap) = self.clear_trap(self.state.place.at) {
            self.spring(&trap, self.leader());
        }
    }

    /// Sets a trap off on `who`, or on everyone if it is that kind. The lucky may find it a dud.
    pub(super) fn spring(&mut self, trap: &Arc<Power>, who: Member) {
        if self
            .state
            .rng
            .percent(i32::from(self.member(who).attribute(self.rules(), Attribute::Luck)) / 2)
        {
            return self.tell(Mood::Good, "Click. The trap is a dud!");
        }
        self.sound(if trap.element == Element::Fire { Noise::Explosion } else { Noise::Trap });
        self.tell(Mood::Bad, format!("{}! {}", trap.name, trap.description));
        let caster = self.dungeon_caster();
        trap.unfold(&mut self.state.rng, caster).iter().for_each(|power| self.unleash(power, who));
    }

    /// What stands for the caster of this map's traps, pools and fountains.
    pub(super) fn dungeon_caster(&self) -> Caster {
        Caster::dungeon(self.depth_below_ground())
    }

    /// Works a power that no one casts.
    pub(super) fn unleash(&mut self, power: &Power, who: Member) {
        let caught = Member::all().filter(|&other| {
            if power.area == Area::Party { self.member(other).is_living() } else { other == who }
        });
        let (caught, caster) = (caught.collect::<Vec<_>>(), self.dungeon_caster());
        let is_felt =
            caught.iter().any(|&it| resistance::can_affect(power, self.rules(), self.member(it)));
        caught.into_iter().for_each(|victim| self.affect(power, caster, victim));
        if is_felt {
            self.work_on_world(power, caster, who);
        }
    }

    /// A trap such as a lock on this map might have.
    pub(super) fn random_trap(&mut self, hiding: TrapPlace) -> Option<Arc<Power>> {
        let level = self.map().level;
        let fitting: Vec<_> = self
            .world
            .traps
            .iter()
            .filter(|trap| trap.found.contains(&hiding) && trap.level <= level)
            .collect();
        self.state.rng.pick(&fitting).map(|trap| trap.power.clone())
    }
}
