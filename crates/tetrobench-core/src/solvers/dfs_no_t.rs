//! The classic mistake, kept to show what a failed check looks like: walks, and nothing else.
//!
//! ```text
//! ###   .#   .#.   #.
//! .#.   ##   ###   ##     never counted
//!       .#         #.
//! ```

use super::dfs::best_walk;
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
        best_walk(grid, |_| false)
    }
}
