//! Gives a member's orders in a battle by keys, as a player would.

use super::controls::Controls;
use crate::game::{Game, Member, powers};
use crate::hardware::keyboard::Key;
use crate::rules::Square;
use crate::rules::combat::{Aim, Order};
use crate::rules::magic::{Source, casting};
use crate::screens::ScreenName;

/// Ends the turn, whether or not the orders could be carried out.
pub(super) fn give(controls: &mut Controls, orders: Vec<Order>) {
    let turn = |game: &Game| game.battle().map(|it| (game.phase_count(), it.round(), it.active()));
    let begun = turn(controls.game());
    for order in orders {
        if turn(controls.game()) == begun {
            give_one(controls, order);
        }
    }
    controls.back_out();
    if turn(controls.game()) == begun {
        controls.choose("End Turn");
    }
}

fn give_one(controls: &mut Controls, order: Order) {
    match order {
        Order::Walk(path) => path.into_iter().for_each(|way| controls.steer(way)),
        Order::Strike(foe) => {
            let battle = controls.game().battle();
            let way = battle.map(|it| it.actor().body().bearing(it[foe].body()));
            way.into_iter().for_each(|way| controls.steer(way));
        }
        Order::Act(aim, square) => act(controls, aim, square),
        Order::Step(_)
        | Order::Stand
        | Order::Retrace
        | Order::Delay
        | Order::Flee
        | Order::EndTurn => {}
    }
}

fn act(controls: &mut Controls, aim: Aim, square: Square) {
    match aim {
        Aim::Fire => controls.choose("Fire"),
        Aim::TurnUndead => controls.choose("Turn Undead"),
        Aim::Jump => controls.choose("Jump"),
        Aim::Pray => ["Pray", "Yes"].into_iter().for_each(|option| controls.choose(option)),
        Aim::Invoke(Source::Item(slot)) => {
            controls.choose("View");
            controls.choose("Items");
            controls.highlight(slot);
            controls.choose("Use");
        }
        Aim::Invoke(source) => {
            let Some(row) = row_of(controls.game(), source) else { return };
            controls.choose("Cast");
            controls.highlight(row);
            controls.press(Key::Enter);
        }
    }
    if controls.screen() == ScreenName::Aim {
        aim_at(controls, square);
    }
}

/// Its place in the list that the active member casts from.
fn row_of(game: &Game, source: Source) -> Option<usize> {
    let caster = game.member(Member::new(game.battle()?.active().0)?);
    match source {
        Source::Spell(id) => casting::spells(caster, game.rules()).position(|(it, _)| it == id),
        _ => powers::at_hand(game.site(), caster).iter().position(|&it| it == source),
    }
}

fn aim_at(controls: &mut Controls, square: Square) {
    let mut cursor = controls.machine().session().cursor();
    if cursor != square {
        controls.choose("Manual");
    }
    while cursor != square {
        let way = cursor.bearing(square);
        controls.steer(way);
        cursor = cursor.step(way);
    }
    controls.press(Key::Enter);
    if controls.screen() == ScreenName::Aim {
        controls.choose("Exit");
    }
    if controls.screen() == ScreenName::Confirm {
        controls.choose("Yes");
    }
}
