"""LeetCode LCP 58: do six N x N jigsaw pieces (3 <= N <= 10) close into a cube?

Paste the file into LeetCode, or run it: a `shapes` list in, `true` or `false` out, until EOF.

A *strip* is one side of a piece, read clockwise, as N bits. A *pose* is a piece in one of its
8 orientations: mirrored left to right or not, then turned anticlockwise. Poses are numbered so
that a set of them is a 48-bit mask, and turning every pose in a set rotates that mask:

    bit    47 .. 36   35 .. 24   23 .. 12   11 10  9  8  7  6  5  4  3  2  1  0
           3 turns    2 turns    1 turn     5' 5   4' 4  3' 3  2' 2  1' 1  0' 0   (' = mirrored)

`strips[pose]` is the pose's top strip, and `having[strip]` is the set of poses with that on top.

Search: piece 0 lies on the lid as given, since the cube's 48 symmetries take any solution
there. The poses left for the next face are the unused ones AND, for each neighbour already
down, those whose strip is the XOR-complement of the neighbour's. No corner may be filled
twice, so 8 corner cells fill them all. A pose that fails rules out its lookalikes.

The `@jit` functions are interpreted, or compiled by numba for a large input or SOLVER_ENGINE=jit.

Cost: O(N^2) to read, then a few masks a placement, and no more placements for a larger N.
Tested in both engines against a voxel solver; testcases/lcp58/ has the worst cases found.
"""

import gc
import os
import sys
from collections.abc import Callable

Ints = list[int]

MIN_N, MAX_N = 3, 10
ALL_POSES = (1 << 48) - 1
PIECE_POSES = sum(0b11 << 12 * turns for turns in range(4))  # of piece 0

# ---- Search ----------------------------------------------------------------------------------

KERNEL: list[Callable] = []


def jit(function: Callable) -> Callable:
    """Mark a function for numba, which `compiled` loads only when it is needed."""
    KERNEL.append(function)
    return function


REVERSED = bytes(int(f"{bits:05b}"[::-1], 2) for bits in range(32))  # half a strip, backwards


@jit
def reverse(strip: int, n: int) -> int:
    return (REVERSED[strip & 31] << 5 | REVERSED[strip >> 5]) >> (MAX_N - n)


@jit
def turn(poses: int, side: int) -> int:
    """From poses with some top strip to the poses that have it on the given side."""
    return (poses >> 12 * side | poses << 48 - 12 * side) & ALL_POSES


@jit
def cut_strips(n: int, rows: Ints, strips: Ints) -> bool:
    """Fill strips. False if no cube can come of them: a hole, or not 8 corner cells."""
    corners = holes = 0
    for piece in range(6):
        top, bottom = rows[n * piece], rows[n * piece + n - 1]
        left, right = top >> n - 1, top & 1
        corners += left + right + (bottom >> n - 1) + (bottom & 1)
        for r in range(n * piece + 1, n * piece + n - 1):
            row = rows[r]
            holes |= ~row
            left, right = left << 1 | row >> n - 1, right << 1 | row & 1
        left, right = left << 1 | bottom >> n - 1, right << 1 | bottom & 1
        pose = 2 * piece  # clockwise, the bottom and left run backwards; in a mirror, the others
        strips[pose], strips[pose + 1] = top, reverse(top, n)
        strips[pose + 12], strips[pose + 13] = right, left
        strips[pose + 24], strips[pose + 25] = reverse(bottom, n), bottom
        strips[pose + 36], strips[pose + 37] = reverse(left, n), reverse(right, n)
    inside = (1 << n - 1) - 2  # a row without its two ends
    return corners == 8 and not holes & inside


#      0-------1      Each face lists its corners clockwise from outside: the lid, the four walls,
#     /|      /|      then the base. It starts at the corner that puts first its sides toward
#    3-------2 |      earlier faces, and it has NEIGHBOURS_BEFORE of those.
#    | 4-----|-5
#    |/      |/
#    7-------6
FACES = ((0, 1, 2, 3), (1, 0, 4, 5), (2, 1, 5, 6), (3, 2, 6, 7), (4, 0, 3, 7), (7, 6, 5, 4))
SIDES = [(face[side], face[(side + 1) % 4]) for face in FACES for side in range(4)]
ACROSS = bytes(SIDES.index((b, a)) for a, b in SIDES)  # 4 * face + side -> the side it touches
NEIGHBOURS_BEFORE = bytes(sum(s < f for s in ACROSS[f : f + 4]) for f in range(0, 24, 4))
# A pose in a mirror is its piece flipped, and turned as far the other way.
MIRRORED = bytes(12 * (-turns % 4) + (unturned ^ 1) for turns in range(4) for unturned in range(12))


@jit
def fitting(face: int, n: int, strips: Ints, having: Ints, placed: Ints) -> int:
    """The poses that mesh on this face with every neighbour before it.

    edge   0 1 0 1 0    The neighbour's strip, backwards as this face meets it.
    gap    1 0 1 0 1    A strip must equal the gap, but may leave either corner to a third
    fits   ? 0 1 0 ?    face: `short` leaves the first, and `& ~1` the last.
    """
    poses, previous_gap = ALL_POSES, 0
    for side in range(NEIGHBOURS_BEFORE[face]):
        touched = ACROSS[4 * face + side]
        that_side_up = (placed[touched >> 2] + 12 * (touched & 3)) % 48
        edge = strips[MIRRORED[that_side_up]]  # a mirror reads the top strip backwards
        gap = edge ^ ((1 << n) - 1)
        # If the side before left their shared corner open, this face is its third and must fill it.
        optional = 0 if previous_gap & 1 else 1 << n - 1
        short, previous_gap = gap & ~optional, gap
        poses &= turn(having[gap] | having[gap & ~1] | having[short] | having[short & ~1], side)
    return poses


@jit
def lookalikes(pose: int, strips: Ints, having: Ints) -> int:
    """The poses, of any piece, with the same four strips as this one."""
    poses = ALL_POSES
    for side in range(4):
        poses &= turn(having[strips[(pose + 12 * side) % 48]], side)
    return poses


# numba has no bit_length. But 2**0 to 2**47 all differ modulo 53, so a remainder names its bit.
REMAINDERS = bytes(2**pose % 53 for pose in range(48))
POSE_OF = bytes(max(REMAINDERS.find(remainder), 0) for remainder in range(53))


@jit
def search(n: int, strips: Ints, having: Ints, placed: Ints, untried: Ints) -> bool:
    """Backtrack over faces 1 to 5, on a stack: numba cannot cache a recursive function."""
    face = 1  # placed[0] stays 0: piece 0 as given
    unused = ALL_POSES ^ PIECE_POSES
    poses = unused & fitting(face, n, strips, having, placed)
    while True:
        if poses:
            if face == 5:  # all edges mesh, and 8 corner cells went to 8 different corners
                return True
            lowest_bit = poses & -poses
            pose = POSE_OF[lowest_bit % 53]
            placed[face], untried[face] = pose, poses ^ lowest_bit
            unused ^= PIECE_POSES << (pose % 12 & ~1)  # its piece: unturned, unmirrored
            face += 1
            poses = unused & fitting(face, n, strips, having, placed)
        elif face == 1:
            return False
        else:
            face -= 1
            pose, poses = placed[face], untried[face]
            unused ^= PIECE_POSES << (pose % 12 & ~1)
            if poses:
                poses &= ~lookalikes(pose, strips, having)


@jit
def closes(n: int, rows: Ints, strips: Ints, having: Ints, placed: Ints, untried: Ints) -> bool:
    """`rows` are the six pieces' rows in order, as bits. The other lists are room to work in."""
    possible = cut_strips(n, rows, strips)
    for pose in range(48):
        having[strips[pose]] |= 1 << pose
    found = possible and search(n, strips, having, placed, untried)
    for strip in strips:
        having[strip] = 0
    return found


class Solution:
    def composeCube(self, shapes: list[list[str]]) -> bool:
        try:
            rows = [row for piece in shapes for row in piece]
            [n] = {*map(len, shapes), *map(len, rows)}  # all heights and widths are one number
            if len(shapes) != 6 or not MIN_N <= n <= MAX_N or "".join(rows).strip("01"):
                raise ValueError
        except (TypeError, ValueError):
            raise ValueError("expected six N x N pieces of 0 and 1, with N from 3 to 10") from None
        bits = [int(row, 2) for row in rows]
        return closes(n, bits, [0] * 48, [0] * (1 << n), [0] * 6, [0] * 6)


# ---- Reading stdin. Bad input raises ValueError(position, what was expected) -----------------

QUOTE, APOSTROPHE, LETTER_S = b"\"'s"
BLANK = bytes(byte in b" \t\n\v\f\r" for byte in range(256))
CELL = tuple(b"01".index(byte) if byte in b"01" else -(1 << MAX_N) for byte in range(256))
INPUT_LABEL = r"\u8f93\u5165\uff1a(?=\s*[s\[])"  # LeetCode China's "Input:", before a case
SENTINEL = bytes(MAX_N + 2)  # matches nothing and is a row long, so no read passes the end


@jit
def skip_blanks(data: bytearray, pos: int) -> int:
    while BLANK[data[pos]]:
        pos += 1
    return pos


@jit
def expect(data: bytearray, pos: int, marks: bytes) -> int:
    for mark in marks:
        if data[pos] != mark:
            pos = skip_blanks(data, pos)
            if data[pos] != mark:
                raise ValueError(pos, marks)
        pos += 1
    return skip_blanks(data, pos)


@jit
def read_case(data: bytearray, pos: int, rows: Ints) -> tuple[int, int]:
    """Fill rows, and return (next position, n)."""
    pos = expect(data, pos, b"shapes=[[" if data[pos] == LETTER_S else b"[[")
    n = MIN_N
    while n < MAX_N and CELL[data[pos + n + 1]] >= 0:
        n += 1
    for piece in range(6):
        for r in range(n):
            quote, row = data[pos], 0
            for i in range(pos + 1, pos + n + 1):
                row += row + CELL[data[i]]  # after a stray byte it stays negative
            if row < 0 or (quote != QUOTE and quote != APOSTROPHE) or data[pos + n + 1] != quote:
                raise ValueError(pos, b"N digits 0 or 1 in quotes, with one N from 3 to 10")
            rows[n * piece + r] = row
            pos += n + 2
            if r < n - 1:
                pos = expect(data, pos, b",")
        pos = expect(data, pos, b"],[" if piece < 5 else b"]]")
    return pos, n


def zeros(size: int) -> Ints:
    return [0] * size  # jitted, a numpy array, which numba indexes faster


@jit
def solve(data: bytearray, pos: int, out: bytearray, size: int) -> tuple[int, int]:
    """Answer a few cases and return the new pos and size. Ctrl-C is heard only between calls."""
    rows, strips, having = zeros(6 * MAX_N), zeros(48), zeros(1 << MAX_N)
    placed, untried = zeros(6), zeros(6)
    pos = skip_blanks(data, pos)
    for _ in range(1024):
        if pos >= len(data) - len(SENTINEL):
            break
        pos, n = read_case(data, pos, rows)
        for byte in b"true\n" if closes(n, rows, strips, having, placed, untried) else b"false\n":
            out[size] = byte
            size += 1
    return pos, size


def answer(text: bytearray, kernel: Callable) -> tuple[bytearray, str]:
    """The answers up to any malformed case, and what is wrong with that."""
    end, out, fault = len(text), bytearray(len(text) // 20 + 1), ""  # no answer is 1/20 of its case
    text += SENTINEL
    pos = size = 0
    try:
        while pos < end:
            pos, size = kernel(text, pos, out, size)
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

JIT_FROM = 8_000_000  # bytes of input: about 2 s of interpreting, far more than a judge's data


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
        print(f"lcp58: {fault}", file=sys.stderr)
    return 2 if fault else 0


# LeetCode also runs this as __main__, after defining ListNode, and reads the input itself.
# judge: program and class
if __name__ == "__main__" and "ListNode" not in globals():
    sys.exit(main())
