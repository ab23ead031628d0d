//! How strong a set of tests is, and what is wrong with its files.

use tetrobench_core::Size;

use crate::mistakes::{CELLS_FOR_QUADRATIC, Coverage, Variant, mistakes};

pub struct Audit {
    pub cases: Vec<Audited>,
    pub coverage: Coverage,
    /// Those of the passing mistakes that cannot show within the limits. They are no fault of the set.
    pub harmless: Coverage,
    /// The files that `--fill` added.
    pub written: Option<Vec<String>>,
}

pub struct Audited {
    pub file: String,
    pub size: Option<Size>,
    pub flaws: Vec<Flaw>,
    /// How many mistakes it exposes that no case before it does, smallest first. `None` if it is not counted.
    pub newly_exposed: Option<usize>,
}

pub enum Flaw {
    Unreadable(String),
    OutsideLimits,
    /// A program that expects the judge's exact format may misread it.
    LooseFormat,
    WrongAnswer {
        file: String,
        stored: String,
        expected: u32,
    },
    NoAnswer,
    /// The answer is right, but a judge that compares text would not take it for that.
    LooseAnswer,
}

pub enum Verdict {
    Sound,
    /// The set could accept a wrong program, or reject a right one.
    Faulted,
    /// No fault was found, but a file could not be read.
    CannotTell,
}

/// What a set does to a search that takes quadratic time.
pub enum Quadratic {
    /// By its largest case.
    Stopped(Size),
    Passes,
    /// No grid within the limits is large enough.
    CannotBeStopped,
}

impl Audit {
    pub fn verdict(&self) -> Verdict {
        let has = |is_it: fn(&Flaw) -> bool| self.cases.iter().flat_map(|it| &it.flaws).any(is_it);
        if self.gaps() > 0 || has(|it| matches!(it, Flaw::OutsideLimits | Flaw::WrongAnswer { .. }))
        {
            Verdict::Faulted
        } else if has(|it| matches!(it, Flaw::Unreadable(_))) {
            Verdict::CannotTell
        } else {
            Verdict::Sound
        }
    }

    /// How many known mistakes can show within the limits.
    pub fn known(&self) -> usize {
        mistakes().flat_map(|it| &it.variants).filter(|it| self.can_show(it)).count()
    }

    /// How many of those pass every case.
    pub fn gaps(&self) -> usize {
        mistakes().flat_map(|it| &it.variants).filter(|it| self.is_gap(it)).count()
    }

    pub fn can_show(&self, variant: &Variant) -> bool {
        !self.harmless.passes(variant)
    }

    pub fn is_gap(&self, variant: &Variant) -> bool {
        self.can_show(variant) && self.coverage.passes(variant)
    }

    pub fn quadratic(&self) -> Quadratic {
        match self.counted().filter_map(|case| case.size).max_by_key(|size| size.area()) {
            Some(size) if size.area() >= CELLS_FOR_QUADRATIC => Quadratic::Stopped(size),
            _ if self.coverage.constraints.max_side.pow(2) < CELLS_FOR_QUADRATIC => {
                Quadratic::CannotBeStopped
            }
            _ => Quadratic::Passes,
        }
    }

    pub fn counted(&self) -> impl Iterator<Item = &Audited> {
        self.cases.iter().filter(|case| case.newly_exposed.is_some())
    }
}
