"""Find the problems and their pairs under `testcases/`, and read a pair."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from judge import SetupError
from judge.problem.links import dead_link_message
from judge.problem.matching import AMONG_CODE, ASIDE, SUFFIXES, advice, answer_path, files_of, match
from judge.problem.settings import MB, Settings, read_settings
from judge.text import clean, listed

TESTCASES = Path("testcases")
LARGEST_FILE = 256 * MB
OUTSIDE = ".outside"  # a file beside a pair that lists the statement's promises that it breaks
SOURCE_SUFFIXES = (".py", ".cpp", ".cc", ".cxx", ".c")
SAMPLE = re.compile("sample|example|样例", re.IGNORECASE)
PROBLEM_FILE = re.compile(r"(problem\.(?:toml|py))(?:\.txt)?", re.IGNORECASE)
LITTER = re.compile(r"\.|#.*#$|~\$|__pycache__$|__MACOSX$|.*Zone\.Identifier$")
COMPILED = b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe"  # ELF, Mach-O


class UnusableError(SetupError):
    """A file, pair or hook cannot be used; the message says why."""


@dataclass(frozen=True)
class Pair:
    problem: str
    name: str  # its input's path below the problem's folder, less .in or .txt
    inputs: tuple[Path, ...]  # none for half a pair; several if files compete
    answers: tuple[Path, ...]
    settings: Settings
    stored: Settings | None = None  # `choose_pairs` keeps its folder's here, before any override

    @property
    def label(self) -> str:
        return f"{self.problem}/{self.name}"

    @property
    def is_whole(self) -> bool:
        return bool(self.inputs and self.answers)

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
        reasons = (why for pattern, why in self.settings.extra.items() if fits(self, pattern))
        return next((why or "listed in [extra]" for why in reasons), None)

    @property
    def reason_to_spare(self) -> str | None:
        """Half a pair is never spared."""
        if not self.is_whole:
            return None
        return self.extra or ("outside the statement" if self.is_outside else None)

    def is_in_folder(self, name: str) -> bool:
        """At any depth."""
        return f"/{name}/" in f"/{self.name}"


@dataclass(frozen=True)
class Problem:
    name: str
    settings: Settings = field(default_factory=Settings)
    pairs: tuple[Pair, ...] = ()
    passed_over: Mapping[Path, str] = field(default_factory=dict)  # each with what to do about it

    @property
    def folder(self) -> Path:
        return TESTCASES / self.name

    @property
    def submission(self) -> Path:
        sources = [Path(f"main_{self.name}{suffix}") for suffix in SOURCE_SUFFIXES]
        return next((source for source in sources if source.is_file()), sources[0])

    def inputs_of(self, name: str) -> list[Path]:
        return [path for pair in self.pairs if pair.name == name for path in pair.inputs]

    def most_ways(self, pair: Pair) -> int:
        """Program and class, but not in a folder with an [env]: jit/ is too large to interpret."""
        return 2 if (pair.stored or pair.settings).env == self.settings.env else 1


def natural(name: str) -> list[list[int | str]]:
    """A sort key that puts 2 before 10."""
    parts = (re.split(r"([0-9]+)", part.casefold()) for part in name.split("/"))
    return [[int(run) if i % 2 else run for i, run in enumerate(runs)] for runs in parts]


def is_compiled_out(path: Path) -> bool:
    """Whether it is a program with an answer's suffix, such as a compiler's a.out."""
    if path.suffix.lower() != ".out" or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return file.read(4) in COMPILED
    except OSError:  # it stays an answer, whose JE gives the cause
        return False


def entries(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as found:
        kept = [e for e in found if not (LITTER.match(e.name) or is_compiled_out(Path(e)))]
    return sorted(kept, key=lambda e: e.name)


def is_folder(entry: os.DirEntry[str]) -> bool:
    """A dead link may have led to pairs, so it counts, unless it is named as a file."""
    if os.path.exists(entry):
        return os.path.isdir(entry)
    is_data = entry.name.lower().endswith((*SUFFIXES, ".txt"))
    return not (is_data or ASIDE.search(entry.name))


def walk(
    root: Path, prefix: str, settings: Settings, above: frozenset[str]
) -> Iterator[tuple[str, Settings]]:
    """Yield each file's path below the root, and its folder's settings."""
    folder = root / prefix
    try:
        found = entries(folder)
    except OSError:
        yield prefix, settings
        return
    settings = read_settings(folder, settings)
    above |= {os.path.realpath(folder)}
    for entry in found:
        if not is_folder(entry):
            yield prefix + entry.name, settings
        elif os.path.realpath(entry) not in above:
            yield from walk(root, f"{prefix}{entry.name}/", settings, above)


def refuse_misnamed(root: Path, files: Collection[str]) -> None:
    """Only where the right name would be read: problem.py at the top, problem.toml below it too."""
    for path in files:
        folder, name = os.path.split(path)
        if not (found := PROBLEM_FILE.fullmatch(name)) or AMONG_CODE.match(path):
            continue
        meant = found[1].lower()
        if name != meant and (meant == "problem.toml" or not folder):
            remedy = f"rename it to {meant}"
            if os.path.join(folder, meant) in files:
                remedy = f"{meant} is there already, so merge the two, or move this one away"
            raise SetupError(f"{root / path} would not be read; {remedy}")


def refuse_other_spelling(names: Sequence[str]) -> None:
    """A folder with no submission, beside one that has, and differs only in letter case."""
    owners = {name.casefold(): name for name in names if Problem(name).submission.is_file()}
    for problem in map(Problem, names):
        if (owner := owners.get(problem.name.casefold())) and not problem.submission.is_file():
            raise SetupError(
                f"{problem.folder}/ has no submission, and differs only in letter case from "
                f"{TESTCASES / owner}/; move its files there and remove it, or give it another name"
            )


def find_problem(name: str) -> Problem:
    root = TESTCASES / name
    files = dict(walk(root, "", Settings(), frozenset()))
    refuse_misnamed(root, files)
    # A folder that cannot be listed is made a pair, so that it gets JE with the cause.
    unlisted = [(path or ".", [path], [path]) for path in files if not os.path.basename(path)]
    matches = match(files) + unlisted
    matches.sort(key=lambda each: (not SAMPLE.search(each[0]), natural(each[0])))
    pairs = (
        Pair(name, stem, tuple(root / p for p in ins), tuple(root / p for p in outs), settings)
        for stem, ins, outs in matches
        for settings in [files[(ins + outs)[0]]]
    )
    unmatched = sorted(files.keys() - files_of(matches))
    passed_over = {root / path: text for path in unmatched if (text := advice(path))}
    return Problem(name, read_settings(root, Settings()), tuple(pairs), passed_over)


def find_problems(names: Sequence[str] = (), remedy: str = "") -> list[Problem]:
    """The named problems, or all of them. The remedy is for a name that is unknown."""
    at_top = entries(TESTCASES) if TESTCASES.is_dir() else []
    files = [entry.name for entry in at_top if not is_folder(entry)]
    if misplaced := files_of(match(files)).union(filter(PROBLEM_FILE.fullmatch, files)):
        paths = listed([TESTCASES / name for name in sorted(misplaced)])
        raise SetupError(f"no problem owns {paths}; move each into {TESTCASES}/<problem>/")
    if not (known := sorted((entry.name for entry in at_top if is_folder(entry)), key=natural)):
        raise SetupError(
            f"no problem folder in {TESTCASES.absolute()}/; expected testcases/<problem>/NAME.in "
            "and NAME.out, with main_<problem>.py beside testcases/"
        )
    refuse_other_spelling(known)
    spellings = {name.casefold(): name for name in known} | {name: name for name in known}
    wanted = [below_testcases(name) for name in names]
    wanted = [spellings.get(name) or spellings.get(name.casefold(), name) for name in wanted]
    for name in wanted:
        if name not in known:
            raise SetupError(f"no problem named {name!r}; there are: {', '.join(known)}{remedy}")
    return [find_problem(name) for name in dict.fromkeys(wanted or known)]


def find_strays() -> list[Path]:
    """The files beside the problems' folders that look meant for the judge."""
    return [Path(it) for it in entries(TESTCASES) if os.path.isfile(it) and advice(it.name)]


def below_testcases(path: str) -> str:
    return path.removeprefix("./").removeprefix("testcases/").rstrip("/")


def fits(pair: Pair, pattern: str) -> bool:
    """At any depth, unless the pattern starts with a slash, which is the problem's folder."""
    path = below_testcases(pattern).removeprefix(f"{pair.problem}/")
    stem = re.sub(r"(?i)\.(in|out|ans|txt)$", "", path)
    globs = [f"{path}/*", f"{stem}/"] if pattern.startswith("/") else [f"*/{path}/*", f"*/{stem}/*"]
    # A part that is the very name of the pair or of its folder, brackets and all, is also literal.
    if glob.escape(pair.name) != pair.name:
        names = {name: glob.escape(name) for name in pair.name.split("/")}
        globs += ["/".join(names.get(part, part) for part in it.split("/")) for it in globs]
    return any(fnmatchcase(f"/{pair.name}/", it) for it in globs)


def read_file(path: Path, as_is: bool = False) -> bytes:
    try:
        if path.is_dir():
            os.listdir(path)  # raises the reason why it could not be listed
        if path.stat().st_size > LARGEST_FILE:
            raise UnusableError(f"{path} is over {LARGEST_FILE // MB} MB")
        if not path.is_file():  # opening a pipe could wait for ever
            raise UnusableError(f"{path} is not a regular file")
        return path.read_bytes() if as_is else clean(path.read_bytes())
    except OSError as error:
        message = dead_link_message(path) or f"cannot read {path}: {error.strerror}"
        raise UnusableError(message) from None
    except UnicodeError as error:
        raise UnusableError(f"{path} is damaged Unicode: {error}") from None


def answer_due(problem: str, stdin: Path) -> Path:
    folder = TESTCASES / problem
    due = folder / answer_path(str(stdin.relative_to(folder)))
    return due.with_suffix(".ans") if is_compiled_out(due) else due


def read_side(pair: Pair, paths: Sequence[Path]) -> bytes:
    if not pair.inputs:
        remedy = "name an input NAME.in and its answer NAME.out, or move away what is no test"
        raise UnusableError(f"found no input file for {listed(pair.answers)}; {remedy}")
    if not paths:
        due = answer_due(pair.problem, pair.inputs[0])
        raise UnusableError(f"{pair.inputs[0]} has no answer file, such as {due}")
    first, *others = (read_file(path, pair.settings.compare == "exact") for path in paths)
    if any(other != first for other in others):
        raise UnusableError(f"{' and '.join(map(str, paths))} differ; keep one")
    return first


def read_pair(pair: Pair) -> tuple[bytes, bytes]:
    """The input and the answer. Raises UnusableError."""
    return read_side(pair, pair.inputs), read_side(pair, pair.answers)
