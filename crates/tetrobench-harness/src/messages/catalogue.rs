//! What each family of grids is for, and the idea of each built-in solver.

use tetrobench_core::Solver;

use super::Locale;
use crate::generate::Family;

/// What a family is for, in one line.
pub fn purpose_of(family: &Family, locale: Locale) -> String {
    let translated = (locale == Locale::Korean).then(|| korean_purpose(family.name));
    translated.flatten().unwrap_or(family.purpose).to_owned()
}

/// A solver's strategy, in one line. A solver that is not built in speaks for itself.
pub fn idea_of(solver: &dyn Solver, locale: Locale) -> String {
    let translated = (locale == Locale::Korean).then(|| korean_idea(solver.name()));
    translated.flatten().unwrap_or(solver.description()).to_owned()
}

fn korean_purpose(family: &str) -> Option<&'static str> {
    Some(match family {
        "uniform" => "범위 안에서 고르게 뽑은 값: 가장 흔한 벤치마크입니다",
        "constant" => "모든 칸이 최댓값: 모두 동점이고 입력이 가장 깁니다",
        "spike" => "평평한 격자의 끝에 큰 칸 하나: 가지치기가 듣지 않습니다",
        "ramp-up" => "마지막 칸까지 커지는 값: 최댓값이 계속 바뀝니다",
        "ramp-down" => "첫 칸부터 작아지는 값: 가지치기가 가장 잘 듣습니다",
        "checkerboard" => "큰 값과 작은 값이 번갈아: ㅗ 모양만 큰 칸 셋을 덮습니다",
        "sparse" => "작은 값 사이에 드문 큰 값: 최선의 네 칸이 고르지 않습니다",
        "planted" => "한 모양만 최선: 빠뜨린 모양을 드러냅니다",
        "decoys" => "넷으로 이어지지 않는 큰 칸들: 잘못 더한 칸을 드러냅니다",
        "bridge" => "가장 작은 칸을 지나는 정답: 그리디 탐색을 드러냅니다",
        "island" => "가장 큰 칸을 모두 피하는 정답: 일부만 보는 탐색을 드러냅니다",
        "near-ties" => "정답에 조금 못 미치는 많은 합: 일찍 멈추는 탐색을 드러냅니다",
        _ => return None,
    })
}

fn korean_idea(solver: &str) -> Option<&'static str> {
    Some(match solver {
        "unrolled" => "19가지 합을 하나하나 적어 둡니다",
        "per-shape" => "모양마다 격자를 한 번씩 훑습니다",
        "table" => "좌표 표를 보며 격자를 한 번 훑습니다",
        "dfs" => "네 칸짜리 경로를 DFS로 찾고, ㅗ 모양은 따로 봅니다",
        "dfs-pruned" => "최댓값을 넘을 수 없는 DFS 경로를 가지치기합니다",
        "prefix" => "누적 합으로 이어진 칸의 합을 구합니다",
        "simd" => "벡터 명령으로 여러 칸을 한꺼번에 더하고, 가망 없는 곳은 건너뜁니다",
        "simd-plain" => "벡터 명령으로 여러 칸을 한꺼번에 더하며, 건너뛰지 않습니다",
        "dfs-no-t" => "일부러 틀린 풀이: ㅗ 모양을 빠뜨린 DFS입니다",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use tetrobench_core::all_solvers;

    use super::*;
    use crate::generate::FAMILIES;

    #[test]
    fn every_family_and_solver_is_described_in_both_languages() {
        let has_hangul = |text: String| text.chars().any(|letter| ('가'..='힣').contains(&letter));
        for family in FAMILIES {
            assert_eq!(purpose_of(family, Locale::English), family.purpose);
            assert!(has_hangul(purpose_of(family, Locale::Korean)), "{}", family.name);
        }
        for solver in all_solvers() {
            assert_eq!(idea_of(solver, Locale::English), solver.description());
            assert!(has_hangul(idea_of(solver, Locale::Korean)), "{}", solver.name());
        }
    }
}
