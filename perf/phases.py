"""Tells from a call stack which phase of solving it is in, under either of Rust's symbol manglings."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from common import need, run

PARSER = "driver::parsed::Parsed::read"
# The function that each phase starts in. They are kept out of line, so that tools can name them.
ENTRIES = {
    PARSER: "parse",
    "warehouse::board::build_tables": "tables",
    "monkey_map::faces::build::write_views": "tables",
    "monkey_map::lines::Lines::build": "tables",
    "warehouse::lanes::Lanes::run_in_lockstep": "moves_in_lockstep",
    "monkey_map::faces::lockstep::Walkers::walk": "moves_in_lockstep",
    "warehouse::single::finish": "moves_alone",
    "monkey_map::faces::small::SmallFaces::walk": "moves_alone",
    "monkey_map::faces::small::SmallFaces::walk_short": "moves_alone",
    "monkey_map::faces::large::LargeFaces::walk": "moves_alone",
    "monkey_map::lines::Lines::walk": "moves_alone",
    "warehouse::board::Board::score": "score",
}
PHASES = tuple(dict.fromkeys(ENTRIES.values()))
OUTSIDE = "outside the phases"
# The two ways to solve many inputs, by the names that `gridjump bench --phase` has for them.
DRIVERS = {"end_to_end": "one at a time", "batch": "in a batch"}

# `<T as Trait>::method`, `<T>::method` and `module::<impl T>::method` all become `T::method`.
_OWNER = re.compile(r"^(?:[\w:]+::<impl |<)(?:[\w:]+ for )?([\w:]+)")
_ARGUMENTS = re.compile(r"(::)?<[^<>]*>")
_NOISE = re.compile(r"\[[0-9a-f]+\]|::h[0-9a-f]{16}|\.llvm\.\d+| \[clone .*")


def plain_names(symbols: Iterable[str]) -> dict[str, str]:
    """The path of each mangled symbol, without hashes and generic arguments."""
    need("c++filt", "apt install binutils")
    distinct = sorted(set(symbols))
    bare = "".join(symbol.split(".llvm.")[0] + "\n" for symbol in distinct)
    return dict(zip(distinct, map(_plain, run("c++filt", stdin=bare).splitlines()), strict=True))


def _plain(demangled: str) -> str:
    name = _NOISE.sub("", demangled).replace("->", "")
    owner = _OWNER.match(name)
    if owner:
        name = name[name.index("<") :]
    while (shorter := _ARGUMENTS.sub("", name)) != name:
        name = shorter
    return owner[1] + name if owner else name


def phase_started_by(name: str) -> str | None:
    """The phase that starts in this function. Each vector level's code counts as its caller."""
    return next((phase for entry, phase in ENTRIES.items() if _is_within(name, entry)), None)


def _is_within(name: str, entry: str) -> bool:
    return f"{name}::".startswith(f"gridjump::{entry}::")


def phase_of(innermost_first: Sequence[str]) -> str | None:
    """The innermost phase on the stack. If one phase calls another, the time counts for the callee."""
    return next(filter(None, map(phase_started_by, innermost_first)), None)


def check_entries(gridjump: Path) -> None:
    """Ends the script if a phase's function was renamed or inlined, which would hide its cost."""
    need("nm", "apt install binutils")
    names = plain_names(line.split()[-1] for line in run("nm", gridjump).splitlines()).values()
    if lost := [entry for entry in ENTRIES if not any(_is_within(name, entry) for name in names)]:
        sys.exit(f"{gridjump} has no function {', '.join(lost)}: update ENTRIES in perf/phases.py")
