//! Locked doors and chests.

use std::sync::Arc;

use super::traps::KNACK_EXPERIENCE;
use super::{Edge, Game, Member, Mood, Noise, Phase, Refusal, Reply, TrapPlace};
use crate::rules::magic::{Effect, Power, Source, Wonder, WorldEffect, casting};
use crate::rules::{self, Attribute, Dice, Intrinsics, Item, Skill, health};

const BRUISES: Dice = Dice::new(1, 4);
/// The percentage of smashed locks whose trap goes off.
const JOLT_CHANCE: i32 = 80;
/// The percentage chance, for each point of Luck, that a slipped pick spares a door's trap.
const LUCKY_SLIP_CHANCE: i32 = 3;

/// What a chest holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chest {
    pub gold: u32,
    pub items: Vec<Item>,
    pub trap: Option<Arc<Power>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Lock {
    /// The one ahead of the party.
    Door,
    Chest(Chest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Pick,
    /// Bashing a door, or smashing a chest's lock.
    Force,
    Spell,
}

impl Game {
    pub fn try_lock(&mut self, who: Member, attempt: Attempt) -> Reply {
        let Phase::Lock(lock) = self.phase.clone() else { return Err(Refusal::NotNow) };
        self.member(who).check_able()?;
        let name = self.member(who).name.clone();
        let neatly = match attempt {
            Attempt::Pick => self.pick(who),
            Attempt::Force => false,
            Attempt::Spell => {
                self.spend_open_spell(who)?;
                self.tell(Mood::Good, format!("{name} speaks a word, and the lock falls open."));
                true
            }
        };
        match lock {
            Lock::Door if neatly || (attempt == Attempt::Force && self.bash(who)) => {
                self.unlock_door();
                self.roam();
                self.approach();
            }
            Lock::Door => self.fail_at_door(who, attempt),
            Lock::Chest(hoard) => {
                let jolted =
                    !neatly && (attempt == Attempt::Pick || self.state.rng.percent(JOLT_CHANCE));
                self.open_chest(hoard, jolted.then_some(who));
            }
        }
        Ok(())
    }

    /// Turns away from a lock, a trap or a question.
    pub fn walk_away(&mut self) -> Reply {
        let (Phase::Lock(_) | Phase::Trap | Phase::Brink | Phase::Landing(_) | Phase::Volunteer) =
            self.phase
        else {
            return Err(Refusal::NotNow);
        };
        self.roam();
        Ok(())
    }

    pub(super) fn unlock_door(&mut self) {
        let border = self.state.place.border();
        self.chart_mut().edges.insert(border, Edge::Door);
    }

    fn spend_open_spell(&mut self, who: Member) -> Reply {
        let (caster, rules, rng) = self.subject(who);
        let open = casting::spells(caster, rules).find(|(_, spell)| {
            spell.power.always_does(&Effect::World(WorldEffect::Wonder(Wonder::Open)))
        });
        let source =
            Source::Spell(open.ok_or_else(|| rules::Refusal::UnknownSpell(caster.name.clone()))?.0);
        casting::power(caster, rules, source)?;
        casting::pay_for(caster, rules, rng, source);
        self.sound(Noise::Spell);
        Ok(())
    }

    fn pick(&mut self, who: Member) -> bool {
        let name = self.member(who).name.clone();
        let (member, rules, rng) = self.subject(who);
        let picked = rng.percent(member.skill(rules, Skill::PickLock))
            && !member.has(rules, Intrinsics::FUMBLING);
        if picked {
            self.member_mut(who).earn(KNACK_EXPERIENCE);
            self.sound(Noise::Unlock);
            self.tell(Mood::Good, format!("{name} picks the lock. +{KNACK_EXPERIENCE} XP."));
        } else {
            self.sound(Noise::DoorLocked);
            self.tell(Mood::Plain, format!("{name}'s pick slips."));
        }
        picked
    }

    fn bash(&mut self, who: Member) -> bool {
        let strength = i32::from(self.member(who).attribute(self.rules(), Attribute::Strength));
        let is_lame = self.member(who).has(self.rules(), Intrinsics::WOUNDED_LEGS);
        let broken = self.state.rng.percent((5 * strength - 35).clamp(5, 95)) && !is_lame;
        self.sound(Noise::Bash);
        self.tell(Mood::Plain, if broken { "The door bursts open." } else { "The door holds." });
        broken
    }

    fn fail_at_door(&mut self, who: Member, attempt: Attempt) {
        let border = self.state.place.border();
        let luck = i32::from(self.member(who).attribute(self.rules(), Attribute::Luck));
        if attempt == Attempt::Force {
            self.befall(who, |member, rules, rng| health::wound(member, rules, BRUISES.roll(rng)));
        } else if self.edge(border) == Edge::Trapped
            && !self.state.rng.percent(LUCKY_SLIP_CHANCE * luck)
        {
            self.chart_mut().edges.insert(border, Edge::Locked);
            if let Some(trap) = self.random_trap(TrapPlace::Door) {
                self.spring(&trap, who);
            }
        }
        let place = self.state.place;
        self.take_turn(1);
        if self.is_helpless() || self.state.place != place {
            self.roam();
        }
    }

    /// The chest opens whatever happens, but its trap may first catch whoever forced it.
    fn open_chest(&mut self, hoard: Chest, victim: Option<Member>) {
        if let Some((trap, who)) = hoard.trap.zip(victim) {
            self.spring(&trap, who);
        }
        self.sound(Noise::Chest);
        if hoard.gold > 0 {
            self.tell(Mood::Good, format!("The chest opens on {} gold.", hoard.gold));
            self.receive_gold(hoard.gold);
        } else {
            self.tell(Mood::Good, "The chest opens.");
        }
        hoard.items.into_iter().for_each(|item| self.receive_item(item));
        self.carry_on();
    }
}
