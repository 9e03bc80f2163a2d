//! Prayer, and alms to priests.

use super::Parley;
use crate::game::{Game, Member, Mood, Noise, Refusal, Reply};
use crate::rules::{
    self, Alignment, Conduct, Dice, IntrinsicSource, Intrinsics, Origin, TITHE, prayer,
};

const CLAIRVOYANT_TURNS: Dice = Dice::new(1, 500).plus(499);
/// A gift of more than this share of the purse is generous.
const GENEROUS_SHARE: u32 = 3;

impl Game {
    pub fn pray(&mut self, who: Member) -> Reply {
        self.check_roaming()?;
        prayer::check(self.member(who))?;
        self.check_voice()?;
        let altar = self.role_underfoot().altar();
        self.sound(Noise::SpellHoly);
        self.befall(who, |member, rules, rng| prayer::pray(member, rules, rng, altar));
        self.spend_turn();
        Ok(())
    }

    pub(in crate::game) fn check_voice(&self) -> Reply {
        if self.party_has(Intrinsics::SILENCE) {
            Err(rules::Refusal::Silenced.into())
        } else {
            Ok(())
        }
    }

    /// Gives gold to the priest whom the party has met. To give none is to refuse.
    pub fn give_alms(&mut self, who: Member, gold: u32) -> Reply {
        let priest = self.met_band().filter(|_| self.parley() == Some(Parley::Alms));
        let side = priest.and_then(|(_, it)| it.chief(self.rules())).ok_or(Refusal::NotNow)?.side;
        self.tithe(who, side, gold)
    }

    /// A gift of one tithe but not two, and more than a third of the purse, buys clairvoyance.
    pub(in crate::game) fn tithe(
        &mut self,
        who: Member,
        priest: Option<Alignment>,
        gold: u32,
    ) -> Reply {
        self.member(who).check_able()?;
        let (purse, tithe) = (self.state.gold, TITHE * u32::from(self.member(who).level));
        self.pay(gold)?;
        let buys_sight = gold / tithe == 1 && GENEROUS_SHARE * gold > purse;
        let thanks = match gold / tithe {
            _ if gold == 0 => "The priest looks at the empty plate, and then at you.".into(),
            0 => format!("The priest thanks you, and mentions that a tithe is {tithe} gold."),
            1 if buys_sight => "The priest thanks you, and touches your eyelids.".into(),
            1 => "The priest thanks you, with a glance at how much you have kept.".into(),
            2 => "The priest is grateful. It is more than a tithe, and less than a pardon.".into(),
            _ => String::from("The priest is moved, and will put in a word for you."),
        };
        self.tell(Mood::Plain, thanks);
        self.answer_for(who, Conduct::Donation { priest, gold });
        if buys_sight {
            let turns = Some(CLAIRVOYANT_TURNS.roll(&mut self.state.rng) as u16);
            let gift = IntrinsicSource {
                intrinsics: Intrinsics::CLAIRVOYANCE,
                origin: Origin::Priest,
                turns,
            };
            self.befall(who, |member, _, _| member.acquired.add(gift));
        }
        Ok(())
    }
}
