//! The temple: healing, and the donations by which clerics earn their spells.

use super::visit::Visit;
use super::{Remedy, services};
use crate::game::dungeon::religion::piety;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::Reply;
use crate::rules::{Relief, Service, health};

pub(crate) fn buy_remedy(visit: &mut Visit, who: Member) -> Reply {
    let Remedy { service, ills, banes, price } = visit.counter().remedy(who)?;
    visit.pay(price)?;
    let points = price / visit.counter().price_of(service);
    let member = &mut visit.party[who];
    let mut outcomes = match service {
        Service::HitPoint => health::heal(member, points as i32),
        _ if !ills.is_empty() || !banes.is_empty() => {
            let ended = Vec::from_iter(
                ills.iter().filter_map(|&ill| member.conditions.relieve(ill, Relief::WHOLE)),
            );
            ended.into_iter().chain(member.acquired.revoke(banes)).collect()
        }
        _ => Vec::from_iter(health::cure(member, member.status())),
    };
    if service == Service::Resurrection {
        outcomes.append(&mut health::heal(member, member.health.missing()));
    }
    visit.cx.sound(Noise::SpellHeal);
    visit.cx.report(member, &outcomes);
    Ok(())
}

pub(crate) fn donate(visit: &mut Visit, who: Member, gold: u32) -> Reply {
    if visit.party[who].faith.is_some() {
        return piety::give_alms(&mut visit.cx, visit.party, who, None, gold);
    }
    visit.party[who].check_able()?;
    visit.pay(gold)?;
    let due = visit.counter().donation_due(who);
    let (cx, donor) = (&mut visit.cx, &mut visit.party[who]);
    match due {
        Some((level, due)) if gold >= due => {
            cx.sound(Noise::SpellHoly);
            services::grant_spell_level(cx, donor, level);
        }
        Some((_, due)) => {
            donor.lore.donated += gold;
            let hint = format!("{} more would earn a blessing.", due - gold);
            cx.tell(Mood::Plain, format!("The priest goes on holding out the plate. {hint}"));
        }
        None => cx.tell(Mood::Plain, "The priest thanks you, on behalf of the roof."),
    }
    Ok(())
}
