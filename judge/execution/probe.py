"""Tell a class, which a site's own code calls, from a program: run it and see if it reads."""

import re
from collections.abc import Iterable
from dataclasses import replace

from judge.execution.process import Program, Runner
from judge.execution.tools import TOOL_LIMITS
from judge.problem.settings import Settings
from judge.text import decode, excerpt

# Succeeds if "$@" leaves a line unread. The line is offered in a file and then in a pipe: reading
# /dev/stdin shows only in a pipe, and reading as many bytes as fstat says only in a file.
LEAVES_UNREAD = '"$@"; read -r line && echo | { "$@"; read -r line; }'
BUILD_ERROR = re.compile(": (fatal )?error: |: undefined reference")


def has_site_class(classes: Iterable[str], site_code: str) -> bool:
    return not {"Solution", *re.findall(r"\w+", site_code)}.isdisjoint(classes)


def why_no_program(
    runner: Runner, program: Program, settings: Settings, may_print: bool = True
) -> str:
    """Empty if it is one. It may crash: by itself, a class lacks what the site imports for it."""
    probe = Program(("/bin/sh", "-c", LEAVES_UNREAD, "sh", *program.argv))
    limits = replace(TOOL_LIMITS, time_limit=2 * settings.backstop, env=settings.env)
    run = runner.run(probe, b"\n", limits)
    is_class = run.status == 0 and (may_print or not (run.stdout or run.stderr))
    return wrapping_note("read no input", decode(run.stderr)) if is_class else ""


def wrapping_note(seen: str, said: str) -> str:
    """With one line of what it said: a build's first error, or else the last, as in a traceback."""
    lines = said.strip().split("\n")
    error = excerpt(next(filter(BUILD_ERROR.search, lines), lines[-1]), 1)
    return f"runs as the site's class, since by itself it {seen}{error and f' ({error})'}"
