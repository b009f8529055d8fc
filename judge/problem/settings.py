"""What a `problem.toml` can say. A subfolder's file overrides its parent's, key by key."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from judge import SetupError
from judge.text import clean

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MB = 2**20
RULES = ("lines", "tokens", "exact")
LARGEST_LIMIT = 10**9


@dataclass(frozen=True)
class Settings:
    time_limit: float = 1.0  # CPU seconds
    memory_limit: float = 128.0  # MB
    output_limit: float = 16.0  # MB
    source_limit: float = 50.0  # KB
    compare: str = "lines"
    env: Mapping[str, str] = field(default_factory=dict)
    url: str = ""  # where to submit
    language: str = "Python 3"

    @property
    def backstop(self) -> float:
        """The wall-clock seconds that a program may spend asleep or blocked."""
        return 2 * self.time_limit + 1

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """Raises ValueError, naming the key, for anything unknown or of the wrong kind."""
        for key, value in changes.items():
            check(key, value)
        env = {name: str(value) for name, value in changes.get("env", {}).items()}
        return replace(self, **{**changes, "env": {**self.env, **env}})


def check(key: str, value: object) -> None:
    keys = [known.name for known in fields(Settings)]
    if key not in keys:
        raise ValueError(f"unknown key {key!r}; the keys are {', '.join(keys)}")
    if key.endswith("_limit"):
        wanted = "a positive number"
        number = isinstance(value, int | float) and not isinstance(value, bool)
        good = number and 0 < value < LARGEST_LIMIT  # type: ignore[operator]
    elif key == "compare":
        wanted, good = f"one of {', '.join(RULES)}", value in RULES
    elif key == "env":
        wanted = 'a table of NAME = "value"'
        good = isinstance(value, dict) and all(type(item) in (str, int) for item in value.values())
        # A setting written below [env] lands in it, where it would do nothing.
        if isinstance(value, dict) and (misplaced := [name for name in value if name in keys]):
            raise ValueError(f"{misplaced[0]} must stand above [env]")
    else:
        wanted, good = "a string", isinstance(value, str)
    if not good:
        raise ValueError(f"{key} must be {wanted}, not {value!r}")


def read_settings(folder: Path, inherited: Settings) -> Settings:
    path = folder / "problem.toml"
    try:
        if not path.is_file():
            return inherited
        return inherited.updated(tomllib.loads(clean(path.read_bytes()).decode()))
    except (OSError, ValueError) as error:
        raise SetupError(f"{path}: {error}") from None
