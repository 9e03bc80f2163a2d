//! Holds the direction of imports that `docs/contributors/architecture.md` describes.

use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

/// A folder may use only those after it.
const LAYERS: [&str; 15] = [
    "cli", "host", "browser", "bot", "script", "machine", "screens", "gfx", "sound", "save",
    "content", "game", "rules", "hardware", "text",
];

/// The parts of `game`, by the same rule.
const GAME_PARTS: [&str; 21] = [
    "commands", "state", "explore", "story", "fight", "journey", "town", "dungeon", "items",
    "here", "phase", "view", "delve", "atlas", "party", "journal", "clock", "context", "world",
    "refusal", "log",
];

/// Things from outside, and the only folders that may name them.
const RESTRICTED: [(&str, &[&str]); 6] = [
    ("minifb", &["host"]),
    ("rodio", &["host"]),
    ("std::time", &["host"]),
    ("HashMap", &["gfx", "sound"]),
    ("std::fs", &["cli", "host", "machine", "sound", "save", "content", "text"]),
    (
        "crate::hardware",
        &[
            "cli", "host", "browser", "bot", "script", "machine", "screens", "gfx", "sound",
            "save", "hardware",
        ],
    ),
];

/// Every source file's layer, its name, and the paths in its code.
fn sources() -> impl Iterator<Item = (usize, String, Vec<String>)> {
    LAYERS.iter().enumerate().flat_map(|(layer, folder)| {
        WalkDir::new(format!("src/{folder}"))
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
            .filter(|file| !file.with_extension("").iter().any(|part| part == "tests"))
            .map(move |file| {
                let code = fs::read_to_string(&file).unwrap().parse().unwrap();
                (layer, file.display().to_string(), paths(code, ""))
            })
    })
}

/// Every path such as `std::fs::read`, with `use` lists spelled out, but for those under
/// `#[cfg(test)]`. It reads tokens, because a syntax tree would hide the arguments of macros.
fn paths(code: TokenStream, prefix: &str) -> Vec<String> {
    let (mut found, mut path) = (Vec::new(), prefix.to_owned());
    let mut tokens = code.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) => {
                if !path.ends_with("::") {
                    path.clear();
                }
                path += &name.to_string();
                found.push(path.clone());
                continue;
            }
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                path.push(':');
                continue;
            }
            TokenTree::Group(group) if group.to_string().replace(' ', "") == "[cfg(test)]" => {
                tokens.find(ends_item);
            }
            TokenTree::Group(group) => {
                found.extend(paths(group.stream(), if path.ends_with("::") { &path } else { "" }));
            }
            _ => {}
        }
        path = prefix.to_owned();
    }
    found
}

/// A comma ends a field. Stopping at one in a list of generics only checks more than it need.
fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(mark) => matches!(mark.as_char(), ';' | ','),
        _ => false,
    }
}

#[test]
fn all_code_is_read_but_for_tests_and_comments() {
    let code = "
        #[cfg(test)] mod tests;
        use std::{fs, time::Instant}; // crate::comment
        #[cfg(test)] fn helper() { crate::test(); }
        fn last() { vec![crate::cli::run()]; }";
    let mut found = paths(code.parse().unwrap(), "");
    found.retain(|path| path.contains("::"));
    let expected = ["std::fs", "std::time", "std::time::Instant", "crate::cli", "crate::cli::run"];
    assert_eq!(found, expected);
}

#[test]
fn imports_point_only_downwards() {
    for (layer, file, paths) in sources() {
        for path in paths.iter().filter_map(|path| path.strip_prefix("crate::")) {
            let folder = path.split("::").next().unwrap();
            assert!(LAYERS[layer..].contains(&folder), "{file} uses crate::{path}");
        }
    }
}

#[test]
fn the_parts_of_the_game_use_only_those_below_them() {
    let rank = |part: &str| GAME_PARTS.iter().position(|&it| it == part);
    for (_, file, paths) in sources() {
        let inside = file.strip_prefix("src/game/").filter(|&it| it != "mod.rs");
        let Some(inside) = inside else { continue };
        let part = inside.split(['/', '.']).next().unwrap();
        let own = rank(part).unwrap_or_else(|| panic!("{file} is in no part"));
        let root = if inside.contains('/') { "crate::game::" } else { "super::" };
        for path in paths.iter().filter_map(|path| path.strip_prefix(root)) {
            let used = path.split("::").next().unwrap();
            let is_below = rank(used).is_some_and(|used| used >= own);
            assert!(is_below || part == "commands", "{file} uses {root}{path}");
        }
    }
}

#[test]
fn devices_files_and_the_clock_stay_in_their_layers() {
    for (layer, file, paths) in sources() {
        for (name, allowed) in RESTRICTED {
            let is_used = paths.iter().any(|path| path.contains(name));
            assert!(!is_used || allowed.contains(&LAYERS[layer]), "{file} uses {name}");
        }
    }
}
