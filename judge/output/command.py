"""Calls of the judge for the user to paste."""

import glob
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.problem.pairs import Pair, Problem


def command_line(*arguments: str) -> str:
    """A call of the judge that works when pasted into the same shell, in the same folder.

    That shell lacks a CC or CXX that was typed to make, so they go in front.
    """
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()) and python.parent != Path.cwd():
        python = python.relative_to(Path.cwd())
    names = [name for name in ("CC", "CXX") if name in os.environ]
    compilers = [f"{name}={shlex.quote(os.environ[name])}" for name in names]
    return " ".join([*compilers, shlex.join([str(python), "-m", "judge", *arguments])])


def rerun_command(problem: Problem, pair: Pair, options: Sequence[str]) -> str:
    names_a_folder = any(other.is_in_folder(pair.name) for other in problem.pairs)
    name = str(pair.inputs[0]) if names_a_folder else pair.name
    if not name.isprintable():
        name = "".join(char if char.isprintable() else "?" for char in glob.escape(name))
    which = [f"--case={name}"] if name.startswith("-") else ["--case", name]
    return command_line("run", pair.problem, *which, *options)


def add_command(pair: Pair, has_reference: bool) -> str:
    given = [] if has_reference else ["--output", "FILE"]
    return command_line("add", pair.problem, pair.name, "--input", str(pair.inputs[0]), *given)
