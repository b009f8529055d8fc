"""A stand-in for LeetCode's runner: one `__main__` file with the submission in the middle."""

MODULES = """
    string re datetime collections heapq bisect copy math random statistics itertools functools
    operator io sys json
"""

# The evidence for the sorted containers is indirect: published solutions use the names bare, and
# doocs/leetcode dropped their imports in commit 0603fe494c.
BEFORE = """
from typing import *
try:
    from sortedcontainers import SortedDict, SortedList, SortedSet
except ImportError:  # a rehearsal has only the packages in site_packages
    pass
sys.setrecursionlimit(550000)

class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next

class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right

import atexit as _atexit, json as _json, os as _os, re as _re, sys as _sys
_answers = _os.fdopen(_os.dup(1), "w")
_os.dup2(2, 1)  # what the submission prints is only for debugging

@_atexit.register
def _too_early():
    if not hasattr(_sys, "last_value"):  # else a traceback has said why
        _sys.stdout.flush()
        _os.write(2, b"it read the input or exited before LeetCode's driver ran; there, too, "
                     b"__name__ is '__main__'\\ntake out the block that does so, "
                     b"and any comment `# judge: program and class`\\n")
        _os._exit(1)
"""

# LeetCode turns a result into a bool (issues 610 and 22869 of LeetCode-Feedback/LeetCode-Feedback).
# Here only 1 and 0 are turned, so that None or "false" shows as what it is.
# Its globals have `os`, after `Solution` (leet/runners/python3.md in Animenosekai/leet).
AFTER = """
import os
if _os.lseek(0, 0, _os.SEEK_CUR):
    _too_early()
_atexit.unregister(_too_early)
_rows, _at = _re.findall("[01]+", _sys.stdin.read()), 0
with _answers:
    while _at < len(_rows):
        _n = len(_rows[_at])
        _shapes = [_rows[_i : _i + _n] for _i in range(_at, _at + 6 * _n, _n)]
        _result = Solution().composeCube(_shapes)
        print(_json.dumps(bool(_result) if _result in (0, 1) else _result), file=_answers)
        _at += 6 * _n
"""


def wrap(source: str) -> str:
    stars = "".join(f"from {module} import *\n" for module in [*MODULES.split(), "builtins"])
    return f"{stars}import {', '.join(MODULES.split())}{BEFORE}\n{source}\n{AFTER}"
