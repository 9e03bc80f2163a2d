//! A temporary folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::{complaint, stdout};

pub struct Scratch(TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            scratch.write(name, bytes);
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }

    /// The only sound devices are those that an `alsa.conf` in the folder declares.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_freedom"));
        command.current_dir(&self.0).args(words.split(' '));
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    pub fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    #[track_caller]
    pub fn printed(&self, words: &str) -> String {
        stdout(&self.run(words))
    }

    #[track_caller]
    pub fn assert_refuses(&self, words: &str, cause: &str) {
        let complaint = complaint(&self.run(words));
        assert!(complaint.contains(cause), "{complaint}");
    }
}
