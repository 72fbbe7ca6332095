"""What perf/count, perf/flame and perf/compare share: builds, inputs and commands that must succeed."""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "perf" / "out"
PUZZLES = ("warehouse", "monkey-map")
# A branch predictor cannot learn this many full-size inputs.
DISTINCT = 256
INPUTS_HELP = f"a file or a folder, or {' or '.join(PUZZLES)} for {DISTINCT} generated inputs"


def need(tool: str, how: str) -> None:
    if not shutil.which(tool):
        sys.exit(f"{tool} is not installed. To get it: {how}")


def run(*command: str | Path, stdin: str = "", hint: str = "") -> str:
    """The output of a command. Its messages are shown only if it fails, which ends the script."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}{command[0]} failed with status {done.returncode}. {hint}".strip())
    return done.stdout


def build(profile: str, source: Path = ROOT, target: Path = ROOT / "target") -> Path:
    """Builds the binary, with Cargo's progress in view, and returns its path."""
    need("cargo", "https://rustup.rs")
    command = ["cargo", "build", "--profile", profile, "--package", "gridjump", "--target-dir", str(target)]
    if subprocess.run(command, cwd=source).returncode:
        sys.exit(f"{source} does not build")
    return target / profile / "gridjump"


def check_source(source: str) -> str:
    """Checks an argument for argparse, so that a mistake is reported before anything is built."""
    if source not in PUZZLES and not Path(source).exists():
        print(f"{source} is neither a puzzle nor a path", file=sys.stderr)
        sys.exit(2)
    return source


def gather(gridjump: Path, sources: list[str]) -> dict[str, Path]:
    """For each puzzle that has any, a new folder with only its valid inputs, which any version can read."""
    top = OUT / "inputs"
    if any(Path(source).resolve().is_relative_to(top) for source in sources):
        sys.exit(f"{top} is rewritten on each run: name the inputs that were copied there")
    shutil.rmtree(top, ignore_errors=True)
    found: dict[str, list[str]] = defaultdict(list)
    for source in sources:
        if source in PUZZLES:
            run(gridjump, "gen", source, "--count", str(DISTINCT), "--out", top / source, "--force")
            continue
        # Invalid inputs are named on the terminal, and left out.
        command = [str(gridjump), "solve", "--skip-unrelated", "--format", "jsonl", "--", source]
        for line in subprocess.run(command, stdout=subprocess.PIPE).stdout.splitlines():
            record = json.loads(line)
            if record["error"] is None:
                found[record["puzzle"]].append(record["input"])
    for puzzle, paths in found.items():
        (top / puzzle).mkdir(parents=True, exist_ok=True)
        for number, path in enumerate(paths):
            shutil.copyfile(path, top / puzzle / f"{number:06}.txt")
    folders = {puzzle: top / puzzle for puzzle in PUZZLES if (top / puzzle).exists()}
    if not folders:
        sys.exit(f"no valid input in {', '.join(sources)}")
    return folders


def count_files(folder: Path) -> int:
    return sum(1 for _ in folder.iterdir())
