//! What to look for in the source. There is a hint only where a probe has narrowed the cause.

use std::fmt;

use tetrobench_locale::tr;

use crate::probes::finding::{Cause, Clutter, Finding, Layout, RunResult, Slowness};

impl Finding {
    /// What to look for in the source, where the probes could tell.
    #[doc(hidden)]
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::NotASum { .. } => tr!(
                "Look for a place where a cell's value is multiplied.",
                "칸의 값을 곱하는 곳이 있는지 찾아보세요."
            ),
            Self::Misread(Layout::SidesSwapped) => Cause::SidesMixedUp.to_string(),
            Self::Misread(_) => tr!(
                "Check where the loop that reads a row starts and ends.",
                "한 행을 읽는 반복문의 시작과 끝을 확인해 보세요."
            ),
            Self::IncompleteSearch { .. } => tr!(
                "So what it tries depends on the values. Check each comparison, such as one for pruning: a placement may be skipped only if it cannot be the best.",
                "값에 따라 살펴보거나 남기는 자리가 달라진다는 뜻입니다. 값을 비교하는 곳을 모두 확인해 보세요. 최댓값이 될 수 없는 자리만 건너뛸 수 있습니다."
            ),
            Self::Floor(floor) => tr!(
                "It acts as if its best so far began at {floor}. The answer can be as low as 4.",
                "최댓값의 초깃값이 {floor}인 것처럼 동작합니다. 정답은 4까지 작아질 수 있습니다."
            ),
            Self::ExtraOutput { clutter: Clutter::DecimalPoint | Clutter::Padding, .. } => tr!(
                "The judge compares text, so print a plain integer.",
                "채점은 출력을 글자 그대로 비교하므로 정수만 그대로 출력해야 합니다."
            ),
            Self::ExtraOutput { .. } => tr!(
                "The judge compares all of standard output. Print the answer once, with no prompt or other text.",
                "채점은 표준 출력 전체를 비교합니다. 입력 안내문이나 다른 내용 없이 정답만 한 번 출력해야 합니다."
            ),
            Self::Flaky { results, .. } if results.contains(&RunResult::TimeOut) => return None,
            Self::Flaky { .. } => tr!(
                "The result depends on something other than the input, such as memory that was never set or lies outside an array, the order of a hash table, a random number or the clock.",
                "입력 말고도 결과에 영향을 주는 것이 있습니다. 초기화하지 않았거나 배열 밖에 있는 메모리, 해시 테이블의 순서, 난수, 시각 등이 그 예입니다."
            ),
            Self::ExitCode { .. } => tr!(
                "The judge takes any exit code but 0 for a runtime error.",
                "채점 서버는 종료 코드가 0이 아니면 런타임 에러로 판정합니다."
            ),
            Self::TooSlow { slowness, .. } => return speed_hint(*slowness),
            _ => self.cause()?.to_string(),
        })
    }
}

fn speed_hint(slowness: Slowness) -> Option<String> {
    Some(match slowness {
        Slowness::Endless => tr!(
            "The grid is too small to take that long. Look for a loop or a search that does not end where it should.",
            "칸 수 때문에 느린 것이 아닙니다. 제때 끝나지 않는 반복문이나 탐색이 있는지 찾아보세요."
        ),
        Slowness::Superlinear(_) => tr!(
            "The work for one cell grows with the grid. Look for something done at every cell that goes through a whole row or the whole grid.",
            "한 칸에 드는 일이 격자 크기에 따라 늘어납니다. 칸마다 행 전체나 격자 전체를 훑는 부분이 있는지 찾아보세요."
        ),
        Slowness::Linear(_) => tr!(
            "The time for each cell stays about the same. Do less work for each cell, or use a faster language or runtime.",
            "두 크기에서 한 칸에 드는 시간이 비슷합니다. 칸마다 하는 일을 줄이거나 같은 코드를 더 빠른 실행 환경에서 돌려야 합니다."
        ),
        Slowness::DependsOnValues(..) => tr!(
            "A shortcut such as pruning works on random values, but hardly helps on this grid. The search must be fast enough without it.",
            "가지치기처럼 무작위 값에서 일을 줄여 주던 것이 여기서는 거의 통하지 않습니다. 그것 없이도 충분히 빨라야 합니다."
        ),
        Slowness::Reading(..) => tr!(
            "Look at how it reads numbers, and at what it does between reads.",
            "수를 읽는 방법과, 읽는 사이사이에 하는 일을 살펴보세요."
        ),
        Slowness::Waiting | Slowness::CannotTell => return None,
    })
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::OnlyWalks => tr!(
                "These are exactly the shapes that cannot be drawn in one stroke. A walk cannot draw a T, so the T needs code of its own.",
                "한붓그리기로 그릴 수 없는 모양만 빠졌습니다. 한 칸씩 이어 가는 탐색으로는 ㅗ 모양을 만들 수 없으므로 따로 처리해야 합니다."
            ),
            Self::NoMirrorImages => tr!(
                "These are mirror images of shapes that it does count. Pieces may be flipped as well as turned.",
                "찾아내는 모양을 뒤집은 모양들입니다. 테트로미노는 회전뿐 아니라 대칭도 시킬 수 있습니다."
            ),
            Self::NoRotations => tr!(
                "It finds each of the five pieces in one orientation only. Turned and flipped, they make 19 shapes.",
                "다섯 가지 테트로미노를 한 방향으로만 찾습니다. 회전과 대칭을 포함하면 모양은 19가지입니다."
            ),
            Self::OneShape => tr!(
                "It finds the other 18, so look at what is particular to this shape: how it is written, and whether it is tried at all.",
                "나머지 18가지는 찾아냅니다. 이 모양을 바르게 적었는지, 빠뜨리지 않고 살펴보는지 확인해 보세요."
            ),
            Self::StartStaysMarked => tr!(
                "Leaving the T aside, it misses exactly what a depth-first search misses if it never clears the visited mark of its start cell.",
                "ㅗ 모양을 빼면, 시작 칸의 방문 표시를 지우지 않는 DFS가 놓치는 것과 정확히 같습니다."
            ),
            Self::StepsStayMarked => tr!(
                "Leaving the T aside, it misses exactly what a depth-first search misses if it does not clear its visited marks on the way back.",
                "ㅗ 모양을 빼면, 되돌아올 때 방문 표시를 지우지 않는 DFS가 놓치는 것과 정확히 같습니다."
            ),
            Self::Bounds => tr!(
                "It finds the same shapes further from the edge. Check how far its loops, guards and indices reach on that side.",
                "더 안쪽에서는 찾아냅니다. 반복문과 범위 검사, 인덱스가 그쪽 끝까지 닿는지 확인해 보세요."
            ),
            Self::StepsBack => tr!(
                "This happens in every direction, so the search probably steps back onto a cell that it has used. Every cell of the piece must count as visited, the first one too.",
                "지나온 칸을 다시 밟는 탐색처럼 모든 방향에서 그렇습니다. 시작 칸을 포함해 지나온 칸을 모두 방문한 것으로 처리해야 합니다."
            ),
            Self::Offsets => tr!(
                "It adds the same pattern in the middle of grids of other widths. Find the offsets, or the choice of cells, that give this pattern.",
                "너비가 다른 격자의 한가운데에서도 같은 배치를 더합니다. 이 배치를 만드는 좌표나 칸을 고르는 부분을 찾아보세요."
            ),
            Self::RowRunsOn => tr!(
                "Check each column before it is used: in memory, the next row starts where this one ends.",
                "열 번호를 쓰기 전에 범위를 확인해야 합니다. 메모리에서는 한 행이 끝나는 곳에서 다음 행이 시작됩니다."
            ),
            Self::WrapsRound => tr!(
                "An index that leaves the grid comes back in on the other side, as a negative index or a remainder does.",
                "음수 인덱스나 나머지 연산처럼, 격자를 벗어난 인덱스가 반대쪽으로 들어옵니다."
            ),
            Self::SidesMixedUp => tr!(
                "Somewhere rows and columns are mixed up. N, the number of rows, comes first.",
                "어딘가에서 행과 열이 뒤바뀌었습니다. 행의 수 N이 먼저 주어집니다."
            ),
            Self::FixedSide => tr!(
                "The limit is the same when the other side changes, so look for a fixed size or bound near that number. It must allow the largest N and M.",
                "다른 변의 길이를 바꾸어도 한계가 같습니다. 그 수에 가까운 배열 크기나 상수를 찾아보세요. 가장 큰 N과 M도 처리할 수 있어야 합니다."
            ),
            Self::TextLength => tr!(
                "With short numbers it is right at that size. Look for a buffer that is too small for a line, or for the whole input.",
                "자릿수가 적으면 같은 크기에서도 맞습니다. 한 줄이나 입력 전체를 담기에 작은 버퍼가 있는지 찾아보세요."
            ),
            Self::CellInByte => tr!(
                "Its answers are those of cells kept in one byte. The problem's values need more.",
                "칸의 값을 1바이트에 담았을 때와 답이 같습니다. 이 문제의 값은 1바이트에 들어가지 않습니다."
            ),
            Self::SumInByte => tr!(
                "Its answers are those of a sum kept in one byte. Four cells can add up to more.",
                "합을 1바이트에 담았을 때와 답이 같습니다. 네 칸의 합은 그보다 클 수 있습니다."
            ),
            Self::Digits => tr!(
                "That is exactly where numbers get one digit longer. The problem's largest value has more digits than it reads.",
                "자릿수가 하나 늘어나는 바로 그 지점입니다. 문제의 가장 큰 값은 읽어 들이는 것보다 자릿수가 많습니다."
            ),
            Self::GreedyWalk | Self::BestNeighbour => tr!(
                "The best piece may pass through a small cell to reach a large one, so every next cell must be tried.",
                "작은 칸을 지나야 큰 칸에 닿는 경우가 있으므로, 다음 칸은 모두 시도해야 합니다."
            ),
            Self::WindowTop => tr!(
                "The four largest cells of a window need not be joined.",
                "영역 안에서 가장 큰 네 칸이 서로 이어져 있다는 보장은 없습니다."
            ),
            Self::BreadthFirst | Self::FirstFour | Self::FloodFill => tr!(
                "Several shapes share a cell, so it must be free again for each. That takes backtracking: unmark a cell on the way back.",
                "한 칸을 여러 모양이 함께 쓰므로 모양마다 다시 밟을 수 있어야 합니다. 되돌아올 때 방문 표시를 지우는 백트래킹이 필요합니다."
            ),
            Self::FromLargest => tr!(
                "Four middling cells can beat the largest cell and its small neighbours.",
                "중간 크기의 네 칸이 가장 큰 칸과 그 작은 이웃들을 이길 수 있습니다."
            ),
            Self::PrintsToStderr => tr!(
                "The answer is on standard error, which the judge does not read.",
                "정답을 표준 에러로 출력하고 있습니다. 채점은 표준 출력만 읽습니다."
            ),
        })
    }
}
