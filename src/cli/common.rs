//! The options that every command takes.

use std::path::PathBuf;

use clap::Args;

use crate::content::Files;
use crate::machine::Setup;
use crate::save::{Options, OutputGuard, Scores, Store};
use crate::sound::period;
use crate::text::{Parsed, TextFile, Warning};

#[derive(Args)]
pub(super) struct Common {
    /// Seed the dice and the generated floors, so that the same keys give the same game
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep saves, the roster and options in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Lay the content files in this folder over the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    pub roms: Option<PathBuf>,
}

impl Common {
    /// `seed` is for when the command line gives none.
    pub fn setup(&self, seed: u64) -> Setup {
        Setup {
            seed: self.seed.unwrap_or(seed),
            data_dir: self.data_dir.clone(),
            roms: self.roms.clone(),
        }
    }

    /// The warnings on the player's content and on the text files in the data folder. A file that
    /// cannot be read at all is passed over, for whatever needs it to refuse.
    pub fn warnings(&self) -> Parsed<Vec<Warning>> {
        let content = self.content()?;
        let data = self.data_files().map(|path| TextFile::read(&path));
        let files = content.iter().flat_map(Files::overriding_texts).chain(data);
        let mut warnings: Vec<_> = files.flatten().flat_map(|file| file.warnings()).collect();
        if let Some(folder) = &self.data_dir {
            warnings.extend(Options::load(&mut Store::disk(folder.clone())).1);
        }
        Ok(warnings)
    }

    /// A guard on the files that these options bring in.
    pub fn guard(&self) -> Parsed<OutputGuard> {
        let mut guard = OutputGuard::default();
        self.data_files().for_each(|path| guard.protect(path));
        if let Some(content) = self.content()? {
            // A mod's folder may hold its author's sheets and recordings too.
            let strays: Vec<_> = content.strays().map(|file| file.shown_path()).collect();
            for file in content.all().filter(|file| file.is_override()) {
                let is_content = file.is_text() || period::is_extension(file.extension());
                if is_content && !strays.contains(&file.shown_path()) {
                    guard.protect(file.shown_path());
                }
            }
        }
        Ok(guard)
    }

    fn content(&self) -> Parsed<Option<Files>> {
        self.roms.as_deref().map(|folder| Files::open(Some(folder))).transpose()
    }

    fn data_files(&self) -> impl Iterator<Item = PathBuf> {
        let store = self.data_dir.clone().map(Store::disk);
        let names = [Options::FILE_NAME, Scores::FILE_NAME];
        store.into_iter().flat_map(move |store| names.map(|name| store.path_of(name)))
    }
}
