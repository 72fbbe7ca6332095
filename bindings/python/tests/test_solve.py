import csv
import io
import pickle
from pathlib import Path

import pytest

import gridjump
from gridjump import Answers, Error, solve


def raised(*arguments, **options):
    with pytest.raises(Error) as caught:
        solve(*arguments, **options)
    return caught.value


def test_every_input_with_known_answers(root):
    rows = list(csv.DictReader((root / "inputs/answers.csv").read_text().splitlines()))
    assert len(rows) > 40
    for row in rows:
        contents = (root / "inputs" / row["input"]).read_bytes()
        for part in (1, 2):
            if expected := row[f"part{part}"]:
                assert getattr(solve(contents, part=part, flat=True), f"part{part}") == int(expected), row


@pytest.mark.parametrize("convert", [bytes.decode, bytes, bytearray, memoryview])
def test_each_kind_of_contents(convert, warehouse):
    answers = solve(convert(warehouse.encode()))
    assert (answers.puzzle, answers.part1, answers.part2) == ("warehouse", 10092, 9021)


def test_text_that_kept_its_byte_order_mark(monkey_map):
    assert solve("\ufeff" + monkey_map) == Answers("monkey-map", 6032, 5031)


def test_a_part_or_a_puzzle_can_be_chosen(monkey_map):
    assert solve(monkey_map, part=1) == Answers("monkey-map", 6032, None)
    assert solve(monkey_map, part=2, puzzle="monkey-map") == Answers("monkey-map", None, 5031)
    assert raised(monkey_map, puzzle="warehouse").kind == "invalid-map"


def test_answers_are_values(warehouse):
    answers = solve(warehouse, part=2)
    assert repr(answers) == "Answers(puzzle='warehouse', part1=None, part2=9021)"
    assert eval(repr(answers)) == answers != solve(warehouse)
    assert answers != 9021
    assert len({answers, solve(warehouse, part=2), solve(warehouse)}) == 2
    match answers:
        case Answers("warehouse", None, part2):
            assert part2 == 9021
        case _:
            pytest.fail("no match")
    with pytest.raises(AttributeError):
        answers.part1 = 1


def test_an_error_says_what_and_where():
    error = raised("#####\n#@0.#\n#####\n\n>")
    assert isinstance(error, ValueError)
    assert (error.kind, error.line, error.column) == ("invalid-map", 2, 3)
    assert error.excerpt == "#@0.#\n  ^"
    assert str(error).startswith("line 2, column 3: ")


def test_an_error_may_have_no_place():
    empty = raised("")
    assert (empty.kind, empty.line, empty.column, empty.excerpt) == ("empty", None, None, None)


@pytest.mark.parametrize("name", ["first-row-trimmed", "all-rows-trimmed", "spaces-squeezed"])
def test_a_map_that_does_not_fold_has_no_answer_unless_it_is_flat(name, root):
    text = (root / f"tests/refused/{name}.txt").read_text()
    for error in (raised(text), raised(text, part=1), *gridjump.solve_batch([text], part=1)):
        assert error.kind == "not-a-cube" and not hasattr(error, "part1")
        assert "`flat`" in str(error)
    with pytest.raises(Error, match="leading spaces"):
        gridjump.Replay(text)
    flat = Answers("monkey-map", gridjump.Replay(text, flat=True).advance_to().score, None)
    assert [solve(text, flat=True)] == gridjump.solve_batch([text], flat=True) == [flat]


@pytest.mark.parametrize(
    ("contents", "kind"),
    [
        (b"secret", "unrelated"),
        (b"#.#\n#secret", "unrelated"),
        (b"\0GITCRYPT\0secret", "encrypted"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:secret", "lfs-pointer"),
    ],
)
def test_a_file_that_is_neither_puzzle_is_not_quoted(contents, kind):
    error = raised(contents)
    assert (error.kind, error.excerpt) == (kind, None)
    assert b"secret" not in pickle.dumps(error)
    assert f"'{kind}'" in Error.__doc__


def test_bytes_are_utf_8_or_marked_utf_16(monkey_map):
    text = monkey_map.replace(" ", "\N{NO-BREAK SPACE}")
    assert solve(text.encode()) == solve(text.encode("utf-16")) == solve(monkey_map)
    assert str(raised(text.encode("cp1252"))).endswith("save the file as UTF-8")


def test_a_lone_surrogate_is_a_fault_of_the_input(warehouse):
    error = raised(warehouse.replace("O", "\udcff", 1))
    assert (error.kind, error.line, error.column) == ("invalid-map", 2, 4)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_answers_and_errors_can_be_pickled(protocol, warehouse):
    answers, error = solve(warehouse), raised("#####\n#@0.#\n#####\n\n>")
    new_answers, new_error = pickle.loads(pickle.dumps((answers, error), protocol))
    assert new_answers == answers
    assert (type(new_error), str(new_error), new_error.column) == (Error, str(error), 3)
    assert vars(new_error) == vars(error)


def test_a_stored_pickle_still_opens():
    answers, error = pickle.loads(
        b"\x80\x04\x95\xce\x00\x00\x00\x00\x00\x00\x00]\x94(\x8c\x08gridjump\x94\x8c\x07Answers\x94\x93\x94\x8c\tw"
        b"arehouse\x94KgKi\x87\x94R\x94\x8c\x08gridjump\x94\x8c\x05Error\x94\x93\x94\x8c5"
        b"line 2, column 3: digit 0 where the lett"
        b"er O is meant\x94\x85\x94R\x94}\x94(\x8c\x04kind\x94\x8c\x0binvalid-ma"
        b"p\x94\x8c\x04line\x94K\x02\x8c\x06column\x94K\x03\x8c\x07excerpt\x94\x8c\t#@0.#\n"
        b"  ^\x94\x8c\x05part1\x94Nube."
    )
    assert answers == Answers("warehouse", 103, 105)
    assert (type(error), str(error)) == (Error, "line 2, column 3: digit 0 where the letter O is meant")
    assert vars(error) == dict(kind="invalid-map", line=2, column=3, excerpt="#@0.#\n  ^", part1=None)


@pytest.mark.parametrize("options", [{"part": 0}, {"part": 3}, {"part": -1}, {"puzzle": "maze"}])
def test_an_option_out_of_range(options, warehouse):
    error = raised(warehouse, **options)
    assert (error.kind, error.line) == ("invalid-setting", None)


@pytest.mark.parametrize("call", [solve, gridjump.Replay])
@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (Path("input.txt"), r"path\.read_bytes"),
        (io.StringIO(), r"file\.read"),
        (None, "None"),
        (["#"], "list"),
    ],
)
def test_what_is_no_input(call, wrong, message):
    with pytest.raises(TypeError, match=message):
        call(wrong)
