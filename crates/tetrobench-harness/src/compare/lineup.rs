//! Who takes part in a comparison.

use std::ops::Range;

use crate::build_failure::BuildFailure;
use crate::contestant::{Contestant, Function, InProcess};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A `Solver`, called in this process.
    Solver,
    /// The user's own search, which times itself. It is ranked with the solvers.
    Function,
    /// The user's whole program, from start to exit.
    Program,
    /// `tetrobench solve`, which shows how fast a whole program can be.
    Yardstick,
}

/// A contestant, as the results describe it.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub role: Role,
    pub threads: usize,
    /// The compiler and flags that a function was built with.
    pub flags: Option<String>,
    pub build_failure: Option<BuildFailure>,
}

/// Contestants, known from here on by their place in this list.
#[derive(Default)]
pub struct Lineup<'a> {
    members: Vec<(Profile, Option<&'a dyn Contestant>)>,
    rows: Vec<Range<usize>>,
    functions: Vec<(usize, &'a Function)>,
}

impl Role {
    /// Whether it is timed as a whole process, and so ranked apart from the searches.
    pub fn is_process(self) -> bool {
        matches!(self, Self::Program | Self::Yardstick)
    }

    pub fn is_users_own(self) -> bool {
        matches!(self, Self::Function | Self::Program)
    }
}

impl<'a> Lineup<'a> {
    /// Takes what [`InProcess::every_pairing`] returned for so many thread counts.
    pub fn add_solvers(&mut self, pairings: &'a [InProcess<'a>], thread_counts: usize) {
        for solver in pairings.chunks(thread_counts.max(1)) {
            self.add_row(solver.iter().map(|pairing| member(Role::Solver, pairing, None)));
        }
    }

    pub fn add_function(&mut self, function: &'a Function) {
        self.functions.push((self.members.len(), function));
        self.add_row([member(Role::Function, function, Some(function.flags()))]);
    }

    pub fn add_program(&mut self, role: Role, program: &'a dyn Contestant) {
        self.add_row([member(role, program, None)]);
    }

    pub fn add_unbuilt(&mut self, role: Role, name: String, failure: BuildFailure) {
        let build_failure = Some(failure);
        self.add_row([(Profile { name, role, threads: 1, flags: None, build_failure }, None)]);
    }

    /// The first contestant of this name, at its fewest threads.
    pub fn find(&self, name: &str) -> Option<usize> {
        let named = (0..self.members.len()).filter(|&index| self.profile(index).name == name);
        named.min_by_key(|&index| self.profile(index).threads)
    }

    /// The contestants of each row: a solver at every thread count, or one of the others.
    pub(super) fn rows(&self) -> &[Range<usize>] {
        &self.rows
    }

    pub(super) fn functions(&self) -> &[(usize, &'a Function)] {
        &self.functions
    }

    pub(super) fn profile(&self, index: usize) -> &Profile {
        &self.members[index].0
    }

    /// `None` if it did not build.
    pub(super) fn contestant(&self, index: usize) -> Option<&'a dyn Contestant> {
        self.members[index].1
    }

    pub(super) fn contestants(&self) -> impl Iterator<Item = Option<&'a dyn Contestant>> {
        self.members.iter().map(|&(_, contestant)| contestant)
    }

    pub(super) fn into_profiles(self) -> Vec<Profile> {
        self.members.into_iter().map(|(profile, _)| profile).collect()
    }

    fn add_row(
        &mut self,
        members: impl IntoIterator<Item = (Profile, Option<&'a dyn Contestant>)>,
    ) {
        let start = self.members.len();
        self.members.extend(members);
        self.rows.push(start..self.members.len());
    }
}

fn member(
    role: Role,
    contestant: &dyn Contestant,
    flags: Option<String>,
) -> (Profile, Option<&dyn Contestant>) {
    let (name, threads) = (contestant.name().to_owned(), contestant.threads());
    (Profile { name, role, threads, flags, build_failure: None }, Some(contestant))
}
