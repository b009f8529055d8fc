"""Seeded LCP 58 cases. Random bits almost never close, so each case starts as a real cube."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from math import dist
from random import Random

from .reference import Face, Voxel, rim_cells, voxel_at
from .syntax import MAX_SIDE, MIN_SIDE, Case, Piece, is_connected, toggled, write

EDGES = 12


def generate(rng: Random) -> str:
    """Small cubes and few kinds of edge, since that is where wrong fits abound."""
    side = rng.choice([3, 3, 4, 4, 5, rng.randint(MIN_SIDE, MAX_SIDE), MAX_SIDE])
    case = cut_cube(rng, side, variety=rng.choice([1, 1, 2, EDGES]))
    for _ in range(rng.choice([0, 1, 1, 2])):
        case = spoiled(rng, case, rng.choice([move_cell, move_corner, reverse_strip, toggle_cell]))
    return write(scrambled(rng, case))


def workload(rng: Random) -> str:
    """Any N, and half of the cubes spoiled in a way that counting cells cannot see."""
    case = cut_cube(rng, rng.randint(MIN_SIDE, MAX_SIDE), variety=EDGES)
    return write(scrambled(rng, spoiled(rng, case, move_tooth) if rng.randrange(2) else case))


def generated() -> dict[str, str]:
    def batch(make: Callable[[Random], str], seed: int, count: int) -> str:
        rng = Random(seed)
        return "".join(make(rng) for _ in range(count))

    return {
        **{f"like-site/{seed}": batch(workload, seed, 5) for seed in range(1, 7)},
        **{f"random/{seed}": batch(generate, seed, 100) for seed in (1, 2, 3)},
        "jit/batch": batch(generate, 0, 3000),
    }


def cut_cube(rng: Random, side: int, variety: int) -> Case:
    """Six connected pieces that close. Their edges are cut to at most `variety` patterns."""
    faces = list(product(range(3), (0, side - 1)))
    rims = {face: {voxel_at(face, *cell) for cell in rim_cells(side)} for face in faces}
    patterns = [[rng.randrange(2) for _ in range(side - 2)] for _ in range(variety)]
    owner: dict[Voxel, Face] = {}
    for i, pair in enumerate(pair for pair in combinations(faces, 2) if pair[0][0] != pair[1][0]):
        edge = sorted(rims[pair[0]] & rims[pair[1]], reverse=bool(rng.randrange(2)))[1:-1]
        rivals = rng.sample(pair, 2)
        owner |= {v: rivals[bit] for v, bit in zip(edge, patterns[i % variety], strict=True)}
    for x, y, z in product((0, side - 1), repeat=3):  # a corner hangs on to an edge cell
        owner[x, y, z] = rng.choice([face for v, face in owner.items() if dist(v, (x, y, z)) == 1])

    def row(face: Face, r: int) -> str:
        return "".join("01"[owner.get(voxel_at(face, r, c), face) == face] for c in range(side))

    return tuple(tuple(row(face, r) for r in range(side)) for face in faces)


def poses(piece: Piece) -> list[Piece]:
    transposed = tuple(map("".join, zip(*piece, strict=True)))
    return [
        tuple(row[::across] for row in grid[::down])
        for grid, down, across in product((piece, transposed), (1, -1), (1, -1))
    ]


def scrambled(rng: Random, case: Case) -> Case:
    """The same pieces, reordered, turned and flipped."""
    return tuple(rng.choice(poses(piece)) for piece in rng.sample(case, len(case)))


def spoiled(rng: Random, case: Case, spoil: Callable[[Random, Case], Case]) -> Case:
    """Changed so, with every piece still connected. It may yet close some other way."""
    while True:
        changed = spoil(rng, case)
        if all(map(is_connected, set(changed) - set(case))):
            return changed


def move_among(rng: Random, case: Case, cells: Sequence[tuple[int, int]]) -> Case:
    spots = [(p, r, c) for p in range(len(case)) for r, c in cells]
    for digit in "10":
        if found := [(p, r, c) for p, r, c in spots if case[p][r][c] == digit]:
            case = toggled(case, *rng.choice(found))
    return case


def move_cell(rng: Random, case: Case) -> Case:
    return move_among(rng, case, rim_cells(len(case[0])))


def move_tooth(rng: Random, case: Case) -> Case:
    ends = {0, len(case[0]) - 1}
    return move_among(rng, case, [cell for cell in rim_cells(len(case[0])) if set(cell) - ends])


def move_corner(rng: Random, case: Case) -> Case:
    last = len(case[0]) - 1
    return move_among(rng, case, [(0, 0), (0, last), (last, 0), (last, last)])


def reverse_strip(rng: Random, case: Case) -> Case:
    (top, *rest), *others = scrambled(rng, case)
    return ((top[::-1], *rest), *others)


def toggle_cell(rng: Random, case: Case) -> Case:
    return toggled(case, rng.randrange(len(case)), *rng.choice(rim_cells(len(case[0]))))
