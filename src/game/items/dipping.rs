//! What water and potions do to the things that are dipped in them.

use super::identity;
use crate::game::atlas::is_precious;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Role;
use crate::rules::magic::Craft;
use crate::rules::{Alignment, CurseState, Item, ItemKind, ItemTraits, Rules, Sort};

/// A fountain answers a lawful dipper of this level one time in so many, and otherwise curses the
/// blade one time in so many.
const WORTHY_LEVEL: u8 = 5;
const EXCALIBUR_ODDS: u16 = 6;
const CURSING_ODDS: u16 = 8;

pub(crate) fn is_liquid(rules: &Rules, item: Item) -> bool {
    item.sort(rules) == Some(Sort::Potion) || item.is(rules, ItemTraits::WATER)
}

/// Pours the potion in one slot over one of the items in another.
pub(crate) fn anoint(
    here: &mut Here,
    who: Member,
    potion: usize,
    holder: Member,
    slot: usize,
) -> Reply {
    let (rules, party) = (here.cx.rules(), &mut *here.party);
    party[who].check_able()?;
    let flask = party[who].pack.get(potion)?;
    if !is_liquid(rules, flask) {
        return Err(Refusal::NotWater);
    } else if (who, potion) == (holder, slot) {
        return Err(Refusal::OnItself);
    }
    let slot = party[holder].pack.split(rules, slot, 1)?;
    let mut item = party[holder].pack.get(slot)?;
    let (before, coating) = (item, rules.items[flask.kind].brand);
    let sight = match (flask.is(rules, ItemTraits::WATER), flask.curse) {
        (true, CurseState::Uncursed) => wet(rules, &mut item),
        (true, curse) => {
            item.anoint(curse);
            if curse.is_cursed() { "darkens for a moment" } else { "shines for a moment" }
        }
        (false, _) if coating.is_some() && Craft::BrandMissiles.check(rules, item).is_ok() => {
            item.brand = coating;
            "takes an evil coating"
        }
        (false, _) => "gets sticky",
    };
    *party[holder].pack.get_mut(slot)? = item;
    party[who].pack.expend(rules, potion);
    splash(here, before, sight);
    if item.brand != before.brand {
        identity::learn(here, flask.kind);
    }
    Ok(())
}

/// Dips an item in the fountain, sink or pool that the party stands at.
pub(crate) fn dip(here: &mut Here, holder: Member, slot: usize) -> Reply {
    let (rules, role) = (here.cx.rules(), here.site().role_underfoot());
    let before = here.party[holder].pack.get(slot)?;
    here.party[holder].check_able()?;
    if !role.is_wet() {
        return Err(Refusal::NoWater);
    }
    if role == Role::Sink && before.sort(rules) == Some(Sort::Ring) && !is_precious(rules, before) {
        here.party[holder].pack.loose(rules, slot)?;
        here.party[holder].pack.remove(slot);
        splash(here, before, "slips down the drain, and shows what it was on the way");
        identity::learn(here, before.kind);
        return Ok(());
    }
    let mut item = before;
    let sight = (role == Role::Fountain).then(|| offer_blade(here, holder, &mut item)).flatten();
    let sight = sight.unwrap_or_else(|| wet(rules, &mut item));
    *here.party[holder].pack.get_mut(slot)? = item;
    splash(here, before, sight);
    Ok(())
}

/// Water blanks a scroll, and dilutes a potion until it is water itself.
fn wet(rules: &Rules, item: &mut Item) -> &'static str {
    let before = *item;
    let mut turn_into = |traits, sight| {
        let plain = rules.item_with(traits).map(|kind| Item::new(rules, kind, 0));
        plain.map_or("gets wet", |plain| {
            *item = Item { count: item.count, ..plain };
            sight
        })
    };
    match before.sort(rules) {
        _ if before.is(rules, ItemTraits::BLANK | ItemTraits::WATER)
            || is_precious(rules, before) =>
        {
            "gets wet"
        }
        Some(Sort::Scroll) => turn_into(ItemTraits::BLANK, "fades to blank paper"),
        Some(Sort::Potion) if before.is_diluted(rules) => {
            turn_into(ItemTraits::WATER, "thins to plain water")
        }
        Some(Sort::Potion) => {
            item.plus = -1;
            "is diluted"
        }
        _ => "gets wet",
    }
}

/// A fountain may make the regalia of the lawful out of a plain weapon of the same kind, and is then
/// gone. `None` if it takes no interest.
fn offer_blade(here: &mut Here, holder: Member, blade: &mut Item) -> Option<&'static str> {
    let (rules, dipper) = (here.cx.rules(), &here.party[holder]);
    let is_regalia = |kind: &ItemKind| {
        kind.traits.contains(ItemTraits::REGALIA) && kind.side == Some(Alignment::Lawful)
    };
    let (id, regalia) = rules
        .items
        .iter()
        .find(|(id, kind)| is_regalia(kind) && !here.delve.artifacts.contains(id))?;
    let kind = &rules.items[blade.kind];
    if (kind.arm, kind.hands) != (regalia.arm, regalia.hands) || is_precious(rules, *blade) {
        return None;
    }
    let is_worthy = dipper.level >= WORTHY_LEVEL && dipper.side(rules) == regalia.side;
    let sight = if is_worthy && here.cx.rng.one_in(EXCALIBUR_ODDS) {
        let made = here.delve.make(rules, id);
        *blade = Item {
            plus: blade.plus.max(0),
            readied: blade.readied,
            curse: CurseState::Blessed,
            ..made
        };
        here.cx.tell(
            Mood::Story,
            format!("A hand rises from the water, and has {} in it.", regalia.name),
        );
        "is taken in part exchange, and the fountain is gone"
    } else if here.cx.rng.one_in(CURSING_ODDS) {
        blade.anoint(CurseState::Cursed);
        "darkens, and the fountain dries up in disgust"
    } else {
        return None;
    };
    let at = here.place.at;
    here.chart_mut().fixtures.remove(&at);
    Some(sight)
}

fn splash(here: &mut Here, item: Item, sight: &str) {
    here.cx.sound(Noise::Splash);
    here.cx.tell(Mood::Plain, format!("The {}.", item.doing(here.cx.rules(), sight)));
}
