//! What every change to the game needs: the content, the dice, and somewhere to tell of it.

use super::log::{Event, Log, Mood, Noise};
use super::world::World;
use crate::rules::magic::Outcome;
use crate::rules::{Conduct, Creature, Rng, Rules, Settings, Status, conduct};

pub(crate) struct Context<'a> {
    pub world: &'a World,
    pub rng: &'a mut Rng,
    pub log: &'a mut Log,
}

impl<'a> Context<'a> {
    pub fn reborrow(&mut self) -> Context<'_> {
        Context { world: self.world, rng: self.rng, log: self.log }
    }

    pub fn rules(&self) -> &'a Rules {
        &self.world.rules
    }

    pub fn settings(&self) -> Settings {
        self.world.rules.settings
    }

    pub fn tell(&mut self, mood: Mood, text: impl Into<String>) {
        self.log.push(Event::Told(mood, text.into()));
    }

    pub fn sound(&mut self, noise: Noise) {
        self.log.push(Event::Heard(noise));
    }

    /// Lets the rules change a creature, and tells what came of it.
    pub fn change<O: IntoIterator<Item = Outcome>>(
        &mut self,
        creature: &mut Creature,
        change: impl FnOnce(&mut Creature, &Rules, &mut Rng) -> O,
    ) {
        let outcomes = Vec::from_iter(change(creature, self.rules(), self.rng));
        self.report(creature, &outcomes);
    }

    /// Has a creature answer to its god.
    pub fn judge(&mut self, creature: &mut Creature, conduct: Conduct) {
        self.change(creature, |creature, rules, _| conduct::judge(creature, rules, conduct));
    }

    pub fn report(&mut self, creature: &Creature, outcomes: &[Outcome]) {
        let mood = if outcomes.iter().any(|it| it.is_harmful()) { Mood::Bad } else { Mood::Good };
        if let Some(sentence) = Outcome::sentence(&creature.name, outcomes) {
            self.tell(mood, sentence);
        }
        if let Some(form) = creature.form.filter(|_| outcomes.contains(&Outcome::Transformed)) {
            self.tell(mood, format!("New shape: {}.", self.rules().monsters[form.monster].name));
        }
        if outcomes.contains(&Outcome::Became(Status::Dead)) {
            self.sound(Noise::Death);
        } else if outcomes.iter().any(|it| matches!(it, Outcome::Rose(_))) {
            self.sound(Noise::LevelUp);
        }
    }
}
