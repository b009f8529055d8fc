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
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge import SetupError, screen
from judge.cases import Problem, UnusableError, read_file
from judge.parts import load_parts
from judge.process import Program, Runner
from judge.settings import Settings
from judge.text import decode, encode, excerpt
from judge.verdict import Outcome, decide

COMPILERS = {".c": ("CC", "cc"), **dict.fromkeys((".cpp", ".cc", ".cxx"), ("CXX", "c++"))}
SOURCE_SUFFIXES = (".py", *COMPILERS)
C_FLAGS = "-O2", "-DONLINE_JUDGE"
TOOL_LIMITS = Settings(time_limit=60, memory_limit=4096)
QUOTED = re.compile("'[^']*'" + '|"[^"$`]*"')
NEEDS_A_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*(\w+=|(exit|exec)\b)")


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


def from_source(runner: Runner, source: Path) -> Program | Outcome:
    """Compile the file if it needs that. A failure to compile is returned as its CE."""
    suffix = source.suffix.lower()
    if not source.is_file():
        raise SetupError(f"no such file: {source}")
    if suffix == ".py":
        try:
            compile_python(source)  # the parser alone would accept a stray `return`
        except UnusableError as error:
            return Outcome("JE", str(error))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return Outcome("CE", excerpt("".join(traceback.format_exception_only(error)), 30))
        return Program((sys.executable, str(source.absolute())))
    if suffix not in COMPILERS:
        raise SetupError(f"{source} is not Python, C or C++; run it with --cmd")
    variable, default = COMPILERS[suffix]
    compiler = from_command(os.environ.get(variable) or default).argv
    folder = runner.scratch()
    binary = str(folder / "solution")
    name = os.path.join(".", source)  # so that it cannot be read as an option
    argv = "/bin/sh", "-c", '"$@" 2>&1', "sh", *compiler, *C_FLAGS, "-o", binary, name, "-lm"
    run = runner.run(Program(argv), b"", replace(TOOL_LIMITS, env={"TMPDIR": str(folder)}))
    if run.status == 0:
        return Program((binary,))
    return Outcome("CE", excerpt(decode(run.stdout), 30) or decide(run, b"", TOOL_LIMITS).detail)


def chosen(runner: Runner, solution: Path | None, command: str | None) -> Program | Outcome | None:
    """What --solution or --cmd asks for, if either does."""
    if command is not None:
        return from_command(command)
    return from_source(runner, solution) if solution else None


def no_submission(problem: Problem) -> str:
    advice = "put one beside testcases/, or use --solution or --cmd"
    return f"{problem.folder}/ has no {problem.submission} to judge; {advice}"


def submission(runner: Runner, problem: Problem) -> Program | Outcome:
    if not problem.submission.is_file():
        return Outcome("JE", no_submission(problem))
    return from_source(runner, problem.submission)


def entrant(
    runner: Runner, problem: Problem, given: Program | Outcome | None, solution: Path | None
) -> Program | Outcome:
    """The program to judge on this problem. A class that reads nothing gets the site's wrapper."""
    if given is None:
        return submission(runner, problem)
    if isinstance(given, Outcome) or not solution or solution.suffix.lower() != ".py":
        return given
    if not is_bare_class(solution) or not (wrap := load_parts(problem).wrap):
        return given
    screen.note(f"{solution} is a class that reads no input, so it runs in the site's wrapper")
    path = repr(str(solution))  # tracebacks then name the user's own file and line
    wrapper = runner.scratch() / "wrapper.py"
    wrapper.write_bytes(encode(wrap(f"exec(compile(open({path}, 'rb').read(), {path}, 'exec'))")))
    return from_source(runner, wrapper)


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
