"""Run a command line, a compiler or an interpreter as a tool."""

import os
import re
import shlex
import shutil
from contextlib import suppress
from dataclasses import replace

from judge import SetupError
from judge.execution.process import Program, Runner
from judge.problem.settings import Settings
from judge.text import decode, excerpt

TOOL_LIMITS = Settings(time_limit=60, memory_limit=4096)
QUOTED = re.compile("'[^']*'" + '|"[^"$`]*"')
NEEDS_A_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*(\w+=|(exit|exec)\b)")


class CompileError(SetupError):
    """The message is the compiler's."""


def from_command(command: str) -> Program:
    if NEEDS_A_SHELL.search(QUOTED.sub("", command)):
        return Program(("/bin/sh", "-c", command), in_callers_folder=True)
    name, *arguments = words_of(command)
    return Program((executable(name), *arguments), in_callers_folder=True)


def words_of(command: str) -> list[str]:
    try:
        return shlex.split(command) or [""]
    except ValueError as error:
        raise SetupError(f"cannot read the command {command!r}: {error}") from None


def executable(name: str) -> str:
    """The path of the program with this name."""
    if not (path := shutil.which(name)):
        raise SetupError(f"command not found, or not executable: {name!r}")
    with suppress(OSError), open(path, "rb") as file:
        if re.fullmatch(rb"#!.*\r\n", file.readline(256)):
            raise SetupError(f"{name} cannot start: its #! line ends in CRLF; save it with LF")
    return path if os.sep in path else os.path.join(".", path)


def run_tool(runner: Runner, *argv: str) -> str:
    """Return what it prints on both streams. Raises CompileError with that if it fails."""
    limits = replace(TOOL_LIMITS, env={"TMPDIR": str(runner.scratch())})
    tool = Program(("/bin/sh", "-c", '"$@" 2>&1', "sh", *argv), in_callers_folder=True)
    run = runner.run(tool, b"", limits)
    if run.status != 0:
        used = f"{run.cpu_s:.0f} s and {run.memory_mb:.0f} MB"
        raise CompileError(excerpt(decode(run.stdout), 30) or f"{argv[0]} failed after {used}")
    return decode(run.stdout)
