"""A search of the board that forgives one gap or overlap is wrong on what an attempt meets."""

from functools import cache
from itertools import product
from random import Random

import pytest
from support import met

from testcases.p3969 import problem as board
from testcases.p3969.helpers.syntax import cells_of, parse

CELLS = list(product(range(4), range(4)))
NAMES = "gap", "overlap", "overlap-reversed", "overlap-in-box", "overlap-in-box-reversed"
PAIRS = [f"one-cell/{name}" for name in NAMES]


def anywhere(pick):
    """Lay the piece that `pick` chooses at any position."""
    return lambda pieces, empty: [(pick(pieces), *corner) for corner in CELLS]


def on_the_first_empty_cell(pieces, empty):
    return [(piece, r - piece[0][0], c - piece[0][1]) for piece in pieces for r, c in empty[:1]]


SEARCHES = {
    "as given": anywhere(lambda pieces: pieces[0]),
    "reversed": anywhere(lambda pieces: pieces[-1]),
    "large first": anywhere(lambda pieces: max(pieces, key=len)),
    "cell by cell": on_the_first_empty_cell,
}
# A search cell by cell cannot meet a lone overlap there.
OUT_OF_REACH = {"overlap": [(0, 0), (0, 1)], "in_box": [(0, 0), (3, 3)]}


def finds_a_tiling(case, search="as given", gap=None, overlap=None, in_box=None):
    """Lay every piece, then ask whether the board is full. Each slip is a cell left unchecked."""

    def lay(pieces, filled):
        empty = [cell for cell in CELLS if cell not in filled and cell != gap]
        if not pieces:
            return not empty
        for piece, top, left in SEARCHES[search](pieces, empty):
            laid = {(top + r, left + c) for r, c in piece}
            checked = {(top + r, left + c) for r, c in piece if (r, c) != in_box} - {overlap}
            rest = [other for other in pieces if other is not piece]
            if laid.issubset(CELLS) and not checked & filled and lay(rest, filled | laid):
                return True
        return False

    return lay(list(map(cells_of, case)), set())


@pytest.mark.parametrize("pair", PAIRS)
def test_with_no_slip_the_search_passes(pair):
    text = met("p3969", pair)
    assert met("p3969", pair, "out") == "No solution\n" * len(CELLS)
    assert not board.validate(text)
    assert not any(finds_a_tiling(case, search) for case in parse(text) for search in SEARCHES)


def cells_missed(cases, search, slip):
    return [it for it in CELLS if not any(finds_a_tiling(c, search, **{slip: it}) for c in cases)]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("slip", ["gap", "overlap", "in_box"])
def test_the_pairs_in_one_cell_catch_a_slip_in_any_cell(search, slip):
    cases = parse("".join(met("p3969", pair) for pair in PAIRS))
    out_of_reach = OUT_OF_REACH.get(slip, []) if search == "cell by cell" else []
    assert cells_missed(cases, search, slip) == out_of_reach


@cache
def small_dead_ends_of_stress():
    rng = Random(1)
    texts = [board.like_site(rng) for _ in range(1500)]
    assert not board.validate("".join(texts))
    dead_ends = parse("".join(text for text in texts if board.solve(text) == "No solution\n"))
    return [case for case in dead_ends if len(case) <= 4]


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["gap", "overlap", "in_box"])
def test_the_cases_of_stress_catch_a_slip_in_any_cell(slip):
    cases = small_dead_ends_of_stress()
    assert not any(map(finds_a_tiling, cases))
    assert not cells_missed(cases, "as given", slip)
