"""LeetCode LCP 58: do six N x N jigsaw pieces (3 <= N <= 10) close into a cube?

Paste the file into LeetCode, or run it: a `shapes` list in, `true` or `false` out, until EOF.

A *strip* is one side of a piece, read clockwise, as N bits. A *pose* is a piece in one of its
8 orientations: transposed or not, then turned anticlockwise. A set of poses is a 48-bit mask,
numbered so that a turn rotates the mask, and pose 47 - p is the mirror image of pose p:

    bit    47 .. 36   35 .. 24   23 .. 12   11 10  9  8  7  6  5  4  3  2  1  0
           3 turns    2 turns    1 turn     0' 1' 2' 3' 4' 5'  5  4  3  2  1  0   (' = transposed)

`strips[pose]` is the pose's top strip. A neighbour reads that backwards, so `filling[gap]` is
the set of poses whose top strip is the gap in reverse.

Search: piece 0 lies on the lid as given, since the cube's 48 symmetries take any solution there.
Then go round the four walls, carrying the poses that could still be the base. A wall is dropped
at once if it leaves no next wall, or no base. One that fails later rules out its lookalikes.

The `@jit` functions are interpreted, or compiled by numba for a large input or SOLVER_ENGINE=jit.

Cost: O(N^2) to read, then a few masks for each wall tried, and no more walls for a larger N.
Tested in both engines against a voxel solver; testcases/lcp58/ has the worst cases found.
"""

import gc
import os
import sys
from collections.abc import Callable
from operator import itemgetter

Ints = list[int]
Stack = list[tuple[int, int, int, int]]

MIN_N, MAX_N = 3, 10
POSES, TURN, MIRROR, LAST_WALL = 48, 12, 47, 3
TOP, RIGHT, BOTTOM, LEFT = range(0, POSES, TURN)  # added to a pose, each turns that side up
ALL_POSES = (1 << POSES) - 1
PIECE_OF = [min(pose % TURN, (MIRROR - pose) % TURN) for pose in range(POSES)]
OTHER_PIECES = tuple(sum(1 << p for p in range(POSES) if PIECE_OF[p] != own) for own in PIECE_OF)

# ---- Search ----------------------------------------------------------------------------------

KERNEL: list[Callable] = []


def jit(function: Callable) -> Callable:
    """Mark a function for numba, which `compiled` loads only when it is needed."""
    KERNEL.append(function)
    return function


# One lookup checks a row and turns it into bits: ROWS[3]["110"] is 6. Another reverses MAX_N bits.
ROWS = {n: {bin(1 << n | row)[3:]: row for row in range(1 << n)} for n in range(MIN_N, MAX_N + 1)}
REVERSED = [ROWS[MAX_N][digits[::-1]] for digits in ROWS[MAX_N]]


def reversals() -> Ints:
    return REVERSED  # jitted, a numpy array: numba reads no global list


@jit
def cut_strips(n: int, rows: Ints, strips: Ints) -> bool:
    """Fill strips. False if no cube can come of them: a hole, or not 8 corner cells."""
    last, backwards, padding = n - 1, reversals(), MAX_N - n
    full, ends = (1 << n) - 1, 1 << last | 1
    corners, solid = 0, full
    for piece in range(6):
        start, mirrored = n * piece, MIRROR - piece
        top, bottom = rows[start], rows[start + last]
        corners += (top >> last) + (top & 1) + (bottom >> last) + (bottom & 1)
        # Each row shifts `columns` left and adds its two end cells, N - 1 bits apart. That leaves
        # room for all rows but the bottom one: at N = 4, the bits end as L0 L1 L2 R0 R1 R2.
        columns = top & ends
        for row in rows[start + 1 : start + last]:
            columns += columns + (row & ends)
            solid &= row
        left = columns >> last << 1 | bottom >> last
        right = columns << 1 & full | bottom & 1
        # Clockwise, the bottom and left run backwards. In the mirror, the other two do.
        strips[piece], strips[mirrored] = top, backwards[top] >> padding
        strips[piece + RIGHT], strips[mirrored - RIGHT] = right, backwards[right] >> padding
        strips[piece + BOTTOM], strips[mirrored - BOTTOM] = backwards[bottom] >> padding, bottom
        strips[piece + LEFT], strips[mirrored - LEFT] = backwards[left] >> padding, left
    return corners == 8 and solid | ends == full


@jit
def mates(gap: int, but_first: int, filling: Ints) -> int:
    """The poses whose top side meshes with a strip.

    strip  0 1 0 1 0
    gap    1 0 1 0 1    They must fill its gap, but may leave either corner to a third face:
    fits   ? 0 1 0 ?    `short` leaves the first, and `& ~1` the last.
    """
    short = gap & but_first
    return filling[gap] | filling[gap & ~1] | filling[short] | filling[short & ~1]


@jit
def turn(poses: int) -> int:
    """A quarter turn clockwise moves each pose down 12 bits. The caller drops bits above 47."""
    return poses >> TURN | poses << LEFT


@jit
def lookalikes(pose: int, strips: Ints, filling: Ints) -> int:
    """The poses, of any piece, with the same four strips as this one."""
    poses = ALL_POSES
    for side in (LEFT, BOTTOM, RIGHT, TOP):
        poses = turn(poses) & filling[strips[MIRROR - (pose + side) % POSES]]
    return poses


# numba has no bit_length. But 2**0 to 2**47 all differ modulo 53, so a remainder names its bit.
REMAINDERS = bytes(2**pose % 53 for pose in range(POSES))
POSE_OF = bytes(max(REMAINDERS.find(remainder), 0) for remainder in range(53))


@jit
def search(n: int, strips: Ints, filling: Ints, stack: Stack) -> bool:
    """Backtrack round the ring of walls, on a stack: numba cannot cache a recursive function.

    the lid's   LEFT    BOTTOM   RIGHT     TOP        Seen from outside, each wall's
             +--------+--------+--------+--------+      TOP     meets the lid,
    wall 0 < | wall 3 < wall 2 < wall 1 < wall 0 |      LEFT    the next wall's RIGHT,
             +--------+--------+--------+--------+      BOTTOM  the base, turned to have it on TOP.

    A strip's first cell is its highest bit, and `but_first` masks all its other cells. Clockwise,
    a LEFT strip runs upwards: its first cell is the lower corner, and bit 0 is the upper one.
    """
    full, but_first = (1 << n) - 1, (1 << n - 1) - 1
    under_lid = (
        mates(full - strips[TOP], but_first, filling),
        mates(full - strips[RIGHT], but_first, filling),
        mates(full - strips[BOTTOM], but_first, filling),
        mates(full - strips[LEFT], but_first, filling),
    )
    wall, unused, bases = 0, OTHER_PIECES[0], ALL_POSES
    poses = unused & under_lid[0]  # still to try as this wall
    while poses or wall:
        if not poses:
            wall -= 1
            pose, poses, unused, bases = stack[wall]
            if poses:
                poses &= ~lookalikes(pose, strips, filling)
            continue
        lowest_bit = poses & -poses
        pose, poses = POSE_OF[lowest_bit % 53], poses - lowest_bit
        rest = unused & OTHER_PIECES[pose]
        # The next wall is the third face at the upper corner, so it may leave only the lower one.
        lid_corner = strips[TURN * wall] & 1
        gap = full - (strips[(pose + LEFT) % POSES] | lid_corner)
        # `filling` gives poses whose TOP fits. The next wall touches with its RIGHT, so turn them.
        beside = turn(filling[gap] | filling[gap & but_first])
        # It must fit the lid too. After the last wall it is wall 0 again, which closes the ring.
        beside &= rest & under_lid[wall + 1] if wall < LAST_WALL else 1 << stack[0][0]
        if not beside:
            continue
        below = rest & bases & mates(full - strips[(pose + BOTTOM) % POSES], but_first, filling)
        if not below:
            continue
        if wall == LAST_WALL:  # all 12 edges mesh, so no corner is filled twice: 8 cells fill all 8
            return True
        stack[wall] = pose, poses, unused, bases
        wall, poses, unused, bases = wall + 1, beside, rest, turn(below)
    return False


@jit
def closes(n: int, rows: Ints, strips: Ints, filling: Ints, stack: Stack) -> bool:
    """`rows` are the six pieces' rows in order, as bits. The rest is room; `filling` is all 0."""
    possible, bit = cut_strips(n, rows, strips), 1
    for reversed_strip in strips[::-1]:  # of pose 0, 1, 2 ...
        filling[reversed_strip] += bit
        bit += bit
    return possible and search(n, strips, filling, stack)


class Solution:
    def composeCube(self, shapes: list[list[str]]) -> bool:
        try:
            a, b, c, d, e, f = shapes
            [n] = {*map(len, shapes)}  # all heights are one number
            rows = itemgetter(*a, *b, *c, *d, *e, *f)(ROWS[n])
        except (TypeError, ValueError, KeyError):
            raise ValueError("expected six N x N pieces of 0 and 1, with N from 3 to 10") from None
        return closes(n, rows, [0] * POSES, [0] * (1 << n), [(0, 0, 0, 0)] * LAST_WALL)


# ---- Reading stdin. Bad input raises ValueError(position, what was expected) -----------------

QUOTE, APOSTROPHE, COMMA, LETTER_S = b"\"',s"
BLANK = bytes(byte in b" \t\n\v\f\r" for byte in range(256))
CELL = tuple(b"01".index(byte) if byte in b"01" else -(1 << MAX_N) for byte in range(256))
INPUT_LABEL = r"\u8f93\u5165\uff1a(?=\s*[s\[])"  # LeetCode China's "Input:", before a case
SENTINEL = bytes(MAX_N + 2)  # matches nothing and is a row long, so no read passes the end


@jit
def expect(data: memoryview, pos: int, marks: bytes) -> int:
    """Step over these marks, and any blanks around them."""
    for mark in marks:
        while data[pos] != mark:
            if not BLANK[data[pos]]:
                raise ValueError(pos, marks)
            pos += 1
        pos += 1
    while BLANK[data[pos]]:
        pos += 1
    return pos


@jit
def read_case(data: memoryview, pos: int, rows: Ints) -> tuple[int, int]:
    """Fill rows, and return (next position, n)."""
    pos = expect(data, pos, b"shapes=[[" if data[pos] == LETTER_S else b"[[")
    n = MIN_N
    while n < MAX_N and CELL[data[pos + n + 1]] >= 0:
        n += 1
    for r in range(1, 6 * n + 1):
        quote, row, end = data[pos], 0, pos + n + 1
        for byte in data[pos + 1 : end]:
            row += row + CELL[byte]  # after a stray byte it stays negative
        if row < 0 or (quote != QUOTE and quote != APOSTROPHE) or data[end] != quote:
            raise ValueError(pos, b"N digits 0 or 1 in quotes, with one N from 3 to 10")
        rows[r - 1], pos = row, end + 2
        if r % n == 0:
            pos = expect(data, end + 1, b"],[" if r < 6 * n else b"]]")
        elif data[end + 1] != COMMA or data[pos] != quote:
            pos = expect(data, end + 1, b",")
    return pos, n


def zeros(size: int) -> Ints:
    return [0] * size  # jitted, a numpy array, which numba indexes faster


@jit
def solve(data: memoryview, pos: int, out: bytearray, size: int) -> tuple[int, int]:
    """Answer a few cases and return the new pos and size. Ctrl-C is heard only between calls."""
    rows, strips, filling = zeros(6 * MAX_N), zeros(POSES), zeros(1 << MAX_N)
    pos, stack = expect(data, pos, b""), [(0, 0, 0, 0)] * LAST_WALL
    for _ in range(1024):
        if pos >= len(data) - len(SENTINEL):
            break
        pos, n = read_case(data, pos, rows)
        for byte in b"true\n" if closes(n, rows, strips, filling, stack) else b"false\n":
            out[size] = byte
            size += 1
        for strip in strips:
            filling[strip] = 0
    return pos, size


def answer(text: bytearray, kernel: Callable) -> tuple[bytearray, str]:
    """The answers up to any malformed case, and what is wrong with that."""
    end, out, fault = len(text), bytearray(len(text) // 20 + 1), ""  # no answer is 1/20 of its case
    text += SENTINEL
    pos = size = 0
    try:
        while pos < end:
            pos, size = kernel(memoryview(text), pos, out, size)
    except ValueError as error:
        pos, wanted = error.args
        case, line = out.count(b"\n") + 1, text.count(b"\n", 0, pos) + 1
        found = repr(text[pos:end][:16].decode(errors="ignore")) if pos < end else "the end"
        fault = f"case {case}, line {line}: expected {wanted.decode()} but found {found}"
    return out[: out.index(0)], fault


def read_stdin() -> bytearray:
    """As UTF-8, without a BOM or labels, and with no blanks or Ctrl-Z at the end."""
    text = bytearray()
    while block := os.read(0, 1 << 16):  # copying one big read would slow jitted cases by a fifth
        text += block
    if not text.isascii():
        import json
        import re

        decoded = text.decode(json.detect_encoding(text), "replace")
        text = bytearray(re.sub(INPUT_LABEL, "", decoded).encode())
    while text and text[-1] in b" \t\n\v\f\r\x1a":
        text.pop()
    return text


# ---- Engine: SOLVER_ENGINE is python, jit or auto --------------------------------------------

JIT_FROM = 8_000_000  # bytes of input: about 1 s of interpreting, far more than a judge's data


def compiled() -> Callable:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numba.extending
    import numpy

    for function in KERNEL:
        numba.extending.register_jitable(forceinline=True)(function)
    numba.extending.overload(zeros)(lambda size: lambda size: numpy.zeros(size, numpy.int64))
    table = numpy.array(REVERSED)
    numba.extending.overload(reversals)(lambda: lambda: table)
    signature = numba.typeof((memoryview(bytearray()), 0, bytearray(), 0)).types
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
        print(f"lcp58: {fault}", file=sys.stderr)
    return 2 if fault else 0


# LeetCode also runs this as __main__, after defining ListNode, and reads the input itself.
# judge: program and class
if __name__ == "__main__" and "ListNode" not in globals():
    sys.exit(main())
