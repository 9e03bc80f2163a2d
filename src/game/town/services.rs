//! Goods, the bank, the training hall, and a magic store's services.

use super::Ware;
use super::visit::Visit;
use crate::game::context::Context;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, prices};
use crate::game::refusal::{Refusal, Reply};
use crate::rules::magic::Outcome;
use crate::rules::{
    self, Creature, Id, ItemKind, MINUTES_PER_HOUR, Service, SpellLevels, advancement, equipment,
    spell_levels,
};
use crate::text::counted;

/// Gives the kind of item that was bought.
pub(crate) fn buy(visit: &mut Visit, who: Member, index: usize) -> Reply<Id<ItemKind>> {
    let (rules, mut buyer) = (visit.cx.rules(), visit.party[who].clone());
    let Ware { item, left } = *visit.counter().wares().get(index).ok_or(rules::Refusal::NoItem)?;
    if left == Some(0) {
        return Err(Refusal::SoldOut(visit.delve.next_delivery()));
    }
    buyer.check_able()?;
    let price = prices::asking(rules, &buyer, item);
    equipment::stow(&mut buyer, rules, item)?;
    visit.pay(price)?;
    let news = format!("{} buys the {} for {price} gold.", buyer.name, item.name(rules));
    visit.cx.tell(Mood::Good, news);
    visit.party[who] = buyer;
    if left.is_some() {
        *visit.delve.sold.entry((item.kind, item.curse)).or_default() += 1;
    }
    Ok(item.kind)
}

pub(crate) fn deposit(visit: &mut Visit, gold: u32) -> Reply {
    visit.party.purse.deposit(&mut visit.cx, gold).map(|()| tell_balance(visit))
}

pub(crate) fn withdraw(visit: &mut Visit, gold: u32) -> Reply {
    visit.party.purse.withdraw(&mut visit.cx, gold).map(|()| tell_balance(visit))
}

pub(crate) fn tell_balance(visit: &mut Visit) {
    visit.cx.tell(Mood::Plain, format!("The account holds {} gold.", visit.party.purse.bank));
}

pub(crate) fn train(visit: &mut Visit, who: Member) -> Reply {
    let rules = visit.cx.rules();
    advancement::check_trainable(&visit.party[who], rules)?;
    visit.pay_for(Service::Training)?;
    let (cx, member) = (&mut visit.cx, &mut visit.party[who]);
    let (health, magic) = advancement::gain_level(member, rules, cx.rng);
    let magic = if magic > 0 { format!(", +{magic} MP") } else { String::new() };
    let gains = format!("+{health} HP{magic}, and better skills");
    cx.sound(Noise::LevelUp);
    cx.tell(Mood::Good, format!("{} reaches level {}: {gains}.", member.name, member.level));
    if let Some(level) = spell_levels::due(member, rules) {
        let way = "mages buy the book, and clerics donate at a temple";
        cx.tell(Mood::Clue, format!("Spell level {level} is within reach: {way}."));
    }
    Ok(())
}

pub(crate) fn buy_magic(visit: &mut Visit, who: Member, points: u32) -> Reply {
    let points = points.min(visit.counter().magic_for_sale(who)?);
    visit.pay(points * visit.counter().price_of(Service::MagicPoint))?;
    let gained = visit.party[who].magic.restore(points as i32);
    visit.cx.report(&visit.party[who], &[Outcome::Recharged(gained)]);
    Ok(())
}

pub(crate) fn buy_spellbook(visit: &mut Visit, who: Member) -> Reply {
    let (level, price) = visit.counter().spellbook_for(who)?;
    visit.pay(price)?;
    grant_spell_level(&mut visit.cx, &mut visit.party[who], level);
    Ok(())
}

pub(crate) fn grant_spell_level(cx: &mut Context, member: &mut Creature, level: u8) {
    (member.lore.granted, member.lore.donated) = (level, 0);
    let (name, hours) = (&member.name, SpellLevels::study_needed(level) / MINUTES_PER_HOUR);
    let hours = counted(hours, "hour");
    let news = format!("{name} may now learn spell level {level}, by resting for {hours}.");
    cx.tell(Mood::Good, news);
}
