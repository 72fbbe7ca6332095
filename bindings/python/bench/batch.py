"""Time `gridjump.solve_batch` interleaved with the Rust call, on the same distinct full-size inputs.

Run it with a Python that has the wheel of this checkout installed. It builds the Rust side with cargo.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import gridjump

MANIFEST = Path(__file__).resolve().parents[1] / "Cargo.toml"
WARM_UP_ROUNDS = 3


def build_rust_call(profile: str) -> str:
    command = ["cargo", "build", "--example=rust-call", "--message-format=json-render-diagnostics"]
    messages = subprocess.check_output([*command, f"--profile={profile}", f"--manifest-path={MANIFEST}"])
    executables = (json.loads(line).get("executable") for line in messages.splitlines())
    return str(next(filter(None, executables)))


def time_python(inputs: Sequence[str | bytes]) -> tuple[int, int]:
    """The nanoseconds that one batch takes, and the sum of its answers."""
    started = time.perf_counter_ns()
    results = gridjump.solve_batch(inputs)
    nanoseconds = time.perf_counter_ns() - started
    answers = (result for result in results if isinstance(result, gridjump.Answers))
    return nanoseconds, sum((each.part1 or 0) + (each.part2 or 0) for each in answers)


def time_rust(rust: subprocess.Popen[str]) -> tuple[int, int]:
    assert rust.stdin and rust.stdout
    print(file=rust.stdin, flush=True)
    nanoseconds, total = map(int, rust.stdout.readline().split())
    return nanoseconds, total


def compare(rust_call: str, puzzle: str, count: int, rounds: int) -> None:
    inputs = [gridjump.generate(puzzle, seed) for seed in range(count)]
    texts = [each.decode() for each in inputs]
    times: dict[str, list[int]] = {"Rust": [], "Python, bytes": [], "Python, str": []}
    totals = set()
    with tempfile.TemporaryDirectory() as folder:
        for seed, contents in enumerate(inputs):
            Path(folder, str(seed)).write_bytes(contents)
        command, pipe = [rust_call, *map(str, range(count))], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as rust:
            timers = [partial(time_rust, rust), partial(time_python, inputs), partial(time_python, texts)]
            # Each call inherits the caches and threads of the one before, so the rounds use every order.
            orders = itertools.cycle(itertools.permutations(zip(times.values(), timers, strict=True)))
            for order in itertools.islice(orders, WARM_UP_ROUNDS + rounds):
                for kept, timer in order:
                    nanoseconds, total = timer()
                    kept.append(nanoseconds)
                    totals.add(total)
    if len(totals) != 1:
        sys.exit(f"the sums of the answers differ: {totals}")
    medians = {caller: statistics.median(kept[WARM_UP_ROUNDS:]) for caller, kept in times.items()}
    for caller, median in medians.items():
        print(
            f"{puzzle:12}{caller:15}{median / count / 1000:8.2f} us an input{median / medians['Rust']:7.2f}x"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=256, help="in a batch (default: %(default)s)")
    parser.add_argument("--rounds", type=int, default=200, help="for each median (default: %(default)s)")
    parser.add_argument(
        "--profile", default="release", help="the wheel's cargo profile (default: %(default)s)"
    )
    arguments = parser.parse_args()
    rust_call = build_rust_call(arguments.profile)
    for puzzle in ("warehouse", "monkey-map"):
        compare(rust_call, puzzle, arguments.inputs, arguments.rounds)


if __name__ == "__main__":
    main()
