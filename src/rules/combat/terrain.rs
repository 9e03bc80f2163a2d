//! Magic that changes the battlefield itself.

use super::{Battle, Consequence, FIELD_SIZE, Field, FighterId, Ground, Referee, Report, Side};
use crate::rules::magic::{Shaping, WorldEffect};
use crate::rules::{Dice, Direction, Intrinsics, Rng, Square, health};

/// The percentage of squares that an earthquake damages.
pub(crate) const QUAKE_CHANCE: i32 = 15;
/// The percentage of squares that destruction leaves as rock.
pub(crate) const RUIN_CHANCE: i32 = 30;
const ROCKFALL: Dice = Dice::new(4, 8);
/// A monster breaks a glyph on its level in this many.
const GLYPH_DIE: u16 = 550;

pub(crate) fn breaks_glyph(rng: &mut Rng, level: u8) -> bool {
    rng.die(GLYPH_DIE) <= level.into()
}

impl Battle {
    /// Carries out an effect on the world here, or leaves it for the floor.
    pub(super) fn alter(
        &mut self,
        referee: &mut Referee,
        effect: WorldEffect,
        span: Option<i32>,
        aim: Square,
    ) {
        let at = self[self.active()].at;
        let is_fixed = self.surroundings.depth == 0;
        let news = match effect {
            _ if is_fixed && effect.is_ruinous() => "The ground holds.",
            WorldEffect::Quake(radius) => self.quake(referee, at, radius.into()),
            WorldEffect::Shape(Shaping::Destruction) => self.destroy(referee),
            WorldEffect::Shape(Shaping::Dig) => {
                match Field::ray(at, aim).find(|&it| self.field.is_opaque(it)) {
                    Some(wall) => self.pave([wall], Ground::Open, "The wall turns to mud."),
                    None => return,
                }
            }
            WorldEffect::Shape(Shaping::Unbar) => {
                let is_door = |it: &Square| {
                    matches!(self.field.ground(*it), Some(Ground::Door | Ground::SecretDoor))
                };
                let doors: Vec<_> = at.surroundings(1).filter(is_door).collect();
                self.pave(doors, Ground::Open, "Any doors nearby fall to dust.")
            }
            WorldEffect::Shape(Shaping::Glyph | Shaping::Rune) => {
                self.glyphs.insert(at);
                "A glyph shines underfoot."
            }
            WorldEffect::Bless(_)
            | WorldEffect::Wonder(_)
            | WorldEffect::Shape(_)
            | WorldEffect::Detect(_)
            | WorldEffect::Travel(_) => {
                self.surroundings.is_dark &= effect != WorldEffect::Shape(Shaping::Light);
                return self.consequences.push(Consequence::Worked(effect, span));
            }
        };
        self.reports.push(Report::Changed(news));
    }

    fn pave(
        &mut self,
        squares: impl IntoIterator<Item = Square>,
        ground: Ground,
        news: &'static str,
    ) -> &'static str {
        squares.into_iter().for_each(|square| self.field.set(square, ground));
        news
    }

    /// Walls that are hit fall, and rock fills the floor that is. It spares the party's squares.
    fn quake(&mut self, referee: &mut Referee, centre: Square, radius: i16) -> &'static str {
        let reached =
            Square::board(FIELD_SIZE).filter(|&it| it != centre && it.range_to(centre) <= radius);
        let damaged: Vec<_> = reached.filter(|_| referee.rng.percent(QUAKE_CHANCE)).collect();
        for &square in &damaged {
            match self.occupant(square) {
                Some(whom) if self[whom].side == Side::Party => continue,
                Some(whom) => self.bury(referee, whom, &damaged),
                None => {}
            }
            let is_filled = self.field.is_passable(square) && self.occupant(square).is_none();
            self.field.set(square, if is_filled { Ground::Wall } else { Ground::Open });
        }
        "The ground heaves, and rock comes down."
    }

    /// A monster under falling rock scrambles aside, or is lost under it.
    fn bury(&mut self, referee: &mut Referee, whom: FighterId, damaged: &[Square]) {
        let rules = referee.rules;
        if self[whom].creature.has(rules, Intrinsics::PHASING) {
            return;
        }
        let outcomes = health::wound(&mut self[whom].creature, rules, ROCKFALL.roll(referee.rng));
        self.report(rules, whom, outcomes);
        let is_safe = |it: &Square| {
            self.field.is_passable(*it) && self.occupant(*it).is_none() && !damaged.contains(it)
        };
        let beside = Direction::ALL.map(|way| self[whom].at.step(way));
        match beside.into_iter().find(is_safe).filter(|_| self[whom].creature.can_act()) {
            _ if !self[whom].is_standing() => {}
            Some(refuge) => self.displace(whom, refuge),
            None if self.is_unique(rules, whom) => {}
            None => self.remove(rules, whom),
        }
    }

    /// The unique are spared, since the quest needs them.
    fn destroy(&mut self, referee: &mut Referee) -> &'static str {
        let foes: Vec<_> = self.standing(Side::Monsters).map(|(id, _)| id).collect();
        for whom in foes {
            if !self.is_unique(referee.rules, whom) {
                self.remove(referee.rules, whom);
            }
        }
        for square in Square::board(FIELD_SIZE) {
            let is_rock = referee.rng.percent(RUIN_CHANCE) && self.occupant(square).is_none();
            self.field.set(square, if is_rock { Ground::Wall } else { Ground::Open });
        }
        "There is a searing blast of light."
    }

    /// Whether a glyph on a square stops the active fighter, which may break it in trying.
    pub(super) fn is_warded(&mut self, rng: &mut Rng, square: Square) -> bool {
        let me = &self[self.active()];
        if me.side == Side::Party || !self.glyphs.contains(&square) {
            return false;
        }
        let is_broken = breaks_glyph(rng, me.creature.level);
        if is_broken {
            self.glyphs.remove(&square);
            self.reports.push(Report::Changed("A glyph is broken!"));
        }
        !is_broken
    }
}
