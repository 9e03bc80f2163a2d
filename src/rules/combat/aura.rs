//! Auras, which surround their source and move with it.

use strum::{Display, VariantArray};

use super::{Battle, Fighter, FighterId, Referee, Report, Side};
use crate::rules::magic::Element;
use crate::rules::{Creature, Dice, Intrinsics, Rules, Square, Traits, health};

const CLOUD_ROUNDS: u8 = 3;
/// Each is rolled once, and once more for each so many of the source's caster levels.
const FLAMES: Dice = Dice::new(1, 8);
const FROST: Dice = Dice::new(2, 8);
const LEVELS_PER_ROLL: u8 = 10;
/// Flames that have outlived their source burn as if it had been of this level.
const EMBER_LEVEL: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Aura {
    Halo,
    Umbra,
    #[strum(to_string = "Ring of Flames")]
    RingOfFlames,
    PolarVortex,
    Silence,
}

impl Aura {
    pub fn intrinsic(self) -> Intrinsics {
        match self {
            Self::Halo => Intrinsics::HALO,
            Self::Umbra => Intrinsics::UMBRA,
            Self::RingOfFlames => Intrinsics::RING_OF_FLAMES,
            Self::PolarVortex => Intrinsics::POLAR_VORTEX,
            Self::Silence => Intrinsics::SILENCE,
        }
    }

    pub fn all_intrinsics() -> Intrinsics {
        Self::VARIANTS.iter().map(|aura| aura.intrinsic()).collect()
    }

    pub fn radius(self) -> i16 {
        match self {
            Self::RingOfFlames => 1,
            Self::Halo | Self::Umbra | Self::PolarVortex => 2,
            Self::Silence => 3,
        }
    }

    /// The hit points that it would take from a victim in a round.
    pub(super) fn harm(self, rules: &Rules, source: &Creature, victim: &Creature) -> i32 {
        let mean = |dice: Dice| dice.double_mean() * rolls(source.caster_level()) / 2;
        match self {
            Self::RingOfFlames => {
                health::after_resistance(victim, rules, Element::Fire, mean(FLAMES))
            }
            Self::PolarVortex => chill(rules, victim, mean(FROST)),
            Self::Halo | Self::Umbra | Self::Silence => 0,
        }
    }
}

impl Battle {
    /// Those whose aura of this kind reaches a square, walls permitting.
    pub(super) fn emitters(
        &self,
        rules: &Rules,
        aura: Aura,
        square: Square,
    ) -> impl Iterator<Item = FighterId> {
        let reaches = move |&(_, fighter): &(FighterId, &Fighter)| {
            fighter.is_standing()
                && fighter.at.range_to(square) <= aura.radius()
                && fighter.creature.has(rules, aura.intrinsic())
                && self.field.obstruction(fighter.at, square).is_none()
        };
        self.iter().filter(reaches).map(|(id, _)| id)
    }

    /// Whether an aura is at work on a square. An umbra puts a halo out.
    pub fn is_in(&self, rules: &Rules, aura: Aura, square: Square) -> bool {
        let is_reached = |aura| self.emitters(rules, aura, square).next().is_some();
        match aura {
            _ if self.field.is_opaque(square) => false,
            Aura::RingOfFlames => self.clouds.contains_key(&square),
            Aura::Halo => is_reached(Aura::Halo) && !is_reached(Aura::Umbra),
            _ => is_reached(aura),
        }
    }

    /// Whether a halo makes it easier to hit. The party's own halos do not expose the party.
    pub(super) fn is_exposed(&self, rules: &Rules, whom: FighterId) -> bool {
        let at = self[whom].at;
        let exposes = |source| (self[source].side, self[whom].side) != (Side::Party, Side::Party);
        self.emitters(rules, Aura::Halo, at).any(exposes) && self.is_in(rules, Aura::Halo, at)
    }

    /// Whether an umbra spoils its aim. The unholy, and those who cast one, are at home in it.
    pub(super) fn is_benighted(&self, rules: &Rules, who: FighterId) -> bool {
        let creature = &self[who].creature;
        self.is_in(rules, Aura::Umbra, self[who].at)
            && !creature.traits(rules).intersects(Traits::UNHOLY)
            && !creature.has(rules, Intrinsics::UMBRA)
    }

    /// Lights the squares round a fighter that has a ring of flames.
    pub(super) fn kindle(&mut self, rules: &Rules, who: FighterId) {
        let at = self[who].at;
        if self[who].is_standing() && self[who].creature.has(rules, Intrinsics::RING_OF_FLAMES) {
            let ring = at.surroundings(Aura::RingOfFlames.radius()).filter(|&square| square != at);
            let open = ring.filter(|&square| self.field.is_passable(square));
            self.clouds.extend(open.map(|square| (square, CLOUD_ROUNDS)));
        }
    }

    pub(super) fn thin_clouds(&mut self) {
        self.clouds.values_mut().for_each(|rounds| *rounds -= 1);
        self.clouds.retain(|_, rounds| *rounds > 0);
    }

    /// As a fighter's turn ends its own auras do their work, and any cloud that it stands in.
    pub(super) fn radiate(&mut self, referee: &mut Referee, who: FighterId) {
        let has = self[who].creature.intrinsics(referee.rules);
        self.kindle(referee.rules, who);
        if self[who].is_standing() && has.contains(Intrinsics::POLAR_VORTEX) {
            self.whirl(referee, who);
        }
        let is_burnt =
            self.clouds.contains_key(&self[who].at) && !has.contains(Intrinsics::RING_OF_FLAMES);
        if self[who].is_standing() && is_burnt {
            let sources = self.emitters(referee.rules, Aura::RingOfFlames, self[who].at);
            let level = sources.map(|id| self[id].creature.caster_level()).max();
            let heat = roll(referee, FLAMES, level.unwrap_or(EMBER_LEVEL));
            let damage =
                health::after_resistance(&self[who].creature, referee.rules, Element::Fire, heat);
            self.scour(referee.rules, Aura::RingOfFlames, who, damage);
        }
    }

    fn scour(&mut self, rules: &Rules, aura: Aura, whom: FighterId, damage: i32) {
        if damage > 0 && !self[whom].creature.has(rules, Intrinsics::INVULNERABILITY) {
            self.reports.push(Report::Swept(aura));
            let outcomes = health::wound(&mut self[whom].creature, rules, damage);
            self.report(rules, whom, outcomes);
        }
    }

    fn whirl(&mut self, referee: &mut Referee, source: FighterId) {
        let (rules, eye) = (referee.rules, self[source].at);
        let is_caught = |square: Square| {
            square != eye && self.emitters(rules, Aura::PolarVortex, square).any(|id| id == source)
        };
        let caught: Vec<_> =
            self.present().filter(|(_, it)| is_caught(it.at)).map(|(id, _)| id).collect();
        let drift = |(&at, &rounds): (&Square, &u8)| {
            let next = counterclockwise(eye, at);
            (if is_caught(at) && self.field.is_passable(next) { next } else { at }, rounds)
        };
        self.clouds = self.clouds.iter().map(drift).collect();
        for &whom in &caught {
            if self[whom].is_standing() {
                let cold = roll(referee, FROST, self[source].creature.caster_level());
                let felt = chill(rules, &self[whom].creature, cold);
                self.scour(rules, Aura::PolarVortex, whom, felt);
            }
        }
        self.carry_round(eye, caught);
    }

    /// Everyone moves at once, but for those with a wall, or someone who cannot move, in the way.
    fn carry_round(&mut self, eye: Square, mut moving: Vec<FighterId>) {
        moving.retain(|&id| self[id].is_present());
        let is_stuck = |moving: &[FighterId], id: FighterId| {
            let next = counterclockwise(eye, self[id].at);
            !self.field.is_passable(next)
                || self.occupant(next).is_some_and(|it| !moving.contains(&it))
        };
        while let Some(stuck) = moving.iter().position(|&id| is_stuck(&moving, id)) {
            moving.remove(stuck);
        }
        for who in moving {
            self.displace(who, counterclockwise(eye, self[who].at));
        }
    }

    /// The hit points that flames would cost the active fighter, if its turn ended on a square.
    pub(super) fn scorching(&self, rules: &Rules, square: Square) -> i32 {
        let me = &self[self.active()].creature;
        if self.clouds.contains_key(&square) && !me.has(rules, Intrinsics::RING_OF_FLAMES) {
            health::after_resistance(
                me,
                rules,
                Element::Fire,
                FLAMES.double_mean() / 2 * rolls(EMBER_LEVEL),
            )
        } else {
            0
        }
    }

    /// As [`Battle::scorching`], with others' vortices, and what its own would cost its friends.
    pub(super) fn perils(&self, rules: &Rules) -> impl Fn(Square) -> i32 {
        let (who, me) = (self.active(), &self[self.active()]);
        let whirls = |it: &Fighter| it.creature.has(rules, Intrinsics::POLAR_VORTEX);
        let harm = |is_felt: bool, source: &Fighter, victim: &Fighter| {
            if is_felt {
                Aura::PolarVortex.harm(rules, &source.creature, &victim.creature)
            } else {
                0
            }
        };
        let is_source = whirls(me);
        let chills: Vec<_> = (self.iter())
            .filter(|&(id, it)| id != who && it.is_standing())
            .map(|(_, it)| {
                (it.at, harm(whirls(it), it, me) + harm(is_source && it.side == me.side, me, it))
            })
            .filter(|&(_, harm)| harm > 0)
            .collect();
        move |square| {
            let near =
                chills.iter().filter(|(at, _)| at.range_to(square) <= Aura::PolarVortex.radius());
            self.scorching(rules, square) + near.map(|(_, harm)| harm).sum::<i32>()
        }
    }

    /// Whether ice magic that covers these squares is lost in the flames.
    pub(super) fn quenches(
        &self,
        element: Element,
        mut path: impl Iterator<Item = Square>,
    ) -> bool {
        element == Element::Ice
            && !self.clouds.is_empty()
            && path.any(|square| self.clouds.contains_key(&square))
    }
}

/// Half of a vortex's cold cannot be resisted.
fn chill(rules: &Rules, victim: &Creature, cold: i32) -> i32 {
    cold / 2 + health::after_resistance(victim, rules, Element::Ice, cold - cold / 2)
}

fn rolls(level: u8) -> i32 {
    1 + i32::from(level / LEVELS_PER_ROLL)
}

fn roll(referee: &mut Referee, dice: Dice, level: u8) -> i32 {
    (0..rolls(level)).map(|_| dice.roll(referee.rng)).sum()
}

/// The next square of the ring that `square` is on round `eye`. North is up.
fn counterclockwise(eye: Square, square: Square) -> Square {
    let (dx, dy, ring) = (square.x - eye.x, square.y - eye.y, eye.range_to(square));
    if dy == -ring && dx > -ring {
        square.moved(-1, 0)
    } else if dx == -ring && dy < ring {
        square.moved(0, 1)
    } else if dy == ring && dx < ring {
        square.moved(1, 0)
    } else {
        square.moved(0, -1)
    }
}
