//! Rows of estimates with their intervals, on a shared log scale.

use maud::html;
use tetrobench_harness::measure::Interval;

use super::scale::LogScale;
use super::{Chart, heading, lanes, legend, marker, percent, rule, styled};

/// Marks that would touch on a phone, at this fraction of the axis, get a lane each.
const MARK_ROOM: f64 = 0.03;
const LANE_HEIGHT: usize = 11;

#[derive(Default)]
pub struct DotRow {
    pub label: String,
    pub captions: Vec<String>,
    pub is_emphasised: bool,
    pub dots: Vec<Dot>,
}

pub struct Dot {
    pub at: Interval,
    pub style: usize,
    pub is_hollow: bool,
}

impl Chart {
    /// `label` puts a value of the axis into words.
    pub fn dots(rows: &[DotRow], label: &dyn Fn(f64) -> String, names: &[(&str, usize)]) -> Self {
        let ends = |dot: &Dot| {
            if dot.at.is_known() { [dot.at.low, dot.at.high] } else { [dot.at.value; 2] }
        };
        let scale = LogScale::covering(rows.iter().flat_map(|row| &row.dots).flat_map(ends));
        let ticks =
            if rows.iter().all(|row| row.dots.is_empty()) { Vec::new() } else { scale.ticks() };
        let (mut drawings, mut bottom) = (Vec::new(), 0);
        for row in rows {
            let (heading, top) = heading(&row.label, &row.captions, bottom, row.is_emphasised);
            let places: Vec<_> = row.dots.iter().map(|dot| scale.position(dot.at.value)).collect();
            let lanes = lanes(&places, MARK_ROOM);
            let y = |lane: usize| top + 6 + lane * LANE_HEIGHT;
            let last = y(lanes.iter().copied().max().unwrap_or(0));
            bottom = last + 12;
            drawings.push(html! {
                (heading)
                (rule([0.0, 1.0], [y(0); 2]))
                @for &tick in &ticks { (rule([scale.position(tick); 2], [top, last + 6])) }
                @for ((dot, &x), y) in row.dots.iter().zip(&places).zip(lanes.iter().copied().map(y)) {
                    @let [low, high] = ends(dot).map(|end| percent(scale.position(end)));
                    (styled(dot.style, &html! {
                        @if !dot.is_hollow && row.dots.iter().all(|it| it.style == dot.style) {
                            line x1="0" x2=(percent(x)) y1=(y) y2=(y) stroke-width="5" opacity=".2" {}
                        }
                        line x1=(low) x2=(high) y1=(y) y2=(y) stroke-width="2" {}
                        (marker(dot.style, x, y, dot.is_hollow))
                    }))
                }
            });
        }
        let (legend, height) = legend(names, bottom + 24);
        let drawing = html! {
            @for drawing in drawings { (drawing) }
            @for &tick in &ticks { text x=(percent(scale.position(tick))) y=(bottom + 14) text-anchor="middle" { (label(tick)) } }
            (legend)
        };
        Self { height, drawing, ..Self::default() }
    }
}
