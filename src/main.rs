//! The `freedom` command.

#![forbid(unsafe_code)]
// So that a double click opens no console.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    freedom::command_line()
}
