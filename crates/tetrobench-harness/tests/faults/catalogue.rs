//! The faults, each with what `judge` must say of it.

use tetrobench_core::{GridView, reference_answer};
use tetrobench_harness::internal::Kind::{self, *};
use tetrobench_harness::internal::Verdict;

use crate::searches::*;

pub struct Fault {
    pub name: &'static str,
    pub solve: fn(GridView<'_>) -> u32,
    /// Each finding's kind, and words that its message must hold.
    pub findings: &'static [(Kind, &'static str)],
    pub verdict: Verdict,
    /// In cells.
    pub largest_counterexample: usize,
}

fn fault(
    name: &'static str,
    findings: &'static [(Kind, &'static str)],
    solve: fn(GridView<'_>) -> u32,
) -> Fault {
    Fault { name, solve, findings, verdict: Verdict::WrongAnswer, largest_counterexample: 4 * 5 }
}

impl Fault {
    fn needing(self, cells: usize) -> Self {
        Self { largest_counterexample: cells, ..self }
    }

    fn crashing(self) -> Self {
        Self { verdict: Verdict::RuntimeError, ..self }
    }
}

const TS: [&str; 4] = ["T0", "T90", "T180", "T270"];

pub fn catalogue() -> Vec<Fault> {
    [missing(), too_high(), swapped(), incomplete(), too_small(), others()]
        .into_iter()
        .flatten()
        .collect()
}

fn missing() -> Vec<Fault> {
    vec![
        fault("no T", &[(MissingShape, ": T0, T90, T180, T270.")], |g| without(g, &TS)),
        fault("sound pruning, but no T", &[(MissingShape, ": T0, T90, T180, T270.")], |g| {
            walks(g, 0, false)
        }),
        fault("one J forgotten", &[(MissingShape, ": J270.")], |g| without(g, &["J270"])),
        fault("no square", &[(MissingShape, ": O.")], |g| without(g, &["O"])),
        fault("no mirror images", &[(MissingShape, ": Z0, Z90, J0, J90, J180, J270.")], |g| {
            placements(g, |at| !at.shape.name().starts_with(['Z', 'J']))
        }),
        fault("no rotations", &[(MissingShape, "these 14 shapes")], |g| {
            placements(g, |at| ["I0", "O", "L0", "S90", "T0"].contains(&at.shape.name()))
        }),
        fault("three cells", &[(MissingShape, "any of the 19")], |g| {
            Search { length: 3, ..Search::sound(g) }.run()
        }),
        fault("last row skipped", &[(MissedPlacement, "any shape at the bottom edge.")], |g| {
            placements(g, |at| gaps(g, at)[1] > 0)
        }),
        fault(
            "first column skipped by one L",
            &[(MissedPlacement, "L90 at the left edge.")],
            |g| placements(g, |at| at.shape.name() != "L90" || at.col > 0),
        ),
        fault("last corner skipped", &[(MissedPlacement, "in the bottom right corner.")], |g| {
            placements(g, |at| gaps(g, at)[1] + gaps(g, at)[3] > 0)
        }),
        fault(
            "T only at the edges",
            &[(MissedPlacement, "T0, T90, T180, T270 away from the edges.")],
            |g| placements(g, |at| !TS.contains(&at.shape.name()) || gaps(g, at).contains(&0)),
        )
        .needing(5 * 5),
        fault("one loop bound for all", &[(MissedPlacement, "of the bottom edge")], |g| {
            placements(g, |at| at.row + 3 < g.rows() && at.col + 3 < g.cols())
        }),
    ]
}

fn too_high() -> Vec<Fault> {
    vec![
        fault("no visited marks", &[(IllegalCells, "more than once")], |g| {
            Search { may_revisit: true, ..Search::sound(g) }.run()
        }),
        fault("diagonal steps", &[(IllegalCells, "disconnected")], |g| {
            reference_answer(g)
                .max(pattern(g, &[(0, 0), (0, 1), (1, 2), (1, 3)], |cell| get(g, cell)))
        }),
        fault("five cells", &[(IllegalCells, "5 cells")], |g| {
            Search { length: 5, ..Search::sound(g) }.from(cells(g).take(400))
        }),
        fault("any two cells out of 2x3", &[(IllegalCells, "disconnected")], |g| {
            reference_answer(g)
                .max(pattern(g, &[(0, 0), (1, 0), (0, 2), (1, 2)], |cell| get(g, cell)))
        }),
        fault("modulo", &[(IllegalCells, "wrap")], |g| {
            table(g, |(row, col)| get(g, (row % g.rows() as isize, col % g.cols() as isize)))
        }),
        fault("negative index", &[(IllegalCells, "wrapped")], |g| {
            let wrapped = |(row, col): Cell| {
                get(g, (if row < 0 { row + g.rows() as isize } else { row }, col))
            };
            reference_answer(g).max(pattern(g, &[(0, 0), (0, 1), (0, 2), (-1, 1)], wrapped))
        }),
        fault("flat array", &[(IllegalCells, "into the next")], |g| {
            table(g, |(row, col)| get(g, (row + col / g.cols() as isize, col % g.cols() as isize)))
        }),
        fault("offset typo", &[(MissingShape, ": L0."), (IllegalCells, "disconnected")], |g| {
            without(g, &["L0"])
                .max(pattern(g, &[(0, 0), (1, 0), (2, 0), (2, 2)], |cell| get(g, cell)))
        }),
        fault(
            "offset written twice",
            &[(MissingShape, ": Z0."), (IllegalCells, "more than once")],
            |g| {
                without(g, &["Z0"])
                    .max(pattern(g, &[(0, 0), (0, 1), (1, 1), (1, 1)], |cell| get(g, cell)))
            },
        ),
    ]
}

fn swapped() -> Vec<Fault> {
    vec![
        fault("header read as M N", &[(NonSquare, "6x10 and 10x6")], |g| {
            misread(g.cols(), g.rows(), |row, col| {
                g.at((row * g.rows() + col) / g.cols(), (row * g.rows() + col) % g.cols())
            })
        }),
        fault("N bounds the columns", &[(NonSquare, "a 6x10 grid")], |g| {
            placements(g, |at| at.col + at.shape.width() <= g.rows())
        }),
        fault("M bounds the rows of one shape", &[(NonSquare, "a 10x6 grid")], |g| {
            placements(g, |at| at.shape.name() != "S90" || at.row + 3 <= g.cols())
        }),
        fault("indices swapped", &[(NonSquare, "")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(col, row))
        })
        .crashing(),
    ]
}

fn incomplete() -> Vec<Fault> {
    const TOLD: &[(Kind, &str)] = &[(IncompleteSearch, "")];
    vec![
        fault("greedy growth", TOLD, greedy),
        fault("bound one cell short", TOLD, |g| {
            let largest = largest(g);
            Search {
                gives_up: &|sum, left, best| sum + (left - 1) * largest <= best,
                ..Search::sound(g)
            }
            .run()
        }),
        fault("walks with a bound one cell short", TOLD, |g| walks(g, 1, true)),
        fault(
            "the same, and no T",
            &[(MissingShape, ": T0, T90, T180, T270."), (IncompleteSearch, "")],
            |g| walks(g, 1, false),
        ),
        fault("prunes what wins by one", TOLD, |g| {
            let largest = largest(g);
            Search {
                gives_up: &|sum, left, best| sum + left * largest <= best + 1,
                ..Search::sound(g)
            }
            .run()
        }),
        fault("prunes by the average so far", TOLD, |g| {
            Search {
                gives_up: &|sum, left, best| left < 3 && sum * 4 / (4 - left) < best,
                ..Search::sound(g)
            }
            .run()
        }),
        fault("starts at the largest cells only", TOLD, |g| {
            let largest = Some(largest(g));
            Search::sound(g).from(cells(g).filter(|&cell| get(g, cell) == largest))
        }),
        fault("starts at the 100 largest cells", TOLD, |g| {
            let mut starts: Vec<_> = cells(g).collect();
            starts.sort_by_key(|&cell| std::cmp::Reverse(get(g, cell)));
            Search::sound(g).from(starts.into_iter().take(100))
        })
        .needing(40 * 40),
        fault("stops at 3990", TOLD, |g| {
            every_placement(g)
                .map(|at| at.sum(g))
                .find(|&sum| sum >= 3990)
                .unwrap_or_else(|| reference_answer(g))
        }),
    ]
}

fn too_small() -> Vec<Fault> {
    vec![
        fault("byte cells", &[(ValueLimit, "grid of 255s")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(row, col) % 256)
        }),
        fault("three digits", &[(ValueLimit, "grid of 999s")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(row, col) % 1000)
        }),
        fault("one digit", &[(ValueLimit, "grid of 9s")], |g| {
            misread(g.rows(), g.cols(), |row, col| g.at(row, col) % 10)
        }),
        fault("byte sum", &[(ValueLimit, "grid of 63s")], |g| reference_answer(g) % 256),
        fault(
            "100 by 100",
            &[(SizeLimit, "right at 100x4 and wrong at 101x4; right at 4x100")],
            |g| misread(g.rows().min(100), g.cols().min(100), |row, col| g.at(row, col)),
        )
        .needing(101 * 4),
        fault("499 rows", &[(SizeLimit, "right at 499x4")], |g| {
            assert!(g.rows() < 500, "index out of range");
            reference_answer(g)
        })
        .needing(500 * 4)
        .crashing(),
        fault("16-bit index", &[(SizeLimit, "right at 256x256")], |g| {
            misread(g.rows(), g.cols(), |row, col| {
                if row * g.cols() + col < 1 << 16 { g.at(row, col) } else { 0 }
            })
        })
        .needing(500 * 500),
        fault("1 MiB buffer", &[(SizeLimit, "long numbers")], |g| buffered(g, 1 << 20))
            .needing(483 * 483),
    ]
}

fn others() -> Vec<Fault> {
    vec![
        fault("hard-coded sample", &[(IgnoresInput, "19")], |_| 19),
        fault("one too many", &[(Unexplained, "")], |g| reference_answer(g) + 1),
        fault("always crashes", &[(Unexplained, "")], |_| panic!("no such file")).crashing(),
        fault(
            "no T, in bytes",
            &[(ValueLimit, "255s"), (MissingShape, ": T0, T90, T180, T270.")],
            |g| {
                let is_t = |at: tetrobench_core::Placement| TS.contains(&at.shape.name());
                let sum = |at: tetrobench_core::Placement| {
                    at.cells().iter().map(|&(row, col)| g.at(row, col) % 256).sum()
                };
                every_placement(g).filter(|&at| !is_t(at)).map(sum).max().unwrap()
            },
        ),
    ]
}
