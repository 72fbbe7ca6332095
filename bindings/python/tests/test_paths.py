import csv
import io
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

from gridjump import Error, Record, generate, solve, solve_paths


@pytest.fixture
def corpus(tmp_path, warehouse, monkey_map):
    files = {"a.txt": warehouse, "b/c.txt": monkey_map, "d.txt": "###\n#@0\n###\n\n>", "e.txt": "1 2 3"}
    for name, text in (files | {"f.dat": warehouse}).items():
        path = tmp_path / "corpus" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    return tmp_path / "corpus"


def names(records):
    return [Path(record.input).name for record in records]


def test_a_folder_gives_a_record_for_each_input_in_order(corpus):
    first, second, damaged, unrelated = solve_paths(corpus)
    assert first == Record(str(corpus / "a.txt"), "warehouse", 10092, 9021, None)
    assert second[1:] == ("monkey-map", 6032, 5031, None)
    assert (damaged.puzzle, damaged.part1, damaged.part2) == ("warehouse", None, None)
    assert (type(damaged.error), damaged.error.kind, damaged.error.line) == (Error, "invalid-map", 2)
    assert (unrelated.puzzle, unrelated.error.kind) == (None, "unrelated")
    assert pickle.loads(pickle.dumps(first)) == first


def test_the_records_are_those_of_the_command(root, command):
    rows = list(csv.reader(command("solve", "--flat", "--format=csv", root / "inputs").decode().splitlines()))
    records = solve_paths(root / "inputs", flat=True)
    assert len(records) > 40
    assert [list(Record._fields)] + [
        ["" if cell is None else str(cell) for cell in row] for row in records
    ] == rows


def test_one_path_or_several(corpus):
    path = corpus / "a.txt"
    assert solve_paths(path) == solve_paths(str(path)) == solve_paths([path])
    assert names(solve_paths(corpus / name for name in ("f.dat", "b"))) == ["f.dat", "c.txt"]
    assert solve_paths([]) == []


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar"])
def test_an_archive_loads_into_pandas(corpus, kind):
    frame = pandas.DataFrame(solve_paths(shutil.make_archive(corpus, kind, corpus), skip_unrelated=True))
    assert list(frame.columns) == ["input", "puzzle", "part1", "part2", "error"]
    assert (frame.part1.sum(), frame.error.notna().sum(), len(frame)) == (10092 + 6032, 1, 3)


def test_the_options_of_the_command(corpus):
    assert names(solve_paths(corpus, glob="*.dat", skip_unrelated=True)) == [
        "a.txt",
        "c.txt",
        "d.txt",
        "f.dat",
    ]
    assert names(solve_paths(corpus, glob=["!b", "![de].txt"])) == ["a.txt"]
    first, second, *_ = solve_paths(corpus, part=2, puzzle="warehouse")
    assert (first.part1, first.part2, second.error.kind) == (None, 9021, "invalid-map")


def test_the_shards_make_up_the_whole(root):
    shards = [solve_paths(root / "inputs", flat=True, shard=shard) for shard in [(1, 3), "2/3", [3, 3]]]
    assert all(shards) and sorted(sum(shards, [])) == sorted(solve_paths(root / "inputs", flat=True))


def test_a_path_without_an_input_costs_no_other_its_answers(corpus):
    (corpus / "empty").mkdir()
    missing, empty, solved = solve_paths([corpus / "missing", corpus / "empty", corpus / "a.txt"])
    assert (missing.error.kind, empty.error.kind, solved.part1) == ("unreadable", "no-inputs", 10092)
    assert "--" not in str(empty.error)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any name")
def test_a_name_that_is_not_utf_8_can_be_opened_again(tmp_path, warehouse):
    (tmp_path / os.fsdecode(b"\xff.txt")).write_text(warehouse)
    [record] = solve_paths(tmp_path)
    assert Path(record.input).read_text() == warehouse and solve_paths(record.input) == [record]


@pytest.mark.parametrize("options", [{"shard": (0, 4)}, {"shard": (-1, 4)}, {"shard": "5/4"}, {"glob": "{"}])
def test_an_option_out_of_range(corpus, options):
    with pytest.raises(Error) as caught:
        solve_paths(corpus, **options)
    assert caught.value.kind == "invalid-setting"


@pytest.mark.parametrize(
    ("name", "wrong"), [("paths", io.StringIO("#@#\n")), ("paths", b"inputs"), ("glob", 3), ("shard", 2)]
)
def test_an_argument_of_the_wrong_type_is_named(name, wrong):
    with pytest.raises(TypeError, match=f"^{name} must be"):
        solve_paths(**{"paths": "inputs", name: wrong})


# A terabyte of moves, which ends in time only if it is stopped. The signal comes from a Python thread, which
# can run only if the call has released the interpreter lock.
INTERRUPTED = """
import signal, threading, time
import gridjump

def interrupt():
    while time.process_time() < started + 2:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
started = time.process_time()
threading.Thread(target=interrupt).start()
try:
    gridjump.solve_paths(["long.txt"] * 200_000)
except KeyboardInterrupt:
    print("stopped, then", len(gridjump.solve_paths(["long.txt"] * 2)))
"""


def test_other_threads_run_and_ctrl_c_stops_it(tmp_path):
    (tmp_path / "long.txt").write_bytes(generate("warehouse", moves=5_000_000))
    printed = subprocess.check_output([sys.executable, "-c", INTERRUPTED], cwd=tmp_path, timeout=120)
    assert printed.split() == b"stopped, then 2".split()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_a_call_can_make_one(tmp_path):
    for seed in range(50):
        (tmp_path / f"{seed:02}.txt").write_bytes(generate("monkey-map", seed))
    expected = solve_paths(tmp_path)
    assert expected[49].part2 == solve(generate("monkey-map", 49)).part2
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(solve_paths, [tmp_path] * 2).get(timeout=120) == [expected] * 2
