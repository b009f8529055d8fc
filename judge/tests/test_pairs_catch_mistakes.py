"""A search with one typical slip is wrong on the pair made for it, which an attempt meets."""

import io

import pytest
from support import ROOT, met, pairs_met

from testcases.lcp58.wrong import _edge_matching as plain

EDGES = sorted(side for side in plain.SIDES if side[0] < side[1])
CORNERS = sorted({side[0] for side in plain.SIDES})
POSITIONS = [(side, position) for side in range(4, 11) for position in range(1, side - 1)]
# For each N, the pair in cell-moved/ that holds each position along the edge.
MOVED = {4: "11", 5: "612", 6: "5124", 7: "13451", 8: "153264", 9: "4623462", 10: "51356246"}


@pytest.fixture
def is_caught(pair, monkeypatch, capsys):
    """Whether the cube's plain solver, with these of its parts swapped, fails the test's pair."""

    def fails(**parts):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        plain.main(**parts)
        return capsys.readouterr().out.split() != answer.split()

    stdin, answer = met("lcp58", pair), met("lcp58", pair, "out")
    return fails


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


@pytest.mark.parametrize("pair", pairs_met("lcp58"))
def test_the_plain_solver_passes_while_it_checks_everything(is_caught):
    assert (len(EDGES), len(CORNERS)) == (12, 8)
    assert not is_caught(
        mesh=lambda a, b: set(fillings(a, b)) == {1}, corners_are_right=filled_once(CORNERS)
    )


@pytest.mark.parametrize("pair", ["edge/one-edge-wrong"])
@pytest.mark.parametrize("edge", EDGES)
def test_any_edge_left_unchecked_is_caught(is_caught, leave_unchecked, edge):
    leave_unchecked(edge)
    assert is_caught()


@pytest.mark.parametrize(
    ("fault", "pair"), [(0, "one-cell/edge-overlap"), (2, "one-cell/edge-gap")]
)
@pytest.mark.parametrize("edge", EDGES)
def test_any_edge_that_checks_for_one_fault_only_is_caught(is_caught, leave_unchecked, edge, fault):
    def check(strips):
        return fault not in fillings(strips[a], strips[b]) and plain.corners_filled_once(strips)

    a, b = leave_unchecked(edge)
    assert is_caught(corners_are_right=check)


@pytest.mark.parametrize("pair", ["edge/one-corner-wrong"])
@pytest.mark.parametrize("corner", CORNERS)
def test_any_corner_left_unchecked_is_caught(is_caught, corner):
    assert is_caught(corners_are_right=filled_once(set(CORNERS) - {corner}))


@pytest.mark.parametrize("pair", ["one-cell/corner-tripled"])
@pytest.mark.parametrize("corner", CORNERS)
def test_any_corner_that_checks_only_parity_is_caught(is_caught, corner):
    assert is_caught(corners_are_right=filled_once(CORNERS, or_thrice=corner))


@pytest.mark.parametrize(
    ("pair", "side", "position", "counts_cells"),
    [(f"one-cell/along-{side}", side, at, False) for side, at in POSITIONS]
    + [(f"cell-moved/{MOVED[side][at - 1]}", side, at, True) for side, at in POSITIONS],
)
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
    ("problem", "pair", "right", "wrong"),
    [
        ("lcp58", "edge/piece-twice", "OTHER_PIECES[0]", "ALL_POSES"),
        ("lcp58", "edge/corner-empty", "corners == 8", "corners <= 8"),
        ("lcp58", "edge/lookalikes", "(pose + side)", "(side)"),
        ("lcp58", "closing/1", "(LEFT, BOTTOM, RIGHT, TOP)", "(BOTTOM, RIGHT, TOP)"),
        ("lcp58", "closing/4", "] = pose, poses,", "] = pose, 0 if wall == 2 else poses,"),
        ("lcp58", "edge/lookalikes", "turn(poses) & filling", "poses & filling"),
        ("lcp58", "edge/lookalikes", "(LEFT, BOTTOM, RIGHT, TOP)", "(TOP, BOTTOM, RIGHT, TOP)"),
        ("lcp58", "edge/lookalikes", "(LEFT, BOTTOM, RIGHT, TOP)", "(LEFT, TOP, RIGHT, TOP)"),
        ("lcp58", "edge/lookalikes", "(LEFT, BOTTOM, RIGHT, TOP)", "(LEFT, BOTTOM, LEFT, TOP)"),
        ("lcp58", "edge/one-edge-wrong", "else 1 << stack[0][0]", "else ALL_POSES"),
        ("lcp58", "edge/one-edge-wrong", "rest & bases &", "rest &"),
        ("lcp58", "edge/smallest-slips", "rest & bases &", "bases &"),
        ("p3969", "edge/same-bits", " or anchors[kind] != anchor", ""),
    ],
)
def test_a_slip_in_a_copy_of_our_file_is_caught(project, problem, pair, right, wrong):
    source = (ROOT / f"main_{problem}.py").read_text(encoding="utf-8")
    assert source.count(right) == 1
    project.write("copy.py", source.replace(right, wrong))
    assert project.verdict_on(problem, pair, "copy.py") == "WA"


@pytest.mark.parametrize(
    ("problem", "pair", "mistake"),
    [
        ("lcp58", "edge/corner-moved", "corners_unchecked"),
        ("lcp58", "edge/every-n", "edge_not_reversed"),
        ("lcp58", "edge/flip-needed", "no_flipping"),
        ("lcp58", "closing/2", "similar_poses_merged"),
        ("p3969", "edge/equal-pieces", "equal_pieces_merged"),
        ("p3969", "edge/two-tilings", "first_tiling_only"),
        ("p3969", "edge/turn-needed", "rotation_allowed"),
    ],
)
def test_each_planted_wrong_answer_fails_by_default(project, problem, pair, mistake):
    assert project.verdict_on(problem, pair, f"testcases/{problem}/wrong/{mistake}.py") == "WA"
