//! Why a run's times call for care, and why a saved run does not open.

use std::fmt;

use tetrobench_locale::tr;

use super::times;
use crate::compare::{Remembering, WIDE_MARGIN};
use crate::measure::FEWEST_FOR_INTERVAL;
use crate::run::{OpenError, Warning};

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Interrupted => tr!(
                "the run was cut short, so this shows only the rounds that were finished, and slow contestants may have met only some of the grids",
                "측정이 중단되어, 끝까지 마친 회차만 보여 줍니다. 느린 풀이는 격자의 일부에서만 쟀을 수 있습니다"
            ),
            Self::TooFewRuns => tr!(
                "fewer than {FEWEST_FOR_INTERVAL} runs give no 95% interval, so all share a rank; raise --runs",
                "측정 횟수가 {FEWEST_FOR_INTERVAL}회 미만이면 95% 신뢰 구간이 없어 순위를 가리지 않습니다. --runs 값을 늘려 보세요"
            ),
            Self::Noisy { wide, of, has_max_runs } => {
                let percent = (WIDE_MARGIN * 100.0).round();
                let flag = if *has_max_runs { "--runs/--max-runs" } else { "--time-budget" };
                tr!(
                    "the machine's speed varied: {wide} of {of} times are uncertain by over {percent}%. Raise {flag} to narrow them",
                    "컴퓨터의 속도가 일정하지 않아, 시간 {of}개 중 {wide}개의 오차가 {percent}%를 넘습니다. {flag} 값을 늘리면 줄어듭니다"
                )
            }
            Self::CoresSeemBusy { disturbed } => tr!(
                "other programs, here or on the host, were using the cores, so {disturbed} of the times on several cores have no rank and no speed-up. Serial times leave that wait out. For rayon's gains, run again on an idle machine",
                "이 컴퓨터나 호스트의 다른 프로그램이 코어를 쓰고 있어서, 여러 코어로 잰 시간 {disturbed}개에는 순위와 속도 향상을 매기지 않았습니다. 단일 스레드의 시간은 코어를 기다린 시간을 뺀 값입니다. rayon의 효과는 컴퓨터가 한가할 때 다시 재 보세요"
            ),
            Self::MoreThreadsThanCores { threads, cores } => tr!(
                "{threads} threads are more than this machine has cores ({cores}), so their gain cannot be measured here",
                "스레드 {threads}개는 이 컴퓨터의 코어 수({cores})보다 많아서, 여기서는 얼마나 빨라지는지 잴 수 없습니다"
            ),
            Self::WallClock => tr!(
                "this system does not tell how long a thread waits for a core, so these are wall-clock times. If other programs were running, slow solvers look slower than they are",
                "이 시스템은 코어를 기다린 시간을 알려 주지 않아 실제 경과 시간으로 쟀습니다. 다른 프로그램이 실행 중이었다면 느린 풀이가 실제보다 더 느려 보입니다"
            ),
        })
    }
}

impl fmt::Display for Remembering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = times(self.gain);
        f.write_str(&tr!(
            "Called again on the same cells it is {by} as fast as on new ones, so it remembers its answers, and repeats would time no search. Remove the cache to race it.",
            "같은 칸으로 다시 호출하면 처음보다 {by} 빠릅니다. 답을 기억해 두는 것이어서 반복 측정으로는 탐색 시간을 잴 수 없습니다. 캐시를 없앤 뒤 비교하세요."
        ))
    }
}

/// What every contestant had to pass.
pub fn checked(fixed: usize, is_timed: bool) -> String {
    match is_timed {
        true => tr!(
            "Checked before ranking: {fixed} fixed grids with each shape at edges and corners, and every timed call.",
            "순위를 매기기 전에, 모든 모양을 가장자리와 모서리에 놓은 고정 격자 {fixed}개로 답을 검사했습니다. 측정하는 동안에도 매번 검사했습니다."
        ),
        false => tr!(
            "Checked besides: {fixed} fixed grids with each shape at edges and corners.",
            "모든 모양을 가장자리와 모서리에 놓은 고정 격자 {fixed}개로도 검사했습니다."
        ),
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Empty => tr!("it is empty", "파일이 비어 있습니다"),
            Self::Cut => tr!(
                "it is cut short: the text ends in the middle of the JSON",
                "파일이 잘렸습니다. JSON이 끝나기 전에 내용이 끝납니다"
            ),
            Self::NotJson { line, column } => tr!(
                "it is not one JSON value (line {line}, column {column}); save a run with `compare --format json`",
                "하나의 JSON 값이 아닙니다({line}번째 줄 {column}번째 글자). `compare --format json` 명령으로 저장한 파일이 필요합니다"
            ),
            Self::NewerFormat(format) => tr!(
                "it is in format {format}, which is newer than this tetrobench reads; upgrade to open it",
                "이 버전이 읽을 수 없는 새 형식({format})입니다. tetrobench를 업데이트해 주세요"
            ),
            Self::NotARun => tr!(
                "it is JSON, but not a run that `compare --format json` saved",
                "JSON이지만 `compare --format json` 명령으로 저장한 결과가 아닙니다"
            ),
            Self::Damaged(why) => {
                tr!("the run is damaged: {why}", "저장된 결과가 손상되었습니다: {why}")
            }
        })
    }
}

/// For code that ran out of time or memory on the check's large grids, before any other note.
pub(crate) struct TooSlowToCheck<'a>(pub Option<&'a crate::run::Bilingual>);

impl fmt::Display for TooSlowToCheck<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(
            "not checked at 500x500, where it runs out of time or memory",
            "500x500에서는 시간이나 메모리 제한을 넘겨 검사하지 못했습니다"
        ))?;
        self.0.map_or(Ok(()), |other| write!(f, "; {other}"))
    }
}
