//! The method, on a simulated machine.

use std::cell::{Cell, RefCell};

use super::*;

/// A clock that moves only when a runner works or waits.
struct Machine {
    now: Cell<Duration>,
    noise: RefCell<SeededRng>,
    /// Every turn is up to this many percent slower, at random.
    jitter: usize,
    /// Until this time a pool is spinning, and doubles the cost of whatever runs.
    busy_until: Cell<Duration>,
}

impl Clock for Machine {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn wait(&self, duration: Duration) {
        self.now.set(self.now() + duration);
    }
}

impl Machine {
    fn new(seed: u64, jitter: usize) -> Self {
        Self {
            now: Cell::default(),
            noise: SeededRng::new(seed).into(),
            jitter,
            busy_until: Cell::default(),
        }
    }

    fn work(&self, nanos: f64) -> Duration {
        // Every other half second, the whole machine is half as slow again.
        let drift = if self.jitter > 0 && self.now().subsec_millis() >= 500 { 1.5 } else { 1.0 };
        let jitter = 1.0 + self.noise.borrow_mut().below(self.jitter + 1) as f64 / 100.0;
        let crowding = if self.now() < self.busy_until.get() { 2.0 } else { 1.0 };
        let elapsed = Duration::from_nanos((nanos * drift * jitter * crowding) as u64);
        self.wait(elapsed);
        elapsed
    }

    fn runner(&self, nanos: f64) -> Runner<'_> {
        Runner::new(move |calls| Ok(Some(self.work(nanos * f64::from(calls)))))
    }

    fn race(&self, costs: &[f64], plan: &Plan) -> Vec<Timing> {
        let runners = costs.iter().map(|&nanos| self.runner(nanos)).collect();
        let samples = measure(runners, plan, self, &|_| ()).unwrap();
        rank(&samples.iter().map(Option::as_ref).collect::<Vec<_>>())
            .into_iter()
            .flatten()
            .collect()
    }
}

fn ranks(timings: &[Timing]) -> Vec<usize> {
    timings.iter().map(|timing| timing.rank).collect()
}

#[test]
fn intervals_match_the_tables_of_the_sign_test() {
    for (count, low, high) in
        [(1, 1, 1), (6, 1, 6), (10, 2, 9), (20, 6, 15), (100, 40, 61), (2000, 956, 1045)]
    {
        let estimate = Estimate::of((1..=count).rev().map(f64::from).collect());
        assert_eq!((estimate.low, estimate.high), (f64::from(low), f64::from(high)), "{count}");
        assert_eq!(estimate.median, f64::from(count + 1) / 2.0);
    }
}

#[test]
fn on_a_noisy_machine_twins_tie_and_ten_percent_shows() {
    for seed in 0..20 {
        let timings =
            Machine::new(seed, 20).race(&[3.3e6, 3e6, 3e6], &Plan { seed, ..Plan::default() });
        assert_eq!(ranks(&timings), [3, 1, 1], "seed {seed}");
        assert!((timings[0].ratio.median - 1.1).abs() < 0.03, "{:?}", timings[0].ratio);
    }
}

#[test]
fn nobody_is_faster_than_the_fastest() {
    for seed in 0..50 {
        let plan = Plan { seed, min_runs: 7, max_runs: 7, ..Plan::default() };
        let timings = Machine::new(seed, 40).race(&[3e6; 5], &plan);
        assert!(timings.iter().all(|timing| timing.ratio.median >= 1.0), "seed {seed}");
    }
}

#[test]
fn a_difference_is_only_what_the_interval_supports() {
    let of = |ratios: &[f64]| Estimate::of(ratios.to_vec()).difference();
    assert!(matches!(of(&[2.0; 6]), Difference::Slower(by) if by.median == 2.0));
    assert!(matches!(of(&[0.5; 6]), Difference::Faster(by) if by.median == 2.0));
    assert!(matches!(of(&[2.0; 5]), Difference::CannotTell(_)));
    assert!(matches!(of(&[1.0, 2.0, 2.0, 2.0, 2.0, 2.0]), Difference::CannotTell(_)));
    assert_eq!(Estimate::of(vec![5.0]).margin(), None);
}

#[test]
fn a_certain_difference_inside_the_noise_band_is_a_tie() {
    assert_eq!(
        ranks(&Machine::new(0, 0).race(&[1e6, 1.02e6, 1.06e6], &Plan::default())),
        [1, 1, 3]
    );
}

#[test]
fn too_few_runs_name_no_winner() {
    let plan = Plan { min_runs: 5, max_runs: 5, ..Plan::default() };
    let timings = Machine::new(0, 0).race(&[1e3, 1e6], &plan);
    assert_eq!(ranks(&timings), [1, 1]);
    assert_eq!(timings[0].nanos.count, 5);
}

#[test]
fn short_calls_are_batched_and_the_budget_is_kept() {
    let machine = Machine::new(0, 0);
    let timings = machine.race(&[20.0, 4e6], &Plan::default());
    assert_eq!(timings[0].nanos.median, 20.0);
    assert!((2.9..3.01).contains(&machine.now().as_secs_f64()), "{:?}", machine.now());
}

#[test]
fn a_slow_runner_does_not_starve_a_fast_one() {
    let timings = Machine::new(0, 0).race(&[1e6, 2e8], &Plan::default());
    assert_eq!(timings[1].nanos.count, 10);
    assert_eq!(timings[1].ratio.count, 10, "each of its rounds is paired");
    assert!(timings[0].nanos.count > 100, "{}", timings[0].nanos.count);
}

#[test]
fn a_spinning_pool_is_not_charged_to_the_next_runner() {
    let machine = Machine::new(0, 0);
    let pooled = Runner::new(|_| {
        let elapsed = machine.work(5e6);
        machine.busy_until.set(machine.now() + Duration::from_micros(100));
        Ok(Some(elapsed))
    });
    let runners = vec![pooled.with_pool(true), machine.runner(5e6)];
    let samples = measure(runners, &Plan::default(), &machine, &|_| ()).unwrap();
    assert!(samples[1].as_ref().unwrap().nanos.iter().all(|&nanos| nanos == 5e6));
}

#[test]
fn the_order_within_a_round_is_shuffled_by_the_seed() {
    let turns = |seed| {
        let (machine, log) = (&Machine::new(0, 0), &RefCell::new(String::new()));
        let runner = |name| {
            Runner::new(move |_| {
                log.borrow_mut().push(name);
                Ok(Some(machine.work(5e6)))
            })
        };
        measure(
            vec![runner('a'), runner('b')],
            &Plan { seed, ..Plan::default() },
            machine,
            &|_| (),
        )
        .unwrap();
        log.take()
    };
    assert_eq!(turns(1), turns(1));
    assert_ne!(turns(1), turns(2));
}
