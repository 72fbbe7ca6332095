import re
import signal
import sys

import pytest

from gridjump import Error, Finding, Replay, duel, generate, solve


def both(text):
    answers = solve(text)
    return answers.part1, answers.part2


def part1(text):
    return solve(text, part=1).part1


def walk_cube(text, reverses_edge=False):
    """Part 2 for the real net, with a table of its edges as people write them."""
    board, path = text.rstrip().split("\n\n")
    tiles = {(r, c): t for r, row in enumerate(board.split("\n")) for c, t in enumerate(row) if t != " "}
    (row, column), facing = min(at for at in tiles if tiles[at] == "."), 0
    for step in re.findall(r"\d+|[LR]", path):
        if step in "LR":
            facing = (facing + (1 if step == "R" else 3)) % 4
            continue
        for _ in range(int(step)):
            r, c, f = row + (0, 1, 0, -1)[facing], column + (1, 0, -1, 0)[facing], facing
            if (r, c) not in tiles:
                r, c, f = [
                    [(149 - r, 99, 2), (49, r + 50, 3), (149 - r, 149, 2), (149, r - 100, 3)],
                    [(0, c + 100, 1), (c + 100, 49, 2), (c - 50, 99, 2)],
                    [
                        (100 + r if reverses_edge else 149 - r, 0, 0),
                        (100, r - 50, 1),
                        (149 - r, 50, 0),
                        (0, r - 100, 1),
                    ],
                    [(c + 50, 50, 0), (c + 100, 0, 0), (199, c - 100, 3)],
                ][f][(c if f % 2 else r) // 50]
            if tiles[r, c] == "#":
                break
            row, column, facing = r, c, f
    return 1000 * (row + 1) + 4 * (column + 1) + facing


@pytest.mark.parametrize("any_shape", [False, True])
@pytest.mark.parametrize("puzzle", ["warehouse", "monkey-map"])
def test_a_right_solver_has_no_finding(puzzle, any_shape):
    seen = []
    assert duel(lambda text: seen.append(text) or both(text), puzzle, any_shape=any_shape) is None
    assert len(seen) == 100 and {type(text) for text in seen} == {str}


def test_the_seed_chooses_the_inputs():
    def inputs(seed):
        seen = []
        duel(lambda text: seen.append(text) or both(text), "monkey-map", seed=seed, tries=80)
        return seen

    assert inputs(1) == inputs(1) != inputs(2) and len(inputs(1)) == 80


def test_a_reversed_edge_is_found_and_shrunk():
    assert duel(walk_cube, "monkey-map", part=2, tries=60) is None
    finding = duel(lambda text: walk_cube(text, reverses_edge=True), "monkey-map", part=2)
    assert isinstance(finding, Finding) and finding.part == 2
    assert finding.expected == solve(finding.input).part2 != finding.got == walk_cube(finding.input, True)
    assert Replay(finding.input).steps_left < 10
    assert repr(finding) == str(finding) and len(str(finding).splitlines()) <= 60
    assert f"the answer is {finding.expected}, yours is {finding.got}" in str(finding)


def test_the_wrong_part_of_a_pair_is_named():
    finding = duel(lambda text: [part1(text), both(text.replace("^", "v"))[1]], "warehouse")
    assert finding.part == 2 and finding.input.endswith("^\n")


@pytest.mark.parametrize("convert", [str, str.encode, lambda text: text.encode("utf-16")])
def test_a_bug_that_is_gone_by_the_last_step_is_placed_in_the_users_input(convert):
    def turns_only_right(text):
        return part1(text.replace("L", "R"))

    text = generate("monkey-map", side=4, walls=0, moves=1).decode().split("\n\n")[0] + "\n\n1R1L0L1\n"
    assert turns_only_right(text) == part1(text)
    finding = duel(turns_only_right, "monkey-map", part=1, input=convert(text))
    assert finding.got == turns_only_right(finding.input) != finding.expected
    assert re.search(r"step [45]\b", str(finding)), finding


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda: [][0], "an exception (IndexError)"),
        (lambda: sys.exit("lost \x1b[2J\udcff"), "SystemExit: lost"),
        (lambda: None, "it returned None"),
    ],
)
def test_a_failure_is_a_finding_with_no_answer(fail, words):
    calls = []

    def solver(text):
        calls.append(text)
        return fail() if text != calls[0] and "<" in text else part1(text)

    finding = duel(solver, "warehouse", part=1)
    assert (finding.got, finding.part, finding.expected) == (None, 1, part1(finding.input))
    assert words in str(finding) and "\x1b" not in str(finding)


def test_a_report_quotes_the_traceback():
    assert "in <lambda>" in str(duel(lambda text: 1 // 0, "warehouse"))


@pytest.mark.parametrize("call", [1, 5])
def test_ctrl_c_is_passed_on_while_searching_or_shrinking(call):
    calls = []

    def solver(text):
        calls.append(text)
        if len(calls) == call:
            signal.default_int_handler(signal.SIGINT, None)
        return part1(text) + 1

    with pytest.raises(KeyboardInterrupt):
        duel(solver, "warehouse", part=1)
    assert len(calls) == call


def test_an_answer_is_any_integer_or_a_whole_float():
    class Index:
        def __init__(self, text):
            self.text = text

        def __index__(self):
            return part1(self.text)

    for solver in (Index, lambda text: float(part1(text))):
        assert duel(solver, "warehouse", part=1, tries=3) is None
    assert duel(lambda text: -(10**50), "warehouse", part=1).got == -(10**50)


@pytest.mark.parametrize(
    ("solver", "part"),
    [
        (part1, None),
        (both, 1),
        (lambda text: "7", 1),
        (lambda text: 0.5, 1),
        (lambda text: (1, 2, 3), None),
        (7, 1),
    ],
)
def test_a_solver_of_the_wrong_shape_is_refused(solver, part):
    with pytest.raises(TypeError, match="solver must"):
        duel(solver, "warehouse", part=part)


@pytest.mark.parametrize(
    "settings",
    [{"puzzle": "maze"}, {"part": 3}, {"seed": -1}, {"tries": 0}, {"input": "...\n\n4"}, {"input": ""}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(Error):
        duel(both, **{"puzzle": "warehouse", **settings})


def test_a_map_that_is_meant_to_be_flat_is_taken(monkey_map):
    def right(text):
        return solve(text, flat=True).part1

    trimmed = "\n".join(line.lstrip() for line in monkey_map.splitlines())
    with pytest.raises(Error, match="flat"):
        duel(right, "monkey-map", part=1, input=trimmed)
    assert duel(right, "monkey-map", part=1, input=trimmed, flat=True) is None
    finding = duel(lambda text: right(text) + 1, "monkey-map", part=1, input=trimmed, flat=True)
    assert finding.expected == right(finding.input)
