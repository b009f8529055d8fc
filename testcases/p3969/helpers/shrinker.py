"""Smaller P3969 cases. The judge drops those that the validator objects to."""

from collections.abc import Iterator
from itertools import combinations
from math import prod

from .fairness import is_fair, places
from .reference import BOARD, tilings
from .syntax import Case, cells_of, parse, piece_of, write

MOST_LAYOUTS = 100_000


def shrink(text: str) -> Iterator[str]:
    """A fair case stays fair, so that `stress` saves no pair that a right attempt would fail."""
    [case] = parse(text)
    return map(write, smaller_fair_cases(case) if is_like_site(case) else smaller_cases(case))


def smaller_fair_cases(case: Case) -> Iterator[Case]:
    is_dead_end = not tilings(case)
    for smaller in smaller_cases(case):
        # A dead end is searched in full, and the search without one piece is a part of that.
        is_part = is_dead_end and len(smaller) < len(case)
        if is_part or (is_quick_to_check(smaller) and is_like_site(smaller)):
            yield smaller


def is_quick_to_check(case: Case) -> bool:
    """`is_fair` is slow on many small pieces that do not tile, as they have so many layouts."""
    layouts = prod(len(places(piece)) + 1 for piece in case)  # each lies somewhere, or is left out
    return layouts <= MOST_LAYOUTS or bool(tilings(case))


def is_like_site(case: Case) -> bool:
    """No tiling leaves a piece over, and plain searches finish in time."""
    cells = sum(len(cells_of(piece)) for piece in case)
    return (cells == len(BOARD) or not tilings(case)) and is_fair(case)


def smaller_cases(case: Case) -> Iterator[Case]:
    # Of equal pieces only the first is changed: the others would cost a run and tell no more.
    distinct = [i for i, piece in enumerate(case) if piece not in case[:i]]
    if len(case) > 1:
        yield from (without(case, i) for i in distinct)
    for tiling in tilings(case)[:1]:  # gluing two neighbours keeps the board tiled
        for a, b in combinations(sorted(set(tiling.values())), 2):
            glued = piece_of([cell for cell, number in tiling.items() if number in (a, b)])
            yield (*without(case, a - 1, b - 1), glued)
    for i in distinct:
        cells = cells_of(case[i])
        for kept in [cells[:1], *combinations(cells, len(cells) - 1)] if len(cells) > 1 else []:
            yield (*case[:i], piece_of(kept), *case[i + 1 :])


def without(case: Case, *gone: int) -> Case:
    return tuple(piece for i, piece in enumerate(case) if i not in gone)
