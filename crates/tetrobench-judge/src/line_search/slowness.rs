//! Finds a loop that never ends, or the statements that go through a whole array for each cell.

use std::io;
use std::time::Duration;

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_core::Grid;
use tetrobench_diagnose::finding::Slowness;
use tetrobench_diagnose::{Finding, Outcome};
use tetrobench_programs::solution::Unnamed;
use tetrobench_runner::source::Form;
use tetrobench_runner::toolchain::Family;

use crate::edits::{Outline, whole_array_statements};
use crate::experiment::Lab;
use crate::explanation::Explanation;
use crate::faulty_lines::{FaultyLines, Line, Role};

/// Each experiment that changes nothing costs much of the time limit.
const MOST_LOOPS: usize = 16;
const MOST_ARRAYS: usize = 6;
/// If running a statement so many times as often makes the program so many times slower, the statement takes
/// at least a twentieth of its time. A busy machine does not triple a CPU time.
pub(crate) const REPEATS: usize = 40;
pub(crate) const SLOWDOWN: u32 = 3;
/// Enough work to stand out from starting a process.
const ENOUGH_WORK: Duration = Duration::from_millis(200);
/// The program's own limit may be too short for that.
const MOST_WORK: Duration = Duration::from_secs(5);

pub(super) fn find(
    lab: &Lab<'_>,
    explanation: &Explanation,
    faulty: &mut FaultyLines,
) -> io::Result<()> {
    let outline = Outline::of(&lab.code);
    let may_be_superlinear = |finding: &Finding| {
        use Slowness::{CannotTell, Superlinear};
        matches!(finding, Finding::TooSlow { slowness: Superlinear(_) | CannotTell, .. })
    };
    let (role, statements) = if lab.probes[0].is_small() {
        (Role::Runaway, endless_loop(lab, &outline)?)
    } else if explanation.findings.iter().any(may_be_superlinear) {
        (Role::WholeArray, costly_arrays(lab, &outline)?)
    } else {
        return Ok(());
    };
    for at in statements {
        faulty.lines.push(Line::of(&outline, at, role, false));
        faulty.suspects.others.push(outline.line(at));
    }
    Ok(())
}

/// The one loop without which the program ends, or none.
fn endless_loop(lab: &Lab<'_>, outline: &Outline<'_, '_>) -> io::Result<Vec<usize>> {
    let ending = lab.statements_where(
        outline.all(Form::Loop).take(MOST_LOOPS),
        |at| outline.removing(&[at]),
        |variant| {
            let outcome = lab.attempt(variant, &lab.probes[0].case)?.outcome;
            Ok(matches!(outcome, Outcome::Answer(_) | Outcome::NotANumber))
        },
    )?;
    // Leaving out a loop that only leads to the endless one ends the program too.
    let is_innermost =
        |&at: &usize| !ending.iter().any(|&it| outline.around(it).any(|outer| outer == at));
    let innermost: Vec<_> = ending.iter().copied().filter(is_innermost).collect();
    Ok(if innermost.len() == 1 { innermost } else { Vec::new() })
}

/// Each is repeated, and not taken away: the rest of the program may need the array, and where
/// several statements share the work, the loss of one would not show.
fn costly_arrays(lab: &Lab<'_>, outline: &Outline<'_, '_>) -> io::Result<Vec<usize>> {
    let statements = whole_array_statements(outline);
    if statements.is_empty() {
        return Ok(statements);
    }
    let Some((grid, time)) = part_that_takes_a_while(lab)? else { return Ok(Vec::new()) };
    let repeating = |at: usize| {
        let text = outline.text(at);
        let repeats = match lab.code.family {
            Family::Python => [text; REPEATS - 1].join("; "),
            // Without the barrier, the optimiser would keep only the last.
            Family::C | Family::Cpp => {
                format!("{{ {text} __asm__ volatile(\"\" ::: \"memory\"); }}").repeat(REPEATS - 1)
            }
            _ => format!("{{ {text} }}").repeat(REPEATS - 1),
        };
        outline.surrounding(at, &repeats, "")
    };
    lab.statements_where(statements.into_iter().take(MOST_ARRAYS), repeating, |variant| {
        let outcome = variant.attempt_fresh(&grid, SLOWDOWN * time)?.outcome;
        Ok(matches!(outcome, Outcome::TimedOut(timeout) if !timeout.was_waiting))
    })
}

/// A corner of the counterexample, and the CPU time of a fresh run on it.
fn part_that_takes_a_while(lab: &Lab<'_>) -> io::Result<Option<(Grid, Duration)>> {
    let (whole, mut start_up) = (lab.counterexample.grid.view(), None);
    let longest = whole.rows().max(whole.cols());
    for side in
        std::iter::successors(Some(8), |side| Some(side * 7 / 5)).take_while(|&it| it < longest)
    {
        lab.deadline.check()?;
        let part = size(side.min(whole.rows()), side.min(whole.cols()));
        let part = Canvas::from_fn(part, |row, col| whole.row(row)[col]).into_grid();
        let attempt = Unnamed(lab.program.launcher()).attempt_within(&part, MOST_WORK)?;
        let Some(time) = attempt.answer().map(|_| attempt.judged_time()) else { break };
        if time >= *start_up.get_or_insert(time) + ENOUGH_WORK {
            return Ok(Some((part, time)));
        }
    }
    Ok(None)
}
