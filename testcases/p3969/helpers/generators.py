"""Seeded P3969 cases. Random pieces rarely tile, so most cases start as a board cut up."""

from collections.abc import Callable, Set
from functools import partial
from itertools import pairwise
from random import Random

from .fairness import is_fair
from .reference import BOARD, tilings
from .syntax import BOARD_SIDE, MAX_PIECES, Case, Cell, Piece, cells_of, piece_of, write

CELLS = len(BOARD)
MOST_UNIQUE = 6  # pieces; seven that all differ have at least 17 cells
# Sixteen cells that cannot tile, as the two long bars would cross. Chance hardly ever finds a fair
# case of eight such pieces, and with nine the editorial takes over 190 million steps.
LARGEST_FAIR_DEAD_END: Case = (("1",) * 4, ("1111",), ("1", "1"), ("11",), *[("1",)] * 4)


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
    """Any N and any answer, with no piece left over, and quick for a plain search."""
    if rng.randrange(5) == 0:
        near_miss = rng.choice([with_gap, with_overlap, with_overlap_in_box])
        return write(near_miss(rng, rng.choice(sorted(BOARD))))
    count = rng.choice([rng.randint(2, 4), rng.randint(2, 5), rng.randint(1, MAX_PIECES)])
    return fair_case(rng, count, rng.choice(possible_tilings(count)))


def generated() -> dict[str, str]:
    def batch(make: Callable[[Random], str], seed: int, count: int) -> str:
        rng = Random(seed)
        return "".join(make(rng) for _ in range(count))

    def each_answer(count: int) -> str:
        return "".join(fair_case(Random(count), count, it) for it in possible_tilings(count))

    return {
        **{f"like-site/{seed}": batch(partial(workload, most=4), seed, 10) for seed in range(1, 9)},
        **{f"every-n/{count}": each_answer(count) for count in range(1, MAX_PIECES + 1)},
        **{f"random/{seed}": batch(generate, seed, 100) for seed in (1, 2, 3)},
        "jit/batch": batch(generate, 0, 3000),
        **one_cell_wrong(Random(211)),  # most seeds miss a slip that the tests try
    }


def one_cell_wrong(rng: Random) -> dict[str, str]:
    """A gap or an overlap at each cell in turn. With 16 cells in all, they would come together."""
    cells = sorted(BOARD)
    pairs = {"gap": [with_gap(rng, cell) for cell in cells]}
    for name, make in ("overlap", with_overlap), ("overlap-in-box", with_overlap_in_box):
        pairs[name] = [make(rng, cell) for cell in cells]
        pairs[f"{name}-reversed"] = [case[::-1] for case in pairs[name]]
    return {f"one-cell/{name}": "".join(map(write, cases)) for name, cases in pairs.items()}


def with_gap(rng: Random, cell: Cell) -> Case:
    """One to four pieces that cover every cell but this one."""
    region = BOARD - {cell}
    seeds = rng.sample(sorted(region), rng.randint(1, 4))
    return tuple(map(piece_of, grown_from(rng, seeds, region, len(region))))


def with_overlap(rng: Random, cell: Cell) -> Case:
    """Two to four pieces that cover the board, and this cell twice.

    A search that fills the first empty cell lays no piece that starts on a full one. So no piece
    starts on this cell, unless it is one of the first two, where some piece must.
    """
    while True:
        seeds = [cell, cell, *rng.sample(sorted(BOARD - {cell}), rng.randint(0, 2))]
        pieces = grown_from(rng, rng.sample(seeds, len(seeds)), BOARD, CELLS)
        if cell > (0, 1) and cell in map(min, pieces):
            continue
        case = tuple(map(piece_of, pieces))
        if not tilings(case):  # as they might, with a single cell left over
            return case


def with_overlap_in_box(rng: Random, cell: Cell) -> Case:
    """Two such pieces. The smaller one has the cell at the same position in its own box.

    It comes second, so a search meets the overlap there even if it lays large pieces first.
    """
    while True:
        small, large = sorted(grown_from(rng, [cell, cell], BOARD, CELLS), key=len)
        top, left = map(min, zip(*small, strict=True))
        case = piece_of(large), piece_of(small)
        if (top, left) == (0, 0) and not tilings(case):
            return case


def possible_tilings(count: int) -> list[int]:
    """How many tilings so many pieces can have, if none is left over. 2 stands for many."""
    return [0, 1] if count == 1 else [0, 1, 2] if count <= MOST_UNIQUE else [0, 2]


def fair_case(rng: Random, count: int, wanted: int) -> str:
    if wanted == 0 and count == len(LARGEST_FAIR_DEAD_END):
        return write(LARGEST_FAIR_DEAD_END)
    while True:
        if wanted:
            pieces = grown(rng, count, CELLS)
        elif 1 < count < len(LARGEST_FAIR_DEAD_END):
            ends = [0, *sorted(rng.sample(range(1, CELLS), count - 1)), CELLS]
            pieces = [grown(rng, 1, end - start)[0] for start, end in pairwise(ends)]
        else:  # 16 cells would be the whole board, or unfair
            pieces = [grown(rng, 1, rng.randint(7, 12))[0] for _ in range(count)]
        if wanted and count > MOST_UNIQUE:  # in most other orders the editorial is too slow
            pieces.sort(key=lambda piece: -len(cells_of(piece)))
        case = tuple(pieces)
        has_twins = len(set(case)) < count
        if not (wanted == 1 and has_twins) and len(tilings(case)) == wanted and is_fair(case):
            return write(case)


def grown(rng: Random, count: int, size: int) -> list[Piece]:
    """Connected pieces, grown side by side on the board until they cover `size` cells."""
    return list(map(piece_of, grown_from(rng, rng.sample(sorted(BOARD), count), BOARD, size)))


def grown_from(rng: Random, seeds: list[Cell], region: Set[Cell], size: int) -> list[list[Cell]]:
    """The cells of a piece for each seed, which together cover `size` cells of the region."""
    pieces = [[cell] for cell in seeds]
    free = set(region).difference(seeds)
    while len(region) - len(free) < size:
        cells = rng.choice(pieces)
        r, c = rng.choice(cells)
        cell = rng.choice([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
        if cell in free:
            free.remove(cell)
            cells.append(cell)
    return pieces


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
