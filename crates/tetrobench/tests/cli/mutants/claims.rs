//! Holds each claim of a finding, and of its hint, against what the mutant really does.

use std::time::Duration;

use tetrobench_core::{Grid, Placement, SHAPES, Shape, Size};
use tetrobench_diagnose::finding::{Cause, Edge, Evidence, Finding, Flaw, Layout, Place, Slowness};
use tetrobench_diagnose::{Counterexample, Outcome, Subject};

use super::mutate::{Change, Mutant};
use super::witness::{Cell, Spot, Witness, changed, right_answer, size, sum_of};

/// The claim that does not hold, if there is one.
pub type Refuted = Result<(), &'static str>;

pub fn claim(what: &'static str, holds: bool) -> Refuted {
    if holds { Ok(()) } else { Err(what) }
}

pub fn check(finding: &Finding, found: &Counterexample, mutant: &Mutant, it: &Witness) -> Refuted {
    let always = |model: &dyn Fn(&Grid) -> i64| {
        claim(
            "on every grid",
            it.holds_on_random_grids(|grid| it.answer(grid) == Some(model(grid))),
        )
    };
    match finding {
        Finding::MissingShapes { shapes, .. } => missing(shapes, it),
        Finding::MissedPlacements { misses, .. } => missed(misses, it),
        Finding::IllegalCells { evidence, answer, flaw, .. } => {
            illegal(evidence, *answer, flaw, it)
        }
        Finding::NotASum { evidence: Evidence { grid, cells, .. }, rise, .. } => {
            let raised = changed(grid, |cell, value| value + u16::from(cell == cells[0]));
            claim("the rise", it.answer(&raised) == it.answer(grid).map(|answer| answer + rise))?;
            claim("a multiplication", mutant.text.contains('*'))
        }
        Finding::NonSquare { oblongs, .. } => {
            let fails = |&size: &Size| {
                let spots = SHAPES.into_iter().flat_map(|shape| shape.placements(size));
                spots.into_iter().any(|placement| !it.counts((size, placement)))
            };
            claim("fails on the oblongs", !oblongs.is_empty() && oblongs.iter().all(fails))
        }
        Finding::Misread(layout) => always(&|grid| right_answer(&misread(grid, *layout))),
        Finding::SizeLimit { steps, .. } => steps.iter().try_for_each(|step| {
            let counts = |shape, size| it.counts(in_last_corner(shape, size));
            // What lies past an array's end may beat low values only.
            let fails_on_ones = || !it.is_right(&it.noise(step.wrong, 1..=1));
            let is_a_step = |&shape: &Shape| {
                counts(shape, step.right) && (!counts(shape, step.wrong) || fails_on_ones())
            };
            claim("right, then wrong", SHAPES.iter().any(is_a_step))
        }),
        Finding::ValueLimit { largest, .. } => {
            let is_right = |value| it.is_right(&it.noise(size(5, 5), value..=value));
            let largest = usize::from(*largest);
            claim("right, then wrong", is_right(largest) && !is_right(largest + 1))
        }
        Finding::IncompleteSearch { evidence: Evidence { grid, cells, .. }, .. } => {
            claim(
                "missed here",
                it.answer(grid).is_some_and(|answer| answer < sum_of(grid, cells)),
            )?;
            claim("counted with other values", is_ever_added(grid.size(), cells, it))
        }
        Finding::Floor(floor) => always(&|grid| right_answer(grid).max(*floor)),
        Finding::OffBy(difference) => always(&|grid| right_answer(grid) + difference),
        Finding::IgnoresInput(answer) => always(&|_| *answer),
        Finding::ExtraOutput { expected, output, .. } => {
            claim("holds the answer", output.contains(&expected.to_string()))?;
            claim("is no plain number", it.answer(&found.grid).is_none())
        }
        Finding::NoOutput { .. } => {
            claim("silent", it.holds_on_random_grids(|grid| it.run(grid).stdout.trim().is_empty()))
        }
        Finding::AlwaysCrashes => {
            let crashes = |grid: &Grid| matches!(it.run(grid).outcome, Outcome::Crashed(_));
            claim("crashes on 1s", crashes(&it.noise(size(4, 4), 1..=1)))
        }
        Finding::TooSlow { slowness, .. } => {
            let again = it.program.attempt_warm_within(&found.grid, Duration::from_millis(500));
            claim("is slow", again.unwrap().answer().is_none())?;
            claim("never waits", *slowness != Slowness::Waiting)
        }
        // Only memory that was never set, or is not its own, can make these programs vary.
        Finding::Flaky { .. } => claim("varies", super::lines::is_undefined(it.program, found)),
        Finding::Unexplained(_) => Ok(()),
        Finding::WrongMethod { evidence: Evidence { grid, cells, .. }, .. } => {
            claim("its answer", it.answer(grid) == Some(sum_of(grid, cells)) && !it.is_right(grid))
        }
        _ => Err("a finding that this test does not know"),
    }?;
    finding.cause().map_or(Ok(()), |cause| check_cause(cause, finding, mutant, it))
}

fn missing(shapes: &[Shape], it: &Witness) -> Refuted {
    let count = (200 / shapes.len()).min(40);
    let spots = shapes.iter().flat_map(|&shape| it.spots(shape, count, |_| true));
    claim("never counted", misses_all(spots.collect(), it))
}

fn missed(misses: &[(Shape, Place)], it: &Witness) -> Refuted {
    misses.iter().try_for_each(|&(shape, place)| {
        let spots = match place {
            Place::Example(size, placement) => vec![(size, placement)],
            // Few sizes have some places, such as a side of exactly 4.
            _ => it.spots(shape, 200, |spot| lies_in(place, spot)).into_iter().take(8).collect(),
        };
        claim("missed there", misses_all(spots, it))
    })
}

fn misses_all(spots: Vec<Spot>, it: &Witness) -> bool {
    !spots.is_empty() && !spots.into_iter().any(|spot| it.counts(spot))
}

fn lies_in(place: Place, (size, placement): Spot) -> bool {
    let gap = |edge| {
        let gaps = placement.cells().map(|(row, col)| match edge {
            Edge::Top => row,
            Edge::Bottom => size.rows() - 1 - row,
            Edge::Left => col,
            Edge::Right => size.cols() - 1 - col,
        });
        gaps.into_iter().min().unwrap()
    };
    let touches_any = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right].map(gap).contains(&0);
    match place {
        Place::Near(edge, most) => gap(edge) <= most,
        Place::Corner(end, side) => gap(end) + gap(side) == 0,
        Place::AnyEdge => touches_any,
        Place::SideOfFour => [(Edge::Top, Edge::Bottom), (Edge::Left, Edge::Right)]
            .iter()
            .any(|&(a, b)| gap(a) + gap(b) == 0),
        Place::CentreInside => {
            let cells = placement.cells();
            let shared = |of: fn(&Cell) -> usize| {
                cells
                    .iter()
                    .map(of)
                    .find(|&it| cells.iter().filter(|cell| of(cell) == it).count() > 1)
                    .unwrap()
            };
            (1..size.rows() - 1).contains(&shared(|it| it.0))
                && (1..size.cols() - 1).contains(&shared(|it| it.1))
        }
        _ => !touches_any,
    }
}

fn illegal(
    Evidence { grid, cells, .. }: &Evidence,
    answer: i64,
    flaw: &Flaw,
    it: &Witness,
) -> Refuted {
    claim("its answer", it.answer(grid) == Some(answer) && answer != right_answer(grid))?;
    let mut distinct = cells.clone();
    distinct.dedup();
    let touching =
        |a: &Cell| distinct.iter().filter(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1).count();
    let (rest, is_flawed) = match flaw {
        Flaw::Count => (0, cells.len() != 4),
        Flaw::Repeated => (0, distinct.len() < cells.len()),
        // Four cells are joined just when three pairs of them touch.
        Flaw::Disconnected => (0, distinct.iter().map(touching).sum::<usize>() < 2 * 3),
        Flaw::Subtracts(taken) => (-sum_of(grid, taken), true),
        Flaw::Constant(constant) => (*constant, true),
        _ => return Err("a flaw that this test does not know"),
    };
    claim("the flaw", is_flawed)?;
    claim("the sum", sum_of(grid, cells) + rest == answer)?;
    // Other cells with the same values would give that sum too, but would not follow these up.
    let raised = changed(grid, |cell, value| (value + u16::from(cells.contains(&cell))).min(1000));
    let rise = sum_of(&raised, cells) - sum_of(grid, cells);
    claim("these very cells", it.answer(&raised).is_some_and(|new| new >= answer + rise))
}

fn check_cause(cause: Cause, finding: &Finding, mutant: &Mutant, it: &Witness) -> Refuted {
    let shapes = finding.shapes();
    let changed_line = mutant.text.lines().nth(mutant.line - 1).unwrap();
    let holds = match cause {
        Cause::OnlyWalks | Cause::NoMirrorImages | Cause::NoRotations | Cause::OneShape => {
            SHAPES.into_iter().all(|shape| shapes.contains(&shape) || it.ever_counts(shape))
        }
        Cause::StartStaysMarked | Cause::StepsStayMarked | Cause::FloodFill => {
            mutant.change == Change::Dropped || changed_line.to_lowercase().contains("vis")
        }
        Cause::Bounds => shapes.into_iter().all(|shape| {
            (0..30).any(|_| it.counts((size(13, 13), Placement { shape, row: 5, col: 5 })))
        }),
        Cause::StepsBack => [(4, 5), (6, 5), (5, 4), (5, 6)].into_iter().all(|beside| {
            let grid = it.planted(size(11, 11), &[(5, 5), beside]);
            it.answer(&grid).is_some_and(|answer| answer > sum_of(&grid, &[(5, 5), beside]) + 500)
        }),
        Cause::Offsets => is_added_inside(finding.evidence().unwrap(), it),
        Cause::RowRunsOn | Cause::WrapsRound => !is_added_inside(finding.evidence().unwrap(), it),
        Cause::SidesMixedUp => mutant.change == Change::Variable,
        Cause::FixedSide => {
            let limit = finding.limit().unwrap();
            (limit.saturating_sub(3)..limit + 4).any(|near| mutant.text.contains(&near.to_string()))
        }
        // No change of one token brings these about.
        _ => false,
    };
    claim("the cause", holds)
}

/// Whether the same pattern is added in the middle of a much larger grid.
fn is_added_inside(Evidence { grid, cells, .. }: &Evidence, it: &Witness) -> bool {
    let side = grid.size().rows().max(grid.size().cols()) + 15;
    let moved: Vec<_> = cells.iter().map(|&(row, col)| (row + 7, col + 6)).collect();
    side <= 500
        && (0..8).any(|_| {
            let grid = it.planted(size(side, side), &moved);
            it.answer(&grid).is_some_and(|answer| answer >= sum_of(&grid, &moved))
        })
}

/// Tries values that are even, and values of which one stands out.
fn is_ever_added(size: Size, cells: &[Cell], it: &Witness) -> bool {
    (0..60).any(|round| {
        let lowered = |cell, value: u16| match cells.iter().position(|&own| own == cell) {
            Some(index) if round % 5 != 4 && round % 5 != index => value / it.number(2..=12) as u16,
            Some(_) => value,
            None => 1,
        };
        let grid = changed(&it.planted(size, cells), lowered);
        it.answer(&grid) == Some(sum_of(&grid, cells))
    })
}

fn in_last_corner(shape: Shape, size: Size) -> Spot {
    (size, shape.placements(size).last().unwrap())
}

fn misread(grid: &Grid, layout: Layout) -> Grid {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let (held, per_row) = match layout {
        Layout::ShortRows => (size(rows, cols - 1), cols - 1),
        Layout::LongRows => (size(rows, cols), cols + 1),
        _ => (size(cols, rows), rows),
    };
    Grid::from_fn(held, |row, col| *grid.cells().get(row * per_row + col).unwrap_or(&0)).unwrap()
}
