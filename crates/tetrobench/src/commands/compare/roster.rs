//! Works out from the flags who is to be compared, and builds them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tetrobench_core::{Solver, find_solver, right_solvers};
use tetrobench_harness::internal::{Function, InProcess, Lineup, Role};
use tetrobench_runner::Program;

use super::Args;
use crate::messages::{Noun, counted, errors, notes};
use crate::programs::{self, Build, Builder};
use crate::solutions::Solutions;
use crate::terminal;

/// Who was asked for.
pub(super) struct Roster {
    solvers: Vec<&'static dyn Solver>,
    functions: Vec<PathBuf>,
    programs: Vec<PathBuf>,
    /// The name of one of the above.
    pub(super) baseline: Option<String>,
}

/// The same, ready to run.
pub(super) struct Contestants {
    pairings: Vec<InProcess<'static>>,
    thread_counts: usize,
    functions: Vec<(String, Build<Function>)>,
    programs: Vec<(String, Build<Program>)>,
    yardstick: Option<Program>,
}

impl Roster {
    pub(super) fn of(args: &Args) -> Result<Self> {
        let solvers = match &args.solver[..] {
            [] => right_solvers().collect(),
            [None] => Vec::new(),
            named => named
                .iter()
                .copied()
                .collect::<Option<_>>()
                .ok_or_else(|| anyhow::anyhow!(errors::none_among_solvers()))?,
        };
        let mut programs = Vec::new();
        for path in &args.program {
            let found = Solutions::under(std::slice::from_ref(path))?;
            if found.skipped > 0 {
                terminal::note(&notes::skipped_in(
                    path.display(),
                    counted(found.skipped, Noun::File),
                ));
            }
            programs.extend(found.files);
        }
        let mut roster =
            Self { solvers, functions: args.function.clone(), programs, baseline: None };
        roster.baseline = args
            .baseline
            .as_deref()
            .map(|baseline| roster.enlist_baseline(baseline))
            .transpose()?;

        let own = roster.own_files().count();
        ensure!(own > 0 || !roster.solvers.is_empty(), errors::nothing_to_compare());
        let is_own_baseline = roster.own_files().any(|file| roster.baseline == Some(name_of(file)));
        ensure!(
            args.max_slowdown.is_none() || own > usize::from(is_own_baseline),
            errors::nothing_to_gate()
        );
        Ok(roster)
    }

    pub(super) fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    pub(super) fn build(&self, args: &Args, threads: &[usize]) -> Result<Contestants> {
        let builder = Builder::new(&args.programs, self.own_files().count())?;
        let functions =
            self.functions.iter().map(|file| Ok((name_of(file), builder.function(file)?)));
        let programs = self.programs.iter().map(|file| Ok((name_of(file), builder.program(file)?)));
        Ok(Contestants {
            functions: functions.collect::<Result<_>>()?,
            programs: programs.collect::<Result<_>>()?,
            yardstick: self.has_programs().then(programs::own_solve).transpose()?,
            pairings: InProcess::every_pairing(&self.solvers, threads)?,
            thread_counts: threads.len(),
        })
    }

    fn own_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.functions.iter().chain(&self.programs)
    }

    /// Returns the baseline's name, and adds it if it was named nowhere else.
    fn enlist_baseline(&mut self, baseline: &Path) -> Result<String> {
        let real = baseline.canonicalize().ok().filter(|real| real.is_file());
        if let Some(file) =
            self.own_files().find(|file| real.is_some() && file.canonicalize().ok() == real)
        {
            return Ok(name_of(file));
        }
        if let Some(solver) = baseline.to_str().and_then(find_solver) {
            if !self.solvers.iter().any(|named| named.name() == solver.name()) {
                self.solvers.push(solver);
            }
            return Ok(solver.name().to_owned());
        }
        if real.is_none() {
            return match self
                .own_files()
                .filter(|file| file.ends_with(baseline))
                .collect::<Vec<_>>()[..]
            {
                [] => bail!(errors::unknown_baseline(baseline.display())),
                [file] => Ok(name_of(file)),
                _ => bail!(errors::ambiguous_baseline(baseline.display())),
            };
        }
        // A new file is of the same kind as the others, if they are all of one kind.
        match (self.functions.is_empty(), self.programs.is_empty()) {
            (false, true) => self.functions.push(baseline.to_owned()),
            (true, false) => self.programs.push(baseline.to_owned()),
            _ => bail!(errors::unknown_baseline(baseline.display())),
        }
        Ok(name_of(baseline))
    }
}

impl Contestants {
    /// The user's own come first.
    pub(super) fn lineup(&self) -> Lineup<'_> {
        let mut lineup = Lineup::default();
        for (name, build) in &self.functions {
            match build {
                Build::Ready(function) => lineup.add_function(function),
                Build::Failed(failure) => {
                    lineup.add_unbuilt(Role::Function, name.clone(), failure.clone())
                }
            }
        }
        for (name, build) in &self.programs {
            match build {
                Build::Ready(program) => lineup.add_program(Role::Program, &**program),
                Build::Failed(failure) => {
                    lineup.add_unbuilt(Role::Program, name.clone(), failure.clone())
                }
            }
        }
        if let Some(yardstick) = &self.yardstick {
            lineup.add_program(Role::Yardstick, yardstick);
        }
        lineup.add_solvers(&self.pairings, self.thread_counts);
        lineup
    }
}

fn name_of(file: &Path) -> String {
    file.display().to_string()
}
