//! Altars: sacrifice, and the offering of the amulet.

use super::gifts;
use crate::game::context::Context;
use crate::game::here::Here;
use crate::game::items::{ItemPlace, ground, identity};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Ending, Role, Temper};
use crate::rules::{Alignment, Altar, Conduct, Creature, Faith, Item, ItemTraits, Monster, Office};

/// Each sacrifice shortens the wait before the next prayer by this many turns.
const APPEASEMENT: u16 = 150;
/// An altar changes sides if a die of this many sides and the level beats the number.
const CONVERSION_DIE: u16 = 8;
const CONVERSION_BAR: i32 = 5;

/// Lays all that the party carries on the altar, which shows what is blessed and what cursed.
pub(crate) fn consult(here: &mut Here) -> Reply {
    here.site().role_underfoot().altar().ok_or(Refusal::NoAltar)?;
    let (mut blessed, mut cursed) = (0, 0);
    for member in &mut here.party.members {
        for item in member.pack.items_mut().filter(|item| item.secrets.curse) {
            item.secrets.curse = false;
            blessed += i32::from(item.curse.sign() > 0);
            cursed += i32::from(item.curse.is_cursed());
        }
        member.pack.tidy(here.cx.rules());
    }
    let news = match (blessed, cursed) {
        (0, 0) => "The altar has nothing new to say of them".into(),
        _ => format!("{blessed} shine with a blessing, and {cursed} darken with a curse"),
    };
    here.cx.tell(Mood::Clue, format!("You lay out your things. {news}."));
    Ok(())
}

/// The right offering ends the game.
pub(crate) fn sacrifice(here: &mut Here, who: Member, from: ItemPlace) -> Reply<Option<Ending>> {
    let (rules, site, member) = (here.cx.rules(), here.site(), &here.party[who]);
    let item = from.item(site, member)?;
    member.check_able()?;
    let (altar, faith) = site.role_underfoot().altar().zip(member.faith).ok_or(Refusal::NoAltar)?;
    if item.is(rules, ItemTraits::OFFERING | ItemTraits::COUNTERFEIT) {
        return offer_amulet(here, who, faith, item, from);
    }
    let victim = item.carcass(rules).filter(|_| item.is(rules, ItemTraits::CORPSE));
    let victim = victim.ok_or(Refusal::NoSacrifice)?;
    ground::consume(here, who, from);
    here.cx.sound(Noise::SpellFire);
    here.cx.tell(Mood::Plain, format!("{} offers the {}.", here.party[who].name, item.noun(rules)));
    match altar {
        _ if item.is_tainted(rules, here.delve.turn) => {
            here.cx.tell(Mood::Plain, "It is too stale to interest anyone.");
        }
        Altar::Moloch => {
            here.cx.tell(Mood::Bad, "Moloch laughs, and the flame goes out.");
            here.cx.judge(&mut here.party[who], Conduct::RejectedSacrifice);
        }
        Altar::Of(side) => burn(here, who, faith, side, victim),
    }
    Ok(None)
}

fn burn(here: &mut Here, who: Member, faith: Faith, altar: Alignment, victim: &Monster) {
    let (cx, member) = (&mut here.cx, &mut here.party[who]);
    let unicorn = victim.side.filter(|_| victim.office == Some(Office::Unicorn));
    let is_kin = victim.race.is_some() && victim.race == member.race();
    match unicorn {
        _ if is_kin => cx.judge(member, Conduct::OwnRaceSacrifice),
        Some(side) if side == faith.side && altar != faith.side => convert(cx, member, altar),
        Some(side) if side == altar => {
            cx.tell(Mood::Bad, "That beast was this god's own.");
            cx.judge(member, Conduct::RejectedSacrifice);
        }
        Some(_) if altar == faith.side => {
            cx.judge(member, Conduct::ForeignUnicorn);
            appease(here, who);
        }
        _ if victim.is_beneath(member.level) => {
            cx.tell(Mood::Plain, "The gods expect better of you than that.")
        }
        _ if altar == faith.side => {
            cx.judge(member, Conduct::Sacrifice(victim.level));
            appease(here, who);
        }
        _ if faith.is_out_of_favour() => convert(cx, member, altar),
        _ => contest(here, who, faith.side, victim),
    }
}

fn convert(cx: &mut Context, member: &mut Creature, side: Alignment) {
    let news = "The god of this altar has an opening, and takes the offering as an application.";
    cx.tell(Mood::Story, news);
    cx.change(member, |member, _, _| member.faith.as_mut().map(|it| it.convert(side)));
}

/// A high altar never changes sides.
fn contest(here: &mut Here, who: Member, side: Alignment, victim: &Monster) {
    let sides = CONVERSION_DIE + u16::from(here.party[who].level);
    if matches!(here.site().role_underfoot(), Role::HighAltar(_))
        || here.cx.rng.die(sides) <= CONVERSION_BAR
    {
        return here.cx.tell(Mood::Plain, "Two gods pull at the altar, and it stays whose it was.");
    }
    here.build(here.place.at, Role::Altar(Altar::Of(side)));
    here.cx.tell(Mood::Good, format!("The altar is {} now.", side.to_string().to_lowercase()));
    here.cx.judge(&mut here.party[who], Conduct::Sacrifice(victim.level));
    outrage_priest(here, who);
}

/// The priest of a temple whose altar has been taken turns on the party.
fn outrage_priest(here: &mut Here, who: Member) {
    let (rules, chart) = (here.cx.rules(), here.site().chart);
    let Some(temple) = chart.rooms.get(&here.place.at) else { return };
    let priest = chart.bands.iter().find_map(|(&square, band)| {
        let is_here = band.temper == Temper::Peaceful && chart.rooms.get(&square) == Some(temple);
        let chief = band.chief(rules).filter(|it| is_here && it.office == Some(Office::Priest));
        Some((square, chief?))
    });
    if let Some((square, priest)) = priest {
        here.chart_mut().set_temper(square, Temper::Awake);
        here.cx.tell(Mood::Bad, "\"My altar!\" The priest puts down the plate.");
        here.cx.judge(&mut here.party[who], Conduct::Angering(priest));
    }
}

/// Anger is soothed first, and then impatience. A god who has neither may give an artifact.
fn appease(here: &mut Here, who: Member) {
    let Some(faith) = &mut here.party[who].faith else { return };
    faith.is_in_debt = false;
    let news = if faith.anger > 0 {
        faith.anger -= 1;
        if faith.anger > 0 { "a little less angry" } else { "angry no longer" }
    } else {
        faith.patience = faith.patience.saturating_sub(APPEASEMENT);
        match faith.patience {
            0 => "pleased, and would hear a prayer",
            _ => "pleased, but has heard enough for now",
        }
    };
    here.cx.tell(Mood::Good, format!("The god is {news}."));
    if faith.patience == 0 && !faith.is_out_of_favour() {
        gifts::reward(here, who);
    }
}

fn offer_amulet(
    here: &mut Here,
    who: Member,
    faith: Faith,
    amulet: Item,
    from: ItemPlace,
) -> Reply<Option<Ending>> {
    let Role::HighAltar(side) = here.site().role_underfoot() else {
        return Err(Refusal::NoHighAltar);
    };
    identity::learn(here, amulet.kind);
    let (conduct, ending) = if amulet.is(here.cx.rules(), ItemTraits::COUNTERFEIT) {
        ground::consume(here, who, from);
        here.cx.tell(Mood::Bad, "It melts, with a smell of cheap glue.");
        (Conduct::FalseOffering, None)
    } else if side == faith.side {
        (Conduct::RightOffering, Some(Ending::Victory))
    } else {
        let news = "This god will not take it from a stranger, and the stranger's own god saw.";
        here.cx.tell(Mood::Bad, news);
        (Conduct::WrongOffering, None)
    };
    here.cx.judge(&mut here.party[who], conduct);
    Ok(ending)
}
