"""`judge add`: check an input, answer it, store the pair and judge it."""

import os
from pathlib import Path

from judge import SetupError, programs, screen
from judge.cases import LARGEST_FILE, OUTSIDE, find_problem, find_problems, select
from judge.commands.run import judge_and_print
from judge.compare import compare
from judge.parts import Parts, load_parts
from judge.process import Runner
from judge.settings import MB, Settings, read_settings
from judge.store import place_for, save_pair
from judge.text import clean, encode


def main(problem: str, name: str, input: Path | None, output: Path | None) -> int:
    [found] = find_problems([problem])
    name = name.removesuffix(".in")
    place = place_for(found, name)
    settings = Settings()
    for folder in reversed(place.parents[:-2]):
        settings = read_settings(folder, settings)
    parts = load_parts(found)
    if not parts.solve and not output:
        raise SetupError(f"{parts.lacks('solve')}\nor give the answer with --output FILE")

    text = read_text(input)
    if not text.strip():
        raise SetupError("nothing added: the input is empty")
    broken = checked_input(parts, text, input)
    answer = checked_answer(parts, text, output, settings.compare)
    path = save_pair(found, name, text, answer, broken)
    screen.say(f"added {path} and {path.with_suffix('.out').name}")
    if broken:
        where = path.with_suffix(OUTSIDE).name
        screen.say(
            ("warning: ", "yellow"), f"the input is outside the statement, as {where} records:"
        )
        screen.say_block("\n".join(broken[:10]))

    if not found.submission.is_file():
        screen.note(f"not judged: there is no {found.submission} yet")
        return 0
    found = find_problem(found.name)
    with Runner() as runner:
        entrants = {found.name: (found, programs.submission(runner, found))}
        [(_, outcome)] = judge_and_print(runner, entrants, select(found.cases, str(path)))
    return int(outcome.verdict != "AC")


def read_text(path: Path | None) -> str:
    if path is None and os.isatty(0):
        screen.say("Type or paste the input, then press Ctrl-D.")
    with open(path or 0, "rb", closefd=bool(path)) as file:
        data = file.read(LARGEST_FILE + 1)
    source = path or "stdin"
    if len(data) > LARGEST_FILE:
        raise SetupError(f"nothing added: {source} is over {LARGEST_FILE // MB} MB")
    try:
        return clean(data).decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"not valid {error.encoding}; save it as UTF-8"
        raise SetupError(f"nothing added: {source}, line {line}: {cause}") from None


def checked_input(parts: Parts, text: str, source: Path | None) -> list[str]:
    if not parts.validate:
        screen.note(f"the input is not checked: {parts.lacks('validate')}")
    try:
        return parts.broken_promises(text)
    except ValueError as error:
        raise SetupError(f"nothing added: {source or 'stdin'}, {error}") from None


def checked_answer(parts: Parts, text: str, output: Path | None, rule: str) -> str:
    if output is None:
        return parts.need("solve", parts.solve)(text)
    given = read_text(output)
    if not parts.solve:
        screen.note(f"the answer is not checked: {parts.lacks('solve')}")
    elif difference := compare(clean(encode(parts.solve(text))), encode(given), rule):
        raise SetupError(f"nothing added: {output} differs from the reference at {difference.text}")
    return given
