//! The grids that edited copies are tried on, and a way to build such copies that keeps the fault.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::prelude::*;
use tetrobench_cases::{
    Case, DEFAULT_SEED, check_cases, illegal_sum_traps, random_cases, samples, small_compact_cases,
};
use tetrobench_core::{Shape, best_placement};
use tetrobench_diagnose::{Attempt, Counterexample, Outcome, Subject};
use tetrobench_programs::solution::{Solution, constraints_of};
use tetrobench_runner::Program;
use tetrobench_runner::source::Code;
use tetrobench_runner::toolchain::Extras;

use super::deadline::Deadline;
use super::variants::{Method, Variant};
use crate::edits::{Draft, Patch};

/// A variant that needs this much longer than the original for a small grid is taken to hang.
const PATIENCE: Duration = Duration::from_millis(100);
/// Beyond this a grid is not small enough for that.
const SMALL_PROBE_AREA: usize = 15 * 15;
/// Ten times a long solution. Listing the edits takes time that grows faster than the text.
const MOST_BYTES: usize = 64 << 10;

pub struct Lab<'a> {
    pub program: &'a Program,
    pub code: Code<'a>,
    pub counterexample: &'a Counterexample,
    pub deadline: Deadline,
    pub(super) method: Method,
    /// The counterexample is the first.
    pub probes: Vec<Arc<Probe>>,
    /// The probes that have stopped a variant, latest first.
    killing_probes: Mutex<Vec<Arc<Probe>>>,
}

pub struct Probe {
    pub case: Case,
    /// That of its best placement.
    pub shape: Shape,
}

/// Lines of the original that are worth editing first.
#[derive(Clone, Debug, Default)]
pub struct Suspects {
    /// Where each shape is counted, and what decides whether it is.
    pub of_shapes: Vec<(Shape, Vec<usize>)>,
    pub others: Vec<usize>,
}

impl Probe {
    pub fn of(case: Case) -> Arc<Self> {
        Arc::new(Self { shape: best_placement(case.grid.view()).shape, case })
    }

    pub fn is_small(&self) -> bool {
        is_small(&self.case)
    }

    pub fn is_among(self: &Arc<Self>, probes: &[Arc<Self>]) -> bool {
        probes.iter().any(|it| Arc::ptr_eq(it, self))
    }
}

fn is_small(case: &Case) -> bool {
    case.grid.size().area() <= SMALL_PROBE_AREA
}

impl<'a> Lab<'a> {
    /// `None` if the program has no source, or a very long one. It builds in the quickest way there is.
    pub fn new(
        program: &'a Program,
        counterexample: &'a Counterexample,
        deadline: Deadline,
    ) -> Option<Self> {
        let (text, family) = (&program.source()?.text, program.language()?.family);
        let code = (text.len() <= MOST_BYTES).then(|| Code::new(text, family))?;
        let random = random_cases(DEFAULT_SEED).take(40);
        let designed =
            [small_compact_cases(), check_cases().to_vec(), illegal_sum_traps(), samples()]
                .concat();
        let mut probes = vec![Probe::of(Case::new("counterexample", counterexample.grid.clone()))];
        let small = designed.into_iter().chain(random).filter(is_small);
        probes.extend(small.map(|case| Probe::of(constraints_of(program).fit_case(case))));
        let method = Method::shortcuts_for(program, !probes[0].is_small())
            .first()
            .copied()
            .unwrap_or(Method::OneByOne);
        Some(Self {
            program,
            code,
            counterexample,
            deadline,
            method,
            probes,
            killing_probes: Mutex::default(),
        })
    }

    /// Turns to the first way of building by which the unedited program still fails, and returns
    /// the probes that it fails. What a native program does out of bounds changes with every build.
    pub fn calibrate(&mut self) -> io::Result<Vec<Arc<Probe>>> {
        for method in Method::shortcuts_for(self.program, !self.probes[0].is_small()) {
            self.method = method;
            let failing = self.failures_of(self.code.text)?.unwrap_or_default();
            if self.fails_counterexample(&failing) || method.is_native() && !failing.is_empty() {
                return Ok(failing);
            }
        }
        self.method = Method::OneByOne;
        Ok(self.failures_of(self.code.text)?.unwrap_or_default())
    }

    pub fn fails_counterexample(&self, failing: &[Arc<Probe>]) -> bool {
        self.probes[0].is_among(failing)
    }

    /// Takes a text that has mended the counterexample here. In a native bundle that may be luck.
    pub fn mends_on_usual_build(&self, text: &str) -> io::Result<bool> {
        if !self.method.is_native() {
            return Ok(true);
        }
        let case = &self.probes[0].case;
        let Ok(built) = self.program.rebuild(text.to_owned(), &Extras::default()) else {
            return Ok(false);
        };
        Ok(Solution(built).attempt(&case.grid)?.gives(case.answer))
    }

    /// `None` if it does not build.
    pub fn failures_of(&self, text: &str) -> io::Result<Option<Vec<Arc<Probe>>>> {
        let Some(Some(variant)) = self.build(&[text.to_owned()])?.pop() else { return Ok(None) };
        // A program that hangs on the counterexample may well hang on them all.
        let count =
            if self.has_hung() && self.probes[0].is_small() { 8 } else { self.probes.len() };
        let failure =
            |probe: &Arc<Probe>| Ok((!self.passes(&variant, probe)?).then(|| probe.clone()));
        let results: Vec<_> =
            self.probes[..count].par_iter().map(failure).collect::<io::Result<_>>()?;
        Ok(Some(results.into_iter().flatten().collect()))
    }

    /// Builds each text, shared among the jobs, and tests each that builds.
    pub fn try_each<T: Send>(
        &self,
        texts: &[String],
        test: impl Fn(&Variant) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<Option<T>>> {
        let try_batch = |texts: &[String]| -> io::Result<Vec<_>> {
            let variants = self.build(texts)?;
            variants.par_iter().map(|variant| variant.as_ref().map(&test).transpose()).collect()
        };
        // A few texts are not worth a second start of the compiler.
        let (least, most) = self.method.batch_sizes().into_inner();
        let size = texts.len().div_ceil(rayon::current_num_threads()).clamp(least, most);
        let batches: Vec<_> = texts.par_chunks(size).map(try_batch).collect::<io::Result<_>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// The statements for which the original, with that statement's patches, builds and passes `test`.
    pub fn statements_where(
        &self,
        statements: impl Iterator<Item = usize>,
        patches: impl Fn(usize) -> Vec<Patch>,
        test: impl Fn(&Variant) -> io::Result<bool> + Sync,
    ) -> io::Result<Vec<usize>> {
        let text = |at| (at, Draft::of(self.code.text).patched(&patches(at)).text);
        let (statements, texts): (Vec<_>, Vec<_>) = statements.map(text).unzip();
        let results = statements.into_iter().zip(self.try_each(&texts, test)?);
        Ok(results.filter(|(_, passes)| *passes == Some(true)).map(|(at, _)| at).collect())
    }

    pub fn passes(&self, variant: &Variant, probe: &Probe) -> io::Result<bool> {
        Ok(self.attempt(variant, &probe.case)?.gives(probe.case.answer))
    }

    /// Whether it passes every probe but the `excused`. Those that stopped other variants run first.
    pub fn breaks_none(&self, variant: &Variant, excused: &[Arc<Probe>]) -> io::Result<bool> {
        let killing = self.killing_probes().clone();
        let (small, large): (Vec<_>, Vec<_>) = killing.iter().partition(|probe| probe.is_small());
        let others = self.probes.iter().filter(|probe| !probe.is_among(&killing));
        for probe in
            small.into_iter().chain(others).chain(large).filter(|probe| !probe.is_among(excused))
        {
            if !self.passes(variant, probe)? {
                self.learn(probe.clone());
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs this probe first from now on, or first after the small ones if it is large.
    pub fn learn(&self, probe: Arc<Probe>) {
        let mut killing = self.killing_probes();
        killing.retain(|known| !Arc::ptr_eq(known, &probe));
        killing.insert(0, probe);
    }

    pub fn attempt(&self, variant: &Variant, case: &Case) -> io::Result<Attempt> {
        self.deadline.check()?;
        let (original, limit) = (&self.counterexample, self.program.launcher().launch().time_limit);
        let limit = match is_small(case) {
            true if self.has_hung() || !self.probes[0].is_small() => 3 * PATIENCE,
            true => PATIENCE + original.attempt.judged_time(),
            // An edit that changes nothing could get under the limit itself by luck.
            false if self.has_hung() && original.grid.size() == case.grid.size() => {
                limit.mul_f64(0.7)
            }
            false => limit,
        };
        variant.attempt(&case.grid, limit)
    }

    fn build(&self, texts: &[String]) -> io::Result<Vec<Option<Variant>>> {
        self.deadline.check()?;
        self.method.build(self.program, texts)
    }

    fn has_hung(&self) -> bool {
        matches!(self.counterexample.attempt.outcome, Outcome::TimedOut(_) | Outcome::OutOfMemory)
    }

    fn killing_probes(&self) -> MutexGuard<'_, Vec<Arc<Probe>>> {
        self.killing_probes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
