//! One turn of a search that this process can call: a solver, or a function that it has loaded.
//!
//! Grids come in chunks. Each chunk is prepared outside the clock, which leaves it in the cache as
//! parsing would. The clock is then read once for all its calls, as one may be too short for it.

use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tetrobench_core::{GridView, Team};
use tetrobench_measure::{Account, Lap, Stopwatch, cores, let_threads_sleep};

/// A disturbed turn whose threads have lost more than this is given up.
const HOPELESS_LOSS: Duration = Duration::from_millis(1);

pub trait Search: Sync {
    /// A grid in the form that it takes.
    type Input<'g>: Sync;

    /// Prepares grids on the thread of this number, and lends them to `work`.
    fn with_inputs<'g, T>(
        &self,
        thread: usize,
        grids: &[GridView<'g>],
        work: impl FnOnce(&[Self::Input<'g>]) -> T,
    ) -> T;

    fn call(&self, thread: usize, grid: &Self::Input<'_>) -> i64;

    fn call_on_band(&self, thread: usize, band: &Self::Input<'_>, best_so_far: u32) -> u32;

    fn least_band_cells(&self) -> usize {
        1
    }

    /// The part of the calls on these grids that is the harness's to pay for.
    fn overhead(&self, _grids: &[GridView<'_>]) -> Duration {
        Duration::ZERO
    }
}

/// How a team of threads searches. A team of one has only the usual way, the serial call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Its threads share each grid's bands. They are awake, as in a stream of calls.
    Usual,
    /// The same, but the call has to wake them.
    FromSleep,
    /// Each thread searches the whole grid at the same moment. The time is that of one search at
    /// their combined rate, so a serial call over it is the most that these cores can gain.
    AtOnce,
    /// One thread searches the bands one after another, which needs no free cores. The time is the
    /// split's work, and the lap's span is what the team would need for it at best.
    BandByBand,
    /// One thread makes the serial call.
    Alone,
}

/// The place in its chunk of the first grid that got a wrong answer.
#[derive(Clone, Copy)]
pub struct Wrong {
    pub at: usize,
    pub answer: i64,
}

/// A turn that is under way.
pub struct Timing<'a, S> {
    search: &'a S,
    team: &'a Team,
    mode: Mode,
    lap: Lap,
    /// For how long its threads were kept from running.
    lost: Duration,
    /// How many calls it has made, and how many it has left out since it was given up.
    made: usize,
    left_out: usize,
}

impl<'a, S: Search> Timing<'a, S> {
    pub fn start(search: &'a S, team: &'a Team, mode: Mode) -> Self {
        Self { search, team, mode, lap: Lap::default(), lost: Duration::ZERO, made: 0, left_out: 0 }
    }

    /// Times a call on each grid, and checks its answer.
    ///
    /// On a busy machine every call that is shared out may wait for a whole time slice. So those
    /// calls are made in parts that double, and the turn stops once it can no longer count.
    pub fn time(&mut self, grids: &[GridView<'_>], answers: &[u32]) -> Result<(), Wrong> {
        let is_shared = self.mode == Mode::Usual && self.team.threads() > 1;
        let mut done = 0;
        while done < grids.len() && !self.is_hopeless() {
            let end =
                if is_shared { grids.len().min(done + self.made.max(1)) } else { grids.len() };
            self.time_part(&grids[done..end], &answers[done..end])
                .map_err(|wrong| Wrong { at: done + wrong.at, ..wrong })?;
            (self.made, done) = (self.made + end - done, end);
        }
        self.left_out += grids.len() - done;
        Ok(())
    }

    /// Calls that were left out count as the others took. More threads than cores always wait for
    /// each other.
    pub fn lap(&self) -> Lap {
        let uses_team = !matches!(self.mode, Mode::BandByBand | Mode::Alone);
        let is_disturbed = uses_team && self.team.threads() > cores();
        let lap = Lap { is_disturbed, ..self.lap }.having_lost(self.lost);
        let rest = lap.elapsed.mul_f64(self.left_out as f64 / self.made.max(1) as f64);
        Lap { elapsed: lap.elapsed + rest, ..lap }
    }

    fn is_hopeless(&self) -> bool {
        self.lost > HOPELESS_LOSS && self.lap.having_lost(self.lost).is_disturbed
    }

    fn time_part(&mut self, grids: &[GridView<'_>], answers: &[u32]) -> Result<(), Wrong> {
        let threads = if self.mode == Mode::Alone { 1 } else { self.team.threads() };
        let is_split = threads > 1 && self.mode != Mode::AtOnce;
        let bands = |&grid| self.team.bands(grid, self.search.least_band_cells());
        let parts = if is_split { grids.iter().flat_map(bands).collect() } else { grids.to_vec() };
        let overhead = self.search.overhead(&parts);
        let (mut lap, overhead) = match self.mode {
            _ if threads == 1 => (self.serially(grids, answers)?, overhead),
            Mode::BandByBand => (self.band_by_band(&parts, answers)?, overhead),
            Mode::AtOnce => (self.at_once(grids, answers)?, overhead / threads as u32),
            _ => (self.together(&parts, answers)?, overhead / threads as u32),
        };
        lap.span = lap.span.saturating_sub(overhead / threads as u32);
        for time in [&mut lap.elapsed, &mut lap.usage.wall, &mut lap.usage.caller] {
            *time = time.saturating_sub(overhead);
        }
        self.lap = self.lap + lap;
        Ok(())
    }

    fn serially(&self, grids: &[GridView<'_>], answers: &[u32]) -> Result<Lap, Wrong> {
        Stopwatch::serial(|watch| {
            self.search.with_inputs(0, grids, |inputs| {
                watch.time(|| check(answers, |at| self.search.call(0, black_box(&inputs[at]))))
            })
        })
    }

    fn together(&mut self, bands: &[GridView<'_>], answers: &[u32]) -> Result<Lap, Wrong> {
        let Self { search, team, mode, .. } = *self;
        let each = bands.len() / answers.len();
        search.with_inputs(0, bands, |inputs| {
            let share = |at: usize| {
                team.share(each, |band, best| {
                    let thread = rayon::current_thread_index().map_or(0, |helper| helper + 1);
                    search.call_on_band(thread, &inputs[at * each + band], best)
                })
            };
            let accounts: Vec<_> = (0..team.threads()).map(|_| OnceLock::new()).collect();
            let line = StartLine::new(team);
            team.on_each(|thread| {
                let account = Account::open();
                accounts[thread].get_or_init(|| (account.read(), account));
                line.wait();
            });
            if mode == Mode::FromSleep {
                let_threads_sleep();
            }
            let start = Instant::now();
            check(answers, |at| share(at).into())?;
            let lap = Lap::on_wall_clock(start.elapsed());
            let lost = |thread: usize| accounts[thread].get().map(|it| it.1.lost_since(it.0));
            self.lost += team.on_each(lost).into_iter().flatten().sum();
            Ok(lap)
        })
    }

    fn at_once(&mut self, grids: &[GridView<'_>], answers: &[u32]) -> Result<Lap, Wrong> {
        let (search, line) = (self.search, StartLine::new(self.team));
        let results = self.team.on_each(|thread| {
            search.with_inputs(thread, grids, |inputs| {
                let account = Account::open();
                // A thread that has no core at the start does not search while the others do.
                let before = account.read();
                line.wait();
                let start = Instant::now();
                check(answers, |at| search.call(thread, black_box(&inputs[at])))?;
                Ok((start.elapsed(), account.lost_since(before)))
            })
        });
        let mut rate = 0.0;
        for result in results {
            let (elapsed, lost) = result?;
            rate += elapsed.as_secs_f64().max(1e-9).recip();
            self.lost += lost / self.team.threads() as u32;
        }
        Ok(Lap::on_wall_clock(Duration::from_secs_f64(rate.recip())))
    }

    /// Each band goes to the thread that would be free first, with the best of the bands that would
    /// be finished by then. The same band of every grid is timed in one go.
    fn band_by_band(&self, bands: &[GridView<'_>], answers: &[u32]) -> Result<Lap, Wrong> {
        let (each, mut span) = (bands.len() / answers.len(), Duration::ZERO);
        let lap = Stopwatch::serial(|watch| {
            self.search.with_inputs(0, bands, |inputs| {
                // For each thread: when it is free, and what it will have found in each grid.
                let mut threads =
                    vec![(Duration::ZERO, vec![0; answers.len()]); self.team.threads()];
                let mut known = vec![0; answers.len()];
                for band in 0..each {
                    let (free_at, found) = threads.iter_mut().min().expect("a team has a thread");
                    known.iter_mut().zip(&*found).for_each(|(best, &it)| *best = it.max(*best));
                    let before = watch.elapsed();
                    watch.time(|| {
                        for (at, found) in found.iter_mut().enumerate() {
                            *found =
                                self.search.call_on_band(0, &inputs[at * each + band], known[at]);
                        }
                    });
                    *free_at += watch.elapsed() - before;
                }
                span = threads.iter().map(|thread| thread.0).max().unwrap_or_default();
                let best = |at: usize| threads.iter().map(|it| it.1[at]).fold(known[at], u32::max);
                check(answers, |at| best(at).into())
            })
        })?;
        Ok(Lap { span, ..lap })
    }
}

/// Holds each thread of a team until all are running. A barrier would put them to sleep.
struct StartLine(AtomicUsize);

impl StartLine {
    fn new(team: &Team) -> Self {
        Self(team.threads().into())
    }

    fn wait(&self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
        while self.0.load(Ordering::Relaxed) > 0 {
            std::thread::yield_now();
        }
    }
}

#[inline]
fn check(answers: &[u32], mut solve: impl FnMut(usize) -> i64) -> Result<(), Wrong> {
    answers.iter().enumerate().try_for_each(|(at, &expected)| match solve(at) {
        answer if answer == i64::from(expected) => Ok(()),
        answer => Err(Wrong { at, answer }),
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use tetrobench_core::{Grid, Size};

    use super::*;

    /// Answers with a band's first cell, and notes the best that each band was started with.
    struct Noting(Mutex<Vec<u32>>);

    impl Search for Noting {
        type Input<'g> = GridView<'g>;

        fn with_inputs<'g, T>(
            &self,
            _: usize,
            grids: &[GridView<'g>],
            work: impl FnOnce(&[GridView<'g>]) -> T,
        ) -> T {
            self.0.lock().unwrap().clear();
            work(grids)
        }

        fn call(&self, _: usize, grid: &GridView<'_>) -> i64 {
            grid.at(0, 0).into()
        }

        fn call_on_band(&self, _: usize, band: &GridView<'_>, best_so_far: u32) -> u32 {
            self.0.lock().unwrap().push(best_so_far);
            band.at(0, 0).max(best_so_far)
        }
    }

    #[test]
    fn every_mode_checks_its_answers() {
        let grid = Grid::from_fn(Size::new(200, 4).unwrap(), |_, _| 7).unwrap();
        let (search, team) = (Noting(Mutex::default()), Team::new(2.try_into().unwrap()).unwrap());
        for mode in [Mode::Usual, Mode::FromSleep, Mode::AtOnce, Mode::BandByBand, Mode::Alone] {
            // After so long a start, no wait for a core makes it give the turn up.
            let lap = Lap::on_wall_clock(Duration::from_secs(3600));
            let mut timing = Timing { lap, ..Timing::start(&search, &team, mode) };
            let wrong = timing.time(&[grid.view(); 3], &[7, 8, 7]);
            assert!(matches!(wrong, Err(Wrong { at: 1, answer: 7 })), "{mode:?}");
        }
    }

    #[test]
    fn a_turn_that_has_lost_its_cores_makes_no_further_call() {
        let grid = Grid::from_fn(Size::new(200, 4).unwrap(), |_, _| 7).unwrap();
        let (search, team) = (Noting(Mutex::default()), Team::new(2.try_into().unwrap()).unwrap());
        let (lap, lost) = (Lap::on_wall_clock(HOPELESS_LOSS), 2 * HOPELESS_LOSS);
        let mut timing =
            Timing { lap, lost, made: 1, ..Timing::start(&search, &team, Mode::Usual) };
        assert!(timing.time(&[grid.view(); 3], &[7; 3]).is_ok());
        assert!(search.0.lock().unwrap().is_empty());
        assert!(timing.lap().is_disturbed && timing.lap().elapsed == 4 * lap.elapsed);
    }

    /// Other tests excuse a disturbed result, so this one shows that not every turn is.
    #[test]
    fn threads_have_their_cores_sooner_or_later_if_there_are_enough() {
        let grid = Grid::from_fn(Size::new(200, 4).unwrap(), |_, _| 7).unwrap();
        let (search, team) = (Noting(Mutex::default()), Team::new(2.try_into().unwrap()).unwrap());
        for mode in [Mode::Usual, Mode::AtOnce] {
            let is_undisturbed = |_| {
                let mut timing = Timing::start(&search, &team, mode);
                timing.time(&[grid.view()], &[7]).is_ok() && !timing.lap().is_disturbed
            };
            assert_eq!((0..20_000).any(is_undisturbed), cores() > 1, "{mode:?}");
        }
    }

    #[test]
    fn bands_that_would_start_together_know_nothing_of_each_other() {
        let grid = Grid::from_fn(Size::new(500, 4).unwrap(), |_, _| 7).unwrap();
        let (search, team) = (Noting(Mutex::default()), Team::new(3.try_into().unwrap()).unwrap());
        let mut timing = Timing::start(&search, &team, Mode::BandByBand);
        assert!(timing.time(&[grid.view()], &[7]).is_ok());
        assert_eq!(search.0.lock().unwrap()[..4], [0, 0, 0, 7]);
        let Lap { elapsed, span, is_disturbed, .. } = timing.lap();
        assert!(!is_disturbed && elapsed / 3 <= span && span < elapsed);
    }
}
