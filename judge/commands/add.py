"""`judge add`: check an input, answer it, store the pair and judge it."""

import os
from argparse import ArgumentParser
from pathlib import Path

from judge import SetupError
from judge.commands import file
from judge.execution.build import Attempt
from judge.execution.process import Runner
from judge.grading.trial import Case, blank_answer_error, is_blank
from judge.grading.verdict import assess
from judge.judging import build_all, judge_pairs
from judge.output import evidence, report, screen
from judge.problem.choice import Choice
from judge.problem.hooks import Hooks, file_text, load_hooks
from judge.problem.pairs import LARGEST_FILE, Problem, find_problems
from judge.problem.settings import MB, Settings
from judge.problem.store import place_for, require_free, save_pair, settings_at
from judge.text import clean, decode, encode


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("name", metavar="NAME", help="such as big, or edge/big")
    parser.add_argument("--input", type=file, metavar="FILE", help="default: stdin")
    parser.add_argument("--output", type=file, metavar="FILE", help="default: the reference's")


def main(problem: str, name: str, input: Path | None, output: Path | None) -> int:
    found = Problem(problem)
    if found.folder.exists() or not found.submission.is_file():  # else this is its first pair
        [found] = find_problems([problem], f"; for a new one, create {found.submission} first")
    name = name if found.inputs_of(name) else name.removesuffix(".in")
    existing_inputs = [os.path.realpath(path) for path in found.inputs_of(name)]
    has_input = input is not None and existing_inputs == [os.path.realpath(input)]
    settings = settings_at(place_for(found, name))
    require_free(found, name, has_input)
    hooks = load_hooks(found)
    if not hooks.solve and not output:
        raise SetupError(f"{hooks.solve.missing_message}\nor give the answer with --output FILE")

    text = read_text(input)
    if not text.strip() and not output:
        raise SetupError("nothing added: the input is empty; if that is meant, give --output FILE")
    if not hooks.validate:
        screen.note(f"the input is not checked: {hooks.validate.missing_message}")
    broken = hooks.validate_or_refuse(text, f"nothing added: {input or 'stdin'},")
    if output:
        answer = checked_answer(hooks, text, output, settings)
    else:
        answer = reference_answer(hooks, text, settings)
    pair = save_pair(found, name, None if has_input else text, answer, broken)
    screen.say(f"added {pair.answers[0]}", "" if has_input else f" and {pair.inputs[0].name}")
    if broken:
        warning = f"the input is outside the statement, as {pair.declaration.name} records:"
        screen.say(("warning: ", "yellow"), warning)
        screen.say_block("\n".join(broken[:10]))
    elif hooks.validate and pair.is_outside:
        screen.note(f"the input is valid, but attempts are spared it; delete {pair.declaration}")

    if not found.submission.is_file():
        screen.note(f"not judged: there is no {found.submission} yet")
        return 0
    with Runner() as runner:
        entries = build_all(runner, [found], Attempt())
        for subject in entries[found.name].subjects:
            screen.note(subject.program.note)
        judged = judge_pairs(runner, entries, [pair])
        [(result, _)] = report.print_results(judged, Choice([pair]), Attempt())
    return int(result.outcome.verdict != "AC")


def read_text(path: Path | None) -> str:
    if path is None and os.isatty(0):
        screen.say("Type or paste the input, then press Ctrl-D.")
    with open(path or 0, "rb", closefd=bool(path)) as stream:
        data = stream.read(LARGEST_FILE + 1)
    source = path or "stdin"
    if len(data) > LARGEST_FILE:
        raise SetupError(f"nothing added: {source} is over {LARGEST_FILE // MB} MB")
    try:
        data = clean(data)
        return decode(data) if b"\0" in data else data.decode()  # only text must be UTF-8
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"not valid {error.encoding}; save it as UTF-8"
        raise SetupError(f"nothing added: {source}, line {line}: {cause}") from None


def reference_answer(hooks: Hooks, text: str, settings: Settings) -> str:
    answer = hooks.solve(text)
    if is_blank(Case(text, file_text(answer)), settings, hooks.check):
        raise blank_answer_error(hooks.solve)
    return answer


def checked_answer(hooks: Hooks, text: str, output: Path, settings: Settings) -> str:
    given = read_text(output)
    if not hooks.solve:
        screen.note(f"the answer is not checked: {hooks.solve.missing_message}")
        return given
    outcome = assess(
        encode(text), encode(given), clean(encode(hooks.solve(text))), settings, hooks.check
    )
    if outcome.verdict != "AC":
        why = evidence.of_outcome(outcome)
        raise SetupError(f"nothing added: {output} differs from the reference:\n{why}")
    return given
