"""Seeded P3969 cases. Random pieces rarely tile, so most cases start as a board cut up."""

from collections.abc import Callable
from random import Random

from .syntax import BOARD_SIDE, MAX_PIECES, Cell, Piece, piece_of, write


def generate(rng: Random) -> str:
    if rng.randrange(10) == 0:
        pieces = crumbs(rng)
    else:
        pieces = cut(rng, BOARD_SIDE, rng.choice([1, 2, 3, 3, 3, 4, 4, 5, rng.randint(6, 12)]))
        if rng.randrange(2):
            pieces[0] = rng.choice([turned(pieces[0]), pieces[0][::-1], spare(rng, pieces)])
        extra = rng.choice([0, 0, 0, 1, 1, 2, MAX_PIECES - len(pieces)])
        pieces += [spare(rng, pieces) for _ in range(extra)]
    return write(tuple(rng.sample(pieces, len(pieces))))


def workload(rng: Random, most: int = 7) -> str:
    """Two or more pieces with 16 cells in total, half of the time with one turned."""
    count = rng.randint(2, most)
    cuts = (cut(rng, BOARD_SIDE, count) for _ in range(3))
    first, *others = min(cuts, key=lambda pieces: pieces.count(("1",)))  # as a puzzle is cut
    pieces = [rng.choice([first, turned(first)]), *others]
    return write(tuple(rng.sample(pieces, len(pieces))))


def like_site(rng: Random) -> str:
    """As the sample is: none left over, and so few pieces that any plain search is quick."""
    return workload(rng, most=4)


def generated() -> dict[str, str]:
    def batch(make: Callable[[Random], str], seed: int, count: int) -> str:
        rng = Random(seed)
        return "".join(make(rng) for _ in range(count))

    return {
        **{f"like-site/{seed}": batch(like_site, seed, 10) for seed in range(1, 9)},
        **{f"random/{seed}": batch(generate, seed, 100) for seed in (1, 2, 3)},
        "jit/batch": batch(generate, 0, 3000),
    }


def cut(rng: Random, side: int, count: int) -> list[Piece]:
    """A square in `count` connected pieces: knock down random walls until so many rooms remain."""
    cells = [(r, c) for r in range(side) for c in range(side)]
    room: dict[Cell, tuple[Cell, ...]] = {cell: (cell,) for cell in cells}
    walls = [((r, c), b) for r, c in cells for b in ((r + 1, c), (r, c + 1)) if b in room]
    rooms = len(cells)
    for a, b in rng.sample(walls, len(walls)):
        if rooms > count and room[a] != room[b]:
            joined = room[a] + room[b]
            room |= dict.fromkeys(joined, joined)
            rooms -= 1
    return [piece_of(each) for each in rng.sample(sorted(set(room.values())), count)]


def turned(piece: Piece) -> Piece:
    return tuple(map("".join, zip(*reversed(piece), strict=True)))


def spare(rng: Random, pieces: list[Piece]) -> Piece:
    """A twin now and then; mostly a large piece that seldom fits, or cannot."""
    if rng.randrange(12) == 0:
        return rng.choice(pieces)
    side = rng.choice([BOARD_SIDE, BOARD_SIDE, BOARD_SIDE + 1])
    return max(cut(rng, side, rng.randint(2, 5)), key=lambda piece: "".join(piece).count("1"))


def crumbs(rng: Random) -> list[Piece]:
    """Many equal small pieces, about enough to fill the board: a search must not permute them."""
    kinds = [("1",), ("1",), ("11",), ("1", "1"), ("1111",), ("1",) * 4, ("11", "10")]
    chosen = rng.sample(kinds, rng.randint(1, 3))
    pieces: list[Piece] = []
    cells = rng.randint(12, 16)
    while cells > 0 and len(pieces) < MAX_PIECES:
        pieces.append(rng.choice(chosen))
        cells -= "".join(pieces[-1]).count("1")
    return pieces
