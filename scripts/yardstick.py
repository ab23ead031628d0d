#!/usr/bin/env python3
"""Holds the harness against a plain loop: the same source and flags in an executable of its own.

Usage: scripts/yardstick.py [FILE...]
Each search is timed by that loop, by `--function` and, in Rust, by `Race`, on the same 32 grids.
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
REPEATS = 5

# Each loop makes one pass to warm up, and then prints the mean of whole passes, in nanoseconds.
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
int main(void) {
    if (fread(loop_cells, sizeof loop_cells, 1, stdin) != 1) return 1;
    PREPARE
    __typeof__(solve) *volatile call = solve;
    double start = 0;
    int passes = -1;
    do {
        for (int at = 0; at < 32; at++) call(ARGUMENTS);
        if (++passes == 0) start = loop_now();
    } while (passes == 0 || loop_now() - start < 2e8);
    printf("%f", (loop_now() - start) / passes / 32);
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
    let pass = || grids.iter().for_each(|grid| _ = std::hint::black_box(call)(grid));
    pass();
    let (start, mut passes) = (std::time::Instant::now(), 0);
    while start.elapsed().as_millis() < 200 { pass(); passes += 1; }
    print!("{}", start.elapsed().as_nanos() / passes / 32);
}
"""
# A `Solver` is given a view, so the timed grids are converted beforehand and looked up.
RUST_RACE = """
fn main() {
    let (grids, mut race) = (&grids(), tetrobench_harness::Race::new());
    let searches: Vec<(&str, fn(&Both) -> u32)> = vec![SEARCHES];
    for (name, call) in searches {
        race = race.closure(name, move |view| {
            let known = grids.iter().find(|it| view.cols() == 500 && it.1.len() == view.rows()
                && it.0[..8] == view.row(0)[..8]);
            let convert = || both(view.iter_rows().flatten().copied().collect(), view.cols());
            known.map_or_else(|| call(&convert()), call)
        });
    }
    print!("{}", race.budget(std::time::Duration::from_secs(4)).measure().unwrap().json());
}
"""


def run(*command: str | Path, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def is_flat(file: Path) -> bool:
    return "16" in file.read_text().split("solve(")[-1].split(")")[0]


def rust_call(file: Path) -> str:
    return "solve(&grid.0, grid.1.len(), grid.1[0].len())" if is_flat(file) else "solve(&grid.1)"


def build_loop(file: Path, flags: str, executable: Path) -> None:
    if file.suffix == ".rs":
        text = RUST_GRIDS + RUST_LOOP.replace("CALL", rust_call(file))
    elif is_flat(file):
        text = C_LOOP.replace("PREPARE", "").replace("ARGUMENTS", "loop_cells[at], 500, 500")
    else:
        text = C_LOOP.replace("PREPARE", NESTED_CPP).replace("ARGUMENTS", "grids[at]")
    source = executable.with_suffix(file.suffix)
    source.write_text(text.replace("SOURCE", str(file)))
    run(*shlex.split(flags), source, "-o", executable, *["-Awarnings"] * (file.suffix == ".rs"))


def build_race(files: list[Path], crate: Path) -> Path:
    modules = "".join(f'#[path = "{it}"] mod search{at};\n' for at, it in enumerate(files))
    searches = [
        f'("{it}", |grid| search{at}::{rust_call(it)} as u32)' for at, it in enumerate(files)
    ]
    (crate / "src").mkdir(parents=True)
    main = modules + RUST_GRIDS + RUST_RACE.replace("SEARCHES", ", ".join(searches))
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

    repeats = [
        (
            times_in(run(*compare, f"--time-budget={max(4, len(files) / 2)}")),
            {file: float(run(loop, stdin=cells)) for file, loop in loops.items()},
            times_in(run(race, stdin=cells)) if any(it.suffix == ".rs" for it in files) else {},
        )
        for _ in range(REPEATS)
    ]
    print("| Search | Plain loop | `--function` | `Race` |\n|---|---:|---:|---:|")
    gaps = []
    for file in files:
        function, loop, raced = (
            [it[file] for it in route if file in it] for route in zip(*repeats)
        )
        plain = statistics.median(loop)
        ratios = [statistics.median(times) / plain for times in (function, raced) if times]
        gaps += [abs(ratio - 1) for ratio in ratios]
        print(f"| {file.name} | {plain / 1e3:.0f} µs |", *(f"{it:.2f}× |" for it in ratios))
    print(f"\nThe median gap is {statistics.median(gaps):.1%}, and the largest {max(gaps):.1%}.")


if __name__ == "__main__":
    usual = [ROOT / "fixtures" / name for name in SEARCHES.split()]
    with tempfile.TemporaryDirectory() as folder:
        main([Path(name).resolve() for name in sys.argv[1:]] or usual, Path(folder))
