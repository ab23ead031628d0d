//! What experiments on a wrong solver have shown.
#![warn(missing_docs)]

use std::time::Duration;

use tetrobench_core::{Grid, Placement, Shape, Size};

/// A mistake that probes have confirmed. A `cause` is set only if a further probe has told it
/// from the other causes of the same behaviour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its own fields")]
pub enum Finding {
    /// These shapes were missed wherever they were planted, on grids of several sizes. With
    /// `is_partial`, probing ended before every other shape had been tried.
    #[non_exhaustive]
    MissingShapes { shapes: Vec<Shape>, cause: Option<Cause>, is_partial: bool },
    /// Each shape is missed in its place, and found in others.
    #[non_exhaustive]
    MissedPlacements { misses: Vec<(Shape, Place)>, cause: Option<Cause> },
    /// The `answer` to the evidence's grid is made of cells that are no tetromino.
    #[non_exhaustive]
    IllegalCells { evidence: Evidence, answer: i64, flaw: Flaw, cause: Option<Cause> },
    /// Raising the evidence's one cell by 1 raises the answer by `rise`, and by `doubled_rise`
    /// once every cell is doubled. In a sum the two would be equal.
    #[non_exhaustive]
    NotASum { evidence: Evidence, rise: i64, doubled_rise: i64 },
    /// It fails on these oblongs with a shape that it finds on the squares of both their sides.
    #[non_exhaustive]
    NonSquare { oblongs: Vec<Size>, cause: Option<Cause> },
    /// Its answers are those of the same numbers laid out in another way.
    Misread(Layout),
    /// One probe, grown in one direction or another, is answered rightly only up to these steps.
    #[non_exhaustive]
    SizeLimit { steps: Vec<SizeStep>, cause: Option<Cause> },
    /// It is right when every cell is `largest`, and wrong when every cell is one more.
    #[non_exhaustive]
    ValueLimit { largest: u16, cause: Option<Cause> },
    /// Whether it counts a placement depends on the values. The evidence is one that it misses.
    #[non_exhaustive]
    IncompleteSearch { evidence: Evidence },
    /// It gives this number whenever the right answer is less.
    Floor(i64),
    /// Its answers differ from the right ones by this much.
    OffBy(i64),
    /// It gives this number for every grid.
    IgnoresInput(i64),
    /// Where the answer is `expected` it prints `output`, which holds that number and more.
    #[non_exhaustive]
    ExtraOutput { expected: u32, output: String, clutter: Clutter },
    /// It prints nothing for any grid.
    #[non_exhaustive]
    NoOutput { cause: Option<Cause> },
    /// It crashes on every grid, even the plainest.
    AlwaysCrashes,
    /// It ran past `limit` on a grid of this `size`.
    #[non_exhaustive]
    TooSlow { size: Size, limit: Duration, slowness: Slowness },
    /// Two runs on one grid of this `size` ended differently.
    #[non_exhaustive]
    Flaky { size: Size, results: [RunResult; 2] },
    /// Nothing was confirmed.
    Unexplained(Probing),
    /// On many grids it answers as one known method does, which is the `cause`. The evidence is what
    /// that method picks, in the order in which it takes the cells.
    #[non_exhaustive]
    WrongMethod { evidence: Evidence, cause: Cause, grids: usize, wrong: usize },
    /// It prints the right answer, and then ends with this exit code.
    #[non_exhaustive]
    ExitCode { code: i32 },
}

/// A grid, and the cells on it that a finding is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The grid as it was sent.
    pub grid: Grid,
    /// Rows and columns from 0. A cell that is counted twice is listed twice.
    pub cells: Vec<(usize, usize)>,
}

/// What lies behind a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Just the shapes that cannot be drawn in one stroke are missing.
    OnlyWalks,
    /// Just the mirror images are missing.
    NoMirrorImages,
    /// Each of the five pieces is found in one orientation only.
    NoRotations,
    /// The other 18 shapes are found.
    OneShape,
    /// It misses just what a depth-first search misses that leaves its first cell marked.
    StartStaysMarked,
    /// It misses just what a depth-first search misses that leaves later cells marked.
    StepsStayMarked,
    /// Only placements at an edge, or next to one, are missed.
    Bounds,
    /// It counts a cell twice in every direction.
    StepsBack,
    /// It adds the same pattern in the middle of a grid of another width.
    Offsets,
    /// The end of one row is joined to the start of the next.
    RowRunsOn,
    /// An edge is joined to the opposite one.
    WrapsRound,
    /// It fails on a second pair of sides in the same way.
    SidesMixedUp,
    /// The limit on one side stays the same when the other side changes.
    FixedSide,
    /// The limit shows only when the numbers are long.
    TextLength,
    /// Its answers are those of cells cut down to one byte.
    CellInByte,
    /// Its answers are those of sums cut down to one byte.
    SumInByte,
    /// The limit is where numbers gain a digit.
    Digits,
    /// The answer is on standard error.
    PrintsToStderr,
    /// It always steps to the largest neighbour of the last cell.
    GreedyWalk,
    /// It always adds the largest neighbour of the cells so far.
    BestNeighbour,
    /// It takes the four largest cells of a 2×3 window.
    WindowTop,
    /// It adds up only the first path to each cell.
    BreadthFirst,
    /// It adds up the first four cells that it reaches.
    FirstFour,
    /// It clears its visited marks only between starts.
    FloodFill,
    /// It looks only round the largest cells.
    FromLargest,
}

/// Where a shape is missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// With at most this many rows or columns between it and the edge.
    Near(Edge, usize),
    /// Touching both edges.
    Corner(Edge, Edge),
    /// Touching any edge.
    AnyEdge,
    /// Touching no edge.
    Inside,
    /// At this placement on a grid of this size, and perhaps at others that follow no simple rule.
    Example(Size, Placement),
    /// For a T: with its centre on no edge.
    CentreInside,
    /// For an I: along a side of exactly 4.
    SideOfFour,
}

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// Why the cells of a sum are no tetromino.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// There are more or fewer than four.
    Count,
    /// One is counted more than once.
    Repeated,
    /// They are not joined side to side.
    Disconnected,
    /// These cells are taken away from their sum.
    Subtracts(Vec<(usize, usize)>),
    /// This number, which is no cell's, is added to their sum.
    Constant(i64),
}

/// How the numbers of the input are laid out by a program that misreads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// N rows of M − 1.
    ShortRows,
    /// N rows of M + 1, whose last is not used.
    LongRows,
    /// M rows of N.
    SidesSwapped,
}

/// The step at which a growing grid is first answered wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeStep {
    /// The last size that is answered rightly.
    pub right: Size,
    /// The next size.
    pub wrong: Size,
    /// If it takes long numbers to fail: the bytes of the longest line, and of the whole input.
    pub text_bytes: Option<(usize, usize)>,
}

/// What is printed beside the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clutter {
    /// A point and zeros, as in `4.0`.
    DecimalPoint,
    /// A sign or zeros, as in `+4` or `004`.
    Padding,
    /// Text before it, such as a prompt.
    Before,
    /// Text after it, or on both sides.
    Around,
}

/// Where the time goes. Each time is CPU time in a fresh process, less that of starting it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slowness {
    /// It is asleep or blocked.
    Waiting,
    /// The grid is so small that no search of four cells could take that long.
    Endless,
    /// From the first size to the second, time grows much faster than the number of cells.
    Superlinear([(Size, Duration); 2]),
    /// From the first size to the second, time grows with the number of cells.
    Linear([(Size, Duration); 2]),
    /// Random values take only this long at the size that failed, or at this smaller one, where
    /// the failing values take the second time.
    DependsOnValues(Size, Duration, Option<Duration>),
    /// At this size the first time passes before the input ends, of the second time in all.
    Reading(Size, Duration, Duration),
    /// The times fit none of these.
    CannotTell,
}

/// How one run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunResult {
    /// With this number.
    Answer(i64),
    /// With output that is not one number.
    NoNumber,
    /// With a panic, a signal or an exit code other than 0.
    Crash,
    /// At the time limit.
    TimeOut,
    /// At the limit on memory or on output.
    OverLimit,
}

/// How far the probes got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Probing {
    /// Every probe that applies ran.
    Complete,
    /// Time ran out, or too many probes did not finish.
    CutShort,
    /// None ran.
    NotRun,
    /// They confirmed other mistakes, none of which accounts for the counterexample.
    OtherMistakes,
}

impl Finding {
    /// The shapes that it is about.
    pub fn shapes(&self) -> Vec<Shape> {
        match self {
            Self::MissingShapes { shapes, .. } => shapes.clone(),
            Self::MissedPlacements { misses, .. } => {
                let mut shapes: Vec<_> = misses.iter().map(|&(shape, _)| shape).collect();
                shapes.dedup();
                shapes
            }
            _ => Vec::new(),
        }
    }

    /// The largest side or value that is still answered rightly.
    pub fn limit(&self) -> Option<usize> {
        match self {
            Self::SizeLimit { steps, .. } => {
                steps.iter().map(|step| step.right.rows().max(step.right.cols())).min()
            }
            Self::ValueLimit { largest, .. } => Some(usize::from(*largest)),
            _ => None,
        }
    }

    /// A grid that shows it.
    pub fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::IllegalCells { evidence, .. }
            | Self::NotASum { evidence, .. }
            | Self::WrongMethod { evidence, .. }
            | Self::IncompleteSearch { evidence } => Some(evidence),
            _ => None,
        }
    }

    /// What lies behind it, where a probe could tell.
    pub fn cause(&self) -> Option<Cause> {
        match self {
            Self::MissingShapes { cause, .. }
            | Self::MissedPlacements { cause, .. }
            | Self::IllegalCells { cause, .. }
            | Self::NonSquare { cause, .. }
            | Self::SizeLimit { cause, .. }
            | Self::ValueLimit { cause, .. }
            | Self::NoOutput { cause } => *cause,
            Self::WrongMethod { cause, .. } => Some(*cause),
            _ => None,
        }
    }
}
