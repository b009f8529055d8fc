"""Make a program of a Python file, alone or pasted into the site's own code."""

import ast
import io
import re
import shutil
import sys
import tokenize
import traceback
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from judge import SetupError
from judge.execution.probe import AS_CLASS, has_site_class, why_no_program
from judge.execution.process import Program, Runner
from judge.execution.tools import CompileError, run_tool
from judge.problem.hooks import load_hooks
from judge.problem.pairs import Problem, read_file
from judge.text import encode, excerpt

OURS = f"CPython {sys.version_info.major}.{sys.version_info.minor}"
COMMENT = "the comment `# judge: program and class`"
CLASS_NAME = re.compile(r"(?m)^[ \t\f]*(?:class\s+|(?=Solution *[:=]))(\w+)")
IMPORTS = ast.Import | ast.ImportFrom
DEFINITIONS = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
ASSIGNMENTS = ast.Assign | ast.AnnAssign | ast.AugAssign


def from_python(runner: Runner, problem: Problem, source: Path) -> Program:
    program, text = by_itself(source), text_of(source)
    if not (classes := CLASS_NAME.findall(text)):
        return program
    site_code = ""
    with suppress(SetupError):  # a missing or broken wrap must not keep a program from its verdict
        site_code = load_hooks(problem).wrap(text).replace(text, "")
    is_named = has_site_class(classes, site_code)  # a class of another name must also be silent
    if not (is_named or site_code):
        return program
    if why := why_no_program(runner, program, problem.settings, is_named):
        if wrap := load_hooks(problem).wrap:
            why = AS_CLASS if all(map(only_declares, statements_of(source))) else why
            return replace(in_wrapper(runner, problem, source), note=f"{source} {why}")
        hint = f"{source} has a class and read no stdin when tried; {wrap.missing_message}"
        return replace(program, hint=hint)
    if not (is_named and site_code):
        return program
    note = (
        f"{source} runs only as a program; to judge it as the site's class, take out the block "
        "that reads input. A plain `__main__` block does run on the site; "
        f"only if yours does not, add {COMMENT} to judge both"
    )
    return replace(program, way="as a program", note=note)


def by_itself(source: Path) -> Program:
    check_syntax(read_file(source, as_is=True), source)
    return Program((sys.executable, str(source.absolute())))


def text_of(source: Path) -> str:
    """In the encoding that it declares. Its comments may be in another, if `compile` allows."""
    code = read_file(source)
    as_utf_8 = io.BytesIO(code.decode(errors="replace").encode())
    return code.decode(tokenize.detect_encoding(as_utf_8.readline)[0], "replace")


def statements_of(source: Path) -> list[ast.stmt]:
    """Those at the top level of a file that has passed `check_syntax`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(read_file(source, as_is=True)).body


def only_declares(statement: ast.stmt) -> bool:
    """Whether it is an import, a definition, an assignment or a docstring."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if sys.version_info >= (3, 12) and isinstance(statement, ast.TypeAlias):
        return True
    return isinstance(statement, IMPORTS | DEFINITIONS | ASSIGNMENTS)


def check_syntax(code: bytes, path: Path) -> None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(code, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        words = excerpt("".join(traceback.format_exception_only(error)), 30)
        raise CompileError(f"{OURS} refuses it:\n{words}") from None


def in_wrapper(runner: Runner, problem: Problem, source: Path) -> Program:
    """Pasted into the site's code. Messages name the user's own file and line."""
    text, path = text_of(source), runner.scratch() / "main.py"
    whole = "# coding: utf-8\n" + load_hooks(problem).wrap(text)  # whatever the source declares
    above = whole.count("\n", 0, whole.find(text)) if text in whole else whole.count("\n")
    relocate = partial(relocated, path, source, range(above + 1, above + 1 + text.count("\n")))
    path.write_bytes(encode(whole))
    try:
        check_syntax(encode(whole), path)
    except CompileError as error:
        words = relocate(encode(str(error))).decode()
        raise CompileError(f"once pasted into the site's own code, {words}") from None
    return Program((sys.executable, str(path)), wrapped=True, tidy_stderr=relocate)


def copied(runner: Runner, source: Path) -> Program:
    """A copy in a folder of its own, where it cannot import its neighbours."""
    path = Path(shutil.copyfile(source, runner.scratch() / "main.py"))
    relocate = partial(relocated, path, source, range(1, sys.maxsize))
    return Program((sys.executable, str(path)), tidy_stderr=relocate)


def relocated(copy: Path, source: Path, lines: range, message: bytes) -> bytes:
    """Turn places within these lines of the copy into places in the source."""

    def place(found: re.Match[bytes]) -> bytes:
        if (line := int(found[1])) in lines:
            return b'"%b", line %d' % (bytes(source.absolute()), lines.index(line) + 1)
        return b'"(the site\'s wrapper)", line %d' % line

    return re.sub(rb'"%b", line (\d+)' % re.escape(bytes(copy)), place, message)


def bare_python(runner: Runner, python: str, packages: Iterable[str] = ()) -> str:
    """A venv with only these packages. Unlike `python -S`, it keeps `exit()`, as sites do."""
    venv = runner.scratch()
    try:
        run_tool(runner, python, "-I", "-m", "venv", "--without-pip", str(venv))
    except CompileError as error:
        raise SetupError(f"{python} cannot make an empty venv: {error}") from None
    for spec in filter(None, map(find_spec, set(packages))):
        ours = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
        (next(venv.glob("lib/*/site-packages")) / ours.name).symlink_to(ours)
    return str(venv / "bin" / "python")


def version(runner: Runner, python: str) -> tuple[int, ...]:
    printed = run_tool(runner, python, "-I", "-c", "import sys; print(*sys.version_info[:2])")
    return tuple(map(int, printed.split()[-2:]))
