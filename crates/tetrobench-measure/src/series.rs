//! One runner's turns in a row, for a tool that asks for long samples, as criterion does.
//!
//! A long sample would nearly always hold some disturbance. So it is a sum of short turns, and one
//! that was disturbed is taken again.

use std::io;
use std::time::Duration;

use crate::lots::{Calls, Lots};
use crate::machine::{HostWatch, Machine};
use crate::runner::{Kind, Runner};
use crate::samples::is_usual;

/// Turns are taken again for so long however few are clean, which outlasts a brief burst of load.
const SPARE_TIME: Duration = Duration::from_millis(200);

pub struct Series<'a> {
    runner: Runner<'a>,
    machine: &'a dyn Machine,
    host: HostWatch<'a>,
    next_input: usize,
    clean: usize,
    disturbed: usize,
    wasted: Duration,
}

impl<'a> Series<'a> {
    pub fn start(
        mut runner: Runner<'a>,
        inputs: usize,
        machine: &'a dyn Machine,
    ) -> io::Result<Self> {
        let host = HostWatch::start(machine);
        runner.lots.inputs = inputs;
        runner.calibrate(0, f64::INFINITY, (machine, None))?;
        Ok(Self {
            runner,
            machine,
            host,
            next_input: 0,
            clean: 0,
            disturbed: 0,
            wasted: Duration::ZERO,
        })
    }

    /// The time of so many further calls. `None` if one failed, or too few turns had their cores.
    /// The calls are made even then, since the tool plans by how long they take.
    pub fn time(&mut self, mut calls: usize) -> io::Result<Option<Duration>> {
        let (Lots { inputs, batch }, mut total) = (self.runner.lots, Some(Duration::ZERO));
        while calls > 0 {
            let turn = Calls { first: self.next_input, count: calls.min(batch), inputs };
            let start = self.machine.now();
            let lap = self.runner.take_turn(turn, (self.machine, None))?;
            if lap.is_some_and(|lap| lap.is_disturbed) {
                let has_time = self.wasted < SPARE_TIME;
                self.wasted += self.machine.now() - start;
                self.disturbed += 1;
                if has_time || is_usual(self.clean, self.clean + self.disturbed) {
                    continue;
                }
            }
            let lap = lap.filter(|lap| !lap.is_disturbed);
            self.clean += usize::from(lap.is_some());
            total = total.zip(lap).map(|(total, lap)| total + lap.elapsed);
            (self.next_input, calls) = (turn.input(turn.count), calls - turn.count);
        }
        Ok(total.filter(|_| self.runner.kind != Kind::Threaded || !self.host.was_busy()))
    }
}
