"""A fast, validating solver for two Advent of Code puzzles: Warehouse Woes and Monkey Map.

>>> solve("#####\\n#@O.#\\n#####\\n\\n>>")
Answers(puzzle='warehouse', part1=103, part2=105)

`solve_paths` solves folders and archives on all cores, and `solve_batch` does so for inputs in memory.
`generate` makes inputs, `Replay` shows each step, and `duel` finds a small input on which your own solver
goes wrong.
"""

from ._native import (
    Answers,
    Error,
    Finding,
    Record,
    Replay,
    Step,
    duel,
    generate,
    solve,
    solve_batch,
    solve_paths,
)
from ._native import __version__ as __version__

__all__ = [
    "Answers",
    "Error",
    "Finding",
    "Record",
    "Replay",
    "Step",
    "duel",
    "generate",
    "solve",
    "solve_batch",
    "solve_paths",
]
