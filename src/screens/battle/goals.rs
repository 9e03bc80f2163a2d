//! What an arena is about, what there is to be done in it, and what its marks mean.

use crate::content::Colour;
use crate::game::Game;
use crate::screens::widgets::Reader;
use crate::screens::{Flow, Response};

const LEGEND: [&str; 5] = [
    "Stripes: the square will be struck once everyone has had a turn.",
    "A green ring: a place to stand. A purple cross: a place to keep off.",
    "A target: break or kill this first. A shield: keep it whole. A barred ring: leave it be.",
    "Warded: that share of every blow and spell is turned aside, until you undo the cause.",
    "Quick heeds none of these.",
];

pub(super) fn open(game: &Game) -> Response {
    let (battle, arena) = game.battle().zip(game.arena()).ok_or("Beat them. That is all.")?;
    let arena = &game.world().arenas[arena];
    let mut lines = Reader::wrap("", &arena.about, Colour::White);
    lines.push(Default::default());
    for goal in battle.stage.iter().flat_map(|stage| stage.goals(battle)) {
        lines.extend(Reader::wrap("• ", &goal.text, Colour::Yellow));
    }
    lines.push(Default::default());
    lines.extend(LEGEND.iter().flat_map(|line| Reader::wrap("", line, Colour::Grey)));
    Ok(Flow::open(Reader::new(&arena.name, lines)))
}
