//! The lists of keys that several screens show. Each is told what Esc does there.

use crate::hardware::keyboard::Key;

/// Some keys, and what they do.
pub(super) type Hint = (&'static str, &'static str);

const ACROSS: Hint = ("←→", "option");
const CHOOSE: Hint = ("Enter", "choose");
const MEMBER: Hint = ("↑↓", "member");

/// For a list of items over a bar of things to do with them.
pub(super) const ITEM_MENU: [Hint; 5] =
    [("↑↓", "item"), ACROSS, CHOOSE, ("1-6", "member"), ("Esc", "back")];
/// For a bar whose options the marked member carries out.
pub(super) const MEMBER_MENU: [Hint; 4] = [ACROSS, MEMBER, CHOOSE, ("Esc", "leave")];
/// For the last look at a new character.
pub(super) const ADD_CHARACTER: [Hint; 2] = [("Enter", "add"), ("Esc", "back")];

pub(super) fn bar(escape: &'static str) -> [Hint; 3] {
    [ACROSS, CHOOSE, ("Esc", escape)]
}

/// For a bar beside which another member can be marked at some times, and not at others.
pub(super) fn bar_and_member(can_mark: bool, escape: &'static str) -> Vec<Hint> {
    can_mark.then_some(MEMBER).into_iter().chain(bar(escape)).collect()
}

pub(super) fn column(escape: &'static str) -> [Hint; 4] {
    [("↑↓", "option"), CHOOSE, ("A-Z", "first letter"), ("Esc", escape)]
}

pub(super) fn members(escape: &'static str) -> [Hint; 4] {
    [MEMBER, CHOOSE, ("1-6", "choose"), ("Esc", escape)]
}

/// `None` if a hint is for more than one key.
pub(super) fn key_named(keys: &str) -> Option<Key> {
    match keys {
        "↑" => Some(Key::Up),
        "↓" => Some(Key::Down),
        "←" => Some(Key::Left),
        "→" => Some(Key::Right),
        name => name.parse().ok(),
    }
}
