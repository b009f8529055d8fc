"""What the judge knows of P3969."""

from .helpers.drawing import draw
from .helpers.generators import generate, generated, like_site, workload
from .helpers.reference import solve
from .helpers.shrinker import shrink
from .helpers.syntax import split, split_answers, validate

__all__ = [
    "draw",
    "generate",
    "generated",
    "like_site",
    "shrink",
    "solve",
    "split",
    "split_answers",
    "validate",
    "workload",
]
