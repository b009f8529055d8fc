"""What the judge knows of LCP 58."""

from .drawing import draw
from .generators import generate, generated, workload
from .leetcode import wrap
from .reference import solve
from .shrinker import shrink
from .syntax import split, validate

__all__ = [
    "draw",
    "generate",
    "generated",
    "shrink",
    "solve",
    "split",
    "validate",
    "workload",
    "wrap",
]
