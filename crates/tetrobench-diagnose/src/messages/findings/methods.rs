//! A wrong method, and where it goes astray.

use tetrobench_core::reference_answer;
use tetrobench_locale::tr;

use crate::probes::finding::{Cause, Evidence};

pub(super) fn describe(evidence: &Evidence, cause: Cause, grids: usize, wrong: usize) -> String {
    let grid = evidence.grid.view();
    // A saved run may have been edited.
    let cells = evidence.cells.iter().filter(|&&(row, col)| row < grid.rows() && col < grid.cols());
    let values: Vec<_> = cells.map(|&(row, col)| grid.at(row, col)).collect();
    let terms = values.iter().map(u32::to_string).collect::<Vec<_>>().join(" + ");
    let (sum, right, method) = (values.iter().sum::<u32>(), reference_answer(grid), name(cause));
    tr!(
        "On all {grids} grids tried, {wrong} wrong answers included, it answers like {method}. On this grid that method picks the marked cells, {terms} = {sum}, where the answer is {right}.",
        "시험한 격자 {grids}개에서 오답 {wrong}개까지 모두 {method}와 답이 같습니다. 이 격자에서 그 방법은 표시한 칸({terms} = {sum})을 고르지만 정답은 {right}입니다."
    )
}

/// A noun phrase. In Korean each ends in a vowel.
fn name(cause: Cause) -> String {
    match cause {
        Cause::GreedyWalk => tr!(
            "a greedy walk, which always steps to the largest neighbour",
            "늘 가장 큰 이웃으로 이동하는 그리디 풀이"
        ),
        Cause::BestNeighbour => tr!(
            "greedy growth, which always adds the largest neighbour of the cells so far",
            "고른 칸들의 가장 큰 이웃을 붙여 나가는 그리디 풀이"
        ),
        Cause::WindowTop => tr!(
            "a search that takes the four largest cells of each 2x3 window",
            "2x3 영역마다 가장 큰 네 칸을 고르는 풀이"
        ),
        Cause::BreadthFirst => tr!(
            "a breadth-first search, which keeps only the first path to each cell",
            "칸마다 처음 닿은 경로만 남기는 BFS 풀이"
        ),
        Cause::FirstFour => tr!(
            "a breadth-first search that adds the first four cells that it reaches",
            "먼저 닿은 네 칸만 더하는 BFS 풀이"
        ),
        Cause::FloodFill => tr!(
            "a flood fill, whose visited marks stay until the next start",
            "시작 칸이 바뀔 때까지 방문 표시를 지우지 않는 DFS 풀이"
        ),
        _ => {
            tr!("a search that looks only round the largest cells", "가장 큰 칸의 주변만 보는 풀이")
        }
    }
}

#[cfg(test)]
mod tests {
    use tetrobench_core::{Grid, Size};

    use super::*;

    #[test]
    fn cells_outside_the_grid_are_left_out_of_the_sum() {
        let grid = Grid::new(Size::new(4, 4).unwrap(), [1, 2, 3, 4].repeat(4)).unwrap();
        let evidence = Evidence { grid, cells: vec![(0, 0), (0, 4), (0, 1), (usize::MAX, 0)] };
        let text = describe(&evidence, Cause::GreedyWalk, 60, 9);
        assert!(text.contains("cells, 1 + 2 = 3, where the answer is 16"), "{text}");
    }
}
