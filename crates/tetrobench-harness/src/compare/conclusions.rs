//! What one grid's intervals support, and no more.

use super::{GridResult, Lineup, Role, Row, Rules};
use crate::measure::{Difference, Estimate, NOISE_BAND, Samples, rank};

/// With more functions or programs than this, the table says it better than a sentence each.
const MOST_DESCRIBED: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Conclusion {
    /// How the user's code stands to the baseline, or to the solver nearest to it.
    Versus {
        subject: String,
        other: String,
        difference: Difference,
    },
    /// A program's whole time, how much of it passes before its input ends, and how the rest
    /// stands to the nearest solver.
    ProgramTime {
        subject: String,
        nanos: Estimate,
        reading_share: Option<f64>,
        after_input: Option<(String, Difference)>,
    },
    Gate {
        subject: String,
        baseline: String,
        max_ratio: f64,
        gate: Gate,
    },
    /// The baseline has no time, so ratios are to the fastest.
    NoBaseline(String),
    Fastest {
        winner: String,
        runner_up: String,
        ratio: Estimate,
    },
    /// These share the first rank.
    NoClearWinner(Vec<String>),
    OnlyOne {
        name: String,
        nanos: Estimate,
    },
    /// Too few runs for an interval.
    TooFewRuns,
    Rayon(RayonTally),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// The whole interval lies within the limit.
    Passed,
    /// The whole interval lies above the limit.
    Failed,
    CannotTell,
}

/// For how many solvers each holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayonTally {
    pub pays: usize,
    pub does_not_pay: usize,
    pub cannot_tell: usize,
}

impl Conclusion {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Versus { difference: Difference::Slower(_), .. } => "slower",
            Self::Versus { difference: Difference::Faster(_), .. } => "faster",
            Self::Versus { difference: Difference::CannotTell(_), .. } => "cannot-tell",
            Self::ProgramTime { .. } => "program-time",
            Self::Gate { gate: Gate::Passed, .. } => "gate-passed",
            Self::Gate { gate: Gate::Failed, .. } => "gate-failed",
            Self::Gate { gate: Gate::CannotTell, .. } => "gate-cannot-tell",
            Self::NoBaseline(_) => "no-baseline",
            Self::Fastest { .. } => "fastest",
            Self::NoClearWinner(_) => "no-clear-winner",
            Self::OnlyOne { .. } => "only-one",
            Self::TooFewRuns => "too-few-runs",
            Self::Rayon(_) => "rayon",
        }
    }
}

impl Gate {
    fn of(ratio: Estimate, max_ratio: f64) -> Self {
        match ratio.has_interval() {
            true if ratio.low > max_ratio => Self::Failed,
            true if ratio.high <= max_ratio => Self::Passed,
            _ => Self::CannotTell,
        }
    }
}

/// Whether any of one solver's speed-ups is a gain, or `None` if the intervals cannot tell.
pub(super) fn rayon_pays(speed_ups: &[Estimate]) -> Option<bool> {
    let is_no_gain =
        |speed_up: &Estimate| speed_up.has_interval() && speed_up.high <= 1.0 + NOISE_BAND;
    match speed_ups.iter().any(Estimate::is_clearly_above_one) {
        true => Some(true),
        false => speed_ups.iter().all(is_no_gain).then_some(false),
    }
}

pub(super) fn draw(
    lineup: &Lineup<'_>,
    grid: &GridResult,
    after_input: &[Option<Samples>],
    rules: &Rules,
) -> Vec<Conclusion> {
    let analysis = Analysis { lineup, grid };
    let (functions, programs) = (analysis.best_of(Role::Function), analysis.best_of(Role::Program));
    let solvers = analysis.best_of(Role::Solver);
    let mut conclusions = Vec::new();
    match rules.baseline {
        Some(baseline) => conclusions.extend(analysis.against_baseline(baseline, rules.max_ratio)),
        None => {
            let described = functions.iter().filter(|_| functions.len() <= MOST_DESCRIBED);
            conclusions.extend(described.filter_map(|&function| {
                let (other, difference) = analysis.nearest_solver(analysis.samples(function)?)?;
                Some(Conclusion::Versus { subject: analysis.name(function), other, difference })
            }));
            for own in [&functions, &programs].into_iter().filter(|own| own.len() > 1) {
                conclusions.extend(analysis.winner(own).map(|winner| match winner {
                    // A solver may be faster still.
                    Conclusion::Fastest { winner, runner_up, ratio } if !solvers.is_empty() => {
                        let difference = Difference::Faster(ratio);
                        Conclusion::Versus { subject: winner, other: runner_up, difference }
                    }
                    other => other,
                }));
            }
        }
    }
    let described = programs.iter().filter(|_| programs.len() <= MOST_DESCRIBED);
    conclusions.extend(
        described
            .filter_map(|&program| analysis.program_time(program, after_input[program].as_ref())),
    );

    if !solvers.is_empty() || functions.len() == 1 {
        conclusions.extend(analysis.winner(&[functions, solvers].concat()));
    }
    conclusions.extend(analysis.rayon());
    conclusions.dedup();
    conclusions
}

struct Analysis<'a> {
    lineup: &'a Lineup<'a>,
    grid: &'a GridResult,
}

impl Analysis<'_> {
    fn name(&self, contestant: usize) -> String {
        self.lineup.profile(contestant).name.clone()
    }

    fn samples(&self, contestant: usize) -> Option<&Samples> {
        Some(&self.grid.timing(contestant)?.samples)
    }

    fn rows(&self, role: Role) -> impl Iterator<Item = &Row> {
        let rows = self.grid.searches.iter().chain(&self.grid.processes);
        rows.filter(move |row| self.lineup.profile(row.contestants.start).role == role)
    }

    /// The best contestant of each timed row.
    fn best_of(&self, role: Role) -> Vec<usize> {
        self.rows(role).filter_map(|row| row.best).collect()
    }

    fn against_baseline(&self, baseline: usize, max_ratio: Option<f64>) -> Vec<Conclusion> {
        let Some(reference) = self.samples(baseline) else {
            return vec![Conclusion::NoBaseline(self.name(baseline))];
        };
        let own = [Role::Function, Role::Program].into_iter().flat_map(|role| self.best_of(role));
        let mut conclusions = Vec::new();
        for (subject, samples) in own
            .filter(|&own| own != baseline)
            .filter_map(|own| Some((self.name(own), self.samples(own)?)))
        {
            let (ratio, baseline) = (samples.ratio_to(reference), self.name(baseline));
            conclusions.push(Conclusion::Versus {
                subject: subject.clone(),
                other: baseline.clone(),
                difference: ratio.difference(),
            });
            conclusions.extend(max_ratio.map(|max_ratio| Conclusion::Gate {
                subject,
                baseline,
                max_ratio,
                gate: Gate::of(ratio, max_ratio),
            }));
        }
        conclusions
    }

    /// The serial solver whose time is closest, which says most about what kind of search this is.
    fn nearest_solver(&self, samples: &Samples) -> Option<(String, Difference)> {
        let solvers = self.rows(Role::Solver).flat_map(|row| row.contestants.clone());
        let serial = solvers.filter(|&solver| self.lineup.profile(solver).threads == 1);
        let ratios =
            serial.filter_map(|solver| Some((solver, samples.ratio_to(self.samples(solver)?))));
        let (solver, ratio) = ratios.min_by_key(|(_, ratio)| ratio.median.ln().abs().to_bits())?;
        Some((self.name(solver), ratio.difference()))
    }

    fn program_time(&self, program: usize, after_input: Option<&Samples>) -> Option<Conclusion> {
        let split = self.grid.standings[program].split;
        Some(Conclusion::ProgramTime {
            subject: self.name(program),
            nanos: self.grid.timing(program)?.nanos,
            reading_share: split.map(|split| split.reading_share),
            after_input: split.and(after_input).and_then(|samples| self.nearest_solver(samples)),
        })
    }

    /// Who is fastest among these.
    fn winner(&self, contestants: &[usize]) -> Option<Conclusion> {
        let timings =
            rank(&contestants.iter().map(|&index| self.samples(index)).collect::<Vec<_>>());
        let mut ranked: Vec<_> = contestants
            .iter()
            .zip(timings)
            .filter_map(|(&index, timing)| Some((self.name(index), timing?)))
            .collect();
        ranked.sort_by_key(|(_, timing)| (timing.rank, timing.ratio.median.to_bits()));
        Some(match &ranked[..] {
            [] => return None,
            [(name, only)] => Conclusion::OnlyOne { name: name.clone(), nanos: only.nanos },
            all if all.iter().any(|(_, timing)| !timing.nanos.has_interval()) => {
                Conclusion::TooFewRuns
            }
            [(winner, first), (runner_up, second), ..] if second.rank > 1 => Conclusion::Fastest {
                winner: winner.clone(),
                runner_up: runner_up.clone(),
                ratio: second.samples.ratio_to(&first.samples),
            },
            all => Conclusion::NoClearWinner(
                all.iter()
                    .filter(|(_, timing)| timing.rank == 1)
                    .map(|(name, _)| name.clone())
                    .collect(),
            ),
        })
    }

    fn rayon(&self) -> Option<Conclusion> {
        let mut tally = RayonTally::default();
        for row in self.rows(Role::Solver) {
            let speed_ups: Vec<_> = row
                .contestants
                .clone()
                .filter_map(|index| self.grid.standings[index].speed_up)
                .collect();
            match rayon_pays(&speed_ups) {
                _ if speed_ups.is_empty() => {}
                Some(true) => tally.pays += 1,
                Some(false) => tally.does_not_pay += 1,
                None => tally.cannot_tell += 1,
            }
        }
        (tally != RayonTally::default()).then_some(Conclusion::Rayon(tally))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: f64, high: f64, count: usize) -> Estimate {
        Estimate { median: f64::midpoint(low, high), low, high, count }
    }

    #[test]
    fn rayon_pays_or_not_only_if_the_interval_says_so() {
        assert_eq!(rayon_pays(&[between(1.5, 1.9, 20)]), Some(true));
        assert_eq!(rayon_pays(&[between(0.5, 1.0, 20)]), Some(false));
        assert_eq!(rayon_pays(&[between(0.5, 1.0, 20), between(0.9, 1.9, 20)]), None);
        assert_eq!(rayon_pays(&[between(0.5, 0.5, 1)]), None);
    }

    #[test]
    fn the_gate_fails_only_above_the_whole_interval() {
        let gates = [(1.06, 1.3, 20), (1.04, 1.3, 20), (0.9, 1.05, 20), (2.0, 2.0, 5)];
        assert_eq!(
            gates.map(|(low, high, count)| Gate::of(between(low, high, count), 1.05)),
            [Gate::Failed, Gate::CannotTell, Gate::Passed, Gate::CannotTell]
        );
    }
}
