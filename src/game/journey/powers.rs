//! Spells and items outside combat.

use std::sync::Arc;

use super::{Journey, arrival, wonders};
use crate::game::atlas::Site;
use crate::game::here::Here;
use crate::game::items::{crafts, identity, packs};
use crate::game::log::Mood;
use crate::game::party::{Member, Party, raising};
use crate::game::refusal::{Refusal, Reply};
use crate::game::view::Facts;
use crate::game::world::Setting;
use crate::rules::magic::{
    self, Area, BookSpell, Caster, CreatureEffect, Discipline, Effect, Outcome, Power, Source,
    When, casting, futility,
};
use crate::rules::{self, Conduct, Creature, Item, Rules, Status, equipment};

/// How the party has stopped, which some spells care about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Standing,
    Encamped,
}

/// What a power is used on. It counts only if the power is for one creature, or for an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Member(Member),
    /// A slot in a member's pack.
    Item(Member, usize),
    /// A place among the party's pets.
    Pet(usize),
}

impl From<Member> for Target {
    fn from(who: Member) -> Self {
        Self::Member(who)
    }
}

/// The spells of the books that a member has at hand, learnt or not, and the powers of its birth
/// and its shape.
pub(crate) fn at_hand(site: Site, member: &Creature) -> Vec<Source> {
    let rules = &site.world.rules;
    let has_book =
        |book| member.pack.items().iter().chain(site.underfoot()).any(|it| it.kind == book);
    let prays = member.discipline(rules).filter(|_| member.is_living()).map(Discipline::prays);
    let is_own_kind = |spell: &BookSpell| {
        spell.terms.iter().any(|(it, terms)| terms.is_some() && Some(it.prays()) == prays)
    };
    let spells = rules.book_spells.iter().filter(|(_, it)| is_own_kind(it) && has_book(it.book));
    let innates = casting::innates(member, rules).into_iter().map(|(id, _)| Source::Innate(id));
    let talents = (0..member.talents(rules).len()).map(Source::Talent);
    spells.map(|(id, _)| Source::Book(id)).chain(innates).chain(talents).collect()
}

/// The power behind `source`, provided that it can be used here.
pub(crate) fn check<'a>(
    facts: Facts<'a>,
    who: Member,
    source: Source,
    halt: Halt,
) -> Reply<&'a Arc<Power>> {
    let (rules, user) = (&facts.site.world.rules, &facts.party[who]);
    let power = casting::power(user, rules, source)?;
    match power.when {
        _ if !power.works_outside_battle() => return Err(rules::Refusal::OnlyInCombat.into()),
        When::Combat => return Err(rules::Refusal::OnlyInCombat.into()),
        When::Dungeon if halt != Halt::Encamped && facts.site.map.setting != Setting::Dungeon => {
            return Err(Refusal::OnlyInDungeon);
        }
        When::Dungeon | When::Town | When::Any => {}
    }
    casting::check_reading(user, rules, source, &facts.surroundings())?;
    if casting::is_spoken(user, rules, source) {
        facts.party.check_voice(rules)?;
    }
    if !facts.site.world.has_floors() && futility::needs_floors(power) {
        return Err(Refusal::NoFloors);
    }
    for effect in power.certain_effects() {
        if let Effect::World(effect) = *effect {
            wonders::check(facts, effect)?;
        }
    }
    Ok(power)
}

/// The items that a power for an item would work on, each as its holder and slot.
pub(crate) fn craft_targets(
    party: &Party,
    rules: &Rules,
    who: Member,
    source: Source,
) -> Vec<(Member, usize)> {
    let Ok(power) = casting::power(&party[who], rules, source) else { return Vec::new() };
    let suits = |&(holder, slot, item): &(Member, usize, Item)| {
        let works_on_it = |effect: &Effect| matches!(effect, Effect::Item(craft) if craft.check(rules, item).is_ok());
        (holder, Source::Item(slot)) != (who, source) && power.possible_effects().any(works_on_it)
    };
    party.holdings().filter(suits).map(|(holder, slot, _)| (holder, slot)).collect()
}

/// Uses an item, with whatever is in the way put down for the moment.
pub(crate) fn invoke_with_hands_free(journey: &mut Journey, who: Member, slot: usize) -> Reply {
    let (rules, mut user) = (journey.cx.rules(), journey.party[who].clone());
    let item = user.pack.get(slot)?;
    let hands = if item.readied { 0 } else { rules.items[item.kind].hands };
    let put_down = equipment::free_hands(&mut user, rules, hands)?;
    let put_down: Vec<_> = put_down.into_iter().map(|slot| user.pack.items()[slot]).collect();
    journey.party[who] = user;
    let result = invoke(journey, who, Source::Item(slot), who.into(), Halt::Standing);
    for held in put_down {
        journey.party[who]
            .pack
            .items_mut()
            .filter(|it| **it == held)
            .take(1)
            .for_each(|it| it.readied = true);
    }
    result
}

/// Casts a spell or uses an item.
pub(crate) fn invoke(
    journey: &mut Journey,
    who: Member,
    source: Source,
    mut target: Target,
    halt: Halt,
) -> Reply {
    let (rules, power) = (journey.cx.rules(), check(journey.facts(), who, source, halt)?.clone());
    if power.area == Area::Item {
        let items = craft_targets(journey.party, rules, who, source);
        if !items.into_iter().any(|(holder, slot)| target == Target::Item(holder, slot)) {
            return Err(rules::Refusal::WrongItem.into());
        }
    }
    let caster =
        Caster::using(rules, &journey.party[who], source).amid(&journey.facts().surroundings());
    if pay_for(&mut journey.here(), who, source, &mut target) {
        journey.cx.sound(power.element.into());
        for power in power.unfold(journey.cx.rng, caster) {
            work(journey, &power, caster, who, target);
        }
    }
    packs::unbundle(&mut journey.here());
    Ok(())
}

/// Whether a member is fit to use an item here, whatever its kind may be.
pub(crate) fn check_handling(facts: Facts, user: &Creature, slot: usize) -> Reply {
    let (rules, source) = (&facts.site.world.rules, Source::Item(slot));
    casting::power(user, rules, source)?;
    casting::check_reading(user, rules, source, &facts.surroundings())?;
    if casting::is_spoken(user, rules, source) { facts.party.check_voice(rules) } else { Ok(()) }
}

/// Uses an item of an unknown kind on its user, or on whatever it happens to suit. To be asked for a
/// target, or told why there is none, would be a free look at it.
pub(crate) fn use_unknown(journey: &mut Journey, who: Member, slot: usize, halt: Halt) {
    let source = Source::Item(slot);
    let mut items = craft_targets(journey.party, journey.cx.rules(), who, source);
    journey.cx.rng.shuffle(&mut items);
    let is_readied =
        |&(holder, slot): &(Member, usize)| journey.party[holder].pack.items()[slot].readied;
    let item = items.into_iter().max_by_key(|it| (is_readied(it), it.0 == who));
    let target = item.map_or(who.into(), |(holder, slot)| Target::Item(holder, slot));
    if invoke(journey, who, source, target, halt).is_err() {
        waste(&mut journey.here(), who, slot);
    }
}

/// Uses up an item that has nothing to work on.
pub(crate) fn waste(here: &mut Here, who: Member, slot: usize) {
    pay_for(here, who, Source::Item(slot), &mut who.into());
    here.cx.tell(Mood::Plain, "This was not the time for it, and it is wasted.");
}

/// Tells whether the power works. A target in the pack moves up if the source is used up.
fn pay_for(here: &mut Here, who: Member, source: Source, target: &mut Target) -> bool {
    let user = &mut here.party[who];
    let before = user.pack.clone();
    let outcomes = casting::pay_for(user, here.cx.rules(), here.cx.rng, source);
    if let Some(used) = source.slot() {
        if let Target::Item(holder, slot) = target
            && *holder == who
            && *slot > used
        {
            *slot -= before.items().len() - user.pack.items().len();
        }
        identity::learn(here, before.items()[used].kind);
    }
    here.cx.report(&here.party[who], &outcomes);
    !outcomes.contains(&Outcome::Fizzled)
}

fn work(journey: &mut Journey, power: &Power, caster: Caster, who: Member, target: Target) {
    if !power.flourish.is_empty() {
        journey.cx.tell(Mood::Plain, format!("{} {}", journey.party[who].name, power.flourish));
    }
    let is_reached = |&member: &Member| match power.area {
        Area::Party => true,
        Area::User => member == who,
        area => area.picks_member() && target == Target::Member(member),
    };
    for member in Member::all().filter(is_reached) {
        let (realm, patient) = (journey.map().realm, &mut journey.party[member]);
        let is_raising = patient.status() == Status::Dead
            && power.always_does(&Effect::Creature(CreatureEffect::Cure(Status::Dead)));
        if !(is_raising && raising::goes_astray(&mut journey.cx, realm, patient)) {
            arrival::affect(journey, power, caster, member);
        }
    }
    if let Target::Pet(index) = target {
        tend(&mut journey.here(), power, caster, who, index);
    }
    if let Target::Item(holder, slot) = target {
        for craft in power.item_effects(journey.cx.rules(), journey.cx.rng, caster) {
            crafts::work(&mut journey.here(), craft, caster, holder, slot);
        }
    }
    wonders::work_all(journey, power, caster, who);
}

/// Works a power on a pet, which keeps only the hit points of it.
fn tend(here: &mut Here, power: &Power, caster: Caster, who: Member, index: usize) {
    let (rules, Ok(pet)) = (here.cx.rules(), here.party.pets.at_hand(index)) else { return };
    let mut patient = pet.creature(rules);
    let outcomes = magic::apply(power, rules, here.cx.rng, caster, &mut patient).outcomes;
    here.cx.report(&patient, &outcomes);
    if pet.body.health.restore(patient.health.now - pet.body.health.now) > 0 {
        here.cx.judge(&mut here.party[who], Conduct::Mercy);
    }
}
