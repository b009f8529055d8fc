"""Seeded LCP 58 cases. Random bits almost never close, so each case starts as a real cube."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, product
from math import dist
from random import Random

from .reference import Face, Voxel, assemble, rim_cells, voxel_at
from .syntax import MAX_SIDE, MIN_SIDE, Case, Piece, is_connected, toggled, write

EDGES = 12
Fault = Mapping[Voxel, str]  # the digit that every piece which reaches the voxel has there
EMPTY, FULL = "01"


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


def closing(rng: Random, side: int) -> str:
    """A cube that closes. On a small one many wrong pieces fit too, so a search must back up."""
    return write(scrambled(rng, cut_cube(rng, side, variety=EDGES)))


def generated() -> dict[str, str]:
    def batch(make: Callable[[Random], str], seed: int, count: int) -> str:
        rng = Random(seed)
        return "".join(make(rng) for _ in range(count))

    def closing_batch(seed: int) -> str:
        rng = Random(seed)
        return "".join(closing(rng, side) for side in [4, 4, 4, 3] * 5)

    return {
        **{f"like-site/{seed}": batch(workload, seed, 5) for seed in range(1, 7)},
        **{f"closing/{seed}": closing_batch(seed) for seed in range(1, 11)},
        **{f"random/{seed}": batch(generate, seed, 100) for seed in (1, 2, 3)},
        "jit/batch": batch(generate, 0, 3000),
        **one_cell_wrong(Random(1)),
        **one_cell_moved(Random(1)),
    }


def one_cell_wrong(rng: Random) -> dict[str, str]:
    """A fault on each edge, on each corner, and at each position along one edge of the base."""
    side, ends = 6, (0, 5)
    edges = [
        [voxel_at((axis, position), u, v) for position in range(1, side - 1)]
        for axis, u, v in product(range(3), ends, ends)
    ]
    gaps = [[{voxel: EMPTY} for voxel in edge] for edge in edges]
    overlaps = [[{voxel: FULL} for voxel in edge] for edge in edges]
    corners = [[{corner: FULL}] for corner in product(ends, ends, ends)]
    pairs = {
        "edge-gap": with_faults(rng, side, gaps),
        "edge-overlap": with_faults(rng, side, overlaps),
        "corner-tripled": with_faults(rng, side, corners, pinwheels(side)),
    }
    for last in range(MIN_SIDE, MAX_SIDE):
        along = [[{(last, 0, i): EMPTY}, {(last, 0, i): FULL}] for i in range(1, last)]
        pairs[f"along-{last + 1}"] = with_faults(rng, last + 1, along)
    return {f"one-cell/{name}": "".join(cases) for name, cases in pairs.items()}


def one_cell_moved(rng: Random) -> dict[str, str]:
    """A gap and an overlap, which keep the count of cells, at one position of two edges.

    A search may read those edges in the same direction or not, so both are served.
    """
    cases = []
    for last in range(MIN_SIDE, MAX_SIDE):
        moves = [(i, j) for i in range(1, last) for j in sorted({i, last - i})]
        faults = [[{(last, 0, i): EMPTY, (last, last, j): FULL}] for i, j in moves]
        cases += with_faults(rng, last + 1, faults)
    return {f"cell-moved/{k + 1}": "".join(cases[k::6]) for k in range(6)}


def with_faults(
    rng: Random,
    side: int,
    choices: Sequence[Sequence[Fault]],
    owners: Mapping[Voxel, Face] | None = None,
) -> list[str]:
    """For each list of faults, a cube that one of them keeps from closing.

    All are one cube, shuffled alike, and no fault touches the first piece. So whichever pose a
    search fixes that piece in, faults in different places are met in different places.
    """

    def is_fit(case: Case) -> bool:
        return case[0] == cube[0] and all(map(is_connected, case)) and not assemble(case)

    while True:
        cube, shuffle = cut_cube(rng, side, EDGES, owners), rng.random()
        options = [list(filter(is_fit, (marred(cube, it) for it in each))) for each in choices]
        if all(options):
            cases = map(rng.choice, options)
            return [write((case[0], *scrambled(Random(shuffle), case[1:]))) for case in cases]


def marred(cube: Case, fault: Fault) -> Case:
    """The cube's pieces must lie as they were cut."""
    side = len(cube[0])
    for (p, face), (r, c) in product(enumerate(faces_of(side)), rim_cells(side)):
        if fault.get(voxel_at(face, r, c), cube[p][r][c]) != cube[p][r][c]:
            cube = toggled(cube, p, r, c)
    return cube


def pinwheels(side: int) -> dict[Voxel, Face]:
    """Each face gets a cell beside each of its corners, which go to the lid and the base."""
    inward = {0: 1, side - 1: side - 2}
    owner = {}
    for x, y, z in product(inward, repeat=3):
        owner[x, y, z] = owner[x, y, inward[z]] = 0, x
        owner[inward[x], y, z] = 1, y
        owner[x, inward[y], z] = 2, z
    return owner


def faces_of(side: int) -> list[Face]:
    """The lid, the base, then the walls."""
    return list(product(range(3), (0, side - 1)))


def cut_cube(
    rng: Random, side: int, variety: int, owners: Mapping[Voxel, Face] | None = None
) -> Case:
    """Six connected pieces that close. Their edges are cut to at most `variety` patterns.

    After that, the voxels in `owners` go to the faces named there.
    """
    faces = faces_of(side)
    rims = {face: {voxel_at(face, *cell) for cell in rim_cells(side)} for face in faces}
    patterns = [[rng.randrange(2) for _ in range(side - 2)] for _ in range(variety)]
    owner: dict[Voxel, Face] = {}
    for i, pair in enumerate(pair for pair in combinations(faces, 2) if pair[0][0] != pair[1][0]):
        edge = sorted(rims[pair[0]] & rims[pair[1]], reverse=bool(rng.randrange(2)))[1:-1]
        rivals = rng.sample(pair, 2)
        owner |= {v: rivals[bit] for v, bit in zip(edge, patterns[i % variety], strict=True)}
    for x, y, z in product((0, side - 1), repeat=3):  # a corner hangs on to an edge cell
        owner[x, y, z] = rng.choice([face for v, face in owner.items() if dist(v, (x, y, z)) == 1])
    owner |= owners or {}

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
