//! The classic mistake, kept to show what a failed check looks like: walks, and nothing else.
//!
//! ```text
//! ###   .#   .#.   #.
//! .#.   ##   ###   ##     never counted
//!       .#         #.
//! ```

use tetrobench_locale::tr;

use super::dfs::search;
use super::work::walks;
use super::{BuiltIn, Work};
use crate::{GridView, Solver};

pub(super) struct DfsNoT;

impl Solver for DfsNoT {
    fn name(&self) -> &str {
        "dfs-no-t"
    }

    fn description(&self) -> &str {
        "Wrong on purpose: dfs without the T. Runs only when named"
    }

    fn is_wrong_on_purpose(&self) -> bool {
        true
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search::<false>(grid)
    }
}

impl BuiltIn for DfsNoT {
    fn idea(&self) -> String {
        tr!("Wrong on purpose: no T", "일부러 ㅗ 모양을 뺀 DFS")
    }

    fn reason(&self) -> String {
        tr!(
            "It takes the same walks as dfs, marking cells and clearing them again at every \
             step.",
            "dfs와 같은 경로를 따라가며, 한 칸 갈 때마다 방문 표시를 했다가 다시 지웁니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(walks(grid.size()), grid))
    }
}
