//! The content files: those embedded in the binary, under any that the player supplies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive;
use crate::text::{FileError, Parsed, TextFile, read_limited};

const TOP_FOLDERS: [&str; 3] = ["roms", "palettes", "sounds"];
const SIZE_LIMIT: u64 = 16 << 20;

#[derive(Clone, Debug)]
enum Origin {
    Embedded(&'static [u8]),
    Disk(PathBuf),
}

/// One content file, not yet read.
#[derive(Clone, Debug)]
pub(crate) struct ContentFile {
    /// In lower case from the top folder down, as in `roms/items.txt`.
    path: String,
    origin: Origin,
}

impl ContentFile {
    /// The text of an embedded file, whatever a mod has laid over it.
    pub fn built_in(path: &str) -> Parsed<TextFile> {
        let found = archive::files().find(|(name, _)| portable(name) == path);
        TextFile::decode(path, found.map_or(&[], |(_, bytes)| bytes))
    }

    /// Its place among the content, whether or not it is an override.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's name without folder or extension, which is what other content calls it.
    pub fn stem(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn extension(&self) -> &str {
        self.path.rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    /// The name to blame in an error.
    pub fn shown_path(&self) -> &Path {
        match &self.origin {
            Origin::Embedded(_) => Path::new(&self.path),
            Origin::Disk(path) => path,
        }
    }

    pub fn is_under(&self, folder: &str) -> bool {
        self.path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
    }

    pub fn is_override(&self) -> bool {
        matches!(self.origin, Origin::Disk(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.extension(), "txt" | "pal")
    }

    pub fn bytes(&self) -> Parsed<Vec<u8>> {
        match &self.origin {
            Origin::Embedded(bytes) => Ok(bytes.to_vec()),
            Origin::Disk(path) => {
                let file = File::open(path).map_err(|error| FileError::new(path, error))?;
                read_limited(path, file, SIZE_LIMIT)
            }
        }
    }

    pub fn text(&self) -> Parsed<TextFile> {
        TextFile::decode(&self.shown_path().to_string_lossy(), &self.bytes()?)
    }
}

/// Every content file, by path.
#[derive(Clone, Debug)]
pub(crate) struct Files {
    by_path: BTreeMap<String, ContentFile>,
    mod_name: Option<String>,
}

impl Files {
    pub const SONGS: &str = "sounds/songs";

    /// The embedded files, under those in `overrides`. That folder holds either `roms/`,
    /// `palettes/` and `sounds/`, or the inside of `roms/` beside the other two.
    pub fn open(overrides: Option<&Path>) -> Parsed<Self> {
        let mut files = Self { by_path: BTreeMap::new(), mod_name: None };
        for (path, bytes) in archive::files() {
            files.insert(portable(path), Origin::Embedded(bytes));
        }
        if let Some(folder) = overrides {
            files.overlay(folder)?;
            let is_modded = files.all().any(ContentFile::is_override);
            files.mod_name = is_modded.then(|| name_of_mod(folder));
        }
        Ok(files)
    }

    /// What the player calls the mod that is laid over the embedded files, if one is.
    pub fn mod_name(&self) -> Option<&str> {
        self.mod_name.as_deref()
    }

    pub fn text(&self, path: &str) -> Parsed<TextFile> {
        self.by_path.get(path).ok_or_else(|| FileError::new(path, "no such content file"))?.text()
    }

    pub fn all(&self) -> impl Iterator<Item = &ContentFile> {
        self.by_path.values()
    }

    /// The files at any depth under `folder`, in order of path.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = &ContentFile> {
        // `0` is the character after `/`.
        self.by_path.range(format!("{folder}/")..format!("{folder}0")).map(|(_, file)| file)
    }

    pub fn with_extension(
        &self,
        folder: &str,
        extension: &str,
    ) -> impl Iterator<Item = &ContentFile> {
        self.under(folder).filter(move |file| file.extension() == extension)
    }

    /// The scores. A file of period music can only stand in for one of these.
    pub fn songs(&self) -> impl Iterator<Item = &ContentFile> {
        self.with_extension(Self::SONGS, "txt")
    }

    /// The `.txt` files under `folder`, read and unfolded.
    pub fn texts(&self, folder: &str) -> Parsed<Vec<TextFile>> {
        self.with_extension(folder, "txt").map(|file| file.text().map(TextFile::unfolded)).collect()
    }

    /// The player's own text files and palettes, read.
    pub fn overriding_texts(&self) -> impl Iterator<Item = Parsed<TextFile>> {
        self.all().filter(|file| file.is_override() && file.is_text()).map(ContentFile::text)
    }

    /// The player's text files that are where no content is kept, as after a slip in a folder's name.
    pub fn strays(&self) -> impl Iterator<Item = &ContentFile> {
        let built_in: BTreeSet<_> = archive::files().map(|(path, _)| portable(path)).collect();
        let folders: BTreeSet<_> =
            built_in.iter().filter_map(|path| Some(path.rsplit_once('/')?.0.to_owned())).collect();
        // One that holds other folders is read only for the files that it is built with.
        let is_leaf = |one: &&String| !folders.iter().any(|it| it.starts_with(&format!("{one}/")));
        let leaves: Vec<_> = folders.iter().filter(is_leaf).cloned().collect();
        self.all().filter(move |file| {
            file.extension() == "txt"
                && !built_in.contains(&file.path)
                && !leaves.iter().any(|leaf| file.is_under(leaf))
        })
    }

    fn insert(&mut self, path: String, origin: Origin) {
        self.by_path.insert(path.clone(), ContentFile { path, origin });
    }

    fn overlay(&mut self, folder: &Path) -> Parsed<()> {
        std::fs::read_dir(folder).map_err(|error| FileError::new(folder, error))?;
        let is_top = |name: &str| TOP_FOLDERS.iter().any(|top| name.eq_ignore_ascii_case(top));
        // A whole checkout may be named, and its other folders are not content.
        let only_tops = folder.join("roms").is_dir();
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && (entry.depth() > 1 || !only_tops || is_top(&name))
        };
        for entry in walk.into_iter().filter_entry(wanted) {
            let entry = entry.map_err(|error| FileError::new(folder, error))?;
            if entry.file_type().is_file()
                && let Ok(relative) = entry.path().strip_prefix(folder)
            {
                let mut path = portable(relative);
                if !path.split('/').next().is_some_and(is_top) {
                    path.insert_str(0, "roms/");
                }
                self.insert(path, Origin::Disk(entry.into_path()));
            }
        }
        Ok(())
    }
}

/// Its folder's name, unless that is only `.` or `roms`.
fn name_of_mod(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = whole.iter().rfind(|name| !name.eq_ignore_ascii_case("roms"));
    name.unwrap_or(folder.as_os_str()).to_string_lossy().into_owned()
}

fn portable(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/").to_lowercase()
}
