//! What a story can ask about the party, and what on a map depends on the answers.

use super::senses::Senses;
use crate::game::atlas::{Atlas, Site};
use crate::game::clock::Time;
use crate::game::delve::Delve;
use crate::game::journal::Journal;
use crate::game::party::Party;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{
    Admission, Climb, Decor, Entrance, Footing, Place, Requirement, Role, Spot, StoryEvent,
    Telling, Test, Victory, tide,
};
use crate::rules::Square;
use crate::rules::magic::Surroundings;

#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub site: Site<'a>,
    pub party: &'a Party,
    pub journal: &'a Journal,
    pub atlas: &'a Atlas,
    pub delve: &'a Delve,
    pub time: Time,
}

impl<'a> Facts<'a> {
    pub fn senses(self) -> Senses<'a> {
        Senses { site: self.site, party: self.party, detected: &self.delve.detected }
    }

    /// What spells and battles need to know of the place.
    pub fn surroundings(self) -> Surroundings {
        let role = self.site.role_underfoot();
        Surroundings {
            depth: self.site.map.depth,
            is_dark: self.senses().is_dark(),
            is_night: self.time.is_night(),
            underfoot: self.site.underfoot().iter().map(|item| item.kind).collect(),
            altar: self.site.listening_altar(),
            has_glyph: matches!(role, Role::Glyph | Role::Rune),
            extinct: self.delve.extinct(&self.site.world.rules),
        }
    }

    /// As they would be if the party stood somewhere else.
    pub fn at(self, Spot { map, at }: Spot) -> Self {
        let place = Place { map, at, ..self.site.place };
        Self { site: self.atlas.site(self.site.world, place), ..self }
    }

    /// Refuses to let time go by, if that could be the end of someone.
    pub fn check_leisure(self) -> Reply {
        let (at, party) = (self.site.place.at, self.party);
        if let Some((member, pool)) = self.senses().imperilled(at).next().zip(self.site.fixture(at))
        {
            return Err(Refusal::Foundering(member.name.clone(), pool.name.to_lowercase()));
        }
        if self.site.role(at) == Role::Flats
            && tide::until_flood(self.delve.turn) <= tide::WARNING_TURNS
        {
            return Err(Refusal::RisingTide);
        }
        let worst = party.failing().min_by_key(|&(who, how)| !how.is_imminent(&party[who]));
        worst.map_or(Ok(()), |(who, how)| Err(Refusal::Failing(party[who].name.clone(), how)))
    }

    pub fn holds(self, requirement: &Requirement) -> bool {
        requirement.0.iter().all(|&(test, wanted)| self.passes(test) == wanted)
    }

    pub fn any_holds(self, requirements: &[Requirement]) -> bool {
        requirements.iter().any(|it| self.holds(it))
    }

    pub fn first_true(self, tellings: &[Telling]) -> Option<&str> {
        tellings.iter().find(|it| self.holds(&it.when)).map(|it| it.text.as_str())
    }

    /// How the game would end, if it were won now.
    pub fn victory(self) -> Option<&'a Victory> {
        self.site.world.epilogue.victory(|it| self.holds(it))
    }

    pub fn passes(self, test: Test) -> bool {
        let (rules, party) = (&self.site.world.rules, self.party);
        match test {
            Test::Flag(flag) => self.journal.flags.contains(&flag),
            Test::Clue(clue) => self.journal.clues.contains(&clue),
            Test::Has(kind) => party.has_item(kind),
            Test::Done(map, event) => {
                self.atlas.get(map).is_some_and(|it| it.done.contains(&event))
            }
            Test::Visited(map) => self.atlas.get(map).is_some(),
            Test::Depth(depth) => self.delve.deepest >= depth,
            Test::Gold(gold) => party.purse.gold >= gold,
            Test::Level(level) => party.members.iter().any(|member| member.level >= level),
            Test::Day(day) => self.time.day() >= day,
            Test::Worthy(calling) => party.is_worthy(calling),
            Test::Calling(calling) => party.follower_of(calling).is_some(),
            Test::Anyone(intrinsic) => party.has(rules, intrinsic),
            Test::Everyone(intrinsic) => party.living().all(|member| member.has(rules, intrinsic)),
            Test::With(kind) => party.allies.has(kind),
            Test::Night => self.time.is_night(),
            Test::Class(class) => party.able().any(|who| party[who].class() == Some(class)),
            Test::Race(race) => party.able().any(|who| party[who].race() == Some(race)),
        }
    }

    /// The events on a square that could happen now, each with its place in the map's list.
    pub fn pending_events(self, square: Square) -> impl Iterator<Item = (usize, &'a StoryEvent)> {
        let events = self.site.map.events.iter().enumerate();
        events.filter(move |(_, event)| event.squares.contains(&square) && self.is_pending(event))
    }

    /// Whether an event of this map could happen now.
    pub fn is_pending(self, event: &StoryEvent) -> bool {
        !(event.once && self.site.chart.done.contains(&event.number))
            && self.holds(&event.condition)
    }

    /// Whether a square holds stairs, dead air, or an event that can still happen.
    pub fn is_special(self, square: Square) -> bool {
        self.site.map.cell(square).is_some_and(|cell| cell.anti_magic)
            || self.pending_events(square).next().is_some()
    }

    /// The drawings on a square that the story has not removed.
    pub fn decor(self, square: Square) -> impl Iterator<Item = &'a Decor> {
        let all = self.site.map.decor.get(&square).into_iter().flatten();
        all.filter(move |decor| self.holds(&decor.shown))
    }

    /// Where the portal underfoot would let the party go. A quest that it has begun takes any member
    /// who is worthy.
    pub fn entrances(self) -> Reply<Vec<&'a Entrance>> {
        let Site { world, map, chart, place } = self.site;
        let portal = chart.fixtures.get(&place.at).ok_or(Refusal::NoExit)?;
        let is_open = |it: &&Entrance| match it.admits {
            Admission::Anyone => true,
            Admission::Worthy(calling) => {
                self.party.is_worthy(calling.filter(|_| self.atlas.get(it.to.map).is_none()))
            }
        };
        let all: Vec<_> = world.entrances_by(map.depth, *portal).collect();
        let refusal = if all.is_empty() { Refusal::NoExit } else { Refusal::Unworthy };
        Some(Vec::from_iter(all.into_iter().filter(is_open)))
            .filter(|it| !it.is_empty())
            .ok_or(refusal)
    }

    /// The way up that the party must take, if it has the amulet.
    pub fn climb(self) -> Option<&'a Climb> {
        self.party.climb(self.site.world)
    }

    pub fn can_climb(self) -> bool {
        let mountaineering = self.site.world.campaign.mountaineering;
        mountaineering.is_some_and(|flag| self.journal.flags.contains(&flag))
    }

    /// Why the party cannot stand on a square, if it cannot.
    pub fn barrier(self, square: Square) -> Option<String> {
        if self.site.map.cell(square).is_none() {
            return Some("You can go no farther.".into());
        }
        match self.site.role(square) {
            Role::Boulder => return Some("The boulder will not go that way.".into()),
            Role::Hole => {
                return Some(
                    "The hole pulls at you, and would even at a bird. It wants filling.".into(),
                );
            }
            _ => {}
        }
        let terrain = self.site.terrain(square)?;
        match terrain.footing {
            Footing::Firm => None,
            Footing::Steep if self.can_climb() => None,
            Footing::Steep => Some("None of you knows how to climb mountains.".into()),
            Footing::Water | Footing::Impassable => {
                Some(format!("The way is blocked by {}.", terrain.name.to_lowercase()))
            }
        }
    }
}
