//! The bank, the training hall, the inn, and a magic store's services.

use crate::game::{Event, GOLD_LIMIT, Game, Member, Mood, Noise, Refusal, Reply};
use crate::rules::magic::Outcome;
use crate::rules::{Class, MINUTES_PER_HOUR, Service, SpellLevels, advancement, spell_levels};

impl Game {
    pub fn deposit(&mut self, gold: u32) -> Reply {
        self.shop()?;
        self.pay(gold)?;
        self.credit_bank(gold);
        self.ask_balance()
    }

    pub fn withdraw(&mut self, gold: u32) -> Reply {
        self.shop()?;
        let left = self.state.bank.checked_sub(gold).ok_or(Refusal::Overdrawn(self.state.bank))?;
        if gold > GOLD_LIMIT - self.state.gold {
            return Err(Refusal::PurseFull);
        }
        self.state.bank = left;
        self.receive_gold(gold);
        self.ask_balance()
    }

    pub fn ask_balance(&mut self) -> Reply {
        self.shop()?;
        self.tell(Mood::Plain, format!("The account holds {} gold.", self.state.bank));
        Ok(())
    }

    pub fn train(&mut self, who: Member) -> Reply {
        self.shop()?;
        advancement::check_trainable(self.member(who), self.rules())?;
        self.pay(self.price_of(Service::Training))?;
        let member = &mut self.state.party[who.index()];
        let (health, magic) =
            advancement::gain_level(member, &self.world.rules, &mut self.state.rng);
        let magic = if magic > 0 { format!(", +{magic} MP") } else { String::new() };
        let news = format!(
            "{} reaches level {}: +{health} HP{magic}, and better skills.",
            member.name, member.level
        );
        let due = spell_levels::due(member, &self.world.rules);
        self.sound(Noise::LevelUp);
        self.tell(Mood::Good, news);
        if let Some(level) = due {
            let way = "mages buy the book, and clerics donate at a temple";
            self.tell(Mood::Clue, format!("Spell level {level} is within reach: {way}."));
        }
        Ok(())
    }

    /// The room is the party's until it breaks camp or walks on.
    pub fn take_room(&mut self) -> Reply {
        self.shop()?;
        self.pay(self.price_of(Service::Room))?;
        self.carry_on();
        if self.is_roaming() {
            self.state.lodged = true;
            self.events.push(Event::Lodged);
        }
        Ok(())
    }

    fn check_mage(&self, who: Member) -> Reply {
        self.shop()?;
        self.member(who).check_able()?;
        if self.member(who).class() == Some(Class::Mage) { Ok(()) } else { Err(Refusal::NotAMage) }
    }

    /// The magic points that a member lacks and the party can pay for.
    pub fn magic_for_sale(&self, who: Member) -> Reply<u32> {
        self.check_mage(who)?;
        let price = self.price_of(Service::MagicPoint);
        match (self.member(who).magic.missing().unsigned_abs(), self.state.gold / price) {
            (0, _) => Err(Refusal::NoNeed(self.member(who).name.clone())),
            (_, 0) => Err(Refusal::TooDear(price)),
            (missing, affordable) => Ok(missing.min(affordable)),
        }
    }

    pub fn buy_magic(&mut self, who: Member, points: u32) -> Reply {
        let points = points.min(self.magic_for_sale(who)?);
        self.pay(points * self.price_of(Service::MagicPoint))?;
        let gained = self.member_mut(who).magic.restore(points as i32);
        self.recount(who, &[Outcome::Recharged(gained)]);
        Ok(())
    }

    /// The level and price of the book that a mage is ready for.
    pub fn spellbook_for(&self, who: Member) -> Reply<(u8, u32)> {
        self.check_mage(who)?;
        let mage = self.member(who);
        let level = spell_levels::due(mage, self.rules())
            .ok_or_else(|| Refusal::NoSpellsDue(mage.name.clone()))?;
        Ok((level, u32::from(level) * self.price_of(Service::Spellbook)))
    }

    pub fn buy_spellbook(&mut self, who: Member) -> Reply {
        let (level, price) = self.spellbook_for(who)?;
        self.pay(price)?;
        self.grant_spell_level(who, level);
        Ok(())
    }

    pub(super) fn grant_spell_level(&mut self, who: Member, level: u8) {
        let member = self.member_mut(who);
        (member.lore.granted, member.lore.donated) = (level, 0);
        let news = format!(
            "{} may now learn spell level {level}, by resting for {} hours.",
            member.name,
            SpellLevels::study_needed(level) / MINUTES_PER_HOUR
        );
        self.tell(Mood::Good, news);
    }
}
