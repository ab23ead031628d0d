#!/usr/bin/env python3
"""Right, but it makes a whole new grid of marks for each cell."""

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]


def around(y: int, x: int) -> "list[tuple[int, int]]":
    steps = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    return [(i, j) for i, j in steps if 0 <= i < rows and 0 <= j < cols]


def grow(piece: "list[tuple[int, int]]", marked: "list[list[bool]]") -> int:
    if len(piece) == 4:
        return sum(grid[y][x] for y, x in piece)
    marked[piece[-1][0]][piece[-1][1]] = True
    free = [(i, j) for y, x in piece for i, j in around(y, x) if not marked[i][j]]
    best = max(grow([*piece, cell], marked) for cell in free)
    marked[piece[-1][0]][piece[-1][1]] = False
    return best


starts = [(y, x) for y in range(rows) for x in range(cols)]
print(max(grow([start], [[False] * cols for _ in range(rows)]) for start in starts))
