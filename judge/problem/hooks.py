"""What a problem can teach the judge: the optional functions of its `problem.py`."""

import importlib.util
import inspect
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

from judge import SetupError
from judge.problem.links import dead_link_message
from judge.problem.pairs import Problem, UnusableError
from judge.text import clean, decode, encode

Panel = tuple[str, list[str]]  # a caption, and rows of one character per cell
Result = TypeVar("Result")
ONE_AT_A_TIME = threading.Lock()  # a hook may use a global, or a file with a fixed name
PACKAGE_NAME = re.compile(r"problem_[0-9a-f]{20,}\.?")  # as `imported` names a problem.py


class MalformedError(SetupError, ValueError):
    """The validator refused an input."""


@dataclass(frozen=True)
class Hook(Generic[Result]):
    """One of those functions; false if undefined. Its exceptions become UnusableError."""

    usage: str
    accept: Callable[[Any], Result]  # tidies what it returns, or raises TypeError
    default: Callable[..., Any] | None = None
    refusal: tuple[type[Exception], ...] = ()  # what it raises on malformed input
    name: str = ""
    path: Path = Path()
    function: Any = None

    def __bool__(self) -> bool:
        return callable(self.function)

    @property
    def label(self) -> str:
        return f"{self.name} in {self.path}"

    @property
    def missing_message(self) -> str:
        return f"{self.path} has no {self.name}; define {self.name}{self.usage}"

    def require(self) -> None:
        if not self:
            raise UnusableError(self.missing_message)

    def __call__(self, *arguments: object) -> Result:
        if self.default and not self:
            return self.accept(self.default(*arguments))
        self.require()
        try:
            with ONE_AT_A_TIME:
                result = self.function(*arguments)
                result = list(result) if isinstance(result, Iterator) else result
        except self.refusal as error:
            raise MalformedError(error) from None
        except (Exception, SystemExit) as error:
            raise fault(self.label, error) from error
        try:
            return self.accept(result)
        except TypeError as error:
            raise UnusableError(f"{self.label} returned {error}") from None


def takes(function: Callable[..., object], names: list[str]) -> bool:
    """Whether its first parameters have these names, and it needs no others."""
    try:
        signature = inspect.signature(function)
        signature.bind(*names)
    except (TypeError, ValueError):  # a built-in may have no signature
        return False
    return list(signature.parameters)[: len(names)] == names


def string(result: object) -> str:
    if not isinstance(result, str):
        raise TypeError(f"{type(result).__name__}, not str")
    return result


def reason(result: object) -> str | None:
    if result is None or (isinstance(result, str) and result.strip()):
        return result
    raise TypeError(f"{result!r:.40}; return None for AC, or the reason for WA")


def file_text(result: object) -> str:
    """As a pair's file would hold it, so that what is judged can be stored."""
    return decode(clean(encode(string(result))))


def list_of(result: object, fits: Callable[[Any], bool]) -> list[Any]:
    if not isinstance(result, list | tuple):
        raise TypeError(f"{type(result).__name__}, not list")
    for item in result:
        if not fits(item):
            raise TypeError(f"a list with {item!r:.40} in it")
    return list(result)


def strings(result: object) -> list[str]:
    return list_of(result, lambda item: isinstance(item, str))


def is_panel(item: object) -> bool:
    match item:
        case (str(), [*rows]):
            return all(isinstance(row, str) for row in rows)
    return False


def named_texts(result: object) -> dict[str, str]:
    if not isinstance(result, Mapping):
        raise TypeError(f"{type(result).__name__}, not dict")
    return {string(name): file_text(text) for name, text in result.items()}


@dataclass(frozen=True)
class Hooks:
    solve: Hook[str] = Hook("(text: str) -> str: the right output for an input", string)
    validate: Hook[list[str]] = Hook(
        "(text: str) -> list[str]: the promises that an input breaks; ValueError if malformed",
        lambda result: [] if result is None else strings(result),
        default=lambda text: [],
        refusal=(ValueError,),
    )
    check: Hook[str | None] = Hook("(input, output, answer)", reason)
    generate: Hook[str] = Hook("(rng: random.Random) -> str: one random case", file_text)
    like_site: Hook[str] = Hook("(rng)", file_text)
    workload: Hook[str] = Hook("(rng: random.Random) -> str: one typical case", file_text)
    split: Hook[list[str]] = Hook(
        "(text: str) -> list[str]: an input's cases, if no count stands before them",
        strings,
        default=lambda text: [text],
    )
    split_answers: Hook[list[str]] = Hook(
        "(text: str) -> list[str]: an output's answers, one per case",
        strings,
        default=lambda text: text.splitlines(keepends=True),
    )
    shrink: Hook[list[str]] = Hook(
        "(case: str) -> list[str]: smaller cases, the smallest first",
        strings,
        default=lambda case: [],
    )
    draw: Hook[list[Panel]] = Hook(
        "(case: str) -> list[tuple[str, list[str]]]: captioned grids of characters",
        lambda result: list_of(result, is_panel),
        default=lambda case: [],
    )
    generated: Hook[dict[str, str]] = Hook(
        "() -> dict[str, str]: the name and input of each generated pair", named_texts, default=dict
    )
    wrap: Hook[str] = Hook("(source: str) -> str: the source inside the site's own code", string)

    def joinable(self, text: str) -> str:
        """With `split`, another case or answer may follow, so even one with a NUL ends its line."""
        return f"{text}\n" if self.split and text and not text.endswith("\n") else text

    def validate_or_refuse(self, text: str, complaint: str) -> list[str]:
        """If the input is malformed, the error is the complaint and then the validator's words."""
        try:
            return self.validate(text)
        except MalformedError as error:
            raise SetupError(f"{complaint} {error}") from None


def fault(what: str, error: BaseException) -> UnusableError:
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((f for f in reversed(frames) if "testcases" in Path(f.filename).parts), None)
    where = f" ({frame.filename}, line {frame.lineno})" if frame else ""
    words = PACKAGE_NAME.sub(".", str(error))
    return UnusableError(f"{what} failed: {type(error).__name__}: {words}{where}")


def imported(path: Path) -> ModuleType:
    """Import problem.py as a package, so that it can say `from .neighbour import name`."""
    name = f"problem_{bytes(path.absolute()).hex()}"
    if name not in sys.modules:
        folders = [str(path.parent.absolute())]
        spec = importlib.util.spec_from_file_location(
            name, path, submodule_search_locations=folders
        )
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise fault(f"importing {path}", error) from error
    return sys.modules[name]


def load_hooks(problem: Problem) -> Hooks:
    path = problem.folder / "problem.py"
    if message := dead_link_message(path):
        raise UnusableError(message)
    module = imported(path) if path.is_file() or path.is_symlink() else None
    bound = {
        name: replace(hook, name=name, path=path, function=getattr(module, name, None))
        for name, hook in vars(Hooks()).items()
    }
    check = bound["check"]
    if check.function is not None and not takes(check.function, ["input", "output", "answer"]):
        raise UnusableError(  # called by position with two swapped, it might pass every output
            f"{check.label} must be a function check{check.usage}; "
            "write those names, in that order, or rename it if it is a helper"
        )
    return Hooks(**bound)
