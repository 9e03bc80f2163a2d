//! What the screens that list items have in common.

use strum::VariantArray;

use super::{LOWER_SIDE, draw_party};
use crate::content::Colour;
use crate::game::Member;
use crate::gfx::Rect;
use crate::rules::{Bonus, Item, ItemTraits, Rules};
use crate::screens::canvas::VIEW;
use crate::screens::log::Line;
use crate::screens::{Canvas, Session};

/// Under the item's name.
const DESCRIPTION: Rect =
    Rect { y: LOWER_SIDE.y + 32, height: LOWER_SIDE.height - 34, ..LOWER_SIDE.inset(8, 0) };

/// A titled view for the list, with the party beside it.
pub(in crate::screens) fn draw_item_stage(
    session: &Session,
    canvas: &mut Canvas,
    title: &str,
    highlighted: Option<Member>,
) {
    canvas.stage(session);
    draw_party(canvas, &session.game, highlighted);
    canvas.heading(VIEW, title);
}

/// An item's name, with a price or a word at the right.
pub(in crate::screens) fn noted_row(rules: &Rules, item: Item, note: &str) -> Line {
    (Colour::Grey, format!("{:<33.32}{note:>6}", item.name(rules)))
}

/// An item's name after `lead`, and brighter if it is readied.
pub(in crate::screens) fn carried_row(rules: &Rules, item: Item, lead: &str) -> Line {
    let colour = if item.readied { Colour::White } else { Colour::Grey };
    (colour, format!("{lead}{}", item.name(rules)))
}

/// Describes an item under the party, as far as the party knows it.
pub(in crate::screens) fn draw_item(rules: &Rules, canvas: &mut Canvas, item: Item) {
    let (facts, description) = match item.secrets.appearance {
        Some(_) => {
            (Vec::new(), "No one knows what this is. Using it would tell, and so would Identify.")
        }
        None => (facts(rules, item.apparent()), rules.items[item.kind].description.as_str()),
    };
    canvas.heading(LOWER_SIDE, &format!("{:.1$}", item.name(rules), LOWER_SIDE.columns()));
    let mut area = DESCRIPTION;
    for (text, colour) in [(facts.join(", "), Colour::White), (description.into(), Colour::Grey)] {
        if !text.is_empty() {
            area = canvas.paragraph(area, &text, colour);
        }
    }
}

fn facts(rules: &Rules, item: Item) -> Vec<String> {
    let kind = &rules.items[item.kind];
    let bonuses = Bonus::VARIANTS
        .iter()
        .map(|&bonus| (bonus, item.bonus(rules, bonus)))
        .filter(|&(_, amount)| amount != 0);
    // A lower to-hit score is better.
    let bonuses = bonuses.map(|(bonus, amount)| {
        format!("{bonus} {:+}", if bonus == Bonus::ToHit { -amount } else { amount })
    });
    let grants = kind.grants.iter().map(|grant| grant.intrinsics.to_string());
    let rest = [
        kind.raises.map(|(attribute, _)| format!("{attribute} {:+}", item.boost(rules, attribute))),
        (item.strength_needed(rules) > 0)
            .then(|| format!("needs Strength {}", item.strength_needed(rules))),
        (kind.hands == 2).then(|| "two hands".into()),
        item.is(rules, ItemTraits::BLUNT).then(|| "blunt".into()),
        (kind.weight > 0).then(|| format!("{} lb", (kind.weight + 5) / 10)),
        (item.nutrition(rules) > 0).then(|| format!("Nutrition {}", item.nutrition(rules))),
        (item.secrets.curse || item.secrets.plus).then(|| "not fully known".into()),
    ];
    let damage = kind.damage.map(|dice| format!("Does {dice}"));
    damage.into_iter().chain(bonuses).chain(grants).chain(rest.into_iter().flatten()).collect()
}
