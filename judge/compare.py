"""Compare an output with its answer and say where they part. Pure functions on bytes."""

import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from judge.text import decode, escape, plural, width

BLANKS = b" \t\n\r\v\f"
WINDOW = 32  # characters shown on each side of the difference
Unit = tuple[int, bytes]  # a line or a token, and its offset


@dataclass(frozen=True)
class Difference:
    line: int  # of the answer, from 1
    text: str


@dataclass(frozen=True)
class Spot:
    line: int
    column: int
    shown: str  # the line around the spot, escaped and quoted
    indent: int  # of the spot within `shown`


def units(data: bytes, rule: str) -> Iterator[Unit]:
    """What the rule compares, one at a time, so that a long output is never held twice over."""
    if rule == "tokens":
        yield from ((token.start(), token[0]) for token in re.finditer(rb"\S+", data))
        return
    offset = 0
    for line in io.BytesIO(data if rule == "exact" else data.rstrip()):
        yield offset, line if rule == "exact" else line.rstrip()
        offset += len(line)


def mismatches(
    answer: bytes, output: bytes, rule: str
) -> Iterator[tuple[Unit | None, Unit | None]]:
    for wanted, got in zip_longest(units(answer, rule), units(output, rule)):
        if not wanted or not got or wanted[1] != got[1]:
            yield wanted, got


def compare(answer: bytes, output: bytes, rule: str) -> Difference | None:
    differing = mismatches(answer, output, rule)
    if answer == output or not (first := next(differing, None)):
        return None
    wanted, got = first
    same = shared_start(decode(wanted[1]), decode(got[1])) if wanted and got else 0
    expected, actual = locate(answer, wanted, same, rule), locate(output, got, same, rule)
    count = 1 + sum(1 for _ in differing)
    noun = plural(count, "token" if rule == "tokens" else "line")
    at = actual if got else expected
    report = [f"line {at.line}, column {at.column} ({noun} differ{'s' * (count == 1)})"]
    if previous := line_before(answer, wanted[0] if wanted else len(kept(answer, rule)) + 1):
        report.append(
            f"after     {show(previous[: WINDOW * 2])}{'...' * (len(previous) > WINDOW * 2)}"
        )
    report.append(f"expected  {expected.shown}")
    if wanted and got and expected.indent != actual.indent:
        report.append(" " * (10 + expected.indent) + "^")
    report += [f"actual    {actual.shown}", " " * (10 + actual.indent) + "^"]
    if advice := hint(answer, output, rule):
        report.append(f"hint: {advice}")
    return Difference(expected.line, "\n".join(report))


def shared_start(a: str, b: str) -> int:
    unequal = (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(unequal, min(len(a), len(b)))


def kept(data: bytes, rule: str) -> bytes:
    return data.removesuffix(b"\n") if rule == "exact" else data.rstrip()


def line_before(data: bytes, offset: int) -> str:
    end = max(data.rfind(b"\n", 0, offset), 0)
    return decode(data[data.rfind(b"\n", 0, end) + 1 : end].rstrip())


def locate(data: bytes, unit: Unit | None, same: int, rule: str) -> Spot:
    """The spot that lies `same` characters into the unit, or at the end if there is no unit."""
    if unit is None:
        rest = kept(data, rule)
        return Spot(rest.count(b"\n") + 1 + bool(rest), 1, "(no more output)", 0)
    offset = unit[0]
    start = data.rfind(b"\n", 0, offset) + 1
    line = data[start : data.find(b"\n", offset) + 1 or len(data)]
    text = decode(line if rule == "exact" else line.rstrip())
    column = len(decode(data[start:offset])) + same
    before = "..." * (column > WINDOW) + show(text[max(column - WINDOW, 0) : column])[:-1]
    rest_of_line = text[column + 1 : column + WINDOW]
    after = unmistakable(text[column : column + 1]) + show(rest_of_line)[1:]
    shown = before + after + "..." * (len(text) > column + WINDOW)
    return Spot(data.count(b"\n", 0, offset) + 1, column + 1, shown, width(before))


def show(text: str) -> str:
    """In quotes, so that blanks at the ends can be seen, and escaped without ambiguity."""
    plain = (c.isprintable() and c != "\\" and unicodedata.category(c)[0] != "M" for c in text)
    return '"' + "".join(c if ok else escape(c) for c, ok in zip(text, plain, strict=True)) + '"'


def unmistakable(char: str) -> str:
    """Escape what could pass for another character, such as a Cyrillic a. Chinese is safe."""
    if char.isascii() or unicodedata.name(char, "").startswith("CJK UNIFIED"):
        return show(char)[1:-1]
    return escape(char)


def is_start_of(short: bytes, long: bytes) -> bool:
    """Token for token, so that 3 is no start of 30."""
    return next(mismatches(long, short, "tokens"), (None, True))[1] is None


def hint(answer: bytes, output: bytes, rule: str) -> str | None:
    if not output.strip():
        return "the program printed nothing" if answer.strip() else "only spacing differs"
    if not next(mismatches(answer.lower(), output.lower(), rule), None):
        return "only letter case differs"
    if answer.translate(None, BLANKS) == output.translate(None, BLANKS):
        return "only spacing or line breaks differ"
    if is_start_of(output, answer):
        return "only the length differs: the output stops early"
    if is_start_of(answer, output):
        return "only the length differs: the output goes on after the answer"
    return None
