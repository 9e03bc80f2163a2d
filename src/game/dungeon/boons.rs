//! Great magic that waits for the player to choose: wishes, shapes and genocide.

use std::cmp::Reverse;

use super::floor::hunt;
use crate::game::atlas::Band;
use crate::game::here::Here;
use crate::game::items::wishes;
use crate::game::items::wishes::Wish;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, growth};
use crate::game::refusal::{Refusal, Reply};
use crate::game::view::Facts;
use crate::game::world::Temper;
use crate::rules::{Boon, Conduct, Creature, Dice, Id, Intrinsics, Monster, Rules, form, health};
use crate::text::listed;

/// How many a plague sends.
const PLAGUE: Dice = Dice::new(1, 3).plus(3);

/// What the player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Wish(Wish),
    /// A shape to take, or a kind to wipe out.
    Monster(Id<Monster>),
    NewSelf,
    Nothing,
}

/// The oldest that a member is owed, if it is in a state to choose.
pub(crate) fn owed(member: &Creature) -> Option<Boon> {
    member.career.as_ref().filter(|_| member.can_act())?.boons.first().copied()
}

/// The kinds that may be named for a boon, the greatest first. Only those that have been met can be
/// wiped out.
pub(crate) fn candidates(facts: Facts, member: &Creature, boon: Boon) -> Vec<Id<Monster>> {
    let rules = &facts.site.world.rules;
    let mut kinds = match boon {
        Boon::Wish => Vec::new(),
        Boon::Shape => form::shapes(member, rules),
        Boon::Genocide | Boon::Extinction | Boon::Plague => facts
            .journal
            .bestiary
            .iter()
            .copied()
            .filter(|&it| rules.monsters[it].is_mortal_kind())
            .collect(),
    };
    kinds.retain(|kind| !facts.delve.uniques.contains(kind));
    kinds.sort_by_key(|&kind| Reverse(rules.monsters[kind].level));
    kinds
}

/// A monster must be one of the [`candidates`].
pub(crate) fn claim(here: &mut Here, who: Member, claim: Claim) -> Reply {
    match (owed(&here.party[who]).ok_or(Refusal::NotNow)?, claim) {
        (_, Claim::Nothing) => here.cx.tell(Mood::Plain, "The moment passes."),
        (Boon::Wish, Claim::Wish(wish)) => wishes::grant(here, who, wish),
        (Boon::Shape, Claim::NewSelf) => {
            here.cx.change(&mut here.party[who], |member, rules, rng| {
                Some(form::renew(member, rules, rng))
            })
        }
        (Boon::Shape, Claim::Monster(kind)) => {
            here.cx.change(&mut here.party[who], |member, rules, rng| {
                form::take_shape(member, rules, rng, kind)
            })
        }
        (Boon::Genocide, Claim::Monster(kind)) => wipe_out(here, who, &[kind]),
        (Boon::Extinction, Claim::Monster(kind)) => {
            wipe_out(here, who, &family(here.cx.rules(), kind))
        }
        (Boon::Plague, Claim::Monster(kind)) => send_for(here, kind),
        _ => return Err(Refusal::NotNow),
    }
    here.party[who].career.iter_mut().for_each(|career| _ = career.boons.remove(0));
    growth::update(&mut here.cx, here.party);
    Ok(())
}

/// The kind itself comes first.
fn family(rules: &Rules, kind: Id<Monster>) -> Vec<Id<Monster>> {
    let is_kin = |&(id, it): &(_, &Monster)| {
        id != kind && it.family == rules.monsters[kind].family && it.is_mortal_kind()
    };
    [kind].into_iter().chain(rules.monsters.iter().filter(is_kin).map(|(id, _)| id)).collect()
}

/// A member who wears the shape of one of them loses it, or dies if it cannot.
fn wipe_out(here: &mut Here, who: Member, kinds: &[Id<Monster>]) {
    let rules = here.cx.rules();
    here.delve.uniques.extend(kinds);
    let maps: Vec<_> = here
        .atlas
        .iter()
        .filter(|(_, chart)| !chart.bands.is_empty())
        .map(|(map, _)| map)
        .collect();
    maps.into_iter()
        .for_each(|map| here.atlas.chart_mut(map).remove_monsters(|it| kinds.contains(&it)));
    let names = listed(kinds.iter().map(|&kind| rules.monsters[kind].plural.clone()), "or");
    here.cx.sound(Noise::SpellCurse);
    here.cx.tell(Mood::Story, format!("It is very quiet. There are no more {names}, anywhere."));
    here.cx.judge(&mut here.party[who], Conduct::Banishing(&rules.monsters[kinds[0]]));
    for member in here
        .party
        .members
        .iter_mut()
        .filter(|it| it.body_kind().is_some_and(|it| kinds.contains(&it)))
    {
        here.cx.change(member, |member, rules, _| {
            if member.has(rules, Intrinsics::UNCHANGING) {
                health::annihilate(member)
            } else {
                member.revert()
            }
        });
    }
}

fn send_for(here: &mut Here, kind: Id<Monster>) {
    let band = Band::new(vec![(PLAGUE.roll(here.cx.rng) as u8, kind)], Temper::Awake);
    let plural = &here.cx.rules().monsters[kind].plural;
    let news = if hunt::post(here, here.place.at, band) {
        "Here are some"
    } else {
        "There is no room here for any"
    };
    *here.calm = 0;
    here.cx.tell(
        Mood::Bad,
        format!("The scroll was cursed, and works backwards. {news} more {plural}."),
    );
}
