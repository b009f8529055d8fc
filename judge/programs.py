"""Make something runnable of a source file or a command line."""

import ast
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from judge import SetupError
from judge.cases import Problem
from judge.parts import load_parts
from judge.process import Program, Runner
from judge.settings import Settings
from judge.text import clean, decode, encode, excerpt
from judge.verdict import Outcome, decide

COMPILERS = {".c": ("CC", "cc"), **dict.fromkeys((".cpp", ".cc", ".cxx"), ("CXX", "c++"))}
SOURCE_SUFFIXES = (".py", *COMPILERS)
TOOL_LIMITS = Settings(time_limit=60, memory_limit=4096)
DEFINITIONS = ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign
NEEDS_A_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*(\w+=|(exit|exec)\b)")


def from_command(command: str) -> Program:
    if NEEDS_A_SHELL.search(command):
        return Program(("/bin/sh", "-c", command))
    try:
        name, *arguments = shlex.split(command) or [""]
    except ValueError as error:
        raise SetupError(f"cannot read the command {command!r}: {error}") from None
    if not (path := shutil.which(name)):
        raise SetupError(f"command not found, or not executable: {name!r}")
    return Program((os.path.abspath(path), *arguments))


def from_source(runner: Runner, source: Path) -> Program | Outcome:
    """Compile the file if it needs that. A failure to compile is returned as its CE."""
    suffix = source.suffix.lower()
    if not source.is_file():
        raise SetupError(f"no such file: {source}")
    if suffix == ".py":
        return Program((sys.executable, str(source.absolute())))
    if suffix not in COMPILERS:
        raise SetupError(f"{source} is not Python, C or C++; run it with --cmd")
    variable, default = COMPILERS[suffix]
    compiler = from_command(os.environ.get(variable) or default).argv
    binary = str(runner.scratch() / "solution")
    name = os.path.join(".", source)  # so that it cannot be read as an option
    argv = "/bin/sh", "-c", '"$@" 2>&1', "sh", *compiler, "-O2", "-o", binary, name, "-lm"
    run = runner.run(Program(argv), b"", TOOL_LIMITS)
    if run.status == 0:
        return Program((binary,))
    return Outcome("CE", excerpt(decode(run.stdout), 30) or decide(run, b"", TOOL_LIMITS).detail)


def chosen(runner: Runner, solution: Path | None, command: str | None) -> Program | Outcome | None:
    """What --solution or --cmd asks for, if either does."""
    if command is not None:
        return from_command(command)
    return from_source(runner, solution) if solution else None


def submission(runner: Runner, problem: Problem) -> Program | Outcome:
    if not problem.submission.is_file():
        raise SetupError(
            f"{problem.folder}/ has no {problem.submission} to judge; "
            "put one beside testcases/, or use --solution or --cmd"
        )
    return from_source(runner, problem.submission)


def entrant(
    runner: Runner, problem: Problem, given: Program | Outcome | None, solution: Path | None
) -> Program | Outcome:
    """The program to judge on this problem. A bare class runs inside the site's wrapper."""
    if given is None:
        return submission(runner, problem)
    source = bare_class(solution) if solution and solution.suffix.lower() == ".py" else None
    if not source or not (wrap := load_parts(problem).wrap):
        return given
    wrapped = runner.scratch() / "wrapped.py"
    wrapped.write_bytes(encode(wrap(source)))
    return from_source(runner, wrapped)


def bare_class(path: Path) -> str | None:
    """The source, if it defines a class and runs nothing, as a LeetCode solution does."""
    try:
        source = decode(clean(path.read_bytes()))
        body = ast.parse(source).body
    except (SyntaxError, ValueError):  # running it will say so
        return None
    actions = (each for each in body if not isinstance(each, DEFINITIONS))
    inert = all(isinstance(e, ast.Expr) and isinstance(e.value, ast.Constant) for e in actions)
    return source if inert and any(isinstance(each, ast.ClassDef) for each in body) else None
