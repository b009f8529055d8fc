"""What the judge knows of P3969."""

from .drawing import draw
from .generators import generate, generated, workload
from .reference import solve
from .shrinker import shrink
from .syntax import split, split_answers, validate

__all__ = [
    "draw",
    "generate",
    "generated",
    "shrink",
    "solve",
    "split",
    "split_answers",
    "validate",
    "workload",
]
