//! The method, on a simulated machine.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Its clock moves only when a runner works or waits.
struct Simulated {
    now: Cell<Duration>,
    noise: RefCell<ChaCha8Rng>,
    /// Every turn is up to this many percent slower, at random.
    jitter: u32,
    /// Until this time a pool is spinning, and doubles the cost of whatever runs.
    busy_until: Cell<Duration>,
    /// The share of the time that its host takes.
    steal: f64,
    /// The one that the running turn is kept on.
    core: Cell<Option<usize>>,
}

impl Machine for Simulated {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn wait(&self, duration: Duration) {
        self.now.set(self.now() + duration);
    }

    fn stolen(&self) -> Duration {
        self.now().mul_f64(self.steal)
    }

    fn current_core(&self) -> Option<usize> {
        Some(self.now().as_millis() as usize / 7 % 2)
    }

    fn on_core(&self, core: Option<usize>, work: &mut dyn FnMut()) {
        self.core.set(core);
        work();
    }
}

impl Simulated {
    fn new(seed: u64, jitter: u32) -> Self {
        let (now, busy_until, core) = Default::default();
        let noise = ChaCha8Rng::seed_from_u64(seed).into();
        Self { now, noise, jitter, busy_until, steal: 0.0, core }
    }

    fn work(&self, nanos: f64) -> Lap {
        // Every other half second, the whole machine is half as slow again.
        let drift = if self.jitter > 0 && self.now().subsec_millis() >= 500 { 1.5 } else { 1.0 };
        let jitter = 1.0 + f64::from(self.noise.borrow_mut().random_range(0..=self.jitter)) / 100.0;
        let crowding = if self.now() < self.busy_until.get() { 2.0 } else { 1.0 };
        let elapsed = Duration::from_nanos((nanos * drift * jitter * crowding) as u64);
        self.wait(elapsed);
        Lap { elapsed, ..Lap::default() }
    }

    fn runner(&self, nanos: f64) -> Runner<'_> {
        self.by_input(move |_| nanos)
    }

    fn by_input<'a>(&'a self, nanos: impl Fn(usize) -> f64 + 'a) -> Runner<'a> {
        Runner::new(Kind::Serial, move |calls| Ok(Some(self.work(calls.iter().map(&nanos).sum()))))
    }

    fn measure_on(
        &self,
        inputs: usize,
        groups: Vec<Vec<Runner<'_>>>,
        plan: &Plan,
    ) -> Vec<Vec<Option<Samples>>> {
        let groups = groups.into_iter().map(|runners| Group { inputs, runners }).collect();
        let mut rounds = Rounds::calibrate(groups, plan, self).unwrap();
        assert!(rounds.run(plan.budget, &|_| ControlFlow::Continue(())).unwrap().is_continue());
        rounds.samples()
    }

    fn measure(&self, groups: Vec<Vec<Runner<'_>>>, plan: &Plan) -> Vec<Vec<Option<Samples>>> {
        self.measure_on(1, groups, plan)
    }

    fn time(&self, groups: Vec<Vec<Runner<'_>>>, plan: &Plan) -> Vec<Vec<Estimate>> {
        let estimates = estimates(&self.measure(groups, plan));
        estimates.into_iter().map(|group| group.into_iter().flatten().collect()).collect()
    }

    fn time_on(&self, inputs: usize, runners: Vec<Runner<'_>>, plan: &Plan) -> Vec<Estimate> {
        estimates(&self.measure_on(inputs, vec![runners], plan))
            .concat()
            .into_iter()
            .flatten()
            .collect()
    }

    fn race(&self, costs: &[f64], plan: &Plan) -> Vec<Estimate> {
        self.time_on(1, costs.iter().map(|&nanos| self.runner(nanos)).collect(), plan)
    }
}

fn ranks(estimates: &[Estimate]) -> Vec<usize> {
    super::ranks(&estimates.iter().collect::<Vec<_>>())
}

/// Its first so many turns of every four lose their cores, and take ten times as long.
fn threaded(machine: &Simulated, lost: usize) -> Runner<'_> {
    let mut turns = 0;
    Runner::new(Kind::Threaded, move |calls| {
        turns += 1;
        let is_disturbed = turns % 4 < lost;
        let nanos = calls.count as f64 * if is_disturbed { 1e8 } else { 1e7 };
        Ok(Some(Lap { is_disturbed, ..machine.work(nanos) }))
    })
}

#[test]
fn only_turns_with_their_cores_count_and_too_few_are_marked() {
    let machine = Simulated::new(0, 0);
    let plan = exactly(10, 0);
    let runners = vec![threaded(&machine, 2), threaded(&machine, 4), machine.runner(2e7)];
    let [Some(half), Some(all), _] = &machine.measure(vec![runners], &plan)[0][..] else {
        panic!()
    };
    assert_eq!((half.is_disturbed, &half.nanos[..]), (false, &[1e7; 10][..]));
    assert!(all.is_disturbed);
}

#[test]
fn a_second_core_that_comes_and_goes_falls_on_all_threaded_runners_alike() {
    // It is gone in every fourth round, and the slowest runner takes few others.
    let samples = |nanos: f64, rounds: Vec<usize>, state| {
        let is_slowed = |round| state == State::OtherCores && round % 4 == 0;
        let nanos = rounds.iter().map(|&it| if is_slowed(it) { 2.0 * nanos } else { nanos });
        Some(Samples { nanos: nanos.collect(), rounds, shows: Some(state), ..Samples::default() })
    };
    let group = vec![
        samples(200.0, (0..24).collect(), State::Core),
        samples(100.0, (0..24).collect(), State::OtherCores),
        samples(300.0, (0..24).collect(), State::OtherCores),
        samples(900.0, vec![0, 4, 9, 12, 17, 20], State::OtherCores),
    ];
    let times = estimates(&[group]).concat().into_iter().flatten().map(|it| it.value().round());
    assert_eq!(times.collect::<Vec<_>>(), [200.0, 100.0, 300.0, 900.0]);
}

#[test]
fn an_interruption_keeps_only_whole_rounds() {
    let (machine, asked) = (Simulated::new(0, 0), Cell::new(0));
    let (groups, plan) = (
        (0..3).map(|_| Group { inputs: 1, runners: vec![machine.runner(5e6)] }).collect(),
        Plan::default(),
    );
    let mut rounds = Rounds::calibrate(groups, &plan, &machine).unwrap();
    let progress = |_| match asked.replace(asked.get() + 1) {
        ..8 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert!(rounds.run(plan.budget, &progress).unwrap().is_break());
    assert!(rounds.samples().concat().iter().all(|it| it.as_ref().unwrap().rounds == [0, 1]));
}

#[test]
fn on_a_noisy_machine_twins_tie_and_ten_percent_shows() {
    for seed in 0..20 {
        let timings =
            Simulated::new(seed, 20).race(&[3.3e6, 3e6, 3e6], &Plan { seed, ..Plan::default() });
        assert_eq!(ranks(&timings), [3, 1, 1], "seed {seed}");
        assert!((timings[0].over(&timings[1]).value() - 1.1).abs() < 0.03, "seed {seed}");
    }
}

#[test]
fn nobody_is_faster_than_the_fastest() {
    for seed in 0..50 {
        let plan = exactly(7, seed);
        let estimates = Simulated::new(seed, 40).race(&[3e6, 3e6, 3.3e6, 3.6e6, 4e6], &plan);
        let mut ranked: Vec<_> =
            estimates.iter().map(Estimate::value).zip(ranks(&estimates)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(ranked.is_sorted_by_key(|&(_, rank)| rank), "seed {seed}: {ranked:?}");
    }
}

#[test]
fn drift_falls_on_all_grids_alike() {
    for seed in 0..5 {
        let machine = Simulated::new(seed, 20);
        let groups = (0..10).map(|_| vec![machine.runner(3e4), machine.runner(1e6)]).collect();
        let plan = Plan { seed, budget: Duration::from_millis(500), ..Plan::default() };
        let times: Vec<_> = machine.time(groups, &plan).iter().map(|it| it[0].value()).collect();
        let [least, most] =
            [f64::min, f64::max].map(|pick| times.iter().copied().reduce(pick).unwrap());
        assert!(most < 1.1 * least, "{times:?}");
    }
}

#[test]
fn intervals_cover_the_true_ratio_94_to_97_times_in_100() {
    const TRIALS: usize = 2000;
    for (runs, inputs) in [(6, 1), (10, 1), (50, 1), (6, 32), (10, 32), (50, 32)] {
        let covers = |&seed: &u64| {
            let (machine, plan) = (Simulated::new(seed, 60), exactly(runs, seed));
            let runners = [5e7, 1e7, 2e6].map(|nanos| machine.runner(nanos));
            let estimates = machine.time_on(inputs, runners.into(), &plan);
            let ratio = estimates[0].over(&estimates[1]).interval();
            (ratio.low..ratio.high).contains(&5.0)
        };
        let share = (0..TRIALS as u64).filter(covers).count() as f64 / TRIALS as f64;
        println!("{runs} runs, {inputs} inputs: {share}");
        assert!((0.94..=0.97).contains(&share), "{runs} runs, {inputs} inputs: {share}");
    }
}

fn exactly(runs: usize, seed: u64) -> Plan {
    Plan { seed, min_runs: runs, max_runs: runs, ..Plan::default() }
}

#[test]
fn a_rare_slow_input_counts_in_full_however_long_a_call_takes() {
    for nanos in [1e4, 3e5, 3e6, 2e7] {
        let machine = Simulated::new(1, 0);
        let rarely_slow =
            machine.by_input(|input| if input % 16 == 9 { 10.0 * nanos } else { nanos });
        let times = machine.time_on(32, vec![rarely_slow, machine.runner(nanos)], &Plan::default());
        let ratio = times[0].over(&times[1]).value();
        assert!((ratio / 1.5625 - 1.0).abs() < 0.001, "{nanos}: {ratio}");
    }
}

#[test]
fn only_a_time_that_depends_on_the_input_has_a_spread() {
    for seed in 0..50 {
        let machine = Simulated::new(seed, 40);
        let uneven = machine.by_input(|input| if input == 9 { 9e6 } else { 3e6 });
        let times = machine.time_on(32, vec![uneven, machine.runner(3e6)], &Plan::default());
        assert_eq!(times[0].spread.as_ref().map(|it| it.slowest.clone()), Some(9..10));
        assert!(times[1].spread.is_none(), "{:?}", times[1].spread);
    }
}

#[test]
fn a_lone_runner_has_no_spread_and_a_wild_rival_leaves_a_steady_time_alone() {
    for seed in 0..20 {
        let machine = Simulated::new(seed, 0);
        let is_slow = || machine.noise.borrow_mut().random();
        let wild = || machine.by_input(|_| if is_slow() { 9e6 } else { 3e6 });
        assert!(machine.time_on(32, vec![wild()], &exactly(64, seed))[0].spread.is_none());
        let steady = &machine.time_on(1, vec![wild(), machine.runner(3e6)], &exactly(18, seed))[1];
        assert!(steady.interval().margin().unwrap() < 0.01, "{steady:?}");
    }
}

#[test]
fn rivals_meet_the_same_inputs_and_fewer_if_one_is_slow() {
    let inputs_met = |nanos, min_inputs| {
        let (machine, plan) = (Simulated::new(0, 0), Plan { min_inputs, ..Plan::default() });
        let runners = vec![machine.runner(1e4), machine.runner(nanos)];
        let met = |it: Samples| it.lots.iter().map(|lot| lot.end).max().unwrap();
        machine
            .measure_on(64, vec![runners], &plan)
            .concat()
            .into_iter()
            .flatten()
            .map(met)
            .collect::<Vec<_>>()
    };
    assert_eq!([inputs_met(1e7, 1), inputs_met(7e7, 1)], [[64, 64], [32, 32]]);
    assert_eq!([inputs_met(1e9, 1), inputs_met(1e9, 32)], [[10, 10], [32, 32]]);
}

#[test]
fn twins_are_level_on_unequal_cores() {
    let machine = Simulated::new(0, 0);
    // Left to itself, each stays on a core of its own.
    let twin = |home| {
        let machine = &machine;
        machine.by_input(move |_| 1e6 * (1 + machine.core.get().unwrap_or(home)) as f64)
    };
    let times = machine.time_on(1, vec![twin(0), twin(1)], &Plan::default());
    assert!((times[0].over(&times[1]).value() - 1.0).abs() < 0.01);
}

#[test]
fn a_busy_host_disturbs_only_the_times_on_threads() {
    for (steal, is_busy) in [(0.005, false), (0.2, true)] {
        let machine = Simulated { steal, ..Simulated::new(0, 0) };
        let runners = vec![threaded(&machine, 0), machine.runner(1e7)];
        let samples = machine.measure(vec![runners], &Plan::default()).concat();
        assert_eq!(
            Vec::from_iter(samples.iter().flatten().map(|it| it.is_disturbed)),
            [is_busy, false]
        );
    }
}

#[test]
fn one_wide_interval_does_not_tie_the_others() {
    let (machine, mut rng) = (Simulated::new(0, 0), ChaCha8Rng::seed_from_u64(0));
    let wild = |_| Ok(Some(machine.work(if rng.random() { 1e5 } else { 1e8 })));
    let wild = Runner::new(Kind::Process, wild);
    let plan = exactly(10, 0);
    let estimates = machine.time(vec![vec![machine.runner(5e5), wild, machine.runner(5e6)]], &plan);
    let ranks = ranks(&estimates[0]);
    assert!(ranks[0] < ranks[2], "{ranks:?}");
}

#[test]
fn an_interrupted_calibration_starves_nobody() {
    for interrupted in 1..=6 {
        let (machine, mut turns) = (Simulated::new(0, 0), 0);
        let machine = &machine;
        let unlucky = Runner::new(Kind::Serial, move |calls| {
            turns += 1;
            let pause = if turns == interrupted { 5e8 } else { 0.0 };
            Ok(Some(machine.work(1e5 * calls.count as f64 + pause)))
        });
        let estimates = machine.time(vec![vec![unlucky, machine.runner(1e5)]], &Plan::default());
        let [unlucky, other] = [0, 1].map(|index| estimates[0][index].interval().count);
        assert!(2 * unlucky > other, "{interrupted}: {unlucky} against {other}");
    }
}

#[test]
fn the_exponent_is_that_of_the_cost_whatever_a_call_costs_besides() {
    let (machine, sizes) = (Simulated::new(1, 20), [100.0, 400.0, 1600.0]);
    let groups = sizes
        .map(|size: f64| vec![machine.runner(1e5 + 900.0 * size), machine.runner(size * size)]);
    let estimates = machine.time(groups.into(), &Plan::default());
    for (runner, power) in [(0, 1.0), (1, 2.0)] {
        let points: Vec<_> =
            sizes.into_iter().zip(estimates.iter().map(|it| &it[runner])).collect();
        let found = exponent(&points).unwrap();
        assert!(found.low - 0.01 < power && power < found.high + 0.01, "{found:?}");
        assert!(found.high - found.low < 0.2, "{found:?}");
    }
    assert_eq!(exponent(&[(9.0, &estimates[0][0])]), None);
}

#[test]
fn a_difference_is_only_what_the_interval_supports() {
    let of = |low, count| Interval { value: 2.0, low, high: 3.0, count };
    assert!(of(1.5, 6).is_surely_above_one() && of(1.5, 6).inverse().is_at_most(0.7));
    assert!(!of(1.5, 5).is_surely_above_one() && !of(1.02, 6).is_surely_above_one());
    assert_eq!(of(1.5, 5).margin(), None);
}

#[test]
fn a_certain_difference_inside_the_noise_band_is_a_tie() {
    assert_eq!(
        ranks(&Simulated::new(0, 0).race(&[1e6, 1.02e6, 1.06e6], &Plan::default())),
        [1, 1, 3]
    );
}

#[test]
fn too_few_runs_name_no_winner() {
    let plan = exactly(5, 0);
    let timings = Simulated::new(0, 0).race(&[1e3, 1e6], &plan);
    assert_eq!(ranks(&timings), [1, 1]);
    assert_eq!(timings[0].interval().count, 5);
}

#[test]
fn short_calls_are_batched_and_the_budget_is_kept() {
    let machine = Simulated::new(0, 0);
    let timings = machine.race(&[20.0, 4e6], &Plan::default());
    assert_eq!(timings[0].value().round(), 20.0);
    assert!((2.0..3.01).contains(&machine.now().as_secs_f64()), "{:?}", machine.now());
}

#[test]
fn a_slow_runner_does_not_starve_a_fast_one() {
    let timings = Simulated::new(0, 0).race(&[1e6, 2e8], &Plan::default());
    assert_eq!(timings[1].interval().count, 10);
    assert!(timings[0].interval().count > 100, "{}", timings[0].interval().count);
}

#[test]
fn a_spinning_pool_is_not_charged_to_the_next_runner() {
    let machine = Simulated::new(0, 0);
    let pooled = Runner::new(Kind::Threaded, |_| {
        let elapsed = machine.work(5e6);
        machine.busy_until.set(machine.now() + Duration::from_micros(100));
        Ok(Some(elapsed))
    });
    let runners = vec![vec![pooled, machine.runner(5e6)]];
    let samples = machine.measure(runners, &Plan::default());
    assert!(samples[0][1].as_ref().unwrap().nanos.iter().all(|&nanos| nanos == 5e6));
}

#[test]
fn the_order_within_a_round_is_shuffled_by_the_seed() {
    let turns = |seed| {
        let (machine, log) = (&Simulated::new(0, 0), &RefCell::new(String::new()));
        let runner = |name| {
            Runner::new(Kind::Serial, move |_| {
                log.borrow_mut().push(name);
                Ok(Some(machine.work(5e6)))
            })
        };
        machine.measure(vec![vec![runner('a'), runner('b')]], &Plan { seed, ..Plan::default() });
        log.take()
    };
    assert_eq!(turns(1), turns(1));
    assert_ne!(turns(1), turns(2));
}

#[test]
fn a_long_sample_is_made_of_clean_turns_or_is_given_up_in_bounded_time() {
    let sample = |clean_one_in: usize, steal| {
        let (machine, turns) = (Simulated { steal, ..Simulated::new(0, 0) }, Cell::new(0));
        let runner = Runner::new(Kind::Threaded, |calls| {
            let is_disturbed = turns.replace(turns.get() + 1) % clean_one_in > 0;
            let millis = 3 + calls.first + 4 * usize::from(is_disturbed);
            Ok(Some(Lap { is_disturbed, ..machine.work(millis as f64 * 1e6) }))
        });
        let time = Series::start(runner, 2, &machine).unwrap().time(100).unwrap();
        assert!(turns.get() <= 400);
        time
    };
    assert_eq!(sample(3, 0.0), Some(Duration::from_millis(350)));
    assert_eq!([sample(5, 0.0), sample(usize::MAX, 0.0), sample(1, 0.2)], [None; 3]);
}
