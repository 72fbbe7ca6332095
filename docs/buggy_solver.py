"""Warehouse part 2, with a bug for `gridjump duel` to find. It is right on the worked example."""

import sys

rows, moves = sys.stdin.read().split("\n\n")
rows = rows.replace("#", "##").replace(".", "..").replace("O", "[]").replace("@", "@.")
grid = {x + y * 1j: c for y, row in enumerate(rows.split()) for x, c in enumerate(row)}
robot = next(at for at in grid if grid[at] == "@")

for move in moves.replace("\n", ""):
    step = {"<": -1, ">": 1, "^": -1j, "v": 1j}[move]
    moving = [robot]
    for at in moving:
        ahead = at + step
        if grid[ahead] == "#":
            break
        if grid[ahead] in "[]" and ahead not in moving[-2:]:
            moving.append(ahead)
            if step.imag:
                moving.append(ahead + (1 if grid[ahead] == "[" else -1))
    else:
        for at in reversed(moving):
            grid[at + step], grid[at] = grid[at], "."
        robot += step

print("Part 2:", sum(int(at.real + 100 * at.imag) for at in grid if grid[at] == "["))
