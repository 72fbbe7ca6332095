"""With too little memory a call raises an exception, and the interpreter goes on."""

import subprocess
import sys

import pytest

# The limit rises a megabyte at a time, so that each large allocation of the call fails in turn.
SCRIPT = """
import copy, resource
import gridjump

{setup}
_, hard = resource.getrlimit(resource.RLIMIT_AS)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for megabytes in range(1, 200):
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), hard))
    try:
        {call}
    except MemoryError:
        continue
    except gridjump.Error as error:
        if error.kind == "out-of-memory":
            continue
    print(megabytes)
    break
"""

WAREHOUSE = "replay = gridjump.Replay(gridjump.generate('warehouse', size=2000), part=2)"
MONKEY_MAP = "replay = gridjump.Replay(gridjump.generate('monkey-map', side=900, moves=10**6), part=2)"


pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")


def megabytes_needed(setup, call):
    script = SCRIPT.format(setup=setup, call=call)
    # This makes glibc return freed blocks to the system, so that the call cannot reuse those of the setup.
    environment = {"MALLOC_MMAP_THRESHOLD_": "65536"}
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment, timeout=120)
    assert (run.returncode, run.stderr) == (0, b"")
    return int(run.stdout)


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("", "gridjump.generate('warehouse', size=2000)"),
        ("", "gridjump.generate('monkey-map', side=600)"),
        (WAREHOUSE, "copy.copy(replay)"),
        (MONKEY_MAP, "copy.deepcopy(replay)"),
        (WAREHOUSE, "str(replay)"),
        (MONKEY_MAP, "str(replay)"),
        ("text = gridjump.generate('warehouse', size=2000)", "gridjump.solve(text, part=2)"),
    ],
)
def test_each_limit_gives_an_exception_or_the_result(setup, call):
    assert megabytes_needed(setup, call) > 1


@pytest.mark.parametrize("call", ["next(replay)", "replay.advance_to()", "replay.seek(1)"])
def test_a_step_that_crosses_many_gaps_needs_no_memory(call):
    assert megabytes_needed(r"replay = gridjump.Replay('. ' * 200_000 + '\n\n999999', flat=True)", call) == 1
