"""Write to the file that `--json` or `--svg` names, but never over one of another kind."""

import os
import re
from pathlib import Path

from judge import SetupError

STARTS = {  # of the file that each flag writes
    "--json": r'\s*\{\s*"version"\s*:\s*\d+\s*,\s*"cases"\s*:',
    "--svg": r"(\s*<(\?xml|!--|!DOCTYPE svg)[^>]*>)*\s*<svg[\s>]",
}
STREAMS = {Path("/dev/stdout"): 1, Path("/dev/stderr"): 2}  # on macOS, samestat misses these


def stream_at(path: Path) -> int | None:
    """The descriptor that the caller has opened on it, as with `--json /dev/stdout >> log`."""
    if not path.exists():
        return None
    if path in STREAMS:
        return STREAMS[path]
    if path.parent.resolve() == Path("/dev/fd").resolve():  # on Linux, also /proc/self/fd
        return int(path.name)
    return next((fd for fd in (1, 2) if os.path.samestat(path.stat(), os.fstat(fd))), None)


def start_of(path: Path) -> str:
    """The start of what a write would replace. A device, pipe or stream loses nothing."""
    if not path.is_file() or stream_at(path):
        return ""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(4096)


def check(flag: str, path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise SetupError(f"cannot write to {path}: {flag} takes a file in a real folder")
    if (start := start_of(path)) and not re.match(STARTS[flag], start):
        raise SetupError(f"{path} holds other data; {flag} takes the file to write: name a new one")


def empty_if_old(flag: str, path: Path) -> None:
    if re.match(STARTS[flag], start_of(path)):
        path.write_bytes(b"")


def write(flag: str, path: Path, text: str) -> None:
    check(flag, path)  # again, as a file may have been saved there during the run
    stream = stream_at(path)
    with open(stream or path, "w", encoding="utf-8", closefd=not stream) as file:
        file.write(text)
