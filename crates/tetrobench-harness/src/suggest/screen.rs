//! Weeds out wrong variants for as few runs as it can.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tetrobench_runner::Program;

use super::code::Code;
use super::deadline::Deadline;
use super::variants::{Method, Variant};
use crate::case::Case;
use crate::contestant::{Attempt, Outcome};
use crate::diagnose::Counterexample;
use crate::generate::{check_cases, samples};

/// A variant that needs this much longer than the original for a small grid is taken to hang.
const PATIENCE: Duration = Duration::from_millis(100);
/// Beyond this a grid is not small enough for that.
const SMALL_AREA: usize = 15 * 15;

pub struct Screen<'a> {
    program: &'a Program,
    counterexample: &'a Counterexample,
    deadline: Deadline,
    /// The cases that have stopped a variant, in the order in which to run them.
    telling: Mutex<Vec<Arc<Case>>>,
}

impl<'a> Screen<'a> {
    pub fn new(
        program: &'a Program,
        counterexample: &'a Counterexample,
        deadline: Deadline,
    ) -> Self {
        let telling = Mutex::new(samples().into_iter().map(Arc::new).collect());
        let screen = Self { program, counterexample, deadline, telling };
        screen.learn(&Case::new("counterexample", counterexample.grid.clone()));
        screen
    }

    pub fn has_large_cases(&self) -> bool {
        !self.telling().iter().all(|case| is_small(case))
    }

    /// The first way to build variants by which the unedited program still fails.
    pub fn quickest_faithful_method(&self, code: &Code<'_>) -> io::Result<Method> {
        for method in Method::shortcuts_for(self.program, self.has_large_cases()) {
            self.deadline.check()?;
            if let [Some(unedited)] = &method.build(self.program, &[code.text.to_owned()])?[..]
                && self.is_faithful(method, unedited)?
            {
                return Ok(method);
            }
        }
        Ok(Method::OneByOne)
    }

    pub fn passes(&self, variant: &Variant) -> io::Result<bool> {
        let telling = self.telling().clone();
        let others = check_cases().iter().filter(|case| is_small(case));
        for case in telling.iter().map(Arc::as_ref).chain(others) {
            if !self.attempt(variant, case)?.gives(case.answer) {
                self.learn(case);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs this case first from now on, or first after the small ones if it is large.
    pub fn learn(&self, case: &Case) {
        let mut telling = self.telling();
        let known = telling.iter().position(|known| known.name == case.name);
        let case = known.map_or_else(|| Arc::new(case.clone()), |at| telling.remove(at));
        telling.insert(0, case);
        telling.sort_by_key(|case| !is_small(case));
    }

    fn is_faithful(&self, method: Method, unedited: &Variant) -> io::Result<bool> {
        // What a native program does out of bounds changes with every build.
        if method.is_native() {
            return Ok(!self.passes(unedited)?);
        }
        let Counterexample { grid, attempt, .. } = self.counterexample;
        let case = Case::new("counterexample", grid.clone());
        let again = self.attempt(unedited, &case)?;
        Ok(!again.gives(case.answer) && again.answer().is_some() == attempt.answer().is_some())
    }

    fn attempt(&self, variant: &Variant, case: &Case) -> io::Result<Attempt> {
        self.deadline.check()?;
        let (original, limit) = (&self.counterexample, self.program.launcher().launch().time_limit);
        let has_timed_out = matches!(original.attempt.outcome, Outcome::TimedOut(_));
        let limit = match is_small(case) {
            true if has_timed_out || original.grid.size().area() > SMALL_AREA => 3 * PATIENCE,
            true => PATIENCE + original.attempt.judged_time(),
            // An edit that changes nothing must not get under the limit by luck.
            false if has_timed_out && original.grid.size() == case.grid.size() => {
                limit.mul_f64(0.7)
            }
            false => limit,
        };
        variant.attempt(&case.grid, limit)
    }

    fn telling(&self) -> MutexGuard<'_, Vec<Arc<Case>>> {
        self.telling.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_small(case: &Case) -> bool {
    case.grid.size().area() <= SMALL_AREA
}
