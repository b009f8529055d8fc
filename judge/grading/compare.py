"""Compare an output with its answer and find where they part. Pure functions on bytes."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from judge.problem.settings import Settings
from judge.text import decode

BLANKS = b" \t\n\r\v\f"
TRAILING = {"lines": b" \r\n", "tokens": BLANKS, "exact": b""}  # forgiven at the end of a line
CONTEXT = 256  # bytes kept on each side of a difference
MOST_STUDIED = 1 << 20  # if more bytes follow a difference, it gets no count and no hint
ROUNDING = 1e-15  # so that an error of exactly the tolerance passes
NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
# A word, what ends one, or the line's end. In 3,05 the comma starts a word, which is no number.
PIECE = re.compile(rb"(?:,(?=0\d))?[^\s,()\[\]{}]+|[\s\S]|\Z")
Unit = tuple[int, bytes]  # the offset and the bytes of a line or a token


@dataclass(frozen=True)
class Spot:
    line: int  # from 1, like the column
    column: int
    before: str = ""  # the line up to the spot
    after: str | None = None  # the rest of the line; None if there is no more output


@dataclass(frozen=True)
class Difference:
    expected: Spot
    actual: Spot
    unit: str
    count: int | None = None  # of the units that differ
    hint: str = ""


def compare(answer: bytes, output: bytes, rule: Settings) -> Difference | None:
    if answer == output:
        return None
    start = answer.rfind(b"\n", 0, shared_start(answer, output)) + 1
    differing = mismatches(answer, output, start, rule)
    if not (first := next(differing, None)):
        return None
    wanted, got = first
    here, there = (parting(wanted[1], got[1], rule) if wanted and got else None) or (0, 0)
    difference = Difference(
        locate(answer, wanted, here, rule),
        locate(output, got, there, rule),
        "token" if rule.compare == "tokens" else "line",
    )
    if not output or output.isspace():
        return replace(difference, hint="the program printed nothing")
    if max(len(answer), len(output)) - start > MOST_STUDIED:
        return difference
    count = 1 + sum(1 for _ in differing)
    return replace(difference, count=count, hint=hint(answer[start:], output[start:], rule))


def shared_start(a: bytes, b: bytes) -> int:
    """The length of their common prefix, cut back to a whole UTF-8 character."""
    same = 0
    for step in 1 << 16, 1 << 8, 1:
        while same + step <= len(a) and a[same : same + step] == b[same : same + step]:
            same += step
    for side in a, b:
        while same and b"\x80" <= side[same : same + 1] < b"\xc0" and side[same - 1] > 0x7F:
            same -= 1
    return same


def units(data: bytes, start: int, rule: Settings) -> Iterator[Unit]:
    """What the rule compares, one at a time, so that a long output is never held as a list."""
    if rule.compare == "tokens":
        yield from ((word.start(), word[0]) for word in re.compile(rb"\S+").finditer(data, start))
        return
    lines = io.BytesIO(data.rstrip(TRAILING[rule.compare]))
    lines.seek(start)
    for line in lines:
        yield start, line.rstrip(TRAILING[rule.compare])
        start += len(line)


def mismatches(
    answer: bytes, output: bytes, start: int, rule: Settings
) -> Iterator[tuple[Unit | None, Unit | None]]:
    for wanted, got in zip_longest(units(answer, start, rule), units(output, start, rule)):
        if not wanted or not got or (wanted[1] != got[1] and parting(wanted[1], got[1], rule)):
            yield wanted, got


def parting(wanted: bytes, got: bytes, rule: Settings) -> tuple[int, int] | None:
    """Where in each of two unequal units the difference starts, unless the rule forgives it."""
    lenient = rule.tolerance or rule.ignore_case
    if lenient and forgiven(wanted, got, rule):
        return None
    same = shared_start(wanted, got)
    if not lenient:
        return same, same
    start = wanted.rfind(b" ", 0, same) + 1
    for a, b in zip(PIECE.finditer(wanted, start), PIECE.finditer(got, start), strict=False):
        if a[0] != b[0] and not forgiven(a[0], b[0], rule):
            return a.start(), b.start()
    return None


def forgiven(wanted: bytes, got: bytes, rule: Settings) -> bool:
    if rule.ignore_case and decode(wanted).casefold() == decode(got).casefold():
        return True
    if not (rule.tolerance and NUMBER.fullmatch(wanted) and NUMBER.fullmatch(got)):
        return False
    error = abs(float(got) - float(wanted)) / max(abs(float(wanted)), 1)
    return math.isfinite(error) and error <= rule.tolerance + ROUNDING


def locate(data: bytes, unit: Unit | None, same: int, rule: Settings) -> Spot:
    """The spot that lies `same` bytes into the unit, or at the end if there is no unit."""
    if unit is None:
        rest = data.rstrip(TRAILING[rule.compare]).removesuffix(b"\n")
        return Spot(rest.count(b"\n") + 1 + bool(rest), 1)
    start, spot = data.rfind(b"\n", 0, unit[0]) + 1, unit[0] + same
    after = data[spot : data.find(b"\n", unit[0]) + 1 or len(data)].rstrip(TRAILING[rule.compare])
    before = decode(data[start:spot])
    line = data.count(b"\n", 0, start) + 1
    return Spot(line, len(before) + 1, before[-CONTEXT:], decode(after[:CONTEXT]))


def hint(answer: bytes, output: bytes, rule: Settings) -> str:
    if not any(mismatches(answer, output, 0, replace(rule, ignore_case=True))):
        return "only letter case differs"
    if answer.translate(None, BLANKS) == output.translate(None, BLANKS):
        return "only spacing or line breaks differ"
    return ""
