"""`judge show`: draw the cases of a pair."""

import re
from pathlib import Path

from judge import SetupError, screen
from judge.cases import find_problems, read_side, select
from judge.parts import load_parts
from judge.picture import as_svg, print_picture
from judge.text import decode, plural

MOST_CASES = 10


def main(problem: str, case: str, svg: Path | None) -> int:
    [found] = find_problems([problem])
    parts = load_parts(found)
    draw = parts.need("draw", parts.draw)
    pattern, number = case, None
    numbered = re.fullmatch(r"(.+):([0-9]{1,9})", case)
    if numbered and not any(pair.name == case for pair in found.cases):
        pattern, number = numbered[1], int(numbered[2])

    titled = []
    for pair in select(found.cases, pattern):
        text = decode(read_side(pair, pair.inputs))
        try:
            parts.broken_promises(text)
        except ValueError as error:
            raise SetupError(f"{pair.inputs[0]}, {error}") from None
        cases = parts.split(text) if parts.split else [text]
        if not cases or (number is not None and not 1 <= number <= len(cases)):
            raise SetupError(f"{pair.label} has {plural(len(cases), 'case')}")
        titled += [
            (f"{pair.label}, case {i} of {len(cases)}", each)
            for i, each in enumerate(cases, 1)
            if number in (None, i)
        ]

    for title, each in titled[:MOST_CASES]:
        screen.say((title, "bold cyan"))
        print_picture(draw(each))
        screen.say()
    if len(titled) > MOST_CASES:
        screen.note(f"{len(titled) - MOST_CASES:,} more; pick one by its number, as in NAME:37")
    if svg:
        svg.write_text(as_svg(draw(titled[0][1])), encoding="utf-8")
    return 0
