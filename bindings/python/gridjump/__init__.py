"""A fast, validating solver for two Advent of Code puzzles: Warehouse Woes and Monkey Map.

>>> solve("#####\\n#@O.#\\n#####\\n\\n>>")
Answers(puzzle='warehouse', part1=103, part2=105)

`solve_batch` solves many inputs on all cores, `generate` makes inputs, and `Replay` shows each step.
`duel` finds a small input on which your own solver goes wrong.
"""

from ._native import Answers, Error, Finding, Replay, Step, duel, generate, solve, solve_batch
from ._native import __version__ as __version__

__all__ = ["Answers", "Error", "Finding", "Replay", "Step", "duel", "generate", "solve", "solve_batch"]
