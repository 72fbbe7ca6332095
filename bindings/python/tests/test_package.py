"""The manual, the stubs' docstrings and the version agree with the module."""

import ast
import doctest
import importlib.metadata
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import gridjump


def run_example(root, folder, edit=lambda source: source):
    [source] = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    (folder / "test_day15.py").write_text(edit(source))
    return subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)


def test_the_pytest_example_passes(root, tmp_path):
    run = run_example(root, tmp_path)
    assert run.returncode == 0 and "1 passed" in run.stdout, run.stdout


def test_the_pytest_example_catches_a_solver_that_pushes_one_box_at_most(root, tmp_path):
    run = run_example(root, tmp_path, lambda source: source.replace("while grid[end]", "if grid[end]"))
    assert run.returncode == 1 and "Found a wrong answer to part 1" in run.stdout, run.stdout


def test_the_sessions_in_the_manual_and_the_docstring(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("corpus.zip", "w") as corpus:
        for name in ("monkey-map.txt", "warehouse.txt"):
            corpus.write(root / "inputs/examples" / name, name)
    for results in (
        doctest.testfile(root / "docs/python.md", module_relative=False),
        doctest.testmod(gridjump),
    ):
        assert results.attempted > 0 and results.failed == 0


def test_the_stubs_give_the_first_line_of_each_docstring():
    def check(node, owner):
        for item in node.body:
            if isinstance(item, ast.ClassDef | ast.FunctionDef) and not item.name.startswith("_"):
                real = getattr(owner, item.name)
                assert ast.get_docstring(item) == real.__doc__.splitlines()[0]
                yield item.name
                yield from check(item, real)

    stubs = ast.parse(Path(gridjump.__file__).with_name("_native.pyi").read_text())
    assert set(check(stubs, gridjump)) > set(gridjump.__all__)


def test_the_wheel_has_the_version_of_the_tool_and_serves_every_python(command):
    assert command("--version").split()[1].decode() == gridjump.__version__
    wheel = importlib.metadata.distribution("gridjump")
    assert wheel.version == gridjump.__version__
    assert "Tag: cp310-abi3-" in wheel.read_text("WHEEL")
