#!/usr/bin/env python3
"""Counts how often `compare` is right while other processes compute, steadily or in bursts.

Usage: scripts/ranking-trials.py [TRIALS [GROUP...]]
The groups are solvers, functions, gates and waits. The machine must be idle apart from this script.
The loads take turns, with quiet runs among them as the truth. Every run is kept in target/trials.
"""

import contextlib
import itertools
import json
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
TETROBENCH = TARGET / "release/tetrobench"
SEARCH = (ROOT / "fixtures/functions/per-shape.c").read_text().replace("solve(", "search(")
# One copy of the search in each file, so that the compiler cannot treat them differently.
SEARCH = SEARCH.replace("uint32_t search(", "__attribute__((noipa)) uint32_t search(")
SOLVE = "uint32_t solve(const uint16_t *cells, size_t rows, size_t cols) {{ {} }}"
WHOLE = "search(cells, rows, cols)"
BODIES = {
    "original": f"return {WHOLE};",
    "copy": f"return {WHOLE};",
    "quarter": f"if (rows > 15) sink = search(cells, rows / 4, cols); return {WHOLE};",
    "sleeps": f"if (rows * cols == 123 * 123) usleep(5000); return {WHOLE};",
    "forks": """uint32_t best = 0; int ends[2]; pipe(ends);
        if (fork() == 0) {
            for (int again = rows * cols == 123 * 123 ? 100 : 0; again > 0; again--)
                sink = search(cells, rows, cols);
            best = search(cells, rows, cols);
            write(ends[1], &best, 4); _exit(0);
        }
        read(ends[0], &best, 4); wait(0); close(ends[0]); close(ends[1]);
        return best;""",
}
BURST_SECONDS = (0.05, 0.3)
PAUSE_SECONDS = (0.2, 1.0)
GATE = (
    "--solver none --threads 1 --size 200 --time-budget 0.3 --max-slowdown 10 --baseline original.c"
)
FUNCTIONS = ["functions/per-shape.c", "timing/rarely-slow.c", "timing/static-table.c"]
# The flags of each run of a trial.
GROUPS = {
    "solvers": [""],
    "functions": [
        "--solver simd,unrolled --threads 1 --time-budget 1 "
        + " ".join(f"--function fixtures/{name}" for name in FUNCTIONS)
    ],
    "gates": [f"{GATE} --function copy.c", f"{GATE} --function quarter.c"],
    "waits": [
        "--solver none --threads 1 --size 123 --runs 10 --function sleeps.c --function forks.c"
    ],
}

Key = tuple[str, int]
# Each claim, and whether it held.
Claims = Iterator[tuple[str, bool]]


class Run(NamedTuple):
    exit_code: int
    seconds: float
    # Each contestant's result as in the JSON, by its name and threads.
    results: dict[Key, dict[str, Any]]


def compare(flags: str, kept: Path) -> Run:
    command = [str(TETROBENCH), "compare", "--format", "json", *flags.split()]
    start = time.monotonic()
    done = subprocess.run(command, capture_output=True, check=False)
    kept.write_bytes(done.stdout)
    results = json.loads(done.stdout)["cases"][0]["results"] if done.stdout else []
    if not results or any(result["status"] != "ok" for result in results):
        sys.exit(done.stderr.decode())
    by_key = {(it["solver"], it["threads"]): it for it in results}
    return Run(done.returncode, time.monotonic() - start, by_key)


def is_true(
    figure: Callable[[Run], float | None], run: Run, quiet: list[Run], share: float
) -> bool:
    value, truths = figure(run), [it for it in map(figure, quiet) if it is not None]
    return value is not None and abs(value / statistics.median(truths) - 1) <= share


def field(key: Key, name: str, run: Run) -> float | None:
    return run.results[key].get(name)


def ratio(over: Key, under: Key, run: Run) -> float:
    return float(run.results[over]["time_ns"] / run.results[under]["time_ns"])


def claims(group: str, runs: list[Run], quiet: list[Run]) -> Claims:
    run = runs[0]
    marked = [key for key, result in run.results.items() if "disturbed" in result]

    def holds(key: Key, name: str, share: float) -> bool:
        return is_true(partial(field, key, name), run, quiet, share)

    if group == "gates":
        yield "A gate at 10% passes a copy", run.exit_code == 0
        yield "It fails a quarter more work", runs[1].exit_code == 1
    elif group == "waits":
        for key in run.results:
            yield f"{key[0]} is within 15%, or marked", key in marked or holds(key, "time_ns", 0.15)
            yield f"{key[0]} is not marked", key not in marked
    else:
        pairs = itertools.combinations((key for key in run.results if key[1] == 1), 2)
        near = [is_true(partial(ratio, *pair), run, quiet, 0.1) for pair in pairs]
        yield f"All serial ratios of the {group} are within 10%", all(near)
        yield from ((f"One serial ratio of the {group} is", it) for it in near)
    if group == "solvers":
        split = [key for key, result in run.results.items() if "split_work" in result]
        gains = [key in marked or holds(key, "speed_up", 0.15) for key in split]
        yield "All speed-ups are within 15%, or marked", all(gains)
        yield "No speed-up is marked", not marked
        yield "All bounds are within 10%", all(holds(key, "speed_up_bound", 0.1) for key in split)
        yield "It ends within 5 s", run.seconds <= 5


def spin() -> None:
    while True:
        pass


def spin_in_bursts(seed: int) -> None:
    # With one seed for all, the cores are busy at the same moments.
    lengths = random.Random(seed)
    while True:
        end = time.monotonic() + lengths.uniform(*BURST_SECONDS)
        while time.monotonic() < end:
            pass
        time.sleep(lengths.uniform(*PAUSE_SECONDS))


def under(load: str, trial: int) -> contextlib.AbstractContextManager[object]:
    if load == "quiet":
        return contextlib.nullcontext()
    if load == "bursts":
        return multiprocessing.Pool(initializer=spin_in_bursts, initargs=[trial])
    return multiprocessing.Pool(int(load.split()[0]), initializer=spin)


def show(group: str, count: int, kept: Path) -> None:
    trials: dict[str, list[list[Run]]] = defaultdict(list)
    for trial in range(count):
        for load in ["quiet"] * (trial % 2 == 0) + ["3 others", "9 others", "bursts"]:
            with under(load, trial):
                files = (kept / f"{group}-{trial}-{load[0]}-{at}.json" for at in itertools.count())
                trials[load].append(list(map(compare, GROUPS[group], files)))
    for load, each in trials.items():
        outcomes: dict[str, list[bool]] = defaultdict(list)
        for runs in each:
            for claim, holds in claims(group, runs, [runs[0] for runs in trials["quiet"]]):
                outcomes[claim].append(holds)
        for claim, held in outcomes.items():
            print(f"| {load} | {claim} | {sum(held)} of {len(held)} |", flush=True)


def main(count: int, groups: list[str]) -> None:
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "-p", "tetrobench"], cwd=ROOT, check=True
    )
    kept = TARGET / "trials"
    kept.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("fixtures").symlink_to(ROOT / "fixtures")
        for name, body in BODIES.items():
            headers = "#include <sys/wait.h>\n#include <unistd.h>\nstatic volatile unsigned sink;\n"
            Path(f"{name}.c").write_text(headers + SEARCH + SOLVE.format(body))
        print("| Load | Trial | Held |\n|---|---|---|")
        for group in groups or GROUPS:
            show(group, count, kept)


if __name__ == "__main__":
    match sys.argv[1:] or ["20"]:
        case [count, *groups] if (
            count.isdecimal() and int(count) > 0 and set(groups) <= set(GROUPS)
        ):
            main(int(count), groups)
        case _:
            sys.exit(__doc__)
