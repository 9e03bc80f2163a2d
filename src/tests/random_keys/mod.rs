//! Presses keys at random from several positions. Nothing may panic, no text may leave its box,
//! every position must save and load, and every screen must be both reached and left.
//!
//! `FREEDOM_RANDOM_KEYS` sets how many keys are pressed in each game.

mod depths;
mod monkey;
mod search;

use monkey::{KEYS_PER_OUTING, Monkey};
use strum::VariantArray;

use crate::content::Content;
use crate::screens::ScreenName;

const USUAL_KEYS: usize = 30_000;
/// Those that only a game of The Depths can show.
const DEPTHS_SCREENS: [ScreenName; 10] = [
    ScreenName::Book,
    ScreenName::Boon,
    ScreenName::Pick,
    ScreenName::Brink,
    ScreenName::Ground,
    ScreenName::Landing,
    ScreenName::Pets,
    ScreenName::Pickup,
    ScreenName::PickItem,
    ScreenName::Tombstone,
];

/// The number of each outing, and whether to look at the screen during it. That takes far longer
/// than playing, so a long run looks only sometimes.
fn outings() -> impl Iterator<Item = (usize, bool)> {
    let keys = std::env::var("FREEDOM_RANDOM_KEYS").map_or(USUAL_KEYS, |it| it.parse().unwrap());
    (0..keys / KEYS_PER_OUTING).map(|it| (it, it * KEYS_PER_OUTING < USUAL_KEYS || it % 31 == 0))
}

impl Monkey {
    #[track_caller]
    fn assert_seen<'a>(&self, screens: impl IntoIterator<Item = &'a ScreenName>) {
        let missed: Vec<_> = screens.into_iter().filter(|it| !self.seen.contains(it)).collect();
        assert!(missed.is_empty(), "never reached: {missed:?}");
    }
}

#[test]
fn every_screen_has_help() {
    let manual = &Content::load(None).unwrap().manual;
    assert_eq!(
        ScreenName::VARIANTS.iter().find(|it| !manual.help.contains_key(&it.to_string())),
        None
    );
}
