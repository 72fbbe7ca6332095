"""What perf/count, perf/flame and perf/compare share: builds, inputs and commands that must succeed."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "perf" / "out"
PUZZLES = ("warehouse", "monkey-map")
HOTSPOTS = 10
INPUTS_HELP = f"a path that `gridjump solve` takes, or {' or '.join(PUZZLES)} for 256 generated inputs"


def need(tool: str, how: str) -> None:
    if not shutil.which(tool):
        sys.exit(f"{tool} is not installed. To get it: {how}")


def run(*command: str | Path, stdin: str = "", hint: str = "") -> str:
    """The output of a command. Its messages are shown only if it fails, which ends the script."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}{command[0]} failed with status {done.returncode}. {hint}".strip())
    return done.stdout


def cargo(*arguments: str | Path, source: Path = ROOT) -> Path:
    """Builds one executable, with Cargo's progress in view, and returns the path that Cargo reports."""
    need("cargo", "https://rustup.rs")
    command = ["cargo", *arguments, "--message-format=json-render-diagnostics"]
    done = subprocess.run(command, cwd=source, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"{source} does not build")
    [executable] = filter(None, (json.loads(line).get("executable") for line in done.stdout.splitlines()))
    return Path(executable)


def build(profile: str, *options: str | Path, source: Path = ROOT) -> Path:
    """Builds the `gridjump` command."""
    return cargo("build", "--profile", profile, "--package", "gridjump", *options, source=source)


def gather(gridjump: Path, sources: list[str]) -> dict[str, Path]:
    """For each puzzle that has any, a new folder with only its valid inputs, which any version can read."""
    top = OUT / "inputs"
    if any(Path(source).resolve().is_relative_to(top) for source in sources):
        sys.exit(f"{top} is rewritten on each run: name the inputs that were copied there")
    shutil.rmtree(top, ignore_errors=True)
    number = 0
    for source in sources:
        inputs = ["--puzzle", source] if source in PUZZLES else ["--skip-unrelated", "--", source]
        # Invalid inputs are named on the terminal, and left out.
        with subprocess.Popen([str(gridjump), "bench", "--dump", *inputs], stdout=subprocess.PIPE) as process:
            assert process.stdout
            while header := process.stdout.readline():
                puzzle, length, _name = header.split(b" ", 2)
                folder = top / puzzle.decode()
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{number:06}.txt").write_bytes(process.stdout.read(int(length)))
                number += 1
    if not number:
        sys.exit(f"no valid input in {', '.join(sources)}")
    return {puzzle: top / puzzle for puzzle in PUZZLES if (top / puzzle).exists()}


def count_files(folder: Path) -> int:
    return sum(1 for _ in folder.iterdir())


def print_hotspots(title: str, costs: Counter[str]) -> None:
    print(f"\nHotspots, {title}:")
    for name, cost in costs.most_common(HOTSPOTS):
        print(f"{cost / costs.total():8.1%}  {name}")
