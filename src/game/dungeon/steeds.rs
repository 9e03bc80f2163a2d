//! Saddling pets, and riding them.

use crate::game::here::Here;
use crate::game::items::packs;
use crate::game::log::Mood;
use crate::game::party::{Keeping, Member, Party};
use crate::game::refusal::{Refusal, Reply};
use crate::rules::{Attribute, Intrinsics, Item, ItemTraits, Traits, riding};

/// The percentage chance of getting a saddle on, for each point of Dexterity and of tameness. It
/// is halved for one who fumbles.
const SADDLING_CHANCE: i32 = 4;

/// Puts a saddle from the packs on a pet, or takes its own off.
pub(crate) fn toggle_saddle(here: &mut Here, who: Member, index: usize) -> Reply {
    let rules = here.cx.rules();
    here.party[who].check_able()?;
    let pet = here.party.pets.at_hand(index)?.clone();
    let saddle = rules.item_with(ItemTraits::SADDLE).ok_or(Refusal::NoSaddle)?;
    if pet.is_saddled {
        here.party.pets.0[index].is_saddled = false;
        reconcile(here.party);
        packs::make_for(here, who, Item::new(rules, saddle, 0));
        return Ok(());
    }
    if !rules.monsters[pet.body.kind].traits.intersects(Traits::RIDABLE) {
        return Err(Refusal::NoSteed(pet.name));
    }
    let spare = here.party.holdings().find(|(.., item)| item.is(rules, ItemTraits::SADDLE));
    let ((holder, slot, _), groom) = (spare.ok_or(Refusal::NoSaddle)?, &here.party[who]);
    let chance =
        SADDLING_CHANCE * i32::from(groom.attribute(rules, Attribute::Dexterity) + pet.tameness);
    if here.cx.rng.percent(if groom.has(rules, Intrinsics::FUMBLING) {
        chance.min(100) / 2
    } else {
        chance
    }) {
        here.party[holder].pack.remove(slot);
        here.party.pets.0[index].is_saddled = true;
        here.cx.tell(Mood::Good, format!("{} is saddled.", pet.name));
    } else {
        here.cx.tell(Mood::Plain, format!("{} will not stand still for it.", pet.name));
    }
    Ok(())
}

/// Has a member try to mount a pet, or has its rider get down.
pub(crate) fn toggle_ride(here: &mut Here, who: Member, index: usize) -> Reply {
    let (rules, pet) = (here.cx.rules(), here.party.pets.at_hand(index)?.clone());
    if pet.keeping == Keeping::Ridden {
        here.party.pets.0[index].keeping = Keeping::AtHeel;
        here.cx.tell(Mood::Plain, format!("{} is free to fight again.", pet.name));
        reconcile(here.party);
    } else if !rules.monsters[pet.body.kind].traits.intersects(Traits::RIDABLE) {
        return Err(Refusal::NoSteed(pet.name));
    } else if !pet.is_saddled {
        return Err(Refusal::Bareback(pet.name));
    } else if !riding::can_mount(&here.party[who], rules) {
        return Err(Refusal::NoRider(here.party[who].name.clone()));
    } else {
        here.cx.change(&mut here.party[who], |rider, rules, rng| {
            riding::mount(rider, rules, rng, pet.body.kind, pet.tameness)
        });
        here.party.pets.0[index].keeping = Keeping::Ridden;
        reconcile(here.party);
    }
    Ok(())
}

/// Frees each steed that has lost its rider, and each rider who has lost a steed.
pub(crate) fn reconcile(party: &mut Party) {
    let mut riders: Vec<_> =
        party.members.iter_mut().filter(|it| riding::steed(it).is_some()).collect();
    for pet in party.pets.0.iter_mut().filter(|pet| pet.keeping == Keeping::Ridden) {
        match riders
            .iter()
            .position(|it| pet.is_saddled && riding::steed(it) == Some(pet.body.kind))
        {
            Some(place) => _ = riders.remove(place),
            None => pet.keeping = Keeping::AtHeel,
        }
    }
    riders.into_iter().for_each(|rider| _ = rider.acquired.unhorse());
}
