"""Smaller LCP 58 cases. The judge drops those that the validator objects to."""

from collections.abc import Iterator

from .reference import rim_cells
from .syntax import MIN_SIDE, parse, toggled, write


def shrink(text: str) -> Iterator[str]:
    [case] = parse(text)
    side = len(case[0])
    # Taking line i with its mirror image cuts every edge alike, however its piece is turned.
    mirrored = [{i, side - 1 - i} for i in range(1, (side + 1) // 2)]
    for gone in mirrored + [{i} for i in range(1, side - 1)]:
        kept = [i for i in range(side) if i not in gone]
        if len(kept) >= MIN_SIDE:
            yield write(tuple(tuple("".join(p[r][c] for c in kept) for r in kept) for p in case))
    for p, piece in enumerate(case):
        for r, c in rim_cells(side):
            if piece[r][c] == "1":
                yield write(toggled(case, p, r, c))
