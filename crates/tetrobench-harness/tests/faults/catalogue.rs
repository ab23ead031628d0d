//! The known mistakes and some odder faults, each with what `judge` must say of it.

use tetrobench_cases::mistakes::find_variant;
use tetrobench_core::{GridView, reference_answer};
use tetrobench_diagnose::Verdict;
use tetrobench_diagnose::finding::Cause::{self, *};

use crate::searches::*;

pub struct Fault {
    pub name: &'static str,
    pub solve: Box<dyn Fn(GridView<'_>) -> u32 + Sync>,
    /// Each finding's kind, and words that its message must hold.
    pub findings: &'static [(&'static str, &'static str)],
    /// Every cause that may be named, and must be.
    pub causes: Vec<Cause>,
    pub verdict: Verdict,
    /// In cells.
    pub largest_counterexample: usize,
}

fn fault(
    name: &'static str,
    findings: &'static [(&'static str, &'static str)],
    solve: impl Fn(GridView<'_>) -> u32 + Sync + 'static,
) -> Fault {
    Fault {
        name,
        solve: Box::new(solve),
        findings,
        causes: Vec::new(),
        verdict: Verdict::WrongAnswer,
        largest_counterexample: 4 * 5,
    }
}

/// One of the product's known mistakes.
fn known(name: &'static str, findings: &'static [(&'static str, &'static str)]) -> Fault {
    let variant = find_variant(name).unwrap();
    fault(name, findings, |grid| variant.answer(grid).expect("index out of range"))
}

impl Fault {
    fn needing(self, cells: usize) -> Self {
        Self { largest_counterexample: cells, ..self }
    }

    fn because(mut self, cause: Cause) -> Self {
        self.causes.push(cause);
        self
    }

    fn crashing(self) -> Self {
        Self { verdict: Verdict::RuntimeError, ..self }
    }
}

const TS: [&str; 4] = ["T0", "T90", "T180", "T270"];

pub fn catalogue() -> Vec<Fault> {
    [missing(), too_high(), swapped(), incomplete(), methods(), too_small(), others()]
        .into_iter()
        .flatten()
        .collect()
}

fn missing() -> Vec<Fault> {
    vec![
        known("no-t", &[("missing-shape", ": T0, T90, T180, T270.")]).because(OnlyWalks),
        fault("sound pruning, but no T", &[("missing-shape", ": T0, T90, T180, T270.")], |g| {
            walks(g, 0, false)
        })
        .because(OnlyWalks),
        known("omitted-shape:J270", &[("missing-shape", ": J270.")]).because(OneShape),
        known("omitted-shape:O", &[("missing-shape", ": O.")]).because(OneShape),
        known("no-mirror-images", &[("missing-shape", ": Z0, Z90, J0, J90, J180, J270.")])
            .because(NoMirrorImages),
        known("no-rotations", &[("missing-shape", "these 14 shapes")]).because(NoRotations),
        fault("three cells", &[("illegal-cells", "3 cells instead")], |g| {
            Search { length: 3, ..Search::sound(g) }.run()
        }),
        known("start-stays-marked", &[("missing-shape", ": S0, L90, J180.")])
            .because(StartStaysMarked),
        known("steps-stay-marked", &[("missing-shape", ""), ("missed-placement", "")])
            .because(StepsStayMarked),
        fault(
            "last row skipped",
            &[("missed-placement", "every shape at the bottom edge.")],
            |g| placements(g, |at| gaps(g, at)[1] > 0),
        )
        .because(Bounds),
        known("misses-left:L90", &[("missed-placement", "L90 at the left edge.")]).because(Bounds),
        fault("last corner skipped", &[("missed-placement", "in the bottom right corner.")], |g| {
            placements(g, |at| gaps(g, at)[1] + gaps(g, at)[3] > 0)
        })
        .because(Bounds),
        fault(
            "T only at the edges",
            &[("missed-placement", "T0, T90, T180, T270 away from the edges.")],
            |g| placements(g, |at| !TS.contains(&at.shape.name()) || gaps(g, at).contains(&0)),
        )
        .needing(5 * 5),
        known(
            "side-of-four:I0",
            &[("missed-placement", "I0 along a side whose length is exactly 4.")],
        )
        .needing(4 * 4),
        fault(
            "no T with its centre inside",
            &[("missed-placement", "every T whose centre is off the border.")],
            |g| {
                placements(g, |at| match at.shape.name() {
                    "T0" => gaps(g, at)[0] == 0,
                    "T180" => gaps(g, at)[1] == 0,
                    "T270" => gaps(g, at)[2] == 0,
                    "T90" => gaps(g, at)[3] == 0,
                    _ => true,
                })
            },
        ),
        fault("one loop bound for all", &[("missed-placement", "J270 at the bottom edge.")], |g| {
            placements(g, |at| at.row + 3 < g.rows() && at.col + 3 < g.cols())
        })
        .because(Bounds),
    ]
}

fn too_high() -> Vec<Fault> {
    vec![
        fault("no visited marks", &[("illegal-cells", "more than once")], |g| {
            Search { may_revisit: true, ..Search::sound(g) }.run()
        })
        .because(StepsBack),
        known("diagonal-step", &[("illegal-cells", "disconnected")]).because(Offsets),
        fault("five cells", &[("illegal-cells", "5 cells")], |g| {
            Search { length: 5, ..Search::sound(g) }.from(cells(g).take(400))
        }),
        known("window-corners", &[("illegal-cells", "disconnected")]).because(Offsets),
        fault("modulo", &[("illegal-cells", "wrap")], |g| {
            table(g, |(row, col)| get(g, (row % g.rows() as isize, col % g.cols() as isize)))
        })
        .because(WrapsRound),
        fault("negative index", &[("illegal-cells", "wraps round")], |g| {
            let wrapped = |(row, col): Cell| {
                get(g, (if row < 0 { row + g.rows() as isize } else { row }, col))
            };
            reference_answer(g).max(pattern(g, &[(0, 0), (0, 1), (0, 2), (-1, 1)], wrapped))
        })
        .because(WrapsRound),
        fault("negative column in one shape", &[("illegal-cells", "wraps round")], |g| {
            let wrapped = |(row, col): Cell| {
                get(g, (row, if col < 0 { col + g.cols() as isize } else { col }))
            };
            reference_answer(g).max(pattern(g, &[(0, 0), (1, 0), (2, 0), (1, -1)], wrapped))
        })
        .because(WrapsRound),
        fault("flat array", &[("illegal-cells", "into the next")], |g| {
            table(g, |(row, col)| get(g, (row + col / g.cols() as isize, col % g.cols() as isize)))
        })
        .because(RowRunsOn),
        fault(
            "no guards on an array 500 wide",
            &[("illegal-cells", "At M = 500, a row runs into")],
            |g| table(g, |(row, col)| get(g, (row + col / 500, col % 500)).or(Some(0))),
        )
        .because(RowRunsOn)
        .needing(4 * 500),
        fault(
            "offset typo",
            &[("missing-shape", ": L0."), ("illegal-cells", "disconnected")],
            |g| {
                without(g, &["L0"])
                    .max(pattern(g, &[(0, 0), (1, 0), (2, 0), (2, 2)], |cell| get(g, cell)))
            },
        )
        .because(OneShape)
        .because(Offsets),
        fault(
            "offset written twice",
            &[("missing-shape", ": Z0."), ("illegal-cells", "more than once")],
            |g| {
                without(g, &["Z0"])
                    .max(pattern(g, &[(0, 0), (0, 1), (1, 1), (1, 1)], |cell| get(g, cell)))
            },
        )
        .because(OneShape)
        .because(Offsets),
    ]
}

fn swapped() -> Vec<Fault> {
    vec![
        known("header-swapped", &[("non-square", "M rows of N")]),
        fault("N bounds the columns", &[("non-square", "wrong on 4x")], |g| {
            placements(g, |at| at.col + at.shape.width() <= g.rows())
        })
        .because(SidesMixedUp),
        known("m-bounds-rows:S90", &[("non-square", "x4.")]).because(SidesMixedUp),
        fault("indices swapped", &[("non-square", "")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(col, row))
        })
        .because(SidesMixedUp)
        .crashing(),
    ]
}

fn incomplete() -> Vec<Fault> {
    const TOLD: &[(&str, &str)] = &[("incomplete-search", "")];
    vec![
        known("returns-on-record", TOLD),
        known("short-bound", TOLD),
        fault("walks with a bound one cell short", TOLD, |g| walks(g, 1, true)),
        fault(
            "the same, and no T",
            &[("missing-shape", ": T0, T90, T180, T270."), ("incomplete-search", "")],
            |g| walks(g, 1, false),
        ),
        known("tight-bound", TOLD),
        known("prunes-by-average", TOLD),
        fault("starts at the 100 largest cells", TOLD, |g| {
            let mut starts: Vec<_> = cells(g).collect();
            starts.sort_by_key(|&cell| std::cmp::Reverse(get(g, cell)));
            Search::sound(g).from(starts.into_iter().take(100))
        })
        .needing(40 * 40),
        known("good-enough", TOLD),
    ]
}

fn methods() -> Vec<Fault> {
    const INCOMPLETE: &[(&str, &str)] =
        &[("incomplete-search", ""), ("wrong-method", "it answers like")];
    const MISSING: &[(&str, &str)] = &[("miss", ""), ("wrong-method", "it answers like")];
    vec![
        known("greedy-walk", INCOMPLETE).because(GreedyWalk),
        known("best-neighbour", INCOMPLETE).because(BestNeighbour),
        known("from-largest", INCOMPLETE).because(FromLargest),
        known("window-top", &[("illegal-cells", "disconnected"), ("wrong-method", "2x3")])
            .because(Offsets)
            .because(WindowTop),
        known("breadth-first", MISSING).because(BreadthFirst),
        known("first-four", MISSING).because(FirstFour),
        known("flood-fill", MISSING).because(FloodFill),
    ]
}

fn too_small() -> Vec<Fault> {
    vec![
        known("byte-cells", &[("value-limit", "grid of 255s")]).because(CellInByte),
        known("three-digits", &[("value-limit", "grid of 999s")]).because(Digits),
        fault("one digit", &[("value-limit", "grid of 9s")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(row, col) % 10)
        })
        .because(Digits),
        fault("byte sum", &[("value-limit", "grid of 63s")], |g| reference_answer(g) % 256)
            .because(SumInByte),
        fault("100 by 100", &[("size-limit", "right at 4x100 and wrong at 4x101")], |g| {
            misread(g.rows().min(100), g.cols().min(100), |row, col| g.at(row, col))
        })
        .because(FixedSide)
        .needing(101 * 4),
        known("too-few-rows", &[("size-limit", "right at 499x4")])
            .because(FixedSide)
            .needing(500 * 4)
            .crashing(),
        fault("16-bit index", &[("size-limit", "right at 256x256")], |g| {
            misread(g.rows(), g.cols(), |row, col| {
                if row * g.cols() + col < 1 << 16 { g.at(row, col) } else { 0 }
            })
        })
        .needing(500 * 500),
        known("1-mb-buffer", &[("size-limit", "long numbers")])
            .because(TextLength)
            .needing(500 * 500),
    ]
}

fn others() -> Vec<Fault> {
    vec![
        fault("hard-coded sample", &[("ignores-input", "19")], |_| 19),
        fault("best starts at 999", &[("starts-too-high", "999")], |g| {
            reference_answer(g).max(999)
        }),
        fault("one too few", &[("off-by-constant", "too low by exactly 1 ")], |g| {
            reference_answer(g) - 1
        }),
        fault("rows one short", &[("misread-rows", "M - 1")], |g| {
            misread(g.rows(), g.cols() - 1, |row, col| number(g, row * (g.cols() - 1) + col))
        }),
        fault("rows one long", &[("misread-rows", "M + 1")], |g| {
            misread(g.rows(), g.cols(), |row, col| number(g, row * (g.cols() + 1) + col))
        }),
        fault("a product for a sum", &[("not-a-sum", "")], |g| {
            reference_answer(g).max(g.at(0, 0) * g.at(0, 1) + g.at(0, 2) + g.at(0, 3))
        }),
        fault("one more for the square", &[("illegal-cells", "cells and 1,")], |g| {
            reference_answer(g).max(placements(g, |at| at.shape.name() == "O") + 1)
        }),
        fault("a remainder of the answer added", &[("unexplained", "found none")], |g| {
            reference_answer(g) + (reference_answer(g) % 7) * 10
        }),
        fault("one too many", &[("off-by-constant", "too high by exactly 1 ")], |g| {
            reference_answer(g) + 1
        }),
        fault("always crashes", &[("always-crashes", "")], |_| panic!("no such file")).crashing(),
        fault(
            "no T, in bytes",
            &[("value-limit", "255s"), ("missing-shape", ": T0, T90, T180, T270.")],
            |g| {
                let is_t = |at: tetrobench_core::Placement| TS.contains(&at.shape.name());
                let sum = |at: tetrobench_core::Placement| {
                    at.cells().iter().map(|&(row, col)| g.at(row, col) % 256).sum()
                };
                every_placement(g).filter(|&at| !is_t(at)).map(sum).max().unwrap()
            },
        )
        .because(CellInByte)
        .because(OnlyWalks),
    ]
}
