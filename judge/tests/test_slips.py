"""A search with one typical slip is wrong on some pair that an attempt meets."""

import io

import pytest

from judge.problem.pairs import find_problem, read_pair
from testcases.lcp58.wrong import _edge_matching as plain

EDGES = sorted(side for side in plain.SIDES if side[0] < side[1])
CORNERS = sorted({side[0] for side in plain.SIDES})
POSITIONS = [(side, position) for side in range(4, 11) for position in range(1, side - 1)]


@pytest.fixture
def is_caught(as_shipped, monkeypatch, capsys):
    """Whether the cube's plain solver, with these of its parts swapped, fails such a pair."""

    def fails(pair, parts):
        stdin, answer = read_pair(pair)
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin.decode()))
        plain.main(**parts)
        return capsys.readouterr().out.split() != answer.decode().split()

    monkeypatch.chdir(as_shipped.root)
    pairs = [pair for pair in find_problem("lcp58").pairs if not pair.reason_to_spare]
    pairs.sort(key=lambda pair: "cell" not in pair.name)  # the likeliest first, to save time
    return lambda **parts: any(fails(pair, parts) for pair in pairs)


@pytest.fixture
def leave_unchecked(monkeypatch):
    """Take an edge out of the plain solver's search, and return its two sides."""

    def leave(edge):
        opposite, sides = list(plain.OPPOSITE), [plain.SIDES.index(it) for it in (edge, edge[::-1])]
        for side in sides:
            opposite[side] = side  # a side is checked only against an earlier one
        monkeypatch.setattr(plain, "OPPOSITE", opposite)
        return sides

    return leave


def filled_once(corners, or_thrice=None):
    def check(strips):
        filled = [it[0] for it, strip in zip(plain.SIDES, strips, strict=True) if strip[0] == "1"]
        return all(filled.count(it) in ((1, 3) if it == or_thrice else (1,)) for it in corners)

    return check


def fillings(a, b):
    """How often each cell is filled along the edge of two strips, less its corners."""
    return [int(x) + int(y) for x, y in zip(a[1:-1], b[-2:0:-1], strict=True)]


def test_the_plain_solver_passes_while_it_checks_everything(is_caught):
    assert (len(EDGES), len(CORNERS)) == (12, 8)
    assert not is_caught(
        mesh=lambda a, b: set(fillings(a, b)) == {1}, corners_are_right=filled_once(CORNERS)
    )


@pytest.mark.parametrize("edge", EDGES)
def test_any_edge_left_unchecked_is_caught(is_caught, leave_unchecked, edge):
    leave_unchecked(edge)
    assert is_caught()


@pytest.mark.parametrize("fault", [0, 2], ids=["gaps", "overlaps"])
@pytest.mark.parametrize("edge", EDGES)
def test_any_edge_that_checks_for_one_fault_only_is_caught(is_caught, leave_unchecked, edge, fault):
    def check(strips):
        return fault not in fillings(strips[a], strips[b]) and plain.corners_filled_once(strips)

    a, b = leave_unchecked(edge)
    assert is_caught(corners_are_right=check)


@pytest.mark.parametrize("corner", CORNERS)
def test_any_corner_left_unchecked_is_caught(is_caught, corner):
    assert is_caught(corners_are_right=filled_once(set(CORNERS) - {corner}))


@pytest.mark.parametrize("corner", CORNERS)
def test_any_corner_that_checks_only_parity_is_caught(is_caught, corner):
    assert is_caught(corners_are_right=filled_once(CORNERS, or_thrice=corner))


@pytest.mark.parametrize("counts_cells", [False, True], ids=["no count", "count"])
@pytest.mark.parametrize(("side", "position"), POSITIONS)
def test_any_position_left_unchecked_is_caught(is_caught, side, position, counts_cells):
    def mesh(a, b):
        return all(
            n == 1 or (len(a), i) == (side, position) for i, n in enumerate(fillings(a, b), 1)
        )

    def check(strips):
        cells = sum(strip[1:-1].count("1") for strip in strips)
        is_enough = cells == len(EDGES) * (len(strips[0]) - 2)
        return (is_enough or not counts_cells) and plain.corners_filled_once(strips)

    assert is_caught(mesh=mesh, corners_are_right=check)


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [
        ("lcp58", "OTHER_PIECES[0]", "ALL_POSES"),
        ("lcp58", "corners == 8", "corners <= 8"),
        ("lcp58", "(pose + side)", "(side)"),
        ("lcp58", "else 1 << stack[0][0]", "else ALL_POSES"),
        ("lcp58", "rest & bases &", "rest &"),
        ("lcp58", "rest & bases &", "bases &"),
        ("p3969", " or anchors[kind] != anchor", ""),
    ],
    ids=[
        "first piece twice",
        "too few corners",
        "false lookalikes",
        "ring left open",
        "base fits one wall",
        "base is also a wall",
        "twins by their bits alone",
    ],
)
def test_a_slip_in_a_copy_of_our_file_is_caught(project, as_shipped, problem, right, wrong):
    source = as_shipped.read(f"main_{problem}.py")
    assert source.count(right) == 1
    copy = project.write("copy.py", source.replace(right, wrong))
    result = as_shipped.judge("run", problem, "--solution", copy, "-x", "--time-limit=30")
    assert (result.status, "1 WA" in result.out) == (1, True)
