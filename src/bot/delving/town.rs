//! Trips to the town, and what is bought and sold there.

use super::supplies::{self, Need, Supply};
use crate::bot::controls::Controls;
use crate::bot::shopping;
use crate::game::{Game, Instruction, Member, Shop, Ware, prices};
use crate::hardware::keyboard::Key;
use crate::rules::magic::study;
use crate::rules::{Item, Square};

/// Down to this floor, the stairs are quicker than a recall is cheap.
pub(super) const WALKING_DEPTH: u8 = 2;
/// With fewer meals than this, the party goes back for more.
const SHORT_RATIONS: u32 = 4;
/// For each floor of depth, the gold at which better gear or a lasting benefit is worth a trip.
const TRIP_GOLD: u32 = 250;

/// From this floor on, the party can afford to carry a cure for death.
const PERILOUS_DEPTH: u8 = 20;

fn shops(game: &Game) -> &[Shop] {
    &game.world().maps[game.world().campaign.start.map].shops
}

/// How many of a supply are worth buying.
fn quota(game: &Game, supply: Supply) -> u32 {
    let has_been_down = game.state().delve.deepest > 0;
    match supply {
        Supply::Recall if has_been_down => 4,
        Supply::Food if has_been_down => 24,
        Supply::Healing if has_been_down => 12,
        Supply::Revival if game.state().delve.deepest >= PERILOUS_DEPTH => 2,
        _ => 0,
    }
}

/// The most pressing thing in a shop that the party can afford: why, for whom, and which.
fn purchase(game: &Game, shop: &Shop) -> Option<(Need, Member, usize)> {
    let wants = game.counter_of(shop).wares().into_iter().enumerate().filter_map(
        |(index, Ware { item, left })| {
            let (need, who) = supplies::need(game, item).filter(|_| left != Some(0))?;
            let is_due = match need {
                Need::Supply(supply) => supply.stock(game) < quota(game, supply),
                Need::Book => is_readable(game, who, item),
                Need::Quest | Need::Benefit | Need::Gear(_) => true,
                Need::Interest => false,
            };
            // The way back down is paid for first.
            let is_fare = need == Need::Supply(Supply::Recall) && Supply::Recall.stock(game) < 2;
            let need = if is_fare { Need::Quest } else { need };
            (is_due
                && prices::asking(game.rules(), game.member(who), item) <= game.party().purse.gold)
                .then_some((need, who, index))
        },
    );
    wants.min_by_key(|&(need, _, index)| (need, usize::MAX - index))
}

/// Whether a caster will soon be able to learn something from a book.
fn is_readable(game: &Game, who: Member, book: Item) -> bool {
    const FORESIGHT: u8 = 5;
    let (rules, caster) = (game.rules(), game.member(who));
    let spells = rules.book_spells.iter().filter(|(_, spell)| spell.book == book.kind);
    spells
        .filter_map(|(id, _)| study::terms(caster, rules, id))
        .any(|terms| terms.level <= caster.caster_level() + FORESIGHT)
}

/// The most pressing purchase in the whole town, and the place of its shop in the town's list.
fn next_purchase(game: &Game) -> Option<(Need, Member, usize)> {
    (shops(game).iter().enumerate())
        .filter_map(|(index, shop)| purchase(game, shop).map(|(need, who, _)| (need, who, index)))
        .min()
}

pub(super) fn is_worth_a_trip(game: &Game) -> bool {
    let is_starving = Supply::Food.stock(game) < SHORT_RATIONS;
    let is_pressing = |(need, who, _): (Need, Member, usize)| match need {
        Need::Book => game.member(who).discipline(game.rules()).is_some_and(|it| it.is_pure()),
        _ => false,
    };
    let is_rich = game.party().purse.gold >= TRIP_GOLD * u32::from(game.map().depth);
    let mut purchases = shops(game).iter().filter_map(|shop| purchase(game, shop));
    let is_fare =
        |it: &Ware| it.left != Some(0) && Supply::of(game.rules(), it.item) == Some(Supply::Recall);
    let can_return = Supply::Recall.stock(game) > 1
        || shops(game).iter().any(|shop| game.counter_of(shop).wares().iter().any(is_fare));
    can_return
        && purchases.any(|it| {
            is_pressing(it)
                || (is_rich && matches!(it.0, Need::Gear(_) | Need::Benefit))
                || (is_starving && it.0 == Need::Supply(Supply::Food))
        })
}

/// The door of the shop that has the most pressing purchase.
pub(super) fn next_door(game: &Game) -> Option<Square> {
    let (.., shop) = next_purchase(game)?;
    let leads_in = |instruction: &Instruction| matches!(instruction, Instruction::Shop(index) if *index == shop);
    let door = game.map().events.iter().find(|event| event.program.iter().any(leads_in))?;
    door.squares.first().copied()
}

/// In a shop, buys for as long as it has the most pressing thing, and leaves. Gear must be put on
/// before more is judged, so that ends the visit.
pub(super) fn trade(controls: &mut Controls) {
    let Ok(trade) = controls.game().counter().map(|it| it.shop.trade) else { return };
    let mut is_greeted = false;
    while let Some((need, who, row)) =
        controls.game().counter().ok().and_then(|it| purchase(controls.game(), it.shop))
        && next_purchase(controls.game()).is_some_and(|(best, ..)| best == need)
    {
        if !std::mem::replace(&mut is_greeted, true) {
            shopping::greet(controls, trade);
        }
        let gold = controls.game().party().purse.gold;
        controls.activate(who);
        shopping::pick_goods(controls, "Buy", row);
        if matches!(need, Need::Gear(_) | Need::Benefit)
            || controls.game().party().purse.gold == gold
        {
            break;
        }
    }
    controls.press(Key::Esc);
}
