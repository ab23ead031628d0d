//! Ranks accepted programs. A worst time is one run, so it is no ground for a rank.

use std::io;

use tetrobench_cases::{Family, Recipe};
use tetrobench_diagnose::Subject;
use tetrobench_harness::compare::{Lineup, OnProgress, Rules, compare};
use tetrobench_harness::measure::{FEWEST_FOR_INTERVAL, Plan};
use tetrobench_harness::run::{Build, Role, Run};
use tetrobench_harness::workload::Workload;
use tetrobench_programs::solution::Solution;

/// Races the programs on uniform grids of the largest size, as `compare` would.
pub fn race_accepted(
    programs: &[&Solution],
    seed: u64,
    progress: OnProgress<'_>,
) -> io::Result<Run> {
    let mut lineup = Lineup::default();
    for &program in programs {
        lineup.add(Role::Program, &[program], &Build::default());
    }
    // One run may take seconds, so a slow program gets no more of them than an interval needs.
    let plan = Plan { min_runs: FEWEST_FOR_INTERVAL, seed, ..Plan::default() };
    let largest = programs.first().map_or_else(Recipe::default, |it| it.constraints().recipe());
    let workload = Workload::usual(Family::named("uniform"), Recipe { seed, ..largest });
    let rules = Rules { plan: Some(plan), skips_check: true, ..Rules::default() };
    compare(&lineup, &[workload], &rules, progress)
}
