"""P3969 input: read it, write it, and hold it to the statement.

A case is N, then N pieces, each `r c` and r rows. A row is one token of c digits 0/1, or c tokens
of one. A 0 where N is due may close the input.
"""

import re
from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

BOARD_SIDE = 4
MAX_PIECES = 16
MAX_SIDE = 100

BLANK = " \t\n\r\v\f"
CTRL_Z = "\x1a"
TOKEN = re.compile(f"[^{BLANK}]+")

Cell = tuple[int, int]
Piece = tuple[str, ...]
Case = tuple[Piece, ...]


class Token(NamedTuple):
    line: int
    text: str  # empty at the end of the input

    def error(self, cause: str) -> ValueError:
        return ValueError(f"line {self.line}: {cause}")

    def unexpected(self, wanted: str) -> ValueError:
        found = repr(self.text[:20]) if self.text else "the end of the input"
        return self.error(f"expected {wanted}, found {found}")


def parse(text: str) -> list[Case]:
    """Read every case, or raise ValueError("line L: cause")."""
    tokens = tokenize(text)
    cases = []
    while tokens[0].text and not at_closing_zero(tokens):
        count = read_number(tokens, "the number of pieces", MAX_PIECES)
        cases.append(tuple(read_piece(tokens) for _ in range(count)))
    return cases


def write(case: Case) -> str:
    """The canonical text of one case."""
    lines = [str(len(case))]
    for piece in case:
        lines += [f"{len(piece)} {len(piece[0])}", *piece]
    return "\n".join(lines) + "\n"


def split(text: str) -> list[str]:
    """The canonical text of each case."""
    return [write(case) for case in parse(text)]


def split_answers(text: str) -> list[str]:
    """A line that starts with a letter starts an answer."""
    return re.split(r"(?m)^(?=[A-Za-z])", text)[1:]


def cells_of(piece: Piece) -> list[Cell]:
    """In reading order."""
    return [(r, c) for r, row in enumerate(piece) for c, digit in enumerate(row) if digit == "1"]


def piece_of(cells: Collection[Cell]) -> Piece:
    """The smallest grid that holds these cells."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return tuple("".join("01"[(r, c) in cells] for c in columns) for r in rows)


def validate(text: str) -> list[str]:
    """One message for each broken promise of the statement that still has a defined answer."""
    return [
        f"case {k}, piece {p}: {promise}"
        for k, case in enumerate(parse(text), 1)
        for p, piece in enumerate(case, 1)
        for promise in broken_promises(piece)
    ]


def tokenize(text: str) -> deque[Token]:
    """The tokens, then an empty one on the last line that has any."""
    lines = text.rstrip(BLANK).removesuffix(CTRL_Z).rstrip(BLANK).split("\n")
    tokens = deque(
        Token(number, word) for number, line in enumerate(lines, 1) for word in TOKEN.findall(line)
    )
    tokens.append(Token(len(lines), ""))
    return tokens


def at_closing_zero(tokens: deque[Token]) -> bool:
    """Whether the next token is a zero, which nothing may follow."""
    if set(tokens[0].text) != {"0"}:
        return False
    if tokens[1].text:
        raise tokens[0].error("a case of 0 pieces ends the input, but more input follows")
    return True


def read_number(tokens: deque[Token], name: str, most: int) -> int:
    """Read a number from 1 to `most`."""
    token = tokens.popleft()
    digits = token.text.lstrip("0")
    # The length is checked first because int() refuses very long numbers.
    if not re.fullmatch("[0-9]+", digits) or len(digits) > len(str(most)) or int(digits) > most:
        raise token.unexpected(f"{name} (1 to {most})")
    return int(digits)


def read_piece(tokens: deque[Token]) -> Piece:
    opening = tokens[0]
    height = read_number(tokens, "a piece's height", MAX_SIDE)
    width = read_number(tokens, "a piece's width", MAX_SIDE)
    piece = tuple(read_row(tokens, width) for _ in range(height))
    if not any("1" in row for row in piece):
        raise opening.error("a piece needs at least one 1")
    return piece


def read_row(tokens: deque[Token], width: int) -> str:
    if width > 1 and len(tokens[0].text) == 1:
        wanted = f"the next of a row's {width} separate digits 0/1"
        return "".join(read_digits(tokens, 1, wanted) for _ in range(width))
    return read_digits(tokens, width, f"a row of 0/1, {width} wide")


def read_digits(tokens: deque[Token], length: int, wanted: str) -> str:
    token = tokens.popleft()
    if stray := token.text.lstrip("01"):
        raise token.error(f"a row holds only 0 and 1, found {stray[0]!r}")
    if len(token.text) != length:
        raise token.unexpected(wanted)
    return token.text


def broken_promises(piece: Piece) -> Iterator[str]:
    if not is_connected(piece):
        yield "the piece is not 4-connected"
    if any("1" not in line for line in (*piece, *zip(*piece, strict=True))):
        yield "the piece has an empty row or column"


def is_connected(piece: Piece) -> bool:
    """Whether a flood from any one cell reaches all the others."""
    dry = set(cells_of(piece))
    front = [dry.pop()]
    while front:
        r, c = front.pop()
        reached = dry & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        dry -= reached
        front.extend(reached)
    return not dry
