"""A search with one typical slip is wrong on some pair that an attempt meets."""

import io

import pytest
from support import ROOT, call_here

from judge.problem.pairs import find_problem, read_pair
from testcases.lcp58.wrong import _edge_matching as plain

EDGES = sorted(side for side in plain.SIDES if side[0] < side[1])
CORNERS = sorted({side[0] for side in plain.SIDES})


@pytest.fixture
def is_caught(monkeypatch, capsys):
    """Whether the cube's plain solver, with these of its parts swapped, fails such a pair."""

    def fails(pair, parts):
        stdin, answer = read_pair(pair)
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin.decode()))
        plain.main(**parts)
        return capsys.readouterr().out.split() != answer.decode().split()

    monkeypatch.chdir(ROOT)
    pairs = [pair for pair in find_problem("lcp58").pairs if not pair.reason_to_spare]
    return lambda **parts: any(fails(pair, parts) for pair in pairs)


def filled_once(corners):
    def check(strips):
        filled = [it[0] for it, strip in zip(plain.SIDES, strips, strict=True) if strip[0] == "1"]
        return all(filled.count(corner) == 1 for corner in corners)

    return check


def test_the_plain_solver_passes_while_it_checks_everything(is_caught):
    assert (len(EDGES), len(CORNERS)) == (12, 8)
    assert not is_caught(corners_are_right=filled_once(CORNERS))


@pytest.mark.parametrize("edge", EDGES)
def test_any_edge_left_unchecked_is_caught(is_caught, monkeypatch, edge):
    opposite = list(plain.OPPOSITE)
    for side in map(plain.SIDES.index, (edge, edge[::-1])):
        opposite[side] = side  # a side is checked only against an earlier one
    monkeypatch.setattr(plain, "OPPOSITE", opposite)
    assert is_caught()


@pytest.mark.parametrize("corner", CORNERS)
def test_any_corner_left_unchecked_is_caught(is_caught, corner):
    assert is_caught(corners_are_right=filled_once(set(CORNERS) - {corner}))


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [
        ("lcp58", "unused = ALL_POSES ^ PIECE_POSES", "unused = ALL_POSES"),
        ("lcp58", "corners == 8", "corners <= 8"),
        ("lcp58", "(pose + 12 * side)", "(12 * side)"),
        ("p3969", " or anchors[kind] != anchor", ""),
    ],
    ids=["first piece twice", "too few corners", "false lookalikes", "twins by their bits alone"],
)
def test_a_slip_in_a_copy_of_our_file_is_caught(project, problem, right, wrong):
    source = (ROOT / f"main_{problem}.py").read_text(encoding="utf-8")
    copy = project.write("copy.py", source.replace(right, wrong))
    result = call_here(["run", problem, "--solution", copy, "-x", "--time-limit=30"], ROOT)
    assert (result.status, "1 WA" in result.out) == (1, True)
