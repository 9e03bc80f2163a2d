//! Light and sight, and the other ways of knowing what is on a map.

use std::collections::BTreeMap;

use pathfinding::prelude::bfs_reach;

use crate::game::atlas::{Band, Site, Squares};
use crate::game::party::Party;
use crate::game::world::{Border, Edge, Temper};
use crate::rules::magic::{PartyEffect, resistance};
use crate::rules::{ASTRAL_RANGE, Creature, Intrinsics, Rules, Square, senses};

/// In squares.
const SIGHT: i16 = 5;
const WARNING_RANGE: i16 = 5;

/// How the party knows of a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sighting {
    Seen,
    /// By telepathy or detection, which tell what it is.
    Sensed,
    /// It knows only that there is danger.
    Warned,
}

/// The map as the party finds it.
#[derive(Clone, Copy)]
pub(crate) struct Senses<'a> {
    pub site: Site<'a>,
    pub party: &'a Party,
    /// The bands that a detection has shown.
    pub detected: &'a Squares,
}

impl<'a> Senses<'a> {
    fn rules(self) -> &'a Rules {
        &self.site.world.rules
    }

    /// How many squares the party's best light reaches.
    pub fn light(self) -> u8 {
        self.party.light(self.rules())
    }

    /// Whether it is too dark to read, or to make out a foe.
    pub fn is_dark(self) -> bool {
        !self.site.is_lit(self.site.place.at) && self.light() == 0
    }

    pub fn is_blind(self) -> bool {
        self.party.living().all(|member| senses::is_blind(member, self.rules()))
    }

    /// What the party takes a border for.
    pub fn apparent_edge(self, border: Border) -> Edge {
        match self.site.edge(border) {
            Edge::Secret if self.party.effects.has(PartyEffect::MagicLantern) => Edge::Discovered,
            Edge::Secret => Edge::Wall,
            Edge::Trapped => Edge::Locked,
            edge => edge,
        }
    }

    /// The squares that the party can see from where it stands.
    pub fn visible(self) -> Squares {
        let light = self.light();
        let mut seen: Squares = self.in_view().filter(|&it| self.is_illumined(it, light)).collect();
        if self.party.has(self.rules(), Intrinsics::ASTRAL_VISION) {
            seen.extend(self.site.place.at.surroundings(ASTRAL_RANGE));
        }
        seen
    }

    fn is_illumined(self, square: Square, light: u8) -> bool {
        self.site.is_lit(square) || square.steps_to(self.site.place.at) <= light.into()
    }

    /// The squares to which a line runs from the party without turning back or meeting a door.
    fn in_view(self) -> impl Iterator<Item = Square> {
        let party = self.site.place.at;
        bfs_reach(party, move |&square| {
            square.neighbours(move |way, next| {
                let edge = self.site.edge(Border::of(square, way));
                (square.steps_to(party) + 1..=SIGHT).contains(&next.steps_to(party))
                    && matches!(edge, Edge::Open | Edge::Arch | Edge::Grate)
            })
        })
    }

    /// The bands that the party knows of now.
    pub fn sightings(self) -> BTreeMap<Square, Sighting> {
        let bands = &self.site.chart.bands;
        if bands.is_empty() {
            return BTreeMap::new();
        }
        let view = self.in_view().collect();
        bands.iter().filter_map(|(&at, it)| Some((at, self.sighting(at, it, &view)?))).collect()
    }

    fn sighting(self, square: Square, band: &Band, view: &Squares) -> Option<Sighting> {
        let rules = self.rules();
        let (traits, range) = (band.traits(rules), self.site.place.at.range_to(square));
        let sees = |member: &Creature| {
            let is_astral = range <= ASTRAL_RANGE && member.has(rules, Intrinsics::ASTRAL_VISION);
            let is_plain = view.contains(&square)
                && (self.is_illumined(square, self.light())
                    || senses::sees_in_dark(member, rules, traits, range + 1));
            (is_astral || is_plain)
                && !senses::is_blind(member, rules)
                && (!band.is_invisible(rules) || member.has(rules, Intrinsics::SEE_INVISIBLE))
        };
        if range <= SIGHT && self.party.living().any(sees) {
            Some(Sighting::Seen)
        } else if self.detected.contains(&square)
            || self.party.living().any(|member| senses::detects(member, rules, traits, range))
        {
            Some(Sighting::Sensed)
        } else {
            let is_threat = range <= WARNING_RANGE && band.temper != Temper::Peaceful;
            (is_threat && self.party.has(rules, Intrinsics::WARNING)).then_some(Sighting::Warned)
        }
    }

    /// Whether the band on a square is a stray that the party has yet to outgrow.
    pub fn is_deadly(self, square: Square) -> bool {
        let chief = self.site.chart.bands.get(&square).and_then(|band| band.chief(self.rules()));
        self.site.is_stray(square) && chief.is_some_and(|it| it.level > self.party.level())
    }

    /// The members whom the water or lava on a square would harm.
    pub fn imperilled(self, square: Square) -> impl Iterator<Item = &'a Creature> {
        let pool = self.site.ground_power(square).filter(|_| self.site.role(square).is_liquid());
        let is_harmed = move |it: &&Creature| {
            pool.is_some_and(|pool| resistance::can_affect(pool, self.rules(), it))
        };
        self.party.living().filter(is_harmed)
    }

    /// Whether there are any such.
    pub fn is_perilous(self, square: Square) -> bool {
        self.imperilled(square).next().is_some()
    }

    /// Monsters come to the party's square on one step in this many, or never if 0.
    pub fn danger(self) -> u16 {
        let site = self.site;
        if site.cell().is_some_and(|it| it.safe) || self.party.effects.has(PartyEffect::StopTime) {
            return 0;
        }
        site.terrain(site.place.at).map_or(site.map.danger, |terrain| terrain.danger)
    }
}
