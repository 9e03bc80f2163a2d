//! Ways from floor to floor, and what a step onto a square of one brings.

use std::sync::Arc;

use super::{Role, Slope, stocking};
use crate::game::Setting;
use crate::game::{
    Border, Chart, Edge, Event, Game, Map, Member, Mood, Noise, Phase, Place, Refusal, Reply,
};
use crate::rules::combat::TRIPPING_ODDS;
use crate::rules::magic::{Outcome, Passage, Power};
use crate::rules::{Dice, Direction, Id, Intrinsics, ItemTraits, Square};

const RECALL_DELAY: Dice = Dice::new(1, 20).plus(14);
/// The amulet is so heavy that a recall lifts it only this many floors.
const LADEN_RECALL: u8 = 10;
const TUMBLE: Dice = Dice::new(1, 3);
/// How far a stumble is heard, and how much rock a phasing member can lead the party through.
const CLATTER_RANGE: i16 = 4;
const PHASING_REACH: i16 = 4;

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
            self.member(who).status.is_living()
                && self.member(who).faith().is_some_and(|faith| faith.is_worthy())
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
            let (rules, member) = (&self.world.rules, &mut self.state.party[who.index()]);
            if member.has(rules, Intrinsics::FUMBLING) && !member.has(rules, Intrinsics::FLYING) {
                let outcomes =
                    [vec![Outcome::Tripped], member.wound(rules, TUMBLE.roll(&mut self.state.rng))]
                        .concat();
                self.recount(who, &outcomes);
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

    fn toggle_recall(&mut self) {
        if std::mem::take(&mut self.state.delve.recall) > 0 {
            return self.tell(Mood::Plain, "The air goes slack: the recall is called off.");
        }
        self.state.delve.recall = RECALL_DELAY.roll(&mut self.state.rng) as u8;
        self.tell(Mood::Clue, "The air begins to hum. A recall is on its way.");
        if (1..self.state.delve.recall_depth).contains(&self.depth())
            && !self.carries(ItemTraits::OFFERING)
        {
            self.events.push(Event::Recalling);
        }
    }

    /// Makes this floor the one to which a recall from the town leads.
    pub fn reset_recall(&mut self) {
        self.state.delve.recall_depth = self.depth();
    }

    /// It stands still during a story event, which must end where it began.
    pub(super) fn count_down_recall(&mut self) {
        let left = self.state.delve.recall.checked_sub(1);
        let Some(left) = left.filter(|_| self.telling.is_none()) else { return };
        self.state.delve.recall = left;
        if left > 0 {
            return;
        }
        let depth = match self.depth_below_ground() {
            0 => self.state.delve.recall_depth.max(1),
            depth if self.carries(ItemTraits::OFFERING) => depth.saturating_sub(LADEN_RECALL),
            _ => 0,
        };
        self.sound(Noise::Teleport);
        self.tell(Mood::Clue, "The recall takes hold.");
        self.go_to_depth(depth, Some(Role::Stairs(Slope::Up)));
    }

    /// What stepping onto a square would work on those who do. Traps and fountains are not meant.
    fn ground_power(&self, square: Square) -> Option<Arc<Power>> {
        self.fixture(square)
            .filter(|it| !matches!(it.role, Role::Trap | Role::Fountain))?
            .power
            .clone()
    }

    /// The members whom the water or lava on a square would harm.
    pub fn imperilled(&self, square: Square) -> Vec<Member> {
        let power = self.ground_power(square).filter(|_| self.role(square).is_liquid());
        let is_harmed = |&who: &Member| {
            self.member(who).status.is_living()
                && power.as_ref().is_some_and(|it| it.can_affect(self.rules(), self.member(who)))
        };
        Member::all().filter(is_harmed).collect()
    }

    /// Stops the party if there is a band on the square ahead, or a pool that it is not yet in.
    pub(in crate::game) fn balk(&mut self) -> bool {
        let ahead = self.state.place.ahead();
        let names: Vec<_> =
            self.imperilled(ahead).into_iter().map(|who| self.member(who).name.clone()).collect();
        if self.chart().lurkers.contains_key(&ahead) {
            self.meet_lurker(ahead);
        } else if let Some(pool) =
            self.fixture(ahead).filter(|it| !names.is_empty() && it.role != self.role_underfoot())
        {
            let warning =
                format!("{} ahead! It would go badly for {}.", pool.name, names.join(", "));
            self.enter(Phase::Brink);
            self.tell(Mood::Bad, warning);
        }
        !self.is_roaming()
    }

    /// Leads the party through the wall ahead, if someone can and there is room beyond.
    pub(in crate::game) fn phase_through(&mut self) -> bool {
        let Place { at, facing, .. } = self.state.place;
        let beyond =
            (1..=PHASING_REACH).map(|steps| at.walk(facing, steps)).find(|&it| !self.is_rock(it));
        let is_possible = |square: &Square| {
            self.depth() > 0
                && self.party_has(Intrinsics::PHASING)
                && self.vacant_squares().contains(square)
        };
        let Some(square) = beyond.filter(is_possible) else { return false };
        self.tell(Mood::Clue, "Hand in hand, you pass through the stone.");
        self.set_down(square);
        self.spend_turn();
        true
    }

    /// Tells of the square that the party has come to from another, and lets it do its work.
    pub(in crate::game) fn tread(&mut self, from: Square) {
        let at = self.state.place.at;
        if let Some(piece) = self
            .set_piece(at)
            .filter(|_| self.chart().rooms.get(&from) != self.chart().rooms.get(&at))
        {
            self.tell(Mood::Story, piece.description.clone());
        }
        let is_news = self.chart().fixtures.get(&from) != self.chart().fixtures.get(&at);
        if let Some(fixture) = self
            .fixture(at)
            .filter(|it| is_news && it.role != Role::Trap && !it.description.is_empty())
        {
            self.tell(Mood::Story, fixture.description.clone());
        }
        if let Some(power) = self.ground_power(at) {
            self.wade(&power);
        }
        self.stumble();
        self.inspect_heap();
    }

    fn wade(&mut self, ground: &Arc<Power>) {
        let caster = self.dungeon_caster();
        for power in ground.unfold(&mut self.state.rng, caster) {
            for who in Member::all() {
                if self.member(who).status.is_living()
                    && power.can_affect(self.rules(), self.member(who))
                {
                    self.affect(&power, caster, who);
                }
            }
        }
    }

    fn stumble(&mut self) {
        let clumsy =
            self.able().find(|&who| self.member(who).has(self.rules(), Intrinsics::FUMBLING));
        if let Some(who) = clumsy.filter(|_| self.state.rng.one_in(TRIPPING_ODDS)) {
            self.recount(who, &[Outcome::Tripped]);
            self.raise_alarm(CLATTER_RANGE);
        }
    }
}
