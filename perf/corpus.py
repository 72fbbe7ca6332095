"""Copies the valid inputs that the user names into one plain folder for each puzzle."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from common import OUT, failure, run

PUZZLES = ("warehouse", "monkey-map")
GENERATED = 256
INPUTS_HELP = f"a file, a folder or an archive, or {' or '.join(PUZZLES)} for {GENERATED} generated inputs"


class Answers(NamedTuple):
    puzzle: str
    part1: int | None
    part2: int | None

    def __str__(self) -> str:
        return f"answers {self.part1} and {self.part2}"


def solve(gridjump: Path, source: str | Path) -> dict[str, Answers]:
    """The answers of each valid input, by name. The command names the invalid ones on the terminal."""
    command: list[str | Path] = [gridjump, "solve", "--format", "jsonl", "--skip-unrelated", "--", source]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    valid = [record for record in records if not record["error"]]
    # Only an invalid input excuses a status other than 0.
    if done.returncode != (0 if len(valid) == len(records) else 1):
        sys.exit(failure(command, done.returncode))
    return {record["input"]: Answers(*(record[field] for field in Answers._fields)) for record in valid}


def agreed_answers(source: str | Path, first: Path, *others: Path) -> dict[str, Answers]:
    """Ends the script unless all of the binaries solve the same inputs, and give the same answers."""
    expected = solve(first, source)
    for other in others:
        found = solve(other, source)
        if differing := [name for name in expected | found if expected.get(name) != found.get(name)]:
            name = differing[0]
            sys.exit(
                f"the versions disagree on {len(differing)} of the inputs. For {name}, {first.name} gives "
                f"{expected.get(name, 'no answers')}, and {other.name} gives {found.get(name, 'no answers')}."
            )
    return expected


@cache
def members(archive: Path) -> dict[Path, bytes]:
    """Each file of an archive, under the name that `gridjump solve` prints for it."""
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            files = ((member.name, tar.extractfile(member)) for member in tar if member.isfile())
            return {Path(f"{archive}/{name}"): file.read() for name, file in files if file}
    with zipfile.ZipFile(archive) as zipped:
        return {Path(f"{archive}/{name}"): zipped.read(name) for name in zipped.namelist()}


def read(path: Path) -> bytes:
    archive = next((parent for parent in path.parents if parent.is_file()), None)
    try:
        return members(archive)[path] if archive else path.read_bytes()
    except (OSError, EOFError, KeyError, tarfile.TarError, zipfile.BadZipFile) as error:
        sys.exit(f"cannot copy {path}: {error!r}. Put the inputs in a folder, under plain names.")


def gather(sources: list[str], gridjump: Path, *others: Path) -> dict[str, Path]:
    """For each puzzle that has any, a new folder of its valid inputs. All of the binaries must agree."""
    top = OUT / "inputs"
    if any(Path(source).resolve().is_relative_to(top) for source in sources):
        sys.exit(f"{top} is rewritten on each run: name the inputs that were copied there")
    shutil.rmtree(top, ignore_errors=True)
    inputs: dict[str, Answers] = {}
    for source in sources:
        path = top / "generated" / source if source in PUZZLES else source
        if source in PUZZLES:
            run(gridjump, "gen", source, "--count", str(GENERATED), "--out", path)
        if not (valid := agreed_answers(path, gridjump, *others)):
            sys.exit(f"no valid input in {source}")
        inputs |= valid
    for number, (name, answers) in enumerate(inputs.items()):
        (top / answers.puzzle).mkdir(parents=True, exist_ok=True)
        (top / answers.puzzle / f"{number:06}.txt").write_bytes(read(Path(name)))
    return {puzzle: top / puzzle for puzzle in PUZZLES if (top / puzzle).exists()}


def count_files(folder: Path) -> int:
    return sum(1 for _ in folder.iterdir())
