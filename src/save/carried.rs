//! The files that a recording carries, so that it replays without the folder that it was made in.

use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub(super) struct Carried {
    /// Files from a recording that is being replayed, which hide the folder's.
    pub planted: BTreeMap<String, Vec<u8>>,
    /// Each file as a replay would have it by now.
    known: BTreeMap<String, Vec<u8>>,
    news: Vec<(String, Vec<u8>)>,
}

impl Carried {
    pub fn note_read(&mut self, name: &str, bytes: &[u8]) {
        if !self.planted.contains_key(name) && self.known.get(name).is_none_or(|it| it != bytes) {
            self.known.insert(name.to_owned(), bytes.to_vec());
            self.news.push((name.to_owned(), bytes.to_vec()));
        }
    }

    /// For files that a replay will write for itself.
    pub fn note_written(&mut self, files: Vec<(String, Vec<u8>)>) {
        self.known.extend(files);
    }

    pub fn note_removed(&mut self, name: &str) {
        self.known.remove(name);
    }

    pub fn take_news(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.news)
    }
}
