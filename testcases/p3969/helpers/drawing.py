"""Draw a P3969 case: its pieces, and up to two tilings."""

from .reference import tilings
from .syntax import BOARD_SIDE, parse

MARKS = ".123456789ABCDEFG"  # by piece number: one character each keeps the board square
CAPTIONS = (["No solution"], ["Yes, only one!"], ["Yes, many!", "and another"])


def draw(text: str) -> list[tuple[str, list[str]]]:
    [case] = parse(text)
    panels = [
        (f"#{number}", [row.replace("0", ".").replace("1", MARKS[number]) for row in piece])
        for number, piece in enumerate(case, 1)
    ]
    found, line = tilings(case), range(BOARD_SIDE)
    for caption, tiling in zip(CAPTIONS[len(found)], found or [{}], strict=True):
        board = ["".join(MARKS[tiling.get((r, c), 0)] for c in line) for r in line]
        panels.append((caption, board))
    if any(len(set(tiling.values())) < len(case) for tiling in found):
        panels.append(("(pieces are left over, which the site may never ask for)", []))
    return panels
