//! Parses the command line so that no option is passed over.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Parser};

/// The window's options come before any subcommand, where clap would take them and leave them
/// unused. Each is handed to the subcommand if that has one of the same name, and else refused.
pub(super) fn parse<T: Parser>(mut words: Vec<OsString>) -> Result<T, clap::Error> {
    let mut program = T::command();
    let matches = program.try_get_matches_from_mut(&words)?;
    let mut handed_on = Vec::new();
    if let Some(command) = matches.subcommand_name().and_then(|name| program.find_subcommand(name))
    {
        let is_given = |option: &&Arg| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let own = T::command();
        for option in own.get_arguments().filter(|it| !it.is_global_set()).filter(is_given) {
            if !command.get_arguments().any(|theirs| theirs.get_long() == option.get_long()) {
                let (option, name) = (option.get_long().unwrap_or_default(), command.get_name());
                let message = format!("'--{option}' cannot be used with '{name}'");
                return Err(command.clone().error(ErrorKind::ArgumentConflict, message));
            }
            handed_on.push(spelled(option, &matches));
        }
    }
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end_of_options..end_of_options, handed_on);
    T::try_parse_from(words)
}

/// An option as one word, with the value that it was given.
fn spelled(option: &Arg, matches: &ArgMatches) -> OsString {
    let mut word = OsString::from(format!("--{}", option.get_long().unwrap_or_default()));
    if option.get_action().takes_values() {
        word.push("=");
        word.extend(matches.get_raw(option.get_id().as_str()).into_iter().flatten());
    }
    word
}
