//! What a battle leaves.

use crate::game::atlas::Band;
use crate::game::context::Context;
use crate::game::dungeon::floor::stall;
use crate::game::dungeon::{pets, steeds};
use crate::game::here::Here;
use crate::game::items::{ground, identity, packs};
use crate::game::journey::{Journey, March, arrival, quirks, traps, turn, wonders};
use crate::game::log::Mood;
use crate::game::party::{Member, growth};
use crate::game::phase::{Fight, Lock, Phase, Spoils};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Chest, Ending, TrapPlace};
use crate::rules::combat::{Consequence, Fighter, Part, Roster, Verdict};
use crate::rules::settings::{Dropped, Tamed, Turns};
use crate::rules::{Creature, Office, Square, riding};

/// Of battles that yield gold, the percentage in which it is in a chest.
const CHEST_CHANCE: i32 = 30;
const CHEST_TRAP_CHANCE: i32 = 50;
const CHEST_ITEM_CHANCE: i32 = 60;

/// Takes the party out of a battle that has its verdict.
pub(crate) fn leave(journey: &mut Journey, Fight { mut battle, lair, .. }: Fight) -> Reply<Phase> {
    let verdict = battle.verdict().ok_or(Refusal::NotNow)?;
    let consequences = battle.take_consequences();
    let rounds = battle.round();
    take_back_followers(&mut journey.here(), &battle.roster, verdict);
    let mut fighters = battle.roster.fighters.into_iter();
    Member::all()
        .zip(&mut fighters)
        .for_each(|(who, it)| journey.party.take_back(who, it.creature));
    let (gone, foes): (Vec<_>, Vec<_>) =
        fighters.filter(Fighter::is_principal_foe).partition(|it| it.fled);
    let foes: Vec<_> = foes.into_iter().map(|it| it.creature).collect();
    for member in &mut journey.party.members {
        journey.cx.change(member, riding::unseat_if_down);
    }
    steeds::reconcile(journey.party);
    journey.party.wake_sleepers();
    journey.party.purse.gold = battle.purse;
    journey.march.calm = March::CALM_STEPS;
    quirks::after_fight(&mut journey.here());
    if journey.cx.settings().turns == Turns::Counted {
        journey.delve.turn = journey.delve.turn.saturating_add(rounds);
    }
    let waits_for = match verdict {
        Verdict::Defeat => Some(Phase::Ended(Ending::Defeat)),
        Verdict::Victory => Some(Phase::Spoils(gather_spoils(journey, &foes))),
        Verdict::Escape => {
            break_off(journey, foes, lair);
            None
        }
    };
    let rules = journey.cx.rules();
    let keeps_shop =
        |it: &Creature| it.monster(rules).is_some_and(|it| it.office == Some(Office::Shopkeeper));
    for keeper in gone.into_iter().map(|it| it.creature).filter(keeps_shop) {
        stall::come_back(&mut journey.here(), keeper);
    }
    consequences.into_iter().for_each(|consequence| carry_out(journey, consequence));
    let phase = waits_for.unwrap_or_else(|| turn::free(journey));
    packs::unbundle(&mut journey.here());
    Ok(phase)
}

/// The allies and pets, and any that have been won over.
fn take_back_followers(here: &mut Here, roster: &Roster, verdict: Verdict) {
    let (allies, fighters) = (here.party.allies.0.len(), || roster.fighters.iter());
    here.party.allies.take_back(&mut here.cx, roster.allies().take(allies));
    let foes = fighters().filter(|it| it.is_principal_foe()).map(|it| it.creature.level);
    let beaten = (verdict == Verdict::Victory).then(|| foes.max().unwrap_or(0));
    let followers = fighters().filter(|it| it.part == Part::Ally).map(|it| it.creature.clone());
    for pet in here.party.pets.take_back(&mut here.cx, followers.skip(allies), beaten) {
        pets::mourn(here, &pet);
    }
    if here.cx.settings().tamed == Tamed::ForGood && verdict != Verdict::Defeat {
        for stray in fighters().filter(|it| it.is_won_over()) {
            here.party.pets.adopt(&mut here.cx, stray.creature.clone());
        }
    }
}

/// What is left of a floor's band goes back to its square.
fn break_off(journey: &mut Journey, mut foes: Vec<Creature>, lair: Option<Square>) {
    journey.cx.tell(Mood::Plain, "You break off the fight, and drag your fallen with you.");
    foes.retain(|foe| foe.is_living());
    if let Some((square, band)) = lair.zip(Band::of_survivors(&foes)) {
        journey.chart_mut().bands.insert(square, band);
    }
    arrival::retreat(journey);
}

fn carry_out(journey: &mut Journey, consequence: Consequence) {
    let (rules, leader) = (journey.cx.rules(), journey.party.leader());
    match consequence {
        Consequence::Used(kind) => identity::learn(&mut journey.here(), kind),
        Consequence::Worked(effect, span) => match wonders::check(journey.facts(), effect) {
            Ok(()) => wonders::work(journey, effect, span, leader),
            Err(refusal) => journey.cx.tell(Mood::Plain, refusal.to_string()),
        },
        Consequence::Identified(kind) => journey.journal.note_figures(kind),
        Consequence::Banished(kind) => journey.chart_mut().banish(rules, kind),
    }
}

fn gather_spoils(journey: &mut Journey, beaten: &[Creature]) -> Spoils {
    let rules = journey.cx.rules();
    let kinds = || beaten.iter().filter_map(|creature| creature.monster(rules));
    let gold: u32 = kinds()
        .filter(|kind| journey.party.plunders(rules, kind))
        .map(|kind| kind.gold.roll(journey.cx.rng).max(0).unsigned_abs())
        .sum();
    let is_boxed = gold > 0 && journey.story.is_none() && journey.cx.rng.percent(CHEST_CHANCE);
    let chest = is_boxed.then(|| fill_chest(journey, 2 * gold));
    beaten
        .iter()
        .filter_map(Creature::body_kind)
        .for_each(|kind| journey.journal.note_figures(kind));
    let here = &mut journey.here();
    here.cx.tell(Mood::Good, "The field is yours.");
    let experience = kinds().map(|kind| kind.experience).fold(0, u32::saturating_add);
    growth::award(&mut here.cx, here.party, experience);
    if gold > 0 && !is_boxed {
        here.cx.tell(Mood::Good, format!("You find {gold} gold."));
        here.party.purse.receive(&mut here.cx, gold);
    }
    if rules.settings.dropped == Dropped::OnGround {
        ground::leave_remains(here, beaten);
        pets::nose_about(here);
    }
    Spoils { chest }
}

/// Its item is from the map's own list, or else any that may be found at the map's level.
fn fill_chest(journey: &mut Journey, gold: u32) -> Chest {
    let mut chest = Chest { gold, ..Chest::default() };
    let (map, rules, rng) = (journey.map(), journey.cx.rules(), &mut *journey.cx.rng);
    if rng.percent(CHEST_ITEM_CHANCE) {
        let listed = rng.pick(&map.loot).copied();
        chest.items.extend(listed.or_else(|| journey.delve.find(rules, rng, map.level, &[])));
    }
    if rng.percent(CHEST_TRAP_CHANCE) {
        chest.trap = traps::random(journey, TrapPlace::Chest);
    }
    chest
}

pub(crate) fn offer_chest(cx: &mut Context, chest: Chest) -> Phase {
    cx.tell(Mood::Story, "There is a locked chest here.");
    Phase::Lock(Lock::Chest(chest))
}
