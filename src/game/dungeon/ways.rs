//! Ways from floor to floor.

use std::sync::Arc;

use super::{Role, Slope, stocking};
use crate::game::{
    Border, Chart, Edge, Game, Map, Member, Mood, Noise, Place, Refusal, Reply, Setting,
};
use crate::rules::magic::{Outcome, Passage};
use crate::rules::{Dice, Direction, Id, Intrinsics, ItemTraits, Square, health};

const TUMBLE: Dice = Dice::new(1, 3);

impl Game {
    /// Makes a map's chart, if the party has not been there. For a floor, that is to generate it.
    pub(in crate::game) fn open_chart(&mut self, id: Id<Map>) {
        if !self.state.atlas.contains_key(&id) {
            self.draw_chart(id, self.state.delve.seed);
        }
    }

    pub(super) fn draw_chart(&mut self, id: Id<Map>, seed: u64) {
        let map = &self.world.maps[id];
        let chart = match map.depth {
            0 => {
                // Those who delve set out from their own town, and know its streets.
                let is_home = self.world.has_floors() && map.setting == Setting::Town;
                let mapped = Square::board(map.size()).filter(|_| is_home).collect();
                Chart { fixtures: map.fixtures.clone(), mapped, ..Chart::default() }
            }
            depth => stocking::generate(&self.world, &mut self.state, depth, seed),
        };
        self.state.atlas.insert(id, Arc::new(chart));
    }

    pub fn carries(&self, traits: ItemTraits) -> bool {
        self.state.items().any(|item| item.is(self.rules(), traits))
    }

    /// Takes the stairs or the portal that the party stands on.
    pub fn take_exit(&mut self) -> Reply {
        self.check_roaming()?;
        match self.role_underfoot() {
            Role::Stairs(slope) => {
                let depth = self.depth_beyond(slope)?;
                if slope == Slope::Down {
                    self.tumble();
                }
                self.sound(Noise::Stairs);
                self.go_to_depth(depth, Some(Role::Stairs(slope.reversed())));
            }
            Role::Portal => self.take_portal()?,
            _ => return Err(Refusal::NoExit),
        }
        self.spend_turn();
        Ok(())
    }

    /// The depth of the next floor up or down, provided that the party may go there.
    pub(super) fn depth_beyond(&self, slope: Slope) -> Reply<u8> {
        let is_gate = self.world.campaign.quest.is_some_and(|quest| quest.depth == self.depth());
        match slope {
            _ if self.is_on_quest() => Err(Refusal::HeldFast),
            Slope::Up => self.depth().checked_sub(1).ok_or(Refusal::HeldFast),
            Slope::Down if self.depth() == self.world.bottom() => Err(Refusal::HeldFast),
            Slope::Down if is_gate && !self.carries(ItemTraits::PASSPORT) => {
                Err(Refusal::NoPassport)
            }
            Slope::Down => Ok(self.depth() + 1),
        }
    }

    pub fn is_on_quest(&self) -> bool {
        self.world.campaign.quest.is_some_and(|quest| quest.entrance.map == self.state.place.map)
    }

    /// As [`Game::depth`], but the quest is as deep as its portal.
    pub(in crate::game) fn depth_below_ground(&self) -> u8 {
        let quest = self.world.campaign.quest.filter(|_| self.is_on_quest());
        quest.map_or(self.depth(), |quest| quest.depth)
    }

    /// A member whom the quest would admit.
    pub fn worthy_member(&self) -> Option<Member> {
        Member::all().find(|&who| {
            self.member(who).is_living()
                && self.member(who).faith.is_some_and(|faith| faith.is_worthy())
        })
    }

    fn take_portal(&mut self) -> Reply {
        let quest = self.world.campaign.quest.ok_or(Refusal::NoExit)?;
        if self.is_on_quest() {
            self.go_to_depth(quest.depth, Some(Role::Portal));
        } else {
            self.worthy_member().ok_or(Refusal::Unworthy)?;
            self.leave_floor();
            self.put_party(quest.entrance);
            self.tell(Mood::Story, format!("{}.", self.map().name));
        }
        self.sound(Noise::Teleport);
        Ok(())
    }

    /// Those who fumble fall down stairs, unless they fly.
    fn tumble(&mut self) {
        for who in self.able().collect::<Vec<_>>() {
            let has = self.member(who).intrinsics(self.rules());
            if has.contains(Intrinsics::FUMBLING) && !has.contains(Intrinsics::FLYING) {
                self.befall(who, |member, rules, rng| {
                    [Outcome::Tripped].into_iter().chain(health::wound(
                        member,
                        rules,
                        TUMBLE.roll(rng),
                    ))
                });
            }
        }
    }

    fn leave_floor(&mut self) {
        let world = self.world.clone();
        self.chart_mut().fixtures.retain(|_, id| world.fixtures[*id].role != Role::Rune);
        (self.came_from, self.leap) = (None, None);
        (self.state.calm, self.state.lodged) = (0, false);
        self.state.delve.detected.clear();
    }

    /// Puts the party on the fixture of a role at a depth, or else anywhere that is free.
    pub(crate) fn go_to_depth(&mut self, depth: u8, landing: Option<Role>) {
        let start = self.world.campaign.start;
        let floor =
            usize::from(depth).checked_sub(1).and_then(|index| self.world.floors.get(index));
        let map = floor.map_or(start.map, |floor| floor.map);
        self.leave_floor();
        self.open_chart(map);
        self.state.place.map = map;
        let landing = if depth == 0 { Some(Role::Stairs(Slope::Down)) } else { landing };
        let marked = self
            .chart()
            .fixtures
            .keys()
            .find(|&&square| Some(self.role(square)) == landing)
            .copied();
        let vacant = self.vacant_squares();
        let at = marked.or_else(|| self.state.rng.pick(&vacant).copied()).unwrap_or(start.at);
        let outlook = |&way: &Direction| {
            (0..self.map().size())
                .take_while(|&steps| self.edge(Border::of(at.walk(way, steps), way)) == Edge::Open)
                .count()
        };
        let facing = Direction::ALL.into_iter().max_by_key(outlook).unwrap_or_default();
        self.put_party(Place { map, at, facing });
        let delve = &mut self.state.delve;
        (delve.deepest, delve.recall_depth) =
            (delve.deepest.max(depth), delve.recall_depth.max(depth));
        self.tell(Mood::Story, format!("{}.", self.map().name));
        self.inspect_heap();
    }

    pub(in crate::game) fn travel(&mut self, passage: Passage) {
        let slope = match passage {
            Passage::Recall => return self.toggle_recall(),
            Passage::Down => Slope::Down,
            Passage::Level => self.any_slope(),
        };
        match self.depth_beyond(slope) {
            Ok(depth) => {
                self.sound(Noise::Teleport);
                self.go_to_depth(depth, None);
            }
            Err(refusal) => self.tell(Mood::Plain, refusal.to_string()),
        }
    }

    /// Up or down at random, unless only one of them leads anywhere.
    pub(super) fn any_slope(&mut self) -> Slope {
        let slope = if self.state.rng.one_in(2) { Slope::Up } else { Slope::Down };
        if self.depth_beyond(slope).is_ok() { slope } else { slope.reversed() }
    }
}
