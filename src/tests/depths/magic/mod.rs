//! Book magic and the powers of ghosts. Each file of spells lists those that it tests.

mod attacks;
mod boons;
mod crafts;
mod detection;
mod failure;
mod ghosts;
mod hexes;
mod learning;
mod mana;
mod shaping;
pub mod stage;
mod travel;
mod wonder;

use std::collections::BTreeSet;

use super::fixture::*;

#[test]
fn every_spell_and_prayer_has_its_test() {
    let lists = [
        attacks::spells(),
        boons::spells(),
        crafts::spells(),
        detection::spells(),
        hexes::spells(),
        shaping::spells(),
        travel::spells(),
        vec![wonder::WONDER],
    ];
    let tested: BTreeSet<_> = lists.concat().into_iter().collect();
    let all = &rules().book_spells;
    let keys: BTreeSet<_> = all.iter().map(|(id, _)| all.names.key(id)).collect();
    assert_eq!(keys.symmetric_difference(&tested).collect::<Vec<_>>(), [&""; 0]);
    let count = |kind| keys.iter().filter(|key| key.starts_with(kind)).count();
    assert_eq!((count("mage"), count("priest")), (64, 58));
}

#[test]
fn the_first_four_books_of_each_kind_are_sold_and_the_rest_are_found() {
    let shops = &world().maps[world().campaign.start.map].shops;
    let sold: BTreeSet<_> = shops.iter().flat_map(|shop| &shop.stock).map(|it| it.kind).collect();
    for (_, spell) in rules().book_spells.iter() {
        assert_eq!(sold.contains(&spell.book), spell.volume <= 4, "{}", spell.power.name);
        assert!(spell.volume <= 4 || stage::findings().items.contains(&spell.book));
    }
}
