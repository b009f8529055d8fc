"""Make something runnable of a source file or a command line."""

import ast
import os
import re
import shlex
import shutil
import sys
import traceback
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge import SetupError
from judge.execution.process import Program, Runner
from judge.problem.hooks import load_hooks
from judge.problem.pairs import Problem, UnusableError, read_file
from judge.problem.settings import Settings
from judge.text import decode, encode, excerpt

COMPILERS = {".c": ("CC", "cc"), **dict.fromkeys((".cpp", ".cc", ".cxx"), ("CXX", "c++"))}
SOURCE_SUFFIXES = (".py", *COMPILERS)
C_FLAGS = "-O2", "-DONLINE_JUDGE"
TOOL_LIMITS = Settings(time_limit=60, memory_limit=4096)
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
    if source.suffix.lower() in COMPILERS:
        return from_c(runner, source)
    program = from_python(source)
    if attempt and is_bare_class(source) and (wrap := load_hooks(problem).wrap):
        path = repr(str(source))  # tracebacks then name the user's own file and line
        wrapper = runner.scratch() / "wrapper.py"
        wrapper.write_bytes(
            encode(wrap(f"exec(compile(open({path}, 'rb').read(), {path}, 'exec'))"))
        )
        return replace(from_python(wrapper), wrapped=True)
    return program


def from_command(command: str) -> Program:
    if NEEDS_A_SHELL.search(QUOTED.sub("", command)):
        return Program(("/bin/sh", "-c", command))
    try:
        name, *arguments = shlex.split(command) or [""]
    except ValueError as error:
        raise SetupError(f"cannot read the command {command!r}: {error}") from None
    if not (path := shutil.which(name)):
        raise SetupError(f"command not found, or not executable: {name!r}")
    with suppress(OSError), open(path, "rb") as file:
        if re.fullmatch(rb"#!.*\r\n", file.readline(256)):
            raise SetupError(f"{name} cannot start: its #! line ends in CRLF; save it with LF")
    return Program((os.path.abspath(path), *arguments))


def compile_python(source: Path, flags: int = 0) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(read_file(source, as_is=True), source, "exec", flags, dont_inherit=True)


def from_python(source: Path) -> Program:
    try:
        compile_python(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CompileError(excerpt("".join(traceback.format_exception_only(error)), 30)) from None
    return Program((sys.executable, str(source.absolute())))


def from_c(runner: Runner, source: Path) -> Program:
    variable, default = COMPILERS[source.suffix.lower()]
    compiler = from_command(os.environ.get(variable) or default).argv
    binary = str(runner.scratch() / "solution")
    name = os.path.join(".", source)  # so that it cannot be read as an option
    run_tool(runner, *compiler, *C_FLAGS, "-o", binary, name, "-lm")
    return Program((binary,))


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
    run = runner.run(Program(("/bin/sh", "-c", '"$@" 2>&1', "sh", *argv)), b"", limits)
    if run.status != 0:
        used = f"{run.cpu_s:.0f} s and {run.memory_mb:.0f} MB"
        raise CompileError(excerpt(decode(run.stdout), 30) or f"{argv[0]} failed after {used}")
    return run.stdout


def is_bare_class(source: Path) -> bool:
    try:
        nodes = list(ast.walk(compile_python(source, ast.PyCF_ONLY_AST)))
    except RecursionError:  # a tree may nest a little less deeply than code
        return False
    has_class = any(isinstance(node, ast.ClassDef) for node in nodes)
    return has_class and not any(map(reads_input, nodes))


def reads_input(node: ast.AST) -> bool:
    match node:
        case (
            ast.Name("stdin") | ast.Attribute(attr="stdin" | "input") | ast.Call(ast.Name("input"))
        ):
            return True
        case ast.Call(ast.Name("open") | ast.Attribute(attr="read"), [ast.Constant(0), *_]):
            return True
    return False
