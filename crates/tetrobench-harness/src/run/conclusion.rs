//! What a run concludes, as data. `compare/` draws each, and `messages/` words it.
//!
//! A variant's name is its `kind` in JSON.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use tetrobench_core::Size;

use crate::measure::Interval;

/// JSON has each statement's fields, and its English beside them as `message`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Statement<T> {
    Typed(T),
    /// Another release saved it with other fields, so only its English is left.
    English {
        kind: String,
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Conclusion {
    /// The user's code, against the baseline or the solver that is nearest to it.
    Slower(Versus),
    Faster(Versus),
    CannotTell(Versus),
    /// The rank of one of the user's searches among so many in its column. With it come the nearest
    /// built-in solver that is surely faster, and the fastest of all if that is faster still. Each
    /// has the search's time over its own.
    Place {
        subject: Who,
        rank: usize,
        of: usize,
        is_shared: bool,
        next: Option<(String, Interval)>,
        fastest: Option<(String, Interval)>,
    },
    /// How much of a program's time passes before its input ends. The rest may include parsing, so
    /// it is not compared with a search.
    ProgramTime {
        subject: String,
        nanos: f64,
        reading_share: Option<f64>,
    },
    GatePassed(Gate),
    GateFailed(Gate),
    GateCannotTell {
        gate: Gate,
        obstacle: Obstacle,
    },
    /// The baseline has no time, so ratios are to the fastest.
    NoBaseline {
        baseline: String,
    },
    /// `threads` is the column of searches that it is about, or `None` for whole programs.
    Fastest {
        threads: Option<usize>,
        winner: Who,
        runner_up: String,
        ratio: Interval,
    },
    /// None of these is surely slower than the fastest of them.
    NoClearWinner {
        threads: Option<usize>,
        names: Vec<String>,
    },
    OnlyOne {
        subject: Who,
        nanos: f64,
    },
    /// Too few runs for an interval.
    TooFewRuns,
    /// The four classic strategies from the fastest, each with its time over the `fastest` of all,
    /// and whether it is surely behind those before. In a sweep it names the `grid`.
    ClassicOrder {
        grid: Option<String>,
        fastest: String,
        order: Vec<(String, f64, bool)>,
    },
    /// `gains` are those of the user's code and the classic strategies. Where there are none, `best`
    /// is the surest gain. `losses` are of those whom threads surely slow down.
    Rayon {
        grid: Option<String>,
        pays: Vec<String>,
        does_not_pay: Vec<String>,
        cannot_tell: Vec<String>,
        best: Option<Gain>,
        #[serde(default)]
        gains: Vec<Gain>,
        #[serde(default)]
        losses: Vec<Gain>,
    },
    /// The most that each could gain on so many threads, which had no cores of their own, and the
    /// largest `split_work` among them.
    Bounded {
        grid: Option<String>,
        threads: usize,
        bounds: Vec<(String, f64)>,
        split_work: f64,
    },
    /// A speed-up that is surely above the number of threads.
    SuperlinearSpeedUp(Gain),
    DependsOnGrid(Spread),

    /// Who is surely fastest of one column, and on how many of all the grids. On so many others
    /// the first of them has `shared` the first rank.
    Leaders {
        threads: Option<usize>,
        wins: Vec<(String, usize)>,
        shared: usize,
        grids: usize,
    },
    /// The user's code on all grids, against the best of the others and against the baseline.
    OwnCode {
        subject: String,
        best: Option<RatioRange>,
        baseline: Option<(Who, RatioRange)>,
    },
    /// What becomes of the time for a cell between two sizes, and by which factor.
    Growth {
        from: Size,
        up_to: Size,
        steady: Vec<String>,
        falling: Vec<(String, f64)>,
        rising: Vec<(String, f64)>,
    },
    /// The largest sure effect of the values, at one size.
    DependsOnFamily(FamilyEffect),
}

/// A contestant, as a sentence names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Who {
    pub name: String,
    /// `None` for a whole program.
    pub threads: Option<usize>,
    /// A function that starts threads. `threads` is then only the column that it is ranked in.
    pub has_own_threads: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Versus {
    pub subject: Who,
    pub other: Who,
    /// The subject's time over the other's.
    pub ratio: Interval,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub subject: Who,
    pub baseline: String,
    pub max_ratio: f64,
    /// A smaller ratio was asked for, which is within the noise band.
    #[serde(default)]
    pub has_margin: bool,
    /// The subject has failed, and so was not timed.
    #[serde(default)]
    pub has_no_time: bool,
    /// Named in a sweep, unless the gate has passed.
    pub grid: Option<String>,
}

/// What keeps a gate from deciding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// The ratio's interval is still this wide.
    Noise(Interval),
    MaxRuns,
    /// The baseline is wrong, does not build, or has no time on as many threads.
    NoBaseline,
    TooFewCores,
    Disturbed,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    pub subject: Who,
    pub speed_up: f64,
    pub limit: Option<f64>,
}

/// A search whose time differs between two grids of one workload, by more than noise can explain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub name: String,
    pub slowest: String,
    pub fastest: String,
    pub ratio: Interval,
}

/// A contestant that surely takes longer on one family than on another of the same size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyEffect {
    pub subject: Who,
    pub size: Size,
    pub slow: String,
    pub fast: String,
    pub ratio: Interval,
}

/// The range of a ratio over the grids, and on how many it is surely above and below 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatioRange {
    pub least: f64,
    pub most: f64,
    pub slower: usize,
    pub faster: usize,
    pub grids: usize,
}

/// The sizes between which rayon starts to pay, as far as the intervals can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Crossover {
    Between {
        no_gain_at: Size,
        gain_at: Size,
    },
    /// No smaller size is known not to gain.
    AtMost {
        gain_at: Size,
    },
    /// No larger size is known to gain.
    Above {
        no_gain_at: Size,
        /// It made the serial call even at that size.
        #[serde(default)]
        unsplit: bool,
    },
    /// It pays at some size, and not at a larger one.
    Uneven,
    CannotTell,
}

/// A reason to be careful with a run's times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Warning {
    Interrupted,
    TooFewRuns,
    /// So many of all the times have a wide interval.
    Noisy {
        wide: usize,
        of: usize,
        has_max_runs: bool,
    },
    CoresSeemBusy {
        disturbed: usize,
    },
    MoreThreadsThanCores {
        threads: usize,
        cores: usize,
    },
    /// The system does not tell how long a thread has waited for a core.
    WallClock,
}

impl<T> Statement<T> {
    pub fn typed(&self) -> Option<&T> {
        if let Self::Typed(typed) = self { Some(typed) } else { None }
    }
}

impl<T: fmt::Display> fmt::Display for Statement<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(typed) => typed.fmt(f),
            Self::English { message, .. } => f.write_str(message),
        }
    }
}

impl<T: Serialize + fmt::Display> Serialize for Statement<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = match self {
            Self::Typed(typed) => serde_json::json!(typed),
            Self::English { kind, .. } => serde_json::json!({"kind": kind}),
        };
        fields["message"] = self.to_string().into();
        fields.serialize(serializer)
    }
}
