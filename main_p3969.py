"""Luogu P3969, [TJOI2014]: do these pieces tile a 4 x 4 board in no way, one way or many?

Cases until EOF: N <= 16, then N pieces, each `r c` and r rows of c cells. Pieces are not turned
or flipped, are told apart by number, and may be left over.

The *board* is 16 bits. A piece's *shape* is its cells counted from its first one, so putting that
first cell on `cell`, a mask of one bit, is `shape * cell`. Its *anchors* are the cells where doing
so keeps the piece on the board:

    board bits      piece     shape = bits 0, 3, 4     anchors
     0  1  2  3      . 1       . 0                     . x x x
     4  5  6  7      1 1       3 4                     . x x x
     8  9 10 11                                        . x x x
    12 13 14 15                                        . . . .

Search: the lowest empty cell can only be some piece's first cell, so try each piece there. This
meets every tiling once. Equal pieces are one *kind*, tried once; a tiling that uses a kind with
*twins* is already two tilings. The search stops at the second.

The `@jit` functions are interpreted, or compiled by numba for a large input or SOLVER_ENGINE=jit.

Cost: O(N) masks a placement; testcases/p3969/ has the worst cases found.
Tested in both engines against a solver on sets of cells.
"""

import gc
import os
import sys
from collections.abc import Callable

Ints = list[int]

MAX_PIECES, MAX_SIDE = 16, 100
FULL, FIRST_ROW, FIRST_COLUMN = 0xFFFF, 0x000F, 0x1111
TWINS = 0  # in place of a piece's number, for a kind that has several

# ---- Search ----------------------------------------------------------------------------------

KERNEL: list[Callable] = []


def jit(function: Callable) -> Callable:
    """Mark a function for numba, which `compiled` loads only when it is needed."""
    KERNEL.append(function)
    return function


@jit
def add_cell(shape: int, anchors: int, down: int, across: int) -> tuple[int, int]:
    """Grow a piece by a cell that lies so far down and across from its first one."""
    if down > 3 or across > 3 or across < -3:
        return shape, 0  # too large for the board
    # The rows, and the columns, from which that step stays on the board:
    rows = FIRST_COLUMN >> 4 * down
    columns = FIRST_ROW >> across if across > 0 else (FIRST_ROW << -across) & FIRST_ROW
    # `rows * columns` copies the columns into each of those rows: it is the cells in both sets.
    return shape | 1 << (4 * down + across), anchors & (rows * columns)


@jit
def kind_of(shape: int, anchor: int, kinds: int, shapes: Ints, anchors: Ints) -> int:
    """The kind of a piece's twin, or else a new one after the `kinds` known so far."""
    shapes[kinds], anchors[kinds] = shape, anchor  # so the scan ends there at the latest
    kind = 0
    while shapes[kind] != shape or anchors[kind] != anchor:
        kind += 1
    return kind


@jit
def search(
    kinds: int, shapes: Ints, anchors: Ints, stock: Ints, numbers: Ints, moves: Ints, tiling: Ints
) -> int:
    """Count tilings up to 2 and keep the first. On a stack: numba cannot cache recursion.

    A move is a kind and the cells that it covers: `kind << 16 | cells`.
    """
    board = depth = kind = found = 0
    while True:
        cell = ~board & (board + 1)  # adding 1 carries up to the lowest empty cell
        while kind < kinds:
            if stock[kind]:
                cells = shapes[kind] * cell
                overlap, overhang = cells & board, cell & ~anchors[kind]
                if not (overlap | overhang):
                    break
            kind += 1
        if kind < kinds:
            moves[depth] = kind << 16 | cells
            stock[kind] -= 1
            board, depth, kind = board | cells, depth + 1, 0
            if board == FULL:  # keep this tiling, unless it or a swap of twins makes a second
                for i in range(depth):
                    if found or numbers[moves[i] >> 16] == TWINS:
                        return 2
                    tiling[i] = moves[i]
                # The next `cell` is bit 16, which is no kind's anchor. So nothing fits there,
                # and the search backs out to look for a second tiling.
                found = 1
        elif depth:
            depth -= 1
            kind, cells = moves[depth] >> 16, moves[depth] & FULL
            stock[kind] += 1
            board, kind = board ^ cells, kind + 1
        else:
            return found


# ---- Reading stdin. Bad input raises ValueError(position, what was expected) -----------------

ZERO, ONE, NEWLINE = b"01\n"
BLANK = bytes(byte in b" \t\n\v\f\r" for byte in range(256))
SENTINEL = b" \0\0"  # nothing matches a NUL, so no read passes the end


@jit
def skip_blanks(data: bytearray, pos: int) -> int:
    while BLANK[data[pos]]:
        pos += 1
    return pos


@jit
def read_number(data: bytearray, pos: int) -> tuple[int, int]:
    """Return (next position, value). The value is -1 if the token is no number."""
    value = 0
    while (data[pos] ^ ZERO) <= 9 and value <= MAX_SIDE:
        value = 10 * value + data[pos] - ZERO
        pos += 1
    value = value if BLANK[data[pos]] else -1
    return skip_blanks(data, pos), value


@jit
def read_piece(data: bytearray, start: int) -> tuple[int, int, int, int]:
    """Return (next position, shape, anchors, area)."""
    pos, height = read_number(data, start)
    pos, width = read_number(data, pos)
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise ValueError(start, b"a piece's r and c, each from 1 to 100")
    shape, anchors = 1, FULL  # of the first cell alone
    area = first_r = first_c = 0
    for r in range(height):
        spaced = BLANK[data[pos + 1]]  # a row is one token of c cells, or c tokens of one
        for c in range(width):
            if data[pos] == ONE:
                if area:
                    shape, anchors = add_cell(shape, anchors, r - first_r, c - first_c)
                else:
                    first_r, first_c = r, c
                area += 1
            elif data[pos] != ZERO:
                raise ValueError(pos, b"a row's next 0 or 1")
            pos += 1
            if spaced or c == width - 1:
                if not BLANK[data[pos]]:
                    raise ValueError(pos, b"a space or a line end")
                pos = skip_blanks(data, pos + 1)
    if not area:
        raise ValueError(start, b"a piece with a 1 in it")
    return pos, shape, anchors, area


@jit
def read_kinds(
    data: bytearray, start: int, shapes: Ints, anchors: Ints, stock: Ints, numbers: Ints
) -> tuple[int, int]:
    """Read a case. Return (next position, number of kinds)."""
    pos, n = read_number(data, start)
    if not 1 <= n <= MAX_PIECES:
        raise ValueError(start, b"N from 1 to 16, or a 0 with nothing after it")
    kinds = total = 0
    for number in range(1, n + 1):
        pos, shape, anchor, area = read_piece(data, pos)
        total += area if anchor else 0
        kind = kind_of(shape, anchor, kinds, shapes, anchors)
        if kind == kinds:
            stock[kind], numbers[kind], kinds = 1, number, kinds + 1
        else:
            stock[kind], numbers[kind] = stock[kind] + 1, TWINS
    return pos, kinds if total >= 16 else 0  # too few cells leave nothing worth trying


@jit
def write(out: bytearray, size: int, text: bytes) -> int:
    for byte in text:
        out[size] = byte
        size += 1
    return size


@jit
def write_tiling(out: bytearray, size: int, numbers: Ints, tiling: Ints) -> int:
    for bit in range(16):
        move = 0
        while not tiling[move] >> bit & 1:
            move += 1
        number = numbers[tiling[move] >> 16]
        if number > 9:
            out[size] = ONE
            size += 1
        out[size], out[size + 1] = ZERO + number % 10, NEWLINE
        size += 2 if bit % 4 == 3 else 1  # only a row's last cell keeps its newline
    return size


def zeros(size: int) -> Ints:
    return [0] * size  # jitted, a numpy array, which numba indexes faster


@jit
def solve(data: bytearray, pos: int, out: bytearray, size: int) -> tuple[int, int]:
    """Answer a few cases and return the new pos and size. Ctrl-C is heard only between calls."""
    shapes, anchors, stock = zeros(MAX_PIECES), zeros(MAX_PIECES), zeros(MAX_PIECES)
    numbers, moves, tiling = zeros(MAX_PIECES), zeros(MAX_PIECES), zeros(MAX_PIECES)
    pos, end = skip_blanks(data, pos), len(data) - len(SENTINEL)
    closing_zero = end + 1, 0  # as read_number returns it: only the sentinel's blank follows
    for _ in range(128):
        if pos >= end or read_number(data, pos) == closing_zero:
            return end, size
        pos, kinds = read_kinds(data, pos, shapes, anchors, stock, numbers)
        found = search(kinds, shapes, anchors, stock, numbers, moves, tiling)
        if found == 1:
            size = write_tiling(out, write(out, size, b"Yes, only one!\n"), numbers, tiling)
        else:
            size = write(out, size, b"Yes, many!\n" if found else b"No solution\n")
    return pos, size


def answer(text: bytearray, kernel: Callable) -> tuple[bytearray, str]:
    """The answers up to any malformed case, and what is wrong with that."""
    end, out, fault = len(text), bytearray(2 * len(text) + 1), ""  # no answer is twice its case
    text += SENTINEL
    pos = size = 0
    try:
        while pos < end:
            pos, size = kernel(text, pos, out, size)
    except ValueError as error:
        pos, wanted = error.args
        case, line = out.count(b"Yes") + out.count(b"No") + 1, text.count(b"\n", 0, pos) + 1
        found = repr(text[pos:end][:16].decode(errors="ignore")) if pos < end else "the end"
        fault = f"case {case}, line {line}: expected {wanted.decode()} but found {found}"
    return out[: out.index(0)], fault


def read_stdin() -> bytearray:
    """As UTF-8, without a BOM at the start, or blanks and Ctrl-Z at the end."""
    with open(0, "rb", closefd=False) as stdin:
        text = stdin.read()
    if not text.isascii():
        import json

        text = text.decode(json.detect_encoding(text), "replace").encode()
    return bytearray(text.rstrip(b" \t\n\v\f\r\x1a"))


# ---- Engine: SOLVER_ENGINE is python, jit or auto --------------------------------------------

JIT_FROM = 2_500_000  # bytes of input: about 2 s of interpreting, far more than a judge's data


def compiled() -> Callable:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numba.extending
    import numpy

    for function in KERNEL:
        numba.extending.register_jitable(forceinline=True)(function)
    numba.extending.overload(zeros)(lambda size: lambda size: numpy.zeros(size, numpy.int64))
    signature = numba.typeof((bytearray(), 0, bytearray(), 0)).types
    try:
        return numba.njit(signature, cache=True)(solve)
    except Exception:  # the cache is damaged, or there is nowhere to write one
        return numba.njit(signature)(solve)
    finally:
        gc.freeze()


def kernel_for(size: int) -> Callable:
    engine = os.environ.get("SOLVER_ENGINE") or "auto"
    if engine not in ("python", "jit", "auto"):
        raise ValueError(f"SOLVER_ENGINE is python, jit or auto, not {engine!r}")
    gc.disable()  # what numba loads lives until exit, so collecting it only costs time
    try:
        return compiled() if engine == "jit" or (engine == "auto" and size >= JIT_FROM) else solve
    except Exception as error:
        if engine == "jit":  # numba wraps its report once for each caller, so take the innermost
            cause = str(error).split("nopython mode pipeline")[-1].split("During: Pass")[0]
            raise ValueError(f"jitting failed: {cause.strip()}") from None
        return solve
    finally:
        gc.enable()


def main() -> int:
    try:
        text = read_stdin()
        answers, fault = answer(text, kernel_for(len(text)))
        with open(1, "wb", closefd=False) as stdout:
            stdout.write(answers)
    except (ValueError, OSError) as error:
        fault = str(error)
    if fault:
        print(f"p3969: {fault}", file=sys.stderr)
    return 2 if fault else 0


if __name__ == "__main__":
    sys.exit(main())
