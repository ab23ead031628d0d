//! Builds whoever is on the roster, lines them up, and explains their faults.

use std::collections::hash_map::{Entry, HashMap};
use std::hint::black_box;
use std::io;

use anyhow::Result;
use tetrobench_core::{Grid, find_solver};
use tetrobench_diagnose::{Budget, FindingKind};
use tetrobench_harness::compare::{Lineup, Rules};
use tetrobench_harness::contestant::{Contestant, FailedCase, InProcess};
use tetrobench_harness::run::{self, Bilingual, Failed, Role, Run, SavedFinding, Standing};
use tetrobench_harness::workload::Workload;
use tetrobench_judge::explanation::{Explanation, explain, explain_solution};
use tetrobench_programs::build_failure::BuildFailure;
use tetrobench_programs::function::{Function, HiddenName, KeptState, Unsplit, asks_for_openmp};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::process::was_interrupted;
use tetrobench_runner::source::Code;
use tetrobench_runner::toolchain::Note;

use super::Args;
use super::roster::{Entrant, Roster};
use crate::messages::notes;
use crate::programs::{self, Build, Builder};
use crate::{heap, terminal};

/// In the order of the lineup.
pub(super) struct Contestants {
    own: Vec<Own>,
    yardstick: Option<Solution>,
    solvers: Vec<Vec<InProcess<'static>>>,
}

enum Own {
    Function(Box<OwnFunction>),
    Program(Box<Solution>),
    Unbuilt(Role, String, BuildFailure),
}

struct OwnFunction {
    serial: Function,
    under_rayon: Vec<Function>,
    kept: Option<KeptState>,
    note: Option<Bilingual>,
}

impl Contestants {
    /// Functions are rehearsed on the workloads that are to be `timed`.
    pub(super) fn build(
        roster: &Roster,
        args: &Args,
        threads: &[usize],
        timed: &[Workload],
    ) -> Result<Self> {
        let builder = Builder::new(&args.programs, roster.entrants.len())?;
        let own =
            roster.entrants.iter().map(|entrant| Own::build(entrant, &builder, threads, timed));
        Ok(Self {
            own: own.collect::<Result<_>>()?,
            yardstick: roster.has(Role::Program).then(programs::own_solve).transpose()?,
            solvers: InProcess::rows(&roster.solvers, threads)?,
        })
    }

    /// Its rows are numbered as `own` is.
    pub(super) fn lineup(&self, rules: &Rules) -> Lineup<'_> {
        let mut lineup = Lineup::default();
        for own in &self.own {
            let row = match own {
                Own::Function(function) => {
                    let each = [&function.serial].into_iter().chain(&function.under_rayon);
                    let row: Vec<_> = each.map(|it| it as &dyn Contestant).collect();
                    lineup.add(Role::Function, &row, &own.details())
                }
                Own::Program(program) => lineup.add(Role::Program, &[&**program], &own.details()),
                Own::Unbuilt(role, name, _) => lineup.add_unbuilt(*role, name, &own.details()),
            };
            if let Own::Function(function) = own {
                function.kept.iter().for_each(|kept| lineup.disqualify(row, &kept.failure));
                lineup.note_failures(row, &function.serial.rehearsal().failures);
                // A gate that is asked about threads must not pass what fails on them.
                let is_baseline = rules.baseline.as_deref() == Some(function.serial.name());
                if rules.max_ratio.is_none() || !rules.asks_for_threads || is_baseline {
                    lineup.excuse_bands(row, &Bilingual::of(&Unsplit::FailsInBands));
                }
            }
        }
        if let Some(yardstick) = &self.yardstick {
            lineup.add(Role::Yardstick, &[yardstick], &run::Build::default());
        }
        self.solvers.iter().for_each(|row| _ = lineup.add_solver(Role::Solver, row));
        lineup
    }

    /// Gives each search that was timed its memory, after the timing so as not to move it. Cases of
    /// one size share the figure of the first.
    pub(super) fn weigh(&self, run: &mut Run, workloads: &[Workload]) -> io::Result<()> {
        let mut known = HashMap::new();
        for (case, workload) in run.cases.iter_mut().zip(workloads) {
            let grid = &workload.case(0).grid;
            for (place, standing) in case.results.iter_mut().enumerate() {
                let is_serial = standing.threads == 1 || standing.build.cores_busy.is_some();
                if is_serial && standing.nanos().is_some() && !was_interrupted() {
                    standing.extra_memory_bytes = match known.entry((place, grid.size())) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => *new.insert(self.memory_of(standing, grid)?),
                    };
                }
            }
        }
        Ok(())
    }

    fn memory_of(&self, standing: &Standing, grid: &Grid) -> io::Result<Option<u64>> {
        if let Some(solver) =
            find_solver(&standing.solver).filter(|_| standing.kind == Role::Solver)
        {
            return Ok(Some(heap::peak_during(|| _ = black_box(solver.solve(grid.view())))));
        }
        let function = self.own.iter().find_map(|own| match own {
            Own::Function(it) if it.serial.name() == standing.solver => Some(&it.serial),
            _ => None,
        });
        function.map_or(Ok(None), |function| function.memory_for(grid))
    }

    /// Gives each failure its counterexample and findings.
    pub(super) fn explain(
        &self,
        lineup: &Lineup<'_>,
        run: &mut Run,
        workloads: &[Workload],
    ) -> io::Result<()> {
        for standing in run.standings_mut() {
            let Some(failed) = standing.failed.take() else { continue };
            let Failed { contestant: place, workload, case: failure } = &*failed;
            let Some(contestant) = lineup.contestant(*place) else { continue };
            let mut explanation = match self.own.get(place.0) {
                Some(Own::Function(function)) => {
                    let OwnFunction { serial: function, kept, .. } = &**function;
                    let kept = match (kept, workload) {
                        (None, Some(number)) => kept_on(function, failure, &workloads[*number])?,
                        _ => kept.clone(),
                    };
                    let leak = kept.map(|kept| {
                        SavedFinding::new(FindingKind::Flaky.name(), &kept.leak, || None)
                    });
                    match leak {
                        // Called alone it is right, so there is nothing to shrink or to probe.
                        Some(leak) => {
                            standing.findings.push(leak);
                            Explanation::bare(failure)
                        }
                        None => explain(contestant, failure, Budget::PROGRAM),
                    }
                }
                Some(Own::Program(program)) => explain_solution(program, failure, &|_| ()),
                _ => explain(contestant, failure, Budget::SOLVER),
            };
            let hidden = HiddenName::take_from(&mut explanation.counterexample.attempt.stderr);
            explanation.save_in(standing);
            standing.findings.extend(hidden.map(|it| SavedFinding::new("exception", &it, || None)));
        }
        Ok(())
    }
}

impl Own {
    fn build(
        entrant: &Entrant,
        builder: &Builder,
        threads: &[usize],
        timed: &[Workload],
    ) -> Result<Self> {
        let (Entrant { role, file, compiler, .. }, name) = (entrant, entrant.name());
        if *role == Role::Function {
            return Ok(match builder.function(file, compiler.as_ref())? {
                Build::Ready(mut function) => {
                    function.rename(name);
                    Self::Function(Box::new(OwnFunction::rehearsed(*function, threads, timed)?))
                }
                Build::Failed(failure) => Self::Unbuilt(*role, name, failure),
            });
        }
        Ok(match builder.program(file, compiler.as_ref())? {
            Build::Ready(mut program) => {
                if lacks_openmp(&program) {
                    terminal::note(&notes::openmp_is_off(&name));
                }
                program.0.rename(name);
                Self::Program(program)
            }
            Build::Failed(failure) => Self::Unbuilt(*role, name, failure),
        })
    }

    fn details(&self) -> run::Build {
        match self {
            Self::Function(function) => run::Build {
                flags: Some(function.serial.flags().to_owned()),
                compiler: function.serial.tool_version(),
                warm_up: function.serial.rehearsal().warm_up,
                note: function.note.clone(),
                ..run::Build::default()
            },
            Self::Program(program) => run::Build {
                flags: flags_of(program),
                compiler: program.tool_version(),
                note: program.notes().iter().find(is_other_compiler).map(Bilingual::of),
                ..run::Build::default()
            },
            Self::Unbuilt(.., failure) => run::Build {
                compiler_output: Some(failure.full_text()),
                note: failure.remark.as_ref().map(Bilingual::of),
                ..run::Build::default()
            },
        }
    }
}

impl OwnFunction {
    fn rehearsed(mut serial: Function, threads: &[usize], timed: &[Workload]) -> io::Result<Self> {
        let kept = serial.rehearse(timed)?;
        let counts = threads.iter().filter(|&&count| count > 1);
        let each: Result<Vec<_>, _> = counts.map(|&count| serial.under_rayon(count)).collect();
        let note = match &each {
            _ if !timed.is_empty() && serial.has_idle_parallel_policy() => {
                Some(Bilingual::of(&std::fmt::from_fn(|f| {
                    f.write_str(&notes::parallel_policy_is_idle())
                })))
            }
            each => each.as_ref().err().map(Bilingual::of),
        };
        Ok(Self { serial, under_rayon: each.unwrap_or_default(), kept, note })
    }
}

/// What a function keeps between calls may show only at the size that was timed.
fn kept_on(
    function: &Function,
    failure: &FailedCase,
    workload: &Workload,
) -> io::Result<Option<KeptState>> {
    let at = workload.cases().iter().position(|case| case.name == failure.case.name).unwrap_or(0);
    let before = workload.cases()[at.saturating_sub(2)..at].iter().chain([workload.case(0)]);
    function.kept_state(&before.chain([&failure.case]).cloned().collect::<Vec<_>>())
}

fn is_other_compiler(note: &&Note) -> bool {
    matches!(note, Note::Dialect { default, used } if default.family != used.family)
}

fn flags_of(program: &Solution) -> Option<String> {
    Some(program.language()?.compiler_flags(&[], program.options().compiler.as_ref()))
}

fn lacks_openmp(program: &Solution) -> bool {
    let Some((source, language)) = program.source().zip(program.language()) else { return false };
    asks_for_openmp(&Code::new(&source.text, language.family))
        && flags_of(program).is_some_and(|it| !it.contains("-fopenmp"))
}
