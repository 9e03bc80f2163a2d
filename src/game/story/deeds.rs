//! The instructions that change the game at once.

use super::Deed;
use crate::game::{Game, Map, Member, Mood, Noise};
use crate::rules::{Direction, Id, advancement};

impl Game {
    /// Performs a deed of an event that belongs to `map`.
    pub(super) fn perform(&mut self, deed: &Deed, map: Id<Map>, actor: Member) {
        let name = self.member(actor).name.clone();
        match *deed {
            Deed::Note(ref text) => self.tell(Mood::Story, text),
            Deed::Show(ref portrait) => self.portrait = portrait.clone(),
            Deed::Sound(noise) => self.sound(noise),
            Deed::Set(flag) => _ = self.state.flags.insert(flag),
            Deed::Clear(flag) => _ = self.state.flags.remove(&flag),
            Deed::Clue(clue) => self.learn(clue),
            Deed::Give(item) => self.receive_item(item),
            Deed::Take(kind) => self.surrender(kind),
            Deed::Gold(gold) => {
                self.tell(Mood::Good, format!("You receive {gold} gold."));
                self.receive_gold(gold);
            }
            Deed::Pay(gold) => _ = self.pay(gold.min(self.state.gold)),
            Deed::Experience(experience) => self.award(experience),
            Deed::Raise(attribute) => match advancement::improve(
                &mut self.state.party[actor.index()],
                &self.world.rules,
                attribute,
            ) {
                Ok(()) => self.tell(Mood::Good, format!("{name} gains a point of {attribute}.")),
                Err(refusal) => self.tell(Mood::Plain, refusal.to_string()),
            },
            Deed::Teach(skill, gain) => {
                advancement::practise(self.member_mut(actor), skill, gain);
                self.tell(
                    Mood::Good,
                    format!(
                        "{name}'s {skill} is now {}%.",
                        self.member(actor).skill(self.rules(), skill)
                    ),
                );
            }
            Deed::Apply(ref power) => {
                self.sound(power.element.into());
                self.unleash(power, actor);
            }
            Deed::Go(place) => {
                self.sound(if place.map == self.state.place.map {
                    Noise::Teleport
                } else {
                    Noise::Stairs
                });
                self.came_from = None;
                self.put_party(place);
            }
            Deed::Prize => self.award_prize(actor),
            Deed::Back => self.retreat(),
            Deed::Face(way) => {
                self.state.place.facing =
                    way.unwrap_or_else(|| Direction::North.turned(self.state.rng.below(4)))
            }
            Deed::Alter(border, edge) => _ = self.chart_of(map).edges.insert(border, edge),
            Deed::Wait(minutes) => self.pass(minutes, minutes),
        }
    }
}
