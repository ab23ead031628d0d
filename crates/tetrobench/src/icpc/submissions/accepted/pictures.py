#!/usr/bin/env python3
"""Slides each of the 19 shapes along every row."""

PICTURES = """#### #/#/#/# ##/## ###/#.. ###/.#. ###/..# #../### .#./### ..#/### .##/##.
              ##./.## ##/#./#. #./##/#. #./#./## ##/.#/.# .#/##/.# .#/.#/## #./##/.# .#/##/#."""

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
best = 0
for picture in PICTURES.split():
    lines = picture.split("/")
    cells = [(y, x) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark == "#"]
    for top in range(rows - len(lines) + 1):
        a, b, c, d = (grid[top + y][x:] for y, x in cells)
        for left in range(cols - len(lines[0]) + 1):
            best = max(best, a[left] + b[left] + c[left] + d[left])
print(best)
