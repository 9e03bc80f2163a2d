//! Finding out what things are, by the means that a player has.

use std::ops::RangeInclusive;

use crate::bot::controls::Controls;
use crate::bot::health;
use crate::game::{Game, Halt, Member, Target, powers};
use crate::rules::magic::{Craft, Effect, Source, casting};
use crate::rules::{Item, Sort, equipment};

/// Further down, what an unknown potion or scroll may do is too dreadful to risk.
const TASTING_DEPTHS: RangeInclusive<u8> = 1..=20;
/// The most unknown things that are worth carrying about.
const CURIOSITY: usize = 12;

pub(super) fn has_room_for_more(game: &Game) -> bool {
    game.party().items().filter(|&&item| is_unknown(item)).count() < CURIOSITY
}

pub(super) fn is_unknown(item: Item) -> bool {
    item.secrets.appearance.is_some()
}

pub(super) fn is_worth_a_look(item: Item) -> bool {
    is_unknown(item) && !item.apparent().curse.is_cursed()
}

/// The spells that identify, and then the known scrolls.
fn appraisals(game: &Game) -> Vec<(Member, Source)> {
    let spells = game.party().able().flat_map(|who| {
        casting::spell_sources(game.member(who), game.rules()).map(move |it| (who, it))
    });
    let scrolls = game
        .party()
        .holdings()
        .filter(|&(.., item)| !is_unknown(item))
        .map(|(who, slot, _)| (who, Source::Item(slot)));
    let identifies = |&(who, source): &(Member, Source)| {
        game.check_power(who, source, Halt::Standing)
            .is_ok_and(|it| it.always_does(&Effect::Item(Craft::Appraise)))
    };
    spells.chain(scrolls).filter(identifies).collect()
}

/// A chore. It identifies what it can, and otherwise tries things when it could stand the worst.
pub(super) fn investigate(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let mut unknowns: Vec<_> =
        game.party().holdings().filter(|&(.., item)| is_worth_a_look(item)).collect();
    // What cannot be tried has first call on a scroll.
    unknowns
        .sort_by_key(|(.., item)| matches!(item.sort(rules), Some(Sort::Potion | Sort::Scroll)));
    let Some(&(holder, slot, _)) = unknowns.first() else { return false };
    let means = appraisals(game);
    let is_affordable = |&&(who, source): &&(Member, Source)| {
        casting::cost(game.member(who), rules, source) <= game.member(who).magic.now
    };
    if let Some(&(who, source)) = means.iter().find(is_affordable) {
        controls.invoke(who, source, Target::Item(holder, slot));
        return true;
    } else if !means.is_empty()
        || !health::is_at_least(game, health::FRESH)
        || !TASTING_DEPTHS.contains(&game.map().depth)
    {
        return false;
    }

    let trial = unknowns.into_iter().find_map(|(who, slot, item)| {
        let member = game.member(who);
        let option = match item.sort(rules)? {
            Sort::Potion | Sort::Scroll => {
                powers::check_handling(game.facts(), member, slot).ok().map(|()| "Use")
            }
            _ if item.secrets.curse || item.readied => None,
            _ => equipment::change_to(&mut member.clone(), rules, slot).ok().map(|_| "Ready"),
        };
        Some((who, slot, option?))
    });
    let Some((who, slot, option)) = trial else { return false };
    controls.with_item(who, slot, option);
    if option == "Ready" {
        controls.choose(option);
    }
    controls.back_out();
    true
}
