"""What perf/count, perf/flame and perf/compare share: builds, and commands that must succeed."""

import json
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "perf" / "out"
HOTSPOTS = 10


def need(tool: str, how: str) -> None:
    if not shutil.which(tool):
        sys.exit(f"{tool} is not installed. To get it: {how}")


def failure(command: Sequence[str | Path], status: int) -> str:
    return f"`{shlex.join(map(str, command))}` failed with status {status}."


def run(*command: str | Path, stdin: str = "", hint: str = "") -> str:
    """The output of a command. Its messages are shown only if it fails, which ends the script."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}{failure(command, done.returncode)} {hint}".strip())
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


def print_hotspots(title: str, costs: Counter[str]) -> None:
    print(f"\nHotspots, {title}:")
    for name, cost in costs.most_common(HOTSPOTS):
        print(f"{cost / costs.total():8.1%}  {name}")
