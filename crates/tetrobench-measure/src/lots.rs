//! Which inputs each turn is made on.
//!
//! A runner's inputs are cut into *lots*, each as many as it can call in one turn. It goes through
//! them in order, again and again. Turns on one lot differ only by noise, and lots differ by their
//! inputs. So noise can be trimmed within each lot, and no slow input is lost.
//!
//! ```text
//! inputs   0 1 2 3 4 5 6 7
//! quick    [-------------]    three times over in each turn
//! middle   [---] [---] [-]
//! slow     ^ ^ ^ ^ ^ ^ ^ ^
//! ```

use std::ops::Range;

/// Calls on consecutive inputs, of which there are so many. After the last comes the first again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calls {
    pub first: usize,
    pub count: usize,
    pub inputs: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Lots {
    pub inputs: usize,
    /// The most calls in a turn.
    pub batch: usize,
}

impl Calls {
    /// One call, on that input.
    pub fn one(input: usize) -> Self {
        Self { first: input, count: 1, inputs: input + 1 }
    }

    /// The input of a call, counted from 0.
    pub fn input(self, call: usize) -> usize {
        (self.first + call) % self.inputs
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.count).map(move |call| self.input(call))
    }

    /// Some of them, counted from 0.
    pub fn part(self, calls: Range<usize>) -> Self {
        Self { first: self.input(calls.start), count: calls.len(), ..self }
    }

    /// So many calls that end just before these.
    pub(crate) fn preceding(self, count: usize) -> Self {
        Self { first: self.input(self.inputs - count % self.inputs), count, ..self }
    }
}

impl Lots {
    pub(crate) fn count(self) -> usize {
        self.inputs.div_ceil(self.batch)
    }

    /// The inputs of a runner's turn, counted from 0.
    pub(crate) fn of_turn(self, turn: usize) -> Range<usize> {
        let start = |lot: usize| lot * self.inputs / self.count();
        start(turn % self.count())..start(turn % self.count() + 1)
    }

    pub(crate) fn calls(self, turn: usize) -> Calls {
        let (lot, passes) = (self.of_turn(turn), (self.batch / self.inputs).max(1));
        Calls { first: lot.start, count: lot.len() * passes, inputs: self.inputs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_pass_through_the_lots_meets_every_input_equally_often() {
        for (inputs, batch) in (1..40).flat_map(|inputs| (1..90).map(move |it| (inputs, it))) {
            let (lots, mut met) = (Lots { inputs, batch }, vec![0; inputs]);
            for calls in (0..lots.count()).map(|turn| lots.calls(turn)) {
                assert!((1..=batch).contains(&calls.count));
                calls.iter().for_each(|input| met[input] += 1);
            }
            assert!(met.iter().all(|&times| times == met[0] && times > 0), "{met:?}");
        }
    }
}
