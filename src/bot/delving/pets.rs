//! Keeps the pets on the leash, and fit to fight.

use crate::bot::controls::Controls;
use crate::game::{Game, Keeping, Pet};
use crate::hardware::keyboard::Key;

pub(super) fn lacks_leash(game: &Game) -> bool {
    game.party().leashes(game.rules()) < game.party().pets.present().count()
}

/// A chore.
pub(super) fn tend(controls: &mut Controls) -> bool {
    let (game, pets) = (controls.game(), &controls.game().party().pets);
    let has_spare_leash = game.party().has_spare_leash(game.rules());
    let order = |(row, pet): (usize, &Pet)| match pet.keeping {
        Keeping::AtHeel if has_spare_leash => Some((row, "Leash")),
        _ => (pet.is_frail() && game.can_heal(pet)).then_some((row, "Heal")),
    };
    let Some((row, option)) = pets.0.iter().enumerate().find_map(order) else { return false };
    controls.press(Key::Char('f'));
    controls.highlight(row);
    controls.choose(option);
    controls.back_out();
    true
}
