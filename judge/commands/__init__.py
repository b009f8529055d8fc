"""One module per command. Its `declare` adds the flags that its `main` takes."""

import math
import os
from argparse import ArgumentParser
from pathlib import Path


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    positive(text)
    return int(text)


def file(text: str) -> Path:
    return Path(os.path.expanduser(text))


def declare_problems(parser: ArgumentParser) -> None:
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")


def declare_attempt(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--solution", type=file, metavar="FILE", help="Python, C or C++")
    which.add_argument("--cmd", metavar="COMMAND", help="any other program")
