//! Nothing in a pack is lost, gained or put on behind the player's back.

use super::fixture::*;
use super::play::*;
use crate::game::{Attempt, Chest, Game, Lock, Member, Phase, Temper, sharing};
use crate::rules::{self, Item};

fn kept(game: &Game) -> Vec<Option<Member>> {
    sharing::pool(game.party(), rules()).iter().map(|it| it.holder).collect()
}

#[test]
fn sharing_out_puts_on_no_spare_ring() {
    let mut game = room(wearing("ring-teleportation")).holding(item("ring-hunger"));
    game.distribute(&kept(&game)).unwrap();
    assert_eq!(game.lead().pack.readied().count(), 1);
}

#[test]
fn a_sack_cannot_be_handed_on_while_it_is_full() {
    let filled = |count| {
        (0..count).fold(room(plain()).holding(item("sack")), |game, _| game.holding(item("mace")))
    };
    let size = rules().tables.pack_size;
    assert_eq!(filled(size).trade(lead(), 0, member(1)), Ok(()));
    let refusal = rules::Refusal::NotEmpty("Sack".into());
    assert_eq!(filled(size + 1).trade(lead(), 0, member(1)), Err(refusal.into()));
}

#[test]
fn what_no_pack_has_room_for_does_not_become_a_shopkeeper_s() {
    let full =
        (0..rules().tables.pack_size).fold(room(plain()), |game, _| game.holding(item("mace")));
    let mut game = full.all_alike().with_fixture(MIDDLE, "shop-floor").with_band(
        AHEAD,
        "shopkeeper",
        Temper::Peaceful,
    );
    game = game.with(|state| state.phase = chest_with(item("dagger")));
    game.try_lock(lead(), Attempt::Force).unwrap();
    assert_eq!((game.site().underfoot().len(), game.party().bundle.len()), (0, 1));
}

fn chest_with(item: Item) -> Phase {
    Phase::Lock(Lock::Chest(Chest { items: vec![item], ..Chest::default() }))
}

#[test]
fn an_artifact_that_is_left_in_a_chest_can_be_found_again() {
    let sword = item("sunsword");
    let mut game = room(plain()).with(|state| {
        state.delve.note_made(rules(), sword);
        state.phase = chest_with(sword);
    });
    game.walk_away().unwrap();
    assert!(game.state().delve.artifacts.is_empty());
}
