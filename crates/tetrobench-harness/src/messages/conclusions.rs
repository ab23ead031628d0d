//! What a run concludes.

use std::fmt;

use tetrobench_core::internal::built_in;
use tetrobench_locale::tr;
use tetrobench_locale::units::{duration, listed};

use super::{among, factor, figures, on_grid, rayon, sweep, times};
use crate::measure::{FEWEST_FOR_INTERVAL, Interval};
use crate::run::{Conclusion, FamilyEffect, Gain, Gate, Obstacle, Spread, Versus, Who};

/// Two times are about the same if the interval of their ratio stays within this factor.
const ABOUT_THE_SAME: f64 = 1.1;

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Slower(it) | Self::Faster(it) | Self::CannotTell(it) => versus(it),
            Self::Place { subject, rank, of, is_shared, next, fastest } => {
                place(subject, *rank, *of, *is_shared) + &next_step(next.as_ref(), fastest.as_ref())
            }
            Self::ProgramTime { subject, nanos, reading_share } => {
                program_time(subject, *nanos, *reading_share)
            }
            Self::GatePassed(gate) => {
                let (subject, baseline, limit, _) = gate.parts();
                tr!(
                    "The gate passes: {subject} is at most {limit} slower than {baseline}.",
                    "기준을 통과했습니다. {subject}의 시간은 {baseline}보다 {limit} 넘게 길지 않습니다."
                )
            }
            Self::GateFailed(gate) if gate.has_no_time => {
                let (subject, .., on) = gate.parts();
                tr!(
                    "The gate fails{on}: {subject} has failed, and so has no time.",
                    "{on}기준을 통과하지 못했습니다. {subject} 쪽이 검사에 실패해서 시간을 재지 못했습니다."
                )
            }
            Self::GateFailed(gate) => {
                let (subject, baseline, limit, on) = gate.parts();
                tr!(
                    "The gate fails{on}: {subject} is more than {limit} slower than {baseline}.",
                    "{on}기준을 통과하지 못했습니다. {subject}의 시간은 {baseline}보다 {limit} 넘게 깁니다."
                )
            }
            Self::GateCannotTell { obstacle: obstacle @ Obstacle::Interrupted, .. } => {
                tr!(
                    "The gate gives no verdict. {obstacle}",
                    "기준을 통과했는지는 판정하지 않습니다. {obstacle}"
                )
            }
            Self::GateCannotTell { gate, obstacle } => {
                let (subject, baseline, limit, on) = gate.parts();
                tr!(
                    "The gate cannot tell{on} whether {subject} is more than {limit} slower than {baseline}. {obstacle}",
                    "{on}{subject}의 시간이 {baseline}보다 {limit} 넘게 긴지 판정하지 못했습니다. {obstacle}"
                )
            }
            Self::NoBaseline { baseline } => tr!(
                "The baseline {baseline} has no time to compare with, so ratios are to the fastest.",
                "비교 기준({baseline})의 시간이 없어서, 배율은 가장 빠른 것을 기준으로 합니다."
            ),
            Self::Fastest { threads: Some(threads @ 2..), winner, .. } if winner.threads == Some(1) => {
                let winner = &winner.name;
                tr!(
                    "{winner} on one thread is faster than any solver on {threads}.",
                    "스레드를 하나만 쓰는 {winner} 쪽이 {threads}개를 쓰는 어떤 풀이보다도 빠릅니다."
                )
            }
            Self::Fastest { threads, winner, runner_up, ratio } => {
                let (among, winner, by) = (among(*threads), &winner.name, factor(ratio));
                tr!(
                    "{among}, {winner} is fastest: {by} faster than {runner_up}.",
                    "{among} 가장 빠른 것은 {winner}입니다. 그다음인 {runner_up}보다 {by} 빠릅니다."
                )
            }
            Self::NoClearWinner { threads, names } => {
                let (among, names) = (among(*threads), listed(names));
                tr!(
                    "{among}, this run cannot tell which of {names} is fastest.",
                    "{among} {names} 중 어느 것이 가장 빠른지 이번 측정으로 가릴 수 없습니다."
                )
            }
            Self::OnlyOne { subject, nanos } => {
                let (among, name, time) = (among(subject.threads), &subject.name, duration(*nanos));
                tr!("{among}, {name} takes {time}.", "{among} {name}의 탐색 시간이 {time}입니다.")
            }
            Self::TooFewRuns => tr!(
                "With fewer than {FEWEST_FOR_INTERVAL} runs, this cannot tell which is fastest.",
                "측정 횟수가 {FEWEST_FOR_INTERVAL}회 미만이어서 어느 것이 가장 빠른지 알 수 없습니다."
            ),
            Self::ClassicOrder { grid, order, .. } => on_grid(grid.as_deref()) + &classic_order(order),
            Self::Rayon { grid, pays, does_not_pay, cannot_tell, best, gains, losses } => {
                let gains: Vec<_> = gains.iter().chain(best).collect();
                on_grid(grid.as_deref()) + &rayon::tally([pays, does_not_pay, cannot_tell], &gains, losses)
            }
            Self::Bounded { grid, threads, bounds, split_work } => {
                on_grid(grid.as_deref()) + &rayon::bounded(*threads, bounds, *split_work)
            }
            Self::SuperlinearSpeedUp(Gain { subject, speed_up, .. }) => {
                let by = times(*speed_up);
                tr!(
                    "{subject} gains {by}, which threads alone cannot give: on bands of the grid it prunes better, or fits the cache better.",
                    "{subject}의 속도 향상({by})은 스레드만으로는 나올 수 없습니다. 격자를 나누면 가지치기나 캐시가 더 잘 듣기 때문입니다."
                )
            }
            Self::DependsOnGrid(Spread { name, slowest, fastest, ratio }) => {
                let by = factor(ratio);
                tr!(
                    "The time of {name} depends on the grid: it takes {by} as long on {slowest} as on {fastest}.",
                    "{name}의 시간은 격자에 따라 달라집니다. {slowest}에서는 {fastest}의 {by}만큼 걸립니다."
                )
            }
            Self::Leaders { threads, wins, shared, grids } => sweep::leaders(&among(*threads), wins, *shared, *grids),
            Self::OwnCode { subject, best, baseline } => sweep::own_code(subject, *best, baseline.as_ref()),
            Self::Growth { from, up_to, steady, falling, rising } => sweep::growth([*from, *up_to], steady, falling, rising),
            Self::DependsOnFamily(FamilyEffect { subject, size, slow, fast, ratio }) => {
                let (name, by) = (&subject.name, factor(ratio));
                tr!(
                    "The values matter most to {name}: at {size:#} it takes {by} as long on {slow} grids as on {fast} ones.",
                    "칸의 값에 가장 민감한 것은 {name}입니다. {size:#} 크기의 {slow} 격자에서는 {fast} 격자의 {by}만큼 걸립니다."
                )
            }
        })
    }
}

impl Gate {
    /// The subject, the baseline, the limit, and on which grid.
    fn parts(&self) -> (String, &str, String, String) {
        let is_plain = self.subject.threads.is_none_or(|threads| threads == 1);
        let subject = if is_plain { self.subject.name.clone() } else { self.subject.to_string() };
        let on = self.grid.as_ref().map(|grid| tr!(" on {grid}", "{grid}에서 "));
        let limit = ((self.max_ratio - 1.0) * 1e6).round() / 1e4;
        let limit = match self.has_margin {
            true => tr!("{limit}% (the margin for noise)", "{limit}%(오차 여유분)"),
            false => format!("{limit}%"),
        };
        (subject, &self.baseline, limit, on.unwrap_or_default())
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Noise(ratio) => {
                let ratio = factor(ratio);
                tr!(
                    "It measured for as long as it may, and the ratio is still {ratio}. Raise --time-budget, or use a quieter machine.",
                    "잴 수 있는 만큼 쟀지만 시간의 비가 여전히 {ratio}입니다. --time-budget 값을 늘리거나 더 한가한 컴퓨터에서 실행하세요."
                )
            }
            Self::MaxRuns => tr!(
                "It has made all the runs that it may; raise --runs or --max-runs.",
                "정해진 측정 횟수를 다 썼습니다. --runs나 --max-runs 값을 늘리세요."
            ),
            Self::NoBaseline => tr!(
                "The baseline could not be timed.",
                "비교 기준의 시간을 잴 수 없었습니다."
            ),
            Self::TooFewCores => tr!(
                "This machine has too few cores to time so many threads.",
                "이 컴퓨터는 코어가 모자라 그만큼의 스레드로는 잴 수 없습니다."
            ),
            Self::Disturbed => tr!(
                "The threads never had cores of their own; use a quieter machine.",
                "스레드가 코어를 온전히 쓰지 못했습니다. 더 한가한 컴퓨터에서 실행하세요."
            ),
            Self::Interrupted => tr!("The run was cut short.", "측정이 중단되었습니다."),
        })
    }
}

/// Two that are timed alike go by their names alone.
fn versus(Versus { subject, other, ratio }: &Versus) -> String {
    let [subject, other] = match (subject.threads, other.threads) {
        (Some(1), Some(1)) | (None, None) => [subject.name.clone(), other.name.clone()],
        _ => [subject.to_string(), other.to_string()],
    };
    let (by, inverse) = (factor(ratio), factor(&ratio.inverse()));
    if ratio.is_surely_above_one() {
        tr!("{subject} is {by} slower than {other}.", "{subject} 쪽이 {other}보다 {by} 느립니다.")
    } else if ratio.inverse().is_surely_above_one() {
        tr!(
            "{subject} is {inverse} faster than {other}.",
            "{subject} 쪽이 {other}보다 {inverse} 빠릅니다."
        )
    } else if ratio.is_at_most(ABOUT_THE_SAME) && ratio.inverse().is_at_most(ABOUT_THE_SAME) {
        tr!(
            "{subject} is about as fast as {other}.",
            "{subject}의 속도는 {other}의 속도와 비슷합니다."
        )
    } else {
        tr!(
            "This run cannot tell whether {subject} or {other} is faster: the ratio of their times is {by}.",
            "{subject}, {other} 중 어느 쪽이 빠른지 이번 측정으로 가릴 수 없습니다. 시간의 비는 {by}입니다."
        )
    }
}

fn place(subject: &Who, rank: usize, of: usize, is_shared: bool) -> String {
    let (among, name) = (among(subject.threads), &subject.name);
    let suffix = match (rank % 100, rank % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, last) => ["st", "nd", "rd"][last - 1],
    };
    match is_shared {
        true => tr!(
            "{among}, {name} is tied for {rank}{suffix} of {of}.",
            "{among} {name}의 순위는 {of}개 중 공동 {rank}위입니다."
        ),
        false => tr!(
            "{among}, {name} is {rank}{suffix} of {of}.",
            "{among} {name}의 순위는 {of}개 중 {rank}위입니다."
        ),
    }
}

fn next_step(next: Option<&(String, Interval)>, fastest: Option<&(String, Interval)>) -> String {
    let fastest = fastest.map(|(name, ratio)| {
        let by = times(ratio.value);
        tr!(" The fastest, {name}, is {by} faster.", " 가장 빠른 {name} 쪽은 {by} 빠릅니다.")
    });
    let next = next.map(|(name, ratio)| {
        let idea = built_in(name).map(|it| it.idea()).map(|it| tr!(" ({it})", "({it})"));
        let (idea, by) = (idea.unwrap_or_default(), times(ratio.value));
        tr!(
            " The next built-in solver to beat is {name}{idea}, which is {by} faster.",
            " 다음 목표로 삼을 내장 풀이는 {name}{idea}이며, {by} 빠릅니다."
        )
    });
    next.into_iter().chain(fastest).collect()
}

fn program_time(subject: &str, nanos: f64, reading_share: Option<f64>) -> String {
    let whole = duration(nanos);
    match reading_share.map(|share| (share * 100.0).round()) {
        Some(share) => tr!(
            "{subject} takes {whole} from start to exit, and {share}% of that passes before its input ends. The rest may include parsing as well as the search.",
            "{subject}의 실행 시간은 {whole}이고, 그중 {share}%는 입력이 끝나기 전에 지나갑니다. 나머지에는 탐색뿐 아니라 입력을 파싱하는 시간도 들어 있을 수 있습니다."
        ),
        None => tr!(
            "{subject} takes {whole} from start to exit.",
            "{subject}의 실행 시간은 {whole}입니다."
        ),
    }
}

fn classic_order(order: &[(String, f64, bool)]) -> String {
    let [(first, least, _), others @ ..] = order else { return String::new() };
    let ratios: Vec<_> = others.iter().map(|(name, it, _)| (&**name, times(it / least))).collect();
    match others {
        [(second, _, false), ..] => {
            let ratios =
                figures(&ratios, |name, by| format!("{name} takes {by} as long as {first}"));
            tr!(
                "Of the four classic strategies, {first} and {second} are too close to tell apart: {ratios}.",
                "흔히 쓰는 네 가지 전략 중 {first}, {second}의 속도는 우열을 가릴 수 없습니다. 걸리는 시간은 {first} 대비 {ratios}입니다."
            )
        }
        _ => {
            let ratios = figures(&ratios, |name, by| format!("{name} takes {by} as long"));
            tr!(
                "Of the four classic strategies, {first} is the fastest: {ratios}.",
                "흔히 쓰는 네 가지 전략 중 가장 빠른 것은 {first}입니다. 이에 비해 {ratios}의 시간이 걸립니다."
            )
        }
    }
}
