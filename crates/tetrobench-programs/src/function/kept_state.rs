//! Finds a function whose answer depends on its earlier calls, as when a global `best` is never
//! reset. A judge would accept it, but a race calls it many times, and later calls skip work.

use std::{io, slice};

use tetrobench_cases::Case;
use tetrobench_core::Size;
use tetrobench_harness::contestant::{Attempt, FailedCase, Outcome, Subject};

use super::Function;

/// How many calls are tried, each alone, as the cause of a later one's failure.
const MOST_SINGLE_CALLS: usize = 4;

/// A case that a function passes as its first call, and fails as a later one.
#[derive(Clone, Debug)]
pub struct KeptState {
    pub failure: FailedCase,
    pub leak: Leak,
}

/// What it takes to tell of that.
#[derive(Clone, Debug)]
pub struct Leak {
    pub earlier: Earlier,
    pub expected: u32,
    pub outcome: Outcome,
}

/// The calls that came before.
#[derive(Clone, Debug)]
pub enum Earlier {
    SameGrid,
    Other { size: Size, answer: u32 },
    Calls(usize),
}

impl Function {
    /// Calls it on the cases in one process, forwards and then backwards. A case that it fails by
    /// itself is left to the check.
    pub fn kept_state(&self, cases: &[Case]) -> io::Result<Option<KeptState>> {
        let calls = there_and_back(cases);
        let Some((index, _)) = self.first_failure(&calls)? else { return Ok(None) };
        let (earlier, case) = (&calls[..index], calls[index]);
        if earlier.is_empty() || !self.attempt(&case.grid)?.gives(case.answer) {
            return Ok(None);
        }
        // One earlier call is usually enough, and far easier to follow. A failure that does not
        // come back the same way is chance, and says nothing about state.
        let single_calls =
            [&calls[index]].into_iter().chain(earlier.iter().rev()).take(MOST_SINGLE_CALLS);
        for earlier in single_calls.map(slice::from_ref).chain([earlier]) {
            let again = self.first_failure(&[earlier, &[case]].concat())?;
            if let Some((_, attempt)) = again.filter(|&(index, _)| index == earlier.len()) {
                let earlier = match earlier {
                    [one] if one.grid == case.grid => Earlier::SameGrid,
                    [one] => Earlier::Other { size: one.grid.size(), answer: one.answer },
                    many => Earlier::Calls(many.len()),
                };
                let leak =
                    Leak { earlier, expected: case.answer, outcome: attempt.outcome.clone() };
                return Ok(Some(KeptState {
                    failure: FailedCase { case: case.clone(), attempt },
                    leak,
                }));
            }
        }
        Ok(None)
    }

    pub(super) fn passes_in_one_process(&self, cases: &[Case]) -> io::Result<bool> {
        Ok(self.first_failure(&there_and_back(cases))?.is_none())
    }

    fn first_failure(&self, calls: &[&Case]) -> io::Result<Option<(usize, Attempt)>> {
        let Some(largest) =
            calls.iter().map(|case| case.grid.size()).max_by_key(|size| size.area())
        else {
            return Ok(None);
        };
        let mut child = match self.driver.start(largest)? {
            Ok(child) => child,
            Err(attempt) => return Ok(Some((0, attempt))),
        };
        for (index, case) in calls.iter().enumerate() {
            let (Ok(attempt) | Err(attempt)) = child.call(&case.grid)?;
            if !attempt.gives(case.answer) {
                return Ok(Some((index, attempt)));
            }
        }
        Ok(None)
    }
}

fn there_and_back(cases: &[Case]) -> Vec<&Case> {
    cases.iter().chain(cases.iter().rev()).collect()
}
