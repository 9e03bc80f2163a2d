//! Eating, and drinking from fountains.

use super::{ItemPlace, Role};
use crate::game::{Game, Member, Mood, Noise, Refusal, Reply};

use crate::rules::{Item, meal};

const DRYING_ODDS: u16 = 3;

impl Game {
    pub fn eat_item(&mut self, who: Member, from: ItemPlace) -> Reply {
        let (food, turn) = (self.own_item(who, from)?, self.state.delve.turn);
        meal::check(&mut self.state.party[who.index()], &self.world.rules, food, turn)?;
        self.consume(who, from);
        self.swallow(who, food);
        self.spend_turn();
        Ok(())
    }

    pub(super) fn swallow(&mut self, who: Member, food: Item) {
        let news = format!("{} eats the {}.", self.member(who).name, food.noun(self.rules()));
        let turn = self.state.delve.turn;
        self.sound(Noise::Eat);
        self.tell(Mood::Plain, news);
        self.befall(who, |eater, rules, rng| meal::eat(eater, rules, rng, food, turn));
    }

    pub fn drink_from_fountain(&mut self, who: Member) -> Reply {
        self.check_roaming()?;
        self.member(who).check_able()?;
        let at = self.state.place.at;
        let fountain = self.fixture(at).filter(|it| it.role == Role::Fountain);
        let water = fountain.and_then(|it| it.power.clone()).ok_or(Refusal::NoFountain)?;
        self.sound(Noise::Drink);
        self.tell(Mood::Plain, format!("{} drinks.", self.member(who).name));
        let dries_up = self.state.rng.one_in(DRYING_ODDS);
        if dries_up {
            self.chart_mut().fixtures.remove(&at);
        }
        let caster = self.dungeon_caster();
        for power in water.unfold(&mut self.state.rng, caster) {
            self.tell(Mood::Story, &power.description);
            self.unleash(&power, who);
        }
        if dries_up {
            self.tell(Mood::Plain, "That was the last of it: the fountain dries up.");
        }
        self.spend_turn();
        Ok(())
    }
}
