//! Who takes part in a comparison.

use crate::contestant::{Contestant, FailedCase, InProcess};
use crate::measure::Helpers;
use crate::run::{Bilingual, Build, Role};

/// The searches, and then the whole programs, as a run lists them.
#[derive(Default)]
pub struct Lineup<'a> {
    pub(super) members: Vec<Member<'a>>,
    rows: usize,
}

/// A contestant at one thread count.
pub(super) struct Member<'a> {
    /// `None` if it did not build.
    pub contestant: Option<&'a dyn Contestant>,
    pub name: String,
    pub role: Role,
    pub threads: usize,
    pub build: Build,
    /// The number of its row, and its place among the contestants that the row was given.
    pub place: (usize, usize),
    /// A failure that is known before the comparison, and takes away every rank.
    pub disqualification: Option<FailedCase>,
    /// Failures on workloads, by their places, in calls that were made before the comparison.
    pub failures: Vec<(usize, FailedCase)>,
    /// What to say if its row fails only in bands, where that is no fault.
    pub excuse: Option<Bilingual>,
}

impl<'a> Lineup<'a> {
    /// Adds one search at each of its thread counts, or one program. Rows are numbered from 0 as
    /// they are added. Only a solver from the registry has the role of `Solver`: its work is
    /// counted, and it is trusted to keep nothing between calls.
    pub fn add(&mut self, role: Role, row: &[&'a dyn Contestant], build: &Build) -> usize {
        let mut row: Vec<_> = row.iter().copied().enumerate().collect();
        row.sort_by_key(|(_, contestant)| contestant.threads());
        row.dedup_by_key(|(_, contestant)| contestant.threads());
        for (place, contestant) in row {
            self.insert(role, contestant.name(), Some(contestant), build, place);
        }
        self.end_row()
    }

    pub fn add_unbuilt(&mut self, role: Role, name: &str, build: &Build) -> usize {
        self.insert(role, name, None, build, 0);
        self.end_row()
    }

    /// Adds one of the rows that [`InProcess::rows`] returned.
    pub fn add_solver(&mut self, role: Role, row: &'a [InProcess<'a>]) -> usize {
        let row: Vec<_> = row.iter().map(|pairing| pairing as &dyn Contestant).collect();
        self.add(role, &row, &Build::default())
    }

    pub fn disqualify(&mut self, row: usize, failure: &FailedCase) {
        for member in self.members.iter_mut().filter(|member| member.place.0 == row) {
            member.disqualification = Some(failure.clone());
        }
    }

    /// For the serial member of a row.
    pub fn note_failures(&mut self, row: usize, failures: &[(usize, FailedCase)]) {
        if let Some(member) = self.members.iter_mut().find(|member| member.place.0 == row) {
            member.failures = failures.to_vec();
        }
    }

    /// For a search that was not written to run in bands. If it fails only there, it gets this
    /// note and no times under rayon.
    pub fn excuse_bands(&mut self, row: usize, note: &Bilingual) {
        for member in self.members.iter_mut().filter(|member| member.place.0 == row) {
            member.excuse = Some(note.clone());
        }
    }

    /// Whom a [`Failed`](crate::run::Failed) is about.
    pub fn contestant(&self, place: (usize, usize)) -> Option<&'a dyn Contestant> {
        self.members.iter().find(|member| member.place == place)?.contestant
    }

    /// The indices of each row's members, from the fewest threads.
    pub(super) fn rows(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.members.chunk_by(|a, b| a.place.0 == b.place.0).scan(0, |start, row| {
            *start += row.len();
            Some(*start - row.len()..*start)
        })
    }

    /// The serial member of the same row, for one that runs under rayon.
    pub(super) fn serial_twin(&self, index: usize) -> Option<usize> {
        let row = self.members[index].place.0;
        self.members[..index].iter().position(|it| it.place.0 == row && it.threads == 1)
    }

    /// A search with threads of its own joins the rayon column that is nearest to their number.
    pub(super) fn column_of(&self, member: &Member<'_>) -> usize {
        let on_rayon = self.members.iter().filter(|it| it.build.cores_busy.is_none());
        let columns = on_rayon.map(|it| it.threads).filter(|&it| it > 1 && member.threads > 1);
        columns.min_by_key(|count| count.abs_diff(member.threads)).unwrap_or(member.threads)
    }

    fn insert(
        &mut self,
        role: Role,
        name: &str,
        contestant: Option<&'a dyn Contestant>,
        build: &Build,
        place: usize,
    ) {
        let at = self.members.partition_point(|it| role.is_process() || !it.role.is_process());
        let helpers = contestant.and_then(Contestant::helpers);
        let member = Member {
            contestant,
            name: name.to_owned(),
            role,
            threads: helpers.map_or(contestant.map_or(1, Contestant::threads), Helpers::threads),
            build: Build { cores_busy: helpers.and_then(|it| it.cores_busy), ..build.clone() },
            place: (self.rows, place),
            disqualification: None,
            failures: Vec::new(),
            excuse: None,
        };
        self.members.insert(at, member);
    }

    fn end_row(&mut self) -> usize {
        self.rows += 1;
        self.rows - 1
    }
}
