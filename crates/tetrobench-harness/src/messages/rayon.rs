//! What threads give.

use tetrobench_locale::tr;
use tetrobench_locale::units::{self, listed};

use super::{figures, times};
use crate::run::Gain;

/// `groups` are those for whom rayon pays, does not pay, and cannot be told to.
pub(super) fn tally(groups: [&[String]; 3], gains: &[&Gain], losses: &[Gain]) -> String {
    let is_same = |a: &&Gain, b: &&Gain| a.subject.threads == b.subject.threads;
    let threads = |gains: &[&Gain]| gains[0].subject.threads.unwrap_or(1);
    let mut sentences = Vec::new();
    for gains in gains.chunk_by(is_same) {
        let all: Vec<_> = gains.iter().map(|it| (&*it.subject.name, times(it.speed_up))).collect();
        let (all, threads) =
            (figures(&all, |name, by| format!("{name} {by} faster")), threads(gains));
        let limit = gains[0].limit.filter(|_| gains.len() == 1).map(times);
        let limit = limit.map(|it| tr!(" (limit {it})", "(한계 {it})")).unwrap_or_default();
        sentences.push(tr!(
            "On {threads} threads, rayon makes {all}{limit}.",
            "rayon으로 스레드 {threads}개를 쓸 때의 속도 향상은 {all}{limit}입니다."
        ));
    }
    let [pays, does_not_pay, cannot_tell] = groups.map(|names| {
        let is_told = |name| gains.iter().copied().chain(losses).any(|it| it.subject.name == name);
        let rest: Vec<_> = names.iter().filter(|name| !is_told(name.as_str())).collect();
        (!rest.is_empty()).then(|| listed(&rest))
    });
    sentences.extend(pays.map(|names| match gains {
        [] => tr!("rayon speeds up {names}.", "{names}의 탐색은 rayon으로 빨라집니다."),
        _ => tr!("It also speeds up {names}.", "{names}도 빨라집니다."),
    }));
    if !losses.is_empty() {
        let all: Vec<_> =
            losses.iter().map(|it| (&*it.subject.name, times(it.speed_up.recip()))).collect();
        let all = figures(&all, |name, by| format!("{name} {by} slower"));
        sentences.push(tr!(
            "rayon makes {all}.",
            "rayon을 쓰면 오히려 느려지는 풀이가 있습니다({all})."
        ));
    }
    sentences.extend(does_not_pay.map(|names| {
        tr!("rayon does not speed up {names}.", "{names}의 탐색은 rayon을 써도 빨라지지 않습니다.")
    }));
    sentences.extend(cannot_tell.map(|names| {
        tr!(
            "This run cannot tell whether rayon speeds up {names}.",
            "{names}의 탐색이 rayon으로 빨라지는지는 이번 측정으로 알 수 없습니다."
        )
    }));
    sentences.join(" ")
}

pub(super) fn bounded(threads: usize, bounds: &[(String, f64)], split_work: f64) -> String {
    let bound = |bound| units::rough_times(bound).replace('×', &tr!("×", "배"));
    let all: Vec<_> = bounds.iter().map(|(name, it)| (&**name, bound(*it))).collect();
    let all = figures(&all, |name, by| format!("{name} at most {by} faster"));
    let cost = match ((split_work - 1.0) * 100.0).round() {
        percent @ 1.0.. => {
            tr!("adds up to {percent}% to the work", "일이 최대 {percent}% 늘어납니다")
        }
        _ => tr!("adds no work", "더 드는 일은 없습니다"),
    };
    tr!(
        "Too few cores were free to time {threads} threads, which could make {all}; splitting the grid {cost}.",
        "쓸 수 있는 코어가 모자라 스레드 {threads}개의 시간은 재지 못했습니다. 코어가 충분할 때 속도 향상의 상한은 {all}이고, 격자를 나누느라 {cost}."
    )
}
