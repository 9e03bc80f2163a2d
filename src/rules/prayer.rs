//! Prayer, and how a god answers it.

use strum::Display;

use super::magic::{Outcome, Reach};
use super::{
    Alignment, Condition, Conduct, Creature, CurseState, Gift, Hunger, Intrinsics, ItemTraits,
    Origin, Refusal, Relief, Rng, Rules, Standing,
};

const PRAYER_TURNS: u16 = 3;
/// One who is in trouble is heard this many turns early.
const TROUBLE_ALLOWANCE: u16 = 200;
/// A god's patience after a prayer is this, and a die of as many sides.
const PATIENCE: u16 = 250;
/// Hit points at or below this share of the maximum are trouble.
const PERIL_SHARE: i32 = 5;
const FAVOURS: [Intrinsics; 3] = [Intrinsics::TELEPATHY, Intrinsics::SPEED, Intrinsics::STEALTH];
const FAVOUR_HEALTH: i32 = 5;
/// How many items an angry god curses.
const SMITTEN_ITEMS: i32 = 2;

/// Whose an altar is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Altar {
    Of(Alignment),
    Moloch,
}

/// It displays as the words that follow the petitioner's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Answer {
    #[strum(to_string = "is heard")]
    Pleased,
    #[strum(to_string = "is overheard by another god")]
    Foreign,
    #[strum(to_string = "angers the god by asking too soon")]
    TooSoon,
    #[strum(to_string = "angers the god by asking while out of favour")]
    Unworthy,
}

impl Creature {
    pub fn check_prayer(&self) -> Result<(), Refusal> {
        self.check_able()?;
        self.faith().map(drop).ok_or(Refusal::Useless)
    }

    /// How a prayer would be taken now, away from any other god's altar.
    pub fn prospect(&self) -> Option<Answer> {
        let faith = self.faith()?;
        let in_trouble = !self.clone().mend_troubles().is_empty();
        Some(if faith.patience > if in_trouble { TROUBLE_ALLOWANCE } else { 0 } {
            Answer::TooSoon
        } else if faith.is_out_of_favour() {
            Answer::Unworthy
        } else {
            Answer::Pleased
        })
    }

    pub fn pray(&mut self, rules: &Rules, rng: &mut Rng, altar: Option<Altar>) -> Vec<Outcome> {
        let Some((faith, prospect)) = self.faith().zip(self.prospect()) else {
            return Vec::new();
        };
        let at_home = altar == Some(Altar::Of(faith.side));
        let answer = if altar.is_some() && !at_home { Answer::Foreign } else { prospect };
        let mut outcomes = vec![Outcome::Answered(answer)];
        self.conditions[Condition::Praying] = PRAYER_TURNS;
        match answer {
            Answer::Foreign => {
                outcomes.extend(self.answer_for(rules, Conduct::ForeignPrayer));
                outcomes.extend(self.consecrate_water(rules, CurseState::Cursed));
                return outcomes;
            }
            Answer::TooSoon | Answer::Unworthy => outcomes.append(&mut self.smite(rules, rng)),
            Answer::Pleased => {
                outcomes.append(&mut self.reward(rules, rng, faith.standing()));
                if at_home {
                    outcomes.extend(self.answer_for(rules, Conduct::PleasingPrayer));
                    outcomes.extend(self.consecrate_water(rules, CurseState::Blessed));
                }
            }
        }
        if let Some(vocation) = &mut self.vocation {
            vocation.faith.patience = PATIENCE + rng.die(PATIENCE) as u16;
        }
        outcomes
    }

    /// Troubles are mended. The devout who have none are granted a favour.
    fn reward(&mut self, rules: &Rules, rng: &mut Rng, standing: Standing) -> Vec<Outcome> {
        let gift = |intrinsics, turns| Gift { intrinsics, origin: Origin::Prayer, turns };
        self.endow(gift(Intrinsics::INVULNERABILITY, Some(PRAYER_TURNS)));
        let mut outcomes = self.mend_troubles();
        if outcomes.is_empty() && standing >= Standing::Devout {
            let favour = rng.pick(&FAVOURS).filter(|&&favour| !self.has(rules, favour));
            outcomes.extend(match favour {
                Some(&favour) => self.endow(gift(favour, None)),
                None => Some(self.toughen(FAVOUR_HEALTH)),
            });
        }
        outcomes
    }

    fn mend_troubles(&mut self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for ill in [Condition::Petrifying, Condition::Sick, Condition::Blind] {
            outcomes.extend(self.relieve(ill, Relief::WHOLE));
        }
        if self.hunger().is_some_and(|hunger| hunger >= Hunger::Weak) {
            outcomes.extend(self.sate());
        }
        if PERIL_SHARE * self.health.now <= self.health.most {
            outcomes.append(&mut self.heal(self.health.missing()));
        }
        outcomes.extend(self.revoke(Intrinsics::LYCANTHROPY | Intrinsics::WOUNDED_LEGS));
        outcomes.extend(self.uncurse(Reach::Heavy));
        outcomes
    }

    /// The lessons are to be learnt again, or else the sinner's things are cursed.
    fn smite(&mut self, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
        if let Some(vocation) = &mut self.vocation {
            vocation.faith.anger = vocation.faith.anger.saturating_add(1);
        }
        if rng.one_in(2) {
            self.drain_level(rules)
        } else {
            Vec::from_iter(self.curse_items(rules, rng, SMITTEN_ITEMS))
        }
    }

    fn consecrate_water(&mut self, rules: &Rules, curse: CurseState) -> Option<Outcome> {
        let mut touched = None;
        for water in self.pack.items_mut().filter(|item| item.is(rules, ItemTraits::WATER)) {
            (water.curse, water.secrets.curse) = (curse, false);
            touched = Some(Outcome::Consecrated(curse));
        }
        touched
    }
}
