#!/usr/bin/env python3
"""Wrong: a walk cannot draw a T."""

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]


def around(y: int, x: int) -> "list[tuple[int, int]]":
    steps = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    return [(i, j) for i, j in steps if 0 <= i < rows and 0 <= j < cols]


def walk(path: "list[tuple[int, int]]") -> int:
    if len(path) == 4:
        return sum(grid[y][x] for y, x in path)
    return max((walk([*path, cell]) for cell in around(*path[-1]) if cell not in path), default=0)


print(max(walk([(y, x)]) for y in range(rows) for x in range(cols)))
