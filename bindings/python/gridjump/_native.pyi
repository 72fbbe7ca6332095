from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

__all__ = [
    "Answers",
    "Error",
    "Finding",
    "Record",
    "Replay",
    "Step",
    "__version__",
    "duel",
    "generate",
    "solve",
    "solve_batch",
    "solve_paths",
]
__version__: str

_Input: TypeAlias = str | bytes | bytearray | memoryview
_Path: TypeAlias = str | PathLike[str]
_Puzzle: TypeAlias = Literal["warehouse", "monkey-map"]
_Answer: TypeAlias = SupportsIndex | float

class _Shape(TypedDict, total=False):
    size: int | None
    width: int | None
    height: int | None
    boxes: float | None
    walls: float | None
    moves: int | None
    side: int | None
    net: str | int | None
    max_count: int | None

def solve(
    text_or_bytes: _Input, *, part: int | None = None, puzzle: str | None = None, flat: bool = False
) -> Answers:
    """Solve one input, given as its contents. Raise `Error` if it is invalid."""

def solve_batch(
    inputs: Iterable[_Input], *, part: int | None = None, puzzle: str | None = None, flat: bool = False
) -> list[Answers | Error]:
    """Solve many inputs on all cores. The list is in their order, with an `Error` for each bad one."""

def solve_paths(
    paths: _Path | Iterable[_Path],
    *,
    part: int | None = None,
    puzzle: str | None = None,
    flat: bool = False,
    glob: str | Iterable[str] | None = None,
    shard: tuple[int, int] | str | None = None,
    skip_unrelated: bool = False,
) -> list[Record]:
    """Solve the inputs in files, folders and archives on all cores, and return a `Record` for each."""

def generate(puzzle: str, seed: int = 0, **shape: Unpack[_Shape]) -> bytes:
    """Make an input: the bytes that `gridjump gen` prints for the same seed and options."""

def duel(
    solver: Callable[[str], _Answer | Sequence[_Answer]],
    puzzle: str,
    *,
    part: int | None = None,
    input: _Input | None = None,
    seed: int = 0,
    tries: int = 100,
    any_shape: bool = False,
    flat: bool = False,
) -> Finding | None:
    """Call `solver` until it goes wrong, and return a `Finding` with a small input, or else None."""

@final
class Answers:
    """The answers to one input."""

    __match_args__ = ("puzzle", "part1", "part2")
    def __new__(cls, puzzle: str, part1: int | None, part2: int | None) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def puzzle(self) -> _Puzzle:
        """The puzzle that the input was read as."""
    @property
    def part1(self) -> int | None:
        """None if it was not asked for, or if the warehouse is already wide."""
    @property
    def part2(self) -> int | None:
        """None if it was not asked for, or if the monkey map is flat."""

class Error(ValueError):
    """Why an input or a setting was refused."""

    kind: str
    line: int | None
    column: int | None
    excerpt: str | None

class Record(NamedTuple):
    """The name of one input, and its answers or its error."""

    input: str
    puzzle: _Puzzle | None
    part1: int | None
    part2: int | None
    error: Error | None

@final
class Finding:
    """A small input on which a solver goes wrong. It prints as the report."""

    @property
    def input(self) -> str:
        """The text that the solver was given."""
    @property
    def part(self) -> Literal[1, 2]:
        """The part that is wrong. If a solver of both parts gave no answers, it is 2."""
    @property
    def expected(self) -> int:
        """The right answer to that part."""
    @property
    def got(self) -> int | None:
        """The solver's answer to that part, or None if it raised an exception or returned no integer."""

@final
class Replay:
    """An iterator over the steps of one part of an input. It prints as the board."""

    def __new__(
        cls, text_or_bytes: _Input, *, part: int | None = None, puzzle: str | None = None, flat: bool = False
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Step: ...
    def __copy__(self) -> Replay: ...
    def __deepcopy__(self, memo: object, /) -> Replay: ...
    def _repr_svg_(self) -> str | None: ...
    def advance_to(self, step: int | None = None) -> Self:
        """Run on until `step` steps have been taken in all, or to the end, and return this replay."""
    def seek(self, step: int) -> Self:
        """Go to any step, an earlier one too, and return this replay."""
    def html(self, title: str = "") -> str:
        """Make a web page that plays the whole run. Raise `Error` if the run is too large for a page."""
    def svg(self, title: str = "") -> str:
        """Draw the board and the trail. Raise `Error` if the board is too large to draw."""
    @property
    def puzzle(self) -> _Puzzle:
        """The puzzle that the input was read as."""
    @property
    def part(self) -> Literal[1, 2]:
        """The part being run."""
    @property
    def steps_taken(self) -> int:
        """Steps taken so far."""
    @property
    def steps_left(self) -> int:
        """Steps that remain."""
    @property
    def score(self) -> int:
        """The answer if the input ended here."""

@final
class Step:
    """One move, count or turn, and the state after it."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def number(self) -> int:
        """From 1."""
    @property
    def move(self) -> str:
        """The arrow, turn or count."""
    @property
    def row(self) -> int:
        """Counted as the answer counts: from 0 in a warehouse, from 1 on a monkey map."""
    @property
    def column(self) -> int:
        """Counted as the row is."""
    @property
    def facing(self) -> Literal[0, 1, 2, 3]:
        """The walker's facing, or the direction of the robot's move: 0 right, 1 down, 2 left, 3 up."""
    @property
    def score(self) -> int:
        """The answer if the input ended here."""
    @property
    def blocked(self) -> bool:
        """Whether a wall stopped the move, or cut the count short."""
    @property
    def pushed(self) -> int:
        """How many boxes moved."""
