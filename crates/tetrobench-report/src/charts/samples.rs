//! Every sample in the order it was taken, which shows drift and outliers that one figure hides.

use maud::html;

use super::scale::LogScale;
use super::{Chart, heading, rule, styled};

/// A strip's own units across. It is stretched to fit.
const UNITS: usize = 1000;
const STRIP_HEIGHT: usize = 40;

pub struct Strip<'a> {
    pub label: String,
    pub caption: String,
    pub style: usize,
    pub centre: f64,
    pub rounds: &'a [usize],
    pub values: &'a [u64],
}

impl Chart {
    /// The strips share their rounds from left to right. Each has a log scale of its own.
    pub fn strips(strips: &[Strip<'_>]) -> Self {
        let rounds = strips.iter().flat_map(|strip| strip.rounds).max().map_or(1, |last| last + 1);
        let mut height = 0;
        let drawing = html! { @for strip in strips {
            @let scale = LogScale::covering(strip.values.iter().map(|&value| value as f64));
            @let y = |value: f64| ((1.0 - scale.position(value)) * STRIP_HEIGHT as f64) as usize;
            @let (heading, top) = heading(&strip.label, std::slice::from_ref(&strip.caption), height, false);
            @let () = height = top + STRIP_HEIGHT + 6;
            // A stroke of no length with round ends is a dot, and stays round when it is stretched.
            @let dot = |(round, &value): (&usize, &u64)| format!("M{} {}h0", round * UNITS / rounds, y(value as f64));
            (heading)
            (rule([0.0, 1.0], [top + y(strip.centre); 2]))
            (styled(strip.style, &html! {
                svg y=(top) height=(STRIP_HEIGHT) viewBox={ "0 0 " (UNITS) " " (STRIP_HEIGHT) } preserveAspectRatio="none" overflow="visible" {
                    path d=(strip.rounds.iter().zip(strip.values).map(dot).collect::<String>())
                        stroke-width="3" stroke-linecap="round" vector-effect="non-scaling-stroke" {}
                }
            }))
        } };
        Self { height, drawing, ..Self::default() }
    }
}
