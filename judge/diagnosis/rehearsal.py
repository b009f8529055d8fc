"""Run a file as its site will: alone, with the site's packages, flags and limits."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from judge import SetupError
from judge.diagnosis.audit import Finding
from judge.execution import compiler, python
from judge.execution.build import Attempt, build, is_python, source_of
from judge.execution.process import Program, Runner
from judge.execution.tools import CompileError
from judge.grading.hints import MISSING_MODULE
from judge.grading.trial import Result, Subject
from judge.problem.choice import choose_pairs
from judge.problem.hooks import Hooks
from judge.problem.pairs import Pair, Problem, UnusableError
from judge.problem.settings import RUN_LIMITS
from judge.text import decode, plural

# Left alone, PyPy sizes its nursery by the CPU's cache, so its memory would depend on the machine.
BARE_ENV = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "PYPY_GC_NURSERY": "4M"}
YEARS = {"0x": "11", "1y": "14", "1z": "17", "2a": "20", "2b": "23"}  # the standards' draft names


@dataclass(frozen=True)
class Rehearsal:
    source: Path
    findings: Sequence[Finding]
    passes_as: str = ""  # the language to choose on the site, even if another one failed

    @property
    def failed(self) -> bool:
        return any(finding.status == "FAIL" for finding in self.findings)


@dataclass(frozen=True)
class Setup:
    """What all stages of one rehearsal share."""

    runner: Runner
    problem: Problem
    hooks: Hooks
    source: Path
    pairs: Sequence[Pair]


def rehearse(runner: Runner, problem: Problem, hooks: Hooks, attempt: Attempt) -> Rehearsal:
    try:
        source = source_of(problem, attempt)
    except UnusableError:
        missing = f"{problem.folder}/ has no {problem.submission} to rehearse"
        return Rehearsal(problem.submission, [Finding("FAIL", missing)])
    size, allowed = source.stat().st_size / 1000, problem.settings.source_limit
    text = f"{source}: {size:.1f} KB of source, of {allowed:g} KB allowed"
    findings = [Finding("ok" if size <= allowed else "FAIL", text)]
    pairs, left_out = site_pairs(problem, attempt)
    if not pairs:
        return Rehearsal(source, [Finding("FAIL", f"{problem.folder}/ has no pairs to rehearse")])
    if is_python(source):
        findings += missing_packages(problem)
    setup = Setup(runner, problem, hooks, source, pairs)
    stages = in_python(setup, attempt) if is_python(source) else in_c(setup)
    passes_as = stages.passes_as if size <= allowed else ""
    return Rehearsal(source, [*findings, *left_out, *stages.findings], passes_as)


def missing_packages(problem: Problem) -> list[Finding]:
    names = [name for name in problem.settings.site_packages if not find_spec(name)]
    return [Finding("skip", f"the site has {it}; install it for {sys.executable}") for it in names]


def site_pairs(problem: Problem, attempt: Attempt) -> tuple[list[Pair], list[Finding]]:
    """The pairs, under the problem's own limits and environment, and what was left out."""
    choice, site = choose_pairs([problem], (), bool(attempt), {}), problem.settings
    limits = {name: getattr(site, name) for name in RUN_LIMITS}
    pairs, looser, left_out = [], [], []
    for pair in choice.pairs:
        own = pair.settings
        # A folder that needs more than the problem's limits is not like the site's data.
        is_looser = own.time_limit > site.time_limit or own.memory_limit > site.memory_limit
        if is_looser and pair.is_whole:
            looser.append(pair.name)
        else:
            pairs.append(replace(pair, settings=replace(own, **limits, env=site.env)))
    if choice.spared:
        left_out.append(f"{plural(len(choice.spared), 'pair')} spared, as when it is judged")
    if looser:
        left_out.append(f"{plural(len(looser), 'pair')} with looser limits: {', '.join(looser)}")
    return pairs, [Finding("skip", text) for text in left_out]


def run_stage(setup: Setup, title: str, program: Program) -> Finding:
    env = {**BARE_ENV, "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "")}
    subject = Subject(setup.runner, replace(program, env=env), setup.hooks.check)
    outcomes = list(setup.runner.map(subject.judge_pair, setup.pairs))
    failures = [it for it in zip(setup.pairs, outcomes, strict=True) if it[1].verdict != "AC"]
    runs, site = [outcome.run for outcome in outcomes if outcome.run], setup.problem.settings
    seconds = max((run.cpu_s for run in runs), default=0)
    megabytes = max((run.memory_mb for run in runs), default=0)
    text = (
        f"{setup.source}, {title}: "
        f"{len(outcomes) - len(failures)} of {plural(len(outcomes), 'pair')}; at most "
        f"{seconds:.2f} s of {site.time_limit:g} s, {megabytes:.0f} MB of {site.memory_limit:g} MB"
    )
    if not failures:
        return Finding("ok", text)
    pair, outcome = failures[0]
    missing = outcome.run and MISSING_MODULE.search(decode(outcome.run.stderr))
    if missing and missing[1] in site.site_packages:
        return Finding("skip", f"{title} skipped: it has no {missing[1]}, which the file imports")
    text += f"\nthe first failure is {outcome.verdict} on {pair.name}"
    return Finding("FAIL", text, outcome, Result(setup.problem, pair, outcome, subject))


def in_python(setup: Setup, attempt: Attempt) -> Rehearsal:
    """Where the site wraps a class, only the problem's own submission is also run as a program."""
    runner, source, wrap = setup.runner, setup.source, setup.hooks.wrap
    packages, language = setup.problem.settings.site_packages, setup.problem.settings.language
    cpython = python.bare_python(runner, sys.executable, packages)
    stages = []
    try:
        is_class = wrap and attempt  # whatever it does by itself, so it is not probed
        built = python.by_itself(source) if is_class else build(runner, setup.problem, attempt)[0]
        if not (is_class or built.wrapped):
            alone = python.copied(runner, source)
            alone = replace(alone, hint=built.hint, hint_if_silent=built.hint_if_silent)
            stages.append(run_stage(setup, python.OURS, run_by(cpython, alone)))
            if "pypy" in language.lower():
                stages.append(in_pypy(setup, alone, cpython_passed=stages[0].status == "ok"))
        if wrap:
            program = run_by(cpython, python.in_wrapper(runner, setup.problem, source))
            stages.append(run_stage(setup, f"{python.OURS}, inside the site's wrapper", program))
    except CompileError as error:
        return Rehearsal(source, [*stages, Finding("FAIL", f"{source} does not compile\n{error}")])
    if wrap:
        passed = stages[-1].status == "ok" and all(stage.status != "FAIL" for stage in stages)
        return Rehearsal(source, stages, language if passed else "")
    # Of "Python 3 or PyPy 3", only what passed here is offered.
    stage_of = {
        name: stages[-1 if "pypy" in name.lower() else 0] for name in language.split(" or ")
    }
    names = [name for name, stage in stage_of.items() if stage.status == "ok"]
    return Rehearsal(source, stages, " or ".join(names))


def run_by(interpreter: str, program: Program) -> Program:
    return replace(program, argv=(interpreter, "-I", *program.argv[1:]))


def in_pypy(setup: Setup, program: Program, cpython_passed: bool) -> Finding:
    if not (pypy := shutil.which("pypy3")):
        return Finding("skip", "PyPy skipped: there is no pypy3 on PATH")
    try:
        bare, version = python.bare_python(setup.runner, pypy), python.version(setup.runner, pypy)
    except SetupError as error:
        return Finding("skip", f"PyPy skipped: {error}")
    finding = run_stage(setup, f"PyPy {version[0]}.{version[1]}", run_by(bare, program))
    crashed = finding.evidence and finding.evidence.verdict == "RE"
    if crashed and cpython_passed and version < sys.version_info[:2]:
        age = f"it crashed in Python {version[0]}.{version[1]}, and passed in {python.OURS}"
        return Finding("skip", f"PyPy skipped: {age}", finding.evidence)
    return finding


def in_c(setup: Setup) -> Rehearsal:
    """In the site's default language. If it does not compile, look for another that passes."""
    source, has_wrap = setup.source, bool(setup.hooks.wrap)
    if obstacle := compiler.why_cannot_build(setup.runner, setup.problem, source, has_wrap):
        return Rehearsal(source, [Finding("skip", f"{source} skipped: {obstacle}")])
    (language, flags), *others = languages(setup).items()
    *skipped, stage = with_flags(setup, language, flags)
    if stage.status != "FAIL" or stage.evidence:  # with evidence, it compiled and failed on a pair
        return Rehearsal(source, [*skipped, stage], language if stage.status == "ok" else "")
    for other, its_flags in others:
        *also_skipped, way_out = with_flags(setup, other, its_flags)
        if way_out.status == "ok":
            return Rehearsal(source, [*skipped, stage, *also_skipped, way_out], other)
    return Rehearsal(source, [*skipped, stage])


def languages(setup: Setup) -> Mapping[str, str]:
    """The site's names for C or C++, each with its flags. The user's own -std picks one."""
    settings, plain = setup.problem.settings, "C" if compiler.is_c(setup.source) else "C++"
    menu = settings.c if plain == "C" else settings.cpp
    if not menu:
        return {plain: compiler.class_standard(setup.problem) if settings.driver else ""}
    if not (own := compiler.standard_in(compiler.compiler_for(setup.source))):
        return menu
    same = {name: flags for name, flags in menu.items() if year_of(flags) == year_of(own)}
    default, flags = next(iter(menu.items()))
    return same or {f"{default}, though it was built here with {own}": flags}


def year_of(flags: str) -> str:
    """gnu++2a and c++20 are one choice on the site."""
    year = (compiler.standard_in(flags.split()) or "")[-2:]
    return YEARS.get(year, year)


def with_flags(setup: Setup, language: str, wanted: str) -> list[Finding]:
    """A finding for each flag that is skipped, then the stage's own."""
    runner, problem, source = setup.runner, setup.problem, setup.source
    flags = compiler.usable_flags(runner, source, wanted.split())
    skipped = [
        Finding("skip", f"{it} skipped: this compiler cannot use it") for it in flags.unknown
    ]
    title = f"{language} ({' '.join(flags.used)})" if flags.used else "compiled"
    try:
        program = compiler.as_site_builds(runner, problem, source, flags.used)
    except CompileError as error:
        if standard := compiler.standard_in(flags.unknown):
            why = f"it does not compile here, without {standard}"
            return [*skipped, Finding("skip", f"{source} skipped: {why}\n{error}")]
        why = "it does not compile under the site's rules, with no files beside it"
        return [*skipped, Finding("FAIL", f"{source}, {title}: {why}\n{error}")]
    return [*skipped, run_stage(setup, title, program)]
