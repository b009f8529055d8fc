"""What a `problem.toml` can say. A subfolder's file overrides its parent's, key by key."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from judge import SetupError
from judge.problem.links import dead_link_message
from judge.text import clean

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MB = 2**20
RUN_LIMITS = ("time_limit", "memory_limit", "output_limit")
RULES = ("lines", "tokens", "exact")


def key(default: Any, wanted: str, fits: Callable[[Any], object]) -> Any:
    return field(default_factory=lambda: default, metadata={"wanted": wanted, "fits": fits})


def number(default: float) -> Any:
    return key(default, "a positive number", lambda it: type(it) in (int, float) and 0 < it < 1e9)


def string(default: str, wanted: str = "a string", form: str = "(?s).*") -> Any:
    return key(default, wanted, lambda it: isinstance(it, str) and re.fullmatch(form, it))


def table(wanted: str, *types: type) -> Any:
    return key({}, wanted, lambda it: type(it) is dict and {*map(type, it.values())} <= {*types})


def names_files(value: object) -> bool:
    match value:
        case [str(given), str(wanted)] if given != wanted:
            return all(re.fullmatch(r"\w[\w.-]*", name) for name in (given, wanted))
        case str():
            return bool(re.fullmatch(r"[\w.-]*(?<!\.in)(?<!\.out)", value))
    return False


def names_modules(value: object) -> bool:
    return type(value) is list and all(type(it) is str and it.isidentifier() for it in value)


@dataclass(frozen=True)
class Settings:
    time_limit: float = number(1.0)  # CPU seconds
    memory_limit: float = number(128.0)  # MB
    output_limit: float = number(16.0)  # MB
    source_limit: float = number(50.0)  # KB
    compare: str = string("lines", f"one of {', '.join(RULES)}", "|".join(RULES))
    url: str = string("")  # where to submit
    language: str = string("Python 3")
    env: Mapping[str, str] = table('a table of NAME = "value"', str, int)
    extra: Mapping[str, str] = table('a table of "pattern" = "reason"', str)
    tolerance: float = key(
        0.0, "a number from 0 to below 1", lambda it: type(it) in (int, float) and 0 <= it < 1
    )
    ignore_case: bool = key(False, "true or false", lambda it: isinstance(it, bool))
    files: str | Sequence[str] = key(
        "",
        'a plain name, such as "sum" for sum.in and sum.out, or two: ["input.txt", "output.txt"]',
        names_files,
    )
    driver: str = string("")  # for a C++ class or functions: a file below the problem's folder
    program_and_class: bool = key(False, "true or false", lambda it: isinstance(it, bool))
    bans_optimize: bool = key(False, "true or false", lambda it: isinstance(it, bool))
    site_packages: Sequence[str] = key((), 'a list of names to import: ["numpy"]', names_modules)
    c: Mapping[str, str] = table('a table of "language" = "flags"', str)  # the default first
    cpp: Mapping[str, str] = table('a table of "language" = "flags"', str)

    @property
    def file_names(self) -> tuple[str, ...]:
        """The input's and the output's, or none if the program uses stdin and stdout."""
        if self.files and isinstance(self.files, str):
            return f"{self.files}.in", f"{self.files}.out"
        return tuple(self.files)

    @property
    def backstop(self) -> float:
        """The wall-clock seconds that a program may spend asleep or blocked."""
        return 2 * self.time_limit + 1

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """Raises ValueError, naming the key, for anything unknown or of the wrong kind."""
        for name, value in changes.items():
            check(name, value)
        env = {name: str(value) for name, value in changes.get("env", {}).items()}
        tables = {"env": {**self.env, **env}, "extra": {**self.extra, **changes.get("extra", {})}}
        return replace(self, **{**changes, **tables})


KEYS = {name: each.metadata for name, each in Settings.__dataclass_fields__.items()}
TABLES = {name for name, default in vars(Settings()).items() if isinstance(default, dict)}


def check(name: str, value: object) -> None:
    if name not in KEYS:
        raise ValueError(f"unknown key {name!r}; the keys are {', '.join(KEYS)}")
    if not KEYS[name]["fits"](value):
        raise ValueError(f"{name} must be {KEYS[name]['wanted']}, not {value!r}")


def refuse_settings_below(name: str, value: object) -> None:
    """A setting written below a table lands in that table, where it would do nothing."""
    if name not in KEYS or not isinstance(value, dict):
        return
    for inner in value:
        if inner in KEYS and inner not in TABLES:  # a table's name may be a pair's
            other = f'write "{inner}/" for a pair' if name == "extra" else "rename it"
            raise ValueError(f"{inner} must stand above [{name}]; if it is no setting, {other}")


def read_settings(folder: Path, inherited: Settings) -> Settings:
    path = folder / "problem.toml"
    try:
        if not (path.is_file() or path.is_symlink()):
            return inherited
        changes = tomllib.loads(clean(path.read_bytes()).decode())
        for name, value in changes.items():
            refuse_settings_below(name, value)
        return inherited.updated(changes)
    except (OSError, ValueError) as error:
        raise SetupError(dead_link_message(path) or f"{path}: {error}") from None
