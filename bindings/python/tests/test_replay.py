import copy
import json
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
    replay = Replay("." * 1001 + "\n\n1")
    assert replay._repr_svg_() is None
    with pytest.raises(Error, match="too large to draw"):
        replay.svg()
