"""Write a new pair: whole or not at all, and never over a file."""

import itertools
import os
import signal
from contextlib import ExitStack
from pathlib import Path

from judge import SetupError
from judge.problem.matching import SUFFIXES
from judge.problem.pairs import LITTER, OUTSIDE, Pair, Problem, answer_due
from judge.problem.settings import Settings, read_settings
from judge.text import clean, encode


def place_for(problem: Problem, name: str) -> Path:
    """The path, less its suffix, of a pair with this name. Refuses an unsafe name."""
    if not name.isprintable() or any(not p or LITTER.match(p) for p in name.split("/")):
        raise SetupError(
            f"{name!r} cannot name a pair: give a name such as big or edge/big, "
            f"below {problem.folder}/, with no part that starts with a dot"
        )
    return problem.folder / name


def require_free(problem: Problem, name: str, has_input: bool) -> None:
    taken = [path for pair in problem.pairs if pair.name == name for path in pair.answers]
    if taken := taken or ([] if has_input else files_at(problem.folder / name)):
        remedy = "if it is wrong, delete it and add again" if has_input else "choose another name"
        raise SetupError(f"{taken[0]} exists already; {remedy}")


def files_at(place: Path) -> list[Path]:
    found = sorted(place.parent.iterdir()) if place.parent.is_dir() else []
    return [p for p in found if p.stem == place.name and p.suffix.lower() in (*SUFFIXES, OUTSIDE)]


def settings_at(place: Path) -> Settings:
    settings = Settings()
    for folder in reversed(place.parents[:-2]):
        settings = read_settings(folder, settings)
    return settings


def free_name(problem: Problem, stem: str) -> str:
    names = itertools.chain([stem], (f"{stem}-{i}" for i in itertools.count(2)))
    return next(name for name in names if not files_at(problem.folder / name))


def save_pair(
    problem: Problem, name: str, stdin: str | None, answer: str, broken: list[str]
) -> Pair:
    """With None for the input, that file is there already, and is left alone."""
    place = place_for(problem, name)
    input_file = problem.inputs_of(name)[0] if stdin is None else Path(f"{place}.in")
    answer_file = answer_due(problem.name, input_file)
    contents = {answer_file: answer}
    if broken and not os.path.exists(f"{place}{OUTSIDE}"):
        contents[Path(f"{place}{OUTSIDE}")] = "\n".join(broken)
    if stdin is not None:
        contents[input_file] = stdin
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        with ExitStack() as undo:
            for folder in reversed(answer_file.parents):
                if not os.path.lexists(folder):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            for path, text in contents.items():
                with open(path, "xb") as file:
                    undo.callback(os.unlink, file.name)
                    file.write(clean(encode(text)))
            undo.pop_all()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return Pair(problem.name, name, (input_file,), (answer_file,), settings_at(place))
