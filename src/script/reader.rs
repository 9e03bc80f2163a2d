//! Reads a script's directives in order, from a whole file or a line at a time.

use super::Directive;
use crate::text::{FileError, Line, Parsed, TextFile};

/// How a recording begins. The version follows.
pub(super) const RECORDED_BY: &str = "# Recorded by Freedom ";
pub(super) const THIS_VERSION: &str = env!("CARGO_PKG_VERSION");
/// Room for the largest save in base 64.
const LINE_LIMIT: usize = 6 << 20;

#[derive(Debug, Default)]
pub(super) struct Reader {
    has_begun: bool,
    /// The version that made it, if the script is a recording.
    recorded_by: Option<String>,
}

impl Reader {
    /// Hands each directive in the next part of a script to `act`, until that returns `false`.
    /// None is kept, since they would take twenty times the room of their text.
    pub fn read(
        &mut self,
        part: &TextFile,
        mut act: impl FnMut(&Line, Directive) -> Parsed<bool>,
    ) -> Parsed<()> {
        if !self.has_begun && self.recorded_by.is_none() {
            self.recorded_by = version_in(part.as_str()).map(str::to_owned);
        }
        for line in part.lines() {
            let acted = self.directive(line).and_then(|directive| act(&line, directive));
            if !acted.map_err(|error| self.naming_version(error))? {
                break;
            }
        }
        Ok(())
    }

    fn directive(&mut self, line: Line) -> Parsed<Directive> {
        if { line }.verbatim().len() > LINE_LIMIT {
            return Err(line.error(format!("longer than the limit of {} MiB", LINE_LIMIT >> 20)));
        }
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        match line.whole(Directive::read)? {
            Directive::Seed(_) if has_begun => {
                Err(line.error("`seed` must be the first directive"))
            }
            directive => Ok(directive),
        }
    }

    fn naming_version(&self, error: FileError) -> FileError {
        match self.recorded_by.as_deref() {
            None => error,
            Some(THIS_VERSION) => error.noting(format_args!("recorded by Freedom {THIS_VERSION}")),
            Some(other) => error.noting(format_args!(
                "recorded by Freedom {other}; this is {THIS_VERSION}, which may play differently"
            )),
        }
    }
}

/// Looks among the comments at the top, since a bug report may add its own.
fn version_in(text: &str) -> Option<&str> {
    let mut comments = text.lines().take_while(|line| line.is_empty() || line.starts_with('#'));
    let rest = comments.find_map(|line| line.strip_prefix(RECORDED_BY))?;
    Some(rest.split_whitespace().next()?.trim_end_matches('.'))
}
