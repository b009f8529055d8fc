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
AS_CLASS = "runs as the site's class"


def has_site_class(classes: Iterable[str], site_code: str) -> bool:
    """A name that the site's code only imports, such as SortedList, is not one that it calls."""
    words = re.findall(r"\w+", re.sub(r"(?m)^ *from .*", "", site_code))
    return not {"Solution", *words}.isdisjoint(classes)


def why_no_program(
    runner: Runner, program: Program, settings: Settings, may_print: bool = True
) -> str:
    """Empty if it is one. It may crash: by itself, a class lacks what the site imports for it."""
    probe = Program(("/bin/sh", "-c", LEAVES_UNREAD, "sh", *program.argv))
    limits = replace(TOOL_LIMITS, time_limit=2 * settings.backstop, env=settings.env)
    run = runner.run(probe, b"\n", limits)
    is_class = run.status == 0 and (may_print or not (run.stdout or run.stderr))
    last_line = decode(run.stderr).strip().rpartition("\n")[2]  # where a traceback has its error
    return wrapping_note("read no input", last_line) if is_class else ""


def wrapping_note(seen: str, error_line: str) -> str:
    note = f"{AS_CLASS}, since by itself it {seen}"
    return f"{note} ({excerpt(error_line, 1)})" if error_line else note
