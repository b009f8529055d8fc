"""Draw an LCP 58 case: its pieces by number and, if they close, the cube unfolded."""

from itertools import product

from .reference import Face, Placement, Voxel, assemble
from .syntax import parse


def draw(text: str) -> list[tuple[str, list[str]]]:
    [case] = parse(text)
    panels = [
        (f"#{number}", [row.replace("0", ".").replace("1", str(number)) for row in piece])
        for number, piece in enumerate(case, 1)
    ]
    cube = assemble(case)
    return [*panels, ("true: the net", net(cube, len(case[0]))) if cube else ("false", [])]


def net(cube: dict[Face, Placement], side: int) -> list[str]:
    """A ring of four faces, the lid above the second and the base below the first."""
    last, step = side - 1, side + 1
    canvas = [[" "] * (4 * step - 1) for _ in range(3 * step - 1)]
    for r, c in product(range(side), repeat=2):
        squares: dict[tuple[int, int], tuple[Face, Voxel]] = {  # x right, y down, z away
            (0, 1): ((1, 0), (c, 0, last - r)),
            (1, 0): ((0, 0), (0, r, last - c)),
            (1, 1): ((2, 0), (c, r, 0)),
            (1, 2): ((0, last), (last, r, c)),
            (1, 3): ((2, last), (last - c, r, last)),
            (2, 0): ((1, last), (r, last, last - c)),
        }
        for (down, across), (face, voxel) in squares.items():
            index, voxels = cube[face]
            canvas[down * step + r][across * step + c] = str(index + 1) if voxel in voxels else "."
    return ["".join(row).rstrip() for row in canvas]
