//! Whom and what a power's area takes in.

use super::roster::Roster;
use super::{Battle, Field, Fighter, FighterId};
use crate::rules::magic::{Area, Caster, Nature, Power, Radius};
use crate::rules::{Rules, Square};

/// How far from its target a spell for several finds the others.
const SPREAD: i16 = 3;
const METEOR: Radius = Radius { least: 1, levels_per_square: None };

/// An area, aimed at a square by the active fighter.
#[derive(Clone, Copy)]
pub(crate) struct Blast<'a> {
    field: &'a Field,
    roster: &'a Roster,
    user: FighterId,
    area: Area,
    aim: Square,
}

impl<'a> Blast<'a> {
    pub fn new(battle: &'a Battle, area: Area, aim: Square) -> Self {
        Self { field: &battle.field, roster: &battle.roster, user: battle.active(), area, aim }
    }

    pub(super) fn victims(self, rules: &Rules) -> Vec<FighterId> {
        let (Self { roster, aim, .. }, user) = (self, self.user());
        let chosen = |keep: &dyn Fn(&Fighter) -> bool| -> Vec<_> {
            let living = roster.present().filter(|(_, it)| it.creature.is_living());
            living.filter(|(_, it)| keep(it)).map(|(id, _)| id).collect()
        };
        let is_foe = |other: &Fighter| other.side != user.side;
        match (self.area, roster.occupant(aim)) {
            (Area::User, _) => vec![self.user],
            (Area::Targets(1), Some(first)) => vec![first],
            (Area::Targets(count), Some(first)) => {
                let mut near = chosen(&|it| {
                    it.side == roster[first].side && it.body().range_to(aim) <= SPREAD
                });
                near.sort_by_key(|&id| roster[id].body().steps_to(aim));
                near.truncate(count.into());
                near
            }
            (Area::Square(across), _) => {
                chosen(&|it| it.body().range_to(aim) <= i16::from(across / 2))
            }
            (Area::Bolt, _) => self.in_line().take(1).collect(),
            (Area::Beam, _) => {
                let mut struck = Vec::from_iter(self.in_line());
                struck.dedup();
                struck
            }
            (Area::Ball(radius), _) => {
                chosen(&|it| self.is_within(radius, aim, it.body().nearest(aim)))
            }
            (Area::Meteor, _) => {
                Self { area: Area::Ball(METEOR), aim: self.impact(), ..self }.victims(rules)
            }
            (Area::Around(radius), _) => {
                let is_near = |(from, to)| self.is_within(radius, from, to);
                chosen(&|it| is_foe(it) && is_near(user.body().facing_squares(it.body())))
            }
            (Area::Sight, _) => {
                let is_clear = |(from, to)| self.field.obstruction(from, to).is_none();
                chosen(&|it| is_foe(it) && is_clear(user.body().facing_squares(it.body())))
            }
            (Area::Kin, Some(first)) => {
                let family = |it: &Fighter| it.creature.monster(rules).map(|it| &it.family);
                chosen(&|other| family(other).is_some() && family(other) == family(&roster[first]))
            }
            (Area::Party, _) => chosen(&|other| !is_foe(other) && !other.is_thing()),
            (Area::Foes, _) => chosen(&is_foe),
            (Area::All, _) => chosen(&|_| true),
            (Area::Targets(_) | Area::Kin, None)
            | (Area::Ahead(_) | Area::Lock | Area::Earth | Area::Nothing | Area::Item, _) => {
                Vec::new()
            }
        }
    }

    /// The squares that it covers, for showing before and as it strikes.
    pub fn footprint(self, rules: &Rules) -> Vec<Square> {
        let on_field = |at: &Square| self.field.ground(*at).is_some();
        let disc = |radius: Radius, centre: Square| {
            let block = centre.surroundings(self.radius(radius)).filter(on_field);
            block
                .filter(|&at| !self.field.is_opaque(at) && self.is_within(radius, centre, at))
                .collect()
        };
        match self.area {
            Area::Square(across) => {
                self.aim.surroundings((across / 2).into()).filter(on_field).collect()
            }
            Area::Beam => self.line_of_fire().collect(),
            Area::Ball(radius) => disc(radius, self.aim),
            Area::Meteor => disc(METEOR, self.impact()),
            Area::Around(radius) => disc(radius, self.user().at),
            _ => {
                let victims = self.victims(rules).into_iter();
                victims.flat_map(|id| self.roster[id].body().squares()).collect()
            }
        }
    }

    /// Where it comes down, which for a bolt or meteor may be short of where it was aimed.
    pub(super) fn impact(self) -> Square {
        let first = || self.in_line().next().map(|id| self.roster[id].body().nearest(self.aim));
        let range = |to| self.user().body().range_to(to);
        match self.area {
            Area::Bolt => first().unwrap_or(self.aim),
            Area::Meteor => first().filter(|&at| range(at) < range(self.aim)).unwrap_or(self.aim),
            _ => self.aim,
        }
    }

    /// The caster as one victim feels it: less towards the rim of a ball, and less behind cover.
    pub(super) fn as_felt(self, caster: Caster, power: &Power, whom: FighterId) -> Caster {
        let (impact, victim) = (self.impact(), self.roster[whom].body());
        let caster = caster.at_range(self.area.fall_off(impact, victim.nearest(impact)));
        let (from, to) = self.user().body().facing_squares(victim);
        let flies_low = matches!(power.nature, Nature::Missile | Nature::Breath);
        if flies_low && self.field.shelters(from, to) { caster.halved() } else { caster }
    }

    fn user(self) -> &'a Fighter {
        &self.roster[self.user]
    }

    fn radius(self, radius: Radius) -> i16 {
        radius.at(self.user().creature.caster_level())
    }

    fn is_within(self, radius: Radius, centre: Square, square: Square) -> bool {
        self.field.is_in_shot(centre, square, self.radius(radius).into())
    }

    /// Aimed at the user's own square, it is only that square.
    fn line_of_fire(self) -> impl Iterator<Item = Square> {
        let from = self.user().body().nearest(self.aim);
        let ray = Field::ray(from, self.aim).take_while(move |&at| !self.field.is_opaque(at));
        ray.chain((from == self.aim).then_some(from))
    }

    /// Friends duck, unless they are the ones aimed at.
    fn in_line(self) -> impl Iterator<Item = FighterId> {
        self.line_of_fire().filter_map(move |at| self.roster.occupant(at)).filter(move |&id| {
            let other = &self.roster[id];
            let is_meant = other.side != self.user().side || other.body().contains(self.aim);
            other.creature.is_living() && is_meant
        })
    }
}
