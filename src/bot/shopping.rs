//! The keys that do business at a counter.

use std::mem::discriminant;

use super::controls::Controls;
use super::deals::{self, Deal};
use crate::game::{Member, PARTY_SIZE, Trade};
use crate::hardware::keyboard::Key;
use crate::rules::{Attribute, Creature, PACK_SIZE};
use crate::screens::ScreenName;

/// Where stat points go: to the first of these that is short of its mark. The early marks are
/// what shields and flails need, and where the rules' tables step up.
const GROWTH: [(Attribute, u8); 9] = [
    (Attribute::Strength, 14),
    (Attribute::Dexterity, 16),
    (Attribute::Endurance, 17),
    (Attribute::Strength, 17),
    (Attribute::Dexterity, 20),
    (Attribute::Strength, 20),
    (Attribute::Endurance, 20),
    (Attribute::Luck, 21),
    (Attribute::Charisma, 21),
];

/// Does `first`, if the party came for anything, then any more of its kind, and leaves.
pub(super) fn visit(controls: &mut Controls, first: Option<Deal>) {
    let Ok(trade) = controls.game().counter().map(|it| it.shop.trade) else { return };
    if let Some(first) = first {
        greet(controls, trade);
        for _ in 0..PARTY_SIZE * PACK_SIZE {
            let game = controls.game();
            let next = game.counter().ok().and_then(|it| deals::best(game, it.shop));
            let Some(deal) = next.filter(|next| discriminant(next) == discriminant(&first)) else {
                break;
            };
            make_deal(controls, trade, deal);
            // What has been bought must be readied or used before the next choice is made.
            if matches!(deal, Deal::Buy { .. } | Deal::Antidote(_)) {
                break;
            }
        }
    }
    match controls.screen() {
        ScreenName::Shop => controls.press(Key::Esc),
        ScreenName::Camp => {
            controls.choose("Heal and Rest");
            controls.back_out();
        }
        _ => {}
    }
}

/// Answers the question that most shops ask at the door.
pub(super) fn greet(controls: &mut Controls, trade: Trade) {
    if !matches!(trade, Trade::Temple | Trade::MagicStore) {
        controls.choose("Yes");
    }
}

fn make_deal(controls: &mut Controls, trade: Trade, deal: Deal) {
    match deal {
        Deal::Remedy(who) => ask_for(controls, who, "Heal"),
        Deal::Donate(who) => ask_for(controls, who, "Donation"),
        Deal::Spellbook(who) => ask_for(controls, who, "Spellbooks"),
        Deal::Train(who) => train(controls, who),
        Deal::Antidote(stock) | Deal::Buy { stock, .. } => {
            if let Some(who) = deals::buyer(controls.game()) {
                deal_in_goods(controls, trade, who, "Buy", stock);
            }
        }
        Deal::Sell(who, slot) => {
            // The list leaves out what is readied.
            let before = &controls.game().member(who).pack.items()[..slot];
            let row = before.iter().filter(|item| !item.readied).count();
            deal_in_goods(controls, trade, who, "Sell", row);
        }
        // The innkeeper has had a yes already.
        Deal::Room => {}
    }
}

/// Asks for a service, and accepts its price.
fn ask_for(controls: &mut Controls, who: Member, service: &str) {
    controls.activate(who);
    controls.choose(service);
    if controls.screen() != ScreenName::Shop {
        controls.press(Key::Enter);
    }
}

fn deal_in_goods(controls: &mut Controls, trade: Trade, who: Member, list: &str, row: usize) {
    let has_submenu = trade == Trade::MagicStore;
    controls.activate(who);
    if has_submenu {
        controls.choose("Items");
    }
    pick_goods(controls, list, row);
    if has_submenu {
        controls.choose("Other");
    }
}

pub(super) fn pick_goods(controls: &mut Controls, list: &str, row: usize) {
    controls.choose(list);
    controls.highlight(row);
    controls.press(Key::Enter);
    if controls.screen() == ScreenName::Confirm {
        controls.choose("Yes");
    }
    controls.back_out();
}

/// The attribute on which a member's next stat point should go.
pub(super) fn next_growth(member: &Creature) -> Option<Attribute> {
    GROWTH
        .iter()
        .find(|&&(attribute, mark)| member.attributes[attribute] < mark)
        .map(|&(attribute, _)| attribute)
}

fn train(controls: &mut Controls, who: Member) {
    controls.activate(who);
    controls.choose("Train");
    for _ in 0..controls.game().member(who).stat_points {
        let wanted = next_growth(controls.game().member(who));
        if let Some(attribute) = wanted.filter(|_| controls.screen() == ScreenName::Improve) {
            controls.choose(&attribute.to_string());
        }
    }
    controls.back_out();
}
