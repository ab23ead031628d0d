//! What experiments have shown of some lines. Each sentence says what was done, and no more.

use tetrobench_locale::tr;

use crate::faulty_lines::Role;
use crate::line_search::{REPEATS, SLOWDOWN};

/// To stand above `count` lines with one role. If `is_one_of_several`, the edit that mended the
/// counterexample had other steps too.
pub fn describe_lines(role: Role, count: usize, is_one_of_several: bool) -> String {
    let (this, it) = if count == 1 { ("this line", "it") } else { ("these lines", "them") };
    let mends = match is_one_of_several {
        true => tr!(
            "is one of several changes that together fix the counterexample",
            "다른 수정과 함께 적용했을 때 반례를 통과합니다"
        ),
        false => tr!("fixes the counterexample", "반례를 통과합니다"),
    };
    match role {
        Role::PrintsText => tr!(
            "The extra output comes from what is marked here: without it, one number is printed.",
            "정답 외의 출력은 여기서 나옵니다. 이 부분을 빼면 수 하나만 출력합니다."
        ),
        Role::WrongEntry => tr!(
            "This entry is wrong: changing it {mends}.",
            "이 항목이 잘못되었습니다. 이 항목을 고치면 {mends}."
        ),
        Role::RepeatedEntry => tr!(
            "These two entries describe the same shape. Putting a missing shape in place of the first {mends}.",
            "두 항목이 같은 모양입니다. 첫 항목을 빠진 모양으로 바꾸면 {mends}."
        ),
        Role::MissingEntry => tr!(
            "Adding what is missing {mends}. A new shape can go beside this one.",
            "빠진 모양을 추가하면 {mends}. 예를 들어 이 모양 옆에 넣을 수 있습니다."
        ),
        Role::Stray => tr!(
            "Removing {this}, and any lines that belong to {it}, {mends}.",
            "이 문장을 지우면(딸린 줄이 있으면 그 줄까지) {mends}."
        ),
        Role::NeverUnmarked => tr!(
            "This visited mark is not cleared when the search backtracks. Clearing it {mends}.",
            "이 방문 표시를 되돌아올 때 지우지 않습니다. 지우도록 고치면 {mends}."
        ),
        Role::NeverMarked => tr!(
            "Marking the cell as visited during this call {mends}.",
            "이 호출 동안 그 칸에 방문 표시를 해 두면 {mends}."
        ),
        Role::Misplaced => {
            tr!("Moving {this} elsewhere {mends}.", "이 문장을 다른 위치에서 실행하면 {mends}.")
        }
        Role::SharedRows => tr!(
            "All the rows made here are one and the same list. Giving each its own {mends}.",
            "여기서 만든 행들은 모두 같은 리스트 하나를 가리킵니다. 행마다 따로 만들면 {mends}."
        ),
        Role::WrongLine => {
            tr!("A small change to {this} {mends}.", "이 줄을 조금 고치면 {mends}.")
        }
        Role::AddsCells => tr!(
            "The wrong sum is made with {this}: without {it}, the program prints less for that grid. The fault may lie elsewhere.",
            "잘못된 합을 계산할 때 이 부분이 쓰입니다. 이 부분을 빼면 그 격자의 출력이 작아집니다. 원인은 다른 곳에 있을 수도 있습니다."
        ),
        Role::CountsShape(shape) => {
            let shape = shape.name();
            tr!(
                "This line handles {shape}: without it, the program misses {shape} even where it now finds it. The fault may lie elsewhere.",
                "{shape} 모양은 이 줄에서 계산합니다. 이 줄을 빼면 지금은 찾는 위치에서도 놓칩니다. 원인은 다른 곳에 있을 수도 있습니다."
            )
        }
        Role::DecidesWhere => tr!(
            "Whether that line runs for a cell depends on {this}.",
            "그 줄을 어느 칸에서 실행할지는 이 반복문이나 조건이 정합니다."
        ),
        Role::Idle => tr!(
            "Removing {this} changes none of the shapes that it finds, so this may be the code for a missing shape.",
            "이 줄을 빼도 찾는 모양이 같습니다. 빠진 모양을 처리하려던 코드일 수 있습니다."
        ),
        Role::Runaway => tr!(
            "Without this loop, the program ends on that grid.",
            "이 반복문을 빼면 그 격자에서 프로그램이 끝납니다."
        ),
        Role::WholeArray => tr!(
            "An array is made, cleared or copied again and again at {this}. Doing that {REPEATS} times as often makes the program over {SLOWDOWN} times slower.",
            "이 부분은 배열을 거듭 만들거나 초기화하거나 복사합니다. 그 횟수를 {REPEATS}배로 늘려 보니 프로그램이 {SLOWDOWN}배 넘게 느려졌습니다."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_is_not_said_to_go_without_its_body() {
        assert_eq!(
            describe_lines(Role::Stray, 1, false),
            "Removing this line, and any lines that belong to it, fixes the counterexample."
        );
    }
}
