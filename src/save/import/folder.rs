//! Finds the files that hold characters, and those that go with them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Contents, Found, Layout};
use crate::save::read_file;
use crate::text::{FileError, Parsed};

/// Far more than a game's folder holds.
const FOLDER_LIMIT: usize = 10_000;

type Reading = Vec<Parsed<Found>>;

/// Something in a folder that is worth choosing.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub path: PathBuf,
    /// The game that wrote it, or `None` for a folder.
    pub game: Option<String>,
}

/// In order of name.
fn list(folder: &Path) -> Parsed<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| FileError::new(folder, error))?;
    let mut paths: Vec<_> = entries.flatten().take(FOLDER_LIMIT + 1).map(|it| it.path()).collect();
    if paths.len() > FOLDER_LIMIT {
        return Err(FileError::new(folder, format!("holds more than {FOLDER_LIMIT} files")));
    }
    paths.sort();
    Ok(paths)
}

/// The folders in a folder, and then the files of games that are known.
pub(crate) fn browse(folder: &Path, layouts: &[Layout]) -> Parsed<Vec<Entry>> {
    let is_hidden =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
    let (folders, files): (Vec<_>, Vec<_>) =
        list(folder)?.into_iter().filter(|it| !is_hidden(it)).partition(|it| it.is_dir());
    let files = files.into_iter().filter_map(|path| {
        let game = recognise(&path, layouts)
            .filter(|(_, found)| found.iter().any(Result::is_ok))?
            .0
            .game
            .clone();
        Some(Entry { path, game })
    });
    Ok(folders.into_iter().map(|path| Entry { path, game: None }).chain(files).collect())
}

/// Each character in a file or a folder, and each thing that is wrong. A layout that names no game
/// is used on a file whatever its size, so that the mistake is told.
pub(crate) fn gather(path: &Path, layouts: &[Layout]) -> Vec<Parsed<Found>> {
    let all = |path: &Path| -> Parsed<Vec<_>> {
        if path.is_dir() {
            let found: Vec<_> = list(path)?
                .iter()
                .filter_map(|it| recognise(it, layouts))
                .flat_map(|(_, found)| found)
                .collect();
            return if found.is_empty() {
                Err(FileError::new(path, "holds no characters of a game that is known"))
            } else {
                Ok(found)
            };
        }
        if let [only] = layouts {
            return read(path, only);
        }
        let length = read_file(path)?.len();
        let cause = format!(
            "no game that is known keeps characters in a file of {length} bytes; `freedom save learn` can work out a layout"
        );
        recognise(path, layouts).map(|(_, found)| found).ok_or_else(|| FileError::new(path, cause))
    };
    all(path).unwrap_or_else(|error| vec![Err(error)])
}

/// The same for files that are in no folder, by name. Those of no known game are passed over.
pub(crate) fn gather_uploads(
    files: &BTreeMap<String, Vec<u8>>,
    layouts: &[Layout],
) -> Vec<Parsed<Found>> {
    let named = |name: Option<String>| {
        let found = files
            .iter()
            .find(|(it, _)| name.as_ref().is_some_and(|name| it.eq_ignore_ascii_case(name)));
        found.map_or(&[][..], |(_, bytes)| bytes)
    };
    let each = files.iter().filter_map(|(name, main)| {
        best_reading(layouts, main.len() as u64, |layout| {
            let [items, beside] = companions(Path::new(name), layout).map(named);
            layout.read(Path::new(name), Contents { main, items, beside })
        })
    });
    each.flat_map(|(_, found)| found).collect()
}

fn recognise<'a>(path: &Path, layouts: &'a [Layout]) -> Option<(&'a Layout, Reading)> {
    best_reading(layouts, path.metadata().ok().filter(|it| it.is_file())?.len(), |it| {
        read(path, it)
    })
}

/// Of the layouts that fit a file's size, the one that reads most from it.
fn best_reading(
    layouts: &[Layout],
    length: u64,
    read: impl Fn(&Layout) -> Parsed<Reading>,
) -> Option<(&Layout, Reading)> {
    let tried = layouts
        .iter()
        .filter(|it| it.fits(length))
        .map(|it| (it, read(it).unwrap_or_else(|error| vec![Err(error)])));
    tried.max_by_key(|(_, found)| found.iter().flatten().count())
}

fn read(path: &Path, layout: &Layout) -> Parsed<Reading> {
    let [items, beside] = companions(path, layout).map(|name| companion(path, name));
    layout.read(path, Contents { main: &read_file(path)?, items: &items?, beside: &beside? })
}

/// The names of the file of items and of the one beside, where the layout has them.
fn companions(path: &Path, layout: &Layout) -> [Option<String>; 2] {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    [
        layout.item_file.as_ref().map(|it| format!("{stem}.{}", it.name)),
        layout.beside.as_ref().map(|(it, _)| it.name.clone()),
    ]
}

/// DOS minds no letter case. A file that is not there is empty.
fn companion(path: &Path, name: Option<String>) -> Parsed<Vec<u8>> {
    let Some(name) = name else { return Ok(Vec::new()) };
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let is_it = |it: &PathBuf| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&name));
    list(folder)?.into_iter().find(is_it).map_or(Ok(Vec::new()), |it| read_file(&it))
}
