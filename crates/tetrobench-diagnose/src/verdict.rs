//! The judge's word for a whole solution.

use crate::attempt::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// The verdict on an attempt that failed.
    pub fn of_failure(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Answer(_) | Outcome::NotANumber => Self::WrongAnswer,
            Outcome::Crashed(_) => Self::RuntimeError,
            Outcome::TimedOut(_) => Self::TimeLimit,
            Outcome::OutOfMemory => Self::MemoryLimit,
            Outcome::OutputFlood => Self::OutputLimit,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }
}
