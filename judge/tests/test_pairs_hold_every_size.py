"""What an attempt meets: each size with each answer that it can have, or the reason why not."""

from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from support import met, pairs_met

from testcases.lcp58 import problem as cube
from testcases.lcp58.helpers import syntax as cube_syntax
from testcases.p3969 import problem as board
from testcases.p3969.helpers import syntax as board_syntax
from testcases.p3969.helpers.fairness import is_fair
from testcases.p3969.helpers.generators import LARGEST_FAIR_DEAD_END

DEAD_END = "No solution, with exactly 16 cells"
ANSWERS = "No solution", DEAD_END, "Yes, only one!", "Yes, many!"
WHY_NOT = {
    "one piece has one place": {(1, "Yes, many!")},
    "such a piece is larger than the board; only edge/row-wrap has one": {(1, DEAD_END)},
    "seven pieces that all differ have over 16 cells": {*product(range(7, 17), ["Yes, only one!"])},
    "the editorial cannot finish it": {*product(range(9, 16), [DEAD_END])},
    "sixteen single cells always tile": {(16, DEAD_END)},
}
EVERY_BOARD = {*product(range(1, 17), ANSWERS)}.difference(*WHY_NOT.values())
EVERY_CUBE = {*product(range(3, 11), ["true\n", "false\n"])}


def boards_in(text):
    found = set()
    for case in board_syntax.parse(text):
        answer = board.solve(board_syntax.write(case)).partition("\n")[0]
        cells = str(case).count("1")
        assert answer == "No solution" or cells == 16, "a piece is left over"
        assert is_fair(case)
        found.add((len(case), answer))
        if (answer, cells) == ("No solution", 16):
            found.add((len(case), DEAD_END))
    return found


def cubes_in(text):
    return {(len(case[0]), cube.solve(cube_syntax.write(case))) for case in cube_syntax.parse(text)}


@pytest.mark.parametrize("pair", pairs_met("p3969"))
def test_each_board_that_an_attempt_meets_is_fair_and_of_a_known_kind(pair):
    assert boards_in(met("p3969", pair)) <= EVERY_BOARD | {(1, DEAD_END)}


@pytest.mark.parametrize("count", range(1, 17), ids="every-n/{}".format)
def test_the_pair_holds_every_board_with_so_many_pieces(count):
    wanted = {kind for kind in EVERY_BOARD if kind[0] == count}
    assert boards_in(met("p3969", f"every-n/{count}")) >= wanted


def test_edge_row_wrap_holds_the_dead_end_of_one_piece():
    assert (1, DEAD_END) in boards_in(met("p3969", "edge/row-wrap"))


def test_edge_every_n_holds_every_cube():
    assert cubes_in(met("lcp58", "edge/every-n")) == EVERY_CUBE


@pytest.mark.slow
def test_the_cases_of_stress_hold_every_board_and_every_cube():
    rng = Random(5)
    assert boards_in("".join(board.like_site(rng) for _ in range(1000))) == EVERY_BOARD
    assert cubes_in("".join(cube.generate(rng) for _ in range(400))) == EVERY_CUBE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_fair_case_stays_fair_as_it_is_shrunk(seed):
    rng = Random(seed)
    case = board.like_site(rng)
    for _ in range(4):
        smaller = list(board.shrink(case))
        assert boards_in("".join(smaller))  # which holds each to both halves of "fair"
        case = rng.choice(smaller)
        if case == board_syntax.write((CELL,)):  # nothing is smaller
            break


def test_a_dead_end_of_small_pieces_only_loses_a_piece_and_no_search_is_counted_for_that():
    case = LARGEST_FAIR_DEAD_END
    with patch("testcases.p3969.helpers.shrinker.is_fair", return_value=True) as counted:
        smaller = board_syntax.parse("".join(board.shrink(board_syntax.write(case))))
    assert smaller == [case[:i] + case[i + 1 :] for i in range(5)]  # the last four are equal
    counted.assert_called_once_with(case)


CELL, BAR, BLOCK = ("1",), ("1111",), ("1111",) * 3


@pytest.mark.parametrize(
    ("case", "smaller", "is_offered"),
    [
        ((BLOCK, BAR), (BLOCK, CELL), True),
        ((("1111",) * 2, *[CELL] * 8), (("1111",) * 2, *[CELL] * 6, ("11",)), True),
        ((("1111",) * 2, *[CELL] * 8), (("1111",) * 2, *[CELL] * 7), False),
        ((BLOCK, ("1111", "1000"), ("11", "11")), (BLOCK, BAR, ("11", "11")), False),
    ],
    ids=["few layouts", "a tiling and many layouts", "many layouts", "a leftover"],
)
def test_what_a_fair_case_may_shrink_to(case, smaller, is_offered):
    assert (board_syntax.write(smaller) in board.shrink(board_syntax.write(case))) == is_offered


@pytest.mark.parametrize(
    ("case", "smaller"),
    [
        ((("11",), ("1111",) * 4), (("1",), ("1111",) * 4)),
        ((("1",),) * 15, (("1",),) * 14),
    ],
    ids=["a piece is left over", "too slow"],
)
def test_an_unfair_case_may_shrink_to_an_unfair_one(case, smaller):
    assert board_syntax.write(smaller) in board.shrink(board_syntax.write(case))


def test_what_a_plain_search_cannot_finish_is_unfair():
    nine_pieces = (*LARGEST_FAIR_DEAD_END[:3], *[("1",)] * 6)
    assert is_fair(LARGEST_FAIR_DEAD_END)
    assert not is_fair(nine_pieces)
    assert not is_fair((CELL,) * 15)
