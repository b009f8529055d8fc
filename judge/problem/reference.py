"""A problem's `solve` as a program. `main` takes the problem's name."""

import os
import sys

from judge import SetupError
from judge.problem.hooks import load_hooks
from judge.problem.pairs import Problem
from judge.text import decode, encode


def main(name: str) -> None:
    with open(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # what problem.py prints is no part of the answer
        text = decode(sys.stdin.buffer.read())
        try:
            answer.write(encode(load_hooks(Problem(name)).solve(text)))
        except SetupError as error:
            sys.exit(f"\n{error}")  # on a line of its own, whatever problem.py has printed
