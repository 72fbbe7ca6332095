import copy
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from gridjump import Error, Replay


@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize("example", ["warehouse", "monkey_map"])
def test_steps_and_boards_are_those_of_the_commands(command, request, example, part):
    contents = request.getfixturevalue(example).encode()
    replay = Replay(contents, part=part)
    lines = command("trace", "-", f"--part={part}", "--format=jsonl", stdin=contents).splitlines()
    assert (replay.part, replay.steps_taken, replay.steps_left) == (part, 0, len(lines))
    for step, traced in zip(replay, map(json.loads, lines), strict=True):
        assert step.number == traced.pop("step") == replay.steps_taken
        assert {name: getattr(step, name) for name in traced} == traced
    assert replay.score == traced["score"]
    assert str(replay) == command("show", "-", f"--part={part}", stdin=contents).decode()


def test_steps_are_values():
    first, second = Replay("#####\n#@O.#\n#####\n\n>>")
    assert (first.pushed, first.blocked, second.pushed, second.blocked) == (1, False, 0, True)
    assert len({first, second, next(Replay("#####\n#@O.#\n#####\n\n>"))}) == 2


def test_it_advances_as_far_as_the_end_and_never_back(warehouse):
    replay = Replay(warehouse)
    assert replay.advance_to(10) is replay
    assert repr(replay) == "<gridjump.Replay of warehouse, part 1, step 10 of 700>"
    for step in (9, -1):
        with pytest.raises(Error):
            replay.advance_to(step)
    assert replay.advance_to().score == Replay(warehouse).advance_to(10**9).score == 10092
    assert list(replay) == []


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_keeps_its_place(duplicate, monkey_map):
    replay = Replay(monkey_map).advance_to(3)
    kept = duplicate(replay)
    rest = list(replay)
    assert len(rest) == 10 and list(kept) == rest


def test_a_notebook_gets_a_picture(monkey_map):
    replay = Replay(monkey_map, part=2).advance_to(5)
    picture = ElementTree.fromstring(replay._repr_svg_())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert "part 2, step 5 of 13" in "".join(picture.itertext())
    assert "<mine> & yours" in ElementTree.fromstring(replay.svg("<mine> & yours")).itertext()


def test_a_board_too_large_to_draw_does_not_break_a_notebook():
    replay = Replay("." * 1001 + "\n\n1", flat=True)
    assert replay._repr_svg_() is None
    with pytest.raises(Error, match="too large to draw"):
        replay.svg()


@pytest.mark.parametrize("example", ["warehouse", "monkey_map"])
def test_seek_gives_the_state_that_a_new_replay_reaches(request, example):
    text = request.getfixturevalue(example)
    replay = Replay(text, part=2)
    for step in (9, 3, 3, 10**9, 0, 12):
        new = Replay(text, part=2).advance_to(step)
        assert replay.seek(step) is replay
        assert (repr(replay), replay.score, replay.svg()) == (repr(new), new.score, new.svg())
    assert list(replay) == list(new)
    with pytest.raises(Error, match="out of range"):
        replay.seek(-1)


def test_the_page_is_that_of_the_command(command, monkey_map, tmp_path):
    (tmp_path / "in.txt").write_text(monkey_map)
    command("show", tmp_path / "in.txt", "--part=2", "--step=5", "-o", tmp_path / "run.html")
    replay = Replay(monkey_map, part=2).seek(5)
    assert replay.html("in.txt") == (tmp_path / "run.html").read_text(encoding="utf-8")
    assert replay.steps_taken == 5
    assert "<mine>" not in replay.html("<mine>")


def test_a_run_too_large_for_a_page_is_refused():
    with pytest.raises(Error) as caught:
        Replay("." * 1001 + "\n\n1", flat=True).html()
    assert caught.value.kind == "too-large"


# Each step walks a row of a million tiles, so the run ends only if it is stopped. The signal comes from
# a thread that first reads the replay's progress, which needs both the interpreter's lock and the
# replay's. It reads many times, as it may win an unfair lock once by luck.
INTERRUPTED = """
import signal, threading, time
import gridjump

def interrupt():
    seen = set()
    while len(seen) < 30:
        seen.add(replay.steps_taken)
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
replay = gridjump.Replay("." * 1_000_000 + "\\n\\n" + "999999RR" * 1_000_000, flat=True)
threading.Thread(target=interrupt).start()
try:
    replay.{}(10**9)
except KeyboardInterrupt:
    print("stopped", next(replay).number == replay.steps_taken, replay.steps_left > 0)
"""


@pytest.mark.parametrize("method", ["advance_to", "seek"])
def test_other_threads_run_and_ctrl_c_stops_it(method):
    script = INTERRUPTED.format(method)
    assert subprocess.check_output([sys.executable, "-c", script], timeout=120) == b"stopped True True\n"


# The signal comes from a timer, because no other thread runs while `list` holds the interpreter lock.
LISTED = """
import signal
import gridjump

replay = gridjump.Replay("." * 1_000_000 + "\\n\\n" + "999999RR" * 1_000_000, flat=True)
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    list(replay)
except KeyboardInterrupt:
    print("stopped", replay.steps_left > 0)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer signal")
def test_ctrl_c_stops_the_making_of_a_list_of_steps():
    assert subprocess.check_output([sys.executable, "-c", LISTED], timeout=120) == b"stopped True\n"
