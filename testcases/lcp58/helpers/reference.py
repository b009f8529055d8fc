"""LCP 58 by plain geometry: six sets of voxels must partition the shell of an N×N×N cube.

Only a face's own piece reaches its interior, so interiors must be solid and the search needs only
the rims. Faces are covered one by one, each by any piece in any orientation; no symmetry of the
cube is assumed. A rim voxel is *due* at the last face that holds it, and must be filled once that
face is down. States that led nowhere are remembered.
"""

from collections import defaultdict
from functools import cache
from itertools import compress, product
from typing import NamedTuple

from .syntax import Case, parse

Voxel = tuple[int, int, int]
Face = tuple[int, int]  # (axis, level): the voxels with voxel[axis] == level
Placement = tuple[int, frozenset[Voxel]]  # a piece's index and the voxels it fills


class Stage(NamedTuple):
    face: Face
    interior: frozenset[Voxel]
    layouts: list[list[Voxel]]
    due: frozenset[Voxel]


def solve(text: str) -> str:
    """The whole expected output."""
    return "".join("false\n" if assemble(case) is None else "true\n" for case in parse(text))


def assemble(case: Case) -> dict[Face, Placement] | None:
    """The placement on each face of a closed cube, or None if no cube closes."""
    side = len(case[0])
    if sum(row.count("1") for piece in case for row in piece) != side**3 - (side - 2) ** 3:
        return None
    if any("0" in row[1:-1] for piece in case for row in piece[1:-1]):
        return None
    plan = stages(side)
    rims = [[piece[r][c] == "1" for r, c in rim_cells(side)] for piece in case]
    options = [placements(rims, stage) for stage in plan]
    dead: set[tuple[frozenset[int], frozenset[Voxel]]] = set()

    def extend(used: frozenset[int], filled: frozenset[Voxel]) -> dict[Face, Placement] | None:
        """Cover the faces left; `filled` keeps only the voxels that lie on them."""
        if len(used) == len(plan):
            return {}
        if (used, filled) in dead:
            return None
        stage = plan[len(used)]
        for index, voxels in options[len(used)].get(stage.due - filled, []):
            if index not in used and filled.isdisjoint(voxels):
                rest = extend(used | {index}, (filled | voxels) - stage.due)
                if rest is not None:
                    return {stage.face: (index, voxels | stage.interior), **rest}
        dead.add((used, filled))
        return None

    return extend(frozenset(), frozenset())


def placements(rims: list[list[bool]], stage: Stage) -> dict[frozenset[Voxel], list[Placement]]:
    """Every way to lay a piece's rim on the stage's face, grouped by the due voxels it fills."""
    groups = defaultdict(list)
    for index, rim in enumerate(rims):
        for voxels in {frozenset(compress(layout, rim)) for layout in stage.layouts}:
            groups[voxels & stage.due].append((index, voxels))
    return groups


@cache
def stages(side: int) -> list[Stage]:
    """The six faces in the order they are covered, the three around the origin first."""
    faces = [(axis, level) for level in (0, side - 1) for axis in range(3)]
    plan = []
    for k, face in enumerate(faces):
        interior = (voxel_at(face, u, v) for u, v in product(range(1, side - 1), repeat=2))
        ways = layouts(face, side)
        due = (v for v in ways[0] if all(v[axis] != level for axis, level in faces[k + 1 :]))
        plan.append(Stage(face, frozenset(interior), ways, frozenset(due)))
    return plan


def layouts(face: Face, side: int) -> list[list[Voxel]]:
    """For each of the 8 orientations, the voxels under a piece's rim cells."""
    directions = (range(side), range(side)[::-1])
    ways = []
    for rows, columns in product(directions, repeat=2):
        ways.append([voxel_at(face, rows[r], columns[c]) for r, c in rim_cells(side)])
        ways.append([voxel_at(face, columns[c], rows[r]) for r, c in rim_cells(side)])
    return ways


@cache
def rim_cells(side: int) -> list[tuple[int, int]]:
    return [(r, c) for r in range(side) for c in range(side) if {r, c} & {0, side - 1}]


def voxel_at(face: Face, u: int, v: int) -> Voxel:
    axis, level = face
    return ((level, u, v), (u, level, v), (u, v, level))[axis]
