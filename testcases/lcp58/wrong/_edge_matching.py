"""A plain solver that is right for solid pieces. Each file beside it swaps in one mistake."""

import re
import sys
from collections.abc import Callable

Pose = tuple[str, ...]  # four strips, clockwise
FACES = ("abcd", "baef", "cbfg", "dcgh", "adhe", "ehgf")  # cube corners, clockwise from outside
SIDES = [face[i] + face[(i + 1) % 4] for face in FACES for i in range(4)]
OPPOSITE = [SIDES.index(side[::-1]) for side in SIDES]


def turns(piece: list[str]) -> set[Pose]:
    left, *_, right = map("".join, zip(*piece, strict=True))
    strips = piece[0], right, piece[-1][::-1], left[::-1]
    return {strips[i:] + strips[:i] for i in range(4)}


def turns_and_flips(piece: list[str]) -> set[Pose]:
    return turns(piece) | turns(piece[::-1])


def interlock(a: str, b: str) -> bool:
    return all(x != y for x, y in zip(a[1:-1], b[-2:0:-1], strict=True))


def corners_filled_once(strips: Pose) -> bool:
    filled = [side[0] for side, strip in zip(SIDES, strips, strict=True) if strip[0] == "1"]
    return len(filled) == len(set(filled)) == 8


def main(
    poses: Callable[[list[str]], set[Pose]] = turns_and_flips,
    mesh: Callable[[str, str], bool] = interlock,
    corners_are_right: Callable[[Pose], bool] = corners_filled_once,
) -> None:
    def closes(laid: Pose, left: list[set[Pose]]) -> bool:
        newest = range(len(laid) - 4, len(laid))
        if not all(mesh(laid[i], laid[OPPOSITE[i]]) for i in newest if OPPOSITE[i] < i):
            return False
        if not left:
            return corners_are_right(laid)
        fresh = (i for i, piece in enumerate(left) if piece not in left[:i])
        return any(closes(laid + pose, left[:i] + left[i + 1 :]) for i in fresh for pose in left[i])

    rows = re.findall("[01]+", sys.stdin.read())[::-1]
    while rows:
        side = len(rows[-1])
        first, *others = (poses([rows.pop() for _ in range(side)]) for _ in range(6))
        print("true" if closes(min(first), others) else "false")


if __name__ == "__main__":
    main()
