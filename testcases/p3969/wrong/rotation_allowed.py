# verdict: WA
"""Lets pieces turn."""

from _tiling import Shape, main, normal


def turns(shape: Shape) -> set[Shape]:
    ways = (1, 0), (0, 1), (-1, 0), (0, -1)
    return {normal([(a * r + b * c, a * c - b * r) for r, c in shape]) for a, b in ways}


main(poses=turns)
