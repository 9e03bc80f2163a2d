//! The six members, and what they gain together.

use super::{Clue, Event, Game, Mood, Noise, Phase, Refusal, Reply};
use crate::rules::magic::{self, Caster, FighterEffect, Outcome, PartyEffect, Power, study};
use crate::rules::{
    Attribute, Condition, Creature, Expiry, Id, Rng, Rules, Skill, Status, advancement, health,
};

pub(crate) const PARTY_SIZE: usize = 6;
pub(crate) const GOLD_LIMIT: u32 = 99_999;
const SANCTUARY_ARMOR: i32 = 2;

/// A place in the marching order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member(usize);

impl Member {
    pub fn new(index: usize) -> Option<Self> {
        (index < PARTY_SIZE).then_some(Self(index))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PARTY_SIZE).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % PARTY_SIZE)
    }

    pub fn previous(self) -> Self {
        Self((self.0 + PARTY_SIZE - 1) % PARTY_SIZE)
    }
}

impl Game {
    /// A member as it is now. During a battle the state keeps the party as it was before.
    pub fn member(&self, who: Member) -> &Creature {
        match &self.phase {
            Phase::Battle(battle) => &battle.roster.fighters[who.0].creature,
            _ => &self.state.party[who.0],
        }
    }

    pub(super) fn member_mut(&mut self, who: Member) -> &mut Creature {
        self.subject(who).0
    }

    /// A member, with what the rules need to work on it.
    pub(super) fn subject(&mut self, who: Member) -> (&mut Creature, &Rules, &mut Rng) {
        let member = match &mut self.phase {
            Phase::Battle(battle) => &mut battle.roster.fighters[who.0].creature,
            _ => &mut self.state.party[who.0],
        };
        (member, &self.world.rules, &mut self.state.rng)
    }

    /// Lets the rules change a member, and tells what came of it.
    pub(super) fn befall<O: IntoIterator<Item = Outcome>>(
        &mut self,
        who: Member,
        change: impl FnOnce(&mut Creature, &Rules, &mut Rng) -> O,
    ) {
        let (member, rules, rng) = self.subject(who);
        let outcomes = Vec::from_iter(change(member, rules, rng));
        self.recount(who, &outcomes);
    }

    pub fn able(&self) -> impl Iterator<Item = Member> {
        Member::all().filter(|&who| self.member(who).can_act())
    }

    pub fn living(&self) -> impl Iterator<Item = &Creature> {
        Member::all().map(|who| self.member(who)).filter(|member| member.is_living())
    }

    pub(super) fn is_helpless(&self) -> bool {
        self.able().next().is_none()
    }

    /// The first member who is able to lead.
    pub fn leader(&self) -> Member {
        self.able().next().unwrap_or_default()
    }

    pub(super) fn best_skill(&self, skill: Skill) -> i32 {
        self.able().map(|who| self.member(who).skill(self.rules(), skill)).max().unwrap_or(0)
    }

    /// A member under the spells that protect the whole party.
    pub fn warded(&self, who: Member) -> Creature {
        let mut member = self.member(who).clone();
        if self.is_blessed(PartyEffect::Sanctuary) {
            member.conditions.set(Condition::Sheltered, SANCTUARY_ARMOR, Expiry::EndOfBattle);
        }
        member
    }

    /// Takes a member back from a battle or other danger, and ends what lasted only for that.
    pub(super) fn stand_down(&mut self, who: Member, mut member: Creature) {
        member.conditions.end_battle();
        self.state.party[who.0] = member;
    }

    pub(super) fn wake_sleepers(&mut self) {
        self.state.party.iter_mut().for_each(|member| _ = health::cure(member, Status::Asleep));
    }

    /// Works a power on a member outside combat, and tells what came of it.
    pub(super) fn affect(&mut self, power: &Power, caster: Caster, who: Member) {
        let mut member = self.warded(who);
        let applied =
            magic::apply(power, &self.world.rules, &mut self.state.rng, caster, &mut member);
        let mut outcomes = applied.outcomes;
        for outcome in &mut outcomes {
            if let Outcome::Robbed(gold) = outcome {
                *gold = self.state.gold.min(*gold);
                self.state.gold -= *gold;
            }
        }
        self.stand_down(who, member);
        self.recount(who, &outcomes);
        for effect in applied.left {
            if let FighterEffect::Teleport(range) = effect {
                let range = range.roll(&mut self.state.rng, caster.bases(None));
                self.teleport(range);
            }
        }
    }

    pub(super) fn recount(&mut self, who: Member, outcomes: &[Outcome]) {
        let mood = if outcomes.iter().any(|outcome| outcome.is_harmful()) {
            Mood::Bad
        } else {
            Mood::Good
        };
        if let Some(sentence) = Outcome::sentence(&self.member(who).name, outcomes) {
            self.tell(mood, sentence);
        }
        if let Some(form) =
            self.member(who).form.filter(|_| outcomes.contains(&Outcome::Transformed))
        {
            self.tell(mood, format!("New shape: {}.", self.rules().monsters[form.monster].name));
        }
        if outcomes.contains(&Outcome::Became(Status::Dead)) {
            self.sound(Noise::Death);
        } else if outcomes.iter().any(|it| matches!(it, Outcome::Rose(_))) {
            self.sound(Noise::LevelUp);
        }
    }

    /// Gold that cannot be carried goes to the bank.
    pub(super) fn receive_gold(&mut self, gold: u32) {
        let carried = gold.min(GOLD_LIMIT - self.state.gold);
        self.state.gold += carried;
        self.sound(Noise::Coins);
        if carried < gold {
            self.credit_bank(gold - carried);
            self.tell(
                Mood::Plain,
                format!(
                    "A runner takes the {} gold that you cannot carry to the bank.",
                    gold - carried
                ),
            );
        }
    }

    pub(super) fn credit_bank(&mut self, gold: u32) {
        self.state.bank = self.state.bank.saturating_add(gold).min(i32::MAX.unsigned_abs());
    }

    pub(super) fn pay(&mut self, price: u32) -> Reply {
        self.state.gold = self.state.gold.checked_sub(price).ok_or(Refusal::TooDear(price))?;
        self.sound(Noise::Coins);
        Ok(())
    }

    /// Gives every living member experience, and says who can now train.
    pub(super) fn award(&mut self, experience: u32) {
        let mut ready = Vec::new();
        for member in &mut self.state.party {
            let is_due = |member: &Creature| {
                advancement::experience_lacking(member, &self.world.rules) == Some(0)
            };
            let was_due = is_due(member);
            member.earn(experience);
            // One who has a calling needs no trainer.
            if is_due(member) && !was_due && member.career.is_none() {
                ready.push(member.name.clone());
            }
        }
        self.tell(Mood::Good, format!("Each of you gains {experience} XP."));
        if !ready.is_empty() {
            self.tell(Mood::Good, format!("Ready to train: {}.", ready.join(", ")));
        }
        self.take_stock();
    }

    pub(super) fn learn(&mut self, clue: Id<Clue>) {
        if !self.state.clues.contains(&clue) {
            self.state.clues.push(clue);
            let noted = Event::Told(Mood::Clue, "(Written in the notepad.)".into());
            // Once is enough for several clues together.
            if !self.events.contains(&noted) {
                self.events.extend([noted, Event::Heard(Noise::Page)]);
            }
        }
    }

    pub fn spend_stat_point(&mut self, who: Member, attribute: Attribute) -> Reply {
        let (member, rules, _) = self.subject(who);
        let could_study = study::is_due(member, rules);
        advancement::spend_stat_point(member, rules, attribute)?;
        self.take_stock_of_studies(who, could_study);
        Ok(())
    }
}
