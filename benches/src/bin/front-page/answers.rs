//! What criterion's estimates support.

use crate::estimates::Benchmark;

/// Criterion times one benchmark after another, so the machine's drift is in every ratio. A gap
/// counts only if the intervals are this far apart.
const CLEAR_GAP: f64 = 1.15;
/// A family hurts a solver if it takes this many times as long as the uniform grid.
const HURT: f64 = 1.5;

#[derive(Debug, PartialEq)]
pub enum Answer<'a> {
    Wins {
        winner: &'a str,
        runner_up: &'a str,
        ratio: f64,
    },
    TooClose(&'a str, &'a str),
    /// The solvers that surely gain, of so many, and the range of their gains.
    RayonGains {
        solvers: usize,
        of: usize,
        least: f64,
        most: f64,
    },
    NoClearGain,
    /// The range of the solvers' exponents: time is the number of cells to this power.
    Grows {
        least: f64,
        most: f64,
    },
    Hurts {
        family: &'a str,
        solver: &'a str,
        ratio: f64,
    },
    NobodyIsHurt,
}

pub fn winner<'a>(serial: &[&'a Benchmark]) -> Option<Answer<'a>> {
    let [first, second, ..] = fastest_first(serial)[..] else { return None };
    Some(match is_slower_by(second, first, CLEAR_GAP) {
        true => Answer::Wins {
            winner: &first.subject,
            runner_up: &second.subject,
            ratio: second.median / first.median,
        },
        false => Answer::TooClose(&first.subject, &second.subject),
    })
}

pub fn rayon<'a>(serial: &[&Benchmark], pooled: &[&Benchmark]) -> Option<Answer<'a>> {
    let pairs: Vec<_> = serial
        .iter()
        .filter_map(|serial| {
            Some((serial, pooled.iter().find(|pooled| pooled.subject == serial.subject)?))
        })
        .collect();
    let gaining = pairs.iter().filter(|(serial, pooled)| is_slower_by(serial, pooled, CLEAR_GAP));
    let gains: Vec<_> = gaining.map(|(serial, pooled)| serial.median / pooled.median).collect();
    let answer = range(&gains).map_or(Answer::NoClearGain, |(least, most)| Answer::RayonGains {
        solvers: gains.len(),
        of: pairs.len(),
        least,
        most,
    });
    (!pairs.is_empty()).then_some(answer)
}

pub fn growth<'a>(sizes: &[&Benchmark]) -> Option<Answer<'a>> {
    let exponent = |solver: &[&Benchmark]| {
        let points = curve(solver);
        let (first, last) = points.first().zip(points.last()).filter(|_| points.len() > 1)?;
        Some((last.1 / first.1).ln() / (last.0 / first.0).ln())
    };
    let (least, most) = range(&by_subject(sizes).filter_map(exponent).collect::<Vec<_>>())?;
    Some(Answer::Grows { least, most })
}

/// Each solver's worst family, if that hurts it.
pub fn families<'a>(families: &[&'a Benchmark]) -> Vec<Answer<'a>> {
    let worst_beside_uniform = |solver: &[&'a Benchmark]| {
        let uniform = *solver
            .iter()
            .find(|benchmark| benchmark.parameter == "uniform" && solver.len() > 1)?;
        Some((*fastest_first(solver).last()?, uniform))
    };
    let pairs: Vec<_> = by_subject(families).filter_map(worst_beside_uniform).collect();
    let hurt = pairs.iter().filter(|(worst, uniform)| is_slower_by(worst, uniform, HURT));
    let hurt: Vec<_> = hurt
        .map(|(worst, uniform)| Answer::Hurts {
            family: &worst.parameter,
            solver: &worst.subject,
            ratio: worst.median / uniform.median,
        })
        .collect();
    if hurt.is_empty() && !pairs.is_empty() { vec![Answer::NobodyIsHurt] } else { hurt }
}

pub fn fastest_first<'a>(benchmarks: &[&'a Benchmark]) -> Vec<&'a Benchmark> {
    let mut sorted = benchmarks.to_vec();
    sorted.sort_by(|a, b| a.median.total_cmp(&b.median));
    sorted
}

/// Takes a group in the order of its folders.
pub fn by_subject<'s, 'a>(group: &'s [&'a Benchmark]) -> impl Iterator<Item = &'s [&'a Benchmark]> {
    group.chunk_by(|a, b| a.subject == b.subject)
}

/// One solver's times against a numeric parameter, from left to right.
pub fn curve(solver: &[&Benchmark]) -> Vec<(f64, f64)> {
    let mut points: Vec<(f64, f64)> = solver
        .iter()
        .filter_map(|benchmark| Some((benchmark.parameter.parse().ok()?, benchmark.median)))
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points
}

fn is_slower_by(slow: &Benchmark, fast: &Benchmark, factor: f64) -> bool {
    slow.ends.0 > factor * fast.ends.1
}

fn range(values: &[f64]) -> Option<(f64, f64)> {
    values.iter().copied().reduce(f64::min).zip(values.iter().copied().reduce(f64::max))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(subject: &str, parameter: &str, median: f64) -> Benchmark {
        let (subject, parameter) = (subject.to_owned(), parameter.to_owned());
        Benchmark {
            group: String::new(),
            link: String::new(),
            ends: (median * 0.95, median * 1.05),
            subject,
            parameter,
            median,
        }
    }

    #[test]
    fn a_winner_and_a_gain_need_a_clear_gap() {
        let (a, b, c) = (timed("a", "", 100.0), timed("b", "", 120.0), timed("c", "", 300.0));
        assert_eq!(
            winner(&[&c, &a]),
            Some(Answer::Wins { winner: "a", runner_up: "c", ratio: 3.0 })
        );
        assert_eq!(winner(&[&c, &b, &a]), Some(Answer::TooClose("a", "b")));
        let pooled = [timed("a", "", 90.0), timed("c", "", 150.0)];
        assert_eq!(
            rayon(&[&a, &c], &pooled.each_ref()),
            Some(Answer::RayonGains { solvers: 1, of: 2, least: 2.0, most: 2.0 })
        );
        assert_eq!(rayon(&[&a], &[]), None);
    }

    #[test]
    fn growth_and_families_are_read_solver_by_solver() {
        let sizes = [
            timed("a", "100", 4.0),
            timed("a", "25", 1.0),
            timed("b", "100", 16.0),
            timed("b", "25", 1.0),
        ];
        assert_eq!(growth(&sizes.each_ref()), Some(Answer::Grows { least: 1.0, most: 2.0 }));
        let grids = [
            timed("a", "spike", 30.0),
            timed("a", "uniform", 1.0),
            timed("b", "spike", 1.1),
            timed("b", "uniform", 1.0),
        ];
        assert_eq!(
            families(&grids.each_ref()),
            [Answer::Hurts { family: "spike", solver: "a", ratio: 30.0 }]
        );
    }
}
