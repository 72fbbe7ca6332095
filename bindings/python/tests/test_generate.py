import pytest

from gridjump import Error, generate


@pytest.mark.parametrize(
    ("puzzle", "shape"),
    [
        ("warehouse", {}),
        ("warehouse", {"seed": 2**64 - 1, "size": 9, "moves": 30}),
        ("warehouse", {"seed": 3, "width": 12, "height": 5, "walls": 0, "boxes": 0.6}),
        ("monkey-map", {}),
        ("monkey-map", {"seed": 5, "side": 4, "net": ".#../####/.#..", "moves": 14, "max_count": 9}),
        ("monkey-map", {"seed": 6, "side": 3, "net": 63, "walls": 0.4}),
        ("monkey-map", {"seed": 7, "net": "random"}),
    ],
)
def test_it_gives_the_bytes_of_the_command(command, puzzle, shape):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in shape.items()]
    assert generate(puzzle, **shape) == command("gen", puzzle, *flags)


def test_none_is_the_default():
    assert generate("warehouse", 1, size=None, width=9) == generate("warehouse", 1, width=9)


@pytest.mark.parametrize(
    ("puzzle", "shape", "message"),
    [
        ("maze", {}, "warehouse and monkey-map"),
        ("warehouse", {"seed": -1}, "seed is out of range"),
        ("warehouse", {"size": -1}, "size is out of range"),
        ("warehouse", {"size": 2}, "at least 3"),
        ("warehouse", {"moves": 10**12}, "limit"),
        ("warehouse", {"walls": float("nan")}, "from 0 to 1"),
        ("monkey-map", {"net": 64}, "from 0 to 63"),
        ("monkey-map", {"net": "######"}, "not the net"),
    ],
)
def test_a_setting_out_of_range(puzzle, shape, message):
    with pytest.raises(Error, match=message) as caught:
        generate(puzzle, **shape)
    assert caught.value.kind == "invalid-setting"


@pytest.mark.parametrize(
    ("puzzle", "shape", "message"),
    [
        ("warehouse", {"side": 4}, "'side'; a warehouse takes size"),
        ("monkey-map", {"boxes": 0.1}, "'boxes'; a monkey map takes side"),
        ("warehouse", {"size": 5, "height": 5}, "not both"),
        ("warehouse", {"moves": 1.5}, "moves"),
    ],
)
def test_a_wrong_keyword_or_type(puzzle, shape, message):
    with pytest.raises(TypeError, match=message):
        generate(puzzle, **shape)
