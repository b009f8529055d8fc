"""Which files make a pair. Pure functions on paths below a problem's folder.

An answer's path is its input's, with the word for input turned into the word for output.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from os.path import splitext

SUFFIXES = (".in", ".out", ".ans")
INPUT = r"inputs?|输入|(?<![a-z])(?:stdin|inp?)(?![a-z])"
OUTPUT = (
    r"(?:expected.?)?outputs?|answers?|输出|答案|(?<![a-z])(?:stdout|ou[tp]|ans|expected)(?![a-z])"
)
WORD = re.compile(f"(?i)({INPUT}|{OUTPUT})")
# What may be data: by its ending, by having none, or by its folder.
DATA = re.compile(
    rf"(?i)(\.(txt|dat|a|\d\w*|({INPUT}|{OUTPUT})\d*)[\s.]*|(^|/)[^./]*)$|(^|/)({INPUT}|{OUTPUT})/"
)
ASIDE = re.compile(
    r"(?i)(~|\.(bak|old|orig|md|outside|toml)|(^|/)(readme|notes?|todo|requirements)(\.txt)?)$"
)
ARCHIVE = re.compile(r"(?i)\.(zip|7z|rar|tar|t?gz|bz2|xz|zst)$")
Match = tuple[str, list[str], list[str]]  # a pair's name, its inputs and its answers


def match(paths: Collection[str]) -> list[Match]:
    """Each side should hold one file. A lone .in, .out or .ans is a pair with an empty side."""
    beside: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for path in paths:
        stem, suffix = splitext(path)
        if suffix.lower() in SUFFIXES:
            beside[stem][suffix.lower() != ".in"].append(path)
        elif suffix == ".a" and stem in paths:  # Polygon's input has no word: 01 and 01.a
            beside[stem][0].append(stem)
            beside[stem][1].append(path)
    # These go first, so that the words in a name such as time-out.in do not matter.
    whole = [(stem, *sides) for stem, sides in beside.items() if all(sides)]
    taken = files_of(whole)
    whole += by_words([path for path in paths if path not in taken and may_be_data(path)])
    taken = files_of(whole)
    lone = [
        (stem, ins, outs) for stem, (ins, outs) in beside.items() if taken.isdisjoint(ins + outs)
    ]
    return whole + lone


def by_words(paths: list[str]) -> list[Match]:
    alike = defaultdict(list)
    for path in paths:
        alike[tuple(WORD.split(path.removesuffix(".txt"))[::2])].append(path)
    inputs_of = defaultdict(list)
    for group in alike.values():
        for path in group:
            if answers := tuple(other for other in group if turns_into(path, other)):
                inputs_of[answers].append(path)
    return [
        (re.sub(r"(?i)\.(in|txt)$", "", inputs[0]), inputs, list(answers))
        for answers, inputs in inputs_of.items()
    ]


def turns_into(path: str, other: str) -> bool:
    """Whether they differ only where a word for input faces a word for output."""
    words = zip(WORD.findall(path.lower()), WORD.findall(other.lower()), strict=True)
    changed = [(ours, theirs) for ours, theirs in words if ours != theirs]
    if other.lower().endswith(".in") or path.lower().endswith((".out", ".ans")) or not changed:
        return False
    return all(re.fullmatch(INPUT, a) and re.fullmatch(OUTPUT, b) for a, b in changed)


def files_of(matches: list[Match]) -> set[str]:
    return {path for _, inputs, answers in matches for path in inputs + answers}


def may_be_data(path: str) -> bool:
    return bool(DATA.search(path)) and not ASIDE.search(path) and not ARCHIVE.search(path)


def advice(path: str) -> str | None:
    """What to do with a file that is in no pair, if it looks meant for the judge."""
    name = path.rpartition("/")[2]
    if ARCHIVE.search(name):
        return "unzip it"
    if name != "problem.toml" and name.lower() in ("problem.toml", "problem.toml.txt"):
        return "settings are read from problem.toml"
    if may_be_data(path) and (WORD.search(path) or re.search(r"[\d.]", name)):
        return "no other half; an answer's path is its input's, with `in` turned into `out`"
    return None
