//! Earning the piety that the quests ask for: sacrifices, and prayers at an altar.

use super::supplies::Supply;
use crate::bot::controls::Controls;
use crate::game::{Game, Member, Role};
use crate::rules::{Altar, Answer, Item, ItemTraits, prayer};

/// The turns that it may take to carry a corpse to an altar.
const CARRYING_TURNS: u32 = 50;

/// While no one is pious: whoever is nearest to it, of those who have an altar on this floor.
pub(super) fn devotee(game: &Game) -> Option<(Member, Role)> {
    let site = game.site();
    let candidates =
        game.party().able().filter(|_| !game.party().is_worthy(None)).filter_map(|who| {
            let faith = game.member(who).faith.filter(|it| it.side == it.first_side)?;
            let altar = Role::Altar(Altar::Of(faith.side));
            site.squares_with(altar).any(|it| site.knows(it) && !site.is_guarded(it)).then_some((
                faith.record,
                who,
                altar,
            ))
        });
    candidates.max_by_key(|&(record, who, _)| (record, who)).map(|(_, who, altar)| (who, altar))
}

/// Who would gain by sacrificing an item that stays fresh for so many turns more.
fn offerer(game: &Game, corpse: Item, turns: u32) -> Option<Member> {
    let rules = game.rules();
    let victim = corpse.carcass(rules).filter(|_| corpse.is(rules, ItemTraits::CORPSE))?;
    let is_harmless = victim.race.is_none()
        && victim.office.is_none()
        && victim.touch.as_ref().is_none_or(|it| !it.petrifies());
    let (who, _) = devotee(game)
        .filter(|_| is_harmless && !corpse.is_tainted(rules, game.state().delve.turn + turns))?;
    (!victim.is_beneath(game.member(who).level)).then_some(who)
}

/// Who should pick a corpse up. Dinner comes first.
pub(super) fn bearer(game: &Game, corpse: Item) -> Option<Member> {
    offerer(game, corpse, CARRYING_TURNS).filter(|_| Supply::Food.stock(game) > 0)
}

pub(super) fn is_offering(game: &Game, who: Member, item: Item) -> bool {
    offerer(game, item, 1) == Some(who)
}

/// Who has something to offer, in which slot, and where.
pub(super) fn errand(game: &Game) -> Option<(Member, usize, Role)> {
    let (who, slot, _) =
        game.party().holdings().find(|&(who, _, item)| is_offering(game, who, item))?;
    Some((who, slot, devotee(game)?.1))
}

/// A chore.
pub(super) fn worship(controls: &mut Controls) -> bool {
    let game = controls.game();
    let is_due = |&(who, altar): &(Member, Role)| {
        let member = game.member(who);
        game.site().role_underfoot() == altar
            && member.faith.is_some_and(|it| !it.is_in_debt)
            && prayer::foresee(member) == Some(Answer::Pleased)
            && game.party().check_voice(game.rules()).is_ok()
    };
    devotee(game).filter(is_due).inspect(|&(who, _)| controls.pray(who)).is_some()
}
