//! Where the time goes.

use std::time::Duration;

use tetrobench_core::Size;
use tetrobench_locale::tr;
use tetrobench_locale::units::duration;

use crate::probes::finding::Slowness;

pub(super) fn describe(size: Size, limit: Duration, slowness: Slowness) -> String {
    let shown = |time: Duration| duration(time.as_nanos() as f64);
    let both = |timings: [(Size, Duration); 2]| {
        let [small, large] = timings.map(|(part, time)| {
            let (is_over, time) = (time == limit, shown(time));
            match is_over {
                true => tr!("over {time} at {part}", "{part} 격자에서 {time} 초과"),
                false => tr!("{time} at {part}", "{part} 격자에서 {time}"),
            }
        });
        format!("{small}, {large}")
    };
    match slowness {
        Slowness::Waiting => tr!(
            "It is waiting, not computing, when the time runs out.",
            "계산을 하는 것이 아니라 무언가를 기다리다가 시간이 다 됩니다."
        ),
        Slowness::Endless => {
            let cells = size.area();
            tr!(
                "It computes for over {limit:?} on a grid of only {cells} cells.",
                "{cells}칸밖에 안 되는 격자에서 {limit:?} 넘게 계산합니다."
            )
        }
        Slowness::Superlinear(timings) => {
            let times = both(timings);
            tr!(
                "Its time grows faster than the number of cells: {times}.",
                "실행 시간이 칸 수보다 빠르게 늘어납니다: {times}."
            )
        }
        Slowness::Linear(timings) => {
            let times = both(timings);
            tr!(
                "Its time grows in step with the number of cells, and each cell takes too long: {times}.",
                "실행 시간은 칸 수에 비례하지만 한 칸에 드는 시간이 너무 깁니다: {times}."
            )
        }
        Slowness::DependsOnValues(part, random, Some(failing)) => {
            let (random, failing) = (shown(random), shown(failing));
            tr!(
                "Its time depends on the values: {failing} on a {part} part of this grid, against {random} on random values.",
                "실행 시간이 값에 따라 달라집니다. 이 격자에서 잘라 낸 {part} 부분에서는 {failing}, 같은 크기의 무작위 격자에서는 {random} 걸립니다."
            )
        }
        Slowness::DependsOnValues(_, random, None) => {
            let random = shown(random);
            tr!(
                "Its time depends on the values: over {limit:?} on this grid, against {random} on a random {size} grid.",
                "실행 시간이 값에 따라 달라집니다. 이 격자에서는 {limit:?} 넘게, 무작위 {size} 격자에서는 {random} 걸립니다."
            )
        }
        Slowness::Reading(part, before, whole) => {
            let (before, whole) = (shown(before), shown(whole));
            tr!(
                "It spends most of its time before it has finished reading the input: {before} of {whole} at {part}.",
                "시간의 대부분을 입력을 다 읽기 전에 씁니다. {part} 격자에서 {whole} 중 {before}입니다."
            )
        }
        Slowness::CannotTell => tr!(
            "It needs over {limit:?} on a {size} grid. Its times on smaller grids show no clear rate of growth.",
            "{size} 격자에서 {limit:?} 넘게 걸립니다. 더 작은 격자에서 잰 시간은 늘어나는 비율이 일정하지 않았습니다."
        ),
    }
}
