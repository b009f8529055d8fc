"""`judge stress`: generated cases against the reference; a failure is shrunk and saved."""

import itertools
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from judge import SetupError, programs, report, screen
from judge.cases import Problem, find_problem, find_problems, select
from judge.commands.run import as_options
from judge.culprit import evidence
from judge.parts import Parts, load_parts
from judge.picture import print_picture
from judge.process import Program, Runner
from judge.settings import Settings
from judge.shrink import fewest, smallest
from judge.store import files_at, save_pair
from judge.text import clean, decode, encode, plural
from judge.verdict import Outcome, judge_bytes

FIRST_BATCH, LARGEST_BATCH = 4, 1024
AIMED_LOAD = 0.4  # of the time limit, for a batch
SHRINK_SECONDS = 60


@dataclass(frozen=True)
class Subject:
    """A program under one folder's settings."""

    runner: Runner
    program: Program
    folder: PurePosixPath
    settings: Settings
    solve: Callable[[str], str]

    def answers(self, cases: Sequence[str]) -> list[str]:
        return [decode(clean(encode(self.solve(case)))) for case in cases]

    def judge(self, cases: Sequence[str]) -> Outcome:
        stdin, answer = encode("".join(cases)), encode("".join(self.answers(cases)))
        outcome = judge_bytes(self.runner, self.program, stdin, answer, self.settings)
        if outcome.verdict == "JE":
            raise SetupError(outcome.detail)
        return outcome

    def load(self, outcome: Outcome) -> float:
        """The share of the time limit, or of the backstop, that a run took."""
        run, limits = outcome.run, self.settings
        return max(run.cpu_s / limits.time_limit, run.asleep_s / limits.backstop) if run else 0.0

    @property
    def label(self) -> str:
        return " ".join(f"{k}={v}" for k, v in self.settings.env.items()) or "default settings"


@dataclass(frozen=True)
class Failure:
    subject: Subject
    cases: Sequence[str]
    outcome: Outcome


def main(
    problem: str, solution: Path | None, cmd: str | None, seconds: float, seed: int | None
) -> int:
    [found] = find_problems([problem])
    parts = load_parts(found)
    solve = lru_cache(4 * LARGEST_BATCH)(parts.need("solve", parts.solve))
    check_joining(parts, solve)
    seed = random.randrange(10**6) if seed is None else seed
    with Runner() as runner:
        given = programs.chosen(runner, solution, cmd)
        program = programs.entrant(runner, found, given, solution)
        if isinstance(program, Outcome):
            if program.verdict == "JE":
                raise SetupError(program.detail)
            screen.say(report.badge("CE"), str(solution or found.submission))
            screen.say_block(program.detail)
            return 1
        setups = environments(found)[: 1 if given else None]
        subjects = [Subject(runner, program, *setup, solve) for setup in setups]
        labels = " and ".join(subject.label for subject in subjects)
        screen.say(f"stress {found.name} for {seconds:g} s with seed {seed}, under {labels}")
        if not parts.split:
            screen.note(f"one case to a process: {parts.lacks('split')}")
        count, failure = hunt(subjects, parts, random.Random(seed), seconds)
        if not failure:
            screen.say((f"no failure in {plural(count, 'case')}", "bold green"), f", seed {seed}")
            return 0
        verdict = report.badge(failure.outcome.verdict)
        screen.say(verdict, f"within {plural(count, 'case')}, under {failure.subject.label}")
        trail = [failure]
        try:
            shrink(trail, parts)
        finally:  # Ctrl-C keeps the smallest so far
            save_and_print(found, parts, trail[-1], seed, as_options(solution, cmd, {}))
    return 1


def check_joining(parts: Parts, solve: Callable[[str], str]) -> None:
    """A problem with `split` promises that cases in a row get their answers in a row."""
    generate, rng = parts.need("generate", parts.generate), random.Random(0)
    if not parts.split:
        return
    cases = [well_formed(parts, generate(rng)) for _ in range(2)]
    apart = [word for case in cases for word in solve(case).split()]
    with suppress(SetupError):
        if solve(well_formed(parts, "".join(cases))).split() == apart:
            return
    raise SetupError(
        f"{parts.path} has split, but two cases joined are not answered as they are apart; "
        "if an input starts with a count, remove split"
    )


def environments(problem: Problem) -> list[tuple[PurePosixPath, Settings]]:
    """The problem's own settings, and those of each subfolder that sets another environment."""
    found = [(PurePosixPath(), problem.settings)]
    for case in problem.cases:
        if all(case.settings.env != settings.env for _, settings in found):
            found.append((PurePosixPath(case.name).parent, case.settings))
    return found


def hunt(
    subjects: Sequence[Subject], parts: Parts, rng: random.Random, seconds: float
) -> tuple[int, Failure | None]:
    """The seed fixes the stream of cases. Only how it is cut into batches depends on the clock."""
    generate = parts.need("generate", parts.generate)
    started = time.monotonic()
    count, size = 0, FIRST_BATCH if parts.split else 1
    with screen.progress(seconds, chatty=True) as advance:
        while not count or time.monotonic() - started < seconds:
            cases: list[str] = []
            while len(cases) < size and (not cases or time.monotonic() - started < seconds):
                cases.append(well_formed(parts, generate(rng)))
                subjects[0].solve(cases[-1])  # cached; solved now so that the clock counts it
                advance(time.monotonic() - started, plural(count, "case") + " passed")
            count += len(cases)
            load = 0.0
            for subject in subjects:
                outcome = subject.judge(cases)
                if outcome.verdict != "AC" and (failure := narrowed(subject, cases, outcome)):
                    return count, failure
                load = max(load, subject.load(outcome))
            if parts.split:
                growth = min(AIMED_LOAD / max(load, 1e-3), 4)
                size = max(2, min(int(size * growth), LARGEST_BATCH))
    return count, None


def well_formed(parts: Parts, case: str) -> str:
    try:
        parts.broken_promises(case)
    except ValueError as error:
        raise SetupError(f"generate in {parts.path} made a malformed case: {error}") from None
    return case


def narrowed(subject: Subject, cases: Sequence[str], outcome: Outcome) -> Failure | None:
    """Halve a failing batch while a half fails. None if it was only too many for the time limit."""
    load, middle = 0.0, len(cases) // 2
    for half in (cases[:middle], cases[middle:]) if middle else ():
        result = subject.judge(half)
        if result.verdict != "AC" and (failure := narrowed(subject, half, result)):
            return failure
        load += subject.load(result)
    return None if outcome.verdict == "TLE" and load > 1 / 2 else Failure(subject, cases, outcome)


def shrink(trail: list[Failure], parts: Parts) -> None:
    """Append ever fewer and smaller valid cases that earn the same verdict."""
    subject, verdict, started = trail[0].subject, trail[0].outcome.verdict, time.monotonic()

    def fails(cases: Sequence[str]) -> bool:
        if (spent := time.monotonic() - started) > SHRINK_SECONDS:
            return False
        advance(spent, f"shrunk to {plural(len(''.join(trail[-1].cases)), 'character')}")
        outcome = subject.judge(cases)
        if outcome.verdict == verdict:
            trail.append(Failure(subject, cases, outcome))
        return outcome.verdict == verdict

    def valid(case: str) -> bool:
        try:
            return not parts.broken_promises(case)
        except ValueError:
            return False

    def shrink_one(i: int, smaller: Callable[[str], Sequence[str]]) -> None:
        before, (case, *after) = trail[-1].cases[:i], trail[-1].cases[i:]
        smallest(case, smaller, lambda each: valid(each) and fails([*before, each, *after]))

    with screen.progress(None, chatty=True) as advance:
        fewest(trail[-1].cases, fails)
        if parts.shrink:
            for i in range(len(trail[-1].cases)):
                shrink_one(i, parts.shrink)
            fewest(trail[-1].cases, fails)
        else:
            screen.note(f"the case is as generated: {parts.lacks('shrink')}")
    if time.monotonic() - started > SHRINK_SECONDS:
        screen.note(f"shrinking stopped after {SHRINK_SECONDS} s; a smaller case may fail too")


def save_and_print(
    problem: Problem, parts: Parts, failure: Failure, seed: int, options: Sequence[str]
) -> None:
    text, answers = "".join(failure.cases), failure.subject.answers(failure.cases)
    screen.say_block(evidence(failure.cases, answers, failure.outcome))
    stem = failure.subject.folder / "stress" / f"seed-{seed}"
    names = itertools.chain([str(stem)], (f"{stem}-{i}" for i in itertools.count(2)))
    name = next(name for name in names if not files_at(problem.folder / name))
    path = save_pair(problem, name, text, "".join(answers), parts.broken_promises(text))
    screen.say(f"seed {seed}; saved as {path} and {path.with_suffix('.out').name}")
    if parts.draw:
        screen.say_block("the case, drawn with its right answer:")
        print_picture(parts.draw(failure.cases[-1]), indent=5)
    [case] = select(find_problem(problem.name).cases, str(path))
    screen.say(f"rerun: {report.rerun_command(case, options)}")
