//! The `tetrobench` command. Only this crate knows about terminals and exit codes.

mod arguments;
mod commands;
mod environment;
mod heap;
mod icpc;
mod load;
mod locale;
mod messages;
mod paths;
mod programs;
mod solutions;
mod store;
mod terminal;
mod test_set;

use std::process::ExitCode;

use commands::Status;

fn main() -> ExitCode {
    locale::chosen_locale().make_current();
    let served = programs::serve_if_child().map(|result| result.map(|()| Status::AllWell));
    let status = served.unwrap_or_else(commands::run).unwrap_or_else(|error| {
        terminal::failure(&error);
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
