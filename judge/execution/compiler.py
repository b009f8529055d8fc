"""Make a program of a C or C++ file, alone or with the problem's driver."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge.execution.probe import AS_CLASS, has_site_class, why_no_program, wrapping_note
from judge.execution.process import Program, Runner
from judge.execution.tools import CompileError, executable, run_tool, words_of
from judge.problem.pairs import Problem, read_file
from judge.text import decode, encode, excerpt

CLASS_STANDARD = "-std=gnu++2b"  # unless problem.toml has [cpp]
OLDER_STANDARDS = "-std=gnu++2a", "-std=gnu++17"
HAS_BITS = "#if !__has_include(<bits/stdc++.h>)\n#error\n#endif"
REPLACE_INCLUDE = "replace the line that includes a solution with `#include SOLUTION`"
ADD_INCLUDE = (
    "if it needs the file to judge, put `#include SOLUTION` above the calling function, "
    "in place of any line that includes a solution"
)
BUILD_ERROR = re.compile(": (fatal )?error: |: undefined reference")
LITERAL = re.compile(r"""(?s)R"([^\s(]*)\(.*?\)\1"|'(\\.\w*|.)'|"(\\.|[^"\\\n])*["]""")
OPTIMIZE = re.compile(
    r"#pragma\s+GCC\s+optimize"  # which is also what the preprocessor makes of _Pragma
    r"|__attribute_*\s*\(\s*\(([^()]|\(([^()]|\([^()]*\))*\))*?\b_*optimize_*\b"
    r"|\[\[[^]]*gnu_*\s*:[^]]*\b_*optimize_*\b"
)


@dataclass(frozen=True)
class Flags:
    """A site's flags, as far as the compiler here can follow them."""

    used: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()


def is_c(source: Path) -> bool:
    return source.suffix.lower() == ".c"


def compiler_for(source: Path) -> list[str]:
    variable, default = ("CC", "cc") if is_c(source) else ("CXX", "c++")
    words = words_of(os.environ.get(variable) or default)
    name, *flags = (os.path.expandvars(os.path.expanduser(word)) for word in words)
    return [executable(name), *flags, "-O2", "-DONLINE_JUDGE"]


def standard_in(words: Sequence[str]) -> str | None:
    return next((word for word in reversed(words) if word.startswith("-std=")), None)


def can_use(runner: Runner, source: Path, flags: Sequence[str], head: str = "") -> bool:
    """Whether an empty program in the source's language builds and runs with these."""
    empty = runner.scratch() / f"empty{source.suffix}"
    empty.write_text(f"{head}\nint main() {{ return 0; }}\n")
    try:
        run_tool(runner, *compiled(runner, source, flags, empty).argv)
    except CompileError:
        return False
    return True


def usable_flags(runner: Runner, source: Path, wanted: Sequence[str]) -> Flags:
    """The user's own -std wins. An older C++ stands in for one that the compiler does not know."""
    if standard_in(compiler_for(source)):
        wanted = [flag for flag in wanted if not standard_in([flag])]
    if not wanted or can_use(runner, source, wanted):
        return Flags(tuple(wanted))
    unknown = [flag for flag in wanted if not can_use(runner, source, [flag])]
    used = [flag for flag in wanted if flag not in unknown]
    if standard_in(unknown) and not is_c(source):
        used += [it for it in OLDER_STANDARDS if can_use(runner, source, [it])][:1]
    return Flags(tuple(used), tuple(unknown))


def compiled(runner: Runner, source: Path, flags: Sequence[str], *files: Path) -> Program:
    """One program of these files, in the source's language."""
    binary = str(runner.scratch() / "solution")
    names = [os.path.join(".", file) for file in files]  # so that none is read as an option
    said = run_tool(runner, *compiler_for(source), *flags, "-o", binary, *names, "-lm")
    return Program((binary,), hint=said and f"the compiler warned:\n{excerpt(said, 12)}")


def builds(runner: Runner, source: Path, flags: Sequence[str], file: Path) -> bool:
    try:
        compiled(runner, source, flags, file)
    except CompileError:
        return False
    return True


def preprocessed(runner: Runner, source: Path, flags: Sequence[str]) -> str:
    """Less its strings and characters. Without -w, clang's -Werror refuses an idle linker flag."""
    text = runner.scratch() / "preprocessed"
    run_tool(runner, *compiler_for(source), *flags, "-w", "-E", "-P", "-o", str(text), str(source))
    return LITERAL.sub("", decode(text.read_bytes()))


def has_main(runner: Runner, source: Path, flags: Sequence[str]) -> bool:
    code = decode(read_file(source))
    with suppress(CompileError):  # as with a misspelt header
        code = preprocessed(runner, source.absolute(), flags)
    return bool(re.search(r"\bmain\s*\(", code))


def defines(source: Path, site_code: str) -> bool:
    """Whether it is a C++ file that defines the site's class."""
    classes = re.findall(r"\b(?:class|struct)\s+(?=(\w+))", decode(read_file(source)))
    return not is_c(source) and has_site_class(classes, re.sub("//.*", "", site_code))


def from_c(runner: Runner, problem: Problem, source: Path) -> Program:
    if is_c(source) or not problem.settings.driver:
        return by_itself(runner, problem, source, (), source)
    driver = problem.folder / problem.settings.driver
    if not defines(source, decode(read_file(driver)) if driver.is_file() else ""):
        return program_or_functions(runner, problem, driver, source)
    try:
        program = compiled(runner, source, headers_beside(driver), source)
        if not (why := why_no_program(runner, program, problem.settings)):
            return replace(program, way="as a program")
    except CompileError as error:  # a class need not build without the driver
        first_error = next(filter(BUILD_ERROR.search, str(error).split("\n")), "")
        has_own_main = has_main(runner, source, headers_beside(driver))
        why = wrapping_note("did not build", first_error) if has_own_main else AS_CLASS
    return replace(as_class(runner, problem, driver, source), note=f"{source} {why}")


def program_or_functions(runner: Runner, problem: Problem, driver: Path, source: Path) -> Program:
    """In the driver if it does not build alone. If both fail, a program gets its own errors."""
    try:
        return replace(compiled(runner, source, headers_beside(driver), source), way="as a program")
    except CompileError as error:
        own_errors = error
    flags = usable_flags(runner, source, class_standard(problem).split())
    try:
        program = in_driver(runner, driver, source, flags)
    except CompileError as error:
        raise (own_errors if has_main(runner, source, headers_beside(driver)) else error) from None
    return replace(program, note=f"{source} runs in the driver, since by itself it did not build")


def by_itself(
    runner: Runner, problem: Problem, source: Path, flags: Sequence[str], main: Path
) -> Program:
    """`main` is the source, or a copy of it."""
    try:
        return compiled(runner, source, flags, main)
    except CompileError:
        if not defines(source, "") or has_main(runner, source, flags):
            raise
    no_driver = f"{problem.folder}/problem.toml names no driver to call it"
    raise CompileError(f"{source} is a class with no main, and {no_driver}")


def headers_beside(driver: Path | None) -> list[str]:
    return ["-iquote", str(driver.parent)] if driver else []


def in_driver(runner: Runner, driver: Path, source: Path, flags: Flags) -> Program:
    """With no #include SOLUTION, the two are compiled apart and linked, as at the IOI."""
    words = [*flags.used, *headers_beside(driver)]
    may_include = fails_to_preprocess(runner, driver, source, words)
    try:
        if may_include:
            program = compiled(runner, source, [*words, solution_flag(source)], driver)
        elif builds(runner, source, words, driver):
            raise CompileError(f"{driver} builds, but without the file to judge; {REPLACE_INCLUDE}")
        else:
            program = compiled(runner, source, words, driver, source)
    except CompileError as error:
        hints = [f"this compiler does not know the site's {flag}" for flag in flags.unknown]
        if not may_include and not builds(runner, source, [*words, "-w", "-c"], driver):
            hints.append(f"{driver} does not compile by itself; {ADD_INCLUDE}")
        raise CompileError("\n".join([str(error), *hints])) from None
    return replace(program, wrapped=True)


def solution_flag(source: Path) -> str:
    return f'-DSOLUTION="{source.absolute()}"'


def fails_to_preprocess(runner: Runner, driver: Path, source: Path, flags: Sequence[str]) -> bool:
    """Whether the preprocessor fails on the driver when SOLUTION names a file with an #error.

    Then it includes SOLUTION, or has a fault that also stops the build, such as a missing header.
    Nothing else may fail here. So -M stands in for `-E -o`, which is refused if $CXX names a second
    source file.
    """
    stand_in = runner.scratch() / "solution.cpp"
    stand_in.write_text("#error\n")
    words = [*flags, solution_flag(stand_in), "-w", "-M", "-MF", str(stand_in.with_suffix(".d"))]
    try:
        run_tool(runner, *compiler_for(source), *words, str(driver))
    except CompileError:
        return True
    return False


def class_standard(problem: Problem) -> str:
    """Outside a rehearsal, a class gets only the standard from among the site's flags."""
    default = next(iter(problem.settings.cpp.values()), CLASS_STANDARD)
    return standard_in(default.split()) or ""


def as_class(runner: Runner, problem: Problem, driver: Path, source: Path) -> Program:
    """A main of the class's own is renamed, so that only the driver's runs."""
    renamed = runner.scratch() / "solution.cpp"
    lines = "#define main unused_main", f'#include "{source.absolute()}"', "#undef main", ""
    renamed.write_bytes(os.fsencode("\n".join(lines)))
    flags = usable_flags(runner, source, class_standard(problem).split())
    return in_driver(runner, driver, renamed, flags)


def as_site_builds(runner: Runner, problem: Problem, source: Path, flags: Sequence[str]) -> Program:
    """Away from its neighbouring headers, and with the driver if there is one."""
    alone = runner.scratch() / source.name
    name = json.dumps(str(source), ensure_ascii=False)  # quoted as C quotes it
    alone.write_bytes(encode(f"#line 1 {name}\n") + read_file(source))
    driver = problem.folder / problem.settings.driver if problem.settings.driver else None
    if problem.settings.bans_optimize:
        code = preprocessed(runner, alone, [*flags, *headers_beside(driver)])
        if found := OPTIMIZE.search(code):
            raise CompileError(f"the site's compiler refuses `{found[0]}`; remove it")
    if driver:
        return in_driver(runner, driver, alone, Flags(tuple(flags)))
    return by_itself(runner, problem, source, flags, alone)


def why_cannot_build(runner: Runner, problem: Problem, source: Path, has_wrap: bool) -> str:
    """Why the tools here cannot build the file as its site would. Empty if they can."""
    if (is_c(source) or not problem.settings.driver) and (has_wrap or problem.settings.driver):
        return "the site calls a class, and problem.toml has no driver for this language"
    uses_bits = re.search(rb"(?m)^\s*#\s*include\s*<bits/stdc\+\+\.h>", read_file(source))
    if uses_bits and not is_c(source) and not can_use(runner, source, (), HAS_BITS):
        return "this compiler has no <bits/stdc++.h>"
    return ""
