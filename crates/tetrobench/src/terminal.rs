//! Results go to stdout; notes, errors and progress to stderr.

use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tetrobench_locale::system_error;
use tetrobench_report::WIDTH;
use tetrobench_report::text::printable;

use crate::messages::{errors, notes};

/// Writes to stdout. A reader that has left, as `head` does, is no error.
pub fn emit_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.with_context(errors::cannot_write_stdout),
    }
}

pub fn emit(text: &str) -> Result<()> {
    emit_with(|stdout| stdout.write_all(text.as_bytes()))
}

/// Keeps the styles on a terminal or under `CLICOLOR_FORCE`, and never under `NO_COLOR`.
pub fn emit_styled(text: &str) -> Result<()> {
    emit_with(|_| anstream::stdout().write_all(text.as_bytes()))
}

/// Writes styled text to stderr. If that fails, there is nowhere left to say so.
pub fn write_stderr(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn note(message: &str) {
    labelled(&notes::note_label(), AnsiColor::Cyan, &printable(message));
}

pub fn warning(message: &str) {
    let options = textwrap::Options::new(WIDTH - "warning: ".len());
    let wrapped = textwrap::fill(
        &printable(message),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    labelled(&tetrobench_report::messages::warning_label(), AnsiColor::Yellow, &wrapped);
}

pub fn error(message: &str) {
    // Indented lines quote a tool. Any other line break, as in a file's name, is escaped.
    let lines: Vec<_> = message.split("\n  ").map(printable).collect();
    labelled(&notes::error_label(), AnsiColor::Red, &lines.join("\n  "));
}

pub fn failure(failure: &anyhow::Error) {
    error(&words_of(failure));
}

/// An error with its causes, on one line.
pub fn words_of(failure: &anyhow::Error) -> String {
    let word = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref().map_or_else(|| cause.to_string(), system_error)
    };
    failure.chain().map(word).collect::<Vec<_>>().join(": ")
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style: Style = colour.on_default().bold();
    write_stderr(&format!("{style}{label}:{style:#} {message}\n"));
}

/// A bar that shows only on a terminal, and leaves nothing behind.
pub fn progress(activity: String, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {eta}")
        .expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style.progress_chars("=> "));
    bar.with_message(activity).with_finish(ProgressFinish::AndClear)
}
