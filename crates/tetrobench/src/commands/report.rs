//! `tetrobench report`, and the printing that `compare` shares with it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tetrobench_harness::Run;
use tetrobench_report::{Format, comparison, draw, draw_side_by_side};

use super::Status;
use crate::messages::{errors, help};
use crate::{arguments, paths, terminal};

const MOST_MEGABYTES: u64 = 512;

const EXAMPLES: &str = "  tetrobench compare --size 10,100,1000 --format json > run.json
  tetrobench report run.json --format html > report.html
  tetrobench report laptop.json server.json";

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    #[arg(value_name = "RUN.json", required = true, help = help::saved_run())]
    files: Vec<PathBuf>,

    #[arg(long, default_value = "table", value_parser = arguments::run_format(), help = help::format())]
    format: Format,
}

/// Drawing a run that had failures is no failure.
pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.files.iter().filter(|file| paths::is_stdin(file)).count() <= 1,
        errors::stdin_twice()
    );
    let names: Vec<_> = args.files.iter().map(|file| paths::name_of(file)).collect();
    let mut runs = Vec::new();
    for (file, name) in args.files.iter().zip(&names) {
        let bytes = read(file).with_context(|| name.clone())?;
        let run = Run::open(&bytes).with_context(|| name.clone())?;
        if args.files.len() == 1 {
            // As it was saved, so that the fields of other releases stay.
            let saved = (args.format == Format::Json)
                .then(|| Run::json_in(&bytes).lines().map(str::trim).chain(["\n"]).collect());
            return print(&run, args.format, saved).map(|()| Status::AllWell);
        }
        runs.push(run);
    }
    terminal::emit(&draw_side_by_side(&names, &mut runs, args.format))?;
    Ok(Status::AllWell)
}

/// Prints `drawn`, or else draws the run.
pub(super) fn print(run: &Run, format: Format, drawn: Option<String>) -> Result<()> {
    match format {
        Format::Table => terminal::emit_styled(&comparison::document(run).for_terminal())?,
        _ => terminal::emit(&drawn.unwrap_or_else(|| draw(run, format)))?,
    }
    if !matches!(format, Format::Table | Format::Markdown) {
        terminal::write_stderr(&comparison::rejections(run).for_terminal());
    }
    run.warnings.iter().for_each(|warning| terminal::warning(&warning.to_string()));
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (MOST_MEGABYTES << 20, Vec::new());
    let input: Box<dyn Read> =
        if paths::is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    ensure!(
        input.take(limit).read_to_end(&mut bytes)? < limit as usize,
        errors::run_too_large(MOST_MEGABYTES)
    );
    Ok(bytes)
}
