//! The `freedom` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    freedom::command_line()
}
