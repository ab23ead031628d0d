//! Pages, and the charts in them.
//!
//! A plotting crate draws at one size, so on a phone its text shrinks with the picture. Here a
//! chart is SVG whose places across are in percent: it stretches, and its labels keep their size.
//! The same drawing is saved as a file, so it names its colours itself and needs no style sheet.

mod dots;
mod heat;
mod lines;
mod pictures;
mod samples;
mod scale;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};
use tetrobench_locale::Locale;
use textwrap::core::display_width;

use crate::messages;
use crate::text::{printable, wrapped};

pub(crate) use dots::{Dot, DotRow};
pub(crate) use heat::{HeatCell, heat_table};
pub(crate) use lines::{Point, Series, Up};
pub(crate) use pictures::{example_picture, family_picture};
pub(crate) use samples::Strip;

/// A page's dark theme replaces each through its class.
const COLOURS: [&str; 12] = [
    "#1f6fd0", "#c85a00", "#178a4c", "#cc2f45", "#8250d0", "#8a5a2b", "#0e8797", "#c43b93",
    "#1c2128", "#7f7a00", "#5d6975", "#3d3fb5",
];
/// A disc, a square, two triangles and a diamond, so that marks differ without colour too.
const MARKERS: [&str; 5] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.5 8h-9z",
    "M0 5l4.5-8h-9z",
    "M0-5l5 5l-5 5l-5-5z",
];
/// The columns of text that fit across a phone.
const PHONE_COLUMNS: usize = 38;
const LINE_HEIGHT: usize = 19;
/// Of a chart that stands alone, in pixels and in columns of text.
const FILE_WIDTH: (usize, usize) = (760, 100);

#[derive(Default)]
pub(crate) struct Chart {
    title: String,
    caption: String,
    /// Named only in a file, since a page has named it already.
    machine: String,
    height: usize,
    drawing: Markup,
}

impl Chart {
    pub fn titled(self, title: &str, caption: &str, machine: &str) -> Self {
        let [title, caption, machine] = [title, caption, machine].map(printable);
        Self { title, caption, machine, ..self }
    }

    pub fn noted(self, note: &str) -> Self {
        Self { caption: format!("{} {}", self.caption, printable(note)), ..self }
    }

    /// A file that carries its title and its caption.
    pub fn alone(&self) -> String {
        let [title, caption, machine] =
            [&self.title, &self.caption, &self.machine].map(|it| textwrap::wrap(it, FILE_WIDTH.1));
        let caption = [caption, machine].concat();
        let top = 20 + LINE_HEIGHT * title.len();
        let (bottom, width) = (top + self.height, FILE_WIDTH.0);
        let height = bottom + LINE_HEIGHT * caption.len() + 16;
        let file = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                color="#1c2128" fill="currentColor" font-family="sans-serif" font-size="13" {
                title { (self.title) }
                rect width="100%" height="100%" fill="#fff" {}
                @for (at, line) in title.iter().enumerate() { text x="16" y=(24 + at * LINE_HEIGHT) font-weight="bold" { (line) } }
                svg x="16" y=(top) width=(width - 32) height=(self.height) overflow="visible" { (self.drawing) }
                @for (at, line) in caption.iter().enumerate() { text x="16" y=(bottom + (at + 1) * LINE_HEIGHT) { (line) } }
            }
        };
        file.into_string() + "\n"
    }
}

impl Render for Chart {
    fn render(&self) -> Markup {
        let file = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(self.alone()));
        let words: Vec<_> =
            self.title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        html! {
            figure {
                h3 { (self.title) }
                svg.chart role="img" aria-label=(self.title) height=(self.height) { (self.drawing) }
                figcaption.aside { (self.caption) " " a href=(file) download={ (words.join("-")) ".svg" } { (messages::save_as_svg()) } }
            }
        }
    }
}

/// A whole file that needs no network and no script.
pub fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(Locale::current().tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { h1 { (printable(title)) } (body) } }
        }
    };
    page.into_string() + "\n"
}

/// Gives marks the colour of a style.
fn styled(style: usize, marks: &Markup) -> Markup {
    let index = style % COLOURS.len();
    html! { g class={ "c" (index) } color=(COLOURS[index]) stroke="currentColor" fill="currentColor" { (marks) } }
}

fn marker(style: usize, x: f64, y: usize, is_hollow: bool) -> Markup {
    html! { svg x=(percent(x)) y=(y) overflow="visible" {
        path.hollow[is_hollow] d=(MARKERS[style % MARKERS.len()]) stroke-width="1.5" fill=[is_hollow.then_some("#fff")] {}
    } }
}

fn rule(x: [f64; 2], y: [usize; 2]) -> Markup {
    html! { line x1=(percent(x[0])) x2=(percent(x[1])) y1=(y[0]) y2=(y[1]) stroke="currentColor" opacity=".15" {} }
}

/// A label on the left and captions on the right, from `top` down, on as many lines as they need
/// on a phone. Also returns where they end.
fn heading(label: &str, captions: &[String], top: usize, is_bold: bool) -> (Markup, usize) {
    let label = wrapped(label, PHONE_COLUMNS);
    let width = |text: Option<&String>| text.map_or(0, |text| display_width(text));
    let share_a_line = width(label.last()) + width(captions.first()) < PHONE_COLUMNS;
    let first_caption = label.len() - usize::from(share_a_line);
    let y = |line: usize| top + 14 + line * LINE_HEIGHT;
    let drawing = html! {
        @for (at, line) in label.iter().enumerate() { text x="0" y=(y(at)) font-weight=[is_bold.then_some("bold")] { (line) } }
        @for (at, line) in captions.iter().enumerate() { text x="100%" y=(y(first_caption + at)) text-anchor="end" { (line) } }
    };
    (drawing, top + label.len().max(first_caption + captions.len()) * LINE_HEIGHT)
}

/// Names and their styles from `top` down, in two columns if they are short. Also returns where
/// they end.
fn legend(entries: &[(&str, usize)], top: usize) -> (Markup, usize) {
    let are_short = entries.iter().all(|(name, _)| display_width(name) < PHONE_COLUMNS / 2 - 1);
    let in_a_column = if are_short { entries.len().div_ceil(2) } else { entries.len() };
    let (mut drawings, mut bottom) = (Vec::new(), top);
    for (column, entries) in entries.chunks(in_a_column.max(1)).enumerate() {
        let (x, mut y) = (0.03 + 0.5 * column as f64, top);
        for &(name, style) in entries {
            drawings.push(styled(style, &marker(style, x, y + 10, false)));
            for line in wrapped(name, PHONE_COLUMNS - 3) {
                drawings.push(html! { text x=(percent(x)) dx="12" y=(y + 14) { (line) } });
                y += LINE_HEIGHT;
            }
        }
        bottom = bottom.max(y);
    }
    (html! { @for drawing in drawings { (drawing) } }, bottom)
}

/// For each of these places across, the first lane in which no earlier one is within `room` of it.
fn lanes(places: &[f64], room: f64) -> Vec<usize> {
    let mut lanes = Vec::new();
    for place in places {
        let near = || places.iter().zip(&lanes).filter(|(other, _)| (*other - place).abs() < room);
        let free = (0..places.len()).find(|lane| near().all(|(_, taken)| taken != lane));
        lanes.extend(free);
    }
    lanes
}

fn percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}
