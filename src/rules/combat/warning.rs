//! Which squares a threat marks out.

use super::plot::{Squares, Threat, Zone};
use super::{Battle, Body, FIELD_SIZE, Field, Side};
use crate::rules::{Rng, Square};

/// `None` if there is no one to make it.
pub(super) fn squares(battle: &Battle, rng: &mut Rng, threat: &Threat) -> Option<Squares> {
    let (field, roster) = (&battle.field, &battle.roster);
    let maker = match threat.by {
        Some(kind) => roster.of_kind(kind).next()?.1.body(),
        None => Field::CENTRE.into(),
    };
    let members = roster.standing(Side::Party).filter(|(_, it)| it.is_member());
    let mut members: Vec<_> = members.map(|(_, it)| it.at).collect();
    let is_in_sight = |&at: &Square| field.obstruction(maker.nearest(at), at).is_none();
    let everywhere = Square::board(FIELD_SIZE);
    let mut squares: Squares = match threat.zone {
        Zone::Fixed(ref squares) => return Some(squares.clone()),
        Zone::Around(range) => {
            everywhere.filter(|&at| maker.range_to(at) <= range).filter(is_in_sight).collect()
        }
        Zone::Sight => everywhere.filter(is_in_sight).collect(),
        Zone::Members { count, range } => {
            rng.shuffle(&mut members);
            members.iter().take(count).flat_map(|at| at.surroundings(range)).collect()
        }
        Zone::Line(range) => {
            members.retain(is_in_sight);
            line(field, maker, *rng.pick(&members)?).flat_map(|at| at.surroundings(range)).collect()
        }
    };
    squares.retain(|&at| field.ground(at).is_some() && !field.is_opaque(at));
    squares.retain(|&at| threat.by.is_none() || !maker.contains(at));
    Some(squares)
}

fn line(field: &Field, from: Body, through: Square) -> impl Iterator<Item = Square> {
    Field::ray(from.nearest(through), through).take_while(|&at| !field.is_opaque(at))
}
