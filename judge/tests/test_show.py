"""The `show` command and the drawings."""

import re
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest
from support import ROOT

from testcases.lcp58 import problem as cube
from testcases.lcp58.helpers.generators import cut_cube, poses, scrambled
from testcases.lcp58.helpers.syntax import write
from testcases.p3969 import problem as board

LAYOUT = {(0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 0)}


def squares_of(net, side):
    grid = [row.ljust(4 * (side + 1)) for row in net]
    squares = {
        (i, j): [row[j * (side + 1) :][:side] for row in grid[i * (side + 1) :][:side]]
        for i in range(3)
        for j in range(4)
    }
    return {place: rows for place, rows in squares.items() if "".join(rows).strip()}


def fold(squares, side):
    """Crease the paper square by square, and count the cells that land on each voxel."""

    def minus(vector):
        return tuple(-x for x in vector)

    frames = {(1, 1): ((1, 0, 0), (0, 1, 0), (0, 0, 1))}  # right, down, outward
    for i, j in (order := [(1, 1)]):
        right, down, out = frames[i, j]
        for place, frame in (
            ((i, j + 1), (minus(out), down, right)),
            ((i, j - 1), (out, down, minus(right))),
            ((i + 1, j), (right, minus(out), down)),
            ((i - 1, j), (right, out, minus(down))),
        ):
            if place in squares and place not in frames:
                frames[place] = frame
                order.append(place)
    half = (side - 1) / 2
    return Counter(
        tuple(x * (c - half) + y * (r - half) + z * half for x, y, z in zip(*frame, strict=True))
        for place, frame in frames.items()
        for r, row in enumerate(squares[place])
        for c, mark in enumerate(row)
        if mark != "."
    )


@pytest.mark.parametrize("side", range(3, 11))
def test_the_net_is_made_of_the_pieces_and_folds_into_a_closed_cube(side):
    rng = Random(side)
    case = scrambled(rng, cut_cube(rng, side, 12))
    squares = squares_of(cube.draw(write(case))[-1][1], side)
    assert set(squares) == LAYOUT
    numbers = [int(rows[1][1]) for rows in squares.values()]
    assert sorted(numbers) == [1, 2, 3, 4, 5, 6]
    for number, rows in zip(numbers, squares.values(), strict=True):
        piece = tuple(row.replace(str(number), "1").replace(".", "0") for row in rows)
        assert piece in poses(case[number - 1])
    assert tuple(row.replace(".", "0") for row in squares[0, 1]) == case[0], "the lid"
    voxels = fold(squares, side)
    assert len(voxels) == voxels.total() == side**3 - (side - 2) ** 3


def test_many_shows_two_different_tilings():
    *_, (_, first), (_, second) = board.draw("2\n1 4\n1111\n3 4\n1111\n1111\n1111\n")
    assert sorted([first, second]) == [["1111", *["2222"] * 3], [*["2222"] * 3, "1111"]]


def test_pieces_and_board_stand_side_by_side_and_read_without_colour(project):
    project.copy_problem("p3969", "sample")
    assert project.judge("show", "p3969", "sample/1:1").out.splitlines() == [
        "p3969/sample/1, case 1 of 3",
        "#1       #2     #3   #4     Yes, only one!",
        "1 1 1    . 2    3    4 .    1 1 1 2",
        "1 . 1    . 2    3    4 .    1 4 1 2",
        "         2 2         4 4    3 4 2 2",
        "         . 2                3 4 4 2",
        "",
    ]


@pytest.mark.parametrize(
    ("case", "shown"), [("a", ["a"]), ("p/a:1", ["a"]), ("a/", ["a", "a/1"]), ("b", ["b/1"])]
)
def test_a_pair_is_shown_without_the_folder_of_its_name(project, case, shown):
    project.write("testcases/p/problem.py", "draw = lambda case: []")
    for name in "a", "a/1", "b/1":
        project.pair(name)
    assert re.findall("p/(.*), case", project.judge("show", "p", case).out) == shown


def test_each_of_16_pieces_has_its_own_colour_and_the_width_is_kept(project):
    project.copy_problem("p3969")
    project.pair("sixteen-cells", "16\n" + "1 1\n1\n" * 16, "Yes, many!", "p3969")
    arguments = "show", "p3969", "sixteen-cells"
    out = project.judge_apart(*arguments, FORCE_COLOR="1", TERM="xterm-256color").out
    painted = set(re.findall(r"\x1b\[[\d;]*48;([\d;]+)m(\w) ", out))
    assert len(painted) == len(dict(painted)) == 16
    assert max(map(len, project.judge(*arguments, COLUMNS="40").out.splitlines())) <= 40


@pytest.mark.parametrize(
    ("name", "pair"), [("lcp58", "edge/flat-lids"), ("p3969", "edge/too-large")]
)
def test_a_wide_picture_does_not_wrap(project, name, pair):
    project.copy_problem(name)
    project.copy_pair(name, pair)
    lines = project.judge("show", name, pair, COLUMNS="80").out.splitlines()
    assert 40 < max(map(len, lines)) <= 80


def test_the_readmes_picture_is_what_show_draws(project):
    project.copy_problem("lcp58", "sample")
    project.judge("show", "lcp58", "sample/1", "--svg", "cube.svg")
    assert project.read("cube.svg") == (ROOT / "testcases/lcp58/sample.svg").read_text()
    assert len(ElementTree.parse(project.root / "cube.svg").findall("{*}rect")) == 1 + 2 * 26


@pytest.mark.parametrize(
    ("problem", "case", "cause"),
    [("p", "1", "define draw("), ("p3969", "sample/1:4", "3 cases"), ("p3969", "bad", "line 2")],
)
def test_what_cannot_be_drawn_is_explained(project, problem, case, cause):
    project.pair()
    project.copy_problem("p3969", "sample")
    project.pair("bad", "1\nx", problem="p3969")
    result = project.judge("show", problem, case)
    assert result.status == 2
    assert cause in result.err
