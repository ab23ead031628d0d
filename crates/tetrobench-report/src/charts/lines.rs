//! Lines over a log axis. Up is a log axis too, or for gains a plain one.

use maud::html;
use textwrap::core::display_width;

use super::scale::LogScale;
use super::{Chart, LINE_HEIGHT, PHONE_COLUMNS, lanes, legend, marker, percent, rule, styled};

const PLOT_HEIGHT: usize = 260;
/// The share of the width that is left for the labels of the vertical axis.
const LEFT: f64 = 0.13;
/// The lines are fanned out over at most this share of the width, so that equal values all show.
const FAN: f64 = 0.07;

pub struct Series<'a> {
    pub name: &'a str,
    pub style: usize,
    /// From left to right.
    pub points: Vec<Point>,
}

#[derive(Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<[f64; 2]>,
    /// It was not measured, so it is hollow, and the line to it is dashed.
    pub is_bound: bool,
}

pub enum Up<'a> {
    /// With the words for a value.
    Log(&'a dyn Fn(f64) -> String),
    /// Speed-ups, from 0 to at least so many threads, with a dotted line at 1.
    Gain(usize),
}

impl Chart {
    /// The ticks across are at the points' own values. `None` if there are no lines.
    pub fn lines(
        series: &[Series<'_>],
        across: &dyn Fn(f64) -> String,
        up: &Up<'_>,
    ) -> Option<Self> {
        let points = || series.iter().flat_map(|series| &series.points);
        points().next()?;
        let x_scale = LogScale::covering(points().map(|point| point.x));
        let y_scale = LogScale::covering(points().map(|point| point.y));
        let (top, y_ticks): (_, Vec<_>) = match *up {
            Up::Log(label) => {
                (None, y_scale.ticks().into_iter().map(|it| (it, label(it))).collect())
            }
            Up::Gain(threads) => {
                let top = points().map(|point| point.y).fold(threads as f64, f64::max).ceil();
                let ticks = (0..=4).map(|quarter| top * f64::from(quarter) / 4.0);
                (Some(1.04 * top), ticks.map(|tick| (tick, format!("{tick}×"))).collect())
            }
        };
        let height_of =
            |value: f64| top.map_or(y_scale.position(value), |top| (value / top).min(1.0));
        let x = |value: f64| LEFT + (0.97 - LEFT) * x_scale.position(value);
        let y = |value: f64| ((1.0 - height_of(value)) * PLOT_HEIGHT as f64) as usize;

        let mut x_ticks: Vec<_> = points().map(|point| point.x).collect();
        x_ticks.sort_by(|a, b| b.total_cmp(a));
        x_ticks.dedup();
        let (places, labels): (Vec<_>, Vec<_>) =
            x_ticks.iter().map(|&it| (x(it), across(it))).unzip();
        let widest = labels.iter().map(|label| display_width(label)).max()?;
        let lanes = lanes(&places, (widest + 1) as f64 / PHONE_COLUMNS as f64);
        let below = |lane: usize| PLOT_HEIGHT + 18 + lane * LINE_HEIGHT;
        let step = (FAN / series.len() as f64).min(0.02);
        // In the order in which the lines end, from the top.
        let mut by_end: Vec<_> = series.iter().collect();
        by_end.sort_by_key(|series| series.points.last().map(|point| y(point.y)));
        let names: Vec<_> = by_end.iter().map(|series| (series.name, series.style)).collect();
        let (legend, height) = legend(&names, below(*lanes.iter().max()?) + 10);
        let drawing = html! {
            @for (tick, label) in y_ticks {
                (rule([LEFT, 1.0], [y(tick); 2]))
                text x=(percent(LEFT)) dx="-4" y=(y(tick) + 4) text-anchor="end" { (label) }
            }
            @for ((&x, label), &lane) in places.iter().zip(&labels).zip(&lanes) {
                (rule([x; 2], [0, below(lane) - 14]))
                text x=(percent(x)) y=(below(lane)) text-anchor="middle" { (label) }
            }
            @if top.is_some() {
                line x1=(percent(LEFT)) x2="100%" y1=(y(1.0)) y2=(y(1.0)) stroke="currentColor" stroke-dasharray="2 3" {}
            }
            @for (at, line) in series.iter().enumerate() { (styled(line.style, &html! {
                @let x = |point: &Point| x(point.x) + step * (at as f64 - (series.len() - 1) as f64 / 2.0);
                @for (from, to) in line.points.iter().zip(&line.points[1..]) {
                    line x1=(percent(x(from))) y1=(y(from.y)) x2=(percent(x(to))) y2=(y(to.y)) stroke-width="1.5"
                        stroke-dasharray=[(from.is_bound || to.is_bound).then_some("4 4")] {}
                }
                @for point in &line.points {
                    @if let Some([low, high]) = point.interval {
                        line x1=(percent(x(point))) x2=(percent(x(point))) y1=(y(low)) y2=(y(high)) stroke-width="1.5" {}
                    }
                    (marker(line.style, x(point), y(point.y), point.is_bound))
                }
            })) }
            (legend)
        };
        Some(Self { height, drawing, ..Self::default() })
    }
}
