"""A problem's `solve` as a program."""

import os
import sys

import judge
from judge.problem.hooks import load_hooks
from judge.problem.pairs import Problem
from judge.text import decode, encode


def command(name: str) -> tuple[str, ...]:
    """It imports this very judge, and all else from our path. `-m` would try the user's first."""
    ours = f"sys.path = [{os.path.dirname(judge.__path__[0])!r}]; import judge"
    code = f"import sys; {ours}; sys.path = sys.argv[1:]; from {__name__} import main"
    return sys.executable, "-c", f"{code}; main({name!r})", *map(str, sys.path)


def main(name: str) -> None:
    with open(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # what problem.py prints is no part of the answer
        text = decode(sys.stdin.buffer.read())
        answer.write(encode(load_hooks(Problem(name)).solve(text)))
