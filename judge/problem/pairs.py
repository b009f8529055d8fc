"""Find the problems and their pairs under `testcases/`, and read a pair."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from judge import SetupError
from judge.problem.settings import MB, Settings, read_settings
from judge.text import clean

TESTCASES = Path("testcases")
LARGEST_FILE = 256 * MB
OUTSIDE = ".outside"  # beside a pair: declares, and lists, the statement's promises it breaks
SUFFIXES = (".in", ".out", ".ans")
SOURCE_SUFFIXES = (".py", ".cpp", ".cc", ".cxx", ".c")
SAMPLE = re.compile("sample|example|样例", re.IGNORECASE)
LITTER = re.compile(r"\.|#.*#$|~\$|__pycache__$|__MACOSX$")
NEAR_MISS = re.compile(
    r".+\.((in|out|ans)(\.txt|\s+|\.)|inp|oup|input|output|answer)"
    r"|((in|out|ans)[\d_]*|(in|out)put\w*)\.txt|(?!(?-i:problem\.toml$))problem\.toml(\.txt)?",
    re.IGNORECASE,
)


class UnusableError(SetupError):
    """A file or pair cannot be judged; the message says why."""


@dataclass(frozen=True)
class Pair:
    problem: str
    name: str  # its path below the problem's folder, without the suffix
    inputs: tuple[Path, ...]  # one, when all is well
    answers: tuple[Path, ...]
    settings: Settings

    @property
    def label(self) -> str:
        return f"{self.problem}/{self.name}"

    @property
    def declaration(self) -> Path:
        return TESTCASES / f"{self.label}{OUTSIDE}"

    @property
    def is_outside(self) -> bool:
        """Whether it is declared to be outside the statement."""
        return os.path.exists(self.declaration)

    @property
    def extra(self) -> str | None:
        """Why the site is not known to demand it, if `problem.toml` says so."""
        return next((why for glob, why in self.settings.extra.items() if fits(self, glob)), None)


@dataclass(frozen=True)
class Problem:
    name: str
    settings: Settings
    pairs: tuple[Pair, ...]
    near_misses: tuple[Path, ...]

    @property
    def folder(self) -> Path:
        return TESTCASES / self.name

    @property
    def submission(self) -> Path:
        sources = [Path(f"main_{self.name}{suffix}") for suffix in SOURCE_SUFFIXES]
        return next((source for source in sources if source.is_file()), sources[0])


def natural(name: str) -> list[list[int | str]]:
    """A sort key that puts 2 before 10."""
    parts = (re.split(r"([0-9]+)", part.casefold()) for part in name.split("/"))
    return [[int(run) if i % 2 else run for i, run in enumerate(runs)] for runs in parts]


def entries(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as found:
        return sorted((e for e in found if not LITTER.match(e.name)), key=lambda e: e.name)


def walk(
    problem: str, folder: Path, settings: Settings, above: frozenset[Path]
) -> Iterator[Pair | Path]:
    """Yield the pairs below a folder, and the paths of near misses."""
    prefix = "".join(f"{part}/" for part in folder.parts[2:])
    try:
        found = entries(folder)
    except OSError:  # reading it as a pair gives the cause, as a JE
        yield Pair(problem, prefix or ".", (folder,), (folder,), settings)
        return
    settings = read_settings(folder, settings)
    above |= {folder.resolve()}
    sides: dict[str, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
    for entry in found:
        path = folder / entry.name
        stem, suffix = os.path.splitext(entry.name)
        if os.path.isdir(entry):
            if path.resolve() not in above:
                yield from walk(problem, path, settings, above)
        elif suffix.lower() in SUFFIXES:
            sides[stem][suffix.lower() != ".in"].append(path)
        elif NEAR_MISS.fullmatch(entry.name):
            yield path
    for stem, (inputs, answers) in sides.items():
        yield Pair(problem, prefix + stem, tuple(inputs), tuple(answers), settings)


def find_problem(name: str) -> Problem:
    found = list(walk(name, TESTCASES / name, Settings(), frozenset()))
    pairs = sorted((c for c in found if isinstance(c, Pair)), key=lambda pair: natural(pair.name))
    pairs.sort(key=lambda pair: not SAMPLE.search(pair.name))
    near_misses = tuple(path for path in found if isinstance(path, Path))
    return Problem(name, read_settings(TESTCASES / name, Settings()), tuple(pairs), near_misses)


def find_problems(names: Sequence[str] = ()) -> list[Problem]:
    """The named problems, or all of them."""
    if not TESTCASES.is_dir():
        raise SetupError(
            f"no testcases/ folder in {Path.cwd()}; expected testcases/<problem>/NAME.in "
            "and NAME.out, with main_<problem>.py beside testcases/"
        )
    known = sorted((e.name for e in entries(TESTCASES) if os.path.isdir(e)), key=natural)
    if not known:
        strays = "".join(f"; {path} is outside any" for path in stray_files())
        raise SetupError(f"testcases/ has no problem folder, testcases/<problem>/{strays}")
    spellings = {name.casefold(): name for name in known} | {name: name for name in known}
    wanted = [below_testcases(name) for name in names]
    wanted = [spellings.get(name) or spellings.get(name.casefold(), name) for name in wanted]
    for name in wanted:
        if name not in known:
            raise SetupError(f"no problem named {name!r}; there are: {', '.join(known)}")
    return [find_problem(name) for name in dict.fromkeys(wanted or known)]


def stray_files() -> list[Path]:
    """Pairs and settings that lie directly in testcases/, where they belong to no problem."""
    names = (entry.name for entry in entries(TESTCASES) if not os.path.isdir(entry))
    ours = (*SUFFIXES, "problem.toml")
    return [TESTCASES / n for n in names if n.lower().endswith(ours) or NEAR_MISS.fullmatch(n)]


def below_testcases(path: str) -> str:
    return path.removeprefix("./").removeprefix("testcases/").rstrip("/")


def fits(pair: Pair, pattern: str) -> bool:
    glob = re.sub(r"\.(in|out|ans)$", "", below_testcases(pattern).removeprefix(f"{pair.problem}/"))
    return pattern == pair.name or fnmatchcase(f"/{pair.name}/", f"*/{glob}/*")


def select(pairs: Sequence[Pair], pattern: str) -> list[Pair]:
    """The pairs with exactly this name or file; else those whose name, stem or folder fits."""
    path = Path(pattern)
    exact = [c for c in pairs if pattern in (c.name, c.label) or path in c.inputs]
    chosen = exact or [pair for pair in pairs if fits(pair, pattern)]
    if not chosen:
        some = ", ".join(pair.name for pair in pairs[:5]) or "none"
        raise SetupError(f"no pair matches {pattern!r}; the first names are: {some}")
    return chosen


def read_file(path: Path, as_is: bool = False) -> bytes:
    try:
        if path.is_dir():
            os.listdir(path)  # for the cause, if it has one
        if path.stat().st_size > LARGEST_FILE:
            raise UnusableError(f"{path} is over {LARGEST_FILE // MB} MB")
        if not path.is_file():  # opening a pipe could wait for ever
            raise UnusableError(f"{path} is not a regular file")
        return path.read_bytes() if as_is else clean(path.read_bytes())
    except OSError as error:
        raise UnusableError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError as error:
        raise UnusableError(f"{path} is damaged Unicode: {error}") from None


def read_side(pair: Pair, paths: Sequence[Path]) -> bytes:
    if not pair.inputs:
        raise UnusableError(f"{pair.answers[0]} has no input file (.in) beside it")
    if not paths:
        raise UnusableError(f"{pair.inputs[0]} has no answer file (.out or .ans) beside it")
    first, *others = (read_file(path, pair.settings.compare == "exact") for path in paths)
    if any(other != first for other in others):
        raise UnusableError(f"{' and '.join(map(str, paths))} differ; keep one")
    return first


def read_pair(pair: Pair) -> tuple[bytes, bytes]:
    """The input and the answer. Raises UnusableError."""
    return read_side(pair, pair.inputs), read_side(pair, pair.answers)
