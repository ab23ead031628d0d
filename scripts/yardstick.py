#!/usr/bin/env python3
"""Holds the harness against a plain loop: the same source and flags in an executable of its own.

Usage: scripts/yardstick.py [FILE...]
Each search is timed by that loop, by `--function` and, in Rust, by `Race`, on the same 32 grids.
The loop is warm, as a time is defined to be: it reads each grid just before the call, and its
allocator keeps what is freed. The last column is the same loop with neither.
`Race` warms only the view that it lends. So for nested vectors, which are a copy of that, it is
held against a loop that does not read them first.
A file takes the flat signature or nested vectors of `int` or `i32`. The machine must be idle.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
TETROBENCH = TARGET / "release/tetrobench"
SEARCHES = """
    functions/dfs.cpp functions/globals.cpp functions/per-shape.c functions/table.rs
    functions/steps/1-table.cpp timing/plain.c timing/rarely-slow.c timing/static-table.c
    timing/thread-local.cpp timing/hash-set.cpp timing/padded-vectors.cpp timing/rolling.rs
    timing/rolling-with-table.rs timing/thread-local.rs timing/pruned.rs
"""
# The routes take turns so many times, since the machine's speed drifts.
REPEATS = 3
WARM = ["env", "MALLOC_TRIM_THRESHOLD_=1000000000", "MALLOC_MMAP_THRESHOLD_=33000000"]

# Each loop makes two calls to warm up, and then prints the mean of whole passes, in nanoseconds.
# With an argument it reads each grid first.
C_LOOP = """
#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include "SOURCE"
static uint16_t loop_cells[32][500 * 500];
static double loop_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}
int main(int count, char **arguments) {
    if (fread(loop_cells, sizeof loop_cells, 1, stdin) != 1) return 1;
    PREPARE
    __typeof__(solve) *volatile call = solve;
    double total = 0;
    int calls = -2;
    for (; calls <= 0 || calls % 32 || total < 2e8; calls++) {
        int at = (calls + 32) % 32;
        volatile int seen;
        for (int cell = 0; count > 1 && cell < 500 * 500; cell += 10) seen = CELL;
        double start = loop_now();
        call(ARGUMENTS);
        total += calls < 0 ? 0 : loop_now() - start;
    }
    printf("%f", total / calls);
}
"""
NESTED_CPP = """std::vector<std::vector<int>> grids[32];
    for (int at = 0; at < 32; at++) for (int row = 0; row < 500; row++)
        grids[at].emplace_back(loop_cells[at] + row * 500, loop_cells[at] + row * 500 + 500);"""
RUST_GRIDS = """
type Both = (Vec<u16>, Vec<Vec<i32>>);
fn both(cells: Vec<u16>, cols: usize) -> Both {
    let nested = cells.chunks(cols).map(|row| row.iter().map(|&it| it.into()).collect()).collect();
    (cells, nested)
}
fn grids() -> Vec<Both> {
    let mut bytes = vec![0; 2 * 500 * 500];
    let mut read = |_| {
        std::io::Read::read_exact(&mut std::io::stdin(), &mut bytes).unwrap();
        both(bytes.chunks(2).map(|it| u16::from_le_bytes([it[0], it[1]])).collect(), 500)
    };
    (0..32).map(&mut read).collect()
}
"""
RUST_LOOP = """
#[path = "SOURCE"] mod search;
fn main() {
    let (grids, call): (_, fn(&Both) -> u32) = (grids(), |grid| search::CALL as u32);
    let (mut total, mut calls, reads_first) = (0, -2_i64, std::env::args().count() > 1);
    while calls <= 0 || calls % 32 > 0 || total < 200_000_000 {
        let grid = &grids[calls.rem_euclid(32) as usize];
        if reads_first { std::hint::black_box(CELLS.step_by(10).max()); }
        let start = std::time::Instant::now();
        std::hint::black_box(call)(grid);
        total += if calls < 0 { 0 } else { start.elapsed().as_nanos() };
        calls += 1;
    }
    print!("{}", total / calls as u128);
}
"""
# A `Solver` is given a view. Nested vectors of the timed grids are made beforehand and looked up.
RUST_RACE = """
fn flat(view: tetrobench_harness::GridView<'_>) -> &[u16] {
    // SAFETY: a serial race gives whole grids, whose rows follow each other in memory.
    unsafe { std::slice::from_raw_parts(view.row(0).as_ptr(), view.size().area()) }
}
fn main() {
    let grids = grids();
    let nested = |view: tetrobench_harness::GridView<'_>| {
        let known = grids.iter().find(|it| it.0.len() == flat(view).len() && it.0[..8] == flat(view)[..8]);
        let convert = || std::borrow::Cow::Owned(both(flat(view).to_vec(), view.cols()).1);
        known.map_or_else(convert, |it| std::borrow::Cow::Borrowed(&it.1))
    };
    let race = tetrobench_harness::Race::new()CLOSURES;
    print!("{}", race.budget(std::time::Duration::from_secs(10)).measure().unwrap().json());
}
"""


def run(*command: str | Path, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def is_flat(file: Path) -> bool:
    return "16" in file.read_text().split("solve(")[-1].split(")")[0]


def build_loop(file: Path, flags: str, executable: Path) -> None:
    if file.suffix == ".rs" and is_flat(file):
        text = RUST_LOOP.replace("CALL", "solve(&grid.0, grid.1.len(), grid.1[0].len())")
        text = RUST_GRIDS + text.replace("CELLS", "grid.0.iter()")
    elif file.suffix == ".rs":
        text = RUST_LOOP.replace("CALL", "solve(&grid.1)")
        text = RUST_GRIDS + text.replace("CELLS", "grid.1.iter().flatten()")
    elif is_flat(file):
        text = C_LOOP.replace("PREPARE", "").replace("ARGUMENTS", "loop_cells[at], 500, 500")
        text = text.replace("CELL", "loop_cells[at][cell]")
    else:
        text = C_LOOP.replace("PREPARE", NESTED_CPP).replace("ARGUMENTS", "grids[at]")
        text = text.replace("CELL", "grids[at][cell / 500][cell % 500]")
    source = executable.with_suffix(file.suffix)
    source.write_text(text.replace("SOURCE", str(file)))
    run(*shlex.split(flags), source, "-o", executable, *["-Awarnings"] * (file.suffix == ".rs"))


def build_race(files: list[Path], crate: Path) -> Path:
    modules = "".join(f'#[path = "{it}"] mod search{at};\n' for at, it in enumerate(files))
    closures = ""
    for at, file in enumerate(files):
        arguments = "flat(view), view.rows(), view.cols()" if is_flat(file) else "&nested(view)"
        closures += f'.closure("{file}", |view| search{at}::solve({arguments}) as u32)'
    (crate / "src").mkdir(parents=True)
    main = modules + RUST_GRIDS + RUST_RACE.replace("CLOSURES", closures)
    (crate / "src/main.rs").write_text(main)
    (crate / "Cargo.lock").write_text((ROOT / "Cargo.lock").read_text())
    (crate / "Cargo.toml").write_text(
        'package = { name = "yardstick", edition = "2021" }\n'
        f'dependencies.tetrobench-harness.path = "{ROOT}/crates/tetrobench-harness"\n'
    )
    options = ["--manifest-path", f"{crate}/Cargo.toml", "--target-dir", str(TARGET)]
    run(
        "cargo",
        "rustc",
        "--quiet",
        "--release",
        *options,
        "--",
        "-Ctarget-cpu=native",
        "-Awarnings",
    )
    return TARGET / "release/yardstick"


def cells_of_grids() -> bytes:
    texts = (run(TETROBENCH, "generate", "--seed", str(14500 + step)) for step in range(32))
    return b"".join(int(cell).to_bytes(2, "little") for text in texts for cell in text.split()[2:])


def times_in(saved: bytes) -> dict[Path, float]:
    case = json.loads(saved)["cases"][0]
    assert case["grids"] == 32, "the budget was too small for all the grids"
    return {Path(result["solver"]): result["time_ns"] for result in case["results"]}


def main(files: list[Path], work: Path) -> None:
    run(
        "cargo",
        "build",
        "--quiet",
        "--release",
        "--manifest-path",
        ROOT / "Cargo.toml",
        "-p",
        "tetrobench",
    )
    compare: list[str | Path] = [
        TETROBENCH,
        "compare",
        "--solver=none",
        "--threads=1",
        "--format=json",
    ]
    compare += [f"--function={file}" for file in files]
    loops = {file: work / f"loop{at}" for at, file in enumerate(files)}
    for result in json.loads(run(*compare, "--check-only"))["cases"][0]["results"]:
        build_loop(Path(result["solver"]), result["flags"], loops[Path(result["solver"])])
    race = build_race([it for it in files if it.suffix == ".rs"], work / "race")
    cells = cells_of_grids()

    def looped(*command: str, reads_first: bool = False) -> dict[Path, float]:
        flags = ["read"] * reads_first
        return {file: float(run(*command, it, *flags, stdin=cells)) for file, it in loops.items()}

    repeats = [
        (
            looped(*WARM, reads_first=True),
            times_in(run(*compare, "--time-budget=6", "--min-runs=32")),
            times_in(run(race, stdin=cells)) if any(it.suffix == ".rs" for it in files) else {},
            looped(*WARM),
            looped(),
        )
        for _ in range(REPEATS)
    ]
    print("| Search | Plain loop | `--function` | `Race` | Cold loop |\n|---|---:|---:|---:|---:|")
    gaps = []
    for file in files:
        routes = ([times[file] for times in route if file in times] for route in zip(*repeats))
        plain, function, raced, unread, cold = (statistics.median(it or [0]) for it in routes)
        ratios = [function / plain, raced / (plain if is_flat(file) else unread), cold / plain]
        gaps += [abs(ratio - 1) for ratio in ratios[:2] if ratio]
        shown = (f"{ratio:.2f}× |" if ratio else "|" for ratio in ratios)
        print(f"| {file.name} | {plain / 1e3:.0f} µs |", *shown)
    print(f"\nThe median gap is {statistics.median(gaps):.1%}, and the largest {max(gaps):.1%}.")


if __name__ == "__main__":
    usual = [ROOT / "fixtures" / name for name in SEARCHES.split()]
    with tempfile.TemporaryDirectory() as folder:
        main([Path(name).resolve() for name in sys.argv[1:]] or usual, Path(folder))
