"""What one failed run shows of its set-up: a module that was missing, or files that it wrote."""

import re
import sys

from judge.execution.process import Program, Run
from judge.problem.settings import Settings
from judge.text import decode, listed

MISSING_MODULE = re.compile(r"(?m)^ModuleNotFoundError: No module named '(\w+)'")
FILES_OR_STREAMS = (
    "remove each `freopen`, so that it reads stdin and prints. "
    'If the site wants NAME.in and NAME.out, set `files = "NAME"` in problem.toml'
)


def hints(program: Program, run: Run, settings: Settings) -> tuple[str, ...]:
    found = [program.hint] if program.hint else []
    if program.hint_if_silent and run.status == 0 and not run.stdout:
        found.append(program.hint_if_silent)
    missing = MISSING_MODULE.search(decode(run.stderr))
    if missing and not program.in_callers_folder:  # a command chooses its own Python
        python = sys.executable if sys.executable in program.argv else "the rehearsal's bare Python"
        found.append(f"{python} has no module {missing[1]}")
    if run.left:
        unjudged = f"it wrote {listed(run.left)}, which is not judged"
        needs_advice = not (run.stdout or settings.file_names)
        found.append(f"{unjudged}; {FILES_OR_STREAMS}" if needs_advice else unjudged)
    if settings.file_names and not run.stdout:
        given, wanted = settings.file_names
        found.append(f"problem.toml sets files: the input is in {given}, the output in {wanted}")
    return tuple(found)
