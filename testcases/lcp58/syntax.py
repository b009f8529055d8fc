"""LCP 58 input: read it, write it, and hold it to the statement.

A case is a list of six pieces, a piece a list of N rows, a row a quoted string of N digits 0/1.
"""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

PIECES = 6
MIN_SIDE = 3
MAX_SIDE = 10

BLANK = " \t\n\r\v\f"
CTRL_Z = "\x1a"
TOKEN = re.compile(rf"""输入：|shapes|"[^"]*"|'[^']*'|[^{BLANK}]""")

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
    while tokens[0].text:
        cases.append(read_case(tokens))
    return cases


def write(case: Case) -> str:
    """The canonical text of one case."""
    return json.dumps(case, separators=(",", ":")) + "\n"


def split(text: str) -> list[str]:
    """The canonical text of each case."""
    return [write(case) for case in parse(text)]


def validate(text: str) -> list[str]:
    """One message for each broken promise of the statement that still has a defined answer."""
    return [
        f"case {k}, piece {p}: {promise}"
        for k, case in enumerate(parse(text), 1)
        for p, piece in enumerate(case, 1)
        for promise in broken_promises(piece)
    ]


def toggled(case: Case, p: int, r: int, c: int) -> Case:
    """The case with one cell of piece p filled or emptied."""
    rows = list(case[p])
    rows[r] = rows[r][:c] + "10"[int(rows[r][c])] + rows[r][c + 1 :]
    return (*case[:p], tuple(rows), *case[p + 1 :])


def tokenize(text: str) -> deque[Token]:
    """The tokens, then an empty one on the last line that has any."""
    lines = text.rstrip(BLANK).removesuffix(CTRL_Z).rstrip(BLANK).split("\n")
    tokens = deque(
        Token(number, word) for number, line in enumerate(lines, 1) for word in TOKEN.findall(line)
    )
    tokens.append(Token(len(lines), ""))
    return tokens


def accept(tokens: deque[Token], text: str) -> bool:
    """Take the next token if it is `text`."""
    if tokens[0].text != text:
        return False
    tokens.popleft()
    return True


def expect(tokens: deque[Token], text: str, wanted: str) -> None:
    if not accept(tokens, text):
        raise tokens[0].unexpected(wanted)


def read_case(tokens: deque[Token]) -> Case:
    accept(tokens, "输入：")
    if accept(tokens, "shapes"):
        expect(tokens, "=", "'=' after 'shapes'")
    expect(tokens, "[", "'[' to open a case")
    pieces = [read_piece(tokens, side=None)]
    while accept(tokens, ","):
        pieces.append(read_piece(tokens, side=len(pieces[0])))
    closing = tokens[0]
    expect(tokens, "]", "',' or ']' after a piece")
    if len(pieces) != PIECES:
        raise closing.error(f"a case needs {PIECES} pieces, found {len(pieces)}")
    return tuple(pieces)


def read_piece(tokens: deque[Token], side: int | None) -> Piece:
    expect(tokens, "[", "'[' to open a piece")
    rows = [read_row(tokens, side)]
    side = len(rows[0])
    while accept(tokens, ","):
        rows.append(read_row(tokens, side))
    closing = tokens[0]
    expect(tokens, "]", "',' or ']' after a row")
    if len(rows) != side:
        raise closing.error(f"a piece {side} wide needs {side} rows, found {len(rows)}")
    return tuple(rows)


def read_row(tokens: deque[Token], side: int | None) -> str:
    """Read one row; `side` is None for the first of a case, which sets N."""
    token = tokens.popleft()
    if not token.text.startswith(('"', "'")):
        raise token.unexpected("a row in quotes")
    if len(token.text) == 1:
        raise token.error(f"a row opens with {token.text} but no {token.text} closes it")
    row = token.text[1:-1]
    if stray := row.lstrip("01"):
        raise token.error(f"a row holds only 0 and 1, found {stray[0]!r}")
    if side is not None and len(row) != side:
        raise token.error(f"a row is {len(row)} wide, but the case's first row is {side} wide")
    if not MIN_SIDE <= len(row) <= MAX_SIDE:
        raise token.error(f"a row must be {MIN_SIDE} to {MAX_SIDE} wide, found {len(row)}")
    return row


def broken_promises(piece: Piece) -> Iterator[str]:
    if any("0" in row[1:-1] for row in piece[1:-1]):
        yield "the interior is hollow"
    if not is_connected(piece):
        yield "the piece is not 4-connected"


def is_connected(piece: Piece) -> bool:
    """Whether a flood from any one cell reaches all the others."""
    dry = {(r, c) for r, row in enumerate(piece) for c, digit in enumerate(row) if digit == "1"}
    front = [dry.pop()] if dry else []
    while front:
        r, c = front.pop()
        reached = dry & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        dry -= reached
        front.extend(reached)
    return not dry
