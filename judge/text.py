"""Between bytes and people: files as they are really saved, and text that is safe to show."""

import json
import unicodedata
from collections.abc import Collection


def clean(data: bytes) -> bytes:
    """The same text with a final newline, in UTF-8, and no BOM, CRLF or closing Ctrl-Z.

    Data that holds a NUL, once any BOM is decoded, is no text, and is returned as it is.
    """
    text = data
    if (encoding := json.detect_encoding(data)) in ("utf-8-sig", "utf-16", "utf-32"):  # a BOM
        text = encode(data.decode(encoding, "surrogateescape"))
    if b"\0" in text:
        return data
    text = text.removesuffix(b"\x1a")
    text = text.replace(b"\r\n" if b"\n" in text else b"\r", b"\n")
    return text if not text or text.endswith(b"\n") else text + b"\n"


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 survive, to be shown by `visible`."""
    return data.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def escape(char: str) -> str:
    if "\udc80" <= char <= "\udcff":
        return f"\\x{ord(char) - 0xDC00:02x}"
    if "\x80" <= char <= "\xff":  # not \xNN, which stands for a raw byte
        return f"\\u{ord(char):04x}"
    return char.encode("unicode_escape").decode()


def visible(text: str) -> str:
    """One line in which nothing is invisible and nothing can steer a terminal."""
    return "".join(char if char.isprintable() else escape(char) for char in text)


def width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def excerpt(text: str, most: int) -> str:
    """At most so many lines from the text's start and end, each visible and not too long."""
    lines = text.rstrip().split("\n")
    if len(lines) > most:
        lines = [*lines[: most // 2], "...", *lines[-(most // 2) :]]
    lines = [line if len(line) <= 1000 else f"{line[:500]}...{line[-500:]}" for line in lines]
    return "\n".join(visible(line.expandtabs()) for line in lines)


def listed(items: Collection[object], most: int = 3) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, list(items)[:most])) + more


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
