"""Finds the line of source that a cost belongs to, and lists the costliest lines with their text."""

import linecache
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from common import ROOT, need, run

LISTED = 10
_LOCATION = re.compile(r"(.+\.rs):([1-9]\d*)")
_DEPENDENCY = re.compile(r"^/rustc?/|/rustlib/|/registry/src/|/git/checkouts/")


class Line(NamedTuple):
    file: Path
    number: int


# A cost belongs to a line, or else to a function that has none of the lines that are being profiled.
Spot = Line | str
# Tells whether a line is in the code that is being profiled.
Scope = Callable[[Line], bool]


def in_gridjump(line: Line) -> bool:
    return line.file.is_relative_to(ROOT / "src")


def in_users_code(line: Line) -> bool:
    return not in_gridjump(line) and not _DEPENDENCY.search(str(line.file))


@cache
def _resolve(file: str) -> Path:
    return Path(file).resolve()


def innermost_line(locations: Iterable[str], scope: Scope) -> Line | None:
    """The first `FILE:LINE` in `scope`, so that a library's cost counts for the line that called it."""
    matches = filter(None, map(_LOCATION.match, locations))
    return next(filter(scope, (Line(_resolve(it[1]), int(it[2])) for it in matches)), None)


def lines_at(executable: Path, addresses: set[str], scope: Scope) -> dict[str, Line | None]:
    """The line of each address, through whatever was inlined there."""
    need("addr2line", "apt install binutils")
    output = run("addr2line", "--addresses", "--inlines", "-e", executable, stdin="\n".join(addresses))
    records = (record.splitlines() for record in re.split(r"^0x0*", output, flags=re.MULTILINE)[1:])
    return {f"0x{address}": innermost_line(locations, scope) for address, *locations in records}


def print_hot_lines(title: str, costs: Counter[Spot]) -> None:
    print(f"\nHot lines of {title}:")
    rows = [(cost / costs.total(), *_describe(spot)) for spot, cost in costs.most_common(LISTED)]
    width = max((len(location) for _, location, text in rows if text), default=0)
    for fraction, location, text in rows:
        print(f"{fraction:8.1%}  {location:{width}}  {text}".rstrip())
    if not any(isinstance(spot, Line) for spot in costs):
        print('To see lines, put debug = "limited" under [profile.bench] in Cargo.toml.')


def _describe(spot: Spot) -> tuple[str, str]:
    if isinstance(spot, str):
        return spot, ""
    file = spot.file.relative_to(Path.cwd()) if spot.file.is_relative_to(Path.cwd()) else spot.file
    return f"{file}:{spot.number}", linecache.getline(str(spot.file), spot.number).strip()
