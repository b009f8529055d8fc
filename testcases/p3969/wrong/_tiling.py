"""A plain solver that is right. Each file beside it swaps in one mistake."""

import sys
from collections.abc import Callable, Iterator
from itertools import islice

Shape = tuple[tuple[int, int], ...]  # cells in reading order, counted from the first
Pieces = dict[int, Shape]  # by number
BOARD = frozenset((r, c) for r in range(4) for c in range(4))


def normal(cells: list[tuple[int, int]]) -> Shape:
    top, left = min(cells)
    return tuple((r - top, c - left) for r, c in sorted(cells))


def read_cases() -> Iterator[Pieces]:
    tokens = iter(sys.stdin.read().split())
    while count := int(next(tokens, 0)):
        pieces = {}
        for number in range(1, count + 1):
            height, width, digits = int(next(tokens)), int(next(tokens)), ""
            while len(digits) < height * width:
                digits += next(tokens)
            pieces[number] = normal([divmod(i, width) for i, d in enumerate(digits) if d == "1"])
        yield pieces


def main(
    poses: Callable[[Shape], set[Shape]] = lambda shape: {shape},
    candidates: Callable[[Pieces], list[int]] = list,
    enough: int = 2,
    remember_dead_ends: bool = True,
) -> None:
    dead = set()

    def tilings(board: dict[tuple[int, int], int], left: Pieces) -> Iterator[list[int]]:
        free = BOARD.difference(board)
        state = free, *sorted(left.values())
        if not free:
            yield [board[cell] for cell in sorted(BOARD)]
        elif state not in dead:
            (top, first), alive = min(free), False
            for number in candidates(left):
                for pose in poses(left[number]):
                    cells = {(top + r, first + c): number for r, c in pose}
                    if free.issuperset(cells):
                        rest = {other: left[other] for other in left if other != number}
                        for tiling in tilings(board | cells, rest):
                            alive = True
                            yield tiling
            if remember_dead_ends and not alive:
                dead.add(state)

    for pieces in read_cases():
        dead.clear()
        found = list(islice(tilings({}, pieces), enough))
        print(("No solution", "Yes, only one!", "Yes, many!")[len(found)])
        if len(found) == 1:
            print(("{}{}{}{}\n" * 4).format(*found[0]), end="")


if __name__ == "__main__":
    main()
