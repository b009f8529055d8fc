"""What the judge knows of LCP 58."""

from .helpers.drawing import draw
from .helpers.generators import generate, generated, workload
from .helpers.leetcode import wrap
from .helpers.reference import solve
from .helpers.shrinker import shrink
from .helpers.syntax import split, validate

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
