//! What a step onto a square of a floor brings.

use std::sync::Arc;

use super::Role;
use crate::game::{Game, Member, Mood, Phase, Place};
use crate::rules::combat::TRIPPING_ODDS;
use crate::rules::magic::{Outcome, Power, resistance};
use crate::rules::{Intrinsics, Square};
use crate::text::listed;

/// How far a stumble is heard.
const CLATTER_RANGE: i16 = 4;
/// The longest stride on which a phasing member can lead the party through rock.
const PHASING_REACH: i16 = 4;

impl Game {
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
            self.member(who).is_living()
                && power
                    .as_ref()
                    .is_some_and(|it| resistance::can_affect(it, self.rules(), self.member(who)))
        };
        Member::all().filter(is_harmed).collect()
    }

    /// Stops the party if there is a band on the square ahead, or a pool that it is not yet in.
    pub(in crate::game) fn balk(&mut self) -> bool {
        let ahead = self.state.place.ahead();
        let names: Vec<_> =
            self.imperilled(ahead).into_iter().map(|who| self.member(who).name.clone()).collect();
        if self.chart().bands.contains_key(&ahead) {
            self.meet_band(ahead);
        } else if let Some(pool) =
            self.fixture(ahead).filter(|it| !names.is_empty() && it.role != self.role_underfoot())
        {
            let warning =
                format!("{} ahead! It would go badly for {}.", pool.name, listed(names, "and"));
            // It may have been behind a door or in the dark, and no route should lead here again.
            self.chart_mut().mapped.insert(ahead);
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
                if self.member(who).is_living()
                    && resistance::can_affect(&power, self.rules(), self.member(who))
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
