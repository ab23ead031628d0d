//! What several grids or several runs show together.

use std::fmt;

use tetrobench_core::Size;
use tetrobench_locale::tr;
use tetrobench_locale::units::listed;

use super::times;
use crate::compare::side_by_side::Change;
use crate::run::{Crossover, RatioRange, Who};

/// A table's cell, under "rayon".
impl fmt::Display for Crossover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Between { no_gain_at, gain_at } => tr!(
                "pays from {gain_at:#}, not at {no_gain_at:#}",
                "{gain_at:#}부터 이득({no_gain_at:#} 이득 없음)"
            ),
            Self::AtMost { gain_at } => tr!("pays from {gain_at:#}", "{gain_at:#}부터 이득"),
            Self::Above { no_gain_at, unsplit: true } => {
                tr!("not split up to {no_gain_at:#}", "{no_gain_at:#}까지 나누지 않음")
            }
            Self::Above { no_gain_at, .. } => {
                tr!("no gain up to {no_gain_at:#}", "{no_gain_at:#}까지 이득 없음")
            }
            Self::Uneven => tr!("pays at some sizes only", "일부 크기에서만 이득"),
            Self::CannotTell => tr!("cannot tell", "알 수 없음"),
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::StatusChanged { runs, .. }
        | Self::ChangedPlaces { runs, .. }
        | Self::RatioChanged { runs, .. }) = self;
        let [earlier, later] = runs.map(|run| run + 1);
        f.write_str(&match self {
            Self::StatusChanged { name, now_fails, .. } => {
                let [passes, fails] = if *now_fails { [earlier, later] } else { [later, earlier] };
                tr!(
                    "{name} passes in run {passes}, but fails in run {fails}.",
                    "{name}: 측정 {passes}에서는 통과하지만 측정 {fails}에서는 실패합니다."
                )
            }
            Self::ChangedPlaces { grid, pair, .. } => {
                let [a, b] = pair.each_ref().map(|who| &who.name);
                tr!(
                    "On {grid}, {a} and {b} changed places: {a} is the faster in run {earlier}, and {b} in run {later}.",
                    "{grid}에서 순서가 바뀌었습니다. 측정 {earlier}에서는 {a} 쪽이, 측정 {later}에서는 {b} 쪽이 더 빠릅니다."
                )
            }
            Self::RatioChanged { grid, subject: Who { name, .. }, ratios, .. } => {
                let [from, to] = ratios.map(times);
                tr!(
                    "On {grid}, the ratio of {name} went from {from} in run {earlier} to {to} in run {later}.",
                    "{grid}에서 {name}의 배율이 달라졌습니다. 측정 {earlier}에서는 {from}, 측정 {later}에서는 {to}입니다."
                )
            }
        })
    }
}

pub(super) fn leaders(
    among: &str,
    wins: &[(String, usize)],
    shared: usize,
    grids: usize,
) -> String {
    let Some(((first, count), others)) = wins.split_first() else {
        return tr!(
            "{among}, this run cannot tell who is fastest on any of the {grids} grids.",
            "{among} 격자 {grids}개 어디에서도 가장 빠른 것을 가릴 수 없습니다."
        );
    };
    if *count == grids {
        return tr!(
            "{among}, {first} is fastest on all {grids} grids.",
            "{among} 격자 {grids}개 모두에서 가장 빠른 것은 {first}입니다."
        );
    }
    if grids.checked_sub(shared) == Some(*count) {
        return tr!(
            "{among}, {first} is fastest on {count} of {grids} grids, and shares the first rank on the rest.",
            "{among} 격자 {grids}개 중 {count}개에서 가장 빠른 것은 {first}이며, 나머지에서도 공동 1위입니다."
        );
    }
    let open = grids.saturating_sub(wins.iter().map(|(_, count)| count).sum());
    let others =
        others.iter().map(|(name, count)| tr!(", {name} on {count}", ", {name} {count}개"));
    let open =
        (open > 0).then(|| tr!("; on {open} this run cannot tell", ", 가릴 수 없는 것 {open}개"));
    let rest: String = others.chain(open).collect();
    tr!(
        "{among}, {first} is fastest on {count} of {grids} grids{rest}.",
        "{among} 격자 {grids}개 중 1위를 한 곳은 {first} {count}개{rest}입니다."
    )
}

pub(super) fn own_code(
    subject: &str,
    best: Option<RatioRange>,
    baseline: Option<&(Who, RatioRange)>,
) -> String {
    let best =
        best.map(|range| against(range, &tr!("the fastest of its rivals", "가장 빠른 상대")));
    let baseline = baseline.map(|(who, range)| against(*range, &who.to_string()));
    let parts = listed(&best.into_iter().chain(baseline).collect::<Vec<_>>());
    tr!("{subject} takes {parts}.", "{subject}의 시간은 {parts}입니다.")
}

pub(super) fn growth(
    [from, to]: [Size; 2],
    steady: &[String],
    falling: &[(String, f64)],
    rising: &[(String, f64)],
) -> String {
    let changes = |all: &[(String, f64)], figure: fn(f64) -> String| {
        let all: Vec<_> = all.iter().map(|(name, by)| (name, figure(*by))).collect();
        listed(
            &all.iter().map(|(name, by)| tr!("{name} ({by})", "{name}({by})")).collect::<Vec<_>>(),
        )
    };
    let (up, down) = (
        changes(rising, times),
        changes(falling, |by| format!("-{:.0}%", ((1.0 - by) * 100.0).min(99.0))),
    );
    let same = listed(steady);
    let parts = [
        (&up, tr!("rises for {up}", "{up}에서는 늘어납니다")),
        (&same, tr!("is steady for {same}", "{same}에서는 그대로입니다")),
        (&down, tr!("falls for {down}", "{down}에서는 줄어듭니다")),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|it| !it.0.is_empty()).map(|it| it.1).collect();
    let parts = parts.join(&tr!(". It ", ". "));
    tr!(
        "From {from:#} to {to:#}, the time for a cell {parts}.",
        "격자가 {from:#}에서 {to:#}까지 커질 때 칸당 시간은 {parts}."
    )
}

fn against(RatioRange { least, most, slower, faster, grids }: RatioRange, rival: &str) -> String {
    let [least, most] = [least, most].map(times);
    let ratio = if least == most { least } else { tr!("{least} to {most}", "{least}~{most}") };
    let sure = match (slower, faster) {
        (0, 0) => tr!("no sure difference", "확실한 차이 없음"),
        (_, 0) => {
            tr!("surely slower on {slower} of {grids}", "{grids}개 중 {slower}개에서 확실히 느림")
        }
        (0, _) => {
            tr!("surely faster on {faster} of {grids}", "{grids}개 중 {faster}개에서 확실히 빠름")
        }
        _ => tr!(
            "surely slower on {slower} of {grids}, and faster on {faster}",
            "{grids}개 중 {slower}개에서 확실히 느리고 {faster}개에서 빠름"
        ),
    };
    tr!("{ratio} as long as {rival} ({sure})", "{rival}의 {ratio}({sure})")
}
