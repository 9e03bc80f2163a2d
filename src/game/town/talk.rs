//! The tavern and the fortune cookie: food, drink, and things worth knowing.

use super::{Saying, Shop};
use crate::game::{Game, Member, Mood, Noise, Reply};
use crate::rules::{Attribute, Dice, MINUTES_PER_HOUR, Service, Stomach, health};

const MEAL: Dice = Dice::new(2, 4);
const MINGLING_MINUTES: u32 = 10;
const SOBERING_MINUTES: u32 = MINUTES_PER_HOUR;

impl Game {
    pub fn mingle(&mut self, who: Member) -> Reply {
        self.shop()?;
        self.member(who).check_able()?;
        self.hear("Someone leans over.", |shop| &shop.rumours)?;
        self.take_turn(MINGLING_MINUTES);
        Ok(())
    }

    pub fn tip(&mut self, who: Member) -> Reply {
        self.member(who).check_able()?;
        let tip = self.pay_varying(Service::Tip)?;
        self.hear(&format!("The barkeep pockets {tip} gold."), |shop| &shop.tales)
    }

    pub fn buy_fortune(&mut self, who: Member) -> Reply {
        self.member(who).check_able()?;
        let price = self.pay_varying(Service::FortuneCookie)?;
        self.sound(Noise::Eat);
        self.hear(&format!("The cookie costs {price} gold, and is not half bad."), |shop| {
            &shop.fortunes
        })
    }

    /// A weak head may cost the party an hour.
    pub fn drink(&mut self, who: Member) -> Reply {
        self.member(who).check_able()?;
        let price = self.pay_varying(Service::Drink)?;
        self.sound(Noise::Drink);
        let endurance = self.member(who).attribute(self.rules(), Attribute::Endurance);
        let sober = self.state.rng.die(20) <= endurance.into();
        let sequel = if sober {
            " and drinks it like water, which it mostly is"
        } else {
            ", drinks, sings, and has to be walked round the yard for an hour"
        };
        self.tell(Mood::Plain, format!("{} pays {price} gold{sequel}.", self.member(who).name));
        if !sober {
            self.take_turn(SOBERING_MINUTES);
        }
        Ok(())
    }

    pub fn eat(&mut self, who: Member) -> Reply {
        self.member(who).check_able()?;
        let price = self.pay_varying(Service::Food)?;
        let nourishment = MEAL.roll(&mut self.state.rng);
        let mut outcomes = health::heal(self.member_mut(who), nourishment);
        outcomes.extend(self.member_mut(who).stomach.as_mut().map(Stomach::sate));
        self.sound(Noise::Eat);
        self.tell(Mood::Plain, format!("A hot meal, for {price} gold."));
        self.recount(who, &outcomes);
        Ok(())
    }

    /// Tells the first saying whose clue is new, or else any of them.
    fn hear(&mut self, preamble: &str, sayings: fn(&Shop) -> &Vec<Saying>) -> Reply {
        let sayings = sayings(self.shop()?).clone();
        self.tell(Mood::Plain, preamble);
        let is_news =
            |saying: &&Saying| saying.clue.is_some_and(|clue| !self.state.clues.contains(&clue));
        if let Some(saying) = sayings.iter().find(is_news).or_else(|| self.state.rng.pick(&sayings))
        {
            self.tell(Mood::Story, format!("\"{}\"", saying.text));
            if let Some(clue) = saying.clue {
                self.learn(clue);
            }
        }
        Ok(())
    }
}
