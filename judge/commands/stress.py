"""`judge stress`: generated cases against the reference; a failure is shrunk and saved."""

import random
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from judge.commands import declare_attempt, positive
from judge.diagnosis.hunt import SHRINK_SECONDS, Catch, Target, hunt, minimise, targets
from judge.diagnosis.shrink import Failure, with_last_tried_alone
from judge.diagnosis.stream import case_stream
from judge.execution.build import Attempt, build
from judge.execution.process import Runner
from judge.execution.tools import CompileError
from judge.grading.trial import Case, Subject, joined
from judge.output import explanation, report, screen
from judge.output.command import rerun_command
from judge.output.picture import print_failing_case
from judge.problem.hooks import Hooks, load_hooks
from judge.problem.pairs import Problem, find_problems
from judge.problem.store import free_name, save_pair
from judge.text import plural


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    declare_attempt(parser)
    parser.add_argument("--seconds", type=positive, default=10, metavar="S", help="default: 10")
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one")
    parser.add_argument(
        "--extra", action="store_true", help="also try cases that the site is not known to use"
    )


def main(
    problem: str,
    solution: Path | None,
    cmd: str | None,
    seconds: float,
    seed: int | None,
    extra: bool,
) -> int:
    [found], attempt = find_problems([problem]), Attempt(solution, cmd)
    seed = random.Random().randrange(10**6) if seed is None else seed
    random.seed(seed)  # for what problem.py draws while it is imported
    hooks = load_hooks(found)
    if attempt and not extra and hooks.like_site:
        hooks = replace(hooks, generate=hooks.like_site)
        screen.note("only cases like the site's are tried; --extra tries every kind")
    cases = case_stream(hooks, found.settings, seed)
    with Runner() as runner:
        try:
            programs = build(runner, found, attempt)
        except CompileError as error:
            report.print_check("CE", f"{solution or found.submission}\n{error}")
            return 1
        screen.note(programs[0].note)
        chosen = targets([Subject(runner, program, hooks.check) for program in programs], found)
        chosen = chosen[: len(programs)] if attempt else chosen
        labels = "; ".join(map(label, chosen))
        screen.say(f"stress {found.name} for {seconds:g} s with seed {seed}: {labels}")
        with screen.progress(seconds, prints_when_piped=True) as advance:
            count, caught = hunt(
                chosen,
                hooks,
                cases,
                seconds,
                lambda s, n: advance(s, f"{plural(n, 'case')} passed"),
            )
        if not caught:
            screen.say((f"no failure in {plural(count, 'case')}", "bold green"), f", seed {seed}")
            return 0
        where = f"within {plural(count, 'case')}, {label(caught.target)}"
        report.print_check(caught.failure.outcome.verdict, where)
        shrink_and_save(found, hooks, caught, seed, attempt)
    return 1


def shrink_and_save(
    problem: Problem, hooks: Hooks, caught: Catch, seed: int, attempt: Attempt
) -> None:
    trail, case_matters = [caught.failure], not caught.failure.outcome.stopped_after_answer
    try:
        if case_matters:
            shrink(caught, trail, hooks)
            trail.append(with_last_tried_alone(trail[-1], caught.target.judge))
    finally:  # Ctrl-C keeps the smallest so far
        failure, whole = trail[-1], joined(trail[-1].cases)
        screen.say_block(explanation.of_failure(failure))
        name = free_name(problem, f"{caught.target.folder / 'stress'}/seed-{seed}")
        pair = save_pair(problem, name, whole.text, whole.answer, hooks.validate(whole.text))
        screen.say(f"seed {seed}; saved as {pair.inputs[0]} and {pair.answers[0].name}")
        if case_matters:
            print_failing_case(hooks.draw(failure.cases[-1].text))
        screen.say(f"rerun: {rerun_command(problem, pair, attempt.options)}")


def label(target: Target) -> str:
    env = " ".join(f"{name}={value}" for name, value in target.settings.env.items())
    return f"{target.subject.program.way} under {env or 'default settings'}".lstrip()


def shrink(caught: Catch, trail: list[Failure[Case]], hooks: Hooks) -> None:
    """Append each smaller failure to the trail as it is found."""

    def on_smaller(failure: Failure[Case]) -> None:
        trail.append(failure)
        before, now = (len(joined(it.cases).text) for it in trail[-2:])
        if now != before:
            advance(0, f"shrunk to {plural(now, 'character')}")

    with screen.progress(None, prints_when_piped=True) as advance:
        if not minimise(caught, hooks, on_smaller):
            screen.note(f"shrinking stopped after {SHRINK_SECONDS} s; a smaller case may fail too")
    if not hooks.shrink:
        screen.note(f"the case was not shrunk: {hooks.shrink.missing_message}")
