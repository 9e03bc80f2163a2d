//! Plays a world with floors: clears each one, goes down, does a quest, and brings the amulet up
//! through the Planes.
//!
//! It knows the rules, but of the game only what the party has seen or found out.

mod appraisal;
mod chores;
mod devotion;
mod idle;
mod keys;
mod pets;
mod supplies;
mod town;
mod unknowns;

use super::rut::Rut;
use super::{Bot, Failure, Setback, Tactics, health};
use crate::game::{Ending, Game, Member, Phase, Role, Slope, Temper, Trigger};
use crate::rules::{Direction, ItemTraits, Rng, Square};

/// Moves in a row that may leave the party no deeper and no wiser.
const IDLE_LIMIT: u32 = 1500;

/// What to do next, once the party has been tended.
enum Move {
    Walk(Vec<Direction>),
    Auto,
    Stay,
    /// Takes the stairs or portal underfoot.
    Exit,
    Recall,
    /// Searches, which also lets a turn go by.
    Wait,
    Offer(Member, usize),
}

impl Bot<'_> {
    pub(super) fn descent(&mut self) -> Result<(), Failure> {
        let mut rut = Rut::new(IDLE_LIMIT);
        while self.goes_on() {
            let game = self.controls.game();
            if matches!(game.phase(), Phase::Ended(Ending::Victory)) {
                return Ok(());
            }
            let delve = &game.state().delve;
            rut.check((delve.deepest, delve.kills, self.report.reloads))?;
            let result = self.make_move();
            self.recover(result, |_| Ok(()))?;
        }
        Err(Failure::Keys)
    }

    fn make_move(&mut self) -> Result<(), Setback> {
        let next = match self.tactics {
            Tactics::Planned => self.do_chores().map(|()| next_move(self.controls.game()))?,
            Tactics::Idle => idle::next_move(&mut self.controls),
        };
        match next {
            Move::Auto => self.controls.choose("Auto"),
            Move::Stay => {}
            Move::Walk(route) => self.follow(&route),
            Move::Exit => self.controls.take_exit(),
            Move::Recall => supplies::recall(&mut self.controls),
            Move::Wait => self.controls.search(),
            Move::Offer(bearer, slot) => self.controls.offer(bearer, slot),
        }
        town::trade(&mut self.controls);
        self.report.here(self.controls.game());
        self.answer_prompts(&[], None)
    }

    /// Stops at the first step that does not end as it should, or that finds something.
    fn follow(&mut self, route: &[Direction]) {
        for &way in route {
            let game = self.controls.game();
            let (before, phase) = (game.state().place, game.phase_count());
            self.controls.walk(way);
            let game = self.controls.game();
            let is_on_course = (game.state().place.map, game.state().place.at)
                == (before.map, before.at.step(way));
            if !is_on_course
                || game.phase_count() != phase
                || !health::is_sound(game)
                || chores::is_urgent(game)
            {
                return;
            }
        }
    }
}

fn next_move(game: &Game) -> Move {
    let amulet =
        game.party().holdings().find(|(.., item)| item.is(game.rules(), ItemTraits::OFFERING));
    let (can_recall, is_recalling) = (supplies::can_recall(game), game.state().delve.recall > 0);
    let in_town = game.state().place.map == game.world().campaign.start.map;
    match amulet {
        Some((bearer, slot, _)) if let Some(altar) = high_altar(game, bearer) => {
            head_for(game, altar).unwrap_or(Move::Offer(bearer, slot))
        }
        Some(_) if game.map().off.is_some() => leave_by(game, Role::Portal),
        Some(_) => leave_by(game, Role::Stairs(Slope::Up)),
        None if is_recalling => Move::Wait,
        None if in_town => match town::next_door(game) {
            Some(door) => seek(game, |square| square == door),
            None if can_recall && game.state().delve.recall_depth > town::WALKING_DEPTH => {
                Move::Recall
            }
            None => leave_by(game, Role::Stairs(Slope::Down)),
        },
        None if is_outmatched(game)
            && let Some(route) = escape(game) =>
        {
            if route.is_empty() {
                Move::Exit
            } else {
                Move::Walk(route)
            }
        }
        None if let Some((who, slot, altar)) = devotion::errand(game) => {
            head_for(game, altar).unwrap_or(Move::Offer(who, slot))
        }
        None => unfinished_business(game).map_or_else(|| move_on(game, can_recall), Move::Walk),
    }
}

/// Whether the party knows that something from much further down is awake.
fn is_outmatched(game: &Game) -> bool {
    let is_loose = |square: Square| {
        game.chart().bands[&square].temper == Temper::Awake && !game.site().is_guarded(square)
    };
    // Just after a meeting, it remembers what it has run from.
    let sightings = game.senses().sightings();
    let is_known = |square: Square| sightings.contains_key(&square) || game.state().march.calm > 0;
    game.chart()
        .bands
        .keys()
        .any(|&square| is_known(square) && game.senses().is_deadly(square) && is_loose(square))
}

/// The way to the stairs down, if they are known and would let the party by.
pub(super) fn escape(game: &Game) -> Option<Vec<Direction>> {
    game.routes()
        .to_fixture(Role::Stairs(Slope::Down))
        .filter(|_| !is_at_gate(game) && game.map().depth > 0 && game.facts().climb().is_none())
}

/// Whether the party is on the quest's floor, and has yet to earn its way below.
fn is_at_gate(game: &Game) -> bool {
    game.world().campaign.quest.is_some_and(|quest| quest.depth == game.map().depth)
        && !game.party().carries(game.rules(), ItemTraits::PASSPORT)
}

/// That of a member's side, if this map has it.
fn high_altar(game: &Game, who: Member) -> Option<Role> {
    game.member(who).side(game.rules()).map(Role::HighAltar).filter(|&it| has(game, it))
}

fn has(game: &Game, role: Role) -> bool {
    game.site().squares_with(role).next().is_some()
}

/// Once a floor is done with: back to town if it is worth the trip, and else on down.
fn move_on(game: &Game, can_recall: bool) -> Move {
    let has_passport = game.party().carries(game.rules(), ItemTraits::PASSPORT);
    if game.map().off.is_some() {
        let onward = Role::Stairs(if has_passport { Slope::Up } else { Slope::Down });
        leave_by(game, if has(game, onward) { onward } else { Role::Portal })
    } else if can_recall
        && game.map().depth == game.state().delve.deepest
        && town::is_worth_a_trip(game)
    {
        Move::Recall
    } else if is_at_gate(game) {
        if game.party().is_worthy(None) { leave_by(game, Role::Portal) } else { patrol(game) }
    } else {
        leave_by(game, Role::Stairs(Slope::Down))
    }
}

/// The way to the nearest thing that is wanted, band that can be fought, or place not yet seen.
fn unfinished_business(game: &Game) -> Option<Vec<Direction>> {
    let (chart, here) = (game.chart(), game.state().place.at);
    let has_prize = |square: Square| {
        chart.heaps.get(&square).is_some_and(|heap| {
            let is_ware = game.site().is_shop(square);
            heap.is_known
                && (heap.gold > 0
                    || heap
                        .items
                        .iter()
                        .any(|&item| supplies::taker(game, item, is_ware).is_some()))
        })
    };
    let sightings = game.senses().sightings();
    let has_quarry = |square| {
        sightings.contains_key(&square)
            && !chart.bands[&square].is_settled(game.rules())
            && !game.senses().is_deadly(square)
    };
    let has_event = |square| {
        game.facts().pending_events(square).any(|(_, it)| it.once && it.trigger == Trigger::Enter)
    };
    game.routes().to_nearest(|it| {
        it != here
            && !game.site().is_guarded(it)
            && (!chart.knows(it) || has_quarry(it) || has_event(it) || has_prize(it))
    })
}

fn leave_by(game: &Game, exit: Role) -> Move {
    head_for(game, exit).unwrap_or(Move::Exit)
}

/// `None` once the party is standing on a fixture of this role.
fn head_for(game: &Game, role: Role) -> Option<Move> {
    (game.site().role_underfoot() != role)
        .then(|| seek(game, |square| game.site().role(square) == role))
}

/// Walks to a square if the way is known, and else explores, or searches for a secret door.
fn seek(game: &Game, wanted: impl Fn(Square) -> bool) -> Move {
    game.routes()
        .to_nearest(|square| game.site().knows(square) && wanted(square))
        .or_else(|| game.way_to_explore())
        .or_else(|| unfinished_business(game))
        .map_or_else(|| patrol(game), Move::Walk)
}

/// Goes about at random, and searches now and then. That turns up both secret doors and monsters.
fn patrol(game: &Game) -> Move {
    let (site, mut rng) = (game.site(), Rng::new(game.state().delve.turn.into()));
    let reached: Vec<_> =
        site.reached_from(site.place.at).skip(1).filter(|&it| site.knows(it)).collect();
    let goal = rng.pick(&reached).filter(|_| rng.one_in(2));
    goal.and_then(|&goal| game.routes().to_nearest(|it| it == goal)).map_or(Move::Wait, Move::Walk)
}
