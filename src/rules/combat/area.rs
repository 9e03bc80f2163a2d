//! Whom and what an area takes in, when the active fighter aims it at a square.

use super::{Battle, Field, Fighter, FighterId};
use crate::rules::magic::{Area, Radius};
use crate::rules::{Rules, Square};

/// How far from its target a spell for several finds the others.
const SPREAD: i16 = 3;
const METEOR: Radius = Radius { least: 1, levels_per_square: None };

impl Battle {
    pub(super) fn victims(&self, rules: &Rules, area: Area, square: Square) -> Vec<FighterId> {
        let (who, me) = (self.active(), &self[self.active()]);
        let living = self.present().filter(|(_, fighter)| fighter.creature.is_living());
        let chosen = |keep: &dyn Fn(&Fighter) -> bool| {
            living.clone().filter(|(_, it)| keep(it)).map(|(id, _)| id).collect::<Vec<_>>()
        };
        let is_foe = |other: &Fighter| other.side != me.side;
        match (area, self.occupant(square)) {
            (Area::User, _) => vec![who],
            (Area::Targets(1), Some(first)) => vec![first],
            (Area::Targets(count), Some(first)) => {
                let mut near = chosen(&|other| {
                    other.side == self[first].side && other.at.range_to(square) <= SPREAD
                });
                near.sort_by_key(|&id| self[id].at.steps_to(square));
                near.truncate(count.into());
                near
            }
            (Area::Square(across), _) => {
                chosen(&|other| other.at.range_to(square) <= i16::from(across / 2))
            }
            (Area::Bolt, _) => self.in_line(square).take(1).collect(),
            (Area::Beam, _) => self.in_line(square).collect(),
            (Area::Ball(radius), _) => chosen(&|other| self.is_within(radius, square, other.at)),
            (Area::Meteor, _) => self.victims(rules, Area::Ball(METEOR), self.impact(area, square)),
            (Area::Around(radius), _) => {
                chosen(&|it| is_foe(it) && self.is_within(radius, me.at, it.at))
            }
            (Area::Sight, _) => {
                chosen(&|it| is_foe(it) && self.field.obstruction(me.at, it.at).is_none())
            }
            (Area::Kin, Some(first)) => {
                let family = |it: &Fighter| it.creature.monster(rules).map(|it| &it.family);
                chosen(&|other| family(other).is_some() && family(other) == family(&self[first]))
            }
            (Area::Party, _) => chosen(&|other| !is_foe(other)),
            (Area::Foes, _) => chosen(&is_foe),
            (Area::All, _) => chosen(&|_| true),
            _ => Vec::new(),
        }
    }

    /// The squares that an area covers, for showing before and as it strikes.
    pub fn footprint(&self, rules: &Rules, area: Area, square: Square) -> Vec<Square> {
        let on_field = |at: &Square| self.field.ground(*at).is_some();
        let disc = |radius: Radius, centre: Square| {
            let block = centre.surroundings(self.radius(radius)).filter(on_field);
            block
                .filter(|&at| !self.field.is_opaque(at) && self.is_within(radius, centre, at))
                .collect()
        };
        match area {
            Area::Square(across) => {
                square.surroundings((across / 2).into()).filter(on_field).collect()
            }
            Area::Beam => self.line_of_fire(square).collect(),
            Area::Ball(radius) => disc(radius, square),
            Area::Meteor => disc(METEOR, self.impact(area, square)),
            Area::Around(radius) => disc(radius, self[self.active()].at),
            _ => self.victims(rules, area, square).into_iter().map(|id| self[id].at).collect(),
        }
    }

    /// Where a shot comes down, which for a bolt or meteor may be short of where it was aimed.
    pub(super) fn impact(&self, area: Area, square: Square) -> Square {
        let from = self[self.active()].at;
        let first = || self.in_line(square).next().map(|id| self[id].at);
        match area {
            Area::Bolt => first().unwrap_or(square),
            Area::Meteor => {
                first().filter(|&at| from.range_to(at) < from.range_to(square)).unwrap_or(square)
            }
            _ => square,
        }
    }

    /// How far from the middle of a ball a fighter is. Other areas do not fall off.
    pub(super) fn fall_off(&self, area: Area, impact: Square, whom: FighterId) -> i16 {
        if area.bursts() { impact.range_to(self[whom].at) } else { 0 }
    }

    fn radius(&self, radius: Radius) -> i16 {
        radius.at(self[self.active()].creature.caster_level())
    }

    fn is_within(&self, radius: Radius, centre: Square, square: Square) -> bool {
        centre.range_to(square) <= self.radius(radius)
            && self.field.obstruction(centre, square).is_none()
    }

    /// Aimed at the fighter's own square, it is only that square.
    fn line_of_fire(&self, square: Square) -> impl Iterator<Item = Square> {
        let from = self[self.active()].at;
        let ray = Field::ray(from, square).take_while(|&at| !self.field.is_opaque(at));
        ray.chain((from == square).then_some(from))
    }

    /// Friends duck, unless they are the ones aimed at.
    fn in_line(&self, square: Square) -> impl Iterator<Item = FighterId> {
        let side = self[self.active()].side;
        self.line_of_fire(square).filter_map(|at| self.occupant(at)).filter(move |&id| {
            self[id].creature.is_living() && (self[id].side != side || self[id].at == square)
        })
    }
}
