//! The one rayon driver, for any solver.
//!
//! No tetromino spans more than four rows, so when bands of rows overlap by three, each placement
//! lies whole in some band. A few lie in two, which `max` does not mind.
//!
//! ```text
//! rows    0 1 2 3 4 5 6 7 8 9 10
//! band 0  [-----------]
//! band 1          [------------]
//! ```
//!
//! Bands come in rounds, one band for each thread, and each round takes three quarters of the rows
//! that are left. Long bands keep the overlap small. The short ones at the end go to whichever
//! thread is free, so that all finish together.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::mpsc;
use std::{hint, io, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tetrobench_locale::tr;

use crate::grid::OVERLAP;
use crate::{GridView, Size, Solver};

/// The last of so many rounds is a 64th of the work, and a shorter one would even out little more.
const MOST_ROUNDS: usize = 4;
/// There is no further round if it would take the overlaps past one row in so many.
const ROWS_PER_OVERLAP_ROW: usize = 10;
/// Bands that start closer together would be mostly overlap.
const LEAST_STEP: usize = 2 * OVERLAP;

/// The calling thread and a rayon pool of helpers, which run any solver on bands of a grid.
///
/// ```
/// use std::num::NonZero;
/// use tetrobench_core::{Team, find_solver, read_grid};
///
/// let grid = read_grid("2 3\n1 2 3\n4 5 6\n".as_bytes())?.grid;
/// let team = Team::new(NonZero::new(2).unwrap())?;
/// assert_eq!(team.solve(find_solver("dfs").unwrap(), grid.view()), 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Team {
    helpers: Option<ThreadPool>,
}

impl Team {
    /// Starts all the threads but one. A team of one, the default, makes the plain serial call.
    ///
    /// # Errors
    ///
    /// If the system cannot start so many threads.
    pub fn new(threads: NonZero<usize>) -> io::Result<Self> {
        let helpers = threads.get() - 1;
        let pool = (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build());
        let helpers = pool.transpose().map_err(|error| {
            io::Error::other(tr!(
                "cannot start {threads} threads: {error}",
                "스레드 {threads}개를 시작할 수 없습니다: {error}"
            ))
        })?;
        Ok(Self { helpers })
    }

    /// The number of threads, the caller's included.
    pub fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// The solver's answer for the whole grid. A panic on any thread reaches the caller.
    pub fn solve(&self, solver: &dyn Solver, grid: GridView<'_>) -> u32 {
        if self.helpers.is_none() || !is_split(solver, grid.size()) {
            return solver.solve(grid);
        }
        let bands = self.bands(grid, solver.least_band_cells());
        self.share(bands.len(), |band, best_so_far| solver.solve_from(bands[band], best_so_far))
    }

    /// Cuts a grid into overlapping bands, in the order in which they are dealt out. The cuts depend
    /// on its size alone, and a band has four rows and four columns if the grid has.
    #[doc(hidden)]
    pub fn bands<'g>(&self, grid: GridView<'g>, least_band_cells: usize) -> Vec<GridView<'g>> {
        cut(grid, self.threads(), least_band_cells.max(1))
    }

    /// The largest answer for so many bands. Whichever thread is free calls `solve` with the next
    /// band's index and the largest answer so far, which starts at 0.
    #[doc(hidden)]
    pub fn share(&self, bands: usize, solve: impl Fn(usize, u32) -> u32 + Sync) -> u32 {
        let (next, best) = (AtomicUsize::new(0), AtomicU32::new(0));
        let take_bands = || {
            while let Some(band) = Some(next.fetch_add(1, Relaxed)).filter(|&band| band < bands) {
                best.fetch_max(solve(band, best.load(Relaxed)), Relaxed);
            }
        };
        // With `install` and `par_iter` the caller would sleep while the pool wakes thread by
        // thread, which costs a millisecond's search a good part of its gain.
        match &self.helpers {
            None => take_bands(),
            Some(helpers) => {
                let wanted = self.threads().min(bands).saturating_sub(1);
                let working = Working::new(wanted);
                helpers.in_place_scope(|scope| {
                    for _ in 0..wanted {
                        scope.spawn(|_| working.count_off(take_bands));
                    }
                    take_bands();
                    working.wait_a_moment();
                });
            }
        }
        best.into_inner()
    }

    /// Runs `work` once on every thread, and gives it that thread's number. The caller's is 0.
    #[doc(hidden)]
    pub fn on_each<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let Some(helpers) = &self.helpers else { return vec![work(0)] };
        let (sender, results) = mpsc::channel();
        let working = Working::new(helpers.current_num_threads());
        let own = helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| {
                working.count_off(|| drop(sender.send(work(1 + helper.index()))));
            });
            let own = work(0);
            working.wait_a_moment();
            own
        });
        [own].into_iter().chain(results.try_iter()).collect()
    }
}

/// How many helpers have yet to finish.
///
/// At the end of a scope rayon puts the caller to sleep until they have, and waking it takes longer
/// than a last band does. So the caller first watches this count.
struct Working(AtomicUsize);

impl Working {
    /// Some tens of microseconds, which is about what sleeping would cost.
    const MOST_LOOKS: usize = 4096;
    /// A helper may be waiting for this very core, so the caller offers it every so many looks.
    const LOOKS_PER_YIELD: usize = 128;

    fn new(helpers: usize) -> Self {
        Self(AtomicUsize::new(helpers))
    }

    fn count_off(&self, work: impl FnOnce()) {
        work();
        self.0.fetch_sub(1, Relaxed);
    }

    fn wait_a_moment(&self) {
        for look in 1..Self::MOST_LOOKS {
            if self.0.load(Relaxed) == 0 {
                break;
            } else if look.is_multiple_of(Self::LOOKS_PER_YIELD) {
                thread::yield_now();
            } else {
                hint::spin_loop();
            }
        }
    }
}

/// Whether a team with helpers has more than one band for this solver.
pub fn is_split(solver: &dyn Solver, size: Size) -> bool {
    has_bands(size) && size.area() / solver.least_band_cells().max(1) >= 2
}

/// Whether a grid is long enough for more than one band.
pub fn has_bands(size: Size) -> bool {
    size.rows().max(size.cols()) > LEAST_STEP + OVERLAP
}

fn cut(grid: GridView<'_>, threads: usize, least_band_cells: usize) -> Vec<GridView<'_>> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let worthwhile = (grid.size().area() / least_band_cells).max(1);
    let spans = |length, across| {
        shrinking_bands(length, threads.min(worthwhile), least_band_cells.div_ceil(across))
    };
    // Rows are contiguous in memory, so cut between them unless the overlap would dominate.
    if rows >= cols || rows >= worthwhile.min(threads * MOST_ROUNDS) * 16 * OVERLAP {
        spans(rows, cols).into_iter().map(|band| grid.part(band, 0..cols)).collect()
    } else {
        spans(cols, rows).into_iter().map(|band| grid.part(0..rows, band)).collect()
    }
}

/// Cuts `0..length` into rounds of ranges that overlap by three. There is no further round if its
/// ranges would start less than `least_step` apart.
fn shrinking_bands(length: usize, threads: usize, least_step: usize) -> Vec<Range<usize>> {
    let starts = length.saturating_sub(OVERLAP).max(1);
    let in_a_round = threads.min(starts.div_ceil(LEAST_STEP));
    let most_bands = (length / (ROWS_PER_OVERLAP_ROW * OVERLAP)).min(in_a_round * MOST_ROUNDS);
    let (mut bands, mut start) = (Vec::new(), 0);
    while start < starts {
        let quarter = (starts - start) / 4;
        let has_next = bands.len() + 2 * in_a_round <= most_bands
            && quarter / in_a_round >= least_step.max(LEAST_STEP);
        let end = if has_next { starts - quarter } else { starts };
        for bands_left in (1..=in_a_round).rev() {
            let step = (end - start).div_ceil(bands_left);
            bands.push(start..length.min(start + step + OVERLAP));
            start += step;
        }
    }
    bands
}

/// Cuts `0..length` into ranges that start `step` apart and overlap by three.
#[inline]
pub(crate) fn bands(length: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..length.saturating_sub(OVERLAP).max(1)).step_by(step);
    starts.map(move |start| start..length.min(start + step + OVERLAP))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, find_solver};

    #[test]
    fn a_grid_is_called_split_just_when_it_has_several_bands() {
        for (rows, cols) in (2..14).flat_map(|rows| (2..14).map(move |cols| (rows, cols))) {
            let size = Size::new(rows, cols).unwrap();
            let grid = Grid::new(size, vec![1; size.area()]).unwrap();
            let has_several = cut(grid.view(), 2, 1).len() > 1;
            assert_eq!(is_split(find_solver("table").unwrap(), size), has_several, "{size}");
        }
    }

    #[test]
    fn bands_overlap_by_three_and_never_grow() {
        for (length, threads) in (4..700).flat_map(|length| (1..=64).map(move |it| (length, it))) {
            let bands = shrinking_bands(length, threads, 1);
            let is_chained = bands.windows(2).all(|pair| pair[0].end == pair[1].start + OVERLAP);
            let is_whole = bands[0].start == 0 && bands[bands.len() - 1].end == length;
            assert!(is_chained && is_whole, "{length} on {threads}: {bands:?}");
            assert!(bands.is_sorted_by(|a, b| a.len() >= b.len() && b.len() >= 4), "{bands:?}");
        }
    }

    #[test]
    fn up_to_16_threads_each_get_a_band_of_500_rows_and_repeat_under_a_tenth() {
        for threads in 2..=16 {
            let bands = shrinking_bands(500, threads, 1);
            assert!(bands.len().is_multiple_of(threads), "{bands:?}");
            assert!(bands.iter().map(Range::len).sum::<usize>() < 550, "{bands:?}");
        }
    }

    #[test]
    fn each_band_is_told_the_best_so_far() {
        let (answers, told) = ([5, 9, 2, 7], [0, 5, 9, 9]);
        let best = Team::default().share(4, |band, best_so_far| {
            assert_eq!(best_so_far, told[band]);
            answers[band]
        });
        assert_eq!(best, 9);
    }
}
