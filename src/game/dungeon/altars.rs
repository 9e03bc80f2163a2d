//! Altars: sacrifice, the gifts of the gods, and the offering of the amulet.

use super::{ItemPlace, Role, Temper};
use crate::game::{Ending, Game, Member, Mood, Noise, Phase, Refusal, Reply};
use crate::rules::{
    Alignment, Altar, Conduct, Faith, Id, Item, ItemKind, ItemTraits, Monster, Office, Secrets,
};

/// Each sacrifice shortens the wait before the next prayer by this many turns.
const APPEASEMENT: u16 = 150;
/// A god gives an artifact for one sacrifice in this many, and as many more for each gift so far.
const GIFT_ODDS: u16 = 5;
const GIFT_LEVEL: u8 = 3;
/// An altar changes sides if a die of this many sides and the level beats the number.
const CONVERSION_DIE: u16 = 8;
const CONVERSION_BAR: i32 = 5;

impl Game {
    /// Lays all that the party carries on the altar, which shows what is blessed and what cursed.
    pub fn consult_altar(&mut self) -> Reply {
        self.check_roaming()?;
        self.role_underfoot().altar().ok_or(Refusal::NoAltar)?;
        let (mut blessed, mut cursed) = (0, 0);
        for member in &mut self.state.party {
            for item in member.pack.items_mut().filter(|item| item.secrets.curse) {
                item.secrets.curse = false;
                blessed += i32::from(item.curse.sign() > 0);
                cursed += i32::from(item.curse.is_cursed());
            }
            member.pack.tidy(&self.world.rules);
        }
        let news = match (blessed, cursed) {
            (0, 0) => "The altar has nothing new to say of them".into(),
            _ => format!("{blessed} shine with a blessing, and {cursed} darken with a curse"),
        };
        self.tell(Mood::Clue, format!("You lay out your things. {news}."));
        self.spend_turn();
        Ok(())
    }

    pub fn sacrifice(&mut self, who: Member, from: ItemPlace) -> Reply {
        let (world, item) = (self.world.clone(), self.own_item(who, from)?);
        let rules = &world.rules;
        self.member(who).check_able()?;
        let (altar, faith) =
            self.role_underfoot().altar().zip(self.member(who).faith).ok_or(Refusal::NoAltar)?;
        if item.is(rules, ItemTraits::OFFERING | ItemTraits::COUNTERFEIT) {
            return self.offer_amulet(who, faith, item, from);
        }
        let victim = item
            .carcass(rules)
            .filter(|_| item.is(rules, ItemTraits::CORPSE))
            .ok_or(Refusal::NoSacrifice)?;
        self.consume(who, from);
        self.sound(Noise::SpellFire);
        self.tell(
            Mood::Plain,
            format!("{} offers the {}.", self.member(who).name, item.noun(rules)),
        );
        match altar {
            _ if item.is_tainted(rules, self.state.delve.turn) => {
                self.tell(Mood::Plain, "It is too stale to interest anyone.")
            }
            Altar::Moloch => {
                self.tell(Mood::Bad, "Moloch laughs, and the flame goes out.");
                self.answer_for(who, Conduct::RejectedSacrifice);
            }
            Altar::Of(side) => self.burn(who, faith, side, victim),
        }
        self.spend_turn();
        Ok(())
    }

    fn burn(&mut self, who: Member, faith: Faith, altar: Alignment, victim: &Monster) {
        let member = self.member(who);
        let unicorn = victim.side.filter(|_| victim.office == Some(Office::Unicorn));
        let is_kin = victim.race.is_some() && victim.race == member.race();
        match unicorn {
            _ if is_kin => self.answer_for(who, Conduct::OwnRaceSacrifice),
            Some(side) if side == faith.side && altar != faith.side => self.convert(who, altar),
            Some(side) if side == altar => {
                self.tell(Mood::Bad, "That beast was this god's own.");
                self.answer_for(who, Conduct::RejectedSacrifice);
            }
            Some(_) if altar == faith.side => {
                self.answer_for(who, Conduct::ForeignUnicorn);
                self.appease(who);
            }
            _ if altar == faith.side => {
                self.answer_for(who, Conduct::Sacrifice(victim.level));
                self.appease(who);
            }
            _ if faith.is_out_of_favour() => self.convert(who, altar),
            _ => self.contest_altar(who, faith.side, victim),
        }
    }

    fn convert(&mut self, who: Member, side: Alignment) {
        self.tell(
            Mood::Story,
            "The god of this altar has an opening, and takes the offering as an application.",
        );
        self.befall(who, |member, _, _| member.faith.as_mut().map(|it| it.convert(side)));
    }

    /// A high altar never changes sides.
    fn contest_altar(&mut self, who: Member, side: Alignment, victim: &Monster) {
        let sides = CONVERSION_DIE + u16::from(self.member(who).level);
        if matches!(self.role_underfoot(), Role::HighAltar(_))
            || self.state.rng.die(sides) <= CONVERSION_BAR
        {
            return self
                .tell(Mood::Plain, "Two gods pull at the altar, and it stays whose it was.");
        }
        self.build(self.state.place.at, Role::Altar(Altar::Of(side)));
        self.tell(Mood::Good, format!("The altar is {} now.", side.to_string().to_lowercase()));
        self.answer_for(who, Conduct::Sacrifice(victim.level));
        self.outrage_priest(who);
    }

    /// The priest of a temple whose altar has been taken turns on the party.
    fn outrage_priest(&mut self, who: Member) {
        let (world, chart) = (self.world.clone(), self.chart());
        let Some(temple) = chart.rooms.get(&self.state.place.at) else { return };
        let priest = chart.bands.iter().find_map(|(&square, band)| {
            let is_here =
                band.temper == Temper::Peaceful && chart.rooms.get(&square) == Some(temple);
            let chief = band.chief(&world.rules).filter(|it| it.office == Some(Office::Priest));
            Some((square, chief.filter(|_| is_here)?))
        });
        if let Some((square, priest)) = priest {
            self.rouse(square);
            self.tell(Mood::Bad, "\"My altar!\" The priest puts down the plate.");
            self.answer_for(who, Conduct::Angering(priest));
        }
    }

    /// Anger is soothed first, and then impatience. A god who has neither may give an artifact.
    fn appease(&mut self, who: Member) {
        let Some(faith) = &mut self.member_mut(who).faith else { return };
        let news = if faith.anger > 0 {
            faith.anger -= 1;
            if faith.anger > 0 {
                "The god is a little less angry."
            } else {
                "The god is angry no longer."
            }
        } else {
            faith.patience = faith.patience.saturating_sub(APPEASEMENT);
            if faith.patience > 0 {
                "The god is pleased, but has heard enough for now."
            } else {
                "The god is pleased, and would hear a prayer."
            }
        };
        let is_favoured = faith.patience == 0 && !faith.is_out_of_favour();
        self.tell(Mood::Good, news);
        let odds = GIFT_ODDS * (1 + u16::from(self.state.delve.gifts));
        if is_favoured
            && self.member(who).level >= GIFT_LEVEL
            && self.state.rng.one_in(odds)
            && let Some(kind) = self.gift_for(who)
        {
            self.state.delve.gifts = self.state.delve.gifts.saturating_add(1);
            self.tell(Mood::Good, "Something gleams in the ashes.");
            self.bestow(who, kind);
        }
    }

    /// The calling's own first gift, or else any artifact of the member's side.
    fn gift_for(&mut self, who: Member) -> Option<Id<ItemKind>> {
        let (rules, member) = (&self.world.rules, &self.state.party[who.index()]);
        let is_unmade = |kind: &Id<ItemKind>| !self.state.delve.artifacts.contains(kind);
        let is_prize = |kind| rules.callings.iter().any(|(_, calling)| calling.prize == Some(kind));
        let own = rules.items.iter().filter(|&(id, kind)| {
            kind.side.is_some() && kind.side == member.side(rules) && !is_prize(id)
        });
        let others: Vec<_> = own.map(|(id, _)| id).filter(is_unmade).collect();
        member
            .calling(rules)?
            .first_gift
            .filter(is_unmade)
            .or_else(|| self.state.rng.pick(&others).copied())
    }

    /// Gives a member the artifact that the quest holds for its calling.
    pub(in crate::game) fn award_prize(&mut self, who: Member) {
        let prize = self.member(who).calling(self.rules()).and_then(|calling| calling.prize);
        if let Some(kind) = prize.filter(|kind| !self.state.delve.artifacts.contains(kind)) {
            self.bestow(who, kind);
        }
    }

    fn bestow(&mut self, who: Member, kind: Id<ItemKind>) {
        let item = Item { secrets: Secrets::default(), ..self.forge(kind) };
        self.hand_item(who, item);
    }

    fn offer_amulet(&mut self, who: Member, faith: Faith, amulet: Item, from: ItemPlace) -> Reply {
        let Role::HighAltar(side) = self.role_underfoot() else { return Err(Refusal::NoHighAltar) };
        self.learn_kind(amulet.kind);
        if amulet.is(self.rules(), ItemTraits::COUNTERFEIT) {
            self.consume(who, from);
            self.tell(Mood::Bad, "It melts, with a smell of cheap glue.");
            self.answer_for(who, Conduct::FalseOffering);
        } else if side == faith.side {
            self.answer_for(who, Conduct::RightOffering);
            self.enter(Phase::Ended(Ending::Victory));
            return Ok(());
        } else {
            self.tell(
                Mood::Bad,
                "This god will not take it from a stranger, and the stranger's own god saw.",
            );
            self.answer_for(who, Conduct::WrongOffering);
        }
        self.spend_turn();
        Ok(())
    }
}
