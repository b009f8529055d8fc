"""LeetCode LCP 58, 积木拼接: do six N x N pieces (3 <= N <= 10) close into a cube?

Paste the file into LeetCode, or run it: a `shapes` list in, `true` or `false` out, until EOF.

A *strip* is one side of a piece, read clockwise, as N bits. A *pose* is a piece in one of its
8 orientations: mirrored left to right or not, then turned anticlockwise. Poses are numbered so
that a set of them is a 48-bit mask, and turning every pose in a set rotates that mask:

    bit    47 .. 36   35 .. 24   23 .. 12   11 10  9  8  7  6  5  4  3  2  1  0
           3 turns    2 turns    1 turn     5' 5   4' 4  3' 3  2' 2  1' 1  0' 0   (' = mirrored)

Search: piece 0 lies on face 0 as given, since the cube's 48 symmetries take any solution
there. The poses left for the next face are the unused ones AND, for each neighbour already
down, those whose strip is the XOR-complement of the neighbour's. No corner may be filled
twice, so 8 corner cells fill them all. A pose that fails rules out its lookalikes.

Cost: O(N^2) to read, then a few masks a placement: 8 typically, 1,206 in the worst legal case seen.
Tested in both engines against a voxel solver; see testcases/lcp58/.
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

MIN_N, MAX_N = 3, 10
ALL_POSES = (1 << 48) - 1
PIECE_POSES = sum(0b11 << 12 * turns for turns in range(4))  # of piece 0
# Each face's cube corners, clockwise from outside: 0-3 round the lid, 4-7 below them.
FACES = ((0, 1, 2, 3), (1, 0, 4, 5), (2, 1, 5, 6), (3, 2, 6, 7), (4, 0, 3, 7), (7, 6, 5, 4))
SIDES = [(face[side], face[(side + 1) % 4]) for face in FACES for side in range(4)]
ACROSS = bytes(SIDES.index((b, a)) for a, b in SIDES)  # 4 * face + side -> the side it touches
NEIGHBOURS_BEFORE = bytes(sum(s < f for s in ACROSS[f : f + 4]) for f in range(0, 24, 4))
REVERSED = bytes(int(f"{bits:05b}"[::-1], 2) for bits in range(32))
# strips[BACKWARDS[pose + 12 * side]] is that side of the pose, read the other way.
BACKWARDS = bytes((pose % 12 ^ 1) + -(pose // 12) % 4 * 12 for pose in range(48 + 36))
POWERS = bytes(2**pose % 53 for pose in range(48))  # all different, so 2**pose % 53 names a pose
POSE_OF = bytes(max(POWERS.find(rest), 0) for rest in range(53))

SPACE, TAB, NEWLINE, RETURN, ZERO, COMMA, OPEN, CLOSE, QUOTE, APOSTROPHE = b" \t\n\r0,[]\"'"
LABEL, NAME, EQUALS = "输入：".encode(), b"shapes", ord("=")
TRUE, FALSE = b"true\n", b"false\n"
SENTINEL = b"\0"
WORK_SIZES = (6 * MAX_N, 48, 1 << MAX_N, 6, 6)

# ---- Reading a case: nothing matches the sentinel, so no read passes the end -----------------


def reject(pos: int, cause: str) -> None:
    raise ValueError(pos, cause)


def skip_blanks(data: bytearray, pos: int) -> int:
    while data[pos] == SPACE or TAB <= data[pos] <= RETURN:
        pos += 1
    return pos


def skip_word(data: bytearray, pos: int, word: bytes) -> int:
    for i in range(len(word)):
        if data[pos + i] != word[i]:
            return pos
    return skip_blanks(data, pos + len(word))


def skip_label(data: bytearray, pos: int) -> int:
    pos = skip_word(data, pos, LABEL)
    after = skip_word(data, pos, NAME)
    if after == pos:
        return pos
    if data[after] != EQUALS:
        reject(after, "expected = after shapes")
    return skip_blanks(data, after + 1)


def read_piece(data: bytearray, pos: int, n: int, rows: Ints, first: int) -> tuple[int, int]:
    """Fill rows[first:first + n] and return (next position, n); n is 0 until a row sets it."""
    if data[pos] != OPEN:
        reject(pos, "expected [ to open a piece")
    height = 0
    while height == 0 or data[pos] == COMMA:
        pos += 1
        if data[pos] <= SPACE:
            pos = skip_blanks(data, pos)
        quote = data[pos]
        if quote != QUOTE and quote != APOSTROPHE:
            reject(pos, "expected a row in quotes")
        start = pos = pos + 1
        row = 0
        cell = data[pos] ^ ZERO
        while cell < 2:
            row = (row + row + cell) & 1023  # stays small, however long a bad row is
            pos += 1
            cell = data[pos] ^ ZERO
        if data[pos] != quote:
            reject(pos, "expected 0, 1 or the closing quote")
        n = n or pos - start
        if n < MIN_N or n > MAX_N:
            reject(pos, "N is out of range: a row has 3 to 10 cells")
        if pos - start != n:
            reject(pos, "this row is not as long as the first row of the case")
        if height == n:
            reject(pos, "a piece has more rows than columns")
        rows[first + height] = row
        height += 1
        pos += 1
        if data[pos] <= SPACE:
            pos = skip_blanks(data, pos)
    if data[pos] != CLOSE:
        reject(pos, "expected , or ] after a row")
    if height < n:
        reject(pos, "a piece has fewer rows than columns")
    return skip_blanks(data, pos + 1), n


def read_case(data: bytearray, pos: int, rows: Ints) -> tuple[int, int]:
    """Put row r of piece p in rows[MAX_N * p + r] and return (next position, n)."""
    if data[pos] != OPEN:
        pos = skip_label(data, pos)
    if data[pos] != OPEN:
        reject(pos, "expected [ to open a case")
    n = 0
    for piece in range(6):
        pos, n = read_piece(data, skip_blanks(data, pos + 1), n, rows, MAX_N * piece)
        if data[pos] != COMMA and data[pos] != CLOSE:
            reject(pos, "expected , or ] after a piece")
        if (data[pos] == CLOSE) != (piece == 5):
            reject(pos, "a case has exactly six pieces")
    return skip_blanks(data, pos + 1), n


# ---- Search ----------------------------------------------------------------------------------
# strips[pose] is the pose's top strip, so its side s is strips[(pose + 12 * s) % 48].
# having[strip] is the set of poses with that top strip.


def reverse(strip: int, n: int) -> int:
    return (REVERSED[strip & 31] << 5 | REVERSED[strip >> 5]) >> (MAX_N - n)


def turn(poses: int, side: int) -> int:
    """From poses with some top strip to the poses that have it on the given side."""
    return (poses >> 12 * side | poses << 48 - 12 * side) & ALL_POSES


def cut_strips(n: int, rows: Ints, strips: Ints) -> bool:
    """Fill strips. False if no cube can come of them: a hole, or not 8 corner cells."""
    corners = holes = 0
    for piece in range(6):
        first = MAX_N * piece
        top, bottom = rows[first], rows[first + n - 1]
        left, right = top >> n - 1, top & 1
        corners += left + right + (bottom >> n - 1) + (bottom & 1)
        for r in range(first + 1, first + n - 1):
            row = rows[r]
            holes |= ~row
            left = left << 1 | row >> n - 1
            right = right << 1 | row & 1
        left = left << 1 | bottom >> n - 1
        right = right << 1 | bottom & 1
        pose = 2 * piece
        strips[pose], strips[pose + 1] = top, reverse(top, n)
        strips[pose + 12], strips[pose + 13] = right, left
        strips[pose + 24], strips[pose + 25] = reverse(bottom, n), bottom
        strips[pose + 36], strips[pose + 37] = reverse(left, n), reverse(right, n)
    inside = (1 << (n - 1)) - 2  # a row without its two ends
    return corners == 8 and not holes & inside


def fitting(face: int, n: int, strips: Ints, having: Ints, placed: Ints) -> int:
    """The poses that mesh on this face with every neighbour before it.

    neighbour  0 1 0 1 0
    gap        1 0 1 0 1    A strip must equal the gap, but may leave either corner to a third
    fits       ? 0 1 0 ?    face: `short` leaves the first, and `& ~1` the last.
    """
    poses = ALL_POSES
    gap = 0
    for side in range(NEIGHBOURS_BEFORE[face]):
        # If the side before also has a neighbour and its gap ended open, this is the third face.
        optional = (~gap & 1) << n - 1
        other = ACROSS[4 * face + side]
        gap = strips[BACKWARDS[placed[other >> 2] + 12 * (other & 3)]] ^ (1 << n) - 1
        short = gap & ~optional
        poses &= turn(having[gap] | having[gap & ~1] | having[short] | having[short & ~1], side)
    return poses


def lookalikes(pose: int, strips: Ints, having: Ints) -> int:
    """The poses, of any piece, with the same four strips as this one."""
    poses = ALL_POSES
    for side in range(4):
        poses &= turn(having[strips[(pose + 12 * side) % 48]], side)
    return poses


def search(n: int, strips: Ints, having: Ints, placed: Ints, untried: Ints) -> bool:
    """Backtrack over faces 1 to 5, on a stack: numba cannot cache a recursive function."""
    face = 1  # placed[0] stays 0: piece 0 as given
    unused = ALL_POSES ^ PIECE_POSES
    poses = unused & fitting(face, n, strips, having, placed)
    while True:
        if poses:
            if face == 5:
                return True
            pose = POSE_OF[(poses & -poses) % 53]
            placed[face], untried[face] = pose, poses
            unused ^= PIECE_POSES << (pose % 12 & ~1)
            face += 1
            poses = unused & fitting(face, n, strips, having, placed)
        elif face == 1:
            return False
        else:
            face -= 1
            pose = placed[face]
            unused ^= PIECE_POSES << (pose % 12 & ~1)
            poses = untried[face] & ~lookalikes(pose, strips, having)


def closes(n: int, work: Work) -> bool:
    rows, strips, having, placed, untried = work
    if not cut_strips(n, rows, strips):
        return False
    for pose in range(48):
        having[strips[pose]] |= 1 << pose
    found = search(n, strips, having, placed, untried)
    for strip in strips:
        having[strip] = 0
    return found


def solve(data: bytearray, pos: int, stop: int, out: bytearray, work: Work) -> tuple[int, int, int]:
    """The kernel: answer the cases that start before stop. Return (pos, cases, bytes in out)."""
    cases = size = 0
    while pos < stop:
        pos, n = read_case(data, pos, work[0])
        for byte in TRUE if closes(n, work) else FALSE:
            out[size] = byte
            size += 1
        cases += 1
    return pos, cases, size


READING = reject, skip_blanks, skip_word, skip_label, read_piece, read_case
HELPERS = *READING, reverse, turn, cut_strips, fitting, lookalikes, search, closes

# ---- Engine switch: SOLVER_ENGINE is python, jit or auto -------------------------------------

CACHE_KEY = f"lcp58_{__name__}"  # numba's cache is only good for the module name that wrote it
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
    pos, answered = skip_blanks(data, 0), 0
    lap_time, lap_pos = time.process_time(), pos
    while pos < end:
        out = bytearray(step + len(FALSE))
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


class Solution:
    def composeCube(self, shapes: list[list[str]]) -> bool:
        return b"".join(answer_all(bytearray(repr(shapes).encode()), "python")) == TRUE


def main() -> int:
    engine = os.environ.get("SOLVER_ENGINE") or "auto"
    try:
        if engine not in ("python", "jit", "auto"):
            raise ValueError(f"SOLVER_ENGINE is python, jit or auto, not {engine!r}")
        with open(1, "wb", closefd=False) as stdout:
            stdout.writelines(answer_all(read_input(), engine))
    except (ValueError, OSError) as error:
        print(f"lcp58: {error}", file=sys.stderr)
        return 2
    return 0


# LeetCode also runs this as __main__, after defining ListNode, and reads the input itself.
if __name__ == "__main__" and "ListNode" not in globals():
    sys.exit(main())
