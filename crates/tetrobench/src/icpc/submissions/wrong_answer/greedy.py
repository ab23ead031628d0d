#!/usr/bin/env python3
"""Wrong: the best piece may be joined by small cells."""

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]


def around(y: int, x: int) -> "list[tuple[int, int]]":
    steps = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    return [(i, j) for i, j in steps if 0 <= i < rows and 0 <= j < cols]


def grow(piece: "list[tuple[int, int]]") -> int:
    while len(piece) < 4:
        free = [cell for y, x in piece for cell in around(y, x) if cell not in piece]
        piece.append(max(free, key=lambda cell: grid[cell[0]][cell[1]]))
    return sum(grid[y][x] for y, x in piece)


print(max(grow([(y, x)]) for y in range(rows) for x in range(cols)))
