//! A table of a [`Document`](super::Document), in each format.

use std::ops::Range;

use anstyle::Style;
use comfy_table::{CellAlignment, presets};
use maud::{Markup, html};
use textwrap::core::display_width;

use super::WIDTH;
use super::text::{as_markdown, has_long_word, printable};

/// So many times fit side by side on a page, after the first column.
pub(crate) const MOST_PAGE_COLUMNS: usize = 11;

pub struct Table {
    header: Vec<String>,
    is_left_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
    is_splittable: bool,
}

/// A title, and the side that the column is aligned to.
pub enum Column {
    Left(String),
    Right(String),
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        let split = |column: Column| match column {
            Column::Left(title) => (printable(&title), true),
            Column::Right(title) => (printable(&title), false),
        };
        let (header, is_left_aligned) = columns.into_iter().map(split).unzip();
        Self { header, is_left_aligned, rows: Vec::new(), is_splittable: false }
    }

    /// A short row is filled out with empty cells.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut row: Vec<_> = cells.into_iter().map(|cell| printable(cell.as_ref())).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// Lets a terminal show it in parts, each with the first column, if it is too wide.
    pub fn splittable(self) -> Self {
        Self { is_splittable: true, ..self }
    }

    pub(super) fn for_terminal(&self) -> String {
        let fits = |lines: &[String]| lines.iter().all(|line| display_width(line) <= WIDTH);
        let (mut parts, mut start, count) = (Vec::new(), 1, self.header.len());
        while start < count || parts.is_empty() {
            let end = (start + 1..=count)
                .rfind(|&end| !self.is_splittable || fits(&self.lay_out(start..end, 1)));
            let columns = start..end.unwrap_or(count);
            let lines = Some(self.lay_out(columns.clone(), 2)).filter(|roomy| fits(roomy));
            let lines = lines.unwrap_or_else(|| self.lay_out(columns.clone(), 1));
            let style_of =
                |index: usize| if index == 0 { Style::new().bold() } else { Style::new() };
            let styled = lines
                .iter()
                .enumerate()
                .map(|(index, line)| format!("{0}{line}{0:#}\n", style_of(index)));
            parts.push(styled.collect::<String>());
            start = columns.end;
        }
        parts.join("\n")
    }

    /// The first column and these, with so many spaces between them.
    fn lay_out(&self, columns: Range<usize>, gap: u16) -> Vec<String> {
        let shown = || [0].into_iter().chain(columns.clone());
        let cells =
            |row: &'_ Vec<String>| shown().map(|column| row[column].clone()).collect::<Vec<_>>();
        // A row may have nothing in one part of a table that is split.
        let is_shown = |row: &&Vec<String>| {
            let is_blank = |cells: &[String]| cells.iter().all(String::is_empty);
            !is_blank(&row[columns.clone()]) || is_blank(&row[1..])
        };
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(cells(&self.header))
            .add_rows(self.rows.iter().filter(is_shown).map(cells));
        for (column, index) in table.column_iter_mut().zip(shown()) {
            column.set_padding((0, gap));
            column.set_cell_alignment(if self.is_left_aligned[index] {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        table.lines().map(|line| line.trim_end().to_owned()).collect()
    }

    pub(super) fn html(&self) -> Markup {
        let parts = (1..self.header.len()).step_by(MOST_PAGE_COLUMNS);
        html! {
            @for start in parts {
                @let columns = || [0].into_iter().chain(start..self.header.len().min(start + MOST_PAGE_COLUMNS));
                table.wide[self.header.len() > 3] {
                    thead { tr { @for at in columns() { th.left[self.is_left_aligned[at]].long[has_long_word(&self.header[at])] { (self.header[at]) } } } }
                    tbody {
                        @for row in &self.rows {
                            tr { @for at in columns() {
                                td.left[self.is_left_aligned[at]].long[has_long_word(&row[at])]
                                    .long-title[has_long_word(&self.header[at])].double[display_width(&row[at]) > 10]
                                    data-title=(self.header[at]) { (row[at]) }
                            } }
                        }
                    }
                }
            }
        }
    }

    pub(super) fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |\n",
                cells.iter().map(|cell| as_markdown(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule: String = self
            .is_left_aligned
            .iter()
            .map(|&is_left| if is_left { "---|" } else { "---:|" })
            .collect();
        format!("{}|{rule}\n{}", line(&self.header), self.rows.iter().map(line).collect::<String>())
    }
}
