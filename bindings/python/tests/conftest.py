import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def warehouse(root):
    return (root / "inputs/examples/warehouse.txt").read_text()


@pytest.fixture(scope="session")
def monkey_map(root):
    return (root / "inputs/examples/monkey-map.txt").read_text()


@pytest.fixture(scope="session")
def command(root):
    """Runs the command-line tool of this checkout, and returns what it prints."""

    def run(*arguments, stdin=b""):
        cargo = ["cargo", "run", "--quiet", "--package", "gridjump", "--"]
        return subprocess.check_output([*cargo, *arguments], cwd=root, input=stdin)

    return run
