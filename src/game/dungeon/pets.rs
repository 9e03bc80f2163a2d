//! What pets do between battles, by themselves and when they are told to.

use super::steeds;
use crate::game::atlas::Band;
use crate::game::context::Context;
use crate::game::here::Here;
use crate::game::items::{ground, packs};
use crate::game::log::{Mood, Noise};
use crate::game::party::{Keeping, PET_LIMIT, Pet};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Spot, Temper};
use crate::rules::magic::Outcome;
use crate::rules::{Creature, Hunger, Item, ItemTraits, Rules, Square};

const TURNS_PER_BITE: u32 = 2;
/// A point of tameness goes in so many turns alone in the dungeon, and in so many of starving.
const PINING_TURNS: u32 = 150;
const STARVING_TURNS: u32 = 20;
/// One that goes wild bears a grudge one time in so many.
const GRUDGE_ODDS: u16 = 2;

/// Lets a turn go by for each.
pub(crate) fn live(here: &mut Here) {
    for index in 0..here.party.pets.0.len() {
        match here.party.pets.0[index].keeping.left_at() {
            None => follow(here, index),
            Some(spot) => wait(here, index, spot),
        }
    }
    let wild: Vec<_> = here.party.pets.0.extract_if(.., |pet| pet.tameness == 0).collect();
    wild.iter().for_each(|pet| go_wild(here, pet));
    steeds::reconcile(here.party);
}

/// The hungry help themselves from the packs, as the members do.
fn follow(here: &mut Here, index: usize) {
    let (turn, is_hungry) =
        (here.delve.turn, here.party.pets.0[index].stomach.hunger() >= Hunger::Hungry);
    let meal = is_hungry.then(|| take_food(here)).flatten();
    let pet = &mut here.party.pets.0[index];
    if let Some(food) = meal {
        eat(&mut here.cx, pet, food);
    }
    pet.mend(turn);
    if turn.is_multiple_of(TURNS_PER_BITE)
        && let Some(Outcome::Hungered(hunger)) = pet.stomach.feed(-1)
        && hunger > Hunger::Hungry
    {
        here.cx.tell(Mood::Bad, format!("{} whines for food, and you have none.", pet.name));
    }
    if pet.stomach.hunger() == Hunger::Starving && turn.is_multiple_of(STARVING_TURNS) {
        pet.tameness -= 1;
    }
}

/// It finds its own food. Above ground someone makes a fuss of it, and it stays tame.
fn wait(here: &mut Here, index: usize, spot: Spot) {
    let (turn, pet) = (here.delve.turn, &mut here.party.pets.0[index]);
    pet.mend(turn);
    if here.cx.world.maps[spot.map].depth > 0 && turn.is_multiple_of(PINING_TURNS) {
        pet.tameness -= 1;
    }
}

/// One that was left on a floor lives on there as a band.
fn go_wild(here: &mut Here, pet: &Pet) {
    let saddle = if pet.is_saddled { ", saddle and all" } else { "" };
    here.cx.tell(Mood::Bad, format!("You have a sad feeling. {} has gone wild{saddle}.", pet.name));
    if let Some(Spot { map, at }) = pet.keeping.left_at() {
        let temper = if here.cx.rng.one_in(GRUDGE_ODDS) { Temper::Awake } else { Temper::Peaceful };
        let band = Band::new(vec![(1, pet.body.kind)], temper);
        here.atlas.chart_mut(map).bands.entry(at).or_insert(band);
    }
}

/// Marks the grave on the map, unless the player has written something there.
pub(crate) fn mourn(here: &mut Here, pet: &Pet) {
    here.cx.sound(Noise::Death);
    here.cx.tell(Mood::Bad, format!("{} is dead. No one says anything for a while.", pet.name));
    let saddle = here.cx.rules().item_with(ItemTraits::SADDLE).filter(|_| pet.is_saddled);
    saddle.into_iter().for_each(|kind| packs::receive(here, Item::new(here.cx.rules(), kind, 0)));
    let (map, at) = (here.map(), here.place.at);
    if !here.site().chart.notes.contains_key(&at) {
        here.chart_mut().write_note(map, at, &format!("Here lies {}", pet.name));
    }
}

/// They look over what is underfoot, shy at anything cursed, and eat a corpse if they have room.
pub(crate) fn nose_about(here: &mut Here) {
    let Some(name) = here.party.pets.present().next().map(|pet| pet.name.clone()) else { return };
    let (rules, at, turn) = (here.cx.rules(), here.place.at, here.delve.turn);
    let heap = here.chart_mut().heaps.get_mut(&at).map_or(&mut [][..], |heap| &mut heap.items);
    let mut shunned = Vec::new();
    for item in heap.iter_mut().filter(|item| item.curse.is_cursed() && item.secrets.curse) {
        shunned.push(item.noun(rules));
        item.secrets.curse = false;
    }
    for noun in shunned {
        here.cx.tell(Mood::Clue, format!("{name} shies at the {noun}: there is a curse here."));
    }
    let is_meat = |&it: &Item| it.is(rules, ItemTraits::CORPSE) && is_fodder(rules, it, turn);
    let eater = here.party.pets.0.iter().position(|pet| pet.is_present() && pet.is_peckish());
    if let Some(eater) = eater.filter(|_| !here.site().is_in_shop())
        && let Some(place) = here.site().underfoot().iter().position(is_meat)
    {
        let food = here.site().underfoot()[place];
        ground::consume_underfoot(here, place);
        eat(&mut here.cx, &mut here.party.pets.0[eater], food);
    }
}

/// Plain fare, or a fresh corpse that would do nothing to a member who ate it.
fn is_fodder(rules: &Rules, item: Item, turn: u32) -> bool {
    let meat = item.carcass(rules).and_then(|monster| monster.meat.as_ref());
    let is_plain_meat = meat.is_some_and(|meat| meat.power.is_none());
    item.is(rules, ItemTraits::STAPLE)
        || (item.is(rules, ItemTraits::CORPSE) && is_plain_meat && !item.is_tainted(rules, turn))
}

/// Takes the cheapest fodder out of a pack.
fn take_food(here: &mut Here) -> Option<Item> {
    let rules = here.cx.rules();
    let fodder = here.party.holdings().filter(|&(.., it)| is_fodder(rules, it, here.delve.turn));
    let (holder, slot, food) = fodder.min_by_key(|&(.., it)| rules.items[it.kind].value)?;
    here.party[holder].pack.expend(rules, slot);
    Some(food)
}

fn eat(cx: &mut Context, pet: &mut Pet, food: Item) {
    pet.stomach.feed(food.nutrition(cx.rules()));
    pet.tameness = Pet::DEVOTED.min(pet.tameness + 1);
    cx.sound(Noise::Eat);
    cx.tell(Mood::Plain, format!("{} eats the {}.", pet.name, food.noun(cx.rules())));
}

pub(crate) fn feed(here: &mut Here, index: usize) -> Reply {
    let pet = here.party.pets.at_hand(index)?;
    if pet.stomach.hunger() == Hunger::Satiated {
        return Err(Refusal::NoNeed(pet.name.clone()));
    }
    let food = take_food(here).ok_or(Refusal::NoFodder)?;
    eat(&mut here.cx, &mut here.party.pets.0[index], food);
    Ok(())
}

pub(crate) fn toggle_leash(here: &mut Here, index: usize) -> Reply {
    let has_spare = here.party.has_spare_leash(here.cx.rules());
    let pet = here.party.pets.at_hand(index)?;
    let news;
    (pet.keeping, news) = match pet.keeping {
        Keeping::Leashed => (Keeping::AtHeel, "is off the leash"),
        _ if has_spare => (Keeping::Leashed, "is on the leash, and bears it"),
        _ => return Err(Refusal::NoLeash),
    };
    here.cx.tell(Mood::Plain, format!("{} {news}.", pet.name));
    steeds::reconcile(here.party);
    Ok(())
}

/// Wins over the chief of the band on a square with food. Any others wander off.
pub(crate) fn befriend(here: &mut Here, square: Square) -> Reply {
    let band = here.site().chart.bands.get(&square).ok_or(Refusal::NotNow)?;
    let kind = band.troops.first().ok_or(Refusal::NotNow)?.1;
    if here.party.pets.0.len() >= PET_LIMIT {
        return Err(Refusal::TooManyPets(PET_LIMIT));
    }
    take_food(here).ok_or(Refusal::NoFodder)?;
    here.chart_mut().bands.remove(&square);
    let stray = Creature::spawn(here.cx.rules(), here.cx.rng, kind);
    here.cx.sound(Noise::Eat);
    here.party.pets.adopt(&mut here.cx, stray);
    Ok(())
}

/// The party is snatched off its floor. A leash that has been parted with holds nothing.
pub(crate) fn leave_behind(here: &mut Here) {
    let leashes = here.party.leashes(here.cx.rules());
    let leashed = here.party.pets.0.iter_mut().filter(|pet| pet.keeping == Keeping::Leashed);
    leashed.skip(leashes).for_each(|pet| pet.keeping = Keeping::AtHeel);
    here.party.pets.lose(&mut here.cx, here.place.into());
}

/// Has it stay, or calls it from anywhere on the same map.
pub(crate) fn toggle_stay(here: &mut Here, index: usize) -> Reply {
    let pet = here.party.pets.get_mut(index)?;
    let news;
    (pet.keeping, news) = match pet.keeping.left_at() {
        None => (Keeping::Waiting(here.place.into()), "sits, and watches you go"),
        Some(spot) if spot.map == here.place.map => (Keeping::AtHeel, "comes at your whistle"),
        Some(_) => return Err(Refusal::PetAway(pet.name.clone())),
    };
    here.cx.tell(Mood::Plain, format!("{} {news}.", pet.name));
    steeds::reconcile(here.party);
    Ok(())
}

/// It carries off a ware of its own choosing, for which neither keeper nor god blames anyone.
pub(crate) fn pilfer(here: &mut Here, index: usize) -> Reply {
    let (site, depth) = (here.site(), here.map().depth);
    let heaps = site.chart.heaps.iter().filter(|&(&at, _)| site.is_in_shop() && site.is_shop(at));
    let wares = heaps.flat_map(|(&at, heap)| heap.items.iter().enumerate().map(move |it| (at, it)));
    let wares = wares.filter(|(_, (_, item))| !item.curse.is_cursed());
    let wares: Vec<_> = wares.map(|(at, (place, _))| (at, place)).collect();
    let pet = here.party.pets.at_hand(index)?;
    let name = pet.name.clone();
    if wares.is_empty() {
        return Err(Refusal::NothingToPilfer);
    } else if pet.keeping == Keeping::Leashed || pet.tameness < Pet::TRUSTY {
        return Err(Refusal::NoThief(name));
    } else if pet.robbed >= depth {
        return Err(Refusal::KnownThief(name));
    }
    pet.robbed = depth;
    let (at, place) = wares[here.cx.rng.below(wares.len())];
    here.cx.tell(Mood::Good, format!("{name} strolls out, and the shopkeeper sees nothing."));
    if let Some(ware) = here.chart_mut().change_heap(at, |heap| heap.items.remove(place)) {
        packs::receive(here, ware);
    }
    Ok(())
}
