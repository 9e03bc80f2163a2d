//! What the screens that list items have in common.

use strum::VariantArray;

use super::{LOWER_SIDE, draw_party};
use crate::content::Colour;
use crate::content::art::{ArtKind, Gallery};
use crate::game::Member;
use crate::gfx::{Figure, Rect};
use crate::rules::{Bonus, Item, ItemTraits, Rules, flag_names};
use crate::screens::canvas::{TILE, VIEW};
use crate::screens::log::Line;
use crate::screens::{Canvas, Likeness, Session};
use crate::text::Keyword;

const PICTURE: Rect = LOWER_SIDE.corner().moved(8, 2).sized(TILE, TILE);
const NAME: Rect = Rect::new(PICTURE.right() + 8, PICTURE.y + 8, 216, 32);
const DESCRIPTION: Rect = Rect { y: PICTURE.bottom() + 4, height: 128, ..LOWER_SIDE.inset(8, 0) };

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

/// Its figures and its description, as far as the party knows them.
pub(in crate::screens) fn describe_item(rules: &Rules, item: Item) -> (String, &str) {
    match item.secrets.appearance {
        Some(_) => (
            String::new(),
            "No one knows what this is. Using it would tell, and so would Identify.",
        ),
        None => (facts(rules, item.apparent()).join(", "), &rules.items[item.kind].description),
    }
}

/// One that is not known looks like any other of its sort, and a corpse like what it was.
pub(in crate::screens) fn item_figure(
    rules: &Rules,
    gallery: &Gallery,
    item: Item,
    area: Rect,
) -> Option<Figure> {
    if let Some(monster) = item.carcass(rules).filter(|_| item.is(rules, ItemTraits::CORPSE)) {
        return Some(Likeness::from(monster.art).posed(gallery, area, Some("fall")));
    }
    let own = rules.items[item.kind].picture.filter(|_| item.secrets.appearance.is_none());
    let class = item.sort(rules).map(Keyword::spelling).or(item.gear(rules).map(Keyword::spelling));
    let common =
        || gallery.find(ArtKind::Icons, &format!("item-{}", class.as_deref().unwrap_or("thing")));
    own.or_else(common).map(|art| Figure::new(art, area))
}

pub(in crate::screens) fn draw_item_picture(
    rules: &Rules,
    canvas: &mut Canvas,
    item: Item,
    area: Rect,
) {
    canvas.fill(area, Colour::Slate);
    item_figure(rules, &canvas.looks.gallery, item, area)
        .into_iter()
        .for_each(|it| canvas.figure(it));
}

/// Describes an item under the party.
pub(in crate::screens) fn draw_item(rules: &Rules, canvas: &mut Canvas, item: Item) {
    let (facts, description) = describe_item(rules, item);
    draw_item_picture(rules, canvas, item, PICTURE);
    canvas.paragraph(NAME, &item.name(rules), Colour::Yellow);
    let mut area = DESCRIPTION;
    for (text, colour) in [(facts.as_str(), Colour::White), (description, Colour::Grey)] {
        if !text.is_empty() {
            area = canvas.paragraph(area, text, colour);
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
        kind.touch.as_ref().map(|touch| format!("hits bring {}", touch.name)),
        (!kind.bane.is_empty())
            .then(|| format!("double against {}", flag_names(&kind.bane).join(" or "))),
        item.brand(rules).map(|element| format!("{element} brand")),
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
