//! Reads the parameters of a C, C++ or Rust `solve`, and describes them to its binding.
//!
//! The compiler has the last word: a binding does not build for a `solve` that is declared otherwise.

use tetrobench_core::MAX_VALUE;
use tetrobench_runner::source::{Code, pattern};
use tetrobench_runner::toolchain::Family;

/// A grid, alone or with its two sides.
#[derive(Debug, PartialEq)]
pub(super) struct Signature {
    /// Without their defaults.
    declarations: Vec<String>,
    grid: Parameter,
    /// In the order of the call: `grid`, `rows` or `cols`.
    arguments: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
struct Parameter {
    name: String,
    /// In C, only the part before the name.
    type_name: String,
    /// What stands in each `[]` after the name.
    lengths: Vec<String>,
}

/// Those that can be raced, or `None` if the text itself defines no `solve`.
pub(super) fn defined_in(code: &Code<'_>) -> Option<Vec<Signature>> {
    let list = r"solve\s*(?:<\s*'\w+\s*>)?\(((?:[^()]|\([^()]*\))*)\)";
    let definition = match code.family {
        Family::Rust => pattern(&format!(r"\bfn\s+{list}")),
        _ => pattern(&format!(r"\b{list}\s*(?:noexcept\s*)?(?:->[\w\s:]*)?\{{")),
    };
    let lists: Vec<_> = definition.captures_iter(&code.blanked).collect();
    let mut found: Vec<Signature> = Vec::new();
    for signature in lists.iter().filter_map(|list| Signature::read(&list[1], code.family)) {
        if !found.contains(&signature) {
            found.push(signature);
        }
    }
    // Beside `solve(grid)`, a `solve(grid, row, col)` is its helper.
    let alone = found.iter().filter(|it| it.arguments.len() == 1);
    let alone: Vec<_> = alone.map(|it| it.grid.bare_type()).collect();
    found.retain(|it| it.arguments.len() == 1 || !alone.contains(&it.grid.bare_type()));
    (!lists.is_empty()).then_some(found)
}

impl Signature {
    pub(super) fn read(list: &str, family: Family) -> Option<Self> {
        let (mut declarations, mut parameters) = (Vec::new(), Vec::new());
        for text in split_at_commas(list) {
            let words: Vec<_> = text.split('=').next()?.split_whitespace().collect();
            declarations.push(words.join(" "));
            if !text.contains('=') {
                parameters.push(Parameter::read(&words.join(" "), family)?);
            }
        }
        let (sides, grids): (Vec<_>, Vec<_>) = parameters.iter().partition(|it| it.is_integer());
        let mut sides = match (&grids[..], &sides[..]) {
            ([grid], []) if !grid.is_flat() && grid.depth() == 0 => vec![],
            ([_], [first, _]) if first.is_width() => vec!["rows", "cols"],
            ([_], [_, _]) => vec!["cols", "rows"],
            _ => return None,
        };
        let argument = |it: &Parameter| if it.is_integer() { sides.pop() } else { Some("grid") };
        let arguments = parameters.iter().map(argument).collect::<Option<_>>()?;
        Some(Self { declarations, grid: grids[0].clone(), arguments })
    }

    pub(super) fn text(&self) -> String {
        format!("solve({})", self.declarations.join(", "))
    }

    /// The macros that `binding.c` needs.
    pub(super) fn c_header(&self) -> String {
        let mut macros = vec![
            format!("PARAMETERS {}", self.declarations.join(", ")),
            format!("SOLVE(grid, rows, cols) solve({})", self.arguments.join(", ")),
        ];
        let Parameter { type_name, lengths, .. } = &self.grid;
        if self.grid.depth() == 0 {
            macros.push(format!("CONTAINER {type_name}"));
        } else {
            let cell = type_name.split(['*', '(']).next().unwrap_or_default();
            let stride = lengths.last().filter(|_| lengths.len() > 1 || type_name.contains('('));
            let is_parameter = |name: &&String| {
                self.declarations.iter().any(|it| it.ends_with(&format!(" {name}")))
            };
            let fixed = stride.filter(|stride| !is_parameter(stride));
            let has_row_pointers = self.grid.depth() > 1 && stride.is_none();
            macros.extend([
                format!("CELL {}", pattern(r"\bconst\b").replace_all(cell, "")),
                format!("HAS_ROW_POINTERS {}", u8::from(has_row_pointers)),
                format!("STRIDE(tb_cols) ({})", fixed.map_or("tb_cols", |it| it)),
                // A global array has zeros round the grid. Elsewhere a read outside must be wrong.
                format!("MARGIN_VALUE {}", if fixed.is_some() { 0 } else { MAX_VALUE }),
                match (stride, fixed) {
                    (_, Some(length)) => format!("POINTER {cell}(*)[{length}]"),
                    (Some(_), None) => "POINTER void *".to_owned(),
                    _ => format!("POINTER {cell}{}", "*".repeat(self.grid.depth())),
                },
            ]);
        }
        macros.iter().map(|it| format!("#define TETROBENCH_{it}\n")).collect()
    }

    /// The items that `binding.rs` needs.
    pub(super) fn rust_items(&self) -> String {
        let (grid, by_value) = (self.grid.bare_type(), !self.grid.type_name.starts_with('&'));
        let argument = |&name: &&str| match name {
            "grid" if by_value => "::std::mem::take(tb_grid)".to_owned(),
            "grid" => "tb_grid".to_owned(),
            side => format!("tb_{side} as _"),
        };
        let arguments = self.arguments.iter().map(argument).collect::<Vec<_>>().join(", ");
        format!(
            "type TetrobenchGrid = {grid};\nconst TETROBENCH_BY_VALUE: bool = {by_value};\n\
             fn tetrobench_solve(tb_grid: &mut TetrobenchGrid, tb_rows: usize, tb_cols: usize) -> i64 \
             {{ solve({arguments}) as i64 }}\n"
        )
    }
}

impl Parameter {
    fn read(declaration: &str, family: Family) -> Option<Self> {
        let (name, type_name, brackets) = match family {
            Family::Rust => declaration.split_once(':').map(|(name, it)| (name, it, ""))?,
            _ => match pattern(r"^(.*?[\s*&>])(\w+) ?\)? ?(\[.*)?$").captures(declaration) {
                Some(parts) => {
                    let part = |at| parts.get(at).map_or("", |part| part.as_str());
                    (part(2), part(1), part(3))
                }
                None => ("", declaration, ""),
            },
        };
        let lengths = brackets.split('[').skip(1).map(|it| it.trim_matches([' ', ']']).to_owned());
        let (name, type_name) = (name.trim().to_owned(), type_name.trim().to_owned());
        Some(Self { name, type_name, lengths: lengths.collect() })
    }

    /// How many subscripts of a C pointer or array lead to a cell.
    fn depth(&self) -> usize {
        self.type_name.matches('*').count() + self.lengths.len()
    }

    /// Whether it is one list of numbers, which says nothing of its rows.
    fn is_flat(&self) -> bool {
        self.type_name.matches(['<', '[']).count() == 1 && Self::names_integer(&self.type_name)
    }

    fn names_integer(type_name: &str) -> bool {
        let integer = r"\b(int|long|short|unsigned|ll|s?size_t|u?int\d+_t|[iu](\d+|size))\b";
        pattern(integer).is_match(type_name)
    }

    fn is_integer(&self) -> bool {
        self.depth() == 0
            && !self.type_name.contains(['<', '['])
            && Self::names_integer(&self.type_name)
    }

    fn is_width(&self) -> bool {
        pattern(r"(?i)^(w|width|(n|num)?_?col(umn)?s)$").is_match(&self.name)
    }

    /// Without what says how it is passed.
    fn bare_type(&self) -> String {
        pattern(r"&|'\w+|\b(const|mut)\b").replace_all(&self.type_name, "").trim().to_owned()
    }
}

fn split_at_commas(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |character| {
        depth += i32::from("([<{".contains(character)) - i32::from(")]>}".contains(character));
        character == ',' && depth == 0
    };
    list.split(is_separator).filter(|text| !text.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_is_told_from_its_sides() {
        let cases = [
            ("int solve(const Grid &g, int best = 0) {", Family::Cpp, "grid"),
            ("int solve(int n, int m, int a[n][m]) {", Family::C, "rows cols grid"),
            ("int solve(int (*a)[501], int width, int height) {", Family::C, "grid cols rows"),
            ("int solve(G &g, int y, int x) {} int solve(const G &g) {}", Family::Cpp, "grid"),
            ("fn solve(\n a: &[u16],\n n: usize,\n m: i32,\n) {", Family::Rust, "grid rows cols"),
            ("void solve() {} int solve(int y) {} int solve(int *a) {}", Family::Cpp, ""),
        ];
        for (text, family, expected) in cases {
            let found = defined_in(&Code::new(text, family)).unwrap();
            let arguments: Vec<_> = found.into_iter().flat_map(|it| it.arguments).collect();
            assert_eq!(arguments.join(" "), expected, "{text}");
        }
        assert_eq!(defined_in(&Code::new("int solve(G g); // solve(G g) {", Family::Cpp)), None);
    }
}
