"""Make something runnable of a source file or a command line."""

import os
import re
import shlex
import shutil
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge import SetupError
from judge.execution.process import Program, Runner
from judge.problem.hooks import load_hooks
from judge.problem.pairs import SOURCE_SUFFIXES, Problem, UnusableError, read_file
from judge.problem.settings import Settings
from judge.text import decode, encode, excerpt

C_FLAGS = "-O2", "-DONLINE_JUDGE"
TOOL_LIMITS = Settings(time_limit=60, memory_limit=4096)
# Prints its input if the program in "$@" reads none: not from a file, and not from a pipe, which
# is all that /dev/stdin would show.
PROBE = 'unread() { "$@" %s 2>&1; cat; }; unread "$@" | unread "$@"'
QUOTED = re.compile("'[^']*'" + '|"[^"$`]*"')
NEEDS_A_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*(\w+=|(exit|exec)\b)")


class CompileError(SetupError):
    """The message is the compiler's."""


@dataclass(frozen=True)
class Attempt:
    """A program to judge in place of the problem's own submission. False if there is none."""

    solution: Path | None = None
    cmd: str | None = None

    def __bool__(self) -> bool:
        return self.solution is not None or self.cmd is not None

    @property
    def options(self) -> list[str]:
        if self.solution:
            return ["--solution", str(self.solution)]
        return ["--cmd", self.cmd] if self.cmd else []


def build(runner: Runner, problem: Problem, attempt: Attempt) -> Program:
    """Raises CompileError, or UnusableError for a submission that is missing or unreadable."""
    if attempt.cmd is not None:
        return from_command(attempt.cmd)
    source = attempt.solution or problem.submission
    if not source.is_file():
        advice = "put one beside testcases/, or use --solution or --cmd"
        missing = UnusableError(f"{problem.folder}/ has no {source} to judge; {advice}")
        raise SetupError(f"no such file: {source}") if attempt else missing
    if source.suffix.lower() not in SOURCE_SUFFIXES:
        raise SetupError(f"{source} is not Python, C or C++; run it with --cmd")
    if source.suffix.lower() != ".py":
        return from_c(runner, problem, source)
    program = from_python(source)
    if is_bare_class(runner, problem, source, program):
        return wrapped(runner, load_hooks(problem).wrap, source)
    return program


def wrapped(runner: Runner, wrap: Callable[[str], str], source: Path) -> Program:
    path = repr(str(source.absolute()))  # tracebacks then name the user's own file and line
    loader = f"exec(compile(open({path}, 'rb').read(), {path}, 'exec'))"
    wrapper = runner.scratch() / "wrapper.py"
    wrapper.write_bytes(encode(wrap(loader)))
    return replace(from_python(wrapper), wrapped=True)


def from_command(command: str) -> Program:
    if NEEDS_A_SHELL.search(QUOTED.sub("", command)):
        return Program(("/bin/sh", "-c", command), ".")
    try:
        name, *arguments = shlex.split(command) or [""]
    except ValueError as error:
        raise SetupError(f"cannot read the command {command!r}: {error}") from None
    if not (path := shutil.which(name)):
        raise SetupError(f"command not found, or not executable: {name!r}")
    with suppress(OSError), open(path, "rb") as file:
        if re.fullmatch(rb"#!.*\r\n", file.readline(256)):
            raise SetupError(f"{name} cannot start: its #! line ends in CRLF; save it with LF")
    return Program((os.path.abspath(path), *arguments), ".")


def from_python(source: Path) -> Program:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(read_file(source, as_is=True), source, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError(excerpt("".join(traceback.format_exception_only(error)), 30)) from None
    return Program((sys.executable, str(source.absolute())))


def is_bare_class(runner: Runner, problem: Problem, source: Path, program: Program) -> bool:
    """Whether it has a class, and reads no input when run."""
    classes = set(re.findall(r"(?m)^\s*class\s+(\w+)", decode(read_file(source))))
    try:
        wrapper = load_hooks(problem).wrap("") if classes else ""
    except SetupError:  # it has none; a broken problem.py must not keep a program from its verdict
        return False
    if not wrapper:
        return False
    # The class that the wrapper names may test itself, or need its imports. Others must be silent.
    hush = ">/dev/null" if classes.intersection(re.findall(r"\w+", wrapper)) else ""
    probe = Program(("/bin/sh", "-c", PROBE % hush, "sh", *program.argv))
    limits = replace(
        TOOL_LIMITS, time_limit=2 * problem.settings.backstop, env=problem.settings.env
    )
    return runner.run(probe, b"?\n", limits).stdout == b"?\n"


def from_c(runner: Runner, problem: Problem, source: Path) -> Program:
    variable, default = ("CC", "cc") if source.suffix.lower() == ".c" else ("CXX", "c++")
    compiler = [*from_command(os.environ.get(variable) or default).argv, *C_FLAGS]
    name = os.path.join(".", source)  # so that it cannot be read as an option
    # Only the preprocessor knows whether a main is commented out, or under #ifdef LOCAL.
    is_class = re.search(rb"\b(class|struct)\s+Solution\b", read_file(source)) and not re.search(
        rb"\bmain\s*\(", run_tool(runner, *compiler, "-E", "-P", name)
    )
    if is_class:
        if not problem.settings.driver:
            lack = f"{problem.folder}/problem.toml names no driver to call it"
            raise CompileError(f"{source} is a class with no main, and {lack}")
        if not any(word.startswith("-std=") for word in compiler):
            compiler.append("-std=gnu++2b")  # LeetCode's
        compiler.append(f'-DSOLUTION="{source.absolute()}"')
        name = str(problem.folder / problem.settings.driver)
    binary = str(runner.scratch() / "solution")
    run_tool(runner, *compiler, "-o", binary, name, "-lm")
    return Program((binary,), wrapped=bool(is_class))


def bare_python(runner: Runner, python: str) -> str:
    """An empty venv. Unlike `python -S`, it keeps `exit()`, which real judges have."""
    venv = runner.scratch()
    try:
        run_tool(runner, python, "-I", "-m", "venv", "--without-pip", str(venv))
    except CompileError as error:
        raise SetupError(f"{python} cannot make an empty venv: {error}") from None
    return str(venv / "bin" / "python")


def run_tool(runner: Runner, *argv: str) -> bytes:
    """Return what it prints on both streams. Raises CompileError with that if it fails."""
    limits = replace(TOOL_LIMITS, env={"TMPDIR": str(runner.scratch())})
    run = runner.run(Program(("/bin/sh", "-c", '"$@" 2>&1', "sh", *argv), "."), b"", limits)
    if run.status != 0:
        used = f"{run.cpu_s:.0f} s and {run.memory_mb:.0f} MB"
        raise CompileError(excerpt(decode(run.stdout), 30) or f"{argv[0]} failed after {used}")
    return run.stdout
