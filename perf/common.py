"""What perf/count, perf/flame and perf/compare share: builds, and commands that must succeed."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUT = ROOT / "perf" / "out"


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


def cargo(*arguments: str | Path, kind: str, source: Path) -> Path:
    """Builds an executable of this kind, with Cargo's progress in view, and returns its path."""
    need("cargo", "https://rustup.rs")
    command = ["cargo", *arguments, "--message-format=json-render-diagnostics"]
    done = subprocess.run(command, cwd=source, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"{source} does not build")
    artifacts = (
        message for message in map(json.loads, done.stdout.splitlines()) if message.get("executable")
    )
    [executable] = (artifact["executable"] for artifact in artifacts if kind in artifact["target"]["kind"])
    return Path(executable)


def build(profile: str, *options: str | Path, source: Path = ROOT) -> Path:
    """Builds the `gridjump` command."""
    return cargo("build", "--profile", profile, "--package", "gridjump", *options, kind="bin", source=source)
