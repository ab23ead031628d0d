//! What several grids or thread counts show together: where the order changes, and where rayon pays.

use std::ops::Range;

use tetrobench_core::Size;

use super::conclusions::rayon_pays;
use super::{GridResult, Lineup};
use crate::measure::Estimate;

#[derive(Debug)]
pub struct Sweep {
    /// The order of the searches on the first grid, and wherever it differs from the one before.
    /// With one grid, the same across its thread counts.
    pub rankings: Vec<Ranking>,
    /// For each solver that ran both serially and on rayon.
    pub payoffs: Vec<Payoff>,
}

#[derive(Debug)]
pub struct Ranking {
    pub grid: usize,
    pub threads: usize,
    /// Names, fastest first. Those in one list cannot be told apart, and stay as they were named.
    pub ties: Vec<Vec<String>>,
}

#[derive(Debug)]
pub struct Payoff {
    pub pays: Pays,
    /// Its largest speed-up, and the contestant and grid that had it.
    pub best: Estimate,
    pub contestant: usize,
    pub grid: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pays {
    /// On every grid of this size or larger.
    From(Size),
    /// Surely on so many of the grids.
    On {
        grids: usize,
        of: usize,
    },
    Nowhere,
    CannotTell,
}

impl Sweep {
    pub(super) fn of(lineup: &Lineup<'_>, grids: &[GridResult]) -> Self {
        let rows = lineup.rows().iter().filter(|row| !lineup.profile(row.start).role.is_process());
        let rows: Vec<_> = rows.cloned().collect();
        let columns =
            if grids.len() == 1 { rows.iter().map(Range::len).max().unwrap_or(0) } else { 1 };
        let lines =
            (0..grids.len()).flat_map(|grid| (0..columns).map(move |column| (grid, column)));
        let mut rankings: Vec<_> = lines
            .filter_map(|(grid, column)| ranking(lineup, &rows, grids, grid, column))
            .collect();
        rankings.dedup_by(|later, earlier| later.ties == earlier.ties);
        Self { rankings, payoffs: rows.iter().filter_map(|row| payoff(row, grids)).collect() }
    }
}

fn ranking(
    lineup: &Lineup<'_>,
    rows: &[Range<usize>],
    grids: &[GridResult],
    grid: usize,
    column: usize,
) -> Option<Ranking> {
    // A function has one time, which stands in every column.
    let line = rows.iter().map(|row| (row.start + column).min(row.end - 1));
    let mut timed: Vec<_> = line
        .filter_map(|index| Some((lineup.profile(index), grids[grid].timing(index)?)))
        .collect();
    if timed.len() < 2 || timed.iter().any(|(_, timing)| !timing.nanos.has_interval()) {
        return None;
    }
    timed.sort_by_key(|(_, timing)| timing.rank);
    let ties = timed.chunk_by(|a, b| a.1.rank == b.1.rank);
    Some(Ranking {
        grid,
        threads: timed.iter().map(|(profile, _)| profile.threads).max()?,
        ties: ties
            .map(|tie| tie.iter().map(|(profile, _)| profile.name.clone()).collect())
            .collect(),
    })
}

fn payoff(row: &Range<usize>, grids: &[GridResult]) -> Option<Payoff> {
    let speed_ups = |grid: usize| {
        row.clone()
            .filter_map(move |index| Some((grids[grid].standings[index].speed_up?, index, grid)))
    };
    let (best, contestant, grid) = (0..grids.len())
        .flat_map(speed_ups)
        .max_by_key(|(speed_up, ..)| speed_up.median.to_bits())?;
    let by_grid = (0..grids.len()).filter_map(|grid| {
        let speed_ups: Vec<_> = speed_ups(grid).map(|(speed_up, ..)| speed_up).collect();
        (!speed_ups.is_empty()).then(|| (grids[grid].size, rayon_pays(&speed_ups)))
    });
    Some(Payoff { pays: where_it_pays(&by_grid.collect::<Vec<_>>()), best, contestant, grid })
}

fn where_it_pays(by_grid: &[(Size, Option<bool>)]) -> Pays {
    let (paying, others): (Vec<&(Size, _)>, Vec<_>) =
        by_grid.iter().partition(|(_, pays)| *pays == Some(true));
    let largest_other = others.iter().map(|(size, _)| size.area()).max().unwrap_or(0);
    let above = paying.iter().map(|(size, _)| *size).filter(|size| size.area() > largest_other);
    match above.min_by_key(|size| size.area()) {
        Some(size) => Pays::From(size),
        None if !paying.is_empty() => Pays::On { grids: paying.len(), of: by_grid.len() },
        None if others.iter().all(|(_, pays)| pays.is_some()) => Pays::Nowhere,
        None => Pays::CannotTell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nowhere_is_said_only_when_every_interval_says_so() {
        let sizes = [10, 100, 1000].map(|side| Size::new(side, side).unwrap());
        let of = |pays: [Option<bool>; 3]| {
            where_it_pays(&sizes.into_iter().zip(pays).collect::<Vec<_>>())
        };
        assert_eq!(of([Some(false), None, Some(true)]), Pays::From(sizes[2]));
        assert_eq!(of([Some(false), Some(true), None]), Pays::On { grids: 1, of: 3 });
        assert_eq!(of([Some(false), Some(false), None]), Pays::CannotTell);
        assert_eq!(of([Some(false); 3]), Pays::Nowhere);
    }
}
