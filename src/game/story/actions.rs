//! The instructions that change the game at once.

use crate::game::context::Context;
use crate::game::dungeon::religion::gifts;
use crate::game::items::packs;
use crate::game::journey::{Journey, arrival, traps, turn};
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, growth};
use crate::game::world::{Action, Map};
use crate::rules::{Attribute, Creature, Direction, Id, Skill, advancement};

/// `map` is the one that the event belongs to.
pub(crate) fn perform(journey: &mut Journey, action: &Action, map: Id<Map>, actor: Member) {
    let Journey { cx, party, journal, .. } = journey;
    match *action {
        Action::Note(ref text) => cx.tell(Mood::Story, text),
        Action::Show(ref portrait) => {
            journey.story.iter_mut().for_each(|event| event.portrait.clone_from(portrait));
        }
        Action::Sound(noise) => cx.sound(noise),
        Action::Set(flag) => _ = journal.flags.insert(flag),
        Action::Clear(flag) => _ = journal.flags.remove(&flag),
        Action::Clue(clue) => journal.note_clue(cx, clue),
        Action::Give(item) => packs::receive(&mut journey.here(), item),
        Action::Take(kind) => packs::surrender(&mut journey.here(), kind),
        Action::Gold(gold) => {
            cx.tell(Mood::Good, format!("You receive {gold} gold."));
            party.purse.receive(cx, gold);
        }
        Action::Pay(gold) => {
            party.purse.lose(gold);
            cx.sound(Noise::Coins);
        }
        Action::Experience(experience) => growth::award(cx, party, experience),
        Action::Raise(attribute) => raise(cx, &mut party[actor], attribute),
        Action::Teach(skill, gain) => teach(cx, &mut party[actor], skill, gain),
        Action::Apply(ref power) => {
            cx.sound(power.element.into());
            traps::unleash(journey, power, actor);
        }
        Action::Go(place) => {
            cx.sound(if place.map == journey.place.map { Noise::Teleport } else { Noise::Stairs });
            journey.march.came_from = None;
            arrival::put_party(journey, place);
            journey.party.pets.find(&mut journey.cx, place.into());
        }
        Action::Prize(calling) => gifts::award_prize(&mut journey.here(), actor, calling),
        Action::Build(ref squares, fixture) => {
            let fixtures = &mut journey.atlas.chart_mut(map).fixtures;
            fixtures.retain(|square, _| !squares.contains(square));
            fixtures.extend(squares.iter().filter_map(|&square| Some((square, fixture?))));
        }
        Action::Reset => {
            journey.atlas.chart_mut(map).fixtures.clone_from(&cx.world.maps[map].fixtures)
        }
        Action::Join(kind) => party.allies.join(cx, kind),
        Action::Part(kind) => party.allies.part(cx, kind),
        Action::Back => arrival::retreat(journey),
        Action::Face(way) => {
            journey.place.facing = way.unwrap_or_else(|| Direction::North.turned(cx.rng.below(4)));
        }
        Action::Alter(border, edge) => _ = journey.atlas.chart_mut(map).edges.insert(border, edge),
        Action::Wait(minutes) => turn::pass_time(journey, minutes, minutes),
    }
}

fn raise(cx: &mut Context, member: &mut Creature, attribute: Attribute) {
    match advancement::improve(member, cx.rules(), attribute) {
        Ok(()) => cx.tell(Mood::Good, format!("{} gains a point of {attribute}.", member.name)),
        Err(refusal) => cx.tell(Mood::Plain, refusal.to_string()),
    }
}

fn teach(cx: &mut Context, member: &mut Creature, skill: Skill, gain: u8) {
    advancement::practise(member, skill, gain);
    let percent = member.skill(cx.rules(), skill);
    cx.tell(Mood::Good, format!("{}'s {skill} is now {percent}%.", member.name));
}
