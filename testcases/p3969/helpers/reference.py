"""P3969 by plain enumeration: list tilings of the board, as sets of cells, and stop at the second.

The first free cell is covered by each unused piece in turn, equal pieces included, so "many" always
rests on two actual tilings. States that led nowhere are remembered. Whether a state leads anywhere
depends on the shapes left and not on their numbers, which keeps equal pieces cheap.
"""

from collections.abc import Iterator
from itertools import islice, product

from .syntax import BOARD_SIDE, Case, Cell, Piece, cells_of, parse

Shape = frozenset[Cell]
Tiling = dict[Cell, int]

BOARD: Shape = frozenset(product(range(BOARD_SIDE), range(BOARD_SIDE)))


def solve(text: str) -> str:
    """The whole expected output."""
    return "".join(answer(tilings(case)) for case in parse(text))


def answer(found: list[Tiling]) -> str:
    if not found:
        return "No solution\n"
    if len(found) > 1:
        return "Yes, many!\n"
    rows = ("".join(str(found[0][r, c]) for c in range(BOARD_SIDE)) for r in range(BOARD_SIDE))
    return "Yes, only one!\n" + "".join(row + "\n" for row in rows)


def tilings(case: Case) -> list[Tiling]:
    """Up to two different tilings, each mapping a cell to its piece's number from 1."""
    shapes = [shape_of(piece) for piece in case]
    kinds = [shapes.index(shape) for shape in shapes]
    places = [placements(shape) for shape in shapes]
    dead: set[tuple[Shape, tuple[int, ...]]] = set()

    def cover(free: Shape, unused: list[int]) -> Iterator[Tiling]:
        if not free:
            yield {}
            return
        state = (free, tuple(sorted(kinds[i] for i in unused)))
        if state in dead or sum(len(shapes[i]) for i in unused) < len(free):
            return
        first = min(free)
        alive = False
        for i in unused:
            cells = places[i].get(first)
            if cells is not None and cells <= free:
                for rest in cover(free - cells, [j for j in unused if j != i]):
                    alive = True
                    yield dict.fromkeys(cells, i + 1) | rest
        if not alive:
            dead.add(state)

    return list(islice(cover(BOARD, [i for i in range(len(case)) if places[i]]), 2))


def shape_of(piece: Piece) -> Shape:
    """The piece's 1 cells, moved so that the first in reading order is (0, 0)."""
    cells = cells_of(piece)
    top, left = cells[0]
    return frozenset((r - top, c - left) for r, c in cells)


def placements(shape: Shape) -> dict[Cell, Shape]:
    """Every translation of the shape that lies on the board, by its first cell."""
    return {
        (top, left): frozenset((top + r, left + c) for r, c in shape)
        for top, left in BOARD
        if all((top + r, left + c) in BOARD for r, c in shape)
    }
