//! Holds the direction of imports that `docs/architecture.md` describes.

use std::fs;

use walkdir::WalkDir;

/// A folder may use only those after it.
const LAYERS: [&str; 14] = [
    "cli", "host", "bot", "script", "machine", "screens", "gfx", "sound", "save", "content",
    "game", "rules", "hardware", "text",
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
        &["cli", "host", "bot", "script", "machine", "screens", "gfx", "sound", "save", "hardware"],
    ),
];

/// Every source file's layer, path, and code without comments or tests.
fn sources() -> impl Iterator<Item = (usize, String, String)> {
    LAYERS.iter().enumerate().flat_map(|(layer, folder)| {
        let files = WalkDir::new(format!("src/{folder}"))
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file());
        files
            .filter(|entry| !entry.path().with_extension("").iter().any(|part| part == "tests"))
            .map(move |entry| {
                let text = fs::read_to_string(entry.path()).unwrap();
                let code = text
                    .lines()
                    .take_while(|line| *line != "#[cfg(test)]")
                    .filter(|line| !line.trim_start().starts_with("//"));
                (layer, entry.path().display().to_string(), code.collect::<Vec<_>>().join("\n"))
            })
    })
}

#[test]
fn imports_point_only_downwards() {
    for (layer, path, code) in sources() {
        for after in code.split("crate::").skip(1) {
            let folder: String = after.chars().take_while(char::is_ascii_lowercase).collect();
            assert!(
                LAYERS[layer..].contains(&folder.as_str()),
                "{path} uses crate::{}",
                after.lines().next().unwrap()
            );
        }
    }
}

#[test]
fn devices_files_and_the_clock_stay_in_their_layers() {
    for (layer, path, code) in sources() {
        for (name, allowed) in RESTRICTED {
            assert!(!code.contains(name) || allowed.contains(&LAYERS[layer]), "{path} uses {name}");
        }
    }
}
