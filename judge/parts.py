"""What a problem can teach the judge: the optional functions of its `problem.py`."""

import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from judge import SetupError
from judge.cases import Problem

Panel = tuple[str, Sequence[str]]  # a caption, and rows of one character per cell
Part = TypeVar("Part")


class MalformedError(SetupError, ValueError):
    """The validator refused an input."""


def part(signature: str, returns: Any) -> Any:
    return field(default=None, metadata={"signature": signature, "returns": returns})


@dataclass(frozen=True)
class Parts:
    path: Path
    solve: Callable[[str], str] | None = part(
        "(text: str) -> str, the reference solver: the right output for an input", str
    )
    validate: Callable[[str], list[str] | None] | None = part(
        "(text: str) -> list[str], the validator: raise ValueError on malformed input, "
        "and return the statement's promises that it breaks",
        list | None,
    )
    generate: Callable[[Random], str] | None = part(
        "(rng: random.Random) -> str, the generator: one random case", str
    )
    workload: Callable[[Random], str] | None = part(
        "(rng: random.Random) -> str: one typical case", str
    )
    split: Callable[[str], list[str]] | None = part(
        "(text: str) -> list[str]: an input's cases, if no count stands before them", list
    )
    split_answers: Callable[[str], list[str]] | None = part(
        "(text: str) -> list[str]: an output's answers, one per case", list
    )
    shrink: Callable[[str], list[str]] | None = part(
        "(case: str) -> list[str]: smaller cases, the smallest first", list
    )
    draw: Callable[[str], list[Panel]] | None = part(
        "(case: str) -> list[tuple[str, list[str]]]: captioned grids of characters", list
    )
    generated: Callable[[], Mapping[str, str]] | None = part(
        "() -> dict[str, str]: the name and input of each generated pair", Mapping
    )
    wrap: Callable[[str], str] | None = part(
        "(source: str) -> str: the submission inside the online judge's own code", str
    )

    def lacks(self, name: str) -> str:
        signature = next(each.metadata["signature"] for each in fields(self) if each.name == name)
        return f"{self.path} has no {name}; define {name}{signature}"

    def broken_promises(self, text: str) -> list[str]:
        """None are known without a validator. Raises MalformedError."""
        return (self.validate and self.validate(text)) or []

    def need(self, name: str, function: Part | None) -> Part:
        if function is None:
            raise SetupError(self.lacks(name))
        return function


def blame(what: str, error: BaseException) -> SetupError:
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((f for f in reversed(frames) if "testcases" in Path(f.filename).parts), None)
    where = f" ({frame.filename}, line {frame.lineno})" if frame else ""
    return SetupError(f"{what} failed: {type(error).__name__}: {error}{where}")


def is_panel(item: object) -> bool:
    match item:
        case (str(), [*rows]):
            return all(isinstance(row, str) for row in rows)
    return False


def guarded(path: Path, name: str, function: Callable[..., Any], returns: Any) -> Any:
    """The same function, with its faults reported as the problem's and not as the judge's."""

    def call(*arguments: object) -> object:
        try:
            result = function(*arguments)
            result = list(result) if isinstance(result, Iterator | tuple) else result
        except (Exception, SystemExit) as error:
            if name == "validate" and isinstance(error, ValueError):
                raise MalformedError(error) from None
            raise blame(f"{name} in {path}", error) from error
        if not isinstance(result, returns):
            wanted = getattr(returns, "__name__", returns)
            raise SetupError(f"{name} in {path} returned {type(result).__name__}, not {wanted}")
        for item in result if isinstance(result, list) else ():
            if not (is_panel(item) if name == "draw" else isinstance(item, str)):
                raise SetupError(f"{name} in {path} returned a list with {item!r:.40} in it")
        if name in ("generate", "workload") and not result.endswith("\n"):
            return result + "\n"  # cases get joined
        return result

    return call


def load_parts(problem: Problem) -> Parts:
    """Import problem.py as a package, so that it can say `from .neighbour import name`."""
    path = problem.folder / "problem.py"
    if not path.is_file():
        return Parts(path)
    name = f"problem_{bytes(path.absolute()).hex()}"
    if name not in sys.modules:
        folders = [str(problem.folder.absolute())]
        spec = importlib.util.spec_from_file_location(
            name, path, submodule_search_locations=folders
        )
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise blame(f"importing {path}", error) from error
    found = {
        each.name: guarded(path, each.name, function, each.metadata["returns"])
        for each in fields(Parts)[1:]
        if callable(function := getattr(sys.modules[name], each.name, None))
    }
    return Parts(path, **found)
