"""Calls the user's `solve` and times it; protocol.rs describes the messages."""

from __future__ import annotations

import os
import sys
import time
from array import array
from collections.abc import Callable
from types import TracebackType
from typing import Any, BinaryIO

SCHEDSTAT = "/proc/thread-self/schedstat"
HEIGHTS, WIDTHS = ("n", "r", "h", "rows", "height"), ("m", "c", "w", "cols", "columns", "width")


def take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """Returns the real stdin and stdout, and leaves the null device in their place."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return streams


def show_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Prints the user's frames alone, and then any line for hidden_name.rs."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)
    name = str(error).partition("'")[2].partition("'")[0]
    if kind is NameError and trace and name in trace.tb_frame.f_locals:
        code = trace.tb_frame.f_code
        role = "parameter" if name in code.co_varnames[: code.co_argcount] else "local"
        print(f"tetrobench-hidden {role} {name}", file=sys.stderr)


def taking_a_grid(solve: Any) -> Callable[[list[list[int]]], Any] | None:
    """The function, or one that also gives it the sides that its parameters name."""
    code = getattr(solve, "__code__", None)
    if code is None or code.co_flags & 4:  # It is wrapped, or takes *args.
        return solve if callable(solve) else None
    needed = code.co_argcount - len(getattr(solve, "__defaults__", None) or ())
    names = [name.lower() for name in code.co_varnames[:needed]]
    if needed == 3 and names[0] in HEIGHTS and names[1] in WIDTHS:
        return lambda grid: solve(len(grid), len(grid[0]), grid)
    if needed == 3 and names[1] in HEIGHTS and names[2] in WIDTHS:
        return lambda grid: solve(grid, len(grid), len(grid[0]))
    return solve if needed <= 1 <= code.co_argcount else None


def load(records: BinaryIO, rows: int, cols: int) -> tuple[list[list[int]], int]:
    expected = int.from_bytes(records.read(4), "little")
    cells = array("H", records.read(2 * rows * cols))
    return [cells[at : at + cols].tolist() for at in range(0, len(cells), cols)], expected


def waited_for_core() -> int | None:
    if not os.path.exists(SCHEDSTAT):
        return None
    with open(SCHEDSTAT, "rb", buffering=0) as file:
        _, waited, slices = map(int, file.read(99).split())
    return waited if slices else None


def cpu_times() -> list[int]:
    """Of this thread, of the process, and of the children that have ended."""
    children = 0.0
    if sys.platform != "win32":
        import resource

        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        children = usage.ru_utime + usage.ru_stime
    process = time.process_time()
    thread = getattr(time, "thread_time", time.process_time)()
    return [int(1e9 * seconds) for seconds in (thread, process, children)]


def serve(solve: Callable[[list[list[int]]], Any], request: list[int], records: BinaryIO) -> str:
    file, rows, cols, count, first, calls, chunk, _ = request
    before, right, timed, on_wall, running = cpu_times(), 0, 0, 0, 0
    answer: Any = None
    is_wrong, clock = False, "cpu"
    while right < calls and not is_wrong:
        grids = []
        for call in range(right, min(calls, right + chunk)):
            if file:
                records.seek((first + call) % count * (4 + 2 * rows * cols))
            grids.append(load(records, rows, cols))
        outer, waited, cpu = time.perf_counter_ns(), waited_for_core(), cpu_times()[0]
        start = time.perf_counter_ns()
        for grid, expected in grids:
            answer = solve(grid)
            is_wrong = not hasattr(answer, "__int__") or answer != expected
            if is_wrong:
                break
            right += 1
        wall = time.perf_counter_ns() - start
        on_wall, running = on_wall + wall, running + min(wall, cpu_times()[0] - cpu)
        if waited is None:
            timed, clock = timed + wall, "wall"
        else:
            # The wait was read outside the clock, so it is taken from a span that holds the reads.
            waited = (waited_for_core() or waited) - waited
            timed += min(wall, time.perf_counter_ns() - outer - waited)
    spent = [now - then for now, then in zip(cpu_times(), before)]
    is_whole = hasattr(answer, "__int__") and answer == int(answer)
    shown = int(answer) if is_whole else ascii(answer)[:200]
    times = [max(timed, running), 0, on_wall, running, *spent]
    return " ".join(map(str, [right, clock, *times, shown]))


def main() -> None:
    folder = sys.argv[1]
    del sys.argv[1:]
    sys.excepthook = show_error
    requests, replies = take_over_streams()
    solve = taking_a_grid(getattr(__import__("main"), "solve", None))
    if solve is None:
        replies.write(b"unbound\n")
        return
    replies.write(b"ready %d\n" % os.getpid())
    for line in requests:
        request = [int(word) for word in line.split()]
        if request[0]:
            with open(os.path.join(folder, f"{request[0]}.grids"), "rb") as records:
                reply = serve(solve, request, records)
        else:
            reply = serve(solve, request, requests)
        replies.write(reply.encode() + b"\n")
    # Threads that the function has left running must not keep the process alive.
    sys.stderr.flush()
    os._exit(0)


# A process that `multiprocessing` spawns imports this file again.
if __name__ == "__main__":
    main()
