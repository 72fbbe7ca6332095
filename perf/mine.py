"""Finds the benchmarks of one of the user's own functions, in their crate or in benches/mine/solvers.rs."""

import argparse
import re
import sys
from pathlib import Path
from typing import NamedTuple

from common import ROOT, cargo, run
from corpus import INPUTS_HELP

PREFIX = "mine/"
# The function in src/bench/solver.rs that calls the user's.
CALLER = "gridjump::bench::solver::call_users_function"


class Benchmarks(NamedTuple):
    executable: Path
    # Where it runs, and so where a relative GRIDJUMP_BENCH_INPUTS starts.
    folder: Path
    # One for each puzzle that has a function of that name.
    names: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    own = f"{PREFIX}NAME for a function in benches/mine/solvers.rs, or with --bench the function's name"
    parser.add_argument("target", help=f"{own}. To profile gridjump: {INPUTS_HELP}")
    parser.add_argument("--bench", metavar="NAME", help="use this benchmark of the crate in this folder")


def find(target: str, bench: str | None) -> Benchmarks | None:
    """Builds the benchmarks of the function `target`. There are none if the target is gridjump's inputs."""
    if not bench and not target.startswith(PREFIX):
        return None
    folder = Path.cwd() if bench else ROOT
    executable = cargo("bench", "--no-run", "--bench", bench or "puzzles", kind="bench", source=folder)
    names = [line.removesuffix(": benchmark") for line in run(executable, "--list").splitlines()]
    functions = {name: name.partition("/")[2] for name in names}
    if target not in functions.values():
        known = sorted({function for function in functions.values() if bench or function.startswith(PREFIX)})
        sys.exit(f"there is no function {target}. Those that are listed: {', '.join(known) or 'none'}")
    return Benchmarks(executable, folder, [name for name in names if functions[name] == target])


def input_count(announcement: str) -> int:
    """Reads the line that a benchmark prints when it is ready. It prints none if it has no inputs."""
    match = re.search(r" on (\d+) inputs?$", announcement, re.MULTILINE)
    return int(match[1]) if match else 0
