"""`judge show`: draw the cases of a pair."""

import re
from argparse import ArgumentParser
from pathlib import Path

from judge import SetupError
from judge.commands import file
from judge.output import destination, screen
from judge.output.picture import as_svg, print_picture
from judge.problem.choice import named, select
from judge.problem.hooks import Hooks, load_hooks
from judge.problem.pairs import find_problems, read_side
from judge.text import decode, plural

MOST_CASES = 10


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("case", metavar="PAIR", help="a pair's name; NAME:37 is its 37th case")
    parser.add_argument("--svg", type=file, metavar="FILE", help="also save the first picture")


def main(problem: str, case: str, svg: Path | None) -> int:
    if svg:
        destination.check("--svg", svg)
    [found] = find_problems([problem])
    hooks = load_hooks(found)
    hooks.draw.require()
    pattern, number = case, None
    numbered = re.fullmatch(r"(.+):([0-9]{1,9})", case)
    if numbered and not any(pair.name == case for pair in found.pairs):
        pattern, number = numbered[1], int(numbered[2])

    titled = []
    for pair in named(found.pairs, pattern) or select(found.pairs, pattern):
        text = decode(read_side(pair, pair.inputs))
        hooks.validate_or_refuse(text, f"{pair.inputs[0]},")
        cases = hooks.split(text)
        if not cases or (number is not None and not 1 <= number <= len(cases)):
            raise SetupError(f"{pair.label} has {plural(len(cases), 'case')}")
        titled += [
            (f"{pair.label}, case {i} of {len(cases)}", each)
            for i, each in enumerate(cases, 1)
            if number in (None, i)
        ]

    svg_is_on_stdout = svg and destination.stream_at(svg) == 1
    if not svg_is_on_stdout:
        print_cases(hooks, titled)
    if svg:
        destination.write("--svg", svg, as_svg(hooks.draw(titled[0][1])))
    return 0


def print_cases(hooks: Hooks, titled: list[tuple[str, str]]) -> None:
    for title, each in titled[:MOST_CASES]:
        screen.say((title, "bold cyan"))
        print_picture(hooks.draw(each))
        screen.say()
    if len(titled) > MOST_CASES:
        screen.note(f"{len(titled) - MOST_CASES:,} more; pick one by its number, as in NAME:37")
