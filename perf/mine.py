"""Runs one of the user's own functions, from benches/mine/solvers.rs, and tells its code from the rest."""

import os
import re
import sys
from pathlib import Path

from common import ROOT, cargo, run
from corpus import INPUTS_HELP

PREFIX = "mine/"
TARGET_HELP = f"{PREFIX}NAME for a function of your own; or, for gridjump, {INPUTS_HELP}"
# The function in benches/puzzles/mine.rs that calls the user's.
CALLER = "puzzles::mine::call_users_function"
# Where Cargo runs the benchmarks.
FOLDER = ROOT / "benches"

_LOCATION = re.compile(r".+\.rs:[1-9]\d*")
_LIBRARY = re.compile(r"^/rustc?/|/rustlib/|/registry/src/")


def benchmarks(target: str) -> tuple[Path, list[str]]:
    """The executable of `cargo bench`, and its benchmarks of `mine/NAME`: one for each puzzle."""
    executable = cargo("bench", "--no-run")
    names = [line.removesuffix(": benchmark") for line in run(executable, "--list").splitlines()]
    own = [name for name in names if f"{name}/gridjump" in names]
    chosen = [name for name in own if name.partition("/")[2] == target]
    if not chosen:
        known = ", ".join(sorted({name.partition("/")[2] for name in own})) or "none"
        sys.exit(f"benches/mine/solvers.rs has no function {target}. Those that it has: {known}")
    return executable, chosen


def input_count(announcement: str) -> int:
    """Reads the line that a benchmark prints when it is ready. It prints none if it has no inputs."""
    match = re.search(r" on (\d+) inputs$", announcement, re.MULTILINE)
    return int(match[1]) if match else 0


def is_own(location: str) -> bool:
    """Whether `FILE:LINE` is in Rust code that is neither the standard library's nor a dependency's."""
    return bool(_LOCATION.match(location)) and not _LIBRARY.search(location)


def label(function: str, location: str) -> str:
    """A function's name, with its file and line if it is the user's own."""
    function = function.removeprefix("puzzles::").removeprefix("mine::solvers::")
    match = _LOCATION.match(location)
    if not match or not is_own(location):
        return function
    return f"{function} ({os.path.normpath(match[0]).removeprefix(f'{ROOT}/')})"
