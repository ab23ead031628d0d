//! A report, built once and then laid out for a terminal or as Markdown.
//!
//! All text is escaped here, on its way out, so no name or output of a user's can act as markup.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};
use textwrap::core::display_width;

use super::text::printable;

pub const WIDTH: usize = 80;

#[derive(Default)]
pub struct Document {
    blocks: Vec<Block>,
}

enum Block {
    Heading {
        text: String,
        is_good: bool,
    },
    Paragraph(String),
    /// Lines that keep their spacing, and belong to the block above.
    Picture(Vec<String>),
    Table(Table),
}

pub struct Table {
    header: Vec<String>,
    is_left_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Document {
    pub fn heading(&mut self, text: impl Into<String>, is_good: bool) {
        self.blocks.push(Block::Heading { text: text.into(), is_good });
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn picture(&mut self, lines: Vec<String>) {
        self.blocks.push(Block::Picture(lines));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub fn append(&mut self, mut other: Self) {
        self.blocks.append(&mut other.blocks);
    }

    pub fn for_terminal(&self) -> String {
        // A long word is probably a path, which must stay whole to be copied.
        let options = textwrap::Options::new(WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrap = |text: &str| textwrap::fill(&printable(text), &options);
        let mut page = String::new();
        for block in &self.blocks {
            if !page.is_empty() && !matches!(block, Block::Picture(_)) {
                page.push('\n');
            }
            page += &match block {
                Block::Heading { text, is_good } => {
                    let style = if *is_good { AnsiColor::Green } else { AnsiColor::Red }
                        .on_default()
                        .bold();
                    format!("{style}{}{style:#}\n", wrap(text))
                }
                Block::Paragraph(text) => wrap(text) + "\n",
                Block::Picture(lines) => lines
                    .iter()
                    .map(|line| format!("  {}", printable(line)).trim_end().to_owned() + "\n")
                    .collect(),
                Block::Table(table) => table.for_terminal(),
            };
        }
        page
    }

    pub fn markdown(&self) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading { text, .. } => format!("**{}**\n", as_markdown(text)),
            Block::Paragraph(text) => as_markdown(text) + "\n",
            // Indented code has no fence that its contents could close.
            Block::Picture(lines) => {
                lines.iter().map(|line| format!("    {}\n", printable(line))).collect()
            }
            Block::Table(table) => table.markdown(),
        });
        blocks.collect::<Vec<_>>().join("\n")
    }
}

impl Table {
    /// Columns are aligned to the right, unless the title starts with `<`.
    pub fn new(titles: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |title: &str| {
            (title.strip_prefix('<').unwrap_or(title).to_owned(), title.starts_with('<'))
        };
        let (header, is_left_aligned) =
            titles.into_iter().map(|title| split(title.as_ref())).unzip();
        Self { header, is_left_aligned, rows: Vec::new() }
    }

    /// A short row is filled out with empty cells.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut row: Vec<_> = cells.into_iter().map(|cell| printable(cell.as_ref())).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    fn for_terminal(&self) -> String {
        let lay_out = |gap: u16| -> Vec<String> {
            let mut table = comfy_table::Table::new();
            table.load_style(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
            for (column, &is_left) in table.column_iter_mut().zip(&self.is_left_aligned) {
                column.set_padding((0, gap));
                column.set_cell_alignment(if is_left {
                    CellAlignment::Left
                } else {
                    CellAlignment::Right
                });
            }
            table.lines().map(|line| line.trim_end().to_owned()).collect()
        };
        let roomy = lay_out(2);
        let lines =
            if roomy.iter().all(|line| display_width(line) <= WIDTH) { roomy } else { lay_out(1) };
        let style_of = |index: usize| if index == 0 { Style::new().bold() } else { Style::new() };
        lines
            .iter()
            .enumerate()
            .map(|(index, line)| format!("{0}{line}{0:#}\n", style_of(index)))
            .collect()
    }

    fn markdown(&self) -> String {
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

fn as_markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
