import io
import multiprocessing
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from gridjump import Answers, Error, generate, solve, solve_batch


def test_results_keep_their_order_with_errors_in_place(warehouse):
    inputs = [
        generate(puzzle, seed, moves=99) for seed in range(150) for puzzle in ("warehouse", "monkey-map")
    ]
    expected = [solve(each) for each in inputs]
    inputs[7], inputs[200] = b"", warehouse.replace("O", "\udcff", 1)
    results = solve_batch(inputs)
    errors = results.pop(200), results.pop(7)
    del expected[200], expected[7]
    assert results == expected
    assert [(type(error), error.kind) for error in errors] == [(Error, "invalid-map"), (Error, "empty")]


def test_any_iterable_of_any_contents(warehouse):
    contents = warehouse.encode()
    inputs = (warehouse, contents, bytearray(contents), memoryview(contents))
    assert solve_batch(inputs) == solve_batch(iter(inputs)) == [solve(warehouse)] * 4
    assert solve_batch([]) == []


def test_a_buffer_that_a_generator_reuses(warehouse, monkey_map):
    def refill():
        buffer = bytearray()
        for text in (warehouse, monkey_map):
            buffer[:] = text.encode()
            yield buffer

    assert [answers.part1 for answers in solve_batch(refill())] == [10092, 6032]


def test_options_hold_for_every_input(warehouse, monkey_map):
    first, second = solve_batch([warehouse, monkey_map], part=2, puzzle="warehouse")
    assert first == Answers("warehouse", None, 9021)
    assert isinstance(second, Error)


@pytest.mark.parametrize("one", ["#@#", b"#@#", bytearray(b"#@#"), Path("inputs"), io.StringIO("#@#\n")])
def test_one_input_in_place_of_many(one):
    with pytest.raises(TypeError, match="iterable of inputs"):
        solve_batch(one)


def test_a_wrong_item_is_named(warehouse):
    with pytest.raises(TypeError, match=r"inputs\[1\].*read_bytes"):
        solve_batch([warehouse, Path("input.txt")])


def test_an_iterable_that_raises(warehouse):
    with pytest.raises(ZeroDivisionError):
        solve_batch(warehouse * (1 // count) for count in (1, 0))


@pytest.mark.parametrize("convert", [bytes, bytes.decode])
def test_python_makes_no_copy_of_str_or_bytes(convert):
    large = convert(generate("warehouse", moves=1_000_000))
    tracemalloc.start()
    [answers] = solve_batch([large])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert answers.part1 and peak < len(large) / 10


def test_a_generators_inputs_are_not_all_held_at_once():
    alive = most_alive = 0

    class Counted(bytes):
        def __del__(self):
            nonlocal alive
            alive -= 1

    def inputs():
        nonlocal alive, most_alive
        for count in range(1, 4001):
            alive += 1
            most_alive = max(most_alive, alive)
            yield Counted(b"#####\n#@O.#\n#####\n\n" + b"<>"[count % 2 :][:1] + b" " * 50_000)

    assert [answers.part1 for answers in solve_batch(inputs())] == [103, 102] * 2000
    assert most_alive < 1000


# A terabyte of moves: it ends in time only if it is stopped. The signal comes from a Python thread that
# first waits for the pool's threads to be busy, which it can do only if the batch has released the lock.
INTERRUPTED = """
import signal, threading, time
import gridjump

def interrupt():
    while time.process_time() < started + 0.5:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
inputs = [gridjump.generate("warehouse", moves=1_000_000)] * 1_000_000
started = time.process_time()
threading.Thread(target=interrupt).start()
try:
    gridjump.solve_batch(inputs)
except KeyboardInterrupt:
    print("stopped, then", gridjump.solve_batch(["#####\\n#@O.#\\n#####\\n\\n>>"])[0].part1)
"""


def test_other_threads_run_and_ctrl_c_stops_it():
    printed = subprocess.check_output([sys.executable, "-c", INTERRUPTED], text=True, timeout=120)
    assert printed == "stopped, then 103\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_a_batch_can_run_one(warehouse):
    large = [generate("warehouse", size=1200, moves=1_000_000), generate("monkey-map", side=500)]
    inputs = [warehouse] * 50 + large
    expected = solve_batch(inputs)
    assert [solve(each) for each in large] == expected[50:]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(solve_batch, [inputs] * 2).get(timeout=120) == [expected] * 2
        assert pool.map_async(solve, large).get(timeout=120) == expected[50:]
        with pytest.raises(Error) as caught:
            pool.apply_async(solve, ["...\n\n4"]).get(timeout=120)
    assert caught.value.kind == "not-a-cube"
