"""Luogu P3969, [TJOI2014] 拼图: do these pieces tile a 4 x 4 board in no way, one way or many?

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

Cost: O(N) masks a placement: 19 typically, 1,948 in the worst legal case found.
Tested in both engines against a solver on sets of cells; see testcases/p3969/.
"""

import gc
import os
import sys
import time

Ints = list[int]  # a numpy array when jitted
Work = tuple[Ints, ...]
TYPE_CHECKING = False  # importing typing would nearly double the start-up
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Engine = tuple[Callable[..., tuple[int, int, int]], Work, int]  # kernel, arrays, bytes a call

# ---- Tables ----------------------------------------------------------------------------------

MAX_PIECES, MAX_SIDE = 16, 100
FULL = 0xFFFF
# TOP_LEFTS[4 * (height - 1) + width - 1]: where a box of that size can have its top left corner.
TOP_LEFTS = tuple(
    sum(1 << 4 * r + c for r in range(5 - height) for c in range(5 - width))
    for height in range(1, 5)
    for width in range(1, 5)
)

SPACE, TAB, NEWLINE, RETURN, ZERO, ONE = b" \t\n\r01"
NO_WAY, ONE_WAY, MANY_WAYS = b"No solution\n", b"Yes, only one!\n", b"Yes, many!\n"
SENTINEL = b"\n\0\0"
WORK_SIZES = (MAX_PIECES + 1,) * 6

# ---- Reading a case: nothing matches the sentinel's NULs, so no read passes the end ----------


def reject(pos: int, cause: str) -> None:
    raise ValueError(pos, cause)


def next_token(data: bytearray, pos: int) -> int:
    """From the end of a token, or the start of the input, to the start of the next token."""
    start = pos
    while data[pos] == SPACE or TAB <= data[pos] <= RETURN:
        pos += 1
    if pos == start and pos:
        if (data[pos] ^ ZERO) < 2:
            reject(pos, "a row is neither one token of c cells nor c tokens of one")
        reject(pos, "expected a space or a line end")
    return pos


def read_number(data: bytearray, pos: int, low: int, high: int) -> tuple[int, int]:
    """Return (position of the next token, value)."""
    start = pos
    value = 0
    while (data[pos] ^ ZERO) <= 9 and value <= high:
        value = 10 * value + (data[pos] ^ ZERO)
        pos += 1
    if pos == start:
        reject(pos, "expected a number")
    if value < low or value > high:
        reject(start, "a piece side is outside 1 to 100" if low else "N is over 16")
    return next_token(data, pos), value


def read_piece(data: bytearray, pos: int) -> tuple[int, int, int, int]:
    """Return (next position, shape, anchors, area). Too large a piece has no anchors."""
    start = pos
    pos, height = read_number(data, pos, 1, MAX_SIDE)
    pos, width = read_number(data, pos, 1, MAX_SIDE)
    shape = area = top = first = bottom = right = 0
    left = width
    for r in range(height):
        spaced = data[pos + 1] <= SPACE
        for c in range(width):
            if spaced and c:
                pos = next_token(data, pos)
            if data[pos] == ONE:
                if not area:
                    top, first = r, c
                area += 1
                shape |= 1 << ((4 * (r - top) + c - first) & 15)  # wraps only if too large
                bottom = r
                left = c if c < left else left
                right = c if c > right else right
            elif data[pos] != ZERO:
                if data[pos] == SPACE or TAB <= data[pos] <= RETURN:
                    reject(pos, "a row has fewer than c cells")
                reject(pos, "expected 0 or 1")
            pos += 1
        pos = next_token(data, pos)
    if not area:
        reject(start, "a piece has no 1")
    if bottom - top > 3 or right - left > 3:
        return pos, 0, 0, 0
    return pos, shape, TOP_LEFTS[4 * (bottom - top) + right - left] << (first - left), area


def read_kinds(data: bytearray, pos: int, n: int, work: Work) -> tuple[int, int, int]:
    """Read n pieces and merge equal ones. Return (next position, kinds, mask of twins)."""
    shapes, anchors, stock, numbers, _, _ = work
    kinds = twins = total = 0
    for number in range(1, n + 1):
        pos, shape, anchor, area = read_piece(data, pos)
        total += area
        shapes[kinds], anchors[kinds], stock[kinds], numbers[kinds] = shape, anchor, 0, number
        kind = 0  # the piece now stands last, so this scan ends there at the latest
        while shapes[kind] != shape or anchors[kind] != anchor:
            kind += 1
        stock[kind] += 1
        if kind == kinds:
            kinds += 1
        else:
            twins |= 1 << kind
    return pos, kinds if total >= 16 else 0, twins  # too few cells leave nothing worth trying


# ---- Search: a move is stored as (the board before it) << 4 | kind ---------------------------


def search(kinds: int, twins: int, work: Work) -> int:
    """Count tilings up to 2 and keep the first. On a stack: numba cannot cache recursion."""
    shapes, anchors, stock, _, moves, tiling = work
    board = depth = start = found = 0
    while True:
        cell = ~board & (board + 1)  # the lowest 0 bit; on a full board, no piece's anchor
        for kind in range(start, kinds):
            if stock[kind] and not (~anchors[kind] & cell | shapes[kind] * cell & board):
                moves[depth] = board << 4 | kind
                stock[kind] -= 1
                board |= shapes[kind] * cell
                depth, start = depth + 1, 0
                break
        else:
            if board == FULL:
                for i in range(depth):
                    if found or twins >> (moves[i] & 15) & 1:
                        return 2
                    tiling[i] = moves[i]
                tiling[depth] = FULL << 4
                found = 1
            if not depth:
                return found
            depth -= 1
            board, kind = moves[depth] >> 4, moves[depth] & 15
            stock[kind] += 1
            start = kind + 1


def write(out: bytearray, size: int, text: bytes) -> int:
    for byte in text:
        out[size] = byte
        size += 1
    return size


def write_tiling(out: bytearray, size: int, work: Work) -> int:
    _, _, _, numbers, _, tiling = work
    for bit in range(16):
        move = 0
        while not tiling[move + 1] >> (4 + bit) & 1:  # until the move that leaves it covered
            move += 1
        number = numbers[tiling[move] & 15]
        if number > 9:
            out[size] = ONE
            size += 1
        out[size] = ZERO + number % 10
        size += 1
        if bit % 4 == 3:
            out[size] = NEWLINE
            size += 1
    return size


def solve(data: bytearray, pos: int, stop: int, out: bytearray, work: Work) -> tuple[int, int, int]:
    """The kernel: answer the cases that start before stop. Return (pos, cases, bytes in out)."""
    cases = size = 0
    while pos < stop:
        start = pos
        pos, n = read_number(data, pos, 0, MAX_PIECES)
        if n == 0:
            if pos < len(data) - len(SENTINEL):
                reject(start, "N is 0, which ends the input, but more follows")
            break
        pos, kinds, twins = read_kinds(data, pos, n, work)
        found = search(kinds, twins, work)
        if found == 1:
            size = write_tiling(out, write(out, size, ONE_WAY), work)
        else:
            size = write(out, size, MANY_WAYS if found else NO_WAY)
        cases += 1
    return pos, cases, size


HELPERS = reject, next_token, read_number, read_piece, read_kinds, search, write, write_tiling

# ---- Engine switch: SOLVER_ENGINE is python, jit or auto -------------------------------------

CACHE_KEY = f"p3969_{__name__}"  # numba's cache is only good for the module name that wrote it
WARM_SECONDS, COLD_SECONDS = 0.7, 3.5  # to load numba, with and without that cache


def interpreted() -> "Engine":
    return solve, tuple([0] * size for size in WORK_SIZES), 1 << 10


def jitted() -> "Engine":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.disable()  # what numba loads lives until exit: sweeping it only costs time
    try:
        return compiled()
    finally:
        gc.freeze()
        gc.enable()


def compiled() -> "Engine":
    import numba.extending
    import numpy

    for helper in HELPERS:  # only reject allocates; _nrt=False spares the rest numba's refcounts
        hot = helper is not reject
        numba.extending.register_jitable(forceinline=hot, _nrt=not hot)(helper)
    work = tuple(numpy.zeros(size, numpy.int64) for size in WORK_SIZES)
    no_cases = bytearray(1), 0, 0, bytearray(1), work
    solve.__qualname__ = CACHE_KEY
    try:
        kernel = numba.njit(cache=True)(solve)
        try:
            kernel(*no_cases)
        except Exception:  # the cache is unreadable: start it afresh
            kernel.recompile()
            kernel(*no_cases)
    except Exception:  # there is nowhere to write one
        kernel = numba.njit(solve)
        kernel(*no_cases)
    return kernel, work, 1 << 17


def seconds_to_load() -> float:
    source = solve.__code__.co_filename
    cache = os.environ.get("NUMBA_CACHE_DIR") or os.path.dirname(source) + "/__pycache__"
    ending = f".py3{sys.version_info.minor}.nbi"
    paths = (f"{folder}/{name}" for folder, _, names in os.walk(cache) for name in names)
    ours = (path for path in paths if CACHE_KEY in path and path.endswith(ending))
    fresh = any(os.path.getmtime(path) >= os.path.getmtime(source) for path in ours)
    return WARM_SECONDS if fresh else COLD_SECONDS


def answer_all(data: bytearray, engine: str) -> "Iterator[bytearray]":
    """Yield the output slice by slice. Bad input ends it with a ValueError."""
    try:
        kernel, work, step = jitted() if engine == "jit" else interpreted()
    except Exception as error:
        raise ValueError(f"SOLVER_ENGINE=jit needs a working numba: {error!r:.200}") from None
    end = len(data)
    data += SENTINEL
    pos, answered = next_token(data, 0), 0
    lap_time, lap_pos = time.process_time(), pos
    while pos < end:
        out = bytearray(2 * step + 64)  # no answer is twice as long as its case, or over 64 bytes
        try:
            pos, cases, size = kernel(data, pos, min(pos + step, end), out, work)
        except ValueError as error:
            if step == 1:
                raise ValueError(f"case {answered + 1}, {describe(data, *error.args)}") from None
            step = 1  # go over the slice again case by case, to answer up to the bad one
            continue
        answered += cases
        yield out[:size]
        if engine == "auto" and (lap := time.process_time() - lap_time) > 0.05:
            left = lap * (end - pos) / (pos - lap_pos)
            try:  # spend a fifth of the price first, in case only the opening cases are hard
                if min(left, 5 * time.process_time()) > seconds_to_load():
                    kernel, work, step = jitted()
                    engine = "jit"
            except Exception:  # numba is missing or broken
                engine = "python"
            lap_time, lap_pos = time.process_time(), pos


# ---- Input and output ------------------------------------------------------------------------


def describe(data: bytearray, pos: int, cause: str) -> str:
    end = len(data) - len(SENTINEL)
    if pos >= end:
        cause = "the input ends in the middle of the case"
    elif cause.startswith("expected"):
        cause += f", found {data[pos : pos + 4].decode(errors='replace')[0]!r}"
    return f"line {data.count(NEWLINE, 0, min(pos, end)) + 1}: {cause}"


def read_input() -> bytearray:
    """All of stdin, without a BOM at the start, or blanks and Ctrl-Z at the end."""
    data = bytearray()
    with open(0, "rb", closefd=False) as stdin:
        while block := stdin.read(1 << 16):
            data += block
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = bytearray(data.decode("utf-16", "replace").encode())
    if data.startswith(b"\xef\xbb\xbf"):
        del data[:3]
    while data and data[-1] in b" \t\n\v\f\r\x1a":
        data.pop()
    return data


def main() -> int:
    engine = os.environ.get("SOLVER_ENGINE") or "auto"
    try:
        if engine not in ("python", "jit", "auto"):
            raise ValueError(f"SOLVER_ENGINE is python, jit or auto, not {engine!r}")
        with open(1, "wb", closefd=False) as stdout:
            stdout.writelines(answer_all(read_input(), engine))
    except (ValueError, OSError) as error:
        print(f"p3969: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
