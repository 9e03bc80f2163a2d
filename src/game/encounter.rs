//! Wandering monsters, and the moment before a fight.

use std::collections::BTreeSet;

use super::{Game, Mood, Noise, PARTY_SIZE, Phase, Refusal, Reply, Setting};
use crate::game::dungeon::Watch;
use crate::rules::combat::Side;
use crate::rules::magic::PartyEffect;
use crate::rules::{Creature, Dice, Id, Kind, Monster, Rules, Skill, Square, Traits};
use crate::text::listed;

/// Steps of peace after any meeting.
pub(super) const CALM_STEPS: u8 = 6;
const MONSTER_LIMIT: usize = 40;
/// Less a quarter of the party's best Spot Trap.
const AMBUSH_CHANCE: i32 = 28;
const UNSEEN_CHANCE: i32 = 35;
const NOTICE_CHANCE: i32 = 50;

/// So many of each kind of monster.
#[derive(Clone, Debug)]
pub(crate) struct BandTemplate(pub Vec<(Dice, Id<Monster>)>);

#[derive(Clone, Debug)]
pub(crate) struct Wanderers {
    pub weight: u16,
    /// Where they are met. Empty for the whole map.
    pub haunts: BTreeSet<Square>,
    pub band: BandTemplate,
}

#[derive(Clone, Debug)]
pub(crate) struct Encounter {
    pub monsters: Vec<Creature>,
    /// Whether they have seen the party.
    pub alert: bool,
    /// Their square, if they are one of the floor's own bands.
    pub lair: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reaction {
    Attack,
    Wait,
    Flee,
}

/// As in "3 Goblins and 1 Rat".
pub(super) fn roll_call(rules: &Rules, monsters: &[Creature]) -> String {
    let groups =
        monsters.chunk_by(|a, b| a.kind == b.kind).map(|group| match group[0].monster(rules) {
            Some(monster) if group.len() > 1 => format!("{} {}", group.len(), monster.plural),
            Some(monster) if monster.traits.contains(Traits::UNIQUE) || monster.keeps_a_post() => {
                format!("the {}", group[0].name)
            }
            _ => format!("1 {}", group[0].name),
        });
    listed(groups, "and")
}

impl Game {
    /// Monsters come here on one step in this many, or never if 0.
    pub(super) fn danger(&self) -> u16 {
        if self.cell().is_some_and(|cell| cell.safe) || self.is_blessed(PartyEffect::StopTime) {
            return 0;
        }
        self.terrain(self.state.place.at).map_or(self.map().danger, |terrain| terrain.danger)
    }

    /// Monsters that haunt this square, one time in `odds`.
    pub(super) fn roll_wanderers(&mut self, odds: u16) -> Option<Vec<Creature>> {
        if !self.state.rng.one_in(odds) {
            return None;
        }
        let (world, place) = (self.world.clone(), self.state.place);
        let local = world.maps[place.map]
            .wanderers
            .iter()
            .filter(|kind| kind.haunts.is_empty() || kind.haunts.contains(&place.at));
        let weighted: Vec<_> =
            local.flat_map(|kind| std::iter::repeat_n(&kind.band, kind.weight.into())).collect();
        let band = self.state.rng.pick(&weighted)?;
        Some(self.raise_band(band)).filter(|monsters| !monsters.is_empty())
    }

    pub(super) fn raise_band(&mut self, band: &BandTemplate) -> Vec<Creature> {
        let mut monsters = Vec::new();
        for &(count, kind) in &band.0 {
            let count = usize::try_from(count.roll(&mut self.state.rng))
                .unwrap_or(0)
                .min(MONSTER_LIMIT - monsters.len());
            monsters.extend(
                (0..count).map(|_| Creature::spawn(&self.world.rules, &mut self.state.rng, kind)),
            );
        }
        monsters
    }

    /// Everything underground is evil.
    pub(super) fn are_peaceful(&self, monsters: &[Creature]) -> bool {
        self.map().setting != Setting::Dungeon
            && monsters
                .iter()
                .all(|monster| monster.traits(self.rules()).contains(Traits::PEACEFUL))
    }

    /// Takes so many chances of meeting monsters, and tells whether any came.
    pub(super) fn meet_wanderers(&mut self, chances: u16) -> bool {
        if self.state.calm > 0 {
            self.state.calm -= 1;
            return false;
        }
        if self.depth() > 0 {
            return self.stir_bands(Watch::Kept);
        }
        let odds = self.danger().div_ceil(chances);
        let Some(monsters) = self.roll_wanderers(odds) else {
            return false;
        };
        let names = roll_call(self.rules(), &monsters);
        self.state.calm = CALM_STEPS;
        self.sound(Noise::Encounter);
        let ambush_chance = AMBUSH_CHANCE - self.best_skill(Skill::SpotTrap) / 4;
        if !self.are_peaceful(&monsters) && self.state.rng.percent(ambush_chance) {
            self.tell(Mood::Bad, format!("You are ambushed by {names}!"));
            self.join_battle(monsters, Some(Side::Party));
        } else {
            let alert = !self.state.rng.percent(UNSEEN_CHANCE);
            self.tell(
                Mood::Story,
                format!(
                    "You come upon {names}. You have {}been seen.",
                    if alert { "" } else { "not " }
                ),
            );
            self.note_in_bestiary(&monsters);
            self.enter(Phase::Encounter(Encounter { monsters, alert, lair: None }));
        }
        true
    }

    pub(super) fn note_in_bestiary(&mut self, monsters: &[Creature]) {
        self.state.bestiary.extend(monsters.iter().filter_map(|monster| {
            if let Kind::Monster(id) = monster.kind { Some(id) } else { None }
        }));
    }

    pub fn react(&mut self, reaction: Reaction) -> Reply {
        let Phase::Encounter(Encounter { monsters, alert, lair }) = self.phase.clone() else {
            return Err(Refusal::NotNow);
        };
        if let Some(square) = lair {
            self.react_to_band(square, monsters, reaction);
            return Ok(());
        }
        let peaceful = self.are_peaceful(&monsters);
        let parting = match reaction {
            Reaction::Attack => {
                self.join_battle(monsters, (!alert).then_some(Side::Monsters));
                return Ok(());
            }
            Reaction::Wait if peaceful => Some("You are looked over, found dull, and left alone."),
            Reaction::Wait => (!alert && !self.state.rng.percent(NOTICE_CHANCE))
                .then_some("You keep still until the danger has passed."),
            Reaction::Flee => (peaceful || !alert || self.outrun()).then_some("You get away."),
        };
        match parting {
            Some(news) => {
                self.tell(Mood::Plain, news);
                self.roam();
            }
            None => {
                self.tell(
                    Mood::Bad,
                    if reaction == Reaction::Flee {
                        "You are run down!"
                    } else {
                        "You are attacked!"
                    },
                );
                self.join_battle(monsters, None);
            }
        }
        Ok(())
    }

    /// The party's mean movement against a twenty-sided die. The helpless count as nothing.
    pub(super) fn outrun(&mut self) -> bool {
        let total: i32 =
            self.able().map(|who| self.member(who).profile(self.rules()).movement).sum();
        self.state.rng.die(20) <= total / PARTY_SIZE as i32
    }
}
