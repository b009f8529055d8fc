"""Which files make a pair. Pure functions on paths below a problem's folder.

An answer's path is its input's, with the word for input turned into the word for output.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from os.path import basename, splitext

SUFFIXES = (".in", ".out", ".ans")
INPUT = r"inputs?|输入|(?<![a-z])(?:stdin|inp?)(?![a-z])"
OUTPUT = (
    r"(?:expected[_ -]?)?outputs?|answers?|输出|答案"
    r"|(?<![a-z])(?:stdout|ou[tp]|ans|expected)(?![a-z])"
)
WORD = re.compile(f"(?i)({INPUT}|{OUTPUT})")
ASIDE = re.compile(  # backups, documents and code
    r"(?i)(~|\.(bak|old|orig|swp|tmp|outside|md|rst|tex|pdf|html|svg|png|jpg|toml|ya?ml|xml"
    r"|py|pyc|c|cc|cpp|cxx|h|hpp|java|class|rs|go|js|pas|sh|bat|exe)|(^|/)readme(\.txt)?)$"
)
NOTES = re.compile(r"(?i)(notes?|todo|license|requirements|cmakelists)\.txt")
SHELVED = re.compile(r"(?i)\.(in|out|ans)\.(?!txt$|\d)\w+$")  # such as 1.in.off: named, not judged
ARCHIVE = re.compile(r"(?i)\.(zip|7z|rar|tar|t?gz|bz2|xz|zst)$")
NO_DATA = ASIDE, SHELVED, ARCHIVE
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
    rest = (path for path in paths if path not in taken and splitext(path)[0] not in taken)
    whole += by_words([path for path in rest if not any(it.search(path) for it in NO_DATA)])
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
            # In in/ and out/, a name such as time-out.txt keeps its words.
            namesakes = [it for it in group if it != path and basename(it) == basename(path)]
            if answers := tuple(it for it in namesakes or group if turns_into(path, it)):
                inputs_of[answers].append(path)
    return [
        (re.sub(r"(?i)\.(in|txt)$", "", inputs[0]), inputs, list(answers))
        for answers, inputs in inputs_of.items()
    ]


def turns_into(path: str, other: str) -> bool:
    """Whether they differ only where a word for input faces a word for output."""
    words = zip(WORD.findall(path), WORD.findall(other), strict=True)
    changed = [(a.lower(), b.lower()) for a, b in words if a.lower() != b.lower()]
    if other.lower().endswith(".in") or path.lower().endswith((".out", ".ans")) or not changed:
        return False
    return all(re.fullmatch(INPUT, a) and re.fullmatch(OUTPUT, b) for a, b in changed)


def files_of(matches: list[Match]) -> set[str]:
    return {path for _, inputs, answers in matches for path in inputs + answers}


def advice(path: str) -> str | None:
    """What to do with a file that is in no pair, if it looks meant for the judge."""
    name = basename(path)
    if ARCHIVE.search(name):
        return "unzip it"
    if name != "problem.toml" and name.lower() in ("problem.toml", "problem.toml.txt"):
        return "settings are read from problem.toml"
    if (
        ASIDE.search(path)
        or NOTES.fullmatch(name)
        or not (WORD.search(path) or re.search(r"[\d.]", name))
    ):
        return None
    return "no pair found; an answer's path is its input's, with `in` turned into `out`"
